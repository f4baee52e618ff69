/* Assimp 5.2 refuses any file with a morph controller. So the controller's users get its base mesh,
 * and each target becomes a stand-in, which shows the target's mesh and has its weight for x. */
#include "tools/import/assimp/collada/document.h"

#include <string.h>

static xml_element *find_morph(collada_document *document, const char *url) {
    return xml_child(collada_find(document, url, "controller", NULL), "morph");
}

static bool refuse(collada_document *document, xml_element *morph) {
    return report_fail(document->log,
                       "is damaged: morph '%s' lacks its base mesh, a target or a weight; export "
                       "it again",
                       xml_attribute(xml_parent(morph), "id"));
}

/* Lists the morph's targets for a node that shows it. */
static bool add_targets(collada_document *document, xml_element *morph, xml_element *node) {
    collada_copy *copy = document->copy;
    xml_element *targets = xml_child(morph, "targets");
    xml_element *source = collada_input(document, targets, "MORPH_WEIGHT");
    collada_array weights = collada_read_array(document, source);
    collada_array ids =
        collada_read_array(document, collada_input(document, targets, "MORPH_TARGET"));
    xml_element *base = collada_find(document, xml_attribute(morph, "source"), "geometry", NULL);
    if (!base || weights.count != ids.count || (ids.count && (!ids.words || !weights.numbers)))
        return refuse(document, morph);
    for (uint32_t i = 0; i < ids.count; i++) {
        const char *id = ids.words[(size_t)i * ids.stride];
        xml_element *geometry = collada_find(document, id, "geometry", NULL);
        if (!geometry)
            return refuse(document, morph);
        const collada_weight *weight = collada_find_weight(document, source, i);
        if (!weight) {
            collada_weight added = {source, i, copy->stand_in_count, collada_add_weight(document)};
            collada_add(document, xml_parent(added.translate), "instance_geometry", "url",
                        arena_format(&document->scratch, "#%s", xml_attribute(geometry, "id")));
            *ARENA_PUSH(&document->scratch, document->weights, document->weight_count) = added;
            weight = &document->weights[document->weight_count - 1];
        }
        const char *name =
            xml_attribute(geometry, *xml_attribute(geometry, "name") ? "name" : "id");
        *ARENA_PUSH(document->memory, copy->morphs, copy->morph_count) = (collada_morph){
            .node = collada_node_name(document, node),
            .name = arena_format(document->memory, "%s", name),
            .base_mesh = arena_format(document->memory, "%s", xml_attribute(base, "id")),
            .stand_in = weight->stand_in,
            .weight = weights.numbers[(size_t)i * weights.stride],
            .is_relative = !strcmp(xml_attribute(morph, "method"), "RELATIVE")};
    }
    return true;
}

const collada_weight *collada_find_weight(const collada_document *document, xml_element *source,
                                          uint32_t index) {
    for (uint32_t i = 0; i < document->weight_count; i++)
        if (document->weights[i].source == source && document->weights[i].index == index)
            return &document->weights[i];
    return NULL;
}

/* Blender writes a morph that nothing refers to: the skin or the node names its base mesh. */
static xml_element *find_unused_morph(collada_document *document, const char *geometry) {
    XML_EACH_CHILD (library, document->root, "library_controllers")
        XML_EACH_CHILD (controller, library, "controller") {
            xml_element *morph = xml_child(controller, "morph");
            if (morph && !*xml_attribute(morph, "marrow_used") &&
                !strcmp(xml_attribute(morph, "source"), geometry))
                return morph;
        }
    return NULL;
}

/* The URL of the mesh or morph that an instance shows, looking through its skin. */
static const char *shown_url(collada_document *document, xml_element *instance) {
    const char *url = xml_attribute(instance, "url");
    xml_element *skin = xml_child(collada_find(document, url, "controller", NULL), "skin");
    return skin ? xml_attribute(skin, "source") : url;
}

static bool is_instance(xml_element *element) {
    return !strcmp(xml_name(xml_parent(element)), "node") &&
           (!strcmp(xml_name(element), "instance_controller") ||
            !strcmp(xml_name(element), "instance_geometry"));
}

static void bypass(collada_document *document, xml_element *user, const char *attribute) {
    xml_element *morph = find_morph(document, xml_attribute(user, attribute));
    if (morph)
        collada_set(document, user, attribute, xml_attribute(morph, "source"));
}

bool collada_mend_morphs(collada_document *document) {
    if (!xml_following(document->root, document->root, "morph"))
        return true;
    collada_named *instances = NULL;
    uint32_t count = 0;
    XML_EACH_INSIDE (element, document->root, NULL) {
        if (!is_instance(element))
            continue;
        ARENA_PUSH(&document->scratch, instances, count)->element = element;
        xml_element *morph = find_morph(document, shown_url(document, element));
        if (morph)
            collada_set(document, morph, "marrow_used", "1");
    }
    for (uint32_t i = 0; i < count; i++) {
        const char *url = shown_url(document, instances[i].element);
        xml_element *morph = find_morph(document, url);
        morph = morph ? morph : find_unused_morph(document, url);
        if (morph && !add_targets(document, morph, xml_parent(instances[i].element)))
            return false;
        bypass(document, instances[i].element, "url");
    }
    XML_EACH_INSIDE (skin, document->root, "skin")
        bypass(document, skin, "source");
    return true;
}
