/* One joint's transform taken out of a pose's slots, and how such transforms chain. */
#ifndef MW_POSE_FRAME_H
#define MW_POSE_FRAME_H

#include "runtime/pose/pose.h"

#include <cglm/quat.h>

/* Scales, then rotates, then translates. Unlike a matrix it keeps its rotation apart, under a
 * mirror too. It has no shear, so a chain of them is approximate below an uneven scale. */
typedef struct mw_frame {
    versor rotation;
    vec3 position;
    vec3 scale;
} mw_frame;

static inline void mw_slots_write(float *slots, uint32_t joint, uint32_t first_row, uint32_t count,
                                  const float *values) {
    for (uint32_t i = 0; i < count; i++)
        slots[mwf_joint_slot(joint, first_row + i)] = values[i];
}

static inline mw_frame mw_frame_read(const float *slots, uint32_t joint) {
    const float(*rows)[MWF_LANES] = (const float(*)[MWF_LANES])(slots + mwf_joint_slot(joint, 0));
    return (mw_frame){{rows[3][0], rows[4][0], rows[5][0], rows[6][0]},
                      {rows[0][0], rows[1][0], rows[2][0]},
                      {rows[7][0], rows[8][0], rows[9][0]}};
}

void mw_frame_write(float *slots, uint32_t joint, const mw_frame *frame);

/* A joint in model space. MW_NONE is model space itself. */
mw_frame mw_frame_locate(const mw_asset *asset, const float *slots, uint32_t joint);
/* The same, and quicker if it is below a joint whose frame is known. */
mw_frame mw_frame_locate_from(const mw_asset *asset, const float *slots, uint32_t joint,
                              uint32_t known_joint, mw_frame *known);

/* `child`, which is in the space of `parent`, in the space that `parent` is in. */
mw_frame mw_frame_chain(mw_frame *parent, mw_frame *child);

void mw_frame_place(mw_frame *frame, const float point[3], vec3 placed);
/* The reverse. An axis that is scaled flat gives 0. */
void mw_frame_unplace(mw_frame *frame, vec3 placed, vec3 point);

/* Takes a rotation from one side of a scale to the other, which changes it only under a mirror. */
void mw_rotation_mirror(const float scale[3], versor rotation);

/* The local rotation that gives a child of `parent` this one in model space. */
void mw_frame_find_local_rotation(mw_frame *parent, versor rotation, versor local);

/* `first` after `second`. Any two may be the same. */
void mw_rotation_multiply(versor first, versor second, versor product);

/* sum += weight * rotation, the short way round. */
void mw_rotation_accumulate(versor sum, versor rotation, float weight);

#endif
