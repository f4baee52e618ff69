#include "tools/import/fbx/animation/user_properties.h"

static bool has_user_property(const fbx_object *owner, const char *name) {
    const fbx_record *property = fbx_property(owner, name);
    /* Its flags come just before its values. */
    return property && strchr(fbx_text(property, fbx_property_start(property) - 1), 'U');
}

fbx_drivers *fbx_find_user_drivers(const fbx_object *owner, const char *property, fbx_take *take) {
    bool is_node = fbx_is(owner, "Model", NULL) || fbx_is(owner, "NodeAttribute", NULL);
    if (!is_node || !has_user_property(owner, property))
        return NULL;
    for (uint32_t i = 0; i < take->user_property_count; i++) {
        fbx_user_property *known = &take->user_properties[i];
        if (known->owner == owner && !strcmp(known->name, property))
            return &known->drivers;
    }
    fbx_user_property *added =
        ARENA_PUSH(&take->memory, take->user_properties, take->user_property_count);
    *added = (fbx_user_property){.owner = owner, .name = property};
    return &added->drivers;
}

/* It goes by the file's nodes, not by those that a take keys, so that all takes agree. */
static const char *name_of(const fbx_import *import, const fbx_user_property *property) {
    const fbx_object *node = property->owner;
    if (!fbx_is(node, "Model", NULL) && node->owners.first)
        node = node->owners.first->object;
    arena *memory = &import->result->memory;
    for (uint32_t i = 0; i < import->objects.count; i++) {
        const fbx_object *other = &import->objects.all[i];
        if (other != property->owner &&
            !strcmp(other->record->name, property->owner->record->name) &&
            has_user_property(other, property->name))
            return arena_format(memory, "%s.%s", node->name, property->name);
    }
    return arena_format(memory, "%s", property->name);
}

static bool has_keys(const fbx_driver *driver, int axis) {
    while (driver && !fbx_has_keys(driver->records[axis]))
        driver = driver->next;
    return driver != NULL;
}

static void add_number(const fbx_track_maker *maker, const fbx_user_property *property, int axis,
                       const char *name) {
    /* Each number frees or keeps its own curves, so it has its own drivers too. */
    arena curves = arena_beside(maker->memory);
    fbx_driver *drivers = NULL;
    fbx_driver **link = &drivers;
    for (const fbx_driver *driver = property->drivers.first; driver; driver = driver->next) {
        *link = arena_copy(&curves, driver, 1, sizeof *driver);
        link = &(*link)->next;
    }
    fbx_read_driver_curves(maker->import, drivers, &curves);
    fbx_target target = {.drivers = drivers, .axis = axis};
    target.rest.terms[FBX_TRANSLATION] =
        fbx_property_vector(property->owner, property->name, vec3d_make(0, 0, 0));
    fbx_add_track(maker, (source_track){.kind = SOURCE_CURVE, .name = name}, target, &curves);
}

void fbx_add_user_tracks(const fbx_track_maker *maker, const fbx_take *take) {
    for (uint32_t i = 0; i < take->user_property_count; i++) {
        const fbx_user_property *property = &take->user_properties[i];
        const fbx_record *record = fbx_property(property->owner, property->name);
        bool is_vector = !isnan(fbx_number(record, fbx_property_start(record) + 1, NAN));
        const char *name = NULL;
        for (int axis = 0; axis < (is_vector ? 3 : 1); axis++) {
            if (!has_keys(property->drivers.first, axis))
                continue;
            name = name ? name : name_of(maker->import, property);
            add_number(
                maker, property, axis,
                is_vector ? arena_format(&maker->import->result->memory, "%s.%c", name, "xyz"[axis])
                          : name);
        }
    }
}
