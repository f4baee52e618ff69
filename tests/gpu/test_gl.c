/* What marrow_gl.h draws, and what it refuses. */
#include "samples/crowd/window.h"
#include "tests/gpu/fixture.h"

#include <GLES3/gl3.h>
#include <marrow_gl.h>

#define SIDE 16

static const uint8_t red_over_green[2][4] = {{255, 0, 0, 255}, {0, 255, 0, 255}};
static mw_gl_options look = {
    .capacity = 1,
    .vertex_shader = "void main() { gl_Position = vec4(mw_skin_this().position.xy, 0, 4); }",
    .fragment_shader = "out vec4 pixel; void main() { pixel = mw_base_color(vec2(0.5, 0.25)); }"};

static unsigned char *decode(const unsigned char *file, int size_bytes, int *width, int *height,
                             int *channels, int wanted_channels) {
    (void)file;
    (void)size_bytes;
    *width = 1;
    *height = 2;
    *channels = wanted_channels;
    void *pixels = malloc(sizeof red_over_green);
    require(pixels, "out of memory");
    return memcpy(pixels, red_over_green, sizeof red_over_green);
}

/* Both materials are white, and show that texture. Only texture 1 is embedded. */
static rig *create_painted(uint32_t texture, uint32_t uv_set, bool uv_from_top) {
    rig *made = rig_draft(&(rig_options){.seed = 1, .uv_set_count = 2, .frame_count = 2});
    for (uint32_t i = 0; i < made->source.material_count; i++) {
        scene_material *material = &made->source.materials[i];
        *material = scene_material_create(material->name);
        material->textures[SCENE_MAP_BASE_COLOR] = texture;
        material->uses[SCENE_MAP_BASE_COLOR].uv_set = uv_set;
    }
    made->source.space.uv_from_top = uv_from_top;
    rig_bake(made);
    return made;
}

static void assert_drawn_in(const rig *made, const mw_gl_options *options, const uint8_t *color) {
    mw_gl gl;
    OK(mw_gl_create(made->asset, options, &gl, &error));
    glViewport(0, 0, SIDE, SIDE);
    glClear(GL_COLOR_BUFFER_BIT);
    mw_gpu_item item = {.instance.transform = identity, .asset = made->asset};
    OK(mw_gl_draw(&gl, NULL, 0, 0, &error));
    OK(mw_gl_draw(&gl, &item, 1, 0, &error));
    uint8_t pixels[SIDE * SIDE][4];
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    int drawn_count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        if (pixels[i][0] || pixels[i][1]) {
            assert_memory_equal(pixels[i], color, 3);
            drawn_count++;
        }
    assert_true(drawn_count > 0);
    mw_gl_destroy(&gl);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void an_image_is_upright_with_either_uv_origin(void **state) {
    (void)state;
    for (int from_top = 0; from_top < 2; from_top++) {
        rig *made = create_painted(1, 0, from_top);
        assert_drawn_in(made, &look, red_over_green[!from_top]);
        rig_destroy(made);
    }
}

static void a_base_colour_on_another_uv_set_is_refused_until_that_is_chosen(void **state) {
    (void)state;
    rig *made = create_painted(1, 1, true);
    mw_gl gl;
    REFUSED(mw_gl_create(made->asset, &look, &gl, &error), MW_ERROR_MISMATCH, "uv_set of 1");
    mw_gl_options options = look;
    options.asset_options = &(mw_gpu_asset_options){sizeof(mw_gpu_asset_options), .uv_set = 1};
    assert_drawn_in(made, &options, red_over_green[0]);
    rig_destroy(made);
}

static void what_is_missing_is_named(void **state) {
    (void)state;
    rig *made = create_painted(0, 0, false);
    mw_gl gl;
    REFUSED(mw_gl_create(made->asset, &look, &gl, &error), MW_ERROR_ARGUMENT, "--textures embed");
    REFUSED(mw_gl_create(NULL, &look, &gl, &error), MW_ERROR_ARGUMENT, "the asset is NULL");
    REFUSED(mw_gl_create(made->asset, NULL, &gl, &error), MW_ERROR_ARGUMENT, "NULL");
    mw_gl_options options = look;
    options.decode_image = NULL;
    assert_drawn_in(made, &options, (uint8_t[]){255, 255, 255});
    options.fragment_shader = "void main() { misspelt(); }";
    REFUSED(mw_gl_create(made->asset, &options, &gl, &error), MW_ERROR_ARGUMENT, "misspelt");
    rig_destroy(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_is_upright_with_either_uv_origin),
        cmocka_unit_test(a_base_colour_on_another_uv_set_is_refused_until_that_is_chosen),
        cmocka_unit_test(what_is_missing_is_named),
    };
    window screen;
    window_open(&screen, 64, 64, 0, false);
    char *library = SDL_LoadFile(SOURCE_ROOT "/runtime/shaders/marrow.glsl", NULL);
    look.marrow_glsl = library;
    look.decode_image = decode;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_free(library);
    window_close(&screen);
    return failures;
}
