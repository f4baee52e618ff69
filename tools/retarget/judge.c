#include "tools/retarget/judge.h"

/* Characters of one rig differ in where their hips and shoulders sit, but hardly in the way that a
 * limb's bone leaves its joint. */
#define MOST_BONE_ANGLE (30 * DEGREES)
#define MOST_OFFSET_ANGLE (60 * DEGREES)
#define MOST_ROLL (45 * DEGREES)
#define MOST_SIZE 2.0
/* Fewer animated joints than this are a prop or a face, and no skeleton of their own. */
#define LEAST_SKELETON 8

typedef struct comparison {
    avatar own;
    avatar other;
    scene_pose other_rest;
    const name_verdict *verdict;
    arena *memory;
} comparison;

/* Whether most of what either file has is unknown to the other. */
static bool are_strangers(const mapped_rig *model, const scene *clip_file, name_match match,
                          arena *memory) {
    uint32_t skin_counts[2] = {0, 0};
    uint32_t moving_counts[2] = {0, 0};
    for (uint32_t i = 0; i < model->tree.count; i++)
        skin_counts[match.in_clip[i] != SCENE_NONE] += model->tree.nodes[i].weight > 0;
    bool *is_counted = ARENA_NEW(memory, bool, clip_file->node_count);
    for (const scene_clip *clip = clip_file->clips; clip < clip_file->clips + clip_file->clip_count;
         clip++)
        for (const scene_track *track = clip->tracks; track < clip->tracks + clip->track_count;
             track++) {
            moving_counts[match.in_model[track->node] != SCENE_NONE] += !is_counted[track->node];
            is_counted[track->node] = true;
        }
    report unheard = report_create(arena_beside(memory));
    name_match morphs = match_morphs(model->source, clip_file, memory, &unheard);
    report_free(&unheard);
    for (uint32_t i = 0; i < clip_file->morph_count; i++)
        moving_counts[1] += morphs.in_model[i] != SCENE_NONE;
    return skin_counts[0] > skin_counts[1] && moving_counts[0] > moving_counts[1] &&
           moving_counts[0] >= LEAST_SKELETON;
}

static const char *name_of(const avatar *body, uint32_t joint) {
    return body->rig->source->nodes[body->joints[joint].node].name;
}

/* A joint's node, as it is turned in the clip file at rest, but with the model's axes. */
static quatd other_rotation(const comparison *both, uint32_t node) {
    return quatd_multiply(rotation_of(&both->other_rest.worlds[node]),
                          quatd_conjugate(both->verdict->fit.bone_turn));
}

static const char *compare_offset(const comparison *both, uint32_t joint, double most_angle) {
    const avatar *own = &both->own;
    const avatar_joint *one = &own->joints[joint];
    const avatar_joint *parent = &own->joints[one->parent];
    uint32_t from =
        parent->node == SCENE_NONE ? SCENE_NONE : both->verdict->match.in_clip[parent->node];
    uint32_t to = both->verdict->match.in_clip[one->node];
    if (from == SCENE_NONE || to == SCENE_NONE || one->is_loose)
        return NULL;
    vec3d offset =
        rotation_undo(other_rotation(both, from), tree_span(&both->other.rig->tree, 0, from, to));
    if (vec3d_length(one->offset) < 0.05 * own->leg_length ||
        vec3d_length(offset) < 0.05 * both->other.leg_length ||
        direction_radians(quatd_rotate(parent->to_frame, one->offset), offset) < most_angle)
        return NULL;
    return arena_format(both->memory, "\"%s\" has other axes in it", name_of(own, one->parent));
}

typedef const char *joint_test(const comparison *both, uint32_t joint, uint32_t twin, bool is_bone);

static const char *compare_names(const comparison *both, uint32_t joint, uint32_t twin,
                                 bool is_bone) {
    (void)is_bone;
    if (both->verdict->match.in_clip[both->own.joints[joint].node] != SCENE_NONE)
        return NULL;
    return arena_format(both->memory, "it has \"%s\" where the model has \"%s\"",
                        name_of(&both->other, twin), name_of(&both->own, joint));
}

static const char *compare_axes(const comparison *both, uint32_t joint, uint32_t twin,
                                bool is_bone) {
    const avatar_joint *own = &both->own.joints[joint];
    const avatar_joint *other = &both->other.joints[twin];
    uint32_t namesake = both->verdict->match.in_clip[own->node];
    /* A stance that was guessed tells too little. */
    if (namesake == other->node && both->own.origin != STANCE_MOTION &&
        both->other.origin != STANCE_MOTION && both->own.rig->is_humanoid &&
        quatd_radians_between(own->to_frame, quatd_multiply(both->verdict->fit.bone_turn,
                                                            other->to_frame)) > MOST_ROLL)
        return arena_format(both->memory, "\"%s\" has other axes in it",
                            name_of(&both->own, joint));
    return joint == AVATAR_HIPS
               ? NULL
               : compare_offset(both, joint, is_bone ? MOST_BONE_ANGLE : MOST_OFFSET_ANGLE);
}

static const char *compare_bodies(const comparison *both, joint_test *test) {
    const avatar *own = &both->own;
    const char *fault = NULL;
    for (const avatar_chain *chain = own->chains; !fault && chain < own->chains + own->chain_count;
         chain++) {
        const avatar_chain *twin = avatar_find_chain(&both->other, chain->name);
        bool is_limb = chain->role == BODY_ARM || chain->role == BODY_LEG;
        if (!twin || (own->rig->is_humanoid && !is_limb && chain->role != BODY_HEAD))
            continue;
        for (uint32_t i = 0; !fault && i < chain->count && i < twin->count && i <= LIMB_END; i++)
            if (own->joints[chain->first + i].kind == JOINT_MAPPED &&
                both->other.joints[twin->first + i].kind == JOINT_MAPPED)
                fault = test(both, chain->first + i, twin->first + i, is_limb && i > 0);
    }
    return fault ? fault : test(both, AVATAR_HIPS, AVATAR_HIPS, false);
}

/* Binding by name would put the clip file's world into the model's by the space above the hips. */
static bool would_topple(const comparison *both) {
    const scene_node *nodes = both->own.rig->source->nodes;
    uint32_t node = both->own.joints[AVATAR_HIPS].node;
    while (node != SCENE_NONE && !both->verdict->fit.spaces[node])
        node = nodes[node].parent;
    if (node == SCENE_NONE || both->own.origin != STANCE_REST)
        return false;
    vec3d up = affine_direction(both->verdict->fit.spaces[node],
                                quatd_rotate(both->other.ground, AXIS_UP));
    vec3d own_up = quatd_rotate(quatd_multiply(both->own.ground, both->own.rest->frame), AXIS_UP);
    return direction_radians(up, own_up) > 60 * DEGREES &&
           direction_radians(up, quatd_rotate(both->own.ground, AXIS_UP)) > 60 * DEGREES;
}

name_verdict judge_names(const mapped_rig *model, const mapped_rig *clip_file, arena *memory) {
    report unheard = report_create(arena_beside(memory));
    name_verdict verdict = {
        .match = match_nodes(model->source, clip_file->source, memory, &unheard), .size = 1};
    verdict.fit = fit_skeleton(model->source, clip_file->source, verdict.match, memory, &unheard);
    report_free(&unheard);
    if (model->fault || clip_file->fault) {
        if (are_strangers(model, clip_file->source, verdict.match, memory))
            verdict.fault = "most of its joints have other names than the model's";
        return verdict;
    }
    comparison both = {avatar_create(model, NULL, memory), avatar_create(clip_file, NULL, memory),
                       scene_pose_create(clip_file->source, memory), &verdict, memory};
    verdict.fault = compare_bodies(&both, compare_names);
    verdict.fault = verdict.fault ? verdict.fault : compare_bodies(&both, compare_axes);
    verdict.is_one_rig = !verdict.fault;
    verdict.size = both.other.leg_length * verdict.fit.world.rows[0][0] / both.own.leg_length;
    if (!verdict.fault && fabs(log(verdict.size)) > log(MOST_SIZE))
        verdict.fault =
            arena_format(memory, "its legs are %.3g times as long as the model's", verdict.size);
    if (!verdict.fault && would_topple(&both))
        verdict.fault = "it has another axis up than the model";
    return verdict;
}
