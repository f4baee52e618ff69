/* The clips of a skeleton's scene, compressed against the characters that will play them. */
#ifndef TOOLS_BAKE_CLIPS_CLIPS_H
#define TOOLS_BAKE_CLIPS_CLIPS_H

#include "tools/bake/error/error_meter.h"

float *clips_choose_base_pose(const rig *skeleton, arena *memory);

/* Writes every clip's sections, after rig_write. `tolerance` is in the scene's units. */
void clips_write(const rig *skeleton, const float *base_pose, const subject *subjects,
                 uint32_t subject_count, double tolerance, const bake_options *options,
                 sections *file, report *log);

/* Warns of a joint that turns too far between two frames for the way round to be clear. */
void clip_check_turns(const rig *skeleton, const scene_clip *clip, report *log);

/* Whether the last frame puts every point within `tolerance` of where the first does. */
bool clip_ends_as_it_starts(const scene *source, const scene_clip *clip, double tolerance);

static inline mwf_bounds stored_bounds(const box *bounds) {
    mwf_bounds stored;
    for (int axis = 0; axis < 3; axis++) {
        stored.min[axis] = nextafterf((float)bounds->min.at[axis], -HUGE_VALF);
        stored.max[axis] = nextafterf((float)bounds->max.at[axis], HUGE_VALF);
    }
    return stored;
}

#endif
