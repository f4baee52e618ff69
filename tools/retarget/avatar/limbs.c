/* The frames of a humanoid's limbs. A stance may hold them anywhere, as in an A, so each frame is
 * the turn that takes the bone from its place in a T to its place in the stance. */
#include "tools/retarget/avatar/steps.h"

/* A bend shows which way a knee or elbow folds. A modelled one must be clear, since slight ones go
 * any way; the mean of a motion need not be. */
#define CLEAR_BEND (20 * DEGREES)
#define CLEAR_MEAN_BEND (5 * DEGREES)

static vec3d outward(body_side side) {
    return vec3d_scale(AXIS_LEFT, side == BODY_LEFT ? 1 : -1);
}

/* `axis` is the way that the limb points in a T, and `fold` the way that its lower bone bends. */
static void align_limb(avatar *body, uint32_t upper, vec3d axis, vec3d fold) {
    vec3d upper_bone = pose_span(body->stance, upper, upper + LIMB_LOWER);
    vec3d lower_bone = pose_span(body->stance, upper + LIMB_LOWER, upper + LIMB_END);
    quatd frame = rotation_swing(axis, upper_bone);
    quatd hinged = rotation_align(axis, fold, upper_bone, lower_bone);
    double bend = direction_radians(upper_bone, lower_bone);
    /* A bird's knee folds the other way, and is not rolled over for that. */
    if (body->origin == STANCE_MOTION
            ? bend > CLEAR_MEAN_BEND
            : bend > CLEAR_BEND && quatd_radians_between(frame, hinged) < 100 * DEGREES)
        frame = hinged;
    avatar_set_frame(body, upper, frame);
    avatar_set_frame(body, upper + LIMB_LOWER, rotation_aim(frame, axis, lower_bone));
}

static vec3d to_knuckle(const avatar *body, uint32_t hand, body_role finger, body_side side) {
    uint32_t joint = avatar_joint_of(body, finger, side, 0);
    return joint == SCENE_NONE ? vec3d_make(0, 0, 0) : pose_span(body->stance, hand, joint);
}

/* Two knuckles and the wrist give the palm. A thumb alone only tells which quarter turn it is in.
 */
static quatd find_palm(const avatar *body, uint32_t hand, body_side side) {
    quatd frame = body->stance[hand - 1].frame;
    vec3d along = {{0, 0, 0}};
    vec3d first = along;
    vec3d last = along;
    for (body_role finger = BODY_INDEX; finger <= BODY_LITTLE; finger++) {
        vec3d knuckle = to_knuckle(body, hand, finger, side);
        along = vec3d_add(along, knuckle);
        first = vec3d_length(first) > 0 ? first : knuckle;
        last = vec3d_length(knuckle) > 0 ? knuckle : last;
    }
    if (direction_radians(first, last) > 3 * DEGREES)
        return rotation_align(outward(side), AXIS_FORWARD, along, vec3d_subtract(first, last));
    vec3d thumb = rotation_undo(frame, to_knuckle(body, hand, BODY_THUMB, side));
    if (direction_radians(thumb, outward(side)) > 10 * DEGREES &&
        direction_radians(direction_across(thumb, AXIS_LEFT), AXIS_FORWARD) > 65 * DEGREES)
        frame = quatd_multiply(frame,
                               rotation_align(AXIS_LEFT, AXIS_FORWARD, AXIS_LEFT,
                                              direction_snap(direction_across(thumb, AXIS_LEFT))));
    return frame;
}

static vec3d to_tip(const avatar *body, uint32_t joint) {
    return quatd_rotate(body->stance[joint].frame, avatar_tip(body, joint));
}

static void align_finger(avatar *body, const avatar_chain *finger) {
    vec3d axis = outward(finger->side);
    if (finger->role == BODY_THUMB)
        axis = vec3d_add(axis, AXIS_FORWARD);
    for (uint32_t i = finger->first; i < finger->first + finger->count; i++) {
        vec3d bone = i + 1 < finger->first + finger->count ? pose_span(body->stance, i, i + 1)
                                                           : to_tip(body, i);
        avatar_set_frame(body, i,
                         rotation_aim(body->stance[body->joints[i].parent].frame, axis, bone));
    }
}

/* Toes may be turned out. Whether the sole is level is for the skin to say. */
static void align_foot(avatar *body, const avatar_chain *leg) {
    uint32_t foot = leg->first + LIMB_END;
    quatd frame = rotation_swing(AXIS_FORWARD, direction_across(avatar_ahead(body, foot), AXIS_UP));
    for (uint32_t i = foot; i < leg->first + leg->count; i++)
        avatar_set_frame(body, i, frame);
}

void avatar_align_limbs(avatar *body) {
    for (const avatar_chain *chain = body->chains; chain != END_OF(body->chains, body->chain_count);
         chain++) {
        uint32_t end = chain->first + LIMB_END;
        if (chain->role == BODY_LEG) {
            align_limb(body, chain->first, vec3d_scale(AXIS_UP, -1), vec3d_scale(AXIS_FORWARD, -1));
            align_foot(body, chain);
        } else if (chain->role == BODY_ARM) {
            align_limb(body, chain->first, outward(chain->side), AXIS_FORWARD);
            avatar_set_frame(body, end, find_palm(body, end, chain->side));
        } else if (chain->role >= BODY_THUMB && chain->role <= BODY_LITTLE) {
            align_finger(body, chain);
        }
    }
    for (uint32_t i = 0; i < body->joint_count; i++)
        if (body->joints[i].kind == JOINT_TWIST)
            avatar_set_frame(body, i, body->stance[body->joints[i].parent].frame);
}
