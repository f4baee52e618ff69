/* One bake from end to end: read the recipe, import, apply the recipe, bake. */
#ifndef TOOLS_BAKER_PIPELINE_H
#define TOOLS_BAKER_PIPELINE_H

#include "tools/recipe/recipe.h"

#include <marrow/bake.h>

/* All that a bake comes to, in the bake's heap. */
typedef struct bake_outcome {
    report log;
    inputs files;
    baked_file file; /* no bytes if it failed, and then `log` says why */
    uint32_t image_count;
    scene_texture *images;
    uint32_t mesh_count;
    uint32_t clip_count;
} bake_outcome;

/* `options` have been checked. Call it within arena_try. */
bake_outcome pipeline_run(const mw_bake_options *options, arena *memory);

#endif
