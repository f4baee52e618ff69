#include "tests/fuzz/asset_body.h"

#include "tests/fuzz/asset_exercise.h"

#include <marrow/plant.h>
#include <marrow/raycast.h>
#include <marrow/spring.h>

static mw_error error;

/* A damaged asset may hold NaNs, so a call may fail, but must say why. */
static bool succeeds(mw_status status) {
    exercise_check(status == MW_OK || error.status == status);
    error.status = MW_OK;
    return status == MW_OK;
}

static bool find_ground(void *context, const float point[3], float *height) {
    (void)context;
    *height = 0.3f * point[0] + (point[2] > 0 ? 0.1f : 0);
    return point[0] < 2;
}

/* The leg whose knee is the last joint before `end` that lies two or more below the pelvis. */
static mw_leg find_leg(const mw_asset *asset, uint32_t end, uint32_t other_hip, uint32_t ankle) {
    while (end-- > 0) {
        uint32_t hip = mw_asset_get_joint(asset, end)->parent;
        if (hip != MW_NONE && hip != 0 && hip != other_hip)
            return (mw_leg){hip, end, ankle, MW_NONE};
    }
    return (mw_leg){0};
}

static void plant_feet(const mw_asset *asset, mw_pose *pose, const mw_matrix *root) {
    uint32_t last = mw_asset_get_info(asset)->joint_count - 1;
    mw_plant_options options = {.struct_size = sizeof options,
                                .legs = {find_leg(asset, last, 0, last)},
                                .find_ground = find_ground,
                                .state = &(mw_plant_state){0},
                                .seconds = 0.02};
    options.legs[1] = find_leg(asset, last - (last > 0), options.legs[0].hip_joint, last - 1);
    for (int frame = 0; frame < 2; frame++)
        succeeds(mw_pose_plant_feet(pose, &options, frame ? root : NULL, 1, &error));
}

static void swing_springs(const mw_asset *asset, mw_pose *pose, const mw_matrix *root,
                          uint32_t choices) {
    size_t size_bytes = mw_spring_state_size_bytes(asset);
    if (!size_bytes)
        return;
    exercise_check(mw_asset_get_joint(asset, mw_asset_get_spring_joint(asset, 0)));
    mw_spring_options options = {.struct_size = sizeof options,
                                 .seconds = 0.02 * (choices % 3),
                                 .state = memset(exercise_allocate(size_bytes), 0, size_bytes),
                                 .state_bytes = size_bytes};
    for (int frame = 0; frame < 2; frame++)
        succeeds(mw_pose_update_springs(pose, &options, frame ? root : NULL, 0.9f, &error));
    aligned_release(options.state);
}

static void cast_rays(const mw_asset *asset, mw_pose *pose, uint32_t choices) {
    const mw_asset_info *info = mw_asset_get_info(asset);
    uint32_t lod = choices % info->lod_count;
    exercise_check(mw_pose_compute(pose, lod, NULL, NULL) == MW_OK);
    mw_ray ray = {.struct_size = sizeof ray,
                  .hidden_meshes = &(uint64_t){choices & 2},
                  .hidden_word_count = 1};
    for (int axis = 0; axis < 3; axis++) {
        ray.origin[axis] = (info->rest_bounds.min[axis] + info->rest_bounds.max[axis]) / 2;
        ray.direction[axis] = (float)(choices >> 4 * axis & 15) - 7;
    }
    mw_raycast_hit hit = {.struct_size = sizeof hit};
    mw_capsule_info capsule = {.struct_size = sizeof capsule};
    if (succeeds(mw_pose_raycast_capsules(pose, &ray, &hit, &error)) && hit.joint != MW_NONE) {
        exercise_check(mw_asset_read_capsule(asset, hit.capsule, &capsule, NULL) == MW_OK);
        exercise_check(capsule.joint == hit.joint && hit.joint < info->joint_count);
    }
    size_t size_bytes = mw_asset_get_lod(asset, lod)->vertex_count * sizeof(float[3]);
    void *scratch = exercise_allocate(size_bytes);
    if (succeeds(mw_pose_raycast_triangles(pose, scratch, size_bytes, &ray, &hit, &error)) &&
        hit.triangle != MW_NONE)
        exercise_check(hit.joint < info->joint_count && hit.mesh < info->mesh_count &&
                       hit.triangle < mw_asset_get_lod(asset, lod)->index_count / 3);
    aligned_release(scratch);
}

void play_body(const mw_asset *asset, mw_pose *pose, const mw_matrix *root, uint32_t choices) {
    plant_feet(asset, pose, root);
    swing_springs(asset, pose, root, choices);
    if (mw_asset_get_info(asset)->lod_count)
        cast_rays(asset, pose, choices);
}
