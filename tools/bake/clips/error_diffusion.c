#include "tools/bake/clips/error_diffusion.h"

#include <string.h>

/* Diffusion trades baking time for bytes. Without it, the clips of KayKit's Mage are 8% larger and
 * those of Arnaud's locomotions 12%, and either bakes in about half the time or less. So it is
 * tried only for this many channels, holding this share of a segment's bits. */
#define FEWEST_CHANNELS 6u
#define LEAST_SHARE 0.5
#define MOST_CHANNELS 256u /* solving takes time in the cube of this */
/* This much of a channel's own squared error counts as if nothing undid it. That keeps errors small
 * for poses that mix joints from several clips, where nothing does. */
#define OWN_SHARE (1.0 / 256)
#define BLOCK_FLOATS (MWF_LANES * 3)

static float dot_blocks(block_points *a, block_points *b) {
    const float *left = (const float *)a;
    const float *right = (const float *)b;
    float sums[4] = {0};
    for (uint32_t i = 0; i < BLOCK_FLOATS; i += 4)
        for (uint32_t k = 0; k < 4; k++)
            sums[k] += left[i + k] * right[i + k];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

/* The lower triangle of how much each two channels move the probes alike. */
static void correlate(const probe_set *probes, const double *weights, block_points *moves,
                      uint32_t count, double *gram) {
    memset(gram, 0, (size_t)count * count * sizeof *gram);
    for (uint32_t probe = 0; probe < probes->count; probe++) {
        uint32_t movers[MOST_CHANNELS];
        uint32_t mover_count = 0;
        for (uint32_t i = 0; i < count; i++) {
            block_points *own = &moves[(size_t)i * probes->count + probe];
            float size = dot_blocks(own, own);
            if (!(size > 0 && isfinite(size)))
                continue;
            movers[mover_count++] = i;
            for (uint32_t k = 0; k < mover_count; k++)
                gram[i * count + movers[k]] +=
                    weights[probe] *
                    dot_blocks(own, &moves[(size_t)movers[k] * probes->count + probe]);
        }
    }
}

/* Eliminates channels from the last to the first, as in a Cholesky factorisation. */
static float *solve_gains(double *gram, uint32_t count, arena *memory) {
    float *gains = ARENA_NEW(memory, float, (size_t)count *count);
    for (uint32_t i = 0; i < count; i++)
        gram[i * count + i] *= 1 + OWN_SHARE;
    for (uint32_t i = count; i-- > 0;) {
        const double *row = &gram[i * count];
        for (uint32_t k = 0; row[i] > 0 && k < i; k++) {
            double share = row[k] / row[i];
            gains[i * count + k] = (float)-share;
            for (uint32_t n = 0; share != 0 && n <= k; n++)
                gram[k * count + n] -= share * row[n];
        }
    }
    return gains;
}

static error_diffusion choose_channels(const channel_set *set, const coding *const *codings) {
    error_diffusion group = {.channels = ARENA_NEW(set->memory, uint32_t, MOST_CHANNELS)};
    double all_bits = 0;
    double own_bits = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        all_bits += codings[i]->bits;
        if (codings[i]->curve == CURVE_EVERY_FRAME && group.count < MOST_CHANNELS) {
            group.channels[group.count++] = i;
            own_bits += codings[i]->bits;
        }
    }
    return group.count < FEWEST_CHANNELS || own_bits < LEAST_SHARE * all_bits ? (error_diffusion){0}
                                                                              : group;
}

error_diffusion diffusion_create(probe_set *probes, const coding *const *codings,
                                 const double *prices) {
    const channel_set *set = probes->set;
    error_diffusion group = choose_channels(set, codings);
    if (group.count == 0)
        return group;
    uint32_t frame_count = set->interval_count + 1;
    group.gains = ARENA_NEW(set->memory, float *, frame_count);
    group.codings = ARENA_NEW(set->memory, coding, group.count);
    group.errors = ARENA_NEW(set->memory, float, (size_t)frame_count *group.count);
    for (uint32_t i = 0; i < group.count; i++)
        group.codings[i].keys = ARENA_NEW(set->memory, uint32_t, frame_count);
    arena scratch = arena_beside(probes->meter->memory);
    double *weights = ARENA_NEW(&scratch, double, probes->count);
    /* Prices gather on the fingers and toes, but with error diffusion the error spreads everywhere.
     */
    for (uint32_t i = 0; i < probes->count; i++)
        weights[i] = sqrt(sqrt(prices[probes->blocks[i]]));
    block_points *moves = ARENA_NEW(&scratch, block_points, (size_t)group.count * probes->count);
    double *gram = ARENA_NEW(&scratch, double, (size_t)group.count *group.count);
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        probes_set_frame(probes, frame);
        for (uint32_t i = 0; i < group.count; i++)
            probes_measure_motion(probes, group.channels[i], moves + (size_t)i * probes->count);
        correlate(probes, weights, moves, group.count, gram);
        group.gains[frame] = solve_gains(gram, group.count, set->memory);
    }
    arena_free(&scratch);
    return group;
}

static void add_scaled(float *restrict sum, const float *restrict part, float scale) {
    for (uint32_t i = 0; i < BLOCK_FLOATS; i++)
        sum[i] += scale * part[i];
}

void diffusion_cancel(const error_diffusion *group, uint32_t frame, block_points *moves,
                      uint32_t probe_count) {
    for (size_t i = group->count; i-- > 0;)
        for (size_t k = 0; k < i; k++) {
            float gain = group->gains[frame][i * group->count + k];
            for (size_t probe = 0; gain != 0 && probe < probe_count; probe++)
                add_scaled((float *)moves[k * probe_count + probe],
                           (const float *)moves[i * probe_count + probe], gain);
        }
}

void diffusion_round(error_diffusion *group, const channel_set *set, const coding **codings) {
    for (size_t i = 0; i < group->count; i++) {
        if (codings[group->channels[i]]->curve != CURVE_EVERY_FRAME)
            return;
        const double *exact = set->channels[group->channels[i]].values;
        double values[SEGMENT_MAX_INTERVALS + 1];
        for (size_t frame = 0; frame <= set->interval_count; frame++) {
            const float *gains = &group->gains[frame][i * group->count];
            const float *errors = &group->errors[frame * group->count];
            float correction = 0;
            for (size_t k = 0; k < i; k++)
                correction += gains[k] * errors[k];
            values[frame] = exact[frame] + correction;
        }
        coding *own = &group->codings[i];
        uint32_t *keys = own->keys;
        *own = *codings[group->channels[i]];
        own->keys = keys;
        coding_refit(set, values, own);
        codings[group->channels[i]] = own;
        for (size_t frame = 0; frame <= set->interval_count; frame++)
            group->errors[frame * group->count + i] = (float)(values[frame] - exact[frame]);
    }
}
