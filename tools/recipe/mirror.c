/* Adds the other-handed clips that the recipe asks for, after all the others. */
#include "tools/retarget/mirror.h"
#include "tools/recipe/passes.h"

bool pass_mirror(const clip_origins *origins, const mapped_rig *rig, scene *source, report *log) {
    rig_symmetry symmetry = {0};
    uint32_t clip_count = source->clip_count;
    for (uint32_t i = 0; i < clip_count; i++) {
        const char *name = origins->entries[i]->mirrored_name;
        if (!name)
            continue;
        if (known_find(KNOWN_NAMES(source->clips, source->clip_count), name) != SCENE_NONE)
            return report_fail(
                log,
                "the mirror of clip \"%s\" would be \"%s\", and another clip has that "
                "name; choose one with --mirror CLIP=NAME",
                source->clips[i].name, name);
        if (!symmetry.twins && !symmetry_find(rig, &source->memory, &symmetry, log))
            return false;
        scene_clip mirrored = mirror_clip(&symmetry, &source->clips[i], &source->memory);
        mirrored.name = arena_format(&source->memory, "%s", name);
        *ARENA_PUSH(&source->memory, source->clips, source->clip_count) = mirrored;
    }
    return true;
}
