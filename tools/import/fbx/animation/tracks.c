/* Where an exporter has put a key on two frames in a row, it has only sampled the motion. What its
 * Euler angles do between those two is an accident, and a wild one near gimbal lock, so the frames
 * are joined the short way. Anywhere else the curves are the artist's. */
#include "tools/import/fbx/animation/tracks.h"

#include "tools/scene/between.h"

/* A key this close to a frame, in frames, is on it: ticks do not divide every rate. */
#define ON_FRAME 0.01

/* Maya's exporter adds keys inside a frame only to hold its Euler angles to the short way. They are
 * within this share of the frame's turn from it, and these radians. */
#define HELPER_SHARE 0.002
#define HELPER_RADIANS 1e-5

/* What the curves of one part do between two frames of the timeline. */
enum {
    KEYED_AT_BOTH_ENDS = 1,
    KEYED_INSIDE = 2,
    CURVED = 4, /* by keys that are further apart */
    MAY_HAVE_HELPERS = 8
};

/* For translation, rotation and scaling. Pivots count for all three. */
typedef struct interval {
    uint8_t parts[3];
} interval;

typedef struct driven_track {
    fbx_target target;
    source_target kind;
    bool has_steps;
    const scene_clip *timeline;
    const interval *intervals; /* of the timeline; NULL: follow the curves everywhere */
} driven_track;

void fbx_read_driver_curves(fbx_import *import, fbx_driver *drivers, arena *memory) {
    for (fbx_driver *driver = drivers; driver; driver = driver->next)
        for (int axis = 0; axis < 3; axis++)
            driver->curves[axis] = fbx_read_curve(&import->file, driver->records[axis],
                                                  import->ticks_per_second, memory);
}

static transform follow_curves(const driven_track *track, double clip_seconds) {
    fbx_placement placement = track->target.rest;
    fbx_apply_drivers(track->target.drivers, track->timeline->start_seconds + clip_seconds,
                      &placement);
    if (track->kind == SOURCE_NODE)
        return fbx_local_transform(&placement);
    transform number = TRANSFORM_IDENTITY;
    number.translation.x = placement.terms[FBX_TRANSLATION].at[track->target.axis] /
                           (track->kind == SOURCE_MORPH ? 100 : 1);
    return number;
}

static bool is_sampled(uint8_t part) {
    return (part & (KEYED_AT_BOTH_ENDS | KEYED_INSIDE)) == KEYED_AT_BOTH_ENDS;
}

static bool is_curved(const interval *between) {
    bool found = false;
    for (int part = 0; part < 3; part++)
        found |= between->parts[part] & CURVED && !is_sampled(between->parts[part]);
    return found;
}

static transform evaluate(const void *keys, double clip_seconds) {
    const driven_track *track = keys;
    transform value = follow_curves(track, clip_seconds);
    scene_moment at = scene_moment_at(track->timeline, clip_seconds);
    if (!track->intervals || at.share == 0)
        return value;
    const uint8_t *parts = track->intervals[at.frame].parts;
    if (!is_sampled(parts[0]) && !is_sampled(parts[1]) && !is_sampled(parts[2]))
        return value;
    transform from = follow_curves(track, scene_frame_seconds(track->timeline, at.frame));
    transform to = follow_curves(track, scene_frame_seconds(track->timeline, at.frame + 1));
    transform joined = scene_join(&from, &to, at.share, 0);
    if (!is_curved(&track->intervals[at.frame]) && !track->has_steps)
        return joined;
    return (transform){is_sampled(parts[FBX_TRANSLATION]) ? joined.translation : value.translation,
                       is_sampled(parts[FBX_ROTATION]) ? joined.rotation : value.rotation,
                       is_sampled(parts[FBX_SCALING]) ? joined.scale : value.scale};
}

typedef struct curve_summary {
    const scene_clip *timeline;
    interval *intervals;
    fbx_term term;        /* of the curve at hand */
    bool is_sampled_turn; /* it is a rotation's, with a key on every frame */
    source_track *track;
    key_spread *keys;
    arena *memory;
} curve_summary;

static double frames_into_clip(const curve_summary *summary, double seconds) {
    return (seconds - summary->timeline->start_seconds) * summary->timeline->frames_per_second;
}

static bool is_on_frame(double frames) {
    return fabs(frames - round(frames)) <= ON_FRAME;
}

/* Marks the intervals that lie wholly or partly between two times, which are in frames. */
static void mark(const curve_summary *summary, double from, double to, uint8_t what) {
    double count = summary->timeline->frame_count - 1;
    uint32_t end = (uint32_t)fmin(fmax(ceil(to - ON_FRAME), 0), count);
    for (uint32_t i = (uint32_t)fmin(fmax(floor(from + ON_FRAME), 0), count); i < end; i++)
        for (fbx_term part = FBX_TRANSLATION; part <= FBX_SCALING; part++)
            if (summary->term == part || summary->term > FBX_SCALING)
                summary->intervals[i].parts[part] |= what;
}

/* Two keys a frame apart, with no third beside them, are an artist's. */
static bool is_lone_span(const curve_summary *summary, const fbx_curve *curve, const fbx_key *key) {
    double near = 1.5 / summary->timeline->frames_per_second;
    return summary->timeline->frame_count > 2 &&
           (key == curve->keys || key->seconds - key[-1].seconds > near) &&
           (key + 2 == curve->keys + curve->key_count || key[2].seconds - key[1].seconds > near);
}

static bool has_a_key_on_every_frame(const curve_summary *summary, const fbx_curve *curve) {
    uint32_t keyed_count = 0;
    for (uint32_t i = 0; i < curve->key_count; i++) {
        double frames = frames_into_clip(summary, curve->keys[i].seconds);
        keyed_count += is_on_frame(frames) && round(frames) == keyed_count;
    }
    return keyed_count > 2 && keyed_count >= summary->timeline->frame_count;
}

/* Exporters resample at the frame rate or at half of it, leave the tangents automatic, and add keys
 * inside frames only to rotations. */
static bool is_resampled_span(const curve_summary *summary, const fbx_key *key, double from,
                              double to) {
    uint32_t kind = key->flags & (FBX_KEY_CONSTANT | FBX_KEY_CUBIC | FBX_KEY_TCB | FBX_KEY_USER);
    return kind == FBX_KEY_CUBIC && to - from <= 2 + 2 * ON_FRAME &&
           (summary->term == FBX_ROTATION || (is_on_frame(from) && is_on_frame(to)));
}

static void summarise_span(const curve_summary *summary, const fbx_curve *curve,
                           const fbx_key *key) {
    double from = frames_into_clip(summary, key->seconds);
    double to = frames_into_clip(summary, key[1].seconds);
    bool is_cubic = !(key->flags & FBX_KEY_CONSTANT) && key->flags & FBX_KEY_CUBIC;
    if (key->value == key[1].value && !(is_cubic && (key->slopes[0] != 0 || key->slopes[1] != 0)))
        return;
    summary->track->is_resampled &= is_resampled_span(summary, key, from, to);
    if (key[1].seconds - key->seconds < SOURCE_STEP_SECONDS && to - from < 0.5) {
        summary->track->has_steps = true;
        mark(summary, from - 2 * ON_FRAME, to + 2 * ON_FRAME, KEYED_INSIDE | CURVED);
    }
    if (summary->is_sampled_turn && !(key->flags & FBX_KEY_CONSTANT) &&
        !(is_on_frame(from) && is_on_frame(to))) {
        mark(summary, from, to, KEYED_AT_BOTH_ENDS | MAY_HAVE_HELPERS);
        return;
    }
    if (!is_on_frame(from))
        mark(summary, from, from, KEYED_INSIDE | CURVED);
    if (!is_on_frame(to))
        mark(summary, to, to, KEYED_INSIDE | CURVED);
    bool is_one_frame = is_on_frame(from) && is_on_frame(to) && round(to) - round(from) == 1;
    bool is_sample = is_one_frame && !(is_cubic && is_lone_span(summary, curve, key));
    if (!(key->flags & FBX_KEY_CONSTANT))
        mark(summary, from, to, is_sample ? KEYED_AT_BOTH_ENDS : CURVED);
    else if (key->flags & FBX_KEY_STEPS_AT_ONCE && !is_one_frame)
        mark(summary, from, from + 1, CURVED);
}

static bool carries_on(fbx_extrapolation rule) {
    return rule.mode == 'K' || rule.mode == 'R' || rule.mode == 'M' || rule.mode == 'A';
}

static void summarise_curve(curve_summary *summary, const fbx_curve *curve) {
    source_track *track = summary->track;
    for (uint32_t i = 0; i < curve->key_count; i++)
        key_spread_add(summary->keys, summary->timeline,
                       curve->keys[i].seconds - summary->timeline->start_seconds);
    if (curve->key_count < 2)
        return;
    const fbx_key *last = &curve->keys[curve->key_count - 1];
    track->moves = true;
    summary->is_sampled_turn =
        summary->term == FBX_ROTATION && has_a_key_on_every_frame(summary, curve);
    track->has_steps |= curve->has_steps || curve->before.mode == 'R' || curve->after.mode == 'R';
    for (const fbx_key *key = curve->keys; key <= last; key++) {
        *ARENA_PUSH(summary->memory, track->key_seconds, track->key_count) =
            key->seconds - summary->timeline->start_seconds;
        if (key < last)
            summarise_span(summary, curve, key);
    }
    if (carries_on(curve->before))
        mark(summary, 0, frames_into_clip(summary, curve->keys->seconds), CURVED);
    if (carries_on(curve->after))
        mark(summary, frames_into_clip(summary, last->seconds), HUGE_VAL, CURVED);
}

/* A key that is off the short way is no helper, so its frame follows the curves. */
static void mark_true_keys(const curve_summary *summary, const driven_track *driven) {
    const scene_clip *timeline = summary->timeline;
    for (uint32_t i = 0; i < summary->track->key_count; i++) {
        double seconds = summary->track->key_seconds[i];
        scene_moment at = scene_moment_at(timeline, fmax(seconds, 0));
        uint8_t *part = &summary->intervals[at.frame].parts[FBX_ROTATION];
        if (at.share == 0 || !(*part & MAY_HAVE_HELPERS))
            continue;
        quatd from = follow_curves(driven, scene_frame_seconds(timeline, at.frame)).rotation;
        quatd to = follow_curves(driven, scene_frame_seconds(timeline, at.frame + 1)).rotation;
        if (quatd_radians_between(follow_curves(driven, seconds).rotation,
                                  quatd_slerp(from, to, at.share)) >
            HELPER_SHARE * quatd_radians_between(from, to) + HELPER_RADIANS)
            *part |= KEYED_INSIDE | CURVED;
    }
}

void fbx_add_track(const fbx_track_maker *maker, source_track track, fbx_target target,
                   arena *curves) {
    const scene_clip *timeline = &maker->clip->timeline;
    track.is_resampled = true;
    curve_summary summary = {.timeline = timeline,
                             .intervals = ARENA_NEW(curves, interval, timeline->frame_count),
                             .track = &track,
                             .keys = &maker->clip->keys,
                             .memory = curves};
    for (const fbx_driver *driver = target.drivers; driver; driver = driver->next) {
        summary.term = driver->term;
        for (int axis = 0; axis < 3; axis++)
            summarise_curve(&summary, &driver->curves[axis]);
        summarise_curve(&summary, &driver->layer->weight_curve);
    }
    driven_track driven = {target, track.kind, track.has_steps, timeline, NULL};
    mark_true_keys(&summary, &driven);
    bool has_curves = false;
    for (uint32_t i = 0; i + 1 < timeline->frame_count; i++)
        has_curves |= is_curved(&summary.intervals[i]);

    if (has_curves && maker->grid->frames_per_second == timeline->frames_per_second)
        driven.intervals = summary.intervals;
    track.evaluate = evaluate;
    track.keys = arena_copy(curves, &driven, 1, sizeof driven);
    if (has_curves) {
        arena_absorb(maker->memory, curves);
    } else {
        source_track_keep_frames(&track, maker->grid, maker->memory);
        arena_free(curves);
    }
    *ARENA_PUSH(maker->memory, maker->clip->tracks, maker->clip->track_count) = track;
}
