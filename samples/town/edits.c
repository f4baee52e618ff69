#include "edits.h"

#include "../crowd/ground.h"

#include <marrow/spring.h>

#define GAZE_RATE 7.0f /* a second */

size_t edit_state_bytes(const cast *troupe) {
    return sizeof(edit_state) + mw_spring_state_size_bytes(troupe->model.asset);
}

static bool find_ground(void *context, const float point[3], float *height) {
    (void)context;
    *height = ground_height(HILL_METERS, (vec2s){{point[0], point[2]}});
    return true;
}

/* Where the character will be when this pose is shown. */
static body_motion foresee(const posture *now, double time_seconds) {
    float seconds = (float)(time_seconds - now->time_seconds);
    vec2s forward = {{sinf(now->heading), cosf(now->heading)}};
    vec2s position = glms_vec2_add(now->position, glms_vec2_scale(forward, now->speed * seconds));
    vec3s place = ground_point(HILL_METERS, position, 0);
    float heading = now->heading + now->turn_rate * seconds;
    return (body_motion){character_place(&now->troupe->model, place, heading, now->stature),
                         heading, now->gait};
}

void edit_posture(const mw_edit *edit) {
    const posture *now = edit->input;
    edit_state *state = edit->state;
    body_motion body = foresee(now, edit->time_seconds);
    if (now->locks_feet) {
        mw_blend_space_advance(edit->asset, &body.gait, edit->time_seconds - now->time_seconds,
                               NULL, NULL, NULL, edit->error);
        feet_follow(edit, now->troupe, &body, &state->locks);
    }

    mw_plant_options feet = now->troupe->legs;
    feet.find_ground = find_ground;
    feet.state = &state->feet;
    feet.seconds = edit->elapsed_seconds;
    mw_pose_plant_feet(edit->pose, &feet, &body.root, now->weight, edit->error);
    if (now->locks_feet)
        feet_place(edit, now->troupe, &body.root, &state->locks);

    mw_spring_options springs = {.struct_size = sizeof springs,
                                 .seconds = edit->elapsed_seconds,
                                 .state = state + 1,
                                 .state_bytes = edit->state_bytes - sizeof *state,
                                 .wind = {0.6f + 0.5f * (float)sin(1.7 * edit->time_seconds)}};
    mw_pose_update_springs(edit->pose, &springs, &body.root, now->weight, edit->error);
}

static bool hangs_from(const mw_asset *asset, uint32_t joint, uint32_t ancestor) {
    while (joint != MW_NONE && joint != ancestor)
        joint = mw_asset_get_joint(asset, joint)->parent;
    return joint == ancestor;
}

void edit_gaze(const mw_edit *edit) {
    const gaze *wanted = edit->input;
    float *radians = &((edit_state *)edit->state)->gaze_radians;
    *radians = glm_lerp(wanted->radians, *radians, expf(-GAZE_RATE * (float)edit->elapsed_seconds));

    mw_matrix *joints = mw_pose_edit_model(edit->pose);
    const mw_matrix head = joints[wanted->head_joint];
    for (uint32_t joint = 0; joint < mw_asset_get_info(edit->asset)->joint_count; joint++) {
        if (!hangs_from(edit->asset, joint, wanted->head_joint))
            continue;
        for (int column = 0; column < 4; column++) {
            float *x = &joints[joint].rows[0][column];
            float *z = &joints[joint].rows[2][column];
            vec2s pivot =
                column == 3 ? (vec2s){{head.rows[0][3], head.rows[2][3]}} : glms_vec2_zero();
            vec2s turned = glms_vec2_rotate(glms_vec2_sub((vec2s){{*x, *z}}, pivot), -*radians);
            *x = pivot.x + turned.x;
            *z = pivot.y + turned.y;
        }
    }
}
