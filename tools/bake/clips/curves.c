/* Fits a channel to a curve by least squares and rounds its keys. Every result is kept, because the
 * search asks for the same ones again and again. */
#include "tools/bake/clips/channels.h"

/* Each stride is one more fit to try for every channel, and perhaps one more run to decode. */
const curve_choice curve_choices[CURVE_COUNT] = {
    [CURVE_OMITTED] = {MWF_CURVE_CONSTANT, 1},
    [CURVE_CONSTANT] = {MWF_CURVE_CONSTANT, 1},
    [CURVE_STEPPED] = {MWF_CURVE_STEPPED, 1},
    [CURVE_EVERY_FRAME] = {MWF_CURVE_LINEAR, 1},
    {MWF_CURVE_LINEAR, 2},
    {MWF_CURVE_LINEAR, 255},
    {MWF_CURVE_CUBIC, 2},
    {MWF_CURVE_CUBIC, 3},
    {MWF_CURVE_CUBIC, 4},
    {MWF_CURVE_CUBIC, 6},
    {MWF_CURVE_CUBIC, 8},
    {MWF_CURVE_CUBIC, 12},
    {MWF_CURVE_CUBIC, 20},
    {MWF_CURVE_CUBIC, 40},
};

#define BAND 4u /* the most keys that one frame depends on */
#define EXTENT_CODES 256u
/* Pulls keys that few frames see towards a straight line, without bending the others. */
#define STIFFNESS 1e-7

/* What every channel on one curve shares. */
typedef struct curve_basis {
    uint32_t key_count;
    uint32_t tap_count;
    uint32_t *first_keys;   /* per frame */
    double (*taps)[BAND];   /* per frame: the weights of the keys from the first */
    double (*factor)[BAND]; /* per key: the upper Cholesky factor, from the diagonal rightwards */
} curve_basis;

static void add_outer_product(curve_basis *basis, uint32_t first, const double *weights,
                              uint32_t count, double strength) {
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = i; k < count; k++)
            basis->factor[first + i][k - i] += strength * weights[i] * weights[k];
}

static void factorise(curve_basis *basis) {
    for (uint32_t row = 0; row < basis->key_count; row++) {
        double *entries = basis->factor[row];
        double root = sqrt(fmax(entries[0], 1e-14));
        entries[0] = root;
        for (uint32_t i = 1; i < BAND; i++)
            entries[i] /= root;
        if (row + 1 < basis->key_count)
            add_outer_product(basis, row + 1, entries + 1,
                              (uint32_t)fmin(BAND - 1, basis->key_count - row - 1), -1);
    }
}

static const curve_basis *find_basis(channel_set *set, uint32_t curve) {
    if (set->bases[curve])
        return set->bases[curve];
    curve_choice choice = curve_choices[curve];
    curve_basis *basis = set->bases[curve] = ARENA_NEW(set->memory, curve_basis, 1);
    basis->key_count = mwf_key_count(choice.curve, choice.stride, set->interval_count);
    basis->tap_count = choice.curve == MWF_CURVE_CUBIC      ? 4
                       : choice.curve == MWF_CURVE_CONSTANT ? 1
                                                            : 2;
    basis->first_keys = ARENA_NEW(set->memory, uint32_t, set->interval_count + 1);
    basis->taps = arena_allocate(set->memory, set->interval_count + 1, sizeof *basis->taps);
    basis->factor = arena_allocate(set->memory, basis->key_count, sizeof *basis->factor);
    for (uint32_t frame = 0; frame <= set->interval_count; frame++) {
        uint32_t first = (uint32_t)fmin(floor((double)frame / choice.stride),
                                        basis->key_count - basis->tap_count);
        double u = (double)frame / choice.stride - first;
        double v = 1 - u;
        double *taps = basis->taps[frame];
        taps[0] = basis->tap_count == 1 ? 1 : v;
        taps[1] = u;
        if (choice.curve == MWF_CURVE_CUBIC) {
            taps[0] = v * v * v / 6;
            taps[1] = 2.0 / 3 - u * u + u * u * u / 2;
            taps[2] = 2.0 / 3 - v * v + v * v * v / 2;
            taps[3] = u * u * u / 6;
        }
        basis->first_keys[frame] = first;
        add_outer_product(basis, first, taps, basis->tap_count, 1);
    }
    for (uint32_t key = 0; choice.stride > 1 && key + 2 < basis->key_count; key++)
        add_outer_product(basis, key, (const double[]){1, -2, 1}, 3, STIFFNESS);
    factorise(basis);
    return basis;
}

/* From the mean eighth power: the bound is on the worst frame, not the average one. */
static double measure_distortion(const channel_set *set, const curve_basis *basis,
                                 const double *values, const double *keys) {
    double sum = 0;
    for (uint32_t frame = 0; frame <= set->interval_count; frame++) {
        double error = -values[frame];
        for (uint32_t i = 0; i < basis->tap_count; i++)
            error += basis->taps[frame][i] * keys[basis->first_keys[frame] + i];
        double fourth = error * error * (error * error);
        sum += fourth * fourth;
    }
    return sqrt(sqrt(sum / (set->interval_count + 1)));
}

/* The best value of one key, given those after it. */
static double solve_key(const curve_basis *basis, const double *projection, const double *keys,
                        uint32_t key) {
    double value = projection[key];
    for (uint32_t i = 1; i < BAND && key + i < basis->key_count; i++)
        value -= basis->factor[key][i] * keys[key + i];
    return value / basis->factor[key][0];
}

static channel_fit *find_fit(channel_set *set, channel *target, uint32_t curve) {
    channel_fit *fit = &target->fits[curve];
    if (fit->projection)
        return fit;
    const curve_basis *basis = find_basis(set, curve);
    double *projection = fit->projection = ARENA_NEW(set->memory, double, basis->key_count);
    for (uint32_t frame = 0; frame <= set->interval_count; frame++)
        for (uint32_t i = 0; i < basis->tap_count; i++)
            projection[basis->first_keys[frame] + i] +=
                basis->taps[frame][i] * target->values[frame];
    for (uint32_t key = 0; key < basis->key_count; key++) {
        projection[key] /= basis->factor[key][0];
        for (uint32_t i = 1; i < BAND && key + i < basis->key_count; i++)
            projection[key + i] -= basis->factor[key][i] * projection[key];
    }
    double keys[SEGMENT_MAX_INTERVALS + BAND] = {0};
    fit->low = HUGE_VAL;
    fit->high = -HUGE_VAL;
    for (uint32_t key = basis->key_count; key-- > 0;) {
        keys[key] =
            curve == CURVE_OMITTED ? target->fallback : solve_key(basis, projection, keys, key);
        fit->low = keys[key] < fit->low ? keys[key] : fit->low;
        fit->high = keys[key] > fit->high ? keys[key] : fit->high;
    }
    fit->distortion = measure_distortion(set, basis, target->values, keys);
    return fit;
}

static double extent_of(const channel_set *set, uint32_t code) {
    return ldexp(1 + (code % 8) / 8.0, (int)(set->exponent + code / 8) - 127);
}

/* Finds the finest grid of `level_count` levels that spans the keys. A single level has no span,
 * so a few neighbouring extents are tried for the one that lands closest. */
static bool choose_range(const channel_set *set, const channel_fit *fit, double level_count,
                         coding *result) {
    double middle = (fit->low + fit->high) / 2;
    double least = fmax(fit->high - fit->low, fabs(middle) * MWF_BASE_STEPS / INT16_MAX);
    int octave = least > 0 ? ilogb(least) + 127 - set->exponent : 0;
    double closest = HUGE_VAL;
    uint32_t tries = level_count == 1 ? 8 : 1;
    for (uint32_t code = octave > 0 ? 8 * (uint32_t)octave : 0; code < EXTENT_CODES && tries;
         code++) {
        double extent = extent_of(set, code);
        double half_span = (extent - extent / level_count) / 2;
        double base = round((middle - half_span) / extent * MWF_BASE_STEPS);
        double miss = fabs(base * extent / MWF_BASE_STEPS + half_span - middle);
        if (fabs(base) > INT16_MAX || miss + (fit->high - fit->low) / 2 > extent / 2)
            continue;
        tries--;
        if (miss < closest) {
            closest = miss;
            result->extent = (uint8_t)code;
            result->base = (int16_t)base;
        }
    }
    return closest < HUGE_VAL;
}

static uint32_t nearest_level(double steps, double level_count) {
    double place = steps + 0.5;
    return place > 0 ? (uint32_t)(place < level_count ? place : level_count - 1) : 0;
}

/* Each key is rounded with those after it already fixed, so it makes up for their rounding. */
static void round_keys(channel_set *set, const channel *target, const channel_fit *fit,
                       coding *result) {
    const curve_basis *basis = find_basis(set, result->curve);
    bool stepped = result->curve == CURVE_STEPPED;
    double level_count = ldexp(1, result->width - stepped);
    result->distortion = HUGE_VAL;
    if (!choose_range(set, fit, level_count, result))
        return;
    double extent = extent_of(set, result->extent);
    double lowest = extent * result->base / MWF_BASE_STEPS;
    double step = extent / level_count;
    double keys[SEGMENT_MAX_INTERVALS + BAND] = {0};
    result->keys = ARENA_NEW(set->memory, uint32_t, basis->key_count);
    for (uint32_t key = basis->key_count; key-- > 0;) {
        uint32_t level = nearest_level(
            (solve_key(basis, fit->projection, keys, key) - lowest) / step, level_count);
        keys[key] = lowest + level * step;
        result->keys[key] = stepped ? level << 1 | target->holds[key] : level;
    }
    result->distortion = measure_distortion(set, basis, target->values, keys);
}

static const coding *find_coding(channel_set *set, channel *target, uint32_t curve,
                                 uint32_t width) {
    channel_fit *fit = find_fit(set, target, curve);
    if (fit->codings[width])
        return fit->codings[width];
    coding *result = fit->codings[width] = ARENA_NEW(set->memory, coding, 1);
    *result =
        (coding){.curve = (uint8_t)curve, .width = (uint8_t)width, .distortion = fit->distortion};
    if (curve != CURVE_OMITTED) {
        result->bits = 8 * MWF_CHANNEL_BYTES + width * find_basis(set, curve)->key_count;
        round_keys(set, target, fit, result);
    }
    return result;
}

static uint32_t narrowest_width(uint32_t curve) {
    return curve == CURVE_CONSTANT ? 0 : curve == CURVE_STEPPED ? 2 : 1;
}

const coding *channel_best_coding(channel_set *set, channel *target, uint32_t curve, double price,
                                  double to_beat) {
    if (curve == CURVE_OMITTED)
        return find_coding(set, target, curve, 0);
    if (curve != CURVE_CONSTANT && (curve == CURVE_STEPPED) != (target->holds != NULL))
        return NULL;
    uint32_t key_count = find_basis(set, curve)->key_count;
    if (to_beat < 8 * MWF_CHANNEL_BYTES + key_count ||
        (curve > CURVE_EVERY_FRAME && key_count > set->interval_count))
        return NULL;
    const channel_fit *fit = find_fit(set, target, curve);
    /* One more bit quarters the rounding error; it pays while that is worth a bit for each key. */
    double span = curve == CURVE_CONSTANT ? fabs(fit->low) / 1024 : fit->high - fit->low;
    double worth = price * span * span / (8.0 * key_count);
    uint32_t narrowest = narrowest_width(curve);
    uint32_t width = (uint32_t)fmin(worth > 1 ? ilogb(worth) / 2 + (curve == CURVE_STEPPED) : 0,
                                    MWF_MAX_WIDTH - 2);
    width = width > narrowest ? width : narrowest;
    if (curve != CURVE_CONSTANT && (double)width * key_count + price * fit->distortion > to_beat)
        return NULL;
    const coding *best = find_coding(set, target, curve, curve == CURVE_CONSTANT ? 0 : width);
    for (uint32_t wider = width + 1; wider <= width + 2; wider++) {
        const coding *other = find_coding(set, target, curve, wider);
        if (!(best->bits + price * best->distortion <= other->bits + price * other->distortion))
            best = other;
    }
    return best->keys ? best : NULL;
}

const coding *channel_narrower_coding(channel_set *set, channel *target, const coding *current) {
    if (current->curve <= CURVE_CONSTANT || current->width <= narrowest_width(current->curve))
        return NULL;
    const coding *narrower = find_coding(set, target, current->curve, current->width - 1u);
    return narrower->keys ? narrower : NULL;
}

const coding *channel_finest_coding(channel_set *set, channel *target) {
    const coding *finest =
        find_coding(set, target, target->holds ? CURVE_STEPPED : CURVE_EVERY_FRAME, MWF_MAX_WIDTH);
    return finest->keys ? finest : find_coding(set, target, CURVE_OMITTED, 0);
}
