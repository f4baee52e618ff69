/* One compressed segment of a clip, before it has a place in the file. */
#ifndef TOOLS_BAKE_WRITE_SEGMENT_BYTES_H
#define TOOLS_BAKE_WRITE_SEGMENT_BYTES_H

#include "format/format.h"

/* A segment's runs, then their rows, then the track padding. The record's offsets are in these. */
typedef struct segment_bytes {
    mwf_segment record;
    uint8_t *bytes;
    size_t size_bytes; /* without the padding */
} segment_bytes;

#endif
