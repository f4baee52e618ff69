/* The part of a material that a preview shows: colour, holes, relief, occlusion and glow. */
#ifndef TOOLS_PREVIEW_MATERIAL_H
#define TOOLS_PREVIEW_MATERIAL_H

#include "tools/preview/mix.h"
#include "tools/preview/texture.h"

typedef struct material {
    mw_material_info info;
    const texture *images[MW_MAP_COUNT]; /* by mw_map; NULL where none is drawn */
} material;

/* A place on a triangle, with what a material reads there. */
typedef struct material_spot {
    const float (*const *uvs)[2]; /* by set and vertex */
    const float (*colors)[4];     /* by vertex, or NULL */
    const uint32_t *corners;
    const double *shares; /* of the corners */
    double footprint;     /* the share of the triangle that is to be filtered */
} material_spot;

/* The asset's materials, and then one for triangles that have none. */
const material *materials_load(const mw_asset *asset, const texture_search *search, arena *memory,
                               report *log);

bool material_is_solid(const material *surface);

vec3d material_color(const material *surface, const material_spot *spot);
vec3d material_emission(const material *surface, const material_spot *spot);
double material_opacity(const material *surface, const material_spot *spot);
/* The share of ambient light that arrives. */
double material_occlusion(const material *surface, const material_spot *spot);
/* Along the tangent, the bitangent and the normal, and of any length. It needs a normal map. */
vec3d material_normal(const material *surface, const material_spot *spot);

#endif
