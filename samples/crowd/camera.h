/* A camera that orbits a point above the floor. The stage is in metres, right-handed, Y up. */
#ifndef CROWD_CAMERA_H
#define CROWD_CAMERA_H

#include <cglm/struct.h>

/* Towards the sun. Culling needs it too, since a shadow can be in view without its owner. */
#define SUN_DIRECTION ((vec3s){{-0.56f, 0.68f, 0.473f}})

typedef struct camera {
    vec3s target;
    float yaw;   /* it looks along (sin, 0, cos) of this */
    float pitch; /* and down by this */
    float distance;
    float hill_meters; /* of the ground that it keeps above */

    /* As of camera_project. */
    vec3s eye;
    mat4s view_projection;
    vec4s planes[6];
    float focal_pixels; /* the size on screen of a metre that is a metre away */
} camera;

/* Stands at the edge of a circle on the floor, among whatever is in it. */
camera camera_beside(float radius);

/* Sees the whole of that circle. */
camera camera_above(float radius);

/* `turn` is to the left and `advance` is forwards, each from -1 to 1. */
void camera_fly(camera *view, float turn, float advance, float seconds);

/* Eases round behind a character. `turn` swings it aside, and `advance` closes in. */
void camera_follow(camera *view, vec2s position, float heading, float turn, float advance,
                   float seconds);

void camera_zoom(camera *view, float amount);
void camera_orbit(camera *view, float yaw, float pitch);

void camera_project(camera *view, int width, int height);
bool camera_sees(const camera *view, vec3s center, float radius);

/* The same angle, between -pi and pi. */
float wrap_angle(float radians);

#endif
