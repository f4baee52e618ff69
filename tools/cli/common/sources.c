#include "tools/cli/common/sources.h"

#include "tools/base/json.h"
#include "tools/base/path.h"
#include "tools/cli/common/recipe_file.h"
#include "tools/cli/common/stored.h"
#include "tools/system/system.h"

const char *sources_recipe_path(const cli *call, uint32_t first_source) {
    if (flags_recipe_path())
        return flags_recipe_path();
    const char *first = call->operand_count > first_source ? call->operands[first_source] : NULL;
    return first && path_has_extension(first, " json ") ? first : NULL;
}

bool sources_check(cli *call, uint32_t first_source) {
    if (!flags_check(call))
        return false;
    for (uint32_t i = first_source; i < call->operand_count; i++) {
        const char *path = call->operands[i];
        if (system_file_status(path).kind == SYSTEM_FOLDER) {
            cli_misuse(call,
                       "\"%s\" is a folder; name its files, or bake it all with `marrow batch`",
                       path);
            return false;
        }
        if (path_has_extension(path, " json ") &&
            (flags_recipe_path() || call->operand_count > first_source + 1)) {
            cli_misuse(call,
                       "a recipe such as \"%s\" goes alone; `marrow batch` bakes many, and "
                       "--recipe applies one to other files",
                       path);
            return false;
        }
    }
    return true;
}

/* The recipe file, checked before flags can hide a mistake in it; otherwise an empty one. */
static json_t *load_recipe_file(cli *call, const char *path) {
    call->log.file = path;
    if (!path)
        return json_object();
    json_t *document = recipe_file_load(path, &call->files, &call->log);
    recipe checked;
    if (!document || recipe_read(document, &call->memory, &checked, &call->log))
        return document;
    json_decref(document);
    return NULL;
}

static void set_sources(json_t *document, const char **paths, uint32_t count) {
    bool is_library = json_array_size(json_object_get(document, "characters")) > 0;
    if (!is_library)
        json_object_set_new(document, "model", json_string_nocheck(paths[0]));
    json_t *clip_files = json_array();
    for (uint32_t i = !is_library; i < count; i++)
        json_array_append_new(clip_files, json_string_nocheck(paths[i]));
    json_object_set_new(document, "clip_files", clip_files);
}

static bool finish(cli *call, json_t *document, uint32_t first_source, recipe *plan) {
    const char *unchosen = flags_apply(document, &call->memory);
    bool is_recipe_alone = !flags_recipe_path() && sources_recipe_path(call, first_source);
    if (call->operand_count > first_source && !is_recipe_alone)
        set_sources(document, call->operands + first_source, call->operand_count - first_source);
    bool ok = recipe_load_rig_map(document, &call->files, &call->memory, &call->log) &&
              recipe_read(document, &call->memory, plan, &call->log);
    plan->reading.isolates_assimp = true;
    if (ok && unchosen)
        return report_fail(&call->log,
                           "a flag names the clip \"%s\", which is not among those that are kept; "
                           "check its name, or keep it with --clip or --keep-other-takes",
                           unchosen);
    return ok && recipe_check_sources(plan, &call->log);
}

bool sources_gather(cli *call, recipe *plan, const char **settings) {
    json_t *document = load_recipe_file(call, sources_recipe_path(call, 0));
    bool ok = document && finish(call, document, 0, plan);
    /* Paths need not be UTF-8, so they cannot all be written as JSON. */
    if (ok)
        *settings =
            arena_print_json(&call->memory, recipe_without_paths(document, &call->memory), 0);
    json_decref(document);
    return ok;
}

/* Puts the stored options in place of those of the recipe file, which keeps only its paths. */
static void prefer_stored(cli *call, json_t *document, json_t *stored) {
    json_t *options = recipe_stored_keys(document, &call->memory);
    const char *path = sources_recipe_path(call, 1);
    if (path && !json_equal(options, stored))
        report_warn(&call->log,
                    "it was baked with other options than %s has now, and is measured by its own",
                    path);
    for (void *at = json_object_iter(options); at; at = json_object_iter_next(options, at))
        json_object_del(document, json_object_iter_key(at));
    json_object_update(document, stored);
}

bool sources_recall(cli *call, recipe *plan) {
    stored_file file;
    if (!stored_load(call->operands[0], &call->memory, &file, &call->log))
        return false;
    json_t *document = load_recipe_file(call, sources_recipe_path(call, 1));
    if (!document)
        return false;
    if (!recipe_load_rig_map(document, &call->files, &call->memory, &call->log)) {
        json_decref(document);
        return false;
    }
    call->log.file = call->operands[0];
    mwf_span text = file.contents.spans[0][MWF_RECIPE];
    json_t *stored = text.count ? json_loadb(text.records, text.count, 0, NULL) : NULL;
    /* Whatever a file holds, it does not get to choose which other files are read. */
    json_t *options = recipe_stored_keys(stored, &call->memory);
    if (json_is_object(options))
        prefer_stored(call, document, options);
    json_decref(stored);
    bool ok = finish(call, document, 1, plan);
    json_decref(document);
    return ok;
}
