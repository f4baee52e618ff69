/* Where FBX models are. The triangle's corners 0, 1 and 2 start at the tips of x, y and z. */
#include "tests/unit/import/fbx_draft.h"

#include "tools/import/fbx/document/transforms.h"

static vec3d placed_corner(void **state, const char *properties, uint32_t corner) {
    fbx_draft draft = draft_begin(state);
    draft_triangle(&draft, properties);
    draft_import(&draft);
    return posed_corner(draft.test, 0, corner, -1);
}

static void a_model_scales_then_turns_then_moves(void **state) {
    assert_vector(
        placed_corner(state, "Lcl Translation=0,0,5; Lcl Rotation=0,0,90; Lcl Scaling=2,3,4", 0), 0,
        2, 5);
}

static void pivots_and_offsets_act_in_their_order(void **state) {
    assert_vector(placed_corner(state, "RotationPivot=3,0,0; Lcl Rotation=0,0,90", 0), 3, -2, 0);
    assert_vector(placed_corner(state, "ScalingPivot=3,0,0; Lcl Scaling=2,2,2", 0), -1, 0, 0);
    assert_vector(placed_corner(state, "ScalingOffset=3,0,0; Lcl Rotation=0,0,90", 0), 0, 4, 0);
    assert_vector(placed_corner(state, "RotationOffset=3,0,0; Lcl Rotation=0,0,90", 0), 3, 1, 0);
}

/* Undoing the post-rotation takes x to z, the rotation takes z to -y, and the pre-rotation to x. */
static void pre_and_post_rotation_count_only_while_rotation_is_active(void **state) {
#define TURNS "PreRotation=0,0,90; Lcl Rotation=90,0,0; PostRotation=0,90,0; "
    assert_vector(placed_corner(state, TURNS "RotationActive=1", 0), 1, 0, 0);
    assert_vector(placed_corner(state, TURNS "RotationActive=1", 2), 0, -1, 0);
    assert_vector(placed_corner(state, TURNS "RotationActive=0", 1), 0, 0, 1);
    assert_vector(placed_corner(state, TURNS "RotationActive=0", 2), 0, -1, 0);
    assert_vector(placed_corner(state, "PreRotation=0,0,90; RotationActive=0", 0), 1, 0, 0);
    assert_vector(placed_corner(state, "PreRotation=0,0,90; RotationSpaceForLimitOnly=1", 0), 1, 0,
                  0);
}

static vec3d turn_about(char axis_letter, vec3d v, const double degrees[3]) {
    int axis = axis_letter - 'X';
    double cosine = cos(degrees[axis] * PI / 180);
    double sine = sin(degrees[axis] * PI / 180);
    vec3d turned = v;
    turned.at[(axis + 1) % 3] = cosine * v.at[(axis + 1) % 3] - sine * v.at[(axis + 2) % 3];
    turned.at[(axis + 2) % 3] = sine * v.at[(axis + 1) % 3] + cosine * v.at[(axis + 2) % 3];
    return turned;
}

static void each_rotation_order_turns_about_its_first_letter_first(void **state) {
    static const char *const orders[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    fixture *test = *state;
    for (size_t order = 0; order < COUNT_OF(orders); order++) {
        vec3d wanted = vec3d_make(1, 0, 0);
        for (const char *letter = orders[order]; *letter; letter++)
            wanted = turn_about(*letter, wanted, (const double[]){20, 50, 70});
        const char *properties =
            arena_format(&test->memory, "Lcl Rotation=20,50,70; RotationOrder=%zu", order);
        assert_vector(placed_corner(state, properties, 0), wanted.x, wanted.y, wanted.z);
    }
}

static void euler_angles_survive_a_round_trip_even_in_gimbal_lock(void **state) {
    (void)state;
    const vec3d angles[] = {{{20, -50, 70}}, {{90, 30, 40}}, {{30, -90, 40}}, {{30, 40, 90}}};
    for (uint32_t order = 0; order < 6; order++) {
        for (size_t i = 0; i < COUNT_OF(angles); i++) {
            quatd rotation = fbx_euler_to_rotation(angles[i], order);
            quatd back = fbx_euler_to_rotation(fbx_rotation_to_euler(rotation, order), order);
            assert_near(quatd_radians_between(rotation, back), 0, 1e-6);
        }
    }
}

static void a_geometric_transform_moves_the_mesh_but_not_the_children(void **state) {
    fbx_draft draft = draft_begin(state);
    int parent = draft_triangle(
        &draft, "GeometricTranslation=0,0,5; GeometricRotation=0,0,90; GeometricScaling=2,1,1");
    draft_geometry(&draft, draft_model(&draft, "child", parent, ""), DRAFT_TRIANGLE);
    draft_import(&draft);
    assert_vector(posed_corner(draft.test, 0, 0, -1), 0, 2, 5);
    assert_vector(posed_corner(draft.test, 1, 0, -1), 1, 0, 0);
}

/* The child's x lies along its parent's y. */
static void each_inheritance_type_passes_scale_down_its_own_way(void **state) {
    const double reaches[] = {2, 3, 1};
    for (int type = 0; type < 3; type++) {
        fbx_draft draft = draft_begin(state);
        int parent = draft_model(&draft, "parent", 0, "Lcl Scaling=2,3,1");
        const char *properties = DRAFT_FORMAT(
            &draft, "InheritType=%d; Lcl Translation=1,0,0; Lcl Rotation=0,0,90", type);
        draft_geometry(&draft, draft_model(&draft, "child", parent, properties), DRAFT_TRIANGLE);
        draft_import(&draft);
        assert_vector(posed_corner(draft.test, 0, 0, -1), 2, reaches[type], 0);
    }
}

static void a_template_gives_the_properties_that_an_object_leaves_out(void **state) {
    fbx_draft draft = draft_begin(state);
    draft.sections = "Definitions: { ObjectType: 'Model' { PropertyTemplate: 'FbxNode' {\n"
                     "Properties70: { P: 'Lcl Translation','','','',0,7,0\n"
                     "P: 'Lcl Scaling','','','',5,5,5 } } } }";
    draft_triangle(&draft, "Lcl Scaling=2,2,2");
    draft_import(&draft);
    assert_vector(posed_corner(draft.test, 0, 0, -1), 2, 7, 0);
}

static void inches_with_z_up_become_metres_with_y_up(void **state) {
    fbx_draft draft = draft_begin(state);
    draft.settings = "UnitScaleFactor=2.54; UpAxis=2; FrontAxis=1; FrontAxisSign=-1";
    draft_triangle(&draft, "Lcl Translation=0,10,99");
    draft_import(&draft);
    assert_vector(posed_corner(draft.test, 0, 2, -1), 0, 2.54, -0.254);
}

static void left_handed_axes_are_mirrored(void **state) {
    fbx_draft draft = draft_begin(state);
    draft.settings = "FrontAxisSign=-1";
    draft_triangle(&draft, "Lcl Translation=0,0,5");
    draft_import(&draft);
    assert_vector(posed_corner(draft.test, 0, 0, -1), 1, 0, -5);
    assert_vector(posed_corner(draft.test, 0, 1, -1), 0, 0, -6);
}

static void a_child_may_come_before_its_parent_and_a_target_is_no_parent(void **state) {
    fbx_draft draft = draft_begin(state);
    int child = draft_triangle(&draft, "");
    draft_connect(&draft, child, draft_model(&draft, "camera", 0, "Lcl Translation=9,9,9"),
                  "LookAtProperty");
    draft_connect(&draft, child, draft_model(&draft, "parent", 0, "Lcl Translation=0,5,0"), NULL);
    draft_import(&draft);
    assert_vector(posed_corner(draft.test, 0, 0, -1), 1, 5, 0);
}

static void a_cycle_nan_and_impossible_settings_are_refused(void **state) {
    fbx_draft draft = draft_begin(state);
    int body = draft_triangle(&draft, "");
    draft.settings = "UpAxis=0";
    draft_assert_refused(&draft, "UpAxis");
    draft.settings = "UnitScaleFactor=0";
    draft_assert_refused(&draft, "UnitScaleFactor");
    draft.settings = "";
    int child = draft_model(&draft, "child", body, "Lcl Rotation=0,-1.#IND,0");
    draft_assert_refused(&draft, "NaN");
    draft_connect(&draft, body, child, NULL);
    draft_assert_refused(&draft, "cyclic");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_model_scales_then_turns_then_moves),
        FIXTURE_TEST(pivots_and_offsets_act_in_their_order),
        FIXTURE_TEST(pre_and_post_rotation_count_only_while_rotation_is_active),
        FIXTURE_TEST(each_rotation_order_turns_about_its_first_letter_first),
        FIXTURE_TEST(euler_angles_survive_a_round_trip_even_in_gimbal_lock),
        FIXTURE_TEST(a_geometric_transform_moves_the_mesh_but_not_the_children),
        FIXTURE_TEST(each_inheritance_type_passes_scale_down_its_own_way),
        FIXTURE_TEST(a_template_gives_the_properties_that_an_object_leaves_out),
        FIXTURE_TEST(inches_with_z_up_become_metres_with_y_up),
        FIXTURE_TEST(left_handed_axes_are_mirrored),
        FIXTURE_TEST(a_child_may_come_before_its_parent_and_a_target_is_no_parent),
        FIXTURE_TEST(a_cycle_nan_and_impossible_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
