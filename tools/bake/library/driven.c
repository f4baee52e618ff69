/* What a library sets, and what it leaves to each character.
 *
 * It sets the rotation of every joint that its clip files have. It leaves a bone's translation and
 * scale alone if they are the same on every frame of every clip: those are proportions, not motion.
 * A bone is a joint below one that moves vertices, so the hips always go where the clips put them.
 * It leaves a morph alone if no clip takes it from its default. */
#include "tools/bake/library/steps.h"
#include "tools/base/runtime_internals.h"

#include <string.h>

/* Exporters that key every frame add this much noise to a length or a scale. */
#define RELATIVE_NOISE 1e-4
#define ABSOLUTE_NOISE 1e-6

static void include_parts(const double *slots, uint32_t joint, box parts[2]) {
    for (uint32_t part = 0; part < 2; part++) {
        const double *rows = slots + mwf_joint_slot(joint, part ? MWF_SCALE : MWF_TRANSLATION);
        box_include(&parts[part], vec3d_make(rows[0], rows[MWF_LANES], rows[2 * MWF_LANES]));
    }
}

/* Per joint, boxes around its translations and its scales, in the clips that have it. */
static box *measure_ranges(const rig *skeleton, arena *scratch) {
    const scene *source = skeleton->source;
    box *ranges = ARENA_NEW(scratch, box, 2 * skeleton->joint_count);
    for (uint32_t i = 0; i < 2 * skeleton->joint_count; i++)
        ranges[i] = BOX_EMPTY;
    double *slots = ARENA_NEW(scratch, double, rig_slot_count(skeleton));
    scene_pose pose = scene_pose_create(source, scratch);
    for (scene_walk walk = {0}; scene_pose_next(&pose, &walk);) {
        rig_read_pose(skeleton, &pose, slots);
        for (uint32_t i = 0; walk.clip && i < walk.clip->track_count; i++) {
            uint32_t node = walk.clip->tracks[i].node;
            uint32_t last = skeleton->node_joints[node];
            for (uint32_t joint = last - skeleton->is_split[node]; joint <= last; joint++)
                include_parts(slots, joint, &ranges[2 * joint]);
        }
    }
    return ranges;
}

static bool varies(const box *range) {
    return box_diagonal(range) > RELATIVE_NOISE * vec3d_length(box_center(range)) + ABSOLUTE_NOISE;
}

static bool is_bone(const scene *source, const bool *is_bound, uint32_t node) {
    node = source->nodes[node].parent;
    while (node != SCENE_NONE && !is_bound[node])
        node = source->nodes[node].parent;
    return node != SCENE_NONE;
}

/* Morphs of one name are driven together. */
static bool drives_morph(const scene *source, const char *name, bool if_only_tracked) {
    for (uint32_t c = 0; c < source->clip_count; c++)
        for (uint32_t t = 0; t < source->clips[c].morph_track_count; t++) {
            const scene_morph_track *track = &source->clips[c].morph_tracks[t];
            const scene_morph *morph = &source->morphs[track->morph];
            uint32_t count = strcmp(morph->name, name) == 0 ? track->sample_count : 0;
            for (uint32_t i = 0; i < count; i++)
                if (if_only_tracked || track->samples[i] != morph->rest_weight)
                    return true;
        }
    return false;
}

float *library_choose_driven(const rig *skeleton, const bool *is_bound, bool takes_clip_lengths,
                             arena *memory) {
    const scene *source = skeleton->source;
    arena scratch = arena_beside(memory);
    float *driven = ARENA_NEW(memory, float, rig_slot_count(skeleton));
    const bool *is_tracked = library_tracked_nodes(source, &scratch);
    const box *ranges = measure_ranges(skeleton, &scratch);
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        uint32_t node = skeleton->joints[joint].node;
        bool sets_all = takes_clip_lengths || !is_bone(source, is_bound, node);
        for (uint32_t row = 0; is_tracked[node] && row < MWF_JOINT_ROWS; row++)
            if (sets_all || (row >= MWF_ROTATION && row < MWF_SCALE) ||
                varies(&ranges[2 * joint + (row >= MWF_SCALE)]))
                driven[mwf_joint_slot(joint, row)] = 1;
    }
    for (uint32_t i = 0; i < skeleton->morph_count; i++)
        driven[mwf_morph_slot(skeleton->joint_count, i)] = drives_morph(
            source, source->morphs[skeleton->morph_sources[i]].name, takes_clip_lengths);
    arena_free(&scratch);
    return driven;
}

static transform default_transform(const mw_asset *library, uint32_t joint) {
    const float *rest = library->rest_pose;
    uint32_t scale_joint = mw_asset_scale_joint(library, joint);
    transform local;
    for (uint32_t i = 0; i < 3; i++) {
        local.translation.at[i] = rest[mwf_joint_slot(joint, MWF_TRANSLATION + i)];
        local.scale.at[i] = rest[mwf_joint_slot(scale_joint, MWF_SCALE + i)];
    }
    for (uint32_t i = 0; i < 4; i++)
        local.rotation.at[i] = rest[mwf_joint_slot(joint, MWF_ROTATION + i)];
    local.rotation = quatd_normalize(local.rotation);
    return local;
}

static void adapt_node(const mw_asset *library, uint32_t joint, uint32_t node, scene *source) {
    transform fallback = default_transform(library, joint);
    const transform *rest = &source->nodes[node].rest;
    bool moves = mw_library_drives(library, mwf_joint_slot(joint, MWF_TRANSLATION));
    bool scales =
        mw_library_drives(library, mwf_joint_slot(mw_asset_scale_joint(library, joint), MWF_SCALE));
    for (uint32_t index = 0; index < source->clip_count; index++) {
        scene_clip *clip = &source->clips[index];
        uint32_t at = 0;
        while (at < clip->track_count && clip->tracks[at].node != node)
            at++;
        if (at == clip->track_count)
            *ARENA_PUSH(&source->memory, clip->tracks, clip->track_count) =
                (scene_track){node, 1, &fallback, NULL};
        /* The samples may be shared with another scene. */
        scene_track *track = &clip->tracks[at];
        track->samples =
            arena_copy(&source->memory, track->samples, track->sample_count, sizeof(transform));
        for (uint32_t i = 0; i < track->sample_count; i++) {
            transform *local = &track->samples[i];
            local->translation = moves ? local->translation : rest->translation;
            local->scale = scales ? local->scale : rest->scale;
        }
    }
}

static void adapt_morph(const mw_asset *library, uint32_t stored, uint32_t morph, scene *source) {
    bool is_driven = mw_library_drives(library, mwf_morph_slot(library->info.joint_count, stored));
    double *weight = ARENA_NEW(&source->memory, double, 1);
    *weight = is_driven ? library->morphs[stored].rest_weight : source->morphs[morph].rest_weight;
    scene_morph_track still = {morph, 1, weight, NULL};
    for (uint32_t index = 0; index < source->clip_count; index++) {
        scene_clip *clip = &source->clips[index];
        uint32_t at = 0;
        while (at < clip->morph_track_count && clip->morph_tracks[at].morph != morph)
            at++;
        if (at < clip->morph_track_count && !is_driven)
            clip->morph_tracks[at] = still;
        if (at == clip->morph_track_count && is_driven)
            *ARENA_PUSH(&source->memory, clip->morph_tracks, clip->morph_track_count) = still;
    }
}

void library_adapt(const mw_asset *library, scene *source) {
    const bool *is_tracked = library_tracked_nodes(source, &source->memory);
    for (uint32_t node = 0; node < source->node_count; node++)
        for (uint32_t joint = 0; is_tracked[node] && joint < library->info.joint_count; joint++)
            if (strcmp(library->joints[joint].name, source->nodes[node].name) == 0 &&
                mw_library_drives_joint(library, joint)) {
                adapt_node(library, joint, node, source);
                break;
            }
    for (uint32_t morph = 0; morph < source->morph_count; morph++) {
        uint32_t stored = mw_asset_find_morph(library, source->morphs[morph].name);
        if (stored != MW_NONE)
            adapt_morph(library, stored, morph, source);
    }
}
