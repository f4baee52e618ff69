/* Clip libraries: files of clips without meshes, which mw_asset_link joins to a character. */
#ifndef TOOLS_BAKE_LIBRARY_LIBRARY_H
#define TOOLS_BAKE_LIBRARY_LIBRARY_H

#include "tools/bake/bake.h"

#include <marrow/asset.h>

/* The characters that a library must be right for. Each scene is tidy and has the same clips, in
 * the same order and space. */
typedef struct library_characters {
    uint32_t count;
    scene *scenes;
    const char *const *names; /* for messages */
    /* Otherwise a character keeps its own value of whatever no clip moves. */
    bool takes_clip_lengths;
} library_characters;

/* Like bake_scene. The scenes go through library_adapt. */
bool library_bake(const library_characters *characters, const bake_options *options, arena *memory,
                  baked_file *result, report *log);

/* Makes a scene's clips what the library means them to be on that character: its own rest values
 * where the library leaves them alone, and the library's defaults where only other clips move a
 * joint or morph. The library's error is measured against this. */
void library_adapt(const mw_asset *library, scene *source);

/* Per node that a clip has a track for: the joint of the library that drives it. Else MW_NONE. */
uint32_t *library_find_joints(const mw_asset *library, const scene *source, arena *memory);

#endif
