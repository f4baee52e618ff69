/* Morph targets. Assimp gives each as a whole moved copy of its mesh. */
#include "tools/import/assimp/convert.h"

#include "tools/scene/tidy/shapes.h"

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

static vec3d move_of(const struct aiMesh *part, const struct aiAnimMesh *target, uint32_t vertex,
                     bool is_relative) {
    if (!target->mVertices)
        return vec3d_make(0, 0, 0);
    vec3d value = assimp_vector(target->mVertices[vertex]);
    return is_relative ? value : vec3d_subtract(value, assimp_vector(part->mVertices[vertex]));
}

/* Assimp fills in NaN where a direction has no meaning. */
static vec3d turn_of(const struct aiVector3D *base, const struct aiVector3D *turned,
                     uint32_t vertex) {
    vec3d delta = vec3d_subtract(assimp_vector(turned[vertex]), assimp_vector(base[vertex]));
    double length = vec3d_length(assimp_vector(base[vertex]));
    return length > 0 && isfinite(vec3d_length(delta)) ? vec3d_scale(delta, 1 / length)
                                                       : vec3d_make(0, 0, 0);
}

void assimp_append_deltas(assimp_import *import, scene_shape *shape, const struct aiMesh *part,
                          const struct aiAnimMesh *target, uint32_t first_point, bool is_relative) {
    /* An FBX shape's normals are of no use: see fbx/mesh/shapes.c. */
    bool is_whole = !is_relative && !source_is_fbx(import->source);
    bool has_normals = is_whole && part->mNormals && target->mNormals;
    bool has_tangents = is_whole && part->mNormals && part->mTangents && target->mTangents;
    if (!has_normals || !has_tangents)
        *ARENA_PUSH(&import->result->memory, shape->gaps, shape->gap_count) = (scene_shape_gap){
            first_point, first_point + part->mNumVertices, !has_normals, !has_tangents};
    const vec3d none = {{0, 0, 0}};
    for (uint32_t i = 0; i < part->mNumVertices; i++)
        shapes_add_point(shape, first_point + i, move_of(part, target, i, is_relative),
                         has_normals ? turn_of(part->mNormals, target->mNormals, i) : none,
                         has_tangents ? turn_of(part->mTangents, target->mTangents, i) : none);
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
            assimp_append_deltas(import, found, part, part->mAnimMeshes[target], first_point,
                                 part->mMethod == aiMorphingMethod_MORPH_RELATIVE);
        }
        first_point += part->mNumVertices;
    }
    return true;
}

bool assimp_convert_shapes(assimp_import *import, scene_mesh *mesh) {
    const assimp_node *owner = &import->nodes[mesh->node];
    arena *memory = &import->result->memory;
    scene_shape room =
        shapes_make_room(owner->morph_count ? mesh->point_count : 0, &import->scratch);
    for (uint32_t target = 0; target < owner->morph_count; target++) {
        scene_shape found = room;
        found.morph = owner->first_morph + target;
        if (import->collada
                ? !assimp_find_collada_deltas(import, mesh, owner->first_morph + target, &found)
                : !find_deltas(import, owner, target, &found))
            return report_fail(import->log,
                               "a morph target of mesh '%s' has another number of vertices than "
                               "the mesh; make them match",
                               mesh->name);
        shapes_add(mesh, &found, memory);
    }
    return true;
}
