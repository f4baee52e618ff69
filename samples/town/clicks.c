/* From a click to the person under it, who then reels from the blow. */
#include "../crowd/fail.h"
#include "town.h"

#include <marrow/ik.h>

#define FARTHEST_METERS 300.0f
#define GROUND_STEP_METERS 0.1f
/* The trunk starts to tip this far in this time, and the transition brings it back. */
#define SHOVE_RADIANS 0.05f
#define SHOVE_SECONDS 0.01
#define RECOVERY_SECONDS 0.8f

/* It ends where it meets the hills. */
static mw_ray ray_through(const camera *view, vec2s point) {
    vec4s far =
        glms_mat4_mulv(glms_mat4_inv(view->view_projection), (vec4s){{point.x, point.y, 0.9f, 1}});
    vec3s way =
        glms_vec3_normalize(glms_vec3_sub(glms_vec3_divs(glms_vec3(far), far.w), view->eye));
    mw_ray ray = {.struct_size = sizeof ray,
                  .origin = {view->eye.x, view->eye.y, view->eye.z},
                  .direction = {way.x, way.y, way.z}};
    vec3s end;
    do {
        ray.max_distance += GROUND_STEP_METERS;
        end = glms_vec3_add(view->eye, glms_vec3_scale(way, ray.max_distance));
    } while (ray.max_distance < FARTHEST_METERS &&
             end.y > ground_height(HILL_METERS, (vec2s){{end.x, end.z}}));
    return ray;
}

/* Those nearby are hit exactly. Capsules will do for the small figures beyond them. */
static void pick(town *place, mw_ray ray) {
    const world *stage = place->stage;
    place->hit_person = MW_NONE;
    for (const figure *one = stage->figures; one < stage->figures + stage->figure_count; one++) {
        mw_raycast_hit hit = {.struct_size = sizeof hit};
        ray.root = &one->placement;
        if (place->people[one->index].is_edited)
            CHECK(mw_result_raycast_triangles(one->result, &ray, &hit, &error));
        else
            CHECK(mw_result_raycast_capsules(one->result, &ray, &hit, &error));
        /* A figure that the ray starts in is not the one that was clicked. */
        if (hit.joint == MW_NONE || hit.distance == 0)
            continue;
        ray.max_distance = hit.distance;
        place->hit_person = one->index;
        place->hit = hit;
    }
}

/* Turns a joint about its own place, as a physics engine might. `axis` is in model space. */
static void tip_joint(mw_pose *pose, uint32_t joint, vec3s axis) {
    mw_matrix matrix;
    CHECK(mw_pose_locate_joint(pose, joint, NULL, &matrix, &error));
    for (int column = 0; column < 3; column++) {
        vec3s turned = {{matrix.rows[0][column], matrix.rows[1][column], matrix.rows[2][column]}};
        turned = glms_vec3_rotate(turned, SHOVE_RADIANS, axis);
        for (int row = 0; row < 3; row++)
            matrix.rows[row][column] = turned.raw[row];
    }
    CHECK(mw_pose_set_from_model(pose, &joint, &matrix, 1, NULL, &error));
}

/* A transition from the present pose, with the velocity that the blow gives it. */
static void shove(town *place, uint32_t index, const float direction[3]) {
    const cast *troupe = place->troupe;
    mw_animator *animator = town_get_animator(place, index);
    mw_pose *const *poses = troupe->poses;
    vec2s way = glms_vec2_rotate((vec2s){{direction[0], direction[2]}},
                                 place->stage->walkers.all[index].heading);
    CHECK(mw_animator_evaluate(animator, 0, poses[0], poses + 2, &error));
    CHECK(mw_animator_evaluate(animator, SHOVE_SECONDS, poses[1], poses + 2, &error));
    tip_joint(poses[1], troupe->spine_joint, (vec3s){{way.y, 0, -way.x}});
    mw_moving_pose reeling = {poses[0], poses[1], SHOVE_SECONDS};
    CHECK(mw_animator_transition_from_pose(animator, &reeling, RECOVERY_SECONDS,
                                           town_get_transition(place, index), poses, &error));
}

void town_click(town *place, vec2s point) {
    mw_ray ray = ray_through(&place->stage->view, point);
    pick(place, ray);
    place->hit_seconds = place->time_seconds;
    if (place->hit_person != MW_NONE)
        shove(place, place->hit_person, ray.direction);
}
