/* Animation channels, as curves to be sampled. */
#include "tools/import/gltf/document.h"

#include "tools/import/sampling/keys.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool read_sampler(gltf_document *document, const json_t *sampler, uint32_t width,
                         key_curve *curve) {
    const char *kind = gltf_text(sampler, "interpolation");
    if (!strcmp(kind, "STEP"))
        curve->interpolation = KEY_STEP;
    else if (!strcmp(kind, "CUBICSPLINE"))
        curve->interpolation = KEY_CUBIC;
    else if (*kind && strcmp(kind, "LINEAR") != 0)
        return gltf_refuse(document, "a sampler has an unknown interpolation");
    gltf_array times;
    gltf_array values;
    if (!gltf_read_array(document, json_object_get(sampler, "input"), 1, 1, &times) ||
        !gltf_read_array(document, json_object_get(sampler, "output"), 1, 4, &values))
        return false;
    uint64_t per_key = curve->interpolation == KEY_CUBIC ? 3 : 1;
    if ((uint64_t)values.count * values.width != per_key * times.count * width)
        return gltf_refuse(document, "a sampler has more or fewer values than keys");
    if (times.count > 2 && times.values[0] == 0 && times.values[times.count - 1] == 0)
        return gltf_refuse(document, "its key times are zero-filled");
    for (size_t key = 0; curve->part == KEY_ROTATION && key < times.count; key++) {
        const double *q = values.values + (key * per_key + per_key / 2) * 4;
        if (q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0)
            return gltf_refuse(document, "its rotation keys are zero-filled");
    }
    curve->key_count = times.count;
    curve->seconds = times.values;
    curve->values = values.values;
    curve->stride = width;
    return true;
}

/* One channel of a clip. */
typedef struct channel {
    gltf_document *document;
    const json_t *sampler;
    keyed_clip *keyed;
} channel;

/* The sampler holds `count` curves, for that many targets in a row. */
static bool add_curves(const channel *keys, key_part part, uint32_t first_target, uint32_t count) {
    key_curve curve = {.target = first_target, .part = part};
    uint32_t width = part == KEY_ROTATION ? 4 : part <= KEY_SCALE ? 3 : count;
    if (!read_sampler(keys->document, keys->sampler, width, &curve))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        *ARENA_PUSH(&keys->document->scratch, keys->keyed->curves, keys->keyed->curve_count) =
            curve;
        curve.target++;
        curve.values++;
    }
    return true;
}

static bool warn_of_ignored(const channel *keys, const char *target) {
    if (!report_find(keys->document->log, REPORT_WARNING, "those keys"))
        report_warn(keys->document->log,
                    "clip '%s' animates '%s'; those keys, and any others on materials or "
                    "visibility, are ignored; animate them in the engine",
                    keys->keyed->name, target);
    return true;
}

/* Reads the index after `prefix`, and moves `*path` past it and its slash. Else SCENE_NONE. */
static uint32_t take_index(const char **path, const char *prefix) {
    size_t length = strlen(prefix);
    if (strncmp(*path, prefix, length) != 0 || !isdigit((unsigned char)(*path)[length]))
        return SCENE_NONE;
    char *end;
    unsigned long long index = strtoull(*path + length, &end, 10);
    if (*end && *end != '/')
        return SCENE_NONE;
    *path = end + (*end == '/');
    return index < SCENE_NONE ? (uint32_t)index : SCENE_NONE - 1;
}

/* `whole` is how a warning names the target. */
static bool animate_node(const channel *keys, uint32_t index, const char *path, const char *whole) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    if (!json_array_get(gltf_list(keys->document, "nodes"), index))
        return gltf_refuse(keys->document, "a clip animates a node that does not exist");
    const gltf_node *node = &keys->document->nodes[index];
    if (node->index == SCENE_NONE)
        return true;
    for (key_part part = KEY_TRANSLATION; part <= KEY_SCALE; part++)
        if (!strcmp(path, paths[part]))
            return add_curves(keys, part, node->index, 1);
    if (!strcmp(path, "weights"))
        return !node->morph_count ||
               add_curves(keys, KEY_WEIGHT, node->first_morph, node->morph_count);
    uint32_t morph = take_index(&path, "weights/");
    if (morph == SCENE_NONE || *path)
        return warn_of_ignored(keys, whole);
    return morph < node->morph_count
               ? add_curves(keys, KEY_WEIGHT, node->first_morph + morph, 1)
               : gltf_refuse(keys->document, "a clip animates a morph that does not exist");
}

/* A mesh's weights are those of each node that shows it and has none of its own. */
static bool animate_mesh(const channel *keys, uint32_t mesh, const char *path, const char *whole) {
    const json_t *nodes = gltf_list(keys->document, "nodes");
    for (uint32_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        if (gltf_member(node, "mesh", SCENE_NONE) == mesh && !json_object_get(node, "weights") &&
            !animate_node(keys, i, path, whole))
            return false;
    }
    return true;
}

/* A lone number among the extras is a user's property. Where its name is taken, the whole pointer
 * names it. */
static bool animate_extra(const channel *keys, const char *name, const char *pointer) {
    gltf_document *document = keys->document;
    keyed_clip *keyed = keys->keyed;
    if (strcmp(gltf_text(gltf_follow(document, "accessors", keys->sampler, "output"), "type"),
               "SCALAR") != 0)
        return warn_of_ignored(keys, pointer);
    for (uint32_t i = 0; i < keyed->property_count; i++) {
        if (!strcmp(keyed->property_names[i], pointer))
            return add_curves(keys, KEY_PROPERTY, i, 1);
        name = strcmp(keyed->property_names[i], name) ? name : pointer;
    }
    *ARENA_PUSH(&document->scratch, keyed->property_names, keyed->property_count) =
        arena_format(&document->result->memory, "%s", name);
    return add_curves(keys, KEY_PROPERTY, keyed->property_count - 1, 1);
}

static bool follow_pointer(const channel *keys, const char *pointer) {
    const char *extra = strstr(pointer, "/extras/");
    if (extra)
        return animate_extra(keys, extra + strlen("/extras/"), pointer);
    const char *path = pointer;
    uint32_t index = take_index(&path, "/nodes/");
    if (index != SCENE_NONE)
        return animate_node(keys, index, path, pointer);
    index = take_index(&path, "/meshes/");
    if (index != SCENE_NONE && !strncmp(path, "weights", strlen("weights")))
        return animate_mesh(keys, index, path, pointer);
    bool is_unseen = take_index(&path, "/cameras/") != SCENE_NONE || strstr(pointer, "_lights_");
    return is_unseen || warn_of_ignored(keys, pointer);
}

static bool add_channel(const channel *keys, const json_t *target) {
    const char *path = gltf_text(target, "path");
    const json_t *pointer =
        json_object_get(json_object_get(target, "extensions"), "KHR_animation_pointer");
    if (pointer)
        return follow_pointer(keys, gltf_text(pointer, "pointer"));
    return json_object_get(target, "node")
               ? animate_node(keys, gltf_member(target, "node", 0), path, path)
               : warn_of_ignored(keys, path);
}

bool gltf_convert_clips(gltf_document *document) {
    const json_t *animations = gltf_list(document, "animations");
    clip_sampler sampler =
        sampler_create(document->source, document->result, 1, document->log, &document->scratch);
    for (size_t a = 0; a < json_array_size(animations); a++) {
        const json_t *animation = json_array_get(animations, a);
        const json_t *channels = json_object_get(animation, "channels");
        const json_t *samplers = json_object_get(animation, "samplers");
        keyed_clip keyed = {.name = gltf_name(document, animation)};
        for (size_t i = 0; i < json_array_size(channels); i++) {
            const json_t *json = json_array_get(channels, i);
            channel keys = {document,
                            json_array_get(samplers, gltf_member(json, "sampler", SCENE_NONE)),
                            &keyed};
            if (!add_channel(&keys, json_object_get(json, "target")))
                return false;
        }
        if (json_array_size(channels) && !keyed.curve_count)
            report_note(document->log, "clip '%s' moves no node or morph, and is left out",
                        keyed.name);
        else if (!keys_add_clip(&sampler, &keyed))
            return false;
    }
    return true;
}
