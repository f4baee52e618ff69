#include "tools/retarget/retarget.h"

#include "tools/retarget/motion/tracks.h"

#include <string.h>

/* In leg lengths: a player would see this much. */
#define NOTABLE_MISS 0.05

static bool share_a_chain(const body_map *a, const body_map *b) {
    for (uint32_t i = 0; i < a->chain_count; i++)
        for (uint32_t k = 0; k < b->chain_count; k++)
            if (strcmp(a->chains[i].name, b->chains[k].name) == 0)
                return true;
    return false;
}

bool retarget_check(const mapped_rig *source, const mapped_rig *target, const char *target_name,
                    report *log) {
    if (target->fault)
        return rig_map_refuse(
            target, arena_format(&log->memory, "cannot be retargeted, since %s", target_name), log);
    if (source->fault)
        return rig_map_refuse(source, "cannot be retargeted, since its rig", log);
    if (source->is_humanoid != target->is_humanoid)
        return report_fail(log,
                           "cannot be retargeted, since %s is a humanoid and %s is not; a humanoid "
                           "stands on two legs, and has the chains left_arm, right_arm, left_leg "
                           "and right_leg",
                           source->is_humanoid ? "its rig" : target_name,
                           source->is_humanoid ? target_name : "its rig");
    return share_a_chain(&source->body, &target->body) ||
           report_fail(log,
                       "cannot be retargeted, since the rig map gives it none of the chains of "
                       "%s; give chains that belong together one name",
                       target_name);
}

/* A clip file of the model's own rig can stand as the model does. */
static const quatd *lend_stance(const avatar *target, const name_verdict *names,
                                uint32_t node_count, arena *memory) {
    quatd *rotations = ARENA_NEW(memory, quatd, node_count);
    for (uint32_t i = 0; i < target->joint_count; i++) {
        const avatar_joint *joint = &target->joints[i];
        if (joint->node != SCENE_NONE && names->match.in_clip[joint->node] != SCENE_NONE)
            rotations[names->match.in_clip[joint->node]] = quatd_multiply(
                target->stance[i].frame, rotation_within(joint->to_frame, names->fit.bone_turn));
    }
    return rotations;
}

retargeter retargeter_create(const mapped_rig *source, const performer *target, arena *memory) {
    name_verdict names = judge_names(target->body.rig, source, memory);
    const quatd *lent = names.is_one_rig && target->body.origin != STANCE_MOTION
                            ? lend_stance(&target->body, &names, source->tree.count, memory)
                            : NULL;
    return (retargeter){performer_create(source, lent, memory), target, names};
}

/* Per node: whether it hangs from the body, and nothing of the body hangs from it. */
static const bool *find_extras(const avatar *body, arena *memory) {
    const scene *model = body->rig->source;
    bool *is_extra = ARENA_NEW(memory, bool, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++)
        is_extra[i] = body->carriers[i] != SCENE_NONE;
    for (uint32_t i = 0; i < body->joint_count; i++)
        for (uint32_t node = body->joints[i].node; node != SCENE_NONE && is_extra[node];
             node = model->nodes[node].parent)
            is_extra[node] = false;
    return is_extra;
}

/* On one rig, a face, a cape or a prop moves as it does in the source, from its own place. */
static void copy_extras(const retargeter *work, const transfer *moving, scene_clip *clip,
                        arena *memory) {
    const scene *model = work->target->body.rig->source;
    const scene *source = work->source.body.rig->source;
    const bool *is_extra = find_extras(&work->target->body, moving->memory);
    const scene_clip *part = moving->clip;
    for (const scene_track *from = part->tracks; from != END_OF(part->tracks, part->track_count);
         from++) {
        uint32_t node = work->names.match.in_model[from->node];
        if (node == SCENE_NONE || !is_extra[node])
            continue;
        scene_track track = {
            node, from->sample_count, ARENA_NEW(memory, transform, from->sample_count),
            from->holds ? arena_copy(memory, from->holds, from->sample_count, 1) : NULL};
        vec3d rest =
            fit_transform(&work->names.fit, node, source->nodes[from->node].rest).translation;
        for (uint32_t i = 0; i < from->sample_count; i++) {
            transform local = fit_transform(&work->names.fit, node, from->samples[i]);
            local.translation =
                vec3d_add_scaled(model->nodes[node].rest.translation,
                                 vec3d_subtract(local.translation, rest), 1 / work->names.size);
            track.samples[i] = local;
        }
        *ARENA_PUSH(memory, clip->tracks, clip->track_count) = track;
    }
}

static affine lay_over(const retargeter *work, vec3d source_origin, double scale) {
    const performer *to = work->target;
    return affine_from_transform(&(transform){
        quatd_rotate(to->body.ground, vec3d_add_scaled(to->origin, source_origin, -scale)),
        quatd_multiply(to->body.ground, quatd_conjugate(work->source.body.ground)),
        {{scale, scale, scale}}});
}

static void warn_of_misses(const scene_retargeting *fit, const char *name, double leg_length,
                           report *log) {
    double worst = fmax(fit->slide_meters, fmax(fit->gap_meters, fit->penetration_meters));
    if (worst > NOTABLE_MISS * leg_length)
        report_warn(
            log,
            "clip \"%s\" does not suit this body: it %s by %.0f mm; look at it with `marrow "
            "preview --source`, and at the joints that `marrow rig` finds",
            name,
            worst == fit->slide_meters ? "slides a planted foot"
            : worst == fit->gap_meters ? "misses the floor"
                                       : "goes through the floor",
            worst * 1000);
}

scene_retargeting retarget_clip(const retargeter *work, const scene_clip *take,
                                const scene_clip *part, scene_clip *clip, arena *memory,
                                report *log) {
    arena scratch = arena_beside(memory);
    vec3d origin = work->source.origin;
    origin.y = performer_find_floor(&work->source, take, &scratch);
    transfer moving = transfer_start(&work->source, work->target, part, origin, &scratch);
    if (moving.first_frame)
        report_note(log,
                    "clip \"%s\" opens with one frame of a T-pose, which its second frame replaces",
                    clip->name);
    transfer_copy_frames(&moving);
    transfer_read_footwork(&moving);
    transfer_allow_for_foot_size(&moving);
    transfer_plant_feet(&moving);
    transfer_free_hands(&moving);
    transfer_spread_twists(&moving);
    scene_retargeting result = {.root = tracks_write(&moving, clip, memory),
                                .source_to_model = lay_over(work, origin, moving.scale)};
    if (work->names.is_one_rig)
        copy_extras(work, &moving, clip, memory);
    transfer_measure(&moving, &result);
    warn_of_misses(&result, clip->name, work->target->body.leg_length, log);
    arena_free(&scratch);
    return result;
}
