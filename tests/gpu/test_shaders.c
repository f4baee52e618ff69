/* What the shaders compute, against mw_skin. The arguments are translations of them, to try too. */
#include "samples/crowd/window.h"
#include "tests/gpu/capture.h"
#include "tests/gpu/fixture.h"

#include <marrow/parts.h>

#define FRAME_SECONDS (1.0 / 30)
#define NEAR_METERS 2e-5
#define PLAYERS 6u

/* The first has only what every define leaves in. */
static const rig_options kinds[] = {
    {.seed = 1, .clip_count = 2, .uv_set_count = 1, .mesh_count = 3, .bake.lod_count = 3},
    {.seed = 2, .influence_count = 8, .joint_count = 300, .frame_count = 6},
    {.seed = 3, .morph_count = 6, .mesh_count = 2, .uv_set_count = 1, .bake.lod_count = 2},
    {.seed = 4, .dual_quaternions = true, .motion = RIG_SPINNING, .influence_count = 7},
    {.seed = 5, .scale = RIG_NON_UNIFORM, .dual_quaternions = true, .morph_count = 2},
    {.seed = 6, .scale = RIG_MIRRORED, .uv_set_count = 1, .last_interval = 0.4},
};
static rig *rigs[SDL_arraysize(kinds)];
static size_t rig_count;

static double distance(const float *first, const float *second) {
    return hypotf(hypotf(first[0] - second[0], first[1] - second[1]), first[2] - second[2]);
}

static uint32_t count_vertices(const rig *made, uint32_t lod) {
    return mw_asset_get_lod(made->asset, lod)->vertex_count;
}

static shaded *skin_pose(rig *made, mw_pose *pose, uint32_t lod, const mw_matrix *root) {
    uint32_t count = count_vertices(made, lod);
    shaded *all = ARENA_NEW(&made->source.memory, shaded, count + 1);
    size_t size_bytes = count * sizeof *all;
    mw_skin_options options = {.struct_size = sizeof options,
                               .positions = {all->position, size_bytes, sizeof *all, 0},
                               .normals = {all->normal, size_bytes, sizeof *all, 0}};
    if (mw_asset_get_info(made->asset)->flags & MW_ASSET_HAS_TANGENTS)
        options.tangents = (mw_stream){all->tangent, size_bytes, sizeof *all, 0};
    OK(mw_pose_compute(pose, lod, root, &error));
    OK(mw_skin(pose, &options, &error));
    return all;
}

static shaded *skin_on_cpu(rig *made, uint32_t clip, double seconds, uint32_t lod,
                           const mw_matrix *root) {
    mw_pose *pose = rig_pose(made, made->asset);
    if (clip != MW_NONE)
        OK(mw_pose_sample(pose, clip, seconds, &error));
    return skin_pose(made, pose, lod, root);
}

static void assert_same(const shaded *found, const shaded *expected, uint32_t count, double meters,
                        double turn) {
    for (uint32_t i = 0; i < count; i++) {
        assert_near(distance(found[i].position, expected[i].position), 0, meters);
        assert_near(distance(found[i].normal, expected[i].normal), 0, turn);
        assert_near(distance(found[i].tangent, expected[i].tangent), 0, turn);
        if (expected[i].tangent[3] != 0)
            assert_near(found[i].tangent[3], expected[i].tangent[3], 0);
    }
}

/* Checks each instance of each draw, and returns how many there were. */
static uint32_t check_frame(rig *made, const mw_gpu_frame *frame, const mw_gpu_item *items) {
    uint32_t total = 0;
    capture_add_rows(frame->texels, frame->first_row, frame->row_count);
    for (const mw_gpu_draw *draw = frame->draws; draw < frame->draws + frame->draw_count; draw++) {
        uint32_t count = count_vertices(made, draw->lod);
        const shaded *found = capture_run((capture_job){.first_instance = draw->first_instance},
                                          count, draw->instance_count);
        for (uint32_t i = 0; i < draw->instance_count; i++, found += count, total++) {
            const mw_gpu_item *item = &items[(int)found->user];
            const mw_result *result = item->result;
            uint32_t mesh = mw_asset_get_submesh(made->asset, draw->lod, draw->submesh)->mesh;
            assert_false(mw_result_is_mesh_hidden(result, mesh));
            assert_same(found,
                        skin_on_cpu(made, 0, result->clip_time_seconds, result->lod,
                                    &item->instance.transform),
                        count, NEAR_METERS, 2e-3);
        }
    }
    return total;
}

/* Intervals differ, so frames point back at earlier ones' poses, and the rows run out. */
static void check_crowd(rig *made) {
    static const mw_matrix turned = {{{0, 0, 2, 1}, {0, 2, 0, -3}, {-2, 0, 0, 0.5f}}};
    const mw_asset_info *info = mw_asset_get_info(made->asset);
    capture_set_asset(pack_asset(made, 0, 0));
    mw_gpu_batch *batch = make_batch(made, (mw_gpu_batch_options){.capacity = PLAYERS});
    mw_crowd *crowd = make_crowd(made->asset, PLAYERS, 0);
    mw_instance players[PLAYERS];
    for (uint32_t i = 0; i < PLAYERS; i++)
        players[i] = add_player(crowd, made->asset, MW_INSTANCE_PALETTE, 0.13 * i,
                                (mw_detail){i % info->lod_count, .interval = 1 + i});
    OK(mw_crowd_set_mesh_visible(crowd, players[3], 0, false, &error));
    for (int step = 0; step < 5; step++) {
        OK(mw_crowd_update(crowd, 0.021, &error));
        mw_gpu_item items[PLAYERS];
        uint32_t expected = 0;
        for (uint32_t i = 0; i < PLAYERS; i++) {
            items[i] = (mw_gpu_item){{i % 2 ? turned : identity, .user = i},
                                     .result = mw_crowd_get_result(crowd, players[i])};
            for (uint32_t mesh = i == 3; mesh < info->mesh_count; mesh++)
                expected +=
                    mw_asset_get_mesh(made->asset, items[i].result->lod, mesh)->submesh_count;
        }
        const mw_gpu_frame *frame = NULL;
        OK(mw_gpu_batch_pack(batch, items, PLAYERS, 0, &frame, &error));
        assert_int_equal(check_frame(made, frame, items), expected);
    }
    mw_crowd_destroy(crowd);
}

static void a_crowd_is_skinned_as_on_the_cpu_with_every_deformer(void **state) {
    (void)state;
    for (size_t i = 0; i < rig_count; i++)
        check_crowd(rigs[i]);
}

/* Its palette is not the body's, and the part brings morphs, duals and more joints to a vertex. */
static void an_outfit_is_skinned_as_on_the_cpu(void **state) {
    (void)state;
    rig *made = rigs[0];
    mw_asset *body = made->asset;
    mw_part parts[SDL_arraysize(kinds)];
    for (size_t i = 0; i < rig_count; i++)
        parts[i] = (mw_part){rigs[i]->asset, .joint = "joint3"};
    OK(mw_asset_attach(body, parts, (uint32_t)rig_count, &made->asset, &error));
    check_crowd(made);
    mw_asset_close(made->asset);
    made->asset = body;
}

static const shaded *show(rig *made, const mw_gpu_instance *instance, uint32_t lod, double now) {
    static mw_texel row[MW_GPU_ROW_TEXELS];
    memcpy(row, instance, sizeof *instance);
    capture_add_rows(row, 0, 1);
    return capture_run((capture_job){CAPTURE_INSTANCE, 0, lod, .clock = mw_gpu_clock(now)},
                       count_vertices(made, lod), 1);
}

static void play(mw_gpu_instance *instance, const mw_gpu_asset *gpu, mw_play_options options,
                 double now) {
    options.struct_size = sizeof options;
    OK(mw_gpu_instance_play(instance, gpu, &options, now, &error));
}

static void uvs_and_colours_come_through_and_a_mirror_turns_normals(void **state) {
    (void)state;
    rig *made = rigs[0];
    uint32_t count = count_vertices(made, 0);
    capture_set_asset(pack_asset(made, 0, 0));
    mw_gpu_instance rest = {.transform = {{{-1, 0, 0, 0}, {0, 3, 0.5f, 0}, {0, 0, 1, 0}}}};
    const shaded *found = show(made, &rest, 0, 0);
    const shaded *expected = skin_on_cpu(made, MW_NONE, 0, 0, &rest.transform);
    float(*values)[4] = arena_copy(&made->source.memory, found, count, sizeof *values);
    mw_stream stream = {values, count * sizeof *values, sizeof *values, 0};
    OK(mw_asset_unpack(made->asset, 0, MW_ATTRIBUTE_UV, 0, &stream, &error));
    for (uint32_t i = 0; i < count; i++) {
        assert_near(distance(found[i].position, expected[i].position), 0, NEAR_METERS);
        assert_near(found[i].tangent[3], expected[i].tangent[3], 0);
        assert_near(hypotf(found[i].u - values[i][0], found[i].v - values[i][1]), 0, 0);
    }
    assert_same(found, expected, count, NEAR_METERS, 2e-3);
    OK(mw_asset_unpack(made->asset, 0, MW_ATTRIBUTE_COLOR, 0, &stream, &error));
    for (uint32_t i = 0; i < 3 * count; i++)
        assert_near(sqrtf(found[i / 3].color[i % 3]), sqrtf(values[i / 3][i % 3]), 0.501 / 255);
}

static void a_clip_is_exact_on_its_frames_and_strays_as_measured_between(void **state) {
    (void)state;
    for (size_t kind = 0; kind < rig_count; kind++) {
        rig *made = rigs[kind];
        mw_gpu_asset *gpu = pack_asset(made, 1, 0);
        capture_set_asset(gpu);
        const mw_clip_info *clip = mw_asset_get_clip(made->asset, 0);
        uint32_t last_lod = mw_asset_get_info(made->asset)->lod_count - 1;
        uint32_t quarters = 4 * (clip->frame_count - 1);
        double worst = 0;
        for (uint32_t i = 0; i <= quarters; i++) {
            mw_gpu_instance one = {.transform = identity};
            double time = clip->duration_seconds * i / quarters;
            play(&one, gpu, (mw_play_options){.time_seconds = time, .wrap = MW_WRAP_CLAMP}, 5);
            uint32_t lod = i % 8 ? 0 : last_lod;
            const shaded *found = show(made, &one, lod, 5);
            const shaded *expected = skin_on_cpu(made, 0, time, lod, NULL);
            if (i % 4 == 0)
                assert_same(found, expected, count_vertices(made, lod), NEAR_METERS, 2e-3);
            for (uint32_t k = 0; k < count_vertices(made, lod); k++)
                worst = fmax(worst, distance(found[k].position, expected[k].position));
        }
        float measured = 0;
        OK(mw_gpu_asset_measure_clip(gpu, 0, &measured, &error));
        assert_true(worst > 10 * NEAR_METERS);
        assert_near(measured, worst, NEAR_METERS);
    }
}

static void raise_root(const mw_edit *edit) {
    mw_transform root;
    OK(mw_pose_get_local(edit->pose, 0, &root, &error));
    root.translation[1] += *(const float *)edit->input;
    OK(mw_pose_set_local(edit->pose, 0, &root, &error));
}

static void raise_joints(const mw_edit *edit) {
    for (uint32_t i = 0; i < mw_asset_get_lod(edit->asset, edit->lod)->joint_count; i++)
        mw_pose_edit_model(edit->pose)[i].rows[1][3] += *(const float *)edit->input;
}

static void an_edit_at_either_stage_is_packed_into_the_clips(void **state) {
    (void)state;
    static const mw_matrix raised = {{{1, 0, 0, 0}, {0, 1, 0, 2}, {0, 0, 1, 0}}};
    rig *made = rigs[0];
    for (uint32_t stage = MW_EDIT_LOCAL; stage <= MW_EDIT_MODEL; stage++) {
        mw_gpu_asset_options options = {.struct_size = sizeof options,
                                        .clip_count = 1,
                                        .clips = &(uint32_t){0},
                                        .edit = stage == MW_EDIT_LOCAL ? raise_root : raise_joints,
                                        .edit_input = &raised.rows[1][3],
                                        .edit_stage = stage};
        mw_gpu_asset *gpu = pack_with(made, &options);
        capture_set_asset(gpu);
        mw_gpu_instance one = {.transform = identity};
        play(&one, gpu, (mw_play_options){.time_seconds = 0.2}, 0);
        assert_same(show(made, &one, 0, 0), skin_on_cpu(made, 0, 0.2, 0, &raised),
                    count_vertices(made, 0), NEAR_METERS, 2e-3);
    }
}

static void weigh_morphs(const mw_edit *edit) {
    for (uint32_t i = 0; i < mw_asset_get_info(edit->asset)->morph_count; i++)
        OK(mw_pose_set_morph_weight(edit->pose, i, *(const float *)edit->input, &error));
}

/* One morph with many shapes, on both sides of zero, so that each is out of play somewhere. */
static rig *create_in_betweens(void) {
    static const double full_weights[] = {-0.8, -0.4, 0.2, 0.5, 0.7, 1};
    rig *made = rig_draft(&(rig_options){.seed = 7, .morph_count = 6, .frame_count = 2});
    scene_mesh *mesh = made->source.meshes;
    require(mesh->shape_count >= COUNT_OF(full_weights), "the rig has too few shapes");
    mesh->shape_count = COUNT_OF(full_weights);
    for (uint32_t i = 0; i < mesh->shape_count; i++) {
        mesh->shapes[i].morph = 0;
        mesh->shapes[i].full_weight = full_weights[i];
    }
    rig_bake(made);
    return made;
}

static void in_betweens_agree_below_zero_and_past_one(void **state) {
    (void)state;
    if (rig_count == 1)
        return; /* morphs are defined away */
    rig *morphed[3] = {rigs[2], rigs[4], create_in_betweens()};
    for (size_t i = 0; i < 3; i++)
        for (int step = -4; step < 7; step++) {
            rig *made = morphed[i];
            float weight = 0.3f * (float)step;
            mw_gpu_asset_options options = {sizeof options, .edit = weigh_morphs,
                                            .edit_input = &weight};
            capture_set_asset(pack_with(made, &options));
            mw_pose *pose = rig_pose(made, made->asset);
            weigh_morphs(&(mw_edit){pose, made->asset, .input = &weight});
            assert_same(show(made, &(mw_gpu_instance){.transform = identity}, 0, 0),
                        skin_pose(made, pose, 0, NULL), count_vertices(made, 0), NEAR_METERS, 2e-3);
        }
    rig_destroy(morphed[2]);
}

/* Speeds of a clip a second, and times on ticks, leave no rounding for the test to allow for. */
static void clips_loop_clamp_and_fade_by_the_clock_at_any_age(void **state) {
    (void)state;
    rig *made = rigs[0];
    mw_gpu_asset *gpu = pack_asset(made, 2, 0);
    capture_set_asset(gpu);
    uint32_t count = count_vertices(made, 0);
    double length = mw_asset_get_clip(made->asset, 0)->duration_seconds;
    const double start = 524287.875; /* just before the clock wraps */
    mw_gpu_instance one = {.transform = identity};
    play(&one, gpu, (mw_play_options){.time_seconds = 0.1 + length / 4, .speed = (float)-length},
         start);
    for (int year = 0; year < 3; year++)
        assert_same(show(made, &one, 0, start + 0.25 + year * 31557600.0),
                    skin_on_cpu(made, 0, 0.1, 0, NULL), count, NEAR_METERS, 2e-3);
    play(&one, gpu, (mw_play_options){.time_seconds = 3 * FRAME_SECONDS, .speed = (float)length},
         start);
    const shaded *old = skin_on_cpu(made, 0, 3 * FRAME_SECONDS, 0, NULL);
    assert_same(show(made, &one, 0, start + 1e8), old, count, NEAR_METERS, 2e-3);

    play(&one, gpu, (mw_play_options){.clip = 1, .wrap = MW_WRAP_CLAMP, .fade_seconds = 4}, start);
    const shaded *end = skin_on_cpu(made, 1, length, 0, NULL);
    assert_same(show(made, &one, 0, start), old, count, NEAR_METERS, 2e-3);
    const shaded *found = show(made, &one, 0, start + 1);
    for (uint32_t i = 0; i < 3 * count; i++)
        assert_near(found[i / 3].position[i % 3],
                    0.75 * old[i / 3].position[i % 3] + 0.25 * end[i / 3].position[i % 3],
                    NEAR_METERS);
    assert_same(show(made, &one, 0, start + 200000), end, count, NEAR_METERS, 2e-3);
}

static void nothing_pops_between_a_crowd_and_the_clips_in_one_draw(void **state) {
    (void)state;
    rig *made = rigs[0];
    mw_gpu_asset *gpu = pack_asset(made, 1, 0);
    capture_set_asset(gpu);
    float allowed = 0;
    OK(mw_gpu_asset_measure_clip(gpu, 0, &allowed, &error));
    mw_gpu_batch *batch = make_batch(made, (mw_gpu_batch_options){.capacity = 2});
    mw_crowd *crowd = make_crowd(made->asset, 1, 0);
    mw_instance player = add_player(crowd, made->asset, MW_INSTANCE_PALETTE, 0.2, (mw_detail){0});
    mw_animator *animator = mw_crowd_get_animator(crowd, player);
    OK(mw_animator_set_speed(animator, 0, 0.7f, &error));
    mw_gpu_item items[] = {{.instance.transform = identity},
                           {.instance.transform = identity, .asset = made->asset}};
    OK(mw_gpu_instance_from_animator(&items[1].instance, gpu, animator, 100, &error));
    for (int step = 1; step < 12; step++) {
        double now = 100 + step / 8.0;
        OK(mw_crowd_update(crowd, 1 / 8.0, &error));
        items[0].result = mw_crowd_get_result(crowd, player);
        const mw_gpu_frame *frame = NULL;
        OK(mw_gpu_batch_pack(batch, items, 2, now, &frame, &error));
        capture_add_rows(frame->texels, frame->first_row, frame->row_count);
        uint32_t count = count_vertices(made, 0);
        assert_int_equal(frame->draws->instance_count, 2);
        const shaded *both =
            capture_run((capture_job){.first_instance = frame->draws->first_instance}, count, 2);
        assert_same(both, both + count, count, allowed + 1e-4, 0.1);
        if (step == 6)
            OK(mw_gpu_instance_to_animator(&items[1].instance, gpu, animator, now, &error));
    }
    mw_crowd_destroy(crowd);
}

static void packed_vertices_unpack_to_what_was_skinned(void **state) {
    (void)state;
    static mw_texel row[MW_GPU_ROW_TEXELS];
    rig *made = rigs[0];
    mw_crowd *crowd = make_crowd(made->asset, 1, MW_LAYOUT_PACKED_TANGENT);
    mw_instance player = add_player(crowd, made->asset, 0, 0.3, (mw_detail){0});
    OK(mw_crowd_update(crowd, 0, &error));
    const mw_result *result = mw_crowd_get_result(crowd, player);
    require(result->size_bytes <= sizeof row, "the rig has too many vertices");
    memcpy(row, result->vertices, result->size_bytes);
    capture_add_rows(row, 0, 1);
    capture_job job = {CAPTURE_PACKED, .packing = result->packing};
    assert_same(capture_run(job, result->vertex_count, 1), skin_on_cpu(made, 0, 0.3, 0, NULL),
                result->vertex_count, result->packing.scale / 32767, 3e-3);
    mw_crowd_destroy(crowd);
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_is_skinned_as_on_the_cpu_with_every_deformer),
        cmocka_unit_test(an_outfit_is_skinned_as_on_the_cpu),
        cmocka_unit_test(uvs_and_colours_come_through_and_a_mirror_turns_normals),
        cmocka_unit_test(a_clip_is_exact_on_its_frames_and_strays_as_measured_between),
        cmocka_unit_test(an_edit_at_either_stage_is_packed_into_the_clips),
        cmocka_unit_test(in_betweens_agree_below_zero_and_past_one),
        cmocka_unit_test(clips_loop_clamp_and_fade_by_the_clock_at_any_age),
        cmocka_unit_test(nothing_pops_between_a_crowd_and_the_clips_in_one_draw),
        cmocka_unit_test(packed_vertices_unpack_to_what_was_skinned),
    };
    window screen;
    window_open(&screen, 64, 64, 0, false);
    for (; rig_count < SDL_arraysize(kinds); rig_count++)
        rigs[rig_count] = rig_create(&kinds[rig_count]);
    int failures = 0;
    for (int i = 0; i < argument_count; i++) {
        print_message("%s\n", i ? arguments[i] : "OpenGL ES 3.0");
        capture_use_shader(i ? arguments[i] : NULL, "");
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    rig_count = 1;
    capture_use_shader(NULL, "#define MW_INFLUENCES 4\n#define MW_DUAL_QUATERNIONS 0\n"
                             "#define MW_MORPHS 0\n");
    failures += cmocka_run_group_tests(tests, NULL, NULL);
    for (size_t i = 0; i < SDL_arraysize(kinds); i++)
        rig_destroy(rigs[i]);
    window_close(&screen);
    return failures;
}
