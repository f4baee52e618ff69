/* The clips of a mended Collada file: from the keys of its stand-ins back to its own nodes. */
#include "tools/import/assimp/convert.h"

#include "tools/import/sampling/keys.h"
#include "tools/scene/shear.h"

#include <stdlib.h>
#include <string.h>

/* Assimp takes a float matrix apart at each key, so a part that stands still wavers this much. */
#define RELATIVE_NOISE 2e-6

/* One part of a transform, over all the animations of a clip. */
typedef struct key_list {
    uint32_t count;
    double *seconds;
    quatd *values;
} key_list;

typedef struct clip_joiner {
    assimp_import *import;
    key_list (*lists)[3]; /* per stand-in, by key_part */
    keyed_clip keyed;
    arena memory;
} clip_joiner;

uint32_t assimp_stand_in_number(const assimp_import *import, const struct aiString *name) {
    size_t length = strlen(COLLADA_STAND_IN);
    if (strncmp(name->data, COLLADA_STAND_IN, length) != 0)
        return SCENE_NONE;
    char *end;
    unsigned long number = strtoul(name->data + length, &end, 10);
    return *end || number >= import->collada->stand_in_count ? SCENE_NONE : (uint32_t)number;
}

static void append_key(key_list *list, double seconds, quatd value, arena *memory) {
    list->values = arena_grow(memory, list->values, list->count, sizeof value);
    list->values[list->count] = value;
    *ARENA_PUSH(memory, list->seconds, list->count) = seconds;
}

static void append_vectors(key_list *list, const struct aiVectorKey *keys, uint32_t count,
                           double ticks_per_second, arena *memory) {
    for (const struct aiVectorKey *key = keys; count--; key++)
        append_key(list, key->mTime / ticks_per_second,
                   (quatd){{key->mValue.x, key->mValue.y, key->mValue.z, 0}}, memory);
}

static void append_animation(clip_joiner *joiner, const struct aiAnimation *animation) {
    double rate = animation->mTicksPerSecond;
    for (uint32_t c = 0; c < animation->mNumChannels; c++) {
        const struct aiNodeAnim *channel = animation->mChannels[c];
        uint32_t number = assimp_stand_in_number(joiner->import, &channel->mNodeName);
        if (number == SCENE_NONE)
            continue;
        key_list *lists = joiner->lists[number];
        append_vectors(&lists[KEY_TRANSLATION], channel->mPositionKeys, channel->mNumPositionKeys,
                       rate, &joiner->memory);
        append_vectors(&lists[KEY_SCALE], channel->mScalingKeys, channel->mNumScalingKeys, rate,
                       &joiner->memory);
        for (uint32_t i = 0; i < channel->mNumRotationKeys; i++) {
            struct aiQuaternion value = channel->mRotationKeys[i].mValue;
            append_key(&lists[KEY_ROTATION], channel->mRotationKeys[i].mTime / rate,
                       (quatd){{value.x, value.y, value.z, value.w}}, &joiner->memory);
        }
    }
}

static bool same_value(quatd a, quatd b, key_part part) {
    quatd gap = quatd_add_scaled(a, b, part == KEY_ROTATION && quatd_dot(a, b) < 0 ? 1 : -1);
    return quatd_dot(gap, gap) <= RELATIVE_NOISE * RELATIVE_NOISE * quatd_dot(a, a);
}

static bool is_jump(const key_list *list, uint32_t key) {
    double seconds = list->seconds[key];
    return key && seconds - list->seconds[key - 1] < 1.5 * collada_jump_seconds(seconds);
}

/* Whether it changes, and only by jumps. */
static bool is_stepped(const key_list *list, key_part part) {
    bool jumps = false;
    for (uint32_t key = 1; key < list->count; key++) {
        if (same_value(list->values[key - 1], list->values[key], part))
            continue;
        if (!is_jump(list, key))
            return false;
        jumps = true;
    }
    return jumps;
}

/* Makes each jump one key of a stepped curve, or two at the same time in a linear one. */
static key_interpolation close_jumps(key_list *list, key_part part) {
    bool stepped = is_stepped(list, part);
    uint32_t kept = 0;
    for (uint32_t first = 0, last; first < list->count; first = last + 1) {
        for (last = first; last + 1 < list->count && is_jump(list, last + 1);)
            last++;
        double seconds = list->seconds[last];
        if (!stepped && !same_value(list->values[first], list->values[last], part)) {
            /* A frame on the key must see the new value, however the key's time was rounded. */
            seconds -= fmin(collada_jump_seconds(seconds) / 4, seconds - list->seconds[first]);
            list->seconds[kept] = seconds;
            list->values[kept++] = list->values[first];
        }
        if (stepped && kept && same_value(list->values[kept - 1], list->values[last], part))
            continue;
        list->seconds[kept] = seconds;
        list->values[kept++] = list->values[last];
    }
    list->count = kept;
    return stepped ? KEY_STEP : KEY_LINEAR;
}

static void add_curve(clip_joiner *joiner, key_curve curve, uint32_t target) {
    curve.target = target;
    *ARENA_PUSH(&joiner->memory, joiner->keyed.curves, joiner->keyed.curve_count) = curve;
}

static key_curve make_curve(key_list *list, key_part part) {
    key_interpolation interpolation = close_jumps(list, part);
    return (key_curve){.part = part,
                       .interpolation = interpolation,
                       .key_count = list->count,
                       .seconds = list->seconds,
                       .values = (const double *)list->values,
                       .stride = 4};
}

/* Keys replace the whole of a sheared matrix: its helper takes them, and the node is reset. */
static uint32_t pass_to_helper(clip_joiner *joiner, uint32_t node) {
    static const double identity[] = {0, 0, 0, 1};
    assimp_import *import = joiner->import;
    affine matrix = assimp_matrix(&import->nodes[node].node->mTransformation);
    if (shear_of(&matrix) > SHEAR_THAT_SHOWS && !report_find(import->log, REPORT_WARNING, "shear"))
        report_warn(import->log,
                    "node '%s' loses its shear while it has keys; scale it along its own axes",
                    import->result->nodes[node].name);
    key_curve reset = {
        .part = KEY_ROTATION, .key_count = 1, .seconds = identity, .values = identity, .stride = 4};
    add_curve(joiner, reset, node);
    return node - 1;
}

/* A node that is instanced several times has one name, and every copy moves. */
static void add_node_curves(clip_joiner *joiner, const char *name, key_list *lists) {
    assimp_import *import = joiner->import;
    name_list nodes = name_list_find(import->node_names, name);
    key_curve curves[3];
    for (key_part part = KEY_TRANSLATION; part <= KEY_SCALE; part++)
        curves[part] = make_curve(&lists[part], part);
    for (uint32_t i = 0; i < nodes.count; i++) {
        uint32_t node = nodes.entries[i].index;
        if (node && import->nodes[node].node && !import->nodes[node - 1].node)
            node = pass_to_helper(joiner, node);
        for (int part = 0; part < 3; part++)
            add_curve(joiner, curves[part], node);
    }
}

/* A morph's weight is its stand-in's x. */
static void add_weight_curves(clip_joiner *joiner, uint32_t stand_in, key_list *list) {
    const assimp_import *import = joiner->import;
    key_curve curve = make_curve(list, KEY_WEIGHT);
    for (uint32_t morph = 0; morph < import->result->morph_count; morph++)
        if (import->collada_morphs[morph].stand_in == stand_in)
            add_curve(joiner, curve, morph);
}

static bool convert_clip(assimp_import *import, clip_sampler *sampler, const collada_clip *clip,
                         struct aiAnimation *const *animations) {
    scene *result = import->result;
    const collada_copy *copy = import->collada;
    clip_joiner joiner = {.memory = arena_beside(&import->scratch),
                          .import = import,
                          .keyed = {.name = arena_format(&result->memory, "%s", clip->name),
                                    .frames_per_second = clip->frames_per_second,
                                    .duration_seconds = clip->duration_seconds}};
    joiner.lists = arena_allocate(&joiner.memory, copy->stand_in_count, sizeof *joiner.lists);
    for (uint32_t i = 0; i < clip->animation_count; i++)
        append_animation(&joiner, animations[i]);
    for (uint32_t i = 0; i < copy->stand_in_count; i++) {
        if (joiner.lists[i]->count && copy->stand_ins[i])
            add_node_curves(&joiner, copy->stand_ins[i], joiner.lists[i]);
        else if (joiner.lists[i]->count)
            add_weight_curves(&joiner, i, joiner.lists[i]);
    }
    uint32_t index = result->clip_count;
    bool ok = keys_add_clip(sampler, &joiner.keyed);
    if (result->clip_count > index)
        result->clips[index].start_seconds = clip->start_seconds;
    arena_free(&joiner.memory);
    return ok;
}

bool assimp_convert_collada_clips(assimp_import *import) {
    clip_sampler sampler =
        sampler_create(import->source, import->result, assimp_meters_per_unit(import), import->log,
                       &import->scratch);
    uint32_t first = 0;
    for (uint32_t i = 0; i < import->collada->clip_count; i++) {
        const collada_clip *clip = &import->collada->clips[i];
        if (first + clip->animation_count > import->from->mNumAnimations)
            return report_fail(import->log,
                               "has a clip, '%s', that Assimp drops; export it as FBX or glTF",
                               clip->name);
        if (!convert_clip(import, &sampler, clip, import->from->mAnimations + first))
            return false;
        first += clip->animation_count;
    }
    return true;
}
