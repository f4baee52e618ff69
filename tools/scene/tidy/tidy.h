/* Brings a checked scene into the one form that the baker relies on. */
#ifndef TOOLS_SCENE_TIDY_TIDY_H
#define TOOLS_SCENE_TIDY_TIDY_H

#include "tools/base/report.h"
#include "tools/scene/scene.h"

/* Afterwards:
 * - every mesh has triangles, and every binding is used;
 * - every point has influences: positive, one for each of its bindings, summing to 1;
 * - maps read UV sets that their meshes have, with their transforms folded in: see maps.h;
 * - normals are present and unit; tangents are unit and square to them, or NULL without UVs;
 * - a mesh's shapes ascend by (morph, full_weight), and each has its turns, and ascending
 *   points that all move;
 * - rotations are unit; clip names are unique and not empty. */
void scene_tidy(scene *source, report *log);

#endif
