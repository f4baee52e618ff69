/* The events of every clip that an animator shows, and how each ranks among those clips. */
#include "runtime/animator/playback.h"

void mw_playback_get_clip_spans(const mw_playback *state, const mw_play *play, double seconds,
                                mw_time_span *spans, double *seconds_per_distance) {
    const mw_asset *asset = state->asset;
    mw_time_span span = mw_play_get_span(asset, play, 0, seconds);
    double rate = fabs(mw_play_get_rate(asset, play));
    for (uint32_t k = 0; k < play->clip_count; k++) {
        spans[k] = span;
        seconds_per_distance[k] = rate > 0 ? 1 / rate : 0;
    }
    if (!play->is_space)
        return;
    mw_play later = *play;
    mw_play_follow(&later, &span);
    mw_clip_clock from[MW_BLEND_SPACE_CLIPS];
    mw_clip_clock to[MW_BLEND_SPACE_CLIPS];
    state->space_player->read_clocks(asset, play, from);
    state->space_player->read_clocks(asset, &later, to);
    for (uint32_t k = 0; k < play->clip_count; k++) {
        double duration = asset->clips[play->clips[k].clip].info.duration_seconds;
        spans[k] = mw_time_span_between(from[k].seconds, to[k].seconds, duration, true);
        spans[k].is_backward = span.is_backward;
        seconds_per_distance[k] = rate > 0 ? 1 / (rate * from[k].pace) : 0;
    }
}

static bool has_event(const mw_clip *clip, const char *name) {
    for (uint32_t i = 0; i < clip->info.event_count; i++)
        if (strcmp(clip->events[i].name, name) == 0)
            return true;
    return false;
}

/* An event of `clip`, which is one of the play's, `seconds` from now. A tie in weight goes to the
 * later clip, and so to the newer play. */
static mw_event describe(const mw_playback *state, const mw_play *play, const mw_clip_weight *clip,
                         uint32_t index, double seconds) {
    mw_event event = mw_event_describe(state->asset, clip->clip, index);
    float weight = mw_playback_get_share(state, play, seconds) * clip->weight;
    float layer_weight = mw_playback_get_layer(state, play->layer).weight;
    event.weight = weight * layer_weight;
    event.layer = play->layer;
    event.flags |= play->role == MW_ROLE_FADING ? MW_EVENT_FADING_OUT : 0;
    if (layer_weight == 0)
        event.flags &= ~(uint32_t)(MW_EVENT_HEAVIEST | MW_EVENT_HEAVIEST_OF_NAME);
    bool is_later = false;
    for (const mw_play *other = state->plays; other < state->plays + state->play_count; other++) {
        if (other->layer != play->layer || other->role == MW_ROLE_WAITING)
            continue;
        float share = mw_playback_get_share(state, other, seconds);
        for (const mw_clip_weight *rival = other->clips; rival < other->clips + other->clip_count;
             rival++) {
            float rival_weight = share * rival->weight;
            if (rival_weight > weight || (rival_weight == weight && is_later)) {
                event.flags &= ~(uint32_t)MW_EVENT_HEAVIEST;
                if (has_event(&state->asset->clips[rival->clip], event.name))
                    event.flags &= ~(uint32_t)MW_EVENT_HEAVIEST_OF_NAME;
            }
            is_later = is_later || rival == clip;
        }
    }
    return event;
}

/* One clip of one play, with events to come. */
typedef struct event_source {
    mw_event_cursor cursor;
    const mw_play *play;
    const mw_clip_weight *clip;
    double seconds_per_distance;
} event_source;

static uint32_t list_sources(const mw_playback *state, double seconds, event_source *sources) {
    uint32_t count = 0;
    for (const mw_play *play = state->plays; play < state->plays + state->play_count; play++) {
        if (play->role == MW_ROLE_WAITING)
            continue;
        mw_time_span spans[MW_ANIMATOR_BLEND_CLIPS];
        double seconds_per_distance[MW_ANIMATOR_BLEND_CLIPS];
        mw_playback_get_clip_spans(state, play, seconds, spans, seconds_per_distance);
        for (uint32_t k = 0; k < play->clip_count; k++) {
            const mw_clip *clip = &state->asset->clips[play->clips[k].clip];
            mw_event_cursor cursor = mw_event_cursor_start(clip, &spans[k], play->is_fresh);
            if (!cursor.is_done)
                sources[count++] =
                    (event_source){cursor, play, &play->clips[k], seconds_per_distance[k]};
        }
    }
    return count;
}

static double seconds_until(const event_source *source) {
    return source->cursor.distance * source->seconds_per_distance;
}

/* NULL when all are done. A tie goes to the first. */
static event_source *find_earliest(event_source *sources, uint32_t count) {
    event_source *earliest = NULL;
    for (uint32_t i = 0; i < count; i++)
        if (!sources[i].cursor.is_done &&
            (!earliest || seconds_until(&sources[i]) < seconds_until(earliest)))
            earliest = &sources[i];
    return earliest;
}

void mw_playback_deliver_events(const mw_playback *state, double seconds,
                                mw_event_function *on_event, void *context) {
    event_source sources[(MW_ANIMATOR_FADES + MW_ANIMATOR_LAYERS) * MW_ANIMATOR_BLEND_CLIPS];
    uint32_t count = list_sources(state, seconds, sources);
    for (event_source *source = find_earliest(sources, count); source;
         source = find_earliest(sources, count)) {
        mw_event event = describe(state, source->play, source->clip, source->cursor.index,
                                  seconds_until(source));
        on_event(context, &event);
        mw_event_cursor_next(&source->cursor);
    }
}

static void list_active(const mw_playback *state, const mw_play *play, mw_event_function *on_event,
                        void *context) {
    mw_clip_moment moments[MW_ANIMATOR_BLEND_CLIPS];
    mw_playback_get_moments(state, play, 1, moments);
    for (uint32_t k = 0, count = play->clip_count; k < count; k++) {
        const mw_clip *clip = &state->asset->clips[moments[k].clip];
        for (uint32_t i = 0; i < clip->info.event_count; i++)
            if (mw_event_is_active(clip, i, moments[k].time_seconds, play->loops)) {
                mw_event event = describe(state, play, &play->clips[k], i, 0);
                on_event(context, &event);
            }
    }
}

mw_status mw_animator_list_active_events(const mw_animator *animator, mw_event_function *on_event,
                                         void *context, mw_error *error) {
    mw_status status = mw_check_animator(animator, error);
    if (status != MW_OK)
        return status;
    if (!on_event)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the event function is NULL");
    /* From a copy, since the callback may steer the animator. */
    mw_playback state;
    mw_playback_copy(&state, mw_playback_of(animator));
    for (uint32_t i = 0; i < state.play_count; i++)
        if (state.plays[i].role != MW_ROLE_WAITING)
            list_active(&state, &state.plays[i], on_event, context);
    return MW_OK;
}
