#include "tools/retarget/judge.h"

/* Characters of one rig differ in where their hips and shoulders sit, but hardly in the way that a
 * limb's bone leaves its joint. */
#define MOST_BONE_ANGLE (30 * DEGREES)
#define MOST_LINE_ANGLE (60 * DEGREES)
#define LEAST_LINE 0.04 /* leg lengths */
#define SAME_POSE_ANGLE (12 * DEGREES)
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
    for (const scene_clip *clip = clip_file->clips;
         clip != END_OF(clip_file->clips, clip_file->clip_count); clip++)
        for (const scene_track *track = clip->tracks;
             track != END_OF(clip->tracks, clip->track_count); track++) {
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

/* The clip file's node with a joint's name; SCENE_NONE if there is none, or no such joint. */
static uint32_t namesake_of(const comparison *both, uint32_t joint) {
    const avatar_joint *one = &both->own.joints[joint];
    return one->kind == JOINT_MAPPED ? both->verdict->match.in_clip[one->node] : SCENE_NONE;
}

/* ---- Names ---- */

static bool is_core(const avatar *body, const avatar_chain *chain, uint32_t place) {
    return !body->rig->is_humanoid || chain->role == BODY_HEAD ||
           ((chain->role == BODY_ARM || chain->role == BODY_LEG) && place <= LIMB_END);
}

static const char *compare_name(const comparison *both, uint32_t joint, uint32_t twin) {
    if (both->own.joints[joint].kind != JOINT_MAPPED ||
        both->other.joints[twin].kind != JOINT_MAPPED || namesake_of(both, joint) != SCENE_NONE)
        return NULL;
    return arena_format(both->memory, "it has \"%s\" where the model has \"%s\"",
                        name_of(&both->other, twin), name_of(&both->own, joint));
}

static const char *compare_core_names(const comparison *both) {
    const avatar *own = &both->own;
    const char *fault = NULL;
    for (const avatar_chain *chain = own->chains; chain != END_OF(own->chains, own->chain_count);
         chain++) {
        const avatar_chain *twin = avatar_find_chain(&both->other, chain->name);
        for (uint32_t i = 0; twin && !fault && i < chain->count && i < twin->count; i++)
            if (is_core(own, chain, i))
                fault = compare_name(both, chain->first + i, twin->first + i);
    }
    return fault ? fault : compare_name(both, AVATAR_HIPS, AVATAR_HIPS);
}

/* Fingers that a file leaves out may stay at rest, but a gap in the spine opens the torso. */
static const char *compare_other_names(const comparison *both) {
    const avatar *own = &both->own;
    const char *fault = NULL;
    for (const avatar_chain *chain = own->chains; chain != END_OF(own->chains, own->chain_count);
         chain++) {
        const avatar_chain *twin = avatar_find_chain(&both->other, chain->name);
        for (uint32_t i = 0; twin && !fault && i < chain->count; i++)
            if (chain->role == BODY_SPINE && namesake_of(both, chain->first + i) == SCENE_NONE)
                fault = arena_format(both->memory, "its spine lacks \"%s\"",
                                     name_of(own, chain->first + i));
            else if (i < twin->count && chain->role != BODY_JAW && chain->role != BODY_EYE &&
                     both->other.joints[twin->first + i].kind == JOINT_MAPPED &&
                     both->verdict->match.in_model[both->other.joints[twin->first + i].node] ==
                         SCENE_NONE)
                fault = compare_name(both, chain->first + i, twin->first + i);
    }
    return fault;
}

/* ---- Axes. Either file may have been saved in any pose, so that must not decide. ---- */

/* A node as it is turned in the clip file at rest, but with the model's axes. */
static quatd other_rotation(const comparison *both, uint32_t node) {
    return quatd_multiply(rotation_of(&both->other_rest.worlds[node]),
                          quatd_conjugate(both->verdict->fit.bone_turn));
}

static vec3d other_span(const comparison *both, uint32_t from, uint32_t to) {
    return tree_span(&both->other.rig->tree, 0, namesake_of(both, from), namesake_of(both, to));
}

/* Whether the line between two joints lies otherwise in the axes of a third, which carries both. */
static bool lies_otherwise(const comparison *both, uint32_t carrier, uint32_t from, uint32_t to,
                           double most_angle) {
    const avatar *own = &both->own;
    if (namesake_of(both, from) == SCENE_NONE || namesake_of(both, to) == SCENE_NONE ||
        own->joints[to].is_loose || (from != carrier && own->joints[from].is_loose))
        return false;
    vec3d line =
        quatd_rotate(own->joints[carrier].to_frame,
                     rotation_undo(own->rest[carrier].frame, pose_span(own->rest, from, to)));
    vec3d other =
        rotation_undo(other_rotation(both, namesake_of(both, carrier)), other_span(both, from, to));
    return vec3d_length(line) > LEAST_LINE * own->leg_length &&
           vec3d_length(other) > LEAST_LINE * both->other.leg_length &&
           direction_radians(line, other) > most_angle;
}

static bool has_other_offsets(const comparison *both, uint32_t joint, bool is_limb_bone) {
    const avatar *own = &both->own;
    bool differs = false;
    for (uint32_t i = joint + 1; i < own->joint_count; i++) {
        if (own->joints[i].parent != joint)
            continue;
        differs |= is_limb_bone && lies_otherwise(both, joint, joint, i, MOST_BONE_ANGLE);
        for (uint32_t k = joint + 1; k < i; k++)
            differs |= own->joints[k].parent == joint &&
                       lies_otherwise(both, joint, k, i, MOST_LINE_ANGLE);
    }
    return differs;
}

static bool is_limb_or_finger(body_role role) {
    return role >= BODY_ARM && role <= BODY_LITTLE;
}

static bool rest_alike(const comparison *both) {
    const avatar *own = &both->own;
    for (const avatar_chain *chain = own->chains; chain != END_OF(own->chains, own->chain_count);
         chain++)
        for (uint32_t i = chain->first;
             is_limb_or_finger(chain->role) && i < chain->first + chain->count; i++) {
            uint32_t parent = own->joints[i].parent;
            if ((i > chain->first || chain->role >= BODY_THUMB) &&
                namesake_of(both, i) != SCENE_NONE && namesake_of(both, parent) != SCENE_NONE &&
                direction_radians(pose_span(own->rest, parent, i),
                                  rotation_undo(both->other.ground, other_span(both, parent, i))) >
                    SAME_POSE_ANGLE)
                return false;
        }
    return true;
}

/* In one pose, namesakes are turned alike. An arm without fingers may be rolled unseen. */
static bool has_other_roll(const comparison *both, const avatar_chain *chain, uint32_t joint) {
    const avatar *own = &both->own;
    if (!is_limb_or_finger(chain->role) ||
        (chain->role == BODY_LEG && joint > chain->first + LIMB_LOWER) ||
        (chain->role == BODY_ARM && !avatar_chain_of(own, BODY_THUMB, chain->side)))
        return false;
    return quatd_radians_between(
               quatd_multiply(own->rest[joint].frame, quatd_conjugate(own->joints[joint].to_frame)),
               rotation_within(both->other.ground,
                               other_rotation(both, namesake_of(both, joint)))) > MOST_ROLL;
}

static const char *compare_axes(const comparison *both) {
    const avatar *own = &both->own;
    bool is_one_pose = own->rig->is_humanoid && rest_alike(both);
    uint32_t odd =
        namesake_of(both, AVATAR_HIPS) != SCENE_NONE && has_other_offsets(both, AVATAR_HIPS, false)
            ? AVATAR_HIPS
            : SCENE_NONE;
    for (const avatar_chain *chain = own->chains; chain != END_OF(own->chains, own->chain_count);
         chain++)
        for (uint32_t i = chain->first; odd == SCENE_NONE && i < chain->first + chain->count; i++) {
            bool is_limb_bone = is_core(own, chain, i - chain->first + 1) &&
                                chain->role != BODY_HEAD && i + 1 < chain->first + chain->count;
            if (namesake_of(both, i) != SCENE_NONE &&
                (has_other_offsets(both, i, is_limb_bone) ||
                 (is_one_pose && has_other_roll(both, chain, i))))
                odd = i;
        }
    return odd == SCENE_NONE
               ? NULL
               : arena_format(both->memory, "\"%s\" has other axes in it", name_of(own, odd));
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
        else if (verdict.fit.is_twisted && (model->is_humanoid || clip_file->is_humanoid))
            verdict.fault = "most of its bones point another way than the model's";
        return verdict;
    }
    comparison both = {avatar_create(model, NULL, memory), avatar_create(clip_file, NULL, memory),
                       scene_pose_create(clip_file->source, memory), &verdict, memory};
    verdict.fault = compare_core_names(&both);
    verdict.fault = verdict.fault ? verdict.fault : compare_axes(&both);
    verdict.is_one_rig = !verdict.fault;
    verdict.fault = verdict.fault ? verdict.fault : compare_other_names(&both);
    verdict.size = both.other.leg_length * verdict.fit.world.rows[0][0] / both.own.leg_length;
    if (!verdict.fault && fabs(log(verdict.size)) > log(MOST_SIZE))
        verdict.fault =
            arena_format(memory, "its legs are %.3g times as long as the model's", verdict.size);
    if (!verdict.fault && would_topple(&both))
        verdict.fault = "it has another axis up than the model";
    return verdict;
}
