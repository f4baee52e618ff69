/* From the files that a recipe names to scenes that are ready to bake. */
#include "tools/recipe/passes.h"

#include "tools/import/common/text.h"
#include "tools/recipe/clip_files.h"
#include "tools/recipe/playback.h"
#include "tools/recipe/springs.h"
#include "tools/scene/check.h"
#include "tools/scene/tidy/tidy.h"

/* ---- Applying the recipe ---- */

static bool needs_body(const recipe *plan, const scene *source) {
    bool needs = false;
    for (uint32_t i = 0; i < plan->clip_count; i++)
        needs |= plan->clips[i].mirrored_name != NULL;
    for (uint32_t i = 0; i < source->clip_count; i++)
        needs |= source->clips[i].foreign != NULL;
    return needs;
}

/* The passes in metres and Y up. The body is found before meshes are dropped, since they help. */
static bool choose_content(clip_binding *binding, uint32_t index, scene *source,
                           clip_origins *origins, report *log) {
    const recipe *plan = binding->plan;
    /* Masks come before morphs are dropped, so that a recipe still bakes without its morphs. */
    if ((needs_body(plan, source) && !clip_binding_find_body(binding, source, index, log)) ||
        !pass_meshes(plan, source, log) || !pass_sockets(plan, source, log) ||
        !pass_masks(plan, source, log) || !pass_springs(plan, source, log))
        return false;
    pass_deformers(plan, source);
    if (!pass_clips(plan, source, origins, log) || !pass_events(origins, source, log) ||
        !pass_reference_takes(origins, source, log))
        return false;
    if (index > 0)
        return pass_share_retargeted(binding->rigs, &binding->rigs[index], source, log);
    pass_retarget(binding->rigs, source, log);
    return true;
}

static bool apply(clip_binding *binding, const scene *on_frames, scene *sources, report *log) {
    const recipe *plan = binding->plan;
    clip_origins *origins = ARENA_NEW(binding->memory, clip_origins, binding->model_count);
    bool ok = true;
    for (uint32_t i = 0; ok && i < binding->model_count; i++) {
        log->file = binding->model_paths[i];
        ok = choose_content(binding, i, &sources[i], &origins[i], log);
    }
    for (uint32_t i = 0; ok && i < binding->model_count; i++) {
        scene *source = &sources[i];
        log->file = binding->model_paths[i];
        pass_space(plan, source);
        ok = pass_root_motion(plan, &origins[i], on_frames ? &on_frames[i] : NULL, source, log) &&
             pass_additive(&origins[i], source, log) &&
             pass_mirror(&origins[i], &binding->rigs[i], source, log) && scene_check(source, log) &&
             (on_frames || pass_blend_spaces(plan, source, log));
    }
    return ok;
}

static bool start_binding(const recipe *plan, const char *const *paths, uint32_t count,
                          arena *memory, clip_binding *binding, report *log) {
    *binding = (clip_binding){.plan = plan,
                              .model_count = count,
                              .model_paths = paths,
                              .rigs = ARENA_NEW(memory, mapped_rig, count),
                              .memory = memory};
    return rig_map_read(plan->rig_map, memory, &binding->map, log);
}

bool recipe_apply(const recipe *plan, scene *source, report *log) {
    const char *path = log->file;
    arena scratch = arena_beside(&log->memory);
    clip_binding binding;
    bool ok = start_binding(plan, &path, 1, &scratch, &binding, log) &&
              apply(&binding, NULL, source, log);
    arena_free(&scratch);
    return ok;
}

/* ---- Importing ---- */

static bool bind_clip_file(void *context, scene *model, scene *clips, uint32_t index, report *log) {
    return clip_binding_add_file(context, model, clips, index, log);
}

static bool import_model(clip_binding *binding, scene *result, report *log) {
    const recipe *plan = binding->plan;
    const char **paths = ARENA_NEW(binding->memory, const char *, plan->clip_files.count + 1);
    paths[0] = plan->model;
    for (uint32_t i = 0; i < plan->clip_files.count; i++)
        paths[i + 1] = plan->clip_files.items[i];
    return import_and_bind(paths, plan->clip_files.count + 1, binding->options,
                           (clip_binder){bind_clip_file, binding}, result, log);
}

/* Clips may now be named after paths, in any encoding, and two may have one name. */
static void tidy_clips(const import_options *options, scene *character, report *log) {
    for (uint32_t i = 0; i < character->clip_count; i++)
        if (!text_make_utf8(&character->clips[i].name, options->name_encoding, &character->memory))
            text_warn_of_encoding(character->clips[i].name, options->name_encoding, log);
    scene clips_alone = *character;
    clips_alone.mesh_count = 0;
    scene_tidy(&clips_alone, log);
    character->memory = clips_alone.memory;
}

static bool import_characters(clip_binding *binding, scene *results, report *log) {
    const recipe *plan = binding->plan;
    const char *const *paths = binding->model_paths;
    for (uint32_t i = 0; i < binding->model_count; i++) {
        if (!import_sources(&paths[i], 1, binding->options, &results[i], log))
            return false;
        results[i].clips = NULL;
        results[i].clip_count = 0;
    }
    clip_budget budget = {.paths = plan->clip_files.items,
                          .path_count = plan->clip_files.count,
                          .copy_count = binding->model_count};
    for (uint32_t i = 0; i < plan->clip_files.count; i++) {
        scene clips;
        bool ok = import_next(&budget, binding->options, &clips, log) &&
                  clip_binding_add_file(binding, results, &clips, i, log);
        scene_free(&clips);
        if (!ok)
            return false;
    }
    for (uint32_t i = 0; i < binding->model_count; i++) {
        log->file = paths[i];
        tidy_clips(binding->options, &results[i], log);
        if (results[i].clip_count != results[0].clip_count)
            return report_fail(log,
                               "it can play %u of the clips, and %s %u; bake a library for each",
                               results[i].clip_count, paths[0], results[0].clip_count);
    }
    return true;
}

static bool prepare(const recipe *plan, bool is_library, const scene *on_frames, scene *results,
                    report *log) {
    const char *const *paths = is_library ? plan->characters.items : &plan->model;
    uint32_t count = is_library ? plan->characters.count : 1;
    const char *outer_file = log->file;
    import_options reading = plan->reading;
    reading.samples_between_frames = on_frames != NULL;
    reading.tolerance_meters = plan->baking.tolerance_meters;
    for (uint32_t i = 0; i < count; i++)
        results[i] = scene_create(arena_beside(&log->memory));
    arena scratch = arena_beside(&log->memory);
    clip_binding binding;
    bool ok = start_binding(plan, paths, count, &scratch, &binding, log);
    binding.options = &reading;
    ok = ok && (is_library ? import_characters : import_model)(&binding, results, log) &&
         apply(&binding, on_frames, results, log);
    log->file = outer_file;
    ok = ok && rig_map_check_used(&binding.map, log);
    arena_free(&scratch);
    return ok;
}

bool recipe_prepare(const recipe *plan, scene *result, report *log) {
    return prepare(plan, false, NULL, result, log);
}

bool recipe_prepare_characters(const recipe *plan, scene *results, report *log) {
    return prepare(plan, true, NULL, results, log);
}

bool recipe_prepare_between_frames(const recipe *plan, const scene *on_frames, scene *results,
                                   report *log) {
    return prepare(plan, plan->characters.count > 0, on_frames, results, log);
}
