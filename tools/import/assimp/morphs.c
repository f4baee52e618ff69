/* Morph targets. Assimp gives each as a whole moved copy of its mesh. */
#include "tools/import/assimp/convert.h"

#include <string.h>

static const char *morph_name(assimp_import *import, uint32_t node, uint32_t target,
                              const char *name) {
    arena *memory = &import->result->memory;
    if (!*name)
        return arena_format(memory, "%s.%u", import->result->nodes[node].name, target);
    /* An FBX target comes as "channel.shape", which are usually the same. */
    size_t half = strlen(name) / 2;
    if (source_is_fbx(import->source) && name[half] == '.' && !strncmp(name, name + half + 1, half))
        name += half + 1;
    return arena_format(memory, "%s", name);
}

void assimp_convert_morphs(assimp_import *import) {
    scene *result = import->result;
    for (uint32_t i = 0; i < result->node_count; i++) {
        assimp_node *owner = &import->nodes[i];
        owner->first_morph = result->morph_count;
        for (uint32_t p = 0; owner->node && p < owner->node->mNumMeshes; p++) {
            const struct aiMesh *part = assimp_part(import, owner->node, p);
            for (; owner->morph_count < part->mNumAnimMeshes; owner->morph_count++) {
                const struct aiAnimMesh *target = part->mAnimMeshes[owner->morph_count];
                /* For FBX, Assimp's weight is that of the in-between, not the one saved. */
                *ARENA_PUSH(&result->memory, result->morphs, result->morph_count) =
                    (scene_morph){morph_name(import, i, owner->morph_count, target->mName.data),
                                  source_is_fbx(import->source) ? 0 : target->mWeight};
            }
        }
    }
}

static vec3d difference(const struct aiVector3D *moved, const struct aiVector3D *base,
                        uint32_t vertex, bool relative) {
    if (!moved || !base)
        return vec3d_make(0, 0, 0);
    vec3d value = assimp_vector(moved[vertex]);
    return relative ? value : vec3d_subtract(value, assimp_vector(base[vertex]));
}

void assimp_append_deltas(scene_shape *shape, const struct aiMesh *part,
                          const struct aiAnimMesh *target, uint32_t first_point, bool is_relative) {
    for (uint32_t i = 0; i < part->mNumVertices; i++) {
        vec3d move = difference(target->mVertices, part->mVertices, i, is_relative);
        vec3d turn = difference(is_relative ? NULL : target->mNormals, part->mNormals, i, false);
        if (vec3d_length(move) == 0 && !(vec3d_length(turn) > 0))
            continue;
        shape->points[shape->point_count] = first_point + i;
        shape->position_deltas[shape->point_count] = move;
        shape->normal_deltas[shape->point_count++] = turn;
    }
}

/* False if the target has other vertices than the mesh. */
static bool find_deltas(assimp_import *import, const assimp_node *owner, uint32_t target,
                        scene_shape *found) {
    uint32_t first_point = 0;
    for (uint32_t p = 0; p < owner->node->mNumMeshes; p++) {
        const struct aiMesh *part = assimp_part(import, owner->node, p);
        if (target < part->mNumAnimMeshes) {
            if (part->mAnimMeshes[target]->mNumVertices != part->mNumVertices)
                return false;
            assimp_append_deltas(found, part, part->mAnimMeshes[target], first_point,
                                 part->mMethod == aiMorphingMethod_MORPH_RELATIVE);
        }
        first_point += part->mNumVertices;
    }
    return true;
}

bool assimp_convert_shapes(assimp_import *import, scene_mesh *mesh) {
    const assimp_node *owner = &import->nodes[mesh->node];
    arena *memory = &import->result->memory;
    uint32_t room = owner->morph_count ? mesh->point_count : 0;
    scene_shape found = {.points = ARENA_NEW(&import->scratch, uint32_t, room),
                         .position_deltas = ARENA_NEW(&import->scratch, vec3d, room),
                         .normal_deltas = ARENA_NEW(&import->scratch, vec3d, room)};
    for (uint32_t target = 0; target < owner->morph_count; target++) {
        found.point_count = 0;
        if (import->collada
                ? !assimp_find_collada_deltas(import, mesh, owner->first_morph + target, &found)
                : !find_deltas(import, owner, target, &found))
            return report_fail(import->log,
                               "a morph target of mesh '%s' has another number of vertices than "
                               "the mesh; make them match",
                               mesh->name);
        uint32_t count = found.point_count;
        *ARENA_PUSH(memory, mesh->shapes, mesh->shape_count) = (scene_shape){
            .morph = owner->first_morph + target,
            .full_weight = 1,
            .point_count = count,
            .points = arena_copy(memory, found.points, count, sizeof(uint32_t)),
            .position_deltas = arena_copy(memory, found.position_deltas, count, sizeof(vec3d)),
            .normal_deltas = arena_copy(memory, found.normal_deltas, count, sizeof(vec3d))};
    }
    return true;
}
