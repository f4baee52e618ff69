/* Fits materials to the meshes that they are drawn on, for scene_tidy. */
#ifndef TOOLS_SCENE_TIDY_MAPS_H
#define TOOLS_SCENE_TIDY_MAPS_H

#include "tools/base/report.h"
#include "tools/scene/scene.h"

/* - A factor, emissive colour or transform that a float cannot hold is reset, with a warning.
 * - A map that names a UV set that its mesh lacks reads set 0 there, with a warning.
 * - On each UV set, the transform of a material's first map is applied to the UVs of that
 *   material's triangles, and every map keeps only what remains of its own. So an engine that knows
 *   nothing of transforms draws the base colour right.
 * - Vertex colours that would only black out a base colour map are marked as unused. */
void maps_tidy(scene *source, report *log);

/* For the readers that join a mesh from parts, and so know of more missing sets. */
void maps_warn_of_missing_set(const char *material, uint32_t set, const char *mesh, report *log);

#endif
