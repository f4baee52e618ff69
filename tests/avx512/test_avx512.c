/* The AVX-512 kernel against the AVX2 one: through SIMDe, and itself where the processor has it. */
#include "runtime/asset/asset.h"
#include "tests/support/rig_measure.h"

#include <string.h>

#define LARGEST_VERTEX_BYTES 40

void skin_blocks_emulated(const mw_skin_job *job, uint32_t first, uint32_t end);

typedef struct request {
    mw_layout layout;
    uint32_t flags;
    size_t offset_bytes; /* from a multiple of 64 */
    uint32_t first_vertex;
    uint32_t vertex_count;
} request;

/* Whatever the request does not cover keeps a pattern, so that stray stores show. */
static void skin_into(const mw_pose *pose, request asked, char *buffer, size_t size_bytes) {
    memset(buffer, 0xA5, size_bytes);
    mw_bounds bounds;
    assert_ok(mw_pose_compute_bounds(pose, &bounds, NULL));
    mw_skin_options options = {.struct_size = sizeof options,
                               .flags = asked.flags,
                               .first_vertex = asked.first_vertex,
                               .vertex_count = asked.vertex_count,
                               .packing = mw_packing_from_bounds(&bounds)};
    size_t start = (0 - (uintptr_t)buffer) % 64 + asked.offset_bytes;
    assert_ok(mw_skin_options_set_layout(&options, asked.layout, buffer + start, size_bytes - start,
                                         0, NULL));
    assert_ok(mw_skin(pose, &options, NULL));
}

static void assert_like_avx2(rig *made, const mw_kernels *kernels) {
    mw_asset *asset = rig_open(made, MW_ISA_AVX2);
    const mw_kernels *avx2 = asset->kernels;
    mw_pose *pose = rig_pose(made, asset);
    assert_ok(mw_pose_sample(pose, 0, 0.05, NULL));
    assert_ok(mw_pose_compute(pose, 0, NULL, NULL));
    uint32_t count = rig_vertex_count(made);
    size_t size_bytes = (size_t)(count + 16) * LARGEST_VERTEX_BYTES;
    char *expected = ARENA_NEW(&made->source.memory, char, size_bytes);
    char *buffer = ARENA_NEW(&made->source.memory, char, size_bytes);
    const request requests[] = {{0},
                                {.flags = MW_SKIN_RAW_NORMALS, .offset_bytes = 4},
                                {.flags = MW_SKIN_STREAMING},
                                {.flags = MW_SKIN_STREAMING, .offset_bytes = 32},
                                {.first_vertex = 8, .vertex_count = count - 16},
                                {.first_vertex = 16, .vertex_count = 8}};
    for (mw_layout layout = 0; layout < MW_LAYOUT_ANY; layout++)
        for (size_t i = 0; i < COUNT_OF(requests); i++) {
            request asked = requests[i];
            asked.layout = layout;
            asset->kernels = avx2;
            skin_into(pose, asked, buffer, size_bytes);
            memcpy(expected, buffer, size_bytes);
            asset->kernels = kernels;
            skin_into(pose, asked, buffer, size_bytes);
            assert_memory_equal(buffer, expected, size_bytes);
        }
    mw_asset_close(asset);
}

/* Few joints make long runs of one list, and many make blocks that stand alone. */
static void assert_all_like_avx2(const mw_kernels *kernels) {
    const rig_options rigs[] = {{.joint_count = 4, .point_count = 600},
                                {.joint_count = 6, .influence_count = 6, .mesh_count = 2},
                                {.joint_count = 30, .influence_count = 2, .point_count = 300},
                                {.morph_count = 2},
                                {.dual_quaternions = true},
                                {.scale = RIG_NON_UNIFORM}};
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        rig_options options = rigs[i];
        options.seed = i;
        options.uv_set_count = 1;
        options.frame_count = 4;
        rig *made = rig_create(&options);
        assert_like_avx2(made, kernels);
        rig_destroy(made);
    }
}

static void emulated_avx512_writes_the_bytes_of_avx2(void **state) {
    (void)state;
    if (!mw_isa_is_supported(MW_ISA_AVX2))
        skip();
    assert_all_like_avx2(&(mw_kernels){MW_ISA_AVX512, &mw_pose_avx2, skin_blocks_emulated});
}

static void this_processors_avx512_writes_the_bytes_of_avx2(void **state) {
    (void)state;
    const mw_kernels *kernels;
    if (mw_kernels_choose(MW_ISA_AVX512, &kernels, NULL) != MW_OK)
        skip();
    assert_all_like_avx2(kernels);
}

static void auto_leaves_avx512_to_those_who_ask(void **state) {
    (void)state;
    if (!mw_isa_is_supported(MW_ISA_AVX512))
        skip();
    const mw_kernels *kernels;
    assert_ok(mw_kernels_choose(MW_ISA_AUTO, &kernels, NULL));
    assert_int_equal(kernels->isa, MW_ISA_AVX2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(emulated_avx512_writes_the_bytes_of_avx2),
        cmocka_unit_test(this_processors_avx512_writes_the_bytes_of_avx2),
        cmocka_unit_test(auto_leaves_avx512_to_those_who_ask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
