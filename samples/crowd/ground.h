/* The lie of the land. common.glsl has the same functions. */
#ifndef CROWD_GROUND_H
#define CROWD_GROUND_H

#include <cglm/struct.h>

#define HILL_WAVE_X 0.13f /* radians a metre */
#define HILL_WAVE_Z 0.17f

/* With `hill_meters` of 0 it is a floor. Otherwise it is steepest at the origin. */
static inline float ground_height(float hill_meters, vec2s place) {
    return hill_meters == 0
               ? 0
               : hill_meters * (sinf(HILL_WAVE_X * place.x) + sinf(HILL_WAVE_Z * place.y));
}

static inline vec3s ground_normal(float hill_meters, vec2s place) {
    return glms_vec3_normalize((vec3s){{-hill_meters * HILL_WAVE_X * cosf(HILL_WAVE_X * place.x), 1,
                                        -hill_meters * HILL_WAVE_Z * cosf(HILL_WAVE_Z * place.y)}});
}

static inline vec3s ground_point(float hill_meters, vec2s place, float meters_above) {
    return (vec3s){{place.x, ground_height(hill_meters, place) + meters_above, place.y}};
}

#endif
