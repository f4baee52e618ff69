/* A box around a palette's skin, one binding to a lane. A blended vertex lies between the places
 * that each of its joints would put it, and each of those lies in that binding's box. The including
 * file supplies the `lanes` vocabulary. */
#ifndef MW_KERNELS_POSE_BOUNDS_KERNEL_H
#define MW_KERNELS_POSE_BOUNDS_KERNEL_H

#include "runtime/kernels/lanes/geometry.h"
#include "runtime/kernels/pose/job.h"

typedef struct lane_box {
    lane_vector low;
    lane_vector high;
} lane_box;

MW_INLINE lanes lanes_abs(lanes value) {
    return lanes_times_sign(value, value);
}

MW_INLINE void include_boxes(const mw_bounds_job *job, const mw_matrix *palette,
                             const mwf_binding *bindings, lane_box *box) {
    /* The centre, the extent, the joint, and the morphs' radius. */
    _Static_assert(offsetof(mwf_binding, morph_radius) ==
                       offsetof(mwf_binding, center) + 7 * sizeof(float),
                   "these eight fields lie together");
    lanes fields[8];
    const char *first = (const char *)bindings + offsetof(mwf_binding, center);
    lanes_load_quads(first, sizeof *bindings, fields);
    lanes_load_quads(first + 4 * sizeof(float), sizeof *bindings, fields + 4);
    lanes radius = lanes_min(lanes_multiply(fields[7], lanes_splat(job->heaviest_morph)),
                             lanes_splat(job->total_radius));
    lane_vector center = {{fields[0], fields[1], fields[2]}};
    lane_vector extent;
    /* A mesh modelled far from the origin rounds coarsely, wherever it ends up. */
    for (int axis = 0; axis < 3; axis++)
        extent.at[axis] = lanes_add_product(lanes_add(fields[3 + axis], radius),
                                            lanes_abs(fields[axis]), lanes_splat(MW_SKIN_ROUNDING));
    for (int axis = 0; axis < 3; axis++) {
        lanes row[4];
        lanes_load_quads((const char *)palette + (size_t)axis * sizeof palette->rows[0],
                         sizeof *palette, row);
        lanes middle = row_point(row, center);
        for (int column = 0; column < 3; column++)
            row[column] = lanes_abs(row[column]);
        lanes half = lanes_dot(row, extent.at, 3);
        box->low.at[axis] = lanes_min(lanes_subtract(middle, half), box->low.at[axis]);
        box->high.at[axis] = lanes_max(lanes_add(middle, half), box->high.at[axis]);
    }
}

/* There is at least one for each lane. The last group overlaps the one before. */
static void bound_groups(const mw_bounds_job *job, mw_bounds *bounds) {
    lane_box box = {vector_splat(bounds->min), vector_splat(bounds->max)};
    size_t last = job->count - LANE_COUNT;
    for (size_t next = 0; next < job->count; next += LANE_COUNT) {
        size_t first = next < last ? next : last;
        include_boxes(job, job->palette + first, job->bindings + first, &box);
    }
    for (int axis = 0; axis < 3; axis++) {
        float lows[LANE_COUNT];
        float highs[LANE_COUNT];
        lanes_store(lows, box.low.at[axis]);
        lanes_store(highs, box.high.at[axis]);
        for (size_t lane = 1; lane < LANE_COUNT; lane++) {
            lows[0] = lows[lane] < lows[0] ? lows[lane] : lows[0];
            highs[0] = highs[lane] > highs[0] ? highs[lane] : highs[0];
        }
        bounds->min[axis] = lows[0];
        bounds->max[axis] = highs[0];
    }
}

static void bound(const mw_bounds_job *job, mw_bounds *bounds) {
    if (job->count >= LANE_COUNT) {
        bound_groups(job, bounds);
    } else if (job->count) {
        mw_matrix palette[LANE_COUNT];
        mwf_binding bindings[LANE_COUNT];
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            size_t own = lane < job->count ? lane : 0;
            palette[lane] = job->palette[own];
            bindings[lane] = job->bindings[own];
        }
        bound_groups(
            &(mw_bounds_job){palette, bindings, LANE_COUNT, job->heaviest_morph, job->total_radius},
            bounds);
    }
}

#endif
