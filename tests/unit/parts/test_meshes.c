/* An outfit's vertices, attributes, palette and LODs. */
#include "tests/support/counting_allocator.h"
#include "tests/unit/parts/fixture.h"

static void an_outfit_moves_as_the_source_does(void **state) {
    (void)state;
    static const rig_options cases[] = {
        {.seed = 1},
        {.seed = 2, .morph_count = 4, .uv_set_count = 1, .shared_points = true},
        {.seed = 3, .dual_quaternions = true, .scale = RIG_UNIFORM},
        {.seed = 4, .scale = RIG_NON_UNIFORM, .mixed_inheritance = true, .uv_set_count = 1},
        {.seed = 5, .scale = RIG_MIRRORED, .rigid_mesh = true, .morph_count = 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        costume made = costume_create(cases[i], NULL);
        assert_wears(&made, made.outfit, 0);
        assert_int_equal(mw_asset_get_info(made.outfit)->skeleton_hash,
                         mw_asset_get_info(made.pieces[0]->asset)->skeleton_hash);
        costume_destroy(&made);
    }
}

static void the_body_keeps_its_bits(void **state) {
    (void)state;
    costume made = costume_create((rig_options){.morph_count = 2}, NULL);
    rig *body = made.pieces[0];
    const rig_skinned *bare = rig_skin_at(body, body->asset, 0, 0.05);
    const rig_skinned *dressed = rig_skin_at(made.pieces[WHOLE], made.outfit, 0, 0.05);
    assert_memory_equal(bare, dressed, rig_vertex_count(body) * sizeof *bare);
    costume_destroy(&made);
}

static void weigh_parts_to_few_joints(rig *made, uint32_t piece) {
    (void)piece;
    confine_mesh(&made->source.meshes[1], 1, 3);
    confine_mesh(&made->source.meshes[2], 9, 5);
}

/* The rest pose is not the bind pose, so each file's vertices are in a space of its own. */
static void parts_that_are_bound_as_the_body_is_add_nothing_to_the_palette(void **state) {
    (void)state;
    rig_options options = {.shared_points = true, .morph_count = 2, .uv_set_count = 1};
    costume made = costume_create(options, weigh_parts_to_few_joints);
    assert_int_equal(mw_asset_get_info(made.outfit)->palette_count, 16);
    assert_wears(&made, made.outfit, 0);
    costume_destroy(&made);
}

static float (*unpack(rig *owner, const mw_asset *asset, mw_attribute attribute, uint32_t set))[4] {
    size_t count = mw_asset_get_lod(asset, 0)->vertex_count;
    float(*values)[4] = arena_allocate(&owner->source.memory, count, sizeof *values);
    mw_stream stream = {values, count * sizeof *values, sizeof *values, MW_FORMAT_DEFAULT};
    assert_ok(mw_asset_unpack(asset, 0, attribute, set, &stream, NULL));
    return values;
}

/* The source's mesh lies at `first` in the outfit. */
static void assert_keeps_attributes(rig *source, const mw_asset *outfit, uint32_t first) {
    const scene_mesh *mesh = &source->source.meshes[0];
    const rig_vertex *origins = rig_vertices(source, 0);
    float(*uvs)[4] = unpack(source, outfit, MW_ATTRIBUTE_UV, 1) + first;
    float(*colors)[4] = unpack(source, outfit, MW_ATTRIBUTE_COLOR, 1) + first;
    float(*normals)[4] = unpack(source, outfit, MW_ATTRIBUTE_NORMAL, 0) + first;
    float(*tangents)[4] = unpack(source, outfit, MW_ATTRIBUTE_TANGENT, 0) + first;
    for (uint32_t i = 0; i < rig_vertex_count(source); i++) {
        uint32_t corner = origins[i].corner;
        for (int k = 0; k < 2; k++)
            assert_near(uvs[i][k], mesh->uv_set_count ? mesh->uvs[1][corner][k] : 0, 1e-3);
        for (int k = 0; k < 4; k++)
            assert_near(colors[i][k], mesh->color_set_count > 1 ? mesh->colors[1][corner][k] : 1,
                        3e-3);
        vec3d tangent = vec3d_from_floats(tangents[i]);
        assert_near(vec3d_length(tangent), 1, 0.01);
        assert_near(vec3d_dot(tangent, vec3d_from_floats(normals[i])), 0, 0.01);
        assert_near(fabsf(tangents[i][3]), 1, 0);
    }
}

/* Three floats a vertex. */
static float *skin_lod(rig *owner, const mw_asset *asset, uint32_t lod) {
    mw_pose *pose = rig_pose(owner, asset);
    size_t count = 3 * (size_t)mw_asset_get_lod(asset, lod)->vertex_count;
    float *positions = ARENA_NEW(&owner->source.memory, float, count);
    mw_skin_options options = {.struct_size = sizeof options,
                               .positions = {positions, count * sizeof(float), 0, 0}};
    assert_ok(mw_pose_sample(pose, 0, 2 / 30.0, NULL));
    assert_ok(mw_pose_compute(pose, lod, NULL, NULL));
    assert_ok(mw_skin(pose, &options, NULL));
    return positions;
}

static uint32_t index_at(const mw_lod_info *lod, uint32_t i) {
    return lod->index_size_bytes == 2 ? ((const uint16_t *)lod->indices)[i]
                                      : ((const uint32_t *)lod->indices)[i];
}

/* One mesh of the outfit draws the triangles that the source's own file does. */
static void assert_draws(rig *source, uint32_t own_lod, const mw_asset *outfit, uint32_t lod,
                         uint32_t index) {
    const float *expected = skin_lod(source, source->asset, own_lod);
    const float *found = skin_lod(source, outfit, lod);
    const mw_mesh_info *mesh = mw_asset_get_mesh(outfit, lod, index);
    assert_int_equal(mesh->submesh_count, mw_asset_get_lod(source->asset, own_lod)->submesh_count);
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        const mw_submesh_info *own = mw_asset_get_submesh(source->asset, own_lod, i);
        const mw_submesh_info *submesh = mw_asset_get_submesh(outfit, lod, mesh->first_submesh + i);
        assert_int_equal(submesh->mesh, index);
        assert_int_equal(submesh->index_count, own->index_count);
        const mw_material_info *material = mw_asset_get_material(outfit, submesh->material);
        assert_ptr_equal(material->name, mw_asset_get_material(source->asset, own->material)->name);
        assert_ptr_equal(mw_asset_get_texture(outfit, material->textures[own->material])->path,
                         mw_asset_get_texture(source->asset, own->material)->path);
        for (uint32_t k = 0; k < own->index_count; k++) {
            uint32_t from =
                index_at(mw_asset_get_lod(source->asset, own_lod), own->first_index + k);
            uint32_t to = index_at(mw_asset_get_lod(outfit, lod), submesh->first_index + k);
            assert_in_range(to, mesh->first_vertex, mesh->first_vertex + mesh->vertex_count - 1);
            for (int axis = 0; axis < 3; axis++)
                assert_near(found[3 * to + axis], expected[3 * from + axis], PART_ERROR);
        }
    }
}

static void what_only_some_have_is_filled_in_for_the_others(void **state) {
    (void)state;
    rig_options plain = {.frame_count = 4, .bake.tolerance_meters = TOLERANCE};
    rig_options rich = plain;
    rich.uv_set_count = 2;
    rich.extra_color_sets = 1;
    rich.dual_quaternions = true;
    rich.bake.tolerance_meters = 4e-6; /* for float weights */
    rig *rigs[] = {rig_create(&plain), rig_create(&rich)};
    assert_true(((const mwf_info *)rig_records(rigs[1], MWF_INFO))->flags & MWF_INFO_WIDE_WEIGHTS);
    for (uint32_t body = 0; body < 2; body++) {
        mw_asset *outfit = attach(rigs[body]->asset, &(mw_part){.asset = rigs[!body]->asset}, 1);
        for (uint32_t mesh = 0; mesh < 2; mesh++) {
            assert_keeps_attributes(rigs[mesh ^ body], outfit,
                                    mw_asset_get_mesh(outfit, 0, mesh)->first_vertex);
            assert_draws(rigs[mesh ^ body], 0, outfit, 0, mesh);
        }
        mw_asset_close(outfit);
    }
    for (int i = 0; i < 2; i++)
        rig_destroy(rigs[i]);
}

static const uint32_t lod_counts[] = {2, 3, 1, 1};

static void vary_lods(rig *made, uint32_t piece) {
    made->bake.lod_count = lod_counts[piece];
}

static void each_keeps_its_lods_and_one_with_fewer_keeps_its_last(void **state) {
    (void)state;
    costume made = costume_create((rig_options){.joint_count = 8, .morph_count = 1}, vary_lods);
    assert_int_equal(mw_asset_get_info(made.outfit)->lod_count, 3);
    for (uint32_t lod = 0; lod < 3; lod++) {
        float worst = 0;
        for (uint32_t piece = 0; piece < WHOLE; piece++) {
            uint32_t own_lod = lod < lod_counts[piece] ? lod : lod_counts[piece] - 1;
            assert_draws(made.pieces[piece], own_lod, made.outfit, lod, piece);
            worst =
                fmaxf(worst, mw_asset_get_lod(made.pieces[piece]->asset, own_lod)->error_meters);
        }
        assert_near(mw_asset_get_lod(made.outfit, lod)->error_meters, worst, 0);
    }
    costume_destroy(&made);
}

static void indices_widen_when_the_parts_pass_65535_vertices(void **state) {
    (void)state;
    rig *made = rig_create(&(rig_options){.joint_count = 4,
                                          .point_count = 300,
                                          .frame_count = 4,
                                          .bake.tolerance_meters = TOLERANCE});
    mw_part parts[200];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = (mw_part){.asset = made->asset};
    mw_asset *outfit = attach(made->asset, parts, COUNT_OF(parts));
    assert_true(mw_asset_get_mesh(outfit, 0, 200)->first_vertex > UINT16_MAX);
    assert_int_equal(mw_asset_get_info(outfit)->palette_count, 4);
    assert_draws(made, 0, outfit, 0, 200);
    mw_asset_close(outfit);
    rig_destroy(made);
}

static void move_a_part_far_off(rig *made, uint32_t piece) {
    (void)piece;
    scene_mesh *mesh = &made->source.meshes[2];
    for (uint32_t i = 0; i < mesh->point_count; i++)
        mesh->points[i].x += 40;
    confine_mesh(mesh, 0, 1);
    made->source.clips[0].tracks++;
    made->source.clips[0].track_count--;
}

static void a_part_beyond_the_bodys_grid_is_not_clamped_to_it(void **state) {
    (void)state;
    costume made = costume_create((rig_options){.joint_count = 4}, move_a_part_far_off);
    assert_wears(&made, made.outfit, 0);
    assert_true(mw_asset_get_clip(made.outfit, 0)->max_error_meters >
                mw_asset_get_clip(made.pieces[0]->asset, 0)->max_error_meters);
    costume_destroy(&made);
}

static void attaching_survives_the_failure_of_any_allocation(void **state) {
    (void)state;
    rig *made =
        rig_create(&(rig_options){.joint_count = 4, .point_count = 20, .dual_quaternions = true});
    counting_allocator counter;
    mw_asset_options options = {.struct_size = sizeof options, .allocator = &counter.allocator};
    for (size_t fail_at = 2;; fail_at++) {
        counting_allocator_init(&counter, fail_at);
        mw_asset *body;
        assert_ok(
            mw_asset_open_memory(made->file.bytes, made->file.size_bytes, &options, &body, NULL));
        mw_asset *outfit;
        mw_error error = {0};
        mw_status status =
            mw_asset_attach(body, &(mw_part){.asset = made->asset}, 1, &outfit, &error);
        bool was_refused = counting_allocator_refused(&counter);
        assert_int_equal(status, was_refused ? MW_ERROR_MEMORY : MW_OK);
        assert_int_equal(error.status, status);
        assert_int_equal(outfit == NULL, was_refused);
        mw_asset_close(outfit);
        mw_asset_close(body);
        assert_all_released(&counter);
        if (!was_refused)
            break;
    }
    rig_destroy(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outfit_moves_as_the_source_does),
        cmocka_unit_test(the_body_keeps_its_bits),
        cmocka_unit_test(parts_that_are_bound_as_the_body_is_add_nothing_to_the_palette),
        cmocka_unit_test(what_only_some_have_is_filled_in_for_the_others),
        cmocka_unit_test(each_keeps_its_lods_and_one_with_fewer_keeps_its_last),
        cmocka_unit_test(indices_widen_when_the_parts_pass_65535_vertices),
        cmocka_unit_test(a_part_beyond_the_bodys_grid_is_not_clamped_to_it),
        cmocka_unit_test(attaching_survives_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
