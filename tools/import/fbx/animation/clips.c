#include "tools/import/fbx/animation/clips.h"

#include "tools/import/fbx/animation/ignored_keys.h"
#include "tools/import/fbx/animation/tracks.h"
#include "tools/import/fbx/animation/user_properties.h"
#include "tools/import/sampling/sampler.h"

static void include_keys(fbx_import *import, fbx_driver *drivers, fbx_take *take) {
    arena scratch = arena_beside(&import->file.memory);
    fbx_read_driver_curves(import, drivers, &scratch);
    for (const fbx_driver *driver = drivers; driver; driver = driver->next)
        for (const fbx_curve *curve = driver->curves; curve < driver->curves + 3; curve++) {
            if (!curve->key_count)
                continue;
            take->start_seconds = fmin(take->start_seconds, curve->keys[0].seconds);
            take->stop_seconds =
                fmax(take->stop_seconds, curve->keys[curve->key_count - 1].seconds);
        }
    arena_free(&scratch);
}

/* User properties count only where nothing else is keyed, so that adding one moves no clip. */
static void use_range_of_keys(fbx_import *import, fbx_take *take, uint32_t target_count) {
    take->start_seconds = HUGE_VAL;
    take->stop_seconds = -HUGE_VAL;
    for (uint32_t target = 0; target < target_count; target++)
        include_keys(import, take->targets[target].first, take);
    bool has_motion = take->start_seconds <= take->stop_seconds;
    for (uint32_t i = 0; !has_motion && i < take->user_property_count; i++)
        include_keys(import, take->user_properties[i].drivers.first, take);
    if (take->start_seconds > take->stop_seconds)
        take->start_seconds = take->stop_seconds = 0;
}

static void add_target(const fbx_track_maker *maker, fbx_driver *drivers, uint32_t target) {
    fbx_import *import = maker->import;
    const scene *result = import->result;
    arena curves = arena_beside(maker->memory);
    fbx_read_driver_curves(import, drivers, &curves);
    fbx_target driven = {.drivers = drivers};
    source_track track = {.kind = SOURCE_NODE, .target = target};
    if (target < result->node_count) {
        driven.rest = fbx_read_placement(import->node_models[target]);
        fbx_check_node_drivers(import, import->node_models[target], drivers,
                               &maker->clip->timeline);
    } else {
        track = (source_track){.kind = SOURCE_MORPH, .target = target - result->node_count};
        driven.rest.terms[FBX_TRANSLATION].x = result->morphs[track.target].rest_weight * 100;
    }
    fbx_add_track(maker, track, driven, &curves);
}

static bool add_clip(fbx_import *import, clip_sampler *sampler, fbx_take *take) {
    if (!take->has_keys) {
        report_note(import->file.log, "take '%s' has no curves, and is left out", take->name);
        return true;
    }
    uint32_t target_count = import->result->node_count + import->result->morph_count;
    if (!take->has_range)
        use_range_of_keys(import, take, target_count);
    uint32_t driven_count = take->user_property_count;
    for (uint32_t target = 0; target < target_count; target++)
        driven_count += take->targets[target].first != NULL;
    source_clip clip = {.timeline = {.name = fbx_keep_text(import, take->name),
                                     .frames_per_second = import->frames_per_second,
                                     .duration_seconds = take->stop_seconds - take->start_seconds,
                                     .start_seconds = take->start_seconds}};
    scene_clip grid;
    if (import->file.failed || !sampler_begin_clip(sampler, driven_count, &clip.timeline, &grid))
        return false;
    if (sampler_outline_clip(sampler, &clip, driven_count))
        return true;
    fbx_track_maker maker = {import, &clip, &grid, &take->memory};
    for (uint32_t target = 0; target < target_count && !import->file.failed; target++)
        if (take->targets[target].first)
            add_target(&maker, take->targets[target].first, target);
    fbx_add_user_tracks(&maker, take);
    if (!import->file.failed)
        sampler_add_clip(sampler, &clip);
    return !import->file.failed;
}

static bool finish_take(fbx_import *import, clip_sampler *sampler, fbx_take *take) {
    bool ok = add_clip(import, sampler, take);
    arena_free(&take->memory);
    return ok;
}

bool fbx_convert_clips(fbx_import *import) {
    clip_sampler sampler =
        sampler_create(import->file.source, import->result, import->meters_per_unit,
                       import->file.log, &import->file.memory);
    fbx_take take;
    if (import->file.version < 7000) {
        FBX_EACH_CHILD (record, fbx_child(&import->file.root, "Takes"), "Take") {
            fbx_read_take(import, record, &take);
            if (!finish_take(import, &sampler, &take))
                return false;
        }
    }
    for (uint32_t i = 0; i < import->objects.count; i++) {
        if (!fbx_is(&import->objects.all[i], "AnimationStack", NULL))
            continue;
        fbx_read_stack(import, &import->objects.all[i], &take);
        if (!finish_take(import, &sampler, &take))
            return false;
    }
    return true;
}
