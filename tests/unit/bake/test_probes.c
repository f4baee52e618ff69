/* The short cuts by which the search measures its probes, against posing and skinning plainly. */
#include "tests/support/test.h"
#include "tests/unit/bake/random_scene.h"
#include "tools/bake/character.h"
#include "tools/bake/clips/probes.h"
#include "tools/bake/clips/search.h"
#include "tools/system/program_heap.h"

#include <string.h>

#define FRAME 1u
#define POINT_COUNT 300u

typedef struct trial {
    scene source;
    character baked;
    channel_set set;
    error_meter meter;
    segment_bytes exact;
} trial;

static void start_trial(trial *test, uint64_t seed, bool dual_quaternions) {
    *test = (trial){.source = random_scene(seed, POINT_COUNT, dual_quaternions)};
    arena *memory = &test->source.memory;
    report log = report_create(program_arena());
    assert_true(character_bake(&test->source, &(bake_options){0}, memory, &test->baked, &log));
    report_free(&log);
    uint32_t interval_count = test->source.clips->frame_count - 1;
    test->set = channels_read(&test->baked.skeleton, test->source.clips, 0, interval_count,
                              test->baked.who.base_pose, memory);
    test->meter = meter_create(&test->baked.who, 1, 0, 0, interval_count, memory);
    test->exact = search_finest(&test->set);
}

static block_points *skin_plainly(trial *test) {
    uint32_t count = test->baked.asset->lods[0].block_count;
    block_points *points = ARENA_NEW(&test->source.memory, block_points, count);
    mw_pose_compute(test->meter.posed->pose, 0, NULL, NULL);
    mw_skin_positions(test->meter.posed->pose, 0, count, points[0]);
    return points;
}

static void a_block_skinned_with_only_its_own_shapes_gets_the_same_bits(void **state) {
    (void)state;
    uint32_t morphed_count = 0;
    for (uint64_t seed = 0; seed < 8; seed++) {
        trial test;
        start_trial(&test, seed, seed % 2);
        uint32_t count = test.baked.asset->lods[0].block_count;
        uint32_t *blocks = ARENA_NEW(&test.source.memory, uint32_t, count);
        block_points *points = ARENA_NEW(&test.source.memory, block_points, count);
        for (uint32_t i = 0; i < count; i++)
            blocks[i] = i;
        meter_pose(&test.meter, &test.exact, FRAME, 0);
        morphed_count += test.meter.posed->job.morph_weights != NULL;
        meter_skin(&test.meter, blocks, count, points);
        assert_memory_equal(points, skin_plainly(&test), count * sizeof *points);
        scene_free(&test.source);
    }
    assert_true(morphed_count > 0);
}

/* Changes the pose by the search's own nudge, and gives its size. */
static double nudge(trial *test, const channel *target) {
    float *slots = test->meter.posed->pose->slots;
    if (!target->is_rotation) {
        double amount = 0.25 * (1 + fabs(target->values[FRAME]));
        slots[target->slot] += (float)amount;
        return amount;
    }
    uint32_t part = target->slot % MWF_POSE_BLOCK_SLOTS / MWF_LANES - MWF_ROTATION;
    quatd base;
    for (uint32_t i = 0; i < 4; i++)
        base.at[i] = test->baked.who.base_pose[target->slot + (i - part) * MWF_LANES];
    quatd turned = quatd_multiply(base, channels_turn(&test->set, target->slot, FRAME, 0.01));
    for (uint32_t i = 0; i < 4; i++)
        slots[target->slot + (i - part) * MWF_LANES] = (float)turned.at[i];
    return 0.01;
}

static double find_sensitivity(const probe_channels *moving, uint32_t channel_index) {
    for (uint32_t i = 0; i < moving->count; i++)
        if (moving->sensitivities[i].channel == channel_index)
            return sqrtf(moving->sensitivities[i].squared);
    return 0;
}

static void a_sensitivity_is_how_far_nudging_the_channel_moves_the_block(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 8; seed++) {
        trial test;
        start_trial(&test, seed, false);
        arena *memory = &test.source.memory;
        bool *is_probe = ARENA_NEW(memory, bool, test.meter.block_count);
        memset(is_probe, true, test.baked.asset->lods[0].block_count);
        probe_set probes = {.memory = arena_beside(memory), .set = &test.set, .meter = &test.meter};
        probes_choose(&probes, is_probe);
        probes_measure_frame(&probes, &test.exact, FRAME);
        block_points *still = skin_plainly(&test);
        for (uint32_t i = 0; i < test.set.count; i++) {
            meter_pose(&test.meter, &test.exact, FRAME, 0);
            double amount = nudge(&test, &test.set.channels[i]);
            block_points *moved = skin_plainly(&test);
            for (uint32_t k = 0; k < probes.count; k++) {
                double expected = sqrtf(block_squared_distance(&still[k], &moved[k])) / amount;
                assert_true(fabs(find_sensitivity(&probes.channels[k], i) - expected) <
                            0.001 * (1 + expected));
            }
        }
        arena_free(&probes.memory);
        scene_free(&test.source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_skinned_with_only_its_own_shapes_gets_the_same_bits),
        cmocka_unit_test(a_sensitivity_is_how_far_nudging_the_channel_moves_the_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
