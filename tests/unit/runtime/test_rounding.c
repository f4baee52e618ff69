/* Packed output when the engine has changed the floating-point rounding mode. */
#include "tests/support/rig_measure.h"

#include <fenv.h>

static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};

static int restore_mode(void **state) {
    (void)state;
    return fesetround(FE_TONEAREST);
}

/* A directed rounding may cost a whole step. Gives whether x is at its limit. */
static bool assert_direction(uint32_t word, const float *expected) {
    for (int i = 0; i < 3; i++) {
        int steps = (int)((word >> 10 * i & 1023) ^ 512) - 512;
        assert_true(steps >= -511);
        assert_near(steps, expected[i] * 511, 1.001);
    }
    return fabsf(expected[0]) > 0.999999f;
}

static void check_squeezed(rig *made, mw_pose *pose, const mw_matrix *root, int mode,
                           bool is_strided) {
    uint32_t count = rig_vertex_count(made);
    const rig_skinned *expected = rig_skin(made, pose, root, 0);
    uint32_t at_limit = 0;
    uint32_t stride = is_strided ? 5 : 4;
    uint32_t *words = ARENA_NEW(&made->source.memory, uint32_t, (size_t)count * stride);
    mw_skin_options options = {.struct_size = sizeof options, .packing = {.scale = 1e-12f}};
    assert_ok(mw_skin_options_set_layout(&options, MW_LAYOUT_PACKED_TANGENT, words,
                                         (size_t)count * stride * 4, stride * 4, NULL));
    fesetround(mode);
    mw_status status = mw_skin(pose, &options, NULL);
    fesetround(FE_TONEAREST);
    assert_ok(status);
    for (uint32_t i = 0; i < count; i++, words += stride) {
        assert_int_equal((int16_t)words[0], expected[i].position[0] > 0 ? 32767 : -32767);
        at_limit += assert_direction(words[2], expected[i].normal);
        at_limit += assert_direction(words[3], expected[i].tangent);
    }
    assert_true(at_limit > count / 2);
}

static void a_packed_value_at_its_limit_does_not_wrap_in_any_mode(void **state) {
    (void)state;
    /* The first turns every normal onto the x axis, and the second every tangent. */
    static const mw_matrix roots[] = {{{{1e-5f, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
                                      {{{1, 0, 0, 0}, {0, 1e-5f, 0, 0}, {0, 0, 1e-5f, 0}}}};
    rig *made = rig_create(&(rig_options){.uv_set_count = 1});
    FOR_EACH_ISA(isa) {
        mw_asset *asset = rig_open(made, isa);
        mw_pose *pose = rig_pose(made, asset);
        for (size_t i = 0; i < 4 * COUNT_OF(modes); i++)
            check_squeezed(made, pose, &roots[i / 2 % 2], modes[i / 4], i % 2);
        mw_asset_close(asset);
    }
    rig_destroy(made);
}

static void stored_directions_and_colours_unpack_alike_in_every_mode(void **state) {
    (void)state;
    rig *made = rig_create(&(rig_options){.uv_set_count = 1});
    size_t size_bytes = rig_vertex_count(made) * sizeof(uint32_t);
    const mw_attribute attributes[] = {MW_ATTRIBUTE_NORMAL, MW_ATTRIBUTE_TANGENT,
                                       MW_ATTRIBUTE_COLOR};
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        bool is_color = attributes[i] == MW_ATTRIBUTE_COLOR;
        mw_stream streams[COUNT_OF(modes)];
        for (size_t k = 0; k < COUNT_OF(modes); k++) {
            streams[k] =
                (mw_stream){arena_allocate(&made->source.memory, 1, size_bytes), size_bytes, 0,
                            is_color ? MW_FORMAT_UNORM8X4 : MW_FORMAT_SNORM10X3};
            fesetround(modes[k]);
            assert_ok(mw_asset_unpack(made->asset, 0, attributes[i], 0, &streams[k], NULL));
            assert_memory_equal(streams[k].data, streams[0].data, size_bytes);
        }
    }
    fesetround(FE_TONEAREST);
    rig_destroy(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_packed_value_at_its_limit_does_not_wrap_in_any_mode,
                                  restore_mode),
        cmocka_unit_test_teardown(stored_directions_and_colours_unpack_alike_in_every_mode,
                                  restore_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
