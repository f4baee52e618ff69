/* Towns for the tests, and what is drawn in them. */
#ifndef TESTS_TOWN_FIXTURE_H
#define TESTS_TOWN_FIXTURE_H

#include "samples/town/town.h"
#include "tests/demo/fixture.h"

static cast *troupe;

static inline town *create_town(int count, int threads) {
    options chosen = options_for((settings){METHOD_CPU, threads, count, 1});
    chosen.width = 1280;
    chosen.height = 720;
    chosen.is_full_detail = count == 1;
    return town_create(troupe, &chosen);
}

static inline void step_town(town *place, controls keys) {
    world *stage = place->stage;
    const walker *body = &stage->walkers.all[PLAYER];
    stage->walkers.player = keys;
    camera_follow(&stage->view, body->position, body->heading, 0, 0, FIXED_STEP_SECONDS);
    camera_project(&stage->view, 1280, 720);
    town_step(place, FIXED_STEP_SECONDS);
}

static inline void run_town(town *place, controls keys, int frame_count) {
    for (int frame = 0; frame < frame_count; frame++)
        step_town(place, keys);
}

static inline const figure *find_figure(const town *place, uint32_t index) {
    const world *stage = place->stage;
    for (const figure *one = stage->figures; one < stage->figures + stage->figure_count; one++)
        if (one->index == index)
            return one;
    return NULL;
}

/* In model space, and on the stage. */
static inline vec3s joint_place(const figure *one, const char *name) {
    return glms_vec3(cast_to_columns(&one->result->joints[cast_find_joint(troupe, name)]).col[3]);
}

static inline vec3s staged_joint(const figure *one, const char *name) {
    return glms_mat4_mulv3(cast_to_columns(&one->placement), joint_place(one, name), 1);
}

static inline float clearance(vec3s point) {
    return point.y - ground_height(HILL_METERS, (vec2s){{point.x, point.z}});
}

/* Where a point of the stage is on the screen. */
static inline vec2s project(const town *place, vec3s point) {
    vec4s clip = glms_mat4_mulv(place->stage->view.view_projection, glms_vec4(point, 1));
    return (vec2s){{clip.x / clip.w, clip.y / clip.w}};
}

#endif
