#include "tools/recipe/clip_files.h"

#include "tools/base/path.h"
#include "tools/base/suggest.h"
#include "tools/retarget/retarget.h"
#include "tools/scene/binding/bind.h"

/* Legs that differ by more than this leave a character that is bound by name visibly off. */
#define NOTABLE_SIZE 1.1

bool clip_binding_find_body(clip_binding *binding, const scene *model, uint32_t index,
                            report *log) {
    mapped_rig *rig = &binding->rigs[index];
    if (rig->source && rig->tree.count == model->node_count)
        return true;
    const char *outer_file = log->file;
    log->file = binding->model_paths[index];
    bool ok = rig_map_apply(&binding->map, model, log->file, binding->memory, rig, log);
    log->file = outer_file;
    return ok;
}

/* Tidying gave weights to meshes that only follow their node, and binding would miss those nodes as
 * if they were joints. */
bool clip_binding_bind_to_character(scene *character, const scene *clips, const char *path,
                                    report *log) {
    scene_mesh *meshes = character->meshes;
    character->meshes =
        arena_copy(&character->memory, meshes, character->mesh_count, sizeof *meshes);
    for (uint32_t i = 0; i < character->mesh_count; i++)
        if (scene_mesh_is_rigid(&meshes[i]))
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

static bool bind_by_name(const clip_binding *binding, scene *models, const scene *clips,
                         const char *path, report *log) {
    if (!binding->plan->characters.count)
        return scene_bind_clips(models, clips, path, log);
    for (uint32_t i = 0; i < binding->model_count; i++) {
        log->file = arena_format(&log->memory, "%s on %s", path, binding->model_paths[i]);
        if (!clip_binding_bind_to_character(&models[i], clips, path, log))
            return false;
    }
    return true;
}

/* ---- The source ---- */

/* A clip file is read without its meshes, which tell where its soles are. It can do without. */
static void add_own_meshes(const clip_binding *binding, const char *path, scene *clips) {
    report unheard = report_create(arena_beside(binding->memory));
    scene whole;
    if (import_without_clips(path, binding->options, &whole, &unheard) &&
        whole.node_count == clips->node_count) {
        clips->meshes = whole.meshes;
        clips->mesh_count = whole.mesh_count;
        arena_absorb(&clips->memory, &whole.memory);
    }
    scene_free(&whole);
    report_free(&unheard);
}

static bool put_on_source_model(clip_binding *binding, const char *model_path, const scene *clips,
                                foreign_file *file, report *log) {
    report unheard = report_create(arena_beside(binding->memory));
    mapped_rig own;
    bool ok = import_without_clips(model_path, binding->options, &file->source, &unheard) &&
              rig_map_apply(&binding->map, &file->source, model_path, binding->memory, &file->rig,
                            &unheard) &&
              rig_map_apply(&binding->map, clips, file->path, binding->memory, &own, &unheard);
    name_verdict names = ok ? judge_names(&file->rig, &own, binding->memory) : (name_verdict){0};
    if (names.fault && !names.is_one_rig)
        ok = report_fail(&unheard,
                         "it is not of the rig of its source model %s, since %s; name the "
                         "character that it was made on, or none",
                         model_path, names.fault);
    ok = ok && scene_bind_clips(&file->source, clips, file->path, &unheard);
    ok = ok || report_pass_on(&unheard, log);
    report_free(&unheard);
    return ok;
}

/* The file's memory goes to `keeper`. */
static bool prepare_source(clip_binding *binding, uint32_t index, scene *clips, foreign_file *file,
                           arena *keeper, report *log) {
    const char *model_path = recipe_source_model(binding->plan, index);
    bool ok = true;
    if (model_path) {
        ok = put_on_source_model(binding, model_path, clips, file, log);
        arena_absorb(keeper, &file->source.memory);
    } else {
        if (!clips->mesh_count)
            add_own_meshes(binding, file->path, clips);
        arena_absorb(keeper, &clips->memory);
        file->source = *clips;
    }
    return ok && rig_map_apply(&binding->map, &file->source, model_path ? model_path : file->path,
                               keeper, &file->rig, log);
}

static void add_outlines(const foreign_file *file, const scene *clips, scene *model, report *log) {
    uint32_t first = model->clip_count;
    scene_bind_weights(model, &file->source, file->path, log);
    for (uint32_t i = 0; i < file->source.clip_count; i++) {
        const scene_clip *take = &file->source.clips[i];
        foreign_take origin = {file, take, i};
        if (clips->clip_count != file->source.clip_count)
            origin.index = known_find(KNOWN_NAMES(clips->clips, clips->clip_count), take->name);
        scene_clip *outline = &model->clips[first + i];
        outline->foreign = arena_copy(&model->memory, &origin, 1, sizeof origin);
        outline->outlined_track_count = take->track_count;
        outline->has_curves = false; /* only its frames are retargeted */
    }
}

/* ---- The choice ---- */

/* Sets `*fault` to why binding by name would be wrong for one of the models, or to NULL. */
static bool find_fault(clip_binding *binding, const scene *models, const scene *clips,
                       const char *path, const char **fault, report *log) {
    arena scratch = arena_beside(binding->memory);
    mapped_rig rig;
    bool ok = rig_map_apply(&binding->map, clips, path, &scratch, &rig, log);
    *fault = NULL;
    for (uint32_t i = 0; ok && !*fault && i < binding->model_count; i++) {
        name_verdict names = {.size = 1};
        ok = clip_binding_find_body(binding, &models[i], i, log);
        if (ok)
            names = judge_names(&binding->rigs[i], &rig, &scratch);
        if (names.fault)
            *fault = arena_format(binding->memory, "%s", names.fault);
        else if (i == 0 && fabs(log2(names.size)) > log2(NOTABLE_SIZE))
            report_note(log,
                        "is bound by name, though its legs are %.3g times as long as those of "
                        "%s; --retarget would fit it",
                        names.size, binding->model_paths[i]);
    }
    arena_free(&scratch);
    return ok;
}

bool clip_binding_add_file(clip_binding *binding, scene *models, scene *clips, uint32_t index,
                           report *log) {
    const char *path = binding->plan->clip_files.items[index];
    retarget_choice choice =
        clips->clip_count ? recipe_retarget_choice(binding->plan, index) : RETARGET_NEVER;
    const char *fault = NULL;
    log->file = path;
    if (choice == RETARGET_IF_NEEDED && !find_fault(binding, models, clips, path, &fault, log))
        return false;
    if (choice != RETARGET_ALWAYS && !fault) {
        if (recipe_source_model(binding->plan, index))
            report_note(log, "is bound by name, so its source model is not read");
        return bind_by_name(binding, models, clips, path, log);
    }
    foreign_file *file = ARENA_NEW(&models->memory, foreign_file, 1);
    file->path = path;
    if (!clip_binding_find_body(binding, models, 0, log) ||
        !prepare_source(binding, index, clips, file, &models->memory, log))
        return false;
    if (!retarget_check(&file->rig, binding->rigs, path_file_name(binding->model_paths[0]), log)) {
        if (fault)
            report_note(log, "it needs retargeting, since %s; --no-retarget would bind it by name",
                        fault);
        return false;
    }
    if (fault)
        report_note(log, "is retargeted, since %s; --no-retarget would bind it by name", fault);
    for (uint32_t i = 0; i < binding->model_count; i++)
        add_outlines(file, clips, &models[i], log);
    return true;
}
