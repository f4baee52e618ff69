#include "tools/retarget/motion/tracks.h"

/* Less than this, in radians or in lengths of the offset itself, is rounding. */
#define UNCHANGED 1e-9

/* A node that gets a track. */
typedef struct driven_node {
    const joint_pose *goals; /* in ground space, from the performer's origin */
    size_t stride;           /* from one frame's to the next */
    quatd to_frame;
    bool is_loose;
    transform *samples;
} driven_node;

/* An artist's root bone is a better guide to root motion than the hips are. NULL if either rig
 * lacks one, or the source's stays still or leaves the upright. */
static const joint_pose *follow_root(const transfer *work) {
    const performer *from = work->source.who;
    const performer *to = work->target.who;
    if (from->body.root == SCENE_NONE || to->body.root == SCENE_NONE)
        return NULL;
    scene_pose nodes = scene_pose_create(from->body.rig->source, work->memory);
    affine rest = nodes.worlds[from->body.root];
    joint_pose *path = ARENA_NEW(work->memory, joint_pose, work->frame_count);
    bool moves = false;
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        transfer_pose_source(work, frame, &nodes);
        const affine *world = &nodes.worlds[from->body.root];
        quatd turn = quatd_multiply(rotation_within(from->body.ground, rotation_of(world)),
                                    rotation_within(rotation_of(&rest), from->body.ground));
        vec3d shift = rotation_undo(
            from->body.ground, vec3d_subtract(affine_column(world, 3), affine_column(&rest, 3)));
        if (hypot(turn.x, turn.z) > 0.01)
            return NULL;
        path[frame] = (joint_pose){
            turn, vec3d_add_scaled(
                      vec3d_subtract(avatar_node_place(&to->body, to->body.root), to->origin),
                      shift, work->scale)};
        moves |= quatd_radians_between(turn, path->frame) > 1e-3 ||
                 vec3d_distance(path[frame].place, path->place) > 1e-3 * to->body.leg_length;
    }
    return moves ? path : NULL;
}

/* Turns a node in the world by changing its local rotation, whatever mirrors are above it. */
static void turn_node(scene_pose *pose, uint32_t index, quatd turn) {
    const scene_node *node = &pose->source->nodes[index];
    affine axes = AFFINE_IDENTITY;
    if (node->parent != SCENE_NONE)
        axes = node->inheritance == SCENE_INHERIT_MATRIX ? pose->worlds[node->parent]
                                                         : pose->splits[node->parent].unscaled;
    affine into_axes = AFFINE_IDENTITY;
    affine_invert(&axes, &into_axes);
    quatd *local = &pose->locals[index].rotation;
    *local = quatd_normalize(quatd_multiply(rotation_through(&into_axes, turn), *local));
    scene_pose_update_node(pose, index);
}

static void pose_node(const performer *who, const driven_node *driven, joint_pose goal,
                      uint32_t index, scene_pose *pose) {
    uint32_t parent = pose->source->nodes[index].parent;
    affine into_parent = AFFINE_IDENTITY;
    if (driven->is_loose &&
        (parent == SCENE_NONE || affine_invert(&pose->worlds[parent], &into_parent)))
        pose->locals[index].translation = affine_point(
            &into_parent, quatd_rotate(who->body.ground, vec3d_add(goal.place, who->origin)));
    scene_pose_update_node(pose, index);
    quatd wanted = quatd_multiply(quatd_multiply(who->body.ground, goal.frame),
                                  quatd_conjugate(driven->to_frame));
    /* Under an uneven scale, one turn only comes near. */
    int round_count =
        parent != SCENE_NONE && affine_distortion(&pose->worlds[parent]) > 1e-5 ? 4 : 1;
    for (int round = 0; round < round_count; round++)
        turn_node(pose, index,
                  quatd_multiply(wanted, quatd_conjugate(rotation_of(&pose->worlds[index]))));
}

/* Per node: whether it is driven, or above one that is. */
static const bool *find_needed(const scene *model, const driven_node *driven, arena *memory) {
    bool *is_needed = ARENA_NEW(memory, bool, model->node_count);
    for (uint32_t i = model->node_count; i--;) {
        is_needed[i] |= driven[i].goals != NULL;
        if (model->nodes[i].parent != SCENE_NONE)
            is_needed[model->nodes[i].parent] |= is_needed[i];
    }
    return is_needed;
}

static void pose_nodes(const transfer *work, const driven_node *driven, scene_pose *pose) {
    const scene *model = pose->source;
    const bool *is_needed = find_needed(model, driven, work->memory);
    for (uint32_t frame = 0; frame < work->frame_count; frame++)
        for (uint32_t i = 0; i < model->node_count; i++)
            if (driven[i].goals) {
                pose_node(work->target.who, &driven[i], driven[i].goals[frame * driven[i].stride],
                          i, pose);
                driven[i].samples[frame] = pose->locals[i];
            } else if (is_needed[i]) {
                scene_pose_update_node(pose, i);
            }
}

static bool is_changed(const transform *a, const transform *b) {
    return quatd_radians_between(a->rotation, b->rotation) > UNCHANGED ||
           vec3d_distance(a->translation, b->translation) >
               UNCHANGED * vec3d_length(a->translation);
}

/* Every joint of the target depends on many of the source's, so it can only jump when all do. */
static uint8_t *find_holds(const scene_clip *from, arena *memory) {
    uint8_t *holds = NULL;
    for (uint32_t frame = 0; frame + 1 < from->frame_count; frame++) {
        bool is_held = false;
        bool glides = false;
        for (const scene_track *track = from->tracks;
             !glides && track != END_OF(from->tracks, from->track_count); track++) {
            if (track->sample_count == 1)
                continue;
            const transform *now = &track->samples[frame];
            transform halfway = scene_track_at(track, (scene_moment){frame, 0.5});
            glides = is_changed(now, &halfway);
            is_held |= is_changed(now, now + 1);
        }
        if (is_held && !glides) {
            holds = holds ? holds : ARENA_NEW(memory, uint8_t, from->frame_count);
            holds[frame] = SCENE_HOLD_TRANSLATION | SCENE_HOLD_ROTATION;
        }
    }
    return holds;
}

uint32_t tracks_write(const transfer *work, scene_clip *clip, arena *memory) {
    const avatar *body = &work->target.who->body;
    const scene *model = body->rig->source;
    scene_pose pose = scene_pose_create(model, work->memory);
    driven_node *driven = ARENA_NEW(work->memory, driven_node, model->node_count);
    for (uint32_t i = 0; i < body->joint_count; i++)
        if (body->joints[i].node != SCENE_NONE)
            driven[body->joints[i].node] =
                (driven_node){work->target.poses + i, body->joint_count, body->joints[i].to_frame,
                              body->joints[i].is_loose, NULL};
    const joint_pose *root_path = follow_root(work);
    if (root_path)
        driven[body->root] = (driven_node){
            root_path, 1, rotation_within(rotation_of(&pose.worlds[body->root]), body->ground),
            true, NULL};
    for (uint32_t i = 0; i < model->node_count; i++)
        if (driven[i].goals)
            driven[i].samples = ARENA_NEW(memory, transform, work->frame_count);
    pose_nodes(work, driven, &pose);
    uint8_t *holds = find_holds(work->clip, memory);
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (!driven[i].goals)
            continue;
        scene_track track = {i, 1, driven[i].samples, NULL};
        for (uint32_t frame = 1; track.sample_count == 1 && frame < work->frame_count; frame++)
            if (is_changed(track.samples, &track.samples[frame]))
                track = (scene_track){i, work->frame_count, track.samples, holds};
        *ARENA_PUSH(memory, clip->tracks, clip->track_count) = track;
    }
    return root_path ? body->root : body->joints[AVATAR_HIPS].node;
}
