/* Usage: player RANGER.marrow [LIBRARY.marrow] */
#include "player.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

mw_error error;

static void *allocations[32];
static size_t allocation_count;

void expect(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "player: %s\n", what);
        exit(1);
    }
}

void check(mw_status status) {
    expect(status == MW_OK, error.message);
}

void *allocate(size_t count, size_t item_bytes) {
    expect(allocation_count < sizeof allocations / sizeof *allocations, "too many allocations");
    void *memory = calloc(count, item_bytes);
    expect(memory != NULL, "out of memory");
    allocations[allocation_count++] = memory;
    return memory;
}

mw_pose *make_pose(const mw_asset *asset) {
    size_t size_bytes = mw_pose_size_bytes(asset);
    mw_pose *pose;
    check(mw_pose_init(asset, allocate(1, size_bytes), size_bytes, &pose, &error));
    return pose;
}

float distance_to(const mw_matrix *matrix, const float point[3]) {
    return hypotf(hypotf(matrix->rows[0][3] - point[0], matrix->rows[1][3] - point[1]),
                  matrix->rows[2][3] - point[2]);
}

static uint32_t found(uint32_t index) {
    expect(index != MW_NONE, "a name is missing; bake with --recipe samples/models/ranger.json");
    return index;
}

static character describe(const mw_asset *asset) {
    return (character){.asset = asset,
                       .idle = found(mw_asset_find_clip(asset, "idle")),
                       .walk = found(mw_asset_find_clip(asset, "walk")),
                       .jog = found(mw_asset_find_clip(asset, "jog")),
                       .wave = found(mw_asset_find_clip(asset, "wave")),
                       .wave_additive = found(mw_asset_find_clip(asset, "wave_additive")),
                       .upper_body = found(mw_asset_find_mask(asset, "upper_body")),
                       .head = found(mw_asset_find_joint(asset, "head")),
                       .upper_arm = found(mw_asset_find_joint(asset, "upper_arm_r")),
                       .forearm = found(mw_asset_find_joint(asset, "forearm_r")),
                       .hand = found(mw_asset_find_joint(asset, "hand_r")),
                       .smile = found(mw_asset_find_morph(asset, "smile")),
                       .pose = make_pose(asset),
                       .scratch = {make_pose(asset), make_pose(asset)}};
}

static void show_library(const mw_asset *asset, const char *path) {
    mw_asset *library;
    mw_asset *linked;
    check(mw_asset_open_file(path, NULL, &library, &error));
    check(mw_asset_link(asset, library, &linked, &error));
    uint32_t first_new_clip = mw_asset_get_info(asset)->clip_count;
    check(mw_pose_sample(make_pose(linked), first_new_clip, 0.5, &error));
    printf("played \"%s\" from the library\n", mw_asset_get_clip(linked, first_new_clip)->name);
    mw_asset_close(linked);
    mw_asset_close(library);
}

int main(int argc, char **argv) {
    expect(argc == 2 || argc == 3, "usage: player RANGER.marrow [LIBRARY.marrow]");
    mw_asset *asset;
    check(mw_asset_open_file(argv[1], NULL, &asset, &error));
    character ranger = describe(asset);

    show_functions(&ranger);
    show_journey(&ranger);
    show_hero(&ranger);
    show_skinning(&ranger);
    if (argc == 3)
        show_library(asset, argv[2]);

    mw_asset_close(asset);
    while (allocation_count)
        free(allocations[--allocation_count]);
    return 0;
}
