#include "tools/bake/error/clusters.h"

#include "tools/base/runtime_internals.h"

#include <stdlib.h>

/* Smaller clusters cost more to bound than they save. */
#define LEAF_BLOCKS 2u
/* Where shapes overlap, the blocks of one joint do not move alike, and a group has at most this
 * many. Each round of the search takes a probe from each group, so larger ones need more rounds. */
#define SHAPED_GROUP_BLOCKS 32u

typedef struct placed_block {
    uint32_t index;
    uint32_t mesh;
    uint32_t group;
    bool is_bounded;
    uint32_t delta_count; /* of shapes, in all its lanes */
    vec3d center;
    double key; /* its place along the axis being split */
} placed_block;

/* Gathers terms by index, from a cluster's members: vertices, or smaller clusters. */
typedef struct term_tally {
    struct tallied_term {
        cluster_term term;
        uint32_t member_count;
    } * by_index;
    uint32_t *indices;
    uint32_t count;
} term_tally;

typedef struct builder {
    const model *baked;
    const palette_order *palette;
    const point_origin *origins;
    cluster_forest *forest;
    arena *memory;
    term_tally bindings;
    term_tally shapes;
    double *weights; /* the baked ones of the point last matched, per influence of the source */
} builder;

static uint32_t last_binding(const mw_asset *asset, uint32_t block) {
    return asset->lods[0].block_bindings[asset->lods[0].block_starts[block + 1] - 1];
}

static void tally_term(term_tally *tally, cluster_term term) {
    struct tallied_term *sum = &tally->by_index[term.index];
    if (sum->member_count++ == 0) {
        tally->indices[tally->count++] = term.index;
        sum->term = term;
    }
    sum->term.low = term.low < sum->term.low ? term.low : sum->term.low;
    sum->term.high = term.high > sum->term.high ? term.high : sum->term.high;
    sum->term.weight_error =
        term.weight_error > sum->term.weight_error ? term.weight_error : sum->term.weight_error;
}

/* Leaves the tally empty. */
static cluster_term *take_terms(term_tally *tally, uint32_t member_count, uint32_t *count,
                                arena *memory) {
    cluster_term *terms = ARENA_NEW(memory, cluster_term, tally->count);
    for (uint32_t i = 0; i < tally->count; i++) {
        struct tallied_term *sum = &tally->by_index[tally->indices[i]];
        terms[i] = sum->term;
        if (sum->member_count < member_count)
            terms[i].low = 0;
        sum->member_count = 0;
    }
    *count = tally->count;
    tally->count = 0;
    return terms;
}

/* Pairs a point's influences with the baked ones, and fills `work->weights`. Returns false for a
 * point that the bounds do not describe. */
static bool match_point(builder *work, point_origin origin) {
    const model *baked = work->baked;
    const scene_mesh *mesh = &baked->source->meshes[origin.mesh];
    const point_weights *point = &baked->weights.points[origin.mesh][origin.point];
    const scene_influence *influences = &mesh->influences[mesh->first_influence[origin.point]];
    uint32_t count = mesh->first_influence[origin.point + 1] - mesh->first_influence[origin.point];
    if (count > mesh->binding_count || (count > 1 && mesh->dual_quaternion_shares &&
                                        mesh->dual_quaternion_shares[origin.point] != 0))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        work->weights[i] = 0;
        for (uint32_t k = 0; k < i; k++)
            if (influences[k].binding == influences[i].binding)
                return false;
    }
    for (uint32_t k = 0; k < point->influence_count; k++) {
        uint32_t binding = point->influences[k].binding;
        uint32_t i = 0;
        while (i < count &&
               mesh->bindings[influences[i].binding].node != baked->bound.bindings[binding].node)
            i++;
        if (i == count || work->weights[i] != 0)
            return false;
        uint32_t *entry = &work->forest->meshes[origin.mesh].entries[influences[i].binding];
        if (*entry != SCENE_NONE && *entry != work->palette->entries[binding])
            return false;
        *entry = work->palette->entries[binding];
        work->weights[i] = point->influences[k].weight;
    }
    const point_deltas *moves = &work->forest->deltas[origin.mesh];
    for (uint32_t i = moves->first[origin.point] + 1; i < moves->first[origin.point + 1]; i++)
        if (moves->deltas[i].shape == moves->deltas[i - 1].shape)
            return false;
    return true;
}

static void add_point(builder *work, point_origin origin, cluster *leaf, box *bounds) {
    const model *baked = work->baked;
    const bound_mesh *mesh = &baked->bound.meshes[origin.mesh];
    const point_weights *point = &baked->weights.points[origin.mesh][origin.point];
    vec3d exact = affine_point(&mesh->to_model, mesh->source->points[origin.point]);
    vec3d stored = grid_position(&baked->grid, &baked->grid.points[origin.mesh][origin.point]);
    box_include(bounds, exact);
    box_include(bounds, stored);
    leaf->shift = fmax(leaf->shift, vec3d_distance(exact, stored));
    if (point->influence_count > leaf->most_joints)
        leaf->most_joints = point->influence_count;

    match_point(work, origin);
    const uint32_t *first = &mesh->source->first_influence[origin.point];
    for (uint32_t i = 0; i < first[1] - first[0]; i++) {
        const scene_influence *influence = &mesh->source->influences[first[0] + i];
        double weight = work->weights[i];
        tally_term(&work->bindings, (cluster_term){influence->binding, weight, weight,
                                                   fabs(weight - influence->weight)});
    }
    const point_deltas *moves = &work->forest->deltas[origin.mesh];
    for (uint32_t i = moves->first[origin.point]; i < moves->first[origin.point + 1]; i++) {
        double length = vec3d_length(affine_direction(&mesh->to_model, moves->deltas[i].delta));
        tally_term(&work->shapes, (cluster_term){moves->deltas[i].shape, length, length, 0});
    }
}

static void add_part(builder *work, const cluster *part, cluster *whole, box *bounds) {
    box_include(bounds, vec3d_subtract(part->center, part->extent));
    box_include(bounds, vec3d_add(part->center, part->extent));
    whole->shift = fmax(whole->shift, part->shift);
    if (part->most_joints > whole->most_joints)
        whole->most_joints = part->most_joints;
    for (uint32_t i = 0; i < part->binding_count; i++)
        tally_term(&work->bindings, part->bindings[i]);
    for (uint32_t i = 0; i < part->shape_count; i++)
        tally_term(&work->shapes, part->shapes[i]);
}

static void sum_up(builder *work, cluster *whole) {
    box bounds = BOX_EMPTY;
    uint32_t member_count = whole->parts[0] ? 2 : whole->block_count * MWF_LANES;
    for (uint32_t i = 0; i < member_count; i++)
        if (whole->parts[0])
            add_part(work, whole->parts[i], whole, &bounds);
        else
            add_point(work, work->origins[whole->blocks[i / MWF_LANES] * MWF_LANES + i % MWF_LANES],
                      whole, &bounds);
    whole->center = box_center(&bounds);
    whole->extent = vec3d_subtract(bounds.max, whole->center);
    whole->radius = vec3d_length(whole->extent);
    whole->bindings =
        take_terms(&work->bindings, member_count, &whole->binding_count, work->memory);
    whole->shapes = take_terms(&work->shapes, member_count, &whole->shape_count, work->memory);
    const cluster_term *heaviest = whole->bindings;
    for (const cluster_term *term = heaviest; term < whole->bindings + whole->binding_count; term++)
        if (term->low + term->high > heaviest->low + heaviest->high)
            heaviest = term;
    whole->anchor = heaviest->index;
}

/* Blocks that differ in this never share a tree. */
static int compare_trees(const placed_block *a, const placed_block *b) {
    if (a->mesh != b->mesh)
        return a->mesh < b->mesh ? -1 : 1;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return a->is_bounded - b->is_bounded;
}

static int compare_places(const void *left, const void *right) {
    const placed_block *a = left;
    const placed_block *b = right;
    if (compare_trees(a, b))
        return compare_trees(a, b);
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Sorts along the longest side, or by index for a leaf. */
static void sort_blocks(placed_block *blocks, uint32_t count, bool is_leaf) {
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        box_include(&bounds, blocks[i].center);
    int axis = box_longest_axis(&bounds);
    for (uint32_t i = 0; i < count; i++)
        blocks[i].key = is_leaf ? 0 : blocks[i].center.at[axis];
    qsort(blocks, count, sizeof *blocks, compare_places);
}

static const cluster *grow_tree(builder *work, placed_block *blocks, uint32_t count) {
    cluster *whole = ARENA_NEW(work->memory, cluster, 1);
    *whole = (cluster){.mesh = blocks->mesh,
                       .group = blocks->group,
                       .is_bounded = blocks->is_bounded,
                       .block_count = count};
    bool is_leaf = count <= LEAF_BLOCKS || !whole->is_bounded;
    sort_blocks(blocks, count, is_leaf);
    if (is_leaf) {
        uint32_t *indices = ARENA_NEW(work->memory, uint32_t, count);
        for (uint32_t i = 0; i < count; i++)
            indices[i] = blocks[i].index;
        whole->blocks = indices;
    } else {
        whole->parts[0] = grow_tree(work, blocks, count / 2);
        whole->parts[1] = grow_tree(work, blocks + count / 2, count - count / 2);
    }
    if (whole->is_bounded)
        sum_up(work, whole);
    return whole;
}

static void plant(builder *work, placed_block *blocks, uint32_t count) {
    cluster_forest *forest = work->forest;
    uint64_t delta_count = 0;
    for (uint32_t i = 0; i < count; i++)
        delta_count += blocks[i].delta_count;
    if (count <= SHAPED_GROUP_BLOCKS || delta_count <= (uint64_t)count * MWF_LANES) {
        for (uint32_t i = 0; i < count; i++)
            forest->block_groups[blocks[i].index] = blocks[i].group;
        forest->roots[forest->root_count++] = grow_tree(work, blocks, count);
        return;
    }
    sort_blocks(blocks, count, false);
    for (uint32_t i = count / 2; i < count; i++)
        blocks[i].group = forest->group_count;
    forest->group_count++;
    plant(work, blocks, count / 2);
    plant(work, blocks + count / 2, count - count / 2);
}

static placed_block place_block(builder *work, const mw_asset *asset, uint32_t index) {
    const point_origin *origins = &work->origins[index * MWF_LANES];
    placed_block placed = {.index = index,
                           .mesh = origins->mesh,
                           .group = last_binding(asset, index),
                           .is_bounded = true};
    box bounds = BOX_EMPTY;
    for (uint32_t lane = 0; lane < MWF_LANES; lane++) {
        placed.is_bounded &= match_point(work, origins[lane]);
        const uint32_t *first = &work->forest->deltas[placed.mesh].first[origins[lane].point];
        placed.delta_count += first[1] - first[0];
        box_include(&bounds, work->baked->grid.points[placed.mesh][origins[lane].point].position);
    }
    placed.center = box_center(&bounds);
    return placed;
}

static term_tally start_tally(uint32_t index_count, arena *scratch) {
    return (term_tally){ARENA_NEW(scratch, struct tallied_term, index_count),
                        ARENA_NEW(scratch, uint32_t, index_count), 0};
}

static builder start_builder(const model *baked, cluster_forest *forest, arena *memory,
                             arena *scratch) {
    uint32_t most_bindings = 0;
    uint32_t most_shapes = 0;
    forest->meshes = ARENA_NEW(memory, cluster_mesh, baked->source->mesh_count);
    for (uint32_t i = 0; i < baked->source->mesh_count; i++) {
        const scene_mesh *source = &baked->source->meshes[i];
        cluster_mesh *mesh = &forest->meshes[i];
        *mesh = (cluster_mesh){AFFINE_IDENTITY, ARENA_NEW(memory, uint32_t, source->binding_count)};
        affine_invert(&baked->bound.meshes[i].to_model, &mesh->from_model);
        for (uint32_t k = 0; k < source->binding_count; k++)
            mesh->entries[k] = SCENE_NONE;
        most_bindings =
            source->binding_count > most_bindings ? source->binding_count : most_bindings;
        most_shapes = source->shape_count > most_shapes ? source->shape_count : most_shapes;
    }
    return (builder){.baked = baked,
                     .forest = forest,
                     .memory = memory,
                     .bindings = start_tally(most_bindings, scratch),
                     .shapes = start_tally(most_shapes, scratch),
                     .weights = ARENA_NEW(scratch, double, most_bindings)};
}

cluster_forest clusters_build(const model *baked, const palette_order *palette,
                              const point_origin *origins, const mw_asset *asset, arena *memory) {
    arena scratch = arena_beside(memory);
    cluster_forest forest = {.deltas = point_deltas_create(baked->source, memory)};
    builder work = start_builder(baked, &forest, memory, &scratch);
    work.palette = palette;
    work.origins = origins;
    uint32_t count = asset->lods[0].block_count;
    placed_block *blocks = ARENA_NEW(&scratch, placed_block, count);
    for (uint32_t i = 0; i < count; i++)
        blocks[i] = place_block(&work, asset, i);
    qsort(blocks, count, sizeof *blocks, compare_places);
    forest.roots = ARENA_NEW(memory, const cluster *, count);
    forest.block_groups = ARENA_NEW(memory, uint32_t, count);
    forest.group_count = asset->info.palette_count;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_trees(&blocks[first], &blocks[end]) == 0)
            end++;
        plant(&work, blocks + first, end - first);
    }
    arena_free(&scratch);
    return forest;
}
