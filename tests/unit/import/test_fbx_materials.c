/* Each authoring tool's materials come out as the artist set them. */
#include "tests/unit/import/fbx_draft.h"
#include "tests/unit/import/material_checks.h"

#define PHYSICAL "3dsMax|ClassIDa=1030429932; 3dsMax|ClassIDb=-559038463;"
#define METAL_ROUGH "3dsMax|ClassIDa=-804315648; 3dsMax|ClassIDb=-1099438848;"
#define SPEC_GLOSS "3dsMax|ClassIDa=-804315648; 3dsMax|ClassIDb=31173939;"
#define GLTF "3dsMax|ClassIDa=943849874; 3dsMax|ClassIDb=1174294043;"
#define OPENPBR "3dsMax|ClassIDa=-246079949; 3dsMax|ClassIDb=939201335;"
#define MAX "3dsMax|Parameters|"
#define MAIN "3dsMax|main|"
#define OSL "3dsMax|params|OSLShaderName='UberBitmap2'; 3dsMax|UberBitmap2|Filename='skin.png';"
#define UBER "3dsMax|UberBitmap2|"
#define BLENDER "Creator: 'Blender (stable FBX IO) - 4.2.0 - 5.12.3'"

#define BY_CORNER "MappingInformationType: 'ByPolygonVertex' ReferenceInformationType: 'Direct' "
#define UV_SET(number, name, u)                                                                    \
    "LayerElementUV: " #number " { Name: '" name "' " BY_CORNER "UV: [" #u ",0, 1,0, 0,1] }\n"
#define SAME(kind, number, values)                                                                 \
    "LayerElement" kind ": " #number " { MappingInformationType: 'AllSame' " values " }\n"

static int add_mapped_triangle(fbx_draft *draft) {
    int model = draft_model(draft, "body", 0, "");
    draft_geometry(draft, model, DRAFT_TRIANGLE UV_SET(0, "map1", 0));
    return model;
}

static int add_material(fbx_draft *draft, const char *properties) {
    return draft_object(draft, "Material", "skin", "", add_mapped_triangle(draft), properties, "");
}

static int add_node(fbx_draft *draft, int owner, const char *slot, const char *properties,
                    const char *body) {
    int texture = draft_object(draft, "Texture", "", "", 0, properties, body);
    draft_connect(draft, texture, owner, slot);
    return texture;
}

static int add_map(fbx_draft *draft, int owner, const char *slot, const char *path) {
    return add_node(draft, owner, slot, "", DRAFT_FORMAT(draft, "RelativeFilename: '%s'", path));
}

static const scene_material *import_quietly(fbx_draft *draft) {
    const scene *read = draft_import(draft);
    assert_only_warning(draft->test, NULL);
    return read->materials;
}

#define assert_map(material, map, path)                                                            \
    assert_string_equal(map_path(*state, material, SCENE_MAP_##map), path)

static void every_model_gives_its_factors(void **state) {
    static const struct {
        const char *properties;
        double red, opacity, metalness, roughness, emissive_red;
    } cases[] = {
        /* An exponent of 30 is slopes of 1/4, which is a roughness of 1/2. */
        {"DiffuseColor=1,0,0; DiffuseFactor=0.8; ShininessExponent=30; ReflectionFactor=1;"
         "EmissiveColor=0.5,0,0; EmissiveFactor=4",
         0.8, 1, 0, 0.5, 2},
        {"ShininessExponent=30; SpecularFactor=0", 1, 1, 0, 1, 0},
        {PHYSICAL MAX "base_color=0.5,0,0,1;" MAX "base_weight=0.5;" MAX "metalness=0.3;" MAX
                      "roughness=0.1;" MAX "roughness_inv=1;" MAX "emit_color=1,0,0,1;" MAX
                      "emission=0.5;" MAX "emit_luminance=6000; DiffuseColor=0,0,0",
         0.25, 1, 0.3, 0.9, 2},
        {METAL_ROUGH MAIN "baseColor=0.5,0,0,1;" MAIN "metalness=0.3;" MAIN "roughness=0.1;" MAIN
                          "useGlossiness=2;" MAIN "emit_color=0.7,0,0,1",
         0.5, 1, 0.3, 0.1, 0.7},
        {SPEC_GLOSS MAIN "baseColor=0.5,0,0,1;" MAIN "glossiness=0.1", 0.5, 1, 0, 0.9, 0},
        {GLTF MAIN "baseColor=0.5,0,0,1;" MAIN "metalness=0.3;" MAIN "roughness=0.1;" MAIN
                   "emissionColor=0.7,0,0,1; TransparencyFactor=1; TransparentColor=1,1,1",
         0.5, 1, 0.3, 0.1, 0.7},
        {OPENPBR MAX "base_color=0.5,0,0,1;" MAX "base_metalness=0.3;" MAX
                     "specular_roughness=0.1;" MAX "emission_color=1,0,0,1;" MAX
                     "emission_weight=0.5;" MAX "emission_luminance=6000",
         0.5, 1, 0.3, 0.1, 3},
        {"Maya|baseColor=0.5,0,0; Maya|base=0.8; Maya|metalness=0.3; Maya|specularRoughness=0.1;"
         "Maya|emissionColor=1,0,0; Maya|emission=3; Maya|opacity=0.5,0.5,0.5",
         0.4, 0.5, 0.3, 0.1, 3},
        {"Maya|baseColor=0.5,0,0; Maya|baseMetalness=0.3; Maya|specularRoughness=0.1;"
         "Maya|emissionColor=1,0,0; Maya|emissionLuminance=500; Maya|geometryOpacity=0.25",
         0.5, 0.25, 0.3, 0.1, 0.5},
        {"Maya|base_color=0.5,0,0; Maya|metallic=0.3; Maya|roughness=0.1; Maya|emissive=1,0,0;"
         "Maya|emissive_intensity=2",
         0.5, 1, 0.3, 0.1, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fbx_draft draft = draft_begin(state);
        add_material(&draft, cases[i].properties);
        const scene_material *material = import_quietly(&draft);
        assert_close(material->base_color[0], cases[i].red);
        assert_close(material->base_color[3], cases[i].opacity);
        assert_close(material->metalness, cases[i].metalness);
        assert_close(material->roughness, cases[i].roughness);
        assert_close(material->emissive[0], cases[i].emissive_red);
        assert_int_equal(material->alpha_mode == SCENE_ALPHA_BLEND, cases[i].opacity < 1);
    }
}

static void a_lambert_material_has_no_highlight(void **state) {
    fbx_draft draft = draft_begin(state);
    draft_object(&draft, "Material", "", "", draft_triangle(&draft, ""), "ShininessExponent=30",
                 "ShadingModel: 'lambert'");
    assert_close(import_quietly(&draft)->roughness, 1);
}

static void a_map_replaces_its_value_and_keeps_its_weight(void **state) {
    fbx_draft draft = draft_begin(state);
    int material = add_material(&draft, "DiffuseColor=0,0,0; DiffuseFactor=0.8;"
                                        "EmissiveColor=1,0.5,0; EmissiveFactor=0");
    add_map(&draft, material, "DiffuseColor", "skin.png");
    add_map(&draft, material, "EmissiveFactor", "mask.png");
    const scene_material *read = import_quietly(&draft);
    assert_rgb(read->base_color, 0.8, 0.8, 0.8);
    assert_rgb(read->emissive, 1, 0.5, 0);
    assert_map(read, EMISSIVE, "mask.png");
}

static void blender_keeps_roughness_and_metalness_in_phong_slots(void **state) {
    fbx_draft draft = draft_begin(state);
    draft.header = BLENDER;
    add_material(&draft, "ShininessExponent=64; ReflectionFactor=0.75");
    int mapped = add_material(&draft, "ShininessExponent=25; ReflectionFactor=0; BumpFactor=0.5");
    add_map(&draft, mapped, "ShininessExponent", "rough.png");
    add_map(&draft, mapped, "ReflectionFactor", "metal.png");
    add_map(&draft, mapped, "NormalMap", "normal.png");
    const scene_material *read = import_quietly(&draft);
    assert_close(read[0].roughness, 0.2);
    assert_close(read[0].metalness, 0.75);
    assert_map(&read[1], ROUGHNESS, "rough.png");
    assert_map(&read[1], METALNESS, "metal.png");
    assert_false(read[1].uses[SCENE_MAP_ROUGHNESS].is_glossiness);
    assert_vector(vec3d_make(read[1].roughness, read[1].metalness, read[1].normal_scale), 1, 1,
                  0.5);
    draft.header = "Creator: 'Blender (stable FBX IO) - 2.79 (sub 0) - 3.7.13'";
    assert_close(draft_import(&draft)->materials[0].metalness, 0);
}

static void glossiness_is_told_from_roughness(void **state) {
    static const struct {
        const char *properties;
        const char *slot;
        bool is_glossiness;
    } cases[] = {{METAL_ROUGH MAIN "useGlossiness=1", MAIN "roughness_map", true},
                 {METAL_ROUGH MAIN "useGlossiness=2", MAIN "Roughness_Map", false},
                 {SPEC_GLOSS MAIN "useGlossiness=1", MAIN "glossiness_map", true},
                 {SPEC_GLOSS MAIN "useGlossiness=2", MAIN "glossiness_map", false},
                 {PHYSICAL MAX "roughness_inv=1", MAX "roughness_map", true},
                 {PHYSICAL MAX "roughness_inv=0", MAX "roughness_map", false},
                 {"ShininessExponent=20", "ShininessExponent", true}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fbx_draft draft = draft_begin(state);
        add_map(&draft, add_material(&draft, cases[i].properties), cases[i].slot, "map.png");
        const scene_material *read = import_quietly(&draft);
        assert_map(read, ROUGHNESS, "map.png");
        assert_int_equal(read->uses[SCENE_MAP_ROUGHNESS].is_glossiness, cases[i].is_glossiness);
        assert_close(read->roughness, cases[i].is_glossiness ? 0 : 1);
    }
}

static void heights_are_told_from_normals(void **state) {
#define BUMP2D(use, depth)                                                                         \
    "Maya|baseColor=1,1,1; Maya|normalCameraUsedAs=" #use "; Maya|normalCameraFactor=" #depth
    static const struct {
        const char *properties, *slot, *node, *node_slot;
        bool is_height;
        double scale;
    } cases[] = {{"BumpFactor=0.5", "Bump", NULL, NULL, true, 0.5},
                 {"BumpFactor=0", "NormalMap", NULL, NULL, false, 1},
                 {PHYSICAL MAX "bump_map_amt=0.3", MAX "bump_map", NULL, NULL, true, 0.3},
                 {PHYSICAL MAX "bump_map_amt=0.5", MAX "bump_map", "3dsMax|parameters|mult_spin=3",
                  "3dsMax|parameters|normal_map", false, 1.5},
                 {PHYSICAL, MAX "bump_map", "3dsMax|parameters|bump_spin=2",
                  "3dsMax|parameters|bump_map", true, 2},
                 {METAL_ROUGH MAIN "bump_map_amt=0.5", MAIN "norm_map", NULL, NULL, false, 0.5},
                 {BUMP2D(0, 0.25), "Maya|normalCamera", NULL, NULL, true, 0.25},
                 {BUMP2D(1, 0.25), "Maya|normalCamera", NULL, NULL, false, 0.25},
                 {BUMP2D(0, 0), "Maya|normalCamera", NULL, NULL, false, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fbx_draft draft = draft_begin(state);
        int owner = add_material(&draft, cases[i].properties);
        if (cases[i].node)
            owner = add_node(&draft, owner, cases[i].slot, cases[i].node, "");
        add_map(&draft, owner, cases[i].node ? cases[i].node_slot : cases[i].slot, "map.png");
        const scene_material *read = import_quietly(&draft);
        assert_map(read, NORMAL, "map.png");
        assert_int_equal(read->uses[SCENE_MAP_NORMAL].is_height, cases[i].is_height);
        assert_close(read->normal_scale, cases[i].scale);
    }
}

static void the_gltf_material_of_3ds_max_has_its_maps_sides_and_mask(void **state) {
    static const char *const slots[SCENE_MAP_COUNT] = {
        MAIN "baseColorMap", MAIN "normalMap",    "3dsMax|extension|specularColorMap",
        MAIN "roughnessMap", MAIN "metalnessMap", MAIN "ambientOcclusionMap",
        MAIN "emissionMap",  MAIN "AlphaMap"};
    fbx_draft draft = draft_begin(state);
    int material = add_material(&draft, GLTF MAIN "DoubleSided=1;" MAIN "alphaMode=2;" MAIN
                                                  "alphaCutoff=0.25;" MAIN "ambientOcclusion=0.5;"
                                                  "3dsMax|extension|unlit=1");
    for (int map = 0; map < SCENE_MAP_COUNT; map++)
        add_map(&draft, material, slots[map], slots[map]);
    const scene_material *read = import_quietly(&draft);
    for (scene_map map = 0; map < SCENE_MAP_COUNT; map++)
        assert_string_equal(map_path(*state, read, map), slots[map]);
    assert_true(read->is_double_sided && read->is_unlit);
    assert_int_equal(read->alpha_mode, SCENE_ALPHA_MASK);
    assert_close(read->alpha_cutoff, 0.25);
    assert_close(read->occlusion_strength, 0.5);
}

static void stingray_shows_only_the_maps_that_are_switched_on(void **state) {
    fbx_draft draft = draft_begin(state);
    int material = add_material(&draft, "Maya|base_color=1,0,0; Maya|use_color_map=0;"
                                        "Maya|use_normal_map=0; Maya|use_ao_map=1;"
                                        "Maya|uv_scale=2,3; Maya|uv_offset=0.5,0;"
                                        "Maya|opacity=0.5; Maya|use_opacity_map=1");
    add_map(&draft, material, "Maya|TEX_color_map", "old.png");
    add_map(&draft, material, "Maya|TEX_normal_map", "normal.png");
    add_map(&draft, material, "Maya|TEX_ao_map", "ao.png");
    add_map(&draft, material, "Maya|TEX_global_diffuse_cube", "sky.dds");
    const scene_material *read = import_quietly(&draft);
    assert_rgb(read->base_color, 1, 0, 0);
    assert_int_equal(draft.test->result.texture_count, 1);
    assert_map(read, OCCLUSION, "ao.png");
    assert_reads_at(*state, &read->uses[SCENE_MAP_OCCLUSION], 1, 1, 2.5, 3);
    assert_int_equal(read->alpha_mode, SCENE_ALPHA_BLEND);
    assert_close(read->base_color[3], 1);
}

static void an_osl_bitmap_gives_its_file_set_wrap_and_placement(void **state) {
    fbx_draft draft = draft_begin(state);
    int model = draft_model(&draft, "body", 0, "");
    draft_geometry(&draft, model,
                   DRAFT_TRIANGLE UV_SET(0, "UVChannel_1", 0) UV_SET(1, "UVChannel_3", 0));
    int material = draft_object(&draft, "Material", "", "", model, PHYSICAL, "");
    int output = add_node(&draft, material, MAX "base_color_map", "", "");
    add_node(&draft, output, "3dsMax|parameters|sourceMap",
             OSL UBER "UVSet=3;" UBER "WrapMode='mirror';" UBER "Offset=0.5,0,0;" UBER
                      "Rotate=90;" UBER "Tiling=2,4,1;" UBER "Scale=0.5",
             "");
    const scene_material *read = import_quietly(&draft);
    assert_map(read, BASE_COLOR, "skin.png");
    assert_int_equal(read->uses[0].uv_set, 1);
    assert_int_equal(read->uses[0].wraps[1], SCENE_WRAP_MIRROR);
    /* Less the offset it is (1, 0.5), which turns about the centre to (0.5, 1). */
    assert_reads_at(*state, &read->uses[0], 1.5, 0.5, 2, 8);
}

static void texture_placement_becomes_the_transform(void **state) {
    static const struct {
        const char *properties, *records;
        double u, v; /* where (1, 2) reads the image */
    } cases[] = {{"Translation=0.5,0,0; Scaling=0.25,2,1", "", 0.75, 4},
                 {"Rotation=0,0,90; Scaling=2,1,1; Translation=1,0,0", "", -1, 2},
                 {"Rotation=0,0,90; TextureRotationPivot=1,1,0", "", 0, 1},
                 {"Scaling=3,3,1; TextureScalingPivot=1,1,0", "", 1, 4},
                 {"Rotation=180,0,0", "", 1, -2},
                 {"UVSwap=1", "", 2, 1},
                 {"", "ModelUVTranslation: 1,0 ModelUVScaling: 2,3", 3, 6},
                 {"Scaling=2,3,1", "ModelUVScaling: 2,3", 2, 6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fbx_draft draft = draft_begin(state);
        add_node(&draft, add_material(&draft, ""), "DiffuseColor",
                 DRAFT_FORMAT(&draft, "WrapModeV=1; %s", cases[i].properties),
                 DRAFT_FORMAT(&draft, "FileName: 'a.png' %s", cases[i].records));
        const scene_map_use *use = &import_quietly(&draft)->uses[SCENE_MAP_BASE_COLOR];
        assert_reads_at(*state, use, 1, 2, cases[i].u, cases[i].v);
        assert_int_equal(use->wraps[0], SCENE_WRAP_REPEAT);
        assert_int_equal(use->wraps[1], SCENE_WRAP_CLAMP);
    }
}

static void sets_are_numbered_by_their_index_and_not_by_their_place(void **state) {
    fbx_draft draft = draft_begin(state);
    draft_geometry(&draft, draft_model(&draft, "body", 0, ""),
                   DRAFT_TRIANGLE UV_SET(1, "second", 0.7) UV_SET(0, "first", 0.2)
                       SAME("Color", 1, "Colors: [0,0,1,1]") SAME("Color", 0, "Colors: [1,0,0,1]"));
    const scene_mesh *mesh = draft_import(&draft)->meshes;
    assert_close(mesh->uvs[0][0][0], 0.2);
    assert_close(mesh->uvs[1][0][0], 0.7);
    assert_close(mesh->colors[0][0][0], 1);
    assert_close(mesh->colors[1][0][2], 1);
}

static void a_shared_material_finds_its_uv_set_in_each_mesh(void **state) {
    static const char *const sets[] = {UV_SET(0, "skin", 0) UV_SET(1, "tattoo", 0),
                                       UV_SET(0, "tattoo", 0) UV_SET(1, "skin", 0),
                                       UV_SET(0, "other", 0) UV_SET(1, "tattoo", 0)};
    fbx_draft draft = draft_begin(state);
    int material = draft_object(&draft, "Material", "ink", "", 0, "", "");
    add_node(&draft, material, "DiffuseColor", "UVSet='tattoo'", "FileName: 'a.png'");
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        int model = draft_model(&draft, "part", 0, "");
        draft_geometry(&draft, model, DRAFT_FORMAT(&draft, DRAFT_TRIANGLE "%s", sets[i]));
        draft_connect(&draft, material, model, NULL);
    }
    const scene_material *read = import_quietly(&draft);
    assert_int_equal(draft.test->result.material_count, 2);
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        const scene_material *own = &read[draft.test->result.meshes[i].triangle_materials[0]];
        assert_string_equal(own->name, "ink");
        assert_int_equal(own->uses[SCENE_MAP_BASE_COLOR].uv_set, i != 1);
    }
}

static void tangents_are_those_of_the_normal_maps_uv_set(void **state) {
#define TWO_SETS                                                                                   \
    DRAFT_TRIANGLE UV_SET(0, "a", 0) UV_SET(1, "b", 0) SAME("Normal", 0, "Normals: [0,0,1]")       \
        SAME("Tangent", 0, "Tangents: [1,0,0]") SAME("Binormal", 0, "Binormals: [0,1,0]")
    static const char *const geometries[] = {TWO_SETS SAME("Tangent", 1, "Tangents: [0,1,0]")
                                                 SAME("Binormal", 1, "Binormals: [1,0,0]"),
                                             TWO_SETS};
    fbx_draft draft = draft_begin(state);
    for (size_t i = 0; i < COUNT_OF(geometries); i++) {
        int model = draft_model(&draft, "part", 0, "");
        draft_geometry(&draft, model, geometries[i]);
        add_node(&draft, draft_object(&draft, "Material", "", "", model, "", ""), "NormalMap",
                 "UVSet='b'", "FileName: 'a.png'");
    }
    const scene_mesh *meshes = must_import(draft.test, draft_write(&draft, "a.fbx"))->meshes;
    assert_vector(vec3d_from_floats(meshes[0].tangents[0]), 0, 1, 0);
    assert_close(meshes[0].tangents[0][3], -1);
    /* Made afresh: u grows from the first corner to the second. */
    assert_vector(vec3d_from_floats(meshes[1].tangents[0]), -sqrt(0.5), sqrt(0.5), 0);
}

static void polygons_with_their_own_textures_get_their_own_materials(void **state) {
    fbx_draft draft = draft_begin(state);
    int model = draft_model(&draft, "body", 0, "");
    draft_geometry(&draft, model,
                   "Vertices: [1,0,0, 0,1,0, 0,0,1, 1,1,1] PolygonVertexIndex: [0,1,-3, 1,3,-3]\n"
                   "LayerElementUV: 0 { " BY_CORNER "UV: [0,0, 1,0, 0,1, 1,0, 1,1, 0,1] }"
                   "LayerElementTexture: 0 { MappingInformationType: 'ByPolygon' TextureId: [1,0] }"
                   "LayerElementEmissive_Textures: 0 { MappingInformationType: 'ByPolygon' "
                   "TextureId: [-1,1] }");
    draft_object(&draft, "Material", "", "", model, "", "");
    add_map(&draft, model, NULL, "first.png");
    add_map(&draft, model, NULL, "second.png");
    const scene_material *read = import_quietly(&draft);
    const uint32_t *assigned = draft.test->result.meshes->triangle_materials;
    assert_map(&read[assigned[0]], BASE_COLOR, "second.png");
    assert_map(&read[assigned[0]], EMISSIVE, "none");
    assert_map(&read[assigned[1]], BASE_COLOR, "first.png");
    assert_map(&read[assigned[1]], EMISSIVE, "second.png");
}

static void images_of_one_name_each_come_from_their_own_video(void **state) {
    static const char *const videos[] = {"Filename: '/head/a.png' Content: ,'Zm9v'",
                                         "Filename: '/body/a.png' Content: ,'YmFy'",
                                         "Filename: '/body/a.png'"};
    fbx_draft draft = draft_begin(state);
    for (size_t i = 0; i < COUNT_OF(videos); i++)
        draft_object(&draft, "Video", "", "Clip",
                     add_map(&draft, add_material(&draft, ""), "DiffuseColor", "a.png"), "",
                     DRAFT_FORMAT(&draft, "RelativeFilename: 'a.png' %s", videos[i]));
    const scene *read = must_import(draft.test, draft_write(&draft, "a.fbx"));
    assert_int_equal(read->texture_count, 2);
    for (size_t i = 0; i < COUNT_OF(videos); i++)
        assert_memory_equal(read->textures[read->materials[i].textures[0]].bytes, i ? "bar" : "foo",
                            3);
}

static void each_loss_is_named_once_and_only_where_it_shows(void **state) {
#define IMAGE "FileName: 'a.png' "
    static const struct {
        const char *material, *slot, *texture, *records, *warning;
    } cases[] = {
        {"", "DisplacementColor", "", IMAGE, "slot DisplacementColor"},
        {"", "DiffuseColor", "", "", "procedural"},
        {"", "DiffuseColor", "CurrentMappingType=2", IMAGE, "projected"},
        {"", "DiffuseColor", "CurrentMappingType=6", IMAGE "Cropping: 0,0,0,0", NULL},
        {"", "DiffuseColor", "", IMAGE "Cropping: 0,8,0,0", "cropped"},
        {"", "DiffuseColor", "Texture alpha=0.5", IMAGE, "part strength"},
        {"", "DiffuseColor", "UVSet='renamed'", IMAGE, NULL},
        {"", "DiffuseColor", "", "FileName: 'a.<UDIM>.png'", "UDIM"},
        {PHYSICAL MAX "coating=1", MAX "coat_color_map", "", IMAGE, "a coat"},
        {PHYSICAL MAX "coating=0", MAX "coat_color_map", "", IMAGE, NULL},
        {PHYSICAL MAX "coating=0", MAX "coat_map", "", IMAGE, "a coat"},
        {PHYSICAL MAX "displacement_map_on=0", MAX "displacement_map", "", IMAGE, NULL},
        {PHYSICAL, MAX "transparency_map", "", IMAGE, "transmission"},
        {PHYSICAL, MAX "base_color_map", OSL UBER "RealWorld=1", "", "placement"},
        {GLTF "3dsMax|extension|enableSheen=0", "3dsMax|extension|sheenColorMap", "", IMAGE, NULL},
        {METAL_ROUGH "3dsMax|settings|normal_flip_green=1", MAIN "norm_map", "", IMAGE, "flipped"},
        {METAL_ROUGH "3dsMax|settings|normal_flip_green=1", MAIN "ao_map", "", IMAGE, NULL},
        {SPEC_GLOSS MAIN "Specular=1,0.8,0.3,1", MAIN "ao_map", "", IMAGE, "specular colour"},
        {"Maya|baseColor=1,1,1; Maya|sheen=1", "Maya|baseColor", "", IMAGE, "sheen"},
        {"Maya|baseColor=1,1,1; Maya|sheen=0; Maya|sheenColor=1,1,1", "Maya|baseColor", "", IMAGE,
         NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fbx_draft draft = draft_begin(state);
        for (int copy = 0; copy < 2; copy++)
            add_node(&draft, add_material(&draft, cases[i].material), cases[i].slot,
                     cases[i].texture, cases[i].records);
        draft_import(&draft);
        assert_only_warning(draft.test, cases[i].warning);
    }
}

static void layers_and_nodes_that_change_a_map_are_named(void **state) {
    fbx_draft draft = draft_begin(state);
    int layered = draft_object(&draft, "LayeredTexture", "", "", 0, "", "");
    draft_connect(&draft, layered, add_material(&draft, ""), "DiffuseColor");
    add_map(&draft, layered, NULL, "skin.png");
    import_quietly(&draft);
    add_map(&draft, layered, NULL, "dirt.png");
    assert_map(draft_import(&draft)->materials, BASE_COLOR, "skin.png");
    assert_only_warning(draft.test, "several layers");

    draft = draft_begin(state);
    int tweak = add_node(&draft, add_material(&draft, PHYSICAL), MAX "base_color_map", "", "");
    add_map(&draft, tweak, "3dsMax|ColorTweak|Input_map", "skin.png");
    assert_map(draft_import(&draft)->materials, BASE_COLOR, "skin.png");
    assert_only_warning(draft.test, "correcting nodes");

    draft = draft_begin(state);
    int loop = add_node(&draft, add_material(&draft, ""), "DiffuseColor", "", "");
    draft_connect(&draft, loop, loop, "input");
    assert_map(draft_import(&draft)->materials, BASE_COLOR, "none");
    assert_only_warning(draft.test, "names no image");
}

static void what_is_not_drawn_or_is_only_repeated_gives_no_warning(void **state) {
    fbx_draft draft = draft_begin(state);
    int model = add_mapped_triangle(&draft);
    int drawn = draft_object(&draft, "Material", "", "", model, "", "");
    add_map(&draft, drawn, "DiffuseColor", "skin.png");
    add_map(&draft, drawn, "AmbientColor", "skin.png");
    draft_object(&draft, "Material", "spare", "", model, PHYSICAL MAX "coating=1", "");
    import_quietly(&draft);
}

static void subdivision_and_invisible_faces_are_named(void **state) {
    static const char *const cases[][2] = {
        {"Smoothness: 2 PreviewDivisionLevels: 2", "subdivision"},
        {"Smoothness: 0 PreviewDivisionLevels: 2", NULL},
        {SAME("Hole", 0, "Hole: [1]"), "invisible faces"},
        {SAME("Hole", 0, "Hole: [0]"), NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fbx_draft draft = draft_begin(state);
        for (int copy = 0; copy < 2; copy++)
            draft_geometry(&draft, draft_model(&draft, "body", 0, ""),
                           DRAFT_FORMAT(&draft, DRAFT_TRIANGLE "%s", cases[i][0]));
        draft_import(&draft);
        assert_only_warning(draft.test, cases[i][1]);
    }
}

static void missing_weight_stays_put_only_under_total_one(void **state) {
    static const struct {
        const char *mode, *weights;
        double rises[3];
        const char *warning;
    } cases[] = {{"Total1", "1,0.25,0", {1, 0.25, 0}, NULL},
                 {"Total1", "1,1.5,1", {1, 1, 1}, "more than 1"},
                 {"Normalize", "1,0.25,0.25", {1, 1, 1}, NULL},
                 {"Additive", "1,0.25,0.25", {1, 1, 1}, "additive"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fbx_draft draft = draft_begin(state);
        int model = draft_model(&draft, "body", 0, "GeometricTranslation=5,0,0");
        int skin = draft_skin(&draft, draft_geometry(&draft, model, DRAFT_TRIANGLE), "");
        draft_cluster(&draft, skin, draft_model(&draft, "joint", 0, "Lcl Translation=0,0,1"),
                      DRAFT_FORMAT(&draft,
                                   "Mode: '%s' Indexes: [0,1,2] Weights: [%s] Transform: %s",
                                   cases[i].mode, cases[i].weights, DRAFT_MOVED_BY("0,0,0")));
        draft_import(&draft);
        for (uint32_t corner = 0; corner < 3; corner++)
            assert_vector(posed_corner(draft.test, 0, corner, -1), 5 + (corner == 0), corner == 1,
                          (corner == 2) + cases[i].rises[corner]);
        if (cases[i].warning)
            assert_said(draft.test, REPORT_WARNING, cases[i].warning);
    }
}

/* Skips the test if the conformance models are not there. */
static const scene_material *import_export(fixture *test, const char *name) {
    const char *path =
        arena_format(&test->memory, "%s/../shared/conformance/models/%s.fbx", SOURCE_ROOT, name);
    if (!inputs_have(NULL, path, &test->memory))
        skip();
    return must_import(test, path)->materials;
}

static void real_exports_have_the_maps_that_their_artists_set(void **state) {
#define assert_checker(map, name)                                                                  \
    assert_contains(map_path(*state, read, SCENE_MAP_##map), "checkerboard_" name)
    const scene_material *read = import_export(*state, "ufbx/blender_293_textures_7400_binary");
    assert_checker(ROUGHNESS, "roughness");
    assert_checker(METALNESS, "metallic");
    read = import_export(*state, "ufbx/max_openpbr_material_7700_ascii");
    assert_checker(BASE_COLOR, "diffuse");
    assert_checker(ROUGHNESS, "roughness");
    assert_checker(METALNESS, "metallic");
    read = import_export(*state, "ufbx/max_gltf_material_7700_ascii");
    for (int map = 0; map < SCENE_MAP_COUNT; map++)
        assert_int_not_equal(read->textures[map], SCENE_NONE);
    assert_true(read->is_double_sided);
    read = import_export(*state, "ufbx/maya_shaderfx_pbs_material_7700_ascii");
    assert_checker(METALNESS, "metallic");
    assert_map(read, NORMAL, "none");
    assert_map(read, ROUGHNESS, "none");
    assert_close(read->roughness, 0.05);
    read = import_export(*state, "ufbx/max_pbr_metal_gloss_material_7700_ascii");
    assert_true(read->uses[SCENE_MAP_ROUGHNESS].is_glossiness);
    import_export(*state, "rocketbox/Female_Adult_01");
    assert_null(report_find(&((fixture *)*state)->log, REPORT_WARNING, "material"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_model_gives_its_factors),
        FIXTURE_TEST(a_lambert_material_has_no_highlight),
        FIXTURE_TEST(a_map_replaces_its_value_and_keeps_its_weight),
        FIXTURE_TEST(blender_keeps_roughness_and_metalness_in_phong_slots),
        FIXTURE_TEST(glossiness_is_told_from_roughness),
        FIXTURE_TEST(heights_are_told_from_normals),
        FIXTURE_TEST(the_gltf_material_of_3ds_max_has_its_maps_sides_and_mask),
        FIXTURE_TEST(stingray_shows_only_the_maps_that_are_switched_on),
        FIXTURE_TEST(an_osl_bitmap_gives_its_file_set_wrap_and_placement),
        FIXTURE_TEST(texture_placement_becomes_the_transform),
        FIXTURE_TEST(sets_are_numbered_by_their_index_and_not_by_their_place),
        FIXTURE_TEST(a_shared_material_finds_its_uv_set_in_each_mesh),
        FIXTURE_TEST(tangents_are_those_of_the_normal_maps_uv_set),
        FIXTURE_TEST(polygons_with_their_own_textures_get_their_own_materials),
        FIXTURE_TEST(images_of_one_name_each_come_from_their_own_video),
        FIXTURE_TEST(each_loss_is_named_once_and_only_where_it_shows),
        FIXTURE_TEST(layers_and_nodes_that_change_a_map_are_named),
        FIXTURE_TEST(what_is_not_drawn_or_is_only_repeated_gives_no_warning),
        FIXTURE_TEST(subdivision_and_invisible_faces_are_named),
        FIXTURE_TEST(missing_weight_stays_put_only_under_total_one),
        FIXTURE_TEST(real_exports_have_the_maps_that_their_artists_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
