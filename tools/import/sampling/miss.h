/* How far a clip that is sampled at some rate strays from its source, at the markers. */
#ifndef TOOLS_IMPORT_SAMPLING_MISS_H
#define TOOLS_IMPORT_SAMPLING_MISS_H

#include "tools/import/sampling/markers.h"
#include "tools/import/sampling/probes.h"

typedef struct miss_meter {
    const source_clip *source;
    landmarks moments;
    marked_rig rig;
} miss_meter;

/* Lengths are in the file's own unit. */
typedef struct miss {
    double length;
    double seconds;     /* when */
    double near_a_jump; /* is counted apart: the jump comes a little early or late */
} miss;

/* Stops as soon as `length` has passed `limit`. */
miss miss_measure(const miss_meter *meter, double frames_per_second, double limit, arena *memory);

#endif
