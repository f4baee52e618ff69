/* How each clip file reaches the model: by name, or as outlines that pass_retarget fills in once
 * the recipe has said which parts of them are wanted. */
#ifndef TOOLS_RECIPE_CLIP_FILES_H
#define TOOLS_RECIPE_CLIP_FILES_H

#include "tools/recipe/recipe.h"
#include "tools/retarget/body/rig_map.h"

/* A clip file that is to be retargeted. */
typedef struct foreign_file {
    const char *path;
    scene source; /* its clips, on the model that they were made for if that is known */
    mapped_rig rig;
} foreign_file;

typedef struct foreign_take {
    const foreign_file *file;
    const scene_clip *clip; /* one of the file's source's */
    uint32_t index;         /* in the file as it is on disk */
} foreign_take;

/* What one bake's clip files are bound with. */
typedef struct clip_binding {
    const recipe *plan;
    const import_options *options;
    rig_map map;
    uint32_t model_count; /* the model, or a library's characters */
    const char *const *model_paths;
    mapped_rig *rigs; /* per model; zero until it is needed */
    arena *memory;
} clip_binding;

/* The body of one of the models, which is found again if its nodes have changed. */
bool clip_binding_find_body(clip_binding *binding, const scene *model, uint32_t index, report *log);

/* Adds the clips of the recipe's clip file `index` to every model. It may leave `clips` empty. */
bool clip_binding_add_file(clip_binding *binding, scene *models, scene *clips, uint32_t index,
                           report *log);

/* scene_bind_clips for a library's character, which is tidy and cannot gain nodes. */
bool clip_binding_bind_to_character(scene *character, const scene *clips, const char *path,
                                    report *log);

#endif
