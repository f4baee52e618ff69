/* The features as plain functions, for an engine that keeps its own playback state. */
#include "player.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void blend_clips(const character *ranger) {
    mw_clip_moment moments[] = {{.clip = ranger->idle, .weight = 1, .time_seconds = 2.5},
                                {.clip = ranger->walk, .weight = 3, .time_seconds = 0.2}};
    check(mw_pose_blend_clips(ranger->pose, moments, 2, ranger->scratch[0], &error));
}

static double blend_in_phase(const character *ranger, double phase) {
    mw_clip_weight gait[] = {{ranger->walk, 0.7f}, {ranger->jog, 0.3f}};
    double cycle_seconds;
    check(mw_blend_get_duration(ranger->asset, gait, 2, &cycle_seconds, &error));
    phase = fmod(phase + FRAME_SECONDS / cycle_seconds, 1);
    check(mw_pose_blend_in_phase(ranger->pose, gait, 2, phase, ranger->scratch[0], &error));
    return phase;
}

static void wave_with_upper_body(const character *ranger) {
    mw_mask mask;
    check(mw_mask_from_asset(ranger->asset, ranger->upper_body, &mask, &error));
    check(mw_pose_sample(ranger->scratch[0], ranger->wave, 1.0, &error));
    check(mw_pose_layer(ranger->pose, ranger->scratch[0], 1, &mask, &error));
}

static void add_wave(const character *ranger) {
    mw_clip_moment wave = {.clip = ranger->wave_additive, .weight = 1, .time_seconds = 1.0};
    check(mw_pose_add_clip(ranger->pose, &wave, NULL, ranger->scratch[0], &error));
}

static mw_matrix find_grip(const character *ranger) {
    const mw_matrix offset = {{{1, 0, 0, 0}, {0, 1, 0, 0.08f}, {0, 0, 1, 0}}};
    mw_matrix grip;
    check(mw_pose_compute(ranger->pose, 0, NULL, &error));
    check(mw_pose_get_socket(ranger->pose, ranger->hand, &offset, &grip, &error));
    return grip;
}

static void show_blends_and_layers(const character *ranger) {
    blend_clips(ranger);
    float lowered = find_grip(ranger).rows[1][3];
    wave_with_upper_body(ranger);
    float masked = find_grip(ranger).rows[1][3];
    blend_in_phase(ranger, 0.25);
    add_wave(ranger);
    float added = find_grip(ranger).rows[1][3];
    printf("the hand is %.2f m up; a masked wave takes it to %.2f m, an additive one to %.2f m\n",
           lowered, masked, added);
    expect(masked > lowered + 0.3f && added > lowered + 0.3f, "a wave did not raise the hand");
}

void count_footstep(void *context, const mw_event *event) {
    /* Each clip of a blend has its own footsteps, so hear just one of them. */
    if (strcmp(event->name, "footstep") == 0 && event->flags & MW_EVENT_HEAVIEST_OF_NAME)
        ++*(int *)context;
}

static void show_events_and_motion(const character *ranger) {
    int footsteps = 0;
    mw_placement place = {{0, 0, 0}, 0};
    mw_step step = {.clip = ranger->walk, .wrap = MW_WRAP_LOOP};
    for (int frame = 0; frame < 300; frame++) {
        step.from_seconds = step.to_seconds;
        step.to_seconds += FRAME_SECONDS;
        check(mw_step_deliver_events(ranger->asset, &step, frame == 0, count_footstep, &footsteps,
                                     &error));
        mw_motion motion;
        check(mw_step_get_motion(ranger->asset, &step, &motion, &error));
        check(mw_placement_move(&place, ranger->asset, &motion, &error));
    }
    printf("5 seconds of walking: %d footsteps, %.2f m\n", footsteps, place.position[2]);
    /* The ranger walks at 1.2 m/s, and a foot lands every 16 frames of 30. */
    expect(footsteps == 10 && fabsf(place.position[2] - 6) < 0.01f, "the walk went wrong");
}

mw_status reach_for(const character *ranger, mw_pose *pose, const mw_matrix *root,
                    const float point[3]) {
    mw_reach_options arm = {.struct_size = sizeof arm,
                            .flags = MW_REACH_USE_POLE,
                            .start_joint = ranger->upper_arm,
                            .middle_joint = ranger->forearm,
                            .end_joint = ranger->hand,
                            .target = {point[0], point[1], point[2]},
                            .pole = {point[0], point[1] - 1, point[2]}}; /* elbow down */
    return mw_pose_reach(pose, &arm, root, 1, NULL, NULL);
}

mw_status look_at(const character *ranger, mw_pose *pose, const mw_matrix *root,
                  const float point[3]) {
    mw_aim_options head = {.struct_size = sizeof head,
                           .flags = MW_AIM_REST_AXES,
                           .joint = ranger->head,
                           .target = {point[0], point[1], point[2]},
                           .forward = {0, 0, 1},
                           .up = {0, 1, 0},
                           .pole = {0, 1, 0},
                           .max_radians = 1.2f};
    return mw_pose_aim(pose, &head, root, 1, NULL);
}

static void show_ik(const character *ranger) {
    const float handle[3] = {-0.25f, 1.2f, 0.35f};
    check(mw_pose_sample(ranger->pose, ranger->idle, 0, &error));
    expect(reach_for(ranger, ranger->pose, NULL, handle) == MW_OK, "cannot reach");
    expect(look_at(ranger, ranger->pose, NULL, handle) == MW_OK, "cannot look");
    mw_matrix hand;
    check(mw_pose_locate_joint(ranger->pose, ranger->hand, NULL, &hand, &error));
    printf("the hand is %.3f mm from the handle\n", 1000 * distance_to(&hand, handle));
    expect(distance_to(&hand, handle) < 1e-3f, "the hand missed the handle");
}

void show_functions(const character *ranger) {
    show_blends_and_layers(ranger);
    show_events_and_motion(ranger);
    show_ik(ranger);
}
