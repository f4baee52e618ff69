/* One frame: advance, wait for what is due, publish it, and launch more. */
#include "runtime/base/error.h"
#include "runtime/crowd/state.h"

#include <inttypes.h>
#include <math.h>

/* Ordinary stores win while the results fit the last-level cache. They also gain from each further
 * core, which streaming stores do not, so more threads put the switch later. */
#define CACHED_BYTES_PER_THREAD (16u << 20)
#define MAX_CACHED_BYTES (32u << 20)
/* The arena gives back memory that it has not needed for this many frames. */
#define FRAMES_PER_TRIM 256u
/* Most of these are not due, and take no time. */
#define PREFETCH_AWAKE 32u

/* The median of the last three steps, so that one long frame does not throw poses far ahead; or the
 * mean of four if that is less, as when every other step is 0. A first step is often a load, so it
 * counts only until there is a second. */
static void predict_step(mw_crowd *crowd, double seconds) {
    double *steps = crowd->recent_steps;
    uint64_t frame = mw_crowd_frame(crowd);
    double opening = frame == 1 ? seconds : fmin(seconds, steps[0]);
    for (int i = 3; i > 0; i--)
        steps[i] = frame <= 2 ? opening : steps[i - 1];
    steps[0] = seconds;
    double median = fmax(fmin(steps[0], steps[1]), fmin(fmax(steps[0], steps[1]), steps[2]));
    crowd->expected_step = fmin(median, ((steps[0] + steps[1]) + (steps[2] + steps[3])) / 4);
}

static bool should_stream(const mw_crowd *crowd) {
    if (crowd->options.stores != MW_STORES_AUTO)
        return crowd->options.stores == MW_STORES_STREAMING;
    uint64_t held_bytes = crowd->statistics.held_bytes;
    return held_bytes > MAX_CACHED_BYTES ||
           held_bytes > (uint64_t)CACHED_BYTES_PER_THREAD * crowd->scheduler.thread_count;
}

/* ---- Publishing and launching ---- */

/* Everything that frees memory comes before any launch, so a full arena is a truly full one. */
static void settle(mw_crowd *crowd, uint32_t index) {
    mw_member *member = &crowd->members[index];
    mw_published *published = &crowd->published[index];
    uint64_t frame = mw_crowd_frame(crowd);
    bool starts_again = !member->is_visible || member->wants_refresh;
    if (member->pending && !starts_again && member->due_frame <= frame)
        mw_launch_land(crowd, index);
    if (published->job && (starts_again || published->generation != member->generation ||
                           frame - published->frame >= member->lifetime_frames))
        mw_store_drop(crowd, &published->job);
    if (member->pending && (starts_again || member->is_hurried))
        mw_store_drop(crowd, &member->pending);
    if (starts_again)
        member->bad_guesses = 0;
    if (member->booked_interval && !member->is_visible)
        mw_pacing_cancel(crowd, member);
    if (!mw_member_is_live(member))
        crowd->activities[index] = MW_ACTIVITY_NONE;
    else if (!member->is_visible)
        crowd->activities[index] = MW_ACTIVITY_HIDDEN;
}

/* Later passes go by this list. The jobs that are due are completed in the order of a linked list,
 * which would miss the cache on each, so they are asked for here. */
static void list_awake(mw_crowd *crowd) {
    uint64_t frame = mw_crowd_frame(crowd);
    const uint8_t *activities = crowd->activities;
    uint32_t count = 0;
    for (uint32_t i = 0, end = crowd->member_end; i < end; i++) {
        if (activities[i] != MW_ACTIVITY_AWAKE)
            continue;
        const mw_member *member = &crowd->members[i];
        crowd->awake[count++] = i;
        if (member->pending && member->due_frame == frame) {
            MW_PREFETCH(member->pending);
            MW_PREFETCH(&member->pending->status);
        }
    }
    crowd->awake_count = count;
}

MW_INLINE void prefetch_landing(const mw_crowd *crowd, uint32_t index) {
    if (crowd->members[index].due_frame != mw_crowd_frame(crowd))
        return;
    mw_crowd_prefetch(crowd, index);
    const char *shown = (const char *)crowd->published[index].job;
    if (shown)
        mw_prefetch_bytes(shown - MW_ARENA_OVERHEAD, MW_ARENA_OVERHEAD + offsetof(mw_job, mutex));
}

static void settle_all(mw_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->awake_count; i++) {
        if (i + PREFETCH_AWAKE < crowd->awake_count)
            prefetch_landing(crowd, crowd->awake[i + PREFETCH_AWAKE]);
        settle(crowd, crowd->awake[i]);
    }
}

static void submit_all(mw_crowd *crowd) {
    /* A waiter helps with any urgent work, so next frame's is held back until this frame's ends. */
    mw_dispatch_submit(crowd, MW_GROUP_NOW);
    mw_dispatch_wait(crowd, MW_GROUP_NOW);
    mw_dispatch_submit(crowd, MW_GROUP_NEXT);
    for (uint32_t lead = 1; lead <= MW_CROWD_MAX_INTERVAL; lead++)
        mw_dispatch_submit(crowd, mw_slow_group(mw_crowd_frame(crowd) + lead));
    mw_dispatch_hurry(crowd, mw_slow_group(mw_crowd_frame(crowd) + 1));
}

/* ---- The frame ---- */

static void begin_frame(mw_crowd *crowd, double seconds) {
    const mw_crowd_statistics *last = &crowd->statistics;
    crowd->statistics = (mw_crowd_statistics){.time_seconds = last->time_seconds + seconds,
                                              .frame_count = last->frame_count + 1,
                                              .held_bytes = last->held_bytes,
                                              .allocated_bytes = last->allocated_bytes};
    crowd->statistics.is_streaming = should_stream(crowd);
    predict_step(crowd, seconds);
}

static void note_starvation(mw_crowd *crowd) {
    if (crowd->statistics.starved_count && crowd->failure.status == MW_OK)
        mw_error_set(&crowd->failure, MW_ERROR_LIMIT,
                     "%" PRIu32 " instances got no buffer, with %" PRIu64
                     " bytes held; raise arena_bytes%s, or hide some",
                     crowd->statistics.starved_count, crowd->statistics.held_bytes,
                     crowd->options.buffers ? " or give `buffers` more" : "");
}

mw_status mw_crowd_update(mw_crowd *crowd, double seconds, mw_error *error) {
    mw_status status = mw_crowd_require_idle(crowd, error);
    if (status != MW_OK)
        return status;
    if (!(seconds >= 0 && isfinite(seconds * MW_CROWD_MAX_INTERVAL)))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the step is %g seconds; it must be finite and not negative", seconds);
    crowd->is_updating = true;
    /* Events come first: their callbacks still see the last frame's results and statistics. */
    mw_crowd_advance(crowd, seconds);
    begin_frame(crowd, seconds);
    list_awake(crowd);
    mw_pacing_apply_budget(crowd);
    mw_dispatch_wait(crowd, MW_GROUP_NEXT);
    mw_dispatch_wait(crowd, mw_slow_group(mw_crowd_frame(crowd)));
    /* A sparse arena merges everything, which lets its pieces move down and its end go. */
    if (crowd->statistics.held_bytes > crowd->arena.top / 2)
        mw_arena_keep_spares(&crowd->arena);
    mw_store_collect(crowd);
    settle_all(crowd);
    mw_line_serve(crowd);
    mw_arena_merge_spares(&crowd->arena);
    submit_all(crowd);
    if (mw_crowd_frame(crowd) % FRAMES_PER_TRIM == 0)
        mw_arena_trim(&crowd->arena);
    note_starvation(crowd);
    crowd->statistics.tasks_stolen = mw_dispatch_count_stolen(crowd);
    crowd->is_updating = false;
    return mw_crowd_report(crowd, error);
}
