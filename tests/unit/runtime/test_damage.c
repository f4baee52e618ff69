/* Damaged files get a clear error or open harmlessly. Run this under ASan and UBSan too. */
#include "format/materials.h"
#include "tests/fuzz/asset_exercise.h"
#include "tests/support/rig_measure.h"

enum {
    PLAIN,
    ZSTD,
    KIND_COUNT
};

static rig *rigs[KIND_COUNT];
static mw_error error;

/* Small, but with every kind of section. */
static int create_rigs(void **state) {
    (void)state;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        rigs[kind] = rig_draft(&(rig_options){.seed = 2,
                                              .joint_count = 5,
                                              .mesh_count = 2,
                                              .point_count = 6,
                                              .influence_count = 3,
                                              .clip_count = 2,
                                              .frame_count = 14,
                                              .morph_count = 2,
                                              .uv_set_count = 1,
                                              .extra_color_sets = 1,
                                              .motion = RIG_MIXED,
                                              .dual_quaternions = true,
                                              .rigid_mesh = true,
                                              .extras = true,
                                              .bake = {.tolerance_meters = 0.001,
                                                       .lod_count = 2,
                                                       .recipe = "notes",
                                                       .zstd_level = kind == ZSTD ? 3 : 0}});
        rigs[kind]->source.meshes[0].colors[1][0][0] = 0.001F; /* too dark for one byte */
        rig_bake(rigs[kind]);
    }
    return 0;
}

static int destroy_rigs(void **state) {
    (void)state;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        rig_destroy(rigs[kind]);
    return 0;
}

static uint8_t *copy_of(int kind) {
    return arena_copy(&rigs[kind]->source.memory, rigs[kind]->file.bytes,
                      rigs[kind]->file.size_bytes, 1);
}

/* Opens a file with the `size_bytes` at `offset` replaced by `value`. */
static mw_status try_value(int kind, size_t offset, size_t size_bytes, uint64_t value,
                           uint32_t flags) {
    baked_file file = rigs[kind]->file;
    uint8_t *bytes = memcpy(exercise_allocate(file.size_bytes), file.bytes, file.size_bytes);
    memcpy(bytes + offset, &value, size_bytes);
    mw_status status = exercise_file(bytes, file.size_bytes, flags, &error);
    aligned_release(bytes);
    return status;
}

static void open_rejects_a_file_cut_at_any_byte(void **state) {
    (void)state;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        baked_file file = rigs[kind]->file;
        assert_ok(exercise_file(file.bytes, file.size_bytes, 0, &error));
        for (size_t size_bytes = 0; size_bytes < file.size_bytes; size_bytes++)
            assert_int_equal(exercise_file(file.bytes, size_bytes, 0, &error), MW_ERROR_TRUNCATED);
    }
}

static void a_cut_file_is_harmless_even_if_its_header_agrees(void **state) {
    (void)state;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        uint8_t *bytes = copy_of(kind);
        mwf_header *header = (mwf_header *)bytes;
        const mwf_section *last = &mwf_section_table(bytes)[header->section_count - 1];
        for (size_t size = sizeof *header; size < last->offset + last->stored_bytes; size++) {
            header->file_bytes = size;
            assert_int_equal(exercise_file(bytes, size, 0, &error), MW_ERROR_CORRUPT);
        }
    }
}

static void try_edge_values(int kind, size_t offset, size_t size_bytes) {
    uint64_t old = 0;
    memcpy(&old, rigs[kind]->file.bytes + offset, size_bytes);
    uint64_t top_bit = UINT64_C(1) << (8 * size_bytes - 1);
    const uint64_t values[] = {0,          1,
                               2,          old - 1,
                               old + 1,    old - 64,
                               old + 64,   old * 2,
                               top_bit,    top_bit - 1,
                               0 - old,    UINT32_MAX,
                               UINT64_MAX, rigs[kind]->file.size_bytes};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        try_value(kind, offset, size_bytes, values[i], 0);
}

static void any_header_or_table_field_may_hold_any_value(void **state) {
    (void)state;
    static const uint8_t header_fields[] = {8, 8, 4, 4, 8};
    static const uint8_t table_fields[] = {4, 1, 1, 1, 1, 8, 8, 8};
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        uint32_t count = ((const mwf_header *)rigs[kind]->file.bytes)->section_count;
        size_t offset = 0;
        for (size_t i = 0; i < COUNT_OF(header_fields); offset += header_fields[i++])
            try_edge_values(kind, offset, header_fields[i]);
        for (uint32_t section = 0; section < count; section++)
            for (size_t i = 0; i < COUNT_OF(table_fields); offset += table_fields[i++])
                try_edge_values(kind, offset, table_fields[i]);
    }
}

static void any_section_may_claim_to_be_any_other(void **state) {
    (void)state;
    uint32_t count = ((const mwf_header *)rigs[PLAIN]->file.bytes)->section_count;
    for (uint32_t section = 0; section < count; section++)
        for (int kind = 0; kind < MWF_KIND_COUNT; kind++) {
            uint32_t tag;
            memcpy(&tag, mwf_kinds[kind].tag, sizeof tag);
            try_value(PLAIN, sizeof(mwf_header) + section * sizeof(mwf_section), sizeof tag, tag,
                      0);
        }
}

static void any_byte_may_be_corrupted(void **state) {
    (void)state;
    static const uint8_t flips[] = {0x01, 0x80, 0xFF};
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        size_t opened = 0;
        for (size_t at = 0; at < rigs[kind]->file.size_bytes; at++)
            for (size_t i = 0; i < COUNT_OF(flips); i++)
                opened += try_value(kind, at, 1, rigs[kind]->file.bytes[at] ^ flips[i], 0) == MW_OK;
        assert_true(opened > 0);
    }
}

static void the_checksum_catches_every_flipped_byte(void **state) {
    (void)state;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        for (size_t at = 0; at < rigs[kind]->file.size_bytes; at++) {
            uint8_t flipped = rigs[kind]->file.bytes[at] ^ 1 << at % 8;
            assert_int_not_equal(try_value(kind, at, 1, flipped, MW_OPEN_VERIFY_CHECKSUM), MW_OK);
        }
}

/* Sanitizers cannot see a read that strays into another section, so these are asked for by name. */
static void the_first_index_out_of_range_is_refused_and_its_section_named(void **state) {
    (void)state;
    const rig *made = rigs[PLAIN];
    const mw_asset_info *info = mw_asset_get_info(rigs[PLAIN]->asset);
    uint32_t vertex_count = rig_vertex_count(rigs[PLAIN]);
    uint32_t slot_count = mwf_pose_slots(info->joint_count, info->morph_count);
    const struct {
        mwf_kind kind;
        size_t offset;
        size_t size_bytes;
        uint64_t value;
    } cases[] = {
        {MWF_JOINTS, offsetof(mwf_joint, name), 4, rig_section(made, MWF_STRINGS)->size_bytes},
        {MWF_JOINTS, offsetof(mwf_joint, parent), 2, 0},
        {MWF_BINDINGS, offsetof(mwf_binding, joint), 4, info->joint_count},
        {MWF_MATERIALS, offsetof(mwf_material, textures), 4, info->texture_count},
        {MWF_MAP_USES, offsetof(mwf_map_use, material), 4, info->material_count},
        {MWF_MAP_USES, offsetof(mwf_map_use, map), 1, MWF_MAP_COUNT},
        {MWF_MAP_USES, offsetof(mwf_map_use, uv_set), 1, info->uv_set_count},
        /* The second record, made to be about the same map as the first. */
        {MWF_MAP_USES, sizeof(mwf_map_use), 5, 0},
        {MWF_TEXTURES, offsetof(mwf_texture, image_bytes), 4,
         rig_section(made, MWF_IMAGES)->size_bytes + 1},
        {MWF_LODS, offsetof(mwf_lod, joint_count), 4, info->joint_count + 1},
        {MWF_CLIPS, offsetof(mwf_clip, base_pose), 4,
         rig_section(made, MWF_POSES)->size_bytes / 4 / slot_count},
        {MWF_CLIPS, offsetof(mwf_clip, first_segment), 4,
         rig_section(made, MWF_SEGMENTS)->size_bytes / sizeof(mwf_segment)},
        {MWF_CLIPS, offsetof(mwf_clip, segment_intervals), 4, 0},
        {MWF_CLIPS, offsetof(mwf_clip, event_count), 4, 5},
        {MWF_CLIPS, offsetof(mwf_clip, first_root_sample), 4, 15},
        {MWF_SUBMESHES, offsetof(mwf_submesh, material), 4, info->material_count},
        {MWF_BLOCK_BINDINGS, 0, 2, info->palette_count},
        {MWF_INDICES, 0, 2, vertex_count},
        {MWF_SHAPES, offsetof(mwf_shape, morph), 4, info->morph_count},
        {MWF_SHAPE_BLOCKS, 0, 4, vertex_count / 8},
        {MWF_TRACKS, sizeof(mwf_run), 2, slot_count}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t offset = rig_section(made, cases[i].kind)->offset + cases[i].offset;
        assert_int_equal(try_value(PLAIN, offset, cases[i].size_bytes, cases[i].value, 0),
                         MW_ERROR_CORRUPT);
        assert_contains(error.message,
                        mwf_kinds[cases[i].kind == MWF_TRACKS ? MWF_SEGMENTS : cases[i].kind].name);
    }
}

static void values_that_no_flipped_byte_gives_are_refused_with_their_cause(void **state) {
    (void)state;
    const uint64_t quiet_nan = 0x7FC00000;
    const uint64_t nine_seconds = UINT64_C(0x4022000000000000);
    const struct {
        mwf_kind kind;
        size_t offset;
        size_t size_bytes;
        uint64_t value;
        const char *cause;
    } cases[] = {
        {MWF_INFO, offsetof(mwf_info, meters_per_unit), 4, 0, "unit"},
        {MWF_INFO, offsetof(mwf_info, meters_per_unit), 4, quiet_nan, "unit"},
        {MWF_SEGMENTS, offsetof(mwf_segment, interval_count), 2, 0, "length"},
        {MWF_SEGMENTS, offsetof(mwf_segment, exponent), 1, MWF_MIN_EXPONENT - 1, "exponent"},
        {MWF_SEGMENTS, offsetof(mwf_segment, key_offset), 4, 1, "does not follow"},
        {MWF_CLIPS, offsetof(mwf_clip, frame_count), 4, 0, "frame count"},
        /* Otherwise a tiny library could claim billions of frames, and linking plays them all. */
        {MWF_CLIPS, offsetof(mwf_clip, segment_intervals), 4, MWF_MAX_SEGMENT_INTERVALS + 1,
         "frame count"},
        {MWF_EVENTS, sizeof(mwf_event) + offsetof(mwf_event, time_seconds), 8, nine_seconds,
         "events"},
        {MWF_LODS, offsetof(mwf_lod, binding_count), 4, 1, "leaves out"},
        /* Pairs of 16-bit indices, read as one. */
        {MWF_LODS, offsetof(mwf_lod, index_bytes), 4, 4, "damaged indices"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t offset = rig_section(rigs[PLAIN], cases[i].kind)->offset + cases[i].offset;
        assert_int_equal(try_value(PLAIN, offset, cases[i].size_bytes, cases[i].value, 0),
                         MW_ERROR_CORRUPT);
        assert_contains(error.message, cases[i].cause);
    }
}

static void an_optional_section_that_is_a_record_short_is_refused(void **state) {
    (void)state;
    const mwf_kind kinds[] = {MWF_SHADING, MWF_FINE_COLORS + 1};
    baked_file file = rigs[PLAIN]->file;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        uint8_t *bytes = copy_of(PLAIN);
        const uint8_t *entry = (const uint8_t *)rig_section(rigs[PLAIN], kinds[i]);
        mwf_section *section = (mwf_section *)(bytes + (entry - file.bytes));
        assert_int_equal(section->flags, 0);
        section->stored_bytes = section->size_bytes -= mwf_kinds[kinds[i]].record_bytes;
        assert_int_equal(exercise_file(bytes, file.size_bytes, 0, &error), MW_ERROR_CORRUPT);
        assert_contains(error.message, mwf_kinds[kinds[i]].name);
    }
}

static void an_unknown_wrap_mode_asks_for_a_newer_release(void **state) {
    (void)state;
    size_t wraps = rig_section(rigs[PLAIN], MWF_MAP_USES)->offset + offsetof(mwf_map_use, wraps);
    for (size_t axis = 0; axis < 2; axis++)
        assert_int_equal(try_value(PLAIN, wraps + axis, 1, MWF_WRAP_MIRROR + 1, 0),
                         MW_ERROR_UNSUPPORTED);
}

static void tangent_deltas_need_every_entry_of_the_shapes_and_tangents(void **state) {
    (void)state;
    baked_file file = rigs[PLAIN]->file;
    for (int is_short = 0; is_short < 2; is_short++) {
        uint8_t *bytes = copy_of(PLAIN);
        mwf_section *table = (mwf_section *)(bytes + sizeof(mwf_header));
        for (uint32_t i = 0; i < ((const mwf_header *)bytes)->section_count; i++)
            if (is_short && !memcmp(table[i].tag, "SHPT", 4))
                table[i].stored_bytes = table[i].size_bytes -= sizeof(uint32_t[MWF_LANES]);
            else if (!is_short && !memcmp(table[i].tag, "TANG", 4))
                table[i].stored_bytes = table[i].size_bytes = 0;
        assert_int_equal(exercise_file(bytes, file.size_bytes, 0, &error), MW_ERROR_CORRUPT);
        assert_contains(error.message, mwf_kinds[MWF_SHAPE_TANGENTS].name);
    }
}

static void other_files_newer_files_and_text_mode_copies_are_told_apart(void **state) {
    (void)state;
    assert_int_equal(try_value(PLAIN, 0, 1, 'K', 0), MW_ERROR_NOT_MARROW);
    assert_contains(error.message, "marrow bake");
    assert_int_equal(try_value(PLAIN, 4, 1, '\n', 0), MW_ERROR_CORRUPT);
    assert_contains(error.message, "line ends");
    assert_int_equal(try_value(PLAIN, offsetof(mwf_header, version), 4, 2, 0),
                     MW_ERROR_UNSUPPORTED);
    assert_contains(error.message, "version 2");
}

/* Opens the file with an unknown section after the others. */
static mw_status try_extra_section(int kind, uint8_t flags, uint8_t encoding) {
    baked_file file = rigs[kind]->file;
    uint32_t count = ((const mwf_header *)file.bytes)->section_count;
    size_t table_end = sizeof(mwf_header) + count * sizeof(mwf_section);
    size_t offset = (file.size_bytes / 64 + 2) * 64;
    uint8_t *bytes = ARENA_NEW(&rigs[kind]->source.memory, uint8_t, offset + 5);
    memcpy(bytes, file.bytes, table_end);
    memcpy(bytes + table_end + 64, file.bytes + table_end, file.size_bytes - table_end);
    mwf_header *header = (mwf_header *)bytes;
    mwf_section *table = (mwf_section *)(header + 1);
    for (uint32_t i = 0; i < count; i++)
        table[i].offset += 64;
    table[count] = (mwf_section){{'N', 'E', 'W', '1'}, 200, flags, encoding, 0, offset, 5, 5};
    header->section_count++;
    header->file_bytes = offset + 5;
    header->checksum = mwf_checksum(bytes, offset + 5);
    return exercise_file(bytes, offset + 5, MW_OPEN_VERIFY_CHECKSUM, &error);
}

static void an_unknown_section_is_skipped_unless_it_is_required(void **state) {
    (void)state;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        assert_ok(try_extra_section(kind, 0, MWF_ENCODING_PLAIN));
        assert_ok(try_extra_section(kind, 0, 77));
        assert_int_equal(try_extra_section(kind, MWF_SECTION_REQUIRED, MWF_ENCODING_PLAIN),
                         MW_ERROR_UNSUPPORTED);
        assert_contains(error.message, "NEW1");
    }
}

static void a_declared_size_above_the_limit_is_refused(void **state) {
    (void)state;
    const uint8_t *bytes = rigs[ZSTD]->file.bytes;
    const mwf_section *section = mwf_section_table(bytes);
    while (section->encoding != MWF_ENCODING_ZSTD)
        section++;
    size_t offset = (size_t)((const uint8_t *)&section->size_bytes - bytes);
    assert_int_equal(try_value(ZSTD, offset, 8, UINT32_MAX, 0), MW_ERROR_LIMIT);
    assert_contains(error.message, "max_memory_bytes");
    assert_int_equal(try_value(ZSTD, offset, 8, UINT64_MAX, 0), MW_ERROR_CORRUPT);
    assert_int_equal(try_value(ZSTD, offset, 8, section->size_bytes + 4, 0), MW_ERROR_CORRUPT);
    assert_int_equal(try_value(ZSTD, offset, 8, section->size_bytes - 4, 0), MW_ERROR_CORRUPT);
}

static void a_frame_in_a_format_from_before_zstd_1_is_not_decoded(void **state) {
    (void)state;
    const mwf_section *section = mwf_section_table(rigs[ZSTD]->file.bytes);
    while (section->encoding != MWF_ENCODING_ZSTD)
        section++;
    /* The magic numbers of zstd 0.2 to 0.7. */
    for (uint32_t magic = 0xFD2FB522; magic <= 0xFD2FB527; magic++) {
        assert_int_equal(try_value(ZSTD, (size_t)section->offset, 4, magic, 0), MW_ERROR_CORRUPT);
        assert_contains(error.message, "whole zstd frames");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_rejects_a_file_cut_at_any_byte),
        cmocka_unit_test(a_frame_in_a_format_from_before_zstd_1_is_not_decoded),
        cmocka_unit_test(a_cut_file_is_harmless_even_if_its_header_agrees),
        cmocka_unit_test(any_header_or_table_field_may_hold_any_value),
        cmocka_unit_test(any_section_may_claim_to_be_any_other),
        cmocka_unit_test(any_byte_may_be_corrupted),
        cmocka_unit_test(the_checksum_catches_every_flipped_byte),
        cmocka_unit_test(the_first_index_out_of_range_is_refused_and_its_section_named),
        cmocka_unit_test(values_that_no_flipped_byte_gives_are_refused_with_their_cause),
        cmocka_unit_test(an_optional_section_that_is_a_record_short_is_refused),
        cmocka_unit_test(an_unknown_wrap_mode_asks_for_a_newer_release),
        cmocka_unit_test(tangent_deltas_need_every_entry_of_the_shapes_and_tangents),
        cmocka_unit_test(other_files_newer_files_and_text_mode_copies_are_told_apart),
        cmocka_unit_test(an_unknown_section_is_skipped_unless_it_is_required),
        cmocka_unit_test(a_declared_size_above_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, create_rigs, destroy_rigs);
}
