/* pugixml, from C. Assimp parses with it too, so both accept the same files. */
#ifndef TOOLS_IMPORT_ASSIMP_COLLADA_XML_H
#define TOOLS_IMPORT_ASSIMP_COLLADA_XML_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xml_document xml_document;
/* A NULL element may be passed anywhere: it has no name, text or relatives, and takes no edits. */
typedef struct xml_element xml_element;

/* NULL when memory runs out. Text loses the white space around it, and is not transcoded. */
xml_document *xml_parse(const char *text, size_t size_bytes);
void xml_release(void *document);
/* NULL if the text was not XML. */
xml_element *xml_root(xml_document *document);
/* Gives the size of the document as text, and writes that much unless `text` is NULL. */
size_t xml_print(const xml_document *document, char *text);

const char *xml_name(xml_element *element);
/* These two give "" for none. */
const char *xml_text(xml_element *element);
const char *xml_attribute(xml_element *element, const char *name);
xml_element *xml_parent(xml_element *element);
/* The first child, or the next sibling, with that name; or with any, if `name` is NULL. */
xml_element *xml_child(xml_element *element, const char *name);
xml_element *xml_sibling(xml_element *element, const char *name);
/* The same for what follows `element` in the text, at any depth, and lies inside `top`. */
xml_element *xml_following(xml_element *element, xml_element *top, const char *name);

#define XML_EACH_CHILD(each, parent, name)                                                         \
    for (xml_element * (each) = xml_child(parent, name); (each); (each) = xml_sibling(each, name))
#define XML_EACH_INSIDE(each, top, name)                                                           \
    for (xml_element * (each) = xml_following(top, top, name); (each);                             \
         (each) = xml_following(each, top, name))

/* Reads up to `count` numbers, with a point or a comma in any locale. Gives how many there were. */
size_t xml_read_numbers(const char *text, double *numbers, size_t count);

/* Edits give false or NULL when memory runs out. */
xml_element *xml_append(xml_element *parent, const char *name);
bool xml_set_text(xml_element *element, const char *text);
bool xml_set_numbers(xml_element *element, const double *numbers, size_t count);
bool xml_set_attribute(xml_element *element, const char *name, const char *value);
void xml_remove(xml_element *element);

#ifdef __cplusplus
}
#endif

#endif
