/* The artist's levels of detail, by name. Mesh i of these rigs has 2^i triangles, so that a LOD's
 * triangle count spells which meshes it draws. */
#include "tests/support/library_rig.h"
#include "tests/unit/lod/played.h"
#include "tests/unit/recipe/fixture.h"
#include "tools/verify/verify.h"

/* `names` are separated by commas. "a/b" is mesh b below a new node a. */
static rig *draft_named(const char *names, rig_options options) {
    options.mesh_count = 1;
    for (const char *at = names; *at; at++)
        options.mesh_count += *at == ',';
    options.point_count = options.mesh_count > 6 ? 300 : 60;
    options.frame_count = 5;
    rig *made = draft(options);
    scene *source = &made->source;
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        scene_mesh *mesh = &source->meshes[i];
        size_t length = strcspn(names, ",/");
        if (names[length] == '/') {
            *ARENA_PUSH(&source->memory, source->nodes, source->node_count) = (scene_node){
                .name = arena_text(&source->memory, names, length), .rest = TRANSFORM_IDENTITY};
            mesh->node = source->node_count;
            *ARENA_PUSH(&source->memory, source->nodes, source->node_count) =
                (scene_node){.name = "", .parent = mesh->node - 1, .rest = TRANSFORM_IDENTITY};
            names += length + 1;
            length = strcspn(names, ",");
        }
        mesh->name = arena_text(&source->memory, names, length);
        names += length + (names[length] != 0);
        assert_true(mesh->triangle_count >= 1u << i);
        mesh->triangle_count = 1u << i;
    }
    return made;
}

static rig *bake_named(const char *names, const char *recipe_text) {
    rig *made = draft_named(names, (rig_options){0});
    apply_recipe(made, recipe_text);
    rig_bake(made);
    return made;
}

/* `expected` lists each LOD's meshes as digits, such as "02 12". */
static void assert_draws(rig *made, const char *expected) {
    const char *found = "";
    const mw_lod_info *level;
    for (uint32_t lod = 0; (level = mw_asset_get_lod(made->asset, lod)); lod++) {
        found = arena_format(&made->source.memory, lod ? "%s " : "%s", found);
        for (uint32_t i = 0; i < 10; i++)
            if (level->index_count / 3 >> i & 1)
                found = arena_format(&made->source.memory, "%s%u", found, i);
    }
    assert_string_equal(found, expected);
}

static void check(const char *names, const char *recipe_text, const char *expected) {
    rig *made = bake_named(names, recipe_text);
    assert_draws(made, expected);
    rig_destroy(made);
}

static void assert_verifies(rig *made, const mw_asset *asset) {
    verify_worst rows[2];
    require(verify_asset(asset, &made->source, rows, &made->log), "%s",
            report_find(&made->log, REPORT_ERROR, ""));
    for (int i = 0; i < 2; i++)
        assert_true(rows[i].error_meters <= mw_asset_get_info(asset)->tolerance_meters);
}

static void levels_are_known_by_any_usual_spelling(void **state) {
    (void)state;
    check("a_LOD0,A_lod1,a-Lod2,a.LOD3,a LOD 4,a_LOD_05,aLOD6", "{}", "0 1 2 3 4 5 6");
    check("LOD1,LOD0", "{}", "1 0");
    check("a_LOD0.001,a_LOD1.001", "{}", "0 1");
    check("a,a_LOD1,a_LOD2", "{}", "0 1 2");
    check("explod0,explod1,a_LOD,a_LOD.001,a_LOD1x,a_LOD0_b", "{}", "012345");
}

static void a_node_gives_its_level_to_the_meshes_below(void **state) {
    (void)state;
    check("a_LOD0/body,a_LOD0/hair,a_LOD1/body,hat", "{}", "013 23");
    check("LOD0/body_LOD0,LOD0/hair_LOD0,LOD1/body_LOD1", "{}", "01 2");
    check("rig_LOD0/body_LOD0,rig_LOD0/body_LOD1", "{}", "0 1");
}

static void a_group_keeps_its_last_level_and_other_meshes_stay(void **state) {
    (void)state;
    check("a_LOD0,a_LOD1,a_LOD2,b_LOD0,b_LOD1,c", "{}", "035 145 245");
    check("a_LOD0,a_LOD1,b_LOD0", "{}", "02 12");
}

static void gaps_in_the_numbers_close(void **state) {
    (void)state;
    check("a_LOD1,a_LOD3,a_LOD70", "{}", "0 1 2");
    check("a_LOD0,a_LOD1,a_LOD2,b_LOD0,b_LOD2", "{}", "03 13 24");
}

static void a_lone_level_is_an_ordinary_mesh(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        rig *made = bake_named(i ? "a_LOD1,b" : "a_LOD0,b_LOD0", "{}");
        assert_draws(made, "01");
        assert_null(report_find(&made->log, REPORT_NOTE, "level"));
        assert_null(report_find(&made->log, REPORT_WARNING, "level"));
        rig_destroy(made);
    }
}

static void a_level_that_replaces_nothing_is_warned_of(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        rig *made = bake_named(i ? "a_LOD0,b_LOD1" : "a_LOD0,b_LOD1,a_LOD1", "{}");
        assert_draws(made, i ? "01" : "0 12");
        assert_non_null(report_find(&made->log, REPORT_WARNING, "'b_LOD1' is level 1"));
        rig_destroy(made);
    }
}

static void levels_past_the_limit_are_dropped_with_a_warning(void **state) {
    (void)state;
    rig *made = bake_named("LOD0,LOD1,LOD2,LOD3,LOD4,LOD5,LOD6,LOD7,LOD8", "{}");
    assert_draws(made, "0 1 2 3 4 5 6 7");
    assert_non_null(report_find(&made->log, REPORT_WARNING, "keeps the first 8"));
    rig_destroy(made);
}

static void the_recipe_chooses_among_levels(void **state) {
    (void)state;
    const char *names = "a_LOD0,a_LOD1,a_LOD2,b_LOD0,b_LOD1";
    check(names, "{'lods':1}", "03");
    check(names, "{'lods':2}", "03 14");
    check(names, "{'lod_names':false}", "01234");
    check(names, "{'meshes':['a']}", "0 1 2");
    check(names, "{'meshes':['a_LOD1']}", "1");
    check(names, "{'exclude_meshes':['a']}", "3 4");
    check(names, "{'exclude_meshes':['a_LOD0']}", "13 14 24");
    check(names, "{'exclude_meshes':['a_LOD0','b_LOD0']}", "14 24");
}

static void further_lods_are_made_from_the_last_level(void **state) {
    (void)state;
    rig *made = draft((rig_options){.mesh_count = 2, .point_count = 200});
    made->source.meshes[0].name = "a_LOD0";
    made->source.meshes[1].name = "a_LOD1";
    apply_recipe(made, "{'lods':3}");
    rig_bake(made);
    assert_true(mw_asset_get_lod(made->asset, 2)->index_count <
                mw_asset_get_lod(made->asset, 1)->index_count);
    const rig_vertex *vertices = rig_vertices(made, 2);
    for (uint32_t i = 0; i < mw_asset_get_lod(made->asset, 2)->vertex_count; i++)
        assert_int_equal(vertices[i].mesh, 1);
    assert_true(played_error(made, made->asset, 2, 1) <=
                mw_asset_get_lod(made->asset, 2)->error_meters);
    rig_destroy(made);
}

static void the_versions_of_a_mesh_are_one_mesh_of_the_file(void **state) {
    (void)state;
    rig *made = bake_named("LOD1/hat,LOD1/body,LOD0/body,LOD0/hair,LOD0/hat", "{}");
    assert_int_equal(mw_asset_get_info(made->asset)->mesh_count, 3);
    static const uint32_t triangles[2][3] = {{4, 8, 16}, {2, 0, 1}};
    for (uint32_t lod = 0; lod < 2; lod++)
        for (uint32_t i = 0; i < 3; i++) {
            const mw_mesh_info *mesh = mw_asset_get_mesh(made->asset, lod, i);
            uint32_t count = 0;
            for (uint32_t k = 0; k < mesh->submesh_count; k++)
                count +=
                    mw_asset_get_submesh(made->asset, lod, mesh->first_submesh + k)->index_count;
            assert_int_equal(count, 3 * triangles[lod][i]);
        }
    assert_verifies(made, made->asset);
    rig_destroy(made);
}

static void only_a_group_that_is_wholly_hidden_is_warned_of(void **state) {
    (void)state;
    rig *made = draft_named("a_LOD0,a_LOD1,a_LOD2,b_LOD0,b_LOD1", (rig_options){0});
    for (uint32_t i = 0; i < 5; i++)
        made->source.meshes[i].is_hidden = i != 1;
    apply_recipe(made, "{}");
    rig_bake(made);
    assert_non_null(report_find(&made->log, REPORT_NOTE, "has 3 levels of detail"));
    assert_non_null(report_find(&made->log, REPORT_WARNING, "'b_LOD0' is hidden"));
    assert_null(report_find(&made->log, REPORT_WARNING, "'b_LOD1' is hidden"));
    for (uint32_t i = 0; i < 3; i++)
        assert_false(made->source.meshes[i].is_hidden);
    rig_destroy(made);
}

/* LOD 0 is one triangle here, so nearly all that moves the last level is unknown to it. */
static rig *draft_unlike_levels(void) {
    rig *made = draft_named("a_LOD0,a_LOD1,a_LOD2,a_LOD3,a_LOD4,a_LOD5",
                            (rig_options){.morph_count = 2, .uv_set_count = 2});
    made->source.meshes[0].shape_count = 0;
    made->source.meshes[0].uv_set_count = 1;
    apply_recipe(made, "{}");
    return made;
}

static void a_level_with_its_own_joints_and_morphs_is_within_the_tolerance(void **state) {
    (void)state;
    rig *made = draft_unlike_levels();
    rig_bake(made);
    assert_verifies(made, made->asset);
    for (uint32_t lod = 1; lod < 6; lod++)
        assert_true(played_error(made, made->asset, lod, 1) <=
                    mw_asset_get_lod(made->asset, lod)->error_meters);
    scene_mesh *last = &made->source.meshes[5];
    last->points[last->corner_points[0]].x += 0.01;
    verify_worst rows[2];
    assert_true(verify_asset(made->asset, &made->source, rows, &made->log));
    assert_int_equal(rows[0].lod, 5);
    assert_true(rows[0].error_meters > 0.001);
    rig_destroy(made);
}

static void a_library_plays_every_level_within_the_tolerance(void **state) {
    (void)state;
    rig *library = draft_unlike_levels();
    rig_bake_library(library);
    rig *made = draft_unlike_levels();
    made->source.clip_count = 0;
    rig_bake(made);
    mw_asset *linked;
    assert_ok(mw_asset_link(made->asset, library->asset, &linked, NULL));
    assert_verifies(library, linked);
    mw_asset_close(linked);
    rig_destroy(made);
    rig_destroy(library);
}

static void a_morph_without_keys_follows_its_namesake_in_the_full_mesh(void **state) {
    (void)state;
    rig *made = draft_named("a_LOD0,a_LOD1", (rig_options){.morph_count = 1});
    scene *source = &made->source;
    *ARENA_PUSH(&source->memory, source->morphs, source->morph_count) = (scene_morph){"morph0", 0};
    assert_int_equal(source->meshes[1].shape_count, 1);
    source->meshes[1].shapes[0].morph = 1;
    apply_recipe(made, "{}");
    assert_int_equal(source->meshes[1].shapes[0].morph, 0);
    rig_bake(made);
    assert_int_equal(mw_asset_get_info(made->asset)->morph_count, 1);
    rig_destroy(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_are_known_by_any_usual_spelling),
        cmocka_unit_test(a_node_gives_its_level_to_the_meshes_below),
        cmocka_unit_test(a_group_keeps_its_last_level_and_other_meshes_stay),
        cmocka_unit_test(gaps_in_the_numbers_close),
        cmocka_unit_test(a_lone_level_is_an_ordinary_mesh),
        cmocka_unit_test(a_level_that_replaces_nothing_is_warned_of),
        cmocka_unit_test(levels_past_the_limit_are_dropped_with_a_warning),
        cmocka_unit_test(the_recipe_chooses_among_levels),
        cmocka_unit_test(further_lods_are_made_from_the_last_level),
        cmocka_unit_test(the_versions_of_a_mesh_are_one_mesh_of_the_file),
        cmocka_unit_test(only_a_group_that_is_wholly_hidden_is_warned_of),
        cmocka_unit_test(a_level_with_its_own_joints_and_morphs_is_within_the_tolerance),
        cmocka_unit_test(a_library_plays_every_level_within_the_tolerance),
        cmocka_unit_test(a_morph_without_keys_follows_its_namesake_in_the_full_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
