/* Chooses a coding for every channel of a segment, so that the skin stays within the tolerance
 * in few bytes. This is rate-distortion optimisation; a "price", in bits for each unit of
 * squared error, is its Lagrange multiplier.
 *
 * A few blocks of vertices serve as probes, and each has a price. A channel's price is the sum
 * of those, weighted by how much the channel moves each probe: a hip, which moves many probes
 * far, is dear, and a fingertip is cheap. Every channel then takes, on its own, the coding with
 * the least bits plus price times error. Probes that end up over the limit raise their price and
 * those under it lower theirs, until the bytes settle. Single channels are then trimmed. Last,
 * every block is measured; the worst become probes too, and the search goes on until none is over.
 *
 * Each channel is rounded on its own. Letting a knee make up for the hip's rounding would save 7%
 * to 11% of the bytes, but a mask or an additive layer parts the two, and is then three times as
 * far off. */
#include "tools/bake/clips/search.h"

#include "tools/bake/clips/probes.h"
#include "tools/bake/error/worst_block.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Tuning. None of these can break the tolerance, since every result is measured; they trade clip
 * bytes against the time that baking takes. Figures are the change in clip bytes for KayKit's Mage
 * at the default tolerance. A constant without a figure has not been measured on its own. */

/* A round balances the prices, measures every block, and adds probes. Past this limit, the finest
 * coding is stored. */
#define MAX_ROUNDS 24u

/* Steps of balancing in round 1, each a measurement of the probes. Twice as many save under 0.5%.
 */
#define MAIN_STEPS 12u
#define LARGE_STEPS 4u /* the first of those move prices twice as far */
#define SHORT_STEPS 8u /* in rounds 0 and 2 */

/* The share of the limit that prices steer a probe's error to. Lower wastes tolerance, and higher
 * lets fewer trials pass: 0.9 and 1 each cost 0.2%. */
#define AIMED_SHARE 0.97
/* How far a probe's error, over its aim, counts in one step. Wider is quicker, but overshoots. */
#define LEAST_RATIO 0.5
#define MOST_RATIO 3

/* Where no trial passes, prices only rise, faster by this factor at each step. A higher one ends
 * sooner, with more bits than were needed. */
#define REPAIR_GROWTH 1.1
#define MAX_REPAIRS 32u

/* Channels that `trim` tries, each a measurement of the probes. They save about 2%; trying them all
 * saves up to 3.5% more on long clips, in twice the time. */
#define MAX_TRIMS 32u
/* Past this many channels, trimming and the balancing in round 2 are left out. Together they save
 * about 0.2% on a face of 400 or 4,000 joints. */
#define MAX_POLISHED_CHANNELS 2000u

/* A block becomes a probe past this share of the limit. Lower means fewer rounds, but slower ones.
 */
#define NEW_PROBE_SHARE 0.8
/* Shares of the typical price. A probe that joins late starts cheap, so as not to upset the others,
 * and none gets so cheap that it would take many steps to matter again. */
#define NEW_PROBE_PRICE (1.0 / 16)
#define LEAST_PRICE (1.0 / 256)
/* The typical price makes an error of one tolerance worth this many bits on each frame. */
#define TYPICAL_BITS_PER_FRAME 4.0

/* Sensitivities are measured on two frames, and on any where the error is this many limits. More
 * frames take longer, and give prices that suit more of the segment. */
#define NEW_FRAME_ERROR 1.5

/* Scaling a flat mesh through its thickness moves no vertex, yet its normals depend on it. So an
 * axis whose price is under this share of another's takes that other's price, which keeps an even
 * scale even; and an error of this share of any scale is worth as much as one of a tolerance. */
#define THIN_AXIS_PRICE (1.0 / 4096)
#define SCALE_ERROR_SHARE 0.02

/* A run costs its header, and this for the time that it takes to decode. Zero would save 0.1%. */
#define RUN_BITS_PER_FRAME 2.0
#define RUN_BITS(interval_count) (8.0 * sizeof(mwf_run) + RUN_BITS_PER_FRAME * (interval_count))

/* Where even the finest coding misses the tolerance, the search settles for this many times its
 * error, rather than spend every bit on a miss. */
#define UNREACHABLE_MARGIN 1.25

/* Not tuning: the other instruction sets round differently from the one that measures, so the limit
 * is under the tolerance by these float steps of the largest coordinate, and  a 500th of it. */
#define SLACK_FLOAT_STEPS 8
#define SLACK_DIVISOR 500

typedef struct search {
    channel_set *set;
    error_meter *meter;
    double limit;
    double typical_price;
    double *block_prices; /* per block */
    bool *is_probe;       /* per block */
    probe_set probes;
    error_reading *readings; /* per probe */
    error_reading *group_worsts;
    uint32_t sampled_frames[MAX_ROUNDS + 3]; /* where the sensitivities are measured */
    uint32_t sampled_frame_count;
    double *motion_prices; /* per channel: for how it moves the probes */
    struct channel_offers {
        const coding *codings[CURVE_COUNT];
        double costs[CURVE_COUNT];
        double price; /* at which they were made */
    } * offers;
    const coding **codings; /* of the trial */
    const coding **best_codings;
    segment_bytes finest;
    segment_bytes trial;
    segment_bytes best;
} search;

static void choose_probes(search *state) {
    probes_choose(&state->probes, state->is_probe);
    for (uint32_t i = 0; i < state->sampled_frame_count; i++)
        probes_measure_frame(&state->probes, &state->finest, state->sampled_frames[i]);
}

static void price_motions(search *state) {
    memset(state->motion_prices, 0, state->set->count * sizeof *state->motion_prices);
    for (uint32_t k = 0; k < state->probes.count; k++) {
        const probe_channels *moving = &state->probes.channels[k];
        double price = state->block_prices[state->probes.blocks[k]];
        for (uint32_t i = 0; i < moving->count; i++)
            state->motion_prices[moving->sensitivities[i].channel] +=
                moving->sensitivities[i].squared * price;
    }
}

static bool scale_one_joint(const channel *a, const channel *b) {
    return a->largest_scale > 0 && b->largest_scale > 0 &&
           a->slot / MWF_POSE_BLOCK_SLOTS == b->slot / MWF_POSE_BLOCK_SLOTS &&
           a->slot % MWF_LANES == b->slot % MWF_LANES;
}

static double price_of_channel(const search *state, uint32_t index) {
    const channel_set *set = state->set;
    const channel *target = &set->channels[index];
    double price = state->motion_prices[index];
    if (target->largest_scale == 0)
        return price;
    double dearest = price;
    for (uint32_t i = index < 2 ? 0 : index - 2; i <= index + 2 && i < set->count; i++)
        if (scale_one_joint(target, &set->channels[i]))
            dearest = fmax(dearest, state->motion_prices[i]);
    double error = SCALE_ERROR_SHARE * target->largest_scale;
    return fmax(price < THIN_AXIS_PRICE * dearest ? dearest : price,
                TYPICAL_BITS_PER_FRAME * (set->interval_count + 1) / (error * error));
}

static void gather_offers(search *state, uint32_t index) {
    double price = price_of_channel(state, index);
    struct channel_offers *offers = &state->offers[index];
    if (offers->codings[CURVE_OMITTED] && offers->price == price)
        return;
    offers->price = price;
    double cheapest = HUGE_VAL;
    for (uint32_t curve = 0; curve < CURVE_COUNT; curve++) {
        const coding *offer =
            channel_best_coding(state->set, &state->set->channels[index], curve, price,
                                cheapest + RUN_BITS(state->set->interval_count));
        offers->codings[curve] = offer;
        offers->costs[curve] = offer ? offer->bits + price * offer->distortion : HUGE_VAL;
        cheapest = offers->costs[curve] < cheapest ? offers->costs[curve] : cheapest;
    }
}

/* Gives each channel its cheapest open curve, and returns the curve that is missed least if it is
 * closed; CURVE_OMITTED if every run pays for itself. */
static uint32_t take_offers(search *state, const bool *is_closed) {
    double missed[CURVE_COUNT] = {0};
    bool is_used[CURVE_COUNT] = {false};
    for (uint32_t i = 0; i < state->set->count; i++) {
        const double *costs = state->offers[i].costs;
        uint32_t best = CURVE_OMITTED;
        double second = HUGE_VAL;
        for (uint32_t curve = CURVE_CONSTANT; curve < CURVE_COUNT; curve++) {
            if (is_closed[curve] || costs[curve] >= second)
                continue;
            second = costs[curve] < costs[best] ? costs[best] : costs[curve];
            best = costs[curve] < costs[best] ? curve : best;
        }
        state->codings[i] = state->offers[i].codings[best];
        missed[best] += second - costs[best];
        is_used[best] = true;
    }
    uint32_t weakest = CURVE_OMITTED;
    missed[weakest] = RUN_BITS(state->set->interval_count);
    for (uint32_t curve = CURVE_CONSTANT; curve < CURVE_COUNT; curve++)
        if (is_used[curve] && missed[curve] < missed[weakest])
            weakest = curve;
    return weakest;
}

/* Moving to a curve that no channel chose would open a run, and so save none. */
static void close_unchosen(search *state, bool *is_closed) {
    take_offers(state, is_closed);
    for (uint32_t curve = CURVE_CONSTANT; curve < CURVE_COUNT; curve++)
        is_closed[curve] = true;
    for (uint32_t i = 0; i < state->set->count; i++)
        is_closed[state->codings[i]->curve] = false;
}

/* Writes what the prices call for into `trial`, and keeps it if it is the best within the limit. */
static bool try_prices(search *state) {
    price_motions(state);
    for (uint32_t i = 0; i < state->set->count; i++)
        gather_offers(state, i);
    bool is_closed[CURVE_COUNT] = {false};
    close_unchosen(state, is_closed);
    for (uint32_t weakest; (weakest = take_offers(state, is_closed)) != CURVE_OMITTED;)
        is_closed[weakest] = true;
    segment_write(state->set, state->codings, &state->trial);
    error_reading worst = meter_measure(state->meter, &state->trial, state->probes.blocks,
                                        state->probes.count, state->readings);
    if (worst.error > state->limit)
        return false;
    if (state->trial.size_bytes < state->best.size_bytes) {
        segment_bytes spare = state->best;
        state->best = state->trial;
        state->trial = spare;
        memcpy(state->best_codings, state->codings, state->set->count * sizeof(coding *));
    }
    return true;
}

/* Large moves first, then small ones. */
static void balance_prices(search *state, uint32_t step_count, uint32_t large_step_count) {
    for (uint32_t step = 0; step < step_count; step++) {
        try_prices(state);
        for (uint32_t k = 0; k < state->probes.count; k++) {
            double ratio =
                fmin(fmax(state->readings[k].error / (AIMED_SHARE * state->limit), LEAST_RATIO),
                     MOST_RATIO);
            double *price = &state->block_prices[state->probes.blocks[k]];
            *price *= step < large_step_count ? ratio * ratio : ratio;
            *price = fmax(*price, state->typical_price * LEAST_PRICE);
        }
    }
}

/* Only raises prices, ever faster, until the probes are within the limit. */
static void repair(search *state) {
    double boost = REPAIR_GROWTH;
    for (uint32_t step = 0; step < MAX_REPAIRS && !try_prices(state); step++) {
        for (uint32_t k = 0; k < state->probes.count; k++) {
            double ratio = fmin(state->readings[k].error / state->limit, MOST_RATIO);
            if (ratio > 1)
                state->block_prices[state->probes.blocks[k]] *= ratio * ratio * boost;
        }
        boost *= REPAIR_GROWTH;
    }
}

typedef struct narrowing {
    double cost; /* the price of its error, for each bit that it saves */
    uint32_t index;
    const coding *narrower;
} narrowing;

static int compare_costs(const void *left, const void *right) {
    const narrowing *a = left;
    const narrowing *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->index < b->index ? -1 : a->index > b->index;
}

/* Starts at `*frame`, and leaves there the one that fails, which is likely to fail again. */
static bool probes_pass(search *state, const segment_bytes *segment, const uint32_t *blocks,
                        uint32_t count, uint32_t *frame) {
    memset(state->readings, 0, count * sizeof *state->readings);
    for (uint32_t i = 0; i < state->meter->frame_count; i++) {
        meter_pose(state->meter, segment, *frame, 0);
        meter_measure_frame(state->meter, *frame, blocks, count, state->readings);
        for (uint32_t k = 0; k < count; k++)
            if (state->readings[k].error > state->limit)
                return false;
        *frame = (*frame + 1) % state->meter->frame_count;
    }
    return true;
}

/* Prices move many channels at once, and so leave some room unused. This takes a bit from single
 * channels of the best result, the cheapest first, while the probes stay within the limit. */
static void trim(search *state) {
    channel_set *set = state->set;
    const coding **codings = state->best_codings;
    narrowing *steps = ARENA_NEW(set->memory, narrowing, set->count);
    uint32_t *moved = ARENA_NEW(set->memory, uint32_t, state->probes.count);
    uint32_t count = 0;
    price_motions(state);
    for (uint32_t i = 0; i < set->count; i++) {
        /* A scale turns normals too, which the probes do not show. */
        if (set->channels[i].largest_scale > 0)
            continue;
        const coding *narrower = channel_narrower_coding(set, &set->channels[i], codings[i]);
        double cost = narrower ? state->motion_prices[i] *
                                     (narrower->distortion - codings[i]->distortion) /
                                     (codings[i]->bits - narrower->bits)
                               : HUGE_VAL;
        if (isfinite(cost))
            steps[count++] = (narrowing){cost, i, narrower};
    }
    qsort(steps, count, sizeof *steps, compare_costs);
    uint32_t frame = 0;
    for (uint32_t i = 0; i < count && i < MAX_TRIMS; i++) {
        const coding *before = codings[steps[i].index];
        codings[steps[i].index] = steps[i].narrower;
        segment_write(set, codings, &state->trial);
        uint32_t moved_count = probes_moved_by(&state->probes, steps[i].index, moved);
        if (!probes_pass(state, &state->trial, moved, moved_count, &frame))
            codings[steps[i].index] = before;
    }
    segment_write(set, codings, &state->best);
}

static double near_limit(const search *state) {
    return (float)(NEW_PROBE_SHARE * state->limit);
}

/* Gives the worst reading of all, and finds each group's worst among the blocks that are not
 * probes. The probes go first, since what they find spares most of the others. */
static error_reading measure_all(search *state, const segment_bytes *segment) {
    error_meter *meter = state->meter;
    error_reading worst =
        meter_measure(meter, segment, state->probes.blocks, state->probes.count, state->readings);
    error_reading floor = reading_threshold((float)fmin(worst.error, near_limit(state)));
    for (uint32_t group = 0; group < meter->group_count; group++)
        state->group_worsts[group] = floor;
    worst_block_per_group(meter, segment, state->is_probe, state->group_worsts);
    for (uint32_t group = 0; group < meter->group_count; group++)
        if (state->group_worsts[group].error > floor.error)
            reading_keep_worse(&worst, state->group_worsts[group]);
    return worst;
}

/* After measure_all: makes a probe of each group's worst, if it is near the limit. */
static void add_probes(search *state) {
    for (uint32_t group = 0; group < state->meter->group_count; group++) {
        error_reading worst = state->group_worsts[group];
        if (worst.error > near_limit(state)) {
            state->is_probe[worst.block] = true;
            state->block_prices[worst.block] = state->typical_price * NEW_PROBE_PRICE;
        }
    }
}

segment_bytes search_finest(channel_set *set) {
    const coding **codings = ARENA_NEW(set->memory, const coding *, set->count);
    for (uint32_t i = 0; i < set->count; i++)
        codings[i] = channel_finest_coding(set, &set->channels[i]);
    segment_bytes finest = segment_create(set, set->memory);
    segment_write(set, codings, &finest);
    return finest;
}

static search start_search(channel_set *set, error_meter *meter, double tolerance) {
    arena *memory = set->memory;
    /* Room for the other instruction sets, which round differently from the one that measures. */
    double slack = fmin(SLACK_FLOAT_STEPS * FLT_EPSILON * largest_source_coordinate(meter) +
                            tolerance / SLACK_DIVISOR,
                        tolerance / 2);
    search state = {.set = set,
                    .meter = meter,
                    .limit = tolerance - slack,
                    .typical_price = TYPICAL_BITS_PER_FRAME * (set->interval_count + 1) /
                                     (tolerance * tolerance),
                    .block_prices = ARENA_NEW(memory, double, meter->block_count),
                    .is_probe = ARENA_NEW(memory, bool, meter->block_count),
                    .motion_prices = ARENA_NEW(memory, double, set->count),
                    .probes = {.memory = arena_beside(memory), .set = set, .meter = meter},
                    .readings = ARENA_NEW(memory, error_reading, meter->block_count),
                    .group_worsts = ARENA_NEW(memory, error_reading, meter->group_count),
                    .sampled_frames = {set->interval_count / 4, set->interval_count * 3 / 4},
                    .sampled_frame_count = 2,
                    .offers = ARENA_NEW(memory, struct channel_offers, set->count),
                    .codings = ARENA_NEW(memory, const coding *, set->count),
                    .best_codings = ARENA_NEW(memory, const coding *, set->count),
                    .finest = search_finest(set),
                    .trial = segment_create(set, memory),
                    .best = segment_create(set, memory)};
    for (uint32_t i = 0; i < meter->block_count; i++) {
        state.is_probe[i] = meter->blocks[i].is_first_probe;
        state.block_prices[i] = state.typical_price;
    }
    return state;
}

/* Gives NULL if no round gets every block within the limit. Round 0 only finds rough prices. */
static const segment_bytes *run_rounds(search *state, error_reading *worst) {
    bool polishes = state->set->count <= MAX_POLISHED_CHANNELS;
    for (uint32_t round = 0; round < MAX_ROUNDS; round++) {
        choose_probes(state);
        state->best.size_bytes = SIZE_MAX;
        if (round == 1)
            balance_prices(state, MAIN_STEPS, LARGE_STEPS);
        else if (round == 0 || (round == 2 && polishes))
            balance_prices(state, SHORT_STEPS, round == 0 ? SHORT_STEPS : 0);
        if (state->best.size_bytes == SIZE_MAX && round > 0)
            repair(state);
        if (state->best.size_bytes != SIZE_MAX && round > 0 && polishes)
            trim(state);
        const segment_bytes *found =
            state->best.size_bytes == SIZE_MAX ? &state->trial : &state->best;
        *worst = measure_all(state, found);
        if (worst->error <= state->limit && round > 0)
            return found;
        /* A channel may matter only on some frames: those where a prop is not hidden, say. */
        if (worst->error > NEW_FRAME_ERROR * state->limit || (round > 0 && found == &state->trial))
            state->sampled_frames[state->sampled_frame_count++] = worst->frame;
        add_probes(state);
    }
    return NULL;
}

segment_bytes search_segment(channel_set *set, error_meter *meter, double tolerance,
                             error_reading *worst) {
    search state = start_search(set, meter, tolerance);
    /* How far under the limit the finest coding is makes no difference. */
    error_reading floor = reading_threshold((float)(0.99 * state.limit));
    double least_error = worst_block_find(meter, &state.finest, meter->frame_count, floor).error;
    if (least_error > tolerance)
        state.limit = UNREACHABLE_MARGIN * least_error;
    const segment_bytes *found = least_error < state.limit ? run_rounds(&state, worst) : NULL;
    arena_free(&state.probes.memory);
    if (found)
        return *found;
    *worst = worst_block_find(meter, &state.finest, meter->frame_count, reading_threshold(0));
    return state.finest;
}
