#include "tools/import/fbx/animation/ignored_keys.h"

#include "tools/import/fbx/document/limits.h"

#define SPHERIC_ORDER 6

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
            leaves |= fabs(curve.keys[i].value - still) > FBX_NOTICEABLE_CHANGE;
    }
    arena_free(&scratch);
    return leaves;
}

static void check_material_keys(fbx_import *import, const fbx_object *owner, const char *property,
                                const fbx_driver *driver, const fbx_take *take) {
    if (import->warned & FBX_WARNED_MATERIAL_KEYS ||
        !leaves_saved_value(import, driver,
                            fbx_property_vector(owner, property, vec3d_make(0, 0, 0))))
        return;
    import->warned |= FBX_WARNED_MATERIAL_KEYS;
    report_warn(import->file.log,
                "take '%s' keys %s of '%s', and keys on materials and textures are ignored; key a "
                "user property of a node instead, and apply that curve in the engine",
                take->name, property, owner->name);
}

void fbx_check_unused_driver(fbx_import *import, const fbx_object *owner, const char *property,
                             const fbx_driver *driver, const fbx_take *take) {
    if (fbx_is(owner, "Material", NULL) || fbx_is(owner, "Texture", NULL) ||
        fbx_is(owner, "LayeredTexture", NULL))
        check_material_keys(import, owner, property, driver, take);
    if (!fbx_is(owner, "Model", NULL))
        return;
    bool hides = !strcmp(property, "Visibility") && import->hides_mesh[owner->index];
    bool shifts = !strncmp(property, "Geometric", strlen("Geometric")) && fbx_holds_mesh(owner);
    if (!hides && !shifts)
        return;
    double usual = hides || !strcmp(property, "GeometricScaling");
    vec3d saved = fbx_property_vector(owner, property, vec3d_make(usual, usual, usual));
    if (!leaves_saved_value(import, driver, saved))
        return;
    if (hides && fbx_is_first_warning(import, FBX_WARNED_VISIBILITY))
        report_warn(import->file.log,
                    "take '%s' keys the visibility of '%s', which is ignored here and elsewhere; "
                    "key its scale to zero instead, or hide the mesh from the engine",
                    take->name, owner->name);
    if (shifts && fbx_is_first_warning(import, FBX_WARNED_GEOMETRIC))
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
            fabs(to->value - from->value) > FBX_NOTICEABLE_CHANGE)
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
                fbx_is_first_warning(import, FBX_WARNED_QUATERNIONS))
                report_warn(import->file.log,
                            "node '%s' has quaternion interpolation, but in take '%s' its keys, "
                            "and any like them, are joined as Euler angles; bake the animation or "
                            "resample it as Euler when exporting",
                            model->name, clip->name);
}

void fbx_check_node_drivers(fbx_import *import, const fbx_object *model, const fbx_driver *drivers,
                            const scene_clip *clip) {
    check_interpolation(import, model, drivers, clip);
    fbx_limits allowed = fbx_read_limits(model);
    if (!allowed.has_any)
        return;
    fbx_placement saved = fbx_read_placement(model);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        fbx_placement placement = saved;
        fbx_apply_drivers(drivers, clip->start_seconds + scene_frame_seconds(clip, frame),
                          &placement);
        fbx_check_limits(import, model, &allowed, &placement, clip->name);
    }
}
