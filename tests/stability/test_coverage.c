/* Usage: test_coverage FILE...
 * Between them, the releases' files and those that writer/ makes for the next must use all of the
 * format that this build knows. When the format grows, teach writer/ to use the addition. */
#include "format/filter.h"
#include "runtime/asset/asset.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static char **paths;
static bool has_kind[MWF_KIND_COUNT];
static bool has_filter[MWF_FILTER_COUNT];
static bool has_curve[MWF_CURVE_STEPPED + 1];
static uint32_t info_flags;

static void note_sections(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    mwf_header header;
    assert_int_equal(fread(&header, sizeof header, 1, file), 1);
    for (uint32_t i = 0; i < header.section_count; i++) {
        mwf_section section;
        assert_int_equal(fread(&section, sizeof section, 1, file), 1);
        for (int kind = 0; kind < MWF_KIND_COUNT; kind++)
            has_kind[kind] |= section.size_bytes && !memcmp(section.tag, mwf_kinds[kind].tag, 4);
        has_filter[section.filter] |= section.encoding == MWF_ENCODING_ZSTD;
    }
    fclose(file);
}

static void note_curves(const mw_clip *clip) {
    for (uint32_t i = 0; i < mwf_segment_count(clip->record); i++) {
        const mwf_run *run = (const mwf_run *)(clip->tracks + clip->segments[i].offset);
        for (uint32_t k = 0; k < clip->segments[i].run_count; k++, run = mwf_run_next(run))
            has_curve[run->curve] = true;
    }
}

static int read_files(void **state) {
    (void)state;
    for (char **path = paths; *path; path++) {
        mw_asset *asset;
        mw_error error;
        if (mw_asset_open_file(*path, NULL, &asset, &error) != MW_OK)
            fail_msg("%s", error.message);
        note_sections(*path);
        info_flags |= asset->file_info->flags;
        for (uint32_t i = 0; i < asset->info.clip_count; i++)
            note_curves(&asset->clips[i]);
        mw_asset_close(asset);
    }
    return 0;
}

static void every_kind_of_section_is_in_a_file(void **state) {
    (void)state;
    for (int kind = 0; kind < MWF_KIND_COUNT; kind++)
        if (!has_kind[kind])
            fail_msg("no file has a %s section", mwf_kinds[kind].tag);
}

static void every_zstd_filter_is_in_a_file(void **state) {
    (void)state;
    for (int filter = 0; filter < MWF_FILTER_COUNT; filter++)
        if (!has_filter[filter])
            fail_msg("no file has a zstd section with filter %d", filter);
}

static void every_curve_is_in_a_file(void **state) {
    (void)state;
    for (size_t curve = 0; curve < sizeof has_curve / sizeof *has_curve; curve++)
        if (!has_curve[curve])
            fail_msg("no file has curve %zu", curve);
}

static void every_info_flag_is_in_a_file(void **state) {
    (void)state;
    assert_int_equal(info_flags, MWF_INFO_ALL_FLAGS);
}

int main(int argument_count, char **arguments) {
    (void)argument_count;
    paths = arguments + 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_section_is_in_a_file),
        cmocka_unit_test(every_zstd_filter_is_in_a_file),
        cmocka_unit_test(every_curve_is_in_a_file),
        cmocka_unit_test(every_info_flag_is_in_a_file),
    };
    return cmocka_run_group_tests(tests, read_files, NULL);
}
