/* What the baker measures for a blend space, what it refuses, and what opening refuses. */
#include "tests/unit/player/walker.h"
#include "tests/unit/runtime/refusal.h"

#include "format/validate.h"
#include "tools/gait/cells.h"

#define assert_ok(call) assert_int_equal(call, MW_OK)
#define LINE "'blend_spaces': {'move': {'clips': ['idle', 'walk', 'run', 'back']}}"

static void assert_has_its_contacts(const mw_asset *asset, const mw_blend_point *point) {
    const gait *of = &gaits[point->clip];
    for (int i = 0; i < 50; i++) {
        mw_blend_space space = {.position = {point->position[0]}, .cycles = i / 25.0 - 1};
        mw_clip_moment moments[MW_BLEND_SPACE_CLIPS];
        uint32_t count;
        assert_ok(mw_blend_space_get_moments(asset, &space, moments, &count, NULL));
        for (uint32_t side = 0; side < 2; side++) {
            mw_foot_state foot = {.struct_size = sizeof foot};
            assert_ok(mw_blend_space_read_foot(asset, &space, side, &foot, NULL));
            assert_int_equal(foot.ankle_joint, walker_joint(asset, FOOT + side * LEG_NODES));
            assert_int_equal(foot.knee_joint, walker_joint(asset, SHIN + side * LEG_NODES));
            assert_int_equal(foot.hip_joint, walker_joint(asset, THIGH + side * LEG_NODES));
            double cycles = moments[0].time_seconds / of->cycle_seconds - of->shift - side / 2.0;
            double from_middle = fabs(remainder(cycles - of->duty / 2, 1));
            if (fabs(from_middle - of->duty / 2) > 0.04)
                assert_int_equal(foot.is_planted, from_middle < of->duty / 2);
        }
    }
}

static void velocities_feet_and_contacts_are_found_with_or_without_root_motion(void **state) {
    (void)state;
    for (int in_place = 0; in_place < 2; in_place++) {
        rig *made = walker_create(
            (walker_options){.is_in_place = in_place, .has_loose_feet = in_place, .recipe = LINE});
        mw_blend_space_info info = {.struct_size = sizeof info};
        assert_ok(mw_asset_read_blend_space(made->asset, 0, &info, NULL));
        assert_string_equal(info.name, "move");
        assert_int_equal(info.flags, MW_BLEND_SPACE_BY_VELOCITY);
        assert_int_equal(info.dimension_count, 1);
        assert_int_equal(info.foot_count, 2);
        assert_int_equal(info.point_count, 4);
        for (uint32_t i = 0; i < info.point_count; i++) {
            mw_blend_point point = {.struct_size = sizeof point};
            assert_ok(mw_asset_read_blend_point(made->asset, 0, i, &point, NULL));
            assert_near(point.position[0], gaits[i].z, 0.01 * fabs(gaits[i].z));
            assert_near(point.velocity.translation[2], gaits[i].z, 0.01 * fabs(gaits[i].z));
            assert_int_equal(point.cycle_count, i == IDLE ? 0 : gaits[i].cycle_count);
            assert_has_its_contacts(made->asset, &point);
        }
        rig_destroy(made);
    }
}

static void assert_says(const char *spaces, report_level level, const char *text) {
    walker_options options = {0};
    rig *made = walker_draft(options);
    options.recipe = arena_format(&made->source.memory, "'blend_spaces': {'s': %s}", spaces);
    assert_int_equal(try_recipe(made, walker_recipe(made, options)), level != REPORT_ERROR);
    require(report_find(&made->log, level, text), "%s does not say \"%s\"", spaces, text);
    rig_destroy(made);
}

static void a_faulty_space_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'clips': ['walk']}", "from 2 to 64"},
        {"{'clips': ['idle', 'wlak']}", "did you mean \"walk\""},
        {"{'clips': ['walk', 'walk']}", "the same velocity"},
        {"{'clips': {'walk': 1, 'run': 1}}", "at one position"},
        {"{'clips': {'walk': 1, 'run': [1, 2]}}", "one dimension"},
        {"{'clips': {'walk': 1, 'run': 2}, 'dimensions': 2}", "two dimensions"},
        {"{'clips': {'walk': 'fast', 'run': 2}}", "a number, or a pair"},
        {"{'clips': ['walk', 'run'], 'in_step': ['idle']}", "\"idle\""},
        {"{'clips': ['walk', 'run'], 'in_step': ['run'], 'out_of_step': ['run']}", "both"},
        {"{'clip': []}", "did you mean \"clips\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_says(cases[i][0], REPORT_ERROR, cases[i][1]);
    assert_says("{'clips': ['idle', 'walk'], 'in_step': ['idle']}", REPORT_WARNING,
                "does not step");
    assert_says("{'clips': ['idle', 'walk'], 'in_step': ['idle'], 'out_of_step': ['walk']}",
                REPORT_NOTE, "no feet");

    rig *made = walker_draft((walker_options){0});
    assert_false(try_recipe(made, "{" LINE "}"));
    assert_non_null(
        report_find(&made->log, REPORT_ERROR, "\"walk\" ends 1.2 m from where it starts"));
    rig_destroy(made);
}

static bool warns(const rig *made, const char *text) {
    return report_find(&made->log, REPORT_WARNING, text) != NULL;
}

/* Half a cycle on, the feet have changed places. Marking it as a loop does not mend that. */
static void a_clip_that_does_not_loop_is_warned_of(void **state) {
    (void)state;
    for (int last = 30; last <= 60; last += 30) {
        rig *made = walker_draft((walker_options){0});
        apply_recipe(
            made,
            arena_format(
                &made->source.memory,
                "{'root_joint': 'n0', 'clips': {'idle': {}, 'walk': {'frames': [0, %d], 'loop': "
                "true, 'root_motion': true}}, 'blend_spaces': {'s': {'clips': ['idle', 'walk']}}}",
                last));
        assert_int_equal(warns(made, "\"walk\" does not end in the pose"), last == 30);
        assert_int_equal(warns(made, "blend space"), last == 30);
        rig_destroy(made);
    }
}

static scene_track *walking_foot(rig *made, uint32_t side) {
    scene_track *track = made->source.clips[WALK].tracks;
    while (track->node != FOOT + side * LEG_NODES)
        track++;
    return track;
}

static const walker_options STROLL = {.is_in_place = true,
                                      .has_loose_feet = true,
                                      .recipe =
                                          "'blend_spaces': {'s': {'clips': ['idle', 'walk']}}"};

static void a_foot_that_drags_through_the_floor_does_not_set_the_speed(void **state) {
    (void)state;
    rig *made = walker_draft(STROLL);
    for (uint32_t side = 0; side < 2; side++) {
        scene_track *track = walking_foot(made, side);
        for (uint32_t i = 0; i < track->sample_count; i++) {
            double *height = &track->samples[i].translation.y;
            *height = ANKLE_HEIGHT - (*height - ANKLE_HEIGHT) / 3;
        }
    }
    apply_recipe(made, walker_recipe(made, STROLL));
    const scene_blend_space *space = made->source.blend_spaces;
    assert_near(space->points[1].velocity.translation[2], gaits[WALK].z, 0.01 * gaits[WALK].z);
    assert_int_equal(space->foot_count, 2);
    for (uint32_t i = 0; i < 2; i++)
        assert_near(space->contacts[i].up - space->contacts[i].down, gaits[WALK].duty, 0.08);
    assert_false(warns(made, "is a guess"));
    rig_destroy(made);
}

/* Each foot slides round three quarters of a circle, and is lifted over the rest. */
static void feet_that_agree_on_no_velocity_are_warned_of(void **state) {
    (void)state;
    rig *made = walker_draft(STROLL);
    for (uint32_t side = 0; side < 2; side++) {
        scene_track *track = walking_foot(made, side);
        for (uint32_t i = 0; i < track->sample_count; i++) {
            double turn = 2 * PI * i / (track->sample_count - 1);
            track->samples[i].translation = vec3d_make(
                0.2 * cos(turn), ANKLE_HEIGHT + (cos(turn) > 0.7 ? 0.1 : 0), 0.2 * sin(turn));
        }
    }
    apply_recipe(made, walker_recipe(made, STROLL));
    assert_true(warns(made, "\"walk\", the feet do not move at one velocity"));
    rig_destroy(made);
}

static void a_leg_that_stretches_has_a_hip_and_knee(void **state) {
    (void)state;
    walker_options options = {.is_in_place = true, .recipe = STROLL.recipe};
    rig *made = walker_draft(options);
    for (uint32_t side = 0; side < 2; side++) {
        scene_track *track = walking_foot(made, side);
        transform *rest = &made->source.nodes[track->node].rest;
        for (uint32_t i = 0; i < track->sample_count; i++) {
            double phase = fmod(i / 60.0 + 2 - gaits[WALK].shift - side / 2.0, 1);
            double swing = fmax(phase - gaits[WALK].duty, 0) / (1 - gaits[WALK].duty);
            track->samples[i].translation =
                vec3d_scale(rest->translation, 1 - 0.3 * sin(PI * swing));
        }
    }
    apply_recipe(made, walker_recipe(made, options));
    const scene_blend_space *space = made->source.blend_spaces;
    assert_int_equal(space->foot_count, 2);
    for (uint32_t side = 0; side < 2; side++) {
        assert_int_equal(space->feet[side].knee, SHIN + side * LEG_NODES);
        assert_int_equal(space->feet[side].hip, THIGH + side * LEG_NODES);
    }
    rig_destroy(made);
}

/* The right foot goes forwards while it is down. */
static void a_foot_that_strides_but_never_plants_is_warned_of(void **state) {
    (void)state;
    walker_options options = {.has_loose_feet = true, .recipe = STROLL.recipe};
    rig *made = walker_draft(options);
    scene_track *track = walking_foot(made, 1);
    for (uint32_t i = 0; i < track->sample_count; i++)
        track->samples[i].translation.z *= -1;
    apply_recipe(made, walker_recipe(made, options));
    assert_true(warns(made, "\"n7\" strides along the floor but never keeps still"));
    rig_destroy(made);
}

static double area_of(const mwf_blend_point *points, mwf_blend_cell cell) {
    const float *a = points[cell.points[0]].position;
    const float *b = points[cell.points[1]].position;
    const float *c = points[cell.points[2]].position;
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.0;
}

/* Euler's formula gives the count: 2 n - 2, less the points on the hull. */
static void points_that_share_circles_are_covered_just_once(void **state) {
    (void)state;
    rig *made = walker_draft((walker_options){0});
    mwf_blend_point grid[12] = {0};
    mwf_blend_point ring[12] = {0};
    for (int i = 0; i < 12; i++) {
        div_t place = div(i * 5 % 12, 4);
        grid[i].position[0] = (float)place.rem * 100;
        grid[i].position[1] = (float)place.quot;
        ring[i].position[0] = (float)cos(i * 5 * PI / 6);
        ring[i].position[1] = (float)sin(i * 5 * PI / 6);
    }
    for (int is_ring = 0; is_ring < 2; is_ring++) {
        scene_blend_space space = {.point_count = 12, .points = is_ring ? ring : grid};
        cells_build(&space, &made->source.memory);
        double area = 0;
        for (uint32_t i = 0; i < space.cell_count; i++)
            area += fabs(area_of(space.points, space.cells[i]));
        assert_int_equal(space.cell_count, is_ring ? 10 : 12);
        assert_near(area, is_ring ? 3 : 600, 1e-5);
    }
    rig_destroy(made);
}

static void a_walk_that_is_nearly_in_line_is_not_passed_over(void **state) {
    (void)state;
    rig *made = walker_draft((walker_options){0});
    mwf_blend_point points[] = {
        {.position = {0, 0}}, {.position = {0.01f, 1}}, {.position = {0, 3}}, {.position = {1, 0}}};
    scene_blend_space space = {.is_by_velocity = true, .point_count = 4, .points = points};
    cells_build(&space, &made->source.memory);
    for (uint32_t i = 0; i < space.cell_count; i++) {
        const uint32_t *corners = space.cells[i].points;
        assert_int_not_equal((1u << corners[0] | 1u << corners[1] | 1u << corners[2]) & 5, 5);
    }
    rig_destroy(made);
}

static void opening_refuses_damaged_records(void **state) {
    (void)state;
    static const struct {
        size_t offset;
        mwf_kind kind;
        uint32_t bits;
    } cases[] = {{offsetof(mwf_blend_space, name), MWF_BLEND_SPACES, 1u << 30},
                 {offsetof(mwf_blend_space, point_count), MWF_BLEND_SPACES, 5},
                 {offsetof(mwf_blend_space, cell_count), MWF_BLEND_SPACES, 0},
                 {offsetof(mwf_blend_space, first_foot), MWF_BLEND_SPACES, 1},
                 {offsetof(mwf_blend_point, clip), MWF_BLEND_POINTS, GAIT_COUNT},
                 {offsetof(mwf_blend_point, cycle_count), MWF_BLEND_POINTS, 99},
                 {offsetof(mwf_blend_point, position), MWF_BLEND_POINTS, UINT32_MAX},
                 {0, MWF_BLEND_CELLS, 4},
                 {offsetof(mwf_foot, hip), MWF_FEET, MWF_NONE},
                 {offsetof(mwf_foot, pivot), MWF_FEET, UINT32_MAX},
                 {offsetof(mwf_contact, up), MWF_CONTACTS, 0},
                 {offsetof(mwf_contact, skid), MWF_CONTACTS, UINT32_MAX},
                 {offsetof(mwf_event_detail, event), MWF_EVENT_DETAILS, 999},
                 {offsetof(mwf_event_detail, payload), MWF_EVENT_DETAILS, 1u << 30},
                 {4, MWF_EVENT_DETAILS, UINT32_MAX}};
    rig *made = walker_create((walker_options){.recipe = LINE});
    uint8_t *file = (uint8_t *)made->file.bytes;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const mwf_section *section = mwf_section_table(file);
        while (mwf_section_kind(section) != cases[i].kind)
            section++;
        assert_false(section->flags & MWF_SECTION_REQUIRED);
        uint32_t *word = (uint32_t *)(file + section->offset + cases[i].offset);
        uint32_t good = *word;
        *word = cases[i].bits;
        mw_asset *asset;
        assert_fails(
            mw_asset_open_memory(file, made->file.size_bytes, NULL, &asset, &error),
            MW_ERROR_CORRUPT,
            mwf_kinds[cases[i].kind == MWF_CONTACTS ? MWF_BLEND_POINTS : cases[i].kind].name);
        *word = good;
    }
    rig_destroy(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(velocities_feet_and_contacts_are_found_with_or_without_root_motion),
        cmocka_unit_test(a_faulty_space_is_refused_with_its_cause),
        cmocka_unit_test(a_clip_that_does_not_loop_is_warned_of),
        cmocka_unit_test(a_foot_that_drags_through_the_floor_does_not_set_the_speed),
        cmocka_unit_test(feet_that_agree_on_no_velocity_are_warned_of),
        cmocka_unit_test(a_leg_that_stretches_has_a_hip_and_knee),
        cmocka_unit_test(a_foot_that_strides_but_never_plants_is_warned_of),
        cmocka_unit_test(points_that_share_circles_are_covered_just_once),
        cmocka_unit_test(a_walk_that_is_nearly_in_line_is_not_passed_over),
        cmocka_unit_test(opening_refuses_damaged_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
