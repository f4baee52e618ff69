/* One script of moves, played by an animator of our own and then by a crowd's instance. */
#include "player.h"

#include <math.h>
#include <stdio.h>

#define FRAME_COUNT 540
#define FIRST_REACHING_FRAME 510

enum {
    BODY_LAYER,
    ARM_LAYER
};

typedef struct journey {
    mw_world_placement place;
    int footsteps;
    mw_matrix hand; /* in model space, on the last frame */
} journey;

static const float HANDLE[3] = {-0.25f, 1.2f, 0.35f};

static void fade_to(mw_animator *animator, uint32_t clip) {
    mw_play_options play = {.struct_size = sizeof play, .clip = clip, .fade_seconds = 0.3f};
    check(mw_animator_play(animator, &play, &error));
}

static void set_pace(const character *ranger, mw_animator *animator, float jog_share) {
    mw_clip_weight gait[] = {{ranger->walk, 1 - jog_share}, {ranger->jog, jog_share}};
    check(mw_animator_set_blend(animator, BODY_LAYER, gait, 2, &error));
}

static void start_waving(const character *ranger, mw_animator *animator, uint32_t clip) {
    mw_play_options wave = {.struct_size = sizeof wave,
                            .clip = clip,
                            .speed = 1.5f,
                            .wrap = MW_WRAP_CLAMP,
                            .fade_seconds = 0.2f,
                            .layer = ARM_LAYER};
    check(mw_animator_set_layer(animator, ARM_LAYER, ranger->upper_body, 1, &error));
    check(mw_animator_play(animator, &wave, &error));
}

static void stop_waving_when_done(mw_animator *animator) {
    mw_layer_state arm = {.struct_size = sizeof arm};
    check(mw_animator_read_layer(animator, ARM_LAYER, &arm, &error));
    if (arm.is_finished)
        check(mw_animator_stop(animator, ARM_LAYER, 0.2f, &error));
}

/* What a game's controller would do. */
static void steer(const character *ranger, mw_animator *animator, int frame) {
    if (frame == 0 || frame == 36 || frame == 480)
        fade_to(animator, ranger->idle);
    if (frame == 30 || frame == 42) /* a change of mind, twice, in the middle of a fade */
        fade_to(animator, ranger->walk);
    if (frame >= 120 && frame <= 180)
        set_pace(ranger, animator, (float)(frame - 120) / 60);
    if (frame == 200 || frame == 300)
        start_waving(ranger, animator, frame == 200 ? ranger->wave : ranger->wave_additive);
    if (frame == 420 || frame == 440) /* freeze, then go backwards */
        check(mw_animator_set_speed(animator, BODY_LAYER, frame == 420 ? 0 : -0.5f, &error));
    stop_waving_when_done(animator);
}

static void run_frame(const character *ranger, mw_animator *animator, journey *trip) {
    mw_motion motion;
    check(mw_animator_advance(animator, FRAME_SECONDS, count_footstep, &trip->footsteps, &motion,
                              &error));
    check(mw_world_placement_move(&trip->place, ranger->asset, &motion, &error));
    check(mw_animator_evaluate(animator, 0, ranger->pose, ranger->scratch, &error));
}

static journey travel_alone(const character *ranger) {
    journey trip = {0};
    mw_animator animator;
    check(mw_animator_init(&animator, ranger->asset, &error));
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        steer(ranger, &animator, frame);
        run_frame(ranger, &animator, &trip);
        if (frame >= FIRST_REACHING_FRAME)
            expect(reach_for(ranger, ranger->pose, NULL, HANDLE) == MW_OK, "cannot reach");
        check(mw_pose_compute(ranger->pose, 0, NULL, &error));
        check(mw_pose_get_socket(ranger->pose, ranger->hand, NULL, &trip.hand, &error));
    }
    return trip;
}

typedef struct goal {
    const character *ranger;
    float point[3];
} goal;

/* Runs on a worker. A solver that fails leaves the pose as it was. */
static void pursue_goal(const mw_edit *edit) {
    const goal *wanted = edit->input;
    reach_for(wanted->ranger, edit->pose, edit->root, wanted->point);
    look_at(wanted->ranger, edit->pose, edit->root, wanted->point);
}

static void hear_crowd(void *context, mw_instance instance, const mw_event *event) {
    (void)instance;
    count_footstep(context, event);
}

static void run_crowd_frame(const character *ranger, mw_crowd *crowd, mw_instance hero, int frame,
                            journey *trip) {
    steer(ranger, mw_crowd_get_animator(crowd, hero), frame);
    goal wanted = {ranger, {HANDLE[0], HANDLE[1], HANDLE[2]}};
    if (frame >= FIRST_REACHING_FRAME)
        check(mw_crowd_set_edit(crowd, hero, MW_EDIT_LOCAL, pursue_goal, &wanted, sizeof wanted,
                                &error));
    check(mw_crowd_update(crowd, FRAME_SECONDS, &error));

    mw_motion motion;
    check(mw_crowd_get_motion(crowd, hero, &motion, &error));
    check(mw_world_placement_move(&trip->place, ranger->asset, &motion, &error));
    const mw_matrix *hand = mw_result_get_socket(mw_crowd_get_result(crowd, hero), ranger->hand);
    if (hand)
        trip->hand = *hand;
}

static journey travel_in_crowd(const character *ranger) {
    journey trip = {0};
    mw_pool *pool;
    check(mw_pool_create(NULL, &pool, &error));
    mw_crowd_options options = {.struct_size = sizeof options,
                                .capacity = 1,
                                .assets = &ranger->asset,
                                .asset_count = 1,
                                .pool = pool,
                                .on_event = hear_crowd,
                                .event_context = &trip.footsteps};
    mw_crowd *crowd;
    check(mw_crowd_create(&options, &crowd, &error));
    mw_instance_options person = {.struct_size = sizeof person, .asset = ranger->asset};
    mw_instance hero;
    check(mw_crowd_add(crowd, &person, &hero, &error));
    for (int frame = 0; frame < FRAME_COUNT; frame++)
        run_crowd_frame(ranger, crowd, hero, frame, &trip);
    mw_crowd_destroy(crowd);
    mw_pool_destroy(pool);
    return trip;
}

void show_journey(const character *ranger) {
    journey alone = travel_alone(ranger);
    journey in_crowd = travel_in_crowd(ranger);
    printf("alone: %d footsteps, %.2f m\n", alone.footsteps, alone.place.position[2]);
    printf("in a crowd: %d footsteps, %.2f m\n", in_crowd.footsteps, in_crowd.place.position[2]);

    /* An engine draws the character with this matrix, which stays exact far from the origin. */
    const double *spot = alone.place.position;
    const double camera[3] = {spot[0], spot[1] + 2, spot[2] - 4};
    mw_matrix from_camera;
    check(mw_world_placement_get_matrix(&in_crowd.place, ranger->asset, camera, &from_camera,
                                        &error));
    expect(alone.footsteps > 10 && alone.place.position[2] > 10, "the ranger hardly moved");
    expect(in_crowd.footsteps == alone.footsteps &&
               distance_to(&from_camera, (float[]){0, -2, 4}) < 1e-6f,
           "the two journeys differ");
    expect(fmaxf(distance_to(&alone.hand, HANDLE), distance_to(&in_crowd.hand, HANDLE)) < 1e-3f,
           "a hand missed the handle");
}
