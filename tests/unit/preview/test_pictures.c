/* Every picture is of one upright square, 2 m a side, that faces the front. Its texture has a red,
 * a green, a blue and a clear quarter. Its top edge follows the joint "top". */
#include "tests/support/test.h"

#include "tools/bake/bake.h"
#include "tools/preview/sheet.h"
#include "tools/preview/skeleton.h"
#include "tools/scene/check.h"
#include "tools/scene/space.h"
#include "tools/scene/tidy/tidy.h"
#include "tools/system/program_heap.h"

#include <stb/stb_image_write.h>

enum {
    SIDE = 100, /* of a picture */
    TEXELS = 64,
    FRAMES = 11,
    LEAN = 0,  /* the clip that slides the top edge 1 m to the right */
    TRAVEL = 1 /* the clip that carries the square 20.25 m to the right */
};

typedef enum hue {
    GREY,
    RED,
    GREEN,
    BLUE,
    MAGENTA
} hue;

typedef struct studio_test {
    scene source;
    report log;
    mw_asset *asset;
    figure body;
    camera_angle angle;
    sheet_options options;
} studio_test;

static void embed_image(void *context, void *bytes, int size_bytes) {
    scene *source = context;
    *ARENA_PUSH(&source->memory, source->textures, source->texture_count) = (scene_texture){
        "quarters.png", arena_copy(&source->memory, bytes, size_bytes, 1), (size_t)size_bytes};
}

static void add_material(scene *source) {
    static const uint8_t quarters[4][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 255, 0}};
    uint8_t texels[TEXELS][TEXELS][4];
    for (int y = 0; y < TEXELS; y++)
        for (int x = 0; x < TEXELS; x++)
            memcpy(texels[y][x], quarters[y / (TEXELS / 2) * 2 + x / (TEXELS / 2)], 4);
    stbi_write_png_to_func(embed_image, source, TEXELS, TEXELS, 4, texels, 0);
    scene_material *paint = ARENA_PUSH(&source->memory, source->materials, source->material_count);
    *paint = scene_material_create("paint");
    paint->alpha_mode = SCENE_ALPHA_BLEND;
    paint->textures[SCENE_MAP_BASE_COLOR] = 0;
}

#define KEEP(array) arena_copy(memory, array, 1, sizeof(array))

static void add_square(scene *source) {
    arena *memory = &source->memory;
    const vec3d points[] = {{{-1, 0, 0}}, {{1, 0, 0}}, {{1, 2, 0}}, {{-1, 2, 0}}};
    const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    const float uvs[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const uint32_t first_influence[] = {0, 1, 2, 3, 4};
    const scene_influence influences[] = {{0, 1}, {0, 1}, {1, 1}, {1, 1}};
    scene_binding bindings[] = {{0, AFFINE_IDENTITY}, {1, AFFINE_IDENTITY}};
    bindings[1].inverse_bind.rows[1][3] = -2;
    *ARENA_PUSH(memory, source->meshes, source->mesh_count) =
        (scene_mesh){.name = "square",
                     .geometry_to_node = AFFINE_IDENTITY,
                     .point_count = 4,
                     .points = KEEP(points),
                     .first_influence = KEEP(first_influence),
                     .influences = KEEP(influences),
                     .binding_count = 2,
                     .bindings = KEEP(bindings),
                     .triangle_count = 2,
                     .triangle_materials = ARENA_NEW(memory, uint32_t, 2),
                     .corner_points = KEEP(corners),
                     .uv_set_count = 1,
                     .uvs = {KEEP(uvs)}};
}

static void add_slide(scene *source, const char *name, uint32_t node, double meters) {
    arena *memory = &source->memory;
    scene_clip *clip = ARENA_PUSH(memory, source->clips, source->clip_count);
    *clip = (scene_clip){
        .name = name, .frames_per_second = 10, .duration_seconds = 1, .frame_count = FRAMES};
    transform *samples = ARENA_NEW(memory, transform, FRAMES);
    for (int i = 0; i < FRAMES; i++) {
        samples[i] = source->nodes[node].rest;
        samples[i].translation.x += meters * i / (FRAMES - 1);
    }
    *ARENA_PUSH(memory, clip->tracks, clip->track_count) =
        (scene_track){node, FRAMES, samples, NULL};
}

static int set_up(void **state) {
    studio_test *test = calloc(1, sizeof *test);
    require(test, "no memory");
    test->source = scene_create(program_arena());
    test->log = report_create(program_arena());
    scene *source = &test->source;
    scene_node node = {.name = "base", .parent = SCENE_NONE, .rest = TRANSFORM_IDENTITY};
    *ARENA_PUSH(&source->memory, source->nodes, source->node_count) = node;
    node = (scene_node){.name = "top", .parent = 0, .rest = TRANSFORM_IDENTITY};
    node.rest.translation.y = 2;
    *ARENA_PUSH(&source->memory, source->nodes, source->node_count) = node;
    add_material(source);
    add_square(source);
    add_slide(source, "lean", 1, 1);
    add_slide(source, "travel", 0, 20.25);
    require(scene_check(source, &test->log), "%s", test->log.messages[0].text);
    scene_tidy(source, &test->log);
    test->options = (sheet_options){.clip = LEAN,
                                    .frame_count = 1,
                                    .cell_width = SIDE,
                                    .cell_height = SIDE,
                                    .angle = &test->angle};
    *state = test;
    return 0;
}

static int tear_down(void **state) {
    studio_test *test = *state;
    mw_asset_close(test->asset);
    report_free(&test->log);
    scene_free(&test->source);
    free(test);
    return 0;
}

static void bake(studio_test *test) {
    arena *memory = &test->source.memory;
    baked_file file;
    mw_asset_close(test->asset);
    assert_true(bake_scene(&test->source, &(bake_options){0}, memory, &file, &test->log));
    assert_int_equal(mw_asset_open_memory(file.bytes, file.size_bytes, NULL, &test->asset, NULL),
                     MW_OK);
    const material *materials =
        materials_load(test->asset, &(texture_search){0}, memory, &test->log);
    assert_true(figure_init(&test->body, test->asset, materials, 0, memory, &test->log));
}

static sheet draw(studio_test *test) {
    if (!test->asset)
        bake(test);
    sheet result;
    require(sheet_draw(&result, &test->body, &test->options, &test->source.memory, &test->log),
            "the sheet was not drawn");
    return result;
}

static hue hue_at(const canvas *picture, int x, int y) {
    const uint8_t *pixel = canvas_pixel(picture, x, y);
    int red = pixel[0];
    int green = pixel[1];
    int blue = pixel[2];
    if (red > green + 80)
        return blue > green + 80 ? MAGENTA : RED;
    if (green > red + 80 && green > blue + 40)
        return GREEN;
    return blue > red + 80 ? BLUE : GREY;
}

static int count_hue(const canvas *picture, hue wanted) {
    int count = 0;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            count += hue_at(picture, x, y) == wanted;
    return count;
}

/* Pixels that differ by more than `slack` in some channel. */
static int count_changes(const canvas *a, const canvas *b, int slack) {
    int count = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++) {
            bool differs = false;
            for (int i = 0; i < 3; i++)
                differs |= abs(canvas_pixel(a, x, y)[i] - canvas_pixel(b, x, y)[i]) > slack;
            count += differs;
        }
    return count;
}

static void assert_quarters(const canvas *picture, hue top_left, hue top_right, hue bottom_left,
                            hue bottom_right) {
    assert_int_equal(hue_at(picture, 28, 28), top_left);
    assert_int_equal(hue_at(picture, 72, 28), top_right);
    assert_int_equal(hue_at(picture, 28, 72), bottom_left);
    assert_int_equal(hue_at(picture, 72, 72), bottom_right);
}

static void a_texture_is_upright_and_its_clear_part_is_cut_out(void **state) {
    assert_quarters(draw(*state).cells, RED, GREEN, BLUE, GREY);
}

static void the_alpha_mode_decides_what_is_cut_out(void **state) {
    studio_test *test = *state;
    scene_material *paint = test->source.materials;
    paint->base_color[3] = 0.3;
    paint->alpha_mode = SCENE_ALPHA_OPAQUE;
    assert_quarters(draw(test).cells, RED, GREEN, BLUE, BLUE);
    paint->alpha_mode = SCENE_ALPHA_MASK;
    paint->alpha_cutoff = 0.25;
    bake(test);
    assert_quarters(draw(test).cells, RED, GREEN, BLUE, GREY);
    paint->alpha_cutoff = 0.35;
    bake(test);
    assert_quarters(draw(test).cells, GREY, GREY, GREY, GREY);
}

static void the_figure_fills_most_of_a_picture_and_stays_inside(void **state) {
    const canvas *picture = draw(*state).cells;
    for (hue quarter = RED; quarter <= BLUE; quarter++)
        assert_in_range(count_hue(picture, quarter), 40 * 40, 46 * 46);
    for (int i = 0; i < SIDE; i++)
        assert_true(hue_at(picture, i, 1) == GREY && hue_at(picture, i, SIDE - 2) == GREY &&
                    hue_at(picture, 1, i) == GREY && hue_at(picture, SIDE - 2, i) == GREY);
}

static void from_behind_it_is_mirrored_and_only_then_a_back_face(void **state) {
    studio_test *test = *state;
    test->angle.yaw_degrees = 180;
    assert_quarters(draw(test).cells, GREEN, RED, GREY, BLUE);
    test->options.marks_back_faces = true;
    assert_quarters(draw(test).cells, MAGENTA, MAGENTA, GREY, MAGENTA);
    test->angle.yaw_degrees = 0;
    assert_int_equal(count_hue(draw(test).cells, MAGENTA), 0);
}

static void a_double_sided_material_has_no_back_faces_to_mark(void **state) {
    studio_test *test = *state;
    test->source.materials[0].is_double_sided = true;
    test->angle.yaw_degrees = 180;
    test->options.marks_back_faces = true;
    assert_quarters(draw(test).cells, GREEN, RED, GREY, BLUE);
}

static void the_nearer_surface_wins_whichever_is_drawn_first(void **state) {
    studio_test *test = *state;
    add_square(&test->source);
    scene_mesh *plain = &test->source.meshes[1];
    plain->triangle_materials = NULL;
    scene_tidy(&test->source, &test->log);
    for (int i = 0; i < 4; i++)
        plain->points[i].z = -0.01;
    assert_quarters(draw(test).cells, RED, GREEN, BLUE, GREY);
    test->angle.yaw_degrees = 180;
    assert_quarters(draw(test).cells, GREY, GREY, GREY, GREY);
}

static void a_slanting_edge_is_antialiased(void **state) {
    studio_test *test = *state;
    test->source.materials[0] = scene_material_create("red");
    test->source.materials[0].base_color[1] = test->source.materials[0].base_color[2] = 0;
    test->options.frame_count = 2;
    const canvas *picture = &draw(test).cells[1];
    int full = canvas_pixel(picture, 50, 50)[0];
    int rows_with_a_blend = 0;
    for (int y = 30; y < 70; y++) {
        int x = 0;
        while (x < 50 && canvas_pixel(picture, x, y)[0] < 130)
            x++;
        rows_with_a_blend += canvas_pixel(picture, x, y)[0] < full - 10;
    }
    assert_in_range(rows_with_a_blend, 20, 40);
}

static void each_frame_of_a_clip_differs_from_the_last(void **state) {
    studio_test *test = *state;
    test->options.frame_count = 4;
    sheet result = draw(test);
    assert_int_equal(result.cell_count, 4);
    for (int i = 1; i < 4; i++)
        assert_true(count_changes(&result.cells[i - 1], &result.cells[i], 80) > 200);
}

static void the_camera_follows_a_traveller_while_the_floor_goes_by(void **state) {
    studio_test *test = *state;
    test->options.clip = TRAVEL;
    test->options.frame_count = 8;
    test->angle.pitch_degrees = 15;
    sheet result = draw(test);
    for (uint32_t i = 0; i < result.cell_count; i++)
        assert_quarters(&result.cells[i], RED, GREEN, BLUE, GREY);
    assert_true(count_changes(&result.cells[0], &result.cells[7], 4) > 200);
}

static void the_figure_darkens_the_floor(void **state) {
    studio_test *test = *state;
    test->angle.pitch_degrees = 30;
    const canvas *shaded = draw(test).cells;
    test->source.materials[0].base_color[3] = 0;
    bake(test);
    assert_non_null(report_find(&test->log, REPORT_WARNING, "\"paint\" is invisible"));
    const canvas *bare = draw(test).cells;
    int darker = 0;
    for (int y = 55; y < 80; y++)
        for (int x = 55; x < 90; x++)
            darker += hue_at(shaded, x, y) == GREY &&
                      canvas_pixel(shaded, x, y)[1] + 12 < canvas_pixel(bare, x, y)[1];
    assert_true(darker > 100);
}

static void every_space_and_unit_gives_the_same_picture(void **state) {
    studio_test *test = *state;
    scene *source = &test->source;
    test->angle = CAMERA_THREE_QUARTER;
    test->options.frame_count = 2;
    test->options.marks_back_faces = true;
    sheet expected = draw(test);
    scene_scale_lengths(source, 100);
    source->space.meters_per_unit = 0.01;
    for (int step = 0; step < 4; step++) {
        if (step % 2) {
            scene_turn_roots(source, quatd_from_axis_angle(vec3d_make(1, 0, 0),
                                                           source->space.z_up ? -PI / 2 : PI / 2));
            source->space.z_up = !source->space.z_up;
        } else if (step == 2) {
            scene_mirror(source, 1);
            source->space.left_handed = true;
        }
        bake(test);
        assert_int_equal(count_changes(&expected.cells[1], &draw(test).cells[1], 40), 0);
    }
}

static void weights_run_from_blue_to_red(void **state) {
    studio_test *test = *state;
    bake(test);
    assert_true(figure_weigh(&test->body, mw_asset_find_joint(test->asset, "top"), &test->log));
    for (uint32_t i = 0; i < test->body.vertex_count; i++)
        assert_near(test->body.weights[i], test->body.vertices[i].position[1] / 2, 1e-3);
    const canvas *picture = draw(test).cells;
    assert_int_equal(hue_at(picture, 28, 7), RED);
    assert_int_equal(hue_at(picture, 28, 47), GREEN);
    assert_int_equal(hue_at(picture, 28, 87), BLUE);
}

static void a_bone_joins_the_two_joints(void **state) {
    studio_test *test = *state;
    test->options.shows_skeleton = true;
    const canvas *picture = draw(test).cells;
    for (int y = 65; y < 88; y++) {
        const uint8_t *pixel = canvas_pixel(picture, 50, y);
        assert_int_equal(pixel[0] << 16 | pixel[1] << 8 | pixel[2], SKELETON_BONE_COLOR);
    }
}

static void a_damaged_image_is_a_warning_and_a_plain_colour(void **state) {
    studio_test *test = *state;
    test->source.textures[0].size_bytes = 20;
    assert_quarters(draw(test).cells, GREY, GREY, GREY, GREY);
    assert_non_null(report_find(&test->log, REPORT_WARNING, "\"quarters.png\" cannot be read"));
}

static void threads_do_not_change_the_picture(void **state) {
    studio_test *test = *state;
    test->options.angle = NULL;
    test->options.clip = MW_NONE;
    sheet alone = draw(test);
    assert_int_equal(alone.cell_count, 4 + 2);
    mw_pool_options pool = {.struct_size = sizeof pool, .worker_count = 3};
    assert_int_equal(mw_pool_create(&pool, &test->options.pool, NULL), MW_OK);
    sheet together = draw(test);
    mw_pool_destroy(test->options.pool);
    assert_int_equal(count_changes(&alone.page, &together.page, 0), 0);
}

static void any_caption_stays_on_its_canvas(void **state) {
    studio_test *test = *state;
    canvas page = canvas_create(&test->source.memory, 80, 12);
    canvas blank = canvas_create(&test->source.memory, 40, 12);
    canvas left = canvas_part(&page, 0, 0, 40, 12);
    canvas right = canvas_part(&page, 40, 0, 40, 12);
    canvas_text(&left, 0, 0, 1, CANVAS_INK, "\xC3\xA9\n\x7F\xFF and a very long name");
    assert_true(count_changes(&left, &blank, 0) > 30);
    assert_int_equal(count_changes(&right, &blank, 0), 0);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_texture_is_upright_and_its_clear_part_is_cut_out),
        TEST(the_alpha_mode_decides_what_is_cut_out),
        TEST(a_double_sided_material_has_no_back_faces_to_mark),
        TEST(the_figure_fills_most_of_a_picture_and_stays_inside),
        TEST(from_behind_it_is_mirrored_and_only_then_a_back_face),
        TEST(the_nearer_surface_wins_whichever_is_drawn_first),
        TEST(a_slanting_edge_is_antialiased),
        TEST(each_frame_of_a_clip_differs_from_the_last),
        TEST(the_camera_follows_a_traveller_while_the_floor_goes_by),
        TEST(the_figure_darkens_the_floor),
        TEST(every_space_and_unit_gives_the_same_picture),
        TEST(weights_run_from_blue_to_red),
        TEST(a_bone_joins_the_two_joints),
        TEST(a_damaged_image_is_a_warning_and_a_plain_colour),
        TEST(threads_do_not_change_the_picture),
        TEST(any_caption_stays_on_its_canvas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
