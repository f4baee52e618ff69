/* Shared by the files that make levels of detail. */
#ifndef TOOLS_BAKE_LOD_STEPS_H
#define TOOLS_BAKE_LOD_STEPS_H

#include "tools/bake/mesh/model.h"

/* Poses that stand for all that the character does. The first is the rest pose. */
typedef struct lod_poses {
    uint32_t count;
    const affine **palettes;
} lod_poses;

/* Maps each binding to an ancestor's, where that keeps its points within `allowance`. */
uint32_t *lod_fold_bindings(const model *baked, const lod_poses *poses, double allowance,
                            arena *memory);

/* A vertex is listed once for each material that uses it, which makes their borders seams. */
typedef struct lod_vertex {
    uint32_t mesh;
    uint32_t material;
    uint32_t point;
    uint32_t vertex;
} lod_vertex;

/* Triangles that hang together, perhaps across meshes, so that meshes that meet go on meeting. */
typedef struct lod_piece {
    const model *baked;
    uint32_t vertex_count;
    lod_vertex *vertices;
    uint32_t index_count;
    uint32_t *indices;
    uint32_t *first_twins; /* the first vertex that differs from each only in shading */
    uint32_t *next_twins;  /* a list of the others, ending in SCENE_NONE */
} lod_piece;

lod_piece *lod_find_pieces(const model *baked, const model_triangles *triangles, uint32_t *count,
                           arena *memory);

/* The unposed area of some triangles of a piece, by whether they face as their normals do. */
typedef struct lod_area {
    double outward;
    double inward;
} lod_area;
lod_area lod_measure_area(const lod_piece *piece, const uint32_t *indices, uint32_t triangle_count);

/* Simplifies a piece as it looks at `positions` towards `triangle_count`, into `indices`, which has
 * room for all of it. Returns the count reached. Crossing seams goes further, but smears textures.
 */
uint32_t lod_simplify(const lod_piece *piece, const vec3d *positions, uint32_t triangle_count,
                      bool crosses_seams, uint32_t *indices);

#endif
