#include "tools/import/assimp/collada/document.h"

#include <string.h>

#define WHITE_SPACE " \t\n\r"

void collada_index(collada_document *document) {
    uint32_t count = 0;
    XML_EACH_INSIDE (element, document->root, NULL)
        if (*xml_attribute(element, "id"))
            *ARENA_PUSH(&document->scratch, document->named, count) =
                (collada_named){xml_attribute(element, "id"), element};
    document->ids = NAME_LIST_OF(document->named, count, &document->scratch);
}

xml_element *collada_find(const collada_document *document, const char *url, const char *name,
                          xml_element *user) {
    name_list found = name_list_find(document->ids, url + (*url == '#'));
    xml_element *best = NULL;
    for (uint32_t i = 0; i < found.count; i++) {
        xml_element *element = document->named[found.entries[i].index].element;
        if ((!name || !strcmp(xml_name(element), name)) &&
            (!best || xml_parent(element) == xml_parent(user)))
            best = element;
    }
    return best;
}

xml_element *collada_find_sid(xml_element *top, const char *sid) {
    XML_EACH_CHILD (element, top, NULL)
        if (!strcmp(xml_attribute(element, "sid"), sid))
            return element;
    XML_EACH_INSIDE (element, top, NULL)
        if (!strcmp(xml_attribute(element, "sid"), sid))
            return element;
    return NULL;
}

xml_element *collada_input(const collada_document *document, xml_element *user,
                           const char *semantic) {
    XML_EACH_CHILD (input, user, "input")
        if (!strcmp(xml_attribute(input, "semantic"), semantic))
            return collada_find(document, xml_attribute(input, "source"), "source", user);
    return NULL;
}

static xml_element *accessor_of(xml_element *source) {
    return xml_child(xml_child(source, "technique_common"), "accessor");
}

xml_element *collada_array_element(const collada_document *document, xml_element *source) {
    xml_element *accessor = accessor_of(source);
    return collada_find(document, xml_attribute(accessor, "source"), NULL, xml_parent(accessor));
}

collada_array collada_read_array(collada_document *document, xml_element *source) {
    xml_element *accessor = accessor_of(source);
    xml_element *holder = collada_array_element(document, source);
    const char *text = xml_text(holder);
    double count = floor(collada_number(accessor, "count", 0));
    double stride = floor(collada_number(accessor, "stride", 1));
    double offset = floor(collada_number(accessor, "offset", 0));
    double needed = offset + count * stride;
    if (!(count > 0 && stride > 0 && offset >= 0 && needed <= (double)strlen(text)))
        return (collada_array){0};
    collada_array array = {.count = (uint32_t)count, .stride = (uint32_t)stride};
    uint32_t found = 0;
    if (!strcmp(xml_name(holder), "float_array") || !strcmp(xml_name(holder), "int_array")) {
        double *numbers = ARENA_NEW(&document->scratch, double, (size_t)needed);
        found = (uint32_t)xml_read_numbers(text, numbers, (size_t)needed);
        array.numbers = numbers + (size_t)offset;
    } else {
        const char **words = collada_split(text, &found, &document->scratch);
        array.words = found >= needed ? words + (size_t)offset : NULL;
    }
    return found >= needed ? array : (collada_array){0};
}

double collada_number(xml_element *element, const char *attribute, double usual) {
    double number;
    return xml_read_numbers(xml_attribute(element, attribute), &number, 1) ? number : usual;
}

const char **collada_split(const char *text, uint32_t *count, arena *memory) {
    const char **words = NULL;
    char *at = arena_text(memory, text, strlen(text));
    *count = 0;
    for (at += strspn(at, WHITE_SPACE); *at; at += strspn(at, WHITE_SPACE)) {
        *ARENA_PUSH(memory, words, *count) = at;
        at += strcspn(at, WHITE_SPACE);
        if (*at)
            *at++ = 0;
    }
    return words;
}

uint32_t collada_transform_width(xml_element *element) {
    static const struct {
        const char *name;
        uint32_t width;
    } transforms[] = {{"translate", 3}, {"scale", 3}, {"rotate", 4}, {"lookat", 9}, {"matrix", 16}};
    for (size_t i = 0; i < COUNT_OF(transforms); i++)
        if (!strcmp(xml_name(element), transforms[i].name))
            return strcmp(xml_name(xml_parent(element)), "node") == 0 ? transforms[i].width : 0;
    return 0;
}

xml_element *collada_add(collada_document *document, xml_element *parent, const char *name,
                         const char *attribute, const char *value) {
    xml_element *child = xml_append(parent, name);
    if (!child)
        arena_give_up(&document->scratch);
    if (attribute)
        collada_set(document, child, attribute, value);
    return child;
}

void collada_set(collada_document *document, xml_element *element, const char *attribute,
                 const char *value) {
    if (!xml_set_attribute(element, attribute, value))
        arena_give_up(&document->scratch);
}

void collada_set_text(collada_document *document, xml_element *element, const char *text) {
    if (!xml_set_text(element, text))
        arena_give_up(&document->scratch);
}

void collada_set_numbers(collada_document *document, xml_element *element, const double *numbers,
                         size_t count) {
    if (!xml_set_numbers(element, numbers, count))
        arena_give_up(&document->scratch);
}
