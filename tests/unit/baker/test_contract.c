/* What <marrow/bake.h> promises of one bake. */
#include "tests/unit/baker/sources.h"

#include <marrow/pose.h>

#include <fenv.h>
#include <locale.h>

static mw_asset *open_result(const mw_bake_result *result) {
    mw_asset *asset;
    mw_asset_options options = {.struct_size = sizeof options, .flags = MW_OPEN_VERIFY_CHECKSUM};
    assert_int_equal(
        mw_asset_open_memory(result->bytes, result->size_bytes, &options, &asset, NULL), MW_OK);
    return asset;
}

static void a_recipe_and_its_sources_bake_from_memory_and_play(void **state) {
    (void)state;
    mw_bake_options options = sources_options(NULL);
    options.recipe_path = "lift.json";
    mw_bake_result *result = sources_bake(&options);
    const char *const read[] = {"lift.json", "lift.gltf", "lift.bin"};
    assert_int_equal(result->input_count, 3);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(result->inputs[i].path, read[i]);
        assert_int_equal(strlen(result->inputs[i].hash), 32);
    }

    mw_asset *asset = open_result(result);
    assert_near(mw_asset_get_info(asset)->tolerance_meters, 0.001, 1e-9);
    void *memory = malloc(mw_pose_size_bytes(asset));
    mw_pose *pose;
    assert_int_equal(mw_pose_init(asset, memory, mw_pose_size_bytes(asset), &pose, NULL), MW_OK);
    assert_int_equal(mw_pose_sample(pose, mw_asset_find_clip(asset, "lift"), 0.75, NULL), MW_OK);
    assert_int_equal(mw_pose_compute(pose, 0, NULL, NULL), MW_OK);
    assert_near(mw_pose_get_model(pose)[mw_asset_find_joint(asset, "plate")].rows[1][3], 1.5, 1e-3);
    free(memory);
    mw_asset_close(asset);
    mw_bake_result_destroy(result);
}

static void memory_and_the_disk_give_the_same_bytes(void **state) {
    (void)state;
    mw_bake_options options = sources_options("deflated.fbx");
    mw_bake_result *from_memory = sources_bake(&options);
    options.read_file = NULL;
    options.model = SOURCE_ROOT "/tests/fuzz/seeds/fbx_binary/deflated_7400.fbx";
    mw_bake_result *from_disk = sources_bake(&options);
    assert_true(same_bytes(from_memory, from_disk));
    mw_bake_result_destroy(from_memory);
    mw_bake_result_destroy(from_disk);
}

static void assimp_reads_through_the_callback_with_or_without_a_fork(void **state) {
    (void)state;
    if (!HAS_ASSIMP)
        skip();
    for (uint32_t flags = 0; flags <= MW_BAKE_FORK_FOR_ASSIMP; flags++) {
        mw_bake_options options = sources_options("roof.obj");
        options.flags = flags;
        mw_bake_result *result = sources_bake(&options);
        mw_asset *asset = open_result(result);
        uint32_t material = mw_asset_get_submesh(asset, 0, 0)->material;
        assert_string_equal(mw_asset_get_material(asset, material)->name, "tile");
        assert_near(mw_asset_get_info(asset)->rest_bounds.max[1], 1.5, 1e-3);
        mw_asset_close(asset);
        mw_bake_result_destroy(result);
    }
}

static void the_disk_is_not_read_when_there_is_a_callback(void **state) {
    (void)state;
    mw_bake_options options = sources_options(SOURCE_ROOT "/samples/models/ranger.fbx");
    mw_bake_result *result;
    mw_error error;
    assert_int_equal(mw_bake(&options, &result, &error), MW_ERROR_SOURCE);
    assert_contains(error.message, "no such file");
    assert_null(result->bytes);
    assert_int_equal(result->messages[result->message_count - 1].level, MW_BAKE_ERROR);
    assert_string_equal(result->inputs[0].hash, "");
    mw_bake_result_destroy(result);
}

static void a_bad_recipe_gives_its_cause(void **state) {
    (void)state;
    const char *const cases[][2] = {{"{\"lods\": ", "the recipe"},
                                    {"{\"tolerence\": \"1mm\"}", "tolerance"},
                                    {"{\"clips\": {\"drop\": {}}}", "drop"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mw_bake_options options = sources_options("lift.gltf");
        options.recipe_json = cases[i][0];
        mw_bake_result *result;
        mw_error error;
        assert_int_equal(mw_bake(&options, &result, &error), MW_ERROR_SOURCE);
        assert_contains(error.message, cases[i][1]);
        mw_bake_result_destroy(result);
    }
}

static void assert_refused(const mw_bake_options *options, mw_status status, const char *cause) {
    mw_bake_result *result = &(mw_bake_result){0};
    mw_error error;
    assert_int_equal(mw_bake(options, &result, &error), status);
    assert_contains(error.message, cause);
    assert_null(result);
}

static void bad_arguments_are_named(void **state) {
    (void)state;
    const mw_bake_options good = sources_options("lift.gltf");
    assert_int_equal(mw_bake(&good, NULL, NULL), MW_ERROR_ARGUMENT);
    assert_refused(NULL, MW_ERROR_ARGUMENT, "options");
    mw_bake_options bad = good;
    bad.struct_size = 0;
    assert_refused(&bad, MW_ERROR_ARGUMENT, "struct_size");
    bad = good;
    bad.flags = 1u << 31;
    assert_refused(&bad, MW_ERROR_UNSUPPORTED, "flag");
    bad = good;
    bad.clip_file_count = 1;
    assert_refused(&bad, MW_ERROR_ARGUMENT, "clip_files");
    bad = good;
    bad.thread_count = UINT32_MAX;
    assert_refused(&bad, MW_ERROR_ARGUMENT, "thread_count");
    mw_bake_result_destroy(NULL);
}

typedef struct progress_seen {
    mw_bake_progress last;
    unsigned stages; /* a bit for each */
    bool went_back;
} progress_seen;

static void watch(void *context, const mw_bake_progress *now) {
    progress_seen *seen = context;
    seen->went_back |= now->stage < seen->last.stage || !(now->fraction <= 1) ||
                       (now->stage == seen->last.stage && now->fraction < seen->last.fraction);
    seen->stages |= 1u << now->stage;
    seen->last = *now;
}

static void progress_passes_through_every_stage_and_never_goes_back(void **state) {
    (void)state;
    progress_seen seen = {0};
    mw_bake_options options = sources_options("ranger.fbx");
    options.context = &seen;
    options.on_progress = watch;
    options.thread_count = 3;
    mw_bake_result_destroy(sources_bake(&options));
    assert_int_equal(seen.stages, 0xF);
    assert_false(seen.went_back);
}

/* Compares bakes before and after `disturb`, which gives false if it cannot be done here. */
static void assert_undisturbed(bool (*disturb)(bool on)) {
    mw_bake_options options;
    for (uint32_t i = 0; sources_get_varied(i, &options); i++) {
        if (!options.recipe_json)
            options.recipe_json = "{\"tolerance\": \"0.25mm\", \"rate\": 12.5}";
        mw_bake_result *usual = sources_bake(&options);
        mw_bake_result *disturbed = disturb(true) ? sources_bake(&options) : NULL;
        assert_true(disturb(false));
        bool same = disturbed && same_bytes(usual, disturbed);
        mw_bake_result_destroy(usual);
        mw_bake_result_destroy(disturbed);
        if (!disturbed)
            skip();
        assert_true(same);
    }
}

/* Switching off gives false unless the bake left the mode as it found it. */
static bool round_upwards(bool on) {
    bool was_kept = on || fegetround() == FE_UPWARD;
    return fesetround(on ? FE_UPWARD : FE_TONEAREST) == 0 && was_kept;
}

static bool use_decimal_comma(bool on) {
    return setlocale(LC_ALL, on ? "de_DE.UTF-8" : "C") != NULL;
}

static void the_callers_rounding_mode_changes_nothing(void **state) {
    (void)state;
    assert_undisturbed(round_upwards);
}

static void the_callers_locale_changes_nothing(void **state) {
    (void)state;
    assert_undisturbed(use_decimal_comma);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recipe_and_its_sources_bake_from_memory_and_play),
        cmocka_unit_test(memory_and_the_disk_give_the_same_bytes),
        cmocka_unit_test(assimp_reads_through_the_callback_with_or_without_a_fork),
        cmocka_unit_test(the_disk_is_not_read_when_there_is_a_callback),
        cmocka_unit_test(a_bad_recipe_gives_its_cause),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(progress_passes_through_every_stage_and_never_goes_back),
        cmocka_unit_test(the_callers_rounding_mode_changes_nothing),
        cmocka_unit_test(the_callers_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, sources_load, sources_free);
}
