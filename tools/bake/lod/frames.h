/* Chooses a few frames that stand for all of a character's clips. */
#ifndef TOOLS_BAKE_LOD_FRAMES_H
#define TOOLS_BAKE_LOD_FRAMES_H

#include "tools/scene/scene.h"

typedef struct clip_frame {
    const scene_clip *clip;
    uint32_t frame;
} clip_frame;

/* Up to `wanted` frames spread evenly, and as many again in which some joint or morph is at its
 * farthest from rest. An even spread would miss an arm that stretches for three frames. */
clip_frame *lod_choose_frames(const scene *source, uint32_t wanted, uint32_t *count, arena *memory);

#endif
