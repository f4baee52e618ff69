/* FBX takes: their ranges, clocks and layers, and the layout before 7000. */
#include "tests/unit/import/fbx_draft.h"

static void add_slide(fbx_draft *draft, int model, const char *times, const char *values) {
    draft_curve(draft, model, "Lcl Translation", "d|X", "",
                draft_keys(draft, DRAFT_LINEAR, times, values));
}

static void assert_slides(const scene_clip *clip, double seconds, double from, double to) {
    const scene_track *track = clip->tracks;
    assert_near(clip->duration_seconds, seconds, 1e-9);
    assert_near(track->samples[0].translation.x, from, 1e-9);
    assert_near(track->samples[track->sample_count - 1].translation.x, to, 1e-9);
}

static void takes_cut_from_one_timeline_each_start_at_zero_even_before_frame_zero(void **state) {
    fbx_draft draft = draft_begin(state);
    draft_take(&draft, "early", "LocalStart=@-2; LocalStop=@-1");
    add_slide(&draft, draft_triangle(&draft, ""), "@-4,@4", "-4,4");
    int timeline = draft.layer;
    const char *ranges[] = {"LocalStart=@-1", "ReferenceStart=@1; ReferenceStop=@3", ""};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        const char *name = DRAFT_FORMAT(&draft, "cut %zu", i);
        int stack = draft_object(&draft, "AnimationStack", name, "", 0, ranges[i], "");
        draft_connect(&draft, timeline, stack, NULL);
    }
    draft.sections = "Takes: { Take: 'cut 2' { LocalTime: @3,@3.5 } }";
    const scene *read = draft_import(&draft);
    assert_string_equal(read->clips[0].name, "early");
    assert_slides(&read->clips[0], 1, -2, -1);
    assert_slides(&read->clips[1], 1, -1, 0);
    assert_slides(&read->clips[2], 2, 1, 3);
    assert_slides(&read->clips[3], 0.5, 3, 3.5);
}

static void a_take_without_a_range_spans_its_keys(void **state) {
    fbx_draft draft = draft_begin(state);
    draft_take(&draft, "move", "LocalStart=0; LocalStop=0");
    add_slide(&draft, draft_triangle(&draft, ""), "@-1,@2", "5,8");
    assert_slides(draft_import(&draft)->clips, 3, 5, 8);
}

static void a_pose_is_kept_and_an_empty_take_is_dropped_among_good_ones(void **state) {
    fbx_draft draft = draft_begin(state);
    int body = draft_triangle(&draft, "");
    draft_take(&draft, "pose", "");
    add_slide(&draft, body, "@2", "7");
    draft_take(&draft, "empty", "LocalStop=@1");
    draft_take(&draft, "walk", "LocalStop=@1");
    add_slide(&draft, body, "@0,@1", "0,1");
    const scene *read = draft_import(&draft);
    assert_int_equal(read->clip_count, 2);
    assert_slides(&read->clips[0], 0, 7, 7);
    assert_slides(&read->clips[1], 1, 0, 1);
    assert_said(draft.test, REPORT_NOTE, "take 'empty' has no curves");
}

static void the_time_mode_gives_the_rate_unless_an_option_does(void **state) {
    static const double rates[][2] = {{1, 120}, {3, 60},      {6, 30},  {9, 29.97}, {10, 25},
                                      {11, 24}, {13, 23.976}, {16, 72}, {17, 59.94}};
    fbx_draft draft = draft_begin(state);
    draft_take(&draft, "move", "");
    add_slide(&draft, draft_triangle(&draft, ""), "@0,@1", "0,1");
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        draft.settings = DRAFT_FORMAT(&draft, "TimeMode=%g", rates[i][0]);
        assert_near(draft_import(&draft)->clips->frames_per_second, rates[i][1], 1e-3);
    }
    draft.settings = "CustomFrameRate=12.5";
    assert_near(draft_import(&draft)->clips->frames_per_second, 12.5, 0);
    draft.test->options.frames_per_second = 10;
    assert_int_equal(draft_import(&draft)->clips->frame_count, 11);
}

static void both_definitions_of_a_tick_are_known(void **state) {
    fbx_draft draft = draft_begin(state);
    draft.version = 7700;
    draft_take(&draft, "move", "");
    add_slide(&draft, draft_triangle(&draft, ""), "0,282240000", "0,1");
    draft.header = "FBXHeaderVersion: 1004 OtherFlags: { TCDefinition: 0 }";
    assert_slides(draft_import(&draft)->clips, 2, 0, 1);
    draft.header = "FBXHeaderVersion: 1004 OtherFlags: { TCDefinition: 127 }";
    assert_slides(draft_import(&draft)->clips, 282240000 / 46186158000.0, 0, 1);
}

/* Where the tip of x goes when a layer's value lies over the base layer's. */
static vec3d layered(void **state, const char *property, const char *const base[2],
                     const char *layer, const char *const over[2]) {
    fbx_draft draft = draft_begin(state);
    int body = draft_triangle(&draft, "");
    draft_take(&draft, "pose", "");
    draft_curve(&draft, body, property, base[0], "",
                draft_keys(&draft, DRAFT_LINEAR, "0", base[1]));
    draft_layer(&draft, layer);
    draft_curve(&draft, body, property, over[0], "",
                draft_keys(&draft, DRAFT_LINEAR, "0", over[1]));
    draft_import(&draft);
    return posed_corner(draft.test, 0, 0, 0);
}

static void layers_add_replace_or_mix_by_their_weight(void **state) {
    static const struct {
        const char *property;
        const char *layer;
        double x;
    } cases[] = {{"Lcl Translation", "Weight=50", 1 + 4 + 8},
                 {"Lcl Translation", "BlendMode=1", 1 + 16},
                 {"Lcl Translation", "BlendMode=2; Weight=25", 1 + 3 + 4},
                 {"Lcl Translation", "Mute=1", 1 + 4},
                 {"Lcl Scaling", "Weight=50", 4 * 4},
                 {"Lcl Scaling", "Weight=50; ScaleAccumulationMode=1", 4 + 8},
                 {"Lcl Scaling", "BlendMode=2; Weight=50", 2 * 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_vector(layered(state, cases[i].property, (const char *[]){"d|X", "4"},
                              cases[i].layer, (const char *[]){"d|X", "16"}),
                      cases[i].x, 0, 0);
}

static void layered_rotations_compose_or_add_angle_by_angle(void **state) {
    const char *const roll[] = {"d|X", "90"};
    const char *const yaw[] = {"d|Z", "180"};
    assert_vector(layered(state, "Lcl Rotation", roll, "", (const char *[]){"d|Z", "90"}), 0, 0, 1);
    assert_vector(
        layered(state, "Lcl Rotation", roll, "Weight=50; RotationAccumulationMode=1", yaw), 0, 1,
        0);
}

static void a_layers_weight_may_be_animated(void **state) {
    fbx_draft draft = draft_begin(state);
    int body = draft_triangle(&draft, "");
    draft_take(&draft, "fade", "LocalStop=@1");
    draft_layer(&draft, "");
    add_slide(&draft, body, "0", "8");
    draft_curve(&draft, draft.layer, "Weight", "d|Weight", "",
                draft_keys(&draft, DRAFT_LINEAR, "@0,@1", "25,75"));
    assert_slides(draft_import(&draft)->clips, 1, 2, 6);
}

static fbx_draft begin_old(void **state, const char *channels) {
    fbx_draft draft = draft_begin(state);
    draft.version = 6100;
    draft.objects =
        "Model: 'Model::body','Mesh' { Properties60: { Property: 'smile','Number','A',50 }\n"
        "  Vertices: 1,0,0,0,1,0\n,0,0,1 PolygonVertexIndex: 0,1,-3\n"
        "  LayerElementTexture: 0 { MappingInformationType: 'AllSame' TextureId: 0 }\n"
        "  Shape: 'smile' { Indexes: 1 Vertices: 0,0,4 } NodeAttributeName: 'Geometry::a' }\n"
        "Model: 'Model::twin','Mesh' { NodeAttributeName: 'Geometry::a'\n"
        "  Properties60: { Property: 'Lcl Translation','','A',0,5,0 } }\n"
        "Material: 'Material::body','' { } Texture: 'Texture::body','' { FileName: 'a.png' }\n";
    draft.connections = "Connect: 'OO','Model::body','Model::Scene'\n"
                        "Connect: 'OO','Model::twin','Model::body'\n"
                        "Connect: 'OO','Material::body','Model::body'\n"
                        "Connect: 'OO','Texture::body','Model::body'\n";
    draft.sections = DRAFT_FORMAT(
        &draft, "Takes: { Take: 'move' { LocalTime: @0,@2 Model: 'Model::body' { %s } } }",
        channels);
    return draft;
}

static void an_old_file_has_shapes_textures_and_instances_inside_its_models(void **state) {
    fbx_draft draft = begin_old(state, "Channel: 'smile' { Key: @0,0,C,s,@1,100,L }");
    draft.settings = "TimeMode=0; CustomFrameRate=-1";
    draft.sections =
        DRAFT_FORMAT(&draft, "%s Version5: { Settings: { FrameRate: '8' } }", draft.sections);
    const scene *read = draft_import(&draft);
    assert_vector(posed_corner(draft.test, 0, 1, -1), 0, 1, 2);
    assert_vector(posed_corner(draft.test, 0, 1, 7), 0, 1, 0);
    assert_vector(posed_corner(draft.test, 1, 1, 8), 0, 6, 4);
    assert_int_equal(read->clips->morph_tracks->holds[7], SCENE_HOLD_WEIGHT);
    assert_int_equal(read->materials->textures[SCENE_MAP_BASE_COLOR], 0);
    assert_string_equal(read->textures->path, "a.png");
    draft.sections = "";
    draft_assert_refused(&draft, "truncated");
}

static void an_old_files_keys_are_lists_of_numbers_and_letters(void **state) {
    static const struct {
        const char *keys;
        double at_half_a_second;
    } cases[] = {{"@0,0,L,@1,4,L", 2},
                 {"@0,0,C,s,@1,4,L", 0},
                 {"@0,0,C,n,@1,4,L", 4},
                 {"@0,0,U,s,4,-4,n,@1,4,L", 3},
                 {"@0,0,U,b,0,0,a,0.1,0.766666666667,@2,4,L", 2},
                 {"@0,0,U,a,n,@1,4,U,a,n,@2,8,U,a,n", 1.5},
                 {"@0,0,U,t,1,0,0,@1,4,U,t,0,0,0", 1.5},
                 {"@-1,0,L,@0,4,L Post-Extrapolation: { Type: A Repetition: -1 }", 6}};
    fixture *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fbx_draft draft = begin_old(
            state, arena_format(&test->memory,
                                "Channel: 'Transform' { Channel: 'T' {\n"
                                "Channel: 'X' { Key: %s } Channel: 'Y' { Default: 3 } } }",
                                cases[i].keys));
        const scene_clip *clip = draft_import(&draft)->clips;
        assert_vector(clip->tracks->samples[(size_t)(clip->frames_per_second / 2)].translation,
                      cases[i].at_half_a_second, 3, 0);
    }
    fbx_draft cut = begin_old(state, "Channel: 'smile' { KeyCount: 3 Key: @0,0,L,@1,100,L }");
    draft_assert_refused(&cut, "incomplete keys");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(takes_cut_from_one_timeline_each_start_at_zero_even_before_frame_zero),
        FIXTURE_TEST(a_take_without_a_range_spans_its_keys),
        FIXTURE_TEST(a_pose_is_kept_and_an_empty_take_is_dropped_among_good_ones),
        FIXTURE_TEST(the_time_mode_gives_the_rate_unless_an_option_does),
        FIXTURE_TEST(both_definitions_of_a_tick_are_known),
        FIXTURE_TEST(layers_add_replace_or_mix_by_their_weight),
        FIXTURE_TEST(layered_rotations_compose_or_add_angle_by_angle),
        FIXTURE_TEST(a_layers_weight_may_be_animated),
        FIXTURE_TEST(an_old_file_has_shapes_textures_and_instances_inside_its_models),
        FIXTURE_TEST(an_old_files_keys_are_lists_of_numbers_and_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
