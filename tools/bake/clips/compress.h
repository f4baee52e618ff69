/* Cuts clips into segments and compresses those in parallel, so that each clip is within the
 * tolerance on its frames and within SCENE_BETWEEN_TOLERANCES of it at any time. */
#ifndef TOOLS_BAKE_CLIPS_COMPRESS_H
#define TOOLS_BAKE_CLIPS_COMPRESS_H

#include "tools/bake/clips/clips.h"
#include "tools/bake/error/miss_report.h"

typedef struct compressed_clip {
    const scene_clip *source; /* the skeleton's, or a copy of it with more frames */
    uint32_t segment_intervals;
    uint32_t segment_count;
    segment_bytes *segments;
    bool uses_lines; /* as MWF_CLIP_LINES */
    miss_report on_frames;
    miss_report at_any_time;
    box bounds;
} compressed_clip;

/* One for each of the skeleton's clips. */
compressed_clip *clips_compress(const rig *skeleton, const float *base_pose,
                                const subject *subjects, uint32_t subject_count,
                                const clip_options *options, arena *memory);

#endif
