/* The events that a span of time passes. */
#ifndef MW_MOTION_EVENTS_H
#define MW_MOTION_EVENTS_H

#include "runtime/motion/time_span.h"

/* Walks the events that a span arrives at, in order. */
typedef struct mw_event_cursor {
    const mw_clip *clip;
    mw_time_span span;
    uint32_t cycle;
    uint32_t passed; /* events of this cycle that lie behind */
    /* The event in hand, unless `is_done`. */
    bool is_done;
    uint32_t index;
    double distance; /* along the span */
} mw_event_cursor;

/* With `is_first`, an event where the span begins counts too. */
mw_event_cursor mw_event_cursor_start(const mw_clip *clip, const mw_time_span *span, bool is_first);
void mw_event_cursor_next(mw_event_cursor *cursor);

/* As from a clip that plays alone. */
mw_event mw_event_describe(const mw_asset *asset, uint32_t clip, uint32_t index);

/* `clip_seconds` is within the clip. */
bool mw_event_is_active(const mw_clip *clip, uint32_t index, double clip_seconds, bool loops);

#endif
