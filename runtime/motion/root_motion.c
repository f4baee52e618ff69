/* Root motion: turns about the up axis and moves, and how they chain. */
#include "runtime/motion/root_motion.h"

#include "runtime/base/error.h"
#include "runtime/pose/mix.h"

#define WHOLE_TURN 6.283185307179586

/* Handedness plays no part: the baker has already given the yaw its sign. */
MW_INLINE mw_root_delta turned(const mw_asset *asset, double radians, mw_root_delta delta) {
    if (radians == 0)
        return delta;
    double cosine = cos(radians);
    double sine = sin(radians);
    double x = delta.translation[0];
    double y = delta.translation[1];
    double z = delta.translation[2];
    if (asset->info.flags & MW_ASSET_Z_UP)
        return (mw_root_delta){{cosine * x - sine * y, sine * x + cosine * y, z},
                               delta.yaw_radians};
    return (mw_root_delta){{cosine * x + sine * z, y, cosine * z - sine * x}, delta.yaw_radians};
}

mw_root_delta mw_root_delta_then(const mw_asset *asset, const mw_root_delta *first,
                                 const mw_root_delta *second) {
    return mw_root_delta_add(*first, turned(asset, first->yaw_radians, *second), 1);
}

/* What takes a character from one place to another. */
MW_INLINE mw_root_delta delta_between(const mw_asset *asset, const mw_root_delta *from,
                                      const mw_root_delta *to) {
    return turned(asset, -from->yaw_radians, mw_root_delta_add(*to, *from, -1));
}

static mw_root_delta delta_of(const float translation[3], float yaw_radians) {
    return (mw_root_delta){{translation[0], translation[1], translation[2]}, yaw_radians};
}

mw_motion mw_root_delta_to_motion(const mw_root_delta *delta) {
    const double *move = delta->translation;
    return (mw_motion){{(float)move[0], (float)move[1], (float)move[2]}, (float)delta->yaw_radians};
}

MW_INLINE double interpolate(double before, double after, double fraction) {
    return before + (after - before) * fraction;
}

MW_INLINE mw_root_delta place_at_time(const mw_clip *clip, double time_seconds) {
    float fraction;
    uint32_t frame = mw_clip_locate(clip->record, time_seconds, &fraction);
    const mwf_root_sample *before = &clip->root_samples[frame];
    const mwf_root_sample *after = clip->info.frame_count > 1 ? before + 1 : before;
    return (mw_root_delta){{interpolate(before->translation[0], after->translation[0], fraction),
                            interpolate(before->translation[1], after->translation[1], fraction),
                            interpolate(before->translation[2], after->translation[2], fraction)},
                           interpolate(before->yaw_radians, after->yaw_radians, fraction)};
}

static mw_root_delta place_at(const mw_clip *clip, double position, double length) {
    return place_at_time(clip, mw_stretch(position, length, clip->info.duration_seconds));
}

void mw_clip_get_motion(const mw_asset *asset, uint32_t clip, double from_seconds,
                        double to_seconds, mw_motion *motion) {
    mw_root_delta from = place_at_time(&asset->clips[clip], from_seconds);
    mw_root_delta to = place_at_time(&asset->clips[clip], to_seconds);
    mw_root_delta delta = delta_between(asset, &from, &to);
    *motion = mw_root_delta_to_motion(&delta);
}

/* By squaring, so that a long step costs little more than a short one. */
static mw_root_delta repeat(const mw_asset *asset, mw_root_delta start, mw_root_delta cycle,
                            uint32_t count) {
    for (; count; count /= 2) {
        if (count % 2)
            start = mw_root_delta_then(asset, &start, &cycle);
        cycle = mw_root_delta_then(asset, &cycle, &cycle);
    }
    return start;
}

mw_root_delta mw_time_span_get_root_delta(const mw_asset *asset, const mw_clip *clip,
                                          const mw_time_span *span) {
    if (!clip->root_samples)
        return (mw_root_delta){{0, 0, 0}, 0};
    double length = span->length;
    mw_root_delta from = place_at(clip, span->from, length);
    mw_root_delta to = place_at(clip, span->to, length);
    if (span->wraps == 0)
        return delta_between(asset, &from, &to);
    mw_root_delta entry = place_at(clip, span->wraps > 0 ? 0 : length, length);
    mw_root_delta exit = place_at(clip, span->wraps > 0 ? length : 0, length);
    mw_root_delta wraps =
        repeat(asset, delta_between(asset, &from, &exit), delta_between(asset, &entry, &exit),
               (uint32_t)fabs(span->wraps) - 1);
    mw_root_delta rest = delta_between(asset, &entry, &to);
    return mw_root_delta_then(asset, &wraps, &rest);
}

mw_status mw_step_get_motion(const mw_asset *asset, const mw_step *step, mw_motion *motion,
                             mw_error *error) {
    if (!motion)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the result is NULL");
    mw_time_span span;
    mw_status status = mw_step_resolve(asset, step, &span, error);
    if (status == MW_OK && asset->clips[step->clip].root_samples)
        status = mw_time_span_check(&span, error);
    if (status != MW_OK)
        return status;
    mw_root_delta delta = mw_time_span_get_root_delta(asset, &asset->clips[step->clip], &span);
    *motion = mw_root_delta_to_motion(&delta);
    return MW_OK;
}

static mw_status check_finite(const mw_motion *motion, const char *name, mw_error *error) {
    const float *move = motion->translation;
    if (!isfinite((double)move[0] + move[1] + move[2] + motion->yaw_radians))
        return mw_fail(error, MW_ERROR_ARGUMENT, "%s is not finite", name);
    return MW_OK;
}

mw_status mw_motion_blend(const mw_motion *motions, const float *weights, uint32_t count,
                          mw_motion *motion, mw_error *error) {
    if (!motions || !weights || !motion)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the motions, weights or result are NULL");
    mw_status status = mw_check_weights(weights, sizeof *weights, count, error);
    double total = 0;
    for (uint32_t i = 0; status == MW_OK && i < count; i++) {
        status = check_finite(&motions[i], "a motion", error);
        total += weights[i];
    }
    if (status != MW_OK)
        return status;
    mw_root_delta mean = {{0, 0, 0}, 0};
    for (uint32_t i = 0; i < count; i++) {
        mw_root_delta delta = delta_of(motions[i].translation, motions[i].yaw_radians);
        mean = mw_root_delta_add(mean, delta, weights[i] / total);
    }
    *motion = mw_root_delta_to_motion(&mean);
    return MW_OK;
}

/* ---- Placements ---- */

mw_status mw_world_placement_move(mw_world_placement *placement, const mw_asset *asset,
                                  const mw_motion *motion, mw_error *error) {
    if (!placement || !asset || !motion)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the placement, the asset or the motion is NULL");
    const double *position = placement->position;
    mw_root_delta place = {{position[0], position[1], position[2]}, placement->heading_radians};
    mw_root_delta delta = delta_of(motion->translation, motion->yaw_radians);
    place = mw_root_delta_then(asset, &place, &delta);
    const double *moved = place.translation;
    if (!isfinite(moved[0] + moved[1] + moved[2] + place.yaw_radians))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the placement or the motion is not finite");
    *placement = (mw_world_placement){{moved[0], moved[1], moved[2]},
                                      remainder(place.yaw_radians, WHOLE_TURN)};
    return MW_OK;
}

mw_status mw_world_placement_get_matrix(const mw_world_placement *placement, const mw_asset *asset,
                                        const double origin[3], mw_matrix *matrix,
                                        mw_error *error) {
    if (!placement || !asset || !matrix)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the placement, the asset or the result is NULL");
    mw_motion place = {.yaw_radians = (float)placement->heading_radians};
    for (int axis = 0; axis < 3; axis++)
        place.translation[axis] = (float)(placement->position[axis] - (origin ? origin[axis] : 0));
    mw_status status =
        check_finite(&place, origin ? "the placement or the origin" : "the placement", error);
    for (int column = 0; status == MW_OK && column < 3; column++) {
        mw_root_delta axis = {{column == 0, column == 1, column == 2}, 0};
        axis = turned(asset, placement->heading_radians, axis);
        for (int row = 0; row < 3; row++)
            matrix->rows[row][column] = (float)axis.translation[row];
        matrix->rows[column][3] = place.translation[column];
    }
    return status;
}

static mw_world_placement widen(const mw_placement *placement) {
    const float *position = placement->position;
    return (mw_world_placement){{position[0], position[1], position[2]},
                                placement->heading_radians};
}

mw_status mw_placement_move(mw_placement *placement, const mw_asset *asset, const mw_motion *motion,
                            mw_error *error) {
    if (!placement)
        return mw_world_placement_move(NULL, asset, motion, error);
    mw_world_placement place = widen(placement);
    mw_status status = mw_world_placement_move(&place, asset, motion, error);
    mw_motion moved = {
        {(float)place.position[0], (float)place.position[1], (float)place.position[2]},
        (float)place.heading_radians};
    if (status == MW_OK)
        status = check_finite(&moved, "the placement or the motion", error);
    if (status == MW_OK)
        *placement = (mw_placement){
            {moved.translation[0], moved.translation[1], moved.translation[2]}, moved.yaw_radians};
    return status;
}

mw_status mw_placement_get_matrix(const mw_placement *placement, const mw_asset *asset,
                                  mw_matrix *matrix, mw_error *error) {
    if (!placement)
        return mw_world_placement_get_matrix(NULL, asset, NULL, matrix, error);
    mw_world_placement place = widen(placement);
    return mw_world_placement_get_matrix(&place, asset, NULL, matrix, error);
}
