/* What a clip costs on the GPU: its bytes and its error at three rates, and how far a fade to it
 * from clip "idle", or else the first, is from the animator's. */
#include "tests/bench/crowd_bench.h"

#include <marrow/gpu.h>

#include <math.h>

#define FADE_PHASES 32

static void *allocate(size_t size_bytes) {
    void *memory = calloc(size_bytes + 1, 1);
    if (!memory)
        give_up("out of memory");
    return memory;
}

static void report_rate(const subject *opened, float frames_per_second) {
    mw_gpu_asset_options options = {.struct_size = sizeof options,
                                    .clips = &opened->clip,
                                    .clip_count = 1,
                                    .frames_per_second = frames_per_second};
    size_t size_bytes = mw_gpu_asset_size_bytes(opened->asset, &options);
    void *memory = allocate(size_bytes);
    mw_gpu_asset *gpu;
    float meters;
    CHECK(mw_gpu_asset_init(opened->asset, &options, memory, size_bytes, &gpu, &error));
    CHECK(mw_gpu_asset_measure_clip(gpu, opened->clip, &meters, &error));
    printf("%2.0f frames a second: %5.0f kB, %6.2f mm; the meshes are %.0f kB\n", frames_per_second,
           (double)gpu->clip_bytes / 1000, 1000 * meters, (double)gpu->mesh_bytes / 1000);
    free(memory);
}

/* The shader's fade is halfway between the two skins; the animator's is between the joints. */
static void report_fade(const subject *opened) {
    const mw_asset *asset = opened->asset;
    uint32_t idle = mw_asset_find_clip(asset, "idle");
    const mw_clip_weight clips[] = {{idle == MW_NONE ? 0 : idle, 1}, {opened->clip, 1}};
    size_t count = mw_asset_get_lod(asset, 0)->vertex_count;
    size_t pose_bytes = mw_pose_size_bytes(asset);
    char *memory = allocate(2 * pose_bytes);
    float(*skins)[3][3] = allocate(count * sizeof *skins);
    mw_pose *poses[2];
    for (size_t i = 0; i < 2; i++)
        CHECK(mw_pose_init(asset, memory + i * pose_bytes, pose_bytes, &poses[i], &error));
    double worst = 0;
    for (int phase = 0; phase < FADE_PHASES; phase++) {
        for (size_t i = 0; i < 3; i++) {
            mw_skin_options to = {.struct_size = sizeof to,
                                  .positions = {skins[0][i],
                                                count * sizeof *skins - i * sizeof **skins,
                                                sizeof *skins, 0}};
            CHECK(mw_pose_blend_in_phase(poses[0], clips + i % 2, i == 2 ? 2 : 1,
                                         (double)phase / FADE_PHASES, poses[1], &error));
            CHECK(mw_pose_compute(poses[0], 0, NULL, &error));
            CHECK(mw_skin(poses[0], &to, &error));
        }
        for (size_t i = 0; i < count; i++) {
            double gap = 0;
            for (int k = 0; k < 3; k++)
                gap = hypot(gap, (skins[i][0][k] + skins[i][1][k]) / 2 - skins[i][2][k]);
            worst = fmax(worst, gap);
        }
    }
    printf("halfway through a fade from %s: %.0f mm\n", mw_asset_get_clip(asset, clips->clip)->name,
           1000 * worst * mw_asset_get_info(asset)->meters_per_unit);
    free(skins);
    free(memory);
}

int main(int argc, char **argv) {
    subject opened = open_subject(argc, argv);
    for (int rate = 15; rate <= 60; rate *= 2)
        report_rate(&opened, (float)rate);
    report_fade(&opened);
    close_subject(&opened);
    return 0;
}
