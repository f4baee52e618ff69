/* Corrections that change gently over a clip. The baker sees the whole clip, so a correction can
 * start before it is needed. */
#ifndef TOOLS_RETARGET_MOTION_SMOOTH_H
#define TOOLS_RETARGET_MOTION_SMOOTH_H

#include "tools/retarget/motion/motion.h"

/* Asks for the series x, one for each frame, with the least sum of
 *     pulls[f] * (x[f] - values[f])^2  +  grips[f] * (x[f + 1] - x[f] - steps[f])^2. */
typedef struct series_wishes {
    uint32_t count;
    bool is_loop; /* the last must equal the first */
    double *pulls;
    double *values;
    double *grips;
    double *steps;
} series_wishes;

/* Wishes for 0 with a pull of `pull`, and for no change with the grip that would make a pull of 1
 * take about that long. */
series_wishes wishes_create(const transfer *work, double pull, double seconds);

/* Each adds a wish to those that the frame has. */
void wish_value(series_wishes *wishes, uint32_t frame, double value, double pull);
void wish_step(series_wishes *wishes, uint32_t frame, double step, double grip);

double *wishes_solve(const series_wishes *wishes, arena *memory);

/* A series that is at least `needs`, and eases up to each and down again within `seconds`. */
double *smooth_envelope(const transfer *work, const double *needs, double seconds);

/* Shares from 0 to 1, with each dip that is much shorter than `seconds` filled in. */
double *smooth_fill_dips(const transfer *work, const double *shares, double seconds);

#endif
