#include "tools/bake/skeleton/rig.h"

#include "format/validate.h"

#include <stdlib.h>
#include <string.h>

/* Exporters round a uniform scale unevenly. Folding this much costs far less than any tolerance
 * that floats can meet, and the error is measured afterwards anyway. */
#define UNIFORM_ENOUGH 1e-6
#define SMALLEST_FOLDED_SCALE 1e-6

static bool can_divide_by(vec3d scale) {
    double limit = fabs(scale.x) * UNIFORM_ENOUGH;
    return fabs(scale.x) > SMALLEST_FOLDED_SCALE && fabs(scale.y - scale.x) <= limit &&
           fabs(scale.z - scale.x) <= limit;
}

static bool skips_parent_matrix(const scene_node *node) {
    return node->parent != SCENE_NONE && node->inheritance != SCENE_INHERIT_MATRIX;
}

/* A child that does not inherit its parent's matrix can divide the parent's scale out of its own,
 * if that scale is uniform in every pose. Otherwise the parent is split. */
static bool *find_splits(const scene *source, const uint32_t *lod_counts, arena *memory) {
    bool *is_split = ARENA_NEW(memory, bool, source->node_count);
    bool any = false;
    for (uint32_t i = 0; i < source->node_count; i++)
        any = any || (lod_counts[i] && skips_parent_matrix(&source->nodes[i]));
    scene_pose pose = scene_pose_create(source, memory);
    for (scene_walk walk = {0}; any && scene_pose_next(&pose, &walk);)
        for (uint32_t i = 0; i < source->node_count; i++) {
            const scene_node *node = &source->nodes[i];
            if (lod_counts[i] && skips_parent_matrix(node) &&
                !can_divide_by(pose.splits[node->parent].scale))
                is_split[node->parent] = true;
        }
    return is_split;
}

typedef struct node_rank {
    uint32_t lod_count;
    uint32_t depth;
    uint32_t node;
} node_rank;

/* Breadth first, so that neighbours in the hierarchy kernel do not wait for each other. */
static int compare_ranks(const void *left, const void *right) {
    const node_rank *a = left;
    const node_rank *b = right;
    if (a->lod_count != b->lod_count)
        return a->lod_count > b->lod_count ? -1 : 1;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return a->node < b->node ? -1 : a->node > b->node;
}

static void add_joints(rig *skeleton, const uint32_t *lod_counts, arena *memory) {
    const scene *source = skeleton->source;
    node_rank *ranks = ARENA_NEW(memory, node_rank, source->node_count);
    for (uint32_t i = 0; i < source->node_count; i++) {
        uint32_t parent = source->nodes[i].parent;
        ranks[i] =
            (node_rank){lod_counts[i], parent == SCENE_NONE ? 0 : ranks[parent].depth + 1, i};
        skeleton->node_joints[i] = SCENE_NONE;
    }
    qsort(ranks, source->node_count, sizeof *ranks, compare_ranks);
    for (uint32_t i = 0; i < source->node_count && ranks[i].lod_count; i++) {
        const scene_node *node = &source->nodes[ranks[i].node];
        rig_joint joint = {node->name, ranks[i].node, SCENE_NONE, RIG_WHOLE, ranks[i].lod_count};
        if (node->parent != SCENE_NONE)
            joint.parent = skeleton->node_joints[node->parent];
        if (skips_parent_matrix(node) && skeleton->is_split[node->parent])
            joint.parent--; /* the unscaled half comes just before the scale */
        if (skeleton->is_split[joint.node]) {
            joint.role = RIG_UNSCALED;
            *ARENA_PUSH(memory, skeleton->joints, skeleton->joint_count) = joint;
            joint.name = arena_format(memory, "%s$scale", node->name);
            joint.parent = skeleton->joint_count - 1;
            joint.role = RIG_SCALE;
        }
        skeleton->node_joints[joint.node] = skeleton->joint_count;
        *ARENA_PUSH(memory, skeleton->joints, skeleton->joint_count) = joint;
    }
}

static const scene_morph_track *find_morph_track(const scene_clip *clip, uint32_t morph) {
    for (uint32_t i = 0; i < clip->morph_track_count; i++)
        if (clip->morph_tracks[i].morph == morph)
            return &clip->morph_tracks[i];
    return NULL;
}

static bool morphs_agree(const scene *source, uint32_t a, uint32_t b) {
    double rest_weight = source->morphs[a].rest_weight;
    if (rest_weight != source->morphs[b].rest_weight ||
        strcmp(source->morphs[a].name, source->morphs[b].name) != 0)
        return false;
    for (uint32_t i = 0; i < source->clip_count; i++) {
        const scene_morph_track *tracks[] = {find_morph_track(&source->clips[i], a),
                                             find_morph_track(&source->clips[i], b)};
        for (uint32_t frame = 0; frame < source->clips[i].frame_count; frame++) {
            double weights[] = {rest_weight, rest_weight};
            for (int k = 0; k < 2; k++)
                if (tracks[k])
                    weights[k] = tracks[k]->samples[tracks[k]->sample_count > 1 ? frame : 0];
            if (weights[0] != weights[1])
                return false;
        }
    }
    return true;
}

static void add_morphs(rig *skeleton, arena *memory) {
    const scene *source = skeleton->source;
    /* A scene without meshes is a clip library, which keeps every morph for its characters. */
    bool *has_shapes = ARENA_NEW(memory, bool, source->morph_count);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        for (uint32_t k = 0; k < source->meshes[i].shape_count; k++)
            has_shapes[source->meshes[i].shapes[k].morph] = true;
    for (uint32_t i = 0; i < source->morph_count; i++) {
        skeleton->source_morphs[i] = SCENE_NONE;
        if (!has_shapes[i] && source->mesh_count)
            continue;
        uint32_t twin = 0;
        while (twin < skeleton->morph_count &&
               !morphs_agree(source, skeleton->morph_sources[twin], i))
            twin++;
        if (twin == skeleton->morph_count)
            *ARENA_PUSH(memory, skeleton->morph_sources, skeleton->morph_count) = i;
        skeleton->source_morphs[i] = twin;
    }
}

bool rig_build(const scene *source, const uint32_t *node_lod_counts, rig *result, arena *memory,
               report *log) {
    uint32_t *lod_counts =
        arena_copy(memory, node_lod_counts, source->node_count, sizeof(uint32_t));
    for (uint32_t i = source->node_count; i-- > 0;) {
        uint32_t parent = source->nodes[i].parent;
        if (source->nodes[i].is_socket)
            lod_counts[i] = MWF_MAX_LODS;
        if (parent != SCENE_NONE && lod_counts[i] > lod_counts[parent])
            lod_counts[parent] = lod_counts[i];
    }
    *result = (rig){.source = source,
                    .node_joints = ARENA_NEW(memory, uint32_t, source->node_count),
                    .is_split = find_splits(source, lod_counts, memory),
                    .source_morphs = ARENA_NEW(memory, uint32_t, source->morph_count)};
    add_joints(result, lod_counts, memory);
    add_morphs(result, memory);
    if (result->joint_count > MWF_MAX_JOINTS || result->morph_count > MWF_MAX_MORPHS)
        return report_fail(log,
                           "it needs %u joints and %u morphs, and a file holds %u and %u; export "
                           "one character at a time",
                           result->joint_count, result->morph_count, MWF_MAX_JOINTS,
                           MWF_MAX_MORPHS);
    return true;
}

static transform joint_transform(const rig *skeleton, const rig_joint *joint,
                                 const scene_pose *pose) {
    const scene_node *node = &skeleton->source->nodes[joint->node];
    transform local = TRANSFORM_IDENTITY;
    if (joint->role != RIG_UNSCALED)
        local.scale = pose->splits[joint->node].scale;
    if (joint->role == RIG_SCALE)
        return local;
    local.translation = pose->locals[joint->node].translation;
    local.rotation = pose->locals[joint->node].rotation;
    if (!skips_parent_matrix(node))
        return local;
    vec3d parent_scale = pose->splits[node->parent].scale;
    if (skeleton->is_split[node->parent])
        local.translation = vec3d_multiply(local.translation, parent_scale);
    else
        local.scale = vec3d_scale(local.scale, 1 / parent_scale.x);
    return local;
}

void rig_read_pose(const rig *skeleton, const scene_pose *pose, double *slots) {
    for (uint32_t joint = 0; joint < mwf_block_count(skeleton->joint_count) * MWF_LANES; joint++) {
        transform local = joint < skeleton->joint_count
                              ? joint_transform(skeleton, &skeleton->joints[joint], pose)
                              : TRANSFORM_IDENTITY;
        for (uint32_t i = 0; i < 3; i++) {
            slots[mwf_joint_slot(joint, MWF_TRANSLATION + i)] = local.translation.at[i];
            slots[mwf_joint_slot(joint, MWF_SCALE + i)] = local.scale.at[i];
        }
        for (uint32_t i = 0; i < 4; i++)
            slots[mwf_joint_slot(joint, MWF_ROTATION + i)] = local.rotation.at[i];
    }
    for (uint32_t i = 0; i < mwf_block_count(skeleton->morph_count) * MWF_LANES; i++)
        slots[mwf_morph_slot(skeleton->joint_count, i)] =
            i < skeleton->morph_count ? pose->morph_weights[skeleton->morph_sources[i]] : 0;
}

static void hold_joint(uint32_t joint, uint8_t parts, bool *holds) {
    for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++) {
        int part = row < MWF_ROTATION ? SCENE_HOLD_TRANSLATION
                   : row < MWF_SCALE  ? SCENE_HOLD_ROTATION
                                      : SCENE_HOLD_SCALE;
        holds[mwf_joint_slot(joint, row)] = parts & part;
    }
}

void rig_read_holds(const rig *skeleton, const scene_clip *clip, uint32_t frame, bool *holds) {
    memset(holds, 0, rig_slot_count(skeleton) * sizeof *holds);
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const scene_track *track = &clip->tracks[i];
        uint32_t joint = skeleton->node_joints[track->node];
        if (joint == SCENE_NONE || !track->holds || track->sample_count == 1)
            continue;
        hold_joint(joint, track->holds[frame], holds);
        if (skeleton->is_split[track->node])
            hold_joint(joint - 1, track->holds[frame], holds);
    }
    /* A scale that undoes or repeats the parent's must step when the parent's does. */
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        const scene_node *node = &skeleton->source->nodes[skeleton->joints[joint].node];
        if (!skips_parent_matrix(node) ||
            !holds[mwf_joint_slot(skeleton->node_joints[node->parent], MWF_SCALE)])
            continue;
        for (uint32_t i = 0; i < 3; i++)
            holds[mwf_joint_slot(joint, MWF_SCALE + i)] = true;
    }
    for (uint32_t i = 0; i < clip->morph_track_count; i++) {
        const scene_morph_track *track = &clip->morph_tracks[i];
        uint32_t morph = skeleton->source_morphs[track->morph];
        if (morph != SCENE_NONE && track->holds && track->sample_count > 1)
            holds[mwf_morph_slot(skeleton->joint_count, morph)] =
                track->holds[frame] & SCENE_HOLD_WEIGHT;
    }
}

void rig_write_pose(const rig *skeleton, const scene_clip *clip, sections *file) {
    arena scratch = arena_beside(file->memory);
    uint32_t slot_count = rig_slot_count(skeleton);
    double *slots = ARENA_NEW(&scratch, double, slot_count);
    scene_pose pose = scene_pose_create(skeleton->source, &scratch);
    scene_pose_set_frame(&pose, clip, 0);
    rig_read_pose(skeleton, &pose, slots);
    float *stored = sections_append(file, 0, MWF_POSES, NULL, slot_count);
    for (uint32_t i = 0; i < slot_count; i++)
        stored[i] = (float)slots[i];
    arena_free(&scratch);
}

static void write_name(sections *file, mwf_kind kind, const char *name) {
    sections_append(file, 0, kind, &(mwf_named){sections_add_string(file, name)}, 1);
}

void rig_write(const rig *skeleton, sections *file) {
    const scene *source = skeleton->source;
    for (uint32_t i = 0; i < skeleton->joint_count; i++) {
        const rig_joint *joint = &skeleton->joints[i];
        bool is_socket = source->nodes[joint->node].is_socket && joint->role != RIG_SCALE;
        mwf_joint record = {sections_add_string(file, joint->name), (uint16_t)joint->parent,
                            is_socket ? MWF_JOINT_SOCKET : 0};
        sections_append(file, 0, MWF_JOINTS, &record, 1);
    }
    for (uint32_t i = 0; i < skeleton->morph_count; i++)
        write_name(file, MWF_MORPHS, source->morphs[skeleton->morph_sources[i]].name);
    for (uint32_t i = 0; i < source->mask_count; i++) {
        const scene_mask *mask = &source->masks[i];
        write_name(file, MWF_MASKS, mask->name);
        float *weights =
            sections_append(file, 0, MWF_MASK_WEIGHTS, NULL,
                            mwf_mask_slots(skeleton->joint_count, skeleton->morph_count));
        for (uint32_t k = 0; k < skeleton->joint_count; k++)
            weights[k] = (float)mask->node_weights[skeleton->joints[k].node];
        weights += mwf_mask_slots(skeleton->joint_count, 0);
        for (uint32_t k = 0; k < skeleton->morph_count; k++)
            weights[k] = (float)mask->morph_weights[skeleton->morph_sources[k]];
    }
    rig_write_pose(skeleton, NULL, file);
    mwf_info *info = sections_info(file);
    info->skeleton_hash =
        mwf_skeleton_hash((const mwf_joint *)file->at[0][MWF_JOINTS].bytes, skeleton->joint_count,
                          (const char *)file->at[0][MWF_STRINGS].bytes);
    info->meters_per_unit = (float)scene_meters_per_unit(source);
    info->flags |= source->space.z_up ? MWF_INFO_Z_UP : 0;
    info->flags |= source->space.left_handed ? MWF_INFO_LEFT_HANDED : 0;
}
