/* gpu.h. */
#include "program.h"

#if MW_VERSION_NUMBER >= 1001000
#include <marrow/gpu.h>

static void a_walk_goes_to_the_gpu_and_back(void **state) {
    (void)state;
    mw_gpu_asset_options options = {
        .struct_size = sizeof options, .clips = &ranger.walk, .clip_count = 1};
    size_t size_bytes = mw_gpu_asset_size_bytes(ranger.asset, &options);
    mw_gpu_asset *gpu;
    float meters;
    OK(mw_gpu_asset_init(ranger.asset, &options, allocate(size_bytes, 1), size_bytes, &gpu,
                         &error));
    OK(mw_gpu_asset_measure_clip(gpu, ranger.walk, &meters, &error));
    assert_true(meters > 0 && meters < 0.02f);

    mw_gpu_instance instance = {0};
    mw_play_options play = {.struct_size = sizeof play, .clip = ranger.walk};
    mw_animator animator;
    mw_layer_state layer = {.struct_size = sizeof layer};
    OK(mw_animator_init(&animator, ranger.asset, &error));
    OK(mw_gpu_instance_play(&instance, gpu, &play, 10, &error));
    OK(mw_gpu_instance_set_speed(&instance, gpu, 2, 10.25, &error));
    OK(mw_gpu_instance_to_animator(&instance, gpu, &animator, 10.375, &error));
    OK(mw_gpu_instance_from_animator(&instance, gpu, &animator, 0, &error));
    OK(mw_gpu_instance_read(&instance, gpu, 0.125, &layer, &error));
    NEAR(layer.time_seconds, 0.75, 1e-4);
    assert_int_equal(mw_gpu_clock(2), 2 * mw_gpu_clock(1));
}

static void a_batch_draws_each_submesh_once(void **state) {
    (void)state;
    const mw_asset *asset = ranger.asset;
    mw_gpu_batch_options options = {
        .struct_size = sizeof options, .capacity = 2, .assets = &asset, .asset_count = 1};
    size_t size_bytes = mw_gpu_batch_size_bytes(&options);
    mw_gpu_batch *batch;
    const mw_gpu_item items[] = {{.asset = asset}, {.asset = asset}};
    const mw_gpu_frame *frame;
    OK(mw_gpu_batch_init(&options, allocate(size_bytes, 1), size_bytes, &batch, &error));
    mw_gpu_batch_reset(batch);
    OK(mw_gpu_batch_pack(batch, items, 2, 0, &frame, &error));
    assert_in_range(frame->row_count, 1, mw_gpu_batch_count_rows(batch));
    assert_int_equal(frame->draw_count, mw_asset_get_lod(asset, 0)->submesh_count);
    assert_int_equal(frame->draws[0].instance_count, 2);
}

int test_gpu(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_goes_to_the_gpu_and_back),
        cmocka_unit_test(a_batch_draws_each_submesh_once),
    };
    return cmocka_run_group_tests(tests, open_ranger, close_ranger);
}
#endif
