#include "tools/scene/math.h"

vec3d vec3d_turn_with(vec3d direction, vec3d from, vec3d to) {
    vec3d halfway = vec3d_add(from, to);
    double squared = vec3d_dot(halfway, halfway);
    if (squared < 1e-8)
        return direction;
    return vec3d_add_scaled(direction, halfway, -2 * vec3d_dot(direction, halfway) / squared);
}

quatd quatd_normalize(quatd a) {
    double length = sqrt(quatd_dot(a, a));
    return length == 0 ? QUATD_IDENTITY : quatd_scale(a, 1 / length);
}

quatd quatd_multiply(quatd a, quatd b) {
    return (quatd){{a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                    a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                    a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z}};
}

quatd quatd_from_axis_angle(vec3d unit_axis, double radians) {
    vec3d v = vec3d_scale(unit_axis, sin(radians / 2));
    return (quatd){{v.x, v.y, v.z, cos(radians / 2)}};
}

vec3d quatd_rotate(quatd a, vec3d v) {
    vec3d axis = vec3d_make(a.x, a.y, a.z);
    vec3d twice = vec3d_scale(vec3d_cross(axis, v), 2);
    return vec3d_add(vec3d_add_scaled(v, twice, a.w), vec3d_cross(axis, twice));
}

double quatd_radians_between(quatd a, quatd b) {
    quatd turn = quatd_multiply(quatd_conjugate(a), b);
    return 2 * atan2(vec3d_length(vec3d_make(turn.x, turn.y, turn.z)), fabs(turn.w));
}

quatd quatd_slerp(quatd a, quatd b, double share) {
    if (quatd_dot(a, b) < 0)
        b = quatd_scale(b, -1);
    double arc = quatd_radians_between(a, b) / 2;
    double from = arc < 1e-6 ? 1 - share : sin((1 - share) * arc);
    double to = arc < 1e-6 ? share : sin(share * arc);
    return quatd_normalize(quatd_add_scaled(quatd_scale(a, from), b, to));
}

affine affine_from_columns(vec3d x, vec3d y, vec3d z, vec3d translation) {
    return (affine){{{x.x, y.x, z.x, translation.x},
                     {x.y, y.y, z.y, translation.y},
                     {x.z, y.z, z.z, translation.z}}};
}

affine affine_from_transform(const transform *t) {
    return affine_from_columns(quatd_rotate(t->rotation, vec3d_make(t->scale.x, 0, 0)),
                               quatd_rotate(t->rotation, vec3d_make(0, t->scale.y, 0)),
                               quatd_rotate(t->rotation, vec3d_make(0, 0, t->scale.z)),
                               t->translation);
}

affine affine_multiply(const affine *a, const affine *b) {
    return affine_from_columns(
        affine_direction(a, affine_column(b, 0)), affine_direction(a, affine_column(b, 1)),
        affine_direction(a, affine_column(b, 2)), affine_point(a, affine_column(b, 3)));
}

double affine_determinant(const affine *m) {
    return vec3d_dot(affine_column(m, 0), vec3d_cross(affine_column(m, 1), affine_column(m, 2)));
}

/* The inverse transpose, times the determinant. */
static affine cofactors(const affine *m) {
    vec3d x = affine_column(m, 0);
    vec3d y = affine_column(m, 1);
    vec3d z = affine_column(m, 2);
    return affine_from_columns(vec3d_cross(y, z), vec3d_cross(z, x), vec3d_cross(x, y),
                               vec3d_make(0, 0, 0));
}

bool affine_invert(const affine *m, affine *inverse) {
    double determinant = affine_determinant(m);
    double volume = vec3d_length(affine_column(m, 0)) * vec3d_length(affine_column(m, 1)) *
                    vec3d_length(affine_column(m, 2));
    if (!(fabs(determinant) > 1e-12 * volume) || !isfinite(1 / determinant))
        return false;
    affine scaled = cofactors(m);
    vec3d translation = affine_column(m, 3);
    for (int row = 0; row < 3; row++) {
        vec3d axis = vec3d_scale(affine_column(&scaled, row), 1 / determinant);
        for (int column = 0; column < 3; column++)
            inverse->rows[row][column] = axis.at[column];
        inverse->rows[row][3] = -vec3d_dot(axis, translation);
    }
    return true;
}

vec3d affine_normal(const affine *m, vec3d normal) {
    affine scaled = cofactors(m);
    double side = affine_determinant(m) < 0 ? -1 : 1;
    return vec3d_normalize(vec3d_scale(affine_direction(&scaled, normal), side));
}

/* Each row of this symmetric matrix is the quaternion times four of one of its parts, so the row
 * with the largest diagonal is the safest to normalise. */
static quatd rotation_of_axes(vec3d x, vec3d y, vec3d z) {
    quatd rows[4] = {{{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y}},
                     {{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z}},
                     {{x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}},
                     {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (rows[i].at[i] > rows[best].at[best])
            best = i;
    return quatd_normalize(rows[best]);
}

/* Gives an axis that was scaled to nothing a direction square to the others. */
static void replace_missing_axes(vec3d axes[3]) {
    for (int i = 0; i < 3; i++) {
        if (vec3d_length(axes[i]) > 0)
            continue;
        vec3d next = axes[(i + 1) % 3];
        vec3d last = axes[(i + 2) % 3];
        axes[i] = vec3d_normalize(vec3d_cross(next, last));
        vec3d known = vec3d_length(next) > 0 ? next : last;
        for (int k = 0; k < 3 && vec3d_length(axes[i]) == 0; k++) {
            vec3d guess = {{0, 0, 0}};
            guess.at[(i + k) % 3] = 1;
            if (fabs(vec3d_dot(guess, known)) < 0.9)
                axes[i] = vec3d_normalize(vec3d_add_scaled(guess, known, -vec3d_dot(guess, known)));
        }
    }
}

transform affine_to_transform(const affine *m) {
    transform result = {.translation = affine_column(m, 3)};
    vec3d axes[3];
    for (int i = 0; i < 3; i++) {
        result.scale.at[i] = vec3d_length(affine_column(m, i));
        axes[i] = vec3d_normalize(affine_column(m, i));
    }
    if (affine_determinant(m) < 0) {
        result.scale.x = -result.scale.x;
        axes[0] = vec3d_scale(axes[0], -1);
    }
    replace_missing_axes(axes);
    result.rotation = rotation_of_axes(axes[0], axes[1], axes[2]);
    return result;
}

double affine_stretch(const affine *m) {
    double longest = 0;
    for (int i = 0; i < 3; i++)
        longest = fmax(longest, vec3d_dot(affine_column(m, i), affine_column(m, i)));
    return sqrt(longest);
}

double affine_distortion(const affine *m) {
    double mean = 0;
    for (int i = 0; i < 3; i++)
        mean += vec3d_dot(affine_column(m, i), affine_column(m, i)) / 3;
    double worst = 0;
    for (int i = 0; i < 3; i++)
        for (int k = i; k < 3; k++) {
            double product = vec3d_dot(affine_column(m, i), affine_column(m, k));
            worst = fmax(worst, fabs(product - (i == k ? mean : 0)));
        }
    return mean > 0 ? worst / mean : 0;
}
