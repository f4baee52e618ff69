/* The baked file as a whole. */
#include "format/filter.h"
#include "tests/support/rig_measure.h"

static const rig_options everything = {.mesh_count = 2,
                                       .clip_count = 5,
                                       .frame_count = 70,
                                       .morph_count = 2,
                                       .uv_set_count = 2,
                                       .motion = RIG_MIXED,
                                       .dual_quaternions = true,
                                       .bake.lod_count = 2};

static void bytes_do_not_depend_on_the_thread_count(void **state) {
    (void)state;
    static const uint32_t worker_counts[] = {1, 3, 8};
    rig_options options = everything;
    options.bake.zstd_level = 3;
    rig *alone = rig_create(&options);
    for (size_t i = 0; i < COUNT_OF(worker_counts); i++) {
        mw_pool_options pool = {.struct_size = sizeof pool, .worker_count = worker_counts[i]};
        assert_ok(mw_pool_create(&pool, &options.bake.pool, NULL));
        rig *made = rig_create(&options);
        mw_pool_destroy(options.bake.pool);
        assert_int_equal(made->file.size_bytes, alone->file.size_bytes);
        assert_memory_equal(made->file.bytes, alone->file.bytes, alone->file.size_bytes);
        rig_destroy(made);
    }
    rig_destroy(alone);
}

static void a_zstd_file_is_smaller_and_poses_alike(void **state) {
    (void)state;
    rig_options options = everything;
    rig *plain = rig_create(&options);
    options.bake.zstd_level = BAKE_DEFAULT_ZSTD_LEVEL;
    rig *packed = rig_create(&options);
    assert_true(packed->file.size_bytes < plain->file.size_bytes);
    for (uint32_t step = 0; step < 50; step++)
        assert_memory_equal(rig_skin_at(packed, packed->asset, step % 5, step * 0.047),
                            rig_skin_at(plain, plain->asset, step % 5, step * 0.047),
                            rig_vertex_count(plain) * sizeof(rig_skinned));
    uint32_t last = mw_asset_get_info(plain->asset)->lod_count - 1;
    const mw_lod_info *lod = mw_asset_get_lod(plain->asset, last);
    assert_memory_equal(mw_asset_get_lod(packed->asset, last)->indices, lod->indices,
                        lod->index_count * lod->index_size_bytes);
    rig_destroy(plain);
    rig_destroy(packed);
}

static void every_filter_is_undone_at_any_size(void **state) {
    (void)state;
    uint8_t original[300];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof original; i++)
        original[i] = (uint8_t)(test_random(&seed) * 256);
    for (mwf_filter filter = 0; filter < MWF_FILTER_COUNT; filter++)
        for (size_t size_bytes = 0; size_bytes <= sizeof original; size_bytes++) {
            uint8_t filtered[sizeof original];
            uint8_t restored[sizeof original] = {0};
            mwf_filter_apply(filter, original, filtered, size_bytes);
            mwf_filter_undo(filter, filtered, restored, size_bytes);
            assert_memory_equal(restored, original, size_bytes);
        }
}

typedef struct progress {
    double clips_done;
    double latest; /* the stage, plus half of its fraction */
    bool went_back;
} progress;

static void note_progress(void *context, mw_bake_stage stage, double fraction) {
    progress *seen = context;
    double now = stage + fraction / 2;
    *seen = (progress){stage == MW_BAKE_CLIPS ? fraction : seen->clips_done, now,
                       seen->went_back || now < seen->latest};
}

static void progress_rises_to_the_whole(void **state) {
    (void)state;
    progress seen = {0};
    rig_destroy(rig_create(&(rig_options){
        .clip_count = 3, .bake = {.progress = note_progress, .progress_context = &seen}}));
    assert_false(seen.went_back);
    assert_near(seen.clips_done, 1, 0);
    assert_near(seen.latest, MW_BAKE_WRITING, 0);
}

static uint64_t hash_after(const char *name, uint32_t parent, uint32_t clip_count) {
    rig *made = rig_draft(&(rig_options){.clip_count = clip_count});
    made->source.nodes[5].name = name;
    made->source.nodes[5].parent = parent;
    rig_bake(made);
    uint64_t hash = mw_asset_get_info(made->asset)->skeleton_hash;
    rig_destroy(made);
    return hash;
}

static void the_skeleton_hash_follows_names_and_parents_alone(void **state) {
    (void)state;
    assert_int_equal(hash_after("hand", 4, 1), hash_after("hand", 4, 2));
    assert_int_not_equal(hash_after("hand", 4, 1), hash_after("foot", 4, 1));
    assert_int_not_equal(hash_after("hand", 4, 1), hash_after("hand", 3, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_do_not_depend_on_the_thread_count),
        cmocka_unit_test(a_zstd_file_is_smaller_and_poses_alike),
        cmocka_unit_test(every_filter_is_undone_at_any_size),
        cmocka_unit_test(progress_rises_to_the_whole),
        cmocka_unit_test(the_skeleton_hash_follows_names_and_parents_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
