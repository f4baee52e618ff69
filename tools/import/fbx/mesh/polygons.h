/* A geometry's polygons, and the layers of values that are mapped onto them. */
#ifndef TOOLS_IMPORT_FBX_MESH_POLYGONS_H
#define TOOLS_IMPORT_FBX_MESH_POLYGONS_H

#include "tools/import/fbx/syntax/record.h"

#define FBX_MAX_CONCAVE_CORNERS 20000u

/* Corners here are the polygons' own, as the file numbers them. */
typedef struct fbx_polygons {
    fbx_file *file;
    const char *name;
    const fbx_record *record;
    arena *scratch; /* holds everything that the functions below give */
    const vec3d *points;
    uint32_t count;
    uint32_t *first_corners; /* per polygon, and one past the last */
    uint32_t corner_count;
    uint32_t *corner_points;
    uint32_t *corner_polygons;
    uint32_t triangle_count;
    uint32_t *triangle_corners; /* three to a triangle */
} fbx_polygons;

/* Twice the area, as its length. */
vec3d fbx_polygon_normal(const fbx_polygons *polygons, uint32_t polygon);

/* Fills in the triangles. Points and lines give none. */
bool fbx_triangulate(fbx_polygons *polygons);

/* One layer element, such as a set of UVs. */
typedef struct fbx_element {
    fbx_numbers values;
    uint32_t width;
    uint32_t *corner_items; /* per corner, or SCENE_NONE; NULL if the element holds nothing */
} fbx_element;

/* `indices_name` is NULL for an element whose values are indices already. */
fbx_element fbx_read_element(const fbx_polygons *polygons, const fbx_record *record,
                             const char *values_name, const char *indices_name, uint32_t width);

/* The corner's `width` numbers, or NULL. */
static inline const double *fbx_element_at(const fbx_element *element, uint32_t corner) {
    uint32_t item = element->corner_items ? element->corner_items[corner] : SCENE_NONE;
    return item == SCENE_NONE ? NULL : element->values.at + (size_t)item * element->width;
}

/* Normals worked out from smoothing groups or soft edges. Empty if the geometry has neither. */
fbx_element fbx_smooth_normals(const fbx_polygons *polygons);

#endif
