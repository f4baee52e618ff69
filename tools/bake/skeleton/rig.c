/* Chooses and orders the joints and morphs that are baked. Nodes that move no vertex and hold no
 * socket are left out. */
#include "tools/bake/skeleton/rig.h"

#include "format/joints.h"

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

/* A child that does not inherit its parent's matrix can divide the parent's scale out of its own,
 * if that scale is uniform in every pose. Otherwise the parent is split. */
static bool *find_splits(const scene *source, const uint32_t *lod_counts, arena *memory) {
    bool *is_split = ARENA_NEW(memory, bool, source->node_count);
    bool any = false;
    for (uint32_t i = 0; i < source->node_count; i++)
        any = any || (lod_counts[i] && node_skips_parent_matrix(&source->nodes[i]));
    scene_pose pose = scene_pose_create(source, memory);
    for (scene_walk walk = {0}; any && scene_pose_next(&pose, &walk);)
        for (uint32_t i = 0; i < source->node_count; i++) {
            const scene_node *node = &source->nodes[i];
            if (lod_counts[i] && node_skips_parent_matrix(node) &&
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
        if (node_skips_parent_matrix(node) && skeleton->is_split[node->parent])
            joint.parent--; /* the unscaled half comes just before the scale */
        if (skeleton->is_split[joint.node]) {
            joint.role = RIG_UNSCALED;
            *ARENA_PUSH(memory, skeleton->joints, skeleton->joint_count) = joint;
            joint.name = arena_format(memory, "%s" MWF_SCALE_SUFFIX, node->name);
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
