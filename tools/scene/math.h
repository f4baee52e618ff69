/* Double-precision vectors, quaternions and affine matrices. cglm has only floats, and the scene is
 * the reference that float results are measured against. */
#ifndef TOOLS_SCENE_MATH_H
#define TOOLS_SCENE_MATH_H

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846

typedef union vec3d {
    struct {
        double x, y, z;
    };
    double at[3];
} vec3d;

typedef union quatd {
    struct {
        double x, y, z, w;
    };
    double at[4];
} quatd;

/* Acts on column vectors; the last column is the translation. */
typedef struct affine {
    double rows[3][4];
} affine;

/* Scales, then rotates, then translates. */
typedef struct transform {
    vec3d translation;
    quatd rotation;
    vec3d scale;
} transform;

#define QUATD_IDENTITY ((quatd){{0, 0, 0, 1}})
#define AFFINE_IDENTITY ((affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})
#define TRANSFORM_IDENTITY ((transform){{{0, 0, 0}}, {{0, 0, 0, 1}}, {{1, 1, 1}}})

static inline vec3d vec3d_make(double x, double y, double z) {
    return (vec3d){{x, y, z}};
}

static inline vec3d vec3d_add(vec3d a, vec3d b) {
    return vec3d_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3d vec3d_subtract(vec3d a, vec3d b) {
    return vec3d_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3d vec3d_multiply(vec3d a, vec3d b) {
    return vec3d_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline vec3d vec3d_scale(vec3d a, double factor) {
    return vec3d_make(a.x * factor, a.y * factor, a.z * factor);
}

static inline vec3d vec3d_add_scaled(vec3d a, vec3d b, double factor) {
    return vec3d_add(a, vec3d_scale(b, factor));
}

static inline double vec3d_dot(vec3d a, vec3d b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3d vec3d_cross(vec3d a, vec3d b) {
    return vec3d_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec3d_length(vec3d a) {
    return sqrt(vec3d_dot(a, a));
}

static inline double vec3d_distance(vec3d a, vec3d b) {
    return vec3d_length(vec3d_subtract(a, b));
}

/* Zero stays zero. */
static inline vec3d vec3d_normalize(vec3d a) {
    double length = vec3d_length(a);
    return length > 0 ? vec3d_scale(a, 1 / length) : a;
}

static inline vec3d vec3d_from_floats(const float values[3]) {
    return vec3d_make(values[0], values[1], values[2]);
}

static inline double quatd_dot(quatd a, quatd b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline quatd quatd_scale(quatd a, double factor) {
    return (quatd){{a.x * factor, a.y * factor, a.z * factor, a.w * factor}};
}

static inline quatd quatd_add_scaled(quatd a, quatd b, double factor) {
    return (quatd){
        {a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor, a.w + b.w * factor}};
}

static inline quatd quatd_conjugate(quatd a) {
    return (quatd){{-a.x, -a.y, -a.z, a.w}};
}

static inline vec3d affine_column(const affine *m, int column) {
    return vec3d_make(m->rows[0][column], m->rows[1][column], m->rows[2][column]);
}

static inline vec3d affine_direction(const affine *m, vec3d v) {
    return vec3d_make(m->rows[0][0] * v.x + m->rows[0][1] * v.y + m->rows[0][2] * v.z,
                      m->rows[1][0] * v.x + m->rows[1][1] * v.y + m->rows[1][2] * v.z,
                      m->rows[2][0] * v.x + m->rows[2][1] * v.y + m->rows[2][2] * v.z);
}

static inline vec3d affine_point(const affine *m, vec3d v) {
    return vec3d_add(affine_direction(m, v), affine_column(m, 3));
}

/* Grows to hold points. Starts as BOX_EMPTY. */
typedef struct box {
    vec3d min;
    vec3d max;
} box;
#define BOX_EMPTY ((box){{{HUGE_VAL, HUGE_VAL, HUGE_VAL}}, {{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}}})

static inline void box_include(box *bounds, vec3d point) {
    for (int i = 0; i < 3; i++) {
        bounds->min.at[i] = point.at[i] < bounds->min.at[i] ? point.at[i] : bounds->min.at[i];
        bounds->max.at[i] = point.at[i] > bounds->max.at[i] ? point.at[i] : bounds->max.at[i];
    }
}

static inline vec3d box_center(const box *bounds) {
    return vec3d_scale(vec3d_add(bounds->min, bounds->max), 0.5);
}

/* Each of the low three bits of `corner` picks a side. */
static inline vec3d box_corner(const box *bounds, int corner) {
    vec3d point;
    for (int i = 0; i < 3; i++)
        point.at[i] = corner >> i & 1 ? bounds->max.at[i] : bounds->min.at[i];
    return point;
}

static inline int box_longest_axis(const box *bounds) {
    vec3d size = vec3d_subtract(bounds->max, bounds->min);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

static inline double box_diagonal(const box *bounds) {
    return vec3d_distance(bounds->min, bounds->max);
}

/* Turns a direction that is square to `from` by the least rotation that takes `from` to `to`. Both
 * are unit. Where they are opposite, or `to` is zero, the direction stays. */
vec3d vec3d_turn_with(vec3d direction, vec3d from, vec3d to);

/* Zero becomes the identity. */
quatd quatd_normalize(quatd a);
/* Rotates by `b`, then by `a`. */
quatd quatd_multiply(quatd a, quatd b);
quatd quatd_from_axis_angle(vec3d unit_axis, double radians);
vec3d quatd_rotate(quatd a, vec3d v);
/* The short way round. */
quatd quatd_slerp(quatd a, quatd b, double share);
/* The angle of the shortest turn from `a` to `b`. */
double quatd_radians_between(quatd a, quatd b);

affine affine_from_columns(vec3d x, vec3d y, vec3d z, vec3d translation);
affine affine_from_transform(const transform *t);
/* Applies `b`, then `a`. */
affine affine_multiply(const affine *a, const affine *b);
double affine_determinant(const affine *m);
/* False, leaving `inverse` alone, when `m` flattens space. */
bool affine_invert(const affine *m, affine *inverse);
/* The unit normal of the transformed surface, on the same side of it even under a mirror. */
vec3d affine_normal(const affine *m, vec3d normal);
/* Exact unless `m` shears. A mirror becomes a negative x scale. */
transform affine_to_transform(const affine *m);
/* The length of its longest axis. */
double affine_stretch(const affine *m);
/* How far `m` is from keeping angles: 0 for a rotation, mirror or uniform scale. */
double affine_distortion(const affine *m);

#endif
