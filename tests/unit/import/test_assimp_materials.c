/* Materials of the formats that are read through Assimp. */
#include "tests/unit/import/material_checks.h"

static const scene_material *drawn_material(const scene *read) {
    return &read->materials[read->meshes->triangle_materials[0]];
}

static const scene_material *import_obj(fixture *test, const char *header, const char *lines) {
    write_text(test, "a.mtl", arena_format(&test->memory, "newmtl skin\n%s\n", lines));
    const char *text = arena_format(&test->memory,
                                    "%s\nmtllib a.mtl\no body\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                                    "usemtl skin\nf 1/1 2/1 3/1\n",
                                    header);
    return drawn_material(must_import(test, write_text(test, "a.obj", text)));
}

static void an_mtl_gives_emission_roughness_bumps_and_wraps(void **state) {
    const scene_material *read = import_obj(
        *state, "", "Ke 2 1 0\nKs 1 1 1\nNs 30\nmap_Kd -clamp on a.png\nbump -bm 0.5 b.png");
    assert_rgb(read->emissive, 2, 1, 0);
    assert_close(read->roughness, 0.5);
    assert_close(read->metalness, 0);
    assert_int_equal(read->uses[SCENE_MAP_BASE_COLOR].wraps[1], SCENE_WRAP_CLAMP);
    assert_true(read->uses[SCENE_MAP_NORMAL].is_height);
    assert_close(read->normal_scale, 0.5);
    assert_only_warning(*state, NULL);
    read = import_obj(*state, "", "Pr 0.25\nPm 0.75\nnorm n.png\nmap_Ke glow.png");
    assert_close(read->roughness, 0.25);
    assert_close(read->metalness, 0.75);
    assert_string_equal(map_path(*state, read, SCENE_MAP_NORMAL), "n.png");
    assert_false(read->uses[SCENE_MAP_NORMAL].is_height);
    assert_rgb(read->emissive, 1, 1, 1);
    read = import_obj(*state, "", "map_Ns gloss.png");
    assert_true(read->uses[SCENE_MAP_ROUGHNESS].is_glossiness);
    assert_close(read->roughness, 0);
}

static void an_mtl_from_blender_means_what_blender_meant(void **state) {
    const scene_material *read =
        import_obj(*state, "# Blender 3.3.1", "Ns 250\nKa 0.75 0.75 0.75\nillum 3\nmap_Bump n.png");
    assert_close(read->roughness, 0.5);
    assert_close(read->metalness, 0.75);
    assert_false(read->uses[SCENE_MAP_NORMAL].is_height);
    assert_close(import_obj(*state, "# Blender v2.93.1 OBJ File: ''", "Ns 225")->roughness, 0.5);
    read = import_obj(*state, "# Blender 4.2.0", "map_Ns rough.png");
    assert_string_equal(map_path(*state, read, SCENE_MAP_ROUGHNESS), "rough.png");
    assert_false(read->uses[SCENE_MAP_ROUGHNESS].is_glossiness);
}

static void what_an_mtl_loses_is_named(void **state) {
    static const char *const cases[][2] = {{"map_Kd -s 1 2 1 a.png", "-s and -o"},
                                           {"map_Kd -o 0.05 0 0 a.png", "-s and -o"},
                                           {"map_Kd -s 1.000 1 1 -o 0.0 0 0 a.png", NULL},
                                           {"disp a.png", "displacement"},
                                           {"map_Kd a.png\nmap_Ka b.png", "kind that is ignored"},
                                           {"map_Kd a.png\nmap_Ka a.png", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        import_obj(*state, "", cases[i][0]);
        assert_only_warning(*state, cases[i][1]);
    }
}

/* A triangle with the UV sets `first_set` and the next, which is bound to UV1 or UV2. */
static const scene_material *import_collada(fixture *test, const char *technique, int first_set) {
    const char *text = arena_format(
        &test->memory,
        "<?xml version='1.0'?>\n<COLLADA version='1.4.1'><library_images><image id='image'>"
        "<init_from>a.png</init_from></image></library_images><library_effects><effect id='effect'>"
        "<profile_COMMON><technique sid='common'>%s</technique></profile_COMMON></effect>"
        "</library_effects><library_materials><material id='skin'><instance_effect url='#effect'/>"
        "</material></library_materials><library_geometries><geometry id='shape'><mesh>"
        "<source id='xyz'><float_array id='xyz-array' count='9'>0 0 0 1 0 0 0 1 0</float_array>"
        "<technique_common><accessor source='#xyz-array' count='3' stride='3'><param name='X'/>"
        "<param name='Y'/><param name='Z'/></accessor></technique_common></source>"
        "<source id='uv'><float_array id='uv-array' count='6'>0 0 1 0 0 1</float_array>"
        "<technique_common><accessor source='#uv-array' count='3' stride='2'><param name='S'/>"
        "<param name='T'/></accessor></technique_common></source>"
        "<vertices id='points'><input semantic='POSITION' source='#xyz'/></vertices>"
        "<triangles count='1' material='slot'><input semantic='VERTEX' source='#points' "
        "offset='0'/>"
        "<input semantic='TEXCOORD' source='#uv' offset='0' set='%d'/>"
        "<input semantic='TEXCOORD' source='#uv' offset='0' set='%d'/><p>0 1 2</p></triangles>"
        "</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id='all'>"
        "<node id='body'><instance_geometry url='#shape'><bind_material><technique_common>"
        "<instance_material symbol='slot' target='#skin'>"
        "<bind_vertex_input semantic='UV%d' input_semantic='TEXCOORD' input_set='%d'/>"
        "</instance_material></technique_common></bind_material></instance_geometry></node>"
        "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#all'/></scene>"
        "</COLLADA>\n",
        technique, first_set, first_set + 1, first_set + 1, first_set + 1);
    return drawn_material(
        must_import(test, write_text(test, "a.dae", replace_all(test, text, "'", "\""))));
}

static void collada_gives_emission_roughness_sets_wraps_placement_and_sides(void **state) {
    static const char phong[] =
        "<phong><emission><color>1 0.5 0 1</color></emission><diffuse>"
        "<texture texture='image' texcoord='UV'><extra><technique profile='MAYA'>"
        "<wrapU>0</wrapU><repeatV>3</repeatV><offsetU>0.5</offsetU></technique></extra></texture>"
        "</diffuse><shininess><float>30</float></shininess></phong>"
        "<extra><technique "
        "profile='GOOGLEEARTH'><double_sided>1</double_sided></technique></extra>";
    for (int first_set = 0; first_set < 2; first_set++) {
        const scene_material *read = import_collada(
            *state, replace_all(*state, phong, "'UV'", first_set ? "'UV2'" : "'UV1'"), first_set);
        const scene_map_use *use = &read->uses[SCENE_MAP_BASE_COLOR];
        assert_rgb(read->emissive, 1, 0.5, 0);
        assert_close(read->roughness, 0.5);
        assert_true(read->is_double_sided);
        assert_int_equal(use->uv_set, 1);
        assert_int_equal(use->wraps[0], SCENE_WRAP_CLAMP);
        assert_int_equal(use->wraps[1], SCENE_WRAP_REPEAT);
        assert_reads_at(*state, use, 1, 1, 1.5, 3);
        assert_only_warning(*state, "UV set is guessed");
    }
    import_collada(*state, replace_all(*state, phong, "offsetU", "rotateUV"), 0);
    assert_said((fixture *)*state, REPORT_WARNING, "rotated map");
}

static void collada_tells_heights_from_normals_and_lambert_from_phong(void **state) {
    static const char bumpy[] =
        "<lambert/><extra><technique profile='OpenCOLLADA3dsMax'><bump bumptype='HEIGHTFIELD'>"
        "<texture texture='image' texcoord='UV'/></bump></technique></extra>";
    const scene_material *read = import_collada(*state, bumpy, 0);
    assert_close(read->roughness, 1);
    assert_true(read->uses[SCENE_MAP_NORMAL].is_height);
    read = import_collada(*state, replace_all(*state, bumpy, "HEIGHTFIELD", "NORMALMAP"), 0);
    assert_string_equal(map_path(*state, read, SCENE_MAP_NORMAL), "a.png");
    assert_false(read->uses[SCENE_MAP_NORMAL].is_height);
}

static void a_collada_material_does_not_vanish_in_silence(void **state) {
    const scene_material *read =
        import_collada(*state,
                       "<phong><transparent><color>1 1 1 1</color></transparent>"
                       "<transparency><float>0</float></transparency></phong>",
                       0);
    assert_int_equal(read->alpha_mode, SCENE_ALPHA_OPAQUE);
    assert_only_warning(*state, "opacity of 0");
}

static void gltf_through_assimp_keeps_its_factors_and_transform(void **state) {
    fixture *test = *state;
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    ADD_FLOATS(test, "VEC2", 2, 0, 1, 1, 1, 0, 0);
    test->options.importer = IMPORTER_ASSIMP;
    const char *path = write_gltf(
        test, "a.gltf",
        "'extensionsUsed':['KHR_texture_transform'],'nodes':[{'mesh':0}],'meshes':[{'primitives':"
        "[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],'images':[{'uri':'a.png'}],"
        "'textures':[{'source':0}],'materials':[{'normalTexture':{'index':0,'scale':0.5},"
        "'occlusionTexture':{'index':0,'strength':0.25},'pbrMetallicRoughness':{"
        "'metallicFactor':0.3,'roughnessFactor':0.6,'metallicRoughnessTexture':{'index':0},"
        "'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{"
        "'offset':[0.5,0.25],'scale':[2,3],'rotation':1.57079633}}}}}]");
    const scene_material *read = drawn_material(must_import(test, path));
    assert_close(read->metalness, 0.3);
    assert_close(read->roughness, 0.6);
    assert_close(read->normal_scale, 0.5);
    assert_close(read->occlusion_strength, 0.25);
    assert_string_equal(map_path(test, read, SCENE_MAP_METALNESS), "a.png");
    /* In glTF's terms, with v down, (1, 1) scales to (2, 3), turns to (3, -2), and is offset. */
    assert_reads_at(*state, &read->uses[SCENE_MAP_BASE_COLOR], 1, 0, 3.5, 1 - -1.75);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_mtl_gives_emission_roughness_bumps_and_wraps),
        FIXTURE_TEST(an_mtl_from_blender_means_what_blender_meant),
        FIXTURE_TEST(what_an_mtl_loses_is_named),
        FIXTURE_TEST(collada_gives_emission_roughness_sets_wraps_placement_and_sides),
        FIXTURE_TEST(collada_tells_heights_from_normals_and_lambert_from_phong),
        FIXTURE_TEST(a_collada_material_does_not_vanish_in_silence),
        FIXTURE_TEST(gltf_through_assimp_keeps_its_factors_and_transform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
