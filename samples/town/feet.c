#include "feet.h"

#include "../crowd/camera.h"
#include "../crowd/ground.h"

#include <marrow/ik.h>

/* A foot that has left its stance still grips below the first height, and not above the second. */
#define GRIP_METERS 0.008f
#define FREE_METERS 0.016f
#define LIFT_RATE 40.0f
/* It gets a whole step's lift when it lags this far, and none of it from this speed on. */
#define FULL_LAG_METERS 0.15f
#define FULL_STRIDE_SPEED 1.1f
#define RELEASE_RATE 16.0f     /* a second, at which a foot in the air rejoins the animation */
#define MOST_DROP_METERS 0.05f /* of the hips, for a foot that is held */
#define DROP_RATE 20.0f
#define STEP_SECONDS 0.26f
#define STEP_HEIGHT 0.06f
#define SHUFFLE_SPEED 0.05f
/* How far it may be left behind. A twist counts as it moves a point this far from the ankle. */
#define MOST_LAG_METERS 0.05f
#define TWIST_METERS 0.45f

static mat4s locate(const mw_edit *edit, uint32_t joint, const mw_matrix *root) {
    mw_matrix matrix = {0};
    mw_pose_locate_joint(edit->pose, joint, root, &matrix, edit->error);
    return cast_to_columns(&matrix);
}

static vec2s level(vec3s point) {
    return (vec2s){{point.x, point.z}};
}

static vec2s show(const foot_lock *lock, mat4s ankle, vec3s point) {
    vec2s arm = glms_vec2_rotate(level(glms_mat4_mulv3(ankle, point, 0)), -lock->twist_radians);
    return glms_vec2_add(glms_vec2_add(level(glms_vec3(ankle.col[3])), lock->offset), arm);
}

static float measure_lag(const foot_lock *lock) {
    return hypotf(glms_vec2_norm(lock->offset), TWIST_METERS * lock->twist_radians);
}

static float ease(float share) {
    return glm_smoothstep(0, 1, share);
}

/* A slow gait hardly lifts its feet, and one that lags has further to go. */
static void lift(foot_lock *lock, const mw_foot_state *foot, float speed, float seconds) {
    float need = glm_clamp_zo(1 - speed / FULL_STRIDE_SPEED + measure_lag(lock) / FULL_LAG_METERS);
    float arc = foot->is_planted ? 0 : sqrtf(fmaxf(sinf(GLM_PIf * foot->progress), 0));
    float wanted = STEP_HEIGHT * need * arc;
    lock->lift = glm_lerp(wanted, lock->lift, expf(-LIFT_RATE * seconds));
}

/* Keeps the lower of the heel and the ball in its print, for as long as that is on the ground. */
static void follow(foot_lock *lock, const mw_foot_state *foot, mat4s ankle, const vec3s sole[2],
                   float floor, float turn, float seconds) {
    int lower = glms_mat4_mulv3(ankle, sole[1], 0).y < glms_mat4_mulv3(ankle, sole[0], 0).y;
    float height = glms_mat4_mulv3(ankle, sole[lower], 1).y - floor + lock->lift;
    float grip = foot->is_planted ? 1 : 1 - glm_smoothstep(GRIP_METERS, FREE_METERS, height);
    float kept = expf(-RELEASE_RATE * (1 - grip) * ease(3 * foot->progress) * seconds);
    if (lock->step_left > 0) {
        float before = lock->step_left;
        lock->step_left = fmaxf(before - seconds / STEP_SECONDS, 0);
        grip *= ease(lock->step_left);
        kept = ease(lock->step_left) / fmaxf(ease(before), FLT_MIN);
    }
    lock->twist_radians -= grip * turn;
    vec2s slip = glms_vec2_sub(show(lock, ankle, sole[lower]), lock->prints[lower]);
    lock->offset = glms_vec2_scale(glms_vec2_sub(lock->offset, glms_vec2_scale(slip, grip)), kept);
    lock->twist_radians *= kept;
}

/* Only from both feet, and not while the gait is about to lift one anyway. */
static void start_step(foot_lock locks[2], const mw_foot_state feet[2], float speed) {
    foot_lock *behind = &locks[measure_lag(&locks[1]) > measure_lag(&locks[0])];
    if (speed < SHUFFLE_SPEED && feet[0].is_planted && feet[1].is_planted &&
        locks[0].step_left == 0 && locks[1].step_left == 0 && measure_lag(behind) > MOST_LAG_METERS)
        behind->step_left = 1;
}

void feet_follow(const mw_edit *edit, const cast *troupe, const body_motion *body,
                 foot_locks *locks) {
    float turn = wrap_angle(body->heading - locks->heading);
    float seconds = (float)edit->elapsed_seconds;
    mw_foot_state feet[2] = {{.struct_size = sizeof *feet}, {.struct_size = sizeof *feet}};
    for (uint32_t side = 0; side < 2; side++)
        mw_blend_space_read_foot(edit->asset, &body->gait, side, &feet[side], edit->error);
    start_step(locks->feet, feet, body->gait.position[0]);
    for (int side = 0; side < 2; side++) {
        foot_lock *lock = &locks->feet[side];
        mat4s ankle = locate(edit, troupe->legs.legs[side].ankle_joint, &body->root);
        lift(lock, &feet[side], body->gait.position[0], seconds);
        if (locks->has_begun)
            follow(lock, &feet[side], ankle, troupe->soles[side], body->root.rows[1][3], turn,
                   seconds);
        for (int i = 0; i < 2; i++)
            lock->prints[i] = show(lock, ankle, troupe->soles[side][i]);
    }
    locks->heading = body->heading;
    locks->has_begun = true;
}

/* Moves a planted ankle along the hillside. */
static mat4s find_target(const foot_lock *lock, mat4s ankle) {
    vec3s from = glms_vec3(ankle.col[3]);
    vec2s spot = glms_vec2_add(level(from), lock->offset);
    float height = from.y - ground_height(HILL_METERS, level(from));
    float rise = fmaxf(lock->lift, STEP_HEIGHT * sinf(GLM_PIf * lock->step_left));
    ankle = glms_mat4_mul(glms_rotate_make(lock->twist_radians, ground_normal(HILL_METERS, spot)),
                          ankle);
    ankle.col[3] = glms_vec4(ground_point(HILL_METERS, spot, height + rise), 1);
    return ankle;
}

/* How far the hip must come down for the leg to be no straighter than it is. */
static float find_drop(vec3s hip, vec3s ankle, vec3s target) {
    vec3s leg = glms_vec3_sub(hip, target);
    return leg.y - sqrtf(fmaxf(glms_vec3_distance2(hip, ankle) - glms_vec2_norm2(level(leg)), 0));
}

/* A foot that is out of reach leaves the ground. */
static void reach(const mw_edit *edit, const mw_leg *leg, const mw_matrix *root, mat4s target) {
    mw_reach_options options = {.struct_size = sizeof options,
                                .start_joint = leg->hip_joint,
                                .middle_joint = leg->knee_joint,
                                .end_joint = leg->ankle_joint,
                                .target = {target.m30, target.m31, target.m32}};
    mw_pose_reach(edit->pose, &options, root, 1, NULL, edit->error);
    target.col[3] = locate(edit, leg->ankle_joint, root).col[3];
    mw_matrix turned = cast_to_rows(target);
    mw_pose_set_from_model(edit->pose, &leg->ankle_joint, &turned, 1, root, edit->error);
}

void feet_place(const mw_edit *edit, const cast *troupe, const mw_matrix *root, foot_locks *locks) {
    const mw_plant_options *joints = &troupe->legs;
    mat4s targets[2];
    float drop = 0;
    for (int side = 0; side < 2; side++) {
        mat4s hip = locate(edit, joints->legs[side].hip_joint, root);
        mat4s ankle = locate(edit, joints->legs[side].ankle_joint, root);
        targets[side] = find_target(&locks->feet[side], ankle);
        drop = fmaxf(drop, find_drop(glms_vec3(hip.col[3]), glms_vec3(ankle.col[3]),
                                     glms_vec3(targets[side].col[3])));
    }
    locks->drop = glm_lerp(fminf(drop, MOST_DROP_METERS), locks->drop,
                           expf(-DROP_RATE * (float)edit->elapsed_seconds));
    mw_matrix hips = cast_to_rows(locate(edit, joints->pelvis_joint, root));
    hips.rows[1][3] -= locks->drop;
    mw_pose_set_from_model(edit->pose, &joints->pelvis_joint, &hips, 1, root, edit->error);
    for (int side = 0; side < 2; side++)
        reach(edit, &joints->legs[side], root, targets[side]);
}
