/* Hit tests on what a crowd has published. */
#include "runtime/base/error.h"
#include "runtime/base/options.h"

#include <marrow/crowd.h>
#include <marrow/raycast.h>

static mw_status aim_at(const mw_result *result, const mw_ray *given, mw_ray *ray,
                        mw_error *error) {
    if (!result)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the result is NULL; pass such an instance by");
    mw_status status = mw_options_read(ray, sizeof *ray, given, "mw_ray", error);
    if (status != MW_OK)
        return status;
    if (ray->hidden_word_count)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the ray hides meshes, but a result has its own; leave the ray's at 0");
    ray->hidden_meshes = result->hidden_words;
    ray->hidden_word_count = result->hidden_word_count;
    return MW_OK;
}

mw_status mw_result_raycast_capsules(const mw_result *result, const mw_ray *ray,
                                     mw_raycast_hit *hit, mw_error *error) {
    mw_ray aimed;
    mw_status status = aim_at(result, ray, &aimed, error);
    if (status != MW_OK)
        return status;
    if (!result->joints)
        return mw_fail(error, MW_ERROR_STATE,
                       "the result has no joints; add the instance with MW_INSTANCE_JOINTS");
    return mw_raycast_capsules(result->asset, result->joints, result->joint_count, &aimed, hit,
                               error);
}

mw_status mw_result_raycast_triangles(const mw_result *result, const mw_ray *ray,
                                      mw_raycast_hit *hit, mw_error *error) {
    mw_ray aimed;
    mw_status status = aim_at(result, ray, &aimed, error);
    if (status != MW_OK)
        return status;
    if (!result->vertices)
        return mw_fail(error, MW_ERROR_STATE,
                       "the result has a palette and no vertices; test its capsules");
    bool is_packed =
        result->layout == MW_LAYOUT_PACKED || result->layout == MW_LAYOUT_PACKED_TANGENT;
    mw_skinned_positions positions = {.struct_size = sizeof positions,
                                      .lod = result->lod,
                                      .data = result->vertices,
                                      .size_bytes = result->size_bytes,
                                      .stride_bytes =
                                          mw_layout_size_bytes((mw_layout)result->layout),
                                      .format = is_packed ? MW_FORMAT_SNORM16X4 : MW_FORMAT_FLOAT3,
                                      .packing = result->packing,
                                      .bounds = &result->bounds};
    return mw_raycast_triangles(result->asset, &positions, &aimed, hit, error);
}
