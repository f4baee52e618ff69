/* Measures a segment between its frames, against the source's frames joined the short way. */
#ifndef TOOLS_BAKE_ERROR_BETWEEN_FRAMES_H
#define TOOLS_BAKE_ERROR_BETWEEN_FRAMES_H

#include "tools/bake/error/miss_report.h"

typedef struct between_errors {
    miss_report on_arcs;
    double on_lines; /* with MWF_CLIP_LINES; only known to be at least this, if past `line_limit` */
} between_errors;

/* The worst errors at any time. `frames` is the segment's meter, and `worst` its worst reading. */
between_errors between_measure(error_meter *frames, const segment_bytes *segment,
                               error_reading worst, double line_limit);

#endif
