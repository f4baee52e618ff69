/* The code of the pages on foot planting, springs and hit tests. Like excerpts.c, it is compiled.
 */
#include <marrow/crowd.h>
#include <marrow/plant.h>
#include <marrow/raycast.h>
#include <marrow/spring.h>

#include <stdlib.h>

void check(mw_status status);
float terrain_height(const void *terrain, float x, float z);
void wound(const char *joint, const float point[3]);

static mw_error error;

static bool find_ground(void *terrain, const float point[3], float *height) {
    *height = terrain_height(terrain, point[0], point[2]);
    return true;
}

static mw_leg find_leg(const mw_asset *asset, const char *hip, const char *knee, const char *ankle,
                       const char *toe) {
    return (mw_leg){mw_asset_find_joint(asset, hip), mw_asset_find_joint(asset, knee),
                    mw_asset_find_joint(asset, ankle), mw_asset_find_joint(asset, toe)};
}

void plant_feet(const mw_asset *asset, mw_pose *pose, void *terrain, mw_matrix root, double seconds,
                float grounded) {
    mw_plant_state state = {0};
    mw_plant_options feet = {.struct_size = sizeof feet,
                             .pelvis_joint = mw_asset_find_joint(asset, "hips"),
                             .legs = {find_leg(asset, "thigh_l", "shin_l", "foot_l", "toe_l"),
                                      find_leg(asset, "thigh_r", "shin_r", "foot_r", "toe_r")},
                             .find_ground = find_ground,
                             .context = terrain,
                             .state = &state};

    /* On each frame, once the pose is animated: */
    feet.seconds = seconds;
    check(mw_pose_plant_feet(pose, &feet, &root, grounded, &error));
}

void swing_hair(const mw_asset *asset, mw_pose *pose, mw_matrix root, double seconds) {
    mw_spring_options springs = {.struct_size = sizeof springs};
    springs.state_bytes = mw_spring_state_size_bytes(asset);
    springs.state = calloc(1, springs.state_bytes);

    /* On each frame, once the pose is animated: */
    springs.seconds = seconds;
    check(mw_pose_update_springs(pose, &springs, &root, 1, &error));
    check(mw_pose_compute(pose, 0, NULL, &error));

    free(springs.state);
}

typedef struct walker {
    const mw_plant_options *legs; /* these never change */
    mw_matrix root;
} walker;

static void adjust(const mw_edit *edit) {
    const walker *who = edit->input;
    mw_plant_options feet = *who->legs;
    feet.state = edit->state;
    feet.seconds = edit->elapsed_seconds;
    mw_spring_options springs = {.struct_size = sizeof springs,
                                 .seconds = edit->elapsed_seconds,
                                 .state = feet.state + 1,
                                 .state_bytes = edit->state_bytes - sizeof *feet.state};
    mw_pose_plant_feet(edit->pose, &feet, &who->root, 1, edit->error);
    mw_pose_update_springs(edit->pose, &springs, &who->root, 1, edit->error);
}

void steer_walker(const mw_asset *asset, mw_crowd *crowd, mw_instance instance, walker who) {
    size_t state_bytes = sizeof(mw_plant_state) + mw_spring_state_size_bytes(asset);
    check(mw_crowd_set_edit_state(crowd, instance, NULL, state_bytes, &error));

    /* On each frame: */
    check(mw_crowd_set_edit(crowd, instance, MW_EDIT_LOCAL, adjust, &who, sizeof who, &error));
}

void shoot(const mw_asset *asset, const mw_pose *pose, mw_matrix root, const float eye[3],
           const float aim[3]) {
    mw_ray ray = {.struct_size = sizeof ray,
                  .origin = {eye[0], eye[1], eye[2]},
                  .direction = {aim[0], aim[1], aim[2]},
                  .root = &root};
    mw_raycast_hit hit = {.struct_size = sizeof hit};
    check(mw_pose_raycast_capsules(pose, &ray, &hit, &error));
    if (hit.joint != MW_NONE)
        wound(mw_asset_get_joint(asset, hit.joint)->name, hit.point);
}

void click(const mw_result *result, mw_ray ray, mw_raycast_hit hit) {
    check(mw_result_raycast_triangles(result, &ray, &hit, &error));
}
