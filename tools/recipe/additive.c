/* Gives each additive clip the pose that it is measured from, as a clip of one frame. */
#include "tools/recipe/passes.h"

static bool find_reference(const recipe_clip *entry, const clip_origins *origins, scene *source,
                           const scene_clip **found, report *log) {
    const char *name = entry->reference_clip;
    known_names clips = KNOWN_NAMES(source->clips, source->clip_count);
    uint32_t index = known_find(KNOWN_NAMES(origins->takes, origins->take_count), name);
    if (index != SCENE_NONE && known_find(clips, name) == SCENE_NONE) {
        *found = &origins->takes[index];
        return true;
    }
    const char *place =
        arena_format(&source->memory, "the reference pose of clip \"%s\"", entry->name);
    if (!known_require(clips, name, place, "clip or take", &index, log))
        return false;
    *found = &source->clips[index];
    return true;
}

bool pass_additive(const clip_origins *origins, scene *source, report *log) {
    for (uint32_t i = 0; i < source->clip_count; i++) {
        const recipe_clip *entry = origins->entries[i];
        if (entry->reference == RECIPE_NOT_ADDITIVE)
            continue;
        scene_clip *pose = ARENA_NEW(&source->memory, scene_clip, 1);
        *pose = (scene_clip){.name = "rest", .frames_per_second = 1, .frame_count = 1};
        source->clips[i].reference = pose;
        if (entry->reference == RECIPE_REFERENCE_REST)
            continue;
        const scene_clip *whole;
        double seconds = 0;
        if (!find_reference(entry, origins, source, &whole, log) ||
            (!isnan(entry->reference_frame) &&
             !timeline_seconds(whole, entry->reference_frame, entry->name, &seconds, log)))
            return false;
        *pose = timeline_cut(whole, seconds, seconds, &source->memory);
    }
    return true;
}
