/* Where a texture's image lies on a mesh: its UV set, wraps and transform. */
#include "tools/import/fbx/document/transforms.h"
#include "tools/import/fbx/materials/reading.h"

#define DEGREES_PER_RADIAN (180 / PI)

/* FbxTexture::EMappingType. The others project the image from a shape. */
#define MAPPING_NULL 0
#define MAPPING_UV 6

static const vec3d zero = {{0, 0, 0}};
static const vec3d one = {{1, 1, 1}};

/* Each of these adds a step after those in `placed`. */
static void then_transform(affine *placed, transform step) {
    affine matrix = affine_from_transform(&step);
    *placed = affine_multiply(&matrix, placed);
}

static void then_move(affine *placed, vec3d offset) {
    for (int row = 0; row < 3; row++)
        placed->rows[row][3] += offset.at[row];
}

static void then_scale(affine *placed, vec3d scale, vec3d pivot) {
    then_move(placed, vec3d_scale(pivot, -1));
    then_transform(placed,
                   (transform){.translation = pivot, .rotation = QUATD_IDENTITY, .scale = scale});
}

static void then_turn(affine *placed, quatd turn, vec3d pivot) {
    then_move(placed, vec3d_scale(pivot, -1));
    then_transform(placed, (transform){.translation = pivot, .rotation = turn, .scale = one});
}

/* Older exporters set a record, and leave the property at its default. */
static vec3d property_or_record(const fbx_object *texture, const char *name,
                                const char *record_name, vec3d neutral) {
    vec3d value = fbx_property_vector(texture, name, neutral);
    if (value.x != neutral.x || value.y != neutral.y)
        return value;
    const fbx_record *record = fbx_child(texture->record, record_name);
    return vec3d_make(fbx_number(record, 0, value.x), fbx_number(record, 1, value.y), value.z);
}

static bool moves_uvs(const affine *placed) {
    const double(*rows)[4] = placed->rows;
    return fabs(rows[0][0] - 1) + fabs(rows[0][1]) + fabs(rows[0][3]) + fabs(rows[1][0]) +
               fabs(rows[1][1] - 1) + fabs(rows[1][3]) >
           1e-6;
}

/* The order of these steps is as ufbx records it. */
static affine place_file_texture(const fbx_reading *reading, const fbx_object *texture) {
    bool is_from_blender = fbx_is_from_blender(reading->import);
    affine placed = AFFINE_IDENTITY;
    then_scale(&placed, property_or_record(texture, "Scaling", "ModelUVScaling", one),
               fbx_property_vector(texture, "TextureScalingPivot", zero));
    vec3d degrees = vec3d_scale(fbx_property_vector(texture, "Rotation", zero),
                                is_from_blender ? DEGREES_PER_RADIAN : 1);
    then_turn(&placed, fbx_euler_to_rotation(degrees, 0),
              fbx_property_vector(texture, "TextureRotationPivot", zero));
    then_move(&placed, property_or_record(texture, "Translation", "ModelUVTranslation", zero));
    if (fbx_property_number(texture, "UVSwap", 0) != 0) {
        const affine swap = {{{0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}}};
        placed = affine_multiply(&swap, &placed);
    }
    /* It writes the same numbers for a node of type Point as for its inverse, of type Texture. */
    if (is_from_blender && moves_uvs(&placed))
        fbx_warn_of_loss(reading, "a Mapping node, which Blender may have exported inverted");
    return placed;
}

/* As the source of 3ds Max's UberBitmap does it. The plainer OSL bitmaps have only the scale. */
static affine place_osl_bitmap(const fbx_object *texture) {
    affine placed = AFFINE_IDENTITY;
    then_move(&placed, vec3d_scale(fbx_setting_vector(texture, "|Offset", zero), -1));
    vec3d axis = vec3d_normalize(fbx_setting_vector(texture, "|RotAxis", vec3d_make(0, 0, 1)));
    double radians = fbx_setting_number(texture, "|Rotate", 0) / DEGREES_PER_RADIAN;
    then_turn(&placed, quatd_from_axis_angle(axis, radians),
              fbx_setting_vector(texture, "|RotCenter", vec3d_make(0.5, 0.5, 0)));
    double size = fbx_setting_number(texture, "|Scale", 1);
    then_scale(&placed,
               vec3d_scale(fbx_setting_vector(texture, "|Tiling", one), size != 0 ? 1 / size : 0),
               zero);
    return placed;
}

static scene_wrap read_wrap(const fbx_reading *reading, const fbx_object *texture,
                            const char *name) {
    const char *osl_mode = fbx_setting_text(texture, "|WrapMode");
    if (!strcmp(osl_mode, "mirror"))
        return SCENE_WRAP_MIRROR;
    bool is_decal = !strcmp(osl_mode, "black");
    if (is_decal)
        fbx_warn_of_loss(reading, "a map that is black beyond its edges, read as clamped");
    bool clamps =
        is_decal || !strcmp(osl_mode, "clamp") || fbx_property_number(texture, name, 0) == 1;
    return clamps ? SCENE_WRAP_CLAMP : SCENE_WRAP_REPEAT;
}

/* A name that a mesh with one set lacks is only stale. */
static uint32_t find_uv_set(const fbx_reading *reading, const fbx_object *texture) {
    const fbx_material_user *user = reading->user;
    const char *name = fbx_setting_text(texture, "|UVSet");
    double channel = fbx_setting_number(texture, "|UVSet", 0);
    if (channel >= 1)
        name = arena_format(&reading->import->file.memory, "UVChannel_%u", fbx_bits(channel));
    if (!*name)
        name = fbx_setting_text(texture, "UVSet");
    for (uint32_t set = 0; *name && set < user->uv_set_count; set++)
        if (!strcmp(user->uv_set_names[set], name))
            return set;
    if (*name && strcmp(name, "default") != 0 && user->uv_set_count > 1)
        fbx_warn_of_loss(reading, "a map for a UV set that its mesh lacks, read with the first");
    return 0;
}

static void warn_of_unread_placement(const fbx_reading *reading, const fbx_object *texture) {
    double mapping = fbx_property_number(texture, "CurrentMappingType", MAPPING_NULL);
    if (mapping != MAPPING_NULL && mapping != MAPPING_UV)
        fbx_warn_of_loss(reading, "a projected map, read with the mesh's UVs");
    for (uint32_t side = 0; side < 4; side++)
        if (fbx_number(fbx_child(texture->record, "Cropping"), side, 0) != 0)
            fbx_warn_of_loss(reading, "a cropped map, read whole");
}

scene_map_use fbx_read_map_use(const fbx_reading *reading, const fbx_object *texture) {
    affine placed = fbx_setting(texture, "|OSLShaderName") ? place_osl_bitmap(texture)
                                                           : place_file_texture(reading, texture);
    /* Stingray PBS places all its maps itself. */
    then_scale(&placed, fbx_setting_vector(reading->source, "Maya|uv_scale", one), zero);
    then_move(&placed, fbx_setting_vector(reading->source, "Maya|uv_offset", zero));
    warn_of_unread_placement(reading, texture);
    scene_map_use use = {.uv_set = find_uv_set(reading, texture)};
    for (int axis = 0; axis < 2; axis++) {
        use.wraps[axis] = read_wrap(reading, texture, axis ? "WrapModeV" : "WrapModeU");
        use.transform[axis][0] = placed.rows[axis][0];
        use.transform[axis][1] = placed.rows[axis][1];
        use.transform[axis][2] = placed.rows[axis][3];
    }
    return use;
}
