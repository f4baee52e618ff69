/* A clip as its source defines it: tracks that have a value at any time. */
#ifndef TOOLS_IMPORT_SAMPLING_SOURCE_CLIP_H
#define TOOLS_IMPORT_SAMPLING_SOURCE_CLIP_H

#include "tools/import/sampling/stray_keys.h"

/* Up to this, and its rounding, a rate is an ordinary one. */
#define SAMPLER_USUAL_RATE 120.001

/* Exporters without stepped keys write a step as two keys, up to 1/480 s apart. */
#define SOURCE_STEP_SECONDS (1.0 / 400)

typedef enum source_target {
    SOURCE_NODE,
    SOURCE_MORPH, /* the value of these two is the x of the translation */
    SOURCE_CURVE
} source_target;

typedef struct source_track {
    source_target kind;
    uint32_t target;  /* the node or morph */
    const char *name; /* of a curve, in the scene's arena */
    transform (*evaluate)(const void *keys, double clip_seconds);
    const void *keys;
    bool moves;
    bool has_steps;
    /* Its keys are an exporter's samples, and its curves only smooth those. */
    bool is_resampled;
    /* The times at which its course may change abruptly, in any order. */
    uint32_t key_count;
    double *key_seconds;
    /* Set by source_track_keep_frames, which leaves no need for `keys`. */
    const scene_clip *grid;
    scene_track frames;
} source_track;

typedef struct source_clip {
    /* No tracks yet: the name, the times, and the frames of the source's own timeline. */
    scene_clip timeline;
    uint32_t track_count;
    source_track *tracks;
    key_spread keys;
} source_clip;

uint32_t source_clip_count_moving(const source_clip *source);

transform source_track_at(const source_track *track, double clip_seconds);

/* The parts that stay as they are from `start` until they jump at `end`, as SCENE_HOLD bits. `from`
 * and `to` are the track's values at those times. */
unsigned source_track_holds(const source_track *track, double start, double end,
                            const transform *from, const transform *to);

/* Its values on the frames of `grid`. A track that never changes gets one sample. */
scene_track source_track_sample(const source_track *track, const scene_clip *grid, arena *memory);

/* Declares that a track is no more than its values on `grid`, joined the short way, as one with a
 * key on every frame is. Keep `grid` and `memory` as long as the track. */
void source_track_keep_frames(source_track *track, const scene_clip *grid, arena *memory);

/* The same clip with other frames, and no tracks. */
scene_clip source_clip_grid(const scene_clip *timeline, double frames_per_second);

/* Whether every frame at `coarse` a second is also one at `fine`. */
static inline bool rate_includes(double fine, double coarse) {
    double ratio = fine / coarse;
    return ratio > 0.5 && fabs(ratio - round(ratio)) < 1e-9;
}

#endif
