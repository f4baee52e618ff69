#include "camera.h"

#include "ground.h"

#define LEAST_EYE_HEIGHT 2.8f /* on a hillside, so that it sees over heads */
#define FIELD_OF_VIEW 0.62f
#define TARGET_HEIGHT 1.0f

float wrap_angle(float radians) {
    return remainderf(radians, 2 * GLM_PIf);
}

camera camera_beside(float radius) {
    return (camera){.target = {{0, TARGET_HEIGHT, fmaxf(radius - 7, 0)}},
                    .yaw = GLM_PIf,
                    .pitch = 0.24f,
                    .distance = fminf(radius + 3.5f, 10.5f)};
}

camera camera_above(float radius) {
    return (camera){.target = {{0, TARGET_HEIGHT, 0}},
                    .yaw = GLM_PIf,
                    .pitch = 0.5f,
                    .distance = 2.6f * radius + 3};
}

void camera_zoom(camera *view, float amount) {
    view->distance = glm_clamp(view->distance * expf(-amount), 1.5f, 400);
}

void camera_orbit(camera *view, float yaw, float pitch) {
    view->yaw = wrap_angle(view->yaw + yaw);
    view->pitch = glm_clamp(view->pitch + pitch, 0.02f, 1.5f);
}

void camera_fly(camera *view, float turn, float advance, float seconds) {
    camera_orbit(view, 1.2f * turn * seconds, 0);
    float step = advance * view->distance * 0.7f * seconds;
    view->target.x += sinf(view->yaw) * step;
    view->target.z += cosf(view->yaw) * step;
}

void camera_follow(camera *view, vec2s position, float heading, float turn, float advance,
                   float seconds) {
    vec3s chest = ground_point(view->hill_meters, position, TARGET_HEIGHT);
    view->target = glms_vec3_lerp(view->target, chest, 1 - expf(-6 * seconds));
    float lag = wrap_angle(heading - view->yaw);
    camera_orbit(view, turn != 0 ? 1.8f * turn * seconds : lag * (1 - expf(-1.5f * seconds)), 0);
    camera_zoom(view, advance * seconds);
}

void camera_project(camera *view, int width, int height) {
    float level = cosf(view->pitch);
    vec3s forward = {{sinf(view->yaw) * level, -sinf(view->pitch), cosf(view->yaw) * level}};
    view->eye = glms_vec3_sub(view->target, glms_vec3_scale(forward, view->distance));
    if (view->hill_meters != 0) {
        float ground = ground_height(view->hill_meters, (vec2s){{view->eye.x, view->eye.z}});
        view->eye.y = fmaxf(view->eye.y, ground + LEAST_EYE_HEIGHT);
    }
    mat4s projection =
        glms_perspective(FIELD_OF_VIEW, (float)width / (float)height, 0.05f * view->distance, 800);
    mat4s look = glms_lookat(view->eye, view->target, (vec3s){{0, 1, 0}});
    view->view_projection = glms_mat4_mul(projection, look);
    glms_frustum_planes(view->view_projection, view->planes);
    view->focal_pixels = (float)height / (2 * tanf(FIELD_OF_VIEW / 2));
}

bool camera_sees(const camera *view, vec3s center, float radius) {
    for (int i = 0; i < 6; i++)
        if (glms_vec4_dot(view->planes[i], glms_vec4(center, 1)) < -radius)
            return false;
    return true;
}
