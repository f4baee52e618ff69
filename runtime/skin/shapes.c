/* Morph shapes, for an engine that applies them on the GPU. */
#include "runtime/kernels/lanes/scalar.h"

#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/skin/skin.h"

#include <inttypes.h>

uint32_t mw_asset_count_shapes(const mw_asset *asset, uint32_t lod) {
    return mw_asset_get_lod(asset, lod) ? asset->lods[lod].shape_count : 0;
}

static mw_status check_shape(const mw_asset *asset, uint32_t lod, uint32_t shape, mw_error *error) {
    if (shape >= mw_asset_count_shapes(asset, lod))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the asset is NULL or has no shape %" PRIu32 " in LOD %" PRIu32, shape, lod);
    return MW_OK;
}

/* Zero in a file that has no deltas of tangents. */
static uint32_t tangent_word(const mw_lod *lod, size_t entry, uint32_t lane) {
    return lod->shape_tangents ? lod->shape_tangents[entry * MWF_LANES + lane] : 0;
}

bool mw_shape_moves(const mw_lod *lod, uint32_t entry, uint32_t lane) {
    const mwf_vertex_block *deltas = &lod->shape_deltas[entry];
    return deltas->words[0][lane] | deltas->words[1][lane] | deltas->words[2][lane] |
           tangent_word(lod, entry, lane);
}

uint32_t mw_shape_count_moved(const mw_lod *lod, const mwf_shape *shape) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->entry_count * MWF_LANES; i++)
        count += mw_shape_moves(lod, shape->first_entry + i / MWF_LANES, i % MWF_LANES);
    return count;
}

mw_status mw_asset_read_shape(const mw_asset *asset, uint32_t lod, uint32_t shape,
                              mw_shape_info *info, mw_error *error) {
    mw_status status = check_shape(asset, lod, shape, error);
    if (status != MW_OK)
        return status;
    const mwf_shape *record = &asset->lods[lod].shapes[shape];
    mw_shape_info found = {.morph = record->morph,
                           .moved_count = mw_shape_count_moved(&asset->lods[lod], record)};
    if (record->entry_count) {
        const uint32_t *blocks = asset->lods[lod].shape_blocks + record->first_entry;
        found.first_vertex = blocks[0] * MWF_LANES;
        found.vertex_count = (blocks[record->entry_count - 1] + 1 - blocks[0]) * MWF_LANES;
    }
    return mw_result_write(info, &found, sizeof found, "mw_shape_info", error);
}

enum {
    POSITIONS,
    NORMALS,
    TANGENTS,
    STREAM_COUNT
};

/* Where deltas go. A stream without data is skipped. */
typedef struct delta_streams {
    mw_stream at[STREAM_COUNT];
} delta_streams;

static mw_stream or_none(const mw_stream *given) {
    return given ? *given : (mw_stream){0};
}

static mw_status resolve(delta_streams *to, uint32_t count, mw_error *error) {
    static const mw_format formats[] = {MW_FORMAT_FLOAT3, MW_FORMAT_FLOAT3};
    static const char *const names[STREAM_COUNT] = {"positions", "normals", "tangents"};
    mw_status status = MW_OK;
    for (int i = 0; status == MW_OK && i < STREAM_COUNT; i++)
        if (to->at[i].data)
            status = mw_stream_resolve(&to->at[i], formats, count, names[i], error);
    return status;
}

void mw_shape_read_deltas(const mw_asset *asset, const mw_lod *lod, uint32_t entry, uint32_t lane,
                          float deltas[3][3]) {
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t *word = &lod->shape_deltas[entry].words[axis][lane];
        uint32_t tangent = tangent_word(lod, entry, lane);
        float step = 1.0f / MWF_DELTA_NORMAL_ONE;
        deltas[POSITIONS][axis] = asset->file_info->grid_step *
                                  lanes_load_field(word, MWF_NORMAL_BITS, 32 - MWF_NORMAL_BITS);
        deltas[NORMALS][axis] = step * lanes_load_field(word, 0, MWF_NORMAL_BITS);
        deltas[TANGENTS][axis] = step * lanes_load_field(&tangent, 10 * axis, 10);
    }
}

/* An `entry` of MW_NONE writes zeros. */
static void write_deltas(const mw_asset *asset, const mw_lod *lod, uint32_t entry, uint32_t lane,
                         const delta_streams *to, size_t item) {
    float deltas[STREAM_COUNT][3] = {{0}};
    if (entry != MW_NONE)
        mw_shape_read_deltas(asset, lod, entry, lane, deltas);
    for (int i = 0; i < STREAM_COUNT; i++)
        if (to->at[i].data)
            memcpy((char *)to->at[i].data + item * to->at[i].stride_bytes, deltas[i],
                   sizeof *deltas);
}

static mw_status unpack_dense(const mw_asset *asset, uint32_t lod, uint32_t shape, delta_streams to,
                              mw_error *error) {
    mw_status status = check_shape(asset, lod, shape, error);
    if (status != MW_OK)
        return status;
    const mw_lod *level = &asset->lods[lod];
    status = resolve(&to, level->info.vertex_count, error);
    if (status != MW_OK)
        return status;
    uint32_t next = level->shapes[shape].first_entry;
    uint32_t end = next + level->shapes[shape].entry_count;
    for (uint32_t block = 0; block < level->block_count; block++) {
        uint32_t entry = next < end && level->shape_blocks[next] == block ? next++ : MW_NONE;
        for (uint32_t lane = 0; lane < MWF_LANES; lane++)
            write_deltas(asset, level, entry, lane, &to, (size_t)block * MWF_LANES + lane);
    }
    return MW_OK;
}

static mw_status unpack_sparse(const mw_asset *asset, uint32_t lod, uint32_t shape,
                               uint32_t *vertices, uint32_t capacity, delta_streams to,
                               mw_error *error) {
    mw_status status = check_shape(asset, lod, shape, error);
    if (status != MW_OK)
        return status;
    const mw_lod *level = &asset->lods[lod];
    const mwf_shape *record = &level->shapes[shape];
    uint32_t count = mw_shape_count_moved(level, record);
    if (count == 0)
        return MW_OK;
    if (!vertices || capacity < count)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the vertices are NULL, or have no room for the %" PRIu32 " that it moves",
                       count);
    status = resolve(&to, count, error);
    if (status != MW_OK)
        return status;
    size_t item = 0;
    for (uint32_t i = 0; i < record->entry_count * MWF_LANES; i++) {
        uint32_t entry = record->first_entry + i / MWF_LANES;
        uint32_t lane = i % MWF_LANES;
        if (!mw_shape_moves(level, entry, lane))
            continue;
        vertices[item] = level->shape_blocks[entry] * MWF_LANES + lane;
        write_deltas(asset, level, entry, lane, &to, item++);
    }
    return MW_OK;
}

mw_status mw_asset_unpack_shape(const mw_asset *asset, uint32_t lod, uint32_t shape,
                                const mw_stream *positions, const mw_stream *normals,
                                mw_error *error) {
    delta_streams to = {{or_none(positions), or_none(normals)}};
    return unpack_dense(asset, lod, shape, to, error);
}

mw_status mw_asset_unpack_sparse_shape(const mw_asset *asset, uint32_t lod, uint32_t shape,
                                       uint32_t *vertices, uint32_t capacity,
                                       const mw_stream *positions, const mw_stream *normals,
                                       mw_error *error) {
    delta_streams to = {{or_none(positions), or_none(normals)}};
    return unpack_sparse(asset, lod, shape, vertices, capacity, to, error);
}

mw_status mw_asset_unpack_shape_tangents(const mw_asset *asset, uint32_t lod, uint32_t shape,
                                         const mw_stream *tangents, mw_error *error) {
    delta_streams to = {{[TANGENTS] = or_none(tangents)}};
    return unpack_dense(asset, lod, shape, to, error);
}

mw_status mw_asset_unpack_sparse_shape_tangents(const mw_asset *asset, uint32_t lod, uint32_t shape,
                                                uint32_t *vertices, uint32_t capacity,
                                                const mw_stream *tangents, mw_error *error) {
    delta_streams to = {{[TANGENTS] = or_none(tangents)}};
    return unpack_sparse(asset, lod, shape, vertices, capacity, to, error);
}

mw_status mw_asset_weigh_shapes(const mw_asset *asset, uint32_t lod, const float *morph_weights,
                                float *shape_weights, uint32_t capacity, mw_error *error) {
    if (!mw_asset_get_lod(asset, lod))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset is NULL or has no LOD %" PRIu32, lod);
    const mw_lod *level = &asset->lods[lod];
    if (level->shape_count && (!morph_weights || !shape_weights || capacity < level->shape_count))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the weights are NULL, or there is no room for the %" PRIu32 " shapes",
                       level->shape_count);
    for (uint32_t i = 0; i < level->shape_count; i++)
        if (!isfinite(morph_weights[level->shapes[i].morph]))
            return mw_fail(error, MW_ERROR_ARGUMENT, "the weight of morph \"%s\" is not finite",
                           asset->morphs[level->shapes[i].morph].name);
    for (uint32_t i = 0; i < level->shape_count; i++) {
        float weight = morph_weights[level->shapes[i].morph];
        shape_weights[i] = weight != 0 ? mw_shape_weight(&level->shapes[i], weight) : 0;
    }
    return MW_OK;
}
