#include "runtime/motion/events.h"

#include "runtime/base/error.h"

/* The event that has `passed` others before it, in the direction of play. */
static uint32_t index_in_hand(const mw_event_cursor *cursor) {
    uint32_t last = cursor->clip->info.event_count - 1;
    return cursor->span.is_backward ? last - cursor->passed : cursor->passed;
}

/* How far that event lies past `position`, in the direction of play. The sign is exact. */
static double lead_over(const mw_event_cursor *cursor, double position) {
    double time = mw_stretch(cursor->clip->events[index_in_hand(cursor)].time_seconds,
                             cursor->clip->info.duration_seconds, cursor->span.length);
    return cursor->span.is_backward ? position - time : time - position;
}

static void take_event(mw_event_cursor *cursor) {
    const mw_time_span *span = &cursor->span;
    if (cursor->passed == cursor->clip->info.event_count) {
        cursor->passed = 0;
        cursor->cycle++;
    }
    double last_cycle = fabs(span->wraps);
    cursor->is_done = cursor->clip->info.event_count == 0 || cursor->cycle > last_cycle ||
                      (cursor->cycle == last_cycle && lead_over(cursor, span->to) > 0);
    if (cursor->is_done)
        return;
    cursor->index = index_in_hand(cursor);
    cursor->distance = cursor->cycle * span->length + lead_over(cursor, span->from);
}

mw_event_cursor mw_event_cursor_start(const mw_clip *clip, const mw_time_span *span,
                                      bool is_first) {
    mw_event_cursor cursor = {.clip = clip, .span = *span};
    /* Backwards, a loop begins at its end. */
    if (span->loops && span->is_backward && span->from == 0) {
        cursor.span.from = span->length;
        cursor.span.wraps++;
    }
    if (span->loops && span->is_backward && span->to == 0) {
        cursor.span.to = span->length;
        cursor.span.wraps--;
    }
    for (; cursor.passed < clip->info.event_count; cursor.passed++) {
        double lead = lead_over(&cursor, cursor.span.from);
        if (lead > 0 || (lead == 0 && is_first))
            break;
    }
    take_event(&cursor);
    return cursor;
}

void mw_event_cursor_next(mw_event_cursor *cursor) {
    cursor->passed++;
    take_event(cursor);
}

mw_event mw_event_describe(const mw_asset *asset, uint32_t clip, uint32_t index) {
    const mw_event_info *info = &asset->clips[clip].events[index];
    return (mw_event){.name = info->name,
                      .clip = clip,
                      .index = index,
                      .weight = 1,
                      .duration_seconds = info->duration_seconds,
                      .value = info->value,
                      .payload = info->payload,
                      .flags = MW_EVENT_HEAVIEST | MW_EVENT_HEAVIEST_OF_NAME};
}

bool mw_event_is_active(const mw_clip *clip, uint32_t index, double clip_seconds, bool loops) {
    double since = clip_seconds - clip->events[index].time_seconds;
    if (since < 0 && loops)
        since += clip->info.duration_seconds;
    return since >= 0 && since < clip->events[index].duration_seconds;
}

static void deliver(const mw_asset *asset, uint32_t clip, const mw_time_span *span, bool is_first,
                    mw_event_function *on_event, void *context) {
    mw_event_cursor cursor = mw_event_cursor_start(&asset->clips[clip], span, is_first);
    for (; !cursor.is_done; mw_event_cursor_next(&cursor)) {
        mw_event event = mw_event_describe(asset, clip, cursor.index);
        on_event(context, &event);
    }
}

mw_status mw_step_deliver_events(const mw_asset *asset, const mw_step *step, bool is_first,
                                 mw_event_function *on_event, void *context, mw_error *error) {
    if (!on_event)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the event function is NULL");
    mw_time_span span;
    mw_status status = mw_step_resolve(asset, step, &span, error);
    if (status != MW_OK || asset->clips[step->clip].info.event_count == 0)
        return status;
    status = mw_time_span_check(&span, error);
    if (status == MW_OK)
        deliver(asset, step->clip, &span, is_first, on_event, context);
    return status;
}

mw_status mw_clip_list_active_events(const mw_asset *asset, uint32_t clip, mw_wrap wrap,
                                     double time_seconds, mw_event_function *on_event,
                                     void *context, mw_error *error) {
    if (!on_event)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the event function is NULL");
    mw_status status = mw_clip_wrap_time(asset, clip, wrap, time_seconds, &time_seconds, error);
    for (uint32_t i = 0; status == MW_OK && i < asset->clips[clip].info.event_count; i++)
        if (mw_event_is_active(&asset->clips[clip], i, time_seconds, wrap == MW_WRAP_LOOP)) {
            mw_event event = mw_event_describe(asset, clip, i);
            on_event(context, &event);
        }
    return status;
}
