/* Samples each take on its frames. Curves are read for one target at a time, to save memory. */
#include "tools/import/fbx/animation/clips.h"
#include "tools/import/fbx/animation/ignored_keys.h"
#include "tools/scene/check.h"

/* One node or morph in one clip. */
typedef struct sampler {
    const scene_clip *clip;
    const fbx_driver *drivers;
    fbx_placement rest;
    bool has_steps;
    bool moves;
} sampler;

static void read_curves(fbx_import *import, fbx_driver *driver, arena *memory) {
    for (; driver; driver = driver->next)
        for (int axis = 0; axis < 3; axis++)
            driver->curves[axis] = fbx_read_curve(&import->file, driver->records[axis],
                                                  import->ticks_per_second, memory);
}

static void survey_curve(const fbx_curve *curve, sampler *source) {
    source->has_steps |= curve->has_steps;
    source->moves |= curve->key_count > 1;
}

static sampler make_sampler(const fbx_import *import, const scene_clip *clip,
                            const fbx_driver *drivers, uint32_t target) {
    const scene *result = import->result;
    sampler made = {.clip = clip, .drivers = drivers};
    if (target < result->node_count)
        made.rest = fbx_read_placement(import->node_models[target]);
    else
        made.rest.terms[FBX_TRANSLATION].x =
            result->morphs[target - result->node_count].rest_weight * 100;
    for (const fbx_driver *driver = drivers; driver; driver = driver->next) {
        for (int axis = 0; axis < 3; axis++)
            survey_curve(&driver->curves[axis], &made);
        survey_curve(&driver->layer->weight_curve, &made);
    }
    return made;
}

static transform sample_at(const sampler *source, double clip_seconds) {
    fbx_placement placement = source->rest;
    fbx_apply_drivers(source->drivers, source->clip->start_seconds + clip_seconds, &placement);
    return fbx_local_transform(&placement);
}

static bool all_equal(const double *a, const double *b, int count) {
    while (count && a[count - 1] == b[count - 1])
        count--;
    return !count;
}

/* As SCENE_HOLD bits. */
static unsigned equal_parts(const transform *a, const transform *b) {
    return (all_equal(a->translation.at, b->translation.at, 3) ? SCENE_HOLD_TRANSLATION : 0u) |
           (all_equal(a->rotation.at, b->rotation.at, 4) ? SCENE_HOLD_ROTATION : 0u) |
           (all_equal(a->scale.at, b->scale.at, 3) ? SCENE_HOLD_SCALE : 0u);
}

/* A part is held when it changes by the next frame but has not begun to just before it. */
static uint8_t *find_holds(const sampler *source, const scene_track *track, arena *memory) {
    uint8_t *holds = NULL;
    for (uint32_t frame = 0; source->has_steps && frame + 1 < track->sample_count; frame++) {
        const transform *sample = &track->samples[frame];
        double start = scene_frame_seconds(source->clip, frame);
        double length = scene_frame_seconds(source->clip, frame + 1) - start;
        transform late = sample_at(source, start + length * 0.99);
        unsigned held = equal_parts(sample, &late) & ~equal_parts(sample, sample + 1);
        if (held && !holds)
            holds = ARENA_NEW(memory, uint8_t, track->sample_count);
        if (held)
            holds[frame] = (uint8_t)held;
    }
    return holds;
}

/* A track that never changes gets one sample. */
static scene_track sample_track(const sampler *source, arena *memory) {
    const unsigned all = SCENE_HOLD_TRANSLATION | SCENE_HOLD_ROTATION | SCENE_HOLD_SCALE;
    uint32_t count = source->moves ? source->clip->frame_count : 1;
    scene_track track = {.sample_count = 1, .samples = ARENA_NEW(memory, transform, count)};
    for (uint32_t frame = 0; frame < count; frame++) {
        track.samples[frame] = sample_at(source, scene_frame_seconds(source->clip, frame));
        if (equal_parts(track.samples, &track.samples[frame]) != all)
            track.sample_count = count;
    }
    track.holds = find_holds(source, &track, memory);
    return track;
}

static void keep_node_track(scene_track track, uint32_t node, scene_clip *clip, arena *memory) {
    track.node = node;
    track.samples = arena_copy(memory, track.samples, track.sample_count, sizeof(transform));
    track.holds = track.holds ? arena_copy(memory, track.holds, track.sample_count, 1) : NULL;
    *ARENA_PUSH(memory, clip->tracks, clip->track_count) = track;
}

static void keep_morph_track(scene_track track, uint32_t morph, scene_clip *clip, arena *memory) {
    scene_morph_track kept = {morph, track.sample_count,
                              ARENA_NEW(memory, double, track.sample_count),
                              track.holds ? ARENA_NEW(memory, uint8_t, track.sample_count) : NULL};
    for (uint32_t frame = 0; frame < track.sample_count; frame++) {
        kept.samples[frame] = track.samples[frame].translation.x / 100;
        if (track.holds && track.holds[frame])
            kept.holds[frame] = SCENE_HOLD_WEIGHT;
    }
    *ARENA_PUSH(memory, clip->morph_tracks, clip->morph_track_count) = kept;
}

static void add_track(fbx_import *import, fbx_driver *drivers, uint32_t target, scene_clip *clip) {
    scene *result = import->result;
    arena scratch = arena_beside(&import->file.memory);
    read_curves(import, drivers, &scratch);
    sampler source = make_sampler(import, clip, drivers, target);
    scene_track track = sample_track(&source, &scratch);
    if (target < result->node_count) {
        fbx_check_node_drivers(import, import->node_models[target], drivers, clip);
        keep_node_track(track, target, clip, &result->memory);
    } else {
        keep_morph_track(track, target - result->node_count, clip, &result->memory);
    }
    arena_free(&scratch);
}

static void use_range_of_keys(fbx_import *import, fbx_take *take, uint32_t target_count) {
    double first = HUGE_VAL;
    double last = -HUGE_VAL;
    for (uint32_t target = 0; target < target_count; target++) {
        arena scratch = arena_beside(&import->file.memory);
        read_curves(import, take->targets[target].first, &scratch);
        for (const fbx_driver *driver = take->targets[target].first; driver;
             driver = driver->next) {
            for (const fbx_curve *curve = driver->curves; curve < driver->curves + 3; curve++) {
                if (!curve->key_count)
                    continue;
                first = fmin(first, curve->keys[0].seconds);
                last = fmax(last, curve->keys[curve->key_count - 1].seconds);
            }
        }
        arena_free(&scratch);
    }
    take->start_seconds = first <= last ? first : 0;
    take->stop_seconds = first <= last ? last : 0;
}

static bool add_clip(fbx_import *import, fbx_take *take) {
    scene *result = import->result;
    if (!take->has_keys) {
        report_note(import->file.log, "take '%s' has no curves, and is left out", take->name);
        return true;
    }
    uint32_t target_count = result->node_count + result->morph_count;
    if (!take->has_range)
        use_range_of_keys(import, take, target_count);
    uint32_t driven_count = 0;
    for (uint32_t target = 0; target < target_count; target++)
        driven_count += take->targets[target].first != NULL;
    scene_clip clip = {.name = fbx_keep_text(import, take->name),
                       .frames_per_second = import->frames_per_second,
                       .duration_seconds = take->stop_seconds - take->start_seconds,
                       .start_seconds = take->start_seconds};
    if (import->file.failed ||
        !scene_check_clip_size(clip.name, clip.duration_seconds, clip.frames_per_second,
                               driven_count, import->file.log))
        return false;
    clip.frame_count = (uint32_t)scene_frame_count(clip.duration_seconds, clip.frames_per_second);
    for (uint32_t target = 0; target < target_count && !import->file.failed; target++)
        if (take->targets[target].first)
            add_track(import, take->targets[target].first, target, &clip);
    *ARENA_PUSH(&result->memory, result->clips, result->clip_count) = clip;
    return !import->file.failed;
}

static bool finish_take(fbx_import *import, fbx_take *take) {
    bool ok = add_clip(import, take);
    arena_free(&take->memory);
    return ok;
}

bool fbx_convert_clips(fbx_import *import) {
    fbx_take take;
    if (import->file.version < 7000) {
        FBX_EACH_CHILD (record, fbx_child(&import->file.root, "Takes"), "Take") {
            fbx_read_take(import, record, &take);
            if (!finish_take(import, &take))
                return false;
        }
    }
    for (uint32_t i = 0; i < import->objects.count; i++) {
        if (!fbx_is(&import->objects.all[i], "AnimationStack", NULL))
            continue;
        fbx_read_stack(import, &import->objects.all[i], &take);
        if (!finish_take(import, &take))
            return false;
    }
    return true;
}
