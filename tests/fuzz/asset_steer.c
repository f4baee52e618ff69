/* A damaged asset may hold NaNs or absurd clips, so most of these calls may fail. */
#include "tests/fuzz/asset_steer.h"

#include "tests/fuzz/asset_exercise.h"

#include <marrow/blend_space.h>
#include <marrow/transition.h>

#define demand(call) exercise_check((call) == MW_OK)

static void read_payload(void *context, const mw_event *event) {
    (void)context;
    exercise_sink += strlen(event->payload);
}

static void play_space(mw_animator *animator, uint32_t choices) {
    const mw_asset *asset = mw_animator_get_asset(animator);
    mw_blend_space space = {
        .index = choices % mw_asset_count_blend_spaces(asset),
        .position = {(float)(choices >> 4 & 15) / 16, (float)(choices >> 8 & 15) / 4},
        .cycles = (choices >> 12 & 63) / 8.0 - 4};
    mw_blend_space_info info = {.struct_size = sizeof info};
    demand(mw_asset_read_blend_space(asset, space.index, &info, NULL));
    exercise_sink += strlen(info.name);
    for (uint32_t i = 0; i < info.foot_count; i++)
        demand(mw_blend_space_read_foot(
            asset, &space, i, &(mw_foot_state){.struct_size = sizeof(mw_foot_state)}, NULL));
    mw_play_options play = {
        .struct_size = sizeof play, .time_seconds = space.cycles, .fade_seconds = 0.1f};
    demand(mw_animator_play_blend_space(animator, &play, space.index, space.position, NULL));
}

void steer_asset(mw_animator *animator, mw_pose *const poses[3], double seconds, uint32_t choices) {
    const mw_asset *asset = mw_animator_get_asset(animator);
    size_t size_bytes = mw_transition_size_bytes(asset);
    void *memory = exercise_allocate(size_bytes);
    mw_load_options options = {.struct_size = sizeof options};
    demand(mw_transition_init(asset, memory, size_bytes, &options.transition, NULL));
    mw_animator before;
    mw_animator_copy(&before, animator);
    if (mw_asset_count_blend_spaces(asset))
        play_space(animator, choices);
    demand(mw_animator_set_layer_space(animator, 1, MW_LAYER_MODEL, NULL));
    mw_animator_transition_from(animator, &before, 1, options.transition, poses, NULL);
    mw_animator_advance(animator, seconds, NULL, NULL, &(mw_motion){0}, NULL);
    mw_animator_advance(animator, 0, read_payload, NULL, NULL, NULL);
    demand(mw_animator_list_active_events(animator, read_payload, NULL, NULL));
    demand(mw_animator_get_curve(animator, "effort", &(float){0}, NULL));

    demand(mw_animator_save(animator, NULL, 0, &size_bytes, NULL));
    void *bytes = exercise_allocate(size_bytes);
    demand(mw_animator_save(animator, bytes, size_bytes, &size_bytes, NULL));
    mw_animator_load(animator, asset, bytes, size_bytes, &options, NULL);
    mw_animator_evaluate(animator, 0, poses[0], poses + 1, NULL);
    demand(mw_pose_compute_model(poses[0], 0, NULL, NULL));
    mw_pose_set_from_model(poses[1], NULL, mw_pose_get_model(poses[0]),
                           mw_asset_get_info(asset)->joint_count, NULL, NULL);
    aligned_release(bytes);
    aligned_release(memory);
}
