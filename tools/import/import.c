#include "tools/import/import.h"

#include "tools/import/assimp/read.h"
#include "tools/import/common/load.h"
#include "tools/import/fbx/read.h"
#include "tools/import/gltf/read.h"
#include "tools/scene/binding/bind.h"
#include "tools/scene/check.h"
#include "tools/scene/surface.h"
#include "tools/scene/tidy/tidy.h"

/* The one place that decides who reads what. NULL: the importer asked for cannot read this. */
static import_reader *choose_reader(const import_source *source) {
    if (source->options->importer == IMPORTER_FBX && !source_is_fbx(source))
        return NULL;
    if (source_is_fbx(source) && source->options->importer != IMPORTER_ASSIMP)
        return fbx_read;
    if (source->format == SOURCE_GLTF || source->format == SOURCE_GLB)
        return gltf_read;
    return assimp_read;
}

static bool read_file(const char *path, const import_options *options, bool wants_meshes,
                      scene *result, report *log) {
    import_source source = {.path = path, .options = options, .wants_meshes = wants_meshes};
    arena file_memory = arena_beside(&log->memory);
    log->file = path;
    bool ok = load_source(&source, &file_memory, log);
    if (ok) {
        import_reader *reader = choose_reader(&source);
        ok = reader ? reader(&source, result, log)
                    : report_fail(log, "is not an FBX file; leave out --importer fbx");
    }
    arena_free(&file_memory);
    if (ok)
        text_convert_names(result, options->name_encoding, log);
    return ok && scene_check(result, log);
}

/* Data that was zeroed on disk often still parses, and shows only as collapsed geometry. */
static bool check_not_degenerate(const scene *model, report *log) {
    bool has_triangles = false;
    bool has_area = false;
    for (uint32_t m = 0; m < model->mesh_count; m++) {
        const scene_mesh *mesh = &model->meshes[m];
        uint32_t collapsed = 0;
        for (uint32_t i = 0; i < mesh->triangle_count; i++)
            collapsed += vec3d_length(surface_measure(mesh, i, NULL).normal) == 0;
        has_triangles |= mesh->triangle_count > 0;
        has_area |= collapsed < mesh->triangle_count;
        if (collapsed > mesh->triangle_count / 2)
            report_warn(log,
                        "%u of the %u triangles of mesh '%s' have no area; check it for damage",
                        collapsed, mesh->triangle_count, mesh->name);
    }
    if (has_triangles && !has_area)
        return report_fail(log, "has only triangles without area, so it is zero-filled or damaged; "
                                "copy or export it again");
    return true;
}

static bool add_clip_file(clip_budget *budget, const import_options *options, clip_binder binder,
                          uint32_t index, scene *model, report *log) {
    const char *path = *budget->paths;
    scene clips = scene_create(arena_beside(&log->memory));
    uint32_t first = model->clip_count;
    bool ok = budget_read_next(budget, read_file, options, false, &clips, log) &&
              (binder.bind ? binder.bind(binder.context, model, &clips, index, log)
                           : scene_bind_clips(model, &clips, path, log));
    scene_free(&clips);
    /* A clip may now be named after the path, which is in whatever encoding the disk has. */
    for (uint32_t i = first; i < model->clip_count; i++)
        if (!text_make_utf8(&model->clips[i].name, options->name_encoding, &model->memory))
            text_warn_of_encoding(model->clips[i].name, options->name_encoding, log);
    return ok;
}

static bool import_all(clip_budget *budget, uint32_t path_count, const import_options *options,
                       clip_binder binder, scene *result, report *log) {
    if (!path_count)
        return report_fail(log, "no model was given; name one");
    if (options->name_encoding && !text_check_encoding(options->name_encoding, log))
        return false;
    const char *model_path = *budget->paths;
    if (!budget_read_next(budget, read_file, options, true, result, log) ||
        !check_not_degenerate(result, log))
        return false;
    for (uint32_t i = 1; i < path_count; i++)
        if (!add_clip_file(budget, options, binder, i - 1, result, log))
            return false;
    log->file = model_path;
    if (path_count > 1 && !scene_check(result, log))
        return false;
    scene_tidy(result, log);
    if (!result->mesh_count && !result->clip_count)
        return report_fail(log, "has no mesh and no animation; export it again with the character "
                                "selected");
    return true;
}

static bool import_files(clip_budget *budget, uint32_t path_count, const import_options *options,
                         clip_binder binder, scene *result, report *log) {
    const char *outer_file = log->file;
    *result = scene_create(arena_beside(&log->memory));
    bool ok = import_all(budget, path_count, options, binder, result, log);
    log->file = outer_file;
    return ok;
}

bool import_and_bind(const char *const *paths, uint32_t path_count, const import_options *options,
                     clip_binder binder, scene *result, report *log) {
    clip_budget budget = {.paths = paths, .path_count = path_count, .copy_count = 1};
    return import_files(&budget, path_count, options, binder, result, log);
}

bool import_sources(const char *const *paths, uint32_t path_count, const import_options *options,
                    scene *result, report *log) {
    return import_and_bind(paths, path_count, options, (clip_binder){0}, result, log);
}

bool import_without_clips(const char *path, const import_options *options, scene *result,
                          report *log) {
    const char *outer_file = log->file;
    import_options outlining = *options;
    outlining.may_outline = true;
    outlining.uncounted_samples = -1;
    *result = scene_create(arena_beside(&log->memory));
    bool ok = read_file(path, &outlining, true, result, log);
    result->clips = NULL;
    result->clip_count = 0;
    log->file = outer_file;
    return ok;
}

bool import_next(clip_budget *budget, const import_options *options, scene *result, report *log) {
    return import_files(budget, 1, options, (clip_binder){0}, result, log);
}
