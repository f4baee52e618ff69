/* Puts events on the clips, in order of time; those at one time keep the recipe's order. */
#include "tools/recipe/passes.h"

static void insert_event(scene_event event, scene_clip *clip, arena *memory) {
    scene_event *place = ARENA_PUSH(memory, clip->events, clip->event_count);
    for (; place > clip->events && place[-1].time_seconds > event.time_seconds; place--)
        *place = place[-1];
    *place = event;
}

bool pass_events(const clip_origins *origins, scene *source, report *log) {
    for (uint32_t i = 0; i < source->clip_count; i++) {
        scene_clip *clip = &source->clips[i];
        recipe_pairs events = origins->entries[i]->events;
        for (uint32_t k = 0; k < events.count; k++) {
            scene_event event = {.name = arena_format(&source->memory, "%s", events.items[k].name)};
            if (!timeline_seconds(clip, events.items[k].value, clip->name, &event.time_seconds,
                                  log))
                return false;
            insert_event(event, clip, &source->memory);
        }
    }
    return true;
}
