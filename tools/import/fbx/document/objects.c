#include "tools/import/fbx/document/objects.h"

#include <stdlib.h>
#include <string.h>

static bool is_id(const fbx_record *record, uint32_t index) {
    return record && index < record->value_count &&
           (record->values[index].kind == FBX_INTEGER || record->values[index].kind == FBX_TEXT);
}

static int compare_ids(const fbx_value *a, const fbx_value *b) {
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->kind == FBX_TEXT)
        return strcmp(a->text, b->text);
    return (a->integer > b->integer) - (a->integer < b->integer);
}

static int compare_objects(const void *left, const void *right) {
    const fbx_object *a = *(fbx_object *const *)left;
    const fbx_object *b = *(fbx_object *const *)right;
    int order = compare_ids(a->record->values, b->record->values);
    return order ? order : (a > b) - (a < b);
}

fbx_object *fbx_find_object(const fbx_objects *objects, const fbx_record *record, uint32_t index) {
    if (!is_id(record, index))
        return NULL;
    const fbx_value *id = &record->values[index];
    uint32_t low = 0;
    for (uint32_t high = objects->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_ids(objects->by_id[middle]->record->values, id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < objects->count && !compare_ids(objects->by_id[low]->record->values, id);
    return found ? objects->by_id[low] : NULL;
}

const fbx_record *fbx_properties_of(const fbx_record *record) {
    const fbx_record *properties = fbx_child(record, "Properties70");
    return properties ? properties : fbx_child(record, "Properties60");
}

static const fbx_record *find_template(const fbx_record *definitions, const char *class_name) {
    FBX_EACH_CHILD (definition, definitions, "ObjectType") {
        if (!strcmp(fbx_text(definition, 0), class_name))
            return fbx_properties_of(fbx_child(definition, "PropertyTemplate"));
    }
    return NULL;
}

static fbx_object make_object(const fbx_record *record, const fbx_record *definitions) {
    uint32_t name_index = record->values[0].kind == FBX_INTEGER;
    const char *name = fbx_text(record, name_index);
    const char *class_end = strstr(name, "::");
    return (fbx_object){.name = class_end ? class_end + 2 : name,
                        .type = fbx_text(record, name_index + 1),
                        .record = record,
                        .properties = fbx_properties_of(record),
                        .defaults = find_template(definitions, record->name),
                        .index = SCENE_NONE};
}

static void append_link(fbx_links *links, fbx_object *object, const char *property, arena *memory) {
    fbx_link *link = ARENA_NEW(memory, fbx_link, 1);
    *link = (fbx_link){object, property, NULL};
    *(links->last ? &links->last->next : &links->first) = link;
    links->last = link;
}

/* A connection is in both lists or neither, so the shorter one bounds the search. */
static bool is_connected(const fbx_object *part, const fbx_object *owner, const char *property) {
    const fbx_link *up = part->owners.first;
    for (const fbx_link *down = owner->parts.first; up && down; up = up->next, down = down->next)
        if ((up->object == owner && !strcmp(up->property, property)) ||
            (down->object == part && !strcmp(down->property, property)))
            return true;
    return false;
}

/* The first value says whether each end is an object or one of its properties, as in "OP". */
static void connect(const fbx_objects *objects, const fbx_record *connection, arena *memory) {
    const char *ends = fbx_text(connection, 0);
    if (strcmp(ends, "OO") != 0 && strcmp(ends, "OP") != 0)
        return;
    fbx_object *part = fbx_find_object(objects, connection, 1);
    fbx_object *owner = fbx_find_object(objects, connection, 2);
    if (!part || !owner)
        return;
    const char *property = ends[1] == 'P' ? fbx_text(connection, 3) : "";
    /* ZBrush repeats connections. Only what polygons pick by position counts each time. */
    bool is_positional = fbx_is(part, "Material", NULL) || fbx_is(part, "Texture", NULL);
    if (!is_positional && is_connected(part, owner, property))
        return;
    append_link(&owner->parts, part, property, memory);
    append_link(&part->owners, owner, property, memory);
}

bool fbx_read_objects(fbx_file *file, fbx_objects *objects) {
    const fbx_record *definitions = fbx_child(&file->root, "Definitions");
    const fbx_record *list = fbx_child(&file->root, "Objects");
    const fbx_record *connections = fbx_child(&file->root, "Connections");
    if (!list || !connections)
        return fbx_fail_truncated(file, list ? "it has no connections" : "it has no objects");
    size_t count = 0;
    for (const fbx_record *record = list->first_child; record; record = record->next)
        count++;
    objects->all = ARENA_NEW(&file->memory, fbx_object, count);
    objects->by_id = ARENA_NEW(&file->memory, fbx_object *, count);
    for (const fbx_record *record = list->first_child; record; record = record->next) {
        if (!is_id(record, 0))
            continue;
        objects->all[objects->count] = make_object(record, definitions);
        objects->by_id[objects->count] = &objects->all[objects->count];
        objects->count++;
    }
    qsort(objects->by_id, objects->count, sizeof(fbx_object *), compare_objects);
    for (const fbx_record *record = connections->first_child; record; record = record->next)
        connect(objects, record, &file->memory);
    return true;
}

bool fbx_is(const fbx_object *object, const char *class_name, const char *type) {
    return !strcmp(object->record->name, class_name) && (!type || !strcmp(object->type, type));
}

const fbx_link *fbx_seek(const fbx_link *link, const char *class_name, const char *type) {
    while (link && !fbx_is(link->object, class_name, type))
        link = link->next;
    return link;
}

fbx_object *fbx_first_part(const fbx_object *owner, const char *class_name, const char *type) {
    const fbx_link *link = fbx_seek(owner->parts.first, class_name, type);
    return link ? link->object : NULL;
}

static const fbx_record *find_property(const fbx_record *properties, const char *name) {
    const fbx_record *property = properties ? properties->first_child : NULL;
    while (property && strcmp(fbx_text(property, 0), name) != 0)
        property = property->next;
    return property;
}

const fbx_record *fbx_property(const fbx_object *object, const char *name) {
    const fbx_record *own = find_property(object->properties, name);
    return own ? own : find_property(object->defaults, name);
}

uint32_t fbx_property_start(const fbx_record *property) {
    return property && !strcmp(property->name, "P") ? 4 : 3;
}

double fbx_property_number(const fbx_object *object, const char *name, double fallback) {
    const fbx_record *property = fbx_property(object, name);
    return fbx_number(property, fbx_property_start(property), fallback);
}

vec3d fbx_property_vector(const fbx_object *object, const char *name, vec3d fallback) {
    const fbx_record *property = fbx_property(object, name);
    for (uint32_t axis = 0; axis < 3; axis++)
        fallback.at[axis] =
            fbx_number(property, fbx_property_start(property) + axis, fallback.at[axis]);
    return fallback;
}
