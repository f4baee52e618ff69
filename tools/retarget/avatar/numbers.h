/* Small helpers for series of numbers. */
#ifndef TOOLS_RETARGET_AVATAR_NUMBERS_H
#define TOOLS_RETARGET_AVATAR_NUMBERS_H

#include "tools/base/arena.h"

#include <math.h>
#include <stdlib.h>

/* 1 up to `full`, 0 from `none` on, and smooth between. */
static inline double number_fade(double value, double full, double none) {
    double share = fmax(0, fmin(1, (none - value) / (none - full)));
    return share * share * (3 - 2 * share);
}

static inline int numbers_compare(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The one that `share` of them are below; 0 if there are none. */
static inline double numbers_quantile(const double *values, uint32_t count, double share,
                                      arena *memory) {
    if (!count)
        return 0;
    double *sorted = arena_copy(memory, values, count, sizeof *values);
    qsort(sorted, count, sizeof *sorted, numbers_compare);
    return sorted[lround(share * (count - 1))];
}

#endif
