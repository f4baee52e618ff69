#include "tools/bake/clips/probes.h"

/* Only turns are not linear, so the others can be nudged well clear of rounding noise. */
#define ROTATION_NUDGE 0.01f
#define LINEAR_NUDGE 0.25f

void probes_choose(probe_set *probes, const bool *is_probe) {
    probes->count = 0;
    for (uint32_t i = 0; i < probes->meter->block_count; i++)
        probes->count += is_probe[i];
    probes->blocks = ARENA_NEW(probes->set->memory, uint32_t, probes->count);
    probes->still = ARENA_NEW(probes->set->memory, block_points, probes->count);
    for (uint32_t i = 0, next = 0; next < probes->count; i++)
        if (is_probe[i])
            probes->blocks[next++] = i;
}

void probes_set_frame(probe_set *probes, uint32_t frame) {
    probes->frame = frame;
    meter_pose(probes->meter, probes->exact, frame, 0);
    meter_skin(probes->meter, probes->blocks, probes->count, probes->still);
}

void probes_measure_motion(probe_set *probes, uint32_t index, block_points *moves) {
    const channel_set *set = probes->set;
    const channel *target = &set->channels[index];
    uint32_t frame = probes->frame;
    float amount = target->is_rotation ? ROTATION_NUDGE
                                       : LINEAR_NUDGE * (1 + (float)fabs(target->values[frame]));
    quatd turn = QUATD_IDENTITY;
    if (target->is_rotation)
        turn = quatd_multiply(quatd_conjugate(channels_turn(set, target->slot, frame, 0)),
                              channels_turn(set, target->slot, frame, amount));
    meter_skin_nudged(probes->meter, target->slot, amount, target->is_rotation ? &turn : NULL,
                      probes->blocks, probes->count, moves);
    float scale = 1 / amount;
    for (uint32_t i = 0; i < probes->count; i++) {
        float *restrict moved = (float *)moves[i];
        const float *restrict still = (const float *)probes->still[i];
        for (uint32_t k = 0; k < MWF_LANES * 3; k++)
            moved[k] = (moved[k] - still[k]) * scale;
    }
}
