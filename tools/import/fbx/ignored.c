/* What shows in the authoring tool, and will not here. Each kind gets one warning a file. */
#include "tools/import/fbx/convert.h"
#include "tools/import/fbx/document/limits.h"

static const struct {
    const char *class_name;
    const char *type;
    const char *what;
    const char *remedy;
} unread[] = {
    {"Constraint", "Parent-Child", "constraint", "bake the animation when exporting"},
    {"Constraint", "Position From Positions", "constraint", "bake the animation when exporting"},
    {"Constraint", "Rotation From Rotations", "constraint", "bake the animation when exporting"},
    {"Constraint", "Scale From Scales", "constraint", "bake the animation when exporting"},
    {"Constraint", "Aim", "constraint", "bake the animation when exporting"},
    {"Constraint", "Single Chain IK", "constraint", "bake the animation when exporting"},
    {"Deformer", "VertexCacheDeformer", "point cache", "animate with joints or blend shapes"},
    {"Model", "NurbsSurface", "NURBS surface", "convert it to polygons"},
    {"Model", "TrimNurbsSurface", "NURBS surface", "convert it to polygons"},
    {"Model", "Nurb", "NURBS surface", "convert it to polygons"},
    {"Model", "Subdiv", "subdivision surface", "convert it to polygons"},
    {"Model", "Patch", "patch surface", "convert it to polygons"}};

static void warn_of_unread(fbx_import *import) {
    for (size_t kind = 0; kind < COUNT_OF(unread); kind++) {
        for (uint32_t i = 0; i < import->objects.count; i++) {
            const fbx_object *object = &import->objects.all[i];
            if (!fbx_is(object, unread[kind].class_name, unread[kind].type))
                continue;
            if (fbx_is_first_loss(import, unread[kind].what))
                report_warn(import->file.log, "%s '%s' and any like it are ignored; %s",
                            unread[kind].what, object->name, unread[kind].remedy);
            break;
        }
    }
}

static bool inherits_visibility(const fbx_import *import, uint32_t node) {
    return import->result->nodes[node].parent != SCENE_NONE &&
           fbx_property_number(import->node_models[node], "Visibility Inheritance", 1) != 0;
}

/* Visibility passes down the hierarchy. `Show` is the node's own. */
static void mark_hidden_meshes(fbx_import *import) {
    const scene *result = import->result;
    bool *is_invisible = ARENA_NEW(&import->file.memory, bool, result->node_count);
    for (uint32_t i = 0; i < result->node_count; i++)
        is_invisible[i] = fbx_property_number(import->node_models[i], "Visibility", 1) <= 0 ||
                          (inherits_visibility(import, i) && is_invisible[result->nodes[i].parent]);
    for (uint32_t i = 0; i < result->mesh_count; i++) {
        uint32_t node = result->meshes[i].node;
        result->meshes[i].is_hidden =
            is_invisible[node] || fbx_property_number(import->node_models[node], "Show", 1) == 0;
    }
}

static void find_mesh_hiders(fbx_import *import) {
    const scene *result = import->result;
    import->hides_mesh = ARENA_NEW(&import->file.memory, bool, result->node_count);
    for (uint32_t i = result->node_count; i-- > 0;) {
        import->hides_mesh[i] |= fbx_holds_mesh(import->node_models[i]);
        if (import->hides_mesh[i] && inherits_visibility(import, i))
            import->hides_mesh[result->nodes[i].parent] = true;
    }
}

void fbx_check_scene(fbx_import *import) {
    warn_of_unread(import);
    mark_hidden_meshes(import);
    find_mesh_hiders(import);
    for (uint32_t i = 0; import->file.source->wants_meshes && i < import->result->node_count; i++) {
        fbx_limits allowed = fbx_read_limits(import->node_models[i]);
        if (!allowed.has_any)
            continue;
        fbx_placement saved = fbx_read_placement(import->node_models[i]);
        fbx_check_limits(import, import->node_models[i], &allowed, &saved, NULL);
    }
}
