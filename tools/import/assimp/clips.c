/* Assimp's animation channels, as curves to be sampled. */
#include "tools/import/assimp/convert.h"

#include "tools/import/sampling/keys.h"

#include <string.h>

typedef struct clip_reader {
    assimp_import *import;
    double ticks_per_second;
    keyed_clip keyed;
    arena memory;
} clip_reader;

/* Adds a curve with room for `count` keys, and gives the arrays to fill. */
static key_curve *add_curve(clip_reader *reader, uint32_t target, key_part part, uint32_t count,
                            double **seconds, quatd **values) {
    *seconds = ARENA_NEW(&reader->memory, double, count);
    *values = ARENA_NEW(&reader->memory, quatd, count);
    key_curve *curve = ARENA_PUSH(&reader->memory, reader->keyed.curves, reader->keyed.curve_count);
    *curve = (key_curve){target, part, KEY_LINEAR, count, *seconds, (const double *)*values, 4};
    return curve;
}

static void add_vector_keys(clip_reader *reader, uint32_t node, key_part part,
                            const struct aiVectorKey *keys, uint32_t count) {
    double *seconds;
    quatd *values;
    if (count)
        add_curve(reader, node, part, count, &seconds, &values);
    for (uint32_t i = 0; i < count; i++) {
        seconds[i] = keys[i].mTime / reader->ticks_per_second;
        values[i] = (quatd){{keys[i].mValue.x, keys[i].mValue.y, keys[i].mValue.z, 0}};
    }
}

static void add_rotation_keys(clip_reader *reader, uint32_t node, const struct aiQuatKey *keys,
                              uint32_t count) {
    double *seconds;
    quatd *values;
    if (count)
        add_curve(reader, node, KEY_ROTATION, count, &seconds, &values);
    for (uint32_t i = 0; i < count; i++) {
        struct aiQuaternion value = keys[i].mValue;
        seconds[i] = keys[i].mTime / reader->ticks_per_second;
        values[i] = (quatd){{value.x, value.y, value.z, value.w}};
    }
}

static void add_node_channel(clip_reader *reader, const struct aiNodeAnim *channel) {
    uint32_t node = assimp_find_node(reader->import, channel->mNodeName.data);
    if (node == SCENE_NONE)
        return;
    /* Keys replace the whole of a sheared matrix: its helper takes them, and the node is reset. */
    if (node && !reader->import->nodes[node - 1].node) {
        const struct aiQuatKey identity = {.mValue = {.w = 1}};
        if (channel->mNumRotationKeys)
            add_rotation_keys(reader, node, &identity, 1);
        node--;
    }
    add_vector_keys(reader, node, KEY_TRANSLATION, channel->mPositionKeys,
                    channel->mNumPositionKeys);
    add_rotation_keys(reader, node, channel->mRotationKeys, channel->mNumRotationKeys);
    add_vector_keys(reader, node, KEY_SCALE, channel->mScalingKeys, channel->mNumScalingKeys);
}

/* A key lists only the targets that are keyed at its time. */
static void add_weight_keys(clip_reader *reader, const struct aiMeshMorphAnim *channel,
                            uint32_t target, uint32_t morph) {
    double *seconds;
    quatd *values;
    key_curve *curve = add_curve(reader, morph, KEY_WEIGHT, channel->mNumKeys, &seconds, &values);
    curve->key_count = 0;
    for (uint32_t k = 0; k < channel->mNumKeys; k++) {
        const struct aiMeshMorphKey *key = &channel->mKeys[k];
        uint32_t count = key->mNumValuesAndWeights;
        uint32_t slot = target < count && key->mValues[target] == target ? target : 0;
        while (slot < count && key->mValues[slot] != target)
            slot++;
        if (slot == count)
            continue;
        seconds[curve->key_count] = key->mTime / reader->ticks_per_second;
        values[curve->key_count++].x = key->mWeights[slot];
    }
    if (!curve->key_count)
        reader->keyed.curve_count--;
}

/* The channel is named for its node, with "*number" after it in some formats. */
static void add_morph_channel(clip_reader *reader, const struct aiMeshMorphAnim *channel) {
    assimp_import *import = reader->import;
    const char *name = channel->mName.data;
    const char *star = strrchr(name, '*');
    uint32_t node = assimp_find_node(import, name);
    if (node == SCENE_NONE && star)
        node = assimp_find_node(import, arena_text(&reader->memory, name, (size_t)(star - name)));
    if (node == SCENE_NONE) {
        report_warn(import->log,
                    "clip '%s' morphs '%s', which Assimp ties to no mesh, so those keys are lost; "
                    "export as FBX or glTF",
                    reader->keyed.name, name);
        return;
    }
    for (uint32_t target = 0; target < import->nodes[node].morph_count; target++)
        add_weight_keys(reader, channel, target, import->nodes[node].first_morph + target);
}

/* Without a stated rate, a tick is a frame; but in .X files whose keys are far apart, it is
 * DirectX's default of 4800 a second. */
static double ticks_per_second(const assimp_import *import, const struct aiAnimation *animation) {
    if (animation->mTicksPerSecond > 0)
        return animation->mTicksPerSecond;
    double least = INFINITY;
    for (uint32_t c = 0; c < animation->mNumChannels; c++) {
        const struct aiNodeAnim *channel = animation->mChannels[c];
        for (uint32_t i = 1; i < channel->mNumRotationKeys; i++)
            least =
                fmin(least, channel->mRotationKeys[i].mTime - channel->mRotationKeys[i - 1].mTime);
        for (uint32_t i = 1; i < channel->mNumPositionKeys; i++)
            least =
                fmin(least, channel->mPositionKeys[i].mTime - channel->mPositionKeys[i - 1].mTime);
    }
    return import->source->format == SOURCE_X && least >= 40 ? 4800 : 30;
}

static bool convert_clip(assimp_import *import, clip_sampler *sampler,
                         const struct aiAnimation *animation) {
    clip_reader reader = {.memory = arena_beside(&import->scratch),
                          .import = import,
                          .ticks_per_second = ticks_per_second(import, animation),
                          .keyed = {.name = assimp_text(import, &animation->mName)}};
    /* Only FBX states a range, and counts ticks in frames; 1 stands for no stated rate. */
    if (source_is_fbx(import->source)) {
        reader.keyed.duration_seconds = fmax(animation->mDuration, 0) / reader.ticks_per_second;
        reader.keyed.trusts_only_frames = animation->mTicksPerSecond > 1;
        if (animation->mTicksPerSecond > 1)
            reader.keyed.frames_per_second = animation->mTicksPerSecond;
    }
    for (uint32_t i = 0; i < animation->mNumChannels; i++)
        add_node_channel(&reader, animation->mChannels[i]);
    for (uint32_t i = 0; i < animation->mNumMorphMeshChannels; i++)
        add_morph_channel(&reader, animation->mMorphMeshChannels[i]);
    bool ok = keys_add_clip(sampler, &reader.keyed);
    arena_free(&reader.memory);
    return ok;
}

bool assimp_convert_clips(assimp_import *import) {
    clip_sampler sampler =
        sampler_create(import->source, import->result, assimp_meters_per_unit(import), import->log,
                       &import->scratch);
    for (uint32_t i = 0; i < import->from->mNumAnimations; i++)
        if (!convert_clip(import, &sampler, import->from->mAnimations[i]))
            return false;
    return true;
}
