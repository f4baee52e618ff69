/* Counts the work before it is done. Nodes share meshes, primitives share accessors and packed data
 * swells, so a small file can ask for any amount of memory. Only the JSON is looked at. */
#include "tools/import/gltf/primitive.h"

#include "tools/scene/limits.h"

#include <string.h>

/* Like those of the scene, each is for the whole file, with every copy of a mesh counted. */
#define MAX_BUFFER_BYTES 4000000000u   /* buffers may all name one file */
#define MAX_NUMBERS 1000000000u        /* in accessors */
#define MAX_BINDINGS 10000000u         /* skinned meshes times the joints of their skins */
#define MAX_WEIGHTS 600000000u         /* zeros too */
#define MAX_MORPH_VERTICES 1000000000u /* vertices times morph targets */

static bool check_total(const gltf_document *document, const char *what, double count,
                        uint32_t limit) {
    return count <= limit ||
           report_fail(document->log, "has %.0f %s, over the limit of %u %s; export less", count,
                       what, limit, what);
}

/* One that is no count at all is refused as damage, if it is ever read. */
static double count_of(const json_t *object) {
    uint32_t count = gltf_member(object, "count", 0);
    return count == SCENE_NONE ? 0 : count;
}

static double stored_deltas(const gltf_document *document, const json_t *target) {
    static const char *const names[] = {"POSITION", "NORMAL", "TANGENT"};
    double most = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const json_t *accessor = gltf_follow(document, "accessors", target, names[i]);
        bool is_dense = json_object_get(accessor, "bufferView");
        most = fmax(most, count_of(is_dense ? accessor : json_object_get(accessor, "sparse")));
    }
    return most;
}

gltf_size gltf_primitive_size(const gltf_document *document, const json_t *primitive) {
    json_t *attributes = json_object_get(primitive, "attributes");
    const json_t *targets = json_object_get(primitive, "targets");
    const json_t *indices = gltf_follow(document, "accessors", primitive, "indices");
    uint32_t mode = gltf_member(primitive, "mode", GLTF_TRIANGLES);
    gltf_size size = {.targets = (uint32_t)json_array_size(targets)};
    if (mode < GLTF_TRIANGLES || !json_object_get(attributes, "POSITION"))
        return size;
    size.vertices = count_of(gltf_follow(document, "accessors", attributes, "POSITION"));
    double corners = indices ? count_of(indices) : size.vertices;
    size.triangles = mode == GLTF_TRIANGLES ? floor(corners / 3) : fmax(corners - 2, 0);
    for (void *at = json_object_iter(attributes); at; at = json_object_iter_next(attributes, at))
        if (!strncmp(json_object_iter_key(at), "JOINTS_", 7))
            size.weights += size.vertices * 4;
    for (size_t i = 0; i < size.targets; i++)
        size.deltas += stored_deltas(document, json_array_get(targets, i));
    return size;
}

static void add_size(gltf_size *total, gltf_size size, double copies) {
    total->vertices += size.vertices * copies;
    total->triangles += size.triangles * copies;
    total->weights += size.weights * copies;
    total->deltas += size.deltas * copies;
    total->targets = size.targets > total->targets ? size.targets : total->targets;
}

static bool check_data(const gltf_document *document) {
    const json_t *views = gltf_list(document, "bufferViews");
    const json_t *accessors = gltf_list(document, "accessors");
    const json_t *buffers = gltf_list(document, "buffers");
    double buffer_bytes = 0;
    double unpacked_bytes = 0;
    double numbers = 0;
    for (size_t i = 0; i < json_array_size(buffers); i++)
        if (*gltf_text(json_array_get(buffers, i), "uri"))
            buffer_bytes += gltf_member(json_array_get(buffers, i), "byteLength", 0);
    for (size_t i = 0; i < json_array_size(views); i++) {
        const json_t *packing = gltf_meshopt_extension(json_array_get(views, i));
        unpacked_bytes += count_of(packing) * gltf_member(packing, "byteStride", 0);
    }
    for (size_t i = 0; i < json_array_size(accessors); i++) {
        const json_t *accessor = json_array_get(accessors, i);
        numbers += count_of(accessor) * gltf_type_width(gltf_text(accessor, "type"));
    }
    return check_total(document, "bytes in its buffers", buffer_bytes, MAX_BUFFER_BYTES) &&
           check_total(document, "bytes once unpacked", unpacked_bytes, SCENE_MAX_FILE_BYTES) &&
           check_total(document, "numbers in its accessors", numbers, MAX_NUMBERS);
}

bool gltf_measure(gltf_document *document) {
    const json_t *meshes = gltf_list(document, "meshes");
    document->meshes = ARENA_NEW(&document->scratch, gltf_mesh, json_array_size(meshes));
    for (size_t m = 0; m < json_array_size(meshes); m++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, m), "primitives");
        for (size_t p = 0; p < json_array_size(primitives); p++)
            add_size(&document->meshes[m].size,
                     gltf_primitive_size(document, json_array_get(primitives, p)), 1);
    }
    return check_data(document);
}

bool gltf_check_mesh_sizes(const gltf_document *document) {
    const json_t *nodes = gltf_list(document, "nodes");
    gltf_size total = {0};
    double meshes = 0;
    double bindings = 0;
    double shapes = 0;
    double morph_vertices = 0;
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        const json_t *skin = gltf_follow(document, "skins", node, "skin");
        const gltf_mesh *mesh = gltf_mesh_of(document, node);
        if (!mesh || document->nodes[i].index == SCENE_NONE)
            continue;
        gltf_size size = mesh->size;
        double copies = gltf_count_copies(document, node);
        size.weights = skin ? size.weights : 0;
        add_size(&total, size, copies);
        meshes += copies;
        bindings += (double)json_array_size(json_object_get(skin, "joints"));
        shapes += copies * size.targets;
        morph_vertices += copies * size.targets * size.vertices;
    }
    return check_total(document, "vertices", total.vertices, SCENE_MAX_POINTS) &&
           check_total(document, "triangles", total.triangles, SCENE_MAX_TRIANGLES) &&
           check_total(document, "meshes", meshes, SCENE_MAX_NODES) &&
           check_total(document, "joints in the skins of its meshes", bindings, MAX_BINDINGS) &&
           check_total(document, "skin weights", total.weights, MAX_WEIGHTS) &&
           check_total(document, "morph targets", shapes, GLTF_MAX_MORPHS) &&
           check_total(document, "morph deltas", total.deltas, SCENE_MAX_DELTAS) &&
           check_total(document, "vertices times morph targets", morph_vertices,
                       MAX_MORPH_VERTICES);
}
