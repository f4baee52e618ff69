/* Changing an instance's hidden meshes and its preset. */
#include "runtime/asset/asset.h"
#include "runtime/base/error.h"
#include "runtime/crowd/state.h"
#include "runtime/skin/preset.h"

#include <inttypes.h>

/* The room for one instance's look. The one past the last instance's is spare. */
static mw_look *room_at(const mw_crowd *crowd, uint32_t index) {
    return (mw_look *)(crowd->looks + index * mw_crowd_look_room(&crowd->options));
}

static mw_look *open_look(const mw_crowd *crowd, uint32_t index) {
    mw_look *look = room_at(crowd, index);
    if (!crowd->inputs[index].look)
        *look = (mw_look){0};
    return look;
}

static void close_look(mw_crowd *crowd, uint32_t index) {
    mw_look *look = room_at(crowd, index);
    look->hash = look->word_count;
    for (size_t at = sizeof *look; at < mw_look_size_bytes(look); at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)look + at, sizeof word);
        look->hash = mw_hash_word(look->hash, word);
    }
    crowd->inputs[index].look = look->word_count || look->morph_count ? look : NULL;
}

static void set_word_count(mw_look *look, uint32_t count) {
    if (count == look->word_count)
        return;
    memmove(look->words + count, mw_look_get_preset(look),
            look->morph_count * sizeof(mw_morph_weight));
    if (count > look->word_count)
        memset(look->words + look->word_count, 0, (count - look->word_count) * sizeof(uint64_t));
    look->word_count = count;
}

static void show_mesh(mw_look *look, uint32_t mesh) {
    uint32_t count = look->word_count;
    if (mesh / MW_WORD_MESHES < count)
        look->words[mesh / MW_WORD_MESHES] &= ~((uint64_t)1 << mesh % MW_WORD_MESHES);
    while (count && !look->words[count - 1])
        count--;
    set_word_count(look, count);
}

static mw_status hide_mesh(const mw_crowd *crowd, const mw_asset *asset, mw_look *look,
                           uint32_t mesh, mw_error *error) {
    if (mesh >= crowd->options.max_mesh_count)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "mesh \"%.60s\" is past the first %" PRIu32 ", which the crowd has room to "
                       "hide; list the asset in `assets` or raise max_mesh_count",
                       mw_asset_get_mesh(asset, 0, mesh)->name, crowd->options.max_mesh_count);
    if (mesh / MW_WORD_MESHES >= look->word_count)
        set_word_count(look, mesh / MW_WORD_MESHES + 1);
    look->words[mesh / MW_WORD_MESHES] |= (uint64_t)1 << mesh % MW_WORD_MESHES;
    return MW_OK;
}

/* Keeps them in order of morph, so that the order given does not decide who shares. */
static void set_weight(mw_look *look, mw_morph_weight given) {
    mw_morph_weight *preset = mw_look_get_preset(look);
    uint32_t place = look->morph_count;
    while (place && preset[place - 1].morph >= given.morph)
        place--;
    if (place == look->morph_count || preset[place].morph != given.morph)
        memmove(preset + place + 1, preset + place, (look->morph_count++ - place) * sizeof given);
    preset[place] = given;
}

mw_status mw_crowd_set_mesh_visible(mw_crowd *crowd, mw_instance instance, uint32_t mesh,
                                    bool is_visible, mw_error *error) {
    mw_status status = mw_check_instance(crowd, instance, error);
    if (status != MW_OK)
        return status;
    const mw_member_inputs *inputs = &crowd->inputs[instance.index];
    if (!mw_asset_get_mesh(inputs->asset, 0, mesh))
        return mw_fail(error, MW_ERROR_ARGUMENT, "no mesh %" PRIu32 ": the asset has %" PRIu32,
                       mesh, inputs->asset->info.mesh_count);
    mw_look *look = open_look(crowd, instance.index);
    if (is_visible)
        show_mesh(look, mesh);
    else
        status = hide_mesh(crowd, inputs->asset, look, mesh, error);
    close_look(crowd, instance.index);
    mw_member_measure_work(&crowd->members[instance.index], inputs);
    return status;
}

mw_status mw_crowd_set_preset(mw_crowd *crowd, mw_instance instance, const mw_morph_weight *weights,
                              uint32_t count, mw_error *error) {
    mw_status status = mw_check_instance(crowd, instance, error);
    if (status == MW_OK)
        status = mw_check_preset(crowd->inputs[instance.index].asset, weights, count, error);
    if (status != MW_OK)
        return status;
    if (count > crowd->options.max_preset_morphs)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the preset has %" PRIu32 " morphs and the crowd has room for %" PRIu32
                       "; raise max_preset_morphs",
                       count, crowd->options.max_preset_morphs);
    mw_look *look = open_look(crowd, instance.index);
    look->morph_count = 0;
    for (uint32_t i = 0; i < count; i++)
        set_weight(look, weights[i]);
    close_look(crowd, instance.index);
    return MW_OK;
}

mw_status mw_look_match(mw_crowd *crowd, uint32_t index, const mw_asset *asset, mw_error *error) {
    const mw_asset *old = crowd->inputs[index].asset;
    const mw_look *look = crowd->inputs[index].look;
    mw_look *matched = room_at(crowd, crowd->options.capacity);
    *matched = (mw_look){0};
    for (uint32_t mesh = 0; (mesh = mw_look_find_hidden(look, mesh)) != MW_NONE; mesh++) {
        uint32_t match = mw_match_name(old->lods[0].meshes, mesh, asset->lods[0].meshes,
                                       asset->info.mesh_count, sizeof(mw_mesh_info));
        mw_status status =
            match == MW_NONE ? MW_OK : hide_mesh(crowd, asset, matched, match, error);
        if (status != MW_OK)
            return status;
    }
    for (uint32_t i = 0; look && i < look->morph_count; i++) {
        mw_morph_weight weight = mw_look_get_preset(look)[i];
        weight.morph = mw_match_name(old->morphs, weight.morph, asset->morphs,
                                     asset->info.morph_count, sizeof(mw_morph_info));
        if (weight.morph != MW_NONE)
            set_weight(matched, weight);
    }
    return MW_OK;
}

void mw_look_take_match(mw_crowd *crowd, uint32_t index) {
    const mw_look *matched = room_at(crowd, crowd->options.capacity);
    memcpy(room_at(crowd, index), matched, mw_look_size_bytes(matched));
    close_look(crowd, index);
}
