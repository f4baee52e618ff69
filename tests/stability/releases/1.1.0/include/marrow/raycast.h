/* Hit tests: where a ray first meets a posed character, and on which joint. Capsules, which the
 * baker fits to the mesh, are quick and near enough for a click or a bullet. Triangles are exact.
 *
 * Nothing here allocates, locks or keeps state, and poses are only read. A miss is no error. A call
 * that fails leaves `*hit` alone. */
#ifndef MARROW_RAYCAST_H
#define MARROW_RAYCAST_H

#include <marrow/skin.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mw_ray {
    uint32_t struct_size;
    float max_distance; /* 0: no limit */
    float origin[3];
    float direction[3]; /* of any length but 0 */
    /* What takes the character's matrices or vertices to the space of the ray and the hit, as the
     * draw call does. NULL if they are there already. */
    const mw_matrix *root;
    /* If bit i % 64 of word i / 64 is set, the ray passes through mesh i. */
    const uint64_t *hidden_meshes;
    size_t hidden_word_count;
} mw_ray;

/* Set `struct_size` first. After a miss, every index is MW_NONE and every number 0. */
typedef struct mw_raycast_hit {
    uint32_t struct_size;
    uint32_t joint; /* the capsule's, or the one with the most weight at the point */
    float distance;
    float point[3];
    float normal[3];   /* unit, on the side that the ray came from */
    uint32_t mesh;     /* MW_NONE for a capsule that stands for several */
    uint32_t capsule;  /* or MW_NONE */
    uint32_t triangle; /* its corners are the LOD's indices from 3 * this on; or MW_NONE */
    float shares[3];   /* of those corners in the point, to find its UVs */
} mw_raycast_hit;

/* ---- Capsules ---- */

/* All points within `radius` of the line between the ends, in the space of `joint`. */
typedef struct mw_capsule_info {
    uint32_t struct_size;
    uint32_t joint;
    uint32_t mesh; /* the only one that it stands for, or MW_NONE */
    float ends[2][3];
    float radius;
} mw_capsule_info;

/* 0 if `asset` is NULL, a clip library, or was baked by release 1.0.0. */
MW_API uint32_t mw_asset_count_capsules(const mw_asset *asset);

/* For a debug view or a physics engine. Set `info->struct_size` first. */
MW_API mw_status mw_asset_read_capsule(const mw_asset *asset, uint32_t capsule,
                                       mw_capsule_info *info, mw_error *error);

/* Tests the capsules on the pose's model stage. A ray that starts inside one hits it at distance 0.
 * They take any scale of their joints, and no morph. An asset without capsules is
 * MW_ERROR_UNSUPPORTED. */
MW_API mw_status mw_pose_raycast_capsules(const mw_pose *pose, const mw_ray *ray,
                                          mw_raycast_hit *hit, mw_error *error);

/* The same on matrices of the first `joint_count` joints, as a LOD has. Later joints keep their
 * rest transforms under those. */
MW_API mw_status mw_raycast_capsules(const mw_asset *asset, const mw_matrix *joints,
                                     uint32_t joint_count, const mw_ray *ray, mw_raycast_hit *hit,
                                     mw_error *error);

/* ---- Triangles ---- */

/* Tests both sides of every triangle of the LOD that the pose's palette was computed for. No ray
 * slips between two triangles that share an edge. If the ray meets the pose's bounds, the positions
 * are skinned into `scratch`, which takes 12 bytes for each of the LOD's vertices. */
MW_API mw_status mw_pose_raycast_triangles(const mw_pose *pose, void *scratch, size_t scratch_bytes,
                                           const mw_ray *ray, mw_raycast_hit *hit, mw_error *error);

/* Positions that are already skinned, such as those of a crowd's result. */
typedef struct mw_skinned_positions {
    uint32_t struct_size;
    uint32_t lod;
    const void *data; /* the first vertex's, with any alignment; do not pass a mapped GPU buffer */
    size_t size_bytes;
    uint32_t stride_bytes;   /* 0: the size of the format */
    uint32_t format;         /* mw_format: float3 or snorm16x4 */
    mw_packing packing;      /* for snorm16x4 */
    const mw_bounds *bounds; /* unless NULL, a ray that misses these tests no triangle */
} mw_skinned_positions;

/* The same test on those. The vertices of hidden meshes are not read. */
MW_API mw_status mw_raycast_triangles(const mw_asset *asset, const mw_skinned_positions *positions,
                                      const mw_ray *ray, mw_raycast_hit *hit, mw_error *error);

/* ---- A crowd's results. The ray passes through their hidden meshes, and must name none. ---- */

struct mw_result;

/* MW_ERROR_STATE unless the instance has MW_INSTANCE_JOINTS. */
MW_API mw_status mw_result_raycast_capsules(const struct mw_result *result, const mw_ray *ray,
                                            mw_raycast_hit *hit, mw_error *error);

/* Reads the vertices, so it is not for mapped GPU buffers. MW_ERROR_STATE for a palette. */
MW_API mw_status mw_result_raycast_triangles(const struct mw_result *result, const mw_ray *ray,
                                             mw_raycast_hit *hit, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
