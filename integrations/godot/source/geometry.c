#include "geometry.h"

#include <math.h>

sphere sphere_around_clips(const mw_asset *asset) {
    mw_bounds all = mw_asset_get_info(asset)->rest_bounds;
    for (uint32_t i = 0; i < mw_asset_get_info(asset)->clip_count; i++) {
        const mw_bounds *bounds = &mw_asset_get_clip(asset, i)->bounds;
        for (int axis = 0; axis < 3; axis++) {
            all.min[axis] = fminf(all.min[axis], bounds->min[axis]);
            all.max[axis] = fmaxf(all.max[axis], bounds->max[axis]);
        }
    }
    sphere ball = {{0}, 0};
    for (int axis = 0; axis < 3; axis++) {
        ball.center[axis] = (all.min[axis] + all.max[axis]) / 2;
        ball.radius = hypotf(ball.radius, all.max[axis] - ball.center[axis]);
    }
    return ball;
}

sphere sphere_transform(const sphere *ball, const mw_matrix *matrix, float scale) {
    sphere moved = {.radius = ball->radius * scale};
    for (int i = 0; i < 3; i++) {
        const float *row = matrix->rows[i];
        moved.center[i] =
            row[0] * ball->center[0] + row[1] * ball->center[1] + row[2] * ball->center[2] + row[3];
    }
    return moved;
}

mw_matrix matrix_at(const float position[3], float heading_radians, const float scales[3]) {
    float sine = sinf(heading_radians);
    float cosine = cosf(heading_radians);
    return (mw_matrix){{{scales[0] * cosine, 0, scales[2] * sine, position[0]},
                        {0, scales[1], 0, position[1]},
                        {scales[0] * -sine, 0, scales[2] * cosine, position[2]}}};
}

mw_matrix matrix_multiply(const mw_matrix *outer, const mw_matrix *inner) {
    mw_matrix product;
    for (int i = 0; i < 3; i++) {
        const float *row = outer->rows[i];
        for (int k = 0; k < 4; k++)
            product.rows[i][k] = row[0] * inner->rows[0][k] + row[1] * inner->rows[1][k] +
                                 row[2] * inner->rows[2][k] + (k == 3 ? row[3] : 0);
    }
    return product;
}

float matrix_find_determinant(const mw_matrix *matrix) {
    const float *x = matrix->rows[0];
    const float *y = matrix->rows[1];
    const float *z = matrix->rows[2];
    return x[0] * (y[1] * z[2] - y[2] * z[1]) - x[1] * (y[0] * z[2] - y[2] * z[0]) +
           x[2] * (y[0] * z[1] - y[1] * z[0]);
}

void matrix_find_scales(const mw_matrix *matrix, float scales[3]) {
    for (int k = 0; k < 3; k++) {
        float square = 0;
        for (int i = 0; i < 3; i++)
            square += matrix->rows[i][k] * matrix->rows[i][k];
        scales[k] = sqrtf(square);
    }
}

float matrix_find_scale(const mw_matrix *matrix) {
    float scales[3];
    matrix_find_scales(matrix, scales);
    return fmaxf(fmaxf(scales[0], scales[1]), scales[2]);
}

/* In doubles, since a float's sine and cosine would change the scale a little on every frame. */
static void turn(mw_matrix *matrix, double yaw_radians) {
    if (yaw_radians == 0)
        return;
    double sine = sin(yaw_radians);
    double cosine = cos(yaw_radians);
    for (int i = 0; i < 3; i++) {
        double x = matrix->rows[i][0];
        double z = matrix->rows[i][2];
        matrix->rows[i][0] = (float)(x * cosine - z * sine);
        matrix->rows[i][2] = (float)(x * sine + z * cosine);
    }
}

static void shift(mw_matrix *matrix, const float step[3], float sign) {
    for (int i = 0; i < 3; i++) {
        float *row = matrix->rows[i];
        row[3] += sign * (row[0] * step[0] + row[1] * step[1] + row[2] * step[2]);
    }
}

void matrix_move(mw_matrix *matrix, const mw_motion *motion) {
    shift(matrix, motion->translation, 1);
    turn(matrix, motion->yaw_radians);
}

void matrix_move_back(mw_matrix *matrix, const mw_placement *placement) {
    turn(matrix, -placement->heading_radians);
    shift(matrix, placement->position, -1);
}
