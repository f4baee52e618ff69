#include "tests/fuzz/asset_play.h"

#include "tests/fuzz/asset_body.h"
#include "tests/fuzz/asset_exercise.h"
#include "tests/fuzz/asset_gpu.h"
#include "tests/fuzz/asset_steer.h"

#include <marrow/crowd.h>
#include <marrow/ik.h>
#include <marrow/raycast.h>

#define POSE_COUNT 3u

/* A damaged asset may hold NaNs or absurd clips, so these calls may fail, but must say why. */
#define attempt(call) check_outcome(call, &error)
#define demand(call) exercise_check((call) == MW_OK)

typedef struct player {
    const mw_asset *asset;
    const mw_asset_info *info;
    mw_pose *poses[POSE_COUNT];
    uint64_t random_state;
} player;

static mw_error error;
static const mw_matrix uneven_root = {{{0, -2, 0, 1}, {-1, 0, 0, 2}, {0, 0, 0.5f, 3}}};

static bool check_outcome(mw_status status, mw_error *told) {
    exercise_check(status == MW_OK || (told->status == status && told->message[0]));
    *told = (mw_error){0};
    return status == MW_OK;
}

static uint32_t below(player *play, uint32_t end) {
    play->random_state = play->random_state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(play->random_state >> 33) % end;
}

static uint32_t any_clip(player *play) {
    return below(play, play->info->clip_count);
}

static double duration_of(const player *play, uint32_t clip) {
    return mw_asset_get_clip(play->asset, clip)->duration_seconds;
}

/* From two loops before the clip to two after its start. */
static double any_time(player *play, uint32_t clip) {
    return duration_of(play, clip) * (below(play, 65) / 16.0 - 2);
}

static void read_event(void *context, const mw_event *event) {
    const player *play = context;
    exercise_check(mw_asset_get_event(play->asset, event->clip, event->index));
    exercise_sink += strlen(event->name);
}

static void step_through_clip(player *play) {
    mw_step step = {.clip = any_clip(play), .wrap = below(play, 2)};
    step.from_seconds = any_time(play, step.clip);
    step.to_seconds = any_time(play, step.clip);
    attempt(mw_step_deliver_events(play->asset, &step, below(play, 2), read_event, play, &error));
    mw_motion motion;
    mw_placement placement = {0};
    if (attempt(mw_step_get_motion(play->asset, &step, &motion, &error)))
        attempt(mw_placement_move(&placement, play->asset, &motion, &error));
}

static void blend_clips(player *play) {
    mw_clip_moment moments[2];
    for (int i = 0; i < 2; i++) {
        moments[i] = (mw_clip_moment){.clip = any_clip(play), .weight = 0.5f};
        moments[i].time_seconds = any_time(play, moments[i].clip);
    }
    demand(mw_pose_blend_clips(play->poses[0], moments, 2, play->poses[1], &error));
    mw_mask baked;
    bool has_mask = play->info->mask_count &&
                    attempt(mw_mask_from_asset(play->asset, below(play, play->info->mask_count),
                                               &baked, &error));
    const mw_mask *mask = has_mask ? &baked : NULL;
    attempt(mw_pose_layer(play->poses[0], play->poses[2], 0.5f, mask, &error));
    attempt(mw_pose_add_clip(play->poses[0], &moments[0], mask, play->poses[1], &error));
}

static mw_play_options any_play(player *play, uint32_t layer) {
    static const float speeds[] = {1, -1, 2.5f};
    mw_play_options options = {.struct_size = sizeof options, .layer = layer};
    options.clip = any_clip(play);
    options.time_seconds = any_time(play, options.clip);
    options.speed = speeds[below(play, 3)];
    options.wrap = below(play, 2);
    options.fade_seconds = (float)(duration_of(play, options.clip) * below(play, 2));
    return options;
}

/* No longer than any clip that moves, since a step over a million loops is slow, though legal. */
static double step_seconds(const player *play) {
    double seconds = 1;
    for (uint32_t clip = 0; clip < play->info->clip_count; clip++)
        if (duration_of(play, clip) > 0 && duration_of(play, clip) < seconds)
            seconds = duration_of(play, clip);
    return seconds * 0.4;
}

static void run_animator(player *play) {
    mw_animator animator;
    demand(mw_animator_init(&animator, play->asset, &error));
    if (play->info->mask_count)
        attempt(
            mw_animator_set_layer(&animator, 1, below(play, play->info->mask_count), 0.5f, &error));
    for (uint32_t round = 0; round < 3; round++) {
        mw_play_options options = any_play(play, round % 2);
        mw_clip_weight clips[] = {{options.clip, 1}, {any_clip(play), 2}};
        attempt(mw_animator_play_blend(&animator, &options, clips, 1 + below(play, 2), &error));
        mw_motion motion;
        attempt(
            mw_animator_advance(&animator, step_seconds(play), read_event, play, &motion, &error));
    }
    attempt(mw_animator_retarget(&animator, play->asset, &error));
    attempt(mw_animator_evaluate(&animator, step_seconds(play), play->poses[0], &play->poses[1],
                                 &error));
    steer_asset(&animator, play->poses, step_seconds(play), below(play, 1u << 20));
}

static uint32_t parent_of(const player *play, uint32_t joint) {
    return joint == MW_NONE ? MW_NONE : mw_asset_get_joint(play->asset, joint)->parent;
}

static void solve_ik(player *play) {
    uint32_t joint = below(play, play->info->joint_count);
    const mw_matrix *root = below(play, 2) ? &uneven_root : NULL;
    mw_reach_options reach = {.struct_size = sizeof reach,
                              .flags = below(play, 4),
                              .start_joint = parent_of(play, parent_of(play, joint)),
                              .middle_joint = parent_of(play, joint),
                              .end_joint = joint,
                              .target = {0.2f, 0.8f, 0.1f},
                              .pole = {0, 1, 1}};
    attempt(mw_pose_reach(play->poses[0], &reach, root, 0.8f, NULL, &error));
    mw_aim_options aim = {.struct_size = sizeof aim,
                          .flags = below(play, 2),
                          .joint = joint,
                          .target = {1, 2, 3},
                          .forward = {0, 0, 1},
                          .up = {0, 1, 0},
                          .pole = {0, 1, 0},
                          .max_radians = 1};
    attempt(mw_pose_aim(play->poses[0], &aim, root, 1, &error));
}

static mw_layout any_layout(player *play) {
    mw_layout layout = (mw_layout)below(play, MW_LAYOUT_PACKED_TANGENT + 1);
    bool needs_tangents =
        layout == MW_LAYOUT_POSITION_NORMAL_TANGENT || layout == MW_LAYOUT_PACKED_TANGENT;
    return needs_tangents && !(play->info->flags & MW_ASSET_HAS_TANGENTS) ? MW_LAYOUT_PACKED
                                                                          : layout;
}

static void skin_mesh(player *play, uint32_t lod) {
    mw_bounds bounds;
    demand(mw_pose_compute(play->poses[0], lod, below(play, 2) ? &uneven_root : NULL, &error));
    demand(mw_pose_compute_bounds(play->poses[0], &bounds, &error));
    const mw_mesh_info *mesh =
        mw_asset_get_mesh(play->asset, lod, below(play, play->info->mesh_count));
    mw_skin_options options = {.struct_size = sizeof options,
                               .flags = below(play, 8),
                               .first_vertex = mesh->first_vertex,
                               .vertex_count = mesh->vertex_count,
                               .packing = mw_packing_from_bounds(&bounds)};
    mw_layout layout = any_layout(play);
    size_t size_bytes =
        (size_t)mw_asset_get_lod(play->asset, lod)->vertex_count * mw_layout_size_bytes(layout);
    void *vertices = exercise_allocate(size_bytes);
    demand(mw_skin_options_set_layout(&options, layout, vertices, size_bytes, 0, &error));
    attempt(mw_skin(play->poses[0], &options, &error));
    aligned_release(vertices);
}

static mw_stream make_stream(const player *play, uint32_t lod, mw_format format,
                             size_t vertex_bytes) {
    size_t size_bytes = mw_asset_get_lod(play->asset, lod)->vertex_count * vertex_bytes;
    return (mw_stream){exercise_allocate(size_bytes), size_bytes, 0, format};
}

static void unpack_influences(player *play, uint32_t lod) {
    static const mw_format weight_formats[] = {MW_FORMAT_FLOAT4, MW_FORMAT_UNORM16X4,
                                               MW_FORMAT_UNORM8X4};
    uint32_t choice = below(play, 3);
    uint32_t pair_count = 1 + below(play, 2);
    mw_influence_options options = {.struct_size = sizeof options, .lod = lod};
    for (uint32_t i = 0; i < pair_count; i++) {
        options.joints[i] = make_stream(play, lod, MW_FORMAT_UINT16X4, 8);
        options.weights[i] = make_stream(play, lod, weight_formats[choice], 16 >> choice);
    }
    mw_influence_report report = {.struct_size = sizeof report};
    demand(mw_asset_unpack_influences(play->asset, &options, &report, &error));
    const mw_lod_info *info = mw_asset_get_lod(play->asset, lod);
    for (uint32_t i = 0; i < pair_count; i++) {
        const uint16_t *joints = options.joints[i].data;
        for (size_t k = 0; k < (size_t)info->vertex_count * 4; k++)
            exercise_check(joints[k] < info->palette_count);
    }
    for (uint32_t i = 0; i < 2; i++) {
        aligned_release(options.joints[i].data);
        aligned_release(options.weights[i].data);
    }
}

static void unpack_sparse_shape(const player *play, uint32_t lod, uint32_t shape, uint32_t count) {
    size_t size_bytes = count * sizeof(float[3]);
    mw_stream deltas = {exercise_allocate(size_bytes), size_bytes, 0, MW_FORMAT_FLOAT3};
    uint32_t *vertices = exercise_allocate(count * sizeof *vertices);
    demand(mw_asset_unpack_sparse_shape(play->asset, lod, shape, vertices, count, &deltas, &deltas,
                                        &error));
    demand(mw_asset_unpack_sparse_shape_tangents(play->asset, lod, shape, vertices, count, &deltas,
                                                 &error));
    for (uint32_t i = 0; i < count; i++)
        exercise_check(
            vertices[i] <
            (i + 1 < count ? vertices[i + 1] : mw_asset_get_lod(play->asset, lod)->vertex_count));
    aligned_release(vertices);
    aligned_release(deltas.data);
}

static void unpack_deformers(player *play, uint32_t lod) {
    mw_stream shares = make_stream(play, lod, MW_FORMAT_FLOAT, 4);
    demand(mw_asset_unpack_dual_shares(play->asset, lod, &shares, &error));
    aligned_release(shares.data);
    uint32_t count = mw_asset_count_shapes(play->asset, lod);
    if (!count)
        return;
    uint32_t shape = below(play, count);
    mw_shape_info info = {.struct_size = sizeof info};
    demand(mw_asset_read_shape(play->asset, lod, shape, &info, &error));
    exercise_check(info.morph < play->info->morph_count);
    exercise_check((uint64_t)info.first_vertex + info.vertex_count <=
                   mw_asset_get_lod(play->asset, lod)->vertex_count);
    unpack_sparse_shape(play, lod, shape, info.moved_count);
    mw_stream positions = make_stream(play, lod, MW_FORMAT_FLOAT3, 12);
    mw_stream normals = make_stream(play, lod, MW_FORMAT_FLOAT3, 12);
    demand(mw_asset_unpack_shape(play->asset, lod, shape, &positions, &normals, &error));
    demand(mw_asset_unpack_shape_tangents(play->asset, lod, shape, &normals, &error));
    float *weights = exercise_allocate(count * sizeof *weights);
    attempt(mw_asset_weigh_shapes(play->asset, lod, mw_pose_get_morph_weights(play->poses[0]),
                                  weights, count, &error));
    aligned_release(weights);
    aligned_release(normals.data);
    aligned_release(positions.data);
}

static void run_crowd(player *play) {
    mw_crowd_options options = {.struct_size = sizeof options,
                                .capacity = 1,
                                .assets = &play->asset,
                                .asset_count = 1,
                                .layout = any_layout(play),
                                .buffers = &exercise_allocator,
                                .allocator = &exercise_allocator,
                                .max_preset_morphs = 1};
    mw_crowd *crowd;
    if (!attempt(mw_crowd_create(&options, &crowd, &error)))
        return;
    mw_play_options start = play->info->clip_count ? any_play(play, 0) : (mw_play_options){0};
    mw_instance_options member = {.struct_size = sizeof member,
                                  .flags = below(play, 32),
                                  .asset = play->asset,
                                  .play = play->info->clip_count ? &start : NULL};
    attempt(
        mw_detail_choose(play->asset, NULL, (float)(1 << below(play, 10)), &member.detail, &error));
    member.detail.is_shared = below(play, 2);
    mw_instance instance;
    if (attempt(mw_crowd_add(crowd, &member, &instance, &error)) && below(play, 2))
        attempt(mw_crowd_set_mesh_visible(crowd, instance, below(play, 2), false, &error));
    attempt(mw_crowd_set_preset(crowd, instance, &(mw_morph_weight){below(play, 3), 1},
                                below(play, 2), &error));
    for (int frame = 0; frame < 2; frame++)
        attempt(mw_crowd_update(crowd, step_seconds(play), &error));
    const mw_result *result = mw_crowd_get_result(crowd, instance);
    mw_ray ray = {.struct_size = sizeof ray, .direction = {1, 2, 3}};
    mw_raycast_hit hit = {.struct_size = sizeof hit};
    attempt(mw_result_raycast_capsules(result, &ray, &hit, &error));
    attempt(mw_result_raycast_triangles(result, &ray, &hit, &error));
    for (uint32_t i = 0; result && i < result->socket_count; i++)
        exercise_check(mw_result_get_socket(result, result->sockets[i].joint));
    mw_crowd_destroy(crowd);
}

void play_asset(const mw_asset *asset, uint64_t choices) {
    player play = {.asset = asset, .info = mw_asset_get_info(asset), .random_state = choices};
    size_t pose_bytes = mw_pose_size_bytes(asset);
    void *memory[POSE_COUNT];
    for (uint32_t i = 0; i < POSE_COUNT; i++) {
        memory[i] = exercise_allocate(pose_bytes);
        demand(mw_pose_init(asset, memory[i], pose_bytes, &play.poses[i], &error));
    }
    if (play.info->clip_count) {
        step_through_clip(&play);
        blend_clips(&play);
        run_animator(&play);
    }
    solve_ik(&play);
    play_body(asset, play.poses[0], &uneven_root, below(&play, 1u << 16));
    if (play.info->lod_count) {
        uint32_t lod = below(&play, play.info->lod_count);
        skin_mesh(&play, lod);
        unpack_influences(&play, lod);
        play_on_gpu(asset, below(&play, 1u << 16));
        unpack_deformers(&play, lod);
    }
    run_crowd(&play);
    for (uint32_t i = 0; i < POSE_COUNT; i++)
        aligned_release(memory[i]);
}
