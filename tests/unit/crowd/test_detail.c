/* Levels of detail in a crowd, and choosing detail from the size on screen. */
#include "tests/unit/crowd/fixture.h"
#include "tools/scene/space.h"

static float pixels_per_unit_for(const mw_asset *asset, float pixels) {
    const mw_bounds *box = &mw_asset_get_info(asset)->rest_bounds;
    return pixels / fmaxf(box->max[0] - box->min[0],
                          fmaxf(box->max[1] - box->min[1], box->max[2] - box->min[2]));
}

static void smaller_characters_get_longer_intervals_and_less_importance(void **state) {
    (void)state;
    static const struct {
        float pixels;
        uint32_t interval;
        uint32_t is_shared;
    } steps[] = {{INFINITY, 1, 0}, {1000, 1, 0}, {140, 2, 0}, {80, 3, 1}, {10, 6, 1}, {0, 6, 1}};
    mw_detail_policy policy = {.struct_size = sizeof policy, .share_below_pixels = 100};
    uint32_t importance = MW_CROWD_MAX_IMPORTANCE + 1;
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        mw_detail detail = {0};
        float scale = pixels_per_unit_for(hero->asset, steps[i].pixels);
        assert_ok(mw_detail_choose(hero->asset, &policy, scale, &detail, &error));
        assert_int_equal(detail.interval, steps[i].interval);
        assert_int_equal(detail.is_shared, steps[i].is_shared);
        assert_true(detail.importance < importance);
        importance = detail.importance;
    }
}

/* The interval's threshold between 2 and 3 is at 100 pixels, and so is sharing's. */
static void a_size_that_wavers_about_a_threshold_changes_nothing(void **state) {
    (void)state;
    static const float pixels[] = {130, 95, 105, 92, 88, 105, 95, 108, 112};
    static const uint32_t is_coarse[] = {0, 0, 0, 0, 1, 1, 1, 1, 0};
    mw_detail_policy policy = {.struct_size = sizeof policy, .share_below_pixels = 100};
    mw_detail detail = {0};
    for (size_t i = 0; i < sizeof pixels / sizeof *pixels; i++) {
        float scale = pixels_per_unit_for(hero->asset, pixels[i]);
        assert_ok(mw_detail_choose(hero->asset, &policy, scale, &detail, &error));
        assert_int_equal(detail.interval, 2 + is_coarse[i]);
        assert_int_equal(detail.is_shared, is_coarse[i]);
    }
}

static void a_bad_size_or_policy_is_refused(void **state) {
    (void)state;
    mw_detail detail = {0};
    mw_detail_policy policies[] = {{sizeof *policies, .max_interval = 33},
                                   {sizeof *policies, .hysteresis = -1},
                                   {sizeof *policies, .flags = 16},
                                   {sizeof *policies, .reserved = 1},
                                   {sizeof *policies, .max_error_pixels = NAN},
                                   {0}};
    for (size_t i = 0; i < sizeof policies / sizeof *policies; i++)
        assert_int_equal(mw_detail_choose(hero->asset, &policies[i], 1, &detail, NULL),
                         MW_ERROR_ARGUMENT);
    assert_int_equal(mw_detail_choose(hero->asset, NULL, NAN, &detail, NULL), MW_ERROR_ARGUMENT);
    assert_int_equal(mw_detail_choose(hero->asset, NULL, -1, &detail, NULL), MW_ERROR_ARGUMENT);
    assert_int_equal(mw_detail_choose(hero->asset, NULL, 1, NULL, NULL), MW_ERROR_ARGUMENT);
    assert_int_equal(mw_detail_choose(NULL, NULL, 1, &detail, NULL), MW_ERROR_ARGUMENT);
    assert_int_equal(detail.interval, 0);
}

static rig *make_layered(void) {
    rig *made = rig_create(&(rig_options){
        .seed = 6, .mesh_count = 2, .point_count = 400, .motion = RIG_SMOOTH, .bake.lod_count = 3});
    require(mw_asset_get_info(made->asset)->lod_count == 3, "the rig has too few LODs");
    return made;
}

static void the_coarsest_lod_within_the_error_is_chosen_with_hysteresis(void **state) {
    (void)state;
    static const float error_pixels[] = {2, 0.95f, 0.88f, 1.05f, 1.12f};
    static const uint32_t is_taken[] = {0, 0, 1, 1, 0};
    rig *made = make_layered();
    for (uint32_t lod = 1; lod < 3; lod++) {
        mw_detail detail = {0};
        for (size_t i = 0; i < sizeof is_taken / sizeof *is_taken; i++) {
            float scale = error_pixels[i] / mw_asset_get_lod(made->asset, lod)->error_meters;
            assert_ok(mw_detail_choose(made->asset, NULL, scale, &detail, &error));
            assert_int_equal(detail.lod >= lod, is_taken[i]);
        }
    }
    rig_destroy(made);
}

static void a_policy_keeps_the_fields_that_it_names(void **state) {
    (void)state;
    rig *made = make_layered();
    for (uint32_t flags = 0; flags < 16; flags++) {
        mw_detail_policy policy = {sizeof policy, .flags = flags, .share_below_pixels = 100};
        mw_detail detail = {.lod = 1, .interval = 20, .importance = 7};
        assert_ok(mw_detail_choose(made->asset, &policy, 0, &detail, &error));
        assert_int_equal(detail.lod, flags & MW_DETAIL_KEEP_LOD ? 1 : 2);
        assert_int_equal(detail.interval, flags & MW_DETAIL_KEEP_INTERVAL ? 20 : 6);
        assert_int_equal(detail.importance, flags & MW_DETAIL_KEEP_IMPORTANCE ? 7 : 0);
        assert_int_equal(detail.is_shared, !(flags & MW_DETAIL_KEEP_SHARING));
    }
    rig_destroy(made);
}

static void an_asset_in_centimetres_is_measured_in_centimetres(void **state) {
    (void)state;
    rig *made = rig_draft(&(rig_options){.seed = 6, .point_count = 400, .bake.lod_count = 2});
    scene_scale_lengths(&made->source, 100);
    made->source.space.meters_per_unit = 0.01;
    rig_bake(made);
    mw_detail detail = {0};
    assert_ok(
        mw_detail_choose(made->asset, NULL, pixels_per_unit_for(made->asset, 80), &detail, &error));
    assert_int_equal(detail.interval, 3);
    float error_centimetres = 100 * mw_asset_get_lod(made->asset, 1)->error_meters;
    assert_ok(mw_detail_choose(made->asset, NULL, 2 / error_centimetres, &detail, &error));
    assert_int_equal(detail.lod, 0);
    assert_ok(mw_detail_choose(made->asset, NULL, 0.5f / error_centimetres, &detail, &error));
    assert_int_equal(detail.lod, 1);
    rig_destroy(made);
}

static void a_result_keeps_the_lod_of_its_launch_and_shares_only_with_its_like(void **state) {
    (void)state;
    rig *made = make_layered();
    const mw_asset *asset = made->asset;
    mw_crowd *crowd = make_crowd((mw_crowd_options){.assets = &asset, .share_step_seconds = STEP});
    mw_instance_options options = {.asset = asset, .detail.is_shared = 1};
    mw_instance steady = add_playing(crowd, options, 0, 0);
    mw_instance changing = add_playing(crowd, options, 0, 0);
    run_frames(crowd, 1);
    for (uint32_t frame = 2; frame < 12; frame++) {
        mw_detail detail = {.lod = (frame - 1) % 3, .is_shared = 1};
        assert_ok(mw_crowd_set_detail(crowd, changing, &detail, &error));
        assert_int_equal(run_frames(crowd, 1).vertices_launched,
                         mw_asset_get_lod(asset, 0)->vertex_count +
                             (detail.lod ? mw_asset_get_lod(asset, detail.lod)->vertex_count : 0));
        const mw_result *result = result_of(crowd, changing);
        assert_int_equal(result->lod, (frame - 2) % 3);
        assert_int_equal(result == result_of(crowd, steady), result->lod == 0);
        assert_shows(result, 0, frame * STEP);
    }
    assert_ok(mw_crowd_set_asset(crowd, changing, hero->asset, &error));
    run_frames(crowd, 2);
    assert_int_equal(result_of(crowd, changing)->lod, 0);
    mw_crowd_destroy(crowd);
    rig_destroy(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smaller_characters_get_longer_intervals_and_less_importance),
        cmocka_unit_test(a_size_that_wavers_about_a_threshold_changes_nothing),
        cmocka_unit_test(a_bad_size_or_policy_is_refused),
        cmocka_unit_test(the_coarsest_lod_within_the_error_is_chosen_with_hysteresis),
        cmocka_unit_test(a_policy_keeps_the_fields_that_it_names),
        cmocka_unit_test(an_asset_in_centimetres_is_measured_in_centimetres),
        cmocka_unit_test(a_result_keeps_the_lod_of_its_launch_and_shares_only_with_its_like),
    };
    return cmocka_run_group_tests(tests, make_hero, free_hero);
}
