/* Channels that are rounded together make up for each other. */
#include "tests/support/test.h"
#include "tests/unit/bake/random_scene.h"
#include "tools/bake/character.h"
#include "tools/bake/clips/error_diffusion.h"
#include "tools/system/program_heap.h"

#include <string.h>

static double sum_squared_errors(const probe_set *probes, const segment_bytes *segment) {
    error_reading *readings = ARENA_NEW(probes->set->memory, error_reading, probes->count);
    meter_measure(probes->meter, segment, probes->blocks, probes->count, readings);
    double sum = 0;
    for (uint32_t i = 0; i < probes->count; i++)
        sum += (double)readings[i].error * readings[i].error;
    return sum;
}

/* The squared error with error diffusion, as a share of that without. Earlier channels get coarser
 * keys, which is how the search would spend the gain. */
static double compare_roundings(uint64_t seed) {
    scene source = random_scene(seed, 200, false);
    arena *memory = &source.memory;
    report log = report_create(program_arena());
    character baked;
    assert_true(
        character_bake(&source, &(bake_options){.tolerance_meters = 1e-4}, memory, &baked, &log));
    uint32_t interval_count = source.clips->frame_count - 1;
    channel_set set = channels_read(&baked.skeleton, source.clips, 0, interval_count,
                                    baked.who.base_pose, memory);
    error_meter meter = meter_create(&baked.who, 1, 0, 0, interval_count, memory);
    const coding **codings = ARENA_NEW(memory, const coding *, set.count);
    segment_bytes segments[3];
    for (int i = 0; i < 3; i++)
        segments[i] = segment_create(&set, memory);
    for (uint32_t i = 0; i < set.count; i++)
        codings[i] = channel_finest_coding(&set, &set.channels[i]);
    segment_write(&set, codings, &segments[0]);
    for (uint32_t i = 0; i < set.count; i++)
        codings[i] = channel_best_coding(&set, &set.channels[i], CURVE_EVERY_FRAME,
                                         i < 3 ? 1e5 : 1e8, HUGE_VAL);
    segment_write(&set, codings, &segments[1]);

    bool *is_probe = memset(ARENA_NEW(memory, bool, meter.block_count), true, meter.block_count);
    double *prices = ARENA_NEW(memory, double, meter.block_count);
    for (uint32_t i = 0; i < meter.block_count; i++)
        prices[i] = 1;
    probe_set probes = {.set = &set, .meter = &meter, .exact = &segments[0]};
    probes_choose(&probes, is_probe);
    error_diffusion diffusion = diffusion_create(&probes, codings, prices);
    diffusion_round(&diffusion, &set, codings);
    segment_write(&set, codings, &segments[2]);
    assert_int_equal(segments[2].size_bytes, segments[1].size_bytes);
    double share =
        sum_squared_errors(&probes, &segments[2]) / sum_squared_errors(&probes, &segments[1]);
    mw_asset_close(baked.asset);
    report_free(&log);
    scene_free(&source);
    return share;
}

static void the_same_bytes_give_less_error_at_the_skin(void **state) {
    (void)state;
    /* These seeds have noisy motion, no stepped keys, and several joints. */
    static const uint64_t seeds[] = {6, 11, 26, 31, 41};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        double share = compare_roundings(seeds[i]);
        require(share < 0.75, "seed %u keeps %g of its error", (unsigned)seeds[i], share);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_bytes_give_less_error_at_the_skin)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
