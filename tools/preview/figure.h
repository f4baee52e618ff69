/* One LOD of an asset, posed and skinned by the runtime and ready to draw. Whatever space it was
 * baked in, a figure is in metres, right-handed, Y up and counter-clockwise. */
#ifndef TOOLS_PREVIEW_FIGURE_H
#define TOOLS_PREVIEW_FIGURE_H

#include "tools/preview/material.h"

#include <marrow/pose.h>

typedef struct figure_vertex {
    float position[3];
    float normal[3];
    float tangent[4]; /* only where some material has a normal map */
} figure_vertex;

typedef struct figure_triangle {
    uint32_t corners[3];
    uint32_t material;
} figure_triangle;

typedef struct figure {
    const mw_asset *asset;
    const material *materials;
    uint32_t lod;
    mw_pose *pose;
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t joint_count;
    figure_vertex *vertices;
    figure_triangle *triangles;
    const float (**uvs)[2];   /* by set and vertex; one set of zeros if the asset has none */
    const float (*colors)[4]; /* per vertex, or NULL */
    bool has_tangents;
    uint32_t weighted_joint; /* or MW_NONE */
    float *weights;          /* of that joint, per vertex */
    box bounds;              /* of the present pose; never empty */
    vec3d centroid;          /* of the same vertices */
} figure;

/* Starts in the rest pose. The asset and materials must outlive it. */
bool figure_init(figure *body, const mw_asset *asset, const material *materials, uint32_t lod,
                 arena *memory, report *log);

/* A `clip` of MW_NONE is the rest pose. Root motion carries the figure away from the origin. */
bool figure_pose(figure *body, uint32_t clip, double time_seconds, report *log);

/* Fills `weights` for a joint, or for MW_NONE with zeros, and leaves the rest pose. */
bool figure_weigh(figure *body, uint32_t joint, report *log);

vec3d figure_joint_position(const figure *body, uint32_t joint);

/* `shares` are of the triangle's corners, and must outlive the result. */
static inline material_spot figure_spot(const figure *body, uint32_t triangle,
                                        const double shares[3], double footprint) {
    return (material_spot){body->uvs, body->colors, body->triangles[triangle].corners, shares,
                           footprint};
}

/* Its largest extent in the present pose; never 0. */
double figure_size(const figure *body);

#endif
