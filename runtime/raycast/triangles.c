/* A ray against skinned triangles. Vertices are sheared so that the ray runs along an axis through
 * zero, and a triangle is hit if zero lies on one side of all three edges. Two triangles get the
 * same number for an edge that they share, so nothing slips between them. The idea is from Woop,
 * Benthin and Wald's "Watertight Ray/Triangle Intersection". */
#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/raycast/ray.h"
#include "runtime/skin/skin.h"

#include <inttypes.h>
#include <string.h>

typedef struct sheared_mesh {
    const mw_asset *asset;
    const mw_lod *lod;
    mw_skinned_positions positions;
    int axes[3];      /* the last is the one that the ray runs most along */
    double slopes[2]; /* of the ray, against that */
} sheared_mesh;

static bool meets_bounds(const mw_cast *cast, const mw_bounds *bounds) {
    double first = 0;
    double last = cast->distance;
    for (int axis = 0; axis < 3; axis++) {
        double low = bounds->min[axis] - cast->line.origin[axis];
        double high = bounds->max[axis] - cast->line.origin[axis];
        double pace = cast->line.direction[axis];
        if (pace == 0 && (low > 0 || high < 0))
            return false;
        if (pace != 0) {
            first = fmax(first, (pace > 0 ? low : high) / pace);
            last = fmin(last, (pace > 0 ? high : low) / pace);
        }
    }
    return first <= last;
}

static uint32_t vertex_at(const mw_lod_info *lod, uint32_t index) {
    return lod->index_size_bytes == 2 ? ((const uint16_t *)lod->indices)[index]
                                      : ((const uint32_t *)lod->indices)[index];
}

static inline void read_position(const mw_skinned_positions *from, uint32_t vertex,
                                 float position[3]) {
    const char *bytes = (const char *)from->data + (size_t)vertex * from->stride_bytes;
    if (from->format == MW_FORMAT_FLOAT3) {
        memcpy(position, bytes, sizeof(float[3]));
        return;
    }
    int16_t packed[3];
    memcpy(packed, bytes, sizeof packed);
    for (int axis = 0; axis < 3; axis++)
        position[axis] =
            from->packing.center[axis] + from->packing.scale / INT16_MAX * (float)packed[axis];
}

/* `shares` are in proportion to the corners' shares in the point, and do not sum to 0. */
static bool record_if_nearer(const sheared_mesh *mesh, float corners[3][3], const double shares[3],
                             mw_cast *cast) {
    int along = mesh->axes[2];
    double total = shares[0] + shares[1] + shares[2];
    double depth = -cast->line.origin[along];
    double edges[2][3];
    for (int i = 0; i < 3; i++) {
        depth += shares[i] / total * corners[i][along];
        edges[0][i] = (double)corners[1][i] - corners[0][i];
        edges[1][i] = (double)corners[2][i] - corners[0][i];
    }
    double distance = depth / cast->line.direction[along];
    if (!(distance >= 0 && distance <= cast->distance))
        return false;
    double normal[3];
    mw_cross3d(edges[0], edges[1], normal);
    mw_cast_record(cast, &cast->line, distance, normal);
    for (int i = 0; i < 3; i++)
        cast->hit.shares[i] = (float)(shares[i] / total);
    return true;
}

/* One of a position's two coordinates across the ray. It is a float, so that the product of two is
 * exact in a double. */
static inline float shear(const sheared_mesh *mesh, const double origin[3], const float position[3],
                          int which) {
    int axis = mesh->axes[which];
    int along = mesh->axes[2];
    return (float)(position[axis] - origin[axis] -
                   (position[along] - origin[along]) * mesh->slopes[which]);
}

/* False if a position that matters is not finite. */
static bool test_submesh(const sheared_mesh *mesh, const mw_submesh_info *submesh, mw_cast *cast) {
    double check = 0;
    for (uint32_t i = 0; i < submesh->index_count; i += 3) {
        float corners[3][3];
        float flat[3][2];
        for (uint32_t k = 0; k < 3; k++) {
            read_position(&mesh->positions,
                          vertex_at(&mesh->lod->info, submesh->first_index + i + k), corners[k]);
            flat[k][0] = shear(mesh, cast->line.origin, corners[k], 0);
        }
        if (flat[0][0] * flat[1][0] > 0 && flat[0][0] * flat[2][0] > 0)
            continue; /* all on one side of the ray, as most are */
        for (uint32_t k = 0; k < 3; k++)
            flat[k][1] = shear(mesh, cast->line.origin, corners[k], 1);
        double shares[] = {(double)flat[1][0] * flat[2][1] - (double)flat[1][1] * flat[2][0],
                           (double)flat[2][0] * flat[0][1] - (double)flat[2][1] * flat[0][0],
                           (double)flat[0][0] * flat[1][1] - (double)flat[0][1] * flat[1][0]};
        check += shares[0] + shares[1];
        int above = (shares[0] > 0) + (shares[1] > 0) + (shares[2] > 0);
        int below = (shares[0] < 0) + (shares[1] < 0) + (shares[2] < 0);
        if (!above != !below && record_if_nearer(mesh, corners, shares, cast)) {
            cast->hit.triangle = (submesh->first_index + i) / 3;
            cast->hit.mesh = submesh->mesh;
        }
    }
    return isfinite(check);
}

/* A joint's weight in one vertex. The last binding of a block has what the others leave. */
static float weigh_joint(const sheared_mesh *mesh, uint32_t vertex, uint32_t joint) {
    const mw_lod *lod = mesh->lod;
    bool is_wide = mesh->asset->file_info->flags & MWF_INFO_WIDE_WEIGHTS;
    uint32_t block = vertex / MWF_LANES;
    uint32_t end = lod->block_starts[block + 1];
    float left = 1;
    float sum = 0;
    for (uint32_t entry = lod->block_starts[block]; entry < end; entry++) {
        size_t at = (size_t)(entry - block) * MWF_LANES + vertex % MWF_LANES;
        float weight = left;
        if (entry + 1 < end)
            weight = is_wide ? ((const float *)lod->weights)[at]
                             : (float)((const uint16_t *)lod->weights)[at] / MWF_WEIGHT_ONE;
        left -= weight;
        sum += mesh->asset->bindings[lod->block_bindings[entry]].joint == joint ? weight : 0;
    }
    return sum;
}

static uint32_t find_heaviest_joint(const sheared_mesh *mesh, const mw_raycast_hit *hit) {
    const mw_lod *lod = mesh->lod;
    uint32_t vertices[3];
    for (uint32_t k = 0; k < 3; k++)
        vertices[k] = vertex_at(&lod->info, 3 * hit->triangle + k);
    uint32_t heaviest = MW_NONE;
    float most = 0;
    for (int corner = 0; corner < 3; corner++) {
        const uint32_t *starts = &lod->block_starts[vertices[corner] / MWF_LANES];
        for (uint32_t entry = starts[0]; entry < starts[1]; entry++) {
            uint32_t joint = mesh->asset->bindings[lod->block_bindings[entry]].joint;
            float weight = 0;
            for (int k = 0; k < 3; k++)
                weight += hit->shares[k] * weigh_joint(mesh, vertices[k], joint);
            if (heaviest == MW_NONE || weight > most) {
                heaviest = joint;
                most = weight;
            }
        }
    }
    return heaviest;
}

static mw_status test_triangles(sheared_mesh *mesh, mw_cast *cast, mw_error *error) {
    const double *direction = cast->line.direction;
    int along = fabs(direction[1]) > fabs(direction[0]);
    along = fabs(direction[2]) > fabs(direction[along]) ? 2 : along;
    for (int i = 0; i < 3; i++)
        mesh->axes[i] = (along + 1 + i) % 3;
    for (int i = 0; i < 2; i++)
        mesh->slopes[i] = direction[mesh->axes[i]] / direction[along];
    for (uint32_t i = 0; i < mesh->lod->info.submesh_count; i++) {
        const mw_submesh_info *submesh = &mesh->lod->submeshes[i];
        if (!mw_cast_hides(cast, submesh->mesh) && !test_submesh(mesh, submesh, cast))
            return mw_fail(error, MW_ERROR_ARGUMENT,
                           "mesh \"%s\" has a position that is not finite",
                           mesh->lod->meshes[submesh->mesh].name);
    }
    if (cast->hit.triangle != MW_NONE)
        cast->hit.joint = find_heaviest_joint(mesh, &cast->hit);
    return MW_OK;
}

static mw_status check_positions(const mw_asset *asset, const mw_skinned_positions *given,
                                 sheared_mesh *mesh, mw_error *error) {
    static const mw_format formats[] = {MW_FORMAT_FLOAT3, MW_FORMAT_SNORM16X4};
    mw_skinned_positions *positions = &mesh->positions;
    mw_status status =
        mw_options_read(positions, sizeof *positions, given, "mw_skinned_positions", error);
    if (status != MW_OK)
        return status;
    if (!asset || !positions->data)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset or the positions' memory is NULL");
    if (positions->lod >= asset->info.lod_count)
        return mw_fail(error, MW_ERROR_ARGUMENT, "no LOD %" PRIu32 ": the asset has %" PRIu32,
                       positions->lod, asset->info.lod_count);
    if (positions->format == MW_FORMAT_SNORM16X4 && !(positions->packing.scale > 0))
        return mw_fail(error, MW_ERROR_ARGUMENT, "packed positions need their packing");
    for (int axis = 0; positions->bounds && axis < 3; axis++)
        if (!(positions->bounds->min[axis] <= positions->bounds->max[axis]))
            return mw_fail(error, MW_ERROR_ARGUMENT, "the bounds are inside out or not a number");
    mesh->asset = asset;
    mesh->lod = &asset->lods[positions->lod];
    mw_stream stream = {NULL, positions->size_bytes, positions->stride_bytes, positions->format};
    status = mw_stream_resolve(&stream, formats, mesh->lod->info.vertex_count, "positions", error);
    positions->stride_bytes = stream.stride_bytes;
    positions->format = stream.format;
    return status;
}

mw_status mw_raycast_triangles(const mw_asset *asset, const mw_skinned_positions *positions,
                               const mw_ray *ray, mw_raycast_hit *hit, mw_error *error) {
    sheared_mesh mesh;
    mw_cast cast;
    mw_status status = check_positions(asset, positions, &mesh, error);
    if (status == MW_OK)
        status = mw_cast_begin(&cast, ray, error);
    if (status == MW_OK && (!mesh.positions.bounds || meets_bounds(&cast, mesh.positions.bounds)))
        status = test_triangles(&mesh, &cast, error);
    return status == MW_OK ? mw_cast_finish(&cast, hit, error) : status;
}

mw_status mw_pose_raycast_triangles(const mw_pose *pose, void *scratch, size_t scratch_bytes,
                                    const mw_ray *ray, mw_raycast_hit *hit, mw_error *error) {
    mw_bounds bounds;
    mw_cast cast;
    mw_status status = mw_pose_compute_bounds(pose, &bounds, error);
    if (status == MW_OK)
        status = mw_cast_begin(&cast, ray, error);
    mw_skin_options skin = {.struct_size = sizeof skin,
                            .positions = {.data = scratch, .size_bytes = scratch_bytes}};
    if (status == MW_OK && scratch && meets_bounds(&cast, &bounds))
        status = mw_skin(pose, &skin, error);
    if (status != MW_OK)
        return status;
    mw_skinned_positions positions = {.struct_size = sizeof positions,
                                      .lod = pose->lod,
                                      .data = scratch,
                                      .size_bytes = scratch_bytes,
                                      .bounds = &bounds};
    return mw_raycast_triangles(pose->asset, &positions, ray, hit, error);
}
