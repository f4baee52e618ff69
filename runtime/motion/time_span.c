/* Wrapping time, and checking a caller's step. */
#include "runtime/motion/time_span.h"

#include "runtime/base/error.h"
#include "runtime/pose/mix.h"

#include <inttypes.h>

double mw_wrap_outside(double position, double length, bool loops) {
    if (!loops || length <= 0)
        return position < 0 ? 0 : length;
    double wrapped = fmod(position, length);
    if (wrapped < 0)
        wrapped += length;
    /* That sum can round up to the length. */
    return wrapped < length ? wrapped : 0;
}

mw_status mw_time_span_check(const mw_time_span *span, mw_error *error) {
    if (!(fabs(span->wraps) <= MW_MAX_LOOPS_PER_STEP))
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the step covers %g loops, and the most is %u; take shorter steps",
                       fabs(span->wraps), MW_MAX_LOOPS_PER_STEP);
    return MW_OK;
}

mw_status mw_step_resolve(const mw_asset *asset, const mw_step *step, mw_time_span *span,
                          mw_error *error) {
    if (!step)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the step is NULL");
    mw_status status = mw_check_clip(asset, step->clip, error);
    if (status != MW_OK)
        return status;
    if (step->wrap > MW_WRAP_CLAMP)
        return mw_fail(error, MW_ERROR_ARGUMENT, "wrap is %" PRIu32 ", which is no mw_wrap",
                       step->wrap);
    if (!isfinite(step->from_seconds) || !isfinite(step->to_seconds))
        return mw_fail(error, MW_ERROR_ARGUMENT, "a time is not finite");
    *span = mw_time_span_between(step->from_seconds, step->to_seconds,
                                 asset->clips[step->clip].info.duration_seconds,
                                 step->wrap == MW_WRAP_LOOP);
    return MW_OK;
}

mw_status mw_clip_wrap_time(const mw_asset *asset, uint32_t clip, mw_wrap wrap, double time_seconds,
                            double *clip_seconds, mw_error *error) {
    if (!clip_seconds)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the result is NULL");
    mw_step step = {clip, (uint32_t)wrap, time_seconds, time_seconds};
    mw_time_span span;
    mw_status status = mw_step_resolve(asset, &step, &span, error);
    if (status == MW_OK)
        *clip_seconds = span.to;
    return status;
}
