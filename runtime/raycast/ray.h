/* What the two hit tests share: the caller's ray, taken into the space of what it is tested on.
 * They work in doubles, since a ray may start far from a small part. */
#ifndef MW_RAYCAST_RAY_H
#define MW_RAYCAST_RAY_H

#include <marrow/raycast.h>

/* The points origin + t * direction. In every space, t is the distance along the caller's ray. */
typedef struct mw_line {
    double origin[3];
    double direction[3];
    double axes[3][3]; /* rows that take a direction from the caller's space to this one */
} mw_line;

typedef struct mw_cast {
    mw_ray ray;
    mw_line given;   /* with a unit direction */
    mw_line line;    /* in the character's space */
    double distance; /* of the nearest hit so far, or the limit */
    mw_raycast_hit hit;
} mw_cast;

static inline double mw_dot3d(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline void mw_cross3d(const double a[3], const double b[3], double result[3]) {
    result[0] = a[1] * b[2] - a[2] * b[1];
    result[1] = a[2] * b[0] - a[0] * b[2];
    result[2] = a[0] * b[1] - a[1] * b[0];
}

/* Checks the ray, and starts with a miss. */
mw_status mw_cast_begin(mw_cast *cast, const mw_ray *ray, mw_error *error);

/* Takes a line into the space that `matrix` leads out of. False if the matrix flattens space or is
 * not finite. */
bool mw_line_enter(const mw_line *outer, const mw_matrix *matrix, mw_line *inner);

static inline bool mw_cast_hides(const mw_cast *cast, uint32_t mesh) {
    return mesh != MW_NONE && mesh / 64 < cast->ray.hidden_word_count &&
           cast->ray.hidden_meshes[mesh / 64] >> mesh % 64 & 1;
}

/* Records a nearer hit, but for its indices. `normal` is in the space of `line`, to either side;
 * zero means against the ray. */
void mw_cast_record(mw_cast *cast, const mw_line *line, double distance, const double normal[3]);

mw_status mw_cast_finish(const mw_cast *cast, mw_raycast_hit *hit, mw_error *error);

#endif
