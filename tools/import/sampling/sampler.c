#include "tools/import/sampling/sampler.h"

#include "tools/import/sampling/rate.h"
#include "tools/scene/check.h"

bool sampler_begin_clip(const clip_sampler *sampler, uint32_t moving_track_count,
                        scene_clip *timeline, scene_clip *grid) {
    double own = timeline->frames_per_second;
    double asked = sampler->options->frames_per_second;
    if (asked > 0 && !scene_check_clip_size(timeline->name, timeline->duration_seconds, asked,
                                            moving_track_count, sampler->log))
        return false;
    /* A lower rate is the remedy for a timeline that is past a limit; it then stands in for it. */
    report unheard = report_create(arena_beside(sampler->scratch));
    bool fits = scene_check_clip_size(timeline->name, timeline->duration_seconds, own,
                                      moving_track_count, asked > 0 ? &unheard : sampler->log);
    report_free(&unheard);
    if (!fits && !(asked > 0))
        return false;
    timeline->timeline_frames_per_second = own;
    *timeline = source_clip_grid(timeline, fits ? own : asked);
    /* Asking for a multiple is how a user has the curves between dense keys followed. */
    *grid = rate_includes(asked, own) ? source_clip_grid(timeline, asked) : *timeline;
    return true;
}

/* Even a clip in which nothing moves has frames. */
static double count_samples(const scene_clip *clip, uint32_t moving_track_count) {
    return scene_frame_count(clip->duration_seconds, clip->frames_per_second) *
           fmax(moving_track_count, 1);
}

static bool outline_if_past_allowance(clip_sampler *sampler, const source_clip *source,
                                      uint32_t moving_track_count, double sample_count) {
    const import_options *options = sampler->options;
    if (!options->may_outline || sampler->sample_count + sample_count <= options->uncounted_samples)
        return false;
    scene *result = sampler->result;
    scene_clip *outline = ARENA_PUSH(&result->memory, result->clips, result->clip_count);
    *outline = options->frames_per_second > 0
                   ? source_clip_grid(&source->timeline, options->frames_per_second)
                   : source->timeline;
    outline->outlined_track_count = moving_track_count ? moving_track_count : 1;
    sampler->sample_count = HUGE_VAL;
    return true;
}

bool sampler_outline_clip(clip_sampler *sampler, const source_clip *source,
                          uint32_t moving_track_count) {
    scene_clip finest = source->timeline;
    finest.frames_per_second = fmax(finest.frames_per_second, sampler->options->frames_per_second);
    return outline_if_past_allowance(sampler, source, moving_track_count,
                                     count_samples(&finest, moving_track_count));
}

static bool is_whole_at(const source_clip *source, double rate) {
    for (uint32_t i = 0; source->timeline.duration_seconds > 0 && i < source->track_count; i++) {
        const source_track *track = &source->tracks[i];
        if (track->moves && !(track->grid && rate_includes(rate, track->grid->frames_per_second)))
            return false;
    }
    return true;
}

/* False for a scene that is unsound, which the check of the whole file then reports. */
static bool mark_skin(clip_sampler *sampler) {
    if (sampler->skin.of_nodes)
        return true;
    scene without_clips = *sampler->result;
    without_clips.clip_count = 0;
    report unheard = report_create(arena_beside(sampler->scratch));
    bool is_sound = scene_check(&without_clips, &unheard);
    report_free(&unheard);
    if (is_sound)
        sampler->skin = markers_find_on_skin(sampler->result, sampler->scratch);
    return is_sound;
}

/* `is_given`: the rate was not ours to choose, so its miss is no warning. */
static void report_rate(const clip_sampler *sampler, const scene_clip *clip, bool is_given,
                        miss left, rate_goal goal, arena *scratch) {
    const char *outcome = "to follow its curves";
    if (left.length > goal.tolerance)
        outcome = arena_format(scratch,
                               "and between its frames is up to about %.3g mm from the source's "
                               "curves (at %.4g s)",
                               left.length * sampler->meters_per_unit * 1000, left.seconds);
    else if (left.near_a_jump > goal.tolerance)
        outcome = arena_format(scratch, "and its steps are up to %.2g ms early or late",
                               1000 * fmin(PROBES_JUMP_SECONDS, 1 / clip->frames_per_second));
    else if (is_given || (clip->frames_per_second == clip->timeline_frames_per_second &&
                          clip->frames_per_second <= SAMPLER_USUAL_RATE))
        return;
    bool is_visible = left.length > goal.visible;
    report_add(sampler->log, is_visible && !is_given ? REPORT_WARNING : REPORT_NOTE,
               "clip '%s' is sampled %.6g times a second, %s%s", clip->name,
               clip->frames_per_second, outcome, is_visible ? "; --rate gives it more frames" : "");
}

/* For `verify`: the probes in place of the frames. */
static void use_probes(const miss_meter *meter, scene_clip *clip, arena *scratch, arena *memory) {
    times probes = probes_list(&meter->moments, clip, scratch);
    double *seconds = ARENA_NEW(memory, double, probes.count + 1);
    uint32_t count = 1; /* a clip starts at 0, whatever happens then */
    for (uint32_t i = 0; i < probes.count; i++)
        if (probes.seconds[i] > 0 && !probes_near_jump(&meter->moments, probes.seconds[i]))
            seconds[count++] = probes.seconds[i];
    clip->frame_seconds = seconds;
    clip->frame_count = count;
}

static scene_clip choose_frames(clip_sampler *sampler, const source_clip *source) {
    const import_options *options = sampler->options;
    double asked = options->frames_per_second;
    double rate = asked > 0 ? asked : source->timeline.frames_per_second;
    if (is_whole_at(source, rate) || !mark_skin(sampler))
        return source_clip_grid(&source->timeline, rate);

    arena scratch = arena_beside(sampler->scratch);
    miss_meter meter = {source, probes_find_landmarks(source, &scratch),
                        markers_mark_clip(sampler->result, &sampler->skin, source,
                                          1 / sampler->meters_per_unit, &scratch)};
    rate_goal goal =
        rate_set_goal(options->tolerance_meters / sampler->meters_per_unit, meter.rig.diagonal);
    double most = options->most_growth > 0 ? options->most_growth * rate : HUGE_VAL;
    bool is_given = asked > 0 || rate_misses_only_smoothing(&meter, &scratch);
    scene_clip clip = source_clip_grid(&source->timeline,
                                       is_given ? rate : rate_choose(&meter, goal, most, &scratch));
    clip.has_curves = true;
    report_rate(sampler, &clip, is_given,
                miss_measure(&meter, clip.frames_per_second, HUGE_VAL, &scratch), goal, &scratch);
    if (options->samples_between_frames)
        use_probes(&meter, &clip, &scratch, &sampler->result->memory);
    arena_free(&scratch);
    return clip;
}

static scene_morph_track to_numbers(const scene_track *track, arena *memory) {
    scene_morph_track numbers = {
        track->node, track->sample_count, ARENA_NEW(memory, double, track->sample_count),
        track->holds ? ARENA_NEW(memory, uint8_t, track->sample_count) : NULL};
    for (uint32_t frame = 0; frame < track->sample_count; frame++) {
        numbers.samples[frame] = track->samples[frame].translation.x;
        if (track->holds && track->holds[frame])
            numbers.holds[frame] = SCENE_HOLD_WEIGHT;
    }
    return numbers;
}

static void add_track(const source_track *track, scene_clip *clip, arena *memory) {
    if (track->kind == SOURCE_NODE) {
        scene_track sampled = source_track_sample(track, clip, memory);
        *ARENA_PUSH(memory, clip->tracks, clip->track_count) = sampled;
        return;
    }
    arena scratch = arena_beside(memory);
    scene_track sampled = source_track_sample(track, clip, &scratch);
    scene_morph_track numbers = to_numbers(&sampled, memory);
    arena_free(&scratch);
    if (track->kind == SOURCE_MORPH)
        *ARENA_PUSH(memory, clip->morph_tracks, clip->morph_track_count) = numbers;
    else
        *ARENA_PUSH(memory, clip->curves, clip->curve_count) =
            (scene_curve){track->name, numbers.sample_count, numbers.samples, numbers.holds};
}

void sampler_add_clip(clip_sampler *sampler, const source_clip *source) {
    scene *result = sampler->result;
    key_spread_warn(&source->keys, &source->timeline, sampler->log);
    scene_clip clip = choose_frames(sampler, source);
    uint32_t moving_count = source_clip_count_moving(source);
    double sample_count = count_samples(&clip, moving_count);
    if (outline_if_past_allowance(sampler, source, moving_count, sample_count))
        return;
    sampler->sample_count += sample_count;
    for (uint32_t i = 0; i < source->track_count; i++)
        add_track(&source->tracks[i], &clip, &result->memory);
    *ARENA_PUSH(&result->memory, result->clips, result->clip_count) = clip;
}
