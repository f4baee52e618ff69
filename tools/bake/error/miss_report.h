/* Explains a missed tolerance to the user: where the worst error is, its likely cause (float32,
 * the position grid or dual quaternions), and what to change. */
#ifndef TOOLS_BAKE_ERROR_MISS_REPORT_H
#define TOOLS_BAKE_ERROR_MISS_REPORT_H

#include "tools/bake/error/error_meter.h"

typedef enum miss_cause {
    MISS_FLOATS,
    MISS_GRID,
    MISS_DUAL_QUATERNIONS,
    MISS_OTHER
} miss_cause;

typedef struct miss_report {
    miss_cause cause;
    const char *kind; /* "mesh" or "socket" */
    const char *name;
    double error; /* in the scene's units */
    uint32_t frame;
} miss_report;

miss_report miss_explain(error_meter *meter, const segment_bytes *segment, error_reading worst);

/* Warns if the error is past `tolerance`. A NULL `clip` is the rest pose. */
void miss_warn(const miss_report *missed, const scene *source, const scene_clip *clip,
               double tolerance, report *log);

/* Warns if the error at any time is past SCENE_BETWEEN_TOLERANCES, and that on the frames is not
 * the reason. */
void miss_warn_between(const miss_report *missed, double error_on_frames, const scene *source,
                       const scene_clip *clip, double tolerance, report *log);

#endif
