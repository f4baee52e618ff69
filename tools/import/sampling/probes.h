/* The moments at which a sampled clip is compared with its source. */
#ifndef TOOLS_IMPORT_SAMPLING_PROBES_H
#define TOOLS_IMPORT_SAMPLING_PROBES_H

#include "tools/import/sampling/source_clip.h"

/* No rate can follow a jump at every moment, so the time around one is judged apart: a jump that
 * comes this early or late is on the same picture, or the next, of a 120 Hz screen. */
#define PROBES_JUMP_SECONDS (1.0 / 120)

/* Ascending times in a clip. */
typedef struct times {
    uint32_t count;
    double *seconds;
} times;

/* What a source does at moments of its own choosing. */
typedef struct landmarks {
    times keys;
    times jumps;
} landmarks;

landmarks probes_find_landmarks(const source_clip *source, arena *memory);

/* The frames of `grid` and their quarters, the keys and the middles between those, and the moments
 * just beside each jump; but none so close to a jump that rounding decides its side. */
times probes_list(const landmarks *source, const scene_clip *grid, arena *memory);

/* Whether a jump is within PROBES_JUMP_SECONDS. */
bool probes_near_jump(const landmarks *source, double seconds);

#endif
