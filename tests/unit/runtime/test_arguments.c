/* Every bad argument that asset.h, pose.h and skin.h mention. */
#include "tests/support/rig_measure.h"
#include "tests/unit/runtime/refusal.h"

typedef struct fixture {
    rig *made; /* with no UVs or tangents */
    mw_pose *pose;
    uint32_t count;
    mw_skin_options skin; /* valid */
    float buffer[4096];
} fixture;

static int set_up(void **state) {
    fixture *f = calloc(1, sizeof *f);
    require(f, "out of memory");
    f->made = rig_create(&(rig_options){.morph_count = 2});
    f->pose = rig_pose(f->made, f->made->asset);
    f->count = rig_vertex_count(f->made);
    f->skin = (mw_skin_options){sizeof f->skin, .positions = {f->buffer, f->count * 12, 0, 0}};
    *state = f;
    return 0;
}

static int tear_down(void **state) {
    rig_destroy(((fixture *)*state)->made);
    free(*state);
    return 0;
}

static mw_status open_with(const fixture *f, mw_asset_options options) {
    mw_asset *asset = f->made->asset;
    mw_status status = mw_asset_open_memory(f->made->file.bytes, f->made->file.size_bytes, &options,
                                            &asset, &error);
    assert_null(asset);
    return status;
}

static void open_refuses_bad_arguments_and_clears_the_asset(void **state) {
    const fixture *f = *state;
    const uint8_t *bytes = f->made->file.bytes;
    uint32_t size = sizeof(mw_asset_options);
    mw_asset *asset;
    assert_refused(mw_asset_open_memory(bytes, 64, NULL, NULL, &error), "asset");
    assert_refused(mw_asset_open_memory(NULL, 64, NULL, &asset, &error), "NULL");
    assert_refused(mw_asset_open_memory(bytes + 8, 64, NULL, &asset, &error), "MW_OPEN_COPY");
    assert_refused(mw_asset_open_file(NULL, NULL, &asset, &error), "path");
    assert_refused(mw_asset_open_file("a", NULL, NULL, &error), "asset");
    assert_refused(open_with(f, (mw_asset_options){0}), "struct_size");
    assert_refused(open_with(f, (mw_asset_options){size, .flags = 64}), "flag");
    assert_refused(open_with(f, (mw_asset_options){size, .reserved = 1}), "flag");
    assert_refused(open_with(f, (mw_asset_options){size, .allocator = &(mw_allocator){0}}),
                   "allocator");
    for (mw_isa isa = MW_ISA_SCALAR; isa <= MW_ISA_AVX512 + 1; isa++)
        if (!mw_isa_is_supported(isa))
            assert_fails(open_with(f, (mw_asset_options){size, .isa = isa}), MW_ERROR_UNSUPPORTED,
                         "cannot run");
    mw_asset_close(NULL);
}

static void instruction_sets_have_their_names(void **state) {
    (void)state;
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "neon", "avx512"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(mw_isa_name((mw_isa)i), names[i]);
    assert_null(mw_isa_name((mw_isa)COUNT_OF(names)));
    assert_true(mw_isa_is_supported(MW_ISA_AUTO) && mw_isa_is_supported(MW_ISA_SCALAR));
}

/* Asks for the first record past the end of each list. */
static void assert_nothing_past(const mw_asset *asset, const mw_asset_info *info,
                                uint32_t submesh_count) {
    assert_null(mw_asset_get_joint(asset, info->joint_count));
    assert_null(mw_asset_get_lod(asset, info->lod_count));
    assert_null(mw_asset_get_mesh(asset, 0, info->mesh_count));
    assert_null(mw_asset_get_mesh(asset, info->lod_count, 0));
    assert_null(mw_asset_get_submesh(asset, 0, submesh_count));
    assert_null(mw_asset_get_submesh(asset, info->lod_count, 0));
    assert_null(mw_asset_get_material(asset, info->material_count));
    assert_null(mw_asset_get_texture(asset, info->texture_count));
    assert_null(mw_asset_get_morph(asset, info->morph_count));
    assert_null(mw_asset_get_mask(asset, info->mask_count));
    assert_null(mw_asset_get_clip(asset, info->clip_count));
    assert_null(mw_asset_get_event(asset, 0, 0));
    assert_null(mw_asset_get_event(asset, info->clip_count, 0));
}

static void look_ups_give_nothing_for_a_bad_asset_index_or_name(void **state) {
    const mw_asset *asset = ((fixture *)*state)->made->asset;
    assert_nothing_past(asset, mw_asset_get_info(asset), mw_asset_get_lod(asset, 0)->submesh_count);
    assert_nothing_past(NULL, &(mw_asset_info){0}, 0);
    assert_null(mw_asset_get_info(NULL));
    uint32_t (*const finders[])(const mw_asset *, const char *) = {
        mw_asset_find_joint, mw_asset_find_mesh, mw_asset_find_morph, mw_asset_find_mask,
        mw_asset_find_clip};
    static const char *const near_misses[] = {"joint", "Mesh0", "morph00", "", "0", NULL};
    for (size_t i = 0; i < COUNT_OF(finders); i++)
        for (size_t k = 0; k < COUNT_OF(near_misses); k++) {
            assert_int_equal(finders[i](asset, near_misses[k]), MW_NONE);
            assert_int_equal(finders[i](NULL, near_misses[k]), MW_NONE);
        }
}

static void pose_init_refuses_missing_or_short_memory(void **state) {
    fixture *f = *state;
    const mw_asset *asset = f->made->asset;
    size_t size_bytes = mw_pose_size_bytes(asset);
    mw_pose *pose = f->pose;
    assert_int_equal(mw_pose_size_bytes(NULL), 0);
    assert_refused(mw_pose_init(asset, f->buffer, size_bytes - 1, &pose, &error), "size_bytes");
    assert_null(pose);
    assert_refused(mw_pose_init(NULL, f->buffer, size_bytes, &pose, &error), "NULL");
    assert_refused(mw_pose_init(asset, NULL, size_bytes, &pose, &error), "NULL");
    assert_refused(mw_pose_init(asset, f->buffer, size_bytes, NULL, &error), "NULL");
}

static void every_function_refuses_a_null_pose(void **state) {
    fixture *f = *state;
    mw_transform local = {.rotation = {0, 0, 0, 1}};
    mw_bounds bounds;
    assert_refused(mw_pose_set_rest(NULL, &error), "NULL");
    assert_refused(mw_pose_sample(NULL, 0, 0, &error), "NULL");
    assert_refused(mw_pose_copy(NULL, f->pose, &error), "NULL");
    assert_refused(mw_pose_copy(f->pose, NULL, &error), "NULL");
    assert_refused(mw_pose_get_local(NULL, 0, &local, &error), "NULL");
    assert_refused(mw_pose_set_local(NULL, 0, &local, &error), "NULL");
    assert_refused(mw_pose_set_morph_weight(NULL, 0, 0, &error), "NULL");
    assert_refused(mw_pose_compute_model(NULL, 0, NULL, &error), "NULL");
    assert_refused(mw_pose_compute_palette(NULL, &error), "NULL");
    assert_refused(mw_pose_compute(NULL, 0, NULL, &error), "NULL");
    assert_refused(mw_pose_compute_bounds(NULL, &bounds, &error), "NULL");
    assert_refused(mw_skin(NULL, &f->skin, &error), "NULL");
    assert_null(mw_pose_get_morph_weights(NULL));
    assert_null(mw_pose_get_model(NULL));
    assert_null(mw_pose_edit_model(NULL));
    assert_null(mw_pose_get_palette(NULL));
    assert_null(mw_pose_get_dual_quaternions(NULL));
    assert_int_equal(mw_pose_set_rest(NULL, NULL), MW_ERROR_ARGUMENT);
}

static void a_refused_change_leaves_the_pose_as_it_was(void **state) {
    fixture *f = *state;
    mw_pose *pose = f->pose;
    const rig_skinned *before = rig_skin(f->made, pose, NULL, 0);
    mw_transform local = {.rotation = {0, 0, 0, 1}};
    assert_refused(mw_pose_sample(pose, 1, 0, &error), "no clip 1");
    assert_refused(mw_pose_sample(pose, 0, NAN, &error), "time");
    assert_refused(mw_pose_get_local(pose, 16, &local, &error), "no joint 16");
    assert_refused(mw_pose_set_local(pose, 16, &local, &error), "no joint 16");
    assert_refused(mw_pose_get_local(pose, 0, NULL, &error), "NULL");
    assert_refused(mw_pose_set_local(pose, 0, NULL, &error), "NULL");
    assert_refused(mw_pose_set_local(pose, 0, &(mw_transform){0}, &error), "no rotation");
    for (size_t i = 0; i < 20; i++) {
        mw_transform bad = local;
        memcpy((char *)&bad + i / 2 * sizeof(float), &(float){i % 2 ? NAN : INFINITY}, 4);
        assert_refused(mw_pose_set_local(pose, 0, &bad, &error), "not finite");
    }
    assert_refused(mw_pose_set_morph_weight(pose, 2, 1, &error), "no morph 2");
    assert_refused(mw_pose_set_morph_weight(pose, 0, NAN, &error), "not finite");
    assert_refused(mw_pose_compute(pose, 1, NULL, &error), "no LOD 1");
    assert_refused(mw_pose_compute(pose, 0, &(mw_matrix){{{0}, {0}, {0, 0, 0, NAN}}}, &error),
                   "not finite");
    assert_refused(mw_pose_compute_bounds(pose, NULL, &error), "NULL");
    mw_asset *other = rig_open(f->made, MW_ISA_AUTO);
    assert_fails(mw_pose_copy(pose, rig_pose(f->made, other), &error), MW_ERROR_MISMATCH, "assets");
    mw_asset_close(other);
    assert_non_null(mw_pose_get_palette(pose));
    assert_memory_equal(rig_skin(f->made, pose, NULL, 0), before, f->count * sizeof *before);
}

static void assert_outdated_then_compute(fixture *f) {
    mw_bounds bounds;
    assert_null(mw_pose_get_model(f->pose));
    assert_null(mw_pose_edit_model(f->pose));
    assert_fails(mw_pose_compute_palette(f->pose, &error), MW_ERROR_STATE, "compute_model");
    assert_ok(mw_pose_compute_model(f->pose, 0, NULL, NULL));
    assert_null(mw_pose_get_palette(f->pose));
    assert_fails(mw_skin(f->pose, &f->skin, &error), MW_ERROR_STATE, "mw_pose_compute");
    assert_fails(mw_pose_compute_bounds(f->pose, &bounds, &error), MW_ERROR_STATE, "compute");
    assert_ok(mw_pose_compute_palette(f->pose, NULL));
}

static void changing_a_stage_outdates_the_later_ones(void **state) {
    fixture *f = *state;
    assert_outdated_then_compute(f);
    assert_ok(mw_pose_sample(f->pose, 0, 0, NULL));
    assert_outdated_then_compute(f);
    assert_ok(mw_pose_set_rest(f->pose, NULL));
    assert_outdated_then_compute(f);
    assert_ok(mw_pose_copy(f->pose, rig_pose(f->made, f->made->asset), NULL));
    assert_outdated_then_compute(f);
    assert_ok(mw_pose_set_local(f->pose, 0, &(mw_transform){.rotation = {0, 0, 0, 1}}, NULL));
    assert_outdated_then_compute(f);
    assert_ok(mw_pose_set_morph_weight(f->pose, 0, 1, NULL));
    error = (mw_error){MW_ERROR_LIMIT, "left alone"};
    assert_ok(mw_skin(f->pose, &f->skin, &error));
    assert_string_equal(error.message, "left alone");
    assert_null(mw_pose_get_dual_quaternions(f->pose));
}

/* Applies `change` to a copy of the valid options. */
#define assert_skin_refuses(change, part)                                                          \
    do {                                                                                           \
        mw_skin_options options = f->skin;                                                         \
        (change);                                                                                  \
        assert_refused(mw_skin(f->pose, &options, &error), part);                                  \
    } while (0)

static void skin_refuses_bad_options_and_writes_nothing(void **state) {
    fixture *f = *state;
    assert_ok(mw_pose_compute(f->pose, 0, NULL, NULL));
    assert_refused(mw_skin(f->pose, NULL, &error), "NULL");
    assert_skin_refuses(options.struct_size = 0, "struct_size");
    assert_skin_refuses(options.flags = 1u << 31, "flag");
    assert_skin_refuses(options.first_vertex = 4, "whole blocks");
    assert_skin_refuses(options.first_vertex = f->count + 8, "whole blocks");
    assert_skin_refuses(options.vertex_count = 12, "whole blocks");
    assert_skin_refuses((options.first_vertex = 8, options.vertex_count = f->count), "blocks");
    assert_skin_refuses((options.first_vertex = 8, options.vertex_count = 0u - 8), "blocks");
    assert_skin_refuses(options.positions.data = NULL, "nothing to do");
    assert_skin_refuses(options.positions.size_bytes--, "buffer has");
    assert_skin_refuses(options.positions.stride_bytes = 11, "stride");
    assert_skin_refuses(options.positions.stride_bytes = 1u << 31, "buffer has");
    assert_skin_refuses(options.positions.format = MW_FORMAT_FLOAT4, "mw_format");
    assert_skin_refuses(options.positions.format = 1000, "mw_format");
    assert_skin_refuses(options.normals = ((mw_stream){f->buffer, 12, 0, 0}), "normals need");
    assert_skin_refuses(options.uvs = ((mw_stream){f->buffer, 8, 0, 0}), "UVs need");
    assert_skin_refuses(options.tangents = ((mw_stream){f->buffer, sizeof f->buffer, 0, 0}),
                        "no tangents");
    f->skin.positions.format = MW_FORMAT_SNORM16X4;
    assert_skin_refuses(options.packing.scale = 0, "packing");
    assert_skin_refuses(options.packing.scale = -1, "packing");
    assert_skin_refuses(options.packing = ((mw_packing){{0, NAN, 0}, 1}), "packing");
    for (size_t i = 0; i < COUNT_OF(f->buffer); i++)
        assert_near(f->buffer[i], 0, 0);
}

static void set_layout_refuses_what_cannot_hold_a_vertex(void **state) {
    fixture *f = *state;
    mw_layout layout = MW_LAYOUT_POSITION_NORMAL;
    assert_refused(mw_skin_options_set_layout(NULL, layout, f->buffer, 24, 0, &error), "NULL");
    assert_refused(mw_skin_options_set_layout(&f->skin, layout, NULL, 24, 0, &error), "NULL");
    assert_refused(mw_skin_options_set_layout(&f->skin, 6, f->buffer, 64, 0, &error), "unknown");
    assert_refused(mw_skin_options_set_layout(&f->skin, layout, f->buffer, 23, 0, &error), "24");
    assert_refused(mw_skin_options_set_layout(&f->skin, layout, f->buffer, 64, 23, &error), "24");
}

static void unpack_refuses_what_the_asset_lacks(void **state) {
    fixture *f = *state;
    const mw_asset *asset = f->made->asset;
    mw_attribute position = MW_ATTRIBUTE_POSITION;
    mw_stream to = f->skin.positions;
    assert_refused(mw_asset_unpack(NULL, 0, position, 0, &to, &error), "NULL");
    assert_refused(mw_asset_unpack(asset, 0, position, 0, NULL, &error), "NULL");
    assert_refused(mw_asset_unpack(asset, 0, position, 0, &(mw_stream){0}, &error), "NULL");
    assert_refused(mw_asset_unpack(asset, 1, position, 0, &to, &error), "no LOD 1");
    assert_refused(mw_asset_unpack(asset, 0, position, 1, &to, &error), "no set 1");
    assert_refused(mw_asset_unpack(asset, 0, 99, 0, &to, &error), "mw_attribute");
    assert_refused(mw_asset_unpack(asset, 0, MW_ATTRIBUTE_TANGENT, 0, &to, &error), "tangents");
    assert_refused(mw_asset_unpack(asset, 0, MW_ATTRIBUTE_UV, 0, &to, &error), "UVs");
    assert_refused(mw_asset_unpack(asset, 0, MW_ATTRIBUTE_COLOR, 1, &to, &error), "colours");
    to.size_bytes--;
    assert_refused(mw_asset_unpack(asset, 0, position, 0, &to, &error), "buffer has");
    to.format = MW_FORMAT_SNORM16X4;
    assert_refused(mw_asset_unpack(asset, 0, position, 0, &to, &error), "mw_format");
}

#define FRESH_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH_TEST(open_refuses_bad_arguments_and_clears_the_asset),
        FRESH_TEST(instruction_sets_have_their_names),
        FRESH_TEST(look_ups_give_nothing_for_a_bad_asset_index_or_name),
        FRESH_TEST(pose_init_refuses_missing_or_short_memory),
        FRESH_TEST(every_function_refuses_a_null_pose),
        FRESH_TEST(a_refused_change_leaves_the_pose_as_it_was),
        FRESH_TEST(changing_a_stage_outdates_the_later_ones),
        FRESH_TEST(skin_refuses_bad_options_and_writes_nothing),
        FRESH_TEST(set_layout_refuses_what_cannot_hold_a_vertex),
        FRESH_TEST(unpack_refuses_what_the_asset_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
