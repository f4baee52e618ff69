/* Boxes around a posed character. */
#include "runtime/base/error.h"
#include "runtime/skin/skin.h"

#include <float.h>
#include <math.h>

static void include(mw_bounds *bounds, int axis, float low, float high) {
    bounds->min[axis] = low < bounds->min[axis] ? low : bounds->min[axis];
    bounds->max[axis] = high > bounds->max[axis] ? high : bounds->max[axis];
}

mw_morph_sizes mw_pose_measure_morphs(const mw_pose *pose) {
    mw_morph_sizes sizes = {0};
    if (pose->asset->lods[pose->lod].shape_count == 0)
        return sizes;
    mw_skin_job job = mw_skin_job_for(pose);
    for (uint32_t i = 0; job.morph_weights && i < job.lod->shape_count; i++) {
        const mwf_shape *shape = &job.lod->shapes[i];
        float weight = fabsf(mw_shape_weight(shape, job.morph_weights[shape->morph]));
        sizes.total_radius += shape->longest_delta * weight;
        sizes.heaviest = weight > sizes.heaviest ? weight : sizes.heaviest;
    }
    return sizes;
}

static void bound_by_boxes(const mw_pose *pose, mw_bounds *bounds) {
    const mw_asset *asset = pose->asset;
    mw_morph_sizes morphs = mw_pose_measure_morphs(pose);
    mw_bounds_job job = {pose->palette, asset->bindings, asset->lods[pose->lod].info.palette_count,
                         morphs.heaviest, morphs.total_radius};
    asset->kernels->pose->bound(&job, bounds);
}

void mw_bound_by_skinning(const mw_pose *pose, mw_bounds *bounds) {
    enum {
        CHUNK_BLOCKS = 64
    };
    float positions[CHUNK_BLOCKS * MWF_LANES][3];
    uint32_t block_count = pose->asset->lods[pose->lod].block_count;
    for (uint32_t first = 0; first < block_count; first += CHUNK_BLOCKS) {
        uint32_t count = block_count - first < CHUNK_BLOCKS ? block_count - first : CHUNK_BLOCKS;
        mw_skin_positions(pose, first, first + count, positions);
        for (uint32_t i = 0; i < count * MWF_LANES; i++)
            for (int axis = 0; axis < 3; axis++)
                include(bounds, axis, positions[i][axis], positions[i][axis]);
    }
}

mw_status mw_pose_compute_bounds(const mw_pose *pose, mw_bounds *bounds, mw_error *error) {
    mw_status status = mw_pose_require(pose, MW_STAGE_PALETTE, error);
    if (status != MW_OK)
        return status;
    if (!bounds || pose->asset->info.lod_count == 0)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the bounds are NULL, or the asset has no mesh");
    mw_bounds box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    if (pose->duals)
        mw_bound_by_skinning(pose, &box);
    else
        bound_by_boxes(pose, &box);
    float margin = 0;
    for (int axis = 0; axis < 3; axis++)
        margin += (fabsf(box.min[axis]) + fabsf(box.max[axis])) * MW_SKIN_ROUNDING;
    for (int axis = 0; axis < 3; axis++) {
        bounds->min[axis] = box.min[axis] - margin;
        bounds->max[axis] = box.max[axis] + margin;
    }
    return MW_OK;
}

mw_packing mw_packing_from_bounds(const mw_bounds *bounds) {
    /* Small enough to lose nothing, and large enough that dividing by it stays finite. */
    mw_packing packing = {.scale = 1e-20f};
    for (int axis = 0; bounds && axis < 3; axis++) {
        float half = (bounds->max[axis] - bounds->min[axis]) / 2;
        packing.center[axis] = bounds->min[axis] + half;
        packing.scale = half > packing.scale ? half : packing.scale;
    }
    return packing;
}
