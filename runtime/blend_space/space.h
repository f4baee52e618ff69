/* A baked blend space, and the mix of its clips at one position. */
#ifndef MW_BLEND_SPACE_SPACE_H
#define MW_BLEND_SPACE_SPACE_H

#include "runtime/motion/root_motion.h"
#include "runtime/pose/mix.h"

#include <marrow/blend_space.h>

typedef struct mw_space {
    const mw_asset *asset;
    const mw_blend_tables *tables;
    const mwf_blend_space *record;
    uint32_t first_clip; /* of its file, among the asset's */
} mw_space;

typedef struct mw_space_term {
    const mwf_blend_point *point;
    uint32_t clip;
    float weight;
    double cycle_seconds; /* 0 if it stays out of step */
    double stride_share;  /* its part of the distance that a cycle covers; those in step sum to 1 */
} mw_space_term;

typedef struct mw_space_mix {
    mw_space space;
    uint32_t count;
    mw_space_term terms[MW_BLEND_SPACE_CLIPS];
    float gait_weight; /* of the terms that are in step */
    double cycle_seconds;
    mwf_velocity velocity;
} mw_space_mix;

/* ---- lookup.c ---- */

/* Its `record` is NULL if there is no such space. */
mw_space mw_space_find(const mw_asset *asset, uint32_t index);
mw_status mw_space_require(const mw_asset *asset, uint32_t index, mw_space *space, mw_error *error);

static inline const char *mw_space_get_name(const mw_space *space) {
    return space->tables->strings + space->record->name;
}

/* With the asset's joints, where a library's record has its own. */
mwf_foot mw_space_get_foot(const mw_space *space, uint32_t index);

/* ---- mix.c ---- */

mw_space_mix mw_space_weigh(const mw_space *space, const float position[2]);

/* Checks a caller's state, and weighs it. */
mw_status mw_space_resolve(const mw_asset *asset, const mw_blend_space *state, mw_space_mix *mix,
                           mw_error *error);

/* Where a term's clip is. The time runs on through every loop. */
static inline double mw_space_term_get_seconds(const mw_space_term *term, double cycles,
                                               double own_seconds) {
    return term->cycle_seconds > 0 ? term->point->origin_seconds + cycles * term->cycle_seconds
                                   : own_seconds;
}

/* Where a steady motion leads in that time. */
mw_root_delta mw_velocity_follow(const mw_asset *asset, const mwf_velocity *velocity,
                                 double seconds);

/* Where a foot is in its step. */
typedef struct mw_step_phase {
    bool is_planted;
    double progress; /* through the stance or the swing */
    /* Planted, a foot is this far past the middle of its stance. In the air the figure goes
     * smoothly back, to where the next stance starts. */
    double stance_seconds;
    /* The same two for each term, at the like point of its own step. */
    double term_cycles[MW_BLEND_SPACE_CLIPS];
    double term_stance_seconds[MW_BLEND_SPACE_CLIPS];
    float term_skids[MW_BLEND_SPACE_CLIPS][2]; /* in the air, on the way to the next stance's */
} mw_step_phase;

/* For a mix in which some gait has a weight. */
mw_step_phase mw_space_find_step(const mw_space_mix *mix, uint32_t foot, double cycles);

/* ---- sample.c ---- */

void mw_space_sample(const mw_space_mix *mix, double cycles, double own_seconds, mw_pose *pose,
                     mw_pose *scratch);

#endif
