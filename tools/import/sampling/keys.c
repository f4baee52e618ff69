#include "tools/import/sampling/keys.h"

#include "tools/scene/check.h"

#include <string.h>

static const uint32_t part_widths[] = {3, 4, 3, 1};
static const uint8_t part_holds[] = {SCENE_HOLD_TRANSLATION, SCENE_HOLD_ROTATION, SCENE_HOLD_SCALE,
                                     SCENE_HOLD_WEIGHT};

/* How far a key may lie from its frame: some exporters round times to milliseconds. */
static double slack_seconds(double frames_per_second) {
    return fmin(0.0006, 0.05 / frames_per_second);
}

static bool keys_lie_on_frames(const keyed_clip *keyed, double rate) {
    double slack_frames = slack_seconds(rate) * rate;
    for (uint32_t c = 0; c < keyed->curve_count; c++) {
        const key_curve *curve = &keyed->curves[c];
        for (uint32_t i = 0; curve->key_count > 1 && i < curve->key_count; i++)
            if (fabs(curve->seconds[i] * rate - round(curve->seconds[i] * rate)) > slack_frames)
                return false;
    }
    return true;
}

static double least_spacing(const keyed_clip *keyed) {
    double least = INFINITY;
    for (uint32_t c = 0; c < keyed->curve_count; c++)
        for (uint32_t i = 1; i < keyed->curves[c].key_count; i++) {
            double spacing = keyed->curves[c].seconds[i] - keyed->curves[c].seconds[i - 1];
            if (spacing > 1e-6)
                least = fmin(least, spacing);
        }
    return least;
}

/* A rate that puts a frame on every key. Sparse keys get a usual rate, since the frames between
 * them must still follow arcs and curves. */
static double rate_of_keys(const keyed_clip *keyed, report *log) {
    static const double usual[] = {30,  24,  25,         60,         50,        48,
                                   120, 100, 30 / 1.001, 24 / 1.001, 60 / 1.001};
    double own = round(1 / least_spacing(keyed));
    if (own >= 12 && own <= 1000 && keys_lie_on_frames(keyed, own))
        return own;
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (keys_lie_on_frames(keyed, usual[i]))
            return usual[i];
    for (int rate = 24; rate <= 240; rate++)
        if (keys_lie_on_frames(keyed, rate))
            return rate;
    double rate = own > 30 ? 120 : 60;
    report_note(log, "the keys of clip '%s' lie on no frame rate, so it is sampled at %g a second",
                keyed->name, rate);
    return rate;
}

/* Every part fits in a quaternion's four numbers. */
static quatd stored_value(const key_curve *curve, size_t index) {
    quatd value = {{0, 0, 0, 0}};
    memcpy(value.at, curve->values + index * curve->stride,
           part_widths[curve->part] * sizeof(double));
    return value;
}

static quatd key_value(const key_curve *curve, size_t key) {
    return stored_value(curve, curve->interpolation == KEY_CUBIC ? key * 3 + 1 : key);
}

static quatd between_keys(const key_curve *curve, size_t key, double seconds) {
    double span = curve->seconds[key + 1] - curve->seconds[key];
    double t = (seconds - curve->seconds[key]) / span;
    quatd from = key_value(curve, key);
    quatd to = key_value(curve, key + 1);
    if (curve->interpolation == KEY_LINEAR && curve->part == KEY_ROTATION)
        return quatd_slerp(quatd_normalize(from), quatd_normalize(to), t);
    quatd change = quatd_add_scaled(to, from, -1);
    if (curve->interpolation == KEY_LINEAR)
        return quatd_add_scaled(from, change, t);
    quatd value = quatd_add_scaled(from, change, t * t * (3 - 2 * t));
    value = quatd_add_scaled(value, stored_value(curve, key * 3 + 2), span * t * (1 - t) * (1 - t));
    return quatd_add_scaled(value, stored_value(curve, key * 3 + 3), span * t * t * (t - 1));
}

static bool same_value(quatd a, quatd b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static bool curve_moves(const key_curve *curve) {
    if (curve->interpolation == KEY_CUBIC)
        return curve->key_count > 1;
    for (uint32_t key = 1; key < curve->key_count; key++)
        if (!same_value(key_value(curve, key), key_value(curve, 0)))
            return true;
    return false;
}

/* Writes `count` frames of the curve `stride_bytes` apart, and marks its steps in `*holds`. */
static void sample_curve(const key_curve *curve, const scene_clip *clip, uint32_t count,
                         void *samples, size_t stride_bytes, uint8_t **holds, arena *memory) {
    bool stepped = curve->interpolation == KEY_STEP;
    double slack = stepped ? slack_seconds(clip->frames_per_second) : 0;
    uint32_t key_count = curve_moves(curve) ? curve->key_count : 1;
    uint32_t key = 0;
    quatd previous = {{0, 0, 0, 0}};
    for (uint32_t frame = 0; frame < count; frame++) {
        double seconds = scene_frame_seconds(clip, frame);
        while (key + 1 < key_count && curve->seconds[key + 1] <= seconds + slack)
            key++;
        bool on_key = stepped || key + 1 == key_count || seconds <= curve->seconds[key];
        quatd value = on_key ? key_value(curve, key) : between_keys(curve, key, seconds);
        if (curve->part == KEY_ROTATION)
            value = quatd_normalize(value);
        memcpy((char *)samples + frame * stride_bytes, value.at,
               part_widths[curve->part] * sizeof(double));
        if (stepped && frame && !same_value(value, previous)) {
            *holds = *holds ? *holds : ARENA_NEW(memory, uint8_t, count);
            (*holds)[frame - 1] |= part_holds[curve->part];
        }
        previous = value;
    }
}

static void add_morph_track(scene *result, scene_clip *clip, const key_curve *curve) {
    arena *memory = &result->memory;
    scene_morph_track *track = ARENA_PUSH(memory, clip->morph_tracks, clip->morph_track_count);
    track->morph = curve->target;
    track->sample_count = curve_moves(curve) ? clip->frame_count : 1;
    track->samples = ARENA_NEW(memory, double, track->sample_count);
    sample_curve(curve, clip, track->sample_count, track->samples, sizeof(double), &track->holds,
                 memory);
}

static void add_node_track(scene *result, scene_clip *clip, uint32_t node,
                           const key_curve *const curves[3]) {
    arena *memory = &result->memory;
    scene_track *track = ARENA_PUSH(memory, clip->tracks, clip->track_count);
    track->node = node;
    track->sample_count = 1;
    for (int part = 0; part < 3; part++)
        if (curves[part] && curve_moves(curves[part]))
            track->sample_count = clip->frame_count;
    track->samples = ARENA_NEW(memory, transform, track->sample_count);
    for (uint32_t frame = 0; frame < track->sample_count; frame++)
        track->samples[frame] = result->nodes[node].rest;
    void *targets[] = {&track->samples->translation, &track->samples->rotation,
                       &track->samples->scale};
    for (int part = 0; part < 3; part++)
        if (curves[part])
            sample_curve(curves[part], clip, track->sample_count, targets[part], sizeof(transform),
                         &track->holds, memory);
}

/* Of two curves for one part, the later wins. */
static bool add_tracks(scene *result, scene_clip *clip, const keyed_clip *keyed, arena *scratch,
                       report *log) {
    const key_curve *(*of_nodes)[3] = arena_allocate(scratch, result->node_count, sizeof *of_nodes);
    const key_curve *(*of_morphs)[1] =
        arena_allocate(scratch, result->morph_count, sizeof *of_morphs);
    bool *node_moves = ARENA_NEW(scratch, bool, result->node_count);
    uint32_t moving_count = 0;
    for (uint32_t i = 0; i < keyed->curve_count; i++) {
        const key_curve *curve = &keyed->curves[i];
        if (curve->part == KEY_WEIGHT) {
            *of_morphs[curve->target] = curve;
            moving_count += curve_moves(curve);
            continue;
        }
        of_nodes[curve->target][curve->part] = curve;
        if (!node_moves[curve->target] && curve_moves(curve)) {
            node_moves[curve->target] = true;
            moving_count++;
        }
    }
    if (!scene_check_clip_size(clip->name, clip->duration_seconds, clip->frames_per_second,
                               moving_count, log))
        return false;
    clip->frame_count =
        (uint32_t)scene_frame_count(clip->duration_seconds, clip->frames_per_second);
    for (uint32_t node = 0; node < result->node_count; node++)
        if (of_nodes[node][0] || of_nodes[node][1] || of_nodes[node][2])
            add_node_track(result, clip, node, of_nodes[node]);
    for (uint32_t morph = 0; morph < result->morph_count; morph++)
        if (*of_morphs[morph])
            add_morph_track(result, clip, *of_morphs[morph]);
    return true;
}

static bool times_ascend(const key_curve *curve) {
    for (uint32_t i = 0; i < curve->key_count; i++)
        if (!isfinite(curve->seconds[i]) || (i && curve->seconds[i] < curve->seconds[i - 1]))
            return false;
    return true;
}

bool keys_add_clip(scene *result, const keyed_clip *keyed, report *log) {
    if (!keyed->curve_count) {
        report_note(log, "dropped take '%s', which has no curves", keyed->name);
        return true;
    }
    double last_key = 0;
    for (uint32_t i = 0; i < keyed->curve_count; i++) {
        const key_curve *curve = &keyed->curves[i];
        if (!times_ascend(curve))
            return report_fail(log,
                               "clip '%s' has key times that are NaN or out of order; the file is "
                               "damaged, export it again",
                               keyed->name);
        last_key = fmax(last_key, curve->seconds[curve->key_count - 1]);
    }
    double rate =
        keyed->frames_per_second != 0 ? keyed->frames_per_second : rate_of_keys(keyed, log);
    double duration = keyed->duration_seconds != 0 ? keyed->duration_seconds : last_key;
    if (fabs(duration * rate - round(duration * rate)) <= 1e-3)
        duration = round(duration * rate) / rate;
    scene_clip clip = {
        .name = keyed->name, .frames_per_second = rate, .duration_seconds = duration};
    arena scratch = arena_beside(&result->memory);
    bool ok = add_tracks(result, &clip, keyed, &scratch, log);
    arena_free(&scratch);
    if (ok)
        *ARENA_PUSH(&result->memory, result->clips, result->clip_count) = clip;
    return ok;
}
