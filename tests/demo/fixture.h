/* Worlds for the demo's tests. */
#ifndef TESTS_DEMO_FIXTURE_H
#define TESTS_DEMO_FIXTURE_H

#include "samples/crowd/world.h"
#include "tests/support/test.h"

#define TEST_WIDTH 240
#define TEST_HEIGHT 160

/* The files that the test program is given, in order. */
enum {
    RANGER,
    RANGER_PLAIN,      /* its walk leaves the origin, and it has no events or LODs */
    RANGER_OTHER_AXES, /* in centimetres, Z up and left-handed */
    RANGER_COUNT
};

static inline character open_character(const char *path) {
    mw_asset *asset = NULL;
    mw_error error;
    require(mw_asset_open_file(path, NULL, &asset, &error) == MW_OK, "%s", error.message);
    character model;
    character_init(&model, asset);
    character_pack(&model);
    return model;
}

static inline options options_for(settings wanted) {
    return (options){
        .settings = wanted, .width = TEST_WIDTH, .height = TEST_HEIGHT, .selected = -1};
}

static inline void run_frames(world *stage, int count) {
    for (int frame = 0; frame < count; frame++) {
        camera_project(&stage->view, TEST_WIDTH, TEST_HEIGHT);
        world_step(stage, FIXED_STEP_SECONDS);
    }
}

/* A position (`part` 0) or normal (1) that the CPU has skinned, on the stage. */
static inline vec3s staged(const figure *one, uint32_t vertex, uint32_t part) {
    const float *from = (const float *)one->result->vertices + 6 * (size_t)vertex + 3 * part;
    vec3s to;
    for (int axis = 0; axis < 3; axis++) {
        const float *row = one->placement.rows[axis];
        to.raw[axis] = row[0] * from[0] + row[1] * from[1] + row[2] * from[2] + (part ? 0 : row[3]);
    }
    return to;
}

#endif
