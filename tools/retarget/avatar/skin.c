#include "tools/retarget/avatar/skin.h"

#include "tools/retarget/avatar/sole.h"

/* More directions find the lowest vertex more surely, and make each frame slower. */
#define SOLE_DIRECTIONS 400
#define BONE_DIRECTIONS 40
#define FINGER_DIRECTIONS 8

typedef struct skin_builder {
    avatar *body;
    scene_pose rest;
    point_cloud *clouds;
    avatar_skin skin;
    arena *memory;
} skin_builder;

vec3d probe_place(const skin_probe *probe, const joint_pose *pose) {
    vec3d sum = {{0, 0, 0}};
    for (uint32_t i = 0; i < probe->influence_count; i++) {
        const probe_influence *one = &probe->influences[i];
        vec3d place =
            vec3d_add(pose[one->joint].place, quatd_rotate(pose[one->joint].frame, one->offset));
        sum = vec3d_add_scaled(sum, place, one->weight);
    }
    return sum;
}

double probes_lowest(probe_set set, const joint_pose *pose) {
    double lowest = HUGE_VAL;
    for (uint32_t i = 0; i < set.count; i++)
        lowest = fmin(lowest, probe_place(&set.probes[i], pose).y);
    return lowest;
}

/* ---- From a mesh ---- */

static void add_probe(const skin_builder *work, cloud_point from, probe_set *set) {
    skin_probe *probe = ARENA_PUSH(work->memory, set->probes, set->count);
    double total = 0;
    for (uint32_t i = 0; i < cloud_influence_count(from.mesh, from.point); i++) {
        cloud_influence one = cloud_influence_at(work->body, &work->rest, from.mesh, from.point, i);
        uint32_t joint = work->body->carriers[one.node];
        if (joint == SCENE_NONE || one.weight == 0)
            continue;
        *ARENA_PUSH(work->memory, probe->influences, probe->influence_count) =
            (probe_influence){joint, one.weight, avatar_local(work->body, joint, one.place)};
        total += one.weight;
    }
    for (uint32_t i = 0; i < probe->influence_count; i++)
        probe->influences[i].weight /= total;
}

static void add_probes(const skin_builder *work, point_cloud cloud, uint32_t direction_count,
                       probe_set *set) {
    point_cloud outermost = cloud_outermost(cloud, direction_count, work->memory);
    for (uint32_t i = 0; i < outermost.count; i++)
        add_probe(work, outermost.points[i], set);
}

/* The outermost points of a foot and its toes, which are taken out of their clouds. */
static point_cloud take_foot(const skin_builder *work, const avatar_leg *leg) {
    const avatar *body = work->body;
    point_cloud foot = {0};
    for (uint32_t joint = leg->end; joint < body->joint_count; joint++) {
        if (!avatar_holds(body, leg->end, joint))
            continue;
        point_cloud part = cloud_outermost(work->clouds[joint], SOLE_DIRECTIONS, work->memory);
        for (uint32_t i = 0; i < part.count; i++)
            *ARENA_PUSH(work->memory, foot.points, foot.count) = part.points[i];
        work->clouds[joint].count = 0;
    }
    return foot;
}

/* The same for the lower half of the shin, which the heel of a boot may follow. */
static point_cloud take_boot(const skin_builder *work, const avatar_leg *leg) {
    const avatar *body = work->body;
    uint32_t shin = leg->end - 1;
    point_cloud *upper = &work->clouds[shin];
    point_cloud lower = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < upper->count; i++)
        if (vec3d_distance(upper->points[i].place, body->rest[shin].place) <
            vec3d_distance(upper->points[i].place, body->rest[leg->end].place))
            upper->points[kept++] = upper->points[i];
        else
            *ARENA_PUSH(work->memory, lower.points, lower.count) = upper->points[i];
    upper->count = kept;
    return cloud_outermost(lower, 2 * BONE_DIRECTIONS, work->memory);
}

/* A long skirt may brush the floor, but nobody stands or lies on it. */
static point_cloud drop_skirt(const skin_builder *work, uint32_t joint) {
    const avatar *body = work->body;
    point_cloud cloud = work->clouds[joint];
    point_cloud kept = {0};
    const joint_pose *standing = &body->stance[joint];
    double hem = body->stance[body->legs[0].end].place.y + 0.25 * body->leg_length;
    for (uint32_t i = 0; i < cloud.count; i++) {
        vec3d local = avatar_local(body, joint, cloud.points[i].place);
        if (standing->place.y + quatd_rotate(standing->frame, local).y > hem)
            *ARENA_PUSH(work->memory, kept.points, kept.count) = cloud.points[i];
    }
    return kept;
}

/* ---- Without one. The sizes are a person's, in leg lengths. ---- */

static void add_point(const skin_builder *work, uint32_t joint, vec3d offset, probe_set *set) {
    probe_influence only = {joint, 1, offset};
    *ARENA_PUSH(work->memory, set->probes, set->count) =
        (skin_probe){1, arena_copy(work->memory, &only, 1, sizeof only)};
}

static void add_ball(const skin_builder *work, uint32_t joint, double radius, probe_set *set) {
    for (int i = 0; i < 6; i++) {
        vec3d offset = {{0, 0, 0}};
        offset.at[i / 2] = (i % 2 ? radius : -radius) * work->body->leg_length;
        add_point(work, joint, offset, set);
    }
}

static void add_made_up_sole(const skin_builder *work, const avatar_leg *leg, probe_set *set) {
    const avatar *body = work->body;
    uint32_t foot = leg->end;
    bool has_toes = foot + 1 < body->joint_count && body->joints[foot + 1].parent == foot &&
                    body->joints[foot + 1].kind == JOINT_MAPPED;
    vec3d ball = avatar_ahead(body, foot);
    if (ball.z < 0.03 * body->leg_length)
        ball = vec3d_scale(vec3d_make(0, -0.07, 0.15), body->leg_length);
    double depth = fmax(-ball.y, 0) + 0.02 * body->leg_length;
    double over_zero = body->rest[foot].place.y;
    if (body->origin == STANCE_REST && fabs(over_zero - depth) < 0.06 * body->leg_length)
        depth = over_zero;
    add_point(work, foot, vec3d_make(0, -depth, -0.3 * ball.z), set);
    add_point(work, foot, vec3d_make(ball.x, -depth, ball.z), set);
    if (has_toes)
        add_point(work, foot + 1,
                  vec3d_make(0, -depth - body->joints[foot + 1].offset.y,
                             fmin(fmax(avatar_tip(body, foot + 1).z, 0), ball.z)),
                  set);
}

static double made_up_radius(const avatar *body, uint32_t joint) {
    for (uint32_t i = 0; i < body->leg_count; i++)
        if (avatar_holds(body, body->legs[i].upper, joint))
            return joint < body->legs[i].end ? 0.06 : 0;
    for (uint32_t i = 0; i < body->chain_count; i++)
        if (body->chains[i].role > BODY_HEAD && avatar_holds(body, body->chains[i].first, joint))
            return 0.03;
    return 0.1;
}

/* ---- Both ---- */

static void add_sole(skin_builder *work, uint32_t index) {
    avatar *body = work->body;
    const avatar_leg *leg = &body->legs[index];
    probe_set *set = &work->skin.soles[index];
    point_cloud foot = take_foot(work, leg);
    point_cloud boot = take_boot(work, leg);
    if (body->rig->is_humanoid && body->joints[leg->end].kind == JOINT_MAPPED) {
        if (foot.count)
            sole_level_by_skin(body, leg, foot, work->memory);
        else if (!boot.count)
            sole_level_by_motion(body, leg, work->memory);
    }
    for (uint32_t i = 0; i < foot.count; i++)
        add_probe(work, foot.points[i], set);
    if (!foot.count && !boot.count)
        add_made_up_sole(work, leg, set);
    uint32_t foot_count = set->count;
    for (uint32_t i = 0; i < boot.count; i++)
        add_probe(work, boot.points[i], set);
    const joint_pose *ankle = &body->stance[leg->end];
    double height = 0;
    double size = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        vec3d below = vec3d_subtract(ankle->place, probe_place(&set->probes[i], body->stance));
        height = fmax(height, rotation_undo(ankle->frame, below).y);
        size = fmax(size, i < foot_count ? vec3d_length(below) : 0);
    }
    work->skin.ankle_height += height / body->leg_count;
    work->skin.foot_size += size / body->leg_count;
}

static bool needs_hull(const avatar *body, uint32_t joint) {
    for (uint32_t i = 0; i < body->chain_count; i++) {
        const avatar_chain *chain = &body->chains[i];
        if (joint >= chain->first && joint < chain->first + chain->count)
            return chain->role <= BODY_HEAD || (chain->role == BODY_LEG && joint == chain->first);
    }
    return joint == AVATAR_HIPS;
}

static void add_bone(skin_builder *work, uint32_t joint) {
    const avatar *body = work->body;
    avatar_skin *skin = &work->skin;
    point_cloud cloud = work->clouds[joint];
    probe_set *set = &skin->trunk;
    bool is_finger = false;
    for (body_side side = BODY_LEFT; body->rig->is_humanoid && side <= BODY_RIGHT; side++) {
        uint32_t hand = avatar_joint_of(body, BODY_ARM, side, LIMB_END);
        if (avatar_holds(body, hand, joint)) {
            set = &skin->hands[side];
            is_finger = joint > hand;
        }
        /* Sleeves may sink in, but the forearm's bone stays outside. */
        if (joint == hand && skin->is_real)
            add_point(work, hand - 1, vec3d_scale(body->joints[hand].offset, 0.5), set);
    }
    skin_hull hull;
    if (body->rig->is_humanoid && needs_hull(body, joint) && hull_fit(body, joint, cloud, &hull))
        *ARENA_PUSH(work->memory, skin->hulls, skin->hull_count) = hull;
    if (body->rig->is_humanoid && set == &skin->trunk)
        cloud = drop_skirt(work, joint);
    if (skin->is_real)
        add_probes(work, cloud, is_finger ? FINGER_DIRECTIONS : BONE_DIRECTIONS, set);
    else if (body->joints[joint].kind == JOINT_MAPPED && made_up_radius(body, joint) > 0)
        add_ball(work, joint, is_finger ? 0.01 : made_up_radius(body, joint), set);
}

avatar_skin skin_create(avatar *body, arena *memory) {
    skin_builder work = {.body = body,
                         .rest = scene_pose_create(body->rig->source, memory),
                         .skin = {.soles = ARENA_NEW(memory, probe_set, body->leg_count)},
                         .memory = memory};
    work.clouds = clouds_gather(body, &work.rest, memory);
    for (uint32_t i = 0; i < body->joint_count; i++)
        work.skin.is_real |= work.clouds[i].count > 0;
    for (uint32_t i = 0; i < body->leg_count; i++)
        add_sole(&work, i);
    for (uint32_t i = 0; i < body->joint_count; i++)
        add_bone(&work, i);
    return work.skin;
}
