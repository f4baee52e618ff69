/* Works out the slopes that a file leaves to its reader. A cubic key that is not the user's decides
 * the slope on both its sides: the end of the span before it, and the start of its own.
 *
 * Autodesk does not publish these rules. They and their constants were worked out by ufbx
 * (https://github.com/ufbx/ufbx, by Samuli Raivio), by comparing with the authoring tools. */
#include "tools/import/fbx/animation/curve.h"

/* The straight line from a key to one neighbour. */
typedef struct chord {
    double seconds; /* 0 where there is no neighbour */
    double slope;
    double weight; /* of the key's handle along it */
} chord;

static chord measure_chord(const fbx_key *start, int end_with_handle) {
    double seconds = start[1].seconds - start->seconds;
    return (chord){seconds, seconds > 0 ? (start[1].value - start->value) / seconds : 0,
                   start->weights[end_with_handle]};
}

/* Past 500%, a bias also adds a slope of its own, whatever the neighbours are. */
static double bias_surplus(double percent) {
    double excess = fmax(fabs(percent) - 500, 0) / 100;
    return 40 * excess * excess;
}

/* A positive bias leans the tangent towards the next chord, a negative one towards the last. */
static double apply_bias(double slope, chord in, chord out, double percent) {
    double gap = (percent > 0 ? out.slope : in.slope) - slope;
    double direction = fabs(gap) > 1e-5 ? gap : percent;
    return slope + gap * fabs(percent) / 100 + copysign(bias_surplus(percent), direction);
}

/* The steepest slope, up to `slope`, whose handle stays within the neighbour's value. */
static double limit_slope(double slope, chord side) {
    if (slope * side.slope <= 0 || side.weight <= 0)
        return 0;
    return copysign(fmin(fabs(slope), fabs(side.slope) / side.weight), slope);
}

static double inner_auto_slope(uint32_t flags, chord in, chord out, double bias_percent) {
    if (flags & FBX_KEY_FLAT_BESIDE_EQUAL && (in.slope == 0 || out.slope == 0))
        return 0;
    double slope = (in.slope * in.seconds + out.slope * out.seconds) / (in.seconds + out.seconds);
    if (!(flags & FBX_KEY_TIME_INDEPENDENT))
        slope = apply_bias((in.slope + out.slope) / 2, in, out, bias_percent);
    return flags & FBX_KEY_NO_OVERSHOOT ? limit_slope(limit_slope(slope, in), out) : slope;
}

static double outer_auto_slope(uint32_t flags, chord only, double bias_percent) {
    if (flags & FBX_KEY_NO_OVERSHOOT || (flags & FBX_KEY_FLAT_BESIDE_EQUAL && only.slope == 0))
        return 0;
    if (flags & FBX_KEY_TIME_INDEPENDENT)
        return only.slope;
    return only.slope + copysign(bias_surplus(bias_percent), bias_percent);
}

/* `arriving` comes in as the bias on that side, negated. */
static void solve_auto(fbx_key *key, chord in, chord out, double *arriving) {
    double *leaving = &key->slopes[0];
    if (in.seconds > 0 && out.seconds > 0) {
        bool is_split = *leaving != -*arriving;
        *arriving = inner_auto_slope(key->flags, in, out, -*arriving);
        *leaving = is_split ? inner_auto_slope(key->flags, in, out, *leaving) : *arriving;
    } else {
        *leaving = in.seconds > 0 ? outer_auto_slope(key->flags, in, -*arriving)
                                  : outer_auto_slope(key->flags, out, *leaving);
        *arriving = *leaving;
    }
}

/* Kochanek and Bartels's spline. At an end, the one chord counts in full. */
static void solve_tcb(fbx_key *key, chord in, chord out, double *arriving) {
    double share = (1 - key->tension) / (in.seconds > 0 && out.seconds > 0 ? 2 : 1);
    double from_in = share * (1 + key->bias) * in.slope;
    double from_out = share * (1 - key->bias) * out.slope;
    double kink = key->continuity * (from_in - from_out);
    *arriving = from_in + from_out - kink;
    key->slopes[0] = from_in + from_out + kink;
}

void fbx_solve_tangents(fbx_curve *curve) {
    for (uint32_t i = 0; i < curve->key_count; i++) {
        fbx_key *key = &curve->keys[i];
        chord in = i ? measure_chord(key - 1, 1) : (chord){0};
        chord out = i + 1 < curve->key_count ? measure_chord(key, 0) : (chord){0};
        double unused = 0;
        double *arriving = i ? &key[-1].slopes[1] : &unused;
        if (key->flags & FBX_KEY_CONSTANT || !(key->flags & FBX_KEY_CUBIC)) {
            key->slopes[0] = key->slopes[1] = key->flags & FBX_KEY_CONSTANT ? 0 : out.slope;
            key->weights[0] = key->weights[1] = FBX_PLAIN_WEIGHT;
        } else if (key->flags & FBX_KEY_TCB) {
            solve_tcb(key, in, out, arriving);
        } else if (!(key->flags & FBX_KEY_USER)) {
            solve_auto(key, in, out, arriving);
        }
    }
}
