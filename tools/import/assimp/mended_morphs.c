/* The morph targets of a mended Collada file, from the meshes of its stand-ins. */
#include "tools/import/assimp/convert.h"

#include <string.h>

void assimp_convert_collada_morphs(assimp_import *import) {
    scene *result = import->result;
    const collada_copy *copy = import->collada;
    name_list users = NAME_LIST_OF(copy->morphs, copy->morph_count, &import->scratch);
    for (uint32_t node = 0; node < result->node_count; node++) {
        name_list own = name_list_find(users, result->nodes[node].name);
        import->nodes[node].first_morph = result->morph_count;
        import->nodes[node].morph_count = own.count;
        for (uint32_t i = 0; i < own.count; i++) {
            const collada_morph *morph = &copy->morphs[own.entries[i].index];
            uint32_t count = result->morph_count;
            *ARENA_PUSH(&import->scratch, import->collada_morphs, count) = *morph;
            *ARENA_PUSH(&result->memory, result->morphs, result->morph_count) =
                (scene_morph){arena_format(&result->memory, "%s", morph->name), morph->weight};
        }
    }
}

static const struct aiNode *find_stand_in(const assimp_import *import, uint32_t number) {
    for (uint32_t i = 0; import->stand_ins && i < import->stand_ins->mNumChildren; i++)
        if (assimp_stand_in_number(import, &import->stand_ins->mChildren[i]->mName) == number)
            return import->stand_ins->mChildren[i];
    return NULL;
}

/* The vertices of all of a node's parts in a row, since materials may split a target elsewhere
 * than its base. */
static struct aiAnimMesh join_parts(const assimp_import *import, const struct aiNode *node,
                                    arena *memory) {
    struct aiAnimMesh whole = {0};
    bool has_normals = true;
    for (uint32_t p = 0; node && p < node->mNumMeshes; p++) {
        whole.mNumVertices += assimp_part(import, node, p)->mNumVertices;
        has_normals &= assimp_part(import, node, p)->mNormals != NULL;
    }
    whole.mVertices = ARENA_NEW(memory, struct aiVector3D, whole.mNumVertices);
    whole.mNormals = has_normals ? ARENA_NEW(memory, struct aiVector3D, whole.mNumVertices) : NULL;
    for (uint32_t p = 0, at = 0; node && p < node->mNumMeshes; p++) {
        const struct aiMesh *part = assimp_part(import, node, p);
        for (uint32_t i = 0; i < part->mNumVertices; i++, at++) {
            whole.mVertices[at] = part->mVertices[i];
            if (has_normals)
                whole.mNormals[at] = part->mNormals[i];
        }
    }
    return whole;
}

bool assimp_find_collada_deltas(assimp_import *import, const scene_mesh *mesh, uint32_t morph,
                                scene_shape *found) {
    const collada_morph *from = &import->collada_morphs[morph];
    const struct aiNode *node = import->nodes[mesh->node].node;
    arena memory = arena_beside(&import->scratch);
    struct aiAnimMesh rest = join_parts(import, find_stand_in(import, from->stand_in), &memory);
    bool fits = true;
    for (uint32_t p = 0, first_point = 0; fits && p < node->mNumMeshes; p++) {
        const struct aiMesh *part = assimp_part(import, node, p);
        bool is_base = !strcmp(part->mName.data, from->base_mesh);
        fits = !is_base || part->mNumVertices <= rest.mNumVertices;
        if (is_base && fits) {
            assimp_append_deltas(import, found, part, &rest, first_point, from->is_relative);
            rest.mNumVertices -= part->mNumVertices;
            rest.mVertices += part->mNumVertices;
            rest.mNormals = rest.mNormals ? rest.mNormals + part->mNumVertices : NULL;
        }
        first_point += part->mNumVertices;
    }
    arena_free(&memory);
    return fits && !rest.mNumVertices;
}
