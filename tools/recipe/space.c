/* Converts the scene to the engine's units and axes. */
#include "tools/scene/space.h"
#include "tools/recipe/passes.h"

/* Tangents stay, so a normal map's green still points up its image. */
static void flip_uvs(scene *source) {
    for (scene_mesh *mesh = source->meshes; mesh < source->meshes + source->mesh_count; mesh++)
        for (uint32_t set = 0; set < mesh->uv_set_count; set++) {
            /* Instances may share their arrays. */
            size_t count = (size_t)mesh->triangle_count * 3;
            mesh->uvs[set] = arena_copy(&source->memory, mesh->uvs[set], count, sizeof(float[2]));
            for (size_t corner = 0; corner < count; corner++)
                mesh->uvs[set][corner][1] = 1 - mesh->uvs[set][corner][1];
        }
    for (uint32_t i = 0; i < source->material_count * SCENE_MAP_COUNT; i++) {
        double(*rows)[3] =
            source->materials[i / SCENE_MAP_COUNT].uses[i % SCENE_MAP_COUNT].transform;
        rows[0][2] += rows[0][1];
        rows[1][2] = 1 - rows[1][1] - rows[1][2];
        rows[0][1] = 0 - rows[0][1];
        rows[1][0] = 0 - rows[1][0];
    }
}

void pass_space(const recipe *plan, scene *source) {
    source->space = plan->space;
    scene_scale_lengths(source, 1 / scene_meters_per_unit(source));
    /* The mirror reverses the corners, so cross(b - a, c - a) still points out of the surface.
     * Seen with left-handed axes, that is a clockwise triangle. */
    if (plan->space.left_handed)
        scene_mirror(source, 2);
    if (plan->space.quarter_turns)
        scene_turn_roots(
            source, quatd_from_axis_angle(vec3d_make(0, 1, 0), plan->space.quarter_turns * PI / 2));
    if (plan->space.z_up)
        scene_turn_roots(source, quatd_from_axis_angle(vec3d_make(1, 0, 0), PI / 2));
    if (plan->space.uv_from_top)
        flip_uvs(source);
}
