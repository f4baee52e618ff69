/* The ways to open an asset, and the memory that each takes. Writes in the working folder. */
#include "tests/support/counting_allocator.h"
#include "tests/support/rig_measure.h"
#include "tools/system/output.h"
#include "tools/system/program_heap.h"

#include <stdio.h>

typedef struct saved_rig {
    rig *made;
    char path[32];
} saved_rig;

static saved_rig plain;
static saved_rig packed;
static mw_error error;

static void write_file(const char *path, const void *bytes, size_t size_bytes) {
    FILE *file = fopen(path, "wb");
    require(file, "cannot create %s", path);
    assert_int_equal(fwrite(bytes, 1, size_bytes, file), size_bytes);
    assert_int_equal(fclose(file), 0);
}

static saved_rig save(int zstd_level) {
    saved_rig saved = {
        .made = rig_create(&(rig_options){.uv_set_count = 1, .bake.zstd_level = zstd_level})};
    snprintf(saved.path, sizeof saved.path, "open-%d.tmp", zstd_level);
    write_file(saved.path, saved.made->file.bytes, saved.made->file.size_bytes);
    return saved;
}

static int set_up(void **state) {
    (void)state;
    plain = save(0);
    packed = save(3);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    rig_destroy(plain.made);
    rig_destroy(packed.made);
    return remove(plain.path) | remove(packed.path);
}

static void assert_right_and_close(mw_asset *asset) {
    assert_near(rig_measure_clip(plain.made, asset, 0), 0,
                mw_asset_get_info(plain.made->asset)->tolerance_meters);
    mw_asset_close(asset);
}

static mw_status open_saved(const saved_rig *saved, bool from_file, mw_asset_options options,
                            mw_asset **asset) {
    baked_file file = saved->made->file;
    options.struct_size = sizeof options;
    return from_file ? mw_asset_open_file(saved->path, &options, asset, &error)
                     : mw_asset_open_memory(file.bytes, file.size_bytes, &options, asset, &error);
}

static void each_allocation_may_fail_in_every_way_of_opening(void **state) {
    (void)state;
    for (uint32_t way = 0; way < 8; way++)
        for (size_t fail_at = 1;; fail_at++) {
            counting_allocator counter;
            counting_allocator_init(&counter, fail_at);
            mw_asset_options options = {.flags = way & 1 ? MW_OPEN_COPY : 0,
                                        .allocator = &counter.allocator};
            mw_asset *asset;
            mw_status status = open_saved(way & 2 ? &packed : &plain, way & 4, options, &asset);
            if (!counting_allocator_refused(&counter)) {
                assert_true(status == MW_OK && fail_at > 1);
                assert_right_and_close(asset);
                assert_int_equal(counter.requests, fail_at - 1);
                assert_all_released(&counter);
                break;
            }
            assert_int_equal(status, MW_ERROR_MEMORY);
            assert_contains(error.message, "refused");
            assert_null(asset);
            assert_all_released(&counter);
        }
}

static void a_plain_file_is_used_in_place(void **state) {
    (void)state;
    uintptr_t indices = (uintptr_t)mw_asset_get_lod(plain.made->asset, 0)->indices;
    assert_true(indices - (uintptr_t)plain.made->file.bytes < plain.made->file.size_bytes);
    assert_false(mw_asset_get_info(plain.made->asset)->flags & MW_ASSET_COMPRESSED);
    assert_true(mw_asset_get_info(packed.made->asset)->flags & MW_ASSET_COMPRESSED);
}

static void a_copy_outlives_unaligned_memory(void **state) {
    (void)state;
    baked_file file = plain.made->file;
    uint8_t *bytes = ARENA_NEW(&plain.made->source.memory, uint8_t, file.size_bytes + 1) + 1;
    memcpy(bytes, file.bytes, file.size_bytes);
    mw_asset_options options = {.struct_size = sizeof options, .flags = MW_OPEN_COPY};
    mw_asset *asset;
    assert_ok(mw_asset_open_memory(bytes, file.size_bytes, &options, &asset, NULL));
    memset(bytes, 0xFF, file.size_bytes);
    assert_right_and_close(asset);
}

static void a_copy_outlives_a_file_overwritten_in_place(void **state) {
    (void)state;
    mw_asset *asset;
    assert_ok(open_saved(&plain, true, (mw_asset_options){.flags = MW_OPEN_COPY}, &asset));
    write_file(plain.path, "", 0);
    assert_right_and_close(asset);
}

static void a_mapping_outlives_a_file_replaced_by_a_rename(void **state) {
    (void)state;
    mw_asset *asset;
    assert_ok(mw_asset_open_file(plain.path, NULL, &asset, NULL));
    report log = report_create(program_arena());
    for (int again = 0; again < 2; again++)
        require(output_write(plain.path, "text", 4, &log), "%s", log.messages->text);
    assert_right_and_close(asset);
    assert_int_equal(mw_asset_open_file(plain.path, NULL, &asset, NULL), MW_ERROR_NOT_MARROW);
}

static void the_memory_limit_is_checked_before_anything_is_allocated(void **state) {
    (void)state;
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    mw_asset_options options = {.max_memory_bytes = 1000, .allocator = &counter.allocator};
    mw_asset *asset;
    for (int from_file = 0; from_file < 2; from_file++) {
        options.flags = 0;
        assert_int_equal(open_saved(&packed, from_file, options, &asset), MW_ERROR_LIMIT);
        options.flags = MW_OPEN_COPY;
        assert_int_equal(open_saved(&plain, from_file, options, &asset), MW_ERROR_LIMIT);
    }
    assert_int_equal(counter.requests, 0);
    options.max_memory_bytes = plain.made->file.size_bytes;
    assert_ok(open_saved(&plain, true, options, &asset));
    mw_asset_close(asset);
}

static void a_file_that_cannot_be_opened_is_named(void **state) {
    (void)state;
    mw_asset *asset;
    assert_int_equal(mw_asset_open_file("no/such.marrow", NULL, &asset, &error), MW_ERROR_SYSTEM);
    assert_contains(error.message, "no/such.marrow");
    write_file(plain.path, "", 0);
    for (uint32_t flags = 0; flags <= MW_OPEN_COPY; flags += MW_OPEN_COPY) {
        assert_int_equal(open_saved(&plain, true, (mw_asset_options){.flags = flags}, &asset),
                         MW_ERROR_TRUNCATED);
        assert_contains(error.message, plain.path);
        assert_contains(error.message, "empty");
    }
}

static void a_long_path_does_not_hide_the_cause(void **state) {
    (void)state;
    char path[400];
    memset(path, '/', 300);
    path[0] = '.';
    memcpy(path + 300, plain.path, sizeof plain.path);
    write_file(plain.path, "some text", 9);
    mw_asset *asset;
    assert_int_equal(mw_asset_open_file(path, NULL, &asset, &error), MW_ERROR_NOT_MARROW);
    assert_contains(error.message, plain.path);
    assert_contains(error.message, "`marrow bake`");
}

static void options_from_an_older_or_newer_program_work(void **state) {
    (void)state;
    struct {
        mw_asset_options options;
        uint64_t later_field;
    } newer = {{.struct_size = 8, .isa = 99}, 0};
    mw_asset *asset;
    assert_ok(mw_asset_open_file(plain.path, &newer.options, &asset, NULL));
    mw_asset_close(asset);
    newer.options = (mw_asset_options){.struct_size = sizeof newer};
    assert_ok(mw_asset_open_file(plain.path, &newer.options, &asset, NULL));
    mw_asset_close(asset);
    newer.later_field = 1;
    assert_int_equal(mw_asset_open_file(plain.path, &newer.options, &asset, NULL),
                     MW_ERROR_UNSUPPORTED);
}

#define FRESH_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH_TEST(each_allocation_may_fail_in_every_way_of_opening),
        FRESH_TEST(a_plain_file_is_used_in_place),
        FRESH_TEST(a_copy_outlives_unaligned_memory),
        FRESH_TEST(a_copy_outlives_a_file_overwritten_in_place),
        FRESH_TEST(a_mapping_outlives_a_file_replaced_by_a_rename),
        FRESH_TEST(the_memory_limit_is_checked_before_anything_is_allocated),
        FRESH_TEST(a_file_that_cannot_be_opened_is_named),
        FRESH_TEST(a_long_path_does_not_hide_the_cause),
        FRESH_TEST(options_from_an_older_or_newer_program_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
