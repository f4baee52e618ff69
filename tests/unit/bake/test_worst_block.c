/* The baker's short cuts give what visiting every vertex on every frame would. */
#include "tests/support/test.h"
#include "tests/unit/bake/random_scene.h"
#include "tools/bake/character.h"
#include "tools/bake/clips/search.h"
#include "tools/bake/error/worst_block.h"
#include "tools/bake/mesh/weight_sensitivity.h"
#include "tools/system/program_heap.h"

#define SEED_COUNT 48u
#define POINT_COUNT 600u

typedef struct trial {
    scene source;
    character baked;
    error_meter meter;
    segment_bytes segment;
    error_reading found; /* by the search */
    float **errors;      /* per frame, per block: of the runtime against the plain evaluator */
    double largest_coordinate;
} trial;

static void measure_plainly(trial *test, uint32_t frame, scene_pose *pose) {
    arena *memory = &test->source.memory;
    scene_pose_set_frame(pose, &test->source.clips[0], frame);
    vec3d **points = ARENA_NEW(memory, vec3d *, test->source.mesh_count);
    for (uint32_t i = 0; i < test->source.mesh_count; i++) {
        points[i] = ARENA_NEW(memory, vec3d, test->source.meshes[i].point_count);
        scene_skin_points(pose, &test->source.meshes[i], points[i]);
    }
    meter_pose(&test->meter, &test->segment, frame, 0);
    test->errors[frame] = ARENA_NEW(memory, float, test->meter.block_count);
    for (uint32_t block = 0; block < test->meter.block_count; block++) {
        const meter_block *own = &test->meter.blocks[block];
        block_points played;
        block_points exact;
        for (uint32_t i = 0; i < MWF_LANES * 3; i++) {
            float *coordinate = &exact[i / 3][i % 3];
            if (own->is_socket) {
                *coordinate = (*meter_reference(&test->meter, block, frame, NULL))[i / 3][i % 3];
            } else {
                point_origin origin = test->baked.who.origins[block * MWF_LANES + i / 3];
                *coordinate = (float)points[origin.mesh][origin.point].at[i % 3];
            }
            test->largest_coordinate = fmax(test->largest_coordinate, fabsf(*coordinate));
        }
        meter_skin(&test->meter, &block, 1, &played);
        test->errors[frame][block] = sqrtf(block_squared_distance(&played, &exact));
    }
}

/* Tolerances run from where rounding is most of the error to where it is none, and clips are
 * compressed both more and less than the mesh. */
static void start_trial(trial *test, uint64_t seed, bool dual_quaternions) {
    *test = (trial){.source = random_scene(seed, POINT_COUNT, dual_quaternions)};
    arena *memory = &test->source.memory;
    report log = report_create(program_arena());
    bake_options options = {.tolerance_meters = pow(10, -2 - (double)(seed % 5))};
    assert_true(character_bake(&test->source, &options, memory, &test->baked, &log));
    report_free(&log);
    const scene_clip *clip = &test->source.clips[0];
    channel_set set = channels_read(&test->baked.skeleton, clip, 0, clip->frame_count - 1,
                                    test->baked.who.base_pose, memory);
    test->meter = meter_create(&test->baked.who, 1, 0, 0, clip->frame_count - 1, memory);
    double shares[] = {1, 0.01, 1, 30};
    test->segment = search_segment(&set, &test->meter,
                                   options.tolerance_meters * shares[seed / 5 % 4], &test->found);
    test->errors = ARENA_NEW(memory, float *, clip->frame_count);
    scene_pose pose = scene_pose_create(&test->source, memory);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++)
        measure_plainly(test, frame, &pose);
}

static void end_trial(trial *test) {
    mw_asset_close(test->baked.asset);
    scene_free(&test->source);
}

typedef struct leaf_counts {
    uint32_t blocks;
    uint32_t ruled_out;
} leaf_counts;

static float check_cluster(const trial *test, const cluster *vertices, uint32_t frame,
                           leaf_counts *counts) {
    double bound = cluster_bound_error(&test->meter.posed->frame, vertices);
    float worst = 0;
    for (uint32_t i = 0; i < (vertices->parts[0] ? 2 : vertices->block_count); i++)
        worst =
            fmaxf(worst, vertices->parts[0] ? check_cluster(test, vertices->parts[i], frame, counts)
                                            : test->errors[frame][vertices->blocks[i]]);
    require(worst <= bound, "a cluster is %g off, past its bound of %g", worst, bound);
    if (!vertices->parts[0]) {
        counts->blocks += vertices->block_count;
        counts->ruled_out += bound < test->found.error ? vertices->block_count : 0;
    }
    return worst;
}

static void no_vertex_is_further_off_than_its_clusters_say(void **state) {
    (void)state;
    leaf_counts counts = {0};
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        trial test;
        start_trial(&test, seed, false);
        meter_subject *who = test.meter.posed;
        for (uint32_t frame = 0; frame < test.meter.frame_count; frame++) {
            meter_pose(&test.meter, &test.segment, frame, 0);
            pose_error_set_source(&who->frame, who->meshes[frame]);
            pose_error_set_played(&who->frame, who->meshes[frame], who->pose);
            uint32_t before = counts.blocks;
            for (uint32_t i = 0; i < test.baked.who.clusters.root_count; i++)
                check_cluster(&test, test.baked.who.clusters.roots[i], frame, &counts);
            assert_int_equal(counts.blocks - before, who->first_socket);
        }
        end_trial(&test);
    }
    /* These points are scattered, with random weights; a surface does far better. */
    require(counts.ruled_out > counts.blocks / 10, "the bounds rule out only %u of %u blocks",
            counts.ruled_out, counts.blocks);
}

static void assert_same_reading(error_reading a, error_reading b) {
    require(a.error == b.error && a.block == b.block && a.frame == b.frame,
            "%g in block %u on frame %u is not %g in block %u on frame %u", a.error, a.block,
            a.frame, b.error, b.block, b.frame);
}

static void the_worst_block_is_the_one_that_measuring_everything_finds(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        trial test;
        start_trial(&test, seed + SEED_COUNT, seed % 7 == 3);
        error_meter *meter = &test.meter;
        error_reading worst = {0};
        error_reading *expected = ARENA_NEW(meter->memory, error_reading, meter->group_count);
        error_reading *found = ARENA_NEW(meter->memory, error_reading, meter->group_count);
        bool *is_left_out = ARENA_NEW(meter->memory, bool, meter->block_count);
        for (uint32_t block = 0; block < meter->block_count; block++)
            for (uint32_t frame = 0; frame < meter->frame_count; frame++) {
                error_reading reading = {test.errors[frame][block], block, frame};
                error_reading *of_group = &expected[meter->blocks[block].group];
                is_left_out[block] = block % 5 == 1;
                worst = reading.error > worst.error ? reading : worst;
                if (!is_left_out[block] && reading.error > of_group->error)
                    *of_group = reading;
            }
        assert_true(test.found.error == worst.error);
        assert_same_reading(
            worst_block_find(meter, &test.segment, meter->frame_count, reading_threshold(0)),
            worst);
        worst_block_per_group(meter, &test.segment, is_left_out, found);
        for (uint32_t group = 0; group < meter->group_count; group++)
            assert_same_reading(found[group], expected[group]);
        assert_near(largest_source_coordinate(meter), test.largest_coordinate,
                    1e-6 * test.largest_coordinate);
        end_trial(&test);
    }
}

static void a_weights_sensitivity_is_the_largest_in_any_pose(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        scene source = random_scene(seed, POINT_COUNT, false);
        bound_model baked = mesh_bind(&source, 1e-4, &source.memory);
        sensitivity_query queries[POINT_COUNT];
        double squares[POINT_COUNT] = {0};
        for (uint32_t i = 0; i < POINT_COUNT; i++)
            queries[i] =
                (sensitivity_query){baked.meshes[0].positions[i],
                                    {i % 2 % baked.binding_count, i % 3 % baked.binding_count},
                                    &squares[i]};
        weight_sensitivity_measure(&baked, queries, POINT_COUNT);
        affine *palette = ARENA_NEW(&source.memory, affine, baked.binding_count);
        scene_pose pose = scene_pose_create(&source, &source.memory);
        double longest[POINT_COUNT] = {0};
        for (scene_walk walk = {0}; scene_pose_next(&pose, &walk);) {
            mesh_pose_palette(&baked, &pose, palette);
            for (uint32_t i = 0; i < POINT_COUNT; i++) {
                vec3d point = baked.meshes[0].positions[i];
                vec3d first = affine_point(&palette[i % 2 % baked.binding_count], point);
                vec3d second = affine_point(&palette[i % 3 % baked.binding_count], point);
                longest[i] = fmax(longest[i], vec3d_distance(first, second));
            }
        }
        for (uint32_t i = 0; i < POINT_COUNT; i++)
            assert_near(sqrt(squares[i]), longest[i], 1e-7);
        scene_free(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_vertex_is_further_off_than_its_clusters_say),
        cmocka_unit_test(the_worst_block_is_the_one_that_measuring_everything_finds),
        cmocka_unit_test(a_weights_sensitivity_is_the_largest_in_any_pose)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
