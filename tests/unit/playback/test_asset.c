/* Opening, linking and unpacking an asset, and what it makes of a later release's file. */
#include "format/validate.h"
#include "tests/support/counting_allocator.h"
#include "tests/support/rig_measure.h"
#include "tests/unit/playback/fixture.h"
#include "tools/bake/library/library.h"
#include "tools/scene/tidy/tidy.h"
#include "tools/system/program_heap.h"

#include <stdio.h>

static mw_error error;

/* Opens a copy in which one field of a section's first record is overwritten. */
static mw_status open_edited(stage *at, mwf_kind kind, size_t offset, size_t size_bytes,
                             uint32_t value, mw_asset **asset) {
    baked_file file = at->made->file;
    uint8_t *bytes = arena_copy(&at->made->source.memory, file.bytes, file.size_bytes, 1);
    memcpy(bytes + rig_section(at->made, kind)->offset + offset, &value, size_bytes);
    mw_asset_options options = {.struct_size = sizeof options, .flags = MW_OPEN_COPY};
    return mw_asset_open_memory(bytes, file.size_bytes, &options, asset, &error);
}

static void a_later_info_flag_or_alpha_mode_asks_for_a_newer_release(void **state) {
    mw_asset *asset;
    assert_int_equal(open_edited(*state, MWF_INFO, 8, 4, 1u << 31, &asset), MW_ERROR_UNSUPPORTED);
    assert_contains(error.message, "unknown flag; use a newer marrow");
    assert_int_equal(open_edited(*state, MWF_MATERIALS, 52, 2, 3, &asset), MW_ERROR_UNSUPPORTED);
    assert_contains(error.message, "unknown alpha mode; use a newer marrow");
}

static void a_later_hint_is_ignored(void **state) {
    static const struct {
        mwf_kind kind;
        size_t offset;
        size_t size_bytes;
    } hints[] = {{MWF_JOINTS, 7, 1}, {MWF_MATERIALS, 55, 1}, {MWF_CLIPS, 21, 3},
                 {MWF_CLIPS, 84, 4}, {MWF_EVENTS, 12, 4},    {MWF_INFO, 71, 1}};
    stage *at = *state;
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        mw_asset *asset;
        assert_ok(open_edited(at, hints[i].kind, hints[i].offset, hints[i].size_bytes, UINT32_MAX,
                              &asset));
        assert_false(mw_asset_get_joint(asset, 0)->is_socket);
        assert_int_equal(mw_asset_get_material(asset, 0)->flags, 0);
        assert_int_equal(mw_asset_get_clip(asset, 0)->flags,
                         mw_asset_get_clip(at->asset, 0)->flags);
        mw_asset_close(asset);
    }
}

/* Linking plays every frame, so a few bytes must not be able to claim billions. */
static void a_segment_may_span_at_most_255_intervals(void **state) {
    mw_asset *asset;
    assert_int_equal(open_edited(*state, MWF_CLIPS, 28, 4, 256, &asset), MW_ERROR_CORRUPT);
    assert_ok(open_edited(*state, MWF_CLIPS, 28, 4, 255, &asset));
    mw_asset_close(asset);
}

enum {
    FACE_POINTS = 20
};

/* Two rigid meshes, 10 m apart along x. Each point of the right one has a morph that lifts it by a
 * quarter of a metre. */
static rig *make_face_and_foot(void) {
    rig *made = rig_draft(&(rig_options){
        .mesh_count = 2, .point_count = FACE_POINTS, .morph_count = FACE_POINTS, .frame_count = 1});
    scene *source = &made->source;
    source->clip_count = 0;
    for (uint32_t i = 0; i < source->node_count; i++)
        source->nodes[i].rest = TRANSFORM_IDENTITY;
    for (uint32_t i = 0; i < 2; i++) {
        scene_mesh *mesh = &source->meshes[i];
        mesh->node = i;
        mesh->geometry_to_node = AFFINE_IDENTITY;
        mesh->first_influence = NULL;
        mesh->binding_count = mesh->shape_count = 0;
        mesh->shapes = NULL;
        for (uint32_t k = 0; k < mesh->point_count; k++)
            mesh->points[k].x += 10 * i;
    }
    scene_mesh *face = &source->meshes[1];
    for (uint32_t i = 0; i < FACE_POINTS; i++) {
        source->morphs[i].rest_weight = 0;
        const vec3d lift = {{0, 0.25, 0}};
        *ARENA_PUSH(&source->memory, face->shapes, face->shape_count) =
            (scene_shape){.morph = i,
                          .full_weight = 1,
                          .point_count = 1,
                          .points = arena_copy(&source->memory, &i, 1, sizeof i),
                          .position_deltas = arena_copy(&source->memory, &lift, 1, sizeof lift)};
    }
    rig_bake(made);
    return made;
}

static void morphs_widen_bounds_only_where_and_as_far_as_they_move_a_vertex(void **state) {
    (void)state;
    rig *made = make_face_and_foot();
    mw_pose *pose = rig_pose(made, made->asset);
    mw_bounds still;
    mw_bounds moved;
    assert_ok(mw_pose_compute(pose, 0, NULL, NULL));
    assert_ok(mw_pose_compute_bounds(pose, &still, NULL));
    for (uint32_t i = 0; i < FACE_POINTS; i++)
        assert_ok(mw_pose_set_morph_weight(pose, i, i == 3 ? -2 : 1, NULL));
    assert_ok(mw_pose_compute_bounds(pose, &moved, NULL));
    assert_near(moved.min[0], still.min[0], 1e-4);
    assert_near(moved.max[0], still.max[0] + 2 * 0.25, 1e-4);
    rig_destroy(made);
}

static void a_sparse_shape_lists_just_the_vertices_that_it_moves(void **state) {
    (void)state;
    rig *made = make_face_and_foot();
    const mw_asset *asset = made->asset;
    const rig_vertex *origins = rig_vertices(made, 0);
    assert_int_equal(mw_asset_count_shapes(asset, 0), FACE_POINTS);
    for (uint32_t shape = 0; shape < FACE_POINTS; shape++) {
        mw_shape_info info = {.struct_size = sizeof info};
        assert_ok(mw_asset_read_shape(asset, 0, shape, &info, NULL));
        uint32_t count = info.moved_count;
        uint32_t vertices[128] = {0};
        float deltas[2][128][3];
        float normals[128][3];
        mw_stream to[] = {{deltas[0], count * sizeof **deltas, 0, 0},
                          {deltas[1], count * sizeof **deltas, 0, 0},
                          {deltas[1], count * sizeof **deltas - 1, 0, 0}};
        assert_refused(
            mw_asset_unpack_sparse_shape(asset, 0, shape, vertices, count - 1, to, NULL, NULL));
        assert_refused(mw_asset_unpack_sparse_shape(asset, 0, shape, NULL, count, to, NULL, NULL));
        assert_refused(
            mw_asset_unpack_sparse_shape(asset, 1, shape, vertices, count, to, NULL, NULL));
        assert_refused(
            mw_asset_unpack_sparse_shape(asset, 0, shape, vertices, count, to, to + 2, NULL));
        assert_int_equal(vertices[0], 0);
        assert_ok(mw_asset_unpack_sparse_shape(asset, 0, shape, vertices, count, to, to + 1, NULL));
        assert_ok(mw_asset_unpack_shape(asset, 0, shape, NULL,
                                        &(mw_stream){normals, sizeof normals, 0, 0}, NULL));
        uint32_t item = 0;
        for (uint32_t i = 0; i < rig_vertex_count(made); i++) {
            bool is_lifted = origins[i].mesh == 1 && origins[i].point == info.morph;
            if (!is_lifted && vec3d_length(vec3d_from_floats(normals[i])) == 0)
                continue;
            assert_int_equal(vertices[item], i);
            for (int axis = 0; axis < 3; axis++) {
                assert_near(deltas[0][item][axis], is_lifted && axis == 1 ? 0.25 : 0, 1e-4);
                assert_near(deltas[1][item][axis], normals[i][axis], 0);
            }
            item++;
        }
        assert_int_equal(item, count);
    }
    rig_destroy(made);
}

typedef struct meter {
    counting_allocator counter;
    size_t peak_bytes;
} meter;

static void *allocate_metered(void *context, size_t size_bytes, size_t alignment) {
    meter *gauge = context;
    void *memory = counting_allocate(&gauge->counter, size_bytes, alignment);
    if (gauge->counter.live_bytes > gauge->peak_bytes)
        gauge->peak_bytes = gauge->counter.live_bytes;
    return memory;
}

static void the_memory_limit_covers_the_copy_and_the_scratch_of_unpacking(void **state) {
    (void)state;
    /* Large enough for the scratch to outweigh the _info structs, which the limit leaves out. */
    rig *made = rig_create(&(rig_options){.point_count = 1000, .bake.zstd_level = 3});
    baked_file file = made->file;
    for (int copies = 0; copies < 2; copies++) {
        meter gauge = {0};
        mw_allocator allocator = {allocate_metered, counting_release, &gauge};
        mw_asset_options options = {.struct_size = sizeof options,
                                    .flags = copies ? MW_OPEN_COPY : 0,
                                    .allocator = &allocator};
        mw_asset *asset;
        assert_ok(mw_asset_open_memory(file.bytes, file.size_bytes, &options, &asset, NULL));
        mw_asset_close(asset);
        options.max_memory_bytes = gauge.peak_bytes - 1;
        assert_int_equal(mw_asset_open_memory(file.bytes, file.size_bytes, &options, &asset, NULL),
                         MW_ERROR_LIMIT);
        options.max_memory_bytes = gauge.peak_bytes;
        assert_ok(mw_asset_open_memory(file.bytes, file.size_bytes, &options, &asset, NULL));
        mw_asset_close(asset);
        assert_all_released(&gauge.counter);
    }
    rig_destroy(made);
}

/* Its one clip keeps joint0 at `scale`, which joint1 does not inherit. */
static rig *draft_compensated(vec3d scale) {
    rig *made = rig_draft(&(rig_options){.joint_count = 4});
    scene *source = &made->source;
    scene_track *track = source->clips[0].tracks;
    assert_true(track->node == 0 && source->nodes[1].parent == 0);
    source->nodes[1].inheritance = SCENE_INHERIT_WITHOUT_PARENT;
    for (uint32_t i = 0; i < track->sample_count; i++)
        track->samples[i].scale = scale;
    return made;
}

static void a_library_links_only_if_both_sides_or_neither_split_a_joint(void **state) {
    (void)state;
    const vec3d scales[] = {{{2, 2, 2}}, {{1, 2, 1}}};
    for (int i = 0; i < 2; i++) {
        rig *home = draft_compensated(scales[i]);
        scene_tidy(&home->source, &home->log);
        arena memory = program_arena();
        library_characters characters = {1, &home->source, (const char *[]){"home"}, false};
        assert_true(library_bake(&characters, &home->bake, &memory, &home->file, &home->log));
        home->asset = rig_open(home, MW_ISA_AUTO);
        for (int k = 0; k < 2; k++) {
            rig *actor = draft_compensated(scales[k]);
            rig_bake(actor);
            assert_int_equal(mw_asset_find_joint(actor->asset, "joint0$scale") != MW_NONE, k);
            mw_asset *linked;
            assert_int_equal(mw_asset_link(actor->asset, home->asset, &linked, &error),
                             i == k ? MW_OK : MW_ERROR_MISMATCH);
            if (i != k)
                assert_contains(error.message, "\"joint0\" scales unevenly");
            mw_asset_close(linked);
            rig_destroy(actor);
        }
        rig_destroy(home);
        arena_free(&memory);
    }
}

static void an_animator_names_its_asset_once_it_has_one(void **state) {
    stage *at = *state;
    assert_null(mw_animator_get_asset(NULL));
    assert_null(mw_animator_get_asset(&(mw_animator){0}));
    assert_ptr_equal(mw_animator_get_asset(&at->animator), at->asset);
    mw_asset *other = rig_open(at->made, MW_ISA_SCALAR);
    assert_ok(mw_animator_retarget(&at->animator, other, NULL));
    assert_ptr_equal(mw_animator_get_asset(&at->animator), other);
    mw_asset_close(other);
}

#define assert_named(status) assert_string_equal(mw_status_name(status), #status)

static void statuses_and_the_version_are_named_as_in_the_header(void **state) {
    (void)state;
    assert_named(MW_OK);
    assert_named(MW_ERROR_ARGUMENT);
    assert_named(MW_ERROR_MEMORY);
    assert_named(MW_ERROR_SYSTEM);
    assert_named(MW_ERROR_NOT_MARROW);
    assert_named(MW_ERROR_TRUNCATED);
    assert_named(MW_ERROR_CORRUPT);
    assert_named(MW_ERROR_UNSUPPORTED);
    assert_named(MW_ERROR_LIMIT);
    assert_named(MW_ERROR_MISMATCH);
    assert_named(MW_ERROR_STATE);
    assert_string_equal(mw_status_name(MW_STATUS_FORCE_32_BITS), "unknown status");
    char text[32];
    uint32_t number = mw_version_number();
    snprintf(text, sizeof text, "%u.%u.%u", number / 1000000, number / 1000 % 1000, number % 1000);
    assert_string_equal(mw_version_string(), text);
    snprintf(text, sizeof text, "%d.%d.%d", MW_VERSION_MAJOR, MW_VERSION_MINOR, MW_VERSION_PATCH);
    assert_string_equal(mw_version_string(), text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sparse_shape_lists_just_the_vertices_that_it_moves),
        cmocka_unit_test(the_memory_limit_covers_the_copy_and_the_scratch_of_unpacking),
        cmocka_unit_test(a_library_links_only_if_both_sides_or_neither_split_a_joint),
        stage_test(an_animator_names_its_asset_once_it_has_one),
        cmocka_unit_test(statuses_and_the_version_are_named_as_in_the_header),
        stage_test(a_later_info_flag_or_alpha_mode_asks_for_a_newer_release),
        stage_test(a_later_hint_is_ignored),
        stage_test(a_segment_may_span_at_most_255_intervals),
        cmocka_unit_test(morphs_widen_bounds_only_where_and_as_far_as_they_move_a_vertex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
