/* Finds the vertices and indices of a mesh's primitives, plain or packed. */
#include "tools/import/gltf/primitive.h"

#include <stdio.h>

const json_t *gltf_attribute_set(const gltf_primitive *part, const char *stem, uint32_t set) {
    char key[32];
    snprintf(key, sizeof key, "%s_%u", stem, set);
    return json_object_get(part->attributes, key);
}

static bool read_vertices(gltf_document *document, const gltf_primitive *part, const json_t *index,
                          uint32_t least_width, uint32_t most_width, gltf_array *array) {
    for (uint32_t i = 0; i < part->unpacked_count; i++)
        if (part->unpacked[i].index == index) {
            *array = part->unpacked[i].array;
            return gltf_check_width(document, *array, least_width, most_width);
        }
    return gltf_read_array(document, index, least_width, most_width, array);
}

bool gltf_read_attribute(gltf_document *document, const gltf_primitive *part, const json_t *index,
                         uint32_t least_width, uint32_t most_width, gltf_array *array) {
    *array = (gltf_array){0};
    if (!index)
        return true;
    return read_vertices(document, part, index, least_width, most_width, array) &&
           (array->count == part->positions.count ||
            gltf_refuse(document, "the attributes of a mesh differ in length"));
}

/* Draco loses precision, so a plain copy beside it is preferred. NULL: read the accessors. */
static const json_t *draco_packing(const gltf_document *document, const gltf_primitive *part) {
    const json_t *positions = gltf_follow(document, "accessors", part->attributes, "POSITION");
    bool has_plain_copy = !document->requires_draco && json_object_get(positions, "bufferView");
    return has_plain_copy ? NULL : gltf_extension(part->json, GLTF_DRACO);
}

/* Leaves the triangle count 0 for points and lines. */
static bool open_primitive(gltf_document *document, const json_t *json, gltf_primitive *part) {
    *part = (gltf_primitive){.json = json,
                             .attributes = json_object_get(json, "attributes"),
                             .mode = gltf_member(json, "mode", GLTF_TRIANGLES)};
    const json_t *positions = json_object_get(part->attributes, "POSITION");
    const json_t *indices = json_object_get(json, "indices");
    if (part->mode > GLTF_FAN || !part->attributes)
        return gltf_refuse(document, "a mesh has an unknown mode or no attributes");
    if (!positions || part->mode < GLTF_TRIANGLES)
        return true;
    const json_t *packing = draco_packing(document, part);
    if (packing ? !gltf_unpack_draco(document, packing, part)
                : indices && !gltf_read_array(document, indices, 1, 1, &part->indices))
        return false;
    if (!read_vertices(document, part, positions, 3, 3, &part->positions))
        return false;
    uint32_t count = part->indices.values ? part->indices.count : part->positions.count;
    for (uint32_t i = 0; part->indices.values && i < count; i++)
        if (!(part->indices.values[i] >= 0 && part->indices.values[i] < part->positions.count))
            return gltf_refuse(document, "a triangle uses a vertex that does not exist");
    if (part->mode == GLTF_TRIANGLES ? count % 3 != 0 : count < 3)
        return gltf_refuse(document, "a mesh ends in the middle of a triangle");
    part->triangle_count = part->mode == GLTF_TRIANGLES ? count / 3 : count - 2;
    return true;
}

bool gltf_open_parts(gltf_document *document, const json_t *mesh, gltf_parts *parts) {
    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        gltf_primitive part;
        if (!open_primitive(document, json_array_get(primitives, i), &part))
            return false;
        if (!part.triangle_count)
            continue;
        part.first_point = parts->point_count;
        parts->point_count += part.positions.count;
        parts->triangle_count += part.triangle_count;
        *ARENA_PUSH(&document->scratch, parts->primitives, parts->count) = part;
    }
    return true;
}
