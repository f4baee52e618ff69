/* What LODs look like in play, through the public runtime. None of this uses the baker's code. */
#ifndef TESTS_UNIT_LOD_PLAYED_H
#define TESTS_UNIT_LOD_PLAYED_H

#include "tests/support/rig_measure.h"

typedef struct played_lod {
    const mw_lod_info *info;
    uint32_t lod;
    rig_skinned *vertices;
    uint32_t *hints; /* per sample: the other LOD's triangle to try first */
} played_lod;

played_lod played_create(rig *made, const mw_asset *asset, uint32_t lod);

/* From the local stage of `pose`. */
void played_skin(played_lod *played, mw_pose *pose);

const rig_skinned *played_corner(const played_lod *played, uint32_t corner);

/* How far `from` gets from the surface of `to`, or `at_least` if that is more. It is sampled at its
 * vertices and, unless it is LOD 0, at the centres of its triangles. */
double played_distance(played_lod *from, const played_lod *to, double at_least);

/* The farthest that LOD 0 and `lod` get from each other, on every `step`th
 * frame of all the clips. */
double played_error(rig *made, const mw_asset *asset, uint32_t lod, uint32_t step);

/* The share of a LOD's area at rest whose normals are further than `cosine` from their triangle's.
 */
double played_share_shaded_askew(rig *made, uint32_t lod, double cosine);

/* Imports a file and applies a recipe with ' for ". The result is ready for rig_bake. */
rig *prepare_file(const char *path, const char *recipe_text);

/* The path of a file in the folder MARROW_MODELS, valid until the next call. Skips the test if the
 * file is absent. */
const char *model_path(const char *name);

#endif
