/* Usage: test_agreement ISA FILE
 * Checks an instruction set against the scalar kernels on a baked file. It needs only the runtime.
 */
#include "runtime/skin/skin.h"
#include "tests/support/aligned.h"
#include "tests/support/test.h"

#include <stdio.h>

/* Fused arithmetic differs in the last bit, which a chain of joints and a short normal magnify. */
#define POSE_TOLERANCE 1e-5
#define DIRECTION_TOLERANCE 1e-4
#define UNTOUCHED 0xA5
#define GUARD_BYTES 64u

enum {
    SCALAR,
    TESTED,
    SIDE_COUNT
};

static const char *path;
static mw_isa tested_isa;
static mw_asset *assets[SIDE_COUNT];
static mw_pose *poses[SIDE_COUNT];
static void *pose_memory[SIDE_COUNT];

static int open_both(void **state) {
    (void)state;
    for (int side = 0; side < SIDE_COUNT; side++) {
        mw_asset_options options = {.struct_size = sizeof options,
                                    .flags = MW_OPEN_VERIFY_CHECKSUM,
                                    .isa = side == SCALAR ? MW_ISA_SCALAR : tested_isa};
        mw_error error;
        require(mw_asset_open_file(path, &options, &assets[side], &error) == MW_OK, "%s",
                error.message);
        size_t size_bytes = mw_pose_size_bytes(assets[side]);
        pose_memory[side] = malloc(size_bytes);
        assert_int_equal(
            mw_pose_init(assets[side], pose_memory[side], size_bytes, &poses[side], NULL), MW_OK);
    }
    assert_int_equal(assets[TESTED]->info.isa, tested_isa);
    return 0;
}

static int close_both(void **state) {
    (void)state;
    for (int side = 0; side < SIDE_COUNT; side++) {
        free(pose_memory[side]);
        mw_asset_close(assets[side]);
    }
    return 0;
}

static void pose_both(uint32_t clip, double time_seconds, const mw_matrix *root) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        assert_int_equal(mw_pose_sample(poses[side], clip, time_seconds, NULL), MW_OK);
        assert_int_equal(mw_pose_compute(poses[side], 0, root, NULL), MW_OK);
    }
}

static void assert_floats_agree(const float *actual, const float *expected, size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_near(actual[i], expected[i], POSE_TOLERANCE * fmax(1, fabsf(expected[i])));
}

static void assert_matrices_agree(const mw_matrix *actual, const mw_matrix *expected,
                                  size_t count) {
    for (size_t i = 0; i < count; i++)
        for (int row = 0; row < 3; row++)
            assert_floats_agree(actual[i].rows[row], expected[i].rows[row], 4);
}

static void assert_locals_agree(void) {
    const mw_asset_info *info = &assets[SCALAR]->info;
    for (uint32_t joint = 0; joint < info->joint_count; joint++)
        for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++)
            assert_floats_agree(poses[TESTED]->slots + mwf_joint_slot(joint, row),
                                poses[SCALAR]->slots + mwf_joint_slot(joint, row), 1);
    assert_floats_agree(mw_pose_get_morph_weights(poses[TESTED]),
                        mw_pose_get_morph_weights(poses[SCALAR]), info->morph_count);
}

static void poses_agree_on_and_between_all_frames(void **state) {
    (void)state;
    const mw_asset *asset = assets[SCALAR];
    assert_true(asset->info.clip_count > 0);
    for (uint32_t clip = 0; clip < asset->info.clip_count; clip++)
        for (uint32_t third = 0; third < 3 * asset->clips[clip].info.frame_count; third++) {
            pose_both(clip, third / (3 * asset->clips[clip].info.frames_per_second), NULL);
            assert_locals_agree();
            assert_matrices_agree(mw_pose_get_model(poses[TESTED]),
                                  mw_pose_get_model(poses[SCALAR]), asset->info.joint_count);
            assert_matrices_agree(mw_pose_get_palette(poses[TESTED]),
                                  mw_pose_get_palette(poses[SCALAR]), asset->info.palette_count);
        }
}

/* A clip from another file reaches the pose through a map. This one swaps neighbouring joints. */
static void a_clip_with_mapped_slots_agrees(void **state) {
    (void)state;
    uint32_t slot_count = assets[SCALAR]->pose_slots;
    uint16_t *map = calloc(slot_count, sizeof *map);
    require(map, "out of memory");
    for (uint32_t slot = 0; slot < slot_count; slot++)
        map[slot] = (uint16_t)(slot ^ 1);
    for (int side = 0; side < SIDE_COUNT; side++) {
        mw_clip clip = assets[side]->clips[0];
        clip.slot_map = map;
        mw_clip_sample(assets[side], &clip, 0.37 * clip.info.duration_seconds, poses[side]->slots);
    }
    assert_locals_agree();
    free(map);
}

/* The mask strays out of range and has a signalling NaN, as a damaged file's may. */
static void blends_layers_and_additions_agree(void **state) {
    (void)state;
    const mw_asset *asset = assets[SCALAR];
    float *source = calloc(mw_sample_room(asset->pose_slots), sizeof *source);
    require(source, "out of memory");
    float *mask = source + asset->pose_slots;
    for (uint32_t i = 0; i < asset->pose_slots; i++)
        mask[i] = (float)(i % 7) * 0.25f - 0.25f;
    memcpy(&mask[3], &(uint32_t){0x7FA00000}, sizeof *mask);
    mw_clip_sample(asset, &asset->clips[0], 0.8 * asset->clips[0].info.duration_seconds, source);
    uint32_t joint_count = asset->info.joint_count;
    uint32_t morph_count = asset->info.morph_count;
    const mw_sum_job sum = {source, 0.6f, 0.4f, true, joint_count, morph_count};
    const mw_layer_job layer = {source, asset->rest_pose, mask,       mask,
                                0.7f,   joint_count,      morph_count};
    pose_both(0, 0.1, NULL);
    for (int side = 0; side < SIDE_COUNT; side++)
        assets[side]->kernels->pose->accumulate(&sum, poses[side]->slots);
    assert_locals_agree();
    for (int side = 0; side < SIDE_COUNT; side++)
        assets[side]->kernels->pose->layer(&layer, poses[side]->slots);
    assert_locals_agree();
    for (int side = 0; side < SIDE_COUNT; side++)
        assets[side]->kernels->pose->add(&layer, poses[side]->slots);
    assert_locals_agree();
    free(source);
}

static int32_t signed_field(const uint8_t *from, int low, int bits) {
    uint32_t word;
    memcpy(&word, from + low / 32 * 4, sizeof word);
    uint32_t sign = 1u << (bits - 1);
    return (int32_t)((word >> low % 32 & (2 * sign - 1)) ^ sign) - (int32_t)sign;
}

/* Packed values may round to either side of a step. Their w may not differ. */
static void assert_values_agree(const uint8_t *actual, const uint8_t *expected, mw_format format,
                                double tolerance) {
    if (format == MW_FORMAT_SNORM16X4 || format == MW_FORMAT_SNORM10X3) {
        int bits = format == MW_FORMAT_SNORM16X4 ? 16 : 10;
        for (int i = 0; i < 4; i++) {
            int width = i == 3 && bits == 10 ? 2 : bits;
            assert_near(signed_field(actual, i * bits, width),
                        signed_field(expected, i * bits, width), i < 3);
        }
        return;
    }
    for (size_t at = 0; at < mw_format_size_bytes(format); at += sizeof(float)) {
        float values[SIDE_COUNT];
        memcpy(&values[SCALAR], expected + at, sizeof(float));
        memcpy(&values[TESTED], actual + at, sizeof(float));
        assert_near(values[TESTED], values[SCALAR], tolerance * fmax(1, fabsf(values[SCALAR])));
    }
}

typedef struct arrangement {
    mw_layout layout;
    uint32_t flags;
    uint32_t gap_bytes;    /* after each vertex */
    uint32_t offset_bytes; /* from an aligned address */
} arrangement;

static void assert_skinning_agrees(arrangement chosen) {
    size_t vertex_count = assets[SCALAR]->lods[0].info.vertex_count;
    uint32_t stride = mw_layout_size_bytes(chosen.layout) + chosen.gap_bytes;
    size_t size_bytes = (vertex_count * stride / GUARD_BYTES + 4) * GUARD_BYTES;
    mw_skin_options options = {.struct_size = sizeof options, .flags = chosen.flags};
    /* The rest pose's bounds, so that some posed vertices are clamped. */
    options.packing = mw_packing_from_bounds(&assets[SCALAR]->info.rest_bounds);
    uint8_t *buffers[SIDE_COUNT];
    for (int side = 0; side < SIDE_COUNT; side++) {
        buffers[side] = aligned_allocate(size_bytes);
        require(buffers[side], "out of memory");
        memset(buffers[side], UNTOUCHED, size_bytes);
        uint8_t *start = buffers[side] + GUARD_BYTES + chosen.offset_bytes;
        assert_int_equal(mw_skin_options_set_layout(&options, chosen.layout, start,
                                                    vertex_count * stride, stride, NULL),
                         MW_OK);
        assert_int_equal(mw_skin(poses[side], &options, NULL), MW_OK);
    }
    const mw_stream streams[] = {options.positions, options.normals, options.tangents, options.uvs};
    for (int i = 0; i < MW_OUTPUT_COUNT; i++) {
        bool is_direction = i == MW_OUTPUT_NORMALS || i == MW_OUTPUT_TANGENTS;
        mw_format format = (mw_format)streams[i].format;
        for (size_t vertex = 0; streams[i].data && vertex < vertex_count; vertex++) {
            uint8_t *value = (uint8_t *)streams[i].data + vertex * stride;
            assert_values_agree(value, buffers[SCALAR] + (value - buffers[TESTED]), format,
                                is_direction ? DIRECTION_TOLERANCE : POSE_TOLERANCE);
            memset(value, UNTOUCHED, mw_format_size_bytes(format));
        }
    }
    for (size_t at = 0; at < size_bytes; at++)
        require(buffers[TESTED][at] == UNTOUCHED, "layout %d writes outside its vertices",
                chosen.layout);
    aligned_release(buffers[SCALAR]);
    aligned_release(buffers[TESTED]);
}

static void assert_every_layout_agrees(arrangement chosen, const mw_matrix *root) {
    const mw_asset_info *info = &assets[SCALAR]->info;
    uint32_t clip = info->clip_count - 1;
    pose_both(clip, 0.43 * assets[SCALAR]->clips[clip].info.duration_seconds, root);
    for (int side = 0; side < SIDE_COUNT; side++)
        for (uint32_t morph = 0; morph < info->morph_count; morph += 2)
            assert_int_equal(mw_pose_set_morph_weight(poses[side], morph, 0.7f, NULL), MW_OK);
    for (; mw_layout_size_bytes(chosen.layout); chosen.layout++)
        if (info->flags & MW_ASSET_HAS_TANGENTS ||
            (chosen.layout != MW_LAYOUT_PACKED_TANGENT &&
             chosen.layout != MW_LAYOUT_POSITION_NORMAL_TANGENT))
            assert_skinning_agrees(chosen);
}

static void every_layout_agrees(void **state) {
    (void)state;
    assert_every_layout_agrees((arrangement){0}, NULL);
}

static void every_layout_agrees_with_raw_normals_and_streaming(void **state) {
    (void)state;
    assert_every_layout_agrees((arrangement){.flags = MW_SKIN_RAW_NORMALS | MW_SKIN_STREAMING},
                               NULL);
}

static void every_layout_agrees_at_an_odd_address(void **state) {
    (void)state;
    assert_every_layout_agrees((arrangement){.offset_bytes = 1}, NULL);
}

static void every_layout_agrees_and_leaves_gaps_alone(void **state) {
    (void)state;
    assert_every_layout_agrees((arrangement){.gap_bytes = 5}, NULL);
}

static void every_layout_agrees_under_a_mirroring_root(void **state) {
    (void)state;
    const mw_matrix root = {{{0, 1.2f, 0, 0.1f}, {0.9f, 0, 0, -0.2f}, {0, 0.1f, 1, 0.3f}}};
    assert_every_layout_agrees((arrangement){0}, &root);
}

int main(int count, char **words) {
    while (count == 3 && mw_isa_name(tested_isa) && strcmp(mw_isa_name(tested_isa), words[1]) != 0)
        tested_isa++;
    if (count != 3 || !mw_isa_name(tested_isa)) {
        fprintf(stderr, "usage: test_agreement sse2|avx2|avx512|neon FILE\n");
        return 2;
    }
    if (!mw_isa_is_supported(tested_isa)) {
        printf("skipped: this build or this processor cannot run %s\n", words[1]);
        return 77;
    }
    path = words[2];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_agree_on_and_between_all_frames),
        cmocka_unit_test(a_clip_with_mapped_slots_agrees),
        cmocka_unit_test(blends_layers_and_additions_agree),
        cmocka_unit_test(every_layout_agrees),
        cmocka_unit_test(every_layout_agrees_with_raw_normals_and_streaming),
        cmocka_unit_test(every_layout_agrees_at_an_odd_address),
        cmocka_unit_test(every_layout_agrees_and_leaves_gaps_alone),
        cmocka_unit_test(every_layout_agrees_under_a_mirroring_root),
    };
    return cmocka_run_group_tests(tests, open_both, close_both);
}
