#include "tools/import/sampling/keys.h"

#include <float.h>
#include <string.h>

static const uint32_t part_widths[] = {3, 4, 3, 1, 1};

/* How far a key may lie from its frame: some exporters round times to milliseconds. */
static double slack_seconds(double frames_per_second) {
    return fmin(0.0006, 0.05 / frames_per_second);
}

static bool lies_on_frames(const key_curve *curve, double rate, double slack) {
    for (uint32_t i = 0; curve->key_count > 1 && i < curve->key_count; i++) {
        double seconds = curve->seconds[i];
        if (fabs(seconds * rate - round(seconds * rate)) > slack * rate)
            return false;
    }
    return true;
}

static bool keys_lie_on_frames(const keyed_clip *keyed, double rate) {
    for (uint32_t i = 0; i < keyed->curve_count; i++)
        if (!lies_on_frames(&keyed->curves[i], rate, slack_seconds(rate)))
            return false;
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

/* The timeline that the keys suggest: one with a frame on every key, or else 60 or 120 a second.
 * Recipes count frames on it, so this rule never changes. */
double keys_timeline_rate(const keyed_clip *keyed) {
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
    return own > 30 ? 120 : 60;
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

/* The curves of one node, morph or property. */
typedef struct keyed_track {
    const key_curve *curves[3]; /* by part, or NULL; a lone number is the first */
    bool moves[3];
    transform rest;
    double step_slack_seconds;
} keyed_track;

/* The last key at or before that time, else the first. */
static uint32_t find_key(const key_curve *curve, double seconds) {
    uint32_t first = 0;
    for (uint32_t last = curve->key_count - 1; first < last;) {
        uint32_t middle = last - (last - first) / 2;
        if (curve->seconds[middle] <= seconds)
            first = middle;
        else
            last = middle - 1;
    }
    return first;
}

static quatd curve_value(const key_curve *curve, double seconds, double step_slack_seconds) {
    if (curve->interpolation == KEY_STEP)
        return key_value(curve, find_key(curve, seconds + step_slack_seconds));
    uint32_t key = find_key(curve, seconds);
    /* Two keys at one time are a step too. */
    if (key + 2 < curve->key_count && curve->seconds[key + 1] == curve->seconds[key + 2])
        key = find_key(curve, seconds + step_slack_seconds);
    bool is_on_key = key + 1 == curve->key_count || seconds <= curve->seconds[key];
    return is_on_key ? key_value(curve, key) : between_keys(curve, key, seconds);
}

static transform evaluate(const void *keys, double seconds) {
    const keyed_track *track = keys;
    transform local = track->rest;
    double *parts[] = {local.translation.at, local.rotation.at, local.scale.at};
    for (int i = 0; i < 3; i++) {
        const key_curve *curve = track->curves[i];
        if (!curve)
            continue;
        quatd value = track->moves[i] ? curve_value(curve, seconds, track->step_slack_seconds)
                                      : key_value(curve, 0);
        if (curve->part == KEY_ROTATION)
            value = quatd_normalize(value);
        memcpy(parts[i], value.at, part_widths[curve->part] * sizeof(double));
    }
    return local;
}

/* Nodes, then morphs, then properties. Of two curves for one part, the later wins. */
static source_clip gather_tracks(const scene *result, const keyed_clip *keyed, arena *scratch) {
    uint32_t first_property = result->node_count + result->morph_count;
    uint32_t firsts[] = {0, 0, 0, result->node_count, first_property};
    uint32_t count = first_property + keyed->property_count;
    keyed_track **of_targets = ARENA_NEW(scratch, keyed_track *, count);
    for (uint32_t i = 0; i < keyed->curve_count; i++) {
        const key_curve *curve = &keyed->curves[i];
        keyed_track **track = &of_targets[firsts[curve->part] + curve->target];
        *track = *track ? *track : ARENA_NEW(scratch, keyed_track, 1);
        int slot = curve->part <= KEY_SCALE ? (int)curve->part : 0;
        (*track)->curves[slot] = curve;
        (*track)->moves[slot] = curve_moves(curve);
        (*track)->rest =
            curve->part <= KEY_SCALE ? result->nodes[curve->target].rest : TRANSFORM_IDENTITY;
    }
    source_clip source = {0};
    for (uint32_t i = 0; i < count; i++) {
        const keyed_track *track = of_targets[i];
        if (!track)
            continue;
        *ARENA_PUSH(scratch, source.tracks, source.track_count) = (source_track){
            .kind = i < result->node_count ? SOURCE_NODE
                    : i < first_property   ? SOURCE_MORPH
                                           : SOURCE_CURVE,
            .target = i < result->node_count ? i : i - result->node_count,
            .name = i < first_property ? NULL : keyed->property_names[i - first_property],
            .evaluate = evaluate,
            .keys = track,
            .moves = track->moves[0] || track->moves[1] || track->moves[2]};
    }
    return source;
}

/* How far a key may be from a frame and count as on it, or -1 if frames cannot stand for keys.
 * Times that are rounded are forgiven only where most frames have a key. A timeline that is finer
 * than usual is taken on trust only where all of them have. */
static double slack_of_frames(const keyed_clip *keyed, const scene_clip *timeline) {
    bool is_fine = timeline->frames_per_second > SAMPLER_USUAL_RATE;
    /* Some exporters put their first key on frame 1. */
    uint32_t enough = is_fine ? timeline->frame_count - 1 : timeline->frame_count / 2 + 1;
    for (uint32_t i = 0; i < keyed->curve_count; i++)
        if (keyed->curves[i].key_count > 2 && keyed->curves[i].key_count >= enough)
            return slack_seconds(timeline->frames_per_second);
    return is_fine ? -1 : 1e-6 + FLT_EPSILON * timeline->duration_seconds;
}

/* One frame cannot stand for two keys that differ. */
static bool jumps_on_a_frame(const key_curve *curve, double slack) {
    for (uint32_t key = 1; key < curve->key_count; key++)
        if (curve->seconds[key] - curve->seconds[key - 1] <= 2 * slack &&
            !same_value(key_value(curve, key), key_value(curve, key - 1)))
            return true;
    return false;
}

static void describe_keys(const keyed_clip *keyed, source_track *track, const scene_clip *timeline,
                          double slack, const scene_clip *grid, arena *scratch) {
    keyed_track *keys = (keyed_track *)track->keys;
    bool is_straight = slack >= 0;
    for (int part = 0; part < 3; part++) {
        const key_curve *curve = keys->curves[part];
        if (!keys->moves[part])
            continue;
        is_straight &= curve->interpolation != KEY_CUBIC &&
                       lies_on_frames(curve, timeline->frames_per_second, slack) &&
                       !jumps_on_a_frame(curve, slack);
        track->has_steps |= curve->interpolation == KEY_STEP;
    }
    keys->step_slack_seconds =
        fmax(is_straight ? slack : 0, 1e-6 + FLT_EPSILON * timeline->duration_seconds);
    if (is_straight || keyed->trusts_only_frames) {
        source_track_keep_frames(track, grid, scratch);
        return;
    }
    for (int part = 0; part < 3; part++)
        for (uint32_t i = 0; keys->moves[part] && i < keys->curves[part]->key_count; i++) {
            const double *seconds = &keys->curves[part]->seconds[i];
            *ARENA_PUSH(scratch, track->key_seconds, track->key_count) = *seconds;
            track->has_steps |= i && *seconds - seconds[-1] < SOURCE_STEP_SECONDS;
        }
}

static bool sample(clip_sampler *sampler, const keyed_clip *keyed, scene_clip timeline,
                   arena *scratch) {
    source_clip source = gather_tracks(sampler->result, keyed, scratch);
    source.timeline = timeline;
    uint32_t moving_count = source_clip_count_moving(&source);
    scene_clip grid;
    if (!sampler_begin_clip(sampler, moving_count, &source.timeline, &grid))
        return false;
    if (sampler_outline_clip(sampler, &source, moving_count))
        return true;
    for (const key_curve *curve = keyed->curves; curve < keyed->curves + keyed->curve_count;
         curve++)
        for (uint32_t i = 0; i < curve->key_count; i++)
            key_spread_add(&source.keys, &timeline, curve->seconds[i]);
    double slack = slack_of_frames(keyed, &source.timeline);
    for (uint32_t i = 0; i < source.track_count; i++)
        describe_keys(keyed, &source.tracks[i], &source.timeline, slack, &grid, scratch);
    sampler_add_clip(sampler, &source);
    return true;
}

static bool times_ascend(const key_curve *curve) {
    for (uint32_t i = 0; i < curve->key_count; i++)
        if (!isfinite(curve->seconds[i]) || (i && curve->seconds[i] < curve->seconds[i - 1]))
            return false;
    return true;
}

static bool moves_before_the_start(const key_curve *curve) {
    for (uint32_t key = 1; key < curve->key_count && curve->seconds[key - 1] < -0.001; key++)
        if (!same_value(key_value(curve, key), key_value(curve, key - 1)))
            return true;
    return false;
}

bool keys_add_clip(clip_sampler *sampler, const keyed_clip *keyed) {
    report *log = sampler->log;
    if (!keyed->curve_count) {
        report_note(log, "dropped take '%s', which has no curves", keyed->name);
        return true;
    }
    double last_key = 0;
    bool starts_early = false;
    for (uint32_t i = 0; i < keyed->curve_count; i++) {
        const key_curve *curve = &keyed->curves[i];
        if (!times_ascend(curve))
            return report_fail(log,
                               "clip '%s' has key times that are NaN or out of order; the file is "
                               "damaged, export it again",
                               keyed->name);
        last_key = fmax(last_key, curve->seconds[curve->key_count - 1]);
        starts_early |= moves_before_the_start(curve);
    }
    if (starts_early)
        report_warn(log,
                    "clip '%s' moves before time 0, and that part is lost; move its keys later",
                    keyed->name);
    double rate =
        keyed->frames_per_second != 0 ? keyed->frames_per_second : keys_timeline_rate(keyed);
    double duration = keyed->duration_seconds != 0 ? keyed->duration_seconds : last_key;
    if (fabs(duration * rate - round(duration * rate)) <= SCENE_SAME_FRAME)
        duration = round(duration * rate) / rate;
    arena scratch = arena_beside(sampler->scratch);
    bool ok = sample(
        sampler, keyed,
        (scene_clip){.name = keyed->name, .frames_per_second = rate, .duration_seconds = duration},
        &scratch);
    arena_free(&scratch);
    return ok;
}
