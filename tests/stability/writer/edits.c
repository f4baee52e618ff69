#include "tests/stability/writer/edits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_kept(const scene *source, const scene_mesh *mesh, uint32_t point) {
    for (uint32_t i = mesh->first_influence[point]; i < mesh->first_influence[point + 1]; i++) {
        const scene_influence *influence = &mesh->influences[i];
        const char *joint = source->nodes[mesh->bindings[influence->binding].node].name;
        if (strcmp(joint, "forearm_r") == 0)
            return true;
    }
    for (uint32_t i = 0; i < mesh->shape_count; i++)
        for (uint32_t k = 0; k < mesh->shapes[i].point_count; k++)
            if (mesh->shapes[i].points[k] == point &&
                vec3d_length(mesh->shapes[i].position_deltas[k]) > 0.002)
                return true;
    return false;
}

static void move_triangle(scene_mesh *mesh, size_t from, size_t to) {
    memmove(&mesh->corner_points[3 * to], &mesh->corner_points[3 * from], sizeof(uint32_t[3]));
    if (mesh->corner_wedges)
        memmove(&mesh->corner_wedges[3 * to], &mesh->corner_wedges[3 * from], sizeof(uint32_t[3]));
    memmove(mesh->normals[3 * to], mesh->normals[3 * from], sizeof(float[3][3]));
    memmove(mesh->tangents[3 * to], mesh->tangents[3 * from], sizeof(float[3][4]));
    memmove(mesh->uvs[0][3 * to], mesh->uvs[0][3 * from], sizeof(float[3][2]));
    mesh->triangle_materials[to] = mesh->triangle_materials[from];
}

void edit_crop(scene *source) {
    for (scene_mesh *mesh = source->meshes; mesh < source->meshes + source->mesh_count; mesh++) {
        if (mesh->binding_count == 1)
            continue;
        uint32_t kept_count = 0;
        for (size_t i = 0; i < mesh->triangle_count; i++) {
            const uint32_t *points = &mesh->corner_points[3 * i];
            if (is_kept(source, mesh, points[0]) && is_kept(source, mesh, points[1]) &&
                is_kept(source, mesh, points[2]))
                move_triangle(mesh, i, kept_count++);
        }
        mesh->triangle_count = kept_count;
    }
}

/* Nodes, morphs and clips all begin with their name. */
static uint32_t find(const void *items, size_t item_bytes, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(*(const char *const *)((const char *)items + i * item_bytes), name) == 0)
            return i;
    fprintf(stderr, "the sample has no \"%s\"\n", name);
    exit(1);
}
#define FIND(items, count, name) find(items, sizeof *(items), count, name)

/* The node's track, with a sample for each frame. */
static scene_track *full_track(scene *source, scene_clip *clip, uint32_t node) {
    scene_track *tracks = ARENA_NEW(&source->memory, scene_track, clip->track_count + 1);
    clip->tracks = memcpy(tracks, clip->tracks, clip->track_count * sizeof *tracks);
    tracks[clip->track_count] =
        (scene_track){.node = node, .sample_count = 1, .samples = &source->nodes[node].rest};
    scene_track *track = tracks;
    while (track->node != node)
        track++;
    clip->track_count += track == &tracks[clip->track_count];

    transform *samples = ARENA_NEW(&source->memory, transform, clip->frame_count);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++)
        samples[frame] = track->samples[frame % track->sample_count];
    track->samples = samples;
    track->sample_count = clip->frame_count;
    track->holds = ARENA_NEW(&source->memory, uint8_t, clip->frame_count);
    return track;
}

/* The baker gives still values a run of the constant curve only when there are many of them. */
static void shift_every_node(scene *source, scene_clip *one_frame) {
    for (uint32_t node = 0; node < source->node_count; node++) {
        transform *sample = full_track(source, one_frame, node)->samples;
        sample->translation = vec3d_add(sample->translation, vec3d_make(0.011, 0.023, 0.037));
        sample->rotation =
            quatd_multiply(sample->rotation, quatd_normalize((quatd){{0.1, 0.2, 0.3, 1}}));
    }
}

static void add_smile(scene *source, scene_clip *clip) {
    uint32_t smile = FIND(source->morphs, source->morph_count, "smile");
    scene_morph_track *tracks = ARENA_NEW(&source->memory, scene_morph_track, source->morph_count);
    scene_morph_track *track = tracks;
    for (uint32_t i = 0; i < clip->morph_track_count; i++)
        if (clip->morph_tracks[i].morph != smile)
            *track++ = clip->morph_tracks[i];
    clip->morph_tracks = tracks;
    clip->morph_track_count = (uint32_t)(track - tracks) + 1;
    *track = (scene_morph_track){.morph = smile,
                                 .sample_count = clip->frame_count,
                                 .samples = ARENA_NEW(&source->memory, double, clip->frame_count)};
    for (uint32_t frame = 0; frame < clip->frame_count; frame++)
        track->samples[frame] = fmin(0.1 * frame, 0.6);
}

void edit_decorate(scene *source) {
    static const char image[] = "P6 2 1 255\nmarrow";
    source->textures[0].path = "two_pixels.ppm";
    source->textures[0].bytes = (const uint8_t *)image;
    source->textures[0].size_bytes = sizeof image - 1;
    source->materials[0].alpha_mode = SCENE_ALPHA_MASK;
    source->materials[0].alpha_cutoff = 0.25;
    source->materials[0].is_double_sided = true;
    source->materials[0].roughness = 0.5;
    source->materials[0].uses[SCENE_MAP_BASE_COLOR].wraps[1] = SCENE_WRAP_MIRROR;

    scene_clip *jog = &source->clips[FIND(source->clips, source->clip_count, "jog")];
    static const scene_retargeting fit = {.slide_meters = 0.001};
    jog->retargeting = &fit;
    scene_curve *effort = ARENA_PUSH(&source->memory, jog->curves, jog->curve_count);
    *effort = (scene_curve){"effort", jog->frame_count,
                            ARENA_NEW(&source->memory, double, jog->frame_count), NULL};
    for (uint32_t frame = 0; frame < jog->frame_count; frame++)
        effort->samples[frame] = scene_frame_seconds(jog, frame);
    for (uint32_t frame = 0; frame < jog->frame_count; frame++)
        jog->root_samples[frame].yaw_radians = 0.01 * frame;
    shift_every_node(source, &source->clips[FIND(source->clips, source->clip_count, "one_frame")]);
    add_smile(source, &source->clips[FIND(source->clips, source->clip_count, "idle")]);
}

void edit_add_attributes(scene *source) {
    scene_mesh *mesh = &source->meshes[0];
    uint32_t corner_count = 3 * mesh->triangle_count;
    for (; mesh->uv_set_count < SCENE_MAX_UV_SETS; mesh->uv_set_count++) {
        uint32_t set = mesh->uv_set_count;
        float scale = set == SCENE_MAX_UV_SETS - 1 ? 1000 : 1;
        mesh->uvs[set] = arena_allocate(&source->memory, corner_count, sizeof(float[2]));
        for (uint32_t i = 0; i < corner_count; i++) {
            mesh->uvs[set][i][0] = scale * mesh->uvs[0][i][1] + (float)set;
            mesh->uvs[set][i][1] = scale * mesh->uvs[0][i][0] - (float)set;
        }
    }
    for (; mesh->color_set_count < SCENE_MAX_COLOR_SETS; mesh->color_set_count++) {
        uint32_t set = mesh->color_set_count;
        mesh->colors[set] = arena_allocate(&source->memory, corner_count, sizeof(float[4]));
        for (uint32_t i = 0; i < corner_count; i++)
            for (uint32_t part = 0; part < 4; part++)
                mesh->colors[set][i][part] =
                    (float)((mesh->corner_points[i] + 60 * part + 17 * set) % 256) / 255;
    }
    /* Too dark for one byte, so that every colour set is refined. */
    for (uint32_t set = 0; set < SCENE_MAX_COLOR_SETS; set++)
        mesh->colors[set][0][0] = 0.001F;
}

static void add_in_betweens(scene_mesh *mesh, arena *memory) {
    scene_shape *shapes = ARENA_NEW(memory, scene_shape, 2 * (size_t)mesh->shape_count);
    for (size_t i = 0; i < mesh->shape_count; i++) {
        scene_shape halfway = mesh->shapes[i];
        halfway.full_weight /= 2;
        halfway.position_deltas =
            arena_copy(memory, halfway.position_deltas, halfway.point_count, sizeof(vec3d));
        for (uint32_t k = 0; k < halfway.point_count; k++)
            halfway.position_deltas[k].z += 0.01;
        shapes[2 * i] = halfway;
        shapes[2 * i + 1] = mesh->shapes[i];
    }
    mesh->shapes = shapes;
    mesh->shape_count *= 2;
}

void edit_distort(scene *source) {
    scene_clip *clip = &source->clips[0];
    scene_track *forearm =
        full_track(source, clip, FIND(source->nodes, source->node_count, "forearm_r"));
    scene_track *head = full_track(source, clip, FIND(source->nodes, source->node_count, "head"));
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        forearm->samples[frame].translation.y += (double)(frame - frame % 4);
        forearm->holds[frame] = SCENE_HOLD_TRANSLATION;
        forearm->samples[frame].scale.x = 1 + 0.05 * frame;
        head->samples[frame].rotation = quatd_from_axis_angle(vec3d_make(0, 1, 0), 0.5 * frame);
    }
    add_in_betweens(&source->meshes[0], &source->memory);
}
