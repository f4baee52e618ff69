/* glTF's materials, UVs and colours, from the source to what an engine is handed. */
#include "tests/unit/import/fixture.h"

#include "tools/bake/bake.h"
#include "tools/recipe/textures.h"
#include "tools/scene/space.h"

#include <marrow/skin.h>

/* One triangle that faces +Z. In UV set 0, u runs along x, and the image is upright. In set 1, u
 * runs along y. */
#define ONE_SET "'POSITION':0,'NORMAL':1,'TEXCOORD_0':2"
#define TWO_SETS ONE_SET ",'TEXCOORD_1':3"
#define PART(attributes, material) "{'attributes':{" attributes "},'material':" #material "}"
#define MESH(parts) "'nodes':[{'mesh':0}],'meshes':[{'primitives':[" parts "]}]"
#define TEXTURE "'images':[{'uri':'a.png'}],'textures':[{'source':0}]"
#define PLACED(members) "{'index':0,'extensions':{'KHR_texture_transform':{" members "}}}"
#define BASE(info) "'pbrMetallicRoughness':{'baseColorTexture':" info "}"

static fixture *with_triangle(void **state) {
    ADD_FLOATS(*state, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    ADD_FLOATS(*state, "VEC3", 3, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    ADD_FLOATS(*state, "VEC2", 2, 0, 1, 1, 1, 0, 0);
    ADD_FLOATS(*state, "VEC2", 2, 0, 0, 0, 1, 1, 0);
    return *state;
}

static const mw_asset *bake(fixture *test) {
    baked_file file;
    mw_asset *asset;
    mw_allocator allocator = arena_allocator(&test->memory);
    mw_asset_options options = {.struct_size = sizeof options, .allocator = &allocator};
    assert_true(bake_scene(&test->result, &(bake_options){0}, &test->memory, &file, &test->log));
    assert_int_equal(mw_asset_open_memory(file.bytes, file.size_bytes, &options, &asset, NULL),
                     MW_OK);
    return asset;
}

static const mw_asset *bake_gltf(fixture *test, const char *members) {
    must_import(test, write_gltf(test, "a.gltf", members));
    return bake(test);
}

static const char *with_material(fixture *test, const char *members) {
    return arena_format(&test->memory, MESH(PART(TWO_SETS, 0)) "," TEXTURE ",'materials':[{%s}]",
                        members);
}

static const mw_material_info *bake_material(fixture *test, const char *members) {
    return mw_asset_get_material(bake_gltf(test, with_material(test, members)), 0);
}

static uint32_t count_warnings(const fixture *test) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < test->log.message_count; i++)
        count += test->log.messages[i].level == REPORT_WARNING;
    return count;
}

static const float *unpack(fixture *test, const mw_asset *asset, mw_attribute attribute,
                           uint32_t set) {
    size_t size_bytes = mw_asset_get_lod(asset, 0)->vertex_count * sizeof(float[4]);
    mw_stream stream = {arena_allocate(&test->memory, size_bytes, 1), size_bytes, 16, 0};
    assert_int_equal(mw_asset_unpack(asset, 0, attribute, set, &stream, NULL), MW_OK);
    return stream.data;
}

/* The attribute at one of the triangle's corners, in the order of the source, in a submesh. */
static const float *at_corner(fixture *test, const mw_asset *asset, uint32_t submesh, int corner,
                              mw_attribute attribute, uint32_t set) {
    const uint16_t *indices = mw_asset_get_lod(asset, 0)->indices;
    const float *positions = unpack(test, asset, MW_ATTRIBUTE_POSITION, 0);
    indices += mw_asset_get_submesh(asset, 0, submesh)->first_index;
    for (int i = 0; i < 3; i++) {
        const float *position = positions + 4 * indices[i];
        if (lroundf(position[0] + 2 * position[1]) == corner)
            return unpack(test, asset, attribute, set) + 4 * indices[i];
    }
    fail_msg("no corner %d", corner);
    return positions;
}

/* Where an engine reads a map at a corner, in glTF's terms: with v running down. */
static void assert_reads(fixture *test, const mw_asset *asset, uint32_t submesh, mw_map map,
                         int corner, double u, double v) {
    uint32_t material = mw_asset_get_submesh(asset, 0, submesh)->material;
    const mw_map_use *use = &mw_asset_get_material(asset, material)->uses[map];
    const float *uv = at_corner(test, asset, submesh, corner, MW_ATTRIBUTE_UV, use->uv_set);
    const float(*m)[3] = use->transform;
    assert_near(m[0][0] * uv[0] + m[0][1] * uv[1] + m[0][2], u, 4e-5);
    assert_near(1 - (m[1][0] * uv[0] + m[1][1] * uv[1] + m[1][2]), v, 4e-5);
}

static void assert_untransformed(const mw_map_use *use) {
    for (int i = 0; i < 6; i++)
        assert_near(use->transform[i / 3][i % 3], i % 4 == 0, 0);
}

static void assert_tangent(const float *tangent, double x, double y, double w) {
    assert_near(tangent[0], x, 0.002);
    assert_near(tangent[1], y, 0.002);
    assert_near(tangent[3], w, 0);
}

/* The formatter would break the JSON at each macro. */
/* clang-format off */

static void every_factor_reaches_the_engine(void **state) {
    fixture *test = with_triangle(state);
    const mw_material_info *material = bake_material(
        test, "'pbrMetallicRoughness':{'metallicFactor':0.25,'roughnessFactor':0.5},"
              "'emissiveFactor':[1,0.5,0],'normalTexture':{'index':0,'scale':0.125},"
              "'occlusionTexture':{'index':0,'strength':0.75},'extensions':{"
              "'KHR_materials_emissive_strength':{'emissiveStrength':4},'KHR_materials_unlit':{}}");
    assert_near(material->metalness, 0.25, 0);
    assert_near(material->roughness, 0.5, 0);
    assert_vector(vec3d_from_floats(material->emissive), 4, 2, 0);
    assert_near(material->normal_scale, 0.125, 0);
    assert_near(material->occlusion_strength, 0.75, 0);
    assert_int_equal(material->shading, MW_SHADING_UNLIT);
    assert_int_equal(count_warnings(test), 0);
}

static void absent_factors_are_the_defaults_of_gltf(void **state) {
    const mw_material_info *material =
        bake_material(with_triangle(state), "'emissiveTexture':{'index':0}");
    assert_true(material->metalness == 1 && material->roughness == 1 && !material->shading);
    assert_true(material->normal_scale == 1 && material->occlusion_strength == 1);
    assert_vector(vec3d_from_floats(material->emissive), 0, 0, 0);
}

static void each_map_has_its_own_set_and_sampler(void **state) {
    const mw_material_info *material = mw_asset_get_material(
        bake_gltf(with_triangle(state),
                  MESH(PART(TWO_SETS, 0)) ",'images':[{'uri':'a.png'}],"
                  "'textures':[{'source':0},{'source':0,'sampler':0}],"
                  "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728}],'materials':[{"
                  "'occlusionTexture':{'index':1,'texCoord':1},'normalTexture':{'index':0},"
                  "'emissiveTexture':" PLACED("'texCoord':1") "}]"),
        0);
    const mw_map_use *use = &material->uses[MW_MAP_OCCLUSION];
    assert_true(use->uv_set == 1 && use->flags == MW_MAP_USE_NEAREST);
    assert_true(use->wraps[0] == MW_MAP_WRAP_CLAMP && use->wraps[1] == MW_MAP_WRAP_MIRROR);
    use = &material->uses[MW_MAP_NORMAL];
    assert_true(!use->uv_set && !use->flags && !use->wraps[0] && !use->wraps[1]);
    assert_int_equal(material->uses[MW_MAP_EMISSIVE].uv_set, 1);
}

#define GLOSS(members) "'extensions':{'KHR_materials_pbrSpecularGlossiness':{" members "}}"

static void specular_glossiness_becomes_metal_roughness(void **state) {
    fixture *test = with_triangle(state);
    const mw_material_info *material = bake_material(
        test, GLOSS("'glossinessFactor':0.75,'specularGlossinessTexture':{'index':0}"));
    assert_true(material->metalness == 0 && material->roughness == 0.25F);
    assert_true(!material->textures[MW_MAP_ROUGHNESS] && !material->textures[MW_MAP_SPECULAR]);
    assert_int_equal(material->uses[MW_MAP_ROUGHNESS].flags,
                     MW_MAP_USE_GLOSSINESS | MW_MAP_USE_ALPHA);
    assert_int_equal(count_warnings(test), 0);
    material = bake_material(test, GLOSS("'diffuseFactor':[0,0,0,1],'specularFactor':[1,0.75,0]"));
    assert_true(material->metalness == 1 && material->roughness == 0 && !count_warnings(test));
    assert_vector(vec3d_from_floats(material->base_color), 1, 0.75, 0);
    material = bake_material(test, GLOSS("'diffuseFactor':[1,0,0,1],'specularFactor':[0,0.5,0]"));
    assert_vector(vec3d_from_floats(material->base_color), 1, 0, 0);
    assert_said(test, REPORT_WARNING, "specularFactor");
}

static void a_transform_is_folded_into_the_uvs_of_its_own_triangles(void **state) {
    fixture *test = with_triangle(state);
    const mw_asset *asset = bake_gltf(
        test, MESH(PART(ONE_SET, 0) "," PART(ONE_SET, 1)) "," TEXTURE ",'materials':[{"
        BASE(PLACED("'offset':[0.5,0.125],'scale':[0.25,0.5]")) "},{" BASE("{'index':0}") "}]");
    assert_int_equal(count_warnings(test), 0);
    assert_untransformed(&mw_asset_get_material(asset, 0)->uses[MW_MAP_BASE_COLOR]);
    assert_reads(test, asset, 0, MW_MAP_BASE_COLOR, 1, 0.75, 0.625);
    assert_reads(test, asset, 0, MW_MAP_BASE_COLOR, 2, 0.5, 0.125);
    assert_reads(test, asset, 1, MW_MAP_BASE_COLOR, 1, 1, 1);
    assert_reads(test, asset, 1, MW_MAP_BASE_COLOR, 2, 0, 0);
}

/* This shows the image's lower left quarter, turned. */
#define QUARTER_TURN "'offset':[0,1],'rotation':1.57079632679,'scale':[0.5,0.5]"

static void other_maps_keep_what_remains_of_their_transforms(void **state) {
    fixture *test = with_triangle(state);
    const char *members = with_material(
        test, BASE(PLACED(QUARTER_TURN)) ",'normalTexture':" PLACED("'scale':[2,3]")
        ",'occlusionTexture':" PLACED(QUARTER_TURN)
        ",'emissiveTexture':" PLACED("'texCoord':1,'offset':[2,0]"));
    for (int is_mirrored = 0; is_mirrored < 2; is_mirrored++) {
        must_import(test, write_gltf(test, "a.gltf", members));
        if (is_mirrored)
            scene_mirror(&test->result, 2);
        const mw_asset *asset = bake(test);
        const mw_map_use *uses = mw_asset_get_material(asset, 0)->uses;
        assert_untransformed(&uses[MW_MAP_BASE_COLOR]);
        assert_untransformed(&uses[MW_MAP_OCCLUSION]);
        assert_untransformed(&uses[MW_MAP_EMISSIVE]);
        assert_reads(test, asset, 0, MW_MAP_BASE_COLOR, 0, 0.5, 1);
        assert_reads(test, asset, 0, MW_MAP_BASE_COLOR, 1, 0.5, 0.5);
        assert_reads(test, asset, 0, MW_MAP_BASE_COLOR, 2, 0, 1);
        assert_reads(test, asset, 0, MW_MAP_NORMAL, 0, 0, 3);
        assert_reads(test, asset, 0, MW_MAP_NORMAL, 1, 2, 3);
        assert_reads(test, asset, 0, MW_MAP_NORMAL, 2, 0, 0);
        assert_reads(test, asset, 0, MW_MAP_EMISSIVE, 2, 3, 0);
        assert_tangent(at_corner(test, asset, 0, 0, MW_ATTRIBUTE_TANGENT, 0), 1, 0,
                       is_mirrored ? -1 : 1);
    }
}

static void a_tiny_or_flat_transform_costs_other_maps_no_precision(void **state) {
    fixture *test = with_triangle(state);
    const char *placements[] = {BASE(PLACED("'scale':[0.0123,0.0123]")),
                                BASE(PLACED("'scale':[0,0]"))};
    for (size_t i = 0; i < COUNT_OF(placements); i++) {
        const char *members = arena_format(&test->memory, "%s,'normalTexture':{'index':0}",
                                           placements[i]);
        const mw_asset *asset = bake_gltf(test, with_material(test, members));
        assert_reads(test, asset, 0, MW_MAP_BASE_COLOR, 1, i ? 0 : 0.0123, i ? 0 : 0.0123);
        assert_reads(test, asset, 0, MW_MAP_NORMAL, 1, 1, 1);
    }
}

/* As gltfpack writes them: 12 bits in a normalised 16. */
static void quantised_uvs_come_out_whole(void **state) {
    fixture *test = with_triangle(state);
    add_accessor(test, "'componentType':5123,'normalized':true,'type':'VEC2','count':3",
                 (uint16_t[]){0, 4095, 4095, 4094, 1, 2047}, 12);
    const mw_asset *asset =
        bake_gltf(test, MESH(PART("'POSITION':0,'TEXCOORD_0':4", 0)) "," TEXTURE ",'materials':[{"
                  BASE(PLACED("'scale':[16.003663,16.003663]")) "}]");
    assert_reads(test, asset, 0, MW_MAP_BASE_COLOR, 1, 1, 4094 / 4095.0);
    assert_reads(test, asset, 0, MW_MAP_BASE_COLOR, 2, 1 / 4095.0, 2047 / 4095.0);
}

static void tangents_follow_the_normal_map_of_each_material(void **state) {
    fixture *test = with_triangle(state);
    const mw_asset *asset = bake_gltf(
        test, MESH(PART(TWO_SETS, 0) "," PART(TWO_SETS, 1) "," PART(TWO_SETS, 2)) "," TEXTURE
        ",'materials':[{" BASE("{'index':0,'texCoord':1}") "},"
        "{'normalTexture':{'index':0,'texCoord':1}},"
        "{" BASE("{'index':0}") ",'normalTexture':" PLACED("'scale':[-1,1]") "}]");
    assert_tangent(at_corner(test, asset, 0, 0, MW_ATTRIBUTE_TANGENT, 0), 1, 0, 1);
    assert_tangent(at_corner(test, asset, 1, 0, MW_ATTRIBUTE_TANGENT, 0), 0, 1, 1);
    assert_tangent(at_corner(test, asset, 2, 0, MW_ATTRIBUTE_TANGENT, 0), -1, 0, -1);
}

#define ON_SET_1 TEXTURE ",'materials':[{" BASE(PLACED("'texCoord':1,'offset':[1,0]")) "},{}]"

static void set_0_stands_in_for_a_missing_set_with_one_warning(void **state) {
    fixture *test = with_triangle(state);
    const char *files[] = {
        MESH(PART(ONE_SET, 0)) "," ON_SET_1,
        MESH(PART(ONE_SET, 0) "," PART(TWO_SETS, 1)) "," ON_SET_1,
        "'nodes':[{'mesh':0,'children':[1]},{'mesh':1}],"
        "'meshes':[{'primitives':[" PART(ONE_SET, 0) "]},"
        "{'primitives':[" PART(TWO_SETS, 0) "]}]," ON_SET_1,
        MESH(PART(ONE_SET, 0)) "," TEXTURE
        ",'materials':[{" BASE(PLACED("'texCoord':900,'offset':[1,0]")) "}]"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const mw_asset *asset = bake_gltf(test, files[i]);
        assert_reads(test, asset, 0, MW_MAP_BASE_COLOR, 1, 2, 1);
        assert_reads(test, asset, 0, MW_MAP_BASE_COLOR, 2, 1, 0);
        if (i == 2)
            assert_reads(test, asset, 1, MW_MAP_BASE_COLOR, 2, 2, 0);
        assert_said(test, REPORT_WARNING, "set 0 stands in");
        assert_int_equal(count_warnings(test), 1);
    }
    const mw_asset *asset = bake_gltf(test, MESH(PART("'POSITION':0", 0)) "," ON_SET_1);
    assert_int_equal(mw_asset_get_material(asset, 0)->uses[MW_MAP_BASE_COLOR].uv_set, 0);
    assert_said(test, REPORT_WARNING, "one texel");
}

static void only_extensions_that_change_the_picture_warn_and_each_once(void **state) {
    static const char *const cases[][3] = {
        {"KHR_materials_clearcoat", "'clearcoatRoughnessFactor':1", "'clearcoatFactor':1"},
        {"KHR_materials_sheen", "'sheenColorFactor':[0,0,0]", "'sheenColorFactor':[0,0,1]"},
        {"KHR_materials_ior", "'ior':1.5", "'ior':2"},
        {"KHR_materials_transmission", "", "'transmissionFactor':0.5"},
        {"KHR_materials_specular", "'specularFactor':1", "'specularTexture':{'index':0}"},
        {"ACME_materials_fur", NULL, ""}};
    fixture *test = with_triangle(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (uint32_t matters = !cases[i][1]; matters < 2; matters++) {
            const char *material = arena_format(&test->memory, "{'extensions':{'%s':{%s}}}",
                                                cases[i][0], cases[i][1 + matters]);
            bake_gltf(test, arena_format(&test->memory,
                                         MESH(PART(ONE_SET, 0) "," PART(ONE_SET, 1)) "," TEXTURE
                                         ",'materials':[%s,%s,{'extensions':{'ACME_unused':{}}}]",
                                         material, material));
            assert_int_equal(count_warnings(test), matters);
            if (matters)
                assert_said(test, REPORT_WARNING, cases[i][0]);
        }
    bake_material(test, BASE(PLACED("'texCoord':0,'scale':[1,1]")));
    assert_int_equal(count_warnings(test), 0);
    bake_material(test, BASE("{'index':0,'extensions':{'ACME_texture_swirl':{}}}"));
    assert_said(test, REPORT_WARNING, "ACME_texture_swirl");
    bake_gltf(test, MESH(PART(ONE_SET, 0)) ",'materials':[{}],"
                    "'extensions':{'KHR_materials_variants':{'variants':[{'name':'red'}]}}");
    assert_said(test, REPORT_WARNING, "variants");
    bake_material(test, BASE("{'index':7}"));
    assert_said(test, REPORT_WARNING, "no image");
}

static void bad_numbers_in_a_material_are_reset_with_a_warning(void **state) {
    static const char *const cases[][2] = {
        {"'pbrMetallicRoughness':{'roughnessFactor':'high'}", "factors"},
        {"'emissiveFactor':[1,1]", "emissive"},
        {BASE(PLACED("'scale':[1e300,1]")), "texture transforms"},
        {BASE("{'index':0,'texCoord':-1}"), "texCoord"}};
    fixture *test = with_triangle(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bake_material(test, cases[i][0]);
        assert_int_equal(count_warnings(test), 1);
        assert_said(test, REPORT_WARNING, cases[i][1]);
        const scene_material *read = test->result.materials;
        assert_true(read->roughness == 1 && read->emissive[0] == 0);
        assert_int_equal(read->uses[SCENE_MAP_BASE_COLOR].uv_set, 0);
        assert_true(test->result.meshes->uvs[0][1][0] == 1);
    }
}

static void a_sampler_that_makes_no_sense_repeats(void **state) {
    static const char *const cases[] = {"'source':0,'sampler':-1}]", "'source':0,'sampler':3}]",
                                        "'source':0,'sampler':0}],'samplers':[{'wrapT':0}]"};
    fixture *test = with_triangle(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bake_gltf(test, replace_all(test, with_material(test, BASE("{'index':0}")), "'source':0}]",
                                    cases[i]));
        assert_int_equal(count_warnings(test), i > 0);
        assert_int_equal(test->result.materials->uses[SCENE_MAP_BASE_COLOR].wraps[1],
                         SCENE_WRAP_REPEAT);
    }
}

static void webp_and_ktx2_images_are_carried_under_their_own_extensions(void **state) {
    static const char webp[] = "RIFF\4\0\0\0WEBP";
    static const char ktx2[] = "\xABKTX 20\xBB\r\n\x1A\n";
    fixture *test = with_triangle(state);
    const mw_asset *asset = bake_gltf(
        test, MESH(PART(ONE_SET, 0)) ",'images':["
        "{'name':'skin.png','uri':'data:application/octet-stream;base64,UklGRgQAAABXRUJQ'},"
        "{'name':'bumps.001','uri':'data:image/ktx2;base64,q0tUWCAyMLsNChoK'}],'textures':["
        "{'extensions':{'EXT_texture_webp':{'source':0}}},"
        "{'extensions':{'KHR_texture_basisu':{'source':1}}}],"
        "'extensionsRequired':['EXT_texture_webp','KHR_texture_basisu'],"
        "'materials':[{" BASE("{'index':0}") ",'normalTexture':{'index':1}}]");
    assert_int_equal(count_warnings(test), 0);
    const uint32_t *maps = mw_asset_get_material(asset, 0)->textures;
    const mw_texture_info *texture = mw_asset_get_texture(asset, maps[MW_MAP_BASE_COLOR]);
    assert_string_equal(texture->path, "skin.webp");
    assert_true(texture->image_bytes == 12 && !memcmp(texture->image, webp, 12));
    texture = mw_asset_get_texture(asset, maps[MW_MAP_NORMAL]);
    assert_string_equal(texture->path, "bumps.001.ktx2");
    assert_true(texture->image_bytes == 12 && !memcmp(texture->image, ktx2, 12));
    scene_texture *files;
    assert_int_equal(textures_extract(&test->result, "hero.marrow", &files), 2);
    assert_string_equal(files[0].path, "hero.skin.webp");
    assert_string_equal(files[1].path, "hero.bumps_001.ktx2");
}

#define PAINTED(accessor)                                                                          \
    MESH(PART(ONE_SET ",'COLOR_0':" #accessor, 0)) "," TEXTURE                                    \
    ",'materials':[{" BASE("{'index':0}") "}]"

static void dark_vertex_colours_survive_and_only_they_take_room(void **state) {
    /* sRGB's curve is a line this close to black. */
    const float level = 1 / (255 * 12.92F);
    fixture *test = with_triangle(state);
    ADD_FLOATS(test, "VEC3", 3, 5 * level, 6 * level, 7 * level, 1, 0.3F, 0, 0.6F, 0.6F, 0.6F);
    ADD_FLOATS(test, "VEC3", 3, 0, 0.11F, 0.9F, 1, 0.3F, 0, 0.6F, 0.6F, 0.6F);
    const mw_asset *dark = bake_gltf(test, PAINTED(4));
    const float *color = at_corner(test, dark, 0, 0, MW_ATTRIBUTE_COLOR, 0);
    for (int i = 0; i < 3; i++)
        assert_near(color[i] / level, 5 + i, 0.03);
    assert_near(color[3], 1, 0);
    assert_near(at_corner(test, dark, 0, 1, MW_ATTRIBUTE_COLOR, 0)[1], 0.3, 2e-5);

    uint8_t bytes[MW_BLOCK_VERTICES][4];
    mw_stream stream = {bytes, sizeof bytes, 0, MW_FORMAT_UNORM8X4};
    assert_int_equal(mw_asset_unpack(dark, 0, MW_ATTRIBUTE_COLOR, 0, &stream, NULL), MW_OK);
    const float *floats = unpack(test, dark, MW_ATTRIBUTE_COLOR, 0);
    for (size_t i = 0; i < sizeof bytes; i++)
        assert_int_equal(bytes[i / 4][i % 4], lround(floats[i] * 255.0));

    const mw_asset *ordinary = bake_gltf(test, PAINTED(5));
    assert_true(mw_asset_get_info(ordinary)->file_bytes < mw_asset_get_info(dark)->file_bytes);
}

static void vertex_colours_multiply_a_map_even_when_black(void **state) {
    fixture *test = with_triangle(state);
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    assert_int_equal(mw_asset_get_material(bake_gltf(test, PAINTED(4)), 0)->shading,
                     MW_SHADING_VERTEX_COLOR | MW_SHADING_VERTEX_ALPHA);
}

/* clang-format on */

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_factor_reaches_the_engine),
        FIXTURE_TEST(absent_factors_are_the_defaults_of_gltf),
        FIXTURE_TEST(each_map_has_its_own_set_and_sampler),
        FIXTURE_TEST(specular_glossiness_becomes_metal_roughness),
        FIXTURE_TEST(a_transform_is_folded_into_the_uvs_of_its_own_triangles),
        FIXTURE_TEST(other_maps_keep_what_remains_of_their_transforms),
        FIXTURE_TEST(a_tiny_or_flat_transform_costs_other_maps_no_precision),
        FIXTURE_TEST(quantised_uvs_come_out_whole),
        FIXTURE_TEST(tangents_follow_the_normal_map_of_each_material),
        FIXTURE_TEST(set_0_stands_in_for_a_missing_set_with_one_warning),
        FIXTURE_TEST(only_extensions_that_change_the_picture_warn_and_each_once),
        FIXTURE_TEST(bad_numbers_in_a_material_are_reset_with_a_warning),
        FIXTURE_TEST(a_sampler_that_makes_no_sense_repeats),
        FIXTURE_TEST(webp_and_ktx2_images_are_carried_under_their_own_extensions),
        FIXTURE_TEST(dark_vertex_colours_survive_and_only_they_take_room),
        FIXTURE_TEST(vertex_colours_multiply_a_map_even_when_black),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
