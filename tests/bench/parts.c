/* How much longer a dressed character takes to pose than its body alone: from sampling the first
 * clip to the palette, on one thread. */
#include "tests/bench/crowd_bench.h"

#include <marrow/parts.h>

#define MOST_PARTS 64
#define POSES 2000u
#define ROUNDS 101u

static mw_asset *open_file(const char *path) {
    mw_asset *asset;
    CHECK(mw_asset_open_file(path, NULL, &asset, &error));
    return asset;
}

static double time_pose_ns(const mw_asset *asset, uint32_t lod) {
    size_t size_bytes = mw_pose_size_bytes(asset);
    void *memory = malloc(size_bytes);
    mw_pose *pose;
    CHECK(mw_pose_init(asset, memory, size_bytes, &pose, &error));
    double step = mw_asset_get_clip(asset, 0)->duration_seconds / POSES;
    double start = mw_clock_seconds();
    for (uint32_t i = 0; i < POSES; i++) {
        CHECK(mw_pose_sample(pose, 0, i * step, &error));
        CHECK(mw_pose_compute(pose, lod, NULL, &error));
    }
    double seconds = mw_clock_seconds() - start;
    free(memory);
    return seconds * 1e9 / POSES;
}

static void compare(const mw_asset *body, const mw_asset *outfit, uint32_t lod) {
    double bare[ROUNDS];
    double dressed[ROUNDS];
    double ratios[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        bare[round] = time_pose_ns(body, lod);
        dressed[round] = time_pose_ns(outfit, lod);
        ratios[round] = dressed[round] / bare[round];
    }
    const mw_lod_info *before = mw_asset_get_lod(body, lod);
    const mw_lod_info *after = mw_asset_get_lod(outfit, lod);
    printf("%3u  %4u to %4u  %4u to %4u  %7.0f  %9.0f  %5.2f\n", lod, before->joint_count,
           after->joint_count, before->palette_count, after->palette_count, median_of(bare, ROUNDS),
           median_of(dressed, ROUNDS), median_of(ratios, ROUNDS));
}

int main(int argc, char **argv) {
    if (argc < 3 || argc > 2 + MOST_PARTS)
        give_up("Usage: bench_parts BODY.marrow PART.marrow...");
    mw_asset *body = open_file(argv[1]);
    if (!mw_asset_get_clip(body, 0))
        give_up("the body has no clip to play");
    mw_part parts[MOST_PARTS];
    uint32_t count = (uint32_t)argc - 2;
    for (uint32_t i = 0; i < count; i++)
        parts[i] = (mw_part){.asset = open_file(argv[2 + i])};
    mw_asset *outfit;
    double start = mw_clock_seconds();
    CHECK(mw_asset_attach(body, parts, count, &outfit, &error));
    printf("%u parts attached in %.1f ms: %u vertices, %u clips; %s\n", count,
           (mw_clock_seconds() - start) * 1e3, mw_asset_get_lod(outfit, 0)->vertex_count,
           mw_asset_get_info(outfit)->clip_count,
           mw_isa_name((mw_isa)mw_asset_get_info(body)->isa));
    printf("medians of %u interleaved rounds\n\n", ROUNDS);
    printf("LOD        joints       palette  body ns  outfit ns  ratio\n");
    for (uint32_t lod = 0; mw_asset_get_lod(body, lod); lod++)
        compare(body, outfit, lod);
    mw_asset_close(outfit);
    for (uint32_t i = 0; i < count; i++)
        mw_asset_close((mw_asset *)parts[i].asset);
    mw_asset_close(body);
    return 0;
}
