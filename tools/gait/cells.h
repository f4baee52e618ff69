/* Joins a blend space's points into the cells that it blends within. */
#ifndef TOOLS_GAIT_CELLS_H
#define TOOLS_GAIT_CELLS_H

#include "tools/base/arena.h"
#include "tools/scene/blend_space.h"

/* Delaunay triangles, or segments if the points lie on a line. No two points are at one place. */
void cells_build(scene_blend_space *space, arena *memory);

#endif
