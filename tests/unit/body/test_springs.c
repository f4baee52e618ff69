/* Springs from the recipe, against the pendulum of the textbooks. */
#include "format/validate.h"
#include "tests/unit/body/doll.h"
#include "tests/unit/runtime/refusal.h"
#include "tools/scene/tidy/tidy.h"

#include <marrow/spring.h>

#define G 9.80665
#define LINK 0.25

static const char *const links[] = {"a", "b", "c", "d", "e", "f", "g"};

typedef struct swing {
    rig *doll;
    mw_pose *pose;
    mw_spring_options options;
    mw_matrix root;
} swing;

/* A chain hangs from (0, 2, 0). A post of radius 0.1 stands at z = `post_z`. The last link is only
 * a tail. */
static rig *draft_chain(uint32_t spring_count, double post_z) {
    rig *doll = doll_create();
    doll_add_joint(doll, "post", NULL, AT(0, 0, post_z));
    doll_add_capsule(doll, "post", AT(0, 1, post_z), AT(0, 2.5, post_z), 0.1);
    for (uint32_t i = 0; i <= spring_count; i++) {
        vec3d head = AT(0, 2 - LINK * i, 0);
        doll_add_joint(doll, links[i], i ? links[i - 1] : "post", head);
        if (i < spring_count)
            doll_add_capsule(doll, links[i], head, AT(0, head.y - LINK, 0), 0.02);
    }
    return doll;
}

static swing start(rig *doll, const char *recipe_text) {
    swing it = {doll, doll_bake(doll, recipe_text), .root = root_at(AT(0, 0, 0))};
    size_t size_bytes = mw_spring_state_size_bytes(doll->asset);
    it.options = (mw_spring_options){.struct_size = sizeof it.options,
                                     .state = arena_allocate(&doll->source.memory, size_bytes, 1),
                                     .state_bytes = size_bytes};
    return it;
}

static swing start_chain(uint32_t spring_count, const char *settings) {
    rig *doll = draft_chain(spring_count, 5);
    return start(doll, arena_format(&doll->source.memory, "{'springs': {'a': {%s}}}", settings));
}

static mw_status try_step(swing *it, float weight) {
    assert_ok(mw_pose_set_rest(it->pose, NULL));
    return mw_pose_update_springs(it->pose, &it->options, &it->root, weight, &error);
}

static void step(swing *it, double seconds) {
    it->options.seconds = seconds;
    require(try_step(it, 1) == MW_OK, "%s", error.message);
}

static void restart(swing *it) {
    memset(it->options.state, 0, it->options.state_bytes);
    step(it, 0);
}

static void settle(swing *it) {
    for (int i = 0; i < 300; i++)
        step(it, 1.0 / 30);
}

/* From a link's head to the next, in the world's axes. */
static vec3d bone(const swing *it, uint32_t link) {
    mw_matrix axes = it->root;
    for (int row = 0; row < 3; row++)
        axes.rows[row][3] = 0;
    return vec3d_subtract(joint_place(it->doll, it->pose, links[link + 1], &axes),
                          joint_place(it->doll, it->pose, links[link], &axes));
}

/* From straight down towards z. */
static double angle(const swing *it, uint32_t link) {
    return atan2(bone(it, link).z, -bone(it, link).y);
}

/* Stepping the pivot aside by d starts it at the angle d / length, which then follows a damped
 * cosine. The implicit step adds the square of the frequency times 1/240 s to its damping. */
static void a_spring_swings_as_a_damped_pendulum(void **state) {
    (void)state;
    swing it = start_chain(1, "'stiffness': 1, 'gravity': 1, 'damping': 0.2, 'drag': 0");
    restart(&it);
    it.root = root_at(AT(0, 0, -0.01));
    step(&it, 0);
    double frequency = sqrt(2 * G / LINK);
    double decay = 0.2 * frequency + frequency * frequency / 240 / 2;
    double ringing = sqrt(frequency * frequency - decay * decay);
    for (int i = 1; i <= 480; i++) {
        step(&it, 1.0 / 240);
        double t = i / 240.0;
        double expected =
            0.01 / LINK * exp(-decay * t) * (cos(ringing * t) + decay / ringing * sin(ringing * t));
        assert_near(angle(&it, 0), expected, 0.02 * 0.01 / LINK);
    }
    rig_destroy(it.doll);
}

static void a_chain_trails_at_one_angle_whatever_the_step(void **state) {
    (void)state;
    static const double steps[] = {1.0 / 1000, 1.0 / 144, 1.0 / 60, 1.0 / 7, 1.5};
    swing it = start_chain(3, "'stiffness': 0.5, 'drag': 2");
    double expected = -atan(2 * 3 / (1.5 * G));
    for (size_t k = 0; k < COUNT_OF(steps); k++) {
        it.root = root_at(AT(0, 0, 0));
        restart(&it);
        for (int i = 1; i * steps[k] < 5; i++) {
            it.root = root_at(AT(0, 0, 3 * i * steps[k]));
            step(&it, steps[k]);
        }
        for (uint32_t link = 0; link < 3; link++)
            assert_near(angle(&it, link), expected, 1e-3);
    }
    it.options.wind[2] = -3;
    settle(&it);
    assert_near(angle(&it, 2), expected, 1e-4);
    assert_ok(try_step(&it, 0.5f));
    assert_near(angle(&it, 2), expected / 2, 1e-4);
    assert_ok(try_step(&it, 0));
    assert_near(angle(&it, 2), 0, 0);
    rig_destroy(it.doll);
}

static void a_leaning_chain_hangs_between_its_pose_and_straight_down(void **state) {
    (void)state;
    swing it = start_chain(2, "'stiffness': 1, 'max_angle': 40");
    for (int is_mirrored = 0; is_mirrored < 2; is_mirrored++) {
        it.root = root_matrix(AT(1, 2, 3), AT(1, 0, 0), -1, is_mirrored ? 0.5 : 2);
        it.root.rows[0][0] *= is_mirrored ? -1 : 1;
        settle(&it);
        assert_near(angle(&it, 0), 0.5, 1e-4);
        assert_near(angle(&it, 1), 0.5, 1e-4);
    }
    it.root = root_matrix(AT(1, 2, 3), AT(1, 0, 0), -2, 1);
    settle(&it);
    assert_near(angle(&it, 1), 2 - 40 * PI / 180, 1e-4);
    rig_destroy(it.doll);
}

/* One link sticks out level, and its neighbour lies deep inside the post. */
static void springs_leave_the_rest_pose_as_it_was_modelled(void **state) {
    (void)state;
    rig *doll = draft_chain(2, 0.06);
    doll_add_joint(doll, "whisker", "post", AT(0, 2, 0.5));
    doll_add_capsule(doll, "whisker", AT(0, 2, 0.5), AT(0, 2, 0.8), 0.02);
    swing it = start(doll, "{'springs': {'a': {}, 'whisker': {}}}");
    assert_int_equal(mw_asset_get_spring_joint(doll->asset, 1), joint_named(doll, "whisker"));
    assert_int_equal(mw_asset_get_spring_joint(doll->asset, 3), MW_NONE);
    settle(&it);
    assert_at(bone(&it, 0), AT(0, -LINK, 0), 1e-5);
    assert_at(bone(&it, 1), AT(0, -LINK, 0), 1e-5);
    affine whisker = joint_world(doll, it.pose, "whisker", NULL);
    assert_at(affine_column(&whisker, 2), AT(0, 0, 1), 1e-4);

    /* And so they do under a joint that has grown. */
    for (int frame = 0; frame < 300; frame++) {
        mw_transform post;
        assert_ok(mw_pose_set_rest(it.pose, NULL));
        assert_ok(mw_pose_get_local(it.pose, joint_named(doll, "post"), &post, NULL));
        post.scale[0] = post.scale[1] = post.scale[2] = 2;
        assert_ok(mw_pose_set_local(it.pose, joint_named(doll, "post"), &post, NULL));
        assert_ok(mw_pose_update_springs(it.pose, &it.options, &it.root, 1, &error));
    }
    whisker = joint_world(doll, it.pose, "whisker", NULL);
    assert_at(affine_column(&whisker, 2), AT(0, 0, 2), 1e-3);
    rig_destroy(doll);
}

static void a_tail_stops_at_the_fitted_body(void **state) {
    (void)state;
    static const char *const lists[] = {"", ", 'colliders': ['post']", ", 'colliders': []"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        rig *doll = draft_chain(1, 0.2);
        swing it = start(doll, arena_format(&doll->source.memory,
                                            "{'springs': {'a': {'radius': '3cm'%s}}}", lists[i]));
        it.options.wind[2] = 5;
        for (int frame = 0; frame < 20; frame++) {
            step(&it, 1.0 / 30);
            assert_true(i == 2 || bone(&it, 0).z < 0.072);
        }
        if (i == 2)
            settle(&it);
        assert_near(bone(&it, 0).z, i == 2 ? LINK * sin(atan(5 / (1.5 * G))) : 0.2 - 0.1 - 0.03,
                    0.002);
        rig_destroy(doll);
    }
}

static void no_step_or_jolt_makes_a_chain_unstable(void **state) {
    (void)state;
    static const char *const recipes[] = {
        "{'springs': {'a': {'max_angle': 180}}}",
        "{'springs': {'a': {'stiffness': 1000, 'damping': 0, 'drag': 0}}}",
        "{'springs': {'a': {'stiffness': 0, 'damping': 2, 'drag': 5, 'gravity': 100}}}"};
    uint64_t seed = 3;
    for (size_t k = 0; k < COUNT_OF(recipes); k++) {
        swing it = start(draft_chain(6, 0.2), recipes[k]);
        for (int i = 0; i < 1000; i++) {
            double reach = pow(10, 6 * test_random(&seed) - 3);
            it.root = root_matrix(AT(reach, -reach, 0), vec3d_normalize(AT(1, i % 3, i % 5)),
                                  7 * test_random(&seed), 1);
            it.options.max_substeps = (uint32_t)i % 4;
            step(&it, i % 9 ? pow(10, 14 * test_random(&seed) - 10) : i % 2 * 1e300);
            assert_near(vec3d_length(bone(&it, 5)), LINK, 1e-4);
        }
        it.root = root_at(AT(0, 0, 0));
        it.options.wind[0] = 0.1f; /* off the knife's edge behind the post */
        settle(&it);
        it.options.wind[0] = 0;
        settle(&it);
        assert_at(joint_place(it.doll, it.pose, "g", NULL), AT(0, 2 - 6 * LINK, 0), 1e-3);
        rig_destroy(it.doll);
    }
}

static vec3d tip(const swing *it) {
    return vec3d_add(bone(it, 0), vec3d_add(bone(it, 1), bone(it, 2)));
}

/* It goes 1.5 m/s along z for a second, and stops. `at` is where it starts. */
static vec3d walk_and_stop(swing *it, int interval, vec3d at, vec3d way) {
    it->root = root_at(at);
    restart(it);
    for (int frame = interval; frame <= 72; frame += interval) {
        it->root = root_at(vec3d_add_scaled(at, way, 1.5 * fmin(frame, 60) / 60));
        step(it, interval / 60.0);
    }
    return tip(it);
}

static void the_swing_is_the_same_at_any_interval_in_any_space_and_far_away(void **state) {
    (void)state;
    swing it = start_chain(3, "");
    vec3d expected = walk_and_stop(&it, 1, AT(0, 0, 0), AT(0, 0, 1));
    assert_true(fabs(expected.z) > 0.01);
    for (int interval = 2; interval <= 12; interval += interval < 4 ? 1 : 8)
        assert_at(walk_and_stop(&it, interval, AT(0, 0, 0), AT(0, 0, 1)), expected, 1e-5);
    assert_at(walk_and_stop(&it, 1, AT(1e6, 1e6, 0), AT(0, 0, 1)), expected, 1e-5);
    rig_destroy(it.doll);

    it = start(draft_chain(3, 5),
               "{'springs': {'a': {}}, 'units': 'cm', 'up': 'z', 'handedness': 'left'}");
    assert_at(walk_and_stop(&it, 1, AT(0, 0, 0), AT(0, 100, 0)),
              vec3d_scale(AT(expected.x, expected.z, expected.y), 100), 1e-2);
    rig_destroy(it.doll);
}

static void a_copied_state_gives_the_same_bits_and_no_time_holds_still(void **state) {
    (void)state;
    swing it = start_chain(3, "");
    vec3d stopped = walk_and_stop(&it, 1, AT(0, 0, 0), AT(0, 0, 1));
    step(&it, 0);
    assert_at(tip(&it), stopped, 1e-6);
    swing twin = it;
    twin.options.state =
        arena_copy(&it.doll->source.memory, it.options.state, it.options.state_bytes, 1);
    step(&it, 0.1);
    vec3d later = tip(&it);
    assert_true(vec3d_distance(later, stopped) > 1e-3);
    step(&twin, 0.1);
    assert_at(tip(&twin), later, 0);
    assert_memory_equal(twin.options.state, it.options.state, it.options.state_bytes);
    rig_destroy(it.doll);
}

static void a_lower_entry_takes_over_and_a_leaf_finds_its_tail_in_its_skin(void **state) {
    (void)state;
    rig *doll = draft_chain(2, 5);
    doll->source.nodes[3].parent = 0;
    swing it = start(doll, "{'springs': {'b': {'stiffness': 3, 'damping': 0.1, 'drag': 0},"
                           " 'a': {'max_angle': 0}}}");
    restart(&it);
    it.root = root_at(AT(0, 0, -0.01));
    step(&it, 0);
    assert_near(angle(&it, 0), 0, 1e-5);
    affine leaf = joint_world(doll, it.pose, "b", NULL);
    assert_near(-affine_column(&leaf, 1).z, sin(atan(0.01 / LINK)), 1e-5);
    rig_destroy(doll);
}

static void a_faulty_recipe_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'springs': {'pots': {}}}", "did you mean \"post\""},
        {"{'springs': {'a': {'colliders': ['pots']}}}", "spring \"a\": there is no joint"},
        {"{'springs': {'a': {'stifness': 1}}}", "did you mean \"stiffness\""},
        {"{'springs': {'a': {'damping': -1}}}", "\"damping\" takes a number"},
        {"{'springs': {'a': {'radius': 2}}}", "a length with its unit"},
        {"{'springs': {'a': 1}}", "must be an object"},
        {"{'springs': ['a']}", "\"springs\" takes"}};
    rig *doll = draft_chain(2, 5);
    scene_tidy(&doll->source, &doll->log);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(try_recipe(doll, cases[i][0]));
        require(report_find(&doll->log, REPORT_ERROR, cases[i][1]), "%s", cases[i][0]);
    }
    doll_bake(doll, "{'springs': {'a': {'colliders': ['b']}, 'c': {}}}");
    assert_non_null(report_find(&doll->log, REPORT_WARNING, "\"c\": that joint moves no vertex"));
    assert_non_null(report_find(&doll->log, REPORT_WARNING, "\"b\" is no collider"));
    rig_destroy(doll);
}

static void bad_arguments_and_damaged_states_are_named(void **state) {
    (void)state;
    swing it = start_chain(2, "");
    swing other = start_chain(1, "");
    const swing good = it;
    step(&it, 0);
#define assert_refused_with(change, part)                                                          \
    do {                                                                                           \
        (change);                                                                                  \
        assert_refused(try_step(&it, 1), part);                                                    \
        it = good;                                                                                 \
    } while (0)
    assert_refused_with(it.options.seconds = NAN, "`seconds`");
    assert_refused_with(it.options.seconds = -1, "`seconds`");
    assert_refused_with(it.options.max_substeps = 1025, "`max_substeps`");
    assert_refused_with(it.options.wind[1] = NAN, "not finite");
    assert_refused_with(it.root.rows[2][1] = INFINITY, "not finite");
    assert_refused_with(it.options.state = NULL, "mw_spring_state_size_bytes");
    assert_refused_with(it.options.state_bytes--, "mw_spring_state_size_bytes");
    assert_refused_with(it.options.state = (char *)it.options.state + 1, "aligned");
    assert_refused(try_step(&it, 2), "weight");
    assert_refused(mw_pose_update_springs(NULL, &it.options, NULL, 1, &error), "NULL");
    assert_fails(mw_pose_update_springs(other.pose, &it.options, NULL, 1, &error),
                 MW_ERROR_MISMATCH, "not of this asset");
    for (size_t i = 0; i < it.options.state_bytes / sizeof(float); i++) {
        restart(&it);
        ((float *)it.options.state)[i] = NAN;
        it.options.seconds = 0.1;
        mw_status status = try_step(&it, 1);
        assert_at(bone(&it, 1), AT(0, -LINK, 0), 1e-5);
        if (status == MW_ERROR_ARGUMENT)
            step(&it, 0.1);
    }
    rig_destroy(it.doll);
    rig_destroy(other.doll);

    it = start(draft_chain(1, 5), "{}");
    assert_int_equal(it.options.state_bytes, 0);
    assert_ok(mw_pose_update_springs(it.pose, NULL, NULL, 1, NULL));
    rig_destroy(it.doll);
}

static void a_file_with_an_index_out_of_range_is_refused(void **state) {
    (void)state;
    static const struct {
        mwf_kind kind;
        uint32_t word;
        uint32_t value;
        const char *message;
    } cases[] = {{MWF_CAPSULES, 0, 4, "joint or mesh"},      {MWF_CAPSULES, 1, 3, "joint or mesh"},
                 {MWF_SPRING_COLLIDERS, 0, 4, "or mesh"},    {MWF_SPRINGS, 0, 4, "joint or centre"},
                 {MWF_SPRINGS, 0, 2, "out of order"},        {MWF_SPRINGS, 1, 0, "out of order"},
                 {MWF_SPRINGS, 2, 4, "joint or centre"},     {MWF_SPRINGS, 4, 9, "does not fit"},
                 {MWF_SPRING_CONTACTS, 0, 9, "its collider"}};
    swing it = start_chain(2, "");
    baked_file file = it.doll->file;
    mw_asset_options options = {.struct_size = sizeof options, .flags = MW_OPEN_COPY};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint8_t *bytes = arena_copy(&it.doll->source.memory, file.bytes, file.size_bytes, 1);
        const mwf_section *section = mwf_section_table(bytes);
        while (mwf_section_kind(section) != cases[i].kind)
            section++;
        assert_false(section->flags & MWF_SECTION_REQUIRED);
        ((uint32_t *)(bytes + section->offset))[cases[i].word] = cases[i].value;
        mw_asset *asset;
        assert_fails(mw_asset_open_memory(bytes, file.size_bytes, &options, &asset, &error),
                     MW_ERROR_CORRUPT, cases[i].message);
    }
    rig_destroy(it.doll);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spring_swings_as_a_damped_pendulum),
        cmocka_unit_test(a_chain_trails_at_one_angle_whatever_the_step),
        cmocka_unit_test(a_leaning_chain_hangs_between_its_pose_and_straight_down),
        cmocka_unit_test(springs_leave_the_rest_pose_as_it_was_modelled),
        cmocka_unit_test(a_tail_stops_at_the_fitted_body),
        cmocka_unit_test(no_step_or_jolt_makes_a_chain_unstable),
        cmocka_unit_test(the_swing_is_the_same_at_any_interval_in_any_space_and_far_away),
        cmocka_unit_test(a_copied_state_gives_the_same_bits_and_no_time_holds_still),
        cmocka_unit_test(a_lower_entry_takes_over_and_a_leaf_finds_its_tail_in_its_skin),
        cmocka_unit_test(a_faulty_recipe_is_named),
        cmocka_unit_test(bad_arguments_and_damaged_states_are_named),
        cmocka_unit_test(a_file_with_an_index_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
