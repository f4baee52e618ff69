/* A crowd of one random character that stops at the palette, with what draws it. */
#ifndef TESTS_GPU_FIXTURE_H
#define TESTS_GPU_FIXTURE_H

#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <marrow/gpu.h>

static mw_error error;

#define OK(call) require((call) == MW_OK, "%s: %s", #call, error.message)
#define REFUSED(call, status, cause)                                                               \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        assert_contains(error.message, cause);                                                     \
    } while (0)

static const mw_matrix identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

/* In the rig's arena, and off any alignment. */
static inline void *room_for(rig *made, size_t size_bytes) {
    return ARENA_NEW(&made->source.memory, char, size_bytes + 1) + 1;
}

static inline mw_gpu_asset *pack_with(rig *made, const mw_gpu_asset_options *options) {
    size_t size_bytes = mw_gpu_asset_size_bytes(made->asset, options);
    mw_gpu_asset *gpu = NULL;
    OK(mw_gpu_asset_init(made->asset, options, room_for(made, size_bytes), size_bytes, &gpu,
                         &error));
    return gpu;
}

/* With the first `clip_count` clips, the last first. */
static inline mw_gpu_asset *pack_asset(rig *made, uint32_t clip_count, float frames_per_second) {
    static const uint32_t clips[] = {2, 1, 0};
    mw_gpu_asset_options options = {.struct_size = sizeof options,
                                    .clips = clips + 3 - clip_count,
                                    .clip_count = clip_count,
                                    .frames_per_second = frames_per_second};
    return pack_with(made, &options);
}

static inline mw_gpu_batch *make_batch(rig *made, mw_gpu_batch_options options) {
    const mw_asset *asset = made->asset;
    options.struct_size = sizeof options;
    if (!options.assets) {
        options.assets = &asset;
        options.asset_count = 1;
    }
    size_t size_bytes = mw_gpu_batch_size_bytes(&options);
    mw_gpu_batch *batch = NULL;
    OK(mw_gpu_batch_init(&options, room_for(made, size_bytes), size_bytes, &batch, &error));
    return batch;
}

static inline mw_crowd *make_crowd(const mw_asset *asset, uint32_t capacity, mw_layout layout) {
    mw_crowd_options options = {.struct_size = sizeof options,
                                .capacity = capacity,
                                .assets = &asset,
                                .asset_count = 1,
                                .layout = layout};
    mw_crowd *crowd = NULL;
    OK(mw_crowd_create(&options, &crowd, &error));
    return crowd;
}

static inline mw_instance add_player(mw_crowd *crowd, const mw_asset *asset, uint32_t flags,
                                     double time_seconds, mw_detail detail) {
    mw_play_options play = {.struct_size = sizeof play, .time_seconds = time_seconds};
    mw_instance_options options = {sizeof options, flags | MW_INSTANCE_SHOW_AT_ONCE, asset, &play,
                                   .detail = detail};
    mw_instance instance;
    OK(mw_crowd_add(crowd, &options, &instance, &error));
    return instance;
}

#endif
