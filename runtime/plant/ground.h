/* The ground under one foot: measuring it, and easing over its steps. */
#ifndef MW_PLANT_GROUND_H
#define MW_PLANT_GROUND_H

#include <marrow/plant.h>

#include <cglm/vec3.h>

/* A plane, as its height over some point and its rise for each unit along the two level axes. */
enum {
    MW_GROUND_HEIGHT,
    MW_GROUND_SLOPES,
    MW_GROUND_NUMBERS = 3
};

typedef struct mw_footprint {
    int up;            /* the axis */
    vec3 pivot;        /* under the ankle, on the character's floor */
    vec3 center;       /* of the sole, on that floor */
    vec3 along;        /* level and unit */
    float half_length; /* above 0 */
    float max_step;
} mw_footprint;

typedef struct mw_ground_memory {
    float is_set;
    vec3 center;                      /* the footprint's */
    float center_height;              /* of the ground there */
    vec3 pivot;                       /* the footprint's */
    float plane[MW_GROUND_NUMBERS];   /* as measured, over the pivot */
    float lags[MW_GROUND_NUMBERS][2]; /* how far the foot is from that, and how fast it closes */
} mw_ground_memory;

/* The level axis that slope 0 or 1 is along. */
static inline int mw_level_axis(int up, int slope) {
    return (up + 1 + slope) % 3;
}

/* Finds the plane that the foot should stand on now, with its height from the character's floor at
 * the pivot. `options` has its defaults filled in. A zeroed `memory` eases nothing. */
mw_status mw_ground_follow(const mw_plant_options *options, const mw_footprint *foot,
                           mw_ground_memory *memory, float plane[MW_GROUND_NUMBERS],
                           mw_error *error);

#endif
