/* Clip libraries. Characters with one seed share their joints' rest poses and tracks. */
#include "runtime/asset/asset.h"
#include "tests/support/counting_allocator.h"
#include "tests/unit/recipe/fixture.h"
#include "tools/bake/library/library.h"
#include "tools/system/program_heap.h"
#include "tools/verify/library.h"

static const rig_options usual = {.seed = 3, .clip_count = 2, .morph_count = 2, .uv_set_count = 1};

/* Its clips turn every joint but move only joint0, and hold the others at their usual lengths. Its
 * own bones are `stretch` times as long as those. */
static rig *draft_actor(rig_options options, double stretch) {
    rig *made = draft(options);
    scene *source = &made->source;
    for (uint32_t c = 0; c < source->clip_count; c++)
        for (uint32_t t = 0; t < source->clips[c].track_count; t++) {
            scene_track *track = &source->clips[c].tracks[t];
            for (uint32_t i = 0; track->node && i < track->sample_count; i++)
                track->samples[i].translation = source->nodes[track->node].rest.translation;
        }
    for (uint32_t c = 0; c < source->clip_count; c++)
        for (uint32_t i = 0; i < source->clips[c].morph_track_count * 20; i++)
            source->clips[c].morph_tracks[i / 20].samples[i % 20] = sin(0.1 * i + c);
    for (uint32_t i = 1; i < source->node_count; i++)
        source->nodes[i].rest.translation = vec3d_scale(source->nodes[i].rest.translation, stretch);
    return made;
}

/* Bakes the first `clip_count` of its clips into the character, and leaves them all in the scene.
 */
static rig *bake_actor(rig *made, uint32_t clip_count) {
    uint32_t all = made->source.clip_count;
    made->source.clip_count = clip_count;
    rig_bake(made);
    made->source.clip_count = all;
    return made;
}

/* Into the first actor's `file` and `asset`. The actors' scenes are changed. */
static bool try_library(rig **actors, uint32_t count, bool takes_clip_lengths) {
    static const char *const names[] = {"first", "second"};
    arena memory = program_arena();
    scene *scenes = ARENA_NEW(&memory, scene, count);
    for (uint32_t i = 0; i < count; i++)
        scenes[i] = actors[i]->source;
    rig *home = actors[0];
    bool ok = library_bake(&(library_characters){count, scenes, names, takes_clip_lengths},
                           &home->bake, &memory, &home->file, &home->log);
    for (uint32_t i = 0; i < count; i++)
        actors[i]->source = scenes[i];
    arena_absorb(&home->source.memory, &memory);
    home->asset = ok ? rig_open(home, MW_ISA_AUTO) : NULL;
    return ok;
}

static rig *make_library(rig *first, rig *second, bool takes_clip_lengths) {
    require(try_library((rig *[]){first, second}, second ? 2 : 1, takes_clip_lengths), "%s",
            report_find(&first->log, REPORT_ERROR, ""));
    if (second)
        rig_destroy(second);
    return first;
}

static mw_asset *link_to(const mw_asset *character, const rig *library) {
    mw_asset *linked;
    mw_error error;
    require(mw_asset_link(character, library->asset, &linked, &error) == MW_OK, "%s",
            error.message);
    return linked;
}

/* `clip` of `linked` is `expected`, a clip of the actor's scene, on every frame. */
static void assert_plays(rig *actor, const mw_asset *linked, uint32_t clip,
                         const scene_clip *expected) {
    const rig_vertex *origins = rig_vertices(actor, 0);
    for (uint32_t frame = 0; frame < expected->frame_count; frame++) {
        const vec3d *points = source_points(actor, expected, frame);
        const skinned_vertex *vertices = skin_clip(actor, linked, clip, frame / 30.0);
        for (uint32_t i = 0; i < mw_asset_get_lod(linked, 0)->vertex_count; i++)
            assert_near(
                vec3d_distance(vec3d_from_floats(vertices[i].position), points[origins[i].point]),
                0, mw_asset_get_info(actor->asset)->tolerance_meters);
    }
}

static void use_own_lengths(rig *actor) {
    for (uint32_t c = 0; c < actor->source.clip_count; c++)
        for (uint32_t t = 0; t < actor->source.clips[c].track_count; t++) {
            scene_track *track = &actor->source.clips[c].tracks[t];
            for (uint32_t i = 0; track->node && i < track->sample_count; i++)
                track->samples[i].translation = actor->source.nodes[track->node].rest.translation;
        }
}

static void each_listed_character_plays_within_the_bound_with_its_own_bone_lengths(void **state) {
    (void)state;
    rig_options larger = usual;
    larger.joint_count = 27;
    larger.morph_count = 3;
    rig *library = make_library(draft_actor(usual, 1), draft_actor(larger, 1.4), false);
    const mw_asset_info *info = mw_asset_get_info(library->asset);
    assert_true(info->joint_count == 27 && info->morph_count == 3 && info->mesh_count == 0);
    for (int i = 0; i < 2; i++) {
        rig *actor = bake_actor(draft_actor(i ? larger : usual, i ? 1.4 : 1), 0);
        mw_asset *linked = link_to(actor->asset, library);
        use_own_lengths(actor);
        for (uint32_t clip = 0; clip < 2; clip++)
            assert_plays(actor, linked, clip, &actor->source.clips[clip]);
        mw_asset_close(linked);
        rig_destroy(actor);
    }
    rig_destroy(library);
}

static void a_library_can_impose_the_clips_bone_lengths(void **state) {
    (void)state;
    rig *library = make_library(draft_actor(usual, 1.4), NULL, true);
    rig *actor = bake_actor(draft_actor(usual, 1.4), 0);
    mw_asset *linked = link_to(actor->asset, library);
    assert_plays(actor, linked, 1, &actor->source.clips[1]);
    mw_asset_close(linked);
    rig_destroy(actor);
    rig_destroy(library);
}

static void a_bone_that_a_clip_moves_follows_the_clip(void **state) {
    (void)state;
    rig *actors[2];
    for (int i = 0; i < 2; i++) {
        actors[i] = draft(usual);
        actors[i]->source.nodes[3].rest.translation.x += 0.2;
    }
    rig *library = make_library(actors[0], NULL, false);
    mw_asset *linked = link_to(bake_actor(actors[1], 0)->asset, library);
    assert_plays(actors[1], linked, 0, actors[1]->source.clips);
    mw_asset_close(linked);
    rig_destroy(actors[1]);
    rig_destroy(library);
}

/* The two hang from different parents, and only the second's translation is animated. */
static rig *draft_with_namesakes(void) {
    rig *made = draft_actor(usual, 1);
    scene *source = &made->source;
    source->nodes[4].name = source->nodes[2].name;
    for (uint32_t t = 0; t < source->clips[0].track_count; t++) {
        scene_track *track = &source->clips[0].tracks[t];
        for (uint32_t i = 0; track->node == 4 && i < track->sample_count; i++)
            track->samples[i].translation.x += 0.01 * i;
    }
    return made;
}

static void a_joint_keeps_its_motion_beside_a_still_one_of_the_same_name(void **state) {
    (void)state;
    rig *library = make_library(draft_with_namesakes(), NULL, false);
    rig *actor = bake_actor(draft_with_namesakes(), 0);
    mw_asset *linked = link_to(actor->asset, library);
    assert_plays(actor, linked, 0, &actor->source.clips[0]);
    mw_asset_close(linked);
    rig_destroy(actor);
    rig_destroy(library);
}

/* A NULL `cause` expects a pass. */
static void assert_verdict(const rig *library, rig *actor, bool takes_clip_lengths,
                           const char *cause) {
    assert_int_equal(
        verify_prepare_library(library->asset, takes_clip_lengths, &actor->source, &actor->log),
        !cause);
    assert_true(!cause || report_find(&actor->log, REPORT_ERROR, cause));
    rig_destroy(actor);
}

static rig *draft_with_still_morphs(void) {
    rig *made = draft_actor(usual, 1);
    for (uint32_t c = 0; c < made->source.clip_count; c++)
        made->source.clips[c].morph_track_count = 0;
    return made;
}

static void verifying_notices_a_library_that_leaves_out_a_motion(void **state) {
    (void)state;
    rig *library = make_library(draft_with_still_morphs(), NULL, false);
    assert_verdict(library, draft_with_still_morphs(), false, NULL);
    assert_verdict(library, draft_with_still_morphs(), true, "translation of");
    assert_verdict(library, draft(usual), false, "translation of");
    assert_verdict(library, draft_actor(usual, 1), false, "weight of");
    rig *swelling = draft_with_still_morphs();
    swelling->source.clips[0].tracks[3].samples[0].scale.y = 2;
    assert_verdict(library, swelling, false, "scale of");
    rig_destroy(library);
}

static void linking_again_adds_clips_after_the_earlier_ones_with_their_extras(void **state) {
    (void)state;
    rig *second = draft_actor(usual, 1);
    apply_recipe(second, "{'clips': {'nod': {'take': 'clip1', 'events': {'tap': [6]}, "
                         "'additive': {'frame': 6}}}}");
    rig *libraries[] = {make_library(draft_actor(usual, 1), NULL, false),
                        make_library(second, NULL, false)};
    rig *actor = bake_actor(draft_actor(usual, 1), 1);
    mw_asset *once = link_to(actor->asset, libraries[0]);
    mw_asset *twice = link_to(once, libraries[1]);
    assert_int_equal(mw_asset_get_info(actor->asset)->clip_count, 1);
    assert_int_equal(mw_asset_get_info(twice)->clip_count, 4);
    const uint32_t takes[] = {0, 0, 1, 1};
    for (uint32_t i = 0; i < 4; i++)
        assert_plays(actor, twice, i, &actor->source.clips[takes[i]]);
    assert_int_equal(mw_asset_find_clip(twice, "nod"), 3);
    assert_near(mw_asset_get_event(twice, 3, 0)->time_seconds, 0.2, 1e-12);
    const scene_clip *take = &actor->source.clips[1];
    for (uint32_t i = 0; i < take->track_count; i++) {
        uint32_t joint = mw_asset_find_joint(twice, actor->source.nodes[take->tracks[i].node].name);
        assert_near(twice->clips[3].reference_pose[mwf_joint_slot(joint, MWF_ROTATION)],
                    take->tracks[i].samples[6].rotation.x, 1e-6);
    }
    mw_asset_close(twice);
    mw_asset_close(once);
    rig_destroy(actor);
    rig_destroy(libraries[0]);
    rig_destroy(libraries[1]);
}

static void assert_bounds_hold(rig *actor, const mw_asset *linked) {
    const mw_bounds *bounds = &mw_asset_get_clip(linked, 0)->bounds;
    for (int step = 0; step <= 19 * 7; step++) {
        const skinned_vertex *vertices = skin_clip(actor, linked, 0, step / 7.0 / 30);
        for (uint32_t i = 0; i < 3 * mw_asset_get_lod(linked, 0)->vertex_count; i++)
            assert_true(vertices[i / 3].position[i % 3] >= bounds->min[i % 3] &&
                        vertices[i / 3].position[i % 3] <= bounds->max[i % 3]);
    }
}

static void clip_bounds_hold_a_giant_that_the_library_never_saw(void **state) {
    (void)state;
    for (uint32_t motion = 0; motion < RIG_MOTION_COUNT; motion++) {
        rig_options options = usual;
        options.motion = (rig_motion)motion;
        rig *library = make_library(draft_actor(options, 1), NULL, false);
        rig *giant = bake_actor(draft_actor(options, 5), 0);
        mw_asset *linked = link_to(giant->asset, library);
        assert_bounds_hold(giant, linked);
        mw_asset_close(linked);
        rig_destroy(giant);
        rig_destroy(library);
    }
}

/* Few points and a held pose are the hardest case: boxes are tight, and get no margin for the time
 * between poses. */
static void clip_bounds_hold_every_vertex_that_blends_dual_quaternions(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 200; seed++) {
        rig_options options = {.seed = seed,
                               .joint_count = 2 + seed % 7,
                               .point_count = seed % 4 ? 3 + seed % 4 : 100,
                               .influence_count = 2 + seed % 5,
                               .morph_count = seed % 3,
                               .uv_set_count = 1,
                               .scale = (rig_scale)(seed / 3 % RIG_SCALE_COUNT),
                               .motion = seed % 2 ? RIG_SPINNING : RIG_SMOOTH,
                               .dual_quaternions = true};
        rig *actors[] = {draft(options), draft(options)};
        for (int k = 0; seed % 5 && k < 2; k++)
            for (uint32_t t = 0; t < actors[k]->source.clips->track_count; t++) {
                scene_track *track = &actors[k]->source.clips->tracks[t];
                track->samples[0] = track->samples[track->sample_count / 2];
                track->sample_count = 1;
            }
        rig *library = make_library(actors[0], NULL, true);
        mw_asset *linked = link_to(bake_actor(actors[1], 0)->asset, library);
        assert_true(mw_asset_get_info(linked)->flags & MW_ASSET_HAS_DUAL_QUATERNIONS);
        assert_bounds_hold(actors[1], linked);
        mw_asset_close(linked);
        rig_destroy(actors[1]);
        rig_destroy(library);
    }
}

/* Destroys the actor. */
static void assert_refused(rig *actor, const rig *library, const char *cause) {
    mw_asset *linked = library->asset;
    mw_error error;
    assert_int_equal(mw_asset_link(bake_actor(actor, 0)->asset, library->asset, &linked, &error),
                     MW_ERROR_MISMATCH);
    assert_null(linked);
    assert_contains(error.message, cause);
    rig_destroy(actor);
}

static void another_skeleton_or_space_is_refused_by_name(void **state) {
    (void)state;
    rig *library = make_library(draft(usual), NULL, false);
    rig *actor = draft(usual);
    actor->source.nodes[4].parent = 1;
    assert_refused(actor, library,
                   "\"joint4\" has the parent \"joint1\" in the character, but \"joint3\"");
    actor = draft(usual);
    for (uint32_t i = 1; i < actor->source.node_count; i++)
        actor->source.nodes[i].name = arena_format(&actor->source.memory, "tentacle%u", i);
    assert_refused(actor, library, "no joint \"joint1\"");
    const char *const spaces[][2] = {{"{'units': 'cm'}", "--units"},
                                     {"{'up': 'z'}", "--up"},
                                     {"{'forward': '-z'}", "--forward"},
                                     {"{'handedness': 'left'}", "--handedness"}};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        actor = draft(usual);
        apply_recipe(actor, spaces[i][0]);
        assert_refused(actor, library, spaces[i][1]);
    }
    rig_destroy(library);
}

static void characters_that_cannot_share_clips_are_refused_when_baking(void **state) {
    (void)state;
    for (int is_rehung = 0; is_rehung < 2; is_rehung++) {
        rig *actors[] = {draft(usual), draft(usual)};
        const scene_track *track = &actors[1]->source.clips[0].tracks[4];
        if (is_rehung)
            actors[1]->source.nodes[4].parent = 1;
        else
            track->samples[0].rotation = QUATD_IDENTITY;
        assert_false(try_library(actors, 2, false));
        assert_contains(report_find(&actors[0]->log, REPORT_ERROR, ""), "second: ");
        assert_contains(report_find(&actors[0]->log, REPORT_ERROR, ""), "\"joint4\"");
        rig_destroy(actors[0]);
        rig_destroy(actors[1]);
    }
}

static void a_top_node_that_no_clip_knows_may_have_any_name(void **state) {
    (void)state;
    rig *actors[3];
    for (int i = 0; i < 3; i++) {
        actors[i] = draft_actor(usual, 1);
        actors[i]->source.nodes[0].name = arena_format(&actors[i]->source.memory, "hero%d", i);
        actors[i]->source.nodes[0].rest.translation.x = i == 2 ? 1 : i;
        for (uint32_t c = 0; c < 2; c++) {
            scene_clip *clip = &actors[i]->source.clips[c];
            clip->tracks[0] = clip->tracks[--clip->track_count];
        }
    }
    rig *library = make_library(actors[0], actors[1], false);
    mw_asset *linked = link_to(bake_actor(actors[2], 0)->asset, library);
    assert_plays(actors[2], linked, 0, actors[2]->source.clips);
    mw_asset_close(linked);
    rig_destroy(actors[2]);
    rig_destroy(library);
}

static void a_bad_argument_or_a_failed_allocation_leaves_nothing_behind(void **state) {
    (void)state;
    rig *library = make_library(draft(usual), NULL, false);
    rig *actor = rig_create(&usual);
    mw_asset *linked;
    assert_int_equal(mw_asset_link(NULL, library->asset, &linked, NULL), MW_ERROR_ARGUMENT);
    assert_int_equal(mw_asset_link(actor->asset, NULL, &linked, NULL), MW_ERROR_ARGUMENT);
    assert_int_equal(mw_asset_link(actor->asset, library->asset, NULL, NULL), MW_ERROR_ARGUMENT);
    assert_int_equal(mw_asset_link(library->asset, library->asset, &linked, NULL),
                     MW_ERROR_ARGUMENT);
    assert_int_equal(mw_asset_link(actor->asset, actor->asset, &linked, NULL), MW_ERROR_ARGUMENT);
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    mw_asset_options options = {.struct_size = sizeof options, .allocator = &counter.allocator};
    mw_asset *character;
    assert_int_equal(
        mw_asset_open_memory(actor->file.bytes, actor->file.size_bytes, &options, &character, NULL),
        MW_OK);
    mw_status status = MW_ERROR_MEMORY;
    for (size_t skipped = 1; status != MW_OK; skipped++) {
        counter.fail_at = counter.requests + skipped;
        status = mw_asset_link(character, library->asset, &linked, NULL);
        assert_int_equal(status, counting_allocator_refused(&counter) ? MW_ERROR_MEMORY : MW_OK);
        assert_int_equal(counter.live_blocks, status == MW_OK ? 2 : 1);
        mw_asset_close(linked);
    }
    mw_asset_close(character);
    assert_all_released(&counter);
    rig_destroy(actor);
    rig_destroy(library);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_listed_character_plays_within_the_bound_with_its_own_bone_lengths),
        cmocka_unit_test(a_library_can_impose_the_clips_bone_lengths),
        cmocka_unit_test(a_bone_that_a_clip_moves_follows_the_clip),
        cmocka_unit_test(a_joint_keeps_its_motion_beside_a_still_one_of_the_same_name),
        cmocka_unit_test(verifying_notices_a_library_that_leaves_out_a_motion),
        cmocka_unit_test(linking_again_adds_clips_after_the_earlier_ones_with_their_extras),
        cmocka_unit_test(clip_bounds_hold_a_giant_that_the_library_never_saw),
        cmocka_unit_test(clip_bounds_hold_every_vertex_that_blends_dual_quaternions),
        cmocka_unit_test(another_skeleton_or_space_is_refused_by_name),
        cmocka_unit_test(characters_that_cannot_share_clips_are_refused_when_baking),
        cmocka_unit_test(a_top_node_that_no_clip_knows_may_have_any_name),
        cmocka_unit_test(a_bad_argument_or_a_failed_allocation_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
