/* How materials are drawn. Every picture is of one square, seen from the front. Its UV set 0 covers
 * the image, and set 1 stays in the image's right half. Image 0 is red on the left and green on the
 * right. */
#include "tests/support/test.h"

#include "tools/bake/bake.h"
#include "tools/preview/sheet.h"
#include "tools/scene/space.h"
#include "tools/scene/tidy/tidy.h"
#include "tools/system/program_heap.h"

#include <stb/stb_image_write.h>

enum {
    SIDE = 100,
    TEXELS = 8,
    LEFT = 28, /* columns of the picture */
    RIGHT = 72
};

typedef struct look_test {
    scene source;
    report log;
    scene_material material;
    float color[4];   /* of every vertex */
    float u_range[2]; /* of UV set 0 */
    bool is_left_handed;
} look_test;

static void embed_image(void *context, void *bytes, int size_bytes) {
    scene *source = context;
    *ARENA_PUSH(&source->memory, source->textures, source->texture_count) = (scene_texture){
        "image.png", arena_copy(&source->memory, bytes, size_bytes, 1), (size_t)size_bytes};
}

/* The halves are 0xRRGGBB, and `rise` is added to every channel for each row up. */
static uint32_t add_image(look_test *test, uint32_t left, uint32_t right, int rise) {
    uint8_t texels[TEXELS][TEXELS][3];
    for (int y = 0; y < TEXELS; y++)
        for (int x = 0; x < TEXELS; x++)
            for (int i = 0; i < 3; i++)
                texels[y][x][i] = (uint8_t)(((x < TEXELS / 2 ? left : right) >> (16 - 8 * i)) +
                                            (uint32_t)(rise * (TEXELS - 1 - y)));
    stbi_write_png_to_func(embed_image, &test->source, TEXELS, TEXELS, 3, texels, 0);
    return test->source.texture_count - 1;
}

static int set_up(void **state) {
    look_test *test = calloc(1, sizeof *test);
    require(test, "no memory");
    *test = (look_test){scene_create(program_arena()),
                        report_create(program_arena()),
                        scene_material_create("paint"),
                        {1, 1, 1, 1},
                        {0, 1},
                        false};
    scene *source = &test->source;
    *ARENA_PUSH(&source->memory, source->nodes, source->node_count) =
        (scene_node){.name = "base", .parent = SCENE_NONE, .rest = TRANSFORM_IDENTITY};
    add_image(test, 0xFF0000, 0x00FF00, 0);
    *state = test;
    return 0;
}

static int tear_down(void **state) {
    look_test *test = *state;
    report_free(&test->log);
    scene_free(&test->source);
    free(test);
    return 0;
}

static void build_square(look_test *test) {
    static const vec3d points[] = {{{-1, 0, 0}}, {{1, 0, 0}}, {{1, 2, 0}}, {{-1, 2, 0}}};
    static const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    scene *source = &test->source;
    arena *memory = &source->memory;
    scene_mesh mesh = {.name = "square",
                       .geometry_to_node = AFFINE_IDENTITY,
                       .point_count = 4,
                       .points = arena_copy(memory, points, 1, sizeof points),
                       .triangle_count = 2,
                       .triangle_materials = ARENA_NEW(memory, uint32_t, 2),
                       .corner_points = arena_copy(memory, corners, 1, sizeof corners),
                       .uv_set_count = 2,
                       .uvs = {arena_allocate(memory, 6, 8), arena_allocate(memory, 6, 8)},
                       .color_set_count = 1,
                       .colors = {arena_allocate(memory, 6, 16)}};
    for (int i = 0; i < 6; i++) {
        bool is_right = points[corners[i]].x > 0;
        mesh.uvs[0][i][0] = test->u_range[is_right];
        mesh.uvs[1][i][0] = is_right ? 0.9F : 0.6F;
        mesh.uvs[0][i][1] = mesh.uvs[1][i][1] = (float)points[corners[i]].y / 2;
        memcpy(mesh.colors[0][i], test->color, sizeof test->color);
    }
    source->meshes = arena_copy(memory, &mesh, 1, sizeof mesh);
    source->materials = arena_copy(memory, &test->material, 1, sizeof test->material);
    source->mesh_count = source->material_count = 1;
    scene_tidy(source, &test->log);
    source->space.left_handed = test->is_left_handed;
    if (test->is_left_handed)
        scene_mirror(source, 2);
}

/* Gives the picture's middle row. */
static const uint8_t *draw(look_test *test) {
    arena *memory = &test->source.memory;
    baked_file file;
    mw_asset *asset;
    build_square(test);
    assert_true(bake_scene(&test->source, &(bake_options){0}, memory, &file, &test->log));
    assert_int_equal(mw_asset_open_memory(file.bytes, file.size_bytes, NULL, &asset, NULL), MW_OK);
    const material *materials = materials_load(asset, &(texture_search){0}, memory, &test->log);
    figure body;
    sheet result;
    sheet_options options = {
        .clip = MW_NONE, .cell_width = SIDE, .cell_height = SIDE, .angle = &(camera_angle){0}};
    assert_true(figure_init(&body, asset, materials, 0, memory, &test->log));
    assert_true(sheet_draw(&result, &body, &options, memory, &test->log));
    mw_asset_close(asset);
    return canvas_pixel(result.cells, 0, SIDE / 2);
}

static char hue_at(const uint8_t *row, size_t x) {
    int lead = row[3 * x] - row[3 * x + 1];
    return (char)(lead > 80 ? 'r' : lead < -80 ? 'g' : '-');
}

/* Each side is r for red, g for green, or - for neither. */
static void assert_sides(look_test *test, const char *expected) {
    const uint8_t *row = draw(test);
    assert_string_equal(((char[]){hue_at(row, LEFT), hue_at(row, RIGHT), 0}), expected);
}

static int brightness(look_test *test) {
    return draw(test)[3 * LEFT + 1];
}

static void a_map_is_drawn_on_its_own_uv_set(void **state) {
    look_test *test = *state;
    test->material.textures[SCENE_MAP_BASE_COLOR] = 0;
    assert_sides(test, "rg");
    test->material.uses[SCENE_MAP_BASE_COLOR].uv_set = 1;
    assert_sides(test, "gg");
}

static void a_map_repeats_clamps_or_mirrors(void **state) {
    look_test *test = *state;
    test->material.textures[SCENE_MAP_BASE_COLOR] = 0;
    test->u_range[0] = 1;
    test->u_range[1] = 2;
    assert_sides(test, "rg");
    test->material.uses[SCENE_MAP_BASE_COLOR].wraps[0] = SCENE_WRAP_CLAMP;
    assert_sides(test, "gg");
    test->material.uses[SCENE_MAP_BASE_COLOR].wraps[0] = SCENE_WRAP_MIRROR;
    assert_sides(test, "gr");
}

static void an_emissive_map_glows_by_its_factor_and_its_remaining_transform(void **state) {
    look_test *test = *state;
    test->material.textures[SCENE_MAP_BASE_COLOR] = add_image(test, 0, 0, 0);
    test->material.textures[SCENE_MAP_EMISSIVE] = 0;
    test->material.uses[SCENE_MAP_BASE_COLOR].transform[0][0] = 3;
    test->material.uses[SCENE_MAP_EMISSIVE].transform[0][2] = 0.5;
    assert_sides(test, "--");
    test->material.emissive[0] = test->material.emissive[1] = 1;
    assert_sides(test, "gr");
}

static void vertex_colours_multiply_the_map(void **state) {
    look_test *test = *state;
    test->material.textures[SCENE_MAP_BASE_COLOR] = add_image(test, 0xFFFFFF, 0xFF0000, 0);
    test->color[0] = test->color[2] = 0;
    assert_sides(test, "g-");
}

static void an_unpainted_colour_set_blacks_out_a_map_only_where_the_source_says_so(void **state) {
    look_test *test = *state;
    test->material.textures[SCENE_MAP_BASE_COLOR] = 0;
    memset(test->color, 0, sizeof test->color);
    assert_sides(test, "rg");
    test->material.vertex_colors = SCENE_VERTEX_COLORS_RGBA;
    assert_sides(test, "--");
}

static void vertex_alpha_makes_holes_only_where_the_source_says_so(void **state) {
    look_test *test = *state;
    test->material.textures[SCENE_MAP_BASE_COLOR] = 0;
    test->material.alpha_mode = SCENE_ALPHA_BLEND;
    test->color[3] = 0;
    assert_sides(test, "rg");
    test->material.vertex_colors = SCENE_VERTEX_COLORS_RGBA;
    assert_sides(test, "--");
}

static void an_unlit_colour_is_shown_as_it_is(void **state) {
    look_test *test = *state;
    test->material.is_unlit = true;
    test->material.base_color[1] = 0.2158; /* sRGB 128 */
    assert_in_range(brightness(test), 127, 129);
}

static void occlusion_darkens_by_its_strength(void **state) {
    look_test *test = *state;
    test->material.base_color[1] = 0.3;
    int plain = brightness(test);
    test->material.textures[SCENE_MAP_OCCLUSION] = add_image(test, 0, 0, 0);
    assert_true(brightness(test) < plain - 10);
    test->material.occlusion_strength = 0;
    assert_int_equal(brightness(test), plain);
}

/* The light comes from above, on the left. */
static void a_normal_map_turns_the_surface_in_either_handedness(void **state) {
    look_test *test = *state;
    test->material.base_color[1] = 0.3;
    int plain = brightness(test);
    for (int side = 0; side < 2; side++) {
        test->is_left_handed = side;
        test->material.textures[SCENE_MAP_NORMAL] = add_image(test, 0x80CCE6, 0x80CCE6, 0);
        assert_true(brightness(test) > plain + 10);
        test->material.textures[SCENE_MAP_NORMAL] = add_image(test, 0xCC80E6, 0xCC80E6, 0);
        assert_true(brightness(test) < plain - 10);
    }
    test->material.normal_scale = 0;
    assert_int_equal(brightness(test), plain);
}

static void a_height_map_is_lit_by_its_slope(void **state) {
    look_test *test = *state;
    test->material.base_color[1] = 0.3;
    int plain = brightness(test);
    test->material.uses[SCENE_MAP_NORMAL].is_height = true;
    test->material.textures[SCENE_MAP_NORMAL] = add_image(test, 0xE0E0E0, 0xE0E0E0, 0);
    assert_int_equal(brightness(test), plain);
    /* Rising by 0.1 a texel, times 7.5, gives the normal (0, -0.6, 0.8). */
    test->material.normal_scale = 0.75 * 255 / 25;
    test->material.textures[SCENE_MAP_NORMAL] = add_image(test, 0, 0, 25);
    int sloped = brightness(test);
    assert_true(sloped < plain - 10);
    test->material = scene_material_create("normals");
    test->material.base_color[1] = 0.3;
    test->material.textures[SCENE_MAP_NORMAL] = add_image(test, 0x8033E6, 0x8033E6, 0);
    assert_in_range(brightness(test), sloped - 2, sloped + 2);
}

static void an_image_that_is_not_decoded_is_named_for_what_it_is(void **state) {
    look_test *test = *state;
    test->material.textures[SCENE_MAP_BASE_COLOR] = 0;
    test->source.textures[0].bytes = (const uint8_t *)"RIFF\4\0\0\0WEBP";
    test->source.textures[0].size_bytes = 12;
    assert_sides(test, "--");
    assert_non_null(report_find(&test->log, REPORT_WARNING, "does not decode webp"));
}

#define LOOK_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        LOOK_TEST(a_map_is_drawn_on_its_own_uv_set),
        LOOK_TEST(a_map_repeats_clamps_or_mirrors),
        LOOK_TEST(an_emissive_map_glows_by_its_factor_and_its_remaining_transform),
        LOOK_TEST(vertex_colours_multiply_the_map),
        LOOK_TEST(an_unpainted_colour_set_blacks_out_a_map_only_where_the_source_says_so),
        LOOK_TEST(vertex_alpha_makes_holes_only_where_the_source_says_so),
        LOOK_TEST(an_unlit_colour_is_shown_as_it_is),
        LOOK_TEST(occlusion_darkens_by_its_strength),
        LOOK_TEST(a_normal_map_turns_the_surface_in_either_handedness),
        LOOK_TEST(a_height_map_is_lit_by_its_slope),
        LOOK_TEST(an_image_that_is_not_decoded_is_named_for_what_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
