#include "tools/scene/check.h"

#include "tools/scene/limits.h"

#include <float.h>

/* The thing being checked, for messages. */
typedef struct subject {
    const char *kind;
    const char *name;
    report *log;
} subject;

static bool refuse(const subject *item, const char *fault) {
    return report_fail(item->log, "%s '%s' %s; the file is damaged, export it again", item->kind,
                       item->name, fault);
}

static bool refuse_number(const subject *item, const char *part) {
    return report_fail(item->log,
                       "%s '%s' has NaN, infinity or a huge number in its %s; correct it in the "
                       "authoring tool and export again",
                       item->kind, item->name, part);
}

/* `values` is NULL or `size_bytes` of nothing but doubles. */
static bool check_doubles(const subject *item, const char *part, const void *values,
                          size_t size_bytes) {
    const double *numbers = values;
    for (size_t i = 0; numbers && i < size_bytes / sizeof *numbers; i++)
        if (!(fabs(numbers[i]) <= FLT_MAX))
            return refuse_number(item, part);
    return true;
}

static bool check_floats(const subject *item, const char *part, const void *values, size_t count) {
    const float *numbers = values;
    for (size_t i = 0; numbers && i < count; i++)
        if (!isfinite(numbers[i]))
            return refuse_number(item, part);
    return true;
}

static bool all_below(const uint32_t *indices, size_t count, uint32_t end) {
    for (size_t i = 0; i < count; i++)
        if (indices[i] >= end)
            return false;
    return true;
}

static bool all_below_or_none(const uint32_t *indices, size_t count, uint32_t end) {
    for (size_t i = 0; indices && i < count; i++)
        if (indices[i] >= end && indices[i] != SCENE_NONE)
            return false;
    return true;
}

static bool check_count(const char *what, uint64_t count, uint32_t limit, report *log) {
    return count <= limit || report_fail(log, "has %llu %s, over the limit of %u; export less",
                                         (unsigned long long)count, what, limit);
}

static bool check_sizes(const scene *source, report *log) {
    uint64_t points = 0;
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        points += source->meshes[i].point_count;
        triangles += source->meshes[i].triangle_count;
    }
    return check_count("nodes", source->node_count, SCENE_MAX_NODES, log) &&
           check_count("vertices", points, SCENE_MAX_POINTS, log) &&
           check_count("triangles", triangles, SCENE_MAX_TRIANGLES, log);
}

static bool check_nodes(const scene *source, arena *scratch, report *log) {
    uint32_t *depths = ARENA_NEW(scratch, uint32_t, source->node_count);
    for (uint32_t i = 0; i < source->node_count; i++) {
        const scene_node *node = &source->nodes[i];
        subject item = {"node", node->name, log};
        if (node->parent != SCENE_NONE && node->parent >= i)
            return refuse(&item, "is in a cyclic or misordered hierarchy");
        if ((unsigned)node->inheritance > SCENE_INHERIT_WITHOUT_PARENT)
            return refuse(&item, "has an unknown kind of inheritance");
        depths[i] = node->parent == SCENE_NONE ? 1 : depths[node->parent] + 1;
        if (!check_count("levels of nodes", depths[i], SCENE_MAX_DEPTH, log) ||
            !check_doubles(&item, "transform", &node->rest, sizeof node->rest))
            return false;
    }
    return true;
}

static bool check_skin(const scene *source, const scene_mesh *mesh, const subject *item) {
    for (uint32_t i = 0; i < mesh->binding_count; i++) {
        if (mesh->bindings[i].node >= source->node_count)
            return refuse(item, "is bound to a joint that does not exist");
        if (!check_doubles(item, "bind matrices", &mesh->bindings[i].inverse_bind, sizeof(affine)))
            return false;
    }
    if (!mesh->first_influence)
        return true;
    for (uint32_t i = 0; i < mesh->point_count; i++)
        if (mesh->first_influence[i] > mesh->first_influence[i + 1])
            return refuse(item, "has its weights out of order");
    for (uint32_t i = mesh->first_influence[0]; i < mesh->first_influence[mesh->point_count]; i++) {
        if (mesh->influences[i].binding >= mesh->binding_count)
            return refuse(item, "is weighted to a joint that does not exist");
        /* scene_tidy deals with NaN and infinity, which exporters get by dividing by no weight. */
        const double *weight = &mesh->influences[i].weight;
        if (isfinite(*weight) && !check_doubles(item, "weights", weight, sizeof *weight))
            return false;
    }
    return true;
}

static bool check_shapes(const scene *source, const scene_mesh *mesh, const subject *item) {
    for (uint32_t i = 0; i < mesh->shape_count; i++) {
        const scene_shape *shape = &mesh->shapes[i];
        size_t size_bytes = shape->point_count * sizeof(vec3d);
        if (shape->morph >= source->morph_count)
            return refuse(item, "has a shape whose morph does not exist");
        if (shape->full_weight == 0)
            return refuse(item, "has a shape that is complete at weight 0");
        if (!all_below(shape->points, shape->point_count, mesh->point_count))
            return refuse(item, "has a shape that moves a vertex that does not exist");
        if (!check_doubles(item, "shapes", &shape->full_weight, sizeof(double)) ||
            !check_doubles(item, "shapes", shape->position_deltas, size_bytes) ||
            !check_doubles(item, "shapes", shape->normal_deltas, size_bytes) ||
            !check_doubles(item, "shapes", shape->tangent_deltas, size_bytes))
            return false;
    }
    return true;
}

static bool check_corners(const scene *source, const scene_mesh *mesh, const subject *item) {
    size_t count = (size_t)mesh->triangle_count * 3;
    if (!all_below(mesh->corner_points, count, mesh->point_count))
        return refuse(item, "has a triangle with a vertex that does not exist");
    if (!all_below_or_none(mesh->triangle_materials, mesh->triangle_count, source->material_count))
        return refuse(item, "uses a material that does not exist");
    if (mesh->uv_set_count > SCENE_MAX_UV_SETS || mesh->color_set_count > SCENE_MAX_COLOR_SETS)
        return refuse(item, "has too many UV or colour sets");
    for (uint32_t set = 0; set < mesh->uv_set_count; set++)
        if (!check_floats(item, "UVs", mesh->uvs[set], count * 2))
            return false;
    for (uint32_t set = 0; set < mesh->color_set_count; set++)
        if (!check_floats(item, "colours", mesh->colors[set], count * 4))
            return false;
    return check_floats(item, "normals", mesh->normals, count * 3) &&
           check_floats(item, "tangents", mesh->tangents, count * 4);
}

static bool check_mesh(const scene *source, const scene_mesh *mesh, report *log) {
    subject item = {"mesh", mesh->name, log};
    if (mesh->node >= source->node_count)
        return refuse(&item, "belongs to a node that does not exist");
    return check_doubles(&item, "transform", &mesh->geometry_to_node, sizeof(affine)) &&
           check_doubles(&item, "positions", mesh->points, mesh->point_count * sizeof(vec3d)) &&
           check_doubles(&item, "skin", mesh->dual_quaternion_shares,
                         mesh->point_count * sizeof(double)) &&
           check_corners(source, mesh, &item) && check_skin(source, mesh, &item) &&
           check_shapes(source, mesh, &item);
}

static bool check_material(const scene *source, const scene_material *material, report *log) {
    subject item = {"material", material->name, log};
    if (!all_below_or_none(material->textures, SCENE_MAP_COUNT, source->texture_count))
        return refuse(&item, "uses a texture that does not exist");
    /* scene_tidy deals with its other numbers. */
    return check_doubles(&item, "colour", material->base_color, sizeof material->base_color) &&
           check_doubles(&item, "alpha cutoff", &material->alpha_cutoff, sizeof(double));
}

bool scene_check_clip_size(const char *name, double duration_seconds, double frames_per_second,
                           uint32_t moving_track_count, report *log) {
    if (!(frames_per_second > 0 && frames_per_second <= SCENE_MAX_FRAMES_PER_SECOND))
        return report_fail(log,
                           "clip '%s' has %g frames a second, and the limit is %g; choose "
                           "another rate",
                           name, frames_per_second, SCENE_MAX_FRAMES_PER_SECOND);
    double frames = scene_frame_count(duration_seconds, frames_per_second);
    if (!(duration_seconds >= 0 && duration_seconds <= SCENE_MAX_CLIP_SECONDS) ||
        frames > SCENE_MAX_FRAMES)
        return report_fail(log,
                           "clip '%s' lasts %g seconds (%g frames), and the limit is %g seconds or "
                           "%u frames; look for a stray key, or export a shorter range",
                           name, duration_seconds, frames, SCENE_MAX_CLIP_SECONDS,
                           SCENE_MAX_FRAMES);
    if (frames * moving_track_count > SCENE_MAX_SAMPLES)
        return report_fail(log,
                           "clip '%s' has %g frames of %u tracks, over the limit of %u samples; "
                           "export it in shorter parts",
                           name, frames, moving_track_count, SCENE_MAX_SAMPLES);
    return true;
}

void clip_total_add(clip_total *total, const scene_clip *clip, double duration_seconds) {
    uint32_t moving_count = clip->outlined_track_count;
    for (uint32_t i = 0; i < clip->track_count; i++)
        moving_count += clip->tracks[i].sample_count > 1;
    for (uint32_t i = 0; i < clip->morph_track_count; i++)
        moving_count += clip->morph_tracks[i].sample_count > 1;
    for (uint32_t i = 0; i < clip->curve_count; i++)
        moving_count += clip->curves[i].sample_count > 1;
    double frames = scene_frame_count(duration_seconds, clip->frames_per_second);
    total->frames += frames;
    total->samples += frames * fmax(moving_count, 1);
}

bool scene_check_clip_total(clip_total total, uint32_t character_count, report *log) {
    bool has_too_many_samples = total.samples * character_count > SCENE_MAX_SAMPLES;
    if (!has_too_many_samples && total.frames * character_count <= SCENE_MAX_TOTAL_FRAMES)
        return true;
    return report_fail(
        log,
        "the clips of this bake have %.0f %s%s, and the limit is %u; bake them into several clip "
        "libraries, or lower --rate",
        (has_too_many_samples ? total.samples : total.frames) * character_count,
        has_too_many_samples ? "frames times tracks" : "frames",
        character_count > 1 ? arena_format(&log->memory, " on its %u characters", character_count)
                            : "",
        has_too_many_samples ? SCENE_MAX_SAMPLES : SCENE_MAX_TOTAL_FRAMES);
}

/* `last_clips` holds, for each target, the last clip seen to drive it. */
static bool check_track(const scene_clip *clip, uint32_t target, uint32_t sample_count,
                        const void **last_clips, uint32_t target_count, const subject *item) {
    if (target >= target_count)
        return refuse(item, "animates something that does not exist");
    if (last_clips[target] == clip)
        return refuse(item, "has two tracks for one node or morph");
    last_clips[target] = clip;
    return sample_count == 1 || sample_count == clip->frame_count ||
           refuse(item, "has a track of the wrong length");
}

static bool check_clip(const scene *source, const scene_clip *clip, const void **node_clips,
                       const void **morph_clips, report *log) {
    subject item = {"clip", clip->name, log};
    if (!scene_check_clip_size(clip->name, clip->duration_seconds, clip->frames_per_second, 0, log))
        return false;
    if (!clip->frame_seconds &&
        clip->frame_count != scene_frame_count(clip->duration_seconds, clip->frames_per_second))
        return refuse(&item, "has a frame count that does not fit its duration");
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const scene_track *track = &clip->tracks[i];
        if (!check_track(clip, track->node, track->sample_count, node_clips, source->node_count,
                         &item) ||
            !check_doubles(&item, "keys", track->samples, track->sample_count * sizeof(transform)))
            return false;
    }
    for (uint32_t i = 0; i < clip->morph_track_count; i++) {
        const scene_morph_track *track = &clip->morph_tracks[i];
        if (!check_track(clip, track->morph, track->sample_count, morph_clips, source->morph_count,
                         &item) ||
            !check_doubles(&item, "keys", track->samples, track->sample_count * sizeof(double)))
            return false;
    }
    for (uint32_t i = 0; i < clip->curve_count; i++)
        if (!check_doubles(&item, "keys", clip->curves[i].samples,
                           clip->curves[i].sample_count * sizeof(double)))
            return false;
    return check_doubles(&item, "start time", &clip->start_seconds, sizeof(double));
}

bool scene_check(const scene *source, report *log) {
    arena scratch = arena_beside(&log->memory);
    bool ok = check_sizes(source, log) && check_nodes(source, &scratch, log);
    for (uint32_t i = 0; ok && i < source->mesh_count; i++)
        ok = check_mesh(source, &source->meshes[i], log);
    for (uint32_t i = 0; ok && i < source->material_count; i++)
        ok = check_material(source, &source->materials[i], log);
    for (uint32_t i = 0; ok && i < source->morph_count; i++) {
        subject item = {"morph", source->morphs[i].name, log};
        ok = check_doubles(&item, "weight", &source->morphs[i].rest_weight, sizeof(double));
    }
    const void **node_clips = ARENA_NEW(&scratch, const void *, ok ? source->node_count : 0);
    const void **morph_clips = ARENA_NEW(&scratch, const void *, ok ? source->morph_count : 0);
    for (uint32_t i = 0; ok && i < source->clip_count; i++)
        ok = check_clip(source, &source->clips[i], node_clips, morph_clips, log);
    arena_free(&scratch);
    return ok;
}
