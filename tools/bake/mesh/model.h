/* The meshes on their way into the file. Each pass below fills in more of the model, in order. */
#ifndef TOOLS_BAKE_MESH_MODEL_H
#define TOOLS_BAKE_MESH_MODEL_H

#include "tools/bake/skeleton/rig.h"

typedef struct model_binding {
    uint32_t node;
    affine inverse_bind;
    double stretch; /* the most that it enlarges anything, in any pose */
} model_binding;

typedef struct model_point {
    vec3d position;
    int32_t steps[3]; /* the position on the grid */
    uint32_t influence_count;
    scene_influence *influences; /* on the model's bindings, ascending */
} model_point;

/* A distinct corner, as it is stored. */
typedef struct model_vertex {
    uint32_t point;
    uint32_t corner; /* the first that is this vertex */
    int32_t normal[3];
    uint32_t tangent;
    uint32_t uvs[MWF_MAX_UV_SETS][2]; /* float bits, or two 16-bit steps in the first word */
    uint8_t colors[MWF_MAX_COLOR_SETS][4];
} model_vertex;

typedef struct model_triangles {
    uint32_t count;
    uint32_t *indices; /* of vertices */
    uint32_t *materials;
} model_triangles;

typedef struct model_mesh {
    const scene_mesh *source;
    affine to_model;     /* from the source mesh's space */
    bool is_mirrored;    /* as it is seen, so its triangles must be turned over */
    model_point *points; /* one for each of the source's */
    uint32_t vertex_count;
    model_vertex *vertices;
    model_triangles triangles[MWF_MAX_LODS];
} model_mesh;

typedef struct model_lod {
    uint32_t *binding_map; /* the binding that stands in for each */
    double error;
} model_lod;

/* The source point behind a baked vertex. */
typedef struct point_origin {
    uint32_t mesh;
    uint32_t point;
} point_origin;

typedef struct model {
    const scene *source;
    arena *memory;
    double tolerance; /* in the scene's units */
    mwf_info *info;
    model_mesh *meshes;
    uint32_t binding_count;
    model_binding *bindings;
    uint32_t lod_count;
    model_lod lods[MWF_MAX_LODS];
    uint32_t *palette_indices; /* per binding, or SCENE_NONE if no LOD uses it */
    point_origin *origins;     /* per vertex of LOD 0 */
} model;

/* Moves every mesh into one space, so that meshes share bindings wherever they can. */
void model_bind(model *baked);

/* Puts the points on one grid. */
void model_place_points(model *baked);

/* Rounds each weight as coarsely as the tolerance allows. They then sum to exactly one. */
void model_round_weights(model *baked);

/* Packs the corners' attributes and merges equal corners. This makes LOD 0. */
void model_weld(model *baked);

/* Adds simpler LODs, up to `lod_count` in all, each with fewer triangles and joints. What each
 * may lose is a share of the `diagonal` of the rest pose. */
void model_add_lods(model *baked, uint32_t lod_count, double diagonal, report *log);

/* Orders the palette, builds the skeleton and writes both with every LOD. */
bool model_write(model *baked, rig *skeleton, sections *file, report *log);

/* Writes one LOD's sections, and grows each palette entry's box by the vertices that it moves. */
bool model_write_lod(model *baked, uint32_t lod, const rig *skeleton, box *boxes, sections *file,
                     report *log);

/* Writes the shapes of one mesh, whose `vertices` fill whole blocks from `first_block`. */
void model_write_shapes(const model *baked, const model_mesh *mesh, const rig *skeleton,
                        const uint32_t *vertices, uint32_t vertex_count, uint32_t first_block,
                        uint32_t lod, sections *file);

/* Raises each binding's `morph_reach` to cover a LOD. Both are already in `file`. */
void write_morph_radii(const model *baked, uint32_t lod, sections *file);

/* Fills `palette` with each binding's matrix in a pose. */
void model_pose_palette(const model *baked, const scene_pose *pose, affine *palette);

static inline uint32_t model_pack_word(int32_t position_steps, int32_t normal) {
    return (uint32_t)position_steps << MWF_NORMAL_BITS |
           ((uint32_t)normal & ((1u << MWF_NORMAL_BITS) - 1));
}

#endif
