/* base.h, asset.h, and the unposed mesh of skin.h. */
#include "program.h"

static void the_library_is_no_older_than_the_headers(void **state) {
    (void)state;
    uint32_t number = mw_version_number();
    assert_true(number >= MW_VERSION_NUMBER);
    char text[32];
    snprintf(text, sizeof text, "%u.%u.%u", number / 1000000, number / 1000 % 1000, number % 1000);
    assert_string_equal(mw_version_string(), text);
}

static void a_failure_has_a_status_and_a_message(void **state) {
    (void)state;
    mw_asset *asset;
    mw_error failure = {MW_OK, ""};
    assert_int_equal(mw_asset_open_file("files.txt", NULL, &asset, &failure), MW_ERROR_NOT_MARROW);
    assert_null(asset);
    assert_string_equal(mw_status_name(failure.status), "MW_ERROR_NOT_MARROW");
    assert_true(failure.message[0]);
}

static void *allocate_counted(void *held_bytes, size_t size_bytes, size_t alignment) {
    *(size_t *)held_bytes += size_bytes;
    char *memory = allocate(size_bytes + alignment, 1);
    return memory + (0 - (uintptr_t)memory) % alignment;
}

static void release_counted(void *held_bytes, void *memory, size_t size_bytes) {
    (void)memory;
    *(size_t *)held_bytes -= size_bytes;
}

static void memory_is_copied_through_the_allocator(void **state) {
    (void)state;
    size_t size_bytes = (size_t)ranger.info->file_bytes;
    void *bytes = allocate(size_bytes, 1);
    FILE *file = fopen("character.marrow", "rb");
    assert_non_null(file);
    assert_int_equal(fread(bytes, 1, size_bytes, file), size_bytes);
    fclose(file);

    size_t held_bytes = 0;
    mw_allocator allocator = {allocate_counted, release_counted, &held_bytes};
    mw_asset_options options = {
        .struct_size = sizeof options, .flags = MW_OPEN_COPY, .allocator = &allocator};
    mw_asset *asset;
    OK(mw_asset_open_memory(bytes, size_bytes, &options, &asset, &error));
    memset(bytes, 0, size_bytes);
    assert_true(held_bytes >= size_bytes);
    assert_string_equal(mw_asset_get_morph(asset, ranger.smile)->name, "smile");
    const mw_joint_info *hand = mw_asset_get_joint(asset, ranger.hand);
    assert_true(hand->is_socket);
    assert_string_equal(mw_asset_get_joint(asset, hand->parent)->name, "forearm_r");
    mw_asset_close(asset);
    assert_int_equal(held_bytes, 0);
}

static float *unpack_positions(void) {
    mw_stream positions = make_stream(ranger.vertex_count, 3);
    OK(mw_asset_unpack(ranger.asset, 0, MW_ATTRIBUTE_POSITION, 0, &positions, &error));
    return positions.data;
}

static void add_shape(float *positions, uint32_t shape, float weight) {
    mw_shape_info info = {.struct_size = sizeof info};
    OK(mw_asset_read_shape(ranger.asset, 0, shape, &info, &error));
    NEAR(weight, info.morph == ranger.smile ? 0.75 : 0, 1e-6);

    mw_stream dense = make_stream(ranger.vertex_count, 3);
    mw_stream sparse = make_stream(info.moved_count, 3);
    uint32_t *vertices = allocate(info.moved_count, sizeof *vertices);
    OK(mw_asset_unpack_shape(ranger.asset, 0, shape, &dense, NULL, &error));
    OK(mw_asset_unpack_sparse_shape(ranger.asset, 0, shape, vertices, info.moved_count, &sparse,
                                    NULL, &error));
    assert_true(info.moved_count > 0);
    for (size_t i = 0; i < info.moved_count; i++)
        for (size_t axis = 0; axis < 3; axis++) {
            size_t at = 3 * (size_t)vertices[i] + axis;
            float delta = ((float *)sparse.data)[3 * i + axis];
            NEAR(delta, ((float *)dense.data)[at], 0);
            positions[at] += weight * delta;
        }
#if MW_VERSION_NUMBER >= 1001000
    OK(mw_asset_unpack_shape_tangents(ranger.asset, 0, shape, &dense, &error));
    OK(mw_asset_unpack_sparse_shape_tangents(ranger.asset, 0, shape, vertices, info.moved_count,
                                             &sparse, &error));
    for (size_t i = 0; i < 3 * (size_t)info.moved_count; i++)
        NEAR(((float *)sparse.data)[i], ((float *)dense.data)[3 * (size_t)vertices[i / 3] + i % 3],
             0);
#endif
}

static void a_shader_can_skin_as_the_library_does(void **state) {
    (void)state;
    OK(mw_pose_sample(ranger.pose, ranger.jog, 0.3, &error));
    OK(mw_pose_set_morph_weight(ranger.pose, ranger.smile, 0.75f, &error));
    const float *expected = skin_positions(ranger.asset, ranger.pose, 0);

    float *positions = unpack_positions();
    float shape_weights[2];
    assert_int_equal(mw_asset_count_shapes(ranger.asset, 0), 2);
    OK(mw_asset_weigh_shapes(ranger.asset, 0, mw_pose_get_morph_weights(ranger.pose), shape_weights,
                             2, &error));
    for (uint32_t shape = 0; shape < 2; shape++)
        add_shape(positions, shape, shape_weights[shape]);

    mw_influence_options four = {.struct_size = sizeof four};
    four.joints[0] = make_stream(ranger.vertex_count, 4);
    four.weights[0] = make_stream(ranger.vertex_count, 4);
    mw_influence_report lost = {.struct_size = sizeof lost};
    OK(mw_asset_unpack_influences(ranger.asset, &four, &lost, &error));
    assert_in_range(lost.most_influences, 2, 4);
    const float *joints = four.joints[0].data;
    const float *weights = four.weights[0].data;
    const mw_matrix *palette = mw_pose_get_palette(ranger.pose);
    for (size_t vertex = 0; vertex < ranger.vertex_count; vertex++)
        for (size_t axis = 0; axis < 3; axis++) {
            const float *point = &positions[3 * vertex];
            float sum = 0;
            for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
                const float *row = palette[(size_t)joints[i]].rows[axis];
                sum += weights[i] *
                       (row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3]);
            }
            NEAR(sum, expected[3 * vertex + axis], 1e-5);
        }
}

static void dual_quaternions_are_there_for_a_shader(void **state) {
    (void)state;
    mw_asset *asset;
    OK(mw_asset_open_file("dual.marrow", NULL, &asset, &error));
    assert_true(mw_asset_get_info(asset)->flags & MW_ASSET_HAS_DUAL_QUATERNIONS);
    uint32_t count = mw_asset_get_lod(asset, 0)->vertex_count;
    mw_stream shares = make_stream(count, 1);
    OK(mw_asset_unpack_dual_shares(asset, 0, &shares, &error));
    float most = 0;
    for (uint32_t i = 0; i < count; i++)
        most = fmaxf(most, ((float *)shares.data)[i]);
    NEAR(most, 1, 0);

    mw_pose *pose = make_pose(asset);
    OK(mw_pose_sample(pose, 0, 0.3, &error));
    OK(mw_pose_compute(pose, 0, NULL, &error));
    const float *turn = mw_pose_get_dual_quaternions(pose)[1].real;
    NEAR(1 - 2 * (turn[1] * turn[1] + turn[2] * turn[2]), mw_pose_get_palette(pose)[1].rows[0][0],
         1e-3);
    mw_asset_close(asset);
}

int test_assets(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_is_no_older_than_the_headers),
        cmocka_unit_test(a_failure_has_a_status_and_a_message),
        cmocka_unit_test(memory_is_copied_through_the_allocator),
        cmocka_unit_test(a_shader_can_skin_as_the_library_does),
        cmocka_unit_test(dual_quaternions_are_there_for_a_shader),
    };
    return cmocka_run_group_tests(tests, open_ranger, close_ranger);
}
