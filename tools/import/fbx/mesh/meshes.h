/* Geometry, skins and blend shapes. */
#ifndef TOOLS_IMPORT_FBX_MESH_MESHES_H
#define TOOLS_IMPORT_FBX_MESH_MESHES_H

#include "tools/import/fbx/document/import.h"
#include "tools/import/fbx/mesh/polygons.h"

void fbx_convert_morphs(fbx_import *import);
bool fbx_convert_meshes(fbx_import *import);

/* Parts of fbx_convert_meshes. `geometry` is the model itself in files before 7000. */
bool fbx_convert_shading(fbx_import *import, const fbx_polygons *polygons, const fbx_object *model,
                         scene_mesh *mesh);
bool fbx_assign_materials(fbx_import *import, const fbx_polygons *polygons, const fbx_object *model,
                          const char *const *uv_set_names, scene_mesh *mesh);
bool fbx_convert_skin(fbx_import *import, const fbx_object *geometry, scene_mesh *mesh,
                      arena *scratch);
bool fbx_convert_shapes(fbx_import *import, const fbx_object *geometry, scene_mesh *mesh,
                        arena *scratch);

/* The morph that a property of `owner` drives, or SCENE_NONE. */
uint32_t fbx_find_morph(const fbx_import *import, const fbx_object *owner, const char *property);

/* The points that the geometry's shapes move, summed over the shapes. */
uint64_t fbx_count_deltas(const fbx_object *geometry);

#endif
