/* The recipe's keys that steer playback: a clip's "events", and "blend_spaces". */
#ifndef TOOLS_RECIPE_PLAYBACK_H
#define TOOLS_RECIPE_PLAYBACK_H

#include "tools/gait/blend_space.h"
#include "tools/recipe/fields.h"

typedef struct recipe_blend_space {
    blend_space_request request; /* but for each point's clip */
    const char **clip_names;     /* per point */
} recipe_blend_space;

bool recipe_read_events(const fields *from, recipe_clip *clip);
bool recipe_read_blend_spaces(const fields *from, recipe *plan);

/* From frames to the times of `clip`. The texts are copied to `memory`. */
bool recipe_place_event(const recipe_event *given, const scene_clip *clip, arena *memory,
                        scene_event *event, report *log);

/* Comes last, since it measures the clips as they will be played. */
bool pass_blend_spaces(const recipe *plan, scene *source, report *log);

#endif
