#include "tools/scene/binding/fit.h"

#include <stdlib.h>

/* A matched node whose parents match too, and that lies away from its parent in both files. */
typedef struct bone {
    const transform *in_model;
    const transform *in_clip;
    double length_ratio; /* the model's over the clip file's, as are the others */
    double scale_ratio;  /* of the spaces that the lengths are in */
} bone;

typedef struct comparison {
    const scene *model;
    const scene *clip_file;
    name_match match;
    const affine *model_parents; /* per node: the world matrix of its parent */
    const affine *clip_parents;
    uint32_t bone_count;
    bone *bones;
} comparison;

static const affine *parent_worlds(const scene *source, arena *memory) {
    affine *worlds = ARENA_NEW(memory, affine, source->node_count);
    for (uint32_t i = 0; i < source->node_count; i++) {
        uint32_t parent = source->nodes[i].parent;
        worlds[i] = AFFINE_IDENTITY;
        if (parent != SCENE_NONE) {
            affine local = affine_from_transform(&source->nodes[parent].rest);
            worlds[i] = affine_multiply(&worlds[parent], &local);
        }
    }
    return worlds;
}

static double size_of(const affine *m) {
    return cbrt(fabs(affine_determinant(m)));
}

/* How far a ratio is from 1, the same either way up. */
static double spread(double ratio) {
    return fabs(log(ratio));
}

static int compare_bones(const void *left, const void *right) {
    const bone *a = left;
    const bone *b = right;
    if (a->length_ratio != b->length_ratio)
        return a->length_ratio < b->length_ratio ? -1 : 1;
    return (a->in_model > b->in_model) - (a->in_model < b->in_model);
}

static void collect_bones(comparison *both, arena *memory) {
    both->bones = ARENA_NEW(memory, bone, both->model->node_count);
    for (uint32_t i = 0; i < both->model->node_count; i++) {
        const scene_node *node = &both->model->nodes[i];
        uint32_t other = both->match.in_clip[i];
        if (other == SCENE_NONE || node->parent == SCENE_NONE)
            continue;
        const scene_node *twin = &both->clip_file->nodes[other];
        double sizes[2] = {size_of(&both->model_parents[i]), size_of(&both->clip_parents[other])};
        double lengths[2] = {vec3d_length(node->rest.translation),
                             vec3d_length(twin->rest.translation)};
        if (twin->parent != SCENE_NONE && both->match.in_clip[node->parent] == twin->parent &&
            fmin(lengths[0] * sizes[0], lengths[1] * sizes[1]) > 1e-6)
            both->bones[both->bone_count++] =
                (bone){&node->rest, &twin->rest, lengths[0] / lengths[1], sizes[0] / sizes[1]};
    }
    qsort(both->bones, both->bone_count, sizeof(bone), compare_bones);
}

/* The ratio of two units that `ratio` is near, or 1: bodies differ in size too. Inches against
 * centimetres, and feet against metres, are so close to that that they must fit well. */
static double unit_ratio(double ratio) {
    static const double units[] = {100,  1000,  10,    1 / 0.0254, 10000, 1000000,
                                   25.4, 30.48, 304.8, 12,         2.54,  1 / 0.3048};
    double larger = fmax(ratio, 1 / ratio);
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < (pass ? 5 : COUNT_OF(units)); i++)
            if (spread(larger / units[i]) < (pass ? 0.4 : 0.02))
                return ratio > 1 ? units[i] : 1 / units[i];
    return 1;
}

static transform turn_axes(transform local, quatd turn) {
    if (turn.w == 1)
        return local;
    vec3d scale = {{0, 0, 0}};
    for (int axis = 0; axis < 3; axis++) {
        vec3d unit = quatd_rotate(turn, vec3d_make(axis == 0, axis == 1, axis == 2));
        for (int k = 0; k < 3; k++)
            scale.at[k] += fabs(unit.at[k]) > 0.5 ? local.scale.at[axis] : 0;
    }
    return (transform){quatd_rotate(turn, local.translation),
                       quatd_multiply(quatd_multiply(turn, local.rotation), quatd_conjugate(turn)),
                       scale};
}

/* The number of bones that point the same way after the turn, plus up to a half for agreeing in
 * rotation too: that depends on the pose, so it only breaks ties. */
static double agreement(const comparison *both, quatd turn) {
    double score = 0;
    for (uint32_t i = 0; i < both->bone_count; i++) {
        const transform *own = both->bones[i].in_model;
        transform other = turn_axes(*both->bones[i].in_clip, turn);
        score +=
            vec3d_dot(vec3d_normalize(own->translation), vec3d_normalize(other.translation)) > 0.95;
        score += (1 - quatd_radians_between(own->rotation, other.rotation) / PI) /
                 (2.0 * both->bone_count);
    }
    return score;
}

/* Tries the 24 ways to swap axes. */
static quatd find_bone_turn(const comparison *both, bool *is_twisted, report *log) {
    double unturned = agreement(both, QUATD_IDENTITY);
    double best = unturned;
    quatd best_turn = QUATD_IDENTITY;
    for (int code = 0; code < 36; code++) {
        vec3d x = {{0, 0, 0}};
        vec3d y = {{0, 0, 0}};
        x.at[code % 3] = code % 6 < 3 ? 1 : -1;
        y.at[code / 6 % 3] = code < 18 ? 1 : -1;
        affine axes = affine_from_columns(x, y, vec3d_cross(x, y), vec3d_make(0, 0, 0));
        quatd turn = affine_to_transform(&axes).rotation;
        double score = vec3d_dot(x, y) == 0 ? agreement(both, turn) : 0;
        best_turn = score > best ? turn : best_turn;
        best = fmax(best, score);
    }
    /* One bone proves nothing: the hips move. */
    if (floor(best) >= floor(unturned) + 2 && best >= 0.75 * both->bone_count) {
        report_note(log, "its bones have other axes than the model's, and were converted");
        return best_turn;
    }
    *is_twisted = both->bone_count >= 4 && unturned < 0.5 * both->bone_count;
    if (*is_twisted)
        report_warn(log, "most of its bones point another way than the model's, so the character "
                         "may twist; export both files from one rig with the same settings");
    return QUATD_IDENTITY;
}

transform fit_under(const affine *parent, transform local) {
    if (affine_distortion(parent) > 1e-6 || affine_determinant(parent) < 0) {
        affine own = affine_from_transform(&local);
        affine product = affine_multiply(parent, &own);
        return affine_to_transform(&product);
    }
    transform outer = affine_to_transform(parent);
    return (transform){affine_point(parent, local.translation),
                       quatd_multiply(outer.rotation, local.rotation),
                       vec3d_scale(local.scale, outer.scale.x)};
}

transform fit_transform(const skeleton_fit *fit, uint32_t node, transform local) {
    local = turn_axes(local, fit->bone_turn);
    local.translation = vec3d_scale(local.translation, fit->bone_scale);
    return fit->tops[node] ? fit_under(fit->tops[node], local) : local;
}

/* How far apart two transforms are in turn and size. Position says little, as characters walk. */
static double mismatch(const transform *a, const transform *b) {
    return quatd_radians_between(a->rotation, b->rotation) +
           fabs(log((vec3d_length(a->scale) + 1e-12) / (vec3d_length(b->scale) + 1e-12)));
}

static bool is_identity(const affine *m) {
    for (int column = 0; column < 4; column++)
        if (vec3d_distance(affine_column(m, column),
                           vec3d_make(column == 0, column == 1, column == 2)) > 1e-6)
            return false;
    return true;
}

/* Whether a topmost node should stand in the world as it does in the clip file. The nodes above it
 * may instead be the model's placement, which clips should keep: then its local transform is
 * already nearer to the model's. */
static bool stands_as_in_clip(const comparison *both, const skeleton_fit *fit, uint32_t node,
                              const affine *top, bool converts) {
    const transform *own = &both->model->nodes[node].rest;
    transform plain =
        fit_transform(fit, node, both->clip_file->nodes[both->match.in_clip[node]].rest);
    transform placed = fit_under(top, plain);
    double gain = mismatch(&plain, own) - mismatch(&placed, own);
    if (converts)
        return gain >= -0.05;
    if (is_identity(top))
        return false;
    if (gain >= 0.05 || is_identity(&both->model_parents[node]))
        return true;
    return gain > -0.05 && vec3d_distance(placed.translation, own->translation) <
                               vec3d_distance(plain.translation, own->translation);
}

static void fit_top(const comparison *both, skeleton_fit *fit, uint32_t node, arena *memory,
                    report *log) {
    const scene_node *own = &both->model->nodes[node];
    uint32_t other = both->match.in_clip[node];
    bool has_parents =
        own->parent != SCENE_NONE || both->clip_file->nodes[other].parent != SCENE_NONE;
    bool converts = fit->bone_scale != 1 || fit->world.rows[0][0] != 1 || fit->bone_turn.w != 1;
    affine space = fit->world;
    affine above = affine_multiply(&both->clip_parents[other], &fit->bone_undo);
    affine top;
    if (affine_invert(&both->model_parents[node], &top)) {
        top = affine_multiply(&top, &fit->world);
        top = affine_multiply(&top, &both->clip_parents[other]);
        top = affine_multiply(&top, &fit->bone_undo);
        if (has_parents ? stands_as_in_clip(both, fit, node, &top, converts) : converts)
            fit->tops[node] = arena_copy(memory, &top, 1, sizeof top);
    }
    if (!fit->tops[node] && affine_invert(&above, &space))
        space = affine_multiply(&both->model_parents[node], &space);
    fit->spaces[node] = arena_copy(memory, &space, 1, sizeof space);
    if (fit->tops[node] && has_parents && !report_find(log, REPORT_NOTE, "differ above"))
        report_note(log,
                    "it and the model differ above '%s', which was converted to stand as it "
                    "does in this file",
                    own->name);
}

/* Sets the scale of the bones, and gives that of the whole: not 1 where a file misstates its unit.
 */
static double find_scales(const comparison *both, skeleton_fit *fit, report *log) {
    if (!both->bone_count)
        return 1;
    const bone *median = &both->bones[both->bone_count / 2];
    double world_ratio = median->length_ratio * median->scale_ratio;
    double world_scale = unit_ratio(world_ratio);
    fit->bone_scale = unit_ratio(median->length_ratio);
    /* A scale above the bones that exactly makes up for their lengths is a unit too. */
    if (spread(world_ratio / world_scale) < 0.01 && spread(median->scale_ratio) > 0.02)
        fit->bone_scale = world_scale / median->scale_ratio;
    if (fabs(fit->bone_scale - 1) < 1e-4)
        fit->bone_scale = 1;
    if (fit->bone_scale != 1 || world_scale != 1)
        report_note(log, "is in other units than the model; its lengths were scaled by %g",
                    fit->bone_scale != 1 ? fit->bone_scale : world_scale);
    if (spread(median->length_ratio / fit->bone_scale) > spread(2))
        report_warn(log,
                    "its bones are %.3g times as long as the model's, and will stretch it; export "
                    "both files from one rig in the same units",
                    fit->bone_scale / median->length_ratio);
    return world_scale;
}

static affine turn_and_scale(quatd turn, double scale) {
    return affine_from_transform(&(transform){.rotation = turn, .scale = {{scale, scale, scale}}});
}

/* Per node: whether a matched one is above it. */
static const bool *find_inner_nodes(const scene *source, const uint32_t *partners, arena *memory) {
    bool *is_inner = ARENA_NEW(memory, bool, source->node_count);
    for (uint32_t i = 0; i < source->node_count; i++) {
        uint32_t parent = source->nodes[i].parent;
        is_inner[i] = parent != SCENE_NONE && (is_inner[parent] || partners[parent] != SCENE_NONE);
    }
    return is_inner;
}

skeleton_fit fit_skeleton(const scene *model, const scene *clip_file, name_match match,
                          arena *memory, report *log) {
    comparison both = {.model = model,
                       .clip_file = clip_file,
                       .match = match,
                       .model_parents = parent_worlds(model, memory),
                       .clip_parents = parent_worlds(clip_file, memory)};
    collect_bones(&both, memory);
    skeleton_fit fit = {.bone_scale = 1,
                        .tops = ARENA_NEW(memory, affine *, model->node_count),
                        .spaces = ARENA_NEW(memory, affine *, model->node_count)};
    fit.bone_turn = find_bone_turn(&both, &fit.is_twisted, log);
    fit.world = turn_and_scale(QUATD_IDENTITY, find_scales(&both, &fit, log));
    fit.bone_undo = turn_and_scale(quatd_conjugate(fit.bone_turn), 1 / fit.bone_scale);
    const bool *inner = find_inner_nodes(model, match.in_clip, memory);
    const bool *inner_twins = find_inner_nodes(clip_file, match.in_model, memory);
    for (uint32_t i = 0; i < model->node_count; i++)
        if (match.in_clip[i] != SCENE_NONE && !inner[i] && !inner_twins[match.in_clip[i]])
            fit_top(&both, &fit, i, memory, log);
    return fit;
}
