/* Sockets, masks, meshes, deformers, spaces and textures. */
#include "tests/unit/recipe/fixture.h"
#include "tools/recipe/textures.h"
#include "tools/system/program_heap.h"

static void a_socket_is_kept_though_it_moves_no_vertex(void **state) {
    (void)state;
    rig *made = draft((rig_options){0});
    for (int i = 0; i < 2; i++)
        *ARENA_PUSH(&made->source.memory, made->source.nodes, made->source.node_count) =
            (scene_node){.name = i ? "grip" : "spare", .parent = 5, .rest = TRANSFORM_IDENTITY};
    apply_recipe(made, "{'sockets': ['grip'], 'socket_distance': '150cm'}");
    assert_near(made->bake.socket_distance_meters, 1.5, 1e-12);
    rig_bake(made);
    assert_int_equal(mw_asset_find_joint(made->asset, "spare"), MW_NONE);
    assert_true(
        mw_asset_get_joint(made->asset, mw_asset_find_joint(made->asset, "grip"))->is_socket);
    rig_destroy(made);
}

static void a_socket_pattern_keeps_the_joints_that_match_and_no_others(void **state) {
    (void)state;
    static const char *const names[] = {"slot_l",    "slot_r", "slot_\xC3\xA9", "slot_left",
                                        "my_slot_l", "odd*",   "oddity",        "slot_l$helper"};
    static const struct {
        const char *pattern;
        const char *kept; /* a letter for each name */
    } cases[] = {{"slot_?", "yyy-----"}, {"slot*", "yyyy----"},  {"*_l", "y---y---"},
                 {"*l*t", "---y----"},   {"odd*", "-----y--"},   {"od*", "-----yy-"},
                 {"*", "yyyyyyy-"},      {"slot_??", "--------"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig *made = draft((rig_options){.joint_count = 4, .point_count = 9});
        for (size_t k = 0; k < COUNT_OF(names); k++)
            *ARENA_PUSH(&made->source.memory, made->source.nodes, made->source.node_count) =
                (scene_node){.name = names[k], .parent = 1, .rest = TRANSFORM_IDENTITY};
        bool ok = try_recipe(
            made, arena_format(&made->source.memory, "{'sockets': ['%s']}", cases[i].pattern));
        assert_int_equal(ok, strchr(cases[i].kept, 'y') != NULL);
        assert_true(ok || report_find(&made->log, REPORT_ERROR, cases[i].pattern));
        for (size_t k = 0; k < COUNT_OF(names); k++)
            require(made->source.nodes[4 + k].is_socket == (cases[i].kept[k] == 'y'),
                    "%s is wrong about %s", cases[i].pattern, names[k]);
        rig_destroy(made);
    }
}

static void a_mask_weight_reaches_down_until_another_takes_over(void **state) {
    (void)state;
    rig *made = draft((rig_options){.joint_count = 6, .morph_count = 2});
    apply_recipe(made, "{'masks': {'arm': {'joints': {'joint4': 0.25, 'joint2': 1}, "
                       "'morphs': {'morph1': 0.5, '*': 1}}}}");
    rig_bake(made);
    const mw_mask_info *mask =
        mw_asset_get_mask(made->asset, mw_asset_find_mask(made->asset, "arm"));
    const float expected[] = {0, 0, 1, 1, 0.25f, 0.25f};
    for (uint32_t i = 0; i < 6; i++)
        assert_near(
            mask->joint_weights[mw_asset_find_joint(made->asset, made->source.nodes[i].name)],
            expected[i], 0);
    assert_near(mask->morph_weights[0], 1, 0);
    assert_near(mask->morph_weights[1], 0.5, 0);
    rig_destroy(made);
}

static void a_mesh_that_is_left_out_takes_its_own_textures_along(void **state) {
    (void)state;
    rig *made = draft((rig_options){.mesh_count = 3});
    for (uint32_t i = 0; i < made->source.meshes[1].triangle_count; i++)
        made->source.meshes[1].triangle_materials[i] = 1;
    apply_recipe(made, "{'meshes': ['mesh1', 'mesh2'], 'exclude_meshes': ['mesh2']}");
    rig_bake(made);
    const mw_asset_info *info = mw_asset_get_info(made->asset);
    assert_true(info->mesh_count == 1 && info->material_count == 1 && info->texture_count == 1);
    assert_string_equal(mw_asset_get_mesh(made->asset, 0, 0)->name, "mesh1");
    assert_int_equal(mw_asset_get_submesh(made->asset, 0, 0)->material, 0);
    assert_int_equal(mw_asset_get_material(made->asset, 0)->textures[MW_MAP_NORMAL], 0);
    assert_string_equal(mw_asset_get_texture(made->asset, 0)->path, "cloth.png");
    rig_destroy(made);
}

static void assert_bakes_like(rig_options options, const char *text, rig_options like) {
    rig *made = draft(options);
    rig *expected = draft(like);
    apply_recipe(made, text);
    made->bake.recipe = NULL;
    rig_bake(made);
    rig_bake(expected);
    assert_int_equal(made->file.size_bytes, expected->file.size_bytes);
    assert_memory_equal(made->file.bytes, expected->file.bytes, expected->file.size_bytes);
    rig_destroy(made);
    rig_destroy(expected);
}

static void without_its_morphs_a_model_bakes_like_one_that_never_had_any(void **state) {
    (void)state;
    assert_bakes_like((rig_options){.morph_count = 3}, "{'morphs': false}", (rig_options){0});
}

static void with_linear_skinning_a_model_bakes_like_a_linear_one(void **state) {
    (void)state;
    assert_bakes_like((rig_options){.dual_quaternions = true}, "{'skinning': 'linear'}",
                      (rig_options){0});
}

static void dual_quaternions_keep_the_girth_of_a_twisted_limb(void **state) {
    (void)state;
    rig *made = draft((rig_options){.joint_count = 2, .depth = 2});
    scene_mesh *mesh = made->source.meshes;
    scene_influence halves[200];
    for (uint32_t i = 0; i < 200; i++) {
        halves[i] = (scene_influence){i % 2, 0.5};
        mesh->first_influence[i / 2 + 1] = i + 1;
    }
    mesh->influences = halves;
    mesh->points[0] = vec3d_make(1, 0, 0);
    for (uint32_t i = 0; i < 2; i++) {
        mesh->bindings[i] = (scene_binding){i, AFFINE_IDENTITY};
        made->source.nodes[i].rest = TRANSFORM_IDENTITY;
    }
    made->source.nodes[1].rest.rotation = quatd_from_axis_angle(vec3d_make(0, 1, 0), 2 * PI / 3);
    assert_near(vec3d_length(source_points(made, NULL, 0)[0]), 0.5, 1e-12);
    apply_recipe(made, "{'skinning': 'dual-quaternion'}");
    assert_near(vec3d_length(source_points(made, NULL, 0)[0]), 1, 1e-12);
    rig_destroy(made);
}

typedef struct space_case {
    const char *text;
    uint32_t flags;
    double units_per_meter;
    affine axes;
} space_case;

static vec3d bitangent(vec3d normal, vec3d tangent, double handedness) {
    return vec3d_scale(vec3d_cross(normal, tangent), handedness);
}

/* A front face is one whose corners wind about its normal: seen from outside, that is
 * counter-clockwise with right-handed axes and clockwise with left-handed ones. */
static double count_front_faces(const mw_asset *asset, const skinned_vertex *vertices) {
    const mw_lod_info *lod = mw_asset_get_lod(asset, 0);
    const uint16_t *indices = lod->indices;
    uint32_t count = 0;
    for (uint32_t i = 0; i < lod->index_count; i += 3) {
        vec3d a = vec3d_from_floats(vertices[indices[i]].position);
        vec3d b = vec3d_from_floats(vertices[indices[i + 1]].position);
        vec3d c = vec3d_from_floats(vertices[indices[i + 2]].position);
        vec3d normal = vec3d_make(0, 0, 0);
        for (uint32_t k = 0; k < 3; k++)
            normal = vec3d_add(normal, vec3d_from_floats(vertices[indices[i + k]].normal));
        count += vec3d_dot(vec3d_cross(vec3d_subtract(b, a), vec3d_subtract(c, a)), normal) > 0;
    }
    return count / (lod->index_count / 3.0);
}

static void assert_converts(const space_case *space) {
    rig_options options = {.uv_set_count = 1, .morph_count = 1, .joint_count = 2, .depth = 2};
    rig *plain = rig_create(&options);
    rig *made = draft(options);
    apply_recipe(made, space->text);
    rig_bake(made);
    const mw_asset_info *info = mw_asset_get_info(made->asset);
    assert_int_equal(info->flags & (MW_ASSET_Z_UP | MW_ASSET_LEFT_HANDED), space->flags);
    assert_near(info->meters_per_unit * space->units_per_meter, 1, 1e-6);
    assert_near(vec3d_distance(vec3d_from_floats(info->forward), affine_column(&space->axes, 2)), 0,
                0);
    const scene_mesh *mesh = plain->source.meshes;
    scene_corner *corners = ARENA_NEW(&made->source.memory, scene_corner, 3 * mesh->triangle_count);
    scene_pose pose = scene_pose_create(&plain->source, &made->source.memory);
    scene_pose_set_frame(&pose, plain->source.clips, 9);
    scene_skin_corners(&pose, mesh, false, corners);
    const skinned_vertex *vertices = skin_clip(made, made->asset, 0, 0.3);
    const rig_vertex *origins = rig_vertices(made, 0);
    for (uint32_t i = 0; i < mw_asset_get_lod(made->asset, 0)->vertex_count; i++) {
        const scene_corner *corner = &corners[origins[i].corner];
        const skinned_vertex *vertex = &vertices[i];
        vec3d normal = vec3d_from_floats(vertex->normal);
        vec3d tangent = vec3d_from_floats(vertex->tangent);
        const vec3d pairs[][2] = {
            {vec3d_scale(vec3d_from_floats(vertex->position), info->meters_per_unit),
             corner->position},
            {normal, corner->normal},
            {tangent, corner->tangent},
            {bitangent(normal, tangent, vertex->tangent[3]),
             bitangent(corner->normal, corner->tangent, corner->handedness)}};
        for (size_t k = 0; k < COUNT_OF(pairs); k++)
            assert_near(vec3d_distance(pairs[k][0], affine_direction(&space->axes, pairs[k][1])), 0,
                        k ? 0.03 : info->tolerance_meters);
    }
    double front_share = count_front_faces(plain->asset, skin_clip(plain, plain->asset, 0, 0.3));
    assert_true(front_share > 0.75);
    assert_near(count_front_faces(made->asset, vertices), front_share, 0.02);
    rig_destroy(plain);
    rig_destroy(made);
}

static void another_space_keeps_positions_shading_and_front_faces(void **state) {
    (void)state;
    static const space_case cases[] = {
        {"{'units': 'in'}", 0, 1 / 0.0254, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}},
        {"{'up': 'z'}", MW_ASSET_Z_UP, 1, {{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}}},
        {"{'handedness': 'left'}", MW_ASSET_LEFT_HANDED, 1, {{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}}},
        {"{'forward': '-z'}", 0, 1, {{{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}}},
        {"{'forward': '-x', 'uv_origin': 'top'}", 0, 1, {{{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}}},
        {"{'forward': '+z', 'handedness': 'left'}",
         MW_ASSET_LEFT_HANDED,
         1,
         {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}},
        {"{'forward': '+x', 'up': 'z', 'handedness': 'left'}",
         MW_ASSET_Z_UP | MW_ASSET_LEFT_HANDED,
         1,
         {{{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}}}},
        {"{'units': 'cm', 'up': 'z', 'handedness': 'left'}",
         MW_ASSET_Z_UP | MW_ASSET_LEFT_HANDED,
         100,
         {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_converts(&cases[i]);
}

static void extracted_textures_get_distinct_names_inside_the_output_folder(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"../../up/skin.png", "hero.skin.png"},
                                           {"C:\\art\\SKIN.jpg", "hero.SKIN_2.png"},
                                           {"/abs/a b:c\n.exe", "hero.a_b_c_.png"},
                                           {"..", "hero._.png"},
                                           {"", "hero.image.png"}};
    scene source = scene_create(program_arena());
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        *ARENA_PUSH(&source.memory, source.textures, source.texture_count) =
            (scene_texture){cases[i][0], (const uint8_t *)"\x89PNG", 4};
    scene_texture *files;
    assert_int_equal(textures_extract(&source, "out/hero.marrow", &files), COUNT_OF(cases));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(source.textures[i].path, cases[i][1]);
        assert_null(source.textures[i].bytes);
        assert_string_equal(files[i].path, arena_format(&source.memory, "out/%s", cases[i][1]));
        assert_int_equal(files[i].size_bytes, 4);
    }
    scene_free(&source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_socket_is_kept_though_it_moves_no_vertex),
        cmocka_unit_test(a_socket_pattern_keeps_the_joints_that_match_and_no_others),
        cmocka_unit_test(a_mask_weight_reaches_down_until_another_takes_over),
        cmocka_unit_test(a_mesh_that_is_left_out_takes_its_own_textures_along),
        cmocka_unit_test(without_its_morphs_a_model_bakes_like_one_that_never_had_any),
        cmocka_unit_test(with_linear_skinning_a_model_bakes_like_a_linear_one),
        cmocka_unit_test(dual_quaternions_keep_the_girth_of_a_twisted_limb),
        cmocka_unit_test(another_space_keeps_positions_shading_and_front_faces),
        cmocka_unit_test(extracted_textures_get_distinct_names_inside_the_output_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
