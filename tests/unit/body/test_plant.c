/* Foot planting, on straight legs of 0.4 m and 0.4 m whose ankles are 0.1 m up and 0.4 m apart. */
#include "tests/unit/body/doll.h"
#include "tests/unit/runtime/refusal.h"

#include <marrow/plant.h>

/* A plane through the origin, and a step that rises beyond a line across it. */
typedef struct terrain {
    int up;
    vec3d slope;
    double lift;
    vec3d step_normal;
    double step_distance;
    double step_height;
    bool ends_at_step;
} terrain;

typedef struct walker {
    rig *doll;
    mw_pose *pose;
    terrain ground;
    mw_plant_options options;
    mw_plant_state state;
    mw_matrix root;
} walker;

static bool find_ground(void *context, const float point[3], float *height) {
    const terrain *ground = context;
    vec3d place = vec3d_from_floats(point);
    place.at[ground->up] = 0;
    bool is_beyond = vec3d_dot(place, ground->step_normal) > ground->step_distance;
    *height = (float)(ground->lift + vec3d_dot(place, ground->slope) +
                      (is_beyond ? ground->step_height : 0));
    return !(is_beyond && ground->ends_at_step);
}

static walker *adopt(rig *doll) {
    walker *who = ARENA_NEW(&doll->source.memory, walker, 1);
    *who = (walker){.doll = doll,
                    .pose = rig_pose(doll, doll->asset),
                    .ground = {.up = doll->source.space.z_up ? 2 : 1},
                    .options = {.struct_size = sizeof who->options,
                                .pelvis_joint = joint_named(doll, "hips"),
                                .find_ground = find_ground,
                                .context = &who->ground},
                    .root = root_at(AT(0, 0, 0))};
    static const char *const names[2][4] = {{"thigh_l", "shin_l", "foot_l", "toe_l"},
                                            {"thigh_r", "shin_r", "foot_r", "toe_r"}};
    for (int i = 0; i < 2; i++)
        who->options.legs[i] =
            (mw_leg){joint_named(doll, names[i][0]), joint_named(doll, names[i][1]),
                     joint_named(doll, names[i][2]), joint_named(doll, names[i][3])};
    return who;
}

static walker *create_walker(bool has_loose_feet, const char *recipe_text) {
    rig *doll = doll_create();
    doll_add_joint(doll, "root", NULL, AT(0, 0, 0));
    doll_add_joint(doll, "hips", "root", AT(0, 1, 0));
    for (int i = 0; i < 2; i++) {
        double x = i ? -0.2 : 0.2;
        const char *thigh = i ? "thigh_r" : "thigh_l";
        const char *shin = i ? "shin_r" : "shin_l";
        const char *foot = i ? "foot_r" : "foot_l";
        doll_add_joint(doll, thigh, "hips", AT(x, 0.9, 0));
        doll_add_joint(doll, shin, thigh, AT(x, 0.5, 0));
        doll_add_joint(doll, foot, has_loose_feet ? "root" : shin, AT(x, 0.1, 0));
        doll_add_joint(doll, i ? "toe_r" : "toe_l", foot, AT(x, 0, 0.15));
        doll_add_capsule(doll, foot, AT(x, 0.04, 0), AT(x, 0.04, 0.15), 0.04);
    }
    doll_bake(doll, recipe_text);
    return adopt(doll);
}

static int set_up(void **state) {
    *state = create_walker(false, "{}");
    return 0;
}

static int tear_down(void **state) {
    rig_destroy(((walker *)*state)->doll);
    return 0;
}

static mw_status try_plant(walker *who, float weight) {
    return mw_pose_plant_feet(who->pose, &who->options, &who->root, weight, &error);
}

static void plant(walker *who) {
    assert_ok(mw_pose_set_rest(who->pose, NULL));
    require(try_plant(who, 1) == MW_OK, "%s", error.message);
}

static vec3d place(const walker *who, const char *joint) {
    return joint_place(who->doll, who->pose, joint, &who->root);
}

static vec3d foot_normal(const walker *who, const char *joint) {
    affine world = joint_world(who->doll, who->pose, joint, &who->root);
    return vec3d_normalize(affine_column(&world, 1));
}

static void put_step_under_left_foot(walker *who, double height) {
    who->ground = (terrain){.up = 1, .step_normal = AT(1, 0, 0), .step_height = height};
}

static void a_foot_on_a_step_bends_its_knee_forward(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        walker *who = create_walker(variant & 1, "{}");
        if (variant & 2)
            who->options.legs[0].toe_joint = who->options.legs[1].toe_joint = 0;
        put_step_under_left_foot(who, 0.2);
        plant(who);
        assert_at(place(who, "hips"), AT(0, 1, 0), 1e-5);
        assert_at(place(who, "foot_l"), AT(0.2, 0.3, 0), 1e-5);
        assert_at(place(who, "toe_l"), AT(0.2, 0.2, 0.15), 1e-5);
        assert_at(place(who, "shin_l"), AT(0.2, 0.6, sqrt(0.4 * 0.4 - 0.3 * 0.3)), 1e-4);
        assert_at(place(who, "foot_r"), AT(-0.2, 0.1, 0), 1e-5);
        rig_destroy(who->doll);
    }
}

static void the_pelvis_sinks_until_the_lower_foot_reaches(void **state) {
    walker *who = *state;
    who->options.state = &who->state;
    put_step_under_left_foot(who, -0.2);
    plant(who);
    assert_at(place(who, "hips"), AT(0, 0.8, 0), 1e-5);
    assert_near(who->state.pelvis_rise, -0.2, 1e-5);
    assert_at(place(who, "foot_l"), AT(0.2, -0.1, 0), 1e-5);
    assert_at(place(who, "foot_r"), AT(-0.2, 0.1, 0), 1e-5);
}

/* Whatever the axes, the ankle is its own height along the normal from the ground under it. */
static void assert_stands_on_slope(walker *who, double ankle_height) {
    terrain *ground = &who->ground;
    vec3d normal = vec3d_scale(ground->slope, -1);
    normal.at[ground->up] = 1;
    normal = vec3d_normalize(normal);
    for (int i = 0; i < 2; i++) {
        const char *foot = i ? "foot_r" : "foot_l";
        assert_ok(mw_pose_set_rest(who->pose, NULL));
        vec3d under = place(who, foot);
        under.at[ground->up] = 0;
        under.at[ground->up] = vec3d_dot(under, ground->slope);
        plant(who);
        assert_at(place(who, foot), vec3d_add_scaled(under, normal, ankle_height),
                  1e-3 * ankle_height);
        assert_at(foot_normal(who, foot), normal, 1e-4);
    }
}

static void feet_lie_on_any_slope_under_any_root(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int variant = 0; variant < 3; variant++) {
        bool is_odd = variant == 2;
        walker *who = create_walker(
            variant == 1, is_odd ? "{'units': 'cm', 'up': 'z', 'handedness': 'left'}" : "{}");
        double unit = is_odd ? 100 : 1;
        vec3d up = AT(0, !is_odd, is_odd);
        for (int trial = 0; trial < 50; trial++) {
            vec3d level =
                quatd_rotate(quatd_from_axis_angle(up, 7 * test_random(&seed)), AT(1, 0, 0));
            who->ground.slope = vec3d_scale(level, 0.7 * test_random(&seed));
            vec3d at = AT(3 * unit * test_random(&seed), 0, 0);
            at = vec3d_add_scaled(at, up, vec3d_dot(at, who->ground.slope));
            double scale = 0.7 + test_random(&seed);
            who->root = root_matrix(at, up, 7 * test_random(&seed), scale);
            for (int row = 0; trial % 2 && row < 3; row++)
                who->root.rows[row][0] *= -1;
            assert_stands_on_slope(who, 0.1 * unit * scale);
        }
        rig_destroy(who->doll);
    }
}

static void limits_ledges_and_weights_hold(void **state) {
    walker *who = *state;
    put_step_under_left_foot(who, 3);
    plant(who);
    assert_near(place(who, "foot_l").y, 0.1 + 0.8 / 2, 1e-5);
    who->options.max_step = 0.1f;
    plant(who);
    assert_near(place(who, "foot_l").y, 0.2, 1e-5);
    assert_ok(mw_pose_set_rest(who->pose, NULL));
    assert_ok(try_plant(who, 0.25f));
    assert_near(place(who, "foot_l").y, 0.125, 1e-5);
    who->ground.ends_at_step = true;
    plant(who);
    assert_near(place(who, "foot_l").y, 0.1, 1e-5);

    who->options.max_step = 0;
    who->options.max_tilt_radians = 0.2f;
    who->ground = (terrain){.up = 1, .slope = AT(0, 0, 0.5)};
    plant(who);
    assert_at(foot_normal(who, "foot_l"), AT(0, cos(0.2), -sin(0.2)), 1e-5);
    assert_true(place(who, "toe_l").y >= 0.5 * place(who, "toe_l").z);

    who->ground = (terrain){.up = 1};
    who->options.floor_height = 0.05f;
    plant(who);
    assert_at(place(who, "foot_l"), AT(0.2, 0.05, 0), 1e-5);
}

static void a_foot_on_the_edge_of_a_stair_stays_level_on_it(void **state) {
    walker *who = *state;
    for (int i = 0; i < 8; i++) {
        who->ground = (terrain){
            .up = 1, .step_normal = AT(0, 0, 1), .step_distance = 0.02 * i, .step_height = 0.15};
        plant(who);
        assert_at(place(who, "toe_l"), AT(0.2, 0.15, 0.15), 1e-5);
        assert_at(foot_normal(who, "foot_l"), AT(0, 1, 0), 1e-5);
    }
}

/* Whether the root stays down or snaps up with the step, as a character controller does. */
static void a_step_is_eased_alike_at_any_rate(void **state) {
    walker *who = *state;
    who->options.state = &who->state;
    who->options.smooth_seconds = 0.2f;
    who->ground =
        (terrain){.up = 1, .step_normal = AT(0, 0, 1), .step_distance = 0.5, .step_height = 0.2};
    for (int calls = 1; calls < 300; calls *= 3) {
        who->state = (mw_plant_state){0};
        who->root = root_at(AT(0, 0, 0));
        plant(who);
        who->root = root_at(AT(0, calls % 27 ? 0.2 : 0, 1));
        who->options.seconds = 0;
        plant(who);
        assert_near(place(who, "hips").y, 1, 1e-5);
        who->options.seconds = 0.2 / calls;
        for (int i = 1; i <= calls; i++) {
            plant(who);
            double x = 3.88972 * i / calls;
            assert_near(place(who, "foot_r").y, 0.3 - 0.2 * (1 + x) * exp(-x), 1e-5);
        }
        assert_near(place(who, "hips").y, 1 + 0.9 * 0.2, 1e-5);
    }
    who->options.seconds = 1e300;
    plant(who);
    assert_near(place(who, "hips").y, 1.2, 1e-5);
}

static void slopes_and_lifts_are_followed_without_lag(void **state) {
    walker *who = *state;
    who->options.state = &who->state;
    who->options.seconds = 1.0 / 60;
    who->ground.slope = AT(0, 0, 0.75);
    for (int frame = 0; frame < 30; frame++) {
        who->ground.lift = 0.03 * frame;
        vec3d at = AT(0, who->ground.lift + 0.75 * 0.05 * frame, 0.05 * frame);
        who->root = root_at(at);
        plant(who);
        assert_at(place(who, "foot_l"), vec3d_add(at, AT(0.2, 0.08, -0.06)), 1e-4);
    }
}

static void the_ranger_is_unchanged_on_the_level_and_does_not_slide_on_a_slope(void **state) {
    (void)state;
    walker *who = adopt(ranger_create());
    who->options.seconds = 1.0 / 30;
    vec3d normal = vec3d_normalize(AT(-0.1, 1, -0.3));
    vec3d landed = {0};
    for (int frame = 0; frame <= 32; frame++) {
        who->ground.slope = AT(0, 0, 0);
        who->options.state = NULL;
        who->root = root_at(AT(0, 0, 1.2 * frame / 30));
        assert_ok(mw_pose_sample(who->pose, 0, frame / 30.0, NULL));
        vec3d knee = place(who, "shin_l");
        vec3d toe = place(who, "toe_l");
        assert_ok(try_plant(who, 1));
        assert_at(place(who, "shin_l"), knee, 1e-4);
        assert_at(place(who, "toe_l"), toe, 1e-5);

        who->ground.slope = AT(0.1, 0, 0.3);
        who->options.state = &who->state;
        who->root.rows[1][3] = 0.3f * who->root.rows[2][3];
        assert_ok(try_plant(who, 1));
        assert_near(vec3d_dot(place(who, "toe_l"), normal), toe.y, 1e-4);
        if (frame == 6)
            landed = place(who, "toe_l");
        if (frame > 6 && frame <= 16)
            assert_at(place(who, "toe_l"), landed, 0.005);
    }
    rig_destroy(who->doll);
}

static void bad_arguments_are_named_and_change_nothing(void **state) {
    walker *who = *state;
    who->options.state = &who->state;
    put_step_under_left_foot(who, 0.2);
    const walker good = *who;
#define assert_refused_with(change, part)                                                          \
    do {                                                                                           \
        (change);                                                                                  \
        assert_refused(try_plant(who, 1), part);                                                   \
        assert_near(who->state.hidden[0], 0, 0);                                                   \
        *who = good;                                                                               \
        assert_near(place(who, "foot_l").y, 0.1, 1e-6);                                            \
    } while (0)
    assert_refused_with(who->ground.step_height = NAN, "not finite; return false");
    assert_refused_with(who->ground.lift = INFINITY, "not finite; return false");
    assert_refused_with(who->options.find_ground = NULL, "`find_ground` is NULL");
    assert_refused_with(who->options.seconds = NAN, "negative or not finite");
    assert_refused_with(who->options.smooth_seconds = -1, "negative or not finite");
    assert_refused_with(who->options.max_step = INFINITY, "negative or not finite");
    assert_refused_with(who->options.floor_height = NAN, "negative or not finite");
    assert_refused_with(who->options.max_tilt_radians = 2, "right angle");
    assert_refused_with(who->state.hidden[5] = NAN, "the state is not finite");
    assert_refused_with(who->root.rows[0][3] = NAN, "root matrix");
    assert_refused_with(who->root.rows[1][1] = 0, "flattens");
    assert_refused_with(who->options.legs[1] = who->options.legs[0], "the same hip");
    assert_refused_with(who->options.legs[1].knee_joint = 99, "no joint 99");
    assert_refused_with(who->options.legs[1].ankle_joint = 0, "or above it");
    assert_refused_with(who->options.pelvis_joint = who->options.legs[0].knee_joint, "not below");
    assert_refused_with(who->options.struct_size = 0, "struct_size");
    assert_refused_with(who->pose = NULL, "NULL");
    assert_refused(try_plant(who, NAN), "weight");
    mw_transform flat = {.rotation = {0, 0, 0, 1}};
    assert_ok(mw_pose_set_local(who->pose, who->options.legs[1].hip_joint, &flat, NULL));
    assert_refused_with((void)0, "scaled flat");
}

int main(void) {
#define walker_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foot_on_a_step_bends_its_knee_forward),
        walker_test(the_pelvis_sinks_until_the_lower_foot_reaches),
        cmocka_unit_test(feet_lie_on_any_slope_under_any_root),
        walker_test(limits_ledges_and_weights_hold),
        walker_test(a_foot_on_the_edge_of_a_stair_stays_level_on_it),
        walker_test(a_step_is_eased_alike_at_any_rate),
        walker_test(slopes_and_lifts_are_followed_without_lag),
        cmocka_unit_test(the_ranger_is_unchanged_on_the_level_and_does_not_slide_on_a_slope),
        walker_test(bad_arguments_are_named_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
