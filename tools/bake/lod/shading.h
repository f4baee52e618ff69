/* Turns what remains of the working mesh into a LOD's triangles and vertices. */
#ifndef TOOLS_BAKE_LOD_SHADING_H
#define TOOLS_BAKE_LOD_SHADING_H

#include "tools/bake/lod/working_mesh.h"

/* Gives triangles for each mesh of the scene. Their vertices are added to `welded`, whose lists are
 * replaced by longer copies. */
model_triangles *lod_take_triangles(const working_mesh *mesh, welded_model *welded, arena *memory);

#endif
