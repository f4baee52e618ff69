#include "tools/baker/pipeline.h"

#include "tools/bake/library/library.h"
#include "tools/base/path.h"
#include "tools/base/runtime_internals.h"
#include "tools/recipe/textures.h"
#include "tools/scene/lod/groups.h"

#include <string.h>

typedef struct pipeline {
    const mw_bake_options *options;
    arena *memory;
    recipe plan;
    bake_outcome outcome;
} pipeline;

static void show_progress(void *context, mw_bake_stage stage, double fraction) {
    const pipeline *run = context;
    const report *log = &run->outcome.log;
    mw_bake_progress progress = {stage, (float)fraction, log->messages, log->message_count};
    if (run->options->on_progress)
        run->options->on_progress(run->options->context, &progress);
}

static json_t *load_recipe(pipeline *run, arena *scratch) {
    const char *path = run->options->recipe_path;
    const char *json = run->options->recipe_json ? run->options->recipe_json : "{}";
    report *log = &run->outcome.log;
    byte_span text = {(const uint8_t *)json, strlen(json)};
    mw_error error;
    if (path && !run->options->recipe_json &&
        !inputs_read(&run->outcome.files, path, RECIPE_MAX_BYTES, &text, scratch, &error)) {
        report_add(log, REPORT_ERROR, "%s", error.message);
        return NULL;
    }
    log->file = path ? path : "the recipe";
    json_t *document = recipe_parse(text, path ? path : "", scratch, log);
    log->file = path;
    return document;
}

/* Notes rather than warnings, since one recipe may serve many kinds of bake. */
static void note_idle_options(const recipe *plan, report *log) {
    if (plan->takes_clip_lengths && !plan->characters.count)
        report_note(log, "bone lengths are a choice only for a clip library");
    if (json_is_true(plan->retarget) && !plan->clip_files.count)
        report_note(log, "only clip files are retargeted, and there are none");
    bool has_root_motion = false;
    for (uint32_t i = 0; i < plan->clip_count; i++)
        has_root_motion |= plan->clips[i].root_parts != 0;
    if (plan->root_joint && !has_root_motion)
        report_note(log, "a root joint is named, but no clip has root motion; ask for it with "
                         "--root-motion CLIP");
}

static void prefer_list(recipe_list *list, const char *const *paths, uint32_t count,
                        arena *memory) {
    if (count)
        *list = (recipe_list){count, arena_copy(memory, paths, count, sizeof *paths)};
}

static bool make_plan(pipeline *run) {
    const mw_bake_options *options = run->options;
    recipe *plan = &run->plan;
    arena scratch = arena_beside(run->memory);
    json_t *document = load_recipe(run, &scratch);
    bool ok = document &&
              recipe_load_rig_map(document, &run->outcome.files, &scratch, &run->outcome.log) &&
              recipe_read(document, run->memory, plan, &run->outcome.log);
    arena_free(&scratch);
    if (!ok)
        return false;
    plan->model = options->model ? options->model : plan->model;
    plan->output = options->output ? options->output : plan->output;
    plan->thread_count = options->thread_count ? options->thread_count : plan->thread_count;
    prefer_list(&plan->clip_files, options->clip_files, options->clip_file_count, run->memory);
    prefer_list(&plan->characters, options->characters, options->character_count, run->memory);
    plan->source_models = options->clip_file_count ? options->source_models : NULL;
    plan->reading.files = &run->outcome.files;
    plan->reading.isolates_assimp = options->flags & MW_BAKE_FORK_FOR_ASSIMP;
    plan->baking.keeps_rates = plan->reading.frames_per_second > 0;
    plan->baking.progress = show_progress;
    plan->baking.progress_context = run;
    note_idle_options(plan, &run->outcome.log);
    return recipe_check_sources(plan, &run->outcome.log);
}

static void destroy_pool(void *pool) {
    mw_pool_destroy(pool);
}

/* Only after importing, which may fork. If the system refuses threads, the bake is only slower. */
static void start_workers(pipeline *run) {
    uint32_t thread_count = run->plan.thread_count ? run->plan.thread_count : mw_cpu_count();
    if (thread_count == 1)
        return;
    void **held = arena_hold(run->memory, destroy_pool);
    mw_pool_options options = {.struct_size = sizeof options,
                               .worker_count = MW_POOL_WORKERS(thread_count - 1),
                               .allocator = run->options->allocator};
    if (mw_pool_create(&options, &run->plan.baking.pool, NULL) == MW_ERROR_MEMORY)
        arena_give_up(run->memory);
    *held = run->plan.baking.pool;
}

static bool bake_character(pipeline *run) {
    const recipe *plan = &run->plan;
    bake_outcome *outcome = &run->outcome;
    scene source;
    if (!recipe_prepare(plan, &source, &outcome->log))
        return false;
    outcome->log.file = plan->model;
    if (plan->textures == RECIPE_TEXTURES_EMBED &&
        !textures_embed(&source, &outcome->files, plan->model, &outcome->log))
        return false;
    const char *output = plan->output ? plan->output : path_stem(plan->model, run->memory);
    if (plan->textures == RECIPE_TEXTURES_EXTRACT)
        outcome->image_count = textures_extract(&source, output, &outcome->images);
    scene_number_meshes(&source, &outcome->mesh_count, run->memory);
    outcome->clip_count = source.clip_count;
    start_workers(run);
    return bake_scene(&source, &plan->baking, run->memory, &outcome->file, &outcome->log);
}

static bool bake_library(pipeline *run) {
    const recipe *plan = &run->plan;
    bake_outcome *outcome = &run->outcome;
    library_characters cast = {plan->characters.count,
                               ARENA_NEW(run->memory, scene, plan->characters.count),
                               plan->characters.items, plan->takes_clip_lengths};
    if (plan->mask_count || plan->baking.lod_count > 1 || plan->textures)
        report_warn(&outcome->log, "a clip library holds no masks, LODs or textures; ask for them "
                                   "when baking each character");
    if (!recipe_prepare_characters(plan, cast.scenes, &outcome->log))
        return false;
    outcome->clip_count = cast.scenes[0].clip_count;
    start_workers(run);
    return library_bake(&cast, &plan->baking, run->memory, &outcome->file, &outcome->log);
}

bake_outcome pipeline_run(const mw_bake_options *options, arena *memory) {
    pipeline run = {.options = options,
                    .memory = memory,
                    .outcome = {.log = report_create(arena_beside(memory)),
                                .files = {.memory = arena_beside(memory),
                                          .read_file = options->read_file,
                                          .context = options->context}}};
    show_progress(&run, MW_BAKE_READING, 0);
    if (!make_plan(&run) || !(run.plan.characters.count ? bake_library : bake_character)(&run))
        run.outcome = (bake_outcome){.log = run.outcome.log, .files = run.outcome.files};
    return run.outcome;
}
