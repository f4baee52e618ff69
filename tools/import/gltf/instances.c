/* EXT_mesh_gpu_instancing. Each instance becomes a copy of the mesh on the same node. */
#include "tools/import/gltf/primitive.h"

#include <string.h>

enum {
    TRANSLATION,
    ROTATION,
    SCALE,
    PART_COUNT
};

static const char *const part_names[PART_COUNT] = {"TRANSLATION", "ROTATION", "SCALE"};

static json_t *instance_attributes(const json_t *node) {
    return json_object_get(gltf_extension(node, GLTF_INSTANCING), "attributes");
}

uint32_t gltf_count_copies(const gltf_document *document, const json_t *node) {
    json_t *attributes = instance_attributes(node);
    if (!json_object_size(attributes) || json_object_get(node, "skin"))
        return 1;
    const char *first = json_object_iter_key(json_object_iter(attributes));
    return gltf_member(gltf_follow(document, "accessors", attributes, first), "count", 0);
}

static void warn_of_losses(const json_t *node, const char *name, report *log) {
    if (instance_attributes(node) && json_object_get(node, "skin"))
        report_warn(log,
                    "mesh '%s' has instances and a skin, for which glTF has no rule, so it is "
                    "baked once; make real copies before exporting",
                    name);
    else if (json_object_get(instance_attributes(node), "_COLOR_0"))
        report_warn(log,
                    "the instances of mesh '%s' have colours of their own, which are not kept; "
                    "make real copies before exporting",
                    name);
}

const affine *gltf_place_copies(gltf_document *document, const json_t *node, const char *name) {
    const json_t *attributes = json_object_get(node, "skin") ? NULL : instance_attributes(node);
    uint32_t count = gltf_count_copies(document, node);
    gltf_array parts[PART_COUNT] = {{0}};
    warn_of_losses(node, name, document->log);
    for (int part = 0; part < PART_COUNT; part++) {
        const json_t *index = json_object_get(attributes, part_names[part]);
        uint32_t width = part == ROTATION ? 4 : 3;
        if (index && !gltf_read_array(document, index, width, width, &parts[part]))
            return NULL;
        if (!count || (index && parts[part].count != count)) {
            gltf_refuse(document, "the attributes of a node's instances differ in length");
            return NULL;
        }
    }
    affine *places = ARENA_NEW(&document->scratch, affine, count);
    for (size_t i = 0; i < count; i++) {
        transform place = TRANSFORM_IDENTITY;
        double *targets[PART_COUNT] = {place.translation.at, place.rotation.at, place.scale.at};
        for (int part = 0; part < PART_COUNT; part++)
            if (parts[part].values)
                memcpy(targets[part], parts[part].values + i * parts[part].width,
                       parts[part].width * sizeof(double));
        place.rotation = quatd_normalize(place.rotation);
        places[i] = attributes ? affine_from_transform(&place) : AFFINE_IDENTITY;
    }
    return places;
}
