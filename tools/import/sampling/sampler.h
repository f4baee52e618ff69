/* Turns a file's clips into evenly spaced frames, and says what that loses. */
#ifndef TOOLS_IMPORT_SAMPLING_SAMPLER_H
#define TOOLS_IMPORT_SAMPLING_SAMPLER_H

#include "tools/base/report.h"
#include "tools/import/common/source.h"
#include "tools/import/sampling/markers.h"

/* One for each file, once its nodes, morphs and meshes are in `result`. */
typedef struct clip_sampler {
    scene *result;
    const import_options *options;
    report *log;
    double meters_per_unit; /* of the scene so far */
    arena *scratch;         /* lasts as long as this */
    skin_markers skin;      /* once a clip has needed them */
    double sample_count;    /* of the clips so far */
} clip_sampler;

static inline clip_sampler sampler_create(const import_source *source, scene *result,
                                          double meters_per_unit, report *log, arena *scratch) {
    return (clip_sampler){result, source->options, log, meters_per_unit, scratch, {0}, 0};
}

/* Sets the frame count of a timeline that has its name, rate and times, or refuses one that is past
 * a limit. Gives in `grid` the frames for source_track_keep_frames. */
bool sampler_begin_clip(const clip_sampler *sampler, uint32_t moving_track_count,
                        scene_clip *timeline, scene_clip *grid);

/* Call next. True if the clip is only to be counted, and its outline has been appended. */
bool sampler_outline_clip(clip_sampler *sampler, const source_clip *source,
                          uint32_t moving_track_count);

/* Appends the clip to the scene. Whatever has no track stays at rest. */
void sampler_add_clip(clip_sampler *sampler, const source_clip *source);

#endif
