/* Animation channels, as curves to be sampled. */
#include "tools/import/gltf/document.h"

#include "tools/import/sampling/keys.h"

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

static bool add_channel(gltf_document *document, const json_t *channel, const json_t *samplers,
                        keyed_clip *keyed) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    const json_t *target = json_object_get(channel, "target");
    uint32_t part = 0;
    while (part < COUNT_OF(paths) && strcmp(paths[part], gltf_text(target, "path")) != 0)
        part++;
    if (part == COUNT_OF(paths) || !json_object_get(target, "node")) {
        if (!report_find(document->log, REPORT_WARNING, "other than nodes"))
            report_warn(document->log, "animates things other than nodes and morph weights, and "
                                       "those keys are not kept; animate them in the engine");
        return true;
    }
    if (!gltf_follow(document, "nodes", target, "node"))
        return gltf_refuse(document, "a clip animates a node that does not exist");
    const gltf_node *node = &document->nodes[gltf_member(target, "node", 0)];
    uint32_t curve_count = part == KEY_WEIGHT ? node->morph_count : 1;
    if (node->index == SCENE_NONE || !curve_count)
        return true;
    key_curve curve = {.target = part == KEY_WEIGHT ? node->first_morph : node->index,
                       .part = (key_part)part};
    uint32_t width = part == KEY_WEIGHT ? curve_count : part == KEY_ROTATION ? 4 : 3;
    const json_t *sampler = json_array_get(samplers, gltf_member(channel, "sampler", SCENE_NONE));
    if (!read_sampler(document, sampler, width, &curve))
        return false;
    for (uint32_t i = 0; i < curve_count; i++) {
        *ARENA_PUSH(&document->scratch, keyed->curves, keyed->curve_count) = curve;
        curve.target++;
        curve.values++;
    }
    return true;
}

bool gltf_convert_clips(gltf_document *document) {
    const json_t *animations = gltf_list(document, "animations");
    for (size_t a = 0; a < json_array_size(animations); a++) {
        const json_t *animation = json_array_get(animations, a);
        const json_t *channels = json_object_get(animation, "channels");
        keyed_clip keyed = {.name = gltf_name(document, animation),
                            .frames_per_second = document->source->options->frames_per_second};
        for (size_t i = 0; i < json_array_size(channels); i++)
            if (!add_channel(document, json_array_get(channels, i),
                             json_object_get(animation, "samplers"), &keyed))
                return false;
        if (!keys_add_clip(document->result, &keyed, document->log))
            return false;
    }
    return true;
}
