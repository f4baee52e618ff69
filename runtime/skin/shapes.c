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

static bool moves(const mwf_vertex_block *deltas, uint32_t lane) {
    return deltas->words[0][lane] | deltas->words[1][lane] | deltas->words[2][lane];
}

static uint32_t count_moved(const mw_lod *lod, const mwf_shape *shape) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->entry_count * MWF_LANES; i++)
        count += moves(&lod->shape_deltas[shape->first_entry + i / MWF_LANES], i % MWF_LANES);
    return count;
}

mw_status mw_asset_read_shape(const mw_asset *asset, uint32_t lod, uint32_t shape,
                              mw_shape_info *info, mw_error *error) {
    mw_status status = check_shape(asset, lod, shape, error);
    if (status != MW_OK)
        return status;
    const mwf_shape *record = &asset->lods[lod].shapes[shape];
    mw_shape_info found = {.morph = record->morph,
                           .moved_count = count_moved(&asset->lods[lod], record)};
    if (record->entry_count) {
        const uint32_t *blocks = asset->lods[lod].shape_blocks + record->first_entry;
        found.first_vertex = blocks[0] * MWF_LANES;
        found.vertex_count = (blocks[record->entry_count - 1] + 1 - blocks[0]) * MWF_LANES;
    }
    return mw_result_write(info, &found, sizeof found, "mw_shape_info", error);
}

/* Where deltas go. A stream without data is skipped. */
typedef struct delta_streams {
    mw_stream positions;
    mw_stream normals;
    float grid_step;
} delta_streams;

static mw_status resolve(const mw_stream *given, uint32_t count, const char *name,
                         mw_stream *stream, mw_error *error) {
    static const mw_format formats[] = {MW_FORMAT_FLOAT3, MW_FORMAT_FLOAT3};
    *stream = given ? *given : (mw_stream){0};
    return stream->data ? mw_stream_resolve(stream, formats, count, name, error) : MW_OK;
}

static mw_status resolve_both(const mw_stream *positions, const mw_stream *normals, uint32_t count,
                              delta_streams *to, mw_error *error) {
    mw_status status = resolve(positions, count, "positions", &to->positions, error);
    return status == MW_OK ? resolve(normals, count, "normals", &to->normals, error) : status;
}

static void write_item(const mw_stream *stream, size_t item, const float delta[3]) {
    if (stream->data)
        memcpy((char *)stream->data + item * stream->stride_bytes, delta, 3 * sizeof *delta);
}

static void write_deltas(const mwf_vertex_block *deltas, uint32_t lane, const delta_streams *to,
                         size_t item) {
    float position[3];
    float normal[3];
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t *word = &deltas->words[axis][lane];
        position[axis] =
            to->grid_step * lanes_load_field(word, MWF_NORMAL_BITS, 32 - MWF_NORMAL_BITS);
        normal[axis] = 1.0f / MWF_DELTA_NORMAL_ONE * lanes_load_field(word, 0, MWF_NORMAL_BITS);
    }
    write_item(&to->positions, item, position);
    write_item(&to->normals, item, normal);
}

mw_status mw_asset_unpack_shape(const mw_asset *asset, uint32_t lod, uint32_t shape,
                                const mw_stream *positions, const mw_stream *normals,
                                mw_error *error) {
    static const mwf_vertex_block still = {{{0}}};
    mw_status status = check_shape(asset, lod, shape, error);
    if (status != MW_OK)
        return status;
    const mw_lod *level = &asset->lods[lod];
    delta_streams to = {.grid_step = asset->file_info->grid_step};
    status = resolve_both(positions, normals, level->info.vertex_count, &to, error);
    if (status != MW_OK)
        return status;
    uint32_t entry = level->shapes[shape].first_entry;
    uint32_t end = entry + level->shapes[shape].entry_count;
    for (uint32_t block = 0; block < level->block_count; block++) {
        bool is_stored = entry < end && level->shape_blocks[entry] == block;
        const mwf_vertex_block *deltas = is_stored ? &level->shape_deltas[entry++] : &still;
        for (uint32_t lane = 0; lane < MWF_LANES; lane++)
            write_deltas(deltas, lane, &to, (size_t)block * MWF_LANES + lane);
    }
    return MW_OK;
}

mw_status mw_asset_unpack_sparse_shape(const mw_asset *asset, uint32_t lod, uint32_t shape,
                                       uint32_t *vertices, uint32_t capacity,
                                       const mw_stream *positions, const mw_stream *normals,
                                       mw_error *error) {
    mw_status status = check_shape(asset, lod, shape, error);
    if (status != MW_OK)
        return status;
    const mw_lod *level = &asset->lods[lod];
    const mwf_shape *record = &level->shapes[shape];
    uint32_t count = count_moved(level, record);
    if (count == 0)
        return MW_OK;
    if (!vertices || capacity < count)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the vertices are NULL, or have no room for the %" PRIu32 " that it moves",
                       count);
    delta_streams to = {.grid_step = asset->file_info->grid_step};
    status = resolve_both(positions, normals, count, &to, error);
    if (status != MW_OK)
        return status;
    size_t item = 0;
    for (uint32_t i = 0; i < record->entry_count * MWF_LANES; i++) {
        uint32_t entry = record->first_entry + i / MWF_LANES;
        uint32_t lane = i % MWF_LANES;
        if (!moves(&level->shape_deltas[entry], lane))
            continue;
        vertices[item] = level->shape_blocks[entry] * MWF_LANES + lane;
        write_deltas(&level->shape_deltas[entry], lane, &to, item++);
    }
    return MW_OK;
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
