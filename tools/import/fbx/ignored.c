#include "tools/import/fbx/ignored.h"

#define SPHERIC_ORDER 6
#define NOTICEABLE_CHANGE 0.01 /* in a property's own unit */

enum {
    WARNED_VISIBILITY = 1,
    WARNED_GEOMETRIC = 2,
    WARNED_LIMITS = 4,
    WARNED_QUATERNIONS = 8
};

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
    {"Model", "Patch", "patch surface", "convert it to polygons"}};

static bool is_first_warning(fbx_import *import, unsigned kind) {
    bool is_first = !(import->warned & kind);
    import->warned |= kind;
    return is_first;
}

static void warn_of_unread(const fbx_import *import) {
    for (size_t kind = 0; kind < COUNT_OF(unread); kind++) {
        for (uint32_t i = 0; i < import->objects.count; i++) {
            const fbx_object *object = &import->objects.all[i];
            if (!fbx_is(object, unread[kind].class_name, unread[kind].type))
                continue;
            report_warn(import->file.log, "%s '%s' and any like it are ignored; %s",
                        unread[kind].what, object->name, unread[kind].remedy);
            break;
        }
    }
}

static bool holds_mesh(const fbx_object *model) {
    return !strcmp(model->type, "Mesh") || fbx_first_part(model, "Geometry", "Mesh");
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
        import->hides_mesh[i] |= holds_mesh(import->node_models[i]);
        if (import->hides_mesh[i] && inherits_visibility(import, i))
            import->hides_mesh[result->nodes[i].parent] = true;
    }
}

/* On translation, rotation and scaling. */
typedef struct limits {
    bool has_any;
    box ranges[3];
} limits;

static const char *const limit_names[] = {"Translation", "Rotation", "Scaling"};

static void read_limit(const fbx_object *model, int term, bool is_upper, limits *found) {
    char name[32];
    size_t length = strlen(limit_names[term]);
    memcpy(name, limit_names[term], length);
    memcpy(name + length, is_upper ? "Max" : "Min", sizeof "Max");
    vec3d values = fbx_property_vector(model, name, vec3d_make(0, 0, 0));
    vec3d *side = is_upper ? &found->ranges[term].max : &found->ranges[term].min;
    name[length + 4] = 0;
    for (int axis = 0; axis < 3; axis++) {
        name[length + 3] = "XYZ"[axis];
        if (fbx_property_number(model, name, 0) != 0) {
            side->at[axis] = values.at[axis];
            found->has_any = true;
        }
    }
}

static limits read_limits(const fbx_object *model) {
    static const char *const switches[] = {"TranslationActive", "RotationActive", "ScalingActive"};
    limits found = {0};
    for (int term = FBX_TRANSLATION; term <= FBX_SCALING; term++) {
        found.ranges[term] = (box){BOX_EMPTY.max, BOX_EMPTY.min};
        if (fbx_property_number(model, switches[term], 0) != 0) {
            read_limit(model, term, false, &found);
            read_limit(model, term, true, &found);
        }
    }
    return found;
}

/* Tools disagree on whether a limit holds keys back or only guides IK, so none is applied. */
static void check_limits(fbx_import *import, const fbx_object *model, const limits *allowed,
                         const fbx_placement *placement, const char *clip_name) {
    for (int term = FBX_TRANSLATION; term <= FBX_SCALING; term++)
        for (int axis = 0; axis < 3; axis++) {
            double value = placement->terms[term].at[axis];
            double excess = fmax(allowed->ranges[term].min.at[axis] - value,
                                 value - allowed->ranges[term].max.at[axis]);
            if (excess > NOTICEABLE_CHANGE && is_first_warning(import, WARNED_LIMITS))
                report_warn(import->file.log,
                            "node '%s' goes past its limit on %s %c %s, and limits are ignored; "
                            "bake the animation when exporting, or switch the limit off",
                            model->name, limit_names[term], "XYZ"[axis],
                            clip_name
                                ? arena_format(&import->file.memory, "in take '%s'", clip_name)
                                : "as saved");
        }
}

void fbx_check_scene(fbx_import *import) {
    warn_of_unread(import);
    mark_hidden_meshes(import);
    find_mesh_hiders(import);
    for (uint32_t i = 0; import->file.source->wants_meshes && i < import->result->node_count; i++) {
        limits allowed = read_limits(import->node_models[i]);
        if (!allowed.has_any)
            continue;
        fbx_placement saved = fbx_read_placement(import->node_models[i]);
        check_limits(import, import->node_models[i], &allowed, &saved, NULL);
    }
}

static bool leaves_saved_value(fbx_import *import, const fbx_driver *driver, vec3d saved) {
    arena scratch = arena_beside(&import->file.memory);
    bool leaves = false;
    for (int axis = 0; axis < 3; axis++) {
        fbx_curve curve = fbx_read_curve(&import->file, driver->records[axis],
                                         import->ticks_per_second, &scratch);
        /* A layer that adds changes nothing with zero, or with one where it multiplies. */
        double still = driver->layer->blend == FBX_BLEND_ADD && curve.key_count ? curve.keys->value
                                                                                : saved.at[axis];
        for (uint32_t i = 0; i < curve.key_count; i++)
            leaves |= fabs(curve.keys[i].value - still) > NOTICEABLE_CHANGE;
    }
    arena_free(&scratch);
    return leaves;
}

void fbx_check_unused_driver(fbx_import *import, const fbx_object *owner, const char *property,
                             const fbx_driver *driver, const fbx_take *take) {
    if (!fbx_is(owner, "Model", NULL))
        return;
    bool hides = !strcmp(property, "Visibility") && import->hides_mesh[owner->index];
    bool shifts = !strncmp(property, "Geometric", strlen("Geometric")) && holds_mesh(owner);
    if (!hides && !shifts)
        return;
    double usual = hides || !strcmp(property, "GeometricScaling");
    vec3d saved = fbx_property_vector(owner, property, vec3d_make(usual, usual, usual));
    if (!leaves_saved_value(import, driver, saved))
        return;
    if (hides && is_first_warning(import, WARNED_VISIBILITY))
        report_warn(import->file.log,
                    "take '%s' keys the visibility of '%s', which is ignored here and elsewhere; "
                    "key its scale to zero instead, or hide the mesh from the engine",
                    take->name, owner->name);
    if (shifts && is_first_warning(import, WARNED_GEOMETRIC))
        report_warn(import->file.log,
                    "take '%s' keys the geometric transform of '%s', which is ignored here and "
                    "elsewhere; key the node itself instead",
                    take->name, owner->name);
}

/* With a key on every frame, how keys are joined makes no difference. */
static bool turns_between_far_keys(const fbx_curve *curve, const scene_clip *clip) {
    for (uint32_t i = 1; i < curve->key_count; i++) {
        const fbx_key *from = &curve->keys[i - 1];
        const fbx_key *to = &curve->keys[i];
        double shown = fmin(to->seconds, clip->start_seconds + clip->duration_seconds) -
                       fmax(from->seconds, clip->start_seconds);
        if (!(from->flags & FBX_KEY_CONSTANT) && shown > 0 &&
            (to->seconds - from->seconds) * clip->frames_per_second > 1.5 &&
            fabs(to->value - from->value) > NOTICEABLE_CHANGE)
            return true;
    }
    return false;
}

static void check_interpolation(fbx_import *import, const fbx_object *model,
                                const fbx_driver *driver, const scene_clip *clip) {
    if (fbx_property_number(model, "QuaternionInterpolate", 0) == 0 &&
        fbx_property_number(model, "RotationOrder", 0) != SPHERIC_ORDER)
        return;
    for (; driver; driver = driver->next)
        for (int axis = 0; driver->term == FBX_ROTATION && axis < 3; axis++)
            if (turns_between_far_keys(&driver->curves[axis], clip) &&
                is_first_warning(import, WARNED_QUATERNIONS))
                report_warn(import->file.log,
                            "node '%s' has quaternion interpolation, but in take '%s' its keys, "
                            "and any like them, are joined as Euler angles; bake the animation or "
                            "resample it as Euler when exporting",
                            model->name, clip->name);
}

void fbx_check_node_drivers(fbx_import *import, const fbx_object *model, const fbx_driver *drivers,
                            const scene_clip *clip) {
    check_interpolation(import, model, drivers, clip);
    limits allowed = read_limits(model);
    if (!allowed.has_any)
        return;
    fbx_placement saved = fbx_read_placement(model);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        fbx_placement placement = saved;
        fbx_apply_drivers(drivers, clip->start_seconds + scene_frame_seconds(clip, frame),
                          &placement);
        check_limits(import, model, &allowed, &placement, clip->name);
    }
}
