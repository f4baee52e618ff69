/* Every kernel against the scalar one, and that against the scene's evaluator. */
#include "runtime/kernels/kernels.h"
#include "tests/support/rig_measure.h"

#include <string.h>

#define TOLERANCE_METERS 5e-5
/* A 10-bit direction starts 0.002 out, and a blend of far-apart joints magnifies that. */
#define DIRECTION_TOLERANCE 0.02
/* Fused and unfused arithmetic round differently. */
#define POSITION_ROUNDING 1e-5
#define DIRECTION_ROUNDING 1e-4

static const mw_matrix turned = {{{0, 0, 2, 1}, {0, 2, 0, -1}, {-2, 0, 0, 0.5f}}};
static const mw_matrix mirroring = {{{-1, 0, 0, 0}, {0, 0.6f, 0.8f, 1}, {0, -0.8f, 0.6f, 0}}};
static const mw_matrix squashing = {{{2, 0.3f, 0, 0}, {0, 0.7f, 0, 0}, {0, 0, 1, 0}}};

static rig *build(rig_options options) {
    options.uv_set_count = 1;
    options.frame_count = 6;
    options.bake.tolerance_meters = TOLERANCE_METERS;
    rig *made = rig_draft(&options);
    /* The baker folds the rest pose's mirror into the mesh. One in the clip alone stays live. */
    made->source.nodes[0].rest.scale.y = fabs(made->source.nodes[0].rest.scale.y);
    return made;
}

static rig *create(rig_options options) {
    rig *made = build(options);
    rig_bake(made);
    return made;
}

static rig_skinned *skin_on(rig *made, mw_isa isa, double time_seconds, rig_moment moment) {
    mw_asset *asset = rig_open(made, isa);
    assert_int_equal(mw_asset_get_info(asset)->isa, isa);
    mw_pose *pose = rig_pose(made, asset);
    assert_ok(mw_pose_sample(pose, 0, time_seconds, NULL));
    rig_skinned *vertices = rig_skin(made, pose, moment.root, moment.flags);
    mw_asset_close(asset);
    return vertices;
}

static void assert_like_scalar(rig *made, mw_isa isa, double time_seconds, rig_moment moment) {
    const rig_skinned *expected = skin_on(made, MW_ISA_SCALAR, time_seconds, moment);
    const rig_skinned *actual = skin_on(made, isa, time_seconds, moment);
    rig_errors errors = {0};
    for (uint32_t i = 0; i < rig_vertex_count(made); i++) {
        const rig_skinned *other = &expected[i];
        rig_note_distance(&errors.position, actual[i].position, vec3d_from_floats(other->position));
        rig_note_distance(&errors.normal, actual[i].normal, vec3d_from_floats(other->normal));
        rig_note_distance(&errors.tangent, actual[i].tangent, vec3d_from_floats(other->tangent));
        assert_near(actual[i].tangent[3], other->tangent[3], 0);
    }
    assert_near(errors.position, 0, POSITION_ROUNDING);
    assert_near(errors.normal, 0, DIRECTION_ROUNDING);
    assert_near(errors.tangent, 0, DIRECTION_ROUNDING);
}

/* On every frame, and between the kernels also halfway to the next. Destroys the rig. */
static void assert_all_agree(rig *made, rig_moment moment) {
    mw_asset *scalar = rig_open(made, MW_ISA_SCALAR);
    const scene_clip *clip = &made->source.clips[0];
    double magnification = moment.root ? 2.1 : 1;
    for (moment.frame = 0; moment.frame < clip->frame_count; moment.frame++) {
        rig_errors errors = rig_measure(made, scalar, moment);
        assert_near(errors.position, 0, TOLERANCE_METERS * magnification);
        assert_near(errors.normal, 0, DIRECTION_TOLERANCE);
        assert_near(errors.tangent, 0, DIRECTION_TOLERANCE);
        FOR_EACH_ISA(isa) {
            assert_like_scalar(made, isa, moment.frame / clip->frames_per_second, moment);
            assert_like_scalar(made, isa, (moment.frame + 0.5) / clip->frames_per_second, moment);
        }
    }
    mw_asset_close(scalar);
    rig_destroy(made);
}

static bool has_flag(const rig *made, uint32_t flag) {
    return mw_asset_get_info(made->asset)->flags & flag;
}

static void kernels_agree_at_1_to_12_influences(void **state) {
    (void)state;
    for (uint32_t count = 1; count <= 12; count++)
        assert_all_agree(create((rig_options){.seed = count, .influence_count = count}),
                         (rig_moment){0});
}

static void kernels_agree_for_any_number_of_joints_and_vertices(void **state) {
    (void)state;
    static const uint32_t counts[] = {1, 2, 7, 8, 9, 17, 70};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        rig_options options = {.seed = i, .joint_count = counts[i], .point_count = counts[i] + 2};
        assert_all_agree(create(options), (rig_moment){0});
    }
}

static void kernels_agree_under_every_kind_of_scale(void **state) {
    (void)state;
    for (rig_scale scale = 0; scale < RIG_SCALE_COUNT; scale++)
        for (uint32_t count = 1; count <= 12; count += 11) {
            rig *made = create((rig_options){.seed = 3, .scale = scale, .influence_count = count});
            bool distorts = scale == RIG_NON_UNIFORM || scale == RIG_MIRRORED;
            assert_int_equal(has_flag(made, MW_ASSET_NEEDS_EXACT_NORMALS), distorts);
            assert_all_agree(made, (rig_moment){.exact_normals = distorts});
        }
}

static void a_mirrored_rest_pose_keeps_its_normals_and_handedness(void **state) {
    (void)state;
    rig_options options = {.scale = RIG_MIRRORED,
                           .uv_set_count = 1,
                           .morph_count = 2,
                           .bake.tolerance_meters = TOLERANCE_METERS};
    assert_all_agree(rig_create(&options),
                     (rig_moment){.flags = MW_SKIN_EXACT_NORMALS, .exact_normals = true});
}

static void kernels_agree_for_every_kind_of_inheritance(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++) {
        rig_options options = {.seed = seed, .scale = RIG_NON_UNIFORM, .mixed_inheritance = true};
        assert_all_agree(create(options), (rig_moment){.exact_normals = true});
    }
}

static void kernels_agree_under_a_root_matrix(void **state) {
    (void)state;
    rig_options options = {.seed = 4, .mesh_count = 2, .rigid_mesh = true};
    assert_all_agree(create(options), (rig_moment){.root = &turned});
    assert_all_agree(create(options), (rig_moment){.root = &mirroring, .exact_normals = true});
    assert_all_agree(create(options), (rig_moment){.root = &squashing, .exact_normals = true});
}

static void exact_normals_can_be_asked_for(void **state) {
    (void)state;
    assert_all_agree(create((rig_options){.seed = 5}),
                     (rig_moment){.flags = MW_SKIN_EXACT_NORMALS, .exact_normals = true});
}

static void kernels_agree_on_morphs_and_in_betweens(void **state) {
    (void)state;
    /* More blocks than the kernels morph in one go. */
    assert_all_agree(create((rig_options){.seed = 6, .morph_count = 9, .point_count = 700}),
                     (rig_moment){0});
}

static void kernels_agree_on_dual_quaternions(void **state) {
    (void)state;
    for (rig_scale scale = 0; scale < RIG_SCALE_COUNT; scale++) {
        rig *made = create((rig_options){.seed = 7, .scale = scale, .dual_quaternions = true});
        assert_true(has_flag(made, MW_ASSET_HAS_DUAL_QUATERNIONS));
        bool exact = has_flag(made, MW_ASSET_NEEDS_EXACT_NORMALS);
        assert_all_agree(made, (rig_moment){.exact_normals = exact});
    }
}

static void dual_quaternions_follow_a_root_matrix(void **state) {
    (void)state;
    rig_options options = {.seed = 8, .dual_quaternions = true, .morph_count = 2};
    assert_all_agree(create(options), (rig_moment){.root = &turned});
    assert_all_agree(create(options), (rig_moment){.root = &mirroring, .exact_normals = true});
    assert_all_agree(create(options), (rig_moment){.root = &squashing, .exact_normals = true});
    options.scale = RIG_NON_UNIFORM;
    assert_all_agree(create(options), (rig_moment){.root = &turned, .exact_normals = true});
}

static void kernels_agree_on_wide_weights(void **state) {
    (void)state;
    rig *made = build((rig_options){.seed = 9, .influence_count = 12});
    made->bake.tolerance_meters = 5e-6;
    rig_bake(made);
    const mwf_info *info = rig_records(made, MWF_INFO);
    assert_true(info->flags & MWF_INFO_WIDE_WEIGHTS);
    assert_all_agree(made, (rig_moment){0});
}

static void kernels_decode_every_kind_of_motion_alike(void **state) {
    (void)state;
    for (rig_motion motion = 0; motion < RIG_MOTION_COUNT; motion++) {
        /* Rigid vertices, since joints that spin apart can leave a blend with no direction. */
        rig *made = rig_create(&(rig_options){.seed = motion,
                                              .motion = motion,
                                              .influence_count = 1,
                                              .frame_count = 90,
                                              .morph_count = 2,
                                              .scale = RIG_UNIFORM});
        FOR_EACH_ISA(isa) {
            for (int step = 0; step < 120; step++)
                assert_like_scalar(made, isa, step * 0.025, (rig_moment){0});
        }
        rig_destroy(made);
    }
}

/* A segment of one frame interval, written by hand, for two blocks of joints. */
#define HAND_JOINTS 16u
#define HAND_SLOTS (HAND_JOINTS * MWF_JOINT_ROWS)

typedef struct hand_segment {
    mwf_segment record;
    uint16_t tracks[1024];
    uint8_t keys[2048];
    size_t track_bytes;
    size_t key_bytes;
    double ends[2][HAND_SLOTS]; /* what each slot's keys mean */
} hand_segment;

/* Appends a linear run whose channels go from `from` to `to`, both in [-2, 2). */
static void add_run(hand_segment *segment, uint16_t count, const uint16_t *slots,
                    const uint8_t *widths, const double *from, const double *to) {
    uint32_t row_bits = 0;
    for (size_t i = 0; i < count; i++)
        row_bits += widths[i];
    mwf_run *run = (mwf_run *)((char *)segment->tracks + segment->track_bytes);
    *run = (mwf_run){count, (uint16_t)((row_bits + 7) / 8), 2, MWF_CURVE_LINEAR, 1};
    mwf_channels channels = mwf_run_channels(run);
    memcpy((void *)channels.slots, slots, count * sizeof *slots);
    memcpy((void *)channels.widths, widths, count);
    for (size_t i = 0, bit = 0; i < count; bit += widths[i++]) {
        ((int16_t *)channels.bases)[i] = -MWF_BASE_STEPS / 2;
        for (size_t end = 0; end < 2; end++) {
            uint32_t key = (uint32_t)ldexp((end ? to : from)[i] / 4 + 0.5, widths[i]);
            segment->ends[end][slots[i]] = 4 * (ldexp(key, -widths[i]) - 0.5);
            uint8_t *row = segment->keys + segment->key_bytes + end * run->row_bytes;
            for (size_t k = 0; k < widths[i]; k++)
                row[(bit + k) / 8] |= (uint8_t)((key >> k & 1) << (bit + k) % 8);
        }
    }
    segment->track_bytes += mwf_run_bytes(run);
    segment->key_bytes += mwf_key_bytes(run);
    segment->record.run_count++;
    segment->record.interval_count = 1;
    segment->record.exponent = 129; /* an extent of 4 */
}

static const float *sample_by_hand(const hand_segment *segment, mw_isa isa, float fraction) {
    static float slots[2 * (HAND_SLOTS + MWF_LANES)];
    float base[HAND_SLOTS] = {0};
    for (uint32_t joint = 0; joint < HAND_JOINTS; joint++)
        base[mwf_joint_slot(joint, MWF_ROTATION + 3)] = 1;
    mw_sample_job job = {.segment = &segment->record,
                         .tracks = (const uint8_t *)segment->tracks,
                         .keys = segment->keys,
                         .base_pose = base,
                         .fraction = fraction,
                         .joint_count = HAND_JOINTS,
                         .slot_count = HAND_SLOTS};
    const mw_kernels *kernels;
    assert_ok(mw_kernels_choose(isa, &kernels, NULL));
    kernels->pose->sample(&job, slots);
    return slots;
}

/* More runs than a batch holds, and groups on both sides of what one shuffle reaches. */
static void any_number_of_runs_decode_at_any_width(void **state) {
    (void)state;
    static const uint16_t counts[] = {1, 19, 8, 5, 9, 2, 16, 3, 7, 6, 13};
    for (uint32_t least = 0; least <= MWF_MAX_WIDTH; least++) {
        hand_segment segment = {0};
        uint32_t channel = 0;
        for (size_t run = 0; run < COUNT_OF(counts); run++) {
            uint16_t slots[19];
            uint8_t widths[19];
            double ends[2][19];
            for (size_t i = 0; i < counts[run]; i++, channel++) {
                uint32_t row = channel % 6 < 3 ? channel % 6 : MWF_SCALE + channel % 3;
                slots[i] = (uint16_t)mwf_joint_slot(channel / 6, row);
                widths[i] = (uint8_t)fmin(least + channel * 7 % 3, MWF_MAX_WIDTH);
                ends[0][i] = 1.9 * sin(channel);
                ends[1][i] = 1.9 * cos(3.0 * channel);
            }
            add_run(&segment, counts[run], slots, widths, ends[0], ends[1]);
        }
        FOR_EACH_ISA(isa) {
            const float *slots = sample_by_hand(&segment, isa, 0.25f);
            for (uint32_t slot = 0; slot < HAND_SLOTS; slot++)
                if (slot / MWF_LANES % MWF_JOINT_ROWS != MWF_ROTATION + 3)
                    assert_near(slots[slot],
                                0.75 * segment.ends[0][slot] + 0.25 * segment.ends[1][slot], 1e-6);
        }
    }
}

/* Each joint turns about x. The first block has only short turns, and the second has both. */
static void short_and_long_turns_both_keep_an_even_pace(void **state) {
    (void)state;
    static const double degrees[HAND_JOINTS] = {0, 0.1, 1,  3,  5,  7,  8,  9,
                                                2, 9.5, 10, 11, 14, 20, 40, 60};
    for (int start = -110; start <= 50; start += 40) {
        uint16_t slots[HAND_JOINTS];
        uint8_t widths[HAND_JOINTS];
        double ends[2][HAND_JOINTS];
        for (uint32_t joint = 0; joint < HAND_JOINTS; joint++) {
            slots[joint] = (uint16_t)mwf_joint_slot(joint, MWF_ROTATION);
            widths[joint] = 20;
            ends[0][joint] = tan(start * PI / 360);
            ends[1][joint] = tan((start + degrees[joint]) * PI / 360);
        }
        hand_segment segment = {0};
        add_run(&segment, HAND_JOINTS, slots, widths, ends[0], ends[1]);
        FOR_EACH_ISA(isa) {
            for (int step = 1; step < 16; step++) {
                const float *pose = sample_by_hand(&segment, isa, (float)step / 16);
                for (uint32_t joint = 0; joint < HAND_JOINTS; joint++) {
                    double from = atan(segment.ends[0][slots[joint]]);
                    double to = atan(segment.ends[1][slots[joint]]);
                    double x = pose[slots[joint]];
                    double w = pose[mwf_joint_slot(joint, MWF_ROTATION + 3)];
                    assert_near(atan2(x, w), from + (to - from) * step / 16, 5e-7);
                }
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_agree_at_1_to_12_influences),
        cmocka_unit_test(kernels_agree_for_any_number_of_joints_and_vertices),
        cmocka_unit_test(kernels_agree_under_every_kind_of_scale),
        cmocka_unit_test(a_mirrored_rest_pose_keeps_its_normals_and_handedness),
        cmocka_unit_test(kernels_agree_for_every_kind_of_inheritance),
        cmocka_unit_test(kernels_agree_under_a_root_matrix),
        cmocka_unit_test(exact_normals_can_be_asked_for),
        cmocka_unit_test(kernels_agree_on_morphs_and_in_betweens),
        cmocka_unit_test(kernels_agree_on_dual_quaternions),
        cmocka_unit_test(dual_quaternions_follow_a_root_matrix),
        cmocka_unit_test(kernels_agree_on_wide_weights),
        cmocka_unit_test(kernels_decode_every_kind_of_motion_alike),
        cmocka_unit_test(any_number_of_runs_decode_at_any_width),
        cmocka_unit_test(short_and_long_turns_both_keep_an_even_pace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
