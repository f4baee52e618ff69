/* Small sources that exist only in memory, and bakes of them through the public header. */
#ifndef TESTS_UNIT_BAKER_SOURCES_H
#define TESTS_UNIT_BAKER_SOURCES_H

#include "tests/support/test.h"

#include <marrow/bake.h>

/* Options that read from memory:
 * - "lift.gltf" and its buffer "lift.bin": a triangle that rises 2 m in the clip "lift", of 1 s;
 * - "lift.json": a recipe for it, with a tolerance of 1 mm;
 * - "surface.fbx", "old.fbx" and "deflated.fbx": skins, morphs and takes;
 * - "roof.obj" and "roof.mtl", for Assimp;
 * - "ranger.fbx" and "ranger@wave.fbx": the sample, and "jacks.bvh" on another rig. */
mw_bake_options sources_options(const char *model);

/* For cmocka_run_group_tests. */
int sources_load(void **state);
int sources_free(void **state);

/* Fails the test unless it bakes. */
mw_bake_result *sources_bake(const mw_bake_options *options);

static inline bool same_bytes(const mw_bake_result *a, const mw_bake_result *b) {
    return a->size_bytes == b->size_bytes && !memcmp(a->bytes, b->bytes, a->size_bytes);
}

/* Bakes that between them pass through every part of the baker. Gives false past the last. */
bool sources_get_varied(uint32_t index, mw_bake_options *options);

#endif
