#include "program.h"

mw_error error;
character ranger;

static void *allocations[4096];
static size_t allocation_count;

void *allocate(size_t count, size_t item_bytes) {
    assert_true(allocation_count < COUNT_OF(allocations));
    void *memory = calloc(count ? count : 1, item_bytes);
    assert_non_null(memory);
    return allocations[allocation_count++] = memory;
}

int release_all(void **state) {
    (void)state;
    while (allocation_count)
        free(allocations[--allocation_count]);
    return 0;
}

mw_pose *make_pose(const mw_asset *asset) {
    size_t size_bytes = mw_pose_size_bytes(asset);
    mw_pose *pose;
    OK(mw_pose_init(asset, allocate(size_bytes, 1), size_bytes, &pose, &error));
    return pose;
}

mw_stream make_stream(uint32_t vertex_count, uint32_t float_count) {
    size_t size_bytes = sizeof(float) * float_count * vertex_count;
    return (mw_stream){.data = allocate(size_bytes, 1), .size_bytes = size_bytes};
}

float *skin_positions(const mw_asset *asset, mw_pose *pose, uint32_t lod) {
    mw_skin_options options = {.struct_size = sizeof options};
    options.positions = make_stream(mw_asset_get_lod(asset, lod)->vertex_count, 3);
    OK(mw_pose_compute(pose, lod, NULL, &error));
    OK(mw_skin(pose, &options, &error));
    return options.positions.data;
}

void assert_floats_near(const float *found, const float *expected, size_t count, double allowance) {
    for (size_t i = 0; i < count; i++)
        NEAR(found[i], expected[i], allowance);
}

void assert_same_vertices(mw_pose *found, mw_pose *expected, double allowance) {
    assert_floats_near(skin_positions(ranger.asset, found, 0),
                       skin_positions(ranger.asset, expected, 0), 3 * (size_t)ranger.vertex_count,
                       allowance);
}

int open_ranger(void **state) {
    (void)state;
    mw_asset *asset;
    OK(mw_asset_open_file("character.marrow", NULL, &asset, &error));
    ranger = (character){.asset = asset,
                         .info = mw_asset_get_info(asset),
                         .vertex_count = mw_asset_get_lod(asset, 0)->vertex_count,
                         .idle = mw_asset_find_clip(asset, "idle"),
                         .walk = mw_asset_find_clip(asset, "walk"),
                         .jog = mw_asset_find_clip(asset, "jog"),
                         .wave = mw_asset_find_clip(asset, "wave"),
                         .hand = mw_asset_find_joint(asset, "hand_r"),
                         .foot = mw_asset_find_joint(asset, "foot_l"),
                         .smile = mw_asset_find_morph(asset, "smile"),
                         .upper_body = mw_asset_find_mask(asset, "upper_body"),
                         .pose = make_pose(asset),
                         .other = make_pose(asset),
                         .scratch = {make_pose(asset), make_pose(asset)}};
    return 0;
}

int close_ranger(void **state) {
    mw_asset_close(ranger.asset);
    return release_all(state);
}

int main(void) {
    int failed = test_files() + test_assets() + test_poses() + test_playback() + test_crowds();
#if MW_VERSION_NUMBER >= 1001000
    failed += test_bodies() + test_player() + test_gpu();
#endif
    return failed != 0;
}
