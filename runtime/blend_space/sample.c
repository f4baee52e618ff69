/* A blend space's pose.
 *
 * The body blends its clips at one phase. That is not enough for the feet: a walk keeps one down
 * for longer than a jog, and blended rotations do not put it at the blended place. So each leg is
 * blended again, at the times when every clip is at the same point of that foot's stance or swing.
 * Its foot is blended as seen from the ground, where a planted one is still in every clip and so in
 * any mix of them. A clip's own skid is taken out there, and the leg is then bent to reach it. */
#include "runtime/blend_space/leg.h"
#include "runtime/blend_space/space.h"

#include <string.h>

#define PI 3.14159265358979323846

typedef struct sampler {
    const mw_space_mix *mix;
    const mw_asset *asset;
    int up_axis;
    double own_seconds;
    mw_pose *pose;
    mw_pose *scratch;
} sampler;

static mw_frame frame_of(const sampler *work, mw_root_delta delta) {
    mw_frame frame = {.scale = {1, 1, 1}};
    for (int axis = 0; axis < 3; axis++)
        frame.position[axis] = (float)delta.translation[axis];
    frame.rotation[work->up_axis] = (float)sin(delta.yaw_radians / 2);
    frame.rotation[3] = (float)cos(delta.yaw_radians / 2);
    return frame;
}

static double time_of(const sampler *work, const mw_space_term *term, double cycles) {
    return mw_wrap_position(mw_space_term_get_seconds(term, cycles, work->own_seconds),
                            work->asset->clips[term->clip].info.duration_seconds, true);
}

/* How far a clip's root motion is from its steady mean. The space moves steadily, so this goes back
 * into the pose. */
static mw_root_delta find_sway(const sampler *work, const mw_space_term *term, double seconds) {
    if (!work->asset->clips[term->clip].root_samples)
        return (mw_root_delta){{0, 0, 0}, 0};
    mw_motion motion;
    mw_clip_get_motion(work->asset, term->clip, 0, seconds, &motion);
    const float *way = motion.translation;
    mw_root_delta back = mw_velocity_follow(work->asset, &term->point->travel, -seconds);
    return mw_root_delta_then(work->asset, &back,
                              &(mw_root_delta){{way[0], way[1], way[2]}, motion.yaw_radians});
}

static void move_body(const sampler *work, mw_root_delta delta) {
    mw_frame move = frame_of(work, delta);
    for (uint32_t joint = 0; joint < work->asset->info.joint_count; joint++)
        if (work->asset->file_joints[joint].parent == MWF_NO_PARENT) {
            mw_frame local = mw_frame_read(work->pose->slots, joint);
            local = mw_frame_chain(&move, &local);
            mw_frame_write(work->pose->slots, joint, &local);
        }
}

static void blend_body(const sampler *work, double cycles) {
    const mw_space_mix *mix = work->mix;
    mw_mixer mixer = {.pose = work->pose, .scratch = work->scratch};
    for (uint32_t i = 0; i < mix->count; i++)
        mw_mixer_expect(&mixer, mix->terms[i].weight);
    mw_root_delta sway = {{0, 0, 0}, 0};
    for (const mw_space_term *term = mix->terms; term < mix->terms + mix->count; term++) {
        double seconds = time_of(work, term, cycles);
        mw_mixer_add_clip(&mixer, term->clip, seconds, term->weight);
        sway = mw_root_delta_add(sway, find_sway(work, term, seconds), term->weight);
    }
    move_body(work, sway);
}

/* Adds the scratch pose's joints of one leg to the pose's. The first term replaces them. */
static void add_leg(const sampler *work, const mwf_foot *foot, uint32_t term) {
    bool is_leg[MWF_MAX_JOINTS];
    uint32_t first = foot->hip < foot->ankle ? foot->hip : foot->ankle;
    float weight = work->mix->terms[term].weight;
    for (uint32_t joint = first; joint < work->asset->info.joint_count; joint++) {
        uint32_t parent = work->asset->joints[joint].parent;
        is_leg[joint] = joint == foot->hip || joint == foot->ankle ||
                        (parent != MW_NONE && parent >= first && is_leg[parent]);
        if (!is_leg[joint])
            continue;
        mw_frame sum = term ? mw_frame_read(work->pose->slots, joint) : (mw_frame){0};
        mw_frame own = mw_frame_read(work->scratch->slots, joint);
        glm_vec3_muladds(own.position, weight, sum.position);
        glm_vec3_muladds(own.scale, weight, sum.scale);
        mw_rotation_accumulate(sum.rotation, own.rotation, weight);
        if (term + 1 == work->mix->count)
            glm_quat_normalize(sum.rotation);
        mw_frame_write(work->pose->slots, joint, &sum);
    }
}

/* The weighted sum of a foot in each clip, as seen from the ground in the middle of its stance. */
typedef struct foot_sum {
    mw_frame ankle; /* with its pivot for a position */
    vec3 shin_end;
    float standing_height; /* of the pivot, in the clips that stay out of step */
} foot_sum;

static void add_foot(const sampler *work, const mwf_foot *foot, const mw_step_phase *phase,
                     uint32_t index, foot_sum *sum) {
    const mw_space_term *term = &work->mix->terms[index];
    double seconds = time_of(work, term, phase->term_cycles[index]);
    float *slots = work->scratch->slots;
    mw_clip_sample(work->asset, &work->asset->clips[term->clip], seconds, slots);
    add_leg(work, foot, index);
    mw_frame knee = mw_frame_locate(work->asset, slots, foot->knee);
    mw_frame ankle = mw_frame_locate_from(work->asset, slots, foot->ankle, foot->knee, &knee);
    vec3 point;
    mw_frame_unplace(&knee, ankle.position, point);
    glm_vec3_muladds(point, term->weight, sum->shin_end);

    mw_root_delta travel =
        mw_velocity_follow(work->asset, &term->point->velocity, phase->term_stance_seconds[index]);
    travel.translation[0] -= phase->term_skids[index][0];
    travel.translation[3 - work->up_axis] -= phase->term_skids[index][1];
    mw_root_delta sway = find_sway(work, term, seconds);
    mw_frame ground = frame_of(work, mw_root_delta_then(work->asset, &travel, &sway));
    ankle = mw_frame_chain(&ground, &ankle);
    mw_frame_place(&ankle, foot->pivot, point);
    glm_vec3_muladds(point, term->weight, sum->ankle.position);
    glm_vec3_muladds(ankle.scale, term->weight, sum->ankle.scale);
    mw_rotation_accumulate(sum->ankle.rotation, ankle.rotation, term->weight);
    if (!term->point->cycle_count)
        sum->standing_height += term->weight * point[work->up_axis];
}

/* A tenth of a walk would lift its foot a tenth as high, and seem to shuffle. This is the height
 * to add, so that it clears the ground by 1 - (1 - weight)^3 of the gait's own. */
static float find_lift(const sampler *work, const foot_sum *sum) {
    float standing = 1 - work->mix->gait_weight;
    float height = standing * sum->ankle.position[work->up_axis] - sum->standing_height;
    return fmaxf(height, 0) * (1 + standing);
}

/* Gives how far the hips must come down. */
static float blend_leg(const sampler *work, const mw_step_phase *phase, mw_gait_leg *leg) {
    const mw_space_mix *mix = work->mix;
    foot_sum sum = {0};
    for (uint32_t i = 0; i < mix->count; i++)
        add_foot(work, &leg->foot, phase, i, &sum);
    float airborne = phase->is_planted ? 0 : (float)pow(sin(PI * phase->progress), 2);
    sum.ankle.position[work->up_axis] += airborne * find_lift(work, &sum);
    glm_quat_normalize(sum.ankle.rotation);
    const float *pivot = leg->foot.pivot;
    vec3 ankle;
    mw_frame_place(&sum.ankle, (vec3){-pivot[0], -pivot[1], -pivot[2]}, ankle);
    glm_vec3_copy(ankle, sum.ankle.position);
    mw_frame model =
        frame_of(work, mw_velocity_follow(work->asset, &mix->velocity, -phase->stance_seconds));
    leg->target = mw_frame_chain(&model, &sum.ankle);
    glm_vec3_copy(sum.shin_end, leg->shin_end);
    return (1 - airborne) * mw_leg_measure_overreach(work->pose, leg, work->up_axis);
}

void mw_space_sample(const mw_space_mix *mix, double cycles, double own_seconds, mw_pose *pose,
                     mw_pose *scratch) {
    const mw_asset *asset = mix->space.asset;
    sampler work = {mix,         asset, asset->info.flags & MW_ASSET_Z_UP ? 2 : 1,
                    own_seconds, pose,  scratch};
    blend_body(&work, cycles);
    if (mix->gait_weight == 0)
        return;
    mw_gait_leg legs[MWF_MAX_FEET];
    uint32_t leg_count = 0;
    float overreach = 0;
    for (uint32_t i = 0; i < mix->space.record->foot_count; i++) {
        legs[leg_count].foot = mw_space_get_foot(&mix->space, i);
        mw_step_phase phase = mw_space_find_step(mix, i, cycles);
        bool is_right =
            mix->count == 1 && phase.term_skids[0][0] == 0 && phase.term_skids[0][1] == 0;
        if (legs[leg_count].foot.hip != MW_NONE && !is_right)
            overreach = fmaxf(overreach, blend_leg(&work, &phase, &legs[leg_count++]));
    }
    mw_root_delta drop = {{0, 0, 0}, 0};
    drop.translation[work.up_axis] = -overreach;
    if (overreach > 0)
        move_body(&work, drop);
    for (uint32_t i = 0; i < leg_count; i++)
        mw_leg_reach(pose, &legs[i]);
}

mw_status mw_pose_sample_blend_space(mw_pose *pose, const mw_blend_space *space, mw_pose *scratch,
                                     mw_error *error) {
    mw_space_mix mix;
    mw_status status = mw_check_scratch(pose, scratch, error);
    if (status == MW_OK)
        status = mw_space_resolve(pose->asset, space, &mix, error);
    if (status == MW_OK)
        mw_space_sample(&mix, space->cycles, space->seconds, pose, scratch);
    return status;
}
