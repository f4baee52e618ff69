/* A body with its skin, and the floor that it stands on. */
#include "tools/retarget/motion/motion.h"

#define MOST_FLOOR_SAMPLES 200
/* In leg lengths: a take whose lowest parts stay this near to a floor is meant to be on it. Made-up
 * soles are a guess, and so is the floor of most captures. */
#define NEAR_FLOOR 0.04
#define NEAR_GUESSED_FLOOR 0.12

static double lowest_sole(const performer *who, const joint_pose *pose) {
    double lowest = HUGE_VAL;
    for (uint32_t i = 0; i < who->body.leg_count; i++)
        lowest = fmin(lowest, probes_lowest(who->skin.soles[i], pose));
    return who->body.leg_count ? lowest : probes_lowest(who->skin.trunk, pose);
}

performer performer_create(const mapped_rig *rig, const quatd *lent, arena *memory) {
    performer who = {.body = avatar_create(rig, lent, memory)};
    who.skin = skin_create(&who.body, memory);
    const avatar *body = &who.body;
    bool is_upright =
        quatd_radians_between(body->rest[AVATAR_HIPS].frame, QUATD_IDENTITY) < 60 * DEGREES;
    if (body->origin != STANCE_REST || !is_upright)
        return who;
    for (uint32_t i = 0; i < body->leg_count; i++)
        who.origin = vec3d_add_scaled(who.origin, body->rest[body->legs[i].end].place,
                                      1.0 / body->leg_count);
    double lowest = lowest_sole(&who, body->rest);
    who.origin.y = isfinite(lowest) ? lowest : 0;
    return who;
}

double performer_find_floor(const performer *who, const scene_clip *take, arena *memory) {
    const avatar *body = &who->body;
    uint32_t count =
        take->frame_count < MOST_FLOOR_SAMPLES ? take->frame_count : MOST_FLOOR_SAMPLES;
    double *heights = ARENA_NEW(memory, double, count);
    joint_pose *pose = ARENA_NEW(memory, joint_pose, body->joint_count);
    scene_pose nodes = scene_pose_create(body->rig->source, memory);
    for (uint32_t i = 0; i < count; i++) {
        scene_pose_set_frame(&nodes, take, (uint32_t)((uint64_t)i * take->frame_count / count));
        avatar_read(body, &nodes, pose);
        heights[i] = lowest_sole(who, pose);
    }
    double low = numbers_quantile(heights, count, 0.15, memory);
    double known = fabs(low - who->origin.y) <= fabs(low) ? who->origin.y : 0;
    double margin = (who->skin.is_real ? NEAR_FLOOR : NEAR_GUESSED_FLOOR) * body->leg_length;
    /* A capture's floor may be anywhere, so there feet that keep to one height stand on it. In any
     * other file they hang or swim, unless they are too low for that. */
    bool is_capture =
        body->origin == STANCE_CALIBRATION || fabs(who->origin.y) > 0.5 * body->leg_length;
    bool is_level = !who->skin.is_real && (is_capture || low < known) &&
                    numbers_quantile(heights, count, 0.4, memory) - low < 0.01 * body->leg_length;
    /* Only feet that are in the floor nearly all the time lower it. */
    if (who->skin.is_real && low < known)
        low = fmin(numbers_quantile(heights, count, 0.85, memory), known);
    return isfinite(low) && (fabs(low - known) < margin || is_level) ? low : known;
}
