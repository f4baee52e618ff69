/* Skins and morph targets. */
#include "tools/import/gltf/primitive.h"

#include "tools/scene/tidy/shapes.h"

static bool add_bindings(gltf_document *document, const json_t *skin, scene_mesh *mesh) {
    const json_t *joints = json_object_get(skin, "joints");
    const json_t *index = json_object_get(skin, "inverseBindMatrices");
    gltf_array matrices = {0};
    if (index && !gltf_read_array(document, index, 16, 16, &matrices))
        return false;
    if (index && matrices.count < json_array_size(joints))
        return gltf_refuse(document, "a skin has fewer bind matrices than joints");
    for (size_t i = 0; i < json_array_size(joints); i++) {
        uint32_t joint = gltf_whole(json_array_get(joints, i));
        if (joint >= json_array_size(gltf_list(document, "nodes")))
            return gltf_refuse(document, "a skin lists a node that does not exist");
        if (index && matrices.values[i * 16 + 15] == 0)
            return gltf_refuse(document, "its bind matrices are zero-filled");
        *ARENA_PUSH(&document->result->memory, mesh->bindings, mesh->binding_count) =
            (scene_binding){document->nodes[joint].index,
                            index ? gltf_matrix(matrices.values + i * 16) : AFFINE_IDENTITY};
    }
    return true;
}

typedef struct weight_set {
    gltf_array joints;
    gltf_array weights;
} weight_set;

static bool append_weights(gltf_document *document, const gltf_primitive *part, scene_mesh *mesh) {
    weight_set *sets = NULL;
    uint32_t set_count = 0;
    while (gltf_attribute_set(part, "JOINTS", set_count)) {
        const json_t *joints = gltf_attribute_set(part, "JOINTS", set_count);
        const json_t *weights = gltf_attribute_set(part, "WEIGHTS", set_count);
        weight_set *set = ARENA_PUSH(&document->scratch, sets, set_count);
        if (!weights)
            return gltf_refuse(document, "a mesh has joints without weights");
        if (!gltf_read_attribute(document, part, joints, 4, 4, &set->joints) ||
            !gltf_read_attribute(document, part, weights, 4, 4, &set->weights))
            return false;
    }
    uint32_t count = mesh->first_influence[part->first_point];
    for (size_t vertex = 0; vertex < part->positions.count; vertex++) {
        for (size_t i = 0; i < (size_t)set_count * 4; i++) {
            double joint = sets[i / 4].joints.values[vertex * 4 + i % 4];
            double weight = sets[i / 4].weights.values[vertex * 4 + i % 4];
            if (weight == 0)
                continue;
            /* Draco rounds joints that are floats. That of a NaN weight does not matter, since
             * scene_tidy unweights the vertex. */
            joint = isfinite(weight) ? round(joint) : 0;
            if (!(joint >= 0 && joint < mesh->binding_count))
                return gltf_refuse(document, "a vertex is weighted to a joint that does not exist");
            *ARENA_PUSH(&document->result->memory, mesh->influences, count) =
                (scene_influence){(uint32_t)joint, weight};
        }
        mesh->first_influence[part->first_point + vertex + 1] = count;
    }
    if (set_count && count == mesh->first_influence[part->first_point])
        return gltf_refuse(document, "the weights of a mesh are zero-filled");
    return true;
}

bool gltf_convert_skin(gltf_document *document, const json_t *skin, gltf_parts parts,
                       scene_mesh *mesh) {
    mesh->first_influence =
        ARENA_NEW(&document->result->memory, uint32_t, (size_t)mesh->point_count + 1);
    bool ok = add_bindings(document, skin, mesh);
    for (uint32_t i = 0; ok && i < parts.count; i++)
        ok = append_weights(document, &parts.primitives[i], mesh);
    return ok;
}

/* A target's deltas of an attribute mean nothing unless the primitive has that attribute. */
static const json_t *find_deltas(const gltf_primitive *part, uint32_t number, const char *name) {
    const json_t *target = json_array_get(json_object_get(part->json, "targets"), number);
    return json_object_get(part->attributes, name) ? json_object_get(target, name) : NULL;
}

static bool append_deltas(gltf_document *document, const gltf_primitive *part, uint32_t number,
                          scene_shape *found) {
    const json_t *normals = find_deltas(part, number, "NORMAL");
    /* Without normals, a primitive's tangents are not read. */
    const json_t *tangents =
        json_object_get(part->attributes, "NORMAL") ? find_deltas(part, number, "TANGENT") : NULL;
    gltf_array moves;
    gltf_array turns;
    gltf_array twists;
    if (!gltf_read_attribute(document, part, find_deltas(part, number, "POSITION"), 3, 3, &moves) ||
        !gltf_read_attribute(document, part, normals, 3, 3, &turns) ||
        !gltf_read_attribute(document, part, tangents, 3, 4, &twists))
        return false;
    if (!normals || !tangents)
        *ARENA_PUSH(&document->result->memory, found->gaps, found->gap_count) = (scene_shape_gap){
            part->first_point, part->first_point + part->positions.count, !normals, !tangents};
    for (uint32_t i = 0; i < part->positions.count; i++)
        shapes_add_point(found, part->first_point + i, gltf_vector(moves, i), gltf_vector(turns, i),
                         gltf_vector(twists, i));
    return true;
}

bool gltf_convert_shapes(gltf_document *document, const gltf_node *placed, gltf_parts parts,
                         scene_mesh *mesh) {
    arena *memory = &document->result->memory;
    arena scratch = arena_beside(memory);
    scene_shape room = shapes_make_room(placed->morph_count ? mesh->point_count : 0, &scratch);
    bool ok = true;
    for (uint32_t target = 0; ok && target < placed->morph_count; target++) {
        scene_shape found = room;
        found.morph = placed->first_morph + target;
        for (uint32_t i = 0; ok && i < parts.count; i++)
            ok = append_deltas(document, &parts.primitives[i], target, &found);
        shapes_add(mesh, &found, memory);
    }
    arena_free(&scratch);
    return ok;
}
