/* Models become nodes, parents first. */
#include "tools/import/fbx/convert.h"
#include "tools/import/fbx/document/transforms.h"

/* A model can also be connected to another's property, as the target of a camera is. */
static fbx_object *parent_of(const fbx_object *model) {
    for (const fbx_link *link = model->owners.first; link; link = link->next)
        if (!*link->property && fbx_is(link->object, "Model", NULL))
            return link->object;
    return NULL;
}

static scene_inheritance inheritance_of(const fbx_object *model) {
    double type = fbx_property_number(model, "InheritType", 1);
    if (type == 0)
        return SCENE_INHERIT_COMPONENTWISE;
    return type == 2 ? SCENE_INHERIT_WITHOUT_PARENT : SCENE_INHERIT_MATRIX;
}

static void add_node(fbx_import *import, fbx_object *model) {
    scene *result = import->result;
    const fbx_object *parent = parent_of(model);
    fbx_placement placement = fbx_read_placement(model);
    model->index = result->node_count;
    import->node_models[model->index] = model;
    *ARENA_PUSH(&result->memory, result->nodes, result->node_count) =
        (scene_node){.name = fbx_keep_text(import, model->name),
                     .parent = parent ? parent->index : SCENE_NONE,
                     .inheritance = inheritance_of(model),
                     .rest = fbx_local_transform(&placement)};
}

/* The children of a LOD group are its levels, in the order of their connections. */
static void mark_levels(fbx_import *import, uint32_t node) {
    const fbx_object *group = import->node_models[node];
    if (!fbx_is(group, "Model", "LodGroup") && !fbx_first_part(group, "NodeAttribute", "LodGroup"))
        return;
    uint32_t level = 0;
    FBX_EACH_PART (link, group, "Model", NULL) {
        scene_node *child = &import->result->nodes[link->object->index];
        if (child->parent != node || child->lod_group)
            continue;
        child->lod_group = node + 1;
        child->lod_level = level++;
    }
}

bool fbx_convert_nodes(fbx_import *import) {
    uint32_t count = import->objects.count;
    import->node_models = ARENA_NEW(&import->file.memory, const fbx_object *, count);
    fbx_object **waiting = ARENA_NEW(&import->file.memory, fbx_object *, count);
    for (uint32_t i = 0; i < count; i++) {
        fbx_object *model = &import->objects.all[i];
        if (!fbx_is(model, "Model", NULL))
            continue;
        uint32_t waiting_count = 0;
        for (; model && model->index == SCENE_NONE; model = parent_of(model)) {
            if (waiting_count == count)
                return fbx_fail_damaged(&import->file, "node", model->name,
                                        "is its own ancestor in a cyclic hierarchy");
            waiting[waiting_count++] = model;
        }
        while (waiting_count)
            add_node(import, waiting[--waiting_count]);
    }
    for (uint32_t i = 0; i < import->result->node_count; i++)
        mark_levels(import, i);
    return true;
}
