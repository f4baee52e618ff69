/* The hierarchy of the scene that the file shows, and the morphs of each node's mesh. */
#include "tools/import/gltf/document.h"

#include "tools/scene/limits.h"
#include "tools/scene/shear.h"

static bool add_morphs(gltf_document *document, const json_t *node, gltf_node *placed) {
    scene *result = document->result;
    const gltf_mesh *measured = gltf_mesh_of(document, node);
    const json_t *mesh = gltf_follow(document, "meshes", node, "mesh");
    const json_t *names = json_object_get(json_object_get(mesh, "extras"), "targetNames");
    const json_t *weights = json_object_get(node, "weights");
    weights = weights ? weights : json_object_get(mesh, "weights");
    placed->first_morph = result->morph_count;
    placed->morph_count = measured ? measured->size.targets : 0;
    if (placed->morph_count > GLTF_MAX_MORPHS - result->morph_count)
        return report_fail(document->log, "has over %u morph targets, the limit; export less",
                           GLTF_MAX_MORPHS);
    for (uint32_t i = 0; i < placed->morph_count; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        *ARENA_PUSH(&result->memory, result->morphs, result->morph_count) = (scene_morph){
            name ? arena_format(&result->memory, "%s", name)
                 : arena_format(&result->memory, "%s.%u", result->nodes[placed->index].name, i),
            json_number_value(json_array_get(weights, i))};
    }
    return true;
}

static uint32_t add_node(gltf_document *document, uint32_t number, uint32_t parent) {
    scene *result = document->result;
    const json_t *node = json_array_get(gltf_list(document, "nodes"), number);
    const char *name = *gltf_text(node, "name") ? gltf_name(document, node)
                                                : arena_format(&result->memory, "node_%u", number);
    if (json_object_get(node, "matrix")) {
        double numbers[16] = {0};
        gltf_numbers(node, "matrix", numbers, 16);
        affine matrix = gltf_matrix(numbers);
        return shear_add_node(result, name, parent, &matrix);
    }
    scene_node added = {.name = name, .parent = parent, .rest = TRANSFORM_IDENTITY};
    gltf_numbers(node, "translation", added.rest.translation.at, 3);
    gltf_numbers(node, "rotation", added.rest.rotation.at, 4);
    gltf_numbers(node, "scale", added.rest.scale.at, 3);
    *ARENA_PUSH(&result->memory, result->nodes, result->node_count) = added;
    return result->node_count - 1;
}

static bool add_branch(gltf_document *document, uint32_t number, const gltf_node *parent,
                       uint32_t depth) {
    if (depth > SCENE_MAX_DEPTH)
        return report_fail(document->log, "has over %u levels of nodes, the limit; flatten it",
                           SCENE_MAX_DEPTH);
    const json_t *node = json_array_get(gltf_list(document, "nodes"), number);
    const json_t *children = json_object_get(node, "children");
    gltf_node *placed = &document->nodes[number];
    placed->index = add_node(document, number, parent->index);
    placed->is_hidden =
        parent->is_hidden ||
        json_is_false(json_object_get(gltf_extension(node, GLTF_VISIBILITY), "visible"));
    if (!add_morphs(document, node, placed))
        return false;
    for (size_t i = 0; i < json_array_size(children); i++)
        if (!add_branch(document, gltf_whole(json_array_get(children, i)), placed, depth + 1))
            return false;
    return true;
}

static bool find_parents(gltf_document *document, uint32_t *parents, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        parents[i] = SCENE_NONE;
        document->nodes[i].index = SCENE_NONE;
    }
    for (uint32_t i = 0; i < count; i++) {
        const json_t *children =
            json_object_get(json_array_get(gltf_list(document, "nodes"), i), "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            uint32_t child = gltf_whole(json_array_get(children, k));
            if (child >= count)
                return gltf_refuse(document, "a node has a child that does not exist");
            if (parents[child] != SCENE_NONE)
                return gltf_refuse(document, "its hierarchy is cyclic, or a node has two parents");
            parents[child] = i;
        }
    }
    return true;
}

/* Adds the whole tree that holds the node, unless it is there already. */
static bool add_tree(gltf_document *document, const uint32_t *parents, uint32_t count,
                     uint32_t number) {
    if (number >= count)
        return gltf_refuse(document, "a scene or skin lists a node that does not exist");
    if (document->nodes[number].index != SCENE_NONE)
        return true;
    for (uint32_t steps = 0; parents[number] != SCENE_NONE; number = parents[number])
        if (++steps > count)
            return gltf_refuse(document, "its hierarchy is cyclic");
    return add_branch(document, number, &(gltf_node){.index = SCENE_NONE}, 1);
}

static bool add_trees(gltf_document *document, const uint32_t *parents, uint32_t count,
                      const json_t *numbers) {
    for (size_t i = 0; i < json_array_size(numbers); i++)
        if (!add_tree(document, parents, count, gltf_whole(json_array_get(numbers, i))))
            return false;
    return true;
}

/* MSFT_lod lists the nodes that take a node's place, from fine to coarse. They are in no scene, and
 * stand beside it. */
static bool add_levels(gltf_document *document, const uint32_t *parents, uint32_t count,
                       uint32_t number) {
    const json_t *node = json_array_get(gltf_list(document, "nodes"), number);
    const json_t *ids = json_object_get(gltf_extension(node, "MSFT_lod"), "ids");
    scene *result = document->result;
    uint32_t full = document->nodes[number].index;
    if (full == SCENE_NONE || !json_array_size(ids) || result->nodes[full].lod_group)
        return true;
    result->nodes[full].lod_group = full + 1;
    gltf_node parent = {.index = SCENE_NONE};
    if (parents[number] != SCENE_NONE)
        parent = document->nodes[parents[number]];
    for (uint32_t i = 0; i < json_array_size(ids); i++) {
        uint32_t id = gltf_whole(json_array_get(ids, i));
        if (id >= count || id == number)
            return gltf_refuse(document, "MSFT_lod lists its own node, or one that does not exist");
        bool is_loose = parents[id] == SCENE_NONE && document->nodes[id].index == SCENE_NONE;
        if (!(is_loose ? add_branch(document, id, &parent, 1)
                       : add_tree(document, parents, count, id)))
            return false;
        scene_node *level = &result->nodes[document->nodes[id].index];
        if (!level->lod_group) {
            level->lod_group = full + 1;
            level->lod_level = i + 1;
        }
    }
    return true;
}

bool gltf_convert_nodes(gltf_document *document) {
    const json_t *nodes = gltf_list(document, "nodes");
    const json_t *scenes = gltf_list(document, "scenes");
    const json_t *shown = json_array_get(scenes, gltf_member(document->root, "scene", 0));
    uint32_t count = (uint32_t)json_array_size(nodes);
    uint32_t *parents = ARENA_NEW(&document->scratch, uint32_t, count);
    document->nodes = ARENA_NEW(&document->scratch, gltf_node, count);
    if (json_array_size(scenes) > 1)
        report_note(document->log, "has %zu scenes; only its default one is read",
                    json_array_size(scenes));
    if (!find_parents(document, parents, count) ||
        !add_trees(document, parents, count, json_object_get(shown, "nodes")))
        return false;
    for (uint32_t i = 0; !shown && i < count; i++)
        if (!add_tree(document, parents, count, i))
            return false;
    for (uint32_t i = 0; i < count; i++)
        if (!add_levels(document, parents, count, i))
            return false;
    /* Some exporters leave the skeleton out of the scene. */
    bool *has_skeleton =
        ARENA_NEW(&document->scratch, bool, json_array_size(gltf_list(document, "skins")));
    for (uint32_t i = 0; i < count; i++) {
        const json_t *node = json_array_get(nodes, i);
        const json_t *skin = gltf_follow(document, "skins", node, "skin");
        uint32_t number = gltf_member(node, "skin", 0);
        if (!skin || document->nodes[i].index == SCENE_NONE || has_skeleton[number])
            continue;
        has_skeleton[number] = true;
        if (!add_trees(document, parents, count, json_object_get(skin, "joints")))
            return false;
    }
    return true;
}
