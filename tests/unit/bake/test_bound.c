/* No skinned vertex is further than the tolerance from the source's on a frame, nor than twice that
 * at any time, and verify can tell. MARROW_TEST_SEEDS in the environment sets how many random rigs
 * to try. */
#include "tests/support/rig_measure.h"
#include "tools/verify/verify.h"

static uint32_t pick(uint64_t *seed, uint32_t low, uint32_t high) {
    return low + (uint32_t)(test_random(seed) * (high - low + 1));
}

static rig_options random_options(uint64_t seed) {
    rig_options options = {.seed = seed};
    seed = ~seed * UINT64_C(0x9E3779B97F4A7C15);
    options.joint_count = pick(&seed, 1, 30);
    options.depth = pick(&seed, 2, 12);
    options.mesh_count = pick(&seed, 1, 3);
    options.point_count = pick(&seed, 3, 50);
    options.influence_count = pick(&seed, 1, 12);
    options.clip_count = pick(&seed, 1, 2);
    options.frame_count = pick(&seed, 1, pick(&seed, 1, 90));
    options.morph_count = pick(&seed, 0, 1) * 4;
    options.motion = pick(&seed, 0, RIG_MOTION_COUNT - 1);
    options.scale = pick(&seed, 0, RIG_SCALE_COUNT - 1);
    options.last_interval = pick(&seed, 0, 1) * 0.37;
    options.loops = pick(&seed, 0, 3) == 0;
    options.mixed_inheritance = pick(&seed, 0, 1);
    options.dual_quaternions = pick(&seed, 0, 3) == 0;
    options.rigid_mesh = pick(&seed, 0, 3) == 0;
    options.shared_points = pick(&seed, 0, 3) == 0;
    options.bake.tolerance_meters = 3e-5 * pow(300, test_random(&seed));
    options.bake.lod_count = pick(&seed, 1, 2);
    return options;
}

/* Instruction sets round differently, by a few float steps of a 4 m reach. */
#define ISA_ROUNDING 5e-6

static bool has_dual_quaternions(const rig *made) {
    return mw_asset_get_info(made->asset)->flags & MW_ASSET_HAS_DUAL_QUATERNIONS;
}

/* Whether a scale that is not inherited as a matrix may be held while what it multiplies glides. */
static bool mixes_steps_into_scales(const rig *made, const scene_clip *clip) {
    bool skips_matrix = false;
    for (uint32_t i = 0; i < made->source.node_count; i++)
        skips_matrix |= made->source.nodes[i].inheritance != SCENE_INHERIT_MATRIX;
    uint32_t held = 0;
    for (uint32_t i = 0; i < clip->track_count; i++)
        held += clip->tracks[i].holds != NULL;
    return skips_matrix && held > 0 && held < clip->track_count;
}

/* No keys can follow such a product, nor dual quaternions at the moment when they flip, so there
 * the baker may warn instead. A flip comes a little early or late, so only quarters are compared.
 */
static void assert_bound_holds_between_frames(rig *made, const mw_asset *asset, uint32_t clip,
                                              uint64_t seed) {
    const scene_clip *source = &made->source.clips[clip];
    double bound = 2 * made->bake.tolerance_meters;
    double recorded = mw_asset_get_clip(asset, clip)->between_error_meters;
    double error =
        rig_measure_between(made, asset, clip, has_dual_quaternions(made) ? 0 : seed + 1);
    const char *subject = arena_format(&made->source.memory, "\"%s\" is up to", source->name);
    bool is_warned = report_find(&made->log, REPORT_WARNING, subject);
    require(is_warned == (recorded > bound), "seed %u: the warning and the record disagree",
            (unsigned)seed);
    require(is_warned ? has_dual_quaternions(made) || mixes_steps_into_scales(made, source)
                      : error <= bound,
            "seed %u, clip %u: %g out between frames, past %g", (unsigned)seed, clip, error, bound);
    require(error <= 1.1 * recorded + ISA_ROUNDING, "seed %u, clip %u: %g out, but %g recorded",
            (unsigned)seed, clip, error, recorded);
}

static void assert_bound_holds(rig *made, uint64_t seed) {
    double tolerance = made->bake.tolerance_meters;
    FOR_EACH_ISA(isa) {
        mw_asset *asset = rig_open(made, isa);
        double error = rig_measure(made, asset, (rig_moment){.clip = MW_NONE}).position;
        require(error <= tolerance, "seed %u is %g out at rest, past %g", (unsigned)seed, error,
                tolerance);
        for (uint32_t clip = 0; clip < made->source.clip_count; clip++) {
            const mw_clip_info *info = mw_asset_get_clip(asset, clip);
            error = rig_measure_clip(made, asset, clip);
            double recorded = info->max_error_meters;
            /* A clip that was given more frames may have its worst on one of those. */
            bool has_more_frames = info->frame_count > made->source.clips[clip].frame_count;
            require(error <= tolerance && recorded <= tolerance &&
                        error < recorded + ISA_ROUNDING &&
                        (has_more_frames || recorded < error + ISA_ROUNDING),
                    "seed %u, clip %u on %s: %g out, %g recorded, %g allowed", (unsigned)seed, clip,
                    mw_isa_name(isa), error, recorded, tolerance);
            assert_bound_holds_between_frames(made, asset, clip, seed);
        }
        mw_asset_close(asset);
    }
}

static void the_bound_holds_for_random_rigs_clips_and_tolerances(void **state) {
    (void)state;
    const char *asked = getenv("MARROW_TEST_SEEDS");
    uint64_t count = asked ? strtoull(asked, NULL, 10) : 150;
    for (uint64_t seed = 0; seed < count; seed++) {
        rig_options options = random_options(seed);
        rig *made = rig_create(&options);
        assert_bound_holds(made, seed);
        verify_worst worst[3];
        assert_true(verify_asset(made->asset, &made->source, worst, &made->log));
        for (uint32_t i = 0; i <= options.clip_count; i++)
            require(worst[i].error_meters <= options.bake.tolerance_meters,
                    "seed %u fails verification by %g", (unsigned)seed, worst[i].error_meters);
        assert_true(verify_between(made->asset, &made->source, worst, &made->log));
        for (uint32_t i = 0; i < options.clip_count; i++) {
            double recorded = mw_asset_get_clip(made->asset, i)->between_error_meters;
            assert_near(worst[1 + i].error_meters, recorded, 0.05 * recorded + ISA_ROUNDING);
        }
        rig_destroy(made);
    }
}

static void rounded_weights_keep_the_joint_that_dual_quaternions_side_with(void **state) {
    (void)state;
    rig *made = rig_draft(&(rig_options){.motion = RIG_SPINNING,
                                         .influence_count = 5,
                                         .dual_quaternions = true,
                                         .bake.tolerance_meters = 0.01});
    scene_mesh *mesh = &made->source.meshes[0];
    for (uint32_t i = 0; i < mesh->first_influence[mesh->point_count]; i++)
        mesh->influences[i].weight = 1 + mesh->influences[i].weight / 1000;
    rig_bake(made);
    assert_bound_holds(made, 0);
    rig_destroy(made);
}

static void assert_blames(rig *made, const char *pose, const char *cause) {
    rig_bake(made);
    const char *warning = report_find(&made->log, REPORT_WARNING, pose);
    require(warning && strstr(warning, cause) && strstr(warning, "at mesh \"mesh0\"") &&
                !strstr(warning, "float32"),
            "\"%s\" does not blame %s", warning ? warning : "", cause);
    rig_destroy(made);
}

static void a_tolerance_missed_for_another_cause_does_not_blame_floats(void **state) {
    (void)state;
    /* A huge morph stretches the grid even while it is off. */
    rig *made = rig_draft(&(rig_options){.morph_count = 1, .bake.tolerance_meters = 1e-4});
    made->source.meshes[0].shapes[0].position_deltas[0].x = 5000;
    made->source.morphs[0].rest_weight = 0;
    assert_blames(made, "the rest pose is up to", "one grid");

    /* Halfway between two joints that are half a turn apart, either way round is as near. */
    made = rig_draft(
        &(rig_options){.joint_count = 2, .dual_quaternions = true, .bake.tolerance_meters = 1e-4});
    scene_mesh *mesh = &made->source.meshes[0];
    for (uint32_t i = 0; i < mesh->binding_count; i++)
        mesh->bindings[i].inverse_bind = AFFINE_IDENTITY;
    for (scene_track *track = made->source.clips[0].tracks;
         track < made->source.clips[0].tracks + made->source.clips[0].track_count; track++)
        for (uint32_t i = 0; i < track->sample_count; i++)
            track->samples[i].rotation = (quatd){{cos(i), sin(i), 0, 0}};
    assert_blames(made, "clip \"clip0\" is up to", "dual quaternions");
}

static void the_default_tolerance_follows_the_rest_diagonal(void **state) {
    (void)state;
    rig *made = rig_create(&(rig_options){.point_count = 400});
    const rig_skinned *rest = rig_skin(made, rig_pose(made, made->asset), NULL, 0);
    vec3d low = vec3d_from_floats(rest->position);
    vec3d high = low;
    for (uint32_t i = 0; i < rig_vertex_count(made); i++)
        for (int axis = 0; axis < 3; axis++) {
            low.at[axis] = fmin(low.at[axis], rest[i].position[axis]);
            high.at[axis] = fmax(high.at[axis], rest[i].position[axis]);
        }
    made->bake.tolerance_meters = mw_asset_get_info(made->asset)->tolerance_meters;
    assert_near(made->bake.tolerance_meters, 0.00005 * vec3d_distance(low, high), 1e-8);
    assert_bound_holds(made, 0);
    rig_destroy(made);
}

static void a_tolerance_that_floats_cannot_meet_warns_and_records_the_error(void **state) {
    (void)state;
    rig *made = rig_create(&(rig_options){.bake.tolerance_meters = 1e-9});
    assert_non_null(report_find(&made->log, REPORT_WARNING, "tolerance"));
    assert_non_null(report_find(&made->log, REPORT_WARNING, "float32"));
    double error = rig_measure_clip(made, made->asset, 0);
    assert_true(error > 1e-9 && error < 1e-5);
    assert_near(mw_asset_get_clip(made->asset, 0)->max_error_meters, error, error / 2);
    rig_destroy(made);
}

static double socket_error(rig *made, uint32_t node, double distance_meters) {
    const scene_clip *clip = &made->source.clips[0];
    uint32_t joint = mw_asset_find_joint(made->asset, made->source.nodes[node].name);
    require(joint != MW_NONE && mw_asset_get_joint(made->asset, joint)->is_socket, "no socket");
    mw_pose *pose = rig_pose(made, made->asset);
    scene_pose reference = scene_pose_create(&made->source, &made->source.memory);
    uint64_t seed = 1;
    double largest = 0;
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        scene_pose_set_frame(&reference, clip, frame);
        assert_ok(mw_pose_sample(pose, 0, scene_frame_seconds(clip, frame), NULL));
        assert_ok(mw_pose_compute_model(pose, 0, NULL, NULL));
        affine actual = rig_affine(&mw_pose_get_model(pose)[joint]);
        for (int i = 0; i < 100; i++) {
            vec3d offset;
            for (int axis = 0; axis < 3; axis++)
                offset.at[axis] = test_random(&seed) - 0.5;
            offset = vec3d_scale(vec3d_normalize(offset), distance_meters);
            largest = fmax(largest, vec3d_distance(affine_point(&actual, offset),
                                                   affine_point(&reference.worlds[node], offset)));
        }
    }
    return largest;
}

static void sockets_keep_the_bound_at_their_distance_in_every_direction(void **state) {
    (void)state;
    static const double distances[] = {0, 0.1, 3};
    for (uint32_t seed = 0; seed < 9; seed++) {
        /* One joint moves the mesh, so nothing else keeps the sockets accurate. */
        rig *made = rig_draft(&(rig_options){.seed = seed, .motion = seed % 2, .rigid_mesh = true});
        made->bake = (bake_options){.tolerance_meters = 0.0005,
                                    .socket_distance_meters = distances[seed % 3]};
        made->source.nodes[5].is_socket = made->source.nodes[15].is_socket = true;
        rig_bake(made);
        double distance = seed % 3 ? distances[seed % 3] : BAKE_DEFAULT_SOCKET_DISTANCE_METERS;
        assert_near(socket_error(made, 5, distance), 0, 0.0005);
        assert_near(socket_error(made, 15, distance), 0, 0.0005);
        assert_true(mw_asset_get_info(made->asset)->joint_count < 16);
        rig_destroy(made);
    }
}

static rig *create_to_verify(void) {
    return rig_create(&(rig_options){
        .mesh_count = 2, .clip_count = 2, .morph_count = 1, .bake.tolerance_meters = 1e-4});
}

static void verify_names_the_clip_and_frame_that_differ(void **state) {
    (void)state;
    rig *made = create_to_verify();
    made->source.clips[1].tracks[0].samples[7].translation.x += 0.002;
    verify_worst worst[3];
    assert_true(verify_asset(made->asset, &made->source, worst, &made->log));
    assert_true(worst[0].error_meters <= 1e-4 && worst[1].error_meters <= 1e-4);
    assert_near(worst[2].error_meters, 0.002, 1e-4);
    assert_int_equal(worst[2].frame, 7);
    rig_destroy(made);
}

static void verify_names_the_vertex_that_differs(void **state) {
    (void)state;
    rig *made = create_to_verify();
    made->source.meshes[1].points[41].y += 0.002;
    verify_worst worst[3];
    assert_true(verify_asset(made->asset, &made->source, worst, &made->log));
    assert_near(worst[0].error_meters, 0.002, 2e-4);
    assert_int_equal(worst[0].mesh, 1);
    assert_int_equal(rig_vertices(made, 0)[worst[0].vertex].point, 41);
    rig_destroy(made);
}

static bool verifies(rig *made) {
    verify_worst worst[3];
    if (!verify_asset(made->asset, &made->source, worst, &made->log))
        return false;
    return worst[0].error_meters <= 1e-4 && worst[1].error_meters <= 1e-4 &&
           worst[2].error_meters <= 1e-4;
}

static void verify_catches_wrong_bulk_data_that_opens_cleanly(void **state) {
    (void)state;
    static const struct {
        mwf_kind kind;
        uint32_t offset;
        uint32_t flip;
    } cases[] = {{MWF_VERTICES, 0, 1 << 20},     {MWF_WEIGHTS, 0, 0x10001000},
                 {MWF_SHAPE_DELTAS, 0, 1 << 20}, {MWF_BINDINGS, 0, 1 << 20},
                 {MWF_BINDINGS, 0, 0x7FC00000},  {MWF_POSES, sizeof(float[3][8]), 1 << 22}};
    rig *made = create_to_verify();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(verifies(made));
        uint32_t *word = (uint32_t *)((char *)rig_records(made, cases[i].kind) + cases[i].offset);
        uint32_t old = *word;
        /* The largest flip makes a NaN, which loses every comparison. */
        *word = cases[i].flip > 1 << 30 ? cases[i].flip : old ^ cases[i].flip;
        require(!verifies(made), "missed damage to the %s", mwf_kinds[cases[i].kind].name);
        *word = old;
    }
    rig_destroy(made);
}

static void verify_refuses_a_source_with_other_meshes_or_clips(void **state) {
    (void)state;
    for (int change = 0; change < 4; change++) {
        rig *made = create_to_verify();
        made->source.mesh_count -= change == 0;
        made->source.clip_count -= change == 1;
        made->source.clips[0].frame_count -= change == 2;
        made->source.clips[0].duration_seconds -= change == 2 ? 1 / 30.0 : 0;
        made->source.clips[0].name = change == 3 ? "other" : "clip0";
        require(!verifies(made), "missed change %d", change);
        assert_non_null(report_find(&made->log, REPORT_ERROR, ""));
        rig_destroy(made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bound_holds_for_random_rigs_clips_and_tolerances),
        cmocka_unit_test(rounded_weights_keep_the_joint_that_dual_quaternions_side_with),
        cmocka_unit_test(a_tolerance_missed_for_another_cause_does_not_blame_floats),
        cmocka_unit_test(the_default_tolerance_follows_the_rest_diagonal),
        cmocka_unit_test(a_tolerance_that_floats_cannot_meet_warns_and_records_the_error),
        cmocka_unit_test(sockets_keep_the_bound_at_their_distance_in_every_direction),
        cmocka_unit_test(verify_names_the_clip_and_frame_that_differ),
        cmocka_unit_test(verify_names_the_vertex_that_differs),
        cmocka_unit_test(verify_catches_wrong_bulk_data_that_opens_cleanly),
        cmocka_unit_test(verify_refuses_a_source_with_other_meshes_or_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
