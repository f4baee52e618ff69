/* From a pose and the caller's streams to a job for the skinning kernel. */
#ifndef MW_SKIN_SKIN_H
#define MW_SKIN_SKIN_H

#include "runtime/kernels/skin/job.h"
#include "runtime/pose/pose.h"

#include <math.h>

/* A job for a pose at the palette stage, with no outputs yet. */
mw_skin_job mw_skin_job_for(const mw_pose *pose);

/* Skins only the positions of blocks [first, end), to the start of `positions`. */
void mw_skin_positions(const mw_pose *pose, uint32_t first, uint32_t end, float (*positions)[3]);

/* Widens `bounds` to hold every skinned vertex. */
void mw_bound_by_skinning(const mw_pose *pose, mw_bounds *bounds);

/* Whether a matrix bends normals away from where it would put any other direction. */
bool mw_matrix_distorts(const mw_matrix *m);

void mw_read_uv(const mwf_info *info, const mw_lod *lod, uint32_t set, size_t vertex, float uv[2]);

/* The weight of one of LOD 0's block bindings, but for a block's last, which has what is left. */
static inline float mw_stored_weight(const mw_asset *asset, uint32_t block, uint32_t entry,
                                     uint32_t lane) {
    const void *weights = asset->lods[0].weights;
    size_t at = (size_t)(entry - block) * MWF_LANES + lane;
    return asset->file_info->flags & MWF_INFO_WIDE_WEIGHTS
               ? ((const float *)weights)[at]
               : (float)((const uint16_t *)weights)[at] * (1.0f / MWF_WEIGHT_ONE);
}

/* Whether any vertex has more than `count` joints. */
bool mw_lod_exceeds_influences(const mw_asset *asset, uint32_t lod, uint32_t count);

/* Whether one lane of a shape's entry has any delta, and how many of a shape's have. */
bool mw_shape_moves(const mw_lod *lod, uint32_t entry, uint32_t lane);
uint32_t mw_shape_count_moved(const mw_lod *lod, const mwf_shape *shape);

/* Those of the position, the normal and the tangent. */
void mw_shape_read_deltas(const mw_asset *asset, const mw_lod *lod, uint32_t entry, uint32_t lane,
                          float deltas[3][3]);

typedef struct mw_morph_sizes {
    float total_radius; /* the sum of each shape's longest delta, as weighted */
    float heaviest;     /* of the shapes' weights */
} mw_morph_sizes;

mw_morph_sizes mw_pose_measure_morphs(const mw_pose *pose);

/* Morphs push a vertex by no more than the longest delta of each shape, nor than the heaviest shape
 * would with all the deltas of one of its binding's vertices. */
static inline float mw_morph_radius(mw_morph_sizes sizes, const mwf_binding *binding) {
    float radius = sizes.heaviest * binding->morph_radius;
    return radius < sizes.total_radius ? radius : sizes.total_radius;
}

/* How far apart two matrices can put any point of a box, squared. */
static inline float mw_box_squared_travel(const float center[3], const float extent[3],
                                          const mw_matrix *from, const mw_matrix *to) {
    float squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        float shift = to->rows[axis][3] - from->rows[axis][3];
        float swing = 0;
        for (int k = 0; k < 3; k++) {
            shift += (to->rows[axis][k] - from->rows[axis][k]) * center[k];
            swing += fabsf(to->rows[axis][k] - from->rows[axis][k]) * extent[k];
        }
        squared += (fabsf(shift) + swing) * (fabsf(shift) + swing);
    }
    return squared;
}

/* The size of one value; 0 for MW_FORMAT_DEFAULT or an unknown format. */
uint32_t mw_format_size_bytes(mw_format format);

/* Fills in a stream's defaults and checks that it has room for `vertex_count` vertices in one of
 * two formats, the first being the default. `name` is for messages. */
mw_status mw_stream_resolve(mw_stream *stream, const mw_format formats[2], uint32_t vertex_count,
                            const char *name, mw_error *error);

#endif
