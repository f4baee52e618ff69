/* Rewrites a scene's clips into what a library means them to be on that character. */
#include "format/joints.h"
#include "tools/bake/library/steps.h"
#include "tools/base/runtime_internals.h"

#include <string.h>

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

typedef struct wanted_joint {
    const mw_asset *library;
    const char *parent; /* "" without one */
} wanted_joint;

static bool has_wanted_parent(const void *context, uint32_t joint) {
    const wanted_joint *wanted = context;
    uint32_t parent = wanted->library->joints[joint].parent;
    const char *name = parent == MW_NONE ? "" : wanted->library->joints[parent].name;
    return strcmp(name, wanted->parent) == 0 || mwf_is_scale_name(name, wanted->parent);
}

uint32_t *library_find_joints(const mw_asset *library, const scene *source, arena *memory) {
    uint32_t joint_count = library->info.joint_count;
    const char **names = ARENA_NEW(memory, const char *, joint_count);
    for (uint32_t i = 0; i < joint_count; i++)
        names[i] = mw_library_drives_joint(library, i) ? library->joints[i].name : NULL;
    wanted_joint wanted = {.library = library};
    mwf_candidates driven = {names, sizeof *names, joint_count, has_wanted_parent, &wanted};
    const bool *is_tracked = library_tracked_nodes(source, memory);
    uint32_t *joints = ARENA_NEW(memory, uint32_t, source->node_count);
    for (uint32_t i = 0; i < source->node_count; i++) {
        const scene_node *node = &source->nodes[i];
        wanted.parent = node->parent == SCENE_NONE ? "" : source->nodes[node->parent].name;
        joints[i] = is_tracked[i] ? mwf_match_joint(node->name, &driven).candidate : MW_NONE;
    }
    return joints;
}

void library_adapt(const mw_asset *library, scene *source) {
    const uint32_t *joints = library_find_joints(library, source, &source->memory);
    for (uint32_t node = 0; node < source->node_count; node++)
        if (joints[node] != MW_NONE)
            adapt_node(library, joints[node], node, source);
    for (uint32_t morph = 0; morph < source->morph_count; morph++) {
        uint32_t stored = mw_asset_find_morph(library, source->morphs[morph].name);
        if (stored != MW_NONE)
            adapt_morph(library, stored, morph, source);
    }
}
