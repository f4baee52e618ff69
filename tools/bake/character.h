/* The parts of bake.c that baking a clip library uses too. A `character` is baked without its
 * clips, and opened, so that clips can be measured on it. */
#ifndef TOOLS_BAKE_CHARACTER_H
#define TOOLS_BAKE_CHARACTER_H

#include "tools/bake/bake.h"
#include "tools/bake/clips/clips.h"

typedef struct character {
    sections *file;
    rig skeleton;
    double tolerance; /* in the scene's units */
    mw_asset *asset;
    subject who; /* with the rest pose as its base pose */
} character;

/* The result lives in `memory`. Do not move `result`. */
bool character_bake(const scene *source, const bake_options *options, arena *memory,
                    character *result, report *log);

static inline clip_options clip_options_for(const bake_options *options, double tolerance) {
    return (clip_options){tolerance, options->keeps_rates, options->pool, options->progress,
                          options->progress_context};
}

/* Adds the recipe, and gives the file's bytes. */
bool bake_finish(sections *file, const bake_options *options, baked_file *result, report *log);

#endif
