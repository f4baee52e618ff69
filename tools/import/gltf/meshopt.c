/* Buffer views packed with EXT_meshopt_compression, or with its successor from Khronos. The
 * decoders of meshoptimizer allocate nothing and survive any bytes, but assert on the layout. */
#include "tools/import/gltf/document.h"

#include <meshoptimizer.h>
#include <string.h>

/* The first byte of a stream has its mode in the high half and its version in the low one. */
#define VERSION_MASK 0x0f
#define UNKNOWN_HEADER (-1)

typedef struct packing_mode {
    const char *name;
    int (*decode)(void *target, size_t count, size_t stride, const uint8_t *bytes, size_t size);
    uint8_t signature;
    uint32_t best_ratio; /* no stream of this mode unpacks to more times its size */
} packing_mode;

enum {
    ATTRIBUTES,
    TRIANGLES,
    INDICES
};

static const packing_mode modes[] = {
    [ATTRIBUTES] = {"ATTRIBUTES", meshopt_decodeVertexBuffer, 0xa0, 1024},
    [TRIANGLES] = {"TRIANGLES", meshopt_decodeIndexBuffer, 0xe0, 12},
    [INDICES] = {"INDICES", meshopt_decodeIndexSequence, 0xd0, 4}};

/* YCoCg to RGB. The highest set bit of alpha marks how many bits the channels have. meshoptimizer
 * has this filter only from 0.25. */
static void decode_color_filter(void *colors, size_t count, size_t stride) {
    size_t channel_bytes = stride / 4;
    int32_t range = 1 << channel_bytes * 8;
    for (uint8_t *color = colors; count--; color += stride) {
        int32_t packed[4];
        for (size_t k = 0; k < 4; k++)
            packed[k] = (int32_t)source_number(color + k * channel_bytes, channel_bytes);
        int32_t luma = packed[0];
        int32_t orange = packed[1] < range / 2 ? packed[1] : packed[1] - range;
        int32_t green = packed[2] < range / 2 ? packed[2] : packed[2] - range;
        int32_t full = 1;
        while (full < packed[3])
            full = full * 2 + 1;
        int32_t alpha = packed[3] & full / 2;
        int32_t channels[4] = {luma + orange - green, luma + green, luma - orange - green,
                               alpha * 2 + alpha % 2};
        for (size_t k = 0; k < 4; k++) {
            double share = fmin(fmax((double)channels[k] / full, 0), 1);
            uint32_t value = (uint32_t)lround(share * (range - 1));
            for (size_t i = 0; i < channel_bytes; i++)
                color[k * channel_bytes + i] = (uint8_t)(value >> i * 8);
        }
    }
}

typedef struct packing_filter {
    const char *name;
    void (*decode)(void *elements, size_t count, size_t stride);
    uint32_t least_stride;
    uint32_t most_stride;
} packing_filter;

static const packing_filter filters[] = {{"NONE", NULL, 2, 256},
                                         {"OCTAHEDRAL", meshopt_decodeFilterOct, 4, 8},
                                         {"QUATERNION", meshopt_decodeFilterQuat, 8, 8},
                                         {"EXPONENTIAL", meshopt_decodeFilterExp, 4, 256},
                                         {"COLOR", decode_color_filter, 4, 8}};

typedef struct packed_layout {
    const packing_mode *mode;
    const packing_filter *filter;
    uint32_t count;
    uint32_t stride;
} packed_layout;

static bool layout_is_possible(packed_layout layout) {
    if (!layout.count || layout.stride < layout.filter->least_stride ||
        layout.stride > layout.filter->most_stride)
        return false;
    if (layout.mode == &modes[ATTRIBUTES])
        return layout.stride % 4 == 0;
    return !layout.filter->decode && (layout.stride == 2 || layout.stride == 4) &&
           (layout.mode == &modes[INDICES] || layout.count % 3 == 0);
}

static bool read_layout(gltf_document *document, const json_t *packing, packed_layout *layout) {
    const char *mode = gltf_text(packing, "mode");
    const char *filter = json_object_get(packing, "filter") ? gltf_text(packing, "filter") : "NONE";
    *layout = (packed_layout){.count = gltf_member(packing, "count", 0),
                              .stride = gltf_member(packing, "byteStride", 0)};
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (!strcmp(modes[i].name, mode))
            layout->mode = &modes[i];
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        if (!strcmp(filters[i].name, filter))
            layout->filter = &filters[i];
    if (!layout->mode || !layout->filter)
        return report_fail(document->log,
                           "has meshopt data with the unknown %s '%.40s'; pack it again with "
                           "gltfpack -cc",
                           layout->mode ? "filter" : "mode", layout->mode ? filter : mode);
    return layout_is_possible(*layout) ||
           gltf_refuse(document, "its meshopt data has a count or stride that its mode forbids");
}

const json_t *gltf_meshopt_extension(const json_t *object) {
    const json_t *extension = gltf_extension(object, GLTF_EXT_MESHOPT);
    return extension ? extension : gltf_extension(object, GLTF_KHR_MESHOPT);
}

bool gltf_unpack_meshopt(gltf_document *document, const json_t *packing, byte_span *view) {
    packed_layout layout;
    byte_span packed;
    if (!read_layout(document, packing, &layout) || !gltf_read_range(document, packing, &packed))
        return false;
    uint64_t size_bytes = (uint64_t)layout.count * layout.stride;
    if (size_bytes > (uint64_t)packed.size_bytes * layout.mode->best_ratio)
        return gltf_refuse(document, "its meshopt data is too short for what it should hold");
    uint8_t *bytes = arena_allocate(&document->scratch, layout.count, layout.stride);
    int status =
        layout.mode->decode(bytes, layout.count, layout.stride, packed.bytes, packed.size_bytes);
    if (status == UNKNOWN_HEADER && (*packed.bytes & ~VERSION_MASK) == layout.mode->signature)
        return report_fail(document->log,
                           "has meshopt data in version %d of the bitstream, which is newer than "
                           "this marrow's meshoptimizer reads; pack it with gltfpack -cc, without "
                           "-cz or -ce khr",
                           *packed.bytes & VERSION_MASK);
    if (status)
        return gltf_refuse(document, "its meshopt data does not decode");
    if (layout.filter->decode)
        layout.filter->decode(bytes, layout.count, layout.stride);
    *view = (byte_span){bytes, (size_t)size_bytes};
    return true;
}
