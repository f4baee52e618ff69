/* The code of docs/gpu.md that no sample has. */
#include <marrow/gpu.h>

#include <stdlib.h>

void check(mw_status status);
void upload_rows(const mw_texel *texels, uint32_t first_row, uint32_t row_count);
void draw_indexed(const mw_gpu_draw *draw);
static mw_error error;

mw_gpu_asset *load(const mw_asset *asset, const uint32_t clips[2], void **memory) {
    mw_gpu_asset_options options = {.struct_size = sizeof options, .clips = clips, .clip_count = 2};
    size_t size_bytes = mw_gpu_asset_size_bytes(asset, &options);
    *memory = malloc(size_bytes);
    mw_gpu_asset *gpu;
    check(mw_gpu_asset_init(asset, &options, *memory, size_bytes, &gpu, &error));
    upload_rows(gpu->texels, 0, gpu->row_count);
    return gpu;
}

void draw(mw_gpu_batch *batch, const mw_gpu_item *items, uint32_t count, double now_seconds) {
    const mw_gpu_frame *frame;
    check(mw_gpu_batch_pack(batch, items, count, now_seconds, &frame, &error));
    upload_rows(frame->texels, frame->first_row, frame->row_count);
    for (uint32_t i = 0; i < frame->draw_count; i++)
        draw_indexed(&frame->draws[i]);
}

void start_walking(mw_gpu_item *item, const mw_gpu_asset *gpu, uint32_t walk, double now_seconds) {
    item->asset = gpu->asset;
    mw_play_options play = {.struct_size = sizeof play, .clip = walk, .fade_seconds = 0.25f};
    check(mw_gpu_instance_play(&item->instance, gpu, &play, now_seconds, &error));
}
