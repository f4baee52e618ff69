#include "runtime/blend_space/leg.h"

#include "runtime/ik/rotation.h"

/* In lengths of the leg: the most that the hips come down, and how far the knee is pushed towards
 * its pole so that a straight leg knows which way to bend. */
#define MOST_SHORTFALL 0.1f
#define POLE_NUDGE 0.02f
/* How much of its slack a leg takes up before the hips come down. A knee snaps over the last of it.
 */
#define SLACK_SHARE 0.5f

/* In model space. */
typedef struct bones {
    mw_frame pelvis;
    mw_frame hip;
    mw_frame knee;
    vec3 thigh;
    vec3 shin;
} bones;

static bones measure(const mw_pose *pose, const mw_gait_leg *leg) {
    const mw_asset *asset = pose->asset;
    uint32_t hip = leg->foot.hip;
    bones found = {.pelvis = mw_frame_locate(asset, pose->slots, asset->joints[hip].parent)};
    found.hip = mw_frame_read(pose->slots, hip);
    found.hip = mw_frame_chain(&found.pelvis, &found.hip);
    found.knee = mw_frame_locate_from(asset, pose->slots, leg->foot.knee, hip, &found.hip);
    glm_vec3_sub(found.knee.position, found.hip.position, found.thigh);
    mw_frame_place(&found.knee, leg->shin_end, found.shin);
    glm_vec3_sub(found.shin, found.knee.position, found.shin);
    return found;
}

float mw_leg_measure_overreach(const mw_pose *pose, mw_gait_leg *leg, int up_axis) {
    bones now = measure(pose, leg);
    float length = glm_vec3_norm(now.thigh) + glm_vec3_norm(now.shin);
    vec3 way;
    glm_vec3_add(now.thigh, now.shin, way);
    length = glm_lerp(glm_vec3_norm(way), length, SLACK_SHARE);
    glm_vec3_sub(now.hip.position, leg->target.position, way);
    float height = way[up_axis];
    way[up_axis] = 0;
    float most_height = sqrtf(fmaxf(length * length - glm_vec3_norm2(way), 0));
    return fminf(fmaxf(height - most_height, 0), MOST_SHORTFALL * length);
}

static mw_frame locate_parent(const mw_pose *pose, uint32_t joint, uint32_t known_joint,
                              mw_frame *known) {
    return mw_frame_locate_from(pose->asset, pose->slots, pose->asset->joints[joint].parent,
                                known_joint, known);
}

static void set_rotation(mw_pose *pose, uint32_t joint, mw_frame *parent, versor rotation) {
    versor local;
    mw_frame_find_local_rotation(parent, rotation, local);
    mw_slots_write(pose->slots, joint, MWF_ROTATION, 4, local);
}

/* One that does not hang from the knee is carried to the end of the shin. */
static void set_ankle(mw_pose *pose, mw_gait_leg *leg, mw_frame *knee) {
    uint32_t ankle = leg->foot.ankle;
    mw_frame parent = locate_parent(pose, ankle, leg->foot.knee, knee);
    set_rotation(pose, ankle, &parent, leg->target.rotation);
    for (uint32_t above = ankle; above != MW_NONE; above = pose->asset->joints[above].parent)
        if (above == leg->foot.knee)
            return;
    vec3 place;
    mw_frame_place(knee, leg->shin_end, place);
    mw_frame_unplace(&parent, place, place);
    mw_slots_write(pose->slots, ankle, MWF_TRANSLATION, 3, place);
}

/* Where the thigh must point for the chord to be `length` long, with the knee where it points now.
 */
static void find_thigh(bones *now, const float pole[3], vec3 chord, float length, vec3 thigh) {
    float upper = glm_vec3_norm(now->thigh);
    float lower = glm_vec3_norm(now->shin);
    vec3 along;
    vec3 side;
    glm_vec3_normalize_to(chord, along);
    mw_frame_place(&now->hip, pole, side);
    glm_vec3_sub(side, now->hip.position, side);
    glm_vec3_scale_as(side, POLE_NUDGE * (upper + lower), side);
    glm_vec3_add(side, now->thigh, side);
    if (!mw_perpendicular_towards(along, side, side))
        mw_any_perpendicular(along, side);
    float ahead = (upper * upper - lower * lower + length * length) / (2 * length);
    ahead = fminf(fmaxf(ahead, -upper), upper);
    glm_vec3_scale(along, ahead, thigh);
    glm_vec3_muladds(side, sqrtf(fmaxf(upper * upper - ahead * ahead, 0)), thigh);
}

static void turn_frame(mw_frame *frame, vec3 from, vec3 to, versor turn) {
    mw_rotation_between(from, to, turn);
    mw_rotation_multiply(turn, frame->rotation, frame->rotation);
}

/* Bends the leg until it is as long as the target is far, then swings it there whole. */
void mw_leg_reach(mw_pose *pose, mw_gait_leg *leg) {
    bones now = measure(pose, leg);
    vec3 chord;
    vec3 way;
    glm_vec3_add(now.thigh, now.shin, chord);
    glm_vec3_sub(leg->target.position, now.hip.position, way);
    float length = glm_vec3_norm(way);
    if (!isnormal(length) || !isnormal(glm_vec3_norm(chord)))
        return;
    vec3 thigh;
    vec3 shin;
    find_thigh(&now, leg->foot.pole, chord, length, thigh);
    glm_vec3_scale_as(chord, length, shin);
    glm_vec3_sub(shin, thigh, shin);
    versor turn;
    turn_frame(&now.hip, now.thigh, thigh, turn);
    turn_frame(&now.knee, now.shin, shin, turn);
    turn_frame(&now.hip, chord, way, turn);
    mw_rotation_multiply(turn, now.knee.rotation, now.knee.rotation);
    glm_quat_rotatev(turn, thigh, thigh);
    glm_vec3_add(now.hip.position, thigh, now.knee.position);
    set_rotation(pose, leg->foot.hip, &now.pelvis, now.hip.rotation);
    mw_frame parent = locate_parent(pose, leg->foot.knee, leg->foot.hip, &now.hip);
    set_rotation(pose, leg->foot.knee, &parent, now.knee.rotation);
    set_ankle(pose, leg, &now.knee);
}
