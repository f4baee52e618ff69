/* One submesh as a glTF primitive, with only the vertices that its triangles use. */
#ifndef TOOLS_EXPORT_PRIMITIVE_H
#define TOOLS_EXPORT_PRIMITIVE_H

#include "tools/export/exporter.h"

#include <stdlib.h>

typedef struct primitive {
    json_t *json;
    const mw_material_info *material; /* or NULL */
    uint32_t vertex_count;
    uint32_t *vertices; /* its own numbers to the LOD's, ascending */
} primitive;

/* Gives the primitives of a mesh a target for each shape that moves one of them. */
bool export_targets(exporter *work, const primitive *parts, uint32_t part_count, json_t *mesh,
                    uint32_t node);

/* Adds every attribute to the primitives, which are all of the LOD's. */
bool export_attributes(exporter *work, const primitive *parts, uint32_t part_count);

/* Orders uint32_t, for qsort and bsearch. */
static inline int primitive_compare_vertices(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* The part's own number for a vertex of the LOD, or MW_NONE. */
static inline uint32_t primitive_find(const primitive *part, uint32_t vertex) {
    const uint32_t *found = bsearch(&vertex, part->vertices, part->vertex_count, sizeof vertex,
                                    primitive_compare_vertices);
    return found ? (uint32_t)(found - part->vertices) : MW_NONE;
}

#endif
