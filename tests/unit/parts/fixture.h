/* A rig of three meshes, baked whole and also as a body and two parts. Expected vertices come from
 * the evaluator, on the whole scene. */
#ifndef TESTS_UNIT_PARTS_FIXTURE_H
#define TESTS_UNIT_PARTS_FIXTURE_H

#include "tests/support/rig_measure.h"

#include <marrow/parts.h>

/* The clips were measured on the body alone, so the parts get some tolerances more. */
#define TOLERANCE 1e-4
#define PART_ERROR (5 * TOLERANCE)
#define WHOLE 3u

/* Changes a scene that still has all its meshes. `piece` is the one that it will keep, or WHOLE. */
typedef void costume_edit(rig *made, uint32_t piece);

typedef struct costume {
    rig *pieces[WHOLE + 1]; /* the body, the parts and the whole */
    mw_asset *outfit;       /* NULL if attaching failed */
    mw_error error;
} costume;

/* `edit` may be NULL. */
costume costume_try(rig_options options, costume_edit *edit);
costume costume_create(rig_options options, costume_edit *edit);
void costume_destroy(costume *made);

/* Every vertex of an asset with all three meshes is as in the source, at rest and through the clip
 * of that index, and within the bounds. */
void assert_wears(costume *made, const mw_asset *asset, uint32_t clip);

/* Weighs a mesh to `count` joints from `first` on. */
void confine_mesh(scene_mesh *mesh, uint32_t first, uint32_t count);

/* Leaves the joints from `first` on at rest in every clip. */
void still_joints(rig *made, uint32_t first);

mw_asset *attach(const mw_asset *body, const mw_part *parts, uint32_t count);

#endif
