/* Usage: town_people RANGER. The townspeople, as they are drawn and clicked. */
#include "tests/town/fixture.h"

#define PEOPLE 2400

static const controls stands = {0};

static float top_of(const figure *one) {
    return clearance(staged_joint(one, "head"));
}

static void people_differ_and_the_distant_ones_still_share_poses(void **state) {
    (void)state;
    town *place = create_town(PEOPLE, 1);
    world *stage = place->stage;
    run_town(place, stands, 40);
    stage->view = (camera){.pitch = 0.5f, .distance = 200, .hill_meters = HILL_METERS};
    for (int frame = 0; frame < 14; frame++) {
        camera_project(&stage->view, 1280, 720);
        town_step(place, FIXED_STEP_SECONDS);
    }
    assert_int_equal(stage->figure_count, PEOPLE);
    float heights[2] = {INFINITY, 0};
    uint64_t costumes = 0;
    uint32_t own_count = 0;
    for (const figure *one = stage->figures; one < stage->figures + PEOPLE; one++) {
        heights[0] = fminf(heights[0], top_of(one));
        heights[1] = fmaxf(heights[1], top_of(one));
        costumes |= (uint64_t)1 << one->result->hidden_meshes;
        const figure *twin = stage->figures;
        while (twin->result != one->result)
            twin++;
        own_count += twin == one;
        assert_int_equal(place->people[twin->index].face, place->people[one->index].face);
    }
    printf("%u results serve %u people\n", (unsigned)own_count, PEOPLE);
    assert_true(heights[1] > 1.3f * heights[0]);
    assert_int_equal(__builtin_popcountll(costumes), COSTUME_COUNT);
    assert_true(own_count < PEOPLE / 2);
    town_destroy(place);
}

static void each_face_moves_vertices_of_the_face_and_no_others(void **state) {
    (void)state;
    town *towns[FACE_COUNT];
    for (uint32_t face = 0; face < FACE_COUNT; face++) {
        towns[face] = create_town(1, 0);
        for (uint32_t i = 0; i < face; i++)
            town_change_look(towns[face], PLAYER);
        run_town(towns[face], stands, 3);
        const figure *one = find_figure(towns[face], PLAYER);
        for (uint32_t other = 0; other < face; other++) {
            uint32_t moved_count = 0;
            for (uint32_t i = 0; i < mw_asset_get_mesh(one->result->asset, 0, 0)->vertex_count;
                 i++) {
                vec3s point = staged(one, i, 0);
                if (glms_vec3_distance(point, staged(find_figure(towns[other], PLAYER), i, 0)) <
                    5e-4f)
                    continue;
                assert_near(glms_vec3_distance(point, staged_joint(one, "head")), 0, 0.2);
                moved_count++;
            }
            assert_true(moved_count > 10);
        }
    }
    for (uint32_t face = 0; face < FACE_COUNT; face++)
        town_destroy(towns[face]);
}

static void the_town_is_the_same_on_any_number_of_threads(void **state) {
    (void)state;
    town *towns[] = {create_town(300, 0), create_town(300, 3)};
    for (int frame = 0; frame < 70; frame++) {
        for (int i = 0; i < 2; i++) {
            if (frame == 5)
                player_wave(towns[i]);
            if (frame % 9 == 8)
                town_click(towns[i], (vec2s){{(float)frame / 70 - 0.5f, 0.2f}});
            step_town(towns[i], (controls){0.3f, true, true});
        }
        assert_int_equal(towns[0]->stage->figure_count, towns[1]->stage->figure_count);
        for (uint32_t i = 0; i < towns[0]->stage->figure_count; i++) {
            const figure *a = &towns[0]->stage->figures[i];
            const figure *b = &towns[1]->stage->figures[i];
            assert_memory_equal(&a->placement, &b->placement, sizeof a->placement);
            assert_true(!memcmp(a->result->joints, b->result->joints,
                                a->result->joint_count * sizeof(mw_matrix)));
        }
    }
    for (int i = 0; i < 2; i++)
        town_destroy(towns[i]);
}

static void those_nearby_stand_on_the_slope(void **state) {
    (void)state;
    town *place = create_town(300, 0);
    const world *stage = place->stage;
    uint32_t near_count = 0;
    for (int sample = 0; sample < 6; sample++) {
        run_town(place, stands, 17);
        for (const figure *one = stage->figures; one < stage->figures + stage->figure_count;
             one++) {
            if (glms_vec3_distance(staged_joint(one, "hips"), stage->view.eye) > 16)
                continue;
            float lowest = INFINITY;
            uint32_t count =
                mw_asset_get_mesh(one->result->asset, one->result->lod, 0)->vertex_count;
            for (uint32_t i = 0; i < count; i++)
                lowest = fminf(lowest, clearance(staged(one, i, 0)));
            /* A fade mixes the legs' rotations, which dips a foot on any ground. */
            assert_near(lowest, 0, one->result->clip == MW_NONE ? 0.04 : 0.012);
            near_count++;
        }
    }
    assert_true(near_count > 30);
    town_destroy(place);
}

/* A click at a chest hits that person, or somebody in front. Hills hide some too. */
static void a_click_hits_whoever_is_drawn_under_it(void **state) {
    (void)state;
    town *place = create_town(600, 0);
    const world *stage = place->stage;
    run_town(place, stands, 10);
    place->stage->view.pitch = 0.45f;
    place->stage->view.distance = 20;
    run_town(place, stands, 8);
    uint32_t hit_counts[2] = {0, 0};
    for (uint32_t i = 0; i < stage->figure_count; i += 2) {
        const figure *one = &stage->figures[i];
        vec3s chest = staged_joint(one, "chest");
        town_click(place, project(place, chest));
        require(place->hit_person != MW_NONE, "a click on person %u misses", (unsigned)one->index);
        float distance = glms_vec3_distance(chest, stage->view.eye);
        assert_true(place->hit.distance < distance);
        if (place->hit_person == one->index) {
            assert_near(place->hit.distance, distance, 0.6);
            hit_counts[place->people[one->index].is_edited]++;
        }
    }
    assert_true(hit_counts[0] > 30 && hit_counts[1] > 5);
    town_click(place, (vec2s){{0, 9}});
    assert_int_equal(place->hit_person, MW_NONE);
    town_destroy(place);
}

static void a_click_hits_a_hat_only_while_it_is_worn(void **state) {
    (void)state;
    town *place = create_town(1, 0);
    uint32_t hat = mw_asset_find_mesh(troupe->model.asset, "pointed_hat");
    uint32_t hit_count = 0;
    for (uint32_t costume = 0; costume < COSTUME_COUNT; costume++) {
        run_town(place, stands, 60);
        const figure *player = find_figure(place, PLAYER);
        town_click(place, project(place, staged_joint(player, "hat_2")));
        bool is_hit = place->hit_person == PLAYER && place->hit.mesh == hat;
        assert_int_equal(is_hit, !mw_result_is_mesh_hidden(player->result, hat));
        hit_count += is_hit;
        town_change_look(place, PLAYER);
    }
    assert_int_equal(hit_count, 1);
    town_destroy(place);
}

/* The twin is left alone. */
static void one_who_is_clicked_reels_away_and_the_player_looks(void **state) {
    (void)state;
    town *towns[] = {create_town(2, 0), create_town(2, 0)};
    for (int i = 0; i < 2; i++) {
        towns[i]->stage->walkers.wanders = false;
        towns[i]->stage->walkers.all[1].position = (vec2s){{1.5f, 1.5f}};
        run_town(towns[i], stands, 10);
    }
    town_click(towns[0], project(towns[0], staged_joint(find_figure(towns[0], 1), "chest")));
    assert_int_equal(towns[0]->hit_person, 1);
    for (int frame = 1; frame <= 60; frame++) {
        vec3s heads[2];
        float gazes[2];
        for (int i = 0; i < 2; i++) {
            step_town(towns[i], stands);
            heads[i] = staged_joint(find_figure(towns[i], 1), "head");
            const mw_matrix *head =
                &find_figure(towns[i], PLAYER)->result->joints[troupe->head_joint];
            gazes[i] = atan2f(head->rows[0][2], head->rows[2][2]);
        }
        if (frame == 14)
            assert_true(heads[0].z > heads[1].z + 0.08f);
        if (frame == 60) {
            assert_near(glms_vec3_distance(heads[0], heads[1]), 0, 1e-4);
            assert_near(gazes[0] - gazes[1], GLM_PI_4, 0.01);
        }
    }
    for (int i = 0; i < 2; i++)
        town_destroy(towns[i]);
}

static void those_within_reach_of_a_wave_stop_and_bow(void **state) {
    (void)state;
    town *place = create_town(150, 0);
    const walkers *group = &place->stage->walkers;
    run_town(place, stands, 40);
    player_wave(place);
    run_town(place, stands, 90);
    uint32_t bow_count = 0;
    for (uint32_t i = 1; i < group->count; i++) {
        const figure *one = find_figure(place, i);
        float distance = glms_vec2_norm(group->all[i].position);
        if (!one || (distance > 4.5f && distance < 7.5f))
            continue;
        bool bows = joint_place(one, "head").z - joint_place(one, "hips").z > 0.1f;
        assert_int_equal(bows, distance < 6);
        assert_true(!bows || group->all[i].speed == 0);
        bow_count += bows;
    }
    assert_true(bow_count > 2);
    town_destroy(place);
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_differ_and_the_distant_ones_still_share_poses),
        cmocka_unit_test(each_face_moves_vertices_of_the_face_and_no_others),
        cmocka_unit_test(the_town_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(those_nearby_stand_on_the_slope),
        cmocka_unit_test(a_click_hits_whoever_is_drawn_under_it),
        cmocka_unit_test(a_click_hits_a_hat_only_while_it_is_worn),
        cmocka_unit_test(one_who_is_clicked_reels_away_and_the_player_looks),
        cmocka_unit_test(those_within_reach_of_a_wave_stop_and_bow),
    };
    troupe = cast_open(arguments[argument_count - 1]);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    cast_close(troupe);
    return failures;
}
