#include "tools/scene/binding/reparent.h"

#include "tools/scene/evaluate.h"
#include "tools/scene/shear.h"

#include <string.h>

/* Shear that moves a point by 0.2 mm at a metre. Less is not worth a joint. */
#define LEAST_SHEAR 2e-4
/* Samples this close differ only by the rounding of the matrices that they came through. */
#define ROUNDING 1e-9
#define HOLD_ALL (SCENE_HOLD_TRANSLATION | SCENE_HOLD_ROTATION | SCENE_HOLD_SCALE)

typedef struct solver {
    const reparenting *work;
    const scene_clip *from;
    scene_clip *bound;
    const scene_track **clip_tracks; /* per node of the clip file, or NULL */
    scene_track **tracks;            /* per model node, or NULL */
    bool *is_solved;
    const affine **spaces; /* per solved node: from the clip file's world to the model's */
    transform **solved;    /* per solved node and its helper: a sample for each frame */
    scene_pose clip_pose;
    scene_pose pose;
    arena scratch;
} solver;

uint32_t reparent_lone_helper(const scene *source, const uint32_t *partners, uint32_t node) {
    uint32_t parent = source->nodes[node].parent;
    if (parent == SCENE_NONE || partners[parent] != SCENE_NONE)
        return SCENE_NONE;
    const char *name = source->nodes[parent].name;
    size_t length = strlen(source->nodes[node].name);
    bool helps = !strncmp(name, source->nodes[node].name, length) &&
                 !strcmp(name + length, SCENE_HELPER_SUFFIX);
    return helps ? parent : SCENE_NONE;
}

static uint32_t real_parent(const scene *source, const uint32_t *partners, uint32_t node) {
    uint32_t helper = reparent_lone_helper(source, partners, node);
    return source->nodes[helper == SCENE_NONE ? node : helper].parent;
}

/* The highest matched node at or above a matched one. */
static uint32_t top_of(const scene *source, const uint32_t *partners, uint32_t node) {
    uint32_t top = node;
    for (; node != SCENE_NONE; node = source->nodes[node].parent)
        top = partners[node] != SCENE_NONE ? node : top;
    return top;
}

static bool same_transform(const transform *a, const transform *b, double slack) {
    quatd turn = quatd_add_scaled(a->rotation, b->rotation,
                                  quatd_dot(a->rotation, b->rotation) < 0 ? 1 : -1);
    return vec3d_distance(a->translation, b->translation) <=
               slack * (1 + vec3d_length(a->translation)) &&
           vec3d_distance(a->scale, b->scale) <= slack * vec3d_length(a->scale) &&
           quatd_dot(turn, turn) <= slack * slack;
}

/* The fit allows for what is above a top node as it is at rest. Does the clip change that? */
static bool is_carried(const solver *state, uint32_t twin) {
    const scene_node *nodes = state->work->clip_file->nodes;
    for (uint32_t up = nodes[twin].parent; up != SCENE_NONE; up = nodes[up].parent) {
        const scene_track *track = state->clip_tracks[up];
        for (uint32_t i = 0; track && i < track->sample_count; i++)
            if (!same_transform(&track->samples[i], &nodes[up].rest, 1e-5))
                return true;
    }
    return false;
}

static bool inherits_in_parts(const reparenting *work, uint32_t node) {
    const scene_node *own = &work->model->nodes[node];
    const scene_node *twin = &work->clip_file->nodes[work->match.in_clip[node]];
    return (own->parent != SCENE_NONE && own->inheritance != SCENE_INHERIT_MATRIX) ||
           (twin->parent != SCENE_NONE && twin->inheritance != SCENE_INHERIT_MATRIX);
}

static bool has_other_parent(const solver *state, uint32_t node) {
    const reparenting *work = state->work;
    uint32_t twin = work->match.in_clip[node];
    uint32_t parent = real_parent(work->model, work->match.in_clip, node);
    uint32_t twin_parent = real_parent(work->clip_file, work->match.in_model, twin);
    if (parent != SCENE_NONE && twin_parent != SCENE_NONE &&
        work->match.in_clip[parent] == twin_parent)
        return false;
    const affine *top = work->fit->tops[node];
    bool is_uneven = top && (affine_distortion(top) > LEAST_SHEAR || inherits_in_parts(work, node));
    return !work->fit->spaces[node] || is_uneven || is_carried(state, twin);
}

/* A node that is the top of its tree in both files says how their worlds lie to each other. */
static const affine *find_space(const reparenting *work, uint32_t node) {
    name_match match = work->match;
    uint32_t tops[] = {match.in_model[top_of(work->clip_file, match.in_model, match.in_clip[node])],
                       top_of(work->model, match.in_clip, node)};
    for (size_t i = 0; i < COUNT_OF(tops); i++)
        if (work->fit->spaces[tops[i]])
            return work->fit->spaces[tops[i]];
    return &work->fit->world;
}

/* Below a solved node, those that inherit scale in parts are solved too: the parts have changed. */
static bool choose_nodes(solver *state) {
    const reparenting *work = state->work;
    const scene *model = work->model;
    bool *is_below = ARENA_NEW(&state->scratch, bool, model->node_count);
    bool any = false;
    for (uint32_t i = 0; i < model->node_count; i++) {
        uint32_t parent = model->nodes[i].parent;
        uint32_t twin = work->match.in_clip[i];
        is_below[i] = parent != SCENE_NONE && (is_below[parent] || state->is_solved[parent]);
        if (twin == SCENE_NONE)
            continue;
        if (!(is_below[i] && inherits_in_parts(work, i)) && !has_other_parent(state, i))
            continue;
        any = state->is_solved[i] = true;
        state->spaces[i] = find_space(work, i);
        state->solved[i] = ARENA_NEW(&state->scratch, transform, state->from->frame_count);
        if (reparent_lone_helper(model, work->match.in_clip, i) != SCENE_NONE)
            state->solved[parent] = ARENA_NEW(&state->scratch, transform, state->from->frame_count);
    }
    return any;
}

/* False, leaving the local transform alone, if the parent is flat on this frame. */
static bool solve_in_parts(solver *state, uint32_t node, const affine *world) {
    const scene_node *own = &state->work->model->nodes[node];
    const scene_split_world *parent = &state->pose.splits[own->parent];
    vec3d inherited =
        own->inheritance == SCENE_INHERIT_COMPONENTWISE ? parent->scale : parent->inherited_scale;
    affine matrix;
    if (parent->scale.x * parent->scale.y * parent->scale.z == 0 ||
        !affine_invert(&parent->unscaled, &matrix))
        return false;
    matrix = affine_multiply(&matrix, world);
    transform *local = &state->pose.locals[node];
    *local = affine_to_transform(&matrix);
    for (int axis = 0; axis < 3; axis++) {
        local->translation.at[axis] /= parent->scale.at[axis];
        local->scale.at[axis] /= inherited.at[axis];
    }
    return shear_of(&matrix) <= LEAST_SHEAR;
}

/* The helper takes all but a last rotation. That starts from the frame before's, so that neither
 * jumps to another of the 24 ways to lay the same axes. */
static void share_with_helper(solver *state, uint32_t node, const affine *matrix, uint32_t frame) {
    uint32_t helper = state->work->model->nodes[node].parent;
    transform *inner = &state->pose.locals[node];
    transform undo = TRANSFORM_IDENTITY;
    if (frame)
        undo.rotation = quatd_conjugate(state->solved[node][frame - 1].rotation);
    affine unturned = affine_from_transform(&undo);
    unturned = affine_multiply(matrix, &unturned);
    shear_split(&unturned, &state->pose.locals[helper], inner);
    inner->rotation = quatd_multiply(inner->rotation, quatd_conjugate(undo.rotation));
    scene_pose_update_node(&state->pose, helper);
}

static bool solve_matrix(solver *state, uint32_t node, const affine *world, uint32_t frame) {
    const reparenting *work = state->work;
    uint32_t helper = reparent_lone_helper(work->model, work->match.in_clip, node);
    uint32_t parent = real_parent(work->model, work->match.in_clip, node);
    affine matrix = AFFINE_IDENTITY;
    if (parent != SCENE_NONE && !affine_invert(&state->pose.worlds[parent], &matrix))
        return false;
    matrix = affine_multiply(&matrix, world);
    if (helper != SCENE_NONE) {
        share_with_helper(state, node, &matrix, frame);
    } else {
        state->pose.locals[node] = affine_to_transform(&matrix);
        work->needs_helper[node] |= shear_of(&matrix) > LEAST_SHEAR;
    }
    return true;
}

static void solve_node(solver *state, uint32_t node, uint32_t frame) {
    const reparenting *work = state->work;
    const scene_node *own = &work->model->nodes[node];
    affine world =
        affine_multiply(state->spaces[node], &state->clip_pose.worlds[work->match.in_clip[node]]);
    world = affine_multiply(&world, &work->fit->bone_undo);
    bool stands = own->parent != SCENE_NONE && own->inheritance != SCENE_INHERIT_MATRIX
                      ? solve_in_parts(state, node, &world)
                      : solve_matrix(state, node, &world, frame);
    work->is_misplaced[node] |= !stands && affine_determinant(&world) != 0;
    scene_pose_update_node(&state->pose, node);
    /* What is below is judged as it will be once the helper is there. */
    if (work->needs_helper[node])
        state->pose.worlds[node] = world;
}

static transform local_at(const scene_track *track, const scene_node *node, uint32_t frame) {
    transform local = track ? track->samples[track->sample_count > 1 ? frame : 0] : node->rest;
    local.rotation = quatd_normalize(local.rotation);
    return local;
}

static void solve_frame(solver *state, uint32_t frame) {
    const scene *model = state->work->model;
    const scene *clip_file = state->work->clip_file;
    for (uint32_t i = 0; i < clip_file->node_count; i++)
        state->clip_pose.locals[i] = local_at(state->clip_tracks[i], &clip_file->nodes[i], frame);
    scene_pose_update(&state->clip_pose);
    for (uint32_t i = 0; i < model->node_count; i++) {
        state->pose.locals[i] = local_at(state->tracks[i], &model->nodes[i], frame);
        if (state->is_solved[i])
            solve_node(state, i, frame);
        else
            scene_pose_update_node(&state->pose, i);
    }
    for (uint32_t i = 0; i < model->node_count; i++)
        if (state->solved[i])
            state->solved[i][frame] = state->pose.locals[i];
}

/* Notes, for each frame, whether the track jumps after it and whether it glides. */
static void note_changes(const scene_track *track, bool *jumps, bool *glides) {
    for (uint32_t frame = 0; track && frame + 1 < track->sample_count; frame++) {
        uint8_t holds = track->holds ? track->holds[frame] : 0;
        transform now = track->samples[frame];
        transform next = track->samples[frame + 1];
        next.translation = holds & SCENE_HOLD_TRANSLATION ? now.translation : next.translation;
        next.rotation = holds & SCENE_HOLD_ROTATION ? now.rotation : next.rotation;
        next.scale = holds & SCENE_HOLD_SCALE ? now.scale : next.scale;
        jumps[frame] |= holds != 0;
        glides[frame] |= !same_transform(&now, &next, ROUNDING);
    }
}

/* A node is moved by what lies between it and its model parent in the clip file's tree. It holds
 * where all that moves there does. */
static uint8_t *find_holds(solver *state, uint32_t node) {
    const reparenting *work = state->work;
    uint32_t frame_count = state->from->frame_count;
    uint32_t above = work->model->nodes[node].parent;
    while (above != SCENE_NONE && work->match.in_clip[above] == SCENE_NONE)
        above = work->model->nodes[above].parent;
    /* Counted from 1, a parent is less than its child, and no node is 0. */
    uint32_t ends[] = {work->match.in_clip[node] + 1,
                       above == SCENE_NONE ? 0 : work->match.in_clip[above] + 1};
    bool *jumps = ARENA_NEW(&state->scratch, bool, frame_count);
    bool *glides = ARENA_NEW(&state->scratch, bool, frame_count);
    while (ends[0] != ends[1]) {
        uint32_t *lower = &ends[ends[1] > ends[0]];
        note_changes(state->clip_tracks[*lower - 1], jumps, glides);
        *lower = work->clip_file->nodes[*lower - 1].parent + 1;
    }
    uint8_t *holds = NULL;
    for (uint32_t frame = 0; frame < frame_count; frame++)
        if (jumps[frame] && !glides[frame]) {
            holds = holds ? holds : ARENA_NEW(&work->model->memory, uint8_t, frame_count);
            holds[frame] = HOLD_ALL;
        }
    return holds;
}

/* `owner` is the node, or the one that it helps. */
static void store_track(solver *state, uint32_t node, uint32_t owner) {
    scene *model = state->work->model;
    const transform *samples = state->solved[node];
    scene_track track = {.node = node, .sample_count = 1};
    for (uint32_t frame = 1; frame < state->from->frame_count; frame++)
        if (!same_transform(&samples[0], &samples[frame], ROUNDING))
            track.sample_count = state->from->frame_count;
    track.samples = arena_copy(&model->memory, samples, track.sample_count, sizeof *samples);
    track.holds = track.sample_count > 1 ? find_holds(state, owner) : NULL;
    transform shifted = model->nodes[node].rest;
    shifted.translation = samples->translation;
    shifted.scale = samples->scale;
    model->nodes[node].is_reparented |= !same_transform(&shifted, &model->nodes[node].rest, 1e-4);
    scene_clip *bound = state->bound;
    uint32_t at = 0;
    while (at < bound->track_count && bound->tracks[at].node != node)
        at++;
    if (at == bound->track_count)
        ARENA_PUSH(&model->memory, bound->tracks, bound->track_count)->node = node;
    bound->tracks[at] = track;
}

void reparent_clip(const reparenting *work, const scene_clip *from, scene_clip *bound) {
    const scene *model = work->model;
    solver state = {
        .scratch = arena_beside(&model->memory), .work = work, .from = from, .bound = bound};
    arena *scratch = &state.scratch;
    state.clip_tracks = ARENA_NEW(scratch, const scene_track *, work->clip_file->node_count);
    state.tracks = ARENA_NEW(scratch, scene_track *, model->node_count);
    state.is_solved = ARENA_NEW(scratch, bool, model->node_count);
    state.spaces = ARENA_NEW(scratch, const affine *, model->node_count);
    state.solved = ARENA_NEW(scratch, transform *, model->node_count);
    for (uint32_t i = 0; i < from->track_count; i++)
        state.clip_tracks[from->tracks[i].node] = &from->tracks[i];
    for (uint32_t i = 0; i < bound->track_count; i++)
        state.tracks[bound->tracks[i].node] = &bound->tracks[i];
    if (choose_nodes(&state)) {
        state.clip_pose = scene_pose_create(work->clip_file, scratch);
        state.pose = scene_pose_create(model, scratch);
        for (uint32_t frame = 0; frame < from->frame_count; frame++)
            solve_frame(&state, frame);
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (!state.is_solved[i])
            continue;
        store_track(&state, i, i);
        if (reparent_lone_helper(model, work->match.in_clip, i) != SCENE_NONE)
            store_track(&state, model->nodes[i].parent, i);
    }
    arena_free(scratch);
}

static void renumber(scene *model, const uint32_t *numbers) {
    scene_springs_renumber(&model->springs, numbers);
    for (uint32_t m = 0; m < model->mesh_count; m++) {
        scene_mesh *mesh = &model->meshes[m];
        mesh->node = numbers[mesh->node];
        for (uint32_t i = 0; i < mesh->binding_count; i++)
            mesh->bindings[i].node = numbers[mesh->bindings[i].node];
    }
    for (uint32_t c = 0; c < model->clip_count; c++)
        for (uint32_t i = 0; i < model->clips[c].track_count; i++)
            model->clips[c].tracks[i].node = numbers[model->clips[c].tracks[i].node];
}

void reparent_add_helpers(scene *model, const bool *needs_helper) {
    arena *memory = &model->memory;
    const scene_node *old = model->nodes;
    uint32_t old_count = model->node_count;
    uint32_t *numbers = ARENA_NEW(memory, uint32_t, old_count);
    model->nodes = NULL;
    model->node_count = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        scene_node node = old[i];
        node.parent = node.parent == SCENE_NONE ? SCENE_NONE : numbers[node.parent];
        if (needs_helper[i]) {
            *ARENA_PUSH(memory, model->nodes, model->node_count) =
                (scene_node){.name = arena_format(memory, "%s" SCENE_HELPER_SUFFIX, node.name),
                             .parent = node.parent,
                             .rest = TRANSFORM_IDENTITY};
            node.parent = model->node_count - 1;
        }
        numbers[i] = model->node_count;
        *ARENA_PUSH(memory, model->nodes, model->node_count) = node;
    }
    renumber(model, numbers);
}
