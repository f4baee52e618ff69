/* Presents the drivers of one node, morph or number as a track that has a value at any time. */
#ifndef TOOLS_IMPORT_FBX_ANIMATION_TRACKS_H
#define TOOLS_IMPORT_FBX_ANIMATION_TRACKS_H

#include "tools/import/fbx/animation/takes.h"
#include "tools/import/sampling/source_clip.h"

typedef struct fbx_track_maker {
    fbx_import *import;
    source_clip *clip;
    const scene_clip *grid; /* from sampler_begin_clip */
    arena *memory;          /* the take's */
} fbx_track_maker;

typedef struct fbx_target {
    const fbx_driver *drivers; /* with their curves read */
    fbx_placement rest;
    int axis; /* of FBX_TRANSLATION, for a lone number */
} fbx_target;

void fbx_read_driver_curves(fbx_import *import, fbx_driver *drivers, arena *memory);

/* Completes `track`, which has its kind, target and name, and adds it to the clip. It takes over
 * `curves`, the arena of the target's curves, and frees it at once if every frame has a key. */
void fbx_add_track(const fbx_track_maker *maker, source_track track, fbx_target target,
                   arena *curves);

#endif
