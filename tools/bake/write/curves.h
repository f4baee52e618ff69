/* The clips' named curves, each as the few keys that straight lines need. */
#ifndef TOOLS_BAKE_WRITE_CURVES_H
#define TOOLS_BAKE_WRITE_CURVES_H

#include "tools/bake/write/sections.h"
#include "tools/scene/scene.h"

void write_curves(const scene_clip *clip, uint32_t index, sections *file);

#endif
