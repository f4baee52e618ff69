/* What four faces cost a shared crowd: as presets, and as edits, which turn sharing off. The faces
 * weigh the same morphs, so each is as much work to skin. It runs on one thread. */
#include "tests/bench/crowd_bench.h"

#define COUNT 2400u
#define FACE_MORPHS 4u
#define FRAMES 10u
#define ROUNDS 31u

typedef struct face {
    mw_morph_weight weights[FACE_MORPHS];
    uint32_t count;
} face;

static const struct {
    const char *name;
    uint32_t face_count;
    bool uses_edits;
} ways[] = {{"one preset", 1, false}, {"four presets", 4, false}, {"four edits", 4, true}};
#define WAY_COUNT (sizeof ways / sizeof *ways)

static void make_face(const mw_edit *edit) {
    const face *wanted = edit->input;
    mw_pose_apply_preset(edit->pose, wanted->weights, wanted->count, NULL);
}

static mw_crowd *make_town(const subject *opened, size_t way, uint32_t lod) {
    static mw_instance instances[COUNT];
    mw_crowd *crowd =
        populate(opened, (mw_crowd_options){.capacity = COUNT, .max_preset_morphs = FACE_MORPHS},
                 (mw_instance_options){.detail = {.lod = lod, .is_shared = 1}}, instances);
    for (uint32_t i = 0; i < COUNT; i++) {
        face own = {0};
        for (; own.count < FACE_MORPHS && mw_asset_get_morph(opened->asset, own.count); own.count++)
            own.weights[own.count] =
                (mw_morph_weight){own.count, 0.2f * (float)(1 + i % ways[way].face_count)};
        if (ways[way].uses_edits)
            CHECK(mw_crowd_set_edit(crowd, instances[i], MW_EDIT_LOCAL, make_face, &own, sizeof own,
                                    &error));
        else
            CHECK(mw_crowd_set_preset(crowd, instances[i], own.weights, own.count, &error));
    }
    return crowd;
}

static double time_frame_ms(mw_crowd *crowd) {
    double start = mw_clock_seconds();
    for (uint32_t frame = 0; frame < FRAMES; frame++)
        CHECK(mw_crowd_update(crowd, STEP_SECONDS, &error));
    return (mw_clock_seconds() - start) * 1e3 / FRAMES;
}

static void compare(const subject *opened, uint32_t lod) {
    mw_crowd *crowds[WAY_COUNT];
    for (size_t way = 0; way < WAY_COUNT; way++) {
        crowds[way] = make_town(opened, way, lod);
        time_frame_ms(crowds[way]);
    }
    double times[WAY_COUNT][ROUNDS];
    double ratios[WAY_COUNT][ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++)
        for (size_t way = 0; way < WAY_COUNT; way++) {
            times[way][round] = time_frame_ms(crowds[way]);
            ratios[way][round] = times[way][round] / times[0][round];
        }
    for (size_t way = 0; way < WAY_COUNT; way++) {
        printf("%3u  %-12s %8.3f %7.2f\n", lod, ways[way].name, median_of(times[way], ROUNDS),
               median_of(ratios[way], ROUNDS));
        mw_crowd_destroy(crowds[way]);
    }
}

int main(int argc, char **argv) {
    subject opened = open_subject(argc, argv);
    if (!mw_asset_get_morph(opened.asset, 0))
        give_up("the file has no morphs");
    printf("%u characters; medians of %u interleaved rounds of %u frames\n\n", COUNT, ROUNDS,
           FRAMES);
    printf("LOD  faces              ms   ratio\n");
    for (uint32_t lod = 0; mw_asset_get_lod(opened.asset, lod); lod++)
        compare(&opened, lod);
    close_subject(&opened);
    return 0;
}
