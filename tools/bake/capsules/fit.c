/* A capsule starts along the best of the points' principal axes. Then it is fitted by least squares
 * to their distances from its surface: each point says where the nearest part of the axis should
 * be, the ends are solved for, and so on in turn. A closed shape draws its ends in, and a limb that
 * is open at both ends keeps its whole length, so that neighbours overlap at the joints. */
#include "tools/bake/capsules/fit.h"

/* More rounds change a limb by under a millimetre, and only inflate the fit of a flat patch. */
#define ROUNDS 8
#define JACOBI_SWEEPS 6
/* Halves are kept if they leave less than this of the squared error. Each costs every hit test. */
#define SPLIT_GAIN 0.5
/* This many allowances off, it is split anyway: a ring gains only from a second cut. */
#define GROSS_ERROR 5
/* The most that a radius may be, of either. A ball has 0.5 of both. */
#define THICKNESS_SHARE 0.75
#define WIDTH_SHARE 0.3
#define FEWEST_SAMPLES 12u

typedef struct spread {
    vec3d mean;
    vec3d axes[3];
    box extent; /* along those, from the mean */
} spread;

double capsule_nearest_share(const capsule *shape, vec3d point) {
    vec3d axis = vec3d_subtract(shape->ends[1], shape->ends[0]);
    double along = vec3d_dot(vec3d_subtract(point, shape->ends[0]), axis);
    double squared_length = vec3d_dot(axis, axis);
    return along <= 0 ? 0 : along >= squared_length ? 1 : along / squared_length;
}

static double covariance(const affine *moments, vec3d a, vec3d b) {
    return vec3d_dot(a, affine_direction(moments, b));
}

/* Jacobi's method: turns two axes at a time until the points do not covary along them. */
static spread find_spread(const surface_sample *samples, uint32_t count) {
    spread result = {.axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};
    for (uint32_t i = 0; i < count; i++)
        result.mean = vec3d_add_scaled(result.mean, samples[i].position, 1.0 / count);
    affine moments = {0};
    for (uint32_t i = 0; i < count; i++) {
        vec3d offset = vec3d_subtract(samples[i].position, result.mean);
        for (int k = 0; k < 9; k++)
            moments.rows[k / 3][k % 3] += offset.at[k / 3] * offset.at[k % 3];
    }
    for (int turn = 0; turn < 3 * JACOBI_SWEEPS; turn++) {
        vec3d a = result.axes[turn % 3];
        vec3d b = result.axes[(turn + 1) % 3];
        double twice_shared = 2 * covariance(&moments, a, b);
        double difference = covariance(&moments, a, a) - covariance(&moments, b, b);
        /* The tangent of the smaller such angle, by square roots, which every libm rounds alike. */
        double run = fabs(difference) + sqrt(difference * difference + twice_shared * twice_shared);
        double tangent = run > 0 ? (difference < 0 ? -twice_shared : twice_shared) / run : 0;
        result.axes[turn % 3] = vec3d_normalize(vec3d_add_scaled(a, b, tangent));
        result.axes[(turn + 1) % 3] = vec3d_normalize(vec3d_add_scaled(b, a, -tangent));
    }
    for (uint32_t i = 0; i < count; i++) {
        vec3d offset = vec3d_subtract(samples[i].position, result.mean);
        box_include(&result.extent,
                    vec3d_make(vec3d_dot(offset, result.axes[0]), vec3d_dot(offset, result.axes[1]),
                               vec3d_dot(offset, result.axes[2])));
    }
    return result;
}

/* Gives the piece the best radius for its ends. */
static void fit_radius(fitted_piece *piece) {
    double sum = 0;
    double squares = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        double distance = capsule_axis_distance(&piece->shape, piece->samples[i].position);
        sum += distance;
        squares += distance * distance;
    }
    piece->shape.radius = fmin(sum / piece->count, piece->max_radius);
    double radius = piece->shape.radius;
    piece->squared_error = fmax(squares + radius * (radius * piece->count - 2 * sum), 0);
}

/* The better of two guesses along an axis: an open tube, and one that ends where the points do.
 * A half is always closed, or it would stick out of the whole. */
static fitted_piece guess_along(fitted_piece piece, const spread *points, int which, bool is_half) {
    vec3d mean = points->mean;
    vec3d axis = points->axes[which];
    double least = points->extent.min.at[which];
    double most = points->extent.max.at[which];
    piece.shape.ends[0] = vec3d_add_scaled(mean, axis, least);
    piece.shape.ends[1] = vec3d_add_scaled(mean, axis, most);
    fit_radius(&piece);
    fitted_piece closed = piece;
    vec3d size = vec3d_subtract(points->extent.max, points->extent.min);
    double width = (size.at[(which + 1) % 3] + size.at[(which + 2) % 3]) / 2;
    double inset = fmin(width, most - least) / 2;
    closed.shape.ends[0] = vec3d_add_scaled(mean, axis, least + inset);
    closed.shape.ends[1] = vec3d_add_scaled(mean, axis, most - inset);
    fit_radius(&closed);
    return is_half || closed.squared_error < piece.squared_error ? closed : piece;
}

static void fit_ends(fitted_piece *piece) {
    capsule *shape = &piece->shape;
    double moments[3] = {0};
    vec3d pulls[2] = {0};
    for (uint32_t i = 0; i < piece->count; i++) {
        double share = capsule_nearest_share(shape, piece->samples[i].position);
        vec3d out = vec3d_subtract(piece->samples[i].position, capsule_axis_point(shape, share));
        vec3d miss = vec3d_add_scaled(out, vec3d_normalize(out), -shape->radius);
        moments[0] += (1 - share) * (1 - share);
        moments[1] += (1 - share) * share;
        moments[2] += share * share;
        pulls[0] = vec3d_add_scaled(pulls[0], miss, 1 - share);
        pulls[1] = vec3d_add_scaled(pulls[1], miss, share);
    }
    /* One more point that holds each end still keeps the equations solvable. */
    moments[0] += 1;
    moments[2] += 1;
    double determinant = moments[0] * moments[2] - moments[1] * moments[1];
    for (int end = 0; end < 2; end++) {
        vec3d move = vec3d_add_scaled(vec3d_scale(pulls[end], moments[2 - 2 * end]), pulls[!end],
                                      -moments[1]);
        shape->ends[end] = vec3d_add_scaled(shape->ends[end], move, 1 / determinant);
    }
}

/* The brim of a hat lies close to a huge ball, which is nothing like it. So a flat patch gets a
 * radius that suits its thickness, or one with which a few capsules can cover its width. */
static double find_max_radius(const box *extent) {
    vec3d size = vec3d_subtract(extent->max, extent->min);
    double thickness = fmin(size.x, fmin(size.y, size.z));
    double width = size.x + size.y + size.z - thickness - size.at[box_longest_axis(extent)];
    return fmax(THICKNESS_SHARE * thickness, WIDTH_SHARE * width);
}

static fitted_piece guess(surface_sample *samples, uint32_t count, bool is_half) {
    spread points = find_spread(samples, count);
    fitted_piece best = {
        .samples = samples, .count = count, .max_radius = find_max_radius(&points.extent)};
    for (int axis = 0; axis < 3; axis++) {
        fitted_piece trial = guess_along(best, &points, axis, is_half);
        if (axis == 0 || trial.squared_error < best.squared_error)
            best = trial;
    }
    return best;
}

/* Puts the samples behind the plane first, and counts them. */
static uint32_t partition(const fitted_piece *piece, vec3d point, vec3d normal) {
    uint32_t behind = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        surface_sample sample = piece->samples[i];
        if (vec3d_dot(vec3d_subtract(sample.position, point), normal) >= 0)
            continue;
        piece->samples[i] = piece->samples[behind];
        piece->samples[behind++] = sample;
    }
    return behind;
}

/* Cuts it across whichever principal axis helps most. False if none helps enough. */
static bool split(fitted_piece whole, double allowance, fitted_piece *first, fitted_piece *second) {
    double error = sqrt(whole.squared_error / whole.count);
    if (error <= allowance)
        return false;
    spread points = find_spread(whole.samples, whole.count);
    double least_error =
        error > GROSS_ERROR * allowance ? HUGE_VAL : SPLIT_GAIN * whole.squared_error;
    int best_axis = -1;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t behind = partition(&whole, points.mean, points.axes[axis]);
        if (behind < FEWEST_SAMPLES || whole.count - behind < FEWEST_SAMPLES)
            continue;
        fitted_piece halves[] = {guess(whole.samples, behind, true),
                                 guess(whole.samples + behind, whole.count - behind, true)};
        if (halves[0].squared_error + halves[1].squared_error < least_error) {
            least_error = halves[0].squared_error + halves[1].squared_error;
            best_axis = axis;
            *first = halves[0];
            *second = halves[1];
        }
    }
    if (best_axis >= 0)
        partition(&whole, points.mean, points.axes[best_axis]);
    return best_axis >= 0;
}

uint32_t fit_capsules(surface_sample *samples, uint32_t count, double allowance,
                      fitted_piece pieces[FIT_MAX_PIECES]) {
    uint32_t piece_count = 1;
    pieces[0] = guess(samples, count, false);
    for (uint32_t round = 1; round < FIT_MAX_PIECES && piece_count >= round; round *= 2)
        for (uint32_t i = piece_count; i-- > 0;)
            piece_count += split(pieces[i], allowance, &pieces[i], &pieces[piece_count]);
    for (uint32_t i = 0; i < piece_count; i++)
        for (int round = 0; round < ROUNDS; round++) {
            fit_ends(&pieces[i]);
            fit_radius(&pieces[i]);
        }
    return piece_count;
}
