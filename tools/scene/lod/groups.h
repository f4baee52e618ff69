/* Finds the artist's levels of detail. A LOD group is one thing modelled several times, and each
 * of its levels is one or more meshes. A reader marks the groups that its format has; the others
 * are known by names such as "body_LOD1", on a mesh or on a node above it. */
#ifndef TOOLS_SCENE_LOD_GROUPS_H
#define TOOLS_SCENE_LOD_GROUPS_H

#include "tools/scene/scene.h"

#define LOD_LEVEL_LIMIT 1000u /* every level's number is below this */

/* The level that a mesh belongs to. */
typedef struct mesh_level {
    const char *stem;       /* the mesh's name, less any "_LOD1" */
    const char *group_name; /* the stem of the name that gave the level, or the marked group's */
    uint32_t group;         /* below the count of nodes and meshes together; or SCENE_NONE */
    uint32_t number;
    uint32_t first_number; /* the lowest in its group */
    bool is_nested;        /* it is a coarse level of another group within that level */
} mesh_level;

/* One for each mesh. Without `reads_names`, only the groups that a reader marked are found. */
mesh_level *scene_find_levels(const scene *source, bool reads_names, arena *memory);

/* For each mesh, its index in the baked file, where it is one mesh with those that it replaces. */
uint32_t *scene_number_meshes(const scene *source, uint32_t *count, arena *memory);

static inline bool scene_mesh_is_in_lod(const scene_mesh *mesh, uint32_t lod) {
    return !(mesh->absent_lods >> lod & 1);
}

static inline uint32_t scene_mesh_first_lod(const scene_mesh *mesh) {
    uint32_t lod = 0;
    while (!scene_mesh_is_in_lod(mesh, lod))
        lod++;
    return lod;
}

/* How many LODs the artist made, the full mesh included. */
uint32_t scene_lod_count(const scene *source);

#endif
