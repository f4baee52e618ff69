/* Time passing for every instance, seen or not. Most of a large crowd is hidden, and for those this
 * is the whole cost of an update. */
#include "runtime/animator/playback.h"
#include "runtime/crowd/state.h"

/* A short step is a few instructions, so its line is asked for long before. */
#define PREFETCH_ANIMATORS 24u

typedef struct event_relay {
    const mw_crowd *crowd;
    mw_instance instance;
} event_relay;

/* An instance that one of its events removes hears no more of them. */
static void relay_event(void *context, const mw_event *event) {
    const event_relay *relay = context;
    const mw_crowd *crowd = relay->crowd;
    if (crowd->members[relay->instance.index].generation == relay->instance.generation)
        crowd->options.on_event(crowd->options.event_context, relay->instance, event);
}

static void take_any_step(mw_crowd *crowd, uint32_t index, double seconds) {
    mw_member_inputs *inputs = &crowd->inputs[index];
    crowd->advancing = &crowd->members[index];
    event_relay relay = {crowd, {index, crowd->advancing->generation}};
    mw_error error;
    mw_status status = mw_animator_advance(&inputs->animator, seconds,
                                           crowd->options.on_event ? relay_event : NULL, &relay,
                                           &crowd->motions[index], &error);
    crowd->advancing = NULL;
    if (status == MW_OK)
        return;
    /* It will never get to where it was expected. */
    inputs->moments[0].mark_count = 0;
    inputs->moments[1].mark_count = 0;
    if (crowd->failure.status == MW_OK)
        crowd->failure = error;
}

static bool should_advance(mw_crowd *crowd, uint32_t index) {
    mw_activity activity = crowd->activities[index];
    if (activity == MW_ACTIVITY_NEWCOMER)
        crowd->activities[index] = MW_ACTIVITY_AWAKE;
    return activity == MW_ACTIVITY_HIDDEN ||
           (activity == MW_ACTIVITY_AWAKE && mw_member_is_live(&crowd->members[index]));
}

void mw_crowd_advance(mw_crowd *crowd, double seconds) {
    bool wants_events = crowd->options.on_event;
    for (uint32_t i = 0; i < crowd->member_end; i++) {
        if (i + PREFETCH_ANIMATORS < crowd->member_end)
            MW_PREFETCH(&crowd->inputs[i + PREFETCH_ANIMATORS].animator);
        if (!should_advance(crowd, i))
            continue;
        mw_playback *state = mw_playback_of(&crowd->inputs[i].animator);
        double position;
        if (state->has_motion || (state->has_events && wants_events) ||
            !mw_playback_find_short_step(state, seconds, &position)) {
            take_any_step(crowd, i, seconds);
            continue;
        }
        mw_playback_take_short_step(state, position);
        crowd->motions[i] = (mw_motion){{0, 0, 0}, 0};
    }
}
