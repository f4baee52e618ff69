/* Skins and morph targets. */
#include "tools/import/gltf/primitive.h"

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

static bool append_deltas(gltf_document *document, const gltf_primitive *part, uint32_t number,
                          scene_shape *shape) {
    const json_t *target = json_array_get(json_object_get(part->json, "targets"), number);
    gltf_array moves;
    gltf_array turns;
    if (!gltf_read_attribute(document, part, json_object_get(target, "POSITION"), 3, 3, &moves) ||
        !gltf_read_attribute(document, part, json_object_get(target, "NORMAL"), 3, 3, &turns))
        return false;
    arena *memory = &document->result->memory;
    for (uint32_t i = 0; i < part->positions.count; i++) {
        if (vec3d_length(gltf_vector(moves, i)) + vec3d_length(gltf_vector(turns, i)) == 0)
            continue;
        uint32_t at = shape->point_count;
        shape->position_deltas = arena_grow(memory, shape->position_deltas, at, sizeof(vec3d));
        shape->normal_deltas = arena_grow(memory, shape->normal_deltas, at, sizeof(vec3d));
        shape->position_deltas[at] = gltf_vector(moves, i);
        shape->normal_deltas[at] = gltf_vector(turns, i);
        *ARENA_PUSH(memory, shape->points, shape->point_count) = part->first_point + i;
    }
    return true;
}

bool gltf_convert_shapes(gltf_document *document, const gltf_node *placed, gltf_parts parts,
                         scene_mesh *mesh) {
    for (uint32_t target = 0; target < placed->morph_count; target++) {
        scene_shape *shape = ARENA_PUSH(&document->result->memory, mesh->shapes, mesh->shape_count);
        shape->morph = placed->first_morph + target;
        shape->full_weight = 1;
        for (uint32_t i = 0; i < parts.count; i++)
            if (!append_deltas(document, &parts.primitives[i], target, shape))
                return false;
    }
    return true;
}
