/* A bounding volume hierarchy over a character's blocks of vertices. Each node, a cluster,
 * records the box, bindings and weights of the vertices below it: enough for cluster_bound.h to
 * bound their error in any pose without visiting them. */
#ifndef TOOLS_BAKE_ERROR_CLUSTERS_H
#define TOOLS_BAKE_ERROR_CLUSTERS_H

#include "tools/bake/error/reference.h"
#include "tools/bake/lod/palette.h"

#include <marrow/asset.h>

/* What one binding or one shape of the source mesh does to a cluster's vertices. */
typedef struct cluster_term {
    uint32_t index;
    double low; /* a binding's baked weights; a shape's lengths of deltas */
    double high;
    double weight_error; /* the most that a baked weight differs from the source's */
} cluster_term;

typedef struct cluster {
    uint32_t mesh;
    uint32_t group;  /* of all its blocks */
    bool is_bounded; /* otherwise only its blocks are known, and they must all be measured */
    uint32_t block_count;
    const uint32_t *blocks;         /* ascending, in a leaf */
    const struct cluster *parts[2]; /* NULL in a leaf */

    /* In the model's space, and holding both the source's points and the baked ones. */
    vec3d center;
    vec3d extent;
    double radius;
    double shift;         /* the furthest that a baked point is from the source's */
    uint32_t most_joints; /* on one vertex */
    uint32_t anchor;      /* the heaviest binding */
    uint32_t binding_count;
    uint32_t shape_count;
    cluster_term *bindings;
    cluster_term *shapes;
} cluster;

typedef struct cluster_mesh {
    affine from_model;
    uint32_t *entries; /* for each binding of the source, its palette entry or SCENE_NONE */
} cluster_mesh;

typedef struct cluster_forest {
    uint32_t root_count;
    const cluster **roots; /* each block of LOD 0 is under one */
    uint32_t group_count;
    uint32_t *block_groups; /* blocks of one group move much alike */
    cluster_mesh *meshes;
    const point_deltas *deltas; /* per mesh */
} cluster_forest;

/* `asset` is `baked`, written and opened, and `origins` are what writing it gave. */
cluster_forest clusters_build(const model *baked, const palette_order *palette,
                              const point_origin *origins, const mw_asset *asset, arena *memory);

#endif
