/* The sections that describe a skeleton, which characters and clip libraries both have. */
#ifndef TOOLS_BAKE_WRITE_SKELETON_H
#define TOOLS_BAKE_WRITE_SKELETON_H

#include "tools/bake/skeleton/rig.h"
#include "tools/bake/write/sections.h"

/* Appends frame 0 of `clip`, or the rest pose for NULL, to the poses. */
void write_pose(const rig *skeleton, const scene_clip *clip, sections *file);

/* Writes the joints, morphs, masks and rest pose, and the space they are in. */
void write_skeleton(const rig *skeleton, sections *file);

#endif
