#include "tools/scene/subdivide.h"

#include "tools/scene/between.h"

typedef struct subdivision {
    arena *memory;
    uint32_t count;
    scene_moment *moments; /* of each frame, in the original clip */
} subdivision;

static uint8_t *subdivide_holds(const subdivision *plan, const uint8_t *holds) {
    uint8_t *result = holds ? ARENA_NEW(plan->memory, uint8_t, plan->count) : NULL;
    for (uint32_t i = 0; holds && i < plan->count; i++)
        result[i] = holds[plan->moments[i].frame];
    return result;
}

static void subdivide_track(const subdivision *plan, scene_track *track) {
    if (track->sample_count == 1)
        return;
    transform *samples = ARENA_NEW(plan->memory, transform, plan->count);
    for (uint32_t i = 0; i < plan->count; i++)
        samples[i] = scene_track_at(track, plan->moments[i]);
    *track = (scene_track){track->node, plan->count, samples, subdivide_holds(plan, track->holds)};
}

static scene_morph_track subdivide_weights(const subdivision *plan, scene_morph_track track) {
    if (track.sample_count == 1)
        return track;
    double *samples = ARENA_NEW(plan->memory, double, plan->count);
    for (uint32_t i = 0; i < plan->count; i++)
        samples[i] = scene_weight_at(&track, plan->moments[i]);
    return (scene_morph_track){track.morph, plan->count, samples,
                               subdivide_holds(plan, track.holds)};
}

static void subdivide_curve(const subdivision *plan, scene_curve *curve) {
    scene_morph_track values = subdivide_weights(
        plan, (scene_morph_track){0, curve->sample_count, curve->samples, curve->holds});
    *curve = (scene_curve){curve->name, values.sample_count, values.samples, values.holds};
}

static scene_root_sample *subdivide_root(const subdivision *plan,
                                         const scene_root_sample *samples) {
    scene_root_sample *result = ARENA_NEW(plan->memory, scene_root_sample, plan->count);
    for (uint32_t i = 0; i < plan->count; i++) {
        double share = plan->moments[i].share;
        const scene_root_sample *from = &samples[plan->moments[i].frame];
        const scene_root_sample *to = share > 0 ? from + 1 : from;
        result[i] = (scene_root_sample){
            vec3d_add_scaled(from->translation, vec3d_subtract(to->translation, from->translation),
                             share),
            from->yaw_radians + (to->yaw_radians - from->yaw_radians) * share};
    }
    return result;
}

scene_clip scene_clip_subdivide(const scene_clip *clip, uint32_t factor, arena *memory) {
    scene_clip result = *clip;
    result.frames_per_second *= factor;
    /* The last frame may be a little late, which must not add an interval. */
    result.frame_count =
        (uint32_t)fmin(scene_frame_count(clip->duration_seconds, result.frames_per_second),
                       (clip->frame_count - 1.0) * factor + 1);
    subdivision plan = {memory, result.frame_count,
                        ARENA_NEW(memory, scene_moment, result.frame_count)};
    for (uint32_t i = 0; i + 1 < plan.count; i++)
        plan.moments[i] = scene_moment_after(clip, i / factor, scene_frame_seconds(&result, i));
    plan.moments[plan.count - 1] = (scene_moment){clip->frame_count - 1, 0};

    result.tracks = arena_copy(memory, clip->tracks, clip->track_count, sizeof *clip->tracks);
    for (uint32_t i = 0; i < clip->track_count; i++)
        subdivide_track(&plan, &result.tracks[i]);
    result.morph_tracks = ARENA_NEW(memory, scene_morph_track, clip->morph_track_count);
    for (uint32_t i = 0; i < clip->morph_track_count; i++)
        result.morph_tracks[i] = subdivide_weights(&plan, clip->morph_tracks[i]);
    result.curves = arena_copy(memory, clip->curves, clip->curve_count, sizeof *clip->curves);
    for (uint32_t i = 0; i < clip->curve_count; i++)
        subdivide_curve(&plan, &result.curves[i]);
    if (clip->root_samples)
        result.root_samples = subdivide_root(&plan, clip->root_samples);
    return result;
}
