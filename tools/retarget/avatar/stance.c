/* The pose in which a body stands still, which says what "not bent" means for its trunk and feet.
 * It is a capture's opening T, or the rest pose if that stands. A file that was saved in mid-motion
 * may have it as the bind pose, or get it from a model of the same rig. Failing those, it is how
 * the clips usually hold the body, set upright. */
#include "tools/retarget/avatar/steps.h"

static vec3d joint_place(const avatar *body, const joint_pose *pose, body_role role, body_side side,
                         uint32_t place) {
    return pose[avatar_joint_of(body, role, side, place)].place;
}

trunk_lines avatar_trunk_lines(const avatar *body, const joint_pose *pose) {
    trunk_lines lines = {0};
    for (body_side side = BODY_LEFT; side <= BODY_RIGHT; side++) {
        vec3d hip = joint_place(body, pose, BODY_LEG, side, LIMB_UPPER);
        vec3d shoulder = joint_place(body, pose, BODY_ARM, side, LIMB_UPPER);
        vec3d ankle = joint_place(body, pose, BODY_LEG, side, LIMB_END);
        double sign = side == BODY_LEFT ? 1 : -1;
        lines.hips = vec3d_add_scaled(lines.hips, hip, sign);
        lines.shoulders = vec3d_add_scaled(lines.shoulders, shoulder, sign);
        lines.spine = vec3d_add_scaled(lines.spine, vec3d_subtract(shoulder, hip), 0.5);
        lines.legs = vec3d_add_scaled(lines.legs, vec3d_subtract(hip, ankle), 0.5);
    }
    return lines;
}

static vec3d bone_of(const avatar *body, const joint_pose *pose, body_role role, body_side side,
                     uint32_t place) {
    uint32_t joint = avatar_joint_of(body, role, side, place);
    return pose_span(pose, joint, joint + 1);
}

/* The angle between a left bone and the reflection of its twin. */
static double measure_unevenness(const avatar *body, const joint_pose *pose, body_role role,
                                 uint32_t place, vec3d left) {
    vec3d right = bone_of(body, pose, role, BODY_RIGHT, place);
    return direction_radians(bone_of(body, pose, role, BODY_LEFT, place),
                             vec3d_add_scaled(right, left, -2 * vec3d_dot(right, left)));
}

double avatar_unevenness(const avatar *body, const joint_pose *pose) {
    vec3d left = vec3d_normalize(avatar_trunk_lines(body, pose).hips);
    double widest = 0;
    for (uint32_t i = 0; i < 4; i++)
        widest =
            fmax(widest, measure_unevenness(body, pose, i < 2 ? BODY_ARM : BODY_LEG, i % 2, left));
    return widest;
}

bool avatar_stands(const avatar *body, const joint_pose *pose) {
    trunk_lines lines = avatar_trunk_lines(body, pose);
    vec3d left = vec3d_normalize(lines.hips);
    bool stands = direction_radians(lines.spine, lines.legs) < 25 * DEGREES &&
                  direction_radians(lines.hips, lines.shoulders) < 8 * DEGREES;
    for (uint32_t place = LIMB_UPPER; place <= LIMB_LOWER; place++)
        stands = stands && measure_unevenness(body, pose, BODY_LEG, place, left) < 8 * DEGREES &&
                 measure_unevenness(body, pose, BODY_ARM, place, left) < 20 * DEGREES &&
                 direction_radians(bone_of(body, pose, BODY_LEG, BODY_LEFT, place), lines.legs) >
                     145 * DEGREES;
    return stands;
}

static joint_pose *read_frame(const avatar *body, const scene_clip *clip, uint32_t frame,
                              arena *memory) {
    scene_pose nodes = scene_pose_create(body->rig->source, memory);
    joint_pose *pose = ARENA_NEW(memory, joint_pose, body->joint_count);
    scene_pose_set_frame(&nodes, clip, frame);
    avatar_read(body, &nodes, pose);
    return pose;
}

static double widest_turn(const avatar *body, const joint_pose *from, const joint_pose *to) {
    double widest = 0;
    for (uint32_t i = 0; i < body->joint_count; i++)
        widest = fmax(widest, quatd_radians_between(from[i].frame, to[i].frame));
    return widest;
}

bool avatar_calibrates(const avatar *body, const scene_clip *clip, arena *memory) {
    enum {
        LEAST_FRAMES = 10
    };
    if (!body->rig->is_humanoid || !clip->track_count || clip->frame_count < LEAST_FRAMES)
        return false;
    const joint_pose *first = read_frame(body, clip, 0, memory);
    const joint_pose *second = read_frame(body, clip, 1, memory);
    double jump = widest_turn(body, first, second);
    trunk_lines lines = avatar_trunk_lines(body, first);
    return avatar_stands(body, first) && jump > 30 * DEGREES &&
           direction_radians(bone_of(body, first, BODY_ARM, BODY_LEFT, LIMB_LOWER), lines.hips) <
               25 * DEGREES &&
           widest_turn(body, second, read_frame(body, clip, 2, memory)) < jump / 4;
}

static bool is_given(quatd rotation) {
    return quatd_dot(rotation, rotation) > 0;
}

/* `given` is per node. A joint without a rotation keeps its rest pose against its parent. */
static bool try_rotations(avatar *body, const quatd *given) {
    uint32_t anchor = AVATAR_HIPS;
    while (anchor < body->joint_count && (body->joints[anchor].kind != JOINT_MAPPED ||
                                          !is_given(given[body->joints[anchor].node])))
        anchor++;
    if (anchor == body->joint_count)
        return false;
    for (uint32_t i = 0; i < body->joint_count; i++) {
        const avatar_joint *joint = &body->joints[i];
        uint32_t from = i == AVATAR_HIPS ? anchor : joint->parent;
        quatd base = i == AVATAR_HIPS ? given[body->joints[anchor].node] : body->stance[from].frame;
        body->stance[i].frame = joint->node != SCENE_NONE && is_given(given[joint->node])
                                    ? given[joint->node]
                                    : quatd_multiply(base, rotation_within(body->rest[from].frame,
                                                                           body->rest[i].frame));
    }
    avatar_place(body, body->stance);
    return avatar_stands(body, body->stance);
}

static const quatd *read_bind_pose(const avatar *body, arena *memory) {
    const scene *source = body->rig->source;
    scene_pose rest = scene_pose_create(source, memory);
    const affine *binds = scene_bind_pose(source, &rest, memory);
    quatd *rotations = ARENA_NEW(memory, quatd, source->node_count);
    for (uint32_t i = 0; i < source->node_count; i++)
        if (affine_determinant(&binds[i]) != 0)
            rotations[i] = rotation_of(&binds[i]);
    return rotations;
}

static quatd mean_within(const avatar *body, const joint_pose *poses, uint32_t count,
                         uint32_t joint) {
    quatd sum = {{0, 0, 0, 0}};
    for (uint32_t i = 0; i < count; i++, poses += body->joint_count) {
        quatd own = rotation_within(poses[body->joints[joint].parent].frame, poses[joint].frame);
        sum = quatd_add_scaled(sum, own, quatd_dot(sum, own) < 0 ? -1 : 1);
    }
    return quatd_normalize(sum);
}

static void turn_stance(avatar *body, quatd turn) {
    avatar_turn(body, AVATAR_HIPS, turn, body->stance);
}

/* What the clips do all along, such as a boxer's turned shoulders, is not the body's own. */
static void untwist_spine(avatar *body) {
    const avatar_chain *spine = avatar_chain_of(body, BODY_SPINE, BODY_CENTER);
    for (uint32_t i = 0; spine && i < spine->count; i++) {
        vec3d shoulders = avatar_trunk_lines(body, body->stance).shoulders;
        quatd turn = rotation_swing(direction_across(shoulders, AXIS_UP), AXIS_LEFT);
        avatar_turn(body, spine->first + i,
                    quatd_slerp(QUATD_IDENTITY, turn, 1.0 / (spine->count - i)), body->stance);
    }
}

/* However they lean, people mostly look ahead. */
static void level_head(avatar *body, const joint_pose *poses, uint32_t count) {
    uint32_t head = avatar_joint_of(body, BODY_HEAD, BODY_CENTER, 0);
    if (head == SCENE_NONE)
        return;
    vec3d up = {{0, 0, 0}};
    for (uint32_t i = 0; i < count; i++)
        up = vec3d_add(up, rotation_undo(poses[i * body->joint_count + head].frame, AXIS_UP));
    up = quatd_rotate(body->stance[head].frame, up);
    if (direction_radians(up, AXIS_UP) < 40 * DEGREES)
        avatar_turn(body, head, rotation_swing(up, AXIS_UP), body->stance);
}

static void infer_stance(avatar *body, arena *memory) {
    uint32_t count;
    const joint_pose *poses = avatar_sample_clips(body, &count, memory);
    if (!count) {
        poses = body->rest;
        count = 1;
    }
    for (uint32_t i = AVATAR_HIPS + 1; i < body->joint_count; i++)
        body->stance[i].frame = quatd_multiply(body->stance[body->joints[i].parent].frame,
                                               mean_within(body, poses, count, i));
    avatar_place(body, body->stance);
    trunk_lines lines = avatar_trunk_lines(body, body->stance);
    turn_stance(body, quatd_conjugate(rotation_align(AXIS_LEFT, AXIS_UP, lines.hips, lines.spine)));
    untwist_spine(body);
    level_head(body, poses, count);
}

/* A stance keeps the slight lean that it was modelled with. */
static void set_upright(avatar *body) {
    trunk_lines lines = avatar_trunk_lines(body, body->stance);
    vec3d up = vec3d_add(lines.legs, lines.spine);
    if (direction_radians(up, direction_snap(up)) < 15 * DEGREES)
        up = direction_snap(up);
    turn_stance(body, quatd_conjugate(rotation_align(AXIS_UP, AXIS_LEFT, up, lines.hips)));
}

static stance_origin find_stance(avatar *body, const quatd *lent, arena *memory) {
    const scene *source = body->rig->source;
    if (!source->mesh_count && source->clip_count &&
        avatar_calibrates(body, source->clips, memory)) {
        body->stance = read_frame(body, source->clips, 0, memory);
        return STANCE_CALIBRATION;
    }
    if (avatar_stands(body, body->rest))
        return STANCE_REST;
    if (try_rotations(body, read_bind_pose(body, memory)))
        return STANCE_BIND;
    if (lent && try_rotations(body, lent))
        return STANCE_LENT;
    infer_stance(body, memory);
    return STANCE_MOTION;
}

void avatar_choose_stance(avatar *body, const quatd *lent, arena *memory) {
    body->stance = arena_copy(memory, body->rest, body->joint_count, sizeof *body->rest);
    body->origin = body->rig->is_humanoid ? find_stance(body, lent, memory) : STANCE_REST;
    if (body->rig->is_humanoid && body->origin != STANCE_MOTION)
        set_upright(body);
    for (uint32_t i = 0; i < body->joint_count; i++)
        avatar_set_frame(body, i, QUATD_IDENTITY);
}
