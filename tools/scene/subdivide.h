/* The same motion on more frames. */
#ifndef TOOLS_SCENE_SUBDIVIDE_H
#define TOOLS_SCENE_SUBDIVIDE_H

#include "tools/scene/scene.h"

/* A copy at `factor` times the rate, whose added frames lie where between.h joins the others. The
 * clip has at least two frames. */
scene_clip scene_clip_subdivide(const scene_clip *clip, uint32_t factor, arena *memory);

#endif
