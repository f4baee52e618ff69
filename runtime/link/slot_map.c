/* Pairs a library's joints and morphs with a character's, by name. */
#include "format/joints.h"
#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/link/link.h"

#include <string.h>

#define SPACE_FLAGS (MWF_INFO_Z_UP | MWF_INFO_LEFT_HANDED | 3 * MWF_INFO_QUARTER_TURN)

/* What is known of one of the character's joints. */
typedef struct joint_note {
    uint32_t anchor; /* the nearest joint above it that has a driven joint's name, or MW_NONE */
    bool has_driven_name;
    bool is_taken;
} joint_note;

typedef struct pairing {
    const mw_asset *character;
    const mw_asset *library;
    joint_note *notes;
    mw_error *error;
} pairing;

bool mw_library_drives_joint(const mw_asset *library, uint32_t joint) {
    for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++)
        if (mw_library_drives(library, mwf_joint_slot(joint, row)))
            return true;
    return false;
}

uint32_t mw_asset_scale_joint(const mw_asset *asset, uint32_t joint) {
    if (joint + 1 == asset->info.joint_count || asset->joints[joint + 1].parent != joint)
        return joint;
    return joint + mwf_is_scale_name(asset->joints[joint + 1].name, asset->joints[joint].name);
}

static const char *joint_name(const mw_asset *asset, uint32_t joint) {
    return joint == MW_NONE ? "(none)" : asset->joints[joint].name;
}

static void take_notes(const pairing *pair) {
    for (uint32_t i = 0; i < pair->character->info.joint_count; i++) {
        const mw_joint_info *joint = &pair->character->joints[i];
        joint_note note = {.anchor = joint->parent};
        if (joint->parent != MW_NONE && !pair->notes[joint->parent].has_driven_name)
            note.anchor = pair->notes[joint->parent].anchor;
        for (uint32_t k = 0; !note.has_driven_name && k < pair->library->info.joint_count; k++)
            note.has_driven_name = strcmp(joint->name, pair->library->joints[k].name) == 0 &&
                                   mw_library_drives_joint(pair->library, k);
        pair->notes[i] = note;
    }
}

static uint32_t library_anchor(const mw_asset *library, uint32_t joint) {
    uint32_t anchor = library->joints[joint].parent;
    while (anchor != MW_NONE && !mw_library_drives_joint(library, anchor))
        anchor = library->joints[anchor].parent;
    return anchor;
}

/* One of the library's joints, to be found in the character. */
typedef struct wanted_joint {
    const pairing *pair;
    uint32_t joint;
    uint32_t anchor;
} wanted_joint;

/* Joints that no clip knows, such as a top node named after the character, may differ. */
static bool hangs_alike(const void *context, uint32_t own) {
    const wanted_joint *wanted = context;
    const pairing *pair = wanted->pair;
    uint32_t anchor = wanted->anchor;
    uint32_t own_anchor = pair->notes[own].anchor;
    if (anchor == MW_NONE || own_anchor == MW_NONE)
        return anchor == own_anchor;
    return strcmp(joint_name(pair->character, own_anchor), joint_name(pair->library, anchor)) ==
               0 &&
           (own_anchor == pair->character->joints[own].parent) ==
               (anchor == pair->library->joints[wanted->joint].parent);
}

/* `*found` is MW_NONE if the character lacks the library's `joint`. */
static mw_status find_joint(const pairing *pair, uint32_t joint, uint32_t *found) {
    const mw_asset *character = pair->character;
    const char *name = pair->library->joints[joint].name;
    wanted_joint wanted = {pair, joint, library_anchor(pair->library, joint)};
    mwf_match match =
        mwf_match_joint(name, &(mwf_candidates){character->joints, sizeof *character->joints,
                                                character->info.joint_count, hangs_alike, &wanted});
    *found = match.candidate;
    if (match.kind == MWF_MATCH_NONE)
        return MW_OK;
    if (match.kind == MWF_MATCH_SEVERAL ||
        (match.kind == MWF_MATCH_ONE && pair->notes[*found].is_taken))
        return mw_fail(pair->error, MW_ERROR_MISMATCH,
                       "several joints are named \"%.60s\"; give each a name of its own", name);
    if (match.kind == MWF_MATCH_ELSEWHERE)
        return mw_fail(pair->error, MW_ERROR_MISMATCH,
                       "joint \"%.40s\" has the parent \"%.40s\" in the character, but \"%.40s\" "
                       "in the library; export both from one skeleton",
                       name, joint_name(character, character->joints[match.candidate].parent),
                       joint_name(pair->library, pair->library->joints[joint].parent));
    pair->notes[*found].is_taken = true;
    if ((mw_asset_scale_joint(character, *found) == *found) !=
        (mw_asset_scale_joint(pair->library, joint) == joint))
        return mw_fail(pair->error, MW_ERROR_MISMATCH,
                       "joint \"%.60s\" scales unevenly in only one of the character and the "
                       "library; bake a clip that scales it so into the other",
                       name);
    return MW_OK;
}

static mw_status map_joints(const pairing *pair, uint16_t *slot_map) {
    uint32_t driven_count = 0;
    uint32_t found_count = 0;
    uint32_t first_missing = MW_NONE;
    for (uint32_t joint = 0; joint < pair->library->info.joint_count; joint++) {
        if (!mw_library_drives_joint(pair->library, joint))
            continue;
        uint32_t own;
        mw_status status = find_joint(pair, joint, &own);
        if (status != MW_OK)
            return status;
        driven_count++;
        found_count += own != MW_NONE;
        if (own == MW_NONE && first_missing == MW_NONE)
            first_missing = joint;
        for (uint32_t row = 0; own != MW_NONE && row < MWF_JOINT_ROWS; row++)
            if (mw_library_drives(pair->library, mwf_joint_slot(joint, row)))
                slot_map[mwf_joint_slot(joint, row)] = (uint16_t)mwf_joint_slot(own, row);
    }
    /* A character may lack fingers, but one that shares only a root is another creature. */
    if (2 * found_count < driven_count && 2 * found_count < pair->character->info.joint_count)
        return mw_fail(pair->error, MW_ERROR_MISMATCH,
                       "the character has no joint \"%.60s\", and only %u of the %u that the "
                       "library moves; bake a library for its skeleton",
                       joint_name(pair->library, first_missing), found_count, driven_count);
    return MW_OK;
}

/* How many morphs have that name. `*found` becomes the one that has `skip` before it, if any. */
static uint32_t count_morphs(const mw_asset *asset, uint32_t end, const char *name, uint32_t skip,
                             uint32_t *found) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < end; i++)
        if (strcmp(asset->morphs[i].name, name) == 0 && count++ == skip)
            *found = i;
    return count;
}

static mw_status map_morphs(const pairing *pair, uint16_t *slot_map) {
    const mw_asset *character = pair->character;
    const mw_asset *library = pair->library;
    for (uint32_t morph = 0; morph < library->info.morph_count; morph++) {
        uint32_t slot = mwf_morph_slot(library->info.joint_count, morph);
        const char *name = library->morphs[morph].name;
        uint32_t own = MW_NONE;
        uint32_t earlier = count_morphs(library, morph, name, MW_NONE, &own);
        uint32_t count = count_morphs(character, character->info.morph_count, name, earlier, &own);
        if (!count || !mw_library_drives(library, slot))
            continue;
        if (count != count_morphs(library, library->info.morph_count, name, MW_NONE, &own))
            return mw_fail(pair->error, MW_ERROR_MISMATCH,
                           "several morphs are named \"%.60s\"; give each a name of its own", name);
        slot_map[slot] = (uint16_t)mwf_morph_slot(character->info.joint_count, own);
    }
    return MW_OK;
}

mw_status mw_link_check_space(const mw_asset *character, const mw_asset *other, const char *kind,
                              mw_error *error) {
    if (character->info.meters_per_unit != other->info.meters_per_unit)
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "the character's unit is %g m and the %s's %g m; bake both with the "
                       "same --units",
                       character->info.meters_per_unit, kind, other->info.meters_per_unit);
    if ((character->file_info->flags ^ other->file_info->flags) & SPACE_FLAGS)
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "the character and the %s have different axes; bake both with the "
                       "same --up, --forward and --handedness",
                       kind);
    return MW_OK;
}

static mw_status check_kinds(const mw_asset *character, const mw_asset *library, mw_error *error) {
    if (!character->info.lod_count)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the character has no meshes; give it first, and the library second");
    if (library->info.lod_count || library->pose_count <= MW_LIBRARY_DRIVEN_POSE)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "that is not a clip library; make one with `marrow bake --character`");
    return mw_link_check_space(character, library, "library", error);
}

mw_status mw_link_map(const mw_asset *character, const mw_asset *library, uint16_t *slot_map,
                      mw_error *error) {
    mw_status status = check_kinds(character, library, error);
    if (status != MW_OK)
        return status;
    const mw_allocator *allocator = &character->storage.allocator;
    size_t notes_bytes = character->info.joint_count * sizeof(joint_note);
    pairing pair = {character, library, mw_allocate(allocator, notes_bytes, error), error};
    if (!pair.notes)
        return MW_ERROR_MEMORY;
    for (uint32_t slot = 0; slot < library->pose_slots; slot++)
        slot_map[slot] = (uint16_t)character->pose_slots;
    take_notes(&pair);
    status = map_joints(&pair, slot_map);
    mw_release(allocator, pair.notes, notes_bytes);
    return status == MW_OK ? map_morphs(&pair, slot_map) : status;
}

void mw_link_pose(const mw_asset *character, const mw_asset *library, const uint16_t *slot_map,
                  const float *from, float *to) {
    memcpy(to, character->rest_pose, character->pose_slots * sizeof *to);
    for (uint32_t slot = 0; slot < library->pose_slots; slot++)
        to[slot_map[slot]] = from[slot];
}
