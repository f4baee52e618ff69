#include "tools/import/fbx/animation/curve.h"

/* A frame's time and its key's are rounded differently; this close, they are the same. */
#define SAME_SECONDS 2e-6

static double bezier(double start, double first_handle, double second_handle, double end,
                     double along) {
    double rest = 1 - along;
    return rest * rest * (rest * start + 3 * along * first_handle) +
           along * along * (3 * rest * second_handle + along * end);
}

/* Weighted handles bend time too. It still only goes forwards, so halving finds the place. */
static double place_on_span(const fbx_key *key, double share) {
    if (key->weights[0] == FBX_PLAIN_WEIGHT && key->weights[1] == FBX_PLAIN_WEIGHT)
        return share;
    double along = 0.5;
    for (int halving = 2; halving < 42; halving++) {
        bool is_early = bezier(0, key->weights[0], 1 - key->weights[1], 1, along) < share;
        along += ldexp(is_early ? 1 : -1, -halving);
    }
    return along;
}

static double span_value(const fbx_key *key, double seconds) {
    const fbx_key *next = key + 1;
    if (key->flags & FBX_KEY_CONSTANT)
        return key->flags & FBX_KEY_STEPS_AT_ONCE ? next->value : key->value;
    double length = next->seconds - key->seconds;
    double share = (seconds - key->seconds) / length;
    if (!(key->flags & FBX_KEY_CUBIC))
        return key->value + (next->value - key->value) * share;
    return bezier(key->value, key->value + key->slopes[0] * key->weights[0] * length,
                  next->value - key->slopes[1] * key->weights[1] * length, next->value,
                  place_on_span(key, share));
}

/* The last key at or before that time, else the first. */
static uint32_t find_key(const fbx_curve *curve, double seconds) {
    const fbx_key *keys = curve->keys;
    uint32_t last = curve->key_count - 1;
    /* Baked keys are evenly spaced, so this guess is usually right. */
    uint32_t guess =
        fbx_index((seconds - keys->seconds) / (keys[last].seconds - keys->seconds) * last, last);
    if (guess != SCENE_NONE && keys[guess].seconds <= seconds && seconds < keys[guess + 1].seconds)
        return guess;
    uint32_t first = 0;
    while (first < last) {
        uint32_t middle = last - (last - first) / 2;
        if (keys[middle].seconds <= seconds)
            first = middle;
        else
            last = middle - 1;
    }
    return first;
}

static double value_within(const fbx_curve *curve, double seconds) {
    uint32_t index = find_key(curve, seconds + SAME_SECONDS);
    const fbx_key *key = &curve->keys[index];
    bool is_on_key = index + 1 == curve->key_count || seconds - key->seconds <= SAME_SECONDS;
    return is_on_key ? key->value : span_value(key, seconds);
}

/* `near` is the key at the end that `seconds` lies beyond, and `far` the one at the other. */
static double repeated_value(const fbx_curve *curve, fbx_extrapolation rule, const fbx_key *near,
                             const fbx_key *far, double seconds) {
    double period = fabs(near->seconds - far->seconds);
    double cycles = fabs(seconds - near->seconds) / period;
    double whole = fmin(floor(cycles + SAME_SECONDS / period), rule.cycle_count - 1);
    double share = fmin(fmax(cycles - whole, 0), 1);
    if (rule.mode == 'M' && fmod(whole, 2) == 0)
        share = 1 - share;
    double value = value_within(curve, far->seconds + (near->seconds - far->seconds) * share);
    return rule.mode == 'A' ? value + (near->value - far->value) * (whole + 1) : value;
}

double fbx_curve_value(const fbx_curve *curve, double seconds, double fallback) {
    if (!curve->key_count)
        return fallback;
    const fbx_key *first = curve->keys;
    const fbx_key *last = first + curve->key_count - 1;
    bool is_before = seconds < first->seconds - SAME_SECONDS;
    bool is_after = seconds > last->seconds + SAME_SECONDS;
    if ((!is_before && !is_after) || last->seconds - first->seconds <= SAME_SECONDS)
        return value_within(curve, seconds);
    fbx_extrapolation rule = is_before ? curve->before : curve->after;
    const fbx_key *near = is_before ? first : last;
    if (rule.mode == 'K')
        return near->value +
               (seconds - near->seconds) * (is_before ? first->slopes[0] : last[-1].slopes[1]);
    if ((rule.mode == 'R' || rule.mode == 'M' || rule.mode == 'A') && rule.cycle_count > 0)
        return repeated_value(curve, rule, near, is_before ? last : first, seconds);
    return near->value;
}
