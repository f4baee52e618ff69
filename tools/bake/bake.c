#include "tools/bake/character.h"
#include "tools/bake/clips/clips.h"

#include <string.h>

bool bake_scene(const scene *source, const bake_options *options, arena *memory, baked_file *result,
                report *log) {
    character baked;
    bake_show_progress(options, MW_BAKE_MESHES, 0);
    if (!character_bake(source, options, memory, &baked, log))
        return false;
    baked.who.base_pose = clips_choose_base_pose(&baked.skeleton, memory);
    clips_write(&baked.skeleton, baked.who.base_pose, &baked.who, 1, baked.tolerance, options,
                baked.file, log);
    bake_show_progress(options, MW_BAKE_WRITING, 0);
    if (options->recipe)
        sections_append(baked.file, 0, MWF_RECIPE, options->recipe, strlen(options->recipe));
    return sections_write(baked.file, options->zstd_level, result, log);
}
