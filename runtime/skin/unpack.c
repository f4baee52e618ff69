/* The unposed mesh, in the caller's formats. This runs once at load, so it is plain scalar code. */
#include "runtime/kernels/lanes/scalar.h"

#include "format/materials.h"
#include "runtime/base/error.h"
#include "runtime/skin/skin.h"

#include <inttypes.h>

void mw_read_uv(const mwf_info *info, const mw_lod *lod, uint32_t set, size_t vertex, float uv[2]) {
    for (size_t i = 0; i < 2; i++) {
        size_t row = vertex / MWF_LANES * 2 + i;
        if (info->float_uv_sets >> set & 1) {
            uv[i] = ((const float *)lod->uvs[set])[row * MWF_LANES + vertex % MWF_LANES];
        } else {
            float steps = ((const int16_t *)lod->uvs[set])[vertex * 2 + i];
            uv[i] = info->uv_grids[set].origin[i] + info->uv_grids[set].step[i] * steps;
        }
    }
}

static void read_color(const mw_lod *lod, uint32_t set, size_t vertex, float color[4]) {
    for (size_t i = 0; i < 4; i++) {
        int steps = lod->colors[set][vertex * 4 + i] * MWF_FINE_COLOR_STEPS;
        if (lod->fine_colors[set])
            steps += lod->fine_colors[set][vertex * 4 + i];
        color[i] = steps < 0 ? 0 : steps > UINT16_MAX ? 1 : (float)steps / UINT16_MAX;
    }
}

static void read_attribute(const mwf_info *info, const mw_lod *lod, mw_attribute attribute,
                           uint32_t set, size_t vertex, float value[4]) {
    if (attribute == MW_ATTRIBUTE_UV) {
        mw_read_uv(info, lod, set, vertex, value);
        return;
    }
    if (attribute == MW_ATTRIBUTE_COLOR)
        read_color(lod, set, vertex, value);
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t *word = &lod->vertices[vertex / MWF_LANES].words[axis][vertex % MWF_LANES];
        if (attribute == MW_ATTRIBUTE_POSITION)
            value[axis] =
                info->grid_origin[axis] +
                info->grid_step * lanes_load_field(word, MWF_NORMAL_BITS, 32 - MWF_NORMAL_BITS);
        else if (attribute == MW_ATTRIBUTE_NORMAL)
            value[axis] = lanes_load_field(word, 0, MWF_NORMAL_BITS) / MWF_NORMAL_ONE;
    }
    if (attribute != MW_ATTRIBUTE_TANGENT || !lod->tangents)
        return;
    for (int axis = 0; axis < 3; axis++)
        value[axis] = lanes_load_field(lod->tangents + vertex, 10 * axis, 10) / MWF_NORMAL_ONE;
    value[3] = lanes_load_field(lod->tangents + vertex, 30, 2);
}

/* roundf gives the stored integer back in any rounding mode. */
static void write_value(char *to, mw_format format, const float value[4]) {
    uint32_t word = 0;
    if (format == MW_FORMAT_SNORM10X3) {
        for (int i = 0; i < 3; i++)
            word = words_with_field(word, roundf(value[i] * MWF_NORMAL_ONE), 10 * i, 10);
        word = words_with_field(word, value[3], 30, 2);
    } else if (format == MW_FORMAT_UNORM8X4) {
        for (int i = 0; i < 4; i++)
            word = words_with_field(word, roundf(value[i] * UINT8_MAX), 8 * i, 8);
    } else {
        memcpy(to, value, mw_format_size_bytes(format));
        return;
    }
    memcpy(to, &word, sizeof word);
}

mw_status mw_asset_unpack(const mw_asset *asset, uint32_t lod, mw_attribute attribute, uint32_t set,
                          const mw_stream *stream, mw_error *error) {
    if (!mw_asset_get_lod(asset, lod) || !stream || !stream->data)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the asset or the stream is NULL, or there is no LOD %" PRIu32, lod);
    const mw_lod *level = &asset->lods[lod];
    const struct {
        const char *name;
        mw_format formats[2];
        uint32_t set_count;
    } kinds[] = {{"positions", {MW_FORMAT_FLOAT3, MW_FORMAT_FLOAT3}, 1},
                 {"normals", {MW_FORMAT_FLOAT3, MW_FORMAT_SNORM10X3}, 1},
                 {"tangents", {MW_FORMAT_FLOAT4, MW_FORMAT_SNORM10X3}, level->tangents != NULL},
                 {"UVs", {MW_FORMAT_FLOAT2, MW_FORMAT_FLOAT2}, asset->info.uv_set_count},
                 {"colours", {MW_FORMAT_FLOAT4, MW_FORMAT_UNORM8X4}, asset->info.color_set_count}};
    if ((size_t)attribute >= sizeof kinds / sizeof *kinds)
        return mw_fail(error, MW_ERROR_ARGUMENT, "there is no mw_attribute %d", (int)attribute);
    if (set >= kinds[attribute].set_count)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the asset has %" PRIu32 " sets of %s, so no set %" PRIu32,
                       kinds[attribute].set_count, kinds[attribute].name, set);
    mw_stream to = *stream;
    mw_status status = mw_stream_resolve(&to, kinds[attribute].formats, level->info.vertex_count,
                                         kinds[attribute].name, error);
    for (size_t vertex = 0; status == MW_OK && vertex < level->info.vertex_count; vertex++) {
        float value[4] = {0};
        read_attribute(asset->file_info, level, attribute, set, vertex, value);
        write_value((char *)to.data + vertex * to.stride_bytes, (mw_format)to.format, value);
    }
    return status;
}
