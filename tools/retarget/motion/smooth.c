#include "tools/retarget/motion/smooth.h"

series_wishes wishes_create(const transfer *work, double pull, double seconds) {
    series_wishes wishes = {work->frame_count,      work->is_loop,          transfer_numbers(work),
                            transfer_numbers(work), transfer_numbers(work), transfer_numbers(work)};
    for (uint32_t frame = 0; frame < wishes.count; frame++) {
        wishes.pulls[frame] = pull;
        wishes.grips[frame] = pow(seconds * work->clip->frames_per_second, 2);
    }
    return wishes;
}

/* Two weighted squares are one, about their weighted mean. */
static void merge(double *wanted, double *weight, double value, double more) {
    *weight += more;
    if (more > 0)
        *wanted += (value - *wanted) * more / *weight;
}

void wish_value(series_wishes *wishes, uint32_t frame, double value, double pull) {
    merge(&wishes->values[frame], &wishes->pulls[frame], value, pull);
}

void wish_step(series_wishes *wishes, uint32_t frame, double step, double grip) {
    merge(&wishes->steps[frame], &wishes->grips[frame], step, grip);
}

/* The equations are tridiagonal. `series` holds their right side, and then the answer. */
static void solve(const series_wishes *wishes, double *series, arena *memory) {
    double *ratios = ARENA_NEW(memory, double, wishes->count);
    double stiffness = 0; /* with which the frames before hold this one */
    for (uint32_t i = 0; i < wishes->count; i++) {
        double onward = i + 1 < wishes->count ? wishes->grips[i] : 0;
        double diagonal = stiffness + wishes->pulls[i] + onward;
        series[i] = (series[i] + (i ? wishes->grips[i - 1] * series[i - 1] : 0)) / diagonal;
        ratios[i] = onward / diagonal;
        stiffness = (stiffness + wishes->pulls[i]) * ratios[i];
    }
    for (uint32_t i = wishes->count - 1; i--;)
        series[i] += ratios[i] * series[i + 1];
}

double *wishes_solve(const series_wishes *wishes, arena *memory) {
    uint32_t last = wishes->count - 1;
    double *series = ARENA_NEW(memory, double, wishes->count);
    for (uint32_t i = 0; i <= last; i++) {
        series[i] += wishes->pulls[i] * wishes->values[i];
        if (i < last) {
            series[i] -= wishes->grips[i] * wishes->steps[i];
            series[i + 1] += wishes->grips[i] * wishes->steps[i];
        }
    }
    solve(wishes, series, memory);
    if (!wishes->is_loop)
        return series;
    /* Pull the ends towards each other, just hard enough to make them meet. */
    double *response = ARENA_NEW(memory, double, wishes->count);
    response[0] = 1;
    response[last] = -1;
    solve(wishes, response, memory);
    double force = (series[last] - series[0]) / (response[0] - response[last]);
    for (uint32_t i = 0; i <= last; i++)
        series[i] += force * response[i];
    return series;
}

double *smooth_envelope(const transfer *work, const double *needs, double seconds) {
    int64_t count = work->frame_count;
    double width = fmax(seconds * work->clip->frames_per_second, 1);
    int64_t reach = (int64_t)fmin(width, (double)count);
    double *envelope = transfer_numbers(work);
    for (int64_t frame = 0; frame < count; frame++)
        for (int64_t offset = -reach; needs[frame] > 0 && offset <= reach; offset++) {
            int64_t at = frame + offset;
            if (work->is_loop && count > 1)
                at = (at + 2 * (count - 1)) % (count - 1);
            if (at >= 0 && at < count)
                envelope[at] =
                    fmax(envelope[at], needs[frame] * number_fade(fabs((double)offset), 0, width));
        }
    if (work->is_loop)
        envelope[count - 1] = envelope[0];
    return envelope;
}

double *smooth_fill_dips(const transfer *work, const double *shares, double seconds) {
    double *dips = smooth_envelope(work, shares, seconds);
    for (uint32_t frame = 0; frame < work->frame_count; frame++)
        dips[frame] = 1 - dips[frame];
    double *filled = smooth_envelope(work, dips, 2 * seconds);
    for (uint32_t frame = 0; frame < work->frame_count; frame++)
        filled[frame] = fmax(1 - filled[frame], shares[frame]);
    return filled;
}
