/* From a JSON document to a recipe. Names are checked later, against the scene. */
#include "tools/recipe/fields.h"

#include "tools/base/json.h"
#include "tools/base/units.h"
#include "tools/recipe/playback.h"
#include "tools/recipe/springs.h"
#include "tools/scene/limits.h"

#include <string.h>

#define MAX_FRAME 1e9
#define NAMES(array) KNOWN_NAMES(array, COUNT_OF(array))

static const char *const recipe_keys[] = {"model",
                                          "clip_files",
                                          "characters",
                                          "output",
                                          "importer",
                                          "rate",
                                          "name_encoding",
                                          "tolerance",
                                          "zstd",
                                          "lods",
                                          "lod_names",
                                          "threads",
                                          "clips",
                                          "keep_other_takes",
                                          "root_joint",
                                          "sockets",
                                          "socket_distance",
                                          "masks",
                                          "meshes",
                                          "exclude_meshes",
                                          "morphs",
                                          "skinning",
                                          "units",
                                          "up",
                                          "handedness",
                                          "forward",
                                          "uv_origin",
                                          "textures",
                                          "bone_lengths",
                                          "retarget",
                                          "source_model",
                                          "rig_map",
                                          "springs",
                                          "blend_spaces",
                                          "comment"};

static bool read_take(const fields *from, recipe_clip *clip) {
    if (!json_is_number(json_object_get(from->object, "take")))
        return fields_text(from, "take", &clip->take);
    uint32_t index = 0;
    bool ok = fields_count(from, "take", 0, 1000000, &index);
    clip->take = arena_format(from->memory, "%u", index);
    clip->take_is_index = true;
    return ok;
}

static bool read_frames(const fields *from, recipe_clip *clip) {
    json_t *range = json_object_get(from->object, "frames");
    if (!range)
        return true;
    json_t *first = json_array_get(range, 0);
    json_t *last = json_array_get(range, 1);
    clip->first_frame = json_number_value(first);
    clip->last_frame = json_number_value(last);
    return (json_array_size(range) == 2 && json_is_number(first) && json_is_number(last) &&
            clip->first_frame <= clip->last_frame) ||
           fields_refuse(from, "frames", "the first frame and the last, such as [10, 40]");
}

static bool read_root_motion(const fields *from, bool z_up, uint32_t *parts) {
    static const char *const names[] = {"x", "y", "z", "yaw"};
    json_t *given = json_object_get(from->object, "root_motion");
    if (json_is_true(given))
        *parts = RECIPE_ROOT_X | (z_up ? RECIPE_ROOT_Y : RECIPE_ROOT_Z) | RECIPE_ROOT_YAW;
    if (!given || json_is_boolean(given))
        return true;
    if (!json_is_array(given))
        return fields_refuse(from, "root_motion",
                             "true, or a list such as [\"x\", \"z\", \"yaw\"]");
    recipe_list listed = {0};
    if (!fields_list(from, "root_motion", &listed))
        return false;
    for (uint32_t i = 0; i < listed.count; i++) {
        uint32_t part;
        if (!known_require(NAMES(names), listed.items[i], from->place, "part of root motion", &part,
                           from->log))
            return false;
        *parts |= 1u << part;
    }
    return true;
}

static bool read_additive(const fields *from, recipe_clip *clip) {
    static const char *const keys[] = {"clip", "frame"};
    json_t *given = json_object_get(from->object, "additive");
    if (!given || json_is_false(given))
        return true;
    bool is_rest = json_is_string(given) && strcmp(json_string_value(given), "rest") == 0;
    clip->reference = is_rest ? RECIPE_REFERENCE_REST : RECIPE_REFERENCE_CLIP;
    clip->reference_clip = clip->name;
    if (is_rest || json_is_true(given))
        return true;
    if (!json_is_object(given))
        return fields_refuse(
            from, "additive",
            "true, \"rest\", or a pose such as {\"clip\": \"idle\", \"frame\": 0}");
    fields inner = fields_within(from, given, "the reference pose of clip", clip->name);
    return fields_check_keys(&inner, NAMES(keys)) &&
           fields_text(&inner, "clip", &clip->reference_clip) &&
           fields_number(&inner, "frame", -MAX_FRAME, MAX_FRAME, &clip->reference_frame);
}

static bool read_mirror(const fields *from, recipe_clip *clip) {
    json_t *given = json_object_get(from->object, "mirror");
    if (json_is_true(given))
        clip->mirrored_name = arena_format(from->memory, "%s_mirrored", clip->name);
    if (!given || json_is_boolean(given))
        return true;
    return json_string_length(given)
               ? fields_text(from, "mirror", &clip->mirrored_name)
               : fields_refuse(from, "mirror", "true, or a name for the mirrored clip");
}

static bool read_clips(const fields *from, recipe *plan) {
    static const char *const keys[] = {"take",     "frames", "loop",  "root_motion",
                                       "additive", "events", "mirror"};
    json_t *clips;
    if (!fields_object(from, "clips", &clips))
        return false;
    const char *key;
    json_t *value;
    json_object_foreach(clips, key, value) {
        if (!*key)
            return report_fail(from->log, "%s: a clip has an empty name; give it one", from->place);
        const char *name = arena_format(from->memory, "%s", key);
        recipe_clip *clip = ARENA_PUSH(from->memory, plan->clips, plan->clip_count);
        *clip = (recipe_clip){name, name, NAN, NAN, .reference_frame = NAN};
        fields inner = fields_within(from, value, "clip", name);
        if (!fields_check_keys(&inner, NAMES(keys)) || !read_take(&inner, clip) ||
            !read_frames(&inner, clip) || !fields_flag(&inner, "loop", &clip->loops) ||
            !read_root_motion(&inner, plan->space.z_up, &clip->root_parts) ||
            !read_additive(&inner, clip) || !recipe_read_events(&inner, clip) ||
            !read_mirror(&inner, clip))
            return false;
    }
    bool keeps_others = !clips;
    if (!fields_flag(from, "keep_other_takes", &keeps_others))
        return false;
    plan->drops_other_takes = !keeps_others;
    return fields_text(from, "root_joint", &plan->root_joint);
}

static bool read_weights(const fields *from, const char *key, recipe_pairs *weights) {
    fields inner = *from;
    if (!fields_object(from, key, &inner.object))
        return false;
    const char *name;
    json_t *value;
    json_object_foreach(inner.object, name, value) {
        recipe_pair *pair = ARENA_PUSH(from->memory, weights->items, weights->count);
        pair->name = arena_format(from->memory, "%s", name);
        if (!fields_number(&inner, name, 0, 1, &pair->value))
            return false;
    }
    return true;
}

static bool read_masks(const fields *from, recipe *plan) {
    static const char *const keys[] = {"joints", "morphs"};
    json_t *masks;
    if (!fields_object(from, "masks", &masks))
        return false;
    const char *name;
    json_t *value;
    json_object_foreach(masks, name, value) {
        recipe_mask *mask = ARENA_PUSH(from->memory, plan->masks, plan->mask_count);
        mask->name = arena_format(from->memory, "%s", name);
        fields inner = fields_within(from, value, "mask", name);
        if (!fields_check_keys(&inner, NAMES(keys)) ||
            !read_weights(&inner, "joints", &mask->joints) ||
            !read_weights(&inner, "morphs", &mask->morphs))
            return false;
    }
    return true;
}

static bool read_forward(const fields *from, scene_space *space) {
    static const char *const axes[] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    /* The quarter turns to each from the usual facing, with Y up and with Z up; -1 is upright. */
    static const int turns[2][6] = {{1, 3, -1, -1, 0, 2}, {1, 3, 2, 0, -1, -1}};
    uint32_t axis = SCENE_NONE;
    if (!fields_choice(from, "forward", NAMES(axes), &axis))
        return false;
    if (axis == SCENE_NONE)
        return true;
    if (turns[space->z_up][axis] < 0)
        return fields_refuse(from, "forward",
                             space->z_up ? "+x, -x, +y or -y where Z is up"
                                         : "+x, -x, +z or -z where Y is up");
    /* The mirror has already faced it the other way. */
    space->quarter_turns = (uint32_t)(turns[space->z_up][axis] + (space->left_handed ? 2 : 0)) % 4;
    return true;
}

static bool read_space(const fields *from, scene_space *space) {
    static const char *const axes[] = {"y", "z"};
    static const char *const hands[] = {"right", "left"};
    static const char *const origins[] = {"bottom", "top"};
    const char *units = NULL;
    uint32_t origin = 0;
    uint32_t up = 0;
    uint32_t hand = 0;
    if (!fields_text(from, "units", &units) || !fields_choice(from, "up", NAMES(axes), &up) ||
        !fields_choice(from, "handedness", NAMES(hands), &hand) ||
        !fields_choice(from, "uv_origin", NAMES(origins), &origin))
        return false;
    space->z_up = up;
    space->left_handed = hand;
    space->uv_from_top = origin;
    if (!read_forward(from, space))
        return false;
    return !units || units_parse_length(units, &space->meters_per_unit) ||
           units_parse_length(arena_format(from->memory, "1 %s", units), &space->meters_per_unit) ||
           fields_refuse(from, "units", "m, cm, mm, in, ft, or a length such as \"2.5cm\"");
}

static bool check_one_kind(const recipe *plan, report *log) {
    return !plan->model || !plan->characters.count ||
           report_fail(log, "options: \"model\" bakes a character and \"characters\" a clip "
                            "library; give only one of them");
}

static bool read_sources(const fields *from, recipe *plan) {
    static const char *const importers[] = {"auto", "fbx", "assimp"};
    static const char *const lengths[] = {"own", "clips"};
    uint32_t importer = 0;
    uint32_t length_source = 0;
    if (!fields_text(from, "model", &plan->model) || !fields_text(from, "output", &plan->output) ||
        !fields_list(from, "clip_files", &plan->clip_files) ||
        !fields_list(from, "characters", &plan->characters) ||
        !fields_choice(from, "bone_lengths", NAMES(lengths), &length_source) ||
        !fields_choice(from, "importer", NAMES(importers), &importer) ||
        !fields_text(from, "name_encoding", &plan->reading.name_encoding) ||
        !fields_number(from, "rate", 0.01, SCENE_MAX_FRAMES_PER_SECOND,
                       &plan->reading.frames_per_second))
        return false;
    plan->takes_clip_lengths = length_source;
    plan->reading.importer = (importer_choice)importer;
    return check_one_kind(plan, from->log);
}

static bool read_baking(const fields *from, recipe *plan) {
    json_t *zstd = json_object_get(from->object, "zstd");
    uint32_t level = json_is_true(zstd) ? BAKE_DEFAULT_ZSTD_LEVEL : 0;
    if (!json_is_boolean(zstd) && !fields_count(from, "zstd", 1, 22, &level))
        return false;
    plan->baking.zstd_level = (int)level;
    return fields_length(from, "tolerance", &plan->baking.tolerance_meters) &&
           fields_length(from, "socket_distance", &plan->baking.socket_distance_meters) &&
           fields_count(from, "lods", 1, 8, &plan->baking.lod_count) &&
           fields_count(from, "threads", 1, RECIPE_MAX_THREADS, &plan->thread_count);
}

static bool read_meshes(const fields *from, recipe *plan) {
    static const char *const skinnings[] = {"source", "linear", "dual-quaternion"};
    static const char *const texture_modes[] = {"keep", "embed", "extract"};
    uint32_t skinning = 0;
    uint32_t textures = 0;
    bool keeps_morphs = true;
    bool reads_lod_names = true;
    if (!fields_list(from, "meshes", &plan->meshes) ||
        !fields_list(from, "exclude_meshes", &plan->excluded_meshes) ||
        !fields_flag(from, "morphs", &keeps_morphs) ||
        !fields_flag(from, "lod_names", &reads_lod_names) ||
        !fields_choice(from, "skinning", NAMES(skinnings), &skinning) ||
        !fields_choice(from, "textures", NAMES(texture_modes), &textures))
        return false;
    plan->drops_morphs = !keeps_morphs;
    plan->ignores_lod_names = !reads_lod_names;
    plan->skinning = (recipe_skinning)skinning;
    plan->textures = (recipe_textures)textures;
    return plan->meshes.count || !json_object_get(from->object, "meshes") ||
           fields_refuse(from, "meshes", "at least one name");
}

bool recipe_has_any_key(json_t *document) {
    for (size_t i = 0; i < COUNT_OF(recipe_keys); i++)
        if (strcmp(recipe_keys[i], "comment") != 0 && json_object_get(document, recipe_keys[i]))
            return true;
    return false;
}

bool recipe_read(json_t *document, arena *memory, recipe *result, report *log) {
    *result = (recipe){0};
    fields from = {document, "options", memory, log};
    if (!fields_check_keys(&from, NAMES(recipe_keys)) || !read_sources(&from, result) ||
        !read_baking(&from, result) || !read_space(&from, &result->space) ||
        !read_clips(&from, result) || !fields_list(&from, "sockets", &result->sockets) ||
        !read_masks(&from, result) || !read_meshes(&from, result) ||
        !recipe_read_retargeting(&from, result) || !springs_read(&from, result) ||
        !recipe_read_blend_spaces(&from, result))
        return false;
    result->baking.recipe = arena_print_json(memory, recipe_stored_keys(document, memory),
                                             JSON_COMPACT | JSON_SORT_KEYS);
    return true;
}

bool recipe_check_sources(const recipe *plan, report *log) {
    if (!plan->model && !plan->characters.count)
        return report_fail(
            log,
            "no model is named; give a \"model\", or the \"characters\" that play a clip library");
    if (plan->characters.count && !plan->clip_files.count)
        return report_fail(log, "a clip library needs clip files; name at least one");
    return check_one_kind(plan, log) && recipe_check_retargeting(plan, log);
}
