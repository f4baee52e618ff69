#include "runtime/raycast/ray.h"

#include "runtime/base/error.h"
#include "runtime/base/options.h"

#include <float.h>
#include <math.h>

bool mw_line_enter(const mw_line *outer, const mw_matrix *matrix, mw_line *inner) {
    double columns[3][3];
    double origin[3];
    for (int row = 0; row < 3; row++) {
        origin[row] = outer->origin[row] - matrix->rows[row][3];
        for (int column = 0; column < 3; column++)
            columns[column][row] = matrix->rows[row][column];
    }
    double adjugate[3][3];
    for (int row = 0; row < 3; row++)
        mw_cross3d(columns[(row + 1) % 3], columns[(row + 2) % 3], adjugate[row]);
    double determinant = mw_dot3d(adjugate[0], columns[0]);
    if (!isnormal(determinant))
        return false;
    double scale = 1 / determinant;
    for (int row = 0; row < 3; row++) {
        inner->origin[row] = mw_dot3d(adjugate[row], origin) * scale;
        inner->direction[row] = mw_dot3d(adjugate[row], outer->direction) * scale;
        for (int column = 0; column < 3; column++) {
            double axis[] = {outer->axes[0][column], outer->axes[1][column],
                             outer->axes[2][column]};
            inner->axes[row][column] = mw_dot3d(adjugate[row], axis) * scale;
        }
    }
    return isfinite(mw_dot3d(inner->origin, inner->origin)) &&
           isnormal(mw_dot3d(inner->direction, inner->direction));
}

mw_status mw_cast_begin(mw_cast *cast, const mw_ray *ray, mw_error *error) {
    *cast = (mw_cast){
        .hit = {.joint = MW_NONE, .mesh = MW_NONE, .capsule = MW_NONE, .triangle = MW_NONE}};
    mw_status status = mw_options_read(&cast->ray, sizeof cast->ray, ray, "mw_ray", error);
    if (status != MW_OK)
        return status;
    mw_line *given = &cast->given;
    for (int axis = 0; axis < 3; axis++) {
        given->origin[axis] = cast->ray.origin[axis];
        given->direction[axis] = cast->ray.direction[axis];
        given->axes[axis][axis] = 1;
    }
    double length = sqrt(mw_dot3d(given->direction, given->direction));
    if (!isnormal(length) || !isfinite(mw_dot3d(given->origin, given->origin)))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the ray is not finite, or has no direction");
    if (!(cast->ray.max_distance >= 0))
        return mw_fail(error, MW_ERROR_ARGUMENT, "`max_distance` is negative or not a number");
    if (cast->ray.hidden_word_count && !cast->ray.hidden_meshes)
        return mw_fail(error, MW_ERROR_ARGUMENT, "`hidden_meshes` is NULL, but has a count");
    for (int axis = 0; axis < 3; axis++)
        given->direction[axis] /= length;
    cast->distance = cast->ray.max_distance > 0 ? fminf(cast->ray.max_distance, FLT_MAX) : FLT_MAX;
    cast->line = *given;
    if (cast->ray.root && !mw_line_enter(given, cast->ray.root, &cast->line))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the root matrix is not finite, or flattens the character");
    return MW_OK;
}

void mw_cast_record(mw_cast *cast, const mw_line *line, double distance, const double normal[3]) {
    const mw_line *given = &cast->given;
    double turned[3] = {0};
    for (int row = 0; row < 3; row++)
        for (int axis = 0; axis < 3; axis++)
            turned[axis] += line->axes[row][axis] * normal[row];
    double length = copysign(sqrt(mw_dot3d(turned, turned)), -mw_dot3d(turned, given->direction));
    cast->distance = distance;
    cast->hit.distance = (float)distance;
    for (int axis = 0; axis < 3; axis++) {
        cast->hit.point[axis] = (float)(given->origin[axis] + distance * given->direction[axis]);
        cast->hit.normal[axis] =
            (float)(isnormal(length) ? turned[axis] / length : -given->direction[axis]);
    }
}

mw_status mw_cast_finish(const mw_cast *cast, mw_raycast_hit *hit, mw_error *error) {
    return mw_result_write(hit, &cast->hit, sizeof cast->hit, "mw_raycast_hit", error);
}
