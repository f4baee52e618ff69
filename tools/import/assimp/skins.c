/* Assimp lists weights bone by bone; the scene lists them point by point. */
#include "tools/import/assimp/convert.h"

#include <string.h>

typedef struct loose_weight {
    uint32_t point;
    scene_influence influence;
} loose_weight;

typedef struct skin_reader {
    assimp_import *import;
    scene_mesh *mesh;
    uint32_t weight_count;
    loose_weight *weights;
} skin_reader;

static bool same_matrix(const affine *a, const affine *b) {
    for (int column = 0; column < 4; column++)
        if (vec3d_distance(affine_column(a, column), affine_column(b, column)) != 0)
            return false;
    return true;
}

/* Each part of a mesh repeats the bones that it shares with the others. */
static uint32_t find_binding(skin_reader *reader, scene_binding binding) {
    scene_mesh *mesh = reader->mesh;
    for (uint32_t i = 0; i < mesh->binding_count; i++)
        if (mesh->bindings[i].node == binding.node &&
            same_matrix(&mesh->bindings[i].inverse_bind, &binding.inverse_bind))
            return i;
    *ARENA_PUSH(&reader->import->result->memory, mesh->bindings, mesh->binding_count) = binding;
    return mesh->binding_count - 1;
}

static bool read_bone(skin_reader *reader, const struct aiBone *bone, uint32_t first_point,
                      uint32_t point_count) {
    assimp_import *import = reader->import;
    if (!bone->mNumWeights || !bone->mWeights)
        return true;
    uint32_t node = assimp_find_node(import, bone->mName.data);
    if (node == SCENE_NONE)
        return report_fail(import->log,
                           "mesh '%s' is skinned to '%s', which is not in the file; export the "
                           "skeleton together with the mesh",
                           reader->mesh->name, bone->mName.data);
    uint32_t binding =
        find_binding(reader, (scene_binding){node, assimp_matrix(&bone->mOffsetMatrix)});
    for (uint32_t i = 0; i < bone->mNumWeights; i++) {
        struct aiVertexWeight weight = bone->mWeights[i];
        if (weight.mVertexId >= point_count)
            return report_fail(import->log,
                               "mesh '%s' weights a vertex that is missing; export it again",
                               reader->mesh->name);
        *ARENA_PUSH(&import->scratch, reader->weights, reader->weight_count) =
            (loose_weight){first_point + weight.mVertexId, {binding, weight.mWeight}};
    }
    return true;
}

static affine rest_world(const scene *source, uint32_t node) {
    affine world = AFFINE_IDENTITY;
    for (; node != SCENE_NONE; node = source->nodes[node].parent) {
        affine local = affine_from_transform(&source->nodes[node].rest);
        world = affine_multiply(&local, &world);
    }
    return world;
}

/* Collada's bind shape has the weights given to it, and all of each vertex that has none. Its
 * matrix leads to the scene's space, as the joints' do; from there it follows the mesh's node. */
static void read_bind_shape(skin_reader *reader, const struct aiBone *bone, uint32_t first_weight,
                            uint32_t first_point, uint32_t point_count) {
    assimp_import *import = reader->import;
    affine world = rest_world(import->result, reader->mesh->node);
    affine shape = assimp_matrix(&bone->mOffsetMatrix);
    scene_binding own = {reader->mesh->node, AFFINE_IDENTITY};
    affine_invert(&world, &own.inverse_bind);
    own.inverse_bind = affine_multiply(&own.inverse_bind, &shape);
    bool *has_joint = ARENA_NEW(&import->scratch, bool, point_count);
    double *shares = ARENA_NEW(&import->scratch, double, point_count);
    for (uint32_t i = first_weight; i < reader->weight_count; i++)
        has_joint[reader->weights[i].point - first_point] = true;
    for (uint32_t i = 0; i < bone->mNumWeights; i++)
        if (bone->mWeights[i].mVertexId < point_count)
            shares[bone->mWeights[i].mVertexId] += bone->mWeights[i].mWeight;
    for (uint32_t i = 0; i < point_count; i++)
        if (!has_joint[i] || shares[i] > 0)
            *ARENA_PUSH(&import->scratch, reader->weights, reader->weight_count) = (loose_weight){
                first_point + i, {find_binding(reader, own), has_joint[i] ? shares[i] : 1}};
}

static void sort_by_point(const skin_reader *reader) {
    scene_mesh *mesh = reader->mesh;
    arena *memory = &reader->import->result->memory;
    uint32_t *first = ARENA_NEW(memory, uint32_t, (size_t)mesh->point_count + 1);
    mesh->first_influence = first;
    mesh->influences = ARENA_NEW(memory, scene_influence, reader->weight_count);
    for (uint32_t i = 0; i < reader->weight_count; i++)
        first[reader->weights[i].point]++;
    for (uint32_t point = 0; point < mesh->point_count; point++)
        first[point + 1] += first[point];
    for (uint32_t i = reader->weight_count; i--;)
        mesh->influences[--first[reader->weights[i].point]] = reader->weights[i].influence;
}

bool assimp_convert_skin(assimp_import *import, scene_mesh *mesh) {
    const struct aiNode *node = import->nodes[mesh->node].node;
    skin_reader reader = {.import = import, .mesh = mesh};
    uint32_t first_point = 0;
    for (uint32_t p = 0; p < node->mNumMeshes; p++) {
        const struct aiMesh *part = assimp_part(import, node, p);
        const struct aiBone *bind_shape = NULL;
        uint32_t first_weight = reader.weight_count;
        for (uint32_t i = 0; i < part->mNumBones; i++) {
            if (!strcmp(part->mBones[i]->mName.data, COLLADA_BIND_SHAPE))
                bind_shape = part->mBones[i];
            else if (!read_bone(&reader, part->mBones[i], first_point, part->mNumVertices))
                return false;
        }
        if (bind_shape)
            read_bind_shape(&reader, bind_shape, first_weight, first_point, part->mNumVertices);
        first_point += part->mNumVertices;
    }
    if (reader.weight_count)
        sort_by_point(&reader);
    return true;
}
