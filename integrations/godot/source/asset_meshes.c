/* An asset's meshes, as the arrays that Godot builds its own from. */
#include "asset.h"

#include <marrow/gpu.h>

#include <stdlib.h>

/* A packed array, and the stream through which marrow fills it. */
typedef struct vertex_array {
    gd_variant array;
    mw_stream stream;
} vertex_array;

static vertex_array make_array(GDExtensionVariantType type, size_t vertex_count, size_t width) {
    bool is_flat = type == GD_TYPE(PACKED_FLOAT32_ARRAY);
    vertex_array made = {.stream.size_bytes = vertex_count * width * sizeof(float)};
    made.array = gd_packed(type, is_flat ? vertex_count * width : vertex_count, &made.stream.data);
    return made;
}

static gd_variant unpack(const gd_call *call, uint32_t lod, mw_attribute attribute, uint32_t set) {
    static const struct {
        GDExtensionVariantType type;
        size_t width;
    } layouts[] = {[MW_ATTRIBUTE_POSITION] = {GD_TYPE(PACKED_VECTOR3_ARRAY), 3},
                   [MW_ATTRIBUTE_NORMAL] = {GD_TYPE(PACKED_VECTOR3_ARRAY), 3},
                   [MW_ATTRIBUTE_TANGENT] = {GD_TYPE(PACKED_FLOAT32_ARRAY), 4},
                   [MW_ATTRIBUTE_UV] = {GD_TYPE(PACKED_VECTOR2_ARRAY), 2},
                   [MW_ATTRIBUTE_COLOR] = {GD_TYPE(PACKED_COLOR_ARRAY), 4}};
    const mw_asset *asset = call->self;
    size_t count = mw_asset_get_lod(asset, lod)->vertex_count;
    vertex_array made = make_array(layouts[attribute].type, count, layouts[attribute].width);
    mw_error error;
    if (count)
        gd_check(call, mw_asset_unpack(asset, lod, attribute, set, &made.stream, &error), &error);
    /* Godot's v runs down the image. */
    float *uvs = made.stream.data;
    if (attribute == MW_ATTRIBUTE_UV && !(mw_asset_get_info(asset)->flags & MW_ASSET_UV_FROM_TOP))
        for (size_t i = 0; uvs && i < count; i++)
            uvs[2 * i + 1] = 1 - uvs[2 * i + 1];
    return made.array;
}

static uint32_t read_index(const mw_lod_info *lod, size_t index) {
    return lod->index_size_bytes == 2 ? ((const uint16_t *)lod->indices)[index]
                                      : ((const uint32_t *)lod->indices)[index];
}

/* Its indices count from the first vertex that it uses, and are clockwise, as Godot's are. */
static gd_variant describe_submesh(const mw_lod_info *lod, const mw_submesh_info *submesh) {
    uint32_t first = submesh->index_count ? UINT32_MAX : 0;
    uint32_t end = 0;
    for (size_t i = 0; i < submesh->index_count; i++) {
        uint32_t vertex = read_index(lod, submesh->first_index + i);
        first = vertex < first ? vertex : first;
        end = vertex >= end ? vertex + 1 : end;
    }
    void *items;
    gd_variant indices = gd_packed(GD_TYPE(PACKED_INT32_ARRAY), submesh->index_count, &items);
    for (size_t i = 0; items && i < submesh->index_count; i++)
        ((uint32_t *)items)[i] =
            read_index(lod, submesh->first_index + i - i % 3 + (3 - i % 3) % 3) - first;
    gd_variant result = gd_empty(GD_TYPE(DICTIONARY));
    gd_put(&result, "mesh", gd_int(submesh->mesh));
    gd_put(&result, "material", gd_index(submesh->material));
    gd_put(&result, "first_vertex", gd_int(first));
    gd_put(&result, "end_vertex", gd_int(end));
    gd_put(&result, "indices", indices);
    return result;
}

static gd_variant unpack_lod(const gd_call *call) {
    const mw_asset_info *info = mw_asset_get_info(call->self);
    uint32_t index = gd_index_at(call, 0);
    const mw_lod_info *lod = mw_asset_get_lod(call->self, index);
    if (!lod)
        return gd_fail(call, "the asset has no such LOD");
    gd_variant result = gd_empty(GD_TYPE(DICTIONARY));
    gd_put(&result, "positions", unpack(call, index, MW_ATTRIBUTE_POSITION, 0));
    gd_put(&result, "normals", unpack(call, index, MW_ATTRIBUTE_NORMAL, 0));
    if (info->flags & MW_ASSET_HAS_TANGENTS)
        gd_put(&result, "tangents", unpack(call, index, MW_ATTRIBUTE_TANGENT, 0));
    for (uint32_t set = 0; set < info->uv_set_count && set < 2; set++)
        gd_put(&result, set ? "uv2s" : "uvs", unpack(call, index, MW_ATTRIBUTE_UV, set));
    if (info->color_set_count)
        gd_put(&result, "colors", unpack(call, index, MW_ATTRIBUTE_COLOR, 0));
    gd_variant submeshes = gd_empty(GD_TYPE(ARRAY));
    for (uint32_t i = 0; i < lod->submesh_count; i++)
        gd_append(&submeshes, describe_submesh(lod, mw_asset_get_submesh(call->self, index, i)));
    gd_put(&result, "submeshes", submeshes);
    return result;
}

/* ---- For Godot's own skinning, at LOD 0 ---- */

static gd_variant list_bindings(const mw_asset *asset) {
    gd_variant bindings = gd_empty(GD_TYPE(ARRAY));
    for (uint32_t i = 0; i < mw_asset_get_info(asset)->palette_count; i++) {
        const mw_binding_info *binding = mw_asset_get_binding(asset, i);
        gd_variant pair[] = {gd_int(binding->joint), gd_transform(&binding->inverse_bind)};
        gd_append(&bindings, gd_array(pair, 2));
    }
    return bindings;
}

static gd_variant unpack_skin(const gd_call *call) {
    const mw_asset *asset = call->self;
    size_t count = mw_asset_get_lod(asset, 0)->vertex_count;
    vertex_array joints = make_array(GD_TYPE(PACKED_FLOAT32_ARRAY), count, 8);
    vertex_array weights = make_array(GD_TYPE(PACKED_FLOAT32_ARRAY), count, 8);
    mw_influence_options options = {.struct_size = sizeof options};
    for (size_t half = 0; half < 2 && count; half++) {
        size_t offset = half * sizeof(float[4]);
        mw_stream stream = {(char *)joints.stream.data + offset, joints.stream.size_bytes - offset,
                            sizeof(float[8]), MW_FORMAT_FLOAT4};
        options.joints[half] = stream;
        stream.data = (char *)weights.stream.data + offset;
        options.weights[half] = stream;
    }
    mw_influence_report report = {.struct_size = sizeof report};
    mw_error error;
    gd_check(call, mw_asset_unpack_influences(asset, &options, &report, &error), &error);
    gd_variant result = gd_empty(GD_TYPE(DICTIONARY));
    void *items;
    gd_variant bones = gd_packed(GD_TYPE(PACKED_INT32_ARRAY), 8 * count, &items);
    for (size_t i = 0; items && i < 8 * count; i++)
        ((int32_t *)items)[i] = (int32_t)((const float *)joints.stream.data)[i];
    gd_free(joints.array);
    gd_put(&result, "bones", bones);
    gd_put(&result, "weights", weights.array);
    gd_put(&result, "bindings", list_bindings(asset));
    gd_put(&result, "shape_count", gd_int(mw_asset_count_shapes(asset, 0)));
    gd_put(&result, "cut_vertex_count", gd_int(report.cut_vertex_count));
    gd_put(&result, "has_dual_quaternions",
           gd_bool(mw_asset_get_info(asset)->flags & MW_ASSET_HAS_DUAL_QUATERNIONS));
    return result;
}

/* Godot's blend shapes hold whole vertices, where marrow's hold deltas. */
static gd_variant add_unposed(const gd_call *call, mw_attribute attribute, vertex_array deltas) {
    gd_variant unposed = unpack(call, 0, attribute, 0);
    gd_span base = gd_read_packed(GD_TYPE(PACKED_VECTOR3_ARRAY),
                                  gd_peek(&unposed, GD_TYPE(PACKED_VECTOR3_ARRAY)));
    for (size_t i = 0; i < 3 * base.count; i++)
        ((float *)deltas.stream.data)[i] += ((const float *)base.items)[i];
    gd_free(unposed);
    return deltas.array;
}

static gd_variant unpack_shape(const gd_call *call) {
    const mw_asset *asset = call->self;
    uint32_t index = gd_index_at(call, 0);
    mw_shape_info shape = {.struct_size = sizeof shape};
    mw_error error;
    if (!gd_check(call, mw_asset_read_shape(asset, 0, index, &shape, &error), &error))
        return GD_NIL;
    size_t count = mw_asset_get_lod(asset, 0)->vertex_count;
    vertex_array positions = make_array(GD_TYPE(PACKED_VECTOR3_ARRAY), count, 3);
    vertex_array normals = make_array(GD_TYPE(PACKED_VECTOR3_ARRAY), count, 3);
    gd_check(call,
             mw_asset_unpack_shape(asset, 0, index, &positions.stream, &normals.stream, &error),
             &error);
    gd_variant result = gd_empty(GD_TYPE(DICTIONARY));
    gd_put(&result, "name", gd_text(mw_asset_get_morph(asset, shape.morph)->name));
    gd_put(&result, "first_vertex", gd_int(shape.first_vertex));
    gd_put(&result, "end_vertex", gd_int(shape.first_vertex + shape.vertex_count));
    gd_put(&result, "positions", add_unposed(call, MW_ATTRIBUTE_POSITION, positions));
    gd_put(&result, "normals", add_unposed(call, MW_ATTRIBUTE_NORMAL, normals));
    return result;
}

/* ---- For marrow's shader ---- */

static gd_variant pack_texels(const gd_call *call) {
    const mw_asset_info *info = mw_asset_get_info(call->self);
    size_t size_bytes = mw_gpu_asset_size_bytes(call->self, NULL);
    void *memory = malloc(size_bytes + 1);
    if (!memory)
        return gd_fail(call, "out of memory");
    mw_gpu_asset *gpu;
    mw_error error;
    gd_variant result = gd_empty(GD_TYPE(DICTIONARY));
    if (gd_check(call, mw_gpu_asset_init(call->self, NULL, memory, size_bytes, &gpu, &error),
                 &error)) {
        gd_put(&result, "texels",
               gd_bytes(gpu->texels, gpu->row_count * sizeof(mw_texel[MW_GPU_ROW_TEXELS])));
        gd_put(&result, "row_count", gd_int(gpu->row_count));
        gd_put(&result, "cut_vertex_count", gd_int(gpu->cut_vertex_count));
        gd_put(&result, "MW_INFLUENCES", gd_int(gpu->most_influences > 4 ? 8 : 4));
        gd_put(&result, "MW_MORPHS", gd_int(info->morph_count != 0));
        gd_put(&result, "MW_DUAL_QUATERNIONS",
               gd_int((info->flags & MW_ASSET_HAS_DUAL_QUATERNIONS) != 0));
    }
    free(memory);
    return result;
}

const gd_method asset_mesh_methods[] = {{"_unpack_lod(lod: int) -> Dictionary", unpack_lod},
                                        {"_unpack_skin() -> Dictionary", unpack_skin},
                                        {"_unpack_shape(shape: int) -> Dictionary", unpack_shape},
                                        {"_pack_texels() -> Dictionary", pack_texels},
                                        {0}};
