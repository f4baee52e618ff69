/* One instance's next result: choosing the moment for it, launching it and publishing it. */
#include "runtime/animator/borrowed.h"
#include "runtime/crowd/state.h"

#include <math.h>
#include <string.h>

/* A result may be published one step early, and this part of a step more for each further frame
 * that it looked ahead. With less, the ordinary unevenness of frames would have work done twice. */
#define SLACK_PER_FRAME 0.25

static const mw_moment *shown_moment(const mw_crowd *crowd, uint32_t index) {
    return &crowd->inputs[index].moments[crowd->members[index].shown_side];
}

static mw_moment *next_moment(const mw_crowd *crowd, uint32_t index) {
    return &crowd->inputs[index].moments[!crowd->members[index].shown_side];
}

/* ---- Publishing ---- */

static bool has_arrived(mw_crowd *crowd, uint32_t index, uint32_t lead) {
    double slack_seconds = crowd->recent_steps[0] * (1 + SLACK_PER_FRAME * ((double)lead - 1));
    return mw_moment_arrive(&crowd->inputs[index].animator, crowd->statistics.time_seconds,
                            slack_seconds, shown_moment(crowd, index), next_moment(crowd, index));
}

/* Takes over the caller's hold on `job`. */
static void publish(mw_crowd *crowd, uint32_t index, mw_job *job) {
    mw_member *member = &crowd->members[index];
    mw_published *published = &crowd->published[index];
    mw_store_drop(crowd, &published->job);
    mw_store_publish(crowd, job);
    *published = (mw_published){job, mw_crowd_frame(crowd), member->generation};
    member->shown_side = !member->shown_side;
}

void mw_launch_land(mw_crowd *crowd, uint32_t index) {
    mw_member *member = &crowd->members[index];
    if (has_arrived(crowd, index, member->pending_lead)) {
        mw_job *job = member->pending;
        member->pending = NULL;
        publish(crowd, index, job);
        if (job->is_edited)
            mw_edit_keep_state(crowd, job);
        member->bad_guesses = 0;
        return;
    }
    mw_store_drop(crowd, &member->pending);
    member->is_hurried = true;
    member->bad_guesses++;
}

/* ---- Launching ---- */

static mw_job_key describe(const mw_crowd *crowd, uint32_t index, const mw_forecast *forecast) {
    const mw_member *member = &crowd->members[index];
    const mw_member_inputs *inputs = &crowd->inputs[index];
    mw_job_key key = {.asset = inputs->asset,
                      .look = inputs->look,
                      .clip = MW_NONE,
                      .lod = member->lod,
                      .flags = member->flags & MW_RESULT_FLAGS};
    uint32_t clip;
    double time;
    if (!member->wants_sharing || mw_has_edits(&inputs->adjustments) ||
        inputs->adjustments.has_root || mw_animator_get_asset(&inputs->animator) != inputs->asset ||
        !mw_animator_get_single_clip(forecast->animator, forecast->ahead_seconds, &clip, &time))
        return key;
    double step = crowd->options.share_step_seconds;
    double rounded = floor(time / step + 0.5) * step;
    double duration = mw_asset_get_clip(inputs->asset, clip)->duration_seconds;
    rounded = rounded < duration ? rounded : duration;
    if (mw_moment_shift(&inputs->animator, clip, rounded - time, shown_moment(crowd, index),
                        next_moment(crowd, index))) {
        key.clip = clip;
        key.time_seconds = rounded;
    }
    return key;
}

static mw_job *make_job(mw_crowd *crowd, const mw_job_key *key, mw_job_needs needs) {
    mw_job *job = mw_store_make(crowd, key, needs);
    if (job || crowd->abandoned_count == 0)
        return job;
    /* Work that nobody wants any more is holding memory, and a wait is better than a gap. */
    mw_dispatch_wait_for_all(crowd);
    return mw_store_make(crowd, key, needs);
}

static void copy_inputs(mw_job *job, const mw_adjustments *adjustments,
                        const mw_animator *animator) {
    memcpy(&job->adjustments, adjustments, offsetof(mw_adjustments, root));
    if (adjustments->has_root)
        job->adjustments.root = adjustments->root;
    for (uint32_t stage = 0; stage < MW_EDIT_STAGES; stage++)
        if (adjustments->edits[stage])
            memcpy(job->adjustments.inputs[stage], adjustments->inputs[stage],
                   adjustments->input_bytes[stage]);
    mw_animator_copy(&job->animator, animator);
    if (job->borrowed)
        mw_borrowed_copy(&job->animator, job->borrowed);
}

/* After a bad guess it counts on no more than the latest step. After two it counts on none, so that
 * something is sure to be published. */
static double guess_step(const mw_crowd *crowd, const mw_member *member) {
    if (member->bad_guesses == 0)
        return crowd->expected_step;
    return member->bad_guesses == 1 ? fmin(crowd->expected_step, crowd->recent_steps[0]) : 0;
}

/* A job that will be ready `lead` frames from now, or NULL for want of memory. */
static mw_job *launch(mw_crowd *crowd, uint32_t index, uint32_t lead, uint32_t group) {
    mw_member *member = &crowd->members[index];
    const mw_member_inputs *inputs = &crowd->inputs[index];
    uint64_t due_frame = mw_crowd_frame(crowd) + lead;
    mw_moment *moment = next_moment(crowd, index);
    mw_forecast forecast;
    mw_moment_foresee(&inputs->animator, crowd->statistics.time_seconds,
                      lead * guess_step(crowd, member), shown_moment(crowd, index), moment,
                      &forecast);
    mw_job_key key = describe(crowd, index, &forecast);
    mw_job *job = key.clip == MW_NONE ? NULL : mw_store_share(crowd, &key, due_frame);
    member->did_share = job != NULL;
    if (job)
        return job;
    bool is_edited = mw_has_edits(&inputs->adjustments);
    mw_job_needs needs = {inputs->socket_count, is_edited ? inputs->history.state_bytes : 0,
                          key.clip == MW_NONE ? (uint32_t)mw_borrowed_size_bytes(forecast.animator)
                                              : 0};
    job = make_job(crowd, &key, needs);
    if (!job)
        return NULL;
    job->due_frame = due_frame;
    job->instance = (mw_instance){index, member->generation};
    job->ahead_seconds = forecast.ahead_seconds;
    job->skin_flags =
        crowd->options.skin_flags | (crowd->statistics.is_streaming ? MW_SKIN_STREAMING : 0);
    job->result.time_seconds = moment->time_seconds;
    if (key.clip == MW_NONE)
        copy_inputs(job, &inputs->adjustments, forecast.animator);
    if (is_edited)
        mw_edit_lend_state(crowd, job);
    mw_dispatch_gather(crowd, group, job, member->cost);
    crowd->statistics.vertices_launched += member->vertex_count;
    return job;
}

/* Nobody may look at results during an update, so one can take its place before it is made. */
static bool launch_for_now(mw_crowd *crowd, uint32_t index) {
    mw_member *member = &crowd->members[index];
    mw_published *published = &crowd->published[index];
    mw_store_drop(crowd, &member->pending);
    mw_store_drop(crowd, &published->job);
    mw_job *job = launch(crowd, index, 0, MW_GROUP_NOW);
    if (!job)
        return false;
    publish(crowd, index, job);
    member->wants_refresh = false;
    member->is_hurried = false;
    member->bad_guesses = 0;
    return true;
}

static bool launch_for_later(mw_crowd *crowd, uint32_t index) {
    mw_member *member = &crowd->members[index];
    uint32_t interval = mw_pacing_interval(member, crowd->slowdown);
    bool is_awaited = member->is_hurried || !crowd->published[index].job;
    uint32_t lead = is_awaited ? 1 : mw_pacing_book(crowd, member, interval);
    member->due_frame = mw_crowd_frame(crowd) + lead;
    member->pending_lead = (uint8_t)lead;
    member->is_hurried = false;
    if (member->flags & MW_INSTANCE_SINGLE_BUFFERED)
        return true;
    uint32_t group = interval == 1 ? MW_GROUP_NEXT : mw_slow_group(member->due_frame);
    member->pending = launch(crowd, index, lead, group);
    return member->pending != NULL;
}

static bool has_turn(const mw_crowd *crowd, const mw_member *member) {
    return member->due_frame <= mw_crowd_frame(crowd) || member->is_hurried;
}

/* A bad guess must not leave a gap, so with nothing else to show it is made again at once. */
static bool wants_now(const mw_crowd *crowd, uint32_t index) {
    const mw_member *member = &crowd->members[index];
    bool is_missing = !crowd->published[index].job;
    if (member->flags & MW_INSTANCE_SINGLE_BUFFERED && (is_missing || has_turn(crowd, member)))
        return true;
    return member->wants_refresh ||
           (is_missing && (member->flags & MW_INSTANCE_SHOW_AT_ONCE || member->bad_guesses));
}

bool mw_launch_is_due(const mw_crowd *crowd, uint32_t index) {
    const mw_member *member = &crowd->members[index];
    return has_turn(crowd, member) || wants_now(crowd, index) ||
           !(member->pending || member->flags & MW_INSTANCE_SINGLE_BUFFERED);
}

bool mw_launch_try(mw_crowd *crowd, uint32_t index) {
    if ((!wants_now(crowd, index) || launch_for_now(crowd, index)) &&
        launch_for_later(crowd, index))
        return true;
    crowd->members[index].is_hurried = true;
    return false;
}
