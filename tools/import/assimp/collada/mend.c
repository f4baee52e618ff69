#include "tools/import/assimp/collada/mend.h"

#include "tools/import/assimp/collada/document.h"

#include <string.h>

/* Assimp takes an axis for a unit vector. */
static void normalize_axis(collada_document *document, xml_element *rotate) {
    double numbers[4];
    if (xml_read_numbers(xml_text(rotate), numbers, 4) < 4)
        return;
    double length = vec3d_length(vec3d_make(numbers[0], numbers[1], numbers[2]));
    if (length == 0 || fabs(length - 1) < 1e-5)
        return;
    for (int axis = 0; axis < 3; axis++)
        numbers[axis] /= length;
    collada_set_numbers(document, rotate, numbers, 4);
}

static void mend_nodes(collada_document *document) {
    const char *skewed = NULL;
    XML_EACH_INSIDE (node, document->root, "node") {
        XML_EACH_CHILD (rotate, node, "rotate")
            normalize_axis(document, rotate);
        for (xml_element *skew; (skew = xml_child(node, "skew")); xml_remove(skew)) {
            double degrees;
            if (!xml_read_numbers(xml_text(skew), &degrees, 1) || degrees != 0)
                skewed = xml_attribute(node, "id");
        }
    }
    if (skewed)
        report_warn(document->log,
                    "the <skew> of node '%s' is lost, as is any other; export it with matrices",
                    skewed);
}

/* Assimp takes a unit that it cannot read for a metre. */
static void mend_unit(collada_document *document) {
    xml_element *unit = xml_child(xml_child(document->root, "asset"), "unit");
    const char *meter = xml_attribute(unit, "meter");
    if (*meter == ' ')
        collada_set(document, unit, "meter",
                    arena_format(&document->scratch, "%s", meter + strspn(meter, " ")));
}

static void warn_of_other_geometry(collada_document *document) {
    XML_EACH_INSIDE (instance, document->root, "instance_geometry") {
        const char *url = xml_attribute(instance, "url");
        xml_element *geometry = collada_find(document, url, "geometry", NULL);
        if (xml_child(geometry, "spline") || xml_child(geometry, "brep")) {
            report_warn(document->log,
                        "its splines and solids, such as '%s', are lost; convert them to meshes",
                        xml_attribute(geometry, "id"));
            return;
        }
    }
}

static bool mend(collada_document *document) {
    collada_index(document);
    xml_element *shown = xml_child(xml_child(document->root, "scene"), "instance_visual_scene");
    document->visual_scene =
        collada_find(document, xml_attribute(shown, "url"), "visual_scene", NULL);
    if (!document->visual_scene)
        return true; /* Assimp refuses it */
    mend_unit(document);
    mend_nodes(document);
    if (document->source->wants_meshes) {
        warn_of_other_geometry(document);
        if (!collada_mend_skins(document))
            return false;
    }
    if (!collada_mend_morphs(document) || !collada_mend_clips(document))
        return false;
    XML_EACH_CHILD (library, document->root, "library_controllers")
        for (xml_element *each = xml_child(library, NULL), *next; each; each = next) {
            next = xml_sibling(each, NULL);
            if (xml_child(each, "morph"))
                xml_remove(each);
        }
    return true;
}

bool collada_mend(const import_source *source, collada_copy *copy, arena *memory, report *log) {
    collada_document document = {.scratch = arena_beside(memory),
                                 .source = source,
                                 .copy = copy,
                                 .memory = memory,
                                 .log = log};
    *copy = (collada_copy){.source = *source};
    void **held = arena_hold(&document.scratch, xml_release);
    xml_document *xml = xml_parse((const char *)source->bytes, source->size_bytes);
    *held = xml;
    if (!xml)
        arena_give_up(memory);
    document.root = xml_root(xml);
    bool ok = document.root
                  ? mend(&document)
                  : report_fail(log, "is damaged: its XML is malformed; copy or export it again");
    if (ok) {
        copy->source.size_bytes = xml_print(xml, NULL);
        char *text = ARENA_NEW(memory, char, copy->source.size_bytes + 1);
        xml_print(xml, text);
        copy->source.bytes = (const uint8_t *)text;
    }
    arena_free(&document.scratch);
    return ok;
}
