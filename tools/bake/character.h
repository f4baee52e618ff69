/* A character baked without its clips, and opened, so that clips can be measured on it. */
#ifndef TOOLS_BAKE_CHARACTER_H
#define TOOLS_BAKE_CHARACTER_H

#include "tools/bake/error/error_meter.h"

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

/* Opens what has been written so far, on kernels that give the same bits on every processor.
 * The asset lives in the arena of the sections, and needs no closing. */
bool character_open(const sections *file, mw_asset **asset, report *log);

#endif
