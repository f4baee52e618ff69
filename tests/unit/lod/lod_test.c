/* An arm that is a straight tube at rest, with an elbow that bends and a tiny finger at its tip.
 * Seen at rest, the whole tube could be one long prism. */
#include "tests/unit/lod/played.h"

enum {
    SIDES = 24,
    RINGS = 61,
    FRAMES = 9,
    LOD_COUNT = 4
};
#define RADIUS 0.05
#define FINGER_RADIUS 0.001

static void add_joints(scene *source, scene_mesh *mesh) {
    static const double heights[] = {0, 0.5, 0.999};
    static const char *const names[] = {"shoulder", "elbow", "finger"};
    for (uint32_t i = 0; i < COUNT_OF(heights); i++) {
        scene_node *node = ARENA_PUSH(&source->memory, source->nodes, source->node_count);
        *node = (scene_node){.name = names[i], .parent = i - 1, .rest = TRANSFORM_IDENTITY};
        node->rest.translation.y = heights[i] - (i ? heights[i - 1] : 0);
        scene_binding *binding = ARENA_PUSH(&source->memory, mesh->bindings, mesh->binding_count);
        *binding = (scene_binding){i, AFFINE_IDENTITY};
        binding->inverse_bind.rows[1][3] = -heights[i];
    }
}

static void add_tube(arena *memory, scene_mesh *mesh) {
    mesh->point_count = SIDES * RINGS;
    mesh->points = ARENA_NEW(memory, vec3d, mesh->point_count);
    mesh->first_influence = ARENA_NEW(memory, uint32_t, mesh->point_count + 1);
    mesh->influences = ARENA_NEW(memory, scene_influence, 2 * mesh->point_count);
    mesh->triangle_count = 2 * SIDES * (RINGS - 1);
    mesh->corner_points = ARENA_NEW(memory, uint32_t, 3 * mesh->triangle_count);
    mesh->normals = arena_allocate(memory, 3 * mesh->triangle_count, sizeof *mesh->normals);
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        uint32_t ring = i / SIDES;
        double angle = 2 * PI * (i % SIDES) / SIDES;
        double height = ring / (RINGS - 1.0);
        double bent = fmin(fmax((height - 0.45) * 10, 0), 1);
        double radius = ring == RINGS - 1 ? FINGER_RADIUS : RADIUS;
        mesh->points[i] = vec3d_make(radius * cos(angle), height, radius * sin(angle));
        mesh->influences[2 * i] = (scene_influence){0, 1 - bent};
        mesh->influences[2 * i + 1] = (scene_influence){ring == RINGS - 1 ? 2 : 1, bent};
        mesh->first_influence[i + 1] = 2 * i + 2;
        uint32_t next = ring * SIDES + (i + 1) % SIDES;
        uint32_t quad[] = {i, i + SIDES, next, next, i + SIDES, next + SIDES};
        if (ring < RINGS - 1)
            memcpy(&mesh->corner_points[6 * i], quad, sizeof quad);
    }
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        mesh->normals[i][0] = (float)mesh->points[mesh->corner_points[i]].x;
        mesh->normals[i][2] = (float)mesh->points[mesh->corner_points[i]].z;
    }
}

static void add_bend(scene *source) {
    scene_clip *clip = ARENA_PUSH(&source->memory, source->clips, source->clip_count);
    *clip = (scene_clip){.name = "bend",
                         .frames_per_second = 1,
                         .duration_seconds = FRAMES - 1,
                         .frame_count = FRAMES};
    scene_track *track = ARENA_PUSH(&source->memory, clip->tracks, clip->track_count);
    *track = (scene_track){1, FRAMES, ARENA_NEW(&source->memory, transform, FRAMES), NULL};
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        track->samples[frame] = source->nodes[1].rest;
        track->samples[frame].rotation =
            quatd_from_axis_angle(vec3d_make(0, 0, 1), PI / 2 * frame / (FRAMES - 1));
    }
}

static rig *draft_arm(void) {
    rig *made = rig_draft(&(rig_options){.bake.lod_count = LOD_COUNT});
    scene *source = &made->source;
    *source = (scene){.memory = source->memory};
    scene_mesh *mesh = ARENA_PUSH(&source->memory, source->meshes, source->mesh_count);
    *mesh = (scene_mesh){.name = "arm", .geometry_to_node = AFFINE_IDENTITY};
    add_joints(source, mesh);
    add_tube(&source->memory, mesh);
    return made;
}

static rig *bake_arm(bool has_clip, bool finger_is_socket) {
    rig *made = draft_arm();
    made->source.nodes[2].is_socket = finger_is_socket;
    if (has_clip)
        add_bend(&made->source);
    rig_bake(made);
    assert_int_equal(mw_asset_get_info(made->asset)->lod_count, LOD_COUNT);
    return made;
}

static double error_with_turn(rig *made, uint32_t lod, const char *name, vec3d axis,
                              double radians) {
    mw_pose *pose = rig_pose(made, made->asset);
    uint32_t joint = mw_asset_find_joint(made->asset, name);
    mw_transform local;
    assert_ok(mw_pose_set_rest(pose, NULL));
    assert_ok(mw_pose_get_local(pose, joint, &local, NULL));
    for (int i = 0; i < 4; i++)
        local.rotation[i] = (float)quatd_from_axis_angle(axis, radians).at[i];
    assert_ok(mw_pose_set_local(pose, joint, &local, NULL));
    played_lod full = played_create(made, made->asset, 0);
    played_lod reduced = played_create(made, made->asset, lod);
    played_skin(&full, pose);
    played_skin(&reduced, pose);
    return played_distance(&reduced, &full, played_distance(&full, &reduced, 0));
}

static void each_lod_is_simpler_than_the_one_before(void **state) {
    (void)state;
    rig *made = bake_arm(true, false);
    for (uint32_t lod = 1; lod < LOD_COUNT; lod++) {
        const mw_lod_info *before = mw_asset_get_lod(made->asset, lod - 1);
        const mw_lod_info *level = mw_asset_get_lod(made->asset, lod);
        assert_in_range(level->index_count, before->index_count / 5, before->index_count * 4 / 5);
        assert_true(level->vertex_count <= before->vertex_count);
        assert_true(level->joint_count <= before->joint_count);
        assert_true(level->error_meters >= before->error_meters);
    }
    assert_true(mw_asset_get_lod(made->asset, 1)->vertex_count < SIDES * RINGS / 2);
    assert_int_equal(mw_asset_get_lod(made->asset, 0)->joint_count, 3);
    assert_int_equal(mw_asset_get_lod(made->asset, LOD_COUNT - 1)->joint_count, 2);
    rig_destroy(made);
}

static void a_lod_keeps_its_stated_error_while_posed(void **state) {
    (void)state;
    rig *made = bake_arm(true, false);
    assert_true(mw_asset_get_lod(made->asset, 1)->error_meters < 0.01);
    for (uint32_t lod = 1; lod < LOD_COUNT; lod++)
        assert_true(played_error(made, made->asset, lod, 2) <=
                    mw_asset_get_lod(made->asset, lod)->error_meters);
    rig_destroy(made);
}

/* Without its elbow, the bent arm would be 35 cm off. */
static void a_lod_holds_for_bends_that_its_clips_lack(void **state) {
    (void)state;
    for (int has_still_take = 0; has_still_take < 2; has_still_take++) {
        rig *made = draft_arm();
        if (has_still_take) {
            add_bend(&made->source);
            made->source.clips[0].tracks[0].sample_count = 1;
        }
        rig_bake(made);
        for (uint32_t lod = 1; lod < LOD_COUNT; lod++) {
            double stated = mw_asset_get_lod(made->asset, lod)->error_meters;
            double worst = 0;
            for (int axis = 0; axis < 3; axis++) {
                vec3d direction = vec3d_make(axis == 0, axis == 1, axis == 2);
                worst = fmax(worst, error_with_turn(made, lod, "elbow", direction, PI / 2));
                worst = fmax(worst, error_with_turn(made, lod, "finger", direction, PI / 2));
            }
            require(worst <= stated && stated <= 2 * worst && stated < RADIUS,
                    "LOD %u states %g m, and is %g m off", lod, stated, worst);
        }
        rig_destroy(made);
    }
}

static void the_stated_error_covers_a_stretch_of_one_frame(void **state) {
    (void)state;
    rig *made = draft_arm();
    add_bend(&made->source);
    scene_clip *clip = made->source.clips;
    clip->duration_seconds = 999;
    clip->frame_count = clip->tracks->sample_count = 1000;
    clip->tracks->samples = ARENA_NEW(&made->source.memory, transform, 1000);
    for (uint32_t i = 0; i < 1000; i++)
        clip->tracks->samples[i] = made->source.nodes[1].rest;
    clip->tracks->samples[503].scale = vec3d_make(10, 10, 10);
    made->bake.tolerance_meters = 0.001;
    rig_bake(made);
    for (uint32_t lod = 1; lod < LOD_COUNT; lod++)
        assert_true(played_error(made, made->asset, lod, 503) <=
                    mw_asset_get_lod(made->asset, lod)->error_meters);
    rig_destroy(made);
}

/* Each triangle gets its own normal, and so its own three vertices. The tube is made lumpy, so that
 * few are parallel. */
static void a_flat_shaded_mesh_gets_lods_that_are_flat_shaded(void **state) {
    (void)state;
    for (int side = -1; side <= 1; side += 2) {
        rig *made = draft_arm();
        scene_mesh *mesh = made->source.meshes;
        mesh->normals = NULL;
        made->source.nodes[0].rest.scale.x = side;
        for (uint32_t i = 0; i < mesh->point_count; i++)
            mesh->points[i].x *= 1 + 0.3 * sin(40 * mesh->points[i].y);
        rig_bake(made);
        assert_int_equal(mw_asset_get_info(made->asset)->lod_count, LOD_COUNT);
        for (uint32_t lod = 1; lod < LOD_COUNT; lod++) {
            assert_true(mw_asset_get_lod(made->asset, lod)->vertex_count <
                        mw_asset_get_lod(made->asset, lod - 1)->vertex_count);
            assert_near(played_share_shaded_askew(made, lod, 0.9), 0, 0);
        }
        rig_destroy(made);
    }
}

/* The upper arm and the forearm lie far apart in the texture. */
static void no_triangle_spans_two_charts_of_a_texture(void **state) {
    (void)state;
    rig *made = draft_arm();
    made->bake.lod_count = 6;
    scene_mesh *mesh = made->source.meshes;
    mesh->uv_set_count = 1;
    mesh->uvs[0] = arena_allocate(&made->source.memory, 3 * mesh->triangle_count, sizeof(float[2]));
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        vec3d point = mesh->points[mesh->corner_points[i]];
        mesh->uvs[0][i][0] = (float)point.x + (i < mesh->triangle_count ? 0.1f : 0.9f);
        mesh->uvs[0][i][1] = (float)point.y;
    }
    rig_bake(made);
    played_lod last = played_create(made, made->asset, 5);
    mw_stream uvs = {last.vertices->uv, last.info->vertex_count * sizeof(rig_skinned),
                     sizeof(rig_skinned), 0};
    assert_ok(mw_asset_unpack(made->asset, 5, MW_ATTRIBUTE_UV, 0, &uvs, NULL));
    for (uint32_t i = 0; i < last.info->index_count; i++)
        assert_near(played_corner(&last, i)->uv[0], played_corner(&last, i - i % 3)->uv[0], 0.11);
    rig_destroy(made);
}

/* Adds a loose triangle, a millimetre wide, at the tip. */
static void add_speck(scene *source, uint32_t node) {
    scene_mesh *speck = ARENA_PUSH(&source->memory, source->meshes, source->mesh_count);
    *speck = (scene_mesh){.name = "ball",
                          .node = node,
                          .geometry_to_node = AFFINE_IDENTITY,
                          .point_count = 3,
                          .triangle_count = 1};
    speck->points =
        arena_copy(&source->memory, (vec3d[]){{{0, 0, 0}}, {{0.001, 0, 0}}, {{0, 0.001, 0}}}, 3,
                   sizeof(vec3d));
    speck->corner_points = arena_copy(&source->memory, (uint32_t[]){0, 1, 2}, 3, sizeof(uint32_t));
}

static void a_loose_part_keeps_its_joint_since_a_clip_may_throw_it(void **state) {
    (void)state;
    rig *made = draft_arm();
    scene *source = &made->source;
    *ARENA_PUSH(&source->memory, source->nodes, source->node_count) =
        (scene_node){.name = "ball", .parent = 1, .rest = source->nodes[2].rest};
    add_speck(source, 3);
    rig_bake(made);
    assert_true(mw_asset_find_joint(made->asset, "ball") <
                mw_asset_get_lod(made->asset, LOD_COUNT - 1)->joint_count);
    assert_int_equal(mw_asset_get_mesh(made->asset, LOD_COUNT - 1, 1)->submesh_count, 1);
    rig_destroy(made);
}

static void a_mesh_that_cannot_be_simplified_says_so(void **state) {
    (void)state;
    rig *made = draft_arm();
    made->source.mesh_count = 0;
    add_speck(&made->source, 0);
    rig_bake(made);
    assert_int_equal(mw_asset_get_info(made->asset)->lod_count, 1);
    assert_non_null(report_find(&made->log, REPORT_NOTE, "1 LODs, not 4"));
    rig_destroy(made);
}

static void a_socket_is_posed_at_every_lod(void **state) {
    (void)state;
    rig *made = bake_arm(true, true);
    assert_true(mw_asset_find_joint(made->asset, "finger") <
                mw_asset_get_lod(made->asset, LOD_COUNT - 1)->joint_count);
    rig_destroy(made);
}

static void lods_leave_full_detail_alone(void **state) {
    (void)state;
    rig_options options = {
        .seed = 3, .mesh_count = 3, .point_count = 300, .morph_count = 2, .uv_set_count = 1};
    rig *plain = rig_create(&options);
    options.bake.lod_count = 3;
    rig *layered = rig_create(&options);
    assert_true(mw_asset_get_info(layered->asset)->lod_count > 1);
    assert_int_equal(mw_asset_get_lod(layered->asset, 0)->index_count,
                     mw_asset_get_lod(plain->asset, 0)->index_count);
    assert_true(mw_asset_get_clip(layered->asset, 0)->max_error_meters <=
                mw_asset_get_info(layered->asset)->tolerance_meters);
    rig_destroy(plain);
    rig_destroy(layered);
}

static rig_skinned *skin_lod(rig *made, mw_pose *pose, uint32_t lod) {
    uint32_t count = mw_asset_get_lod(made->asset, lod)->vertex_count;
    rig_skinned *vertices = ARENA_NEW(&made->source.memory, rig_skinned, count);
    mw_skin_options options = {.struct_size = sizeof options};
    assert_ok(mw_skin_options_set_layout(&options, MW_LAYOUT_POSITION_NORMAL_TANGENT, vertices,
                                         count * sizeof *vertices, sizeof *vertices, NULL));
    assert_ok(mw_pose_compute(pose, lod, NULL, NULL));
    assert_ok(mw_skin(pose, &options, NULL));
    return vertices;
}

static bool is_at(const float a[3], const float b[3], double tolerance) {
    return vec3d_distance(vec3d_from_floats(a), vec3d_from_floats(b)) <= tolerance;
}

/* Every vertex moves as one of LOD 0's does, and one that is shaded like it at rest stays so. */
static void assert_lod_repeats(rig *made, mw_pose *pose, uint32_t lod, const rig_skinned *full) {
    assert_int_equal(mw_asset_get_lod(made->asset, lod)->palette_count,
                     mw_asset_get_info(made->asset)->palette_count);
    const rig_skinned *reduced = skin_lod(made, pose, lod);
    mw_pose *rest = rig_pose(made, made->asset);
    assert_ok(mw_pose_set_rest(rest, NULL));
    const rig_skinned *full_rest = skin_lod(made, rest, 0);
    const rig_skinned *reduced_rest = skin_lod(made, rest, lod);
    const rig_vertex *all = rig_vertices(made, 0);
    const rig_vertex *kept = rig_vertices(made, lod);
    uint32_t alike_count = 0;
    for (uint32_t i = 0; i < mw_asset_get_lod(made->asset, lod)->vertex_count; i++) {
        bool is_found = false;
        for (uint32_t k = 0; k < rig_vertex_count(made); k++) {
            if (all[k].mesh != kept[i].mesh ||
                !is_at(reduced_rest[i].position, full_rest[k].position, 1e-5))
                continue;
            is_found = true;
            assert_true(is_at(reduced[i].position, full[k].position, 1e-5));
            if (all[k].corner != kept[i].corner ||
                !is_at(reduced_rest[i].normal, full_rest[k].normal, 1e-4))
                continue;
            assert_true(is_at(reduced[i].normal, full[k].normal, 1e-4));
            assert_true(is_at(reduced[i].tangent, full[k].tangent, 1e-4));
            alike_count++;
        }
        require(is_found, "vertex %u of LOD %u is new", i, lod);
    }
    assert_true(alike_count >= 10);
}

/* These joints reach too far to be folded, so a vertex that a LOD keeps must not change. */
static void a_kept_vertex_morphs_and_skins_as_at_full_detail(void **state) {
    (void)state;
    for (int dual = 0; dual < 2; dual++) {
        rig *made = rig_create(&(rig_options){.joint_count = 4,
                                              .mesh_count = 2,
                                              .point_count = 300,
                                              .morph_count = 3,
                                              .uv_set_count = 1,
                                              .dual_quaternions = dual,
                                              .bake.lod_count = 3});
        assert_int_equal(mw_asset_get_info(made->asset)->lod_count, 3);
        mw_pose *pose = rig_pose(made, made->asset);
        assert_ok(mw_pose_sample(pose, 0, 0.31, NULL));
        for (uint32_t morph = 0; morph < 3; morph++)
            assert_ok(mw_pose_set_morph_weight(pose, morph, 0.7f, NULL));
        const rig_skinned *full = rig_skin(made, pose, NULL, 0);
        for (uint32_t lod = 1; lod < 3; lod++)
            assert_lod_repeats(made, pose, lod, full);
        rig_destroy(made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lod_is_simpler_than_the_one_before),
        cmocka_unit_test(a_lod_keeps_its_stated_error_while_posed),
        cmocka_unit_test(a_lod_holds_for_bends_that_its_clips_lack),
        cmocka_unit_test(the_stated_error_covers_a_stretch_of_one_frame),
        cmocka_unit_test(a_flat_shaded_mesh_gets_lods_that_are_flat_shaded),
        cmocka_unit_test(no_triangle_spans_two_charts_of_a_texture),
        cmocka_unit_test(a_loose_part_keeps_its_joint_since_a_clip_may_throw_it),
        cmocka_unit_test(a_mesh_that_cannot_be_simplified_says_so),
        cmocka_unit_test(a_socket_is_posed_at_every_lod),
        cmocka_unit_test(lods_leave_full_detail_alone),
        cmocka_unit_test(a_kept_vertex_morphs_and_skins_as_at_full_detail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
