/* Puts events on the clips, in order of time; those at one time keep the recipe's order. */
#include "tools/recipe/passes.h"
#include "tools/recipe/playback.h"

static void insert_event(scene_event event, scene_clip *clip, arena *memory) {
    scene_event *place = ARENA_PUSH(memory, clip->events, clip->event_count);
    for (; place > clip->events && place[-1].time_seconds > event.time_seconds; place--)
        *place = place[-1];
    *place = event;
}

bool pass_events(const clip_origins *origins, scene *source, report *log) {
    for (uint32_t i = 0; i < source->clip_count; i++) {
        scene_clip *clip = &source->clips[i];
        const recipe_clip *entry = origins->entries[i];
        for (uint32_t k = 0; k < entry->event_count; k++) {
            scene_event event;
            if (!recipe_place_event(&entry->events[k], clip, &source->memory, &event, log))
                return false;
            insert_event(event, clip, &source->memory);
        }
    }
    return true;
}
