/* Finds the clips that each blend space names, and has them measured. */
#include "tools/recipe/playback.h"

bool pass_blend_spaces(const recipe *plan, scene *source, report *log) {
    arena *memory = &source->memory;
    for (uint32_t i = 0; i < plan->blend_space_count; i++) {
        const recipe_blend_space *space = &plan->blend_spaces[i];
        blend_space_request request = space->request;
        request.points =
            arena_copy(memory, request.points, request.point_count, sizeof *request.points);
        const char *place = arena_format(memory, "blend space \"%s\"", request.name);
        for (uint32_t k = 0; k < request.point_count; k++)
            if (!known_require(KNOWN_NAMES(source->clips, source->clip_count), space->clip_names[k],
                               place, "clip", &request.points[k].clip, log))
                return false;
        if (!blend_space_add(&request, source, log))
            return false;
    }
    return true;
}
