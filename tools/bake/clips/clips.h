/* The clips of a skeleton's scene, compressed against the characters that will play them. */
#ifndef TOOLS_BAKE_CLIPS_CLIPS_H
#define TOOLS_BAKE_CLIPS_CLIPS_H

#include "tools/bake/error/error_meter.h"
#include "tools/bake/write/sections.h"

#include <marrow/pool.h>

typedef struct clip_options {
    double tolerance; /* in the scene's units */
    bool keeps_rates; /* as in bake_options */
    mw_pool *pool;    /* NULL: the calling thread alone */
    void (*progress)(void *context, mw_bake_stage stage, double fraction); /* or NULL */
    void *progress_context;
} clip_options;

float *clips_choose_base_pose(const rig *skeleton, arena *memory);

/* Writes every clip's sections, after write_skeleton. */
void clips_write(const rig *skeleton, const float *base_pose, const subject *subjects,
                 uint32_t subject_count, const clip_options *options, sections *file, report *log);

/* Warns of a joint that turns too far between two frames for the way round to be clear. */
void clip_check_turns(const rig *skeleton, const scene_clip *clip, report *log);

/* Whether the last frame puts every point within `tolerance` of where the first does. */
bool clip_ends_as_it_starts(const scene *source, const scene_clip *clip, double tolerance);

#endif
