/* Turns at an even pace from one quaternion to another, with no trigonometry. The including file
 * supplies the `lanes` vocabulary.
 *
 * Take ends A and B of one length, an angle of 2p apart, and u = 2 * fraction - 1. The answer lies
 * along (A + B) + (B - A) * tan(u p) / tan(p). With z = tan(p)^2, that ratio is the continued
 * fraction
 *
 *     u / (1 + (1 - u^2) z / (3 + (4 - u^2) z / (5 + (9 - u^2) z / (7 + ...))))
 *
 * Most joints turn little in a frame, and for those a short series is as exact. */
#ifndef MW_KERNELS_POSE_SLERP_H
#define MW_KERNELS_POSE_SLERP_H

#include "runtime/kernels/lanes/geometry.h"
#include "runtime/kernels/pose/job.h"

/* As exact as floats up to a third of a turn, and within 1e-5 radians at half a turn. */
#define SLERP_LEVELS 6
/* Half a turn is a z of 1. Only a damaged file goes far past that. */
#define SLERP_MOST_Z 4.0f

typedef struct slerp_pace {
    float u;
    float terms[MWF_LANES]; /* of each level, scaled so that its whole number is 1 */
} slerp_pace;

MW_INLINE slerp_pace slerp_pace_at(float fraction) {
    static const float squares[MWF_LANES] = {1, 4, 9, 16, 25, 36};
    static const float scales[MWF_LANES] = {1.0f / 3,  1.0f / 15, 1.0f / 35,
                                            1.0f / 63, 1.0f / 99, 1.0f / 143};
    slerp_pace pace;
    pace.u = 2 * fraction - 1;
    for (uint32_t i = 0; i < MWF_LANES; i += LANE_COUNT)
        lanes_store(pace.terms + i, lanes_multiply(lanes_subtract(lanes_load(squares + i),
                                                                  lanes_splat(pace.u * pace.u)),
                                                   lanes_load(scales + i)));
    return pace;
}

/* How far along the line from one end to the other the answer lies. The ends may have any lengths,
 * and neither is negated. */
MW_INLINE lanes slerp_share(lane_quaternion from, lane_quaternion to, const slerp_pace *pace) {
    lanes from_squared = lanes_dot(from.at, from.at, 4);
    lanes to_squared = lanes_max(lanes_dot(to.at, to.at, 4), lanes_splat(TINY_SQUARED_LENGTH));
    lanes to_scale = lanes_sqrt(lanes_divide(from_squared, to_squared));
    lanes along = lanes_multiply(lanes_dot(from.at, to.at, 4), to_scale);
    lanes z =
        lanes_divide(lanes_subtract(from_squared, along),
                     lanes_max(lanes_add(from_squared, along), lanes_splat(TINY_SQUARED_LENGTH)));
    z = lanes_min(z, lanes_splat(SLERP_MOST_Z));
    lanes above = lanes_splat(1);
    lanes below = above;
    for (int level = SLERP_LEVELS - 1; level >= 0; level--) {
        lanes term = lanes_multiply(z, lanes_splat(pace->terms[level]));
        lanes next = lanes_add_product(below, term, above);
        above = below;
        below = next;
    }
    above = lanes_multiply(above, lanes_splat(pace->u));
    lanes to_weight = lanes_multiply(lanes_add(below, above), to_scale);
    return lanes_divide(to_weight, lanes_add(lanes_subtract(below, above), to_weight));
}

/* The series serves while the change is under this share of the turn, both squared. That is ten
 * degrees a frame, where it is within 2e-7 radians. */
#define SLERP_SHORT_SQUARED (1.0f / 128)

/* Take the turn T on the line between the ends, the change C from one end to the other, and
 * a = T.C / T.T and b = C.C / T.T. The angle from T to T + t C is proportional to
 *
 *     t - a t^2 + (4 a^2 - b) t^3 / 3 - (2 a^3 - a b) t^4 + ...
 *
 * An even pace sets that to the weighted mean of its values at the ends. These are the terms of the
 * t that does so. */
typedef struct slerp_series {
    float of_a[3]; /* a, a^2, a^3 */
    float of_b[2]; /* b, a b */
} slerp_series;

MW_INLINE slerp_series slerp_series_at(float fraction) {
    float second = fraction * (1 - fraction);
    float third = second * (2 * fraction - 1) * (1.0f / 3);
    float fourth = second * (1 - 3 * second);
    return (slerp_series){{-second, -4 * third, second * second - 2 * fourth}, {third, fourth}};
}

MW_INLINE lanes sum_series(const slerp_series *series, lanes a, lanes b) {
    lanes by_a = lanes_add_product(lanes_splat(series->of_a[1]), a, lanes_splat(series->of_a[2]));
    lanes by_b = lanes_add_product(lanes_splat(series->of_b[0]), a, lanes_splat(series->of_b[1]));
    by_a = lanes_add_product(lanes_splat(series->of_a[0]), a, by_a);
    return lanes_add_product(lanes_multiply(b, by_b), a, by_a);
}

/* The t for which `turn + t * change` has turned at an even pace. Each lane takes its own way, so
 * that a joint's bits do not depend on its neighbours. */
MW_INLINE lanes slerp_correction(lane_quaternion turn, lane_quaternion change, float fraction,
                                 const slerp_series *series) {
    lanes squared = lanes_max(lanes_dot(turn.at, turn.at, 4), lanes_splat(TINY_SQUARED_LENGTH));
    lanes inverse = lanes_divide(lanes_splat(1), squared);
    lanes a = lanes_multiply(lanes_dot(turn.at, change.at, 4), inverse);
    lanes b = lanes_multiply(lanes_dot(change.at, change.at, 4), inverse);
    lanes correction = sum_series(series, a, b);
    lanes limit = lanes_splat(SLERP_SHORT_SQUARED);
    if (!MW_UNLIKELY(lanes_any_greater(b, limit)))
        return correction;
    lane_quaternion from;
    lane_quaternion to;
    for (int i = 0; i < 4; i++) {
        from.at[i] = lanes_subtract_product(turn.at[i], lanes_splat(fraction), change.at[i]);
        to.at[i] = lanes_add(from.at[i], change.at[i]);
    }
    slerp_pace pace = slerp_pace_at(fraction);
    lanes share = slerp_share(from, to, &pace);
    return lanes_if_greater(b, limit, lanes_subtract(share, lanes_splat(fraction)), correction);
}

#endif
