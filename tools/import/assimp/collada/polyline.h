/* Resamples a channel, so that the straight lines with which Assimp joins keys follow it. */
#ifndef TOOLS_IMPORT_ASSIMP_COLLADA_POLYLINE_H
#define TOOLS_IMPORT_ASSIMP_COLLADA_POLYLINE_H

#include "tools/import/assimp/collada/channels.h"

typedef struct polyline {
    uint32_t count;
    uint32_t added_count; /* of those, how many lie between the channel's own keys */
    uint32_t width;
    double *seconds;
    double *values;
} polyline;

/* A stretch of the file's timeline, and the moment on it that becomes time 0. */
typedef struct polyline_range {
    double origin_seconds;
    double start_seconds;
    double end_seconds;
} polyline_range;

/* `channels` drive the same numbers one after another. A step becomes two keys that are
 * collada_jump_seconds apart. */
polyline polyline_trace(collada_document *document, const collada_channel *const *channels,
                        uint32_t channel_count, polyline_range range, arena *memory);

#endif
