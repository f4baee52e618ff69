/* Joints and morphs that parts match or add, parts that are held, and parts that are refused. */
#include "tests/support/library_rig.h"
#include "tests/unit/parts/fixture.h"
#include "tests/unit/runtime/refusal.h"

/* The body has joints 0 to 5, a chain, and morphs 0 and 1. Both parts need later ones. */
static void give_parts_more(rig *made, uint32_t piece) {
    (void)piece;
    confine_mesh(&made->source.meshes[0], 0, 6);
    made->source.meshes[0].shape_count = 3;
}

static void still_the_extras(rig *made, uint32_t piece) {
    give_parts_more(made, piece);
    still_joints(made, 6);
    for (uint32_t i = 0; i < made->source.clip_count; i++)
        made->source.clips[i].morph_track_count = 2;
}

static void drop_parts_clips(rig *made, uint32_t piece) {
    give_parts_more(made, piece);
    if (piece != WHOLE)
        made->source.clip_count = 0;
}

static const rig_options haired = {.morph_count = 3, .clip_count = 2, .extras = true};

static void what_the_body_lacks_is_added_once_and_stays_at_rest(void **state) {
    (void)state;
    costume made = costume_create(haired, still_the_extras);
    const mw_asset *body = made.pieces[0]->asset;
    assert_int_equal(mw_asset_get_info(body)->joint_count, 6);
    assert_int_equal(mw_asset_get_info(made.outfit)->joint_count, 16);
    assert_int_equal(mw_asset_get_info(made.outfit)->morph_count, 3);
    for (uint32_t joint = 0; joint < 6; joint++)
        assert_int_equal(mw_asset_find_joint(made.outfit, mw_asset_get_joint(body, joint)->name),
                         joint);
    assert_wears(&made, made.outfit, 0);
    assert_wears(&made, made.outfit, 1);
    const mw_mask_info *mask = mw_asset_get_mask(made.outfit, 0);
    const scene_node *nodes = made.pieces[WHOLE]->source.nodes;
    for (uint32_t node = 0; node < 16; node++) {
        uint32_t above = node;
        while (above >= 6)
            above = nodes[above].parent;
        assert_near(mask->joint_weights[mw_asset_find_joint(made.outfit, nodes[node].name)],
                    above % 3 * 0.5, 0);
    }
    assert_memory_equal(mask->morph_weights, ((float[]){0, 0.25f, 0}), sizeof(float[3]));
    costume_destroy(&made);
}

static mw_asset *link_library(const mw_asset *character, const rig *library) {
    mw_asset *linked;
    require(mw_asset_link(character, library->asset, &linked, &error) == MW_OK, "%s",
            error.message);
    return linked;
}

static rig *make_library(void) {
    return rig_create_library(&(rig_options){.morph_count = 3,
                                             .point_count = 48,
                                             .mesh_count = WHOLE,
                                             .frame_count = 5,
                                             .bake.tolerance_meters = TOLERANCE});
}

static void a_library_linked_afterwards_moves_what_was_added(void **state) {
    (void)state;
    costume made = costume_create((rig_options){.morph_count = 3}, drop_parts_clips);
    rig *library = make_library();
    mw_asset *linked = link_library(made.outfit, library);
    assert_wears(&made, linked, 0);
    mw_asset_close(linked);
    rig_destroy(library);
    costume_destroy(&made);
}

static void drop_clips_and_still_the_extras(rig *made, uint32_t piece) {
    still_the_extras(made, piece);
    drop_parts_clips(made, piece);
}

static void a_linked_body_can_be_dressed_a_part_at_a_time(void **state) {
    (void)state;
    costume made = costume_create((rig_options){.morph_count = 3}, drop_clips_and_still_the_extras);
    rig *library = make_library();
    mw_asset *steps[3] = {link_library(made.pieces[0]->asset, library)};
    for (int i = 1; i < 3; i++)
        steps[i] = attach(steps[i - 1], &(mw_part){.asset = made.pieces[i]->asset}, 1);
    assert_wears(&made, steps[2], 0);
    for (int i = 3; i-- > 0;)
        mw_asset_close(steps[i]);
    rig_destroy(library);
    costume_destroy(&made);
}

/* The last mesh has no skin, and hangs from a node of its own. */
static void hang_a_hat(rig *made, const char *name) {
    scene *source = &made->source;
    *ARENA_PUSH(&source->memory, source->nodes, source->node_count) =
        (scene_node){.name = name, .parent = 4, .rest = source->nodes[3].rest};
    source->meshes[2].node = source->node_count - 1;
    source->meshes[2].name = name;
}

static void hang_a_plain_hat(rig *made, uint32_t piece) {
    (void)piece;
    hang_a_hat(made, "hat");
}

static void hang_a_hat_named_after_its_bone(rig *made, uint32_t piece) {
    (void)piece;
    hang_a_hat(made, "joint4");
}

/* Nothing is weighed to the top node. */
static void name_top_nodes_apart(rig *made, uint32_t piece) {
    static const char *const names[] = {"Armature", "Armature.001", "hair", "Armature"};
    made->source.nodes[0].name = names[piece];
    for (uint32_t i = 1; i < 16; i++)
        if (made->source.nodes[i].parent == 0 && i > 1)
            made->source.nodes[i].parent = 1;
    for (uint32_t i = 0; i < 2; i++)
        confine_mesh(&made->source.meshes[i], 1, 15);
}

static void a_meshs_own_node_and_a_top_node_add_no_joints(void **state) {
    (void)state;
    costume_edit *const edits[] = {hang_a_plain_hat, hang_a_hat_named_after_its_bone,
                                   name_top_nodes_apart};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        costume made = costume_create((rig_options){.rigid_mesh = true}, edits[i]);
        assert_int_equal(mw_asset_get_info(made.outfit)->joint_count, 16);
        assert_wears(&made, made.outfit, 0);
        costume_destroy(&made);
    }
}

static void assert_holds(rig *body, rig *prop, const mw_asset *outfit, const transform *offset) {
    scene_pose holder = scene_pose_create(&body->source, &body->source.memory);
    scene_pose_set_frame(&holder, &body->source.clips[0], 3);
    affine grip = affine_from_transform(offset);
    grip = affine_multiply(&holder.worlds[4], &grip);
    scene_pose rest = scene_pose_create(&prop->source, &prop->source.memory);
    scene_corner corners[200];
    scene_skin_corners(&rest, &prop->source.meshes[0], false, corners);
    mw_pose *pose = rig_pose(body, outfit);
    static float vertices[256][6];
    mw_skin_options options = {.struct_size = sizeof options};
    assert_ok(mw_skin_options_set_layout(&options, MW_LAYOUT_POSITION_NORMAL, vertices,
                                         sizeof vertices, 0, NULL));
    assert_ok(mw_pose_sample(pose, 0, 0.1, NULL));
    assert_ok(mw_pose_compute(pose, 0, NULL, NULL));
    assert_ok(mw_skin(pose, &options, NULL));
    const rig_vertex *origins = rig_vertices(prop, 0);
    double position_error = 0;
    double normal_error = 0;
    for (uint32_t i = 0; i < rig_vertex_count(prop); i++) {
        const scene_corner *corner = &corners[origins[i].corner];
        const float *vertex = vertices[rig_vertex_count(body) + i];
        rig_note_distance(&position_error, vertex, affine_point(&grip, corner->position));
        rig_note_distance(&normal_error, vertex + 3, affine_normal(&grip, corner->normal));
    }
    assert_near(position_error, 0, 2 * PART_ERROR);
    assert_near(normal_error, 0, 0.02);
}

/* The props' joints have the names of the body's, which must not matter. */
static void a_held_part_hangs_whole_from_its_joint(void **state) {
    (void)state;
    rig *body = rig_create(&(rig_options){
        .joint_count = 6, .point_count = 40, .bake.tolerance_meters = TOLERANCE / 4});
    const mw_transform given = {{0.1f, 0.2f, 0.3f}, {0, 0, 3, 4}, {1, 0.5f, 2}};
    const transform offsets[] = {TRANSFORM_IDENTITY,
                                 {vec3d_make(0.1, 0.2, 0.3),
                                  quatd_from_axis_angle(vec3d_make(0, 0, 1), 2 * atan2(3, 4)),
                                  vec3d_make(1, 0.5, 2)}};
    for (uint32_t i = 0; i < 4; i++) {
        bool is_rigid = i / 2;
        bool has_offset = i % 2;
        rig *prop = rig_create(
            &(rig_options){.seed = 9, .joint_count = 3, .point_count = 25, .rigid_mesh = is_rigid});
        mw_asset *outfit =
            attach(body->asset, &(mw_part){prop->asset, "joint4", has_offset ? &given : NULL}, 1);
        assert_int_equal(mw_asset_get_info(outfit)->joint_count, is_rigid ? 6 : 9 + has_offset);
        assert_holds(body, prop, outfit, &offsets[has_offset]);
        for (uint32_t joint = 0; joint < mw_asset_get_info(outfit)->joint_count; joint++)
            assert_int_equal(mw_asset_find_joint(outfit, mw_asset_get_joint(outfit, joint)->name),
                             joint);
        mw_asset_close(outfit);
        rig_destroy(prop);
    }
    rig_destroy(body);
}

static void a_held_parts_socket_is_posed_at_every_lod(void **state) {
    (void)state;
    rig *body =
        rig_create(&(rig_options){.joint_count = 4, .point_count = 30, .bake.lod_count = 2});
    rig *gun = rig_draft(&(rig_options){.joint_count = 3, .point_count = 9, .rigid_mesh = true});
    gun->source.nodes[2].name = "muzzle";
    gun->source.nodes[2].is_socket = true;
    rig_bake(gun);
    mw_asset *outfit = attach(body->asset, &(mw_part){gun->asset, "joint1", NULL}, 1);
    uint32_t muzzle = mw_asset_find_joint(outfit, "muzzle");
    assert_true(mw_asset_get_joint(outfit, muzzle)->is_socket);
    assert_true(muzzle < mw_asset_get_lod(outfit, 1)->joint_count);
    mw_asset_close(outfit);
    rig_destroy(gun);
    rig_destroy(body);
}

/* ---- Refusals. Each spoils the second part. ---- */

static void change_a_parent(rig *made, uint32_t piece) {
    made->source.nodes[4].parent = piece == 2 ? 1 : 3;
}

static void rename_joints(rig *made, uint32_t piece) {
    for (uint32_t i = 0; piece == 2 && i < 16; i++)
        made->source.nodes[i].name = arena_format(&made->source.memory, "horse%u", i);
}

static void share_only_a_root(rig *made, uint32_t piece) {
    rename_joints(made, piece);
    made->source.nodes[0].name = "root";
    for (uint32_t i = 0; i < WHOLE; i++)
        confine_mesh(&made->source.meshes[i], 1, 15);
}

static void turn_the_axes(rig *made, uint32_t piece) {
    for (uint32_t i = 0; piece == 2 && i < 16; i++) {
        vec3d *bone = &made->source.nodes[i].rest.translation;
        *bone = vec3d_make(bone->y, -bone->x, bone->z);
    }
}

static void change_the_unit(rig *made, uint32_t piece) {
    if (piece == 2)
        made->source.space.meters_per_unit = 0.5;
}

static void point_z_up(rig *made, uint32_t piece) {
    made->source.space.z_up = piece == 2;
}

static void face_another_way(rig *made, uint32_t piece) {
    made->source.space.quarter_turns = piece == 2;
}

static void start_uvs_at_the_top(rig *made, uint32_t piece) {
    made->source.space.uv_from_top = piece == 2;
}

static void repeat_a_name(rig *made, uint32_t piece) {
    for (uint32_t i = 14; i < 16; i++) {
        made->source.nodes[i].name = "twin";
        made->source.nodes[i].parent = 2;
    }
    if (piece == 1)
        confine_mesh(&made->source.meshes[1], 0, 6);
}

static void scale_only_the_part(rig *made, uint32_t piece) {
    if (piece != 2)
        return;
    made->source.nodes[2].rest.scale.x = 1.5;
    made->source.nodes[3].inheritance = SCENE_INHERIT_WITHOUT_PARENT;
}

static void move_a_missing_joint(rig *made, uint32_t piece) {
    give_parts_more(made, piece);
    made->source.clips[0].morph_track_count = 2;
    still_joints(made, piece == 2 ? 7 : 6);
}

static void move_a_missing_morph(rig *made, uint32_t piece) {
    still_the_extras(made, piece);
    made->source.clips[0].morph_track_count += piece == 2;
}

static void a_part_that_does_not_suit_the_body_is_refused_with_the_cause(void **state) {
    (void)state;
    static const struct {
        costume_edit *edit;
        const char *words;
    } cases[] = {{change_a_parent, "\"joint4\" has the parent \"joint1\", but \"joint3\""},
                 {rename_joints, "no joint \"horse0\""},
                 {share_only_a_root, "no joint \"horse1\""},
                 {turn_the_axes, "other directions or lengths"},
                 {change_the_unit, "the part's 0.5 m"},
                 {point_z_up, "different axes"},
                 {face_another_way, "--forward"},
                 {start_uvs_at_the_top, "--uv-origin"},
                 {repeat_a_name, "several joints are named \"twin\""},
                 {scale_only_the_part, "\"joint2\" scales unevenly"},
                 {move_a_missing_joint, "\"clip0\" moves joint \"joint6\""},
                 {move_a_missing_morph, "\"clip0\" moves morph \"morph2\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        costume made =
            costume_try((rig_options){.point_count = 20, .morph_count = 3}, cases[i].edit);
        assert_contains(made.error.message, cases[i].words);
        assert_contains(made.error.message, "part 1: ");
        assert_int_equal(made.error.status, MW_ERROR_MISMATCH);
        costume_destroy(&made);
    }
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    rig_options options = {.point_count = 20, .frame_count = 2};
    rig *made = rig_create(&options);
    rig *library = rig_create_library(&options);
    const mw_asset *body = made->asset;
    static const mw_transform offsets[] = {{{NAN, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                           {{0, 0, 0}, {0, 0, 0, 0}, {1, 1, 1}},
                                           {{0, 0, 0}, {0, NAN, 0, 1}, {1, 1, 1}},
                                           {{0, 0, 0}, {0, 0, 0, 1}, {1, -1, 1}}};
    mw_asset *outfit = made->asset;
    assert_refused(mw_asset_attach(NULL, NULL, 0, &outfit, &error), "NULL");
    assert_null(outfit);
    assert_refused(mw_asset_attach(body, NULL, 1, &outfit, &error), "NULL");
    assert_refused(mw_asset_attach(body, NULL, 0, NULL, &error), "NULL");
    assert_refused(mw_asset_attach(library->asset, NULL, 0, &outfit, &error), "clip library");
    assert_refused(mw_asset_attach(body, &(mw_part){0}, 1, &outfit, &error), "part 0: its asset");
    assert_refused(mw_asset_attach(body, &(mw_part){.asset = library->asset}, 1, &outfit, &error),
                   "clip library");
    assert_refused(mw_asset_attach(body, &(mw_part){body, NULL, offsets}, 1, &outfit, &error),
                   "no joint to hold");
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        assert_refused(
            mw_asset_attach(body, &(mw_part){body, "joint1", &offsets[i]}, 1, &outfit, &error),
            "offset");
    assert_fails(mw_asset_attach(body, &(mw_part){body, "tail", NULL}, 1, &outfit, &error),
                 MW_ERROR_MISMATCH, "no joint \"tail\"");
    mw_part many[256];
    for (size_t i = 0; i < COUNT_OF(many); i++)
        many[i] = (mw_part){body, "joint1", NULL};
    assert_fails(mw_asset_attach(body, many, 256, &outfit, &error), MW_ERROR_LIMIT,
                 "part 255: it makes 4112 joints");
    assert_fails(mw_asset_attach(body, many, UINT32_MAX, &outfit, &error), MW_ERROR_LIMIT,
                 "at most");
    assert_int_equal(mw_asset_attach(body, many, 256, &outfit, NULL), MW_ERROR_LIMIT);
    rig_destroy(library);
    rig_destroy(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_body_lacks_is_added_once_and_stays_at_rest),
        cmocka_unit_test(a_library_linked_afterwards_moves_what_was_added),
        cmocka_unit_test(a_linked_body_can_be_dressed_a_part_at_a_time),
        cmocka_unit_test(a_meshs_own_node_and_a_top_node_add_no_joints),
        cmocka_unit_test(a_held_part_hangs_whole_from_its_joint),
        cmocka_unit_test(a_held_parts_socket_is_posed_at_every_lod),
        cmocka_unit_test(a_part_that_does_not_suit_the_body_is_refused_with_the_cause),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
