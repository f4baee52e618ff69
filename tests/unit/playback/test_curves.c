/* Keyed user properties, from the source to <marrow/curve.h>. */
#include "tests/unit/import/fbx_draft.h"
#include "tests/unit/runtime/refusal.h"

#include "format/validate.h"

#include <marrow/bake.h>
#include <marrow/curve.h>

#define BAKE_COUNT 2

static mw_bake_result *baked[BAKE_COUNT];
static mw_asset *assets[BAKE_COUNT + 1]; /* the last is linked from the others */

static int close_all(void **state) {
    for (size_t i = BAKE_COUNT + 1; i-- > 0;)
        mw_asset_close(assets[i]);
    for (size_t i = 0; i < BAKE_COUNT; i++)
        mw_bake_result_destroy(baked[i]);
    memset(assets, 0, sizeof assets);
    memset(baked, 0, sizeof baked);
    return fixture_tear_down(state);
}
#define CURVE_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, close_all)

static const mw_asset *bake(int place, mw_bake_options options) {
    options.struct_size = sizeof options;
    require(mw_bake(&options, &baked[place], &error) == MW_OK, "%s", error.message);
    assert_int_equal(mw_asset_open_memory(baked[place]->bytes, baked[place]->size_bytes, NULL,
                                          &assets[place], NULL),
                     MW_OK);
    return assets[place];
}

static double value_of(const mw_asset *asset, const char *name, double seconds) {
    uint32_t clip = mw_asset_get_info(asset)->clip_count - 1;
    uint32_t curve = mw_clip_find_curve(asset, clip, name);
    require(curve != MW_NONE, "there is no curve %s", name);
    float value;
    assert_int_equal(mw_clip_sample_curve(asset, clip, curve, seconds, &value, NULL), MW_OK);
    return value;
}

static void key(fbx_draft *draft, int node, const char *property, const char *channel, int flags,
                const char *values) {
    draft_curve(draft, node, property, channel, "", draft_keys(draft, flags, "@0,@1,@2", values));
}

static const char *write_walk(void **state) {
    fbx_draft draft = draft_begin(state);
    int body = draft_triangle(&draft, "");
    int root = draft_model(&draft, "root", 0,
                           "+footPlant=0; +mood=0; +wind=1,2,3; +lock=0; +grip=0; FieldOfView=40");
    int hand = draft_model(&draft, "hand", 0, "+grip=0");
    draft_take(&draft, "walk", "");
    key(&draft, body, "Lcl Translation", "d|X", DRAFT_LINEAR, "0,1,2");
    key(&draft, root, "footPlant", "d|footPlant", DRAFT_LINEAR, "0,1,-3");
    key(&draft, root, "mood", "d|mood", DRAFT_STEPPED, "2,5,7");
    key(&draft, root, "wind", "d|Y", DRAFT_LINEAR, "2,4,4");
    key(&draft, root, "lock", "d|lock", DRAFT_LINEAR, "0,0,0");
    key(&draft, root, "FieldOfView", "d|FieldOfView", DRAFT_LINEAR, "40,50,60");
    key(&draft, hand, "grip", "d|grip", DRAFT_LINEAR, "9,9,9");
    return draft_write(&draft, "walk.fbx");
}

static void assert_has_the_walks_curves(const mw_asset *asset) {
    assert_near(value_of(asset, "footPlant", 0.3), 0.3, 1e-6);
    assert_near(value_of(asset, "footPlant", 1.6), -1.4, 1e-6);
    assert_near(value_of(asset, "footPlant", 99), -3, 0);
    assert_near(value_of(asset, "mood", 0.99), 2, 0);
    assert_near(value_of(asset, "mood", 1), 5, 0);
    assert_near(value_of(asset, "mood", 2), 7, 0);
    assert_near(value_of(asset, "wind.y", 0.5), 3, 1e-6);
    assert_near(value_of(asset, "hand.grip", 0.5), 9, 0);
    assert_null(mw_clip_get_curve_name(asset, mw_asset_get_info(asset)->clip_count - 1, 4));
}

static void keyed_user_properties_of_an_fbx_become_curves(void **state) {
    assert_has_the_walks_curves(bake(0, (mw_bake_options){.model = write_walk(state)}));
}

static void curves_come_from_clip_files_and_through_libraries(void **state) {
    const char *path = write_walk(state);
    mw_bake_options options = {.model = path, .clip_files = &path, .clip_file_count = 1};
    assert_has_the_walks_curves(bake(0, options));
    options.model = NULL;
    options.characters = &path;
    options.character_count = 1;
    assert_int_equal(mw_asset_link(assets[0], bake(1, options), &assets[2], NULL), MW_OK);
    assert_has_the_walks_curves(assets[2]);
}

static void a_cut_clip_has_its_part_of_each_curve(void **state) {
    const mw_asset *asset =
        bake(0, (mw_bake_options){.model = write_walk(state),
                                  .recipe_json = "{\"clips\": {\"walk\": {\"frames\": [3, 6]}}}"});
    assert_near(value_of(asset, "footPlant", 0), 0.75, 1e-6);
    assert_near(value_of(asset, "mood", 0.24), 2, 0);
    assert_near(value_of(asset, "mood", 0.25), 5, 0);
}

static void a_cubic_curve_from_a_gltf_pointer_is_followed(void **state) {
    fixture *test = *state;
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    ADD_FLOATS(test, "SCALAR", 1, 0, 1);
    ADD_FLOATS(test, "SCALAR", 1, 0, 0, 4, -4, 0, 0);
    const char *path = write_gltf(
        test, "pulse.gltf",
        "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
        "'animations': [{'samplers': [{'input': 1, 'output': 2, 'interpolation': 'CUBICSPLINE'}],"
        "'channels': [{'sampler': 0, 'target': {'path': 'pointer', 'extensions':"
        "{'KHR_animation_pointer': {'pointer': '/nodes/0/extras/pulse'}}}}]}]");
    const mw_asset *asset = bake(0, (mw_bake_options){.model = path});
    for (int step = 0; step <= 120; step++) {
        double seconds = step / 120.0;
        assert_near(value_of(asset, "pulse", seconds), 4 * seconds * (1 - seconds),
                    step % 4 ? 0.005 : 1e-4);
    }
}

static void keys_on_a_material_warn(void **state) {
    fbx_draft draft = draft_begin(state);
    int material = draft_object(&draft, "Material", "skin", "", draft_triangle(&draft, ""),
                                "DiffuseFactor=1", "");
    draft_take(&draft, "blush", "");
    key(&draft, material, "DiffuseFactor", "d|DiffuseFactor", DRAFT_LINEAR, "1,0.5,1");
    draft_import(&draft);
    assert_said(draft.test, REPORT_WARNING, "keys DiffuseFactor of 'skin'");
}

static void a_missing_curve_is_zero_and_bad_arguments_are_refused(void **state) {
    const mw_asset *asset = bake(0, (mw_bake_options){.model = write_walk(state)});
    assert_int_equal(mw_clip_find_curve(asset, 0, "lock"), MW_NONE);
    assert_int_equal(mw_clip_find_curve(asset, 1, "mood"), MW_NONE);
    assert_int_equal(mw_clip_find_curve(asset, 0, NULL), MW_NONE);
    assert_null(mw_clip_get_curve_name(NULL, 0, 0));
    float value = 1;
    assert_int_equal(mw_clip_sample_curve(asset, 0, MW_NONE, 0, &value, NULL), MW_OK);
    assert_near(value, 0, 0);
    assert_refused(mw_clip_sample_curve(NULL, 0, 0, 0, &value, &error), "NULL");
    assert_refused(mw_clip_sample_curve(asset, 0, 0, 0, NULL, &error), "NULL");
    assert_refused(mw_clip_sample_curve(asset, 1, 0, 0, &value, &error), "no clip 1");
    assert_refused(mw_clip_sample_curve(asset, 0, 4, 0, &value, &error), "no curve 4");
    assert_refused(mw_clip_sample_curve(asset, 0, 0, NAN, &value, &error), "NaN");
}

static void opening_refuses_a_curve_that_points_outside_the_file(void **state) {
    bake(0, (mw_bake_options){.model = write_walk(state)});
    uint8_t *file = (uint8_t *)baked[0]->bytes;
    const mwf_section *section = mwf_section_table(file);
    while (mwf_section_kind(section) != MWF_NAMED_CURVES)
        section++;
    assert_false(section->flags & MWF_SECTION_REQUIRED);
    mwf_named_curve *first = (mwf_named_curve *)(file + section->offset);
    const mwf_named_curve good = *first;
    const mwf_named_curve damaged[] = {{1u << 30, good.clip, good.first_key, good.key_count},
                                       {good.name, 1, good.first_key, good.key_count},
                                       {good.name, good.clip, 1u << 30, good.key_count},
                                       {good.name, good.clip, good.first_key, 0}};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        *first = damaged[i];
        assert_fails(mw_asset_open_memory(file, baked[0]->size_bytes, NULL, &assets[1], &error),
                     MW_ERROR_CORRUPT, "curves");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CURVE_TEST(keyed_user_properties_of_an_fbx_become_curves),
        CURVE_TEST(curves_come_from_clip_files_and_through_libraries),
        CURVE_TEST(a_cut_clip_has_its_part_of_each_curve),
        CURVE_TEST(a_cubic_curve_from_a_gltf_pointer_is_followed),
        CURVE_TEST(keys_on_a_material_warn),
        CURVE_TEST(a_missing_curve_is_zero_and_bad_arguments_are_refused),
        CURVE_TEST(opening_refuses_a_curve_that_points_outside_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
