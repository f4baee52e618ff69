/* The hierarchy, and the units and axes that it is in. */
#include "tools/import/assimp/convert.h"

#include "tools/scene/limits.h"
#include "tools/scene/shear.h"
#include "tools/scene/space.h"

#include <string.h>

static bool add_branch(assimp_import *import, const struct aiNode *node, uint32_t parent,
                       uint32_t depth) {
    scene *result = import->result;
    if (import->collada && !strcmp(node->mName.data, COLLADA_STAND_IN)) {
        import->stand_ins = node;
        return true;
    }
    if (depth > SCENE_MAX_DEPTH || result->node_count > SCENE_MAX_NODES)
        return report_fail(import->log,
                           "its hierarchy is cyclic, or over the limit of %u levels or %u nodes; "
                           "export a simpler scene",
                           SCENE_MAX_DEPTH, SCENE_MAX_NODES);
    for (uint32_t i = 0; i < node->mNumMeshes; i++)
        if (node->mMeshes[i] >= import->from->mNumMeshes)
            return report_fail(import->log, "node '%s' has a mesh that is missing; export it again",
                               node->mName.data);
    uint32_t known = result->node_count;
    affine local = assimp_matrix(&node->mTransformation);
    uint32_t index = shear_add_node(result, assimp_text(import, &node->mName), parent, &local);
    while (known <= index)
        *ARENA_PUSH(&import->scratch, import->nodes, known) = (assimp_node){0};
    import->nodes[index].node = node;
    for (uint32_t i = 0; i < node->mNumChildren; i++)
        if (!add_branch(import, node->mChildren[i], index, depth + 1))
            return false;
    return true;
}

/* Assimp puts one node above the file's roots, and there it converts the units and axes. Keeping
 * it would make a file's roots differ with its format. */
static bool root_is_invented(const assimp_import *import) {
    const struct aiNode *root = import->from->mRootNode;
    if (root->mNumMeshes)
        return false;
    if (source_is_fbx(import->source))
        return true;
    affine matrix = assimp_matrix(&root->mTransformation);
    if (affine_distortion(&matrix) > 1e-5 || !(affine_determinant(&matrix) > 0) ||
        vec3d_length(affine_column(&matrix, 3)) > 0)
        return false;
    return import->source->format == SOURCE_COLLADA || root->mName.data[0] == '<' ||
           root->mName.data[0] == '$';
}

bool assimp_convert_nodes(assimp_import *import) {
    const struct aiNode *root = import->from->mRootNode;
    scene *result = import->result;
    import->dropped_root = root_is_invented(import);
    if (!import->dropped_root && !add_branch(import, root, SCENE_NONE, 1))
        return false;
    for (uint32_t i = 0; import->dropped_root && i < root->mNumChildren; i++)
        if (!add_branch(import, root->mChildren[i], SCENE_NONE, 1))
            return false;
    import->node_names = NAME_LIST_OF(result->nodes, result->node_count, &import->scratch);
    return true;
}

uint32_t assimp_find_node(assimp_import *import, const char *name) {
    name_list found = name_list_find(import->node_names, name);
    if (found.count > 1) {
        const char *cause =
            arena_format(&import->scratch, "%u nodes are named '%s'", found.count, name);
        if (!report_find(import->log, REPORT_WARNING, cause))
            report_warn(import->log,
                        "%s, and this format refers to them by name, so the first takes all their "
                        "weights and keys; give each a name of its own",
                        cause);
    }
    return found.count ? found.entries[0].index : SCENE_NONE;
}

static double setting(const struct aiMetadata *settings, const char *key, double usual) {
    for (uint32_t i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0)
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return usual;
}

static vec3d fbx_axis(const struct aiMetadata *settings, const char *key, const char *sign_key,
                      int usual) {
    double axis = setting(settings, key, usual);
    return vec3d_scale(vec3d_make(axis == 0, axis == 1, axis == 2),
                       setting(settings, sign_key, 1) < 0 ? -1 : 1);
}

static transform dropped_root(const assimp_import *import) {
    affine matrix = assimp_matrix(&import->from->mRootNode->mTransformation);
    return affine_to_transform(&matrix);
}

double assimp_meters_per_unit(const assimp_import *import) {
    if (source_is_fbx(import->source))
        return setting(import->from->mMetaData, "UnitScaleFactor", 1) / 100;
    return import->dropped_root ? dropped_root(import).scale.x : 1;
}

/* What Assimp's root holds for FBX depends on its version, so the file's settings decide. */
static bool convert_fbx_space(assimp_import *import) {
    const struct aiMetadata *settings = import->from->mMetaData;
    double meters = assimp_meters_per_unit(import);
    vec3d right = fbx_axis(settings, "CoordAxis", "CoordAxisSign", 0);
    vec3d up = fbx_axis(settings, "UpAxis", "UpAxisSign", 1);
    vec3d front = fbx_axis(settings, "FrontAxis", "FrontAxisSign", 2);
    if (!(meters > 0) || vec3d_dot(right, vec3d_cross(up, front)) == 0)
        return report_fail(import->log, "states impossible units or axes; export it again");
    scene_scale_lengths(import->result, meters);
    scene_convert_axes(import->result, right, up, front);
    return true;
}

bool assimp_convert_space(assimp_import *import) {
    if (source_is_fbx(import->source))
        return convert_fbx_space(import);
    if (import->dropped_root) {
        scene_scale_lengths(import->result, assimp_meters_per_unit(import));
        scene_turn_roots(import->result, dropped_root(import).rotation);
    }
    return true;
}
