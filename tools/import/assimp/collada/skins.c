/* Spells out what Assimp does not work out in a skin: the default bind shape matrix, the joint -1
 * that stands for the bind shape, and which skeleton a joint's name is to be looked for in. */
#include "tools/import/assimp/collada/document.h"

#include <string.h>

#define IDENTITY "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1"

static const char *join(const char *const *words, uint32_t count, arena *memory) {
    size_t size_bytes = 1;
    for (uint32_t i = 0; i < count; i++)
        size_bytes += strlen(words[i]) + 1;
    char *text = ARENA_NEW(memory, char, size_bytes);
    char *end = text;
    for (uint32_t i = 0; i < count; i++) {
        size_t length = strlen(words[i]);
        memcpy(end, words[i], length);
        end += length;
        *end++ = ' ';
    }
    return text;
}

/* Keeps the first `kept` words of an array, and adds those of `more`. False if it has too few. */
static bool extend_array(collada_document *document, xml_element *array, uint64_t kept,
                         const char *more, uint32_t more_count) {
    arena *scratch = &document->scratch;
    uint32_t count;
    const char **words = collada_split(xml_text(array), &count, scratch);
    if (count < kept)
        return false;
    collada_set_text(document, array,
                     arena_format(scratch, "%s%s", join(words, (uint32_t)kept, scratch), more));
    collada_set(document, array, "count", arena_format(scratch, "%u", (uint32_t)kept + more_count));
    return true;
}

static xml_element *joints_array(collada_document *document, xml_element *skin,
                                 const char *semantic) {
    xml_element *source = collada_input(document, xml_child(skin, "joints"), semantic);
    return collada_array_element(document, source);
}

static bool add_bind_shape_joint(collada_document *document, xml_element *skin) {
    if (!xml_child(skin, "bind_shape_matrix"))
        collada_set_text(document, collada_add(document, skin, "bind_shape_matrix", NULL, NULL),
                         IDENTITY);
    xml_element *names = joints_array(document, skin, "JOINT");
    xml_element *matrices = joints_array(document, skin, "INV_BIND_MATRIX");
    double stated = collada_number(names, "count", 0);
    if (!names || !matrices || !(stated >= 0 && stated < UINT32_MAX))
        return true; /* Assimp says what is wrong, if the skin is used */
    uint32_t joint_count = (uint32_t)stated;
    if (!extend_array(document, names, joint_count, COLLADA_BIND_SHAPE, 1) ||
        !extend_array(document, matrices, (uint64_t)joint_count * 16, IDENTITY, 16))
        return report_fail(document->log,
                           "is damaged: skin '%s' lacks some of its joints or their bind matrices; "
                           "export it again",
                           xml_attribute(xml_parent(skin), "id"));
    xml_element *pairs = xml_child(xml_child(skin, "vertex_weights"), "v");
    if (!strchr(xml_text(pairs), '-'))
        return true;
    uint32_t count;
    const char **words = collada_split(xml_text(pairs), &count, &document->scratch);
    const char *added = arena_format(&document->scratch, "%u", joint_count);
    for (uint32_t i = 0; i < count; i += 2)
        words[i] = strcmp(words[i], "-1") == 0 ? added : words[i];
    collada_set_text(document, pairs, join(words, count, &document->scratch));
    return true;
}

/* The id of the node with that sid in one of an instance's skeletons; failing that, the sid. */
static const char *joint_id(collada_document *document, xml_element *instance, const char *sid) {
    XML_EACH_CHILD (skeleton, instance, "skeleton") {
        xml_element *top = collada_find(document, xml_text(skeleton), "node", NULL);
        for (xml_element *node = top; node; node = xml_following(node, top, "node")) {
            const char *id = xml_attribute(node, "id");
            if (!strcmp(xml_attribute(node, "sid"), sid))
                return *id && !strchr(id, ' ') ? id : sid;
        }
    }
    return sid;
}

/* Assimp takes the first node in the whole scene with a joint's sid, which may be another rig's. */
static void name_joints_by_id(collada_document *document, xml_element *skin) {
    xml_element *names = joints_array(document, skin, "JOINT");
    if (strcmp(xml_name(names), "Name_array") != 0)
        return;
    uint32_t count;
    const char **sids = collada_split(xml_text(names), &count, &document->scratch);
    const char **ids = ARENA_NEW(&document->scratch, const char *, count);
    const char *controller = xml_attribute(xml_parent(skin), "id");
    const char *chosen = NULL;
    XML_EACH_INSIDE (instance, document->root, "instance_controller") {
        const char *url = xml_attribute(instance, "url");
        if (*url != '#' || strcmp(url + 1, controller) != 0)
            continue;
        for (uint32_t i = 0; i < count; i++)
            ids[i] = joint_id(document, instance, sids[i]);
        const char *text = join(ids, count, &document->scratch);
        if (chosen && strcmp(chosen, text) != 0) {
            report_warn(document->log,
                        "skin '%s' is used with several skeletons, and every copy follows the "
                        "first; give each copy a skin of its own",
                        controller);
            break;
        }
        chosen = text;
    }
    if (chosen)
        collada_set_text(document, names, chosen);
}

bool collada_mend_skins(collada_document *document) {
    XML_EACH_INSIDE (skin, document->root, "skin") {
        if (!add_bind_shape_joint(document, skin))
            return false;
        name_joints_by_id(document, skin);
    }
    return true;
}
