/* Gives each additive clip the pose that it is measured from, as a clip of one frame. */
#include "tools/recipe/passes.h"

static bool cut_pose(const recipe_clip *entry, const scene_clip *whole, scene_clip *pose,
                     arena *memory, report *log) {
    double seconds = 0;
    if (!isnan(entry->reference_frame) &&
        !timeline_seconds(whole, entry->reference_frame, entry->name, &seconds, log))
        return false;
    *pose = timeline_cut(whole, seconds, 0, memory);
    return true;
}

/* The clip that it is measured from; SCENE_NONE if that is a take which is not kept. */
static uint32_t find_clip(const recipe_clip *entry, const scene *source, uint32_t clip_count) {
    return known_find(KNOWN_NAMES(source->clips, clip_count), entry->reference_clip);
}

bool pass_reference_takes(clip_origins *origins, scene *source, report *log) {
    static const recipe_clip only_a_pose = {0};
    uint32_t clip_count = source->clip_count;
    for (uint32_t i = 0; i < clip_count; i++) {
        const recipe_clip *entry = origins->entries[i];
        if (entry->reference != RECIPE_REFERENCE_CLIP ||
            find_clip(entry, source, clip_count) != SCENE_NONE)
            continue;
        uint32_t take =
            known_find(KNOWN_NAMES(origins->takes, origins->take_count), entry->reference_clip);
        if (take == SCENE_NONE)
            return known_require(
                KNOWN_NAMES(source->clips, clip_count), entry->reference_clip,
                arena_format(&source->memory, "the reference pose of clip \"%s\"", entry->name),
                "clip or take", &take, log);
        scene_clip pose;
        if (!cut_pose(entry, &origins->takes[take], &pose, &source->memory, log))
            return false;
        origins->entries[source->clip_count] = &only_a_pose;
        origins->pose_count++;
        *ARENA_PUSH(&source->memory, source->clips, source->clip_count) = pose;
    }
    return true;
}

bool pass_additive(const clip_origins *origins, scene *source, report *log) {
    source->clip_count -= origins->pose_count;
    uint32_t next_pose = source->clip_count;
    for (uint32_t i = 0; i < source->clip_count; i++) {
        const recipe_clip *entry = origins->entries[i];
        if (entry->reference == RECIPE_NOT_ADDITIVE)
            continue;
        scene_clip *pose = ARENA_NEW(&source->memory, scene_clip, 1);
        *pose = (scene_clip){.name = "rest", .frames_per_second = 1, .frame_count = 1};
        source->clips[i].reference = pose;
        if (entry->reference == RECIPE_REFERENCE_REST)
            continue;
        uint32_t clip = find_clip(entry, source, source->clip_count);
        if (clip == SCENE_NONE)
            *pose = source->clips[next_pose++];
        else if (!cut_pose(entry, &source->clips[clip], pose, &source->memory, log))
            return false;
    }
    return true;
}
