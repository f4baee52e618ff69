/* Notices a key that lies far from all the others, and so makes a clip very long. */
#ifndef TOOLS_IMPORT_SAMPLING_STRAY_KEYS_H
#define TOOLS_IMPORT_SAMPLING_STRAY_KEYS_H

#include "tools/base/report.h"
#include "tools/scene/scene.h"

/* The keys in each half of a clip. Starts zeroed. */
typedef struct key_spread {
    struct key_span {
        uint64_t count;
        double first;
        double last;
    } halves[2];
} key_spread;

/* Keys outside the clip do not count. */
void key_spread_add(key_spread *spread, const scene_clip *timeline, double clip_seconds);

void key_spread_warn(const key_spread *spread, const scene_clip *timeline, report *log);

#endif
