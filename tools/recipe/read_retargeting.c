/* The keys that say how clip files reach the model. */
#include "tools/recipe/fields.h"

#include "tools/base/json.h"
#include "tools/base/path.h"
#include "tools/retarget/body/rig_map.h"

#include <string.h>

/* A key has one value for all clip files, or an object with one for each that it names. */
static json_t *value_for(json_t *setting, const char *path) {
    if (!json_is_object(setting))
        return setting;
    json_t *own = json_object_get(setting, path_file_name(path));
    return own ? own : json_object_get(setting, "*");
}

static bool is_path(const json_t *value) {
    return json_string_length(value) > 0;
}

static bool is_flag(const json_t *value) {
    return json_is_boolean(value);
}

static bool read_setting(const fields *from, const char *key, bool (*is_valid)(const json_t *),
                         const char *wanted, json_t **setting) {
    json_t *given = json_object_get(from->object, key);
    bool ok = !given || json_is_object(given) || is_valid(given);
    const char *file;
    json_t *value;
    json_object_foreach(given, file, value) {
        ok = ok && is_valid(value);
    }
    if (ok && given)
        *setting = arena_copy_json(from->memory, json_object_get(from->object, key));
    return ok || fields_refuse(from, key, wanted);
}

bool recipe_read_retargeting(const fields *from, recipe *plan) {
    json_t *map = json_object_get(from->object, "rig_map");
    if (map && !json_is_object(map) && !is_path(map))
        return fields_refuse(from, "rig_map", "a file's name, or the map itself");
    plan->rig_map = json_is_object(map) ? arena_copy_json(from->memory, map) : NULL;
    return rig_map_read(plan->rig_map, from->memory, &(rig_map){0}, from->log) &&
           read_setting(from, "retarget", is_flag,
                        "true, false, or one for each clip file, such as {\"run.fbx\": true}",
                        &plan->retarget) &&
           read_setting(from, "source_model", is_path,
                        "a file's name, or one for each clip file, such as "
                        "{\"run.fbx\": \"runner.fbx\"}",
                        &plan->source_model);
}

static bool check_file_names(const recipe *plan, json_t *setting, const char *key, report *log) {
    const char **names = ARENA_NEW(&log->memory, const char *, plan->clip_files.count);
    for (uint32_t i = 0; i < plan->clip_files.count; i++)
        names[i] = path_file_name(plan->clip_files.items[i]);
    const char *file;
    json_t *value;
    uint32_t index;
    json_object_foreach(setting, file, value) {
        if (strcmp(file, "*") != 0 && !known_require(KNOWN_NAMES(names, plan->clip_files.count),
                                                     file, key, "clip file", &index, log))
            return false;
    }
    return true;
}

bool recipe_check_retargeting(const recipe *plan, report *log) {
    return check_file_names(plan, plan->retarget, "retarget", log) &&
           check_file_names(plan, plan->source_model, "source_model", log);
}

retarget_choice recipe_retarget_choice(const recipe *plan, uint32_t clip_file) {
    json_t *value = value_for(plan->retarget, plan->clip_files.items[clip_file]);
    return !value ? RETARGET_IF_NEEDED : json_is_true(value) ? RETARGET_ALWAYS : RETARGET_NEVER;
}

const char *recipe_source_model(const recipe *plan, uint32_t clip_file) {
    if (plan->source_models && plan->source_models[clip_file])
        return plan->source_models[clip_file];
    return json_string_value(value_for(plan->source_model, plan->clip_files.items[clip_file]));
}
