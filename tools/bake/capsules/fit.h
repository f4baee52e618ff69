/* Fits capsules to points that are spread evenly over a surface. */
#ifndef TOOLS_BAKE_CAPSULES_FIT_H
#define TOOLS_BAKE_CAPSULES_FIT_H

#include "tools/scene/math.h"

#include <stdint.h>

#define FIT_MAX_PIECES 8u

typedef struct capsule {
    vec3d ends[2];
    double radius;
} capsule;

typedef struct surface_sample {
    vec3d position;
    uint32_t mesh;
} surface_sample;

/* A capsule, and the samples that it stands for. */
typedef struct fitted_piece {
    capsule shape;
    surface_sample *samples;
    uint32_t count;
    double max_radius;
    double squared_error; /* summed over those */
} fitted_piece;

/* One capsule, or several where one is off by more than `allowance` and they fit much better. It
 * reorders the samples, of which there is at least one, and gives the number of pieces. */
uint32_t fit_capsules(surface_sample *samples, uint32_t count, double allowance,
                      fitted_piece pieces[FIT_MAX_PIECES]);

/* How far along its axis, from 0 to 1, the point nearest to `point` lies. */
double capsule_nearest_share(const capsule *shape, vec3d point);

static inline vec3d capsule_axis_point(const capsule *shape, double share) {
    return vec3d_add_scaled(shape->ends[0], vec3d_subtract(shape->ends[1], shape->ends[0]), share);
}

static inline double capsule_axis_distance(const capsule *shape, vec3d point) {
    return vec3d_distance(point, capsule_axis_point(shape, capsule_nearest_share(shape, point)));
}

#endif
