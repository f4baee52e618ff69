/* FBX polygons, what is mapped onto them, and their materials. */
#include "tests/unit/import/fbx_binary.h"
#include "tests/unit/import/fbx_draft.h"

#include "tools/scene/evaluate.h"

/* Two triangles at a right angle along the edge from point 0 to 1. They face +z and +y. */
#define FOLD "Vertices: [0,0,0, 1,0,0, 0,1,0, 0,0,1] PolygonVertexIndex: [0,1,-3, 1,0,-4]\n"
#define ELEMENT(kind, mapping, body)                                                               \
    "LayerElement" kind ": 0 { MappingInformationType: '" mapping "' " body " }\n"
#define DIRECT "ReferenceInformationType: 'Direct' "
#define INDEXED "ReferenceInformationType: 'IndexToDirect' "

static const scene_mesh *import_geometry(void **state, const char *body) {
    fbx_draft draft = draft_begin(state);
    draft_geometry(&draft, draft_model(&draft, "body", 0, ""), body);
    return draft_import(&draft)->meshes;
}

/* Triangles that cover a polygon in the xy plane all face its way, and add up to its area. */
static void assert_covers(const scene_mesh *mesh, double area) {
    double sum = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->corner_points + i * 3;
        vec3d origin = mesh->points[corners[0]];
        vec3d normal = vec3d_cross(vec3d_subtract(mesh->points[corners[1]], origin),
                                   vec3d_subtract(mesh->points[corners[2]], origin));
        assert_true(normal.z * area >= 0);
        sum += normal.z / 2;
    }
    assert_near(sum, area, 1e-12);
}

static void concave_polygons_are_covered_exactly_from_any_first_corner(void **state) {
    fixture *test = *state;
    for (int first = 0; first < 8; first++) {
        const char *comb = "";
        for (int i = 0; i < 7; i++)
            comb = arena_format(&test->memory, "%s%d,", comb, (first + i) % 8);
        comb = arena_format(&test->memory,
                            "Vertices: [0,0,0, 3,0,0, 3,3,0, 2,3,0, 2,1,0, 1,1,0, 1,3,0, 0,3,0]\n"
                            "PolygonVertexIndex: [%s%d]",
                            comb, ~((first + 7) % 8));
        assert_covers(import_geometry(state, comb), 7);
    }
#define DART "Vertices: [0,0,0, 2,1,0, 4,0,0, 2,3,0] PolygonVertexIndex: "
    assert_covers(import_geometry(state, DART "[0,1,2,-4]"), 4);
    assert_covers(import_geometry(state, DART "[1,2,3,-1]"), 4);
    assert_covers(import_geometry(state, DART "[0,3,2,-2]"), -4);
}

static void a_polygon_with_a_bridged_hole_leaves_the_hole_open(void **state) {
    assert_covers(import_geometry(state, "Vertices: [0,0,0, 3,0,0, 3,3,0, 0,3,0,\n"
                                         "1,1,0, 2,1,0, 2,2,0, 1,2,0]\n"
                                         "PolygonVertexIndex: [0,1,2,3,0,4,7,6,5,-5]"),
                  8);
}

static void points_and_lines_are_left_out(void **state) {
    const scene_mesh *mesh = import_geometry(
        state, "Vertices: [0,0,0, 1,0,0, 0,1,0] PolygonVertexIndex: [-1, 0,-2, 0,1,-3]");
    assert_int_equal(mesh->triangle_count, 1);
    assert_covers(mesh, 0.5);
    assert_said((fixture *)*state, REPORT_WARNING, "has points or lines");
}

static void every_mapping_and_reference_mode_reaches_the_right_corners(void **state) {
#define SIX "UV: [1,0, 2,0, 3,0, 4,0, 5,0, 6,0] "
    static const struct {
        const char *geometry;
        float u[6];
    } cases[] = {
        {FOLD ELEMENT("UV", "ByPolygonVertex", DIRECT SIX), {1, 2, 3, 4, 5, 6}},
        {FOLD ELEMENT("UV", "ByPolygonVertex", INDEXED SIX "UVIndex: [5,4,3,-1,0,0]"),
         {6, 5, 4, 0, 1, 1}},
        {FOLD ELEMENT("UV", "ByVertice", DIRECT SIX), {1, 2, 3, 2, 1, 4}},
        {FOLD ELEMENT("UV", "ByVertex", INDEXED SIX "UVIndex: [5,4,3,2]"), {6, 5, 4, 5, 6, 3}},
        {FOLD ELEMENT("UV", "ByPolygon", DIRECT SIX), {1, 1, 1, 2, 2, 2}},
        {FOLD ELEMENT("UV", "ByPolygon", INDEXED SIX "UVIndex: [3,2]"), {4, 4, 4, 3, 3, 3}},
        {FOLD ELEMENT("UV", "AllSame", INDEXED SIX "UVIndex: [4]"), {5, 5, 5, 5, 5, 5}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const scene_mesh *mesh = import_geometry(state, cases[i].geometry);
        for (int corner = 0; corner < 6; corner++)
            assert_near(mesh->uvs[0][corner][0], cases[i].u[corner], 0);
    }
}

static void a_layer_that_is_too_short_is_named_in_a_warning(void **state) {
    fixture *test = *state;
    import_geometry(state, FOLD ELEMENT("UV", "ByPolygonVertex", DIRECT "UV: [0,0, 1,1]"));
    assert_said(test, REPORT_WARNING, "lacks UV for 4");
}

static void normals_tangents_colours_and_further_uv_sets_are_kept(void **state) {
    fixture *test = *state;
    const char *layers[] = {ELEMENT("Normal", "AllSame", "Normals: [0,0,2]"),
                            ELEMENT("Tangent", "AllSame", "Tangents: [0,1,0]"),
                            ELEMENT("Binormal", "ByPolygon", "Binormals: [-1,0,0, 1,0,0]"),
                            ELEMENT("Color", "AllSame", "Colors: [1,0.5,0.25,0.75]"),
                            ELEMENT("UV", "AllSame", "UV: [0,0]"),
                            ELEMENT("UV", "AllSame", "UV: [0.5,0.25]")};
    const char *body = FOLD;
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        body = arena_format(&test->memory, "%s%s", body, layers[i]);
    const scene_mesh *mesh = import_geometry(state, body);
    assert_vector(vec3d_from_floats(mesh->normals[4]), 0, 0, 1);
    assert_vector(vec3d_from_floats(mesh->tangents[0]), 0, 1, 0);
    assert_near(mesh->tangents[0][3], 1, 0);
    assert_near(mesh->tangents[3][3], -1, 0);
    assert_vector(vec3d_from_floats(mesh->colors[0][5] + 1), 0.5, 0.25, 0.75);
    assert_near(mesh->uvs[1][2][1], 0.25, 0);
}

static void missing_normals_come_from_smoothing_groups_or_soft_edges(void **state) {
#define EDGES "Edges: [0,1,2,4,5] "
    static const struct {
        const char *geometry;
        bool is_smooth;
    } cases[] = {{FOLD, false},
                 {FOLD ELEMENT("Smoothing", "ByPolygon", "Smoothing: [3,6]"), true},
                 {FOLD ELEMENT("Smoothing", "ByPolygon", "Smoothing: [1,2]"), false},
                 {FOLD ELEMENT("Smoothing", "ByPolygon", "Smoothing: [0,0]"), false},
                 {FOLD EDGES ELEMENT("Smoothing", "ByEdge", "Smoothing: [1,0,0,0,0]"), true},
                 {FOLD EDGES ELEMENT("Smoothing", "ByEdge", "Smoothing: [0,1,1,1,1]"), false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const scene_mesh *mesh = import_geometry(state, cases[i].geometry);
        double lean = cases[i].is_smooth ? sqrt(0.5) : 0;
        assert_vector(vec3d_from_floats(mesh->normals[0]), 0, lean, sqrt(1 - lean * lean));
        assert_vector(vec3d_from_floats(mesh->normals[3]), 0, sqrt(1 - lean * lean), lean);
        assert_vector(vec3d_from_floats(mesh->normals[2]), 0, 0, 1);
    }
}

static const char *material_name(const scene *read, uint32_t mesh, uint32_t triangle) {
    return read->materials[read->meshes[mesh].triangle_materials[triangle]].name;
}

static void an_instance_has_its_own_place_and_materials_and_may_be_mirrored(void **state) {
    fbx_draft draft = draft_begin(state);
    int left = draft_model(&draft, "left", 0, "");
    int right = draft_model(&draft, "right", 0, "Lcl Scaling=1,1,-1");
    int geometry =
        draft_geometry(&draft, left, FOLD ELEMENT("Material", "ByPolygon", "Materials: [1,0]"));
    draft_connect(&draft, geometry, right, NULL);
    int cloth = draft_object(&draft, "Material", "cloth", "", left, "", "");
    draft_object(&draft, "Material", "skin", "", left, "", "");
    draft_object(&draft, "Material", "steel", "", right, "", "");
    draft_connect(&draft, cloth, right, NULL);
    const scene *read = draft_import(&draft);
    assert_int_equal(read->material_count, 3);
    assert_string_equal(material_name(read, 0, 0), "skin");
    assert_string_equal(material_name(read, 0, 1), "cloth");
    assert_string_equal(material_name(read, 1, 0), "cloth");
    assert_string_equal(material_name(read, 1, 1), "steel");
    scene_pose pose = scene_pose_create(read, &draft.test->memory);
    scene_corner corners[6];
    scene_skin_corners(&pose, &read->meshes[1], true, corners);
    assert_vector(corners[5].position, 0, 0, -1);
    assert_vector(corners[0].normal, 0, 0, -1);
}

static int add_material(fbx_draft *draft, const char *properties) {
    return draft_object(draft, "Material", "", "", draft_triangle(draft, ""), properties, "");
}

static int add_texture(fbx_draft *draft, int owner, const char *slot, const char *path) {
    const char *body = DRAFT_FORMAT(draft, "RelativeFilename: '%s'", path);
    int texture = draft_object(draft, "Texture", "", "", 0, "", body);
    draft_connect(draft, texture, owner, slot);
    return texture;
}

static const char *map_path(const scene *read, uint32_t material, scene_map map) {
    uint32_t texture = read->materials[material].textures[map];
    return texture == SCENE_NONE ? "none" : read->textures[texture].path;
}

static void assert_color(const scene_material *material, double red, double green, double alpha) {
    const double *color = material->base_color;
    assert_vector(vec3d_make(color[0], color[1], color[3]), red, green, alpha);
}

static void a_classic_material_has_its_colour_unless_a_map_replaces_it(void **state) {
    fbx_draft draft = draft_begin(state);
    add_material(&draft, "DiffuseColor=1,0.5,0; DiffuseFactor=0.5; TransparentColor=1,1,1;"
                         "TransparencyFactor=0.25");
    int mapped = add_material(&draft, "DiffuseColor=0,0,0; Opacity=0.5");
    int layered = draft_object(&draft, "LayeredTexture", "", "", 0, "", "");
    draft_connect(&draft, layered, mapped, "DiffuseColor");
    add_texture(&draft, layered, NULL, "maps\\skin.png");
    add_texture(&draft, mapped, "NormalMap", "normal.png");
    const scene *read = draft_import(&draft);
    assert_color(&read->materials[0], 0.5, 0.25, 0.75);
    assert_color(&read->materials[1], 1, 1, 0.5);
    assert_string_equal(map_path(read, 1, SCENE_MAP_BASE_COLOR), "maps\\skin.png");
    assert_string_equal(map_path(read, 1, SCENE_MAP_NORMAL), "normal.png");
}

static void a_physical_material_from_3ds_max_has_its_base_colour_and_maps(void **state) {
#define MAX "3dsMax|Parameters|"
    fbx_draft draft = draft_begin(state);
    int plain = add_material(&draft, "DiffuseColor=0,0,0;" MAX "base_color=0.25,0.5,1,1;" MAX
                                     "base_color_map_on=0;" MAX "transparency=0.25");
    add_texture(&draft, plain, MAX "base_color_map", "unused.png");
    int mapped = add_material(&draft, MAX "base_color=0.25,0.5,1,1");
    add_texture(&draft, mapped, MAX "base_color_map", "base.png");
    add_texture(&draft, mapped, MAX "roughness_map", "rough.png");
    add_texture(&draft, mapped, MAX "metalness_map", "metal.png");
    int normal_bump = add_texture(&draft, mapped, MAX "bump_map", "");
    add_texture(&draft, normal_bump, "3dsMax|parameters|normal_map", "normal.png");
    const scene *read = draft_import(&draft);
    assert_color(&read->materials[0], 0.25, 0.5, 0.75);
    assert_string_equal(map_path(read, 0, SCENE_MAP_BASE_COLOR), "none");
    assert_string_equal(map_path(read, 1, SCENE_MAP_BASE_COLOR), "base.png");
    assert_string_equal(map_path(read, 1, SCENE_MAP_ROUGHNESS), "rough.png");
    assert_string_equal(map_path(read, 1, SCENE_MAP_METALNESS), "metal.png");
    assert_string_equal(map_path(read, 1, SCENE_MAP_NORMAL), "normal.png");
}

static void an_embedded_image_is_found_in_any_video_of_its_name(void **state) {
    fbx_draft draft = draft_begin(state);
    fixture *test = draft.test;
    int texture = add_texture(&draft, add_material(&draft, ""), "DiffuseColor", "a.png");
    draft_object(&draft, "Video", "", "Clip", texture, "", "RelativeFilename: 'a.png' Content: ,");
    draft_object(&draft, "Video", "", "Clip", 0, "",
                 "RelativeFilename: 'a.png' Content: ,\n'Zm9v',\n'YmE='");
    const scene *read = must_import(test, draft_write(&draft, "a.fbx"));
    assert_int_equal(read->textures->size_bytes, 5);
    assert_memory_equal(read->textures->bytes, "fooba", 5);
    byte_span binary = fbx_to_binary(draft_text(&draft), true, &test->memory);
    read = must_import(test, write_bytes(test, "a.fbx", binary.bytes, binary.size_bytes));
    assert_int_equal(read->textures->size_bytes, 8);
    assert_memory_equal(read->textures->bytes, "Zm9vYmE=", 8);
}

static void a_run_of_vertices_at_the_origin_is_named_in_a_warning(void **state) {
    fixture *test = *state;
    const char *points = "1,0,0, 0,1,0";
    for (int i = 0; i < 20; i++)
        points = arena_format(&test->memory, "%s, 0,0,0", points);
    import_geometry(
        state, arena_format(&test->memory, "Vertices: [%s] PolygonVertexIndex: [0,1,-3]", points));
    assert_said(test, REPORT_WARNING, "zero-filled");
}

static void broken_polygons_and_nan_are_refused(void **state) {
    static const char *const cases[][2] = {
        {"Vertices: [1,0,0, 0,1,0, 0,0,1] PolygonVertexIndex: [0,1,-4]", "does not exist"},
        {"Vertices: [1,0,0, 0,1,0, 0,0,1] PolygonVertexIndex: [0,1,2]", "without an end"},
        {"Vertices: [1,0,0, 0,1,0, 0,0,1] PolygonVertexIndex: [0,0,0,0,0,0,1,-3]", "zero-filled"},
        {"Vertices: [0,0,0, 0,0,0, 0,0,0] PolygonVertexIndex: [0,1,-3]", "zero-filled"},
        {"Vertices: [1,0,0, 0,1,0, 0,0] PolygonVertexIndex: [0,1,-3]", "part of a vertex"},
        {"Vertices: [1,0,0, 0,1,0, 0,0,nan] PolygonVertexIndex: [0,1,-3]", "NaN"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fbx_draft draft = draft_begin(state);
        draft_geometry(&draft, draft_model(&draft, "body", 0, ""), cases[i][0]);
        draft_assert_refused(&draft, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(concave_polygons_are_covered_exactly_from_any_first_corner),
        FIXTURE_TEST(a_polygon_with_a_bridged_hole_leaves_the_hole_open),
        FIXTURE_TEST(points_and_lines_are_left_out),
        FIXTURE_TEST(every_mapping_and_reference_mode_reaches_the_right_corners),
        FIXTURE_TEST(a_layer_that_is_too_short_is_named_in_a_warning),
        FIXTURE_TEST(normals_tangents_colours_and_further_uv_sets_are_kept),
        FIXTURE_TEST(missing_normals_come_from_smoothing_groups_or_soft_edges),
        FIXTURE_TEST(an_instance_has_its_own_place_and_materials_and_may_be_mirrored),
        FIXTURE_TEST(a_classic_material_has_its_colour_unless_a_map_replaces_it),
        FIXTURE_TEST(a_physical_material_from_3ds_max_has_its_base_colour_and_maps),
        FIXTURE_TEST(an_embedded_image_is_found_in_any_video_of_its_name),
        FIXTURE_TEST(a_run_of_vertices_at_the_origin_is_named_in_a_warning),
        FIXTURE_TEST(broken_polygons_and_nan_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
