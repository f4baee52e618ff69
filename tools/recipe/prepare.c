/* From the files that a recipe names to scenes that are ready to bake. */
#include "tools/recipe/passes.h"

#include "tools/import/common/text.h"
#include "tools/scene/binding/bind.h"
#include "tools/scene/check.h"
#include "tools/scene/tidy/tidy.h"

static bool apply(const recipe *plan, const scene *on_frames, scene *source, report *log) {
    /* Masks come before morphs are dropped, so that a recipe still bakes without its morphs. */
    if (!pass_meshes(plan, source, log) || !pass_sockets(plan, source, log) ||
        !pass_masks(plan, source, log))
        return false;
    pass_deformers(plan, source);
    pass_space(plan, source);
    clip_origins origins;
    return pass_clips(plan, source, &origins, log) && pass_events(&origins, source, log) &&
           pass_root_motion(plan, &origins, on_frames, source, log) &&
           pass_additive(&origins, source, log) && scene_check(source, log);
}

bool recipe_apply(const recipe *plan, scene *source, report *log) {
    return apply(plan, NULL, source, log);
}

/* Fills `count` scenes. */
typedef bool importer(const recipe *plan, const import_options *options, scene *results,
                      uint32_t count, report *log);

static bool import_model(const recipe *plan, const import_options *options, scene *result,
                         uint32_t count, report *log) {
    (void)count;
    arena scratch = arena_beside(&log->memory);
    const char **paths = ARENA_NEW(&scratch, const char *, plan->clip_files.count + 1);
    paths[0] = plan->model;
    for (uint32_t i = 0; i < plan->clip_files.count; i++)
        paths[i + 1] = plan->clip_files.items[i];
    bool ok = import_sources(paths, plan->clip_files.count + 1, options, result, log);
    arena_free(&scratch);
    return ok;
}

/* Tidying gave weights to meshes that only follow their node, and binding would miss those nodes as
 * if they were joints. */
static bool bind_to_tidy(scene *character, const scene *clips, const char *path, report *log) {
    scene_mesh *meshes = character->meshes;
    character->meshes =
        arena_copy(&character->memory, meshes, character->mesh_count, sizeof *meshes);
    for (uint32_t i = 0; i < character->mesh_count; i++)
        if (meshes[i].binding_count == 1 && meshes[i].bindings[0].node == meshes[i].node)
            character->meshes[i].first_influence = NULL;
    uint32_t node_count = character->node_count;
    bool ok = scene_bind_clips(character, clips, path, log);
    character->meshes = meshes;
    if (ok && character->node_count != node_count)
        return report_fail(log, "gives a joint another parent under an uneven scale, which needs a "
                                "joint that a library cannot add; bake it into the character, or "
                                "export it from the character's rig");
    return ok;
}

static bool bind_to_characters(const recipe *plan, const import_options *options,
                               clip_budget *budget, scene *characters, uint32_t count,
                               report *log) {
    const char *path = *budget->paths;
    scene clips;
    bool ok = import_next(budget, options, &clips, log);
    for (uint32_t i = 0; ok && i < count; i++) {
        log->file = arena_format(&log->memory, "%s on %s", path, plan->characters.items[i]);
        ok = bind_to_tidy(&characters[i], &clips, path, log);
    }
    scene_free(&clips);
    return ok;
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

static bool import_characters(const recipe *plan, const import_options *options, scene *results,
                              uint32_t count, report *log) {
    for (uint32_t i = 0; i < count; i++) {
        if (!import_sources(&plan->characters.items[i], 1, options, &results[i], log))
            return false;
        results[i].clips = NULL;
        results[i].clip_count = 0;
    }
    clip_budget budget = {
        .paths = plan->clip_files.items, .path_count = plan->clip_files.count, .copy_count = count};
    while (budget.path_count)
        if (!bind_to_characters(plan, options, &budget, results, count, log))
            return false;
    for (uint32_t i = 0; i < count; i++) {
        log->file = plan->characters.items[i];
        tidy_clips(options, &results[i], log);
    }
    return true;
}

static bool prepare(const recipe *plan, bool is_library, const scene *on_frames, scene *results,
                    report *log) {
    importer *import = is_library ? import_characters : import_model;
    const char *const *paths = is_library ? plan->characters.items : &plan->model;
    uint32_t count = is_library ? plan->characters.count : 1;
    const char *outer_file = log->file;
    import_options reading = plan->reading;
    reading.samples_between_frames = on_frames != NULL;
    reading.tolerance_meters = plan->baking.tolerance_meters;
    for (uint32_t i = 0; i < count; i++)
        results[i] = scene_create(arena_beside(&log->memory));
    bool ok = import(plan, &reading, results, count, log);
    for (uint32_t i = 0; ok && i < count; i++) {
        log->file = paths[i];
        if (results[i].clip_count != results[0].clip_count)
            ok = report_fail(log, "it can play %u of the clips, and %s %u; bake a library for each",
                             results[i].clip_count, paths[0], results[0].clip_count);
    }
    for (uint32_t i = 0; ok && i < count; i++) {
        log->file = paths[i];
        ok = apply(plan, on_frames ? &on_frames[i] : NULL, &results[i], log);
    }
    log->file = outer_file;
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
