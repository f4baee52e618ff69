/* What a library sets, and what it leaves to each character.
 *
 * It sets the rotation of every joint that its clip files have. It leaves a bone's translation and
 * scale alone if they are the same on every frame of every clip: those are proportions, not motion.
 * A bone is a joint below one that moves vertices, so the hips always go where the clips put them.
 * It leaves a morph alone if no clip takes it from its default. */
#include "tools/bake/library/steps.h"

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
        bool sets_all = takes_clip_lengths || source->nodes[node].is_reparented ||
                        !is_bone(source, is_bound, node);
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
