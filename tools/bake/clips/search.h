/* The compressor's search for the smallest segment that meets the tolerance. */
#ifndef TOOLS_BAKE_CLIPS_SEARCH_H
#define TOOLS_BAKE_CLIPS_SEARCH_H

#include "tools/bake/clips/channels.h"
#include "tools/bake/error/error_meter.h"

/* Finds few bytes that keep every block within `tolerance` on every frame, and gives the worst
 * reading. Where floats cannot reach the tolerance, it comes near the best that they can. */
segment_bytes search_segment(channel_set *set, error_meter *meter, double tolerance,
                             error_reading *worst);

/* As exact as the format allows. */
segment_bytes search_finest(channel_set *set);

#endif
