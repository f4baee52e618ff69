#include "tests/unit/crowd/fixture.h"

#define LAZY_THREADS 3u

rig *hero;
rig *giant;

int make_hero(void **state) {
    (void)state;
    hero = rig_create(&(rig_options){
        .seed = 1, .mesh_count = 3, .point_count = 40, .clip_count = 3, .uv_set_count = 1});
    return 0;
}

int free_hero(void **state) {
    (void)state;
    rig_destroy(hero);
    return 0;
}

int make_rigs(void **state) {
    make_hero(state);
    giant = rig_create(&(rig_options){
        .seed = 2, .joint_count = 8, .mesh_count = 3, .point_count = 14000, .frame_count = 4});
    return 0;
}

int free_rigs(void **state) {
    rig_destroy(giant);
    return free_hero(state);
}

mw_pool *make_pool(uint32_t worker_count) {
    mw_pool_options options = {.struct_size = sizeof options,
                               .worker_count = MW_POOL_WORKERS(worker_count)};
    mw_pool *pool;
    assert_ok(mw_pool_create(&options, &pool, &error));
    return pool;
}

mw_crowd_options complete_options(mw_crowd_options options) {
    options.struct_size = sizeof options;
    options.capacity = options.capacity ? options.capacity : 64;
    options.asset_count = options.asset_count ? options.asset_count : 1;
    if (!options.assets)
        options.assets = (const mw_asset *const *)&hero->asset;
    return options;
}

mw_crowd *make_crowd(mw_crowd_options options) {
    options = complete_options(options);
    mw_crowd *crowd;
    assert_ok(mw_crowd_create(&options, &crowd, &error));
    return crowd;
}

mw_instance add_playing(mw_crowd *crowd, mw_instance_options options, uint32_t clip,
                        double time_seconds) {
    mw_play_options play = {.struct_size = sizeof play, .clip = clip, .time_seconds = time_seconds};
    options.struct_size = sizeof options;
    options.asset = options.asset ? options.asset : hero->asset;
    options.play = &play;
    mw_instance instance;
    assert_ok(mw_crowd_add(crowd, &options, &instance, &error));
    return instance;
}

mw_instance add_at_interval(mw_crowd *crowd, uint32_t interval) {
    return add_playing(crowd, (mw_instance_options){.detail.interval = interval}, 0, 0);
}

mw_crowd_statistics statistics_of(const mw_crowd *crowd) {
    mw_crowd_statistics statistics = {.struct_size = sizeof statistics};
    assert_ok(mw_crowd_read_statistics(crowd, &statistics, &error));
    return statistics;
}

mw_crowd_statistics run_frames(mw_crowd *crowd, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        assert_ok(mw_crowd_update(crowd, STEP, &error));
    return statistics_of(crowd);
}

const mw_result *result_of(const mw_crowd *crowd, mw_instance instance) {
    const mw_result *result = mw_crowd_get_result(crowd, instance);
    require(result, "instance %u is not drawable", (unsigned)instance.index);
    return result;
}

mw_pose *sample_looped(const mw_asset *asset, uint32_t clip, double time_seconds) {
    static char memory[1 << 16];
    mw_pose *pose;
    assert_ok(mw_pose_init(asset, memory, sizeof memory, &pose, &error));
    double duration = mw_asset_get_clip(asset, clip)->duration_seconds;
    assert_ok(mw_pose_sample(pose, clip, fmod(time_seconds, duration), &error));
    return pose;
}

void assert_matches_pose(const mw_result *result, const mw_pose *pose, mw_layout layout) {
    const mw_lod_info *lod = mw_asset_get_lod(result->asset, result->lod);
    if (result->palette) {
        assert_int_equal(result->size_bytes, lod->palette_count * sizeof(mw_matrix));
        assert_memory_equal(result->palette, mw_pose_get_palette(pose), result->size_bytes);
        return;
    }
    size_t stride = mw_layout_size_bytes(layout);
    assert_int_equal(result->vertex_count, lod->vertex_count);
    assert_int_equal(result->size_bytes, lod->vertex_count * stride);
    char *expected = test_malloc(result->size_bytes);
    mw_skin_options options = {.struct_size = sizeof options, .packing = result->packing};
    assert_ok(
        mw_skin_options_set_layout(&options, layout, expected, result->size_bytes, 0, &error));
    assert_ok(mw_skin(pose, &options, &error));
    for (uint32_t i = 0; i < mw_asset_get_info(result->asset)->mesh_count; i++) {
        const mw_mesh_info *mesh = mw_asset_get_mesh(result->asset, result->lod, i);
        size_t offset = mesh->first_vertex * stride;
        require(mw_result_is_mesh_hidden(result, i) ||
                    memcmp((const char *)result->vertices + offset, expected + offset,
                           mesh->vertex_count * stride) == 0,
                "mesh %u is not in the expected pose", (unsigned)i);
    }
    test_free(expected);
}

void assert_shows(const mw_result *result, uint32_t clip, double time_seconds) {
    mw_pose *pose = sample_looped(result->asset, clip, time_seconds);
    assert_ok(mw_pose_compute(pose, result->lod, NULL, &error));
    assert_matches_pose(result, pose, MW_LAYOUT_POSITION_NORMAL);
}

/* Each step is one to one, so any one changed word changes the hash. */
static uint64_t hash_words(const void *bytes, size_t size_bytes, uint64_t hash) {
    for (size_t at = 0; at < size_bytes; at += sizeof hash) {
        uint64_t word = 0;
        /* A copy of a constant size is a load, and any other a call. */
        if (size_bytes - at < sizeof word)
            memcpy(&word, (const char *)bytes + at, 4);
        else
            memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
        hash ^= hash >> 29;
    }
    return hash;
}

uint64_t hash_result(uint64_t hash, const mw_result *result) {
    if (!result)
        return hash * 31 + 1;
    uint64_t numbers[] = {result->change_counter, result->lod, result->hidden_meshes, result->clip};
    double times[] = {result->time_seconds, result->clip_time_seconds};
    hash = hash_words(numbers, sizeof numbers, hash);
    hash = hash_words(times, sizeof times, hash);
    hash = hash_words(&result->bounds, sizeof result->bounds, hash);
    hash = hash_words(result->sockets, result->socket_count * sizeof(mw_socket), hash);
    hash = hash_words(result->joints, result->joint_count * sizeof(mw_matrix), hash);
    hash = hash_words(result->hidden_words, result->hidden_word_count * sizeof(uint64_t), hash);
    if (result->palette)
        return hash_words(result->palette, result->size_bytes, hash);
    size_t stride = result->size_bytes / result->vertex_count;
    for (uint32_t i = 0; i < mw_asset_get_info(result->asset)->mesh_count; i++) {
        const mw_mesh_info *mesh = mw_asset_get_mesh(result->asset, result->lod, i);
        if (!mw_result_is_mesh_hidden(result, i))
            hash = hash_words((const char *)result->vertices + mesh->first_vertex * stride,
                              mesh->vertex_count * stride, hash);
    }
    return hash;
}

static void lazy_submit(void *context, uint32_t group, mw_priority priority,
                        mw_task_function *function, void *task_context, uint32_t count) {
    lazy_scheduler *lazy = context;
    require(group < MW_SCHEDULER_GROUPS && count > 0, "a bad submission");
    require(lazy->waiting_count < sizeof lazy->waiting / sizeof *lazy->waiting, "no room");
    lazy->waiting[lazy->waiting_count++] =
        (lazy_submission){function, task_context, count, group, priority};
}

static void lazy_wait(void *context, uint32_t group) {
    lazy_scheduler *lazy = context;
    for (uint32_t i = lazy->waiting_count; i-- > 0;) {
        lazy_submission submission = lazy->waiting[i];
        if (submission.group != group)
            continue;
        lazy->waiting[i] = lazy->waiting[--lazy->waiting_count];
        for (uint32_t task = submission.count; task-- > 0;)
            submission.function(submission.context, task, task + 1,
                                lazy->tasks_run++ % LAZY_THREADS);
    }
}

void lazy_scheduler_init(lazy_scheduler *lazy) {
    *lazy = (lazy_scheduler){
        .scheduler = {sizeof(mw_scheduler), LAZY_THREADS, lazy_submit, lazy_wait, lazy}};
}
