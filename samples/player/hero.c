/* A third-person character: it moves by a blend space, aims over that, falls, gets up, and is
 * saved. */
#include "player.h"

#include <marrow/blend_space.h>
#include <marrow/transition.h>

#include <math.h>
#include <stdio.h>

enum {
    BODY_LAYER,
    AIM_LAYER
};

typedef struct hero {
    const character *ranger;
    mw_animator animator;
    mw_transition *transition;
    mw_pose *poses[3];
} hero;

/* The ball of the foot is on the ground for the middle of each stance. */
static float measure_slide(const character *ranger, float speed) {
    const mw_asset *asset = ranger->asset;
    mw_blend_space move = {.index = mw_asset_find_blend_space(asset, "move")};
    uint32_t ball = mw_asset_find_joint(asset, "toe_l");
    mw_placement place = {{0, 0, 0}, 0};
    float print[3] = {0, 0, 0};
    float slide = 0;
    for (int frame = 0; frame < 120; frame++) {
        mw_motion motion;
        move.position[0] = speed;
        check(mw_blend_space_advance(asset, &move, FRAME_SECONDS, NULL, NULL, &motion, &error));
        check(mw_pose_sample_blend_space(ranger->pose, &move, ranger->scratch[0], &error));
        check(mw_placement_move(&place, asset, &motion, &error));

        mw_foot_state foot = {.struct_size = sizeof foot};
        check(mw_blend_space_read_foot(asset, &move, 0, &foot, &error));
        mw_matrix root;
        mw_matrix at;
        check(mw_placement_get_matrix(&place, asset, &root, &error));
        check(mw_pose_locate_joint(ranger->pose, ball, &root, &at, &error));
        for (int axis = 0; axis < 3; axis++)
            if (!foot.is_planted || foot.progress < 0.25f || foot.progress > 0.9f)
                print[axis] = at.rows[axis][3];
        slide = fmaxf(slide, distance_to(&at, print));
    }
    expect(fabsf(place.position[2] / 2 - speed) < 0.01f * speed,
           "the speed is not the one asked for");
    return slide;
}

static void start_moving(mw_animator *animator, uint32_t space, float speed) {
    mw_play_options play = {.struct_size = sizeof play, .fade_seconds = 0.2f};
    check(mw_animator_play_blend_space(animator, &play, space, (float[]){speed, 0}, &error));
}

static void run(hero *player, float speed, int frame_count, int *footsteps) {
    mw_animator *animator = &player->animator;
    for (int frame = 0; frame < frame_count; frame++) {
        check(mw_animator_set_blend_position(animator, BODY_LAYER, (float[]){speed, 0}, &error));
        check(
            mw_animator_advance(animator, FRAME_SECONDS, count_footstep, footsteps, NULL, &error));
    }
}

static mw_matrix locate(hero *player, const mw_animator *animator, uint32_t joint) {
    mw_matrix matrix;
    check(mw_animator_evaluate(animator, 0, player->poses[0], player->poses + 1, &error));
    check(mw_pose_locate_joint(player->poses[0], joint, NULL, &matrix, &error));
    return matrix;
}

/* The most that the two differ by, in their first `column_count` columns. */
static float compare(mw_matrix a, mw_matrix b, int column_count) {
    float most = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < column_count; column++)
            most = fmaxf(most, fabsf(a.rows[row][column] - b.rows[row][column]));
    return most;
}

static void take_aim(hero *player) {
    const mw_asset *asset = player->ranger->asset;
    mw_animator *animator = &player->animator;
    uint32_t chest = mw_asset_find_joint(asset, "chest");

    uint32_t count = mw_asset_get_info(asset)->joint_count;
    float *weights = allocate(count, sizeof *weights);
    check(mw_mask_set_branch(asset, weights, count, mw_asset_find_joint(asset, "spine"), 0.5f,
                             &error));
    check(mw_mask_set_branch(asset, weights, count, chest, 1, &error));
    mw_mask torso = {.joint_weights = weights, .joint_count = count};
    check(mw_animator_set_layer_mask(animator, AIM_LAYER, &torso, 1, &error));

    check(mw_animator_set_layer_space(animator, AIM_LAYER, MW_LAYER_MODEL, &error));

    mw_play_options aim = {.struct_size = sizeof aim,
                           .clip = player->ranger->wave,
                           .time_seconds = 1,
                           .layer = AIM_LAYER,
                           .flags = MW_PLAY_PAUSED};
    check(mw_animator_play(animator, &aim, &error));
    mw_matrix facing = locate(player, animator, chest);
    run(player, 2.7f, 10, &(int){0});
    expect(compare(facing, locate(player, animator, chest), 3) < 1e-4f, "the aim swings");
    check(mw_animator_set_layer(animator, AIM_LAYER, MW_NONE, 0, &error));
}

static void stop_short(hero *player) {
    mw_animator *animator = &player->animator;
    mw_matrix hand = locate(player, animator, player->ranger->hand);

    mw_animator before = *animator;
    mw_play_options idle = {.struct_size = sizeof idle, .clip = player->ranger->idle};
    check(mw_animator_play(animator, &idle, &error));
    check(mw_animator_transition_from(animator, &before, 0.3f, player->transition, player->poses,
                                      &error));

    expect(compare(hand, locate(player, animator, player->ranger->hand), 4) < 1e-4f,
           "the hand jumps");
}

static void get_up(hero *player) {
    mw_animator *animator = &player->animator;
    mw_pose *fallen = player->poses[0];
    const uint32_t joints[] = {mw_asset_find_joint(player->ranger->asset, "hips")};
    const mw_matrix bodies[] = {{{{1, 0, 0, 0}, {0, 0, 1, 0.15f}, {0, -1, 0, 0}}}};
    const uint32_t body_count = 1;
    const mw_matrix *root = NULL;

    check(mw_pose_set_from_model(fallen, joints, bodies, body_count, root, &error));
    check(mw_animator_transition_from_pose(animator, &(mw_moving_pose){.pose = fallen}, 0.5f,
                                           player->transition, player->poses, &error));

    expect(compare(bodies[0], locate(player, animator, joints[0]), 4) < 1e-4f, "the hips jump");
}

static size_t save_and_load(hero *player) {
    const mw_asset *asset = player->ranger->asset;
    const mw_animator *animator = &player->animator;
    mw_matrix hand = locate(player, animator, player->ranger->hand);

    size_t size_bytes;
    check(mw_animator_save(animator, NULL, 0, &size_bytes, &error));
    void *bytes = allocate(1, size_bytes);
    check(mw_animator_save(animator, bytes, size_bytes, &size_bytes, &error));

    mw_animator loaded;
    mw_load_options options = {.struct_size = sizeof options, .transition = player->transition};
    check(mw_animator_load(&loaded, asset, bytes, size_bytes, &options, &error));

    expect(compare(hand, locate(player, &loaded, player->ranger->hand), 4) == 0,
           "loading changed the pose");
    return size_bytes;
}

void show_hero(const character *ranger) {
    const mw_asset *asset = ranger->asset;
    float slide = 0;
    for (int i = 1; i <= 27; i++)
        slide = fmaxf(slide, measure_slide(ranger, (float)i / 10));
    printf("from 0.1 to 2.7 m/s, a planted foot slides %.1f mm at most\n", 1000 * slide);
    expect(slide < 0.02f, "a foot slides");

    size_t size_bytes = mw_transition_size_bytes(asset);
    mw_transition *transition;
    check(mw_transition_init(asset, allocate(1, size_bytes), size_bytes, &transition, &error));

    hero player = {.ranger = ranger,
                   .transition = transition,
                   .poses = {ranger->pose, ranger->scratch[0], ranger->scratch[1]}};
    check(mw_animator_init(&player.animator, asset, &error));
    start_moving(&player.animator, mw_asset_find_blend_space(asset, "move"), 0);
    int footsteps = 0;
    run(&player, 1.95f, 300, &footsteps);
    printf("5 seconds between a walk and a jog: %d footsteps\n", footsteps);
    expect(footsteps >= 10 && footsteps <= 14, "that is no cadence between the two");
    take_aim(&player);
    stop_short(&player);
    get_up(&player);
    check(mw_animator_advance(&player.animator, 0.2, NULL, NULL, NULL, &error));
    printf("saved in mid-transition: %zu bytes\n", save_and_load(&player));

    float planted;
    check(mw_animator_get_curve(&player.animator, "footPlant", &planted, &error));
    expect(planted == 0, "the ranger has no such curve");
}
