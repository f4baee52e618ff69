#include "tools/import/fbx/materials/settings.h"

#include "tools/base/ascii.h"

bool fbx_name_matches(const char *property, const char *name) {
    if (!name)
        return false;
    size_t length = strlen(property);
    size_t name_length = strlen(name);
    size_t start = strchr(name, '|') && length > name_length ? length - name_length : 0;
    return ascii_same(property + start, name);
}

const fbx_record *fbx_setting(const fbx_object *object, const char *name) {
    if (!name)
        return NULL;
    if (!strchr(name, '|'))
        return fbx_property(object, name);
    const fbx_record *property = object->properties ? object->properties->first_child : NULL;
    while (property && !fbx_name_matches(fbx_text(property, 0), name))
        property = property->next;
    return property;
}

double fbx_setting_number(const fbx_object *object, const char *name, double fallback) {
    const fbx_record *property = fbx_setting(object, name);
    return fbx_number(property, fbx_property_start(property), fallback);
}

vec3d fbx_setting_vector(const fbx_object *object, const char *name, vec3d fallback) {
    const fbx_record *property = fbx_setting(object, name);
    uint32_t start = fbx_property_start(property);
    uint32_t step = property && property->value_count > start + 1;
    for (uint32_t axis = 0; axis < 3; axis++)
        fallback.at[axis] = fbx_number(property, start + axis * step, fallback.at[axis]);
    return fallback;
}

const char *fbx_setting_text(const fbx_object *object, const char *name) {
    const fbx_record *property = fbx_setting(object, name);
    return fbx_text(property, fbx_property_start(property));
}

/* Stingray's TEX_ao_map has use_ao_map, Arnold's color.shader has color.connected, and 3ds Max's
 * bump_map has bump_map_on. */
static const char *switch_of(const char *slot, arena *memory) {
    const char *stingray = strstr(slot, "|TEX_");
    const char *arnold = strstr(slot, ".shader");
    if (stingray)
        return arena_format(memory, "%.*s|use_%s", (int)(stingray - slot), slot,
                            stingray + strlen("|TEX_"));
    if (arnold)
        return arena_format(memory, "%.*s.connected", (int)(arnold - slot), slot);
    return arena_format(memory, "%s_on", slot);
}

bool fbx_is_live_map(fbx_import *import, const fbx_object *owner, const fbx_link *link) {
    if (!fbx_is(link->object, "Texture", NULL) && !fbx_is(link->object, "LayeredTexture", NULL) &&
        !fbx_is(link->object, "ProceduralTexture", NULL))
        return false;
    return fbx_property_number(owner, switch_of(link->property, &import->file.memory), 1) != 0;
}

const fbx_link *fbx_map_in_slot(fbx_import *import, const fbx_object *owner, const char *slot) {
    const fbx_link *link = owner->parts.first;
    while (link &&
           !(fbx_name_matches(link->property, slot) && fbx_is_live_map(import, owner, link)))
        link = link->next;
    return link;
}
