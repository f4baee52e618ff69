/* A ray against the baked capsules. Each is tested in its joint's space, so any scale is exact. */
#include "format/springs.h"
#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/ik/chain.h"
#include "runtime/raycast/ray.h"

#include <inttypes.h>
#include <string.h>

uint32_t mw_asset_count_capsules(const mw_asset *asset) {
    return asset ? asset->capsules.count : 0;
}

mw_status mw_asset_read_capsule(const mw_asset *asset, uint32_t capsule, mw_capsule_info *info,
                                mw_error *error) {
    if (capsule >= mw_asset_count_capsules(asset))
        return mw_fail(error, MW_ERROR_ARGUMENT, "no capsule %" PRIu32 ": the asset has %" PRIu32,
                       capsule, mw_asset_count_capsules(asset));
    const mwf_capsule *record = (const mwf_capsule *)asset->capsules.records + capsule;
    mw_capsule_info ours = {.joint = record->joint, .mesh = record->mesh, .radius = record->radius};
    memcpy(ours.ends, record->ends, sizeof ours.ends);
    return mw_result_write(info, &ours, sizeof ours, "mw_capsule_info", error);
}

/* When origin + t * direction first comes within `radius` of zero, for t from 0; or HUGE_VAL.
 * Working from the nearest approach stays accurate for an origin that is far away. */
static double enter_sphere(const double origin[3], const double direction[3], double radius) {
    if (mw_dot3d(origin, origin) <= radius * radius)
        return 0;
    double squared_speed = mw_dot3d(direction, direction);
    double approach = -mw_dot3d(origin, direction);
    if (!(approach > 0 && squared_speed > 0))
        return HUGE_VAL;
    double across[3];
    mw_cross3d(origin, direction, across);
    double room = radius * radius * squared_speed - mw_dot3d(across, across);
    return room >= 0 ? fmax((approach - sqrt(room)) / squared_speed, 0) : HUGE_VAL;
}

/* The earliest of the tube, which seen along its axis is a circle, and the two spheres. */
static double enter_capsule(const mwf_capsule *capsule, const mw_line *line, double normal[3]) {
    double starts[2][3];
    double axis[3];
    for (int i = 0; i < 3; i++) {
        starts[0][i] = line->origin[i] - capsule->ends[0][i];
        starts[1][i] = line->origin[i] - capsule->ends[1][i];
        axis[i] = (double)capsule->ends[1][i] - capsule->ends[0][i];
    }
    double squared_length = mw_dot3d(axis, axis);
    double along = squared_length > 0 ? mw_dot3d(starts[0], axis) / squared_length : 0;
    double pace = squared_length > 0 ? mw_dot3d(line->direction, axis) / squared_length : 0;
    double flat_start[3];
    double flat_direction[3];
    for (int i = 0; i < 3; i++) {
        flat_start[i] = starts[0][i] - along * axis[i];
        flat_direction[i] = line->direction[i] - pace * axis[i];
    }
    double t = enter_sphere(flat_start, flat_direction, capsule->radius);
    if (t == HUGE_VAL)
        return t;
    if (along + t * pace < 0 || along + t * pace > 1)
        t = fmin(enter_sphere(starts[0], line->direction, capsule->radius),
                 enter_sphere(starts[1], line->direction, capsule->radius));
    double share = fmin(fmax(along + t * pace, 0), 1);
    for (int i = 0; i < 3; i++)
        normal[i] = t > 0 ? starts[0][i] + t * line->direction[i] - share * axis[i] : 0;
    return t;
}

/* A LOD binds the skin of a joint that it leaves out to the nearest one above. */
static mw_matrix place_joint(const mw_asset *asset, const mw_matrix *joints, uint32_t joint_count,
                             uint32_t joint) {
    if (joint < joint_count)
        return joints[joint];
    uint32_t posed = joint;
    while (posed != MW_NONE && posed >= joint_count)
        posed = asset->joints[posed].parent;
    mat4 above;
    mat4 rest;
    mw_chain_from_matrix(posed == MW_NONE ? NULL : &joints[posed], above);
    mw_chain_multiply(asset, asset->rest_pose, joint, posed, rest);
    glm_mat4_mul(above, rest, rest);
    mw_matrix placed;
    mw_chain_to_matrix(rest, &placed);
    return placed;
}

static bool is_hidden(const mw_cast *cast, mw_mesh_range meshes) {
    for (uint32_t i = 0; i < meshes.count; i++)
        if (!mw_cast_hides(cast, meshes.first + i))
            return false;
    return meshes.count > 0;
}

static mw_status test_capsules(const mw_asset *asset, const mw_matrix *joints, uint32_t joint_count,
                               mw_cast *cast, mw_error *error) {
    for (uint32_t i = 0; i < asset->capsules.count; i++) {
        const mwf_capsule *capsule = (const mwf_capsule *)asset->capsules.records + i;
        if (is_hidden(cast, mw_asset_get_capsule_meshes(asset, i)))
            continue;
        mw_matrix matrix = place_joint(asset, joints, joint_count, capsule->joint);
        mw_line line;
        if (!mw_line_enter(&cast->line, &matrix, &line)) {
            if (mw_matrix_is_finite(&matrix))
                continue; /* scaled to nothing, which is how clips hide a part */
            return mw_fail(error, MW_ERROR_ARGUMENT, "the matrix of joint \"%s\" is not finite",
                           asset->joints[capsule->joint].name);
        }
        double normal[3];
        double distance = enter_capsule(capsule, &line, normal);
        if (distance <= cast->distance) {
            mw_cast_record(cast, &line, distance, normal);
            cast->hit.joint = capsule->joint;
            cast->hit.mesh = capsule->mesh;
            cast->hit.capsule = i;
        }
    }
    return MW_OK;
}

mw_status mw_raycast_capsules(const mw_asset *asset, const mw_matrix *joints, uint32_t joint_count,
                              const mw_ray *ray, mw_raycast_hit *hit, mw_error *error) {
    if (!asset || !joints)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset or the matrices are NULL");
    if (joint_count == 0 || joint_count > asset->info.joint_count)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "there are %" PRIu32 " matrices, and the asset has %" PRIu32 " joints",
                       joint_count, asset->info.joint_count);
    if (asset->capsules.count == 0)
        return mw_fail(error, MW_ERROR_UNSUPPORTED,
                       "the asset has no capsules; bake it again, or test its triangles");
    mw_cast cast;
    mw_status status = mw_cast_begin(&cast, ray, error);
    if (status == MW_OK)
        status = test_capsules(asset, joints, joint_count, &cast, error);
    return status == MW_OK ? mw_cast_finish(&cast, hit, error) : status;
}

mw_status mw_pose_raycast_capsules(const mw_pose *pose, const mw_ray *ray, mw_raycast_hit *hit,
                                   mw_error *error) {
    mw_status status = mw_pose_require(pose, MW_STAGE_MODEL, error);
    if (status != MW_OK)
        return status;
    const mw_asset *asset = pose->asset;
    uint32_t count = pose->lod ? asset->lods[pose->lod].info.joint_count : asset->info.joint_count;
    return mw_raycast_capsules(asset, pose->model, count, ray, hit, error);
}
