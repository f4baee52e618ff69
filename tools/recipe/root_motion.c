/* Moves a joint's travel and turning out of a clip's tracks and into its root samples, such that
 * source pose = move(translation) * turn(yaw about the up axis) * baked pose, on every frame. */
#include "tools/recipe/heading.h"
#include "tools/recipe/passes.h"
#include "tools/scene/between.h"
#include "tools/scene/evaluate.h"

/* No more than the rounding of a uniform scale that was stored as floats. */
#define EVEN_ENOUGH 2e-6
/* A root bone tilts by no more than this many radians, and is no more than this part of the body's
 * size from the ground. */
#define UPRIGHT_ENOUGH 0.01
#define LOW_ENOUGH 0.1

typedef struct extractor {
    scene *source;
    bool takes_sway_as_yaw;
    arena scratch;
    scene_pose pose;
    vec3d up;
    uint32_t root;
    bool *is_seen;   /* per node: a vertex or a socket follows it directly */
    uint32_t *loads; /* per node: how many such nodes it carries, itself included */
} extractor;

static void weigh_nodes(extractor *work) {
    const scene *source = work->source;
    work->is_seen = ARENA_NEW(&work->scratch, bool, source->node_count);
    work->loads = ARENA_NEW(&work->scratch, uint32_t, source->node_count);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        for (uint32_t k = 0; k < source->meshes[i].binding_count; k++)
            work->is_seen[source->meshes[i].bindings[k].node] = true;
    for (uint32_t i = source->node_count; i-- > 0;) {
        work->is_seen[i] |= source->nodes[i].is_socket;
        work->loads[i] += work->is_seen[i];
        if (source->nodes[i].parent != SCENE_NONE)
            work->loads[source->nodes[i].parent] += work->loads[i];
    }
}

/* Of the nodes that a clip with root motion moves, the highest that carries the most. */
static uint32_t guess_root(const extractor *work, const clip_origins *origins) {
    uint32_t root = SCENE_NONE;
    for (uint32_t i = 0; i < work->source->clip_count; i++) {
        const scene_clip *clip = &work->source->clips[i];
        for (uint32_t k = 0;
             origins->entries[i]->root_parts && !clip->retargeting && k < clip->track_count; k++) {
            uint32_t node = clip->tracks[k].node;
            bool is_better = root == SCENE_NONE || work->loads[node] > work->loads[root] ||
                             (work->loads[node] == work->loads[root] && node < root);
            if (is_better && scene_track_moves(&clip->tracks[k]))
                root = node;
        }
    }
    return root;
}

/* Composed from the rotations alone, so that no scale, even of zero, can confuse it. */
static quatd world_rotation(const extractor *work, uint32_t joint) {
    quatd rotation = QUATD_IDENTITY;
    for (uint32_t node = joint; node != SCENE_NONE; node = work->source->nodes[node].parent) {
        const transform *local = &work->pose.locals[node];
        /* What is below a mirror turns the other way about the axes that it keeps. */
        for (int axis = 0; axis < 3; axis++)
            if (local->scale.at[(axis + 1) % 3] * local->scale.at[(axis + 2) % 3] < 0)
                rotation.at[axis] *= -1;
        rotation = quatd_multiply(local->rotation, rotation);
    }
    return rotation;
}

/* ---- The heading ---- */

/* How one joint moves through a clip, in model space. */
typedef struct trail {
    vec3d *positions;
    double *twists; /* about the up axis, since the first frame */
    bool turns;
    bool tilts;
} trail;

static trail follow(extractor *work, const scene_clip *clip, uint32_t joint, arena *memory) {
    trail found = {.positions = ARENA_NEW(memory, vec3d, clip->frame_count),
                   .twists = ARENA_NEW(memory, double, clip->frame_count)};
    scene_pose_set_frame(&work->pose, clip, 0);
    found.positions[0] = affine_column(&work->pose.worlds[joint], 3);
    quatd undo_start = quatd_conjugate(world_rotation(work, joint));
    double yaw = 0;
    for (uint32_t frame = 1; frame < clip->frame_count; frame++) {
        scene_pose_set_frame(&work->pose, clip, frame);
        quatd turn = quatd_multiply(world_rotation(work, joint), undo_start);
        vec3d axis = vec3d_make(turn.x, turn.y, turn.z);
        double twist = vec3d_dot(axis, work->up);
        /* Near upside down, as in a somersault, there is no heading to follow. */
        if (hypot(twist, turn.w) > 0.25)
            yaw += remainder(2 * atan2(twist, turn.w) - yaw, 2 * PI);
        found.positions[frame] = affine_column(&work->pose.worlds[joint], 3);
        found.twists[frame] = yaw;
        found.turns |= fabs(yaw) > UPRIGHT_ENOUGH;
        found.tilts |= 2 * vec3d_length(vec3d_add_scaled(axis, work->up, -twist)) > UPRIGHT_ENOUGH;
    }
    return found;
}

/* The joints that one carries, on a clip's first frame. */
typedef struct body {
    double size;   /* the distance to the farthest */
    double height; /* of the joint itself */
    double lowest; /* the height of the lowest */
} body;

static body measure_body(extractor *work, const scene_clip *clip, uint32_t joint, arena *memory) {
    const scene *source = work->source;
    scene_pose_set_frame(&work->pose, clip, 0);
    vec3d origin = affine_column(&work->pose.worlds[joint], 3);
    body found = {.height = vec3d_dot(origin, work->up), .lowest = INFINITY};
    bool *is_carried = ARENA_NEW(memory, bool, source->node_count);
    is_carried[joint] = true;
    for (uint32_t node = joint + 1; node < source->node_count; node++) {
        uint32_t parent = source->nodes[node].parent;
        is_carried[node] = parent != SCENE_NONE && is_carried[parent] && work->loads[node];
        if (!is_carried[node])
            continue;
        vec3d position = affine_column(&work->pose.worlds[node], 3);
        found.size = fmax(found.size, vec3d_distance(position, origin));
        found.lowest = fmin(found.lowest, vec3d_dot(position, work->up));
    }
    return found;
}

/* On the ground, or else a bare bone at the feet of a character that stands above the ground. */
static bool is_underfoot(extractor *work, const scene_clip *clip, uint32_t joint, arena *memory) {
    body carried = measure_body(work, clip, joint, memory);
    double margin = LOW_ENOUGH * carried.size;
    return fabs(carried.height) <= margin ||
           (!work->is_seen[joint] && carried.height <= carried.lowest + margin);
}

static bool is_animated(const scene_clip *clip, uint32_t node) {
    for (uint32_t i = 0; i < clip->track_count; i++)
        if (clip->tracks[i].node == node)
            return scene_track_moves(&clip->tracks[i]);
    return false;
}

/* The root mean square, over the joints below the root that move. If there are none, only the
 * recipe can say that the clip is a loop. */
static double measure_seam(const extractor *work, const scene_clip *clip) {
    double sum = 0;
    uint32_t count = 0;
    for (const scene_track *track = clip->tracks; track < clip->tracks + clip->track_count;
         track++) {
        if (track->node <= work->root || !work->loads[track->node] || !scene_track_moves(track))
            continue;
        quatd gap = quatd_multiply(track->samples[track->sample_count - 1].rotation,
                                   quatd_conjugate(track->samples[0].rotation));
        sum += pow(2 * atan2(vec3d_length(vec3d_make(gap.x, gap.y, gap.z)), fabs(gap.w)), 2);
        count++;
    }
    if (count == 0)
        return clip->loops ? 0 : INFINITY;
    return sqrt(sum / count);
}

/* A root bone stays upright and underfoot, and turns only because the artist turned it, so all of
 * its turn is kept. Any other joint is taken for hips. */
static const double *find_headings(extractor *work, const scene_clip *clip, const trail *root,
                                   arena *memory) {
    if (work->takes_sway_as_yaw)
        return root->twists;
    for (uint32_t node = work->root; node != SCENE_NONE; node = work->source->nodes[node].parent) {
        if (!is_animated(clip, node) || !is_underfoot(work, clip, node, memory))
            continue;
        trail bone = node == work->root ? *root : follow(work, clip, node, memory);
        if (!bone.tilts && (bone.turns || node == work->root))
            return bone.twists;
    }
    vec3d *places = ARENA_NEW(memory, vec3d, clip->frame_count);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++)
        places[frame] = vec3d_add_scaled(root->positions[frame], work->up,
                                         -vec3d_dot(root->positions[frame], work->up));
    body carried = measure_body(work, clip, work->root, memory);
    return heading_follow(&(hip_path){.clip = clip,
                                      .places = places,
                                      .twists = root->twists,
                                      .body_size = carried.size > 0 ? carried.size : carried.height,
                                      .seam_radians = measure_seam(work, clip)},
                          memory);
}

/* ---- Taking the motion out ---- */

static scene_root_sample *measure(extractor *work, const scene_clip *clip, uint32_t parts) {
    scene_root_sample *samples =
        ARENA_NEW(&work->source->memory, scene_root_sample, clip->frame_count);
    arena *memory = &work->scratch;
    trail root = follow(work, clip, work->root, memory);
    const double *headings =
        parts & RECIPE_ROOT_YAW ? find_headings(work, clip, &root, memory) : NULL;
    for (uint32_t frame = 1; frame < clip->frame_count; frame++) {
        double yaw = headings ? headings[frame] : 0;
        vec3d start = quatd_rotate(quatd_from_axis_angle(work->up, yaw), root.positions[0]);
        vec3d moved = vec3d_subtract(root.positions[frame], start);
        for (int axis = 0; axis < 3; axis++)
            samples[frame].translation.at[axis] = parts >> axis & 1 ? moved.at[axis] : 0;
        samples[frame].yaw_radians = yaw;
    }
    return samples;
}

/* The motion of `from` on the frames of `clip`, as the runtime gives it. */
static scene_root_sample *resample(const scene_clip *from, const scene_clip *clip, arena *memory) {
    scene_root_sample *samples = ARENA_NEW(memory, scene_root_sample, clip->frame_count);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        scene_moment at = scene_moment_at(from, scene_frame_seconds(clip, frame));
        const scene_root_sample *before = &from->root_samples[at.frame];
        const scene_root_sample *after = before + (at.share > 0);
        vec3d step = vec3d_subtract(after->translation, before->translation);
        samples[frame] = (scene_root_sample){
            vec3d_add_scaled(before->translation, step, at.share),
            before->yaw_radians + (after->yaw_radians - before->yaw_radians) * at.share};
    }
    return samples;
}

/* The node to take the motion out of: the root, unless a node above it is seen itself, or scales so
 * that no transform below it can undo the motion. */
static uint32_t choose_carrier(extractor *work, const scene_clip *clip) {
    const scene_node *nodes = work->source->nodes;
    uint32_t carrier = work->root;
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        scene_pose_set_frame(&work->pose, clip, frame);
        bool turns = fabs(clip->root_samples[frame].yaw_radians) > 1e-9;
        for (uint32_t node = nodes[carrier].parent; node != SCENE_NONE; node = nodes[node].parent) {
            const affine *world = &work->pose.worlds[node];
            affine inverse;
            if (work->is_seen[node] || !affine_invert(world, &inverse) ||
                (turns && affine_distortion(world) > EVEN_ENOUGH))
                carrier = node;
        }
    }
    return carrier;
}

static transform undo_sample(const extractor *work, uint32_t index, scene_root_sample sample) {
    const scene_node *node = &work->source->nodes[index];
    affine parent = AFFINE_IDENTITY;
    affine axes = AFFINE_IDENTITY; /* in which the node's rotation acts */
    if (node->parent != SCENE_NONE) {
        parent = work->pose.worlds[node->parent];
        axes = node->inheritance == SCENE_INHERIT_MATRIX ? parent
                                                         : work->pose.splits[node->parent].unscaled;
    }
    double handedness = affine_determinant(&axes) < 0 ? -1 : 1;
    affine into_parent = AFFINE_IDENTITY;
    affine into_axes = AFFINE_IDENTITY;
    affine_invert(&parent, &into_parent);
    affine_invert(&axes, &into_axes);
    vec3d position =
        vec3d_subtract(affine_column(&work->pose.worlds[index], 3), sample.translation);
    position = quatd_rotate(quatd_from_axis_angle(work->up, -sample.yaw_radians), position);
    quatd turn = quatd_from_axis_angle(vec3d_normalize(affine_direction(&into_axes, work->up)),
                                       -sample.yaw_radians * handedness);
    transform local = work->pose.locals[index];
    local.translation = affine_point(&into_parent, position);
    local.rotation = quatd_normalize(quatd_multiply(turn, local.rotation));
    return local;
}

static void replace_track(scene_track track, scene_clip *clip, arena *memory) {
    for (uint32_t i = 0; i < clip->track_count; i++)
        if (clip->tracks[i].node == track.node) {
            track.holds = clip->tracks[i].sample_count > 1 ? clip->tracks[i].holds : NULL;
            clip->tracks[i] = track;
            return;
        }
    *ARENA_PUSH(memory, clip->tracks, clip->track_count) = track;
}

/* Branches beside the carrier, such as a prop, give up the motion too, or they would get it twice.
 */
static void take_out(extractor *work, scene_clip *clip) {
    scene *source = work->source;
    bool *is_above = ARENA_NEW(&work->scratch, bool, source->node_count);
    for (uint32_t node = source->nodes[choose_carrier(work, clip)].parent; node != SCENE_NONE;
         node = source->nodes[node].parent)
        is_above[node] = true;
    scene_track *tracks = NULL;
    uint32_t count = 0;
    for (uint32_t node = 0; node < source->node_count; node++) {
        uint32_t parent = source->nodes[node].parent;
        if (work->loads[node] && !is_above[node] && (parent == SCENE_NONE || is_above[parent]))
            *ARENA_PUSH(&work->scratch, tracks, count) =
                (scene_track){node, clip->frame_count,
                              ARENA_NEW(&source->memory, transform, clip->frame_count), NULL};
    }
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        scene_pose_set_frame(&work->pose, clip, frame);
        for (uint32_t i = 0; i < count; i++)
            tracks[i].samples[frame] = undo_sample(work, tracks[i].node, clip->root_samples[frame]);
    }
    for (uint32_t i = 0; i < count; i++)
        replace_track(tracks[i], clip, &source->memory);
}

static void note_root(const scene *source, uint32_t root, report *log) {
    const char *text =
        arena_format(&log->memory, "root motion follows \"%s\"; --root-joint chooses another joint",
                     source->nodes[root].name);
    if (!report_find(log, REPORT_NOTE, text))
        report_note(log, "%s", text);
}

bool pass_root_motion(const recipe *plan, const clip_origins *origins, const scene *on_frames,
                      scene *source, report *log) {
    extractor work = {.scratch = arena_beside(&source->memory),
                      .source = source,
                      .takes_sway_as_yaw = plan->takes_sway_as_yaw,
                      .up = {{0, !source->space.z_up, source->space.z_up}}};
    if (plan->root_joint &&
        !known_require(KNOWN_NAMES(source->nodes, source->node_count), plan->root_joint,
                       "root_joint", "joint", &work.root, log))
        return false;
    weigh_nodes(&work);
    work.pose = scene_pose_create(source, &work.scratch);
    uint32_t usual_root = plan->root_joint ? work.root : guess_root(&work, origins);
    for (uint32_t i = 0; i < source->clip_count; i++) {
        scene_clip *clip = &source->clips[i];
        if (!origins->entries[i]->root_parts)
            continue;
        /* Retargeting moves the root bone only if the source has one that moves. */
        bool has_own_root =
            clip->retargeting && !(plan->root_joint && is_animated(clip, usual_root));
        work.root = has_own_root ? clip->retargeting->root : usual_root;
        if (work.root != SCENE_NONE && (!plan->root_joint || work.root != usual_root))
            note_root(source, work.root, log);
        if (work.root == SCENE_NONE) {
            clip->root_samples = ARENA_NEW(&source->memory, scene_root_sample, clip->frame_count);
            continue;
        }
        clip->root_samples = on_frames ? resample(&on_frames->clips[i], clip, &source->memory)
                                       : measure(&work, clip, origins->entries[i]->root_parts);
        take_out(&work, clip);
    }
    arena_free(&work.scratch);
    return true;
}
