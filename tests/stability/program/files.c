/* Holds each file of a release to its expected values, on every instruction set. */
#include "program.h"

#define NAME_BYTES 64
#define MAX_COLUMNS 48
/* Directions are stored in 10 bits, and their deltas in fewer. */
#define DIRECTION_ALLOWANCE 0.01
#define UV_ALLOWANCE 1e-4
#define COLOR_ALLOWANCE 2e-3
/* The tolerance holds this far from a socket. */
#define SOCKET_DISTANCE_METERS 0.5

typedef struct reader {
    FILE *file;
    const mw_asset *asset;
    const mw_asset_info *info;
    mw_pose *pose;
    double tolerance; /* in the asset's unit */
    uint32_t clip;
    double time_seconds;
    /* A row for each vertex: position, normal, tangent, then the UV and colour sets. */
    float (*rows)[MAX_COLUMNS];
    float *lod_positions[8];
} reader;

typedef struct word {
    char text[NAME_BYTES];
} word;

static word read_word(FILE *file) {
    word result = {""};
    assert_int_equal(fscanf(file, "%63s", result.text), 1);
    return result;
}

static double read_number(const reader *from) {
    word digits = read_word(from->file);
    char *end;
    double number = strtod(digits.text, &end);
    assert_int_equal(*end, '\0');
    return number;
}

static uint32_t read_count(const reader *from) {
    return (uint32_t)read_number(from);
}

static uint32_t read_name(const reader *from, uint32_t (*find)(const mw_asset *, const char *)) {
    word name = read_word(from->file);
    uint32_t index = find(from->asset, name.text);
    if (index == MW_NONE)
        fail_msg("there is no %s", name.text);
    return index;
}

static void expect_name(const reader *from, const char *found) {
    word expected = read_word(from->file);
    assert_string_equal(found, expected.text);
}

static void expect_flag(const reader *from, uint32_t flags, uint32_t flag) {
    assert_int_equal((flags & flag) != 0, read_count(from));
}

/* ---- Contents ---- */

static void check_space(reader *from) {
    NEAR(from->info->meters_per_unit, read_number(from), 1e-9);
    expect_flag(from, from->info->flags, MW_ASSET_Z_UP);
    expect_flag(from, from->info->flags, MW_ASSET_LEFT_HANDED);
}

static void check_tolerance(reader *from) {
    double meters = read_number(from);
    NEAR(from->info->tolerance_meters, meters, 1e-9);
    from->tolerance = meters / from->info->meters_per_unit;
}

static void check_material(reader *from) {
    const mw_material_info *material = mw_asset_get_material(from->asset, read_count(from));
    expect_name(from, material->name);
    for (int i = 0; i < 4; i++)
        NEAR(material->base_color[i], read_number(from), 1e-6);
    assert_int_equal(material->textures[MW_MAP_BASE_COLOR], read_count(from));
    assert_int_equal(material->alpha_mode, read_count(from));
    NEAR(material->alpha_cutoff, read_number(from), 1e-6);
    expect_flag(from, material->flags, MW_MATERIAL_DOUBLE_SIDED);
}

static void check_texture(reader *from) {
    const mw_texture_info *texture = mw_asset_get_texture(from->asset, read_count(from));
    expect_name(from, texture->path);
    assert_int_equal(texture->image_bytes, read_count(from));
    for (size_t i = 0; i < texture->image_bytes; i++)
        assert_int_equal(((const uint8_t *)texture->image)[i], read_count(from));
}

static void check_mask_joint(reader *from) {
    const mw_mask_info *mask = mw_asset_get_mask(from->asset, read_name(from, mw_asset_find_mask));
    NEAR(mask->joint_weights[read_name(from, mw_asset_find_joint)], read_number(from), 1e-6);
}

static void check_mask_morph(reader *from) {
    const mw_mask_info *mask = mw_asset_get_mask(from->asset, read_name(from, mw_asset_find_mask));
    NEAR(mask->morph_weights[read_name(from, mw_asset_find_morph)], read_number(from), 1e-6);
}

static void check_clip(reader *from) {
    uint32_t index = read_name(from, mw_asset_find_clip);
    const mw_clip_info *clip = mw_asset_get_clip(from->asset, index);
    NEAR(clip->duration_seconds, read_number(from), 1e-7);
    assert_int_equal(clip->frame_count, read_count(from));
    /* A clip that was not asked to loop is marked anyway if it ends as it starts. */
    if (read_count(from))
        assert_true(clip->flags & MW_CLIP_LOOPS);
    expect_flag(from, clip->flags, MW_CLIP_HAS_ROOT_MOTION);
    expect_flag(from, clip->flags, MW_CLIP_ADDITIVE);
    assert_int_equal(clip->event_count, read_count(from));
    for (uint32_t i = 0; i < clip->event_count; i++) {
        const mw_event_info *event = mw_asset_get_event(from->asset, index, i);
        expect_name(from, event->name);
        NEAR(event->time_seconds, read_number(from), 1e-7);
    }
}

/* ---- Poses ---- */

static mw_stream columns_from(const reader *from, uint32_t column) {
    size_t count = mw_asset_get_lod(from->asset, 0)->vertex_count;
    return (mw_stream){.data = &from->rows[0][column],
                       .size_bytes = count * sizeof *from->rows - column * sizeof(float),
                       .stride_bytes = sizeof *from->rows};
}

static void skin_every_lod(reader *from) {
    for (uint32_t lod = from->info->lod_count; lod-- > 0;)
        from->lod_positions[lod] = skin_positions(from->asset, from->pose, lod);
    mw_skin_options options = {.struct_size = sizeof options,
                               .positions = columns_from(from, 0),
                               .normals = columns_from(from, 3),
                               .tangents = columns_from(from, 6)};
    OK(mw_skin(from->pose, &options, &error));
}

static void start_rest(reader *from) {
    uint32_t column = 10;
    for (uint32_t set = 0; set < from->info->uv_set_count; set++, column += 2) {
        mw_stream stream = columns_from(from, column);
        OK(mw_asset_unpack(from->asset, 0, MW_ATTRIBUTE_UV, set, &stream, &error));
    }
    for (uint32_t set = 0; set < from->info->color_set_count; set++, column += 4) {
        mw_stream stream = columns_from(from, column);
        OK(mw_asset_unpack(from->asset, 0, MW_ATTRIBUTE_COLOR, set, &stream, &error));
    }
    from->clip = MW_NONE;
    OK(mw_pose_set_rest(from->pose, &error));
    skin_every_lod(from);
}

static void start_pose(reader *from) {
    from->clip = read_name(from, mw_asset_find_clip);
    from->time_seconds = read_number(from);
    OK(mw_pose_sample(from->pose, from->clip, from->time_seconds, &error));
    skin_every_lod(from);
}

static void check_motion(reader *from) {
    mw_step step = {.clip = from->clip, .wrap = MW_WRAP_CLAMP, .to_seconds = from->time_seconds};
    mw_motion motion;
    OK(mw_step_get_motion(from->asset, &step, &motion, &error));
    for (int axis = 0; axis < 3; axis++)
        NEAR(motion.translation[axis], read_number(from), from->tolerance);
    NEAR(motion.yaw_radians, read_number(from), 1e-5);
}

static void check_socket(reader *from) {
    mw_matrix socket;
    OK(mw_pose_get_socket(from->pose, read_name(from, mw_asset_find_joint), NULL, &socket, &error));
    double axis_allowance = from->info->tolerance_meters / SOCKET_DISTANCE_METERS;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            NEAR(socket.rows[row][column], read_number(from),
                 column < 3 ? axis_allowance : from->tolerance);
}

static uint32_t vertex_at(const mw_lod_info *lod, uint32_t index) {
    return lod->index_size_bytes == 2 ? ((const uint16_t *)lod->indices)[index]
                                      : ((const uint32_t *)lod->indices)[index];
}

/* Over the corners of a mesh's triangles. */
typedef struct summary {
    uint32_t corner_count;
    double min[3], max[3], sum[3];
} summary;

static summary summarise(const reader *from, uint32_t lod, uint32_t mesh) {
    summary result = {.min = {HUGE_VAL, HUGE_VAL, HUGE_VAL},
                      .max = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    const mw_lod_info *indices = mw_asset_get_lod(from->asset, lod);
    for (uint32_t i = 0; i < indices->submesh_count; i++) {
        const mw_submesh_info *draw = mw_asset_get_submesh(from->asset, lod, i);
        for (uint32_t k = 0; draw->mesh == mesh && k < draw->index_count; k++) {
            size_t vertex = vertex_at(indices, draw->first_index + k);
            for (size_t axis = 0; axis < 3; axis++) {
                double value = from->lod_positions[lod][3 * vertex + axis];
                result.min[axis] = fmin(result.min[axis], value);
                result.max[axis] = fmax(result.max[axis], value);
                result.sum[axis] += value;
            }
            result.corner_count++;
        }
    }
    return result;
}

static void check_mesh(reader *from) {
    uint32_t mesh = read_name(from, mw_asset_find_mesh);
    summary full = summarise(from, 0, mesh);
    assert_int_equal(full.corner_count, 3 * read_count(from));
    double box[2][3];
    for (int i = 0; i < 6; i++)
        box[i / 3][i % 3] = read_number(from);
    for (int axis = 0; axis < 3; axis++)
        NEAR(full.sum[axis] / full.corner_count, read_number(from), from->tolerance);

    for (uint32_t lod = 0; lod < from->info->lod_count; lod++) {
        summary found = summarise(from, lod, mesh);
        double allowance = from->tolerance + mw_asset_get_lod(from->asset, lod)->error_meters /
                                                 from->info->meters_per_unit;
        for (int axis = 0; axis < 3; axis++) {
            NEAR(found.min[axis], box[0][axis], allowance);
            NEAR(found.max[axis], box[1][axis], allowance);
        }
    }
    const mw_bounds *bounds = from->clip == MW_NONE
                                  ? &from->info->rest_bounds
                                  : &mw_asset_get_clip(from->asset, from->clip)->bounds;
    for (int axis = 0; axis < 3; axis++) {
        assert_true(bounds->min[axis] <= box[0][axis] + from->tolerance);
        assert_true(bounds->max[axis] >= box[1][axis] - from->tolerance);
    }
}

static bool is_corner(const reader *from, const float *row, const double *expected,
                      uint32_t column_count) {
    bool matches = true;
    for (uint32_t i = 0; i < column_count; i++) {
        double allowance = i < 3                                   ? from->tolerance
                           : i < 10                                ? DIRECTION_ALLOWANCE
                           : i < 10 + 2 * from->info->uv_set_count ? UV_ALLOWANCE
                                                                   : COLOR_ALLOWANCE;
        matches &= fabs(row[i] - expected[i]) <= allowance;
    }
    return matches;
}

/* The baker reorders triangles and turns them, but keeps their winding. */
static void check_triangle(reader *from) {
    uint32_t mesh = read_name(from, mw_asset_find_mesh);
    uint32_t material = read_count(from);
    uint32_t column_count = 10;
    if (read_count(from))
        column_count += 2 * from->info->uv_set_count + 4 * from->info->color_set_count;
    double corners[3][MAX_COLUMNS] = {{0}};
    for (int corner = 0; corner < 3; corner++)
        for (uint32_t i = 0; i < column_count; i++)
            corners[corner][i] = read_number(from);

    const mw_lod_info *lod = mw_asset_get_lod(from->asset, 0);
    const mw_mesh_info *part = mw_asset_get_mesh(from->asset, 0, mesh);
    for (uint32_t i = 0; i < part->submesh_count; i++) {
        const mw_submesh_info *draw = mw_asset_get_submesh(from->asset, 0, part->first_submesh + i);
        for (uint32_t k = 0; draw->material == material && k < draw->index_count; k++) {
            bool matches = true;
            for (uint32_t corner = 0; matches && corner < 3; corner++) {
                uint32_t vertex = vertex_at(lod, draw->first_index + k / 3 * 3 + (k + corner) % 3);
                matches = is_corner(from, from->rows[vertex], corners[corner], column_count);
            }
            if (matches)
                return;
        }
    }
    fail_msg("no triangle is as the one that ends at byte %ld", ftell(from->file));
}

/* ---- Files ---- */

static const struct {
    const char *word;
    void (*check)(reader *from);
} records[] = {
    {"space", check_space},
    {"tolerance_meters", check_tolerance},
    {"material", check_material},
    {"texture", check_texture},
    {"mask_joint", check_mask_joint},
    {"mask_morph", check_mask_morph},
    {"clip", check_clip},
    {"rest", start_rest},
    {"pose", start_pose},
    {"motion", check_motion},
    {"socket", check_socket},
    {"mesh", check_mesh},
    {"triangle", check_triangle},
};

static void check_asset(const mw_asset *asset, const char *expected_path) {
    reader from = {.file = fopen(expected_path, "rb"),
                   .asset = asset,
                   .info = mw_asset_get_info(asset),
                   .pose = make_pose(asset),
                   .rows = allocate(mw_asset_get_lod(asset, 0)->vertex_count, sizeof *from.rows)};
    assert_non_null(from.file);
    for (word next; next = read_word(from.file), strcmp(next.text, "end") != 0;) {
        size_t i = 0;
        while (strcmp(records[i].word, next.text) != 0)
            assert_true(++i < COUNT_OF(records));
        records[i].check(&from);
    }
    fclose(from.file);
    release_all(NULL);
}

static void check_file(mw_isa isa, const char *expected_path, const char *path,
                       const char *library_path) {
    print_message("%s on %s, with %s\n", expected_path, path, mw_isa_name(isa));
    mw_asset_options options = {
        .struct_size = sizeof options, .flags = MW_OPEN_VERIFY_CHECKSUM, .isa = isa};
    mw_asset *asset;
    mw_asset *library = NULL;
    mw_asset *linked = NULL;
    OK(mw_asset_open_file(path, &options, &asset, &error));
    if (strcmp(library_path, "-") != 0) {
        OK(mw_asset_open_file(library_path, &options, &library, &error));
#if MW_VERSION_NUMBER >= 1001000
        /* The library was baked for this character, so scaling changes nothing. */
        OK(mw_asset_link_scaled(asset, library, 0, &linked, &error));
        check_asset(linked, expected_path);
        mw_asset_close(linked);
#endif
        OK(mw_asset_link(asset, library, &linked, &error));
    }
    check_asset(linked ? linked : asset, expected_path);
    mw_asset_close(linked);
    mw_asset_close(library);
    mw_asset_close(asset);
}

static void every_file_gives_its_expected_values(void **state) {
    (void)state;
    FILE *list = fopen("files.txt", "rb");
    assert_non_null(list);
    int checked_count = 0;
    for (word expected; fscanf(list, "%63s", expected.text) == 1;) {
        word path = read_word(list);
        word library = read_word(list);
        for (mw_isa isa = MW_ISA_SCALAR; mw_isa_name(isa); isa++)
            if (mw_isa_is_supported(isa)) {
                check_file(isa, expected.text, path.text, library.text);
                checked_count++;
            }
    }
    fclose(list);
    assert_true(checked_count > 0);
}

int test_files(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_file_gives_its_expected_values)};
    return cmocka_run_group_tests(tests, NULL, release_all);
}
