/* Typed arrays in the buffers, read as doubles. */
#include "tools/import/gltf/document.h"

#include "tools/import/gltf/components.h"
#include "tools/scene/limits.h"

#include <string.h>

static uint32_t component_bytes(uint32_t component) {
    if (component == GLTF_BYTE || component == GLTF_UNSIGNED_BYTE)
        return 1;
    if (component == GLTF_SHORT || component == GLTF_UNSIGNED_SHORT)
        return 2;
    return component >= GLTF_INT && component <= GLTF_FLOAT ? 4 : 0;
}

static double read_component(const uint8_t *bytes, gltf_layout layout) {
    uint32_t size_bytes = component_bytes(layout.component);
    uint32_t bits = (uint32_t)source_number(bytes, size_bytes);
    if (layout.component == GLTF_FLOAT) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    double range = (double)((uint64_t)1 << size_bytes * 8);
    bool is_signed = layout.component == GLTF_BYTE || layout.component == GLTF_SHORT ||
                     layout.component == GLTF_INT;
    double number = is_signed && bits >= range / 2 ? bits - range : bits;
    return layout.normalized ? fmax(number / ((is_signed ? range / 2 : range) - 1), -1) : number;
}

double *gltf_widen(const uint8_t *bytes, size_t stride_bytes, gltf_layout layout, uint32_t count,
                   arena *memory) {
    size_t size_bytes = component_bytes(layout.component);
    double *values = arena_allocate(memory, count, layout.width * sizeof *values);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < layout.width; k++)
            values[i * layout.width + k] =
                read_component(bytes + i * stride_bytes + k * size_bytes, layout);
    return values;
}

bool gltf_read_range(gltf_document *document, const json_t *range, byte_span *bytes) {
    if (!gltf_follow(document, "buffers", range, "buffer"))
        return gltf_refuse(document, "a buffer view or its buffer does not exist");
    byte_span buffer = document->buffers[gltf_member(range, "buffer", 0)];
    uint64_t offset = gltf_member(range, "byteOffset", 0);
    uint32_t size_bytes = gltf_member(range, "byteLength", 0);
    if (!size_bytes || offset + size_bytes > buffer.size_bytes)
        return gltf_refuse(document, "a buffer view lies outside its buffer");
    *bytes = (byte_span){buffer.bytes + offset, size_bytes};
    return true;
}

bool gltf_read_view(gltf_document *document, const json_t *index, byte_span *view) {
    const json_t *list = gltf_list(document, "bufferViews");
    const json_t *found = json_array_get(list, gltf_whole(index));
    const json_t *packing = gltf_meshopt_extension(found);
    bool has_plain_copy = !document->requires_meshopt &&
                          gltf_follow(document, "buffers", found, "buffer") &&
                          document->buffers[gltf_member(found, "buffer", 0)].bytes;
    if (!packing || has_plain_copy)
        return gltf_read_range(document, found, view);
    if (!document->unpacked_views)
        document->unpacked_views = ARENA_NEW(&document->scratch, byte_span, json_array_size(list));
    byte_span *known = &document->unpacked_views[gltf_whole(index)];
    if (!known->bytes && !gltf_unpack_meshopt(document, packing, known))
        return false;
    *view = *known;
    return true;
}

/* `place` has a bufferView and a byteOffset. */
static double *read_elements(gltf_document *document, const json_t *place, gltf_layout layout,
                             uint32_t count) {
    byte_span view;
    if (!gltf_read_view(document, json_object_get(place, "bufferView"), &view))
        return NULL;
    uint64_t size_bytes = component_bytes(layout.component);
    uint64_t offset = gltf_member(place, "byteOffset", 0);
    uint64_t stride =
        gltf_member(gltf_follow(document, "bufferViews", place, "bufferView"), "byteStride", 0);
    stride = stride ? stride : size_bytes * layout.width;
    if (!size_bytes || !count ||
        offset + stride * (count - 1) + size_bytes * layout.width > view.size_bytes) {
        gltf_refuse(document, "an accessor has an unknown type or lies outside its buffer view");
        return NULL;
    }
    return gltf_widen(view.bytes + offset, (size_t)stride, layout, count, &document->scratch);
}

static bool apply_sparse(gltf_document *document, const json_t *sparse, gltf_layout layout,
                         uint32_t count, double *values) {
    uint32_t changed = gltf_member(sparse, "count", 0);
    if (changed > count)
        return gltf_refuse(document, "a sparse accessor changes more elements than it has");
    const json_t *index_place = json_object_get(sparse, "indices");
    gltf_layout index_layout = {gltf_member(index_place, "componentType", 0), 1, false};
    const double *indices = read_elements(document, index_place, index_layout, changed);
    const double *changes =
        indices ? read_elements(document, json_object_get(sparse, "values"), layout, changed)
                : NULL;
    for (size_t i = 0; changes && i < changed; i++) {
        if (!(indices[i] >= 0 && indices[i] < count))
            return gltf_refuse(document, "a sparse accessor changes an element past its end");
        memcpy(values + (size_t)indices[i] * layout.width, changes + i * layout.width,
               layout.width * sizeof *values);
    }
    return changes != NULL;
}

uint32_t gltf_type_width(const char *type) {
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    for (uint32_t width = 1; width < COUNT_OF(types); width++)
        if (types[width] && !strcmp(types[width], type))
            return width;
    return 0;
}

static bool decode_accessor(gltf_document *document, const json_t *accessor, gltf_array *array) {
    gltf_layout layout = {gltf_member(accessor, "componentType", 0),
                          gltf_type_width(gltf_text(accessor, "type")),
                          json_is_true(json_object_get(accessor, "normalized"))};
    uint32_t count = gltf_member(accessor, "count", 0);
    if (!layout.width || !count || count > SCENE_MAX_TRIANGLES * 3)
        return gltf_refuse(document, "an accessor has an unknown type or an impossible count");
    size_t number_count = (size_t)count * layout.width;
    double *values = json_object_get(accessor, "bufferView")
                         ? read_elements(document, accessor, layout, count)
                         : ARENA_NEW(&document->scratch, double, number_count);
    const json_t *sparse = json_object_get(accessor, "sparse");
    if (!values || (sparse && !apply_sparse(document, sparse, layout, count, values)))
        return false;
    *array = (gltf_array){count, layout.width, values};
    return true;
}

bool gltf_read_array(gltf_document *document, const json_t *index, uint32_t least_width,
                     uint32_t most_width, gltf_array *array) {
    const json_t *list = gltf_list(document, "accessors");
    const json_t *accessor = json_array_get(list, gltf_whole(index));
    if (!accessor)
        return gltf_refuse(document, "an accessor does not exist");
    if (!document->arrays)
        document->arrays = ARENA_NEW(&document->scratch, gltf_array, json_array_size(list));
    gltf_array *known = &document->arrays[gltf_whole(index)];
    if (!known->values && !decode_accessor(document, accessor, known))
        return false;
    *array = *known;
    return gltf_check_width(document, *array, least_width, most_width);
}

bool gltf_check_width(gltf_document *document, gltf_array array, uint32_t least_width,
                      uint32_t most_width) {
    return (array.width >= least_width && array.width <= most_width) ||
           gltf_refuse(document, "an accessor has the wrong type for its use");
}
