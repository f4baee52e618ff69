/* All the meshes as one surface that the simplifier can edit. Vertices that are together in every
 * pose are one place, whatever their mesh and shading, so that seams cannot open. */
#ifndef TOOLS_BAKE_LOD_WORKING_MESH_H
#define TOOLS_BAKE_LOD_WORKING_MESH_H

#include "tools/bake/lod/poses.h"

typedef struct working_place {
    uint32_t first_corner;     /* a list of those here, ending in SCENE_NONE */
    uint32_t next_removed;     /* once it is removed: the next that its triangle stands for */
    uint32_t heaviest_binding; /* of its weights */
    bool is_rigid;             /* nothing else moves it */
} working_place;

/* A corner that moves takes its shading from a corner at the new place where the shading runs on
 * to there. Across a seam or a hard edge, it keeps its own. */
typedef struct working_corner {
    uint32_t place;
    uint32_t next;           /* at the same place */
    uint32_t point;          /* of its mesh */
    uint32_t texture_vertex; /* the welded vertex with its UVs, colours and tangent */
    uint32_t normal_vertex;  /* and with its normal */
} working_corner;

typedef struct working_triangle {
    uint32_t mesh;
    uint32_t material;
    uint32_t first_removed; /* a list of the removed places that it stands for */
    bool is_removed;
    bool has_moved;
    bool is_flat;            /* in the source, its three normals are alike */
    bool has_custom_normals; /* they pay no heed to its plane, as in a card of hair */
    bool is_turned_over;     /* its winding is reversed in the model's space, by a mirror */
} working_triangle;

typedef struct working_mesh {
    const model *baked;
    uint32_t pose_count; /* the first is the model's own space, where normals are given */
    uint32_t place_count;
    working_place *places;
    float (*positions)[3]; /* per place, per pose */
    uint32_t triangle_count;
    uint32_t remaining_count;
    working_triangle *triangles;
    working_corner *corners; /* three to a triangle */
} working_mesh;

/* `triangles` is per mesh of the scene. */
working_mesh working_mesh_create(const model_triangles *triangles, lod_poses *poses, arena *memory);

static inline vec3d working_position(const working_mesh *mesh, uint32_t place, uint32_t pose) {
    return vec3d_from_floats(mesh->positions[(size_t)place * mesh->pose_count + pose]);
}

/* A welded vertex of the corner's mesh. */
static inline const model_vertex *working_vertex(const working_mesh *mesh, uint32_t corner,
                                                 uint32_t vertex) {
    return &mesh->baked->welded.meshes[mesh->triangles[corner / 3].mesh].vertices[vertex];
}

static inline vec3d vertex_normal(const model_vertex *vertex) {
    return vec3d_normalize(vec3d_make(vertex->normal[0], vertex->normal[1], vertex->normal[2]));
}

/* The corner `steps` further round the same triangle. */
static inline uint32_t corner_after(uint32_t corner, uint32_t steps) {
    return corner - corner % 3 + (corner + steps) % 3;
}

#define EACH_CORNER_AT(corner, mesh, place)                                                        \
    for (uint32_t corner = (mesh)->places[place].first_corner; (corner) != SCENE_NONE;             \
         (corner) = (mesh)->corners[corner].next)

/* The corner of a triangle that is at `place`, or SCENE_NONE. */
static inline uint32_t working_find_corner(const working_mesh *mesh, uint32_t triangle,
                                           uint32_t place) {
    for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++)
        if (mesh->corners[corner].place == place)
            return corner;
    return SCENE_NONE;
}

/* A point of the scene's mesh `owner` that is at `place`, or SCENE_NONE. */
uint32_t working_find_point(const working_mesh *mesh, uint32_t place, uint32_t owner);

/* Twice the triangle's area, along its normal by its winding, in the model's space. */
vec3d working_facing(const working_mesh *mesh, uint32_t triangle);

/* The same, on the side that its normals are to be. */
static inline vec3d working_outward(const working_mesh *mesh, uint32_t triangle) {
    return vec3d_scale(working_facing(mesh, triangle),
                       mesh->triangles[triangle].is_turned_over ? -1 : 1);
}

/* Whether two corners have one mesh and material, and the same UVs and colours. */
bool working_textures_match(const working_mesh *mesh, uint32_t corner, uint32_t other);

/* Moves every corner at `from` to its neighbour `to`, which removes the triangles between them. */
void working_mesh_collapse(working_mesh *mesh, uint32_t from, uint32_t to);

#endif
