/* What a material has, and a metal-roughness one cannot hold. */
#include "tools/base/ascii.h"
#include "tools/import/fbx/materials/reading.h"

#define MAX_NAMES 6

/* No dielectric reflects more of the light that meets it squarely; this is diamond. */
#define BRIGHTEST_DIELECTRIC 0.17

/* Whole layers of shading, under the names that the models give them. One is there if its weight is
 * above 0 or has a map. Its other maps show only then, so they need no warning of their own. */
static const struct layer {
    const char *loss;
    const char *is_on; /* in 3ds Max's glTF material */
    const char *weights[MAX_NAMES];
    const char *slot_starts[MAX_NAMES];
} layers[] = {
    {"a coat, which is ignored",
     "|enableClearCoat",
     {"|coat", "|coating", "|coat_weight", "|coatWeight", "|clearcoat"},
     {"coat", "clearcoat", "geometry_coat", "geometryCoat"}},
    {"sheen, which is ignored",
     "|enableSheen",
     {"|sheen", "|fuzz_weight", "|fuzzWeight", "|extension|sheenColor"},
     {"sheen", "fuzz"}},
    {"subsurface scattering, which is ignored",
     NULL,
     {"|subsurface", "|scattering", "|subsurface_weight", "|subsurfaceWeight"},
     {"subsurface", "scattering", "sss_"}},
    {"a thin film, which is ignored",
     NULL,
     {"|thin_film", "|thin_film_weight", "|thinFilmWeight"},
     {"thin_film", "thinFilm"}},
    {"transmission, which loses its refraction, tint and map",
     "|enableTransmission",
     {"|transmission", "|transparency", "|transmission_weight", "|transmissionWeight"},
     {"transmission", "transparency_map", "trans_", "volume"}},
    {"anisotropic highlights, read as round ones",
     NULL,
     {"|specularAnisotropy", "|specular_anisotropy", "|specular_roughness_anisotropy",
      "|specularRoughnessAnisotropy"},
     {"specularAnisotropy", "specular_anisotropy", "specularRotation", "specular_rotation",
      "specular_roughness_anisotropy", "specularRoughnessAnisotropy"}}};

/* 3ds Max's second names for its slots, and the lighting that Stingray PBS brings along. */
static const char *const idle_slot_starts[MAX_NAMES] = {"mapM", "TEX_global_", "TEX_brdf_lut"};

void fbx_warn_of_loss(const fbx_reading *reading, const char *loss) {
    if (reading->user->is_drawn && fbx_is_first_loss(reading->import, loss))
        report_warn(reading->import->file.log,
                    "material '%s' has %s; check how it and any like it look",
                    reading->source->name, loss);
}

static const char *last_part(const char *slot) {
    const char *path_end = strrchr(slot, '|');
    return path_end ? path_end + 1 : slot;
}

static bool starts_with_any(const char *text, const char *const *starts) {
    for (int i = 0; i < MAX_NAMES && starts[i]; i++)
        if (ascii_same_start(text, starts[i], strlen(starts[i])))
            return true;
    return false;
}

static bool has_weight(const fbx_reading *reading, const char *name) {
    static const char *const slot_ends[] = {"", "_map", "Map", ".shader"};
    vec3d weight = fbx_setting_vector(reading->source, name, vec3d_make(0, 0, 0));
    bool found = fmax(weight.x, fmax(weight.y, weight.z)) > FBX_NOTICEABLE_CHANGE;
    for (size_t i = 0; !found && reading->source->parts.first && i < COUNT_OF(slot_ends); i++) {
        const char *slot = arena_format(&reading->import->file.memory, "%s%s", name, slot_ends[i]);
        found = fbx_map_in_slot(reading->import, reading->source, slot) != NULL;
    }
    return found;
}

static void warn_of_layers(const fbx_reading *reading) {
    for (const struct layer *layer = layers; layer < layers + COUNT_OF(layers); layer++) {
        if (fbx_setting_number(reading->source, layer->is_on, 1) == 0)
            continue;
        for (int i = 0; i < MAX_NAMES && layer->weights[i]; i++)
            if (has_weight(reading, layer->weights[i]))
                fbx_warn_of_loss(reading, layer->loss);
    }
}

/* Exporters repeat a map in the standard slot that is most like its own, and 3ds Max repeats the
 * diffuse map as the ambient one. */
static bool repeats_a_read_map(const fbx_reading *reading, const fbx_link *link) {
    const char *slot = last_part(link->property);
    if (slot == link->property && !fbx_is_standard_model(reading->model) &&
        fbx_setting(reading->source, "3dsMax|ClassIDa"))
        return true;
    if (ascii_same_start(slot, "displacement", strlen("displacement")))
        return false;
    const fbx_object *image = fbx_follow_map(reading->import, link, false).image;
    for (const fbx_map *map = reading->maps; map < reading->maps + SCENE_MAP_COUNT; map++)
        if ((map->link && map->link->object == link->object) ||
            (image && map->image && !strcmp(fbx_image_path(image), fbx_image_path(map->image))))
            return true;
    return false;
}

static void warn_of_slots(const fbx_reading *reading) {
    for (const fbx_link *link = reading->source->parts.first; link; link = link->next) {
        const char *slot = last_part(link->property);
        bool is_idle = !*slot || starts_with_any(slot, idle_slot_starts);
        for (size_t i = 0; i < COUNT_OF(layers); i++)
            is_idle |= starts_with_any(slot, layers[i].slot_starts);
        if (!is_idle && fbx_is_live_map(reading->import, reading->source, link) &&
            !repeats_a_read_map(reading, link))
            fbx_warn_of_loss(reading, arena_format(&reading->import->file.memory,
                                                   "a map in its slot %s that is ignored", slot));
    }
}

/* The channels that the runtime's header gives to each map. */
static bool is_usual_channel(const fbx_reading *reading, scene_map map) {
    const uint32_t *textures = reading->result.textures;
    bool is_packed = textures[SCENE_MAP_ROUGHNESS] == textures[SCENE_MAP_METALNESS];
    switch (reading->maps[map].channel) {
    case FBX_CHANNEL_RED:
        return map == SCENE_MAP_OCCLUSION;
    case FBX_CHANNEL_GREEN:
        return map == SCENE_MAP_ROUGHNESS && is_packed;
    case FBX_CHANNEL_BLUE:
        return map == SCENE_MAP_METALNESS && is_packed;
    case FBX_CHANNEL_ALPHA:
        return map == SCENE_MAP_OPACITY;
    default:
        return true;
    }
}

static void warn_of_maps(const fbx_reading *reading) {
    for (scene_map map = 0; map < SCENE_MAP_COUNT; map++) {
        const fbx_object *image = reading->maps[map].image;
        if (reading->maps[map].loss)
            fbx_warn_of_loss(reading, reading->maps[map].loss);
        if (!image)
            continue;
        if (!is_usual_channel(reading, map))
            fbx_warn_of_loss(reading, "a map that is one channel of an image, read as all of it");
        if (strstr(fbx_image_path(image), "<UDIM>"))
            fbx_warn_of_loss(reading, "a map in UDIM tiles, read as one image");
        if (map != SCENE_MAP_NORMAL &&
            fbx_property_number(image, "Texture alpha", 1) < 1 - FBX_NOTICEABLE_CHANGE)
            fbx_warn_of_loss(reading, "a map at part strength, read at full strength");
    }
}

static void warn_of_settings(const fbx_reading *reading) {
    const fbx_object *source = reading->source;
    const scene_material *result = &reading->result;
    if (reading->maps[SCENE_MAP_NORMAL].image &&
        (fbx_setting_number(source, "|normal_flip_red", 0) != 0 ||
         fbx_setting_number(source, "|normal_flip_green", 0) != 0))
        fbx_warn_of_loss(reading, "a normal map with flipped or swapped channels, read as it is");
    if (reading->maps[SCENE_MAP_NORMAL].image &&
        fbx_setting_number(source, "Maya|normalCameraUsedAs", 0) == 2)
        fbx_warn_of_loss(reading, "a normal map in object space, read as in tangent space");
    if (result->emissive[0] + result->emissive[1] + result->emissive[2] > 0 &&
        fbx_setting_number(source, "|emit_kelvin", 6500) != 6500)
        fbx_warn_of_loss(reading, "a colour temperature for its emission, which is ignored");
    vec3d specular = fbx_setting_vector(source, "|main|Specular", vec3d_make(0, 0, 0));
    if (!reading->maps[SCENE_MAP_SPECULAR].image &&
        fmax(specular.x, fmax(specular.y, specular.z)) > BRIGHTEST_DIELECTRIC)
        fbx_warn_of_loss(reading, "a metal's specular colour, which is ignored");
    if (fbx_is_standard_model(reading->model) &&
        ascii_same(fbx_child_text(source->record, "ShadingModel"), "unknown"))
        fbx_warn_of_loss(reading, "an unknown kind of shader, read as a Phong material");
}

void fbx_warn_of_unread_parts(const fbx_reading *reading) {
    warn_of_maps(reading);
    warn_of_layers(reading);
    warn_of_slots(reading);
    warn_of_settings(reading);
}
