/* Drops joints from a LOD. At a distance, a finger may as well follow the hand: a binding is
 * replaced by an ancestor's where that moves no point further than the allowance. */
#include "tools/bake/lod/steps.h"

/* The character may play clips that this bake has not seen, so every joint is taken to move its
 * points by at least this share of their distance from it. */
#define LEAST_SWING 0.25

static box *find_boxes(const model *baked, arena *scratch) {
    box *boxes = ARENA_NEW(scratch, box, baked->bound.binding_count);
    for (uint32_t i = 0; i < baked->bound.binding_count; i++)
        boxes[i] = BOX_EMPTY;
    for (uint32_t i = 0; i < baked->source->mesh_count; i++)
        for (uint32_t k = 0; k < baked->source->meshes[i].point_count; k++) {
            const point_weights *point = &baked->weights.points[i][k];
            for (uint32_t n = 0; n < point->influence_count; n++)
                box_include(&boxes[point->influences[n].binding],
                            baked->grid.points[i][k].position);
        }
    return boxes;
}

static bool can_follow(const model *baked, const lod_poses *poses, uint32_t binding,
                       uint32_t leader, const box *points, double allowance) {
    affine bind;
    if (!affine_invert(&baked->bound.bindings[binding].inverse_bind, &bind))
        return false;
    for (int i = 0; i < 8 && points->min.x <= points->max.x; i++) {
        vec3d corner = box_corner(points, i);
        if (LEAST_SWING * vec3d_distance(corner, affine_column(&bind, 3)) > allowance)
            return false;
        for (uint32_t k = 0; k < poses->count; k++)
            if (vec3d_distance(affine_point(&poses->palettes[k][binding], corner),
                               affine_point(&poses->palettes[k][leader], corner)) > allowance)
                return false;
    }
    return true;
}

uint32_t *lod_fold_bindings(const model *baked, const lod_poses *poses, double allowance,
                            arena *memory) {
    const scene *source = baked->source;
    arena scratch = arena_beside(memory);
    box *boxes = find_boxes(baked, &scratch);
    uint32_t *map = ARENA_NEW(memory, uint32_t, baked->bound.binding_count);
    /* For each node, the binding that stands for it or for its nearest bound ancestor. */
    uint32_t *leaders = ARENA_NEW(&scratch, uint32_t, source->node_count);
    for (uint32_t node = 0; node < source->node_count; node++) {
        uint32_t parent = source->nodes[node].parent;
        uint32_t above = leaders[node] = parent == SCENE_NONE ? SCENE_NONE : leaders[parent];
        for (uint32_t i = baked->bound.binding_count; i-- > 0;) {
            if (baked->bound.bindings[i].node != node)
                continue;
            bool follows =
                above != SCENE_NONE && can_follow(baked, poses, i, above, &boxes[i], allowance);
            leaders[node] = map[i] = follows ? above : i;
        }
    }
    arena_free(&scratch);
    return map;
}
