/* Playing blend spaces. Slides are measured on the posed joints, by their height alone. */
#include "tests/support/library_rig.h"
#include "tests/unit/player/walker.h"
#include "tests/unit/runtime/refusal.h"
#include "tools/scene/space.h"

#include <marrow/parts.h>

#define STEP (1.0 / 120)
#define assert_ok(call) assert_int_equal(call, MW_OK)
#define SPACES                                                                                     \
    "'blend_spaces': {'move': {'clips': ['idle', 'walk', 'run', 'back', 'side']},"                 \
    "'steer': {'clips': {'walk': 0, 'veer': 1}, 'keep_skids': true}, 'locked': {'clips': "         \
    "['idle', 'skid']},"                                                                           \
    "'loose': {'clips': ['idle', 'skid'], 'keep_skids': true}}"

enum {
    MOVE,
    STEER,
    LOCKED,
    LOOSE
};

static rig *usual;

typedef struct stroll {
    mw_world_placement place;
    double slide;         /* the farthest that a foot got from where it landed */
    double planted_share; /* of the time, for the left foot */
    double stretch;       /* the most that a shin's length changed */
    double lift;
} stroll;

static vec3d place_of(const mw_asset *asset, const mw_pose *pose, uint32_t node) {
    const mw_matrix *at = &mw_pose_get_model(pose)[walker_joint(asset, node)];
    return vec3d_make(at->rows[0][3], at->rows[1][3], at->rows[2][3]);
}

static stroll take_scaled_stroll(rig *made, const mw_asset *asset, mw_blend_space space,
                                 double scale) {
    mw_pose *pose = rig_pose(made, asset);
    mw_pose *scratch = rig_pose(made, asset);
    int up = mw_asset_get_info(asset)->flags & MW_ASSET_Z_UP ? 2 : 1;
    stroll result = {0};
    vec3d prints[2];
    bool was_down[2] = {false, false};
    for (int frame = 0; frame < 360; frame++) {
        mw_motion motion;
        mw_matrix root;
        assert_ok(mw_blend_space_advance(asset, &space, STEP, NULL, NULL, &motion, NULL));
        assert_ok(mw_world_placement_move(&result.place, asset, &motion, NULL));
        assert_ok(mw_world_placement_get_matrix(&result.place, asset, NULL, &root, NULL));
        assert_ok(mw_pose_sample_blend_space(pose, &space, scratch, NULL));
        assert_ok(mw_pose_compute_model(pose, 0, &root, NULL));
        for (uint32_t side = 0; side < 2; side++) {
            vec3d ankle = place_of(asset, pose, FOOT + side * LEG_NODES);
            double shin = vec3d_distance(ankle, place_of(asset, pose, SHIN + side * LEG_NODES));
            bool is_down = ankle.at[up] < scale * ANKLE_HEIGHT + 0.002;
            prints[side] = is_down && was_down[side] ? prints[side] : ankle;
            was_down[side] = is_down;
            result.slide = fmax(result.slide, vec3d_distance(ankle, prints[side]));
            result.stretch = fmax(result.stretch, fabs(shin - scale * 0.48));
            result.lift = fmax(result.lift, ankle.at[up] - ANKLE_HEIGHT);
        }
        result.planted_share += was_down[0] / 360.0;
    }
    return result;
}

static stroll take_stroll(rig *made, const mw_asset *asset, mw_blend_space space) {
    return take_scaled_stroll(made, asset, space, 1);
}

static void assert_walks_true(rig *made, const mw_asset *asset, double x, double z) {
    /* With Z up, what was z is -y. */
    bool z_up = mw_asset_get_info(asset)->flags & MW_ASSET_Z_UP;
    double along = z_up ? -z : z;
    stroll went = take_stroll(made, asset, (mw_blend_space){.position = {(float)x, (float)along}});
    assert_near(went.place.position[0] / 3, x, 0.01 * hypot(x, z) + 1e-4);
    assert_near(went.place.position[z_up ? 1 : 2] / 3, along, 0.01 * hypot(x, z) + 1e-4);
    require(went.slide < 0.01, "at (%g, %g) a foot slides %g m", x, z, went.slide);
    require(went.planted_share > 0.25, "at (%g, %g) the foot is hardly down", x, z);
    assert_near(went.stretch, 0, 0.003);
}

static void any_velocity_inside_is_met_and_no_planted_foot_slides(void **state) {
    (void)state;
    /* The space is the triangle from back and run to side. */
    for (int column = 0; column <= 4; column++)
        for (int row = 0; row <= 8; row++) {
            double share = column / 4.0;
            assert_walks_true(usual, usual->asset, 0.8 * share,
                              (1 - share) * (-0.9 + 3.7 * row / 8));
        }
}

static void that_holds_for_any_kind_of_rig(void **state) {
    (void)state;
    const walker_options kinds[] = {{.is_in_place = true, .has_hem = true, .recipe = SPACES},
                                    {.has_loose_feet = true, .recipe = SPACES},
                                    {.is_mirrored = true, .recipe = SPACES ", 'up': 'z'"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        rig *made = walker_create(kinds[i]);
        assert_null(report_find(&made->log, REPORT_WARNING, "blend space"));
        assert_walks_true(made, made->asset, 0, 2);
        assert_walks_true(made, made->asset, 0.3, 0.4);
        assert_walks_true(made, made->asset, 0.2, -0.5);
        rig_destroy(made);
    }
}

static void a_library_brings_its_spaces_to_a_character(void **state) {
    (void)state;
    walker_options options = {.recipe = "'blend_spaces': {'go': {'clips': ['run', 'walk']}}"};
    rig *library = walker_draft(options);
    apply_recipe(library, walker_recipe(library, options));
    rig_bake_library(library);
    mw_asset *linked;
    assert_ok(mw_asset_link(usual->asset, library->asset, &linked, NULL));
    assert_int_equal(mw_asset_count_blend_spaces(linked), LOOSE + 2);
    mw_blend_space space = {.index = mw_asset_find_blend_space(linked, "go"), .position = {2}};
    mw_blend_point point = {.struct_size = sizeof point};
    assert_ok(mw_asset_read_blend_point(linked, space.index, 0, &point, NULL));
    assert_int_equal(point.clip, GAIT_COUNT + RUN);
    stroll went = take_stroll(library, linked, space);
    assert_near(went.place.position[2], 6, 0.01);
    assert_near(went.slide, 0, 0.01);

    mw_animator animator;
    assert_ok(mw_animator_init(&animator, linked, NULL));
    assert_ok(mw_animator_play_blend_space(&animator, NULL, space.index, space.position, NULL));
    assert_fails(mw_animator_set_asset(&animator, usual->asset, &error), MW_ERROR_MISMATCH,
                 "\"go\"");
    assert_ok(mw_animator_set_asset(&animator, library->asset, NULL));
    assert_ok(mw_animator_get_blend_space(&animator, 0, &space, NULL));
    assert_int_equal(space.index, 0);
    mw_asset_close(linked);
    rig_destroy(library);
}

/* The outfit has joints that the library lacks. */
static void a_scaled_link_scales_the_speeds_and_the_feet_still_hold(void **state) {
    (void)state;
    walker_options options = {.recipe = "'blend_spaces': {'go': {'clips': ['skid', 'run']}}"};
    rig *library = walker_draft(options);
    apply_recipe(library, walker_recipe(library, options));
    rig_bake_library(library);
    rig *giant = walker_draft(options);
    scene_scale_lengths(&giant->source, 1.5);
    apply_recipe(giant, "{'clips': {}, 'keep_other_takes': false}");
    rig_bake(giant);
    mw_asset *assets[4];
    rig *charm = rig_create(&(rig_options){.joint_count = 9, .point_count = 24});
    mw_part part = {charm->asset, "n1", NULL};
    assert_ok(mw_asset_attach(giant->asset, &part, 1, &assets[0], NULL));
    assert_ok(mw_asset_link_scaled(giant->asset, library->asset, 0, &assets[1], NULL));
    assert_ok(mw_asset_link_scaled(assets[0], library->asset, 0, &assets[2], NULL));
    assert_ok(mw_asset_attach(assets[1], &part, 1, &assets[3], NULL));
    for (int i = 3; i > 0; i--) {
        mw_blend_space space = {.position = {1.5f * 2}};
        stroll went = take_scaled_stroll(library, assets[i], space, 1.5);
        assert_near(went.place.position[2], 3 * 1.5 * 2, 0.01);
        assert_near(went.slide, 0, 0.01);
        assert_near(went.stretch, 0, 0.003);
        assert_true(went.planted_share > 0.25);
        mw_asset_close(assets[i]);
    }
    mw_asset_close(assets[0]);
    rig_destroy(charm);
    rig_destroy(giant);
    rig_destroy(library);
}

static void half_a_turn_rate_goes_round_twice_the_circle(void **state) {
    (void)state;
    stroll went =
        take_stroll(usual, usual->asset, (mw_blend_space){.index = STEER, .position = {0.5f}});
    double radius = 1.2 / 0.4;
    assert_near(went.place.heading_radians, 1.2, 0.01);
    assert_near(went.place.position[0], radius * (1 - cos(1.2)), 0.03);
    assert_near(went.place.position[2], radius * sin(1.2), 0.03);
    assert_near(went.slide, 0, 0.01);
}

static void a_clips_own_skid_is_taken_out_unless_it_is_wanted(void **state) {
    (void)state;
    mw_blend_space space = {.index = LOCKED, .position = {9}};
    assert_near(take_stroll(usual, usual->asset, space).slide, 0, 0.01);
    space.index = LOOSE;
    assert_near(take_stroll(usual, usual->asset, space).slide, gaits[SKID].skid, 0.003);
}

static void an_idle_keeps_its_own_time_and_slows_no_gait(void **state) {
    (void)state;
    mw_blend_space space = {.position = {0, 0.9f * 1.2f}};
    assert_ok(mw_blend_space_advance(usual->asset, &space, 3.5, NULL, NULL, NULL, NULL));
    mw_clip_moment moments[MW_BLEND_SPACE_CLIPS];
    uint32_t count;
    assert_ok(mw_blend_space_get_moments(usual->asset, &space, moments, &count, NULL));
    assert_int_equal(count, 2);
    for (uint32_t i = 0; i < count; i++) {
        bool is_idle = moments[i].clip == IDLE;
        assert_near(moments[i].weight, is_idle ? 0.1 : 0.9, 1e-4);
        assert_near(moments[i].time_seconds, is_idle ? 0.5 : 0.5 + gaits[WALK].shift,
                    is_idle ? 1e-6 : 0.02);
    }
    /* A fifth of the walk clears the ground by 1 - 0.8^3 of its own 12 cm. */
    space.position[1] = 0.2f * 1.2f;
    assert_near(take_stroll(usual, usual->asset, space).lift, 0.488 * 0.12, 0.002);
}

static void on_a_clips_own_point_the_character_goes_as_in_that_clip(void **state) {
    (void)state;
    const mw_asset *asset = usual->asset;
    mw_pose *poses[] = {rig_pose(usual, asset), rig_pose(usual, asset)};
    mw_blend_space space = {.index = STEER, .cycles = 0.37};
    mw_clip_moment moments[MW_BLEND_SPACE_CLIPS];
    uint32_t count;
    assert_ok(mw_blend_space_get_moments(asset, &space, moments, &count, NULL));
    assert_ok(mw_pose_sample_blend_space(poses[0], &space, poses[1], NULL));
    assert_ok(mw_pose_sample(poses[1], WALK, moments[0].time_seconds, NULL));
    /* The space moves steadily, so the clip's surge is in its pose. */
    vec3d surge = vec3d_make(0, 0, gaits[WALK].surge * sin(4 * PI * moments[0].time_seconds));
    for (int i = 0; i < 2; i++)
        assert_ok(mw_pose_compute_model(poses[i], 0, NULL, NULL));
    for (uint32_t node = PELVIS; node <= FOOT + LEG_NODES; node++)
        assert_near(vec3d_distance(place_of(asset, poses[0], node),
                                   vec3d_add(place_of(asset, poses[1], node), surge)),
                    0, 3e-4);
}

static void outside_the_space_its_nearest_point_plays(void **state) {
    (void)state;
    static const float cases[][4] = {{-5, 2, 0, 2},
                                     {0, 9, 0, 2.8f},
                                     {3e38f, 0, 0.8f, 0},
                                     {0.4f + 0.9f, -0.45f - 0.8f, 0.4f, -0.45f}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mw_blend_space space = {.position = {cases[i][0], cases[i][1]}};
        mw_motion motion;
        assert_ok(mw_blend_space_advance(usual->asset, &space, -1, NULL, NULL, &motion, NULL));
        assert_near(motion.translation[0], -cases[i][2], 1e-3);
        assert_near(motion.translation[2], -cases[i][3], 1e-3);
    }
}

typedef struct footsteps {
    int count;
    const char *last;
} footsteps;

static void hear(void *context, const mw_event *event) {
    footsteps *heard = context;
    if (!(event->flags & MW_EVENT_HEAVIEST_OF_NAME))
        return;
    assert_string_not_equal(event->payload, heard->last);
    *heard = (footsteps){heard->count + 1, event->payload};
}

static void each_footfall_is_heard_once_from_a_crawl_to_a_run(void **state) {
    (void)state;
    mw_animator animator;
    mw_blend_space space = {0};
    footsteps heard = {0, ""};
    assert_ok(mw_animator_init(&animator, usual->asset, NULL));
    assert_ok(mw_animator_play_blend_space(&animator, NULL, MOVE, space.position, NULL));
    for (int frame = 1; frame <= 600; frame++) {
        assert_ok(
            mw_animator_set_blend_position(&animator, 0, (float[]){0, (float)frame / 200}, NULL));
        assert_ok(mw_animator_advance(&animator, 1.0 / 60, hear, &heard, NULL, NULL));
    }
    assert_ok(mw_animator_get_blend_space(&animator, 0, &space, NULL));
    assert_in_range(space.cycles, 10, 10 / 0.6);
    assert_near(heard.count, 2 * space.cycles, 1);
}

static void the_pose_never_jumps_as_the_position_moves_through_the_cells(void **state) {
    (void)state;
    const mw_asset *asset = usual->asset;
    mw_pose *pose = rig_pose(usual, asset);
    mw_pose *scratch = rig_pose(usual, asset);
    mw_blend_space space = {0};
    vec3d before[FOOT + 1];
    for (int tick = 0; tick < 4000; tick++) {
        space.position[0] = (float)(0.3 + 0.6 * sin(tick / 300.0));
        space.position[1] = (float)(0.9 + 2.2 * sin(tick / 500.0));
        assert_ok(mw_blend_space_advance(asset, &space, 0.001, NULL, NULL, NULL, NULL));
        assert_ok(mw_pose_sample_blend_space(pose, &space, scratch, NULL));
        assert_ok(mw_pose_compute_model(pose, 0, NULL, NULL));
        for (uint32_t node = PELVIS; node <= FOOT; node++) {
            vec3d now = place_of(asset, pose, node);
            /* A running foot does 3 m/s backwards, and about as much forwards. */
            assert_near(tick ? vec3d_distance(now, before[node]) : 0, 0, 0.008);
            before[node] = now;
        }
    }
}

static void an_animator_fades_a_space_as_it_would_a_clip(void **state) {
    (void)state;
    const mw_asset *asset = usual->asset;
    mw_pose *poses[4];
    for (int i = 0; i < 4; i++)
        poses[i] = rig_pose(usual, asset);
    mw_animator animator;
    mw_blend_space space = {.position = {0.2f, 1.5f}};
    mw_play_options fade = {.struct_size = sizeof fade, .speed = 2, .fade_seconds = 1};
    assert_ok(mw_animator_init(&animator, asset, NULL));
    assert_ok(mw_animator_play(&animator, NULL, NULL));
    assert_ok(mw_animator_play_blend_space(&animator, &fade, MOVE, space.position, NULL));
    mw_motion motion;
    assert_ok(mw_animator_advance(&animator, 0.75, NULL, NULL, &motion, NULL));
    assert_near(motion.translation[2], 2 * 1.5 * 0.75 * 0.75 / 2, 1e-4);
    assert_false(mw_animator_get_single_clip(&animator, 0, NULL, NULL));
    assert_ok(mw_animator_evaluate(&animator, 0, poses[0], poses + 1, NULL));

    assert_ok(mw_blend_space_advance(asset, &space, 1.5, NULL, NULL, NULL, NULL));
    assert_ok(mw_pose_sample_blend_space(poses[1], &space, poses[2], NULL));
    assert_ok(mw_pose_sample(poses[3], IDLE, 0.75, NULL));
    assert_ok(mw_pose_layer(poses[3], poses[1], 0.75f, NULL, NULL));
    assert_ok(mw_pose_compute_model(poses[0], 0, NULL, NULL));
    assert_ok(mw_pose_compute_model(poses[3], 0, NULL, NULL));
    assert_near(vec3d_distance(place_of(asset, poses[0], FOOT), place_of(asset, poses[3], FOOT)), 0,
                1e-5);
}

static vec3d find_foot(const mw_animator *animator) {
    mw_pose *poses[3];
    for (int i = 0; i < 3; i++)
        poses[i] = rig_pose(usual, usual->asset);
    assert_ok(mw_animator_evaluate(animator, 0, poses[0], poses + 1, NULL));
    assert_ok(mw_pose_compute_model(poses[0], 0, NULL, NULL));
    return place_of(usual->asset, poses[0], FOOT);
}

static void a_clip_and_its_space_take_over_from_each_other_on_the_same_foot(void **state) {
    (void)state;
    for (uint32_t clip = WALK; clip <= SIDE; clip++) {
        mw_animator animator;
        mw_play_options play = {.struct_size = sizeof play, .clip = clip, .time_seconds = 0.05};
        const float position[] = {(float)gaits[clip].x, (float)gaits[clip].z};
        assert_ok(mw_animator_init(&animator, usual->asset, NULL));
        assert_ok(mw_animator_play(&animator, &play, NULL));
        vec3d foot = find_foot(&animator);
        play.flags = MW_PLAY_MATCH_PHASE;
        play.time_seconds = 0;
        assert_ok(mw_animator_play_blend_space(&animator, &play, MOVE, position, NULL));
        /* A space steadies the root and pins the feet. The wrong step would be decimetres off. */
        assert_near(vec3d_distance(find_foot(&animator), foot), 0, 0.02);
        mw_animator blended = animator;
        assert_ok(mw_animator_play(&animator, &play, NULL));
        assert_near(vec3d_distance(find_foot(&animator), foot), 0, 1e-4);
        assert_ok(mw_animator_set_blend(&blended, 0, &(mw_clip_weight){clip, 1}, 1, NULL));
        assert_near(vec3d_distance(find_foot(&blended), foot), 0, 1e-4);
    }
}

static void a_seek_in_a_space_forgets_what_was_played(void **state) {
    (void)state;
    mw_animator animator;
    mw_blend_space space;
    const float position[] = {0, (float)gaits[WALK].z};
    assert_ok(mw_animator_init(&animator, usual->asset, NULL));
    assert_ok(mw_animator_play_blend_space(&animator, NULL, MOVE, position, NULL));
    assert_ok(mw_animator_advance(&animator, 7, NULL, NULL, NULL, NULL));
    assert_ok(mw_animator_set_time(&animator, 0, 2.25 * gaits[WALK].cycle_seconds, NULL));
    assert_ok(mw_animator_get_blend_space(&animator, 0, &space, NULL));
    assert_near(space.cycles, 2.25, 1e-3);
}

static void bad_arguments_are_refused_and_change_nothing(void **state) {
    (void)state;
    const mw_asset *asset = usual->asset;
    mw_pose *pose = rig_pose(usual, asset);
    mw_blend_space space = {.position = {0, NAN}};
    assert_refused(mw_blend_space_advance(asset, &space, 1, NULL, NULL, NULL, &error), "position");
    space = (mw_blend_space){.cycles = NAN};
    assert_refused(mw_pose_sample_blend_space(pose, &space, rig_pose(usual, asset), &error),
                   "time");
    space = (mw_blend_space){.position = {0, 1}};
    assert_refused(mw_pose_sample_blend_space(pose, &space, pose, &error), "scratch");
    assert_refused(mw_blend_space_advance(asset, &space, NAN, NULL, NULL, NULL, &error), "step");
    assert_fails(mw_blend_space_advance(asset, &space, 1e9, hear, NULL, NULL, &error),
                 MW_ERROR_LIMIT, "loops");
    assert_near(space.cycles, 0, 0);
    mw_foot_state foot = {.struct_size = sizeof foot};
    assert_refused(mw_blend_space_read_foot(asset, &space, 2, &foot, &error), "no foot 2");
    assert_int_equal(mw_asset_find_blend_space(asset, "fly"), MW_NONE);
    assert_int_equal(mw_asset_find_blend_space(NULL, "move"), MW_NONE);

    mw_animator animator;
    mw_play_options clamped = {.struct_size = sizeof clamped, .wrap = MW_WRAP_CLAMP};
    assert_ok(mw_animator_init(&animator, asset, NULL));
    assert_ok(mw_animator_play(&animator, NULL, NULL));
    assert_refused(mw_animator_play_blend_space(&animator, NULL, 9, space.position, &error),
                   "no blend space 9");
    assert_refused(mw_animator_play_blend_space(&animator, NULL, 0, NULL, &error), "NULL");
    assert_refused(mw_animator_play_blend_space(&animator, &clamped, 0, space.position, &error),
                   "loop");
    assert_fails(mw_animator_set_blend_position(&animator, 0, space.position, &error),
                 MW_ERROR_STATE, "no blend space");
    assert_true(mw_animator_get_single_clip(&animator, 0, NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_velocity_inside_is_met_and_no_planted_foot_slides),
        cmocka_unit_test(that_holds_for_any_kind_of_rig),
        cmocka_unit_test(a_library_brings_its_spaces_to_a_character),
        cmocka_unit_test(a_scaled_link_scales_the_speeds_and_the_feet_still_hold),
        cmocka_unit_test(half_a_turn_rate_goes_round_twice_the_circle),
        cmocka_unit_test(a_clips_own_skid_is_taken_out_unless_it_is_wanted),
        cmocka_unit_test(an_idle_keeps_its_own_time_and_slows_no_gait),
        cmocka_unit_test(on_a_clips_own_point_the_character_goes_as_in_that_clip),
        cmocka_unit_test(outside_the_space_its_nearest_point_plays),
        cmocka_unit_test(each_footfall_is_heard_once_from_a_crawl_to_a_run),
        cmocka_unit_test(the_pose_never_jumps_as_the_position_moves_through_the_cells),
        cmocka_unit_test(an_animator_fades_a_space_as_it_would_a_clip),
        cmocka_unit_test(a_clip_and_its_space_take_over_from_each_other_on_the_same_foot),
        cmocka_unit_test(a_seek_in_a_space_forgets_what_was_played),
        cmocka_unit_test(bad_arguments_are_refused_and_change_nothing),
    };
    usual = walker_create((walker_options){.recipe = SPACES});
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_destroy(usual);
    return failures;
}
