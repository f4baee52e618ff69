/* A step along a timeline that loops or clamps.
 *
 * The timeline has a `length` of its own, and a clip is stretched to fit it. That is what keeps the
 * clips of a blend in step. */
#ifndef MW_MOTION_TIME_SPAN_H
#define MW_MOTION_TIME_SPAN_H

#include "runtime/asset/asset.h"

#include <marrow/motion.h>
#include <math.h>

typedef struct mw_time_span {
    double from; /* both ends are wrapped */
    double to;
    double wraps; /* a whole number: the times that it wrapped, negative going backwards */
    double length;
    bool loops;
    bool is_backward;
} mw_time_span;

/* A loop's positions stop short of its length. */
double mw_wrap_outside(double position, double length, bool loops);

static inline double mw_wrap_position(double position, double length, bool loops) {
    return position >= 0 && position < length ? position : mw_wrap_outside(position, length, loops);
}

static inline mw_time_span mw_time_span_between(double from, double to, double length, bool loops) {
    mw_time_span span = {.from = mw_wrap_position(from, length, loops),
                         .to = mw_wrap_position(to, length, loops),
                         .length = length,
                         .loops = loops && length > 0,
                         .is_backward = to < from};
    if (span.loops && (span.to != to || span.from != from))
        span.wraps = round(((to - from) - (span.to - span.from)) / length);
    return span;
}

/* The same place on a timeline of another length; to the bit, if the lengths agree. */
static inline double mw_stretch(double position, double length, double new_length) {
    return length == new_length || length == 0 ? position : position / length * new_length;
}

/* MW_ERROR_LIMIT past MW_MAX_LOOPS_PER_STEP. Events and motion need this to have passed. */
mw_status mw_time_span_check(const mw_time_span *span, mw_error *error);

/* Checks a caller's step and finds its span. */
mw_status mw_step_resolve(const mw_asset *asset, const mw_step *step, mw_time_span *span,
                          mw_error *error);

#endif
