/* The little arithmetic that places an instance. Y is up. */
#ifndef MARROW_GODOT_GEOMETRY_H
#define MARROW_GODOT_GEOMETRY_H

#include <marrow/motion.h>

typedef struct sphere {
    float center[3];
    float radius;
} sphere;

/* Holds the rest pose and every clip. */
sphere sphere_around_clips(const mw_asset *asset);
/* `scale` is matrix_find_scale's. */
sphere sphere_transform(const sphere *ball, const mw_matrix *matrix, float scale);

mw_matrix matrix_at(const float position[3], float heading_radians, const float scales[3]);
mw_matrix matrix_multiply(const mw_matrix *outer, const mw_matrix *inner);
float matrix_find_determinant(const mw_matrix *matrix);
/* The lengths of its axes, and of the longest. */
void matrix_find_scales(const mw_matrix *matrix, float scales[3]);
float matrix_find_scale(const mw_matrix *matrix);
/* Moves it along its own axes, and then turns it. */
void matrix_move(mw_matrix *matrix, const mw_motion *motion);
/* Takes back the moves that add up to `placement`. */
void matrix_move_back(mw_matrix *matrix, const mw_placement *placement);

#endif
