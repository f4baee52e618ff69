/* The sections that belong to no LOD or clip. */
#include "format/check.h"
#include "format/playback.h"

#include <math.h>
#include <string.h>

/* Into the signed range, where SSE2 has a maximum. */
static int16_t biased(uint16_t value) {
    return (int16_t)(value + INT16_MIN);
}

static int16_t larger(int16_t a, int16_t b) {
    return (int16_t)(a > b ? a : b);
}

uint32_t mwf_max_u16(const uint16_t *values, size_t count) {
    enum {
        LANES = 8
    };
    int16_t lanes[LANES];
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = INT16_MIN;
    size_t i = 0;
    for (; i + 4 * (size_t)LANES <= count; i += 4 * (size_t)LANES)
        for (size_t lane = 0; lane < LANES; lane++) {
            const uint16_t *from = values + i + lane;
            int16_t first = larger(biased(from[0]), biased(from[LANES]));
            int16_t second = larger(biased(from[2 * LANES]), biased(from[3 * LANES]));
            lanes[lane] = larger(lanes[lane], larger(first, second));
        }
    int32_t largest = 0;
    for (int lane = 0; lane < LANES; lane++)
        largest = lanes[lane] - INT16_MIN > largest ? lanes[lane] - INT16_MIN : largest;
    for (; i < count; i++)
        largest = values[i] > largest ? values[i] : largest;
    return (uint32_t)largest;
}

static bool check_info(const mwf_span *asset, mwf_fault *fault) {
    if (asset[MWF_INFO].count != 1)
        return mwf_damaged(fault, MWF_INFO, MWF_NONE, "there must be exactly one record");
    const mwf_info *info = asset[MWF_INFO].records;
    if (info->flags & ~(uint32_t)MWF_INFO_ALL_FLAGS)
        return mwf_too_new(fault, MWF_INFO, "flag");
    if (info->uv_set_count > MWF_MAX_UV_SETS || info->color_set_count > MWF_MAX_COLOR_SETS)
        return mwf_damaged(fault, MWF_INFO, MWF_NONE, "too many UV or colour sets");
    if (!isnormal(info->meters_per_unit) || info->meters_per_unit < 0)
        return mwf_damaged(fault, MWF_INFO, MWF_NONE, "its unit is not a length");
    static const struct {
        mwf_kind kind;
        uint32_t most;
    } limits[] = {{MWF_JOINTS, MWF_MAX_JOINTS},
                  {MWF_MORPHS, MWF_MAX_MORPHS},
                  {MWF_BINDINGS, MWF_MAX_BINDINGS},
                  {MWF_LODS, MWF_MAX_LODS}};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        if (asset[limits[i].kind].count > limits[i].most)
            return mwf_damaged(fault, limits[i].kind, MWF_NONE, "too many records");
    return true;
}

static bool check_names(const mwf_span *asset, mwf_fault *fault) {
    const char *strings = asset[MWF_STRINGS].records;
    uint32_t string_bytes = asset[MWF_STRINGS].count;
    if (string_bytes == 0 || strings[string_bytes - 1] != '\0')
        return mwf_damaged(fault, MWF_STRINGS, MWF_NONE, "it does not end in a NUL");
    static const struct {
        mwf_kind kind;
        size_t offset;
    } fields[] = {{MWF_JOINTS, offsetof(mwf_joint, name)},
                  {MWF_MORPHS, offsetof(mwf_named, name)},
                  {MWF_MESHES, offsetof(mwf_named, name)},
                  {MWF_MASKS, offsetof(mwf_named, name)},
                  {MWF_MATERIALS, offsetof(mwf_material, name)},
                  {MWF_TEXTURES, offsetof(mwf_texture, path)},
                  {MWF_CLIPS, offsetof(mwf_clip, name)},
                  {MWF_EVENTS, offsetof(mwf_event, name)},
                  {MWF_EVENT_DETAILS, offsetof(mwf_event_detail, payload)},
                  {MWF_BLEND_SPACES, offsetof(mwf_blend_space, name)},
                  {MWF_NAMED_CURVES, offsetof(mwf_named_curve, name)}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        mwf_kind kind = fields[i].kind;
        const uint8_t *records = asset[kind].records;
        for (uint32_t k = 0; k < asset[kind].count; k++) {
            uint32_t name;
            memcpy(&name, records + (size_t)k * mwf_kinds[kind].record_bytes + fields[i].offset,
                   sizeof name);
            if (name >= string_bytes)
                return mwf_damaged(fault, kind, k, "its name lies outside the strings");
        }
    }
    return true;
}

static bool check_skeleton(const mwf_span *asset, mwf_fault *fault) {
    const mwf_joint *joints = asset[MWF_JOINTS].records;
    uint32_t joint_count = asset[MWF_JOINTS].count;
    uint32_t morph_count = asset[MWF_MORPHS].count;
    if (joint_count == 0)
        return mwf_damaged(fault, MWF_JOINTS, MWF_NONE, "it is missing");
    for (uint32_t i = 0; i < joint_count; i++)
        if (joints[i].parent != MWF_NO_PARENT && joints[i].parent >= i)
            return mwf_damaged(fault, MWF_JOINTS, i, "its parent does not come before it");
    const mwf_binding *bindings = asset[MWF_BINDINGS].records;
    for (uint32_t i = 0; i < asset[MWF_BINDINGS].count; i++)
        if (bindings[i].joint >= joint_count)
            return mwf_damaged(fault, MWF_BINDINGS, i, "its joint does not exist");
    uint32_t slots = asset[MWF_POSES].count;
    if (slots == 0 || slots % mwf_pose_slots(joint_count, morph_count))
        return mwf_damaged(fault, MWF_POSES, MWF_NONE, "its size does not fit the skeleton");
    if (asset[MWF_MASK_WEIGHTS].count !=
        (uint64_t)asset[MWF_MASKS].count * mwf_mask_slots(joint_count, morph_count))
        return mwf_damaged(fault, MWF_MASK_WEIGHTS, MWF_NONE, "its size does not fit the masks");
    return true;
}

bool mwf_check_contents(const mwf_contents *contents, mwf_fault *fault) {
    const mwf_span *asset = contents->spans[0];
    if (!check_info(asset, fault) || !check_names(asset, fault) || !check_skeleton(asset, fault) ||
        !mwf_check_materials(asset, fault) || !mwf_check_clips(asset, fault) ||
        !mwf_check_springs(asset, fault) || !mwf_check_playback(asset, fault))
        return false;
    if (asset[MWF_LODS].count == 0 && asset[MWF_MESHES].count != 0)
        return mwf_damaged(fault, MWF_LODS, MWF_NONE, "it is missing");
    for (uint32_t lod = 0; lod < asset[MWF_LODS].count; lod++)
        if (!mwf_check_lod(contents, lod, fault))
            return false;
    return true;
}
