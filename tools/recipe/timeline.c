/* Frame numbers, and the cutting of clips at them. */
#include "tools/recipe/passes.h"
#include "tools/scene/between.h"

bool timeline_seconds(const scene_clip *clip, double frame, const char *user, double *seconds,
                      report *log) {
    double rate = clip->timeline_frames_per_second > 0 ? clip->timeline_frames_per_second
                                                       : clip->frames_per_second;
    double first = clip->start_seconds * rate;
    double last = first + clip->duration_seconds * rate;
    /* Sources store times as floats, which drift further from their frames the later they are. */
    double slack = SCENE_SAME_FRAME + 2e-7 * fabs(last);
    if (!(frame >= first - slack && frame <= last + slack))
        return report_fail(log,
                           "clip \"%s\": frame %.10g is outside \"%s\", which has frames %.7g to "
                           "%.7g at %.6g a second; count frames as the source's timeline does",
                           user, frame, clip->name, first, last, rate);
    *seconds = frame < first + slack  ? 0
               : frame > last - slack ? clip->duration_seconds
                                      : (frame - first) / rate;
    return true;
}

/* Where each frame of a cut lies in the clip that it is cut from. */
typedef struct cutter {
    uint32_t frame_count;
    scene_moment *moments;
    arena *memory;
} cutter;

static uint8_t *cut_holds(const cutter *cut, const uint8_t *holds, uint32_t count) {
    if (!holds || count == 1)
        return NULL;
    uint8_t *kept = ARENA_NEW(cut->memory, uint8_t, count);
    for (uint32_t i = 0; i < count; i++)
        kept[i] = holds[cut->moments[i].frame];
    return kept;
}

static scene_track cut_track(const cutter *cut, const scene_track *from) {
    uint32_t count = from->sample_count > 1 ? cut->frame_count : 1;
    scene_track track = {from->node, count, ARENA_NEW(cut->memory, transform, count),
                         cut_holds(cut, from->holds, count)};
    for (uint32_t i = 0; i < count; i++)
        track.samples[i] = scene_track_at(from, cut->moments[i]);
    return track;
}

static scene_morph_track cut_morph_track(const cutter *cut, const scene_morph_track *from) {
    uint32_t count = from->sample_count > 1 ? cut->frame_count : 1;
    scene_morph_track track = {from->morph, count, ARENA_NEW(cut->memory, double, count),
                               cut_holds(cut, from->holds, count)};
    for (uint32_t i = 0; i < count; i++)
        track.samples[i] = scene_weight_at(from, cut->moments[i]);
    return track;
}

static scene_curve cut_curve(const cutter *cut, const scene_curve *from) {
    scene_morph_track numbers = cut_morph_track(
        cut, &(scene_morph_track){0, from->sample_count, from->samples, from->holds});
    return (scene_curve){from->name, numbers.sample_count, numbers.samples, numbers.holds};
}

static cutter resample(const scene_clip *clip, double first_seconds, scene_clip *part,
                       arena *memory) {
    part->frame_count =
        (uint32_t)scene_frame_count(part->duration_seconds, part->frames_per_second);
    cutter cut = {part->frame_count, ARENA_NEW(memory, scene_moment, part->frame_count), memory};
    for (uint32_t i = 0; i < cut.frame_count; i++)
        cut.moments[i] = scene_moment_at(clip, first_seconds + scene_frame_seconds(part, i));
    return cut;
}

/* Frames at times of their own are exact values of the source, so they are chosen, never mixed. */
static cutter choose_frames(const scene_clip *clip, double first_seconds, scene_clip *part,
                            arena *memory) {
    double *seconds = ARENA_NEW(memory, double, clip->frame_count);
    cutter cut = {0, ARENA_NEW(memory, scene_moment, clip->frame_count), memory};
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        seconds[cut.frame_count] = clip->frame_seconds[frame] - first_seconds;
        if (seconds[cut.frame_count] >= 0 && seconds[cut.frame_count] <= part->duration_seconds)
            cut.moments[cut.frame_count++].frame = frame;
    }
    /* A part too short to hold any has nothing between its frames either. */
    part->has_curves = cut.frame_count > 0;
    part->frame_count = cut.frame_count = cut.frame_count ? cut.frame_count : 1;
    part->frame_seconds = seconds;
    return cut;
}

scene_clip timeline_cut(const scene_clip *clip, double first_seconds, double duration_seconds,
                        arena *memory) {
    scene_clip part = {.name = clip->name,
                       .frames_per_second = clip->frames_per_second,
                       .duration_seconds = duration_seconds,
                       .start_seconds = clip->start_seconds + first_seconds,
                       .timeline_frames_per_second = clip->timeline_frames_per_second,
                       .has_curves = clip->has_curves,
                       .outlined_track_count = clip->outlined_track_count,
                       .foreign = clip->foreign};
    cutter cut =
        (clip->frame_seconds ? choose_frames : resample)(clip, first_seconds, &part, memory);
    for (uint32_t i = 0; i < clip->track_count; i++)
        *ARENA_PUSH(memory, part.tracks, part.track_count) = cut_track(&cut, &clip->tracks[i]);
    for (uint32_t i = 0; i < clip->morph_track_count; i++)
        *ARENA_PUSH(memory, part.morph_tracks, part.morph_track_count) =
            cut_morph_track(&cut, &clip->morph_tracks[i]);
    for (uint32_t i = 0; i < clip->curve_count; i++)
        *ARENA_PUSH(memory, part.curves, part.curve_count) = cut_curve(&cut, &clip->curves[i]);
    return part;
}
