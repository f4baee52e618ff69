/* Decides which bakes the files of a batch stand for, and where each one goes. */
#include "tools/cli/batch/batch.h"

#include "tools/base/ascii.h"
#include "tools/base/path.h"
#include "tools/cli/common/flags.h"
#include "tools/cli/common/recipe_file.h"
#include "tools/system/identity.h"
#include "tools/system/program_heap.h"

#include <string.h>

/* The JSON objects serve as hash tables. */
typedef struct planner {
    cli *call;
    const char *output_folder;
    uint32_t flag_thread_count;
    batch_jobs jobs;
    json_t *models;       /* files that a recipe has as its model, each with that recipe */
    json_t *clip_files;   /* and as a clip file */
    json_t *characters;   /* files that a library is baked against, which need their own bake */
    json_t *recipe_stems; /* recipes that cannot be read, and so cannot say what they claim */
    json_t *owners;       /* for the stem of each model: its job, or the recipe that claims it */
} planner;

/* Windows and macOS ignore case, and a folder should bake alike everywhere. */
static const char *folded(const char *text, arena *memory) {
    char *copy = arena_text(memory, text, strlen(text));
    for (char *at = copy; *at; at++)
        *at = (char)ascii_lower(*at);
    return copy;
}

static const char *file_key(planner *state, const char *path) {
    return folded(path_entry_identity(path, &state->call->memory), &state->call->memory);
}

static const char *stem_key(planner *state, const char *beside, const char *stem) {
    arena *memory = &state->call->memory;
    return file_key(state, arena_format(memory, "%s%s.", path_folder(beside, memory), stem));
}

/* "hero" for hero@walk.fbx; NULL if it is not named as a clip file. */
static const char *owner_stem(const char *path, arena *memory) {
    const char *stem = path_stem(path, memory);
    const char *mark = strrchr(stem, '@');
    return mark && mark > stem && mark[1] ? arena_text(memory, stem, (size_t)(mark - stem)) : NULL;
}

static bool is_json(const batch_file *file) {
    return path_has_extension(file->path, " json ");
}

/* The pointer lasts until the next job is added. */
static batch_job *add_job(planner *state, const char *source) {
    batch_job *job = ARENA_PUSH(&state->call->memory, state->jobs.items, state->jobs.count);
    job->source = source;
    job->log = (report){.memory = program_arena(), .file = source};
    job->thread_count = state->flag_thread_count;
    return job;
}

static void place_output(planner *state, const batch_file *file, const char *asked,
                         batch_job *job) {
    arena *memory = &state->call->memory;
    const char *name = asked ? path_file_name(asked)
                             : arena_format(memory, "%s.marrow", path_stem(file->path, memory));
    job->output = asked;
    if (state->output_folder)
        job->output = path_join(state->output_folder,
                                arena_format(memory, "%s%s", file->subfolder, name), memory);
    if (job->output)
        return;
    state->jobs.lacking_output_count++;
    report_add(&job->log, REPORT_ERROR, "nothing says where it goes; name a folder with -o%s",
               job->is_recipe ? ", or give the recipe an \"output\"" : "");
}

static void claim(planner *state, json_t *table, json_t *paths, const char *recipe_path) {
    size_t count = json_is_array(paths) ? json_array_size(paths) : 1;
    for (size_t i = 0; i < count; i++) {
        const char *path =
            json_string_value(json_is_array(paths) ? json_array_get(paths, i) : paths);
        if (path)
            json_object_set_new_nocheck(table, file_key(state, path),
                                        json_string_nocheck(recipe_path));
    }
}

static void plan_recipe(planner *state, const batch_file *file) {
    arena *memory = &state->call->memory;
    report log = {.memory = program_arena(), .file = file->path};
    json_t *document = recipe_file_load(file->path, NULL, &log);
    if (document && !file->is_named && !recipe_has_any_key(document)) {
        report_note(&state->call->log, "%s: is passed over, as it has no key of a recipe",
                    file->path);
        json_decref(document);
        report_free(&log);
        return;
    }
    batch_job *job = add_job(state, file->path);
    job->is_recipe = true;
    job->log = log;
    recipe plan;
    if (document && recipe_read(document, memory, &plan, &job->log) &&
        recipe_check_sources(&plan, &job->log)) {
        job->thread_count = job->thread_count ? job->thread_count : plan.thread_count;
        place_output(state, file, plan.output, job);
    } else {
        json_object_set_new_nocheck(state->recipe_stems,
                                    stem_key(state, file->path, path_stem(file->path, memory)),
                                    json_string_nocheck(file->path));
    }
    /* A faulty recipe claims its files too, or they would be baked without its options. */
    claim(state, state->models, json_object_get(document, "model"), file->path);
    claim(state, state->clip_files, json_object_get(document, "clip_files"), file->path);
    claim(state, state->characters, json_object_get(document, "characters"), file->path);
    json_decref(document);
}

static void plan_model(planner *state, const batch_file *file) {
    const char *key = file_key(state, file->path);
    const char *stem = stem_key(state, file->path, path_stem(file->path, &state->call->memory));
    json_t *recipe_path = json_object_get(state->models, key);
    if (!recipe_path && !json_object_get(state->characters, key))
        recipe_path = json_object_get(state->clip_files, key);
    if (!recipe_path)
        recipe_path = json_object_get(state->recipe_stems, stem);
    if (recipe_path) {
        if (!json_object_get(state->owners, stem))
            json_object_set_nocheck(state->owners, stem, recipe_path);
        return;
    }
    json_object_set_new_nocheck(state->owners, stem, json_integer(state->jobs.count));
    place_output(state, file, NULL, add_job(state, file->path));
}

static void plan_clip_file(planner *state, const batch_file *file, const char *stem) {
    arena *memory = &state->call->memory;
    const char *key = stem_key(state, file->path, stem);
    const char *own_key = file_key(state, file->path);
    json_t *owner = json_object_get(state->owners, key);
    if (json_is_integer(owner)) {
        recipe_list *list = &state->jobs.items[json_integer_value(owner)].clip_files;
        *ARENA_PUSH(memory, list->items, list->count) = file->path;
    } else if (json_object_get(state->clip_files, own_key) ||
               json_object_get(state->models, own_key) ||
               json_object_get(state->recipe_stems, key)) {
        return;
    } else if (owner) {
        report_warn(&state->call->log,
                    "%s: is in no bake, as %s bakes its model; add it to \"clip_files\" there",
                    file->path, json_string_value(owner));
    } else {
        report_add(&add_job(state, file->path)->log, REPORT_ERROR,
                   "is named as a clip of \"%s\", but the batch has no such model beside it; add "
                   "that, rename this file, or name it in a recipe",
                   stem);
    }
}

static void refuse_shared_outputs(planner *state) {
    arena *memory = &state->call->memory;
    json_t *writers = json_object();
    for (uint32_t i = 0; i < state->jobs.count; i++) {
        batch_job *job = &state->jobs.items[i];
        if (!job->output)
            continue;
        const char *key = folded(path_identity(job->output, memory), memory);
        json_t *first = json_object_get(writers, key);
        if (!first) {
            json_object_set_new_nocheck(writers, key, json_integer(i));
            continue;
        }
        batch_job *pair[] = {&state->jobs.items[json_integer_value(first)], job};
        for (int k = 0; k < 2; k++)
            report_add(&pair[k]->log, REPORT_ERROR,
                       "it and %s would both write %s, so neither does; rename one of them",
                       pair[!k]->source, pair[k]->output);
    }
    json_decref(writers);
}

static uint32_t read_flag_thread_count(arena *memory) {
    json_t *document = json_object();
    flags_apply(document, memory);
    uint32_t count = (uint32_t)json_integer_value(json_object_get(document, "threads"));
    json_decref(document);
    return count;
}

batch_jobs batch_plan(cli *call, batch_files files, const char *output_folder) {
    planner state = {.call = call,
                     .output_folder = output_folder,
                     .flag_thread_count = read_flag_thread_count(&call->memory),
                     .clip_files = json_object(),
                     .models = json_object(),
                     .characters = json_object(),
                     .recipe_stems = json_object(),
                     .owners = json_object()};
    const batch_file *end = files.count ? files.items + files.count : files.items;
    for (const batch_file *file = files.items; file != end; file++)
        if (file->fault)
            report_add(&add_job(&state, file->path)->log, REPORT_ERROR, "%s", file->fault);
        else if (is_json(file))
            plan_recipe(&state, file);
    for (const batch_file *file = files.items; file != end; file++)
        if (!file->fault && !is_json(file) && !owner_stem(file->path, &call->memory))
            plan_model(&state, file);
    for (const batch_file *file = files.items; file != end; file++) {
        const char *stem = owner_stem(file->path, &call->memory);
        if (!file->fault && !is_json(file) && stem)
            plan_clip_file(&state, file, stem);
    }
    refuse_shared_outputs(&state);
    for (uint32_t i = 0; i < state.jobs.count; i++)
        if (report_find(&state.jobs.items[i].log, REPORT_ERROR, ""))
            state.jobs.items[i].status = BATCH_FAILED;
    json_decref(state.models);
    json_decref(state.clip_files);
    json_decref(state.characters);
    json_decref(state.recipe_stems);
    json_decref(state.owners);
    return state.jobs;
}
