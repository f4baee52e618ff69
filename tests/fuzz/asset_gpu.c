#include "tests/fuzz/asset_gpu.h"

#include "tests/fuzz/asset_exercise.h"

#include <marrow/gpu.h>

#define MOST_BYTES ((size_t)1 << 22)
#define MOST_MEASURED_FRAMES 32

static void draw_frame(const mw_gpu_asset *gpu, mw_gpu_instance instance, uint32_t choices) {
    mw_gpu_batch_options options = {sizeof options, 2, &gpu->asset, 1, .max_row_count = 64};
    size_t size_bytes = mw_gpu_batch_size_bytes(&options);
    void *memory = exercise_allocate(size_bytes);
    mw_gpu_batch *batch;
    exercise_check(mw_gpu_batch_init(&options, memory, size_bytes, &batch, NULL) == MW_OK);
    uint32_t lod = choices % mw_asset_get_info(gpu->asset)->lod_count;
    const mw_gpu_item items[] = {{instance, NULL, gpu->asset, &(uint64_t){choices}, 1, lod},
                                 {instance, .asset = gpu->asset}};
    const mw_gpu_frame *frame;
    if (mw_gpu_batch_pack(batch, items, 2, 1, &frame, NULL) == MW_OK)
        for (uint32_t i = 0; i < frame->draw_count; i++)
            exercise_check(frame->draws[i].first_index + frame->draws[i].index_count <=
                           mw_asset_get_lod(gpu->asset, frame->draws[i].lod)->index_count);
    aligned_release(memory);
}

void play_on_gpu(const mw_asset *asset, uint32_t choices) {
    uint32_t clip_count = mw_asset_get_info(asset)->clip_count;
    uint32_t clip = clip_count ? choices % clip_count : 0;
    mw_gpu_asset_options options = {
        .struct_size = sizeof options, .clips = &clip, .clip_count = clip_count != 0};
    size_t size_bytes = mw_gpu_asset_size_bytes(asset, &options);
    if (size_bytes == 0 || size_bytes > MOST_BYTES)
        return;
    void *memory = exercise_allocate(size_bytes);
    mw_gpu_asset *gpu;
    if (mw_gpu_asset_init(asset, &options, memory, size_bytes, &gpu, NULL) == MW_OK) {
        float meters;
        if (clip_count && mw_asset_get_clip(asset, clip)->frame_count <= MOST_MEASURED_FRAMES &&
            choices >> 12 == 0)
            mw_gpu_asset_measure_clip(gpu, clip, &meters, NULL);
        mw_gpu_instance instance = {0};
        mw_play_options play = {sizeof play, clip, 0.4, .fade_seconds = 0.5f};
        mw_animator animator;
        mw_animator_init(&animator, asset, NULL);
        mw_gpu_instance_play(&instance, gpu, &play, 0, NULL);
        mw_gpu_instance_set_speed(&instance, gpu, -3, 0.3, NULL);
        mw_gpu_instance_to_animator(&instance, gpu, &animator, 0.9, NULL);
        mw_gpu_instance_from_animator(&instance, gpu, &animator, 0.9, NULL);
        draw_frame(gpu, instance, choices);
    }
    aligned_release(memory);
}
