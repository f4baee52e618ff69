/* FBX keys, and what lies between and beyond them. Each curve moves a model along x.
 * Halfway along a cubic span of one second, the value is the mean of its ends plus an eighth of
 * the first slope less the second. */
#include "tests/unit/import/fbx_draft.h"

#define CUBIC 0x8
#define AUTO (CUBIC | 0x100)
#define TCB (CUBIC | 0x200)
#define USER (CUBIC | 0x400)
#define CLAMPED (AUTO | 0x1000)
#define TIME_INDEPENDENT (AUTO | 0x2000)
#define PROGRESSIVE (TIME_INDEPENDENT | 0x4000)
#define WEIGHTED (USER | 0x3000000)
#define STEPPED_NEXT (DRAFT_STEPPED | 0x100)
#define START_SECONDS (-3)

typedef struct key {
    double seconds;
    double value;
    int flags;
    float data[3];
} key;

static void import_curve(fbx_draft *draft, const char *keys) {
    draft_take(draft, "move", "LocalStart=@-3; LocalStop=@4");
    draft_curve(draft, draft_triangle(draft, ""), "Lcl Translation", "d|X", "", keys);
    draft_import(draft);
}

static const char *spell_attribute(fbx_draft *draft, float number) {
    int32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return draft->version < 7200 ? DRAFT_FORMAT(draft, "%.9g", number)
                                 : DRAFT_FORMAT(draft, "%d", bits);
}

static void import_keys(void **state, int version, const key *keys, size_t count) {
    fbx_draft draft = draft_begin(state);
    draft.version = version;
    const char *lists[] = {"", "", "", "", ""};
    for (const key *at = keys; at < keys + count; at++) {
        lists[0] = DRAFT_FORMAT(&draft, "%s,@%g", lists[0], at->seconds);
        lists[1] = DRAFT_FORMAT(&draft, "%s,%g", lists[1], at->value);
        lists[2] = DRAFT_FORMAT(&draft, "%s,%d", lists[2], at->flags);
        lists[3] = DRAFT_FORMAT(
            &draft, "%s,%s,%s,%s,0", lists[3], spell_attribute(&draft, at->data[0]),
            spell_attribute(&draft, at->data[1]), spell_attribute(&draft, at->data[2]));
        lists[4] = DRAFT_FORMAT(&draft, "%s,1", lists[4]);
    }
    import_curve(&draft, DRAFT_FORMAT(&draft,
                                      "KeyTime: [%s] KeyValueFloat: [%s] KeyAttrFlags: [%s]\n"
                                      "KeyAttrDataFloat: [%s] KeyAttrRefCount: [%s]",
                                      lists[0] + 1, lists[1] + 1, lists[2] + 1, lists[3] + 1,
                                      lists[4] + 1));
}

static void import_alike(void **state, int flags, const char *times, const char *values) {
    fbx_draft draft = draft_begin(state);
    import_curve(&draft, draft_keys(&draft, flags, times, values));
}

static size_t frame_at(void **state, double seconds) {
    const scene_clip *clip = ((const fixture *)*state)->result.clips;
    return (size_t)((seconds - START_SECONDS) * clip->frames_per_second);
}

static const scene_track *track_of(void **state) {
    return ((const fixture *)*state)->result.clips->tracks;
}

static double value_at(void **state, double seconds) {
    return track_of(state)->samples[frame_at(state, seconds)].translation.x;
}

static void linear_keys_are_joined_straight_and_hold_beyond_their_ends(void **state) {
    import_alike(state, DRAFT_LINEAR, "@0,@1,@3", "1,5,1");
    assert_near(value_at(state, -1), 1, 1e-9);
    assert_near(value_at(state, 0.25), 2, 1e-9);
    assert_near(value_at(state, 1.5), 4, 1e-9);
    assert_near(value_at(state, 4), 1, 1e-9);
    assert_null(track_of(state)->holds);
}

static void a_constant_key_holds_until_the_next_or_takes_its_value_at_once(void **state) {
    import_alike(state, DRAFT_STEPPED, "@0,@1", "1,5");
    assert_near(value_at(state, 0.75), 1, 0);
    assert_near(value_at(state, 1), 5, 0);
    assert_int_equal(track_of(state)->holds[frame_at(state, 0.75)], SCENE_HOLD_TRANSLATION);
    import_alike(state, STEPPED_NEXT, "@0,@1", "1,5");
    assert_near(value_at(state, 0), 1, 0);
    assert_near(value_at(state, 0.25), 5, 0);
}

static void user_tangents_are_followed_however_the_version_prints_them(void **state) {
    const key keys[] = {{0, 0, USER, {4, -2}}, {1, 1, USER, {0}}};
    for (int version = 7100; version <= 7700; version += 100) {
        import_keys(state, version, keys, COUNT_OF(keys));
        assert_near(value_at(state, 0.5), 0.5 + (4 + 2) / 8.0, 1e-9);
    }
}

/* The chords beside the middle key have slopes 2 and 0.5; the one past it has 1. */
static void automatic_tangents_come_from_the_neighbours_and_the_bias(void **state) {
    import_alike(state, TIME_INDEPENDENT, "@0,@1,@3", "0,2,3");
    assert_near(value_at(state, 0.5), 1 + (2 - 1) / 8.0, 1e-9);
    import_alike(state, AUTO, "@0,@1,@3", "0,2,3");
    assert_near(value_at(state, 0.5), 1 + (2 - 1.25) / 8, 1e-9);
    const key biased[] = {{0, 0, AUTO, {0, -100}}, {1, 2, AUTO, {100}}, {3, 3, AUTO, {0}}};
    import_keys(state, 7400, biased, COUNT_OF(biased));
    assert_near(value_at(state, 0.5), 1 + (2 - 0.5) / 8, 1e-9);
}

static void clamped_tangents_do_not_overshoot(void **state) {
    import_alike(state, CLAMPED, "@0,@1,@2", "0,2,2");
    assert_near(value_at(state, 1.5), 2, 1e-9);
    import_alike(state, PROGRESSIVE, "@0,@1,@2", "0,8,9");
    assert_near(value_at(state, 1.5), 8.5 + 3 / 8.0, 1e-9);
    import_alike(state, PROGRESSIVE, "@0,@1,@2", "0,8,7");
    assert_near(value_at(state, 1.5), 7.5, 1e-9);
}

/* By Kochanek and Bartels's formulas, the middle key arrives at 0.6875 and leaves at 0.5625. */
static void tension_continuity_and_bias_shape_both_sides_of_a_key(void **state) {
    const key keys[] = {{0, 0, TCB, {0}}, {1, 2, TCB, {0.5f, 0.5f, -0.5f}}, {2, 3, TCB, {0}}};
    import_keys(state, 7400, keys, COUNT_OF(keys));
    assert_near(value_at(state, 0.5), 1 + (2 - 0.6875) / 8, 1e-9);
    assert_near(value_at(state, 1.5), 2.5 + (0.5625 - 1) / 8, 1e-9);
}

/* With handles at 0.1 and 1 - 0.7667, the middle of the Bezier curve comes at a quarter. */
static void weighted_tangents_bend_time(void **state) {
    key keys[] = {{0, 0, WEIGHTED, {0}}, {1, 1, USER, {0}}};
    const uint32_t weights = 7667 << 16 | 1000;
    memcpy(&keys[0].data[2], &weights, sizeof weights);
    import_keys(state, 7400, keys, COUNT_OF(keys));
    assert_near(value_at(state, 0.25), 0.5, 1e-4);
}

static void each_extrapolation_carries_on_its_own_way_for_its_count(void **state) {
    static const double times[] = {-2.25, -0.25, 1.25, 2.25, 3.25};
    static const struct {
        const char *rule;
        double values[COUNT_OF(times)];
    } cases[] = {{"Type: C", {0, 0, 4, 4, 4}},
                 {"Type: K", {-9, -1, 5, 9, 13}},
                 {"Type: R Repetition: -1", {3, 3, 1, 1, 1}},
                 {"Type: R Repetition: 1", {0, 3, 1, 4, 4}},
                 {"Type: M Repetition: -1", {1, 1, 3, 1, 3}},
                 {"Type: M Repetition: 1", {4, 1, 3, 0, 0}},
                 {"Type: A Repetition: 2", {-8, -1, 5, 9, 12}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fbx_draft draft = draft_begin(state);
        import_curve(&draft,
                     DRAFT_FORMAT(&draft, "%s Pre-Extrapolation: { %s } Post-Extrapolation: { %s }",
                                  draft_keys(&draft, DRAFT_LINEAR, "@0,@1", "0,4"), cases[i].rule,
                                  cases[i].rule));
        for (size_t t = 0; t < COUNT_OF(times); t++)
            assert_near(value_at(state, times[t]), cases[i].values[t], 1e-9);
    }
}

static void euler_angles_are_interpolated_so_a_whole_turn_is_not_lost(void **state) {
    fbx_draft draft = draft_begin(state);
    draft_take(&draft, "spin", "");
    draft_curve(&draft, draft_triangle(&draft, ""), "Lcl Rotation", "d|Z", "",
                draft_keys(&draft, DRAFT_LINEAR, "@0,@1", "0,360"));
    draft_import(&draft);
    assert_vector(posed_corner(draft.test, 0, 0, 1), 0, 1, 0);
    assert_vector(posed_corner(draft.test, 0, 0, 3), 0, -1, 0);
}

static void an_axis_without_a_curve_takes_its_default_or_else_stays_as_saved(void **state) {
    fbx_draft draft = draft_begin(state);
    draft_take(&draft, "move", "");
    draft_curve(&draft, draft_triangle(&draft, "Lcl Translation=5,6,7"), "Lcl Translation", "d|X",
                "d|X=9; d|Y=2", draft_keys(&draft, DRAFT_LINEAR, "@0,@1", "0,4"));
    assert_vector(draft_import(&draft)->clips->tracks->samples[1].translation, 1, 2, 7);
}

static void damaged_keys_are_refused(void **state) {
    static const char *const cases[][3] = {{"@0,@1", "0", "incomplete keys"},
                                           {"@1,@2,@0", "0,1,2", "out of order"},
                                           {"@0,@1", "0,1.#QNAN", "NaN"},
                                           {"@0,@90000", "0,1", "stray key"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fbx_draft draft = draft_begin(state);
        draft_take(&draft, "move", "");
        draft_curve(&draft, draft_triangle(&draft, ""), "Lcl Translation", "d|X", "",
                    draft_keys(&draft, DRAFT_LINEAR, cases[i][0], cases[i][1]));
        draft_assert_refused(&draft, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(linear_keys_are_joined_straight_and_hold_beyond_their_ends),
        FIXTURE_TEST(a_constant_key_holds_until_the_next_or_takes_its_value_at_once),
        FIXTURE_TEST(user_tangents_are_followed_however_the_version_prints_them),
        FIXTURE_TEST(automatic_tangents_come_from_the_neighbours_and_the_bias),
        FIXTURE_TEST(clamped_tangents_do_not_overshoot),
        FIXTURE_TEST(tension_continuity_and_bias_shape_both_sides_of_a_key),
        FIXTURE_TEST(weighted_tangents_bend_time),
        FIXTURE_TEST(each_extrapolation_carries_on_its_own_way_for_its_count),
        FIXTURE_TEST(euler_angles_are_interpolated_so_a_whole_turn_is_not_lost),
        FIXTURE_TEST(an_axis_without_a_curve_takes_its_default_or_else_stays_as_saved),
        FIXTURE_TEST(damaged_keys_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
