/* The lie of the land. common.glsl has the same function. */
#ifndef CROWD_GROUND_H
#define CROWD_GROUND_H

#include <cglm/struct.h>

/* With `hill_meters` of 0 it is a floor. Otherwise it is steepest at the origin. */
static inline float ground_height(float hill_meters, vec2s place) {
    return hill_meters == 0 ? 0 : hill_meters * (sinf(0.13f * place.x) + sinf(0.17f * place.y));
}

static inline vec3s ground_point(float hill_meters, vec2s place, float meters_above) {
    return (vec3s){{place.x, ground_height(hill_meters, place) + meters_above, place.y}};
}

#endif
