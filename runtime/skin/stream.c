#include "runtime/base/error.h"
#include "runtime/skin/skin.h"

#include <inttypes.h>

uint32_t mw_format_size_bytes(mw_format format) {
    static const uint8_t sizes[] = {
        [MW_FORMAT_FLOAT2] = 8,    [MW_FORMAT_FLOAT3] = 12,   [MW_FORMAT_FLOAT4] = 16,
        [MW_FORMAT_SNORM16X4] = 8, [MW_FORMAT_SNORM10X3] = 4, [MW_FORMAT_UNORM8X4] = 4,
        [MW_FORMAT_UNORM16X4] = 8, [MW_FORMAT_UINT8X4] = 4,   [MW_FORMAT_UINT16X4] = 8,
        [MW_FORMAT_FLOAT] = 4};
    return (size_t)format < sizeof sizes ? sizes[format] : 0;
}

mw_status mw_stream_resolve(mw_stream *stream, const mw_format formats[2], uint32_t vertex_count,
                            const char *name, mw_error *error) {
    if (stream->format == MW_FORMAT_DEFAULT)
        stream->format = formats[0];
    if (stream->format != (uint32_t)formats[0] && stream->format != (uint32_t)formats[1])
        return mw_fail(error, MW_ERROR_ARGUMENT, "%s cannot be written in mw_format %" PRIu32, name,
                       stream->format);
    uint32_t value_bytes = mw_format_size_bytes((mw_format)stream->format);
    if (stream->stride_bytes == 0)
        stream->stride_bytes = value_bytes;
    if (stream->stride_bytes < value_bytes)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "%s take %" PRIu32 " bytes each, more than their stride of %" PRIu32, name,
                       value_bytes, stream->stride_bytes);
    uint64_t needed = vertex_count ? (uint64_t)(vertex_count - 1) * stream->stride_bytes : 0;
    if (vertex_count && stream->size_bytes < needed + value_bytes)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "%s need %" PRIu64 " bytes for %" PRIu32 " vertices, but the buffer has %zu",
                       name, needed + value_bytes, vertex_count, stream->size_bytes);
    return MW_OK;
}
