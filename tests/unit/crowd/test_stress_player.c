/* Random use of all that a player has, on instances of an outfit: blend spaces, transitions, masks,
 * saved state, planting, springs and hit tests. */
#include "tests/unit/player/session.h"

#include "tests/unit/crowd/fixture.h"

#include <marrow/parts.h>
#include <marrow/plant.h>
#include <marrow/raycast.h>
#include <marrow/spring.h>

#define SEATS 6u
#define FRAMES 1500u
#define RUNS 3u

typedef struct seat {
    mw_instance instance;
    session *game; /* for its mask and its transition */
} seat;

typedef struct world {
    mw_crowd *crowd;
    uint64_t seed;
    uint32_t hit_count;
    uint32_t transition_count;
    seat seats[SEATS];
} world;

static rig *body;
static rig *tassel;
static mw_asset *outfit;

static size_t state_bytes(void) {
    return sizeof(mw_plant_state) + mw_spring_state_size_bytes(outfit);
}

static bool find_ground(void *context, const float point[3], float *height) {
    (void)context;
    *height = 0.2f * point[0] + (point[2] > 0.2f ? 0.1f : 0);
    return true;
}

static void plant_and_swing(const mw_edit *edit) {
    mw_plant_options feet = {.struct_size = sizeof feet,
                             .pelvis_joint = walker_joint(edit->asset, PELVIS),
                             .find_ground = find_ground,
                             .state = edit->state,
                             .seconds = edit->elapsed_seconds};
    for (uint32_t side = 0; side < 2; side++)
        feet.legs[side] = (mw_leg){walker_joint(edit->asset, THIGH + side * LEG_NODES),
                                   walker_joint(edit->asset, SHIN + side * LEG_NODES),
                                   walker_joint(edit->asset, FOOT + side * LEG_NODES), MW_NONE};
    mw_spring_options springs = {.struct_size = sizeof springs,
                                 .seconds = edit->elapsed_seconds,
                                 .state = feet.state + 1,
                                 .state_bytes = edit->state_bytes - sizeof *feet.state};
    if (mw_pose_plant_feet(edit->pose, &feet, edit->input, 1, edit->error) == MW_OK)
        mw_pose_update_springs(edit->pose, &springs, edit->input, 1, edit->error);
}

static uint32_t pick(world *run, uint32_t count) {
    return (uint32_t)(test_random(&run->seed) * count);
}

static void fill_seat(world *run, seat *place) {
    mw_instance_options options = {.asset = outfit, .flags = MW_INSTANCE_JOINTS | pick(run, 16)};
    place->instance = add_playing(run->crowd, options, WALK, 0);
    assert_ok(mw_crowd_set_edit_state(run->crowd, place->instance, NULL, state_bytes(), &error));
}

/* The transition and the mask are overwritten while work that uses them is in flight. */
static void steer_animator(world *run, seat *place) {
    session *game = place->game;
    mw_animator *animator = mw_crowd_get_animator(run->crowd, place->instance);
    mw_animator_copy(&game->animator, animator);
    ((float *)game->mask.joint_weights)[pick(run, game->mask.joint_count)] = (float)pick(run, 2);
    session_steer(game, &run->seed);
    run->transition_count += mw_animator_get_transition(&game->animator) != NULL;
    if (pick(run, 4)) {
        mw_animator_copy(animator, &game->animator);
        return;
    }
    uint8_t bytes[SESSION_MOST_BYTES];
    size_t size_bytes = session_save(game, bytes);
    assert_ok(mw_animator_load(animator, outfit, bytes, size_bytes, &game->options, &error));
}

static void steer(world *run, seat *place) {
    mw_crowd *crowd = run->crowd;
    mw_matrix root = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, (float)test_random(&run->seed)}}};
    mw_detail detail = {.interval = pick(run, 8)};
    detail.is_shared = pick(run, 2);
    uint32_t command = pick(run, 24);
    if (command == 0) {
        assert_ok(mw_crowd_remove(crowd, place->instance, &error));
        fill_seat(run, place);
    } else if (command == 1) {
        assert_ok(mw_crowd_refresh(crowd, place->instance, &error));
    } else if (command == 2) {
        assert_ok(mw_crowd_set_mesh_visible(crowd, place->instance, 0, detail.is_shared, &error));
    } else if (command < 5) {
        assert_ok(mw_crowd_set_detail(crowd, place->instance, &detail, &error));
    } else if (command < 9) {
        assert_ok(mw_crowd_set_edit(crowd, place->instance, MW_EDIT_LOCAL,
                                    command > 5 ? plant_and_swing : NULL, &root, sizeof root,
                                    &error));
    } else {
        steer_animator(run, place);
    }
}

static uint64_t shoot(world *run, const mw_result *result) {
    mw_ray ray = {.struct_size = sizeof ray, .origin = {0.1f, 1.2f, 5}, .direction = {0, 0, -1}};
    mw_raycast_hit hit = {.struct_size = sizeof hit};
    if (result->vertices)
        assert_ok(mw_result_raycast_triangles(result, &ray, &hit, &error));
    else
        assert_ok(mw_result_raycast_capsules(result, &ray, &hit, &error));
    assert_false(hit.joint != MW_NONE && mw_result_is_mesh_hidden(result, hit.mesh));
    run->hit_count += hit.joint != MW_NONE;
    return (uint64_t)(1e6f * hit.distance) + hit.joint;
}

static uint64_t play_frame(world *run) {
    for (uint32_t changes = pick(run, 4); changes > 0; changes--)
        steer(run, &run->seats[pick(run, SEATS)]);
    assert_ok(mw_crowd_update(run->crowd, pick(run, 4) * STEP, &error));
    uint64_t hash = 0;
    for (uint32_t i = 0; i < SEATS; i++) {
        const mw_result *result = mw_crowd_get_result(run->crowd, run->seats[i].instance);
        hash = hash_result(hash + (result ? shoot(run, result) : 0), result);
    }
    return hash;
}

/* Without threads, work runs at its launch. The lazy scheduler runs it as late as can be. */
static void results_are_the_same_however_late_their_work_runs(void **state) {
    (void)state;
    mw_pool *pool = make_pool(3);
    static lazy_scheduler lazy;
    lazy_scheduler_init(&lazy);
    world runs[RUNS];
    for (uint32_t i = 0; i < RUNS; i++) {
        runs[i] = (world){.seed = 16};
        runs[i].crowd = make_crowd((mw_crowd_options){.capacity = SEATS,
                                                      .assets = &(const mw_asset *){outfit},
                                                      .asset_count = 1,
                                                      .pool = i == 1 ? pool : NULL,
                                                      .scheduler = i == 2 ? &lazy.scheduler : NULL,
                                                      .max_edit_state_bytes = state_bytes()});
        for (seat *place = runs[i].seats; place < runs[i].seats + SEATS; place++) {
            place->game = session_create(body, outfit);
            fill_seat(&runs[i], place);
        }
    }
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        uint64_t expected = play_frame(&runs[0]);
        for (uint32_t i = 1; i < RUNS; i++)
            require(play_frame(&runs[i]) == expected, "frame %u of run %u differs", (unsigned)frame,
                    (unsigned)i);
    }
    assert_true(runs[0].hit_count > FRAMES && runs[0].transition_count > FRAMES / 20);
    for (uint32_t i = 0; i < RUNS; i++)
        mw_crowd_destroy(runs[i].crowd);
    mw_pool_destroy(pool);
}

static void an_instance_shows_what_its_animator_alone_would(void **state) {
    (void)state;
    world run = {.seed = 61};
    run.crowd =
        make_crowd((mw_crowd_options){.assets = &(const mw_asset *){outfit}, .asset_count = 1});
    mw_instance_options options = {.asset = outfit,
                                   .flags = MW_INSTANCE_JOINTS | MW_INSTANCE_SINGLE_BUFFERED};
    seat place = {add_playing(run.crowd, options, WALK, 0), session_create(body, outfit)};
    session *game = place.game;
    for (uint32_t frame = 0; frame < 500; frame++) {
        steer_animator(&run, &place);
        assert_ok(mw_crowd_update(run.crowd, STEP, &error));
        session_run(game, STEP);
        const mw_result *result = result_of(run.crowd, place.instance);
        const mw_matrix *model = mw_pose_get_model(game->poses[0]);
        for (uint32_t i = 0; i < 12 * result->joint_count; i++)
            assert_near(result->joints[i / 12].rows[i / 4 % 3][i % 4],
                        model[i / 12].rows[i / 4 % 3][i % 4], 1e-5);
    }
    assert_true(run.transition_count > 50);
    mw_crowd_destroy(run.crowd);
}

static int set_up(void **state) {
    (void)state;
    body = session_bake();
    tassel = draft((rig_options){.joint_count = 3, .point_count = 12});
    apply_recipe(tassel, "{'springs': {'joint1': {}}}");
    rig_bake(tassel);
    mw_transform offset = {{0, 0.9f, -0.2f}, {0, 0, 0, 1}, {0.1f, 0.1f, 0.1f}};
    assert_ok(
        mw_asset_attach(body->asset, &(mw_part){tassel->asset, "n1", &offset}, 1, &outfit, &error));
    assert_true(mw_spring_state_size_bytes(outfit) > 0);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    mw_asset_close(outfit);
    rig_destroy(tassel);
    rig_destroy(body);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_the_same_however_late_their_work_runs),
        cmocka_unit_test(an_instance_shows_what_its_animator_alone_would),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
