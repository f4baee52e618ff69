/* The file's objects, their properties, and the connections between them. */
#ifndef TOOLS_IMPORT_FBX_DOCUMENT_OBJECTS_H
#define TOOLS_IMPORT_FBX_DOCUMENT_OBJECTS_H

#include "tools/import/fbx/syntax/record.h"

/* One end of a connection, seen from the other. */
typedef struct fbx_link {
    struct fbx_object *object;
    const char *property; /* of the owner, which the part drives; or "" */
    struct fbx_link *next;
} fbx_link;

/* In the file's order. */
typedef struct fbx_links {
    fbx_link *first;
    fbx_link *last;
} fbx_links;

typedef struct fbx_object {
    const char *name; /* without its class */
    const char *type; /* as "Mesh" for a Geometry, or "Skin" for a Deformer */
    const fbx_record *record;
    const fbx_record *properties;
    const fbx_record *defaults; /* the properties of its class's template */
    fbx_links parts;            /* what is connected to it */
    fbx_links owners;           /* what it is connected to */

    /* What it has become in the scene. */
    uint32_t index; /* of its node, material or texture; or SCENE_NONE */
    uint32_t first_morph;
    uint32_t morph_count;
} fbx_object;

typedef struct fbx_objects {
    uint32_t count;
    fbx_object *all;    /* in the file's order */
    fbx_object **by_id; /* sorted */
} fbx_objects;

bool fbx_read_objects(fbx_file *file, fbx_objects *objects);

/* The object that a record's value names: by number, or before 7000 by "Class::name". Or NULL. */
fbx_object *fbx_find_object(const fbx_objects *objects, const fbx_record *record, uint32_t index);

/* A NULL `type` is any. */
bool fbx_is(const fbx_object *object, const char *class_name, const char *type);
/* The first link, from this one on, to such an object; or NULL. */
const fbx_link *fbx_seek(const fbx_link *link, const char *class_name, const char *type);
#define FBX_EACH_PART(link, owner, class_name, type)                                               \
    for (const fbx_link *(link) = fbx_seek((owner)->parts.first, class_name, type); (link);        \
         (link) = fbx_seek((link)->next, class_name, type))
fbx_object *fbx_first_part(const fbx_object *owner, const char *class_name, const char *type);

/* The record that lists the properties of `record`, in either layout; or NULL. */
const fbx_record *fbx_properties_of(const fbx_record *record);
/* The object's own property, else its template's, else NULL. */
const fbx_record *fbx_property(const fbx_object *object, const char *name);
/* Where a property's values begin, after its name, types and flags. */
uint32_t fbx_property_start(const fbx_record *property);
double fbx_property_number(const fbx_object *object, const char *name, double fallback);
vec3d fbx_property_vector(const fbx_object *object, const char *name, vec3d fallback);

#endif
