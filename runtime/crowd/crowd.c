/* Making, inspecting and ending a crowd. */
#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/crowd/state.h"
#include "runtime/platform/pages.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define DEFAULT_SHARE_STEP (1.0 / 30)
#define MIN_SHARE_STEP 1e-6
/* Far past any real need, and small enough that adding up the parts cannot overflow. */
#define MAX_PART_BYTES ((uint64_t)1 << 48)
#define MAX_INSTANCE_ROOM (1u << 24)

static mw_status check_numbers(const mw_crowd_options *options, mw_error *error) {
    if (options->capacity == 0 || options->capacity > MW_CROWD_MAX_INSTANCES)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "capacity is %" PRIu32 "; set it to the most instances, from 1 to %u",
                       options->capacity, MW_CROWD_MAX_INSTANCES);
    if (options->frames_in_flight > MW_CROWD_MAX_INTERVAL)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "frames_in_flight is %" PRIu32 "; it may be at most %u",
                       options->frames_in_flight, MW_CROWD_MAX_INTERVAL);
    if (mw_layout_size_bytes((mw_layout)options->layout) == 0)
        return mw_fail(error, MW_ERROR_ARGUMENT, "layout is %" PRIu32 ", which is no mw_layout",
                       options->layout);
    if (options->stores > MW_STORES_STREAMING)
        return mw_fail(error, MW_ERROR_ARGUMENT, "stores is %" PRIu32 ", which is no mw_stores",
                       options->stores);
    if (options->skin_flags & ~(uint32_t)(MW_SKIN_RAW_NORMALS | MW_SKIN_EXACT_NORMALS))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "skin_flags may hold only MW_SKIN_RAW_NORMALS and MW_SKIN_EXACT_NORMALS; "
                       "streaming is chosen by `stores`");
    double step = options->share_step_seconds;
    if (step != 0 && !(step >= MIN_SHARE_STEP && isfinite(step)))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "share_step_seconds is %g; it must be finite and at least %g", step,
                       MIN_SHARE_STEP);
    if (options->arena_bytes > MAX_PART_BYTES || options->max_pose_bytes > MAX_PART_BYTES)
        return mw_fail(error, MW_ERROR_ARGUMENT, "arena_bytes or max_pose_bytes is over 256 TiB");
    if (options->max_mesh_count > MAX_INSTANCE_ROOM ||
        options->max_preset_morphs > MAX_INSTANCE_ROOM ||
        options->max_edit_state_bytes > MAX_INSTANCE_ROOM)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "max_mesh_count, max_preset_morphs and max_edit_state_bytes may each be at "
                       "most %u",
                       MAX_INSTANCE_ROOM);
    if (options->change_counter_base >> 63)
        return mw_fail(error, MW_ERROR_ARGUMENT, "change_counter_base must be below 2^63");
    if (options->flags & ~(uint64_t)MW_CROWD_SYSTEM_ARENA)
        return mw_fail(error, MW_ERROR_ARGUMENT, "mw_crowd_options sets an unknown flag");
    if (options->reserved)
        return mw_fail(error, MW_ERROR_ARGUMENT, "`reserved` must be 0");
    return MW_OK;
}

static mw_status choose_scheduler(const mw_crowd_options *options, mw_scheduler *scheduler,
                                  mw_error *error) {
    if (!options->scheduler) {
        scheduler->thread_count = options->pool ? mw_pool_thread_count(options->pool) : 1;
        return MW_OK;
    }
    if (options->pool)
        return mw_fail(error, MW_ERROR_ARGUMENT, "give the crowd a pool or a scheduler, not both");
    mw_status status =
        mw_options_read(scheduler, sizeof *scheduler, options->scheduler, "mw_scheduler", error);
    if (status != MW_OK)
        return status;
    if (!scheduler->submit || !scheduler->wait || scheduler->thread_count == 0 ||
        scheduler->thread_count > MW_POOL_MAX_THREADS)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the scheduler needs submit, wait and a thread_count from 1 to %u",
                       MW_POOL_MAX_THREADS);
    return MW_OK;
}

static uint32_t choose_mesh_count(const mw_crowd_options *options) {
    uint32_t most = options->max_mesh_count;
    for (uint32_t i = 0; !options->max_mesh_count && options->assets && i < options->asset_count;
         i++) {
        const mw_asset_info *info = mw_asset_get_info(options->assets[i]);
        if (info && 2 * info->mesh_count > most)
            most = 2 * info->mesh_count;
    }
    return most > MW_CROWD_MAX_HIDEABLE_MESHES ? most : MW_CROWD_MAX_HIDEABLE_MESHES;
}

static mw_status make_room_for_assets(mw_crowd_options *options, mw_error *error) {
    uint64_t pose_bytes = 0;
    uint64_t job_bytes = 0;
    for (uint32_t i = 0; options->assets && i < options->asset_count; i++) {
        const mw_asset *asset = options->assets[i];
        if (!asset)
            return mw_fail(error, MW_ERROR_ARGUMENT, "assets[%" PRIu32 "] is NULL", i);
        size_t measured = mw_store_measure(options, asset);
        job_bytes = measured > job_bytes ? measured : job_bytes;
        measured = mw_pose_size_bytes(asset);
        pose_bytes = measured > pose_bytes ? measured : pose_bytes;
    }
    if (pose_bytes == 0)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the crowd needs `assets` and `asset_count`, to know what to make room for");
    if (options->max_pose_bytes == 0)
        options->max_pose_bytes = 2 * pose_bytes;
    options->max_pose_bytes += (0 - options->max_pose_bytes) % MW_ALIGNMENT;
    /* One shown, one in flight and those retiring; an eighth more covers gaps between sizes. */
    uint64_t job_count = (uint64_t)options->capacity * (2 + options->frames_in_flight);
    job_count += job_count / 8 + 1;
    if (options->arena_bytes == 0)
        options->arena_bytes =
            job_bytes < MAX_PART_BYTES / job_count ? job_count * job_bytes : MAX_PART_BYTES;
    options->assets = NULL;
    return MW_OK;
}

static mw_status settle_options(mw_crowd *crowd, const mw_crowd_options *given, mw_error *error) {
    mw_crowd_options *options = &crowd->options;
    mw_status status = mw_options_read(options, sizeof *options, given, "mw_crowd_options", error);
    if (status == MW_OK)
        status = check_numbers(options, error);
    if (status == MW_OK)
        status = choose_scheduler(options, &crowd->scheduler, error);
    if (status == MW_OK)
        status = mw_allocator_choose(options->allocator, &crowd->allocator, error);
    if (status == MW_OK)
        status = mw_allocator_choose(options->buffers, &crowd->buffers, error);
    if (status != MW_OK)
        return status;
    if (options->share_step_seconds == 0)
        options->share_step_seconds = DEFAULT_SHARE_STEP;
    if (!options->allocator && options->arena_bytes == 0)
        options->flags |= MW_CROWD_SYSTEM_ARENA;
    crowd->change_counter = options->change_counter_base;
    while (crowd->bucket_mask < options->capacity)
        crowd->bucket_mask = crowd->bucket_mask * 2 + 1;
    options->max_mesh_count = choose_mesh_count(options);
    return make_room_for_assets(options, error);
}

/* Gives the next part of a block at `start`; with no `start` it only adds up the sizes. */
static void *carve(char *start, uint64_t *used_bytes, uint64_t count, uint64_t item_bytes) {
    void *part = start ? start + *used_bytes : NULL;
    *used_bytes += (count * item_bytes + MW_ALIGNMENT - 1) / MW_ALIGNMENT * MW_ALIGNMENT;
    return part;
}

/* One block holds all but a system's arena. What comes before `inputs` must start as zeroes. */
static uint64_t carve_parts(mw_crowd *crowd, char *start) {
    const mw_crowd_options *options = &crowd->options;
    uint64_t used = mw_align_size(sizeof *crowd);
    crowd->members = carve(start, &used, options->capacity, sizeof(mw_member));
    crowd->published = carve(start, &used, options->capacity, sizeof(mw_published));
    crowd->buckets = carve(start, &used, crowd->bucket_mask + 1, sizeof(mw_job *));
    crowd->inputs = carve(start, &used, options->capacity, sizeof(mw_member_inputs));
    crowd->activities = carve(start, &used, options->capacity, sizeof(uint8_t));
    crowd->motions = carve(start, &used, options->capacity, sizeof(mw_motion));
    crowd->looks = carve(start, &used, options->capacity + 1, mw_crowd_look_room(options));
    crowd->edit_states = carve(start, &used, options->capacity, options->max_edit_state_bytes);
    crowd->awake = carve(start, &used, options->capacity, sizeof(uint32_t));
    crowd->line.waiting = carve(start, &used, options->capacity, sizeof(uint32_t));
    crowd->line.ranked = carve(start, &used, options->capacity, sizeof(uint32_t));
    crowd->scratch = carve(start, &used, crowd->scheduler.thread_count,
                           MW_SCRATCH_POSES * options->max_pose_bytes);
    if (options->flags & MW_CROWD_SYSTEM_ARENA)
        return used;
    crowd->arena.start = carve(start, &used, 1, options->arena_bytes);
    crowd->arena.size_bytes = (size_t)options->arena_bytes;
    return used;
}

mw_status mw_crowd_create(const mw_crowd_options *options, mw_crowd **crowd, mw_error *error) {
    if (!crowd)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the address to store the crowd at is NULL");
    *crowd = NULL;
    mw_crowd draft = {.first_free = MW_NONE};
    mw_status status = settle_options(&draft, options, error);
    if (status != MW_OK)
        return status;
    uint64_t arena_bytes = draft.options.arena_bytes;
    bool reserves = draft.options.flags & MW_CROWD_SYSTEM_ARENA;
    if (reserves &&
        !(arena_bytes < SIZE_MAX / 2 && mw_arena_reserve(&draft.arena, (size_t)arena_bytes)))
        return mw_fail(error, MW_ERROR_MEMORY,
                       "the system refused %" PRIu64
                       " bytes of address space for the arena; lower arena_bytes or capacity",
                       arena_bytes);
    uint64_t size_bytes = carve_parts(&draft, NULL);
    mw_crowd *made =
        size_bytes < SIZE_MAX ? mw_allocate(&draft.allocator, (size_t)size_bytes, NULL) : NULL;
    if (!made) {
        mw_arena_release(&draft.arena);
        return mw_fail(error, MW_ERROR_MEMORY,
                       "the allocator refused %" PRIu64 " bytes, of which the arena is %" PRIu64
                       "; lower arena_bytes or capacity",
                       size_bytes, reserves ? 0 : arena_bytes);
    }
    if (!draft.options.allocator)
        mw_pages_prefer_huge(made, (size_t)size_bytes);
    *made = draft;
    made->options.buffers = draft.options.buffers ? &made->buffers : NULL;
    made->statistics.allocated_bytes = carve_parts(made, (char *)made);
    memset(made->members, 0, (size_t)((char *)made->inputs - (char *)made->members));
    mw_dispatch_init(made);
    *crowd = made;
    return MW_OK;
}

void mw_crowd_destroy(mw_crowd *crowd) {
    if (!crowd)
        return;
    for (uint32_t i = 0; i < crowd->member_end; i++)
        mw_store_drop(crowd, &crowd->members[i].pending);
    mw_dispatch_wait_for_all(crowd);
    mw_store_clear(crowd);
    mw_arena_release(&crowd->arena);
    mw_allocator allocator = crowd->allocator;
    mw_release(&allocator, crowd, (size_t)crowd->statistics.allocated_bytes);
}

mw_status mw_crowd_require_idle(const mw_crowd *crowd, mw_error *error) {
    if (!crowd)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the crowd is NULL");
    if (crowd->is_updating)
        return mw_fail(error, MW_ERROR_STATE,
                       "this call is inside mw_crowd_update; make it once the update returns");
    return MW_OK;
}

mw_status mw_crowd_report(mw_crowd *crowd, mw_error *error) {
    mw_status status = crowd->failure.status;
    if (status != MW_OK && error)
        *error = crowd->failure;
    crowd->failure.status = MW_OK;
    return status;
}

mw_status mw_crowd_finish(mw_crowd *crowd, mw_error *error) {
    mw_status status = mw_crowd_require_idle(crowd, error);
    if (status != MW_OK)
        return status;
    mw_dispatch_wait_for_all(crowd);
    return mw_crowd_report(crowd, error);
}

mw_status mw_crowd_set_budget(mw_crowd *crowd, uint64_t vertex_count, mw_error *error) {
    if (!crowd)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the crowd is NULL");
    crowd->budget_vertices = vertex_count;
    return MW_OK;
}

bool mw_crowd_uses_asset(const mw_crowd *crowd, const mw_asset *asset) {
    if (!crowd)
        return false;
    for (uint32_t i = 0; i < crowd->member_end; i++)
        if (mw_member_is_live(&crowd->members[i]) && crowd->inputs[i].asset == asset)
            return true;
    for (const mw_job *job = NULL; (job = mw_arena_next(&crowd->arena, job));)
        if (job->key.asset == asset)
            return true;
    return false;
}

const mw_result *mw_crowd_get_result(const mw_crowd *crowd, mw_instance instance) {
    if (!crowd || instance.index >= crowd->options.capacity)
        return NULL;
    const mw_published *published = &crowd->published[instance.index];
    const mw_job *job = published->generation == instance.generation ? published->job : NULL;
    return job && job->status == MW_OK ? &job->result : NULL;
}

const mw_matrix *mw_result_get_socket(const mw_result *result, uint32_t joint) {
    for (uint32_t i = 0; result && i < result->socket_count; i++)
        if (result->sockets[i].joint == joint)
            return &result->sockets[i].matrix;
    return NULL;
}

bool mw_result_is_mesh_hidden(const mw_result *result, uint32_t mesh) {
    return result && mesh / MW_WORD_MESHES < result->hidden_word_count &&
           result->hidden_words[mesh / MW_WORD_MESHES] >> mesh % MW_WORD_MESHES & 1;
}

mw_status mw_crowd_read_statistics(const mw_crowd *crowd, mw_crowd_statistics *statistics,
                                   mw_error *error) {
    if (!crowd)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the crowd is NULL");
    mw_crowd_statistics ours = crowd->statistics;
    ours.peak_arena_bytes = crowd->arena.peak_bytes;
    ours.allocated_bytes += crowd->arena.committed_bytes;
    return mw_result_write(statistics, &ours, sizeof ours, "mw_crowd_statistics", error);
}
