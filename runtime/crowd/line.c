/* Who gets memory when there is not enough for all.
 *
 * The instances that are due are served alternately from two orders: the most important, and the
 * longest waiting of those that are overdue. So the least important slow down first, and half of
 * all buffers are there to see that nobody stops. */
#include "runtime/crowd/state.h"

/* Published results hold their memory until they are replaced, which takes more memory. So that
 * they cannot jam the arena, the least important give way if less than this part is left moving. */
#define MOVING_DIVISOR 8u

typedef struct server {
    mw_crowd *crowd;
    uint32_t end_important;   /* in `ranked`; those from here on have been asked to give way */
    uint32_t next_overdue;    /* in `waiting` */
    uint32_t longest_waiting; /* of the overdue; MW_NONE if there are none, or it has asked */
    uint64_t most_held_bytes;
} server;

/* ---- Lining up ---- */

/* Keeps those that were turned away, unless they have since been removed or hidden. */
static void close_gaps(mw_crowd *crowd) {
    mw_line *line = &crowd->line;
    uint32_t count = 0;
    for (uint32_t i = 0; i < line->count; i++) {
        mw_member *member = &crowd->members[line->waiting[i]];
        member->is_in_line = member->is_in_line && mw_member_is_live(member) && member->is_visible;
        member->has_asked = false;
        if (member->is_in_line)
            line->waiting[count++] = line->waiting[i];
    }
    line->count = count;
}

static void line_up(mw_crowd *crowd, bool is_short) {
    mw_crowd_statistics *statistics = &crowd->statistics;
    /* The last to join are the first to go without, so the starting point moves on. */
    if (is_short)
        crowd->line.first_index = crowd->line.waiting[0];
    statistics->instance_count = crowd->live_count;
    statistics->hidden_count = crowd->live_count;
    uint32_t place = 0;
    while (place < crowd->awake_count && crowd->awake[place] < crowd->line.first_index)
        place++;
    for (uint32_t left = crowd->awake_count; left > 0; left--, place++) {
        place = place < crowd->awake_count ? place : 0;
        uint32_t i = crowd->awake[place];
        if (crowd->activities[i] != MW_ACTIVITY_AWAKE)
            continue;
        mw_member *member = &crowd->members[i];
        statistics->hidden_count--;
        statistics->slowed_count += mw_pacing_interval(member, crowd->slowdown) > member->interval;
        if (member->is_in_line)
            continue;
        if (!mw_launch_is_due(crowd, i)) {
            statistics->skipped_count++;
            continue;
        }
        member->is_in_line = true;
        member->has_asked = false;
        crowd->line.waiting[crowd->line.count++] = i;
        /* Otherwise it would free its buffer only to take it straight back, out of turn. */
        if (is_short && member->flags & MW_INSTANCE_SINGLE_BUFFERED)
            mw_store_drop(crowd, &crowd->published[i].job);
    }
}

/* A counting sort, which leaves equals in the order that they have waited. */
static void rank(mw_crowd *crowd) {
    mw_line *line = &crowd->line;
    uint32_t ends[MW_CROWD_MAX_IMPORTANCE + 1] = {0};
    for (uint32_t i = 0; i < line->count; i++)
        ends[crowd->members[line->waiting[i]].importance]++;
    for (uint32_t importance = MW_CROWD_MAX_IMPORTANCE; importance-- > 0;)
        ends[importance] += ends[importance + 1];
    for (uint32_t i = line->count; i-- > 0;)
        line->ranked[--ends[crowd->members[line->waiting[i]].importance]] = line->waiting[i];
}

/* ---- Serving ---- */

/* With frames in flight, memory that one update takes comes back several updates later. If it took
 * all there is, the updates in between would have none even for the most important. So each takes
 * its share, and a little more, to find out whether memory is still short. */
static int64_t choose_ration(const mw_crowd *crowd, bool is_short) {
    const mw_line *line = &crowd->line;
    uint64_t round_frames = crowd->options.frames_in_flight + 1;
    if (!is_short || round_frames == 1 || mw_crowd_frame(crowd) > line->full_frame + round_frames)
        return INT64_MAX;
    /* An engine's allocator may refuse once without being full. */
    if (crowd->options.buffers && !line->has_recurred)
        return INT64_MAX;
    uint64_t moving =
        line->full_bytes > crowd->shown_bytes ? line->full_bytes - crowd->shown_bytes : 0;
    uint64_t share = moving / round_frames;
    return (int64_t)(share + share / (2 * round_frames));
}

static uint64_t age_of(const mw_crowd *crowd, uint32_t index) {
    return mw_crowd_frame(crowd) - crowd->published[index].frame;
}

static bool is_overdue(const mw_crowd *crowd, uint32_t index) {
    return !crowd->published[index].job ||
           age_of(crowd, index) >= crowd->members[index].lifetime_frames / 2u;
}

/* Takes the result from one less important instance, if the arena is jammed. */
static bool make_way(server *serving, uint32_t importance) {
    mw_crowd *crowd = serving->crowd;
    if (crowd->statistics.held_bytes > serving->most_held_bytes)
        serving->most_held_bytes = crowd->statistics.held_bytes;
    if (crowd->shown_bytes <= serving->most_held_bytes - serving->most_held_bytes / MOVING_DIVISOR)
        return false;
    for (; serving->end_important > 0; serving->end_important--) {
        uint32_t index = crowd->line.ranked[serving->end_important - 1];
        mw_job **shown = &crowd->published[index].job;
        if (crowd->members[index].importance >= importance)
            return false;
        if (*shown && (*shown)->holder_count == 1 && age_of(crowd, index) > 0) {
            mw_store_drop(crowd, shown);
            return true;
        }
    }
    return false;
}

/* Small results would take every gap before it grew large enough for a large one. So the arena
 * saves up for the instance that has waited longest, and only one that is ahead of it in this
 * update may draw on the savings. */
static bool find_memory(server *serving, uint32_t index) {
    mw_crowd *crowd = serving->crowd;
    if (mw_launch_try(crowd, index))
        return true;
    if (serving->longest_waiting != MW_NONE && crowd->arena.withheld_bytes) {
        mw_arena_stop_withholding(&crowd->arena);
        if (mw_launch_try(crowd, index))
            return true;
    }
    while (make_way(serving, crowd->members[index].importance))
        if (mw_launch_try(crowd, index))
            return true;
    return false;
}

static void serve(server *serving, uint32_t index) {
    mw_crowd *crowd = serving->crowd;
    mw_member *member = &crowd->members[index];
    uint64_t counter_before = crowd->change_counter;
    member->has_asked = true;
    member->is_in_line = !find_memory(serving, index);
    if (member->is_in_line)
        crowd->statistics.starved_count++;
    else if (crowd->change_counter == counter_before)
        crowd->statistics.shared_count++;
    else
        crowd->statistics.updated_count++;
    if (index != serving->longest_waiting)
        return;
    serving->longest_waiting = MW_NONE;
    mw_arena_stop_withholding(&crowd->arena);
    crowd->line.awaited_bytes = member->is_in_line ? crowd->line.refused_bytes : 0;
    if (crowd->line.awaited_bytes)
        mw_arena_withhold(&crowd->arena, crowd->line.awaited_bytes);
}

/* The longest waiting of the overdue that have yet to ask, or MW_NONE. */
static uint32_t find_overdue(server *serving) {
    const mw_crowd *crowd = serving->crowd;
    for (; serving->next_overdue < crowd->line.count; serving->next_overdue++) {
        uint32_t index = crowd->line.waiting[serving->next_overdue];
        if (!crowd->members[index].has_asked && is_overdue(crowd, index))
            return index;
    }
    return MW_NONE;
}

void mw_line_serve(mw_crowd *crowd) {
    mw_line *line = &crowd->line;
    close_gaps(crowd);
    bool is_short = line->count > 0;
    line_up(crowd, is_short);
    rank(crowd);
    line->ration_bytes = choose_ration(crowd, is_short);
    server serving = {.crowd = crowd, .end_important = line->count};
    serving.longest_waiting = find_overdue(&serving);
    if (serving.longest_waiting != MW_NONE && line->awaited_bytes)
        mw_arena_withhold(&crowd->arena, line->awaited_bytes);
    line->awaited_bytes = 0;
    for (uint32_t i = 0; i < line->count; i++) {
        if (i + MW_PREFETCH_MEMBERS < line->count)
            mw_crowd_prefetch(crowd, line->ranked[i + MW_PREFETCH_MEMBERS]);
        uint32_t index = line->ranked[i];
        if (crowd->members[index].has_asked)
            continue;
        serve(&serving, index);
        index = find_overdue(&serving);
        if (index != MW_NONE)
            serve(&serving, index);
    }
    mw_arena_stop_withholding(&crowd->arena);
}
