/* Usage: town_player RANGER. The player alone on the hills, measured at the drawn vertices. */
#include "tests/town/fixture.h"

#define MOST_SOLE_VERTICES 256u
/* A vertex this near to the ground is on it. */
#define TOUCH_METERS 0.004f

static const controls stands = {0};
static const controls walks = {.walks = true};
static const controls jogs = {.walks = true, .jogs = true};

typedef struct sole {
    uint32_t count;
    uint32_t vertices[MOST_SOLE_VERTICES];
    vec3s places[MOST_SOLE_VERTICES];
    vec2s slip; /* since it came down */
} sole;

typedef struct tracks {
    sole soles[2];
    float slide;   /* the most in one stance */
    float deepest; /* below the ground */
    float highest; /* of the lower foot */
    float jolt;    /* the most that the hips' velocity changed in a frame, in metres a second */
    vec3s hips[2];
} tracks;

/* The soles are the body's vertices that are near the ground while it stands. */
static tracks *start_tracking(town *place) {
    run_town(place, stands, 20);
    const figure *player = find_figure(place, PLAYER);
    tracks *seen = calloc(1, sizeof *seen);
    require(seen, "out of memory");
    for (uint32_t i = 0; i < mw_asset_get_mesh(player->result->asset, 0, 0)->vertex_count; i++) {
        vec3s point = staged(player, i, 0);
        sole *foot = &seen->soles[point.x < 0];
        if (clearance(point) < 0.01f && foot->count < MOST_SOLE_VERTICES) {
            foot->vertices[foot->count] = i;
            foot->places[foot->count++] = point;
        }
    }
    assert_true(seen->soles[0].count > 10 && seen->soles[1].count > 10);
    seen->hips[0] = seen->hips[1] = staged_joint(player, "hips");
    return seen;
}

/* Gives the height of its lowest vertex, whose motion along the ground is the slip. */
static float track_sole(sole *foot, const figure *player) {
    float lowest = INFINITY;
    vec3s before = {0};
    vec3s after = {0};
    for (uint32_t i = 0; i < foot->count; i++) {
        vec3s point = staged(player, foot->vertices[i], 0);
        if (clearance(point) < lowest) {
            lowest = clearance(point);
            before = foot->places[i];
            after = point;
        }
        foot->places[i] = point;
    }
    vec2s moved = {{after.x - before.x, after.z - before.z}};
    bool is_down = lowest < TOUCH_METERS && clearance(before) < TOUCH_METERS;
    foot->slip = is_down ? glms_vec2_add(foot->slip, moved) : glms_vec2_zero();
    return lowest;
}

static void track(town *place, tracks *seen, controls keys, int frame_count) {
    for (int frame = 0; frame < frame_count; frame++) {
        step_town(place, keys);
        const figure *player = find_figure(place, PLAYER);
        float lower =
            fminf(track_sole(&seen->soles[0], player), track_sole(&seen->soles[1], player));
        for (int side = 0; side < 2; side++)
            seen->slide = fmaxf(seen->slide, glms_vec2_norm(seen->soles[side].slip));
        seen->deepest = fmaxf(seen->deepest, -lower);
        seen->highest = fmaxf(seen->highest, lower);
        vec3s hips = staged_joint(player, "hips");
        vec3s expected = glms_vec3_sub(glms_vec3_scale(seen->hips[0], 2), seen->hips[1]);
        seen->jolt = fmaxf(seen->jolt, glms_vec3_distance(hips, expected) / FIXED_STEP_SECONDS);
        seen->hips[1] = seen->hips[0];
        seen->hips[0] = hips;
    }
}

static void assert_sure_footed(const tracks *seen, const char *route) {
    printf("%s: slide %.1f cm, depth %.1f cm, lift %.1f cm, jolt %.2f m/s\n", route,
           100 * seen->slide, 100 * seen->deepest, 100 * seen->highest, seen->jolt);
    assert_near(seen->slide, 0, 0.02);
    assert_near(seen->deepest, 0, 0.005);
    assert_near(seen->jolt, 0, 0.8);
}

/* The pauses differ, so that each start and stop comes at another point of the stride. */
static void feet_hold_to_the_slope_through_starts_and_stops(void **state) {
    (void)state;
    for (int is_fast = 0; is_fast < 2; is_fast++) {
        town *place = create_town(1, 0);
        tracks *seen = start_tracking(place);
        for (int trip = 0; trip < 10; trip++) {
            track(place, seen, is_fast ? jogs : walks, 20 + 13 * trip);
            track(place, seen, stands, 75);
        }
        assert_true(place->stage->walkers.all[PLAYER].position.y > 12);
        assert_sure_footed(seen, is_fast ? "jogs" : "walks");
        free(seen);
        town_destroy(place);
    }
}

static void feet_hold_through_turns_on_the_spot_and_on_the_move(void **state) {
    (void)state;
    for (int pace = 0; pace < 3; pace++) {
        town *place = create_town(1, 0);
        tracks *seen = start_tracking(place);
        for (int turn = 0; turn < 6; turn++) {
            controls keys = {turn % 2 ? -1 : 1, pace > 0, pace > 1};
            track(place, seen, keys, turn % 2 ? 25 : 100);
            keys.turn = 0;
            track(place, seen, keys, 37);
        }
        assert_sure_footed(seen, pace ? "curves" : "pivots");
        free(seen);
        town_destroy(place);
    }
}

/* The speeds and the strides are those of samples/models/README.md. */
static void the_player_moves_at_the_clips_speeds_and_each_step_is_heard_once(void **state) {
    (void)state;
    for (int is_fast = 0; is_fast < 2; is_fast++) {
        town *place = create_town(1, 0);
        const walker *body = &place->stage->walkers.all[PLAYER];
        run_town(place, is_fast ? jogs : walks, 90);
        float start = body->position.y;
        uint32_t steps = place->step_count;
        for (int frame = 0; frame < (is_fast ? 44 : 64) * 5; frame++) {
            town before = *place;
            step_town(place, is_fast ? jogs : walks);
            if (place->step_count != before.step_count)
                assert_string_equal(place->last_foot,
                                    before.last_foot[0] == 'l' ? "right" : "left");
        }
        assert_int_equal(place->step_count - steps, 10);
        assert_near((body->position.y - start) / troupe->model.scale, 5 * (is_fast ? 1.98 : 1.28),
                    0.01);
        town_destroy(place);
    }
}

/* The chest's lean is from the way that its y points. */
static float lean_of(const town *place) {
    const mw_matrix *chest =
        &find_figure(place, PLAYER)->result->joints[cast_find_joint(troupe, "chest")];
    return atan2f(chest->rows[2][1], chest->rows[1][1]);
}

static void a_wave_holds_over_a_jog_and_neither_end_of_it_pops(void **state) {
    (void)state;
    town *place = create_town(1, 0);
    run_town(place, jogs, 100);
    assert_true(lean_of(place) > 0.1f);
    player_wave(place);
    vec3s hand = joint_place(find_figure(place, PLAYER), "hand_r");
    for (int frame = 1; frame <= 160; frame++) {
        step_town(place, jogs);
        vec3s now = joint_place(find_figure(place, PLAYER), "hand_r");
        assert_near(glms_vec3_distance(now, hand), 0, 0.09);
        hand = now;
        if (frame > 40 && frame < 80) {
            assert_near(lean_of(place), 0, 0.02);
            assert_true(hand.y > 1.3f && player_get_greeting_meters(place) == 6);
        }
    }
    assert_true(lean_of(place) > 0.1f && player_get_greeting_meters(place) == 0);
    town_destroy(place);
}

static void a_game_saved_in_mid_transition_plays_on_as_it_did(void **state) {
    (void)state;
    town *place = create_town(1, 0);
    run_town(place, jogs, 50);
    player_wave(place);
    run_town(place, jogs, 5);
    assert_non_null(mw_animator_get_transition(town_get_animator(place, PLAYER)));
    player_save(place);
    vec3s arms[2];
    vec2s places[2];
    for (int i = 0; i < 2; i++) {
        run_town(place, walks, 6);
        const figure *player = find_figure(place, PLAYER);
        arms[i] = glms_vec3_sub(joint_place(player, "hand_r"), joint_place(player, "hips"));
        places[i] = place->stage->walkers.all[PLAYER].position;
        run_town(place, (controls){1, true, false}, 200);
        player_load(place);
    }
    assert_memory_equal(&places[0], &places[1], sizeof *places);
    assert_near(glms_vec3_distance(arms[0], arms[1]), 0, 1e-5);
    town_destroy(place);
}

static void the_pennant_swings_out_in_a_turn(void **state) {
    (void)state;
    float sides[2];
    for (int i = 0; i < 2; i++) {
        town *place = create_town(1, 0);
        run_town(place, (controls){i ? -1 : 1, false, false}, 25);
        const figure *player = find_figure(place, PLAYER);
        sides[i] = joint_place(player, "pennant_3").x - joint_place(player, "pennant_1").x;
        town_destroy(place);
    }
    /* Turning left carries the back to the right, and the pennant lags to the left. */
    assert_true(sides[0] > sides[1] + 0.1f);
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_hold_to_the_slope_through_starts_and_stops),
        cmocka_unit_test(feet_hold_through_turns_on_the_spot_and_on_the_move),
        cmocka_unit_test(the_player_moves_at_the_clips_speeds_and_each_step_is_heard_once),
        cmocka_unit_test(a_wave_holds_over_a_jog_and_neither_end_of_it_pops),
        cmocka_unit_test(a_game_saved_in_mid_transition_plays_on_as_it_did),
        cmocka_unit_test(the_pennant_swings_out_in_a_turn),
    };
    troupe = cast_open(arguments[argument_count - 1]);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    cast_close(troupe);
    return failures;
}
