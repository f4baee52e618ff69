/* A character that is a larger copy of the library's plays a larger copy of its clips. */
#include "tests/support/counting_allocator.h"
#include "tests/support/library_rig.h"
#include "tests/support/rig_measure.h"
#include "tests/unit/runtime/refusal.h"
#include "tools/scene/space.h"

#include <marrow/blend.h>
#include <marrow/motion.h>

#define SCALE 1.5
#define CLIP_COUNT 2u

/* Its first joint stands that high, and its clips travel. The last is additive. */
static rig *draft(double height) {
    rig *made = rig_draft(&(rig_options){
        .seed = 3, .joint_count = 6, .point_count = 20, .clip_count = CLIP_COUNT, .extras = true});
    made->source.nodes[0].rest.translation.y = height;
    return made;
}

static rig *create_library(double height) {
    rig *made = draft(height);
    rig_bake_library(made);
    return made;
}

static void enlarge_lengths(scene *source) {
    scene_scale_lengths(source, SCALE);
}

static void enlarge_first(transform *local) {
    local->translation = vec3d_scale(local->translation, SCALE);
    local->scale = vec3d_scale(local->scale, SCALE);
}

/* As an artist would who only scales the whole. */
static void enlarge_root(scene *source) {
    enlarge_first(&source->nodes[0].rest);
    for (uint32_t i = 0; i < source->clip_count; i++) {
        const scene_track *track = &source->clips[i].tracks[0];
        assert_int_equal(track->node, 0);
        for (uint32_t frame = 0; frame < track->sample_count; frame++)
            enlarge_first(&track->samples[frame]);
    }
}

static void assert_plays_larger(void (*enlarge)(scene *source), float scale) {
    rig *library = create_library(2);
    rig *character = draft(2);
    scene *source = &character->source;
    enlarge(source);
    rig_bake(character);
    mw_asset *linked;
    assert_ok(mw_asset_link_scaled(character->asset, library->asset, scale, &linked, NULL));
    for (uint32_t i = 0; i < CLIP_COUNT; i++) {
        scene_clip clip = source->clips[i];
        *ARENA_PUSH(&source->memory, source->clips, source->clip_count) = clip;
        const mw_clip_info *scaled = mw_asset_get_clip(linked, CLIP_COUNT + i);
        assert_near(rig_measure_clip(character, linked, CLIP_COUNT + i), 0,
                    2 * mw_asset_get_info(linked)->tolerance_meters);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(scaled->travel.translation[axis],
                        SCALE * mw_asset_get_clip(library->asset, i)->travel.translation[axis],
                        1e-5);
            assert_true(scaled->bounds.max[axis] >
                        mw_asset_get_clip(linked, i)->bounds.max[axis] - 0.3f);
        }
    }
    mw_asset_close(linked);
    rig_destroy(character);
    rig_destroy(library);
}

static void the_hips_heights_give_the_scale_unless_the_caller_does(void **state) {
    (void)state;
    assert_plays_larger(enlarge_lengths, 0);
    assert_plays_larger(enlarge_lengths, SCALE);
    assert_plays_larger(enlarge_root, 0);
}

/* How far one clip has taken the root, and where adding another to the rest pose puts it. */
static void play(const mw_asset *asset, uint32_t first_clip, mw_motion *step, mw_transform *added) {
    size_t size_bytes = mw_pose_size_bytes(asset);
    char *memory = malloc(2 * size_bytes);
    mw_pose *poses[2];
    for (size_t i = 0; i < 2; i++)
        assert_ok(mw_pose_init(asset, memory + i * size_bytes, size_bytes, &poses[i], NULL));
    assert_ok(
        mw_step_get_motion(asset, &(mw_step){.clip = first_clip, .to_seconds = 0.4}, step, NULL));
    mw_clip_moment moment = {.clip = first_clip + 1, .weight = 1, .time_seconds = 0.3};
    assert_ok(mw_pose_add_clip(poses[0], &moment, NULL, poses[1], NULL));
    assert_ok(mw_pose_get_local(poses[0], 0, added, NULL));
    free(memory);
}

static void root_motion_and_additive_clips_scale_too(void **state) {
    (void)state;
    rig *library = create_library(2);
    rig *characters[] = {draft(2), draft(2)};
    enlarge_lengths(&characters[1]->source);
    mw_motion steps[2];
    mw_transform added[2];
    for (int i = 0; i < 2; i++) {
        mw_asset *linked;
        rig_bake(characters[i]);
        assert_ok(mw_asset_link_scaled(characters[i]->asset, library->asset, 0, &linked, NULL));
        play(linked, CLIP_COUNT, &steps[i], &added[i]);
        mw_asset_close(linked);
        rig_destroy(characters[i]);
    }
    assert_true(fabsf(steps[0].translation[0]) + fabsf(steps[0].translation[2]) > 0.01f);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(steps[1].translation[axis], SCALE * steps[0].translation[axis], 1e-5);
        assert_near(added[1].translation[axis], SCALE * added[0].translation[axis], 1e-5);
    }
    rig_destroy(library);
}

static void a_scale_that_is_bad_or_cannot_be_measured_is_refused(void **state) {
    (void)state;
    rig *library = create_library(2);
    rig *sunken = draft(-2);
    rig_bake(sunken);
    mw_asset *linked;
    const float scales[] = {-1, NAN, INFINITY, 1e-9f};
    for (size_t i = 0; i < COUNT_OF(scales); i++)
        assert_refused(
            mw_asset_link_scaled(sunken->asset, library->asset, scales[i], &linked, &error),
            "the scale is");
    assert_refused(mw_asset_link_scaled(NULL, library->asset, 1, &linked, &error), "NULL");
    assert_refused(mw_asset_link_scaled(sunken->asset, library->asset, 1, NULL, &error), "NULL");
    assert_fails(mw_asset_link_scaled(sunken->asset, library->asset, 0, &linked, &error),
                 MW_ERROR_MISMATCH, "pass one");
    assert_null(linked);
    rig_destroy(sunken);
    rig_destroy(library);
}

static void each_refused_allocation_gives_an_error_and_leaks_nothing(void **state) {
    (void)state;
    rig *library = create_library(2);
    rig *made = draft(3);
    rig_bake(made);
    counting_allocator counter;
    size_t refused = 0;
    do {
        counting_allocator_init(&counter, ++refused);
        mw_asset_options options = {.struct_size = sizeof options, .allocator = &counter.allocator};
        mw_asset *character;
        mw_asset *linked = NULL;
        mw_status status = mw_asset_open_memory(made->file.bytes, made->file.size_bytes, &options,
                                                &character, NULL);
        if (status == MW_OK)
            status = mw_asset_link_scaled(character, library->asset, 0, &linked, NULL);
        assert_int_equal(status, counting_allocator_refused(&counter) ? MW_ERROR_MEMORY : MW_OK);
        mw_asset_close(linked);
        mw_asset_close(character);
        assert_all_released(&counter);
    } while (counting_allocator_refused(&counter));
    rig_destroy(made);
    rig_destroy(library);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hips_heights_give_the_scale_unless_the_caller_does),
        cmocka_unit_test(root_motion_and_additive_clips_scale_too),
        cmocka_unit_test(a_scale_that_is_bad_or_cannot_be_measured_is_refused),
        cmocka_unit_test(each_refused_allocation_gives_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
