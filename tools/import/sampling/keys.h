/* Turns lists of keys, as Assimp and glTF give them, into a uniformly sampled clip. */
#ifndef TOOLS_IMPORT_SAMPLING_KEYS_H
#define TOOLS_IMPORT_SAMPLING_KEYS_H

#include "tools/import/sampling/sampler.h"

typedef enum key_part {
    KEY_TRANSLATION,
    KEY_ROTATION,
    KEY_SCALE,
    KEY_WEIGHT,
    KEY_PROPERTY /* a user's own number */
} key_part;

typedef enum key_interpolation {
    KEY_LINEAR, /* spherical for rotations */
    KEY_STEP,
    KEY_CUBIC /* three values a key: the slope per second coming in, the value, the slope out */
} key_interpolation;

typedef struct key_curve {
    uint32_t target; /* a node, a morph, or one of the clip's `property_names` */
    key_part part;
    key_interpolation interpolation;
    uint32_t key_count; /* at least 1 */
    const double *seconds;
    const double *values;
    uint32_t stride; /* doubles from one value to the next */
} key_curve;

typedef struct keyed_clip {
    const char *name;         /* in the scene's arena */
    double frames_per_second; /* of its timeline; 0: taken from the spacing of the keys */
    double duration_seconds;  /* 0: until the last key */
    bool trusts_only_frames;  /* what lies between those of its timeline was misread */
    uint32_t curve_count;
    key_curve *curves;
    uint32_t property_count;
    const char **property_names; /* in the scene's arena */
} keyed_clip;

/* The frames a second that the spacing of the keys suggests. It looks only at their times. */
double keys_timeline_rate(const keyed_clip *keyed);

/* Samples the clip from time 0 and appends it to the scene. Parts without a curve keep their rest
 * values. A clip without curves is dropped with a note. */
bool keys_add_clip(clip_sampler *sampler, const keyed_clip *keyed);

#endif
