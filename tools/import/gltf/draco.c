/* Primitives packed with KHR_draco_mesh_compression. The stream holds the triangles and some or all
 * of the attributes; other attributes, and morph targets, are plain accessors. */
#include "tools/import/gltf/primitive.h"

#include "tools/import/gltf/components.h"
#include "tools/import/gltf/draco_call.h"

static bool check_status(gltf_document *document, draco_status status) {
    if (status == DRACO_OUT_OF_MEMORY)
        arena_give_up(&document->scratch);
    if (status == DRACO_TOO_NEW)
        return report_fail(document->log, "has Draco data in a newer bitstream than this marrow's "
                                          "libdraco reads; export it without Draco");
    return status == DRACO_DONE || gltf_refuse(document, "its Draco data does not decode");
}

/* The limits were checked against the accessors, so the stream may not hold more than those say.
 * They need not agree exactly: encoders drop triangles without area, and split vertices. */
static bool check_counts(gltf_document *document, const gltf_primitive *part, byte_span stream) {
    draco_counts counts;
    if (!check_status(document, draco_read_counts(stream.bytes, stream.size_bytes, &counts)))
        return false;
    gltf_size declared = gltf_primitive_size(document, part->json);
    if (counts.triangles > declared.triangles ||
        (counts.vertices > declared.vertices && counts.vertices > declared.triangles * 3))
        return gltf_refuse(document, "its Draco data holds more than its accessors say");
    return true;
}

static bool unpack_attribute(gltf_document *document, const void *mesh, uint32_t id,
                             uint32_t vertex_count, gltf_unpacked *unpacked) {
    const json_t *accessor =
        json_array_get(gltf_list(document, "accessors"), gltf_whole(unpacked->index));
    draco_attribute found;
    if (!accessor || !draco_find_attribute(mesh, id, &found) || !found.width || found.width > 4)
        return gltf_refuse(document, "its Draco data lacks an attribute that it lists");
    /* The accessor says what integers mean, unless it expects floats. */
    bool normalized = gltf_member(accessor, "componentType", 0) == GLTF_FLOAT
                          ? found.normalized
                          : json_is_true(json_object_get(accessor, "normalized"));
    arena bytes = arena_beside(&document->scratch);
    uint8_t *elements = arena_allocate(&bytes, vertex_count, found.element_bytes);
    bool ok = draco_copy_attribute(mesh, id, elements);
    if (ok) {
        gltf_layout layout = {found.component, found.width, normalized};
        unpacked->array = (gltf_array){
            vertex_count, found.width,
            gltf_widen(elements, found.element_bytes, layout, vertex_count, &document->scratch)};
    }
    arena_free(&bytes);
    return ok || gltf_refuse(document, "its Draco data lacks the values of some vertices");
}

static bool unpack_mesh(gltf_document *document, const json_t *packing, const void *mesh,
                        draco_counts counts, gltf_primitive *part) {
    double *indices = ARENA_NEW(&document->scratch, double, (size_t)counts.triangles * 3);
    draco_copy_indices(mesh, indices);
    part->indices = (gltf_array){counts.triangles * 3, 1, indices};
    part->mode = GLTF_TRIANGLES; /* a strip comes out as a list too */
    const char *name;
    const json_t *id;
    json_object_foreach(json_object_get(packing, "attributes"), name, id) {
        const json_t *index = json_object_get(part->attributes, name);
        if (!index || *name == '_')
            continue;
        gltf_unpacked *unpacked =
            ARENA_PUSH(&document->scratch, part->unpacked, part->unpacked_count);
        unpacked->index = index;
        if (!unpack_attribute(document, mesh, gltf_whole(id), counts.vertices, unpacked))
            return false;
    }
    return true;
}

bool gltf_unpack_draco(gltf_document *document, const json_t *packing, gltf_primitive *part) {
    byte_span stream;
    if (!gltf_read_view(document, json_object_get(packing, "bufferView"), &stream) ||
        !check_counts(document, part, stream))
        return false;
    arena holder = arena_beside(&document->scratch);
    void **mesh = arena_hold(&holder, draco_release);
    draco_counts counts;
    bool ok =
        check_status(document, draco_decode(stream.bytes, stream.size_bytes, mesh, &counts)) &&
        unpack_mesh(document, packing, *mesh, counts, part);
    arena_free(&holder);
    return ok;
}
