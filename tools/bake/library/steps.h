/* The steps of library_bake. */
#ifndef TOOLS_BAKE_LIBRARY_STEPS_H
#define TOOLS_BAKE_LIBRARY_STEPS_H

#include "tools/bake/character.h"
#include "tools/bake/library/library.h"

/* A scene without meshes that has every joint and morph of every character, and the clips. Each
 * takes its rest value and its tracks from the first character that has it. */
typedef struct library_union {
    scene merged;
    bool *is_bound; /* per node: some character's vertices follow it */
} library_union;

/* Free `result->merged` afterwards. It shares arrays with the characters' scenes. */
void library_unite(const character *characters, uint32_t count, library_union *result);

/* Per node: whether any clip has a track for it. */
bool *library_tracked_nodes(const scene *source, arena *memory);

/* A pose with 1 in each slot that the library sets, and 0 where a character keeps its own value. */
float *library_choose_driven(const rig *skeleton, const bool *is_bound, bool takes_clip_lengths,
                             arena *memory);

#endif
