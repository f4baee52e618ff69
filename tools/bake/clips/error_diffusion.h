/* Error diffusion along the skeleton. If rounding turns the hip 0.1 degree too far, the knee's
 * key is moved to bring the foot back. The hip's rounding then costs what it does at the knee,
 * not at the toe, so the hip needs fewer bits.
 *
 * It applies to channels with a key on every frame. They are rounded parents first, and each is
 * first corrected by a weighted sum of the rounding errors before it. The weights, called gains,
 * are those that leave the least squared error at the probes. */
#ifndef TOOLS_BAKE_CLIPS_ERROR_DIFFUSION_H
#define TOOLS_BAKE_CLIPS_ERROR_DIFFUSION_H

#include "tools/bake/clips/probes.h"

/* Starts zeroed, with no channels. */
typedef struct error_diffusion {
    uint32_t count;
    uint32_t *channels; /* ascending */
    float **gains;      /* per frame: for each channel, its gain on each earlier one's error */
    coding *codings;
    float *errors; /* per frame, per channel */
} error_diffusion;

/* Takes the channels that `codings` store on every frame, if that is likely to pay. `prices` are
 * per block. */
error_diffusion diffusion_create(probe_set *probes, const coding *const *codings,
                                 const double *prices);

/* Turns each channel's own movement of the probes on `frame` into what is left of it once later
 * channels have made up for it. `moves` has `probe_count` blocks for each of `group->channels`. */
void diffusion_cancel(const error_diffusion *group, uint32_t frame, block_points *moves,
                      uint32_t probe_count);

/* Replaces the codings of its channels by ones of the same widths. They last until the next call.
 */
void diffusion_round(error_diffusion *group, const channel_set *set, const coding **codings);

#endif
