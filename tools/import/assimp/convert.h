/* The passes that turn Assimp's scene into ours, in the order they run. */
#ifndef TOOLS_IMPORT_ASSIMP_CONVERT_H
#define TOOLS_IMPORT_ASSIMP_CONVERT_H

#include "tools/import/assimp/collada/mend.h"
#include "tools/import/common/source.h"
#include "tools/scene/names.h"

#include <assimp/scene.h>

/* What lies behind one of our nodes. */
typedef struct assimp_node {
    const struct aiNode *node; /* NULL for a helper */
    uint32_t first_morph;      /* its meshes' target i is morph first_morph + i */
    uint32_t morph_count;
} assimp_node;

typedef struct assimp_import {
    const import_source *source;
    const struct aiScene *from;
    scene *result;
    report *log;
    arena scratch;
    assimp_node *nodes;
    name_list node_names;
    bool dropped_root; /* Assimp's root was its own invention, and is not among the nodes */

    /* NULL unless Assimp read a mended copy of a Collada file. */
    const collada_copy *collada;
    const struct aiNode *stand_ins;
    collada_morph *collada_morphs; /* per morph */
} assimp_import;

bool assimp_convert_nodes(assimp_import *import);
void assimp_convert_materials(assimp_import *import);
void assimp_convert_morphs(assimp_import *import);
bool assimp_convert_meshes(assimp_import *import);
bool assimp_convert_clips(assimp_import *import);
/* Of the scene until the next has converted it. */
double assimp_meters_per_unit(const assimp_import *import);
bool assimp_convert_space(assimp_import *import);
void assimp_report_losses(assimp_import *import);

/* Parts of assimp_convert_meshes. The mesh's points are those of its node's meshes, in order. */
bool assimp_convert_skin(assimp_import *import, scene_mesh *mesh);
bool assimp_convert_shapes(assimp_import *import, scene_mesh *mesh);

/* Adds where `target` differs from `part` to a shape with room for that. */
void assimp_append_deltas(assimp_import *import, scene_shape *shape, const struct aiMesh *part,
                          const struct aiAnimMesh *target, uint32_t first_point, bool is_relative);

/* What takes the place of those passes for a mended Collada file. */
void assimp_convert_collada_morphs(assimp_import *import);
bool assimp_convert_collada_clips(assimp_import *import);
/* False if the target has other vertices than the mesh. */
bool assimp_find_collada_deltas(assimp_import *import, const scene_mesh *mesh, uint32_t morph,
                                scene_shape *found);
/* SCENE_NONE unless that is the name of a stand-in. */
uint32_t assimp_stand_in_number(const assimp_import *import, const struct aiString *name);

/* The first node of that name, or SCENE_NONE. Warns when there are several. */
uint32_t assimp_find_node(assimp_import *import, const char *name);

/* Assimp splits a mesh into one part for each material. */
static inline const struct aiMesh *assimp_part(const assimp_import *import,
                                               const struct aiNode *node, uint32_t part) {
    return import->from->mMeshes[node->mMeshes[part]];
}

static inline const char *assimp_text(assimp_import *import, const struct aiString *text) {
    return arena_format(&import->result->memory, "%s", text->data);
}

static inline vec3d assimp_vector(struct aiVector3D v) {
    return vec3d_make(v.x, v.y, v.z);
}

static inline affine assimp_matrix(const struct aiMatrix4x4 *m) {
    return (affine){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

#endif
