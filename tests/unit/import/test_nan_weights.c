/* In every format, a vertex with a weight of NaN or infinity follows its mesh's node. In these
 * files that is the second vertex, and the joint has risen by 5. */
#include "tests/unit/import/fbx_draft.h"

#include <unistd.h>

#define WASP SOURCE_ROOT "/../shared/conformance/models/quaternius/Wasp.glb"

static void assert_second_vertex_stays(fixture *test, report_level level) {
    assert_vector(posed_corner(test, 0, 0, -1), 1, 5, 0);
    assert_vector(posed_corner(test, 0, 1, -1), 0, 1, 0);
    assert_vector(posed_corner(test, 0, 2, -1), 0, 5, 1);
    assert_said(test, level, "1 vertices of mesh 'body' have");
}

static void a_gltf_vertex_with_one_bad_weight_loses_all(void **state) {
    fixture *test = *state;
    ADD_FLOATS(test, "VEC3", 3, 1, 0, 0, 0, 1, 0, 0, 0, 1);
    add_accessor(test, "'componentType':5121,'type':'VEC4','count':3", (uint8_t[12]){0}, 12);
    ADD_FLOATS(test, "VEC4", 4, 1, 0, 0, 0, 0.5F, NAN, 0, 0, 1, 0, 0, 0);
    ADD_FLOATS(test, "MAT4", 16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    const char *model = "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,"
                        "'WEIGHTS_0':2}}]}],'skins':[{'joints':[1],'inverseBindMatrices':3}],"
                        "'nodes':[{'name':'body','mesh':0,'skin':0,'children':[1]},"
                        "{'name':'joint','translation':[0,5,0]}]";
    must_import(test, write_gltf(test, "a.gltf", model));
    assert_second_vertex_stays(test, REPORT_WARNING);
    /* The joint of a bad weight may be anything. */
    test->buffer[36 + 5] = 255;
    memcpy(test->buffer + 48 + 20, &(float){-INFINITY}, sizeof(float));
    must_import(test, write_gltf(test, "a.gltf", model));
    assert_second_vertex_stays(test, REPORT_WARNING);
}

static void an_fbx_vertex_with_nan_is_unweighted(void **state) {
    fbx_draft draft = draft_begin(state);
    int body = draft_geometry(&draft, draft_model(&draft, "body", 0, ""), DRAFT_TRIANGLE);
    draft_cluster(&draft, draft_skin(&draft, body, ""),
                  draft_model(&draft, "joint", 0, "Lcl Translation=0,5,0"),
                  "Indexes: [0,1,2] Weights: [1,nan,1] Transform: " DRAFT_MOVED_BY("0,0,0"));
    draft_import(&draft);
    assert_second_vertex_stays(draft.test, REPORT_WARNING);
}

/* Assimp drops the weight before it can be seen to be NaN. */
static void a_directx_vertex_with_nan_is_unweighted(void **state) {
    must_import(
        *state,
        write_text(
            *state, "a.x",
            "xof 0303txt 0032\nFrame joint { FrameTransformMatrix {\n"
            "1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1;; } }\nFrame body { Mesh {\n"
            "3; 1;0;0;, 0;1;0;, 0;0;-1;;\n1; 3;2, 1, 0;;\nSkinWeights { \"joint\";\n"
            "3; 0, 1, 2; 1, nan, 1; 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1;; } } }\n"));
    assert_second_vertex_stays(*state, REPORT_NOTE);
}

static void the_wasp_has_six(void **state) {
    fixture *test = *state;
    if (access(WASP, R_OK))
        skip();
    must_import(test, WASP);
    assert_said(test, REPORT_WARNING, ": 6 vertices of mesh 'Wasp' have NaN");
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(a_gltf_vertex_with_one_bad_weight_loses_all),
                                       FIXTURE_TEST(an_fbx_vertex_with_nan_is_unweighted),
                                       FIXTURE_TEST(a_directx_vertex_with_nan_is_unweighted),
                                       FIXTURE_TEST(the_wasp_has_six)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
