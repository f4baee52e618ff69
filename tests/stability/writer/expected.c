#include "tests/stability/writer/expected.h"

#include "tools/scene/evaluate.h"
#include "tools/system/program_heap.h"

#define TRIANGLES_PER_MESH 3

typedef struct writer {
    FILE *to;
    const scene *source;
    scene_pose pose;
    bool has_exact_normals;
    arena memory;
} writer;

static void put_numbers(FILE *to, const double *numbers, int count, int digits) {
    for (int i = 0; i < count; i++)
        fprintf(to, " %.*g", digits, numbers[i]);
}

static void put_floats(FILE *to, const float *numbers, int count) {
    for (int i = 0; i < count; i++)
        fprintf(to, " %.7g", numbers[i]);
}

static void put_mask(FILE *to, const scene *source, const scene_mask *mask) {
    for (uint32_t i = 0; i < source->node_count; i++)
        if (source->nodes[i].is_socket)
            fprintf(to, "mask_joint %s %s %g\n", mask->name, source->nodes[i].name,
                    mask->node_weights[i]);
    for (uint32_t i = 0; i < source->morph_count; i++)
        fprintf(to, "mask_morph %s %s %g\n", mask->name, source->morphs[i].name,
                mask->morph_weights[i]);
}

void expected_write_contents(FILE *to, const scene *source) {
    for (uint32_t i = 0; i < source->material_count; i++) {
        const scene_material *material = &source->materials[i];
        bool is_masked = material->alpha_mode == SCENE_ALPHA_MASK;
        fprintf(to, "material %u %s", i, material->name);
        put_numbers(to, material->base_color, 4, 7);
        fprintf(to, " %u %d %g %d\n", material->textures[SCENE_MAP_BASE_COLOR],
                (int)material->alpha_mode, is_masked ? material->alpha_cutoff : 0,
                material->is_double_sided);
    }
    for (uint32_t i = 0; i < source->texture_count; i++) {
        const scene_texture *texture = &source->textures[i];
        fprintf(to, "texture %u %s %zu", i, texture->path, texture->size_bytes);
        for (size_t k = 0; k < texture->size_bytes; k++)
            fprintf(to, " %u", texture->bytes[k]);
        fputc('\n', to);
    }
    for (uint32_t i = 0; i < source->mask_count; i++)
        put_mask(to, source, &source->masks[i]);
}

static void put_triangle(FILE *to, const scene_mesh *mesh, const scene_corner *corners,
                         uint32_t triangle, bool has_attributes) {
    fprintf(to, "triangle %s %u %d\n", mesh->name, mesh->triangle_materials[triangle],
            has_attributes);
    for (uint32_t i = 3 * triangle; i < 3 * triangle + 3; i++) {
        put_numbers(to, corners[i].position.at, 3, 8);
        put_numbers(to, corners[i].normal.at, 3, 3);
        put_numbers(to, corners[i].tangent.at, 3, 3);
        put_numbers(to, &corners[i].handedness, 1, 1);
        for (uint32_t set = 0; has_attributes && set < mesh->uv_set_count; set++)
            put_floats(to, mesh->uvs[set][i], 2);
        for (uint32_t set = 0; has_attributes && set < mesh->color_set_count; set++)
            put_floats(to, mesh->colors[set][i], 4);
        fputc('\n', to);
    }
}

/* The triangle with the corner that a shape moves furthest. */
static uint32_t most_moved(const scene_mesh *mesh, const scene_shape *shape) {
    uint32_t best = 0;
    double furthest = 0;
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++)
        for (uint32_t i = 0; i < shape->point_count; i++) {
            double length = vec3d_length(shape->position_deltas[i]);
            if (shape->points[i] == mesh->corner_points[corner] && length > furthest) {
                furthest = length;
                best = corner / 3;
            }
        }
    return best;
}

/* A few triangles, which differ with `variation`; and a box and a mean, which take in them all. */
static void put_mesh(writer *state, const scene_mesh *mesh, uint32_t variation, bool is_rest) {
    uint32_t corner_count = 3 * mesh->triangle_count;
    scene_corner *corners = ARENA_NEW(&state->memory, scene_corner, corner_count);
    scene_skin_corners(&state->pose, mesh, state->has_exact_normals, corners);
    box bounds = BOX_EMPTY;
    vec3d mean = {{0, 0, 0}};
    for (uint32_t i = 0; i < corner_count; i++) {
        box_include(&bounds, corners[i].position);
        mean = vec3d_add_scaled(mean, corners[i].position, 1.0 / corner_count);
    }
    fprintf(state->to, "mesh %s %u", mesh->name, mesh->triangle_count);
    put_numbers(state->to, bounds.min.at, 3, 8);
    put_numbers(state->to, bounds.max.at, 3, 8);
    put_numbers(state->to, mean.at, 3, 8);
    fputc('\n', state->to);

    for (uint32_t i = 0; i < TRIANGLES_PER_MESH; i++) {
        uint32_t triangle = i * mesh->triangle_count / TRIANGLES_PER_MESH + 37 * variation;
        put_triangle(state->to, mesh, corners, triangle % mesh->triangle_count, is_rest);
    }
    for (const scene_shape *shape = mesh->shapes; shape < mesh->shapes + mesh->shape_count; shape++)
        if (state->pose.morph_weights[shape->morph] != 0)
            put_triangle(state->to, mesh, corners, most_moved(mesh, shape), false);
}

static void put_pose(writer *state, const scene_clip *clip, uint32_t frame) {
    const scene *source = state->source;
    scene_pose_set_frame(&state->pose, clip, frame);
    if (clip)
        fprintf(state->to, "\npose %s %.9g\n", clip->name, scene_frame_seconds(clip, frame));
    else
        fputs("\nrest\n", state->to);
    if (clip && clip->root_samples) {
        fputs("motion", state->to);
        put_numbers(state->to, clip->root_samples[frame].translation.at, 3, 8);
        fprintf(state->to, " %.8g\n", clip->root_samples[frame].yaw_radians);
    }
    for (uint32_t i = 0; i < source->node_count; i++) {
        if (!source->nodes[i].is_socket)
            continue;
        fprintf(state->to, "socket %s", source->nodes[i].name);
        for (int row = 0; row < 3; row++)
            put_numbers(state->to, state->pose.worlds[i].rows[row], 4, 8);
        fputc('\n', state->to);
    }
    for (uint32_t i = 0; i < source->mesh_count; i++)
        put_mesh(state, &source->meshes[i], frame, !clip);
}

static void put_clip(writer *state, const scene_clip *clip) {
    fprintf(state->to, "\nclip %s %.9g %u %d %d %d %u", clip->name, clip->duration_seconds,
            clip->frame_count, clip->loops, clip->root_samples != NULL, clip->reference != NULL,
            clip->event_count);
    for (uint32_t i = 0; i < clip->event_count; i++)
        fprintf(state->to, " %s %.9g", clip->events[i].name, clip->events[i].time_seconds);
    fputc('\n', state->to);
    /* In the ranger's idle, the second of these is a blink. */
    uint32_t last = clip->frame_count - 1;
    if (last > 0) {
        put_pose(state, clip, last / 3);
        put_pose(state, clip, last * 3 / 4);
    }
    put_pose(state, clip, last);
}

void expected_write_poses(FILE *to, const scene *source, const bake_options *options,
                          bool has_exact_normals) {
    writer state = {.memory = program_arena(),
                    .to = to,
                    .source = source,
                    .has_exact_normals = has_exact_normals};
    state.pose = scene_pose_create(source, &state.memory);
    fprintf(to, "space %g %d %d\n", scene_meters_per_unit(source), source->space.z_up,
            source->space.left_handed);
    fprintf(to, "tolerance_meters %g\n", options->tolerance_meters);
    put_pose(&state, NULL, 0);
    for (uint32_t i = 0; i < source->clip_count; i++)
        put_clip(&state, &source->clips[i]);
    fputs("\nend\n", to);
    arena_free(&state.memory);
}
