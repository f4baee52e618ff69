/* When each instance launches: phases that even out the frames, and the vertex budget. */
#include "runtime/crowd/state.h"

/* A phase may be this part heavier than the lightest before its instances move. Each move costs an
 * early launch, so a crowd that is nearly even is left alone. */
#define TOLERANCE_DIVISOR 32u

void mw_pacing_cancel(mw_crowd *crowd, mw_member *member) {
    crowd->loads[member->booked_interval][member->booked_phase] -= member->booked_cost;
    member->booked_cost = 0;
    member->booked_interval = 0;
}

/* Each interval is evened out on its own, which evens out any mixture of them. */
uint32_t mw_pacing_book(mw_crowd *crowd, mw_member *member, uint32_t interval) {
    bool has_place = member->booked_interval == interval;
    mw_pacing_cancel(crowd, member);
    uint64_t *loads = crowd->loads[interval];
    uint32_t now = (uint32_t)(mw_crowd_frame(crowd) % interval);
    uint32_t phase = now;
    for (uint32_t other = 0; other < interval; other++)
        if (loads[other] < loads[phase])
            phase = other;
    if (has_place && loads[member->booked_phase] <= loads[phase] + loads[phase] / TOLERANCE_DIVISOR)
        phase = member->booked_phase;
    loads[phase] += member->cost;
    member->booked_cost = member->cost;
    member->booked_interval = (uint8_t)interval;
    member->booked_phase = (uint8_t)phase;
    return phase > now ? phase - now : phase + interval - now;
}

uint32_t mw_pacing_interval(const mw_member *member, mw_slowdown slowdown) {
    if (member->importance > slowdown.importance || member->vertex_count == 0)
        return member->interval;
    if (member->importance < slowdown.importance || slowdown.interval > member->lifetime_frames)
        return member->lifetime_frames;
    return slowdown.interval > member->interval ? slowdown.interval : member->interval;
}

/* Whether a result will be found to share is unknown, so the last launch stands in for the next. */
static bool is_spending(const mw_member *member) {
    return mw_member_is_live(member) && member->is_visible && !member->did_share;
}

/* The vertices a frame saved by a slowdown, among instances of its importance alone. */
static double saving_at(const mw_crowd *crowd, mw_slowdown slowdown) {
    double saving = 0;
    for (uint32_t i = 0; i < crowd->awake_count; i++) {
        const mw_member *member = &crowd->members[crowd->awake[i]];
        if (member->importance == slowdown.importance && is_spending(member))
            saving += (double)member->vertex_count / member->interval -
                      (double)member->vertex_count / mw_pacing_interval(member, slowdown);
    }
    return saving;
}

static uint32_t shortest_interval_saving(const mw_crowd *crowd, uint32_t importance,
                                         double excess) {
    uint32_t low = 1;
    uint32_t high = MW_CROWD_MAX_INTERVAL;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (saving_at(crowd, (mw_slowdown){importance, middle}) >= excess)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

void mw_pacing_apply_budget(mw_crowd *crowd) {
    crowd->slowdown = (mw_slowdown){0};
    if (crowd->budget_vertices == 0)
        return;
    double most_savings[MW_CROWD_MAX_IMPORTANCE + 1] = {0};
    /* Half a vertex of slack keeps rounding from slowing a crowd that fits exactly. */
    double excess = -(double)crowd->budget_vertices - 0.5;
    for (uint32_t i = 0; i < crowd->awake_count; i++) {
        const mw_member *member = &crowd->members[crowd->awake[i]];
        if (!is_spending(member))
            continue;
        double wanted = (double)member->vertex_count / member->interval;
        excess += wanted;
        most_savings[member->importance] +=
            wanted - (double)member->vertex_count / member->lifetime_frames;
    }
    if (excess <= 0)
        return;
    uint32_t importance = 0;
    while (importance < MW_CROWD_MAX_IMPORTANCE && most_savings[importance] < excess)
        excess -= most_savings[importance++];
    crowd->slowdown =
        (mw_slowdown){importance, shortest_interval_saving(crowd, importance, excess)};
}
