/* Turns a model file and its clip files into one scene. */
#ifndef TOOLS_IMPORT_IMPORT_H
#define TOOLS_IMPORT_IMPORT_H

#include "tools/base/report.h"
#include "tools/import/budget.h"
#include "tools/scene/scene.h"

/* Reads `paths[0]` as the model and binds the clips of the other paths to it by node name.
 * The result has passed scene_check and scene_tidy. It is on the heap of `log`; free it with
 * scene_free, after a failure too. */
bool import_sources(const char *const *paths, uint32_t path_count, const import_options *options,
                    scene *result, report *log);

/* Adds the clips of clip file `index`, counted from 0, to the model. It may take their memory. */
typedef struct clip_binder {
    bool (*bind)(void *context, scene *model, scene *clips, uint32_t index, report *log);
    void *context;
} clip_binder;

/* Like import_sources, with another way to bind. */
bool import_and_bind(const char *const *paths, uint32_t path_count, const import_options *options,
                     clip_binder binder, scene *result, report *log);

/* The nodes and meshes of one file, checked but not tidy. Free it as above. */
bool import_without_clips(const char *path, const import_options *options, scene *result,
                          report *log);

/* Like import_sources, for the next of a budget's files alone. */
bool import_next(clip_budget *budget, const import_options *options, scene *result, report *log);

#endif
