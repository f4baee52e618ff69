/* Posing one character on the calling thread, for a Skeleton3D, a socket or a ray. */
#ifndef MARROW_GODOT_POSER_H
#define MARROW_GODOT_POSER_H

#include "values.h"

#include <marrow/animator.h>

typedef struct poser {
    const mw_asset *asset;
    void *memory;
    mw_pose *pose;
    mw_pose *scratch[2];
} poser;

/* Starts in the rest pose. A failure leaves nothing to release. */
mw_status poser_init(poser *posing, const mw_asset *asset, mw_error *error);
void poser_release(poser *posing);

/* Computes every stage of the pose that `animator` is in, at LOD 0. */
mw_status poser_evaluate(poser *posing, const mw_animator *animator, mw_error *error);

/* A PackedFloat32Array with an mw_transform for each joint. */
gd_variant poser_list_locals(const poser *posing);

#endif
