/* Turns triangles' corners into vertices: packs each corner's normal, tangent, UVs and colours
 * as the file stores them, and merges the corners that come out equal. */
#ifndef TOOLS_BAKE_MESH_WELD_H
#define TOOLS_BAKE_MESH_WELD_H

#include "format/format.h"
#include "tools/bake/mesh/bindings.h"

/* A distinct corner, as it is stored. */
typedef struct model_vertex {
    uint32_t point;
    uint32_t corner; /* the first that is this vertex */
    uint32_t turns;  /* equal in corners whose directions every shape turns alike */
    int32_t normal[3];
    uint32_t tangent;
    uint32_t uvs[MWF_MAX_UV_SETS][2]; /* float bits, or two 16-bit steps in the first word */
    uint8_t colors[MWF_MAX_COLOR_SETS][4];
    int8_t fine_colors[MWF_MAX_COLOR_SETS][4];
} model_vertex;

typedef struct model_triangles {
    uint32_t count;
    uint32_t *indices; /* of vertices */
    uint32_t *materials;
} model_triangles;

typedef struct welded_mesh {
    uint32_t vertex_count;
    model_vertex *vertices;
    model_triangles triangles;
} welded_mesh;

/* The attributes that every vertex has, as in mwf_info. */
typedef struct vertex_layout {
    uint8_t uv_set_count;
    uint8_t color_set_count;
    uint8_t float_uv_sets;
    uint8_t fine_color_sets; /* bit per set: it has a second byte for each channel */
    struct {
        float origin[2];
        float step[2];
    } uv_grids[MWF_MAX_UV_SETS];
} vertex_layout;

typedef struct welded_model {
    vertex_layout layout;
    welded_mesh *meshes;
} welded_model;

welded_model mesh_weld(const bound_model *bound, arena *memory);

#endif
