/* A LOD's unposed vertices, with a list for each of only the shapes that move it. */
#include "runtime/gpu/asset.h"
#include "runtime/skin/skin.h"

typedef struct vertex_texels {
    float position[3];
    uint32_t normal; /* snorm10x3 */
    uint16_t joints[4];
    uint32_t first_delta;
    float dual_share;
    union {
        float weights[4];     /* the shader gives the first what the others leave, */
        uint32_t delta_count; /* so this takes its place */
    };
    float uv[2];
    uint32_t tangent; /* snorm10x3 */
    uint8_t color[4]; /* the square roots of RGB, which keep the dark ones; and alpha */
} vertex_texels;

typedef struct more_texels {
    float weights[4];
    uint16_t joints[4];
    uint32_t unused[2];
} more_texels;

typedef struct shape_texels {
    float first_line[3];
    uint32_t morph;
    float second_line[3];
    uint32_t unused;
} shape_texels;

typedef struct delta_texels {
    float position[3];
    uint32_t shape;
    float normal[3];
    uint32_t tangent; /* three fields of 10 bits, in steps of 1 / MWF_DELTA_NORMAL_ONE */
} delta_texels;

typedef struct mesh_writer {
    const mw_asset *asset;
    uint32_t lod;
    uint32_t vertex_count;
    const mw_texel_lod *place;
    mw_texel *texels;
} mesh_writer;

mw_texel_lod mw_place_mesh_texels(const mw_asset *asset, uint32_t lod, uint64_t *end) {
    mw_texel_lod place = {(uint32_t)*end, MW_TEXELS_OF(vertex_texels), 0, 0};
    if (mw_lod_exceeds_influences(asset, lod, 4))
        place.vertex_texels += MW_TEXELS_OF(more_texels);
    const mw_lod *level = &asset->lods[lod];
    *end += (uint64_t)level->info.vertex_count * place.vertex_texels;
    place.first_shape = (uint32_t)*end;
    *end += (uint64_t)level->shape_count * MW_TEXELS_OF(shape_texels);
    place.first_delta = (uint32_t)*end;
    for (uint32_t shape = 0; shape < level->shape_count; shape++)
        *end += (uint64_t)mw_shape_count_moved(level, &level->shapes[shape]) *
                MW_TEXELS_OF(delta_texels);
    return place;
}

static vertex_texels *vertex_at(const mesh_writer *to, size_t vertex) {
    return (void *)(to->texels + to->place->first_vertex + vertex * to->place->vertex_texels);
}

static mw_stream field(const mesh_writer *to, size_t offset_bytes, mw_format format) {
    uint32_t stride_bytes = to->place->vertex_texels * (uint32_t)sizeof(mw_texel);
    return (mw_stream){(char *)vertex_at(to, 0) + offset_bytes,
                       (size_t)to->vertex_count * stride_bytes - offset_bytes, stride_bytes,
                       format};
}

static mw_status unpack(const mesh_writer *to, mw_attribute attribute, uint32_t set,
                        size_t offset_bytes, mw_format format, mw_error *error) {
    mw_stream stream = field(to, offset_bytes, format);
    return mw_asset_unpack(to->asset, to->lod, attribute, set, &stream, error);
}

/* The weights' place holds the colours on their way. */
static mw_status write_colors(const mesh_writer *to, mw_error *error) {
    bool has_colors = to->asset->info.color_set_count;
    mw_status status = MW_OK;
    if (has_colors)
        status = unpack(to, MW_ATTRIBUTE_COLOR, 0, offsetof(vertex_texels, weights),
                        MW_FORMAT_FLOAT4, error);
    for (uint32_t i = 0; status == MW_OK && i < to->vertex_count; i++) {
        vertex_texels *vertex = vertex_at(to, i);
        for (int k = 0; k < 4; k++) {
            float value = has_colors ? vertex->weights[k] : 1;
            vertex->color[k] = (uint8_t)roundf(UINT8_MAX * (k < 3 ? sqrtf(value) : value));
        }
    }
    return status;
}

static mw_status write_attributes(const mesh_writer *to, uint32_t uv_set, mw_error *error) {
    mw_status status = unpack(to, MW_ATTRIBUTE_POSITION, 0, offsetof(vertex_texels, position),
                              MW_FORMAT_FLOAT3, error);
    if (status == MW_OK)
        status = unpack(to, MW_ATTRIBUTE_NORMAL, 0, offsetof(vertex_texels, normal),
                        MW_FORMAT_SNORM10X3, error);
    if (status == MW_OK && to->asset->lods[to->lod].tangents)
        status = unpack(to, MW_ATTRIBUTE_TANGENT, 0, offsetof(vertex_texels, tangent),
                        MW_FORMAT_SNORM10X3, error);
    if (status == MW_OK && to->asset->info.uv_set_count)
        status = unpack(to, MW_ATTRIBUTE_UV, uv_set, offsetof(vertex_texels, uv), MW_FORMAT_FLOAT2,
                        error);
    return status == MW_OK ? write_colors(to, error) : status;
}

static mw_status write_influences(const mesh_writer *to, mw_gpu_asset *info, mw_error *error) {
    mw_influence_options options = {
        .struct_size = sizeof options,
        .lod = to->lod,
        .joints = {field(to, offsetof(vertex_texels, joints), MW_FORMAT_UINT16X4)},
        .weights = {field(to, offsetof(vertex_texels, weights), MW_FORMAT_FLOAT4)}};
    if (to->place->vertex_texels > MW_TEXELS_OF(vertex_texels)) {
        size_t more = sizeof(vertex_texels);
        options.joints[1] = field(to, more + offsetof(more_texels, joints), MW_FORMAT_UINT16X4);
        options.weights[1] = field(to, more + offsetof(more_texels, weights), MW_FORMAT_FLOAT4);
    }
    mw_influence_report report = {.struct_size = sizeof report};
    mw_status status = mw_asset_unpack_influences(to->asset, &options, &report, error);
    if (status != MW_OK)
        return status;
    if (report.most_influences > info->most_influences)
        info->most_influences = report.most_influences;
    info->cut_vertex_count += report.cut_vertex_count;
    info->max_dropped_weight = fmaxf(info->max_dropped_weight, report.max_dropped_weight);
    mw_stream shares = field(to, offsetof(vertex_texels, dual_share), MW_FORMAT_FLOAT);
    return mw_asset_unpack_dual_shares(to->asset, to->lod, &shares, error);
}

static void write_delta(const mesh_writer *to, uint32_t shape, uint32_t entry, uint32_t lane,
                        uint32_t index) {
    const mw_lod *level = &to->asset->lods[to->lod];
    float deltas[3][3];
    mw_shape_read_deltas(to->asset, level, entry, lane, deltas);
    delta_texels delta = {.shape = shape};
    memcpy(delta.position, deltas[0], sizeof delta.position);
    memcpy(delta.normal, deltas[1], sizeof delta.normal);
    if (level->shape_tangents)
        delta.tangent = level->shape_tangents[(size_t)entry * MWF_LANES + lane];
    memcpy(to->texels + to->place->first_delta + (size_t)index * MW_TEXELS_OF(delta_texels), &delta,
           sizeof delta);
}

/* Counts each vertex's deltas, and writes them once each has been given its place. */
static void list_deltas(const mesh_writer *to, bool is_placed) {
    const mw_lod *level = &to->asset->lods[to->lod];
    for (uint32_t i = 0; i < to->vertex_count; i++)
        vertex_at(to, i)->delta_count = 0;
    for (uint32_t shape = 0; shape < level->shape_count; shape++)
        for (uint32_t i = 0; i < level->shapes[shape].entry_count * MWF_LANES; i++) {
            uint32_t entry = level->shapes[shape].first_entry + i / MWF_LANES;
            uint32_t lane = i % MWF_LANES;
            if (!mw_shape_moves(level, entry, lane))
                continue;
            vertex_texels *vertex = vertex_at(to, level->shape_blocks[entry] * MWF_LANES + lane);
            if (is_placed)
                write_delta(to, shape, entry, lane, vertex->first_delta + vertex->delta_count);
            vertex->delta_count++;
        }
}

static void write_shapes(const mesh_writer *to) {
    const mw_lod *level = &to->asset->lods[to->lod];
    for (size_t i = 0; i < level->shape_count; i++) {
        shape_texels shape = {.morph = level->shapes[i].morph};
        memcpy(shape.first_line, &level->shapes[i].lines[0], sizeof shape.first_line);
        memcpy(shape.second_line, &level->shapes[i].lines[1], sizeof shape.second_line);
        memcpy(to->texels + to->place->first_shape + i * MW_TEXELS_OF(shape_texels), &shape,
               sizeof shape);
    }
    list_deltas(to, false);
    for (uint32_t i = 0, total = 0; i < to->vertex_count; i++) {
        vertex_at(to, i)->first_delta = total;
        total += vertex_at(to, i)->delta_count;
    }
    list_deltas(to, true);
}

mw_status mw_write_mesh_texels(mw_packed_asset *packed, uint32_t lod, const mw_texel_lod *place,
                               mw_texel *texels, mw_error *error) {
    const mw_asset *asset = packed->info.asset;
    mesh_writer to = {asset, lod, asset->lods[lod].info.vertex_count, place, texels};
    if (to.vertex_count == 0)
        return MW_OK;
    mw_status status = write_attributes(&to, packed->options.uv_set, error);
    if (status == MW_OK)
        status = write_influences(&to, &packed->info, error);
    if (status == MW_OK)
        write_shapes(&to);
    return status;
}
