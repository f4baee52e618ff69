/* Finds the nearest triangle at each sample of a grid. Shading comes later, once for each. */
#ifndef TOOLS_PREVIEW_RASTER_H
#define TOOLS_PREVIEW_RASTER_H

#include "tools/preview/figure.h"

typedef struct raster_sample {
    float nearness;    /* larger is nearer; 0 where there is nothing */
    uint32_t triangle; /* or MW_NONE */
} raster_sample;

/* Some rows of the grid. */
typedef struct raster {
    raster_sample *samples; /* from `first_row` on */
    int width;
    int first_row;
    int end_row;
    int samples_per_side; /* of a pixel, at most 4. Partial opacity covers a share of them. */
} raster;

/* Draws both sides of every triangle over a cleared grid. `points` are the figure's vertices as
 * camera_project gives them, with x and y counted in samples. */
void raster_draw(const raster *target, const figure *body, const vec3d *points);

/* A place on a triangle. */
typedef struct raster_hit {
    double shares[3]; /* of its corners */
    double footprint; /* the share of the triangle under one sample */
    bool is_back;
} raster_hit;

raster_hit raster_locate(const figure *body, const vec3d *points, uint32_t triangle, double x,
                         double y);

#endif
