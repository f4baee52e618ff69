/* Usage: bench_body FILE [PELVIS HIP KNEE ANKLE HIP KNEE ANKLE]
 * Prints how well a baked file's capsules agree with its triangles, over three views of its rest
 * pose. Then what hit tests, springs and, given those joints, foot planting cost, against skinning
 * its positions and normals once. */
#include <marrow/plant.h>
#include <marrow/raycast.h>
#include <marrow/spring.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define GRID 100
#define ROUNDS 15
#define CALLS 200

typedef struct subject {
    mw_asset *asset;
    mw_pose *pose;
    mw_skin_options skin;
    mw_skinned_positions positions;
    mw_ray ray;
    mw_raycast_hit exact;
    mw_raycast_hit rough;
    mw_spring_options springs;
    mw_plant_options feet;
} subject;

static mw_error error;

static void check(mw_status status) {
    if (status == MW_OK)
        return;
    fprintf(stderr, "bench_body: %s\n", error.message);
    exit(1);
}

static void skin(subject *it) {
    check(mw_skin(it->pose, &it->skin, &error));
}

static void cast_at_capsules(subject *it) {
    check(mw_pose_raycast_capsules(it->pose, &it->ray, &it->rough, &error));
}

static void cast_at_triangles(subject *it) {
    check(mw_raycast_triangles(it->asset, &it->positions, &it->ray, &it->exact, &error));
}

static void swing(subject *it) {
    check(mw_pose_set_rest(it->pose, &error));
    check(mw_pose_update_springs(it->pose, &it->springs, NULL, 1, &error));
}

static void plant(subject *it) {
    check(mw_pose_set_rest(it->pose, &error));
    check(mw_pose_plant_feet(it->pose, &it->feet, NULL, 1, &error));
}

static bool find_ground(void *context, const float point[3], float *height) {
    (void)context;
    *height = 0.2f * (point[0] + point[2]);
    return true;
}

/* The quickest round's. */
static double microseconds(void (*work)(subject *), subject *it) {
    double least = HUGE_VAL;
    for (int round = 0; round < ROUNDS; round++) {
        clock_t start = clock();
        for (int i = 0; i < CALLS; i++)
            work(it);
        least = fmin(least, 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / CALLS);
    }
    return least;
}

static bool are_neighbours(const mw_asset *asset, uint32_t a, uint32_t b) {
    return a == b || mw_asset_get_joint(asset, a)->parent == b ||
           mw_asset_get_joint(asset, b)->parent == a;
}

/* From the front, the side and between them, with Y up. */
static void compare(subject *it) {
    mw_bounds box = mw_asset_get_info(it->asset)->rest_bounds;
    float size = 1.1f * fmaxf(box.max[0] - box.min[0], box.max[1] - box.min[1]);
    double counts[2][2] = {{0}};
    double agreed = 0;
    for (int view = 0; view < 3; view++)
        for (int i = 0; i < GRID * GRID; i++) {
            float sine = sinf(0.7854f * (float)view);
            float cosine = cosf(0.7854f * (float)view);
            int row = i / GRID;
            float across = size * ((float)(i % GRID) / GRID - 0.5f);
            it->ray = (mw_ray){.struct_size = sizeof it->ray,
                               .origin = {across * cosine + size * sine,
                                          box.min[1] + size * (float)row / GRID,
                                          size * cosine - across * sine},
                               .direction = {-sine, 0, -cosine}};
            cast_at_triangles(it);
            cast_at_capsules(it);
            counts[it->exact.joint != MW_NONE][it->rough.joint != MW_NONE]++;
            if (it->exact.joint != MW_NONE && it->rough.joint != MW_NONE)
                agreed += are_neighbours(it->asset, it->exact.joint, it->rough.joint);
        }
    printf("%u capsules find %.0f%% of hits; %.0f%% of theirs are false; %.0f%% of the true ones "
           "name the joint or its neighbour\n",
           mw_asset_count_capsules(it->asset), 100 * counts[1][1] / (counts[1][1] + counts[1][0]),
           100 * counts[0][1] / (counts[1][1] + counts[0][1]), 100 * agreed / counts[1][1]);
}

static void print_costs(subject *it, char **joints) {
    double unit = microseconds(skin, it);
    printf("skinning: %.1f us. Against that:\n", unit);
    printf("  capsules  %.2f\n", microseconds(cast_at_capsules, it) / unit);
    printf("  triangles %.2f\n", microseconds(cast_at_triangles, it) / unit);
    if (it->springs.state_bytes)
        printf("  springs   %.2f, with a state of %zu bytes\n", microseconds(swing, it) / unit,
               it->springs.state_bytes);
    if (!*joints)
        return;
    mw_plant_state state = {0};
    it->feet = (mw_plant_options){.struct_size = sizeof it->feet,
                                  .pelvis_joint = mw_asset_find_joint(it->asset, joints[0]),
                                  .find_ground = find_ground,
                                  .state = &state,
                                  .seconds = 1.0 / 60};
    for (int i = 0; i < 2; i++)
        it->feet.legs[i] = (mw_leg){mw_asset_find_joint(it->asset, joints[3 * i + 1]),
                                    mw_asset_find_joint(it->asset, joints[3 * i + 2]),
                                    mw_asset_find_joint(it->asset, joints[3 * i + 3]), MW_NONE};
    printf("  planting  %.2f\n", microseconds(plant, it) / unit);
    it->feet.state = NULL;
}

int main(int count, char **words) {
    if (count != 2 && count != 9) {
        fputs("usage: bench_body FILE [PELVIS HIP KNEE ANKLE HIP KNEE ANKLE]\n", stderr);
        return 2;
    }
    static subject it = {.skin.struct_size = sizeof it.skin,
                         .exact.struct_size = sizeof it.exact,
                         .rough.struct_size = sizeof it.rough};
    check(mw_asset_open_file(words[1], NULL, &it.asset, &error));
    size_t pose_bytes = mw_pose_size_bytes(it.asset);
    check(mw_pose_init(it.asset, malloc(pose_bytes), pose_bytes, &it.pose, &error));
    check(mw_pose_compute(it.pose, 0, NULL, &error));
    mw_bounds bounds;
    check(mw_pose_compute_bounds(it.pose, &bounds, &error));
    uint32_t stride = mw_layout_size_bytes(MW_LAYOUT_POSITION_NORMAL);
    size_t size_bytes = (size_t)mw_asset_get_lod(it.asset, 0)->vertex_count * stride;
    check(mw_skin_options_set_layout(&it.skin, MW_LAYOUT_POSITION_NORMAL, malloc(size_bytes),
                                     size_bytes, 0, &error));
    skin(&it);
    it.positions = (mw_skinned_positions){.struct_size = sizeof it.positions,
                                          .data = it.skin.positions.data,
                                          .size_bytes = size_bytes,
                                          .stride_bytes = stride,
                                          .bounds = &bounds};
    size_t state_bytes = mw_spring_state_size_bytes(it.asset);
    it.springs = (mw_spring_options){.struct_size = sizeof it.springs,
                                     .seconds = 1.0 / 60,
                                     .state = calloc(1, state_bytes + 1),
                                     .state_bytes = state_bytes,
                                     .wind = {1, 0, 0}};
    compare(&it);
    it.positions.bounds = NULL;
    print_costs(&it, words + 2);
    return 0;
}
