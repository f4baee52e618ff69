#include "tools/import/fbx/document/limits.h"

static const char *const limit_names[] = {"Translation", "Rotation", "Scaling"};

static void read_limit(const fbx_object *model, int term, bool is_upper, fbx_limits *found) {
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

fbx_limits fbx_read_limits(const fbx_object *model) {
    static const char *const switches[] = {"TranslationActive", "RotationActive", "ScalingActive"};
    fbx_limits found = {0};
    for (int term = FBX_TRANSLATION; term <= FBX_SCALING; term++) {
        found.ranges[term] = (box){BOX_EMPTY.max, BOX_EMPTY.min};
        if (fbx_property_number(model, switches[term], 0) != 0) {
            read_limit(model, term, false, &found);
            read_limit(model, term, true, &found);
        }
    }
    return found;
}

void fbx_check_limits(fbx_import *import, const fbx_object *model, const fbx_limits *allowed,
                      const fbx_placement *placement, const char *clip_name) {
    for (int term = FBX_TRANSLATION; term <= FBX_SCALING; term++)
        for (int axis = 0; axis < 3; axis++) {
            double value = placement->terms[term].at[axis];
            double excess = fmax(allowed->ranges[term].min.at[axis] - value,
                                 value - allowed->ranges[term].max.at[axis]);
            if (excess > FBX_NOTICEABLE_CHANGE && fbx_is_first_warning(import, FBX_WARNED_LIMITS))
                report_warn(import->file.log,
                            "node '%s' goes past its limit on %s %c %s, and limits are ignored; "
                            "bake the animation when exporting, or switch the limit off",
                            model->name, limit_names[term], "XYZ"[axis],
                            clip_name
                                ? arena_format(&import->file.memory, "in take '%s'", clip_name)
                                : "as saved");
        }
}
