/* The times at which a clip is keyed: its frames, and a moment before each frame where it jumps. */
#ifndef TOOLS_EXPORT_KEY_TIMES_H
#define TOOLS_EXPORT_KEY_TIMES_H

#include "tools/export/exporter.h"

typedef struct key_time {
    double seconds;
    bool is_before_jump; /* then it lies between two frames */
} key_time;

typedef struct key_times {
    key_time *keys; /* they ascend, as floats too */
    uint32_t count;
} key_times;

/* Changes `work->pose`. */
bool key_times_find(exporter *work, uint32_t clip, key_times *times);

#endif
