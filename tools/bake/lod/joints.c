#include "tools/bake/lod/joints.h"

typedef struct weighted_point {
    vec3d position;
    double weight;
} weighted_point;

typedef struct binding_use {
    uint32_t point_count;
    weighted_point *points;
    uint32_t next_of_node; /* 1 + another binding of its node, or 0 */
    /* Its skin runs on to a joint higher up. If not, it is a loose part such as a ball, and some
     * clip may carry it anywhere. */
    bool is_attached;
} binding_use;

static void note_attachments(const model *baked, const point_weights *const corners[3],
                             binding_use *uses) {
    uint32_t highest = SCENE_NONE;
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < 3; i++)
            for (uint32_t k = 0; k < corners[i]->influence_count; k++) {
                uint32_t binding = corners[i]->influences[k].binding;
                uint32_t node = baked->bound.bindings[binding].node;
                highest = node < highest ? node : highest;
                uses[binding].is_attached |= node > highest;
            }
}

static void list_points(const model *baked, uint32_t mesh, const model_triangles *triangles,
                        binding_use *uses, arena *scratch) {
    bool *is_listed = ARENA_NEW(scratch, bool, baked->source->meshes[mesh].point_count);
    const point_weights *corners[3];
    for (uint32_t i = 0; i < 3 * triangles->count; i++) {
        uint32_t point = baked->welded.meshes[mesh].vertices[triangles->indices[i]].point;
        const point_weights *weights = corners[i % 3] = &baked->weights.points[mesh][point];
        if (i % 3 == 2)
            note_attachments(baked, corners, uses);
        for (uint32_t k = 0; !is_listed[point] && k < weights->influence_count; k++) {
            binding_use *use = &uses[weights->influences[k].binding];
            *ARENA_PUSH(scratch, use->points, use->point_count) = (weighted_point){
                baked->grid.points[mesh][point].position, weights->influences[k].weight};
        }
        is_listed[point] = true;
    }
}

/* `own` and `leader` have a matrix for each pose. */
static bool can_follow(const binding_use *use, const affine *own, const affine *leader,
                       uint32_t pose_count, double allowance) {
    for (uint32_t pose = 0; pose < pose_count; pose++)
        for (const weighted_point *point = use->points; point < use->points + use->point_count;
             point++)
            if (point->weight * vec3d_distance(affine_point(&own[pose], point->position),
                                               affine_point(&leader[pose], point->position)) >
                allowance)
                return false;
    return true;
}

uint32_t *lod_fold_bindings(lod_poses *poses, const model_triangles *triangles, double allowance,
                            arena *memory) {
    const scene *source = poses->baked->source;
    const bound_model *bound = &poses->baked->bound;
    arena scratch = arena_beside(memory);
    binding_use *uses = ARENA_NEW(&scratch, binding_use, bound->binding_count);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        list_points(poses->baked, i, &triangles[i], uses, &scratch);
    size_t pose_count = poses->count;
    affine *matrices = ARENA_NEW(&scratch, affine, bound->binding_count * pose_count);
    for (uint32_t pose = 0; pose < pose_count; pose++) {
        lod_poses_set(poses, pose);
        for (uint32_t i = 0; i < bound->binding_count; i++)
            matrices[i * pose_count + pose] = poses->palette[i];
    }
    uint32_t *map = ARENA_NEW(memory, uint32_t, bound->binding_count);
    uint32_t *node_bindings = ARENA_NEW(&scratch, uint32_t, source->node_count);
    for (uint32_t i = 0; i < bound->binding_count; i++) {
        map[i] = i;
        uses[i].next_of_node = node_bindings[bound->bindings[i].node];
        node_bindings[bound->bindings[i].node] = i + 1;
    }
    /* For each node, the binding that stands for it or for its nearest bound ancestor. */
    uint32_t *leaders = ARENA_NEW(&scratch, uint32_t, source->node_count);
    for (uint32_t node = 0; node < source->node_count; node++) {
        uint32_t parent = source->nodes[node].parent;
        uint32_t above = leaders[node] = parent == SCENE_NONE ? SCENE_NONE : leaders[parent];
        for (uint32_t link = node_bindings[node]; link; link = uses[link - 1].next_of_node) {
            uint32_t i = link - 1;
            if (above != SCENE_NONE && uses[i].is_attached &&
                can_follow(&uses[i], &matrices[i * pose_count], &matrices[above * pose_count],
                           poses->count, allowance))
                map[i] = above;
            if (uses[i].point_count)
                leaders[node] = map[i];
        }
    }
    arena_free(&scratch);
    return map;
}
