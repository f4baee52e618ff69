/* What a frame uploads and draws. test_shaders.c checks what that then shows. */
#include "tests/gpu/fixture.h"

#define COUNT 40u

static rig *made;
static mw_gpu_item items[COUNT];

static const mw_gpu_frame *pack(mw_gpu_batch *batch, uint32_t count) {
    const mw_gpu_frame *frame = NULL;
    OK(mw_gpu_batch_pack(batch, items, count, 0, &frame, &error));
    assert_true(frame->first_row + frame->row_count <= mw_gpu_batch_count_rows(batch));
    return frame;
}

static mw_crowd *fill_crowd(mw_instance *players, uint32_t flags, mw_detail detail) {
    mw_crowd *crowd = make_crowd(made->asset, COUNT, 0);
    for (uint32_t i = 0; i < COUNT; i++)
        players[i] = add_player(crowd, made->asset, flags, 0.2 * (i % 3), detail);
    return crowd;
}

/* Returns how many results are new. */
static uint32_t step(mw_crowd *crowd, const mw_instance *players) {
    static uint64_t counters[COUNT];
    uint32_t changed_count = 0;
    OK(mw_crowd_update(crowd, 0.01, &error));
    for (uint32_t i = 0; i < COUNT; i++) {
        items[i] = (mw_gpu_item){.result = mw_crowd_get_result(crowd, players[i])};
        changed_count += counters[i] != items[i].result->change_counter;
        counters[i] = items[i].result->change_counter;
    }
    return changed_count;
}

static void only_changed_poses_are_sent_until_the_rows_run_out(void **state) {
    (void)state;
    mw_instance players[COUNT];
    mw_crowd *crowd = fill_crowd(players, MW_INSTANCE_PALETTE, (mw_detail){.interval = 4});
    mw_gpu_batch *batch = make_batch(made, (mw_gpu_batch_options){.capacity = COUNT});
    uint32_t restart_count = 0;
    uint32_t next_row = 0;
    for (int i = 0; i < 24; i++) {
        uint32_t changed_count = step(crowd, players);
        const mw_gpu_frame *frame = pack(batch, COUNT);
        assert_int_equal(frame->pose_count, frame->first_row ? changed_count : COUNT);
        assert_true(frame->first_row == 0 || frame->first_row == next_row);
        next_row = frame->first_row + frame->row_count;
        restart_count += frame->first_row == 0;
    }
    assert_in_range(restart_count, 2, 12);
    mw_gpu_batch_reset(batch);
    assert_int_equal(pack(batch, COUNT)->pose_count, COUNT);
    mw_crowd_destroy(crowd);
}

static void a_shared_pose_is_sent_once(void **state) {
    (void)state;
    mw_instance players[COUNT];
    mw_crowd *crowd = fill_crowd(players, MW_INSTANCE_PALETTE, (mw_detail){.is_shared = 1});
    step(crowd, players);
    mw_gpu_batch_options options = {.capacity = COUNT, .max_result_count = 3};
    const mw_gpu_frame *frame = pack(make_batch(made, options), COUNT);
    assert_int_equal(frame->pose_count, 3);
    assert_int_equal(frame->draws->instance_count, COUNT);
    mw_crowd_destroy(crowd);
}

static void results_of_two_crowds_are_told_apart(void **state) {
    (void)state;
    mw_crowd *crowds[2];
    for (uint32_t i = 0; i < 2; i++) {
        crowds[i] = make_crowd(made->asset, 1, 0);
        mw_instance player =
            add_player(crowds[i], made->asset, MW_INSTANCE_PALETTE, 0.3 * i, (mw_detail){0});
        OK(mw_crowd_update(crowds[i], 0, &error));
        items[i] = (mw_gpu_item){.result = mw_crowd_get_result(crowds[i], player)};
    }
    assert_int_equal(items[0].result->change_counter, items[1].result->change_counter);
    /* A render thread may keep copies. */
    const mw_result copy = *items[1].result;
    items[2] = (mw_gpu_item){.result = &copy};
    assert_int_equal(pack(make_batch(made, (mw_gpu_batch_options){.capacity = 3}), 3)->pose_count,
                     2);
    mw_crowd_destroy(crowds[0]);
    mw_crowd_destroy(crowds[1]);
}

/* A few large poses, and many of another asset that each hide one of its many meshes. */
static void any_frame_within_the_options_fits(void **state) {
    (void)state;
    enum {
        MESHES = 60,
        CAPACITY = 400
    };
    static mw_gpu_item mixed[CAPACITY];
    static uint64_t hidden[CAPACITY];
    rig *wardrobe = rig_create(
        &(rig_options){.joint_count = 2, .mesh_count = MESHES, .point_count = 4, .frame_count = 2});
    mw_instance players[COUNT];
    mw_crowd *crowd = fill_crowd(players, MW_INSTANCE_PALETTE, (mw_detail){0});
    step(crowd, players);
    for (uint32_t i = 0; i < CAPACITY; i++) {
        hidden[i] = UINT64_C(1) << i % MESHES;
        mixed[i] = i < COUNT ? items[i]
                             : (mw_gpu_item){.asset = wardrobe->asset,
                                             .hidden_words = &hidden[i],
                                             .hidden_word_count = 1};
    }
    const mw_asset *assets[] = {made->asset, wardrobe->asset};
    mw_gpu_batch_options options = {
        .capacity = CAPACITY, .assets = assets, .asset_count = 2, .max_result_count = COUNT};
    const mw_gpu_frame *frame = NULL;
    OK(mw_gpu_batch_pack(make_batch(made, options), mixed, CAPACITY, 0, &frame, &error));
    assert_int_equal(frame->pose_count, COUNT);
    assert_int_equal(frame->draws[frame->draw_count - 1].instance_count,
                     (CAPACITY - COUNT) / MESHES * (MESHES - 1));
    mw_crowd_destroy(crowd);
    rig_destroy(wardrobe);
}

static void too_few_rows_or_results_are_an_error_and_never_a_part_of_the_frame(void **state) {
    (void)state;
    static mw_gpu_item many[420];
    const mw_gpu_frame *frame = NULL;
    mw_gpu_batch *batch =
        make_batch(made, (mw_gpu_batch_options){.capacity = COUNT_OF(many), .max_row_count = 1});
    /* An item takes five texels, and one for each list of instances that it is in. */
    for (uint64_t hidden = 0; hidden < 3; hidden++) {
        for (uint32_t i = 0; i < COUNT_OF(many); i++)
            many[i] = (mw_gpu_item){
                .asset = made->asset, .hidden_words = &hidden, .hidden_word_count = i == 0};
        uint32_t most = hidden ? (MW_GPU_ROW_TEXELS + 1) / 7 : MW_GPU_ROW_TEXELS / 6;
        OK(mw_gpu_batch_pack(batch, many, most, 0, &frame, &error));
        for (uint32_t count = most + 1; count <= COUNT_OF(many); count += 25)
            REFUSED(mw_gpu_batch_pack(batch, many, count, 0, &frame, &error), MW_ERROR_LIMIT,
                    "max_row_count");
    }
    mw_instance players[COUNT];
    mw_crowd *crowd = fill_crowd(players, MW_INSTANCE_PALETTE, (mw_detail){0});
    step(crowd, players);
    batch = make_batch(made, (mw_gpu_batch_options){.capacity = COUNT, .max_result_count = 1});
    REFUSED(mw_gpu_batch_pack(batch, items, COUNT, 0, &frame, &error), MW_ERROR_LIMIT,
            "max_result_count");
    mw_crowd_destroy(crowd);
}

static void there_is_one_draw_for_each_asset_lod_and_submesh(void **state) {
    (void)state;
    mw_asset *other = rig_open(made, MW_ISA_AUTO);
    const mw_asset *assets[] = {made->asset, other};
    mw_gpu_batch *batch = make_batch(
        made, (mw_gpu_batch_options){.capacity = COUNT, .assets = assets, .asset_count = 2});
    for (uint32_t i = 0; i < COUNT; i++)
        items[i] = (mw_gpu_item){.asset = i % 5 ? assets[i % 2] : NULL, .lod = i / 20};
    items[1].hidden_words = &(uint64_t){2};
    items[1].hidden_word_count = 1;
    const mw_gpu_frame *frame = pack(batch, COUNT);
    const mw_gpu_draw *draw = frame->draws;
    for (uint32_t group = 0; group < 4; group++)
        for (uint32_t i = 0; i < mw_asset_get_lod(other, group % 2)->submesh_count; i++, draw++) {
            const mw_submesh_info *part = mw_asset_get_submesh(other, group % 2, i);
            const mw_gpu_draw expected = {group / 2,
                                          group % 2,
                                          i,
                                          part->material,
                                          part->first_index,
                                          part->index_count,
                                          draw->first_instance,
                                          group == 2 && part->mesh == 1 ? 7 : 8};
            assert_memory_equal(draw, &expected, sizeof expected);
        }
    assert_int_equal(frame->draw_count, draw - frame->draws);
    assert_int_equal(pack(batch, 0)->draw_count, 0);
    mw_asset_close(other);
}

static void bad_items_are_refused_by_name(void **state) {
    (void)state;
    mw_gpu_batch *batch =
        make_batch(made, (mw_gpu_batch_options){.capacity = COUNT, .max_row_count = 1});
    const mw_gpu_frame *frame = NULL;
    mw_instance players[COUNT];
    for (uint32_t flags = 0; flags <= MW_INSTANCE_PALETTE; flags++) {
        mw_crowd *crowd = fill_crowd(players, flags, (mw_detail){0});
        step(crowd, players);
        REFUSED(mw_gpu_batch_pack(batch, items, COUNT, 0, &frame, &error),
                flags ? MW_ERROR_LIMIT : MW_ERROR_ARGUMENT,
                flags ? "max_row_count" : "MW_INSTANCE_PALETTE");
        assert_null(frame);
        if (flags)
            assert_int_equal(pack(batch, 2)->pose_count, 2);
        mw_crowd_destroy(crowd);
    }
    mw_asset *other = rig_open(made, MW_ISA_AUTO);
    const mw_gpu_item bad[] = {{.asset = other},
                               {.asset = made->asset, .lod = 2},
                               {.asset = made->asset, .hidden_word_count = 1}};
    REFUSED(mw_gpu_batch_pack(batch, bad, 1, 0, &frame, &error), MW_ERROR_MISMATCH, "not list");
    REFUSED(mw_gpu_batch_pack(batch, bad + 1, 1, 0, &frame, &error), MW_ERROR_ARGUMENT, "LOD");
    REFUSED(mw_gpu_batch_pack(batch, bad + 2, 1, 0, &frame, &error), MW_ERROR_ARGUMENT, "hidden");
    REFUSED(mw_gpu_batch_pack(batch, bad, 41, 0, &frame, &error), MW_ERROR_LIMIT, "capacity");
    REFUSED(mw_gpu_batch_pack(batch, bad, 0, NAN, &frame, &error), MW_ERROR_ARGUMENT, "finite");
    REFUSED(mw_gpu_batch_pack(NULL, bad, 0, 0, &frame, &error), MW_ERROR_ARGUMENT, "NULL");
    REFUSED(mw_gpu_batch_pack(batch, NULL, 1, 0, &frame, &error), MW_ERROR_ARGUMENT, "NULL");
    REFUSED(mw_gpu_batch_pack(batch, bad, 0, 0, NULL, &error), MW_ERROR_ARGUMENT, "NULL");
    mw_asset_close(other);
}

static void bad_options_are_refused_by_name(void **state) {
    (void)state;
    const mw_asset *asset = NULL;
    mw_gpu_batch_options options = {.struct_size = sizeof options, .assets = &asset};
    mw_gpu_batch *batch = NULL;
    REFUSED(mw_gpu_batch_init(&options, items, 9, &batch, &error), MW_ERROR_ARGUMENT, "capacity");
    options.capacity = 1;
    REFUSED(mw_gpu_batch_init(&options, items, 9, &batch, &error), MW_ERROR_ARGUMENT, "list");
    options.asset_count = 1;
    assert_int_equal(mw_gpu_batch_size_bytes(&options), 0);
    REFUSED(mw_gpu_batch_init(&options, items, 9, &batch, &error), MW_ERROR_ARGUMENT, "asset 0");
    asset = made->asset;
    REFUSED(mw_gpu_batch_init(&options, items, 9, &batch, &error), MW_ERROR_ARGUMENT, "less than");
    REFUSED(mw_gpu_batch_init(&options, NULL, SIZE_MAX, &batch, &error), MW_ERROR_ARGUMENT, "NULL");
    REFUSED(mw_gpu_batch_init(&options, items, 9, NULL, &error), MW_ERROR_ARGUMENT, "NULL");
    const mw_gpu_batch_options absurd[] = {{sizeof options, UINT32_MAX, &asset, .asset_count = 1},
                                           {sizeof options, 1, &asset, .asset_count = UINT32_MAX},
                                           {sizeof options, 1, NULL, .asset_count = 1},
                                           {sizeof options, 1, &asset, 1, .reserved = 1},
                                           {0, 1, &asset, .asset_count = 1}};
    for (size_t i = 0; i < COUNT_OF(absurd); i++)
        assert_int_equal(mw_gpu_batch_size_bytes(&absurd[i]), 0);
    mw_gpu_batch_reset(batch);
    assert_int_equal(mw_gpu_batch_count_rows(batch), 0);
}

int main(void) {
    made = rig_create(
        &(rig_options){.seed = 2, .joint_count = 90, .mesh_count = 3, .bake.lod_count = 2});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_changed_poses_are_sent_until_the_rows_run_out),
        cmocka_unit_test(a_shared_pose_is_sent_once),
        cmocka_unit_test(results_of_two_crowds_are_told_apart),
        cmocka_unit_test(any_frame_within_the_options_fits),
        cmocka_unit_test(too_few_rows_or_results_are_an_error_and_never_a_part_of_the_frame),
        cmocka_unit_test(there_is_one_draw_for_each_asset_lod_and_submesh),
        cmocka_unit_test(bad_items_are_refused_by_name),
        cmocka_unit_test(bad_options_are_refused_by_name),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_destroy(made);
    return failures;
}
