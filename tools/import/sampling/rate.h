/* Chooses a clip's rate: the lowest that follows the source closely enough.
 *
 * Up to 120 frames a second, close enough is the tolerance. Frames beyond that cost many bytes for
 * moments that few screens show, so there only a miss that could be seen calls for more. */
#ifndef TOOLS_IMPORT_SAMPLING_RATE_H
#define TOOLS_IMPORT_SAMPLING_RATE_H

#include "tools/import/sampling/miss.h"

/* In the file's own unit. */
typedef struct rate_goal {
    double tolerance;
    double visible;
} rate_goal;

/* `tolerance` is 0 for the baker's default. */
rate_goal rate_set_goal(double tolerance, double diagonal);

/* Whether the clip is an exporter's samples, which its timeline's own rate keeps. */
bool rate_misses_only_smoothing(const miss_meter *meter, arena *memory);

/* No more than `most`, unless the clip's own rate is. */
double rate_choose(const miss_meter *meter, rate_goal goal, double most, arena *memory);

#endif
