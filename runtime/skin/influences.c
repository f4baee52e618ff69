/* Joints, weights and dual-quaternion shares, for a vertex shader. This runs once at load, so it is
 * plain scalar code. */
#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/skin/skin.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define STREAM_INFLUENCES 4u
#define MAX_INFLUENCES (2 * STREAM_INFLUENCES)

/* The last weight of a block is what the others leave, which with floats may be mere rounding. */
#define ROUNDING_WEIGHT 5e-7f

/* The heaviest of one vertex, in order. */
typedef struct influences {
    uint32_t joints[MAX_INFLUENCES];
    double weights[MAX_INFLUENCES];
    uint32_t room;
    uint32_t found_count;
    double dropped_weight;
} influences;

static void insert(influences *list, uint32_t joint, double weight) {
    uint32_t place = list->room - 1;
    list->found_count++;
    list->dropped_weight += fmin(weight, list->weights[place]);
    if (weight <= list->weights[place])
        return;
    for (; place > 0 && weight > list->weights[place - 1]; place--) {
        list->joints[place] = list->joints[place - 1];
        list->weights[place] = list->weights[place - 1];
    }
    list->joints[place] = joint;
    list->weights[place] = weight;
}

static influences gather(const mw_lod *lod, bool wide_weights, uint32_t vertex, uint32_t room) {
    uint32_t block = vertex / MWF_LANES;
    uint32_t first = lod->block_starts[block];
    uint32_t last = lod->block_starts[block + 1] - 1;
    influences list = {.room = room};
    float left = 1;
    for (uint32_t entry = first; entry < last; entry++) {
        size_t at = (size_t)(entry - block) * MWF_LANES + vertex % MWF_LANES;
        float weight = wide_weights ? ((const float *)lod->weights)[at]
                                    : (float)((const uint16_t *)lod->weights)[at] / MWF_WEIGHT_ONE;
        /* Only a damaged file has a weight outside this range. */
        if (weight > 0 && weight <= 1) {
            insert(&list, lod->block_bindings[entry], weight);
            left -= weight;
        }
    }
    if (left > ROUNDING_WEIGHT)
        insert(&list, lod->block_bindings[last], left);
    return list;
}

bool mw_lod_exceeds_influences(const mw_asset *asset, uint32_t lod, uint32_t count) {
    const mw_lod *level = &asset->lods[lod];
    bool wide_weights = asset->file_info->flags & MWF_INFO_WIDE_WEIGHTS;
    for (uint32_t vertex = 0; vertex < level->info.vertex_count; vertex++)
        if (gather(level, wide_weights, vertex, 1).found_count > count)
            return true;
    return false;
}

/* Scales the weights to sum to `whole`. */
static void normalise(influences *list, double whole) {
    double total = 0;
    for (uint32_t i = 0; i < list->room; i++)
        total += list->weights[i];
    for (uint32_t i = 0; i < list->room; i++)
        list->weights[i] = list->weights[i] / total * whole;
}

/* Rounds down, then gives what that lost to those that lost most. Their order is kept. */
static void round_weights(influences *list, double whole) {
    double lost[MAX_INFLUENCES] = {0};
    for (uint32_t i = 0; i < list->room; i++) {
        lost[i] = modf(list->weights[i], &list->weights[i]);
        whole -= list->weights[i];
    }
    for (uint32_t left = (uint32_t)whole; left > 0; left--) {
        uint32_t most = 0;
        for (uint32_t i = 1; i < list->room; i++)
            most = lost[i] > lost[most] ? i : most;
        list->weights[most]++;
        lost[most]--;
    }
}

/* What stands for a weight of one. */
static double whole_weight(uint32_t format) {
    if (format == MW_FORMAT_FLOAT4)
        return 1;
    return format == MW_FORMAT_UNORM8X4 ? UINT8_MAX : UINT16_MAX;
}

static void write_value(const mw_stream *stream, size_t vertex, size_t index, double value) {
    size_t value_bytes = mw_format_size_bytes((mw_format)stream->format) / STREAM_INFLUENCES;
    char *to = (char *)stream->data + vertex * stream->stride_bytes + index * value_bytes;
    if (value_bytes == sizeof(float))
        memcpy(to, &(float){(float)value}, sizeof(float));
    else if (value_bytes == sizeof(uint16_t))
        memcpy(to, &(uint16_t){(uint16_t)value}, sizeof(uint16_t));
    else
        memcpy(to, &(uint8_t){(uint8_t)value}, sizeof(uint8_t));
}

static void write_vertex(const mw_influence_options *to, uint32_t vertex, influences *list) {
    double whole = whole_weight(to->weights[0].format);
    normalise(list, whole);
    if (whole > 1)
        round_weights(list, whole);
    for (uint32_t i = 0; i < list->room; i++) {
        uint32_t joint = list->joints[list->weights[i] > 0 ? i : 0];
        write_value(&to->joints[i / STREAM_INFLUENCES], vertex, i % STREAM_INFLUENCES, joint);
        write_value(&to->weights[i / STREAM_INFLUENCES], vertex, i % STREAM_INFLUENCES,
                    list->weights[i]);
    }
}

/* Each stream may be float4, or either of two sizes of integer. */
static mw_status resolve(mw_stream *stream, mw_format narrow, mw_format wide, uint32_t vertex_count,
                         const char *name, mw_error *error) {
    if (!stream->data)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "%s have no data; give joints and weights in pairs, from the first", name);
    mw_format formats[] = {MW_FORMAT_FLOAT4, stream->format == (uint32_t)narrow ? narrow : wide};
    return mw_stream_resolve(stream, formats, vertex_count, name, error);
}

static mw_status resolve_pair(mw_influence_options *to, uint32_t pair, const mw_lod_info *lod,
                              mw_error *error) {
    mw_status status = resolve(&to->joints[pair], MW_FORMAT_UINT8X4, MW_FORMAT_UINT16X4,
                               lod->vertex_count, "joints", error);
    if (status == MW_OK)
        status = resolve(&to->weights[pair], MW_FORMAT_UNORM8X4, MW_FORMAT_UNORM16X4,
                         lod->vertex_count, "weights", error);
    if (status != MW_OK)
        return status;
    if (to->weights[pair].format != to->weights[0].format)
        return mw_fail(error, MW_ERROR_ARGUMENT, "both streams of weights must have one format");
    if (to->joints[pair].format == MW_FORMAT_UINT8X4 && lod->palette_count > UINT8_MAX + 1)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the palette has %" PRIu32 " matrices, too many for bytes; use uint16x4",
                       lod->palette_count);
    return MW_OK;
}

mw_status mw_asset_unpack_influences(const mw_asset *asset, const mw_influence_options *options,
                                     mw_influence_report *report, mw_error *error) {
    mw_influence_options to;
    mw_influence_report found = {0};
    mw_status status = mw_options_read(&to, sizeof to, options, "mw_influence_options", error);
    if (status != MW_OK)
        return status;
    if (!mw_asset_get_lod(asset, to.lod))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset is NULL or has no LOD %" PRIu32,
                       to.lod);
    const mw_lod *lod = &asset->lods[to.lod];
    uint32_t pair_count = to.joints[1].data || to.weights[1].data ? 2 : 1;
    for (uint32_t pair = 0; status == MW_OK && pair < pair_count; pair++)
        status = resolve_pair(&to, pair, &lod->info, error);
    /* A report that cannot be filled must fail before anything is written. */
    if (status == MW_OK && report)
        status = mw_result_write(report, &found, sizeof found, "mw_influence_report", error);
    if (status != MW_OK)
        return status;
    bool wide_weights = asset->file_info->flags & MWF_INFO_WIDE_WEIGHTS;
    for (uint32_t vertex = 0; vertex < lod->info.vertex_count; vertex++) {
        influences list = gather(lod, wide_weights, vertex, pair_count * STREAM_INFLUENCES);
        if (list.found_count > found.most_influences)
            found.most_influences = list.found_count;
        found.cut_vertex_count += list.found_count > list.room;
        found.max_dropped_weight = fmaxf(found.max_dropped_weight, (float)list.dropped_weight);
        write_vertex(&to, vertex, &list);
    }
    return report ? mw_result_write(report, &found, sizeof found, "mw_influence_report", error)
                  : MW_OK;
}

mw_status mw_asset_unpack_dual_shares(const mw_asset *asset, uint32_t lod, const mw_stream *stream,
                                      mw_error *error) {
    if (!mw_asset_get_lod(asset, lod) || !stream || !stream->data)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the asset or the stream is NULL, or there is no LOD %" PRIu32, lod);
    const mw_lod *level = &asset->lods[lod];
    mw_stream to = *stream;
    mw_status status = mw_stream_resolve(&to, (mw_format[]){MW_FORMAT_FLOAT, MW_FORMAT_FLOAT},
                                         level->info.vertex_count, "shares", error);
    for (size_t vertex = 0; status == MW_OK && vertex < level->info.vertex_count; vertex++) {
        float share = level->dual_shares ? (float)level->dual_shares[vertex] / MWF_WEIGHT_ONE : 0;
        memcpy((char *)to.data + vertex * to.stride_bytes, &share, sizeof share);
    }
    return status;
}
