/* Blends a take's layers. */
#include "tools/import/fbx/animation/takes.h"

/* A mirror stays a mirror at any weight but 0. */
static double scale_power(double scale, double exponent) {
    return exponent > 0 ? copysign(pow(fabs(scale), exponent), scale) : 1;
}

static vec3d blend_rotations(const fbx_layer *layer, vec3d below, vec3d own, double weight,
                             uint32_t order) {
    quatd base = fbx_euler_to_rotation(below, order);
    quatd turn = fbx_euler_to_rotation(own, order);
    if (layer->blend == FBX_BLEND_ADD)
        turn = quatd_multiply(base, turn);
    return fbx_rotation_to_euler(quatd_slerp(base, turn, weight), order);
}

static vec3d blend(const fbx_driver *driver, vec3d below, double seconds, uint32_t order) {
    const fbx_layer *layer = driver->layer;
    bool adds = layer->blend == FBX_BLEND_ADD;
    bool multiplies = driver->term == FBX_SCALING && layer->multiplies_scales;
    vec3d own;
    for (int axis = 0; axis < 3; axis++) {
        double without_effect = adds ? multiplies : below.at[axis];
        double fallback = isnan(driver->defaults[axis]) ? without_effect : driver->defaults[axis];
        own.at[axis] = fbx_curve_value(&driver->curves[axis], seconds, fallback);
    }
    if (layer->blend == FBX_BLEND_REPLACE)
        return own;
    double percent = fbx_curve_value(&layer->weight_curve, seconds, layer->weight_percent);
    double weight = fmin(fmax(percent / 100, 0), 1);
    if (driver->term == FBX_ROTATION && layer->composes_rotations)
        return blend_rotations(layer, below, own, weight, order);
    double kept = adds ? 1 : 1 - weight;
    for (int axis = 0; axis < 3; axis++)
        own.at[axis] = multiplies
                           ? scale_power(below.at[axis], kept) * scale_power(own.at[axis], weight)
                           : below.at[axis] * kept + own.at[axis] * weight;
    return own;
}

void fbx_apply_drivers(const fbx_driver *driver, double seconds, fbx_placement *placement) {
    for (; driver; driver = driver->next) {
        vec3d *term = &placement->terms[driver->term];
        *term = blend(driver, *term, seconds, placement->rotation_order);
    }
}
