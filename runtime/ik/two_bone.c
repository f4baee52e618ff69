/* Two-bone IK: bend the middle joint until the limb is as long as the target is far, swing the
 * start joint onto the target, then roll the limb towards the pole. */
#include "runtime/ik/two_bone.h"

#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/ik/rotation.h"
#include "runtime/pose/mix.h"

#include <marrow/ik.h>

/* Below this sine a limb is straight, and its bend says nothing about where its hinge lies. */
#define STRAIGHT 1e-3f
/* Below this one, a knee may be bent sideways or backwards by no more than the animator's hand. */
#define NEARLY_STRAIGHT 0.25f
/* How soon such a limb heeds `forward` as it is shortened: as much as its own bend, at about 1%. */
#define FORWARD_GAIN 20

enum {
    START,
    MIDDLE,
    END,
    LIMB_JOINTS
};

/* Everything is in the space of the start joint's parent. */
typedef struct limb {
    uint32_t joints[LIMB_JOINTS];
    mw_transform locals[LIMB_JOINTS];
    mat4 links[LIMB_JOINTS];   /* from each joint's parent to the limb's joint before it */
    mat4 parents[LIMB_JOINTS]; /* from each joint's parent */
    vec3 upper;                /* start to middle */
    vec3 lower;                /* middle to end */
    vec3 chord;                /* start to end */
    vec3 target;               /* from the start, as is the pole */
    vec3 pole;                 /* zero if there is none */
    vec3 forward;              /* likewise */
} limb;

/* Brings the rest of the limb up to date with its `locals`. */
static void measure(limb *arm) {
    mat4 matrix = GLM_MAT4_IDENTITY_INIT;
    vec3 places[LIMB_JOINTS];
    for (int i = 0; i < LIMB_JOINTS; i++) {
        mat4 local;
        mw_chain_from_transform(&arm->locals[i], local);
        glm_mat4_mul(matrix, arm->links[i], arm->parents[i]);
        glm_mat4_mul(arm->parents[i], local, matrix);
        glm_vec3_copy(matrix[3], places[i]);
    }
    glm_vec3_sub(places[MIDDLE], places[START], arm->upper);
    glm_vec3_sub(places[END], places[MIDDLE], arm->lower);
    glm_vec3_sub(places[END], places[START], arm->chord);
}

/* Reads the first `joint_count` joints from the pose. */
static void load_limb(const mw_pose *pose, limb *arm, int joint_count) {
    for (int i = 0; i < joint_count; i++) {
        uint32_t parent = pose->asset->joints[arm->joints[i]].parent;
        mw_pose_get_local(pose, arm->joints[i], &arm->locals[i], NULL);
        mw_chain_multiply(pose->asset, pose->slots, parent, i ? arm->joints[i - 1] : parent,
                          arm->links[i]);
    }
    measure(arm);
}

/* It grows from nothing with the shortening, so a limb that is at its target stays as it is. */
static void lean_hinge_forward(limb *arm, vec3 along, vec3 hinge) {
    vec3 side;
    float lower = glm_vec3_norm(arm->lower);
    float straightness = lower - glm_vec3_norm(hinge) / NEARLY_STRAIGHT;
    float chord = glm_vec3_norm(arm->chord);
    float shortening = chord - glm_vec3_norm(arm->target);
    if (straightness <= 0 || shortening <= 0 || glm_vec3_dot(along, arm->lower) <= 0 ||
        !mw_perpendicular_towards(along, arm->forward, side))
        return;
    glm_vec3_cross(side, along, side);
    glm_vec3_muladds(side, FORWARD_GAIN * straightness * shortening / chord, hinge);
}

/* The axis about which the limb bends further. A straight one may bend any way, so it goes the way
 * that leaves the start joint least to do. */
static void find_hinge(limb *arm, vec3 hinge) {
    vec3 along;
    vec3 side;
    glm_vec3_normalize_to(arm->upper, along);
    glm_vec3_cross(along, arm->lower, hinge);
    lean_hinge_forward(arm, along, hinge);
    if (glm_vec3_norm(hinge) <= STRAIGHT * glm_vec3_norm(arm->lower)) {
        glm_vec3_negate_to(arm->pole, side);
        if (!mw_perpendicular_towards(along, side, side) &&
            !mw_perpendicular_towards(along, arm->target, side))
            mw_any_perpendicular(along, side);
        glm_vec3_cross(along, side, hinge);
    }
    glm_vec3_normalize(hinge);
}

/* The turn of the middle joint that makes the chord as long as the target is far, or nearest. */
static void find_bend(limb *arm, vec3 hinge, versor turn) {
    double upper = glm_vec3_norm(arm->upper);
    double lower = glm_vec3_norm(arm->lower);
    double distance = glm_vec3_norm(arm->target);
    mat4 inverse;
    glm_quat_identity(turn);
    if (upper * lower == 0 || !mw_chain_invert(arm->parents[MIDDLE], inverse))
        return;
    double cosine = (distance * distance - upper * upper - lower * lower) / (2 * upper * lower);
    vec3 wanted;
    glm_vec3_copy(arm->upper, wanted);
    glm_vec3_rotate(wanted, (float)acos(fmin(fmax(cosine, -1), 1)), hinge);
    /* As directions in the middle joint's parent, these are right under a mirror too. */
    vec3 from;
    vec3 to;
    glm_mat4_mulv3(inverse, arm->lower, 0, from);
    glm_mat4_mulv3(inverse, wanted, 0, to);
    mw_rotation_between(from, to, turn);
    glm_mat4_mulv3(inverse, hinge, 0, from);
    mw_rotation_roll(turn, to, from, from);
}

static void solve(limb *arm, float weight) {
    vec3 hinge;
    versor bend;
    find_hinge(arm, hinge);
    find_bend(arm, hinge, bend);
    limb bent = *arm;
    mw_rotation_apply(bend, &bent.locals[MIDDLE]);
    measure(&bent);

    versor swing;
    vec3 outwards;
    glm_vec3_cross(bent.chord, hinge, outwards);
    mw_rotation_between(bent.chord, arm->target, swing);
    mw_rotation_roll(swing, arm->target, outwards, arm->pole);

    mw_rotation_weigh(swing, GLM_PIf, weight);
    mw_rotation_weigh(bend, GLM_PIf, weight);
    mw_rotation_apply(swing, &arm->locals[START]);
    mw_rotation_apply(bend, &arm->locals[MIDDLE]);
    measure(arm);
}

/* Turns the end joint back by as much as its parent has turned. */
static void restore_end(limb *arm, mat4 parent_before) {
    mat4 change;
    if (!mw_chain_invert(arm->parents[END], change))
        return;
    glm_mat4_mul(change, parent_before, change);
    versor turn;
    mw_rotation_between(GLM_XUP, change[0], turn);
    mw_rotation_roll(turn, change[0], GLM_YUP, change[1]);
    mw_rotation_apply(turn, &arm->locals[END]);
}

static mw_status read_options(const mw_pose *pose, const mw_reach_options *options,
                              mw_reach_options *chosen, limb *arm, mw_error *error) {
    mw_status status = mw_options_read(chosen, sizeof *chosen, options, "mw_reach_options", error);
    if (status != MW_OK)
        return status;
    if (chosen->flags & ~(uint32_t)(MW_REACH_USE_POLE | MW_REACH_KEEP_END_ROTATION))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "mw_reach_options sets a flag that is no MW_REACH_");
    *arm = (limb){.joints = {chosen->start_joint, chosen->middle_joint, chosen->end_joint}};
    for (int i = 0; status == MW_OK && i < LIMB_JOINTS; i++) {
        status = mw_check_joint(pose, arm->joints[i], error);
        if (status == MW_OK && i != START)
            status = mw_check_below(pose, arm->joints[i], arm->joints[i - 1], error);
    }
    return status;
}

static mw_status read_goal(const mw_reach_options *options, mat4 from_root, limb *arm,
                           mw_error *error) {
    float *start = arm->locals[START].translation;
    mw_status status =
        mw_rotation_read_vector(from_root, options->target, 1, "target", arm->target, error);
    glm_vec3_sub(arm->target, start, arm->target);
    if (status != MW_OK || !(options->flags & MW_REACH_USE_POLE))
        return status;
    status = mw_rotation_read_vector(from_root, options->pole, 1, "pole", arm->pole, error);
    glm_vec3_sub(arm->pole, start, arm->pole);
    return status;
}

static mw_status store_limb(mw_pose *pose, const limb *arm, int joint_count, mw_error *error) {
    for (int i = 0; i < joint_count; i++) {
        const float *rotation = arm->locals[i].rotation;
        if (!isfinite(rotation[0] + rotation[1] + rotation[2] + rotation[3]))
            return mw_fail(error, MW_ERROR_ARGUMENT, "the limb is not finite, or is too large");
    }
    mw_status status = MW_OK;
    for (int i = 0; status == MW_OK && i < joint_count; i++)
        status = mw_pose_set_local(pose, arm->joints[i], &arm->locals[i], error);
    return status;
}

mw_status mw_pose_reach(mw_pose *pose, const mw_reach_options *options, const mw_matrix *root,
                        float weight, float *miss, mw_error *error) {
    mw_reach_options chosen;
    limb arm;
    mat4 to_root;
    mat4 from_root;
    mw_status status = read_options(pose, options, &chosen, &arm, error);
    if (status == MW_OK)
        status = mw_check_share(weight, error);
    if (status == MW_OK)
        status = mw_rotation_find_space(pose, chosen.start_joint, root, to_root, from_root, error);
    if (status != MW_OK)
        return status;
    load_limb(pose, &arm, LIMB_JOINTS);
    status = read_goal(&chosen, from_root, &arm, error);
    if (status == MW_OK && weight > 0) {
        bool keeps_end = chosen.flags & MW_REACH_KEEP_END_ROTATION;
        mat4 parent_before;
        glm_mat4_copy(arm.parents[END], parent_before);
        solve(&arm, weight);
        if (keeps_end)
            restore_end(&arm, parent_before);
        status = store_limb(pose, &arm, keeps_end ? LIMB_JOINTS : END, error);
    }
    if (status == MW_OK && miss) {
        vec3 gap;
        glm_vec3_sub(arm.target, arm.chord, gap);
        glm_mat4_mulv3(to_root, gap, 0, gap);
        *miss = glm_vec3_norm(gap);
    }
    return status;
}

mw_status mw_two_bone_carry(mw_pose *pose, uint32_t start_joint, uint32_t middle_joint, vec3 tip,
                            vec3 target, vec3 forward, const mw_matrix *root, mw_error *error) {
    limb arm = {.joints = {start_joint, middle_joint},
                .locals[END] = {{tip[0], tip[1], tip[2]}, {0, 0, 0, 1}, {1, 1, 1}},
                .links[END] = GLM_MAT4_IDENTITY_INIT};
    mw_reach_options goal = {.target = {target[0], target[1], target[2]}};
    mat4 to_root;
    mat4 from_root;
    load_limb(pose, &arm, END);
    mw_status status = mw_rotation_find_space(pose, start_joint, root, to_root, from_root, error);
    if (status == MW_OK)
        status = read_goal(&goal, from_root, &arm, error);
    if (status != MW_OK)
        return status;
    glm_mat4_mulv3(from_root, forward, 0, arm.forward);
    solve(&arm, 1);
    return store_limb(pose, &arm, END, error);
}
