/* A Collada file's XML while it is mended, and the passes over it. */
#ifndef TOOLS_IMPORT_ASSIMP_COLLADA_DOCUMENT_H
#define TOOLS_IMPORT_ASSIMP_COLLADA_DOCUMENT_H

#include "tools/import/assimp/collada/mend.h"
#include "tools/import/assimp/collada/xml.h"
#include "tools/scene/names.h"

typedef struct collada_named {
    const char *id;
    xml_element *element;
} collada_named;

/* One number of a morph's weights, and where it is in the copy. */
typedef struct collada_weight {
    xml_element *source;
    uint32_t index;
    uint32_t stand_in;
    xml_element *translate;
} collada_weight;

typedef struct collada_document {
    const import_source *source;
    collada_copy *copy;
    arena *memory; /* for the copy */
    arena scratch;
    report *log;
    xml_element *root;
    collada_named *named; /* the file's own elements that have an id */
    name_list ids;
    xml_element *visual_scene; /* the one shown */
    xml_element *stand_ins;    /* their parent, once there is one */
    uint32_t unnamed_count;
    uint32_t weight_count;
    collada_weight *weights;
    uint32_t loss_count;
    const char **losses; /* those that have had their warning */
} collada_document;

/* The numbers or names of a <source>: `count` items of `stride` each. */
typedef struct collada_array {
    uint32_t count;
    uint32_t stride;
    double *numbers;
    const char **words;
} collada_array;

void collada_index(collada_document *document);
/* The element with that id or URL, and that name unless NULL. Where ids repeat, the one beside
 * `user` wins. */
xml_element *collada_find(const collada_document *document, const char *url, const char *name,
                          xml_element *user);
/* The first element inside `top` with that sid, nearest first. */
xml_element *collada_find_sid(xml_element *top, const char *sid);
/* The <source> of one of an element's inputs, or NULL. */
xml_element *collada_input(const collada_document *document, xml_element *user,
                           const char *semantic);
/* The element that holds a source's text. */
xml_element *collada_array_element(const collada_document *document, xml_element *source);
/* Without a source, or with less in it than it says, the count is 0. */
collada_array collada_read_array(collada_document *document, xml_element *source);
double collada_number(xml_element *element, const char *attribute, double usual);
const char **collada_split(const char *text, uint32_t *count, arena *memory);
/* How many numbers the element holds if it is one of a node's transforms, else 0. */
uint32_t collada_transform_width(xml_element *element);

/* Edits, which give up when memory runs out. `attribute` may be NULL. */
xml_element *collada_add(collada_document *document, xml_element *parent, const char *name,
                         const char *attribute, const char *value);
void collada_set(collada_document *document, xml_element *element, const char *attribute,
                 const char *value);
void collada_set_text(collada_document *document, xml_element *element, const char *text);
void collada_set_numbers(collada_document *document, xml_element *element, const double *numbers,
                         size_t count);

/* The "id/sid" of a transform in its node's stand-in, which is added if need be. */
const char *collada_stand_in_for(collada_document *document, xml_element *keyed);
/* These add a stand-in for no node, and give its one <translate>. The clock has no number. */
xml_element *collada_add_weight(collada_document *document);
xml_element *collada_add_clock(collada_document *document);
/* What Assimp will call the node. */
const char *collada_node_name(collada_document *document, xml_element *node);
/* NULL unless that number of the source is a weight of a morph that is shown. */
const collada_weight *collada_find_weight(const collada_document *document, xml_element *source,
                                          uint32_t index);

bool collada_mend_skins(collada_document *document);
bool collada_mend_morphs(collada_document *document);
/* Comes last: it removes elements that the index names. */
bool collada_mend_clips(collada_document *document);

#endif
