/* Random use for a long time, on threads and off them. */
#include "tests/unit/crowd/fixture.h"

#include <marrow/parts.h>

#define PART_COUNT 70u
#define SEATS 12u
#define LIFETIME 12u

/* What an edit keeps. Each new state has a start of its own. */
typedef struct tally {
    uint32_t start;
    uint32_t result_count;
    double seconds;
} tally;

typedef struct seat {
    mw_instance instance;
    bool is_live;
    bool is_visible;
    bool is_adjusted;
    uint32_t frames_in_view;
    mw_morph_weight face; /* its preset, unless the weight is 0 */
    uint64_t seen_counter;
    tally seen_tally;
} seat;

typedef struct world {
    const mw_asset *assets[2];
    mw_crowd *crowd;
    uint64_t seed;
    uint32_t start_count;
    uint32_t carried_count; /* results whose state went on from the one before */
    seat seats[SEATS];
} world;

static uint32_t pick(world *run, uint32_t count) {
    return (uint32_t)(test_random(&run->seed) * count);
}

static mw_detail pick_detail(world *run) {
    mw_detail detail = {0};
    detail.interval = pick(run, 2) ? pick(run, 3) : pick(run, LIFETIME + 1);
    detail.importance = pick(run, 3);
    detail.is_shared = pick(run, 2);
    detail.lod = pick(run, 2);
    return detail;
}

static void fill_seat(world *run, seat *place) {
    mw_instance_options options = {.lifetime_frames = LIFETIME, .detail = pick_detail(run)};
    options.flags = pick(run, 2) ? pick(run, 32) : 0;
    options.asset = run->assets[pick(run, 2)];
    *place = (seat){.instance = add_playing(run->crowd, options, pick(run, 2), 0),
                    .is_live = true,
                    .is_visible = true};
    place->face.weight = (float)pick(run, 3);
    assert_ok(mw_crowd_set_preset(run->crowd, place->instance, &place->face, place->face.weight > 0,
                                  &error));
}

static void lift(const mw_edit *edit) {
    mw_pose_edit_model(edit->pose)[0].rows[1][3] += *(const float *)edit->input;
}

static void sway(const mw_edit *edit) {
    tally *sums = edit->state;
    if (!sums)
        return;
    sums->result_count++;
    sums->seconds += edit->elapsed_seconds;
    mw_pose_set_morph_weight(edit->pose, 0, (float)sums->seconds, NULL);
}

static uint32_t pick_mesh(world *run, mw_instance instance) {
    const mw_asset *asset = mw_animator_get_asset(mw_crowd_get_animator(run->crowd, instance));
    return pick(run, 2) ? 1 : mw_asset_get_info(asset)->mesh_count - 1;
}

static mw_status steer(world *run, seat *place, mw_error *error) {
    mw_crowd *crowd = run->crowd;
    mw_instance instance = place->instance;
    mw_detail detail = pick_detail(run);
    mw_play_options play = {.struct_size = sizeof play, .clip = pick(run, 2), .speed = -0.5f};
    float height = (float)pick(run, 100);
    bool flip = pick(run, 2);
    switch (pick(run, 15)) {
    case 0:
        place->is_live = false;
        return mw_crowd_remove(crowd, instance, error);
    case 1:
        return mw_crowd_refresh(crowd, instance, error);
    case 2:
        return mw_animator_play(mw_crowd_get_animator(crowd, instance), &play, error);
    case 3:
        return mw_crowd_set_asset(crowd, instance, run->assets[flip], error);
    case 4:
        return mw_crowd_set_mesh_visible(crowd, instance, pick_mesh(run, instance), flip, error);
    case 5:
        place->is_adjusted |= flip;
        return mw_crowd_set_edit(crowd, instance, MW_EDIT_MODEL, flip ? lift : NULL, &height,
                                 sizeof height, error);
    case 6:
        return mw_crowd_set_budget(crowd, flip ? 0 : pick(run, 200), error);
    case 12:
        place->is_adjusted |= flip;
        return mw_crowd_set_edit(crowd, instance, MW_EDIT_LOCAL, flip ? sway : NULL, NULL, 0,
                                 error);
    case 13:
        return mw_crowd_set_edit_state(crowd, instance, &(tally){.start = ++run->start_count},
                                       pick(run, 4) ? sizeof(tally) : 0, error);
    case 14:
        place->is_adjusted = true;
        return mw_crowd_set_preset(crowd, instance, &(mw_morph_weight){0, 1}, flip, error);
    case 7:
    case 8:
        place->is_visible = flip || !place->is_visible;
        return mw_crowd_set_visible(crowd, instance, place->is_visible, error);
    default:
        return mw_crowd_set_detail(crowd, instance, &detail, error);
    }
}

/* With only the model edit, a result passes the state on as it was. */
static void check_state(world *run, seat *place, const mw_result *result) {
    if (!result || !result->edit_state || result->change_counter == place->seen_counter)
        return;
    const tally *sums = result->edit_state;
    tally before = sums->start == place->seen_tally.start ? place->seen_tally : (tally){0};
    assert_in_range(sums->result_count, before.result_count, before.result_count + 1);
    assert_true(sums->seconds >= before.seconds);
    run->carried_count += before.result_count && sums->result_count > before.result_count;
    place->seen_tally = *sums;
    place->seen_counter = result->change_counter;
}

static void check_pose(const seat *place, const mw_result *result) {
    mw_pose *pose = sample_looped(result->asset, 0, 0);
    assert_ok(mw_pose_sample(pose, result->clip, result->clip_time_seconds, &error));
    if (place->face.weight > 0)
        assert_ok(mw_pose_set_morph_weight(pose, 0, place->face.weight, &error));
    assert_ok(mw_pose_compute(pose, result->lod, NULL, &error));
    assert_matches_pose(result, pose, MW_LAYOUT_POSITION_NORMAL);
    assert_ok(mw_pose_compute(pose, 0, NULL, &error));
    if (result->joints)
        assert_memory_equal(result->joints, mw_pose_get_model(pose),
                            mw_asset_get_info(result->asset)->joint_count * sizeof(mw_matrix));
}

/* Equal runs could both be wrong, so this also holds each to the rules. */
static uint64_t check_frame(world *run, uint32_t frame) {
    uint64_t hash = 0;
    for (seat *place = run->seats; place < run->seats + SEATS; place++) {
        const mw_result *result = mw_crowd_get_result(run->crowd, place->instance);
        place->frames_in_view = place->is_live && place->is_visible ? place->frames_in_view + 1 : 0;
        require(place->frames_in_view == 1 || (result != NULL) == (place->frames_in_view > 1),
                "on frame %u, a result is missing or should be", (unsigned)frame);
        if (result && !place->is_adjusted && frame % 50 == 0)
            check_pose(place, result);
        check_state(run, place, result);
        hash = hash_result(hash, result);
    }
    return hash;
}

static uint64_t play_frame(world *run, uint32_t frame) {
    for (uint32_t changes = pick(run, 4); changes > 0; changes--) {
        seat *place = &run->seats[pick(run, SEATS)];
        if (place->is_live)
            assert_ok(steer(run, place, &error));
        else
            fill_seat(run, place);
    }
    assert_ok(mw_crowd_update(run->crowd, pick(run, 4) * STEP, &error));
    return check_frame(run, frame);
}

static rig *rigs[2];

static int set_up(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 2; i++)
        rigs[i] = rig_create(&(rig_options){.seed = i,
                                            .bake.lod_count = 2,
                                            .joint_count = 4,
                                            .mesh_count = 2,
                                            .point_count = 24 + 8 * i,
                                            .clip_count = 2,
                                            .morph_count = 1});
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++)
        rig_destroy(rigs[i]);
    return 0;
}

static void compare_runs(const mw_asset *other, uint32_t frame_count) {
    mw_pool *pool = make_pool(3);
    world runs[2];
    for (int i = 0; i < 2; i++) {
        runs[i] = (world){.assets = {rigs[0]->asset, other}, .seed = 2024};
        runs[i].crowd = make_crowd((mw_crowd_options){.capacity = SEATS,
                                                      .assets = runs[i].assets,
                                                      .asset_count = 2,
                                                      .pool = i ? pool : NULL,
                                                      .frames_in_flight = 1,
                                                      .max_preset_morphs = 1,
                                                      .max_edit_state_bytes = sizeof(tally)});
    }
    for (uint32_t frame = 0; frame < frame_count; frame++)
        require(play_frame(&runs[0], frame) == play_frame(&runs[1], frame), "frame %u differs",
                (unsigned)frame);
    assert_true(runs[0].carried_count > frame_count / 20);
    for (int i = 0; i < 2; i++)
        mw_crowd_destroy(runs[i].crowd);
    mw_pool_destroy(pool);
}

static void a_hundred_thousand_random_frames_match_the_single_threaded_run(void **state) {
    (void)state;
    compare_runs(rigs[1]->asset, 100000);
}

static void so_do_frames_with_an_outfit_of_many_meshes(void **state) {
    (void)state;
    rig *charm = rig_create(&(rig_options){.joint_count = 2, .point_count = 3, .rigid_mesh = true});
    mw_part parts[PART_COUNT] = {{rigs[0]->asset, "joint3", NULL}};
    for (uint32_t i = 1; i < PART_COUNT; i++)
        parts[i] = (mw_part){charm->asset, "joint2", NULL};
    mw_asset *outfit;
    assert_ok(mw_asset_attach(rigs[1]->asset, parts, PART_COUNT, &outfit, &error));
    compare_runs(outfit, 3000);
    mw_asset_close(outfit);
    rig_destroy(charm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_thousand_random_frames_match_the_single_threaded_run),
        cmocka_unit_test(so_do_frames_with_an_outfit_of_many_meshes),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
