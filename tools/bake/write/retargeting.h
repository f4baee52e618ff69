/* The report on a clip that was made for another rig. */
#ifndef TOOLS_BAKE_WRITE_RETARGETING_H
#define TOOLS_BAKE_WRITE_RETARGETING_H

#include "tools/bake/write/sections.h"
#include "tools/scene/scene.h"

/* Writes nothing for any other clip. */
void write_retargeting(const scene_clip *clip, uint32_t index, sections *file);

#endif
