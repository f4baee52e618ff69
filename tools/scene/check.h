/* The gate between importers and everything after them. */
#ifndef TOOLS_SCENE_CHECK_H
#define TOOLS_SCENE_CHECK_H

#include "tools/base/report.h"
#include "tools/scene/scene.h"

/* Refuses a scene with an index out of range, a parent that is not earlier, a number that float
 * cannot hold, or a size past limits.h. It does not need scene_tidy to have run. */
bool scene_check(const scene *source, report *log);

/* Refuses a clip that would be too long. Importers ask before they allocate its samples. */
bool scene_check_clip_size(const char *name, double duration_seconds, double frames_per_second,
                           uint32_t moving_track_count, report *log);

/* The work that some clips make. A clip in which nothing moves counts as one track. */
typedef struct clip_total {
    double frames;
    double samples;
} clip_total;

/* Adds that many seconds of a clip, or of an outline. */
void clip_total_add(clip_total *total, const scene_clip *clip, double duration_seconds);

/* Refuses clips that are too long together, where each of so many characters has them all. */
bool scene_check_clip_total(clip_total total, uint32_t character_count, report *log);

#endif
