/* Finds the block of vertices that is furthest from the source, by branch and bound. The answer
 * is that of measuring every block on every frame, but a cluster is passed over on a frame where
 * its bound is below the worst found so far. */
#ifndef TOOLS_BAKE_ERROR_WORST_BLOCK_H
#define TOOLS_BAKE_ERROR_WORST_BLOCK_H

#include "tools/bake/error/error_meter.h"

/* Stands for every reading up to `error`. The higher that is, the less there is to measure. */
static inline error_reading reading_threshold(float error) {
    return (error_reading){.error = error};
}

/* The worst reading on the first `frame_count` frames, or `to_beat` if none is worse. */
error_reading worst_block_find(error_meter *meter, const segment_bytes *segment,
                               uint32_t frame_count, error_reading to_beat);

/* The same for each group, in `worsts`, which start as the readings to beat. */
void worst_block_per_group(error_meter *meter, const segment_bytes *segment,
                           const bool *is_left_out, error_reading *worsts);

/* The largest coordinate that the source gives any block. */
double largest_source_coordinate(error_meter *meter);

#endif
