/* The nodes that the copy adds, as mend.h describes. */
#include "tools/import/assimp/collada/document.h"

/* An attribute that we leave on a transform: the "id/sid" of the same one in a stand-in. */
#define MARK "marrow_target"

static xml_element *add_node(collada_document *document, const char *id) {
    if (!document->stand_ins)
        document->stand_ins =
            collada_add(document, document->visual_scene, "node", "id", COLLADA_STAND_IN);
    return collada_add(document, document->stand_ins, "node", "id", id);
}

static xml_element *add_stand_in(collada_document *document, const char *name) {
    collada_copy *copy = document->copy;
    const char *id = arena_format(&document->scratch, COLLADA_STAND_IN "%u", copy->stand_in_count);
    *ARENA_PUSH(document->memory, copy->stand_ins, copy->stand_in_count) = name;
    return add_node(document, id);
}

static void mark(collada_document *document, xml_element *keyed, xml_element *twin) {
    collada_set(document, keyed, MARK,
                arena_format(&document->scratch, "%s/%s", xml_attribute(xml_parent(twin), "id"),
                             xml_attribute(twin, "sid")));
}

static xml_element *add_translate(collada_document *document, xml_element *node) {
    xml_element *translate = collada_add(document, node, "translate", "sid", "t");
    collada_set_text(document, translate, "0 0 0");
    mark(document, translate, translate);
    return translate;
}

xml_element *collada_add_weight(collada_document *document) {
    return add_translate(document, add_stand_in(document, NULL));
}

xml_element *collada_add_clock(collada_document *document) {
    return add_translate(document, add_node(document, COLLADA_STAND_IN "clock"));
}

const char *collada_node_name(collada_document *document, xml_element *node) {
    /* Assimp would number it, and does not say how. */
    if (!*xml_attribute(node, "id") && !*xml_attribute(node, "sid"))
        collada_set(document, node, "sid",
                    *xml_attribute(node, "name")
                        ? xml_attribute(node, "name")
                        : arena_format(&document->scratch, "node%u", document->unnamed_count++));
    return arena_format(document->memory, "%s",
                        xml_attribute(node, *xml_attribute(node, "id") ? "id" : "sid"));
}

const char *collada_stand_in_for(collada_document *document, xml_element *keyed) {
    if (*xml_attribute(keyed, MARK))
        return xml_attribute(keyed, MARK);
    xml_element *node = xml_parent(keyed);
    xml_element *stand_in = add_stand_in(document, collada_node_name(document, node));
    uint32_t count = 0;
    XML_EACH_CHILD (own, node, NULL) {
        if (!collada_transform_width(own))
            continue;
        const char *sid = arena_format(&document->scratch, "t%u", count++);
        xml_element *twin = collada_add(document, stand_in, xml_name(own), "sid", sid);
        collada_set_text(document, twin, xml_text(own));
        mark(document, own, twin);
    }
    return xml_attribute(keyed, MARK);
}
