/* The GPU method against the CPU's, on a real OpenGL context. */
#include "samples/crowd/renderer.h"
#include "samples/crowd/window.h"
#include "tests/demo/fixture.h"
#include "tests/support/rig.h"

#define PIXEL_COUNT ((size_t)TEST_WIDTH * TEST_HEIGHT)

static char **ranger_paths;

/* The same world by each method. */
typedef struct pair {
    renderer *painter;
    world *stages[2];
} pair;

/* The crowd spreads an interval's work over the frames by its cost, which differs between the
 * methods. So they show the same moments only at an interval of 1, or where all have one LOD. */
static pair create_pair(const character *model, int models, int interval, bool is_idle) {
    pair both = {.painter = renderer_create(model, SOURCE_ROOT "/samples/models/")};
    for (method how = METHOD_CPU; how <= METHOD_GPU; how++) {
        options chosen = options_for((settings){how, 1, models, interval});
        chosen.is_idle = is_idle;
        chosen.is_full_detail = is_idle || interval > 1;
        both.stages[how] = world_create(model, &chosen);
    }
    return both;
}

static void run_pair(pair *both, int frames) {
    run_frames(both->stages[METHOD_CPU], frames);
    run_frames(both->stages[METHOD_GPU], frames);
}

static void destroy_pair(pair *both) {
    world_destroy(both->stages[METHOD_CPU]);
    world_destroy(both->stages[METHOD_GPU]);
    renderer_destroy(both->painter);
}

/* ---- Vertices ---- */

/* Links the demo's own program again, so that it records. That forgets its samplers. */
static void prepare_feedback(const gpu_method *gpu) {
    static const char *const outputs[] = {"place", "facing"};
    GLuint program = gpu->shadings[PASS_LIT].program;
    glTransformFeedbackVaryings(program, 2, outputs, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "mw_asset_texels"), UNIT_ASSET_TEXELS);
    glUniform1i(glGetUniformLocation(program, "mw_frame_texels"), UNIT_FRAME_TEXELS);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, gl_make_buffer(GL_UNIFORM_BUFFER, NULL, 1024));
}

/* A position and a normal for each vertex of each of a draw's instances. Unmap it afterwards. */
static const vec3s *capture(const gpu_method *gpu, const mw_gpu_draw *draw, uint32_t vertex_count) {
    size_t size_bytes = sizeof(vec3s[2]) * vertex_count * draw->instance_count;
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                     gl_make_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, NULL, size_bytes));
    glBindVertexArray(gpu->arrays[draw->lod]);
    glUniform1ui(glGetUniformLocation(gpu->shadings[PASS_LIT].program, "first_instance"),
                 draw->first_instance);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArraysInstanced(GL_POINTS, 0, (GLsizei)vertex_count, (GLsizei)draw->instance_count);
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    const vec3s *captured =
        glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, (GLsizeiptr)size_bytes, GL_MAP_READ_BIT);
    require(captured && glGetError() == GL_NO_ERROR, "transform feedback failed");
    return captured;
}

/* Returns how many LODs were in use. */
static int compare_vertices(pair *both) {
    gpu_method *gpu = &both->painter->gpu;
    const world *on_cpu = both->stages[METHOD_CPU];
    const world *on_gpu = both->stages[METHOD_GPU];
    assert_int_equal(on_gpu->figure_count, on_cpu->figure_count);
    gpu_method_upload(gpu, on_gpu);
    int used_count = 0;
    for (uint32_t i = 0; i < gpu->frame->draw_count; i++) {
        const mw_gpu_draw *draw = &gpu->frame->draws[i];
        uint32_t lod = draw->lod;
        if (i > 0 && draw[-1].lod == lod)
            continue;
        used_count++;
        uint32_t vertex_count = mw_asset_get_lod(on_cpu->model->asset, lod)->vertex_count;
        const vec3s *next = capture(gpu, draw, vertex_count);
        for (const figure *one = on_cpu->figures; one < on_cpu->figures + on_cpu->figure_count;
             one++)
            for (uint32_t vertex = 0; vertex < vertex_count && one->result->lod == lod; vertex++) {
                vec3s normal = glms_vec3_normalize(staged(one, vertex, 1));
                assert_near(glms_vec3_distance(next[0], staged(one, vertex, 0)), 0, 2e-5);
                assert_near(glms_vec3_distance(next[1], normal), 0, 2e-3);
                next += 2;
            }
        glUnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
    }
    assert_true(used_count > 0);
    return used_count;
}

static void the_shader_matches_the_cpu_for_a_walking_crowd_at_several_lods(void **state) {
    (void)state;
    character model = open_character(ranger_paths[RANGER]);
    pair both = create_pair(&model, 40, 1, false);
    prepare_feedback(&both.painter->gpu);
    run_pair(&both, 100);
    assert_true(compare_vertices(&both) > 1);
    destroy_pair(&both);
    character_free(&model);
}

static void the_shader_matches_the_cpu_in_a_blink(void **state) {
    (void)state;
    character model = open_character(ranger_paths[RANGER]);
    pair both = create_pair(&model, 1, 1, true);
    prepare_feedback(&both.painter->gpu);
    uint32_t blink = mw_asset_find_morph(model.asset, "blink");
    run_pair(&both, 1);
    for (int frame = 0; both.stages[METHOD_GPU]->figures->result->morph_weights[blink] < 0.8;) {
        require(frame++ < 240, "the idle never blinks");
        run_pair(&both, 1);
    }
    compare_vertices(&both);
    destroy_pair(&both);
    character_free(&model);
}

static void the_shader_matches_the_cpu_for_every_deformer(void **state) {
    (void)state;
    const rig_options kinds[] = {
        {.seed = 1, .influence_count = 8, .joint_count = 300},
        {.seed = 2, .morph_count = 6, .mesh_count = 3, .rigid_mesh = true, .point_count = 400},
        {.seed = 3, .dual_quaternions = true, .motion = RIG_SPINNING},
        {.seed = 4, .scale = RIG_NON_UNIFORM, .dual_quaternions = true, .morph_count = 2},
        {.seed = 5, .scale = RIG_MIRRORED},
    };
    for (size_t i = 0; i < SDL_arraysize(kinds); i++) {
        rig *made = rig_create(&kinds[i]);
        character model;
        character_init(&model, made->asset);
        character_pack(&model);
        pair both = create_pair(&model, 5, 1, true);
        prepare_feedback(&both.painter->gpu);
        run_pair(&both, 7);
        compare_vertices(&both);
        destroy_pair(&both);
        free(model.gpu_memory);
        rig_destroy(made);
    }
}

/* ---- Pictures ---- */

static void take_picture(renderer *painter, const world *stage, uint8_t *pixels) {
    renderer_draw(painter, stage, TEST_WIDTH, TEST_HEIGHT);
    glReadPixels(0, 0, TEST_WIDTH, TEST_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

/* The part of the pixels that differ by more than rounding. */
static double difference(const uint8_t *first, const uint8_t *second) {
    size_t count = 0;
    for (size_t i = 0; i < 4 * PIXEL_COUNT; i += 4)
        count += abs(first[i] - second[i]) > 3 || abs(first[i + 1] - second[i + 1]) > 3 ||
                 abs(first[i + 2] - second[i + 2]) > 3;
    return (double)count / PIXEL_COUNT;
}

static void both_methods_draw_the_same_picture_of_every_bake(void **state) {
    (void)state;
    static uint8_t pictures[3][4 * PIXEL_COUNT];
    for (int ranger = 0; ranger < RANGER_COUNT; ranger++) {
        character model = open_character(ranger_paths[ranger]);
        pair both = create_pair(&model, 8, ranger == RANGER ? 1 : 2, false);
        run_pair(&both, 60);
        /* Several frames, so that the CPU method has both kept and replaced some buffers. */
        for (int frame = 0; frame < 3; frame++) {
            run_pair(&both, 1);
            take_picture(both.painter, both.stages[METHOD_CPU], pictures[0]);
        }
        take_picture(both.painter, both.stages[METHOD_GPU], pictures[1]);
        both.stages[METHOD_GPU]->figure_count = 0;
        take_picture(both.painter, both.stages[METHOD_GPU], pictures[2]);
        assert_true(difference(pictures[0], pictures[2]) > 0.05);
        /* A vertex that differs in its last bit can move an edge past a pixel's centre. */
        assert_near(difference(pictures[0], pictures[1]), 0, 0.0005);
        destroy_pair(&both);
        character_free(&model);
    }
}

static void clips_on_the_gpu_draw_the_picture_that_the_crowd_does(void **state) {
    (void)state;
    static uint8_t pictures[2][4 * PIXEL_COUNT];
    for (int ranger = 0; ranger < RANGER_COUNT; ranger++) {
        character model = open_character(ranger_paths[ranger]);
        pair both = create_pair(&model, 3, 1, true);
        world *stage = both.stages[METHOD_GPU];
        run_pair(&both, 5);
        /* Onto the GPU, and back again. */
        for (int meters = 1; meters >= 0; meters--) {
            stage->clip_meters = (float)meters;
            run_pair(&both, 20);
            assert_int_equal(stage->posed_count, meters ? 0 : 3);
            take_picture(both.painter, both.stages[METHOD_CPU], pictures[0]);
            take_picture(both.painter, stage, pictures[1]);
            assert_near(difference(pictures[0], pictures[1]), 0, 0.001);
        }
        destroy_pair(&both);
        character_free(&model);
    }
}

static void the_cpu_method_uploads_only_what_changed(void **state) {
    (void)state;
    character model = open_character(ranger_paths[RANGER]);
    pair both = create_pair(&model, 6, 4, true);
    world *stage = both.stages[METHOD_CPU];
    stage->view = camera_above(30);
    size_t uploaded_bytes = 0;
    for (int frame = -12; frame < 8; frame++) {
        run_frames(stage, 1);
        size_t bytes = cpu_method_upload(&both.painter->cpu, stage->figures, stage->figure_count);
        uploaded_bytes += frame >= 0 ? bytes : 0;
    }
    size_t character_bytes = (size_t)24 * mw_asset_get_lod(model.asset, 0)->vertex_count;
    assert_int_equal(uploaded_bytes, character_bytes * 6 * 8 / 4);
    destroy_pair(&both);
    character_free(&model);
}

int main(int argument_count, char **arguments) {
    if (argument_count != 1 + RANGER_COUNT)
        return EXIT_FAILURE;
    ranger_paths = arguments + 1;
    window screen;
    window_open(&screen, TEST_WIDTH, TEST_HEIGHT, 0, false);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shader_matches_the_cpu_for_a_walking_crowd_at_several_lods),
        cmocka_unit_test(the_shader_matches_the_cpu_in_a_blink),
        cmocka_unit_test(the_shader_matches_the_cpu_for_every_deformer),
        cmocka_unit_test(both_methods_draw_the_same_picture_of_every_bake),
        cmocka_unit_test(clips_on_the_gpu_draw_the_picture_that_the_crowd_does),
        cmocka_unit_test(the_cpu_method_uploads_only_what_changed),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    window_close(&screen);
    return failures;
}
