/* Each foot is carried rigidly from the character's floor onto the plane of the ground under it.
 * The pelvis then moves by the mean of the two, or lower if a leg could not reach, and two-bone IK
 * joins them. Everything is in the space that the root matrix leads to. */
#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/ik/rotation.h"
#include "runtime/ik/two_bone.h"
#include "runtime/plant/ground.h"
#include "runtime/pose/mix.h"

#include <string.h>

#define DEFAULT_SMOOTH_SECONDS 0.15f
#define DEFAULT_TILT_RADIANS 0.7f
#define DEFAULT_STEP_SHARE 0.5f /* of the leg's length, like the next two */
#define SHORTEST_HALF_FOOT 0.05f
#define DEEPEST_CROUCH 0.15f /* that the pelvis sinks, beyond what the ground does */
/* How much of the bend that the clip leaves in a knee may be straightened before the pelvis sinks.
 * Near 1 the knee would snap straight; at 0 the character would crouch more than it needs to. */
#define STRAIGHTENING_SHARE 0.5f
/* On a slope the pelvis would jerk as the lower foot changes. This rounds that off, for a slight
 * crouch: it is of the ground's rise over a leg's length. */
#define ROUNDING_SHARE 0.35f
/* A short leg that is lifted high would fold past its hip, and the knee would flip. So the ankle
 * keeps this share of its animated drop below the hip, and of the leg's length from it, even if
 * that puts the foot in the ground. */
#define FOLDING_SHARE 0.4f

_Static_assert(2 * sizeof(mw_ground_memory) <= sizeof((mw_plant_state){0}.hidden), "it fits");

typedef struct planting {
    mw_pose *pose;
    const mw_matrix *root;
    mw_plant_options options;
    int up;
    mat4 to_world;
    mat4 to_model;
    vec3 floor_normal;
} planting;

typedef struct leg_goal {
    mw_leg joints;
    mat4 foot; /* as animated, and then as it should be */
    vec3 hip;
    vec3 ankle_in_shin;
    vec3 forward; /* from the ankle to the ball of the foot */
    float length;
    float shortest_chord; /* from the hip to the ankle, like the next two */
    float longest_chord;
    float least_drop;
    float rise; /* of the ground, like the next */
    float steepness;
} leg_goal;

static bool has_toe(const mw_leg *leg) {
    return leg->toe_joint != 0 && leg->toe_joint != MW_NONE;
}

static mw_status check_leg(const mw_pose *pose, uint32_t pelvis, const mw_leg *leg,
                           mw_error *error) {
    uint32_t joints[] = {pelvis, leg->hip_joint, leg->knee_joint, leg->ankle_joint, leg->toe_joint};
    mw_status status = MW_OK;
    for (int i = 0; status == MW_OK && i < 4 + has_toe(leg); i++) {
        status = mw_check_joint(pose, joints[i], error);
        if (status == MW_OK && i != 0 && i != 3)
            status = mw_check_below(pose, joints[i], joints[i - 1], error);
    }
    if (status == MW_OK && (leg->ankle_joint == leg->knee_joint ||
                            mw_chain_is_below(pose->asset, leg->knee_joint, leg->ankle_joint)))
        return mw_fail(error, MW_ERROR_ARGUMENT, "ankle \"%s\" is its leg's knee, or above it",
                       pose->asset->joints[leg->ankle_joint].name);
    return status;
}

static mw_status check_numbers(mw_plant_options *options, mw_error *error) {
    if (!(options->seconds >= 0 && options->smooth_seconds >= 0 && options->max_step >= 0 &&
          isfinite(options->seconds + options->smooth_seconds + options->max_step +
                   options->floor_height)))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "mw_plant_options has a time or a length that is negative or not finite");
    if (!(options->max_tilt_radians >= 0 && options->max_tilt_radians < GLM_PI_2f))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "`max_tilt_radians` must be from 0 to less than a right angle");
    for (size_t i = 0; options->state && i < sizeof options->state->hidden / sizeof(float); i++)
        if (!isfinite(options->state->hidden[i]))
            return mw_fail(error, MW_ERROR_ARGUMENT,
                           "the state is not finite; zero it before its first use");
    if (options->smooth_seconds == 0)
        options->smooth_seconds = DEFAULT_SMOOTH_SECONDS;
    if (options->max_tilt_radians == 0)
        options->max_tilt_radians = DEFAULT_TILT_RADIANS;
    return MW_OK;
}

static mw_status begin(planting *work, const mw_plant_options *given, mw_error *error) {
    mw_plant_options *options = &work->options;
    mw_status status = mw_options_read(options, sizeof *options, given, "mw_plant_options", error);
    for (int i = 0; status == MW_OK && i < 2; i++)
        status = check_leg(work->pose, options->pelvis_joint, &options->legs[i], error);
    if (status == MW_OK)
        status = check_numbers(options, error);
    if (status != MW_OK)
        return status;
    if (options->legs[0].hip_joint == options->legs[1].hip_joint ||
        options->legs[0].ankle_joint == options->legs[1].ankle_joint)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the two legs have the same hip or ankle");
    if (!options->find_ground)
        return mw_fail(error, MW_ERROR_ARGUMENT, "`find_ground` is NULL");
    mw_chain_from_matrix(work->root, work->to_world);
    if (!mw_chain_invert(work->to_world, work->to_model))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the root matrix is not finite, or flattens the character");
    work->up = work->pose->asset->info.flags & MW_ASSET_Z_UP ? 2 : 1;
    for (int axis = 0; axis < 3; axis++)
        work->floor_normal[axis] = work->to_model[axis][work->up];
    return MW_OK;
}

/* In the ankle's space. Without a toe, the middle of the foot's skin is half way there. */
static void find_ball(const mw_pose *pose, const mw_leg *leg, vec3 ball) {
    const mw_asset *asset = pose->asset;
    mat4 matrix;
    glm_vec3_zero(ball);
    if (has_toe(leg)) {
        mw_chain_multiply(asset, pose->slots, leg->toe_joint, leg->ankle_joint, matrix);
        glm_vec3_copy(matrix[3], ball);
        return;
    }
    for (uint32_t i = 0; i < asset->info.palette_count; i++) {
        const mwf_binding *binding = &asset->bindings[i];
        if (binding->joint != leg->ankle_joint)
            continue;
        for (int axis = 0; axis < 3; axis++) {
            const float *row = binding->inverse_bind[axis];
            const float *center = binding->center;
            ball[axis] =
                2 * (row[0] * center[0] + row[1] * center[1] + row[2] * center[2] + row[3]);
        }
        return;
    }
}

static mw_status measure_leg(planting *work, leg_goal *leg, mw_error *error) {
    mat4 thigh;
    mat4 shin;
    mat4 into_shin;
    mw_chain_locate(work->pose, leg->joints.hip_joint, work->root, thigh, NULL);
    mw_chain_locate(work->pose, leg->joints.knee_joint, work->root, shin, NULL);
    mw_chain_locate(work->pose, leg->joints.ankle_joint, work->root, leg->foot, NULL);
    glm_vec3_copy(thigh[3], leg->hip);
    find_ball(work->pose, &leg->joints, leg->forward);
    glm_mat4_mulv3(leg->foot, leg->forward, 0, leg->forward);
    leg->length = glm_vec3_distance(thigh[3], shin[3]) + glm_vec3_distance(shin[3], leg->foot[3]);
    if (!mw_chain_invert(shin, into_shin) || !isnormal(leg->length) ||
        !isfinite(glm_vec3_norm2(leg->forward)))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the leg of joint \"%s\" has no length, is scaled flat or is not finite",
                       work->pose->asset->joints[leg->joints.hip_joint].name);
    glm_vec3_sub(leg->foot[3], shin[3], leg->ankle_in_shin);
    glm_mat4_mulv3(into_shin, leg->ankle_in_shin, 0, leg->ankle_in_shin);
    float chord = glm_vec3_distance(thigh[3], leg->foot[3]);
    leg->shortest_chord = fminf(chord, FOLDING_SHARE * leg->length);
    leg->longest_chord = chord + STRAIGHTENING_SHARE * (leg->length - chord);
    leg->least_drop = FOLDING_SHARE * (thigh[3][work->up] - leg->foot[3][work->up]);
    return MW_OK;
}

static void drop_to_floor(planting *work, vec3 point, vec3 result) {
    glm_mat4_mulv3(work->to_model, point, 1, result);
    float height = result[work->up] - work->options.floor_height;
    glm_vec3_copy(point, result);
    glm_vec3_muladds(work->to_world[work->up], -height, result);
}

/* The sole runs from a little behind the ankle to a little past the ball. */
static mw_footprint find_footprint(planting *work, leg_goal *leg) {
    float max_step = work->options.max_step;
    mw_footprint foot = {
        .up = work->up,
        .half_length = fmaxf(0.8f * glm_vec3_norm(leg->forward), SHORTEST_HALF_FOOT * leg->length),
        .max_step = max_step > 0 ? max_step : DEFAULT_STEP_SHARE * leg->length};
    vec3 up = {0};
    up[work->up] = 1;
    if (!mw_perpendicular_towards(up, leg->forward, foot.along))
        mw_any_perpendicular(up, foot.along);
    vec3 middle;
    glm_vec3_copy(leg->foot[3], middle);
    glm_vec3_muladds(leg->forward, 0.5f, middle);
    drop_to_floor(work, leg->foot[3], foot.pivot);
    drop_to_floor(work, middle, foot.center);
    return foot;
}

/* Tilts the foot about the floor under its ankle, and raises it. */
static mw_status find_goal(planting *work, float weight, mw_ground_memory *memory, leg_goal *leg,
                           mw_error *error) {
    mw_footprint foot = find_footprint(work, leg);
    float plane[MW_GROUND_NUMBERS];
    mw_status status = mw_ground_follow(&work->options, &foot, memory, plane, error);
    if (status != MW_OK)
        return status;
    vec3 normal;
    normal[work->up] = 1;
    for (int i = 0; i < 2; i++)
        normal[mw_level_axis(work->up, i)] = -plane[MW_GROUND_SLOPES + i];
    versor tilt;
    mw_rotation_between(work->floor_normal, normal, tilt);
    mw_rotation_weigh(tilt, GLM_PIf, weight);
    mat4 turn;
    glm_quat_mat4(tilt, turn);
    glm_vec3_sub(leg->foot[3], foot.pivot, leg->foot[3]);
    glm_mat4_mul(turn, leg->foot, leg->foot);
    glm_vec3_add(leg->foot[3], foot.pivot, leg->foot[3]);
    leg->rise = weight * plane[MW_GROUND_HEIGHT];
    leg->steepness = weight * hypotf(plane[MW_GROUND_SLOPES], plane[MW_GROUND_SLOPES + 1]);
    leg->foot[3][work->up] += leg->rise;
    return MW_OK;
}

/* The lesser of two, less a little where they are within `width`, so that it has no corner. */
static float smooth_minimum(float a, float b, float width) {
    float overlap = width - fabsf(a - b);
    return fminf(a, b) - (overlap > 0 ? overlap * overlap / (4 * width) : 0);
}

static float find_pelvis_rise(leg_goal legs[2], int up) {
    float highest[2];
    float width = 0;
    for (int i = 0; i < 2; i++) {
        vec3 chord;
        glm_vec3_sub(legs[i].hip, legs[i].foot[3], chord);
        float height = chord[up];
        chord[up] = 0;
        float room = legs[i].longest_chord * legs[i].longest_chord - glm_vec3_norm2(chord);
        /* Sinking hardly helps a leg that is held out level, as in a kick. */
        highest[i] =
            fmaxf(sqrtf(fmaxf(room, 0)) - height, legs[i].rise - DEEPEST_CROUCH * legs[i].length);
        width += ROUNDING_SHARE * legs[i].steepness * legs[i].length / 2;
    }
    return smooth_minimum((legs[0].rise + legs[1].rise) / 2,
                          smooth_minimum(highest[0], highest[1], width), width);
}

/* Moves a joint by `shift`, and unless `axes` is NULL turns it to face as those do. */
static mw_status move_joint(planting *work, uint32_t joint, vec3 shift, mat4 axes,
                            mw_error *error) {
    mat4 from_parent;
    mat4 into_parent;
    mw_status status =
        mw_rotation_find_space(work->pose, joint, work->root, from_parent, into_parent, error);
    if (status != MW_OK)
        return status;
    mw_transform local;
    vec3 local_shift;
    mw_pose_get_local(work->pose, joint, &local, NULL);
    glm_mat4_mulv3(into_parent, shift, 0, local_shift);
    glm_vec3_add(local.translation, local_shift, local.translation);
    if (axes) {
        mat4 present;
        mat4 wanted;
        versor turn;
        mw_chain_from_transform(&local, present);
        glm_mat4_mul(into_parent, axes, wanted);
        mw_rotation_between(present[0], wanted[0], turn);
        mw_rotation_roll(turn, wanted[0], present[1], wanted[1]);
        mw_rotation_apply(turn, &local);
    }
    return mw_pose_set_local(work->pose, joint, &local, error);
}

static void limit_folding(leg_goal *leg, int up) {
    if (leg->least_drop > 0)
        leg->foot[3][up] = fminf(leg->foot[3][up], leg->hip[up] - leg->least_drop);
    vec3 chord;
    glm_vec3_sub(leg->foot[3], leg->hip, chord);
    float length = glm_vec3_norm(chord);
    if (isnormal(length) && length < leg->shortest_chord)
        glm_vec3_muladds(chord, leg->shortest_chord / length - 1, leg->foot[3]);
}

static mw_status place_leg(planting *work, leg_goal *leg, float pelvis_rise, mw_error *error) {
    const mw_leg *joints = &leg->joints;
    leg->hip[work->up] += pelvis_rise;
    limit_folding(leg, work->up);
    mw_status status =
        mw_two_bone_carry(work->pose, joints->hip_joint, joints->knee_joint, leg->ankle_in_shin,
                          leg->foot[3], leg->forward, work->root, error);
    if (status != MW_OK)
        return status;
    vec3 shift = {0};
    if (!mw_chain_is_below(work->pose->asset, joints->ankle_joint, joints->knee_joint)) {
        mat4 shin;
        mat4 foot;
        mw_chain_locate(work->pose, joints->knee_joint, work->root, shin, NULL);
        mw_chain_locate(work->pose, joints->ankle_joint, work->root, foot, NULL);
        glm_mat4_mulv3(shin, leg->ankle_in_shin, 1, shift);
        glm_vec3_sub(shift, foot[3], shift);
    }
    return move_joint(work, joints->ankle_joint, shift, leg->foot, error);
}

/* After a failure it puts back the joints that it had moved. */
static mw_status place_body(planting *work, leg_goal legs[2], float pelvis_rise, mw_error *error) {
    uint32_t joints[] = {work->options.pelvis_joint, legs[0].joints.hip_joint,
                         legs[0].joints.knee_joint,  legs[0].joints.ankle_joint,
                         legs[1].joints.hip_joint,   legs[1].joints.knee_joint,
                         legs[1].joints.ankle_joint};
    enum {
        SLOT_COUNT = sizeof joints / sizeof *joints * MWF_JOINT_ROWS
    };
    float *slots[SLOT_COUNT];
    float before[SLOT_COUNT];
    for (uint32_t i = 0; i < SLOT_COUNT; i++) {
        uint32_t slot = mwf_joint_slot(joints[i / MWF_JOINT_ROWS], i % MWF_JOINT_ROWS);
        slots[i] = &work->pose->slots[slot];
        before[i] = *slots[i];
    }
    mw_pose_stage stage = work->pose->stage;
    vec3 shift = {0};
    shift[work->up] = pelvis_rise;
    mw_status status = move_joint(work, work->options.pelvis_joint, shift, NULL, error);
    for (int i = 0; status == MW_OK && i < 2; i++)
        status = place_leg(work, &legs[i], pelvis_rise, error);
    if (status == MW_OK)
        return MW_OK;
    for (uint32_t i = 0; i < SLOT_COUNT; i++)
        *slots[i] = before[i];
    work->pose->stage = stage;
    return status;
}

mw_status mw_pose_plant_feet(mw_pose *pose, const mw_plant_options *options, const mw_matrix *root,
                             float weight, mw_error *error) {
    planting work = {.pose = pose, .root = root};
    mw_status status = begin(&work, options, error);
    if (status == MW_OK)
        status = mw_check_share(weight, error);
    if (status != MW_OK)
        return status;
    mw_plant_state *state = work.options.state;
    mw_ground_memory memories[2] = {0};
    if (state)
        memcpy(memories, state->hidden, sizeof memories);
    leg_goal legs[] = {{.joints = work.options.legs[0]}, {.joints = work.options.legs[1]}};
    for (int i = 0; i < 2; i++) {
        status = measure_leg(&work, &legs[i], error);
        if (status == MW_OK)
            status = find_goal(&work, weight, &memories[i], &legs[i], error);
        if (status != MW_OK)
            return status;
    }
    float pelvis_rise = weight > 0 ? find_pelvis_rise(legs, work.up) : 0;
    if (weight > 0)
        status = place_body(&work, legs, pelvis_rise, error);
    if (status == MW_OK && state) {
        state->pelvis_rise = pelvis_rise;
        memcpy(state->hidden, memories, sizeof memories);
    }
    return status;
}
