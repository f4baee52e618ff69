/* How far a character moves and turns in a span of time. */
#ifndef MW_MOTION_ROOT_MOTION_H
#define MW_MOTION_ROOT_MOTION_H

#include "runtime/motion/time_span.h"

/* mw_motion in doubles, which a long step needs. */
typedef struct mw_root_delta {
    double translation[3];
    double yaw_radians;
} mw_root_delta;

/* sum + weight * delta, number by number. */
static inline mw_root_delta mw_root_delta_add(mw_root_delta sum, mw_root_delta delta,
                                              double weight) {
    return (mw_root_delta){{sum.translation[0] + weight * delta.translation[0],
                            sum.translation[1] + weight * delta.translation[1],
                            sum.translation[2] + weight * delta.translation[2]},
                           sum.yaw_radians + weight * delta.yaw_radians};
}

/* `first`, and from there `second`. */
mw_root_delta mw_root_delta_then(const mw_asset *asset, const mw_root_delta *first,
                                 const mw_root_delta *second);
mw_motion mw_root_delta_to_motion(const mw_root_delta *delta);

/* Zero for a clip without root motion. */
mw_root_delta mw_time_span_get_root_delta(const mw_asset *asset, const mw_clip *clip,
                                          const mw_time_span *span);

/* The same between two times within a clip that has root motion. Each walker of a crowd calls this
 * on every frame. */
void mw_clip_get_motion(const mw_asset *asset, uint32_t clip, double from_seconds,
                        double to_seconds, mw_motion *motion);

#endif
