/* Several source points may lie where a vertex does, such as closed lips. So each vertex keeps all
 * of them as candidates, and its error is that of the one it follows best. */
#include "tools/verify/verify.h"

#include "tools/base/runtime_internals.h"
#include "tools/scene/evaluate.h"
#include "tools/scene/lod/groups.h"

#include <float.h>
#include <marrow/skin.h>
#include <stdlib.h>
#include <string.h>

/* A time in a clip, and where that falls among the source's frames. */
typedef struct instant {
    double seconds;
    scene_moment moment;
} instant;

typedef enum verify_pass {
    PASS_FRAMES,
    PASS_BETWEEN,
    PASS_CURVES
} verify_pass;

typedef struct candidate {
    uint32_t vertex;
    uint32_t point;
    double squared_error; /* the worst in the clip at hand */
    instant when;
} candidate;

typedef struct mesh_match {
    scene_walk shown; /* the pose in which vertices are matched */
    double size;
    uint32_t lod;          /* the first that draws it */
    candidate *candidates; /* by vertex */
    size_t count;
    vec3d *points;
} mesh_match;

typedef struct verifier {
    const mw_asset *asset;
    const scene *source;
    arena memory;
    scene_pose source_pose;
    mw_pose *pose;
    uint32_t lod_count; /* that the artist made */
    float (*vertices[MWF_MAX_LODS])[3];
    uint32_t *meshes;       /* the asset's mesh for each of the scene's */
    uint32_t *clips;        /* the asset's clip for each of the scene's */
    uint32_t *socket_nodes; /* per joint, or SCENE_NONE */
    double *socket_radii;
    mesh_match *matches;
} verifier;

static instant on_frame(const scene_clip *clip, uint32_t frame) {
    return (instant){clip ? scene_frame_seconds(clip, frame) : 0, {frame, 0}};
}

static void pose_both(verifier *state, const scene_clip *clip, instant when) {
    scene_pose_set_moment(&state->source_pose, clip, when.moment);
    if (clip)
        mw_pose_sample(state->pose, state->clips[clip - state->source->clips], when.seconds, NULL);
    else
        mw_pose_set_rest(state->pose, NULL);
    /* LOD 0 comes last, since sockets are read from its pose. */
    for (uint32_t lod = state->lod_count; lod-- > 0;) {
        mw_pose_compute(state->pose, lod, NULL, NULL);
        size_t size_bytes = state->asset->lods[lod].info.vertex_count * sizeof(float[3]);
        mw_skin(state->pose,
                &(mw_skin_options){.struct_size = sizeof(mw_skin_options),
                                   .positions = {state->vertices[lod], size_bytes, 0, 0}},
                NULL);
    }
}

/* A mesh that is shrunk away cannot be matched, so use a pose that shows it. */
static void choose_poses(verifier *state) {
    for (scene_walk walk = {0}; scene_pose_next(&state->source_pose, &walk);)
        for (uint32_t i = 0; i < state->source->mesh_count; i++) {
            const affine *world =
                &state->source_pose.worlds[state->source->meshes[i].bindings[0].node];
            double size = fabs(affine_determinant(world));
            if (size > 64 * state->matches[i].size)
                state->matches[i] = (mesh_match){.shown = walk, .size = size};
        }
}

typedef struct sorted_point {
    double key;
    uint32_t point;
} sorted_point;

static double key_of(vec3d position) {
    return vec3d_dot(position, vec3d_make(0.48, 0.64, 0.6));
}

static int compare_keys(const void *left, const void *right) {
    double a = ((const sorted_point *)left)->key;
    double b = ((const sorted_point *)right)->key;
    return (a > b) - (a < b);
}

/* Adds every point within `radius` of the vertex; if there is none, it looks ever further. */
static void match_vertex(verifier *state, mesh_match *match, const sorted_point *sorted,
                         uint32_t count, uint32_t vertex, double radius) {
    vec3d position = vec3d_from_floats(state->vertices[match->lod][vertex]);
    size_t before = match->count;
    while (match->count == before) {
        uint32_t low = 0;
        for (uint32_t high = count; low < high;) {
            uint32_t middle = low + (high - low) / 2;
            if (sorted[middle].key < key_of(position) - radius)
                low = middle + 1;
            else
                high = middle;
        }
        for (; low < count && !(sorted[low].key > key_of(position) + radius); low++)
            if (!(vec3d_distance(match->points[sorted[low].point], position) > radius))
                *ARENA_PUSH(&state->memory, match->candidates, match->count) =
                    (candidate){.vertex = vertex, .point = sorted[low].point};
        radius *= 2;
    }
}

static bool match_mesh(verifier *state, uint32_t index, report *log) {
    const scene_mesh *mesh = &state->source->meshes[index];
    uint32_t lod = state->matches[index].lod = scene_mesh_first_lod(mesh);
    const mw_mesh_info *baked = mw_asset_get_mesh(state->asset, lod, state->meshes[index]);
    uint32_t index_count = 0;
    for (uint32_t i = 0; i < baked->submesh_count; i++)
        index_count +=
            mw_asset_get_submesh(state->asset, lod, baked->first_submesh + i)->index_count;
    if (index_count != mesh->triangle_count * 3)
        return report_fail(log, "mesh \"%s\" has %u triangles, but %u in the source; bake it again",
                           baked->name, index_count / 3, mesh->triangle_count);
    mesh_match *match = &state->matches[index];
    pose_both(state, match->shown.clip, on_frame(match->shown.clip, match->shown.frame));
    match->points = ARENA_NEW(&state->memory, vec3d, mesh->point_count);
    scene_skin_points(&state->source_pose, mesh, match->points);
    sorted_point *sorted = ARENA_NEW(&state->memory, sorted_point, mesh->point_count);
    for (uint32_t i = 0; i < mesh->point_count; i++)
        sorted[i] = (sorted_point){key_of(match->points[i]), i};
    qsort(sorted, mesh->point_count, sizeof *sorted, compare_keys);
    double expected = state->asset->file_info->rest_error_meters;
    if (match->shown.clip)
        expected = state->asset->clips[state->clips[match->shown.clip - state->source->clips]]
                       .info.max_error_meters;
    double radius = fmax(2 * expected, state->asset->info.tolerance_meters / 8) /
                    state->asset->info.meters_per_unit;
    for (uint32_t i = 0; i < baked->vertex_count; i++)
        match_vertex(state, match, sorted, mesh->point_count, baked->first_vertex + i,
                     fmax(radius, 1e-12));
    return true;
}

static void measure_sockets(const verifier *state, instant when, verify_worst *worst) {
    for (uint32_t joint = 0; joint < state->asset->info.joint_count; joint++) {
        uint32_t node = state->socket_nodes[joint];
        if (node == SCENE_NONE)
            continue;
        /* A socket whose scale was split off from it is compared without that scale. */
        bool is_split = mw_asset_scale_joint(state->asset, joint) != joint;
        affine difference =
            is_split ? state->source_pose.splits[node].unscaled : state->source_pose.worlds[node];
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                difference.rows[row][column] -=
                    mw_pose_get_model(state->pose)[joint].rows[row][column];
        for (int side = 0; side < 6; side++) {
            vec3d offset = {{0, 0, 0}};
            offset.at[side / 2] =
                side % 2 ? state->socket_radii[joint] : -state->socket_radii[joint];
            double error = vec3d_length(affine_point(&difference, offset));
            if (!(error <= worst->error_meters))
                *worst = (verify_worst){isnan(error) ? HUGE_VAL : error,
                                        when.moment.frame,
                                        MW_NONE,
                                        joint,
                                        0,
                                        when.seconds};
        }
    }
}

static void measure_mesh(verifier *state, uint32_t index, instant when) {
    mesh_match *match = &state->matches[index];
    scene_skin_points(&state->source_pose, &state->source->meshes[index], match->points);
    for (candidate *pair = match->candidates; pair < match->candidates + match->count; pair++) {
        vec3d gap = vec3d_subtract(vec3d_from_floats(state->vertices[match->lod][pair->vertex]),
                                   match->points[pair->point]);
        double squared = vec3d_dot(gap, gap);
        if (!(squared <= pair->squared_error)) {
            pair->squared_error = isnan(squared) ? HUGE_VAL : squared;
            pair->when = when;
        }
    }
}

static void measure_instant(verifier *state, const scene_clip *clip, instant when,
                            verify_worst *worst) {
    pose_both(state, clip, when);
    measure_sockets(state, when, worst);
    for (uint32_t i = 0; i < state->source->mesh_count; i++)
        measure_mesh(state, i, when);
}

/* The asset's intervals are walked, since it may have more frames than the source. */
static void measure_intervals(verifier *state, const scene_clip *clip, verify_worst *worst) {
    const mw_clip_info *baked =
        mw_asset_get_clip(state->asset, state->clips[clip - state->source->clips]);
    double rate = baked->frames_per_second;
    /* Any nearer, and the runtime takes the time for the frame's. */
    double near = 1.5 * SCENE_SAME_FRAME / rate;
    for (uint32_t i = 0; clip->frame_count > 1 && i + 1 < baked->frame_count; i++) {
        double start = i / rate;
        double end = fmin((i + 1) / rate, fmin(baked->duration_seconds, clip->duration_seconds));
        for (int quarter = 1; quarter <= 4 && end - start > 4 * near; quarter++) {
            double seconds = fmin(start + (end - start) * quarter / 4, end - near);
            uint32_t frame =
                (uint32_t)fmin(seconds * clip->frames_per_second, clip->frame_count - 2);
            if (quarter < 4 || scene_clip_holds(clip, frame))
                measure_instant(state, clip,
                                (instant){seconds, scene_moment_after(clip, frame, seconds)},
                                worst);
        }
    }
}

static verify_worst measure_clip(verifier *state, const scene_clip *clip, verify_pass pass) {
    verify_worst worst = {0};
    for (uint32_t i = 0; i < state->source->mesh_count; i++)
        for (size_t k = 0; k < state->matches[i].count; k++)
            state->matches[i].candidates[k].squared_error = 0;
    if (pass == PASS_BETWEEN)
        measure_intervals(state, clip, &worst);
    else
        for (uint32_t frame = 0; frame < (clip ? clip->frame_count : 1); frame++)
            measure_instant(state, clip, on_frame(clip, frame), &worst);
    for (uint32_t i = 0; i < state->source->mesh_count; i++) {
        const candidate *pairs = state->matches[i].candidates;
        for (size_t next = 0; next < state->matches[i].count;) {
            const candidate *best = &pairs[next];
            for (; next < state->matches[i].count && pairs[next].vertex == best->vertex; next++)
                best = pairs[next].squared_error < best->squared_error ? &pairs[next] : best;
            if (sqrt(best->squared_error) > worst.error_meters)
                worst = (verify_worst){sqrt(best->squared_error), best->when.moment.frame,
                                       state->meshes[i],          best->vertex,
                                       state->matches[i].lod,     best->when.seconds};
        }
    }
    worst.error_meters *= state->asset->info.meters_per_unit;
    return worst;
}

static void match_sockets(verifier *state) {
    const mw_asset *asset = state->asset;
    state->socket_nodes = ARENA_NEW(&state->memory, uint32_t, asset->info.joint_count);
    state->socket_radii = ARENA_NEW(&state->memory, double, asset->info.joint_count);
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        state->socket_nodes[joint] = SCENE_NONE;
        for (uint32_t node = 0; asset->joints[joint].is_socket && node < state->source->node_count;
             node++) {
            if (!state->source->nodes[node].is_socket ||
                strcmp(state->source->nodes[node].name, asset->joints[joint].name) != 0)
                continue;
            double scale = affine_stretch(&state->source_pose.worlds[node]);
            state->socket_nodes[joint] = node;
            state->socket_radii[joint] = asset->file_info->socket_distance_meters /
                                         asset->info.meters_per_unit / (scale > 1e-6 ? scale : 1);
        }
    }
}

/* Root motion is not in the vertices, so it is compared on its own, allowing for float32. */
static bool match_root_motion(const mw_asset *asset, const mw_clip *baked, const scene_clip *clip) {
    if (!baked->root_samples || !clip->root_samples)
        return !baked->root_samples && !clip->root_samples;
    double tolerance = asset->info.tolerance_meters / asset->info.meters_per_unit;
    double size = vec3d_distance(vec3d_from_floats(asset->info.rest_bounds.min),
                                 vec3d_from_floats(asset->info.rest_bounds.max));
    /* The baker may have made several frames of each. */
    double factor = fmax(round(baked->info.frames_per_second / clip->frames_per_second), 1);
    uint32_t last = baked->info.frame_count - 1;
    bool same = ceil(last / factor) == clip->frame_count - 1;
    for (uint32_t i = 0; same && i < clip->frame_count; i++) {
        const mwf_root_sample *stored = &baked->root_samples[(uint32_t)fmin(i * factor, last)];
        const scene_root_sample *exact = &clip->root_samples[i];
        double error = vec3d_distance(vec3d_from_floats(stored->translation), exact->translation) +
                       size * fabs(stored->yaw_radians - exact->yaw_radians);
        double magnitude = vec3d_length(exact->translation) + size * fabs(exact->yaw_radians);
        same = error <= tolerance + FLT_EPSILON * magnitude;
    }
    return same;
}

static bool match_clips(verifier *state, report *log) {
    const scene *source = state->source;
    const mw_asset_info *info = &state->asset->info;
    uint32_t mesh_count;
    state->meshes = scene_number_meshes(source, &mesh_count, &state->memory);
    state->lod_count = scene_lod_count(source);
    if (info->lod_count && info->lod_count < state->lod_count)
        return report_fail(log, "it has %u of the sources' %u levels of detail; bake it again",
                           info->lod_count, state->lod_count);
    if (info->mesh_count != mesh_count || info->clip_count != source->clip_count ||
        !info->lod_count)
        return report_fail(
            log,
            "it has %u meshes and %u clips, but the sources have %u and %u; give the "
            "files that it was baked from",
            info->mesh_count, info->clip_count, mesh_count, source->clip_count);
    state->clips = ARENA_NEW(&state->memory, uint32_t, source->clip_count);
    for (uint32_t i = 0; i < source->clip_count; i++) {
        const scene_clip *clip = &source->clips[i];
        state->clips[i] = mw_asset_find_clip(state->asset, clip->name);
        const mw_clip_info *baked = mw_asset_get_clip(state->asset, state->clips[i]);
        if (!baked)
            return report_fail(log, "it lacks the sources' clip \"%s\"; bake it again", clip->name);
        if (fabs(baked->duration_seconds - clip->duration_seconds) * clip->frames_per_second > 0.01)
            return report_fail(log, "clip \"%s\" lasts %g s, but %g s in the source; bake it again",
                               clip->name, baked->duration_seconds, clip->duration_seconds);
        if (!clip->frame_seconds &&
            !match_root_motion(state->asset, &state->asset->clips[state->clips[i]], clip))
            return report_fail(log,
                               "clip \"%s\" has other root motion than the source; bake it again",
                               clip->name);
    }
    return true;
}

static bool measure_clips(const mw_asset *asset, const scene *source, verify_pass pass,
                          verify_worst *worst, report *log) {
    verifier state = {.memory = arena_beside(&log->memory), .asset = asset, .source = source};
    bool ok = match_clips(&state, log);
    if (ok) {
        size_t pose_bytes = mw_pose_size_bytes(asset);
        mw_pose_init(asset, ARENA_NEW(&state.memory, char, pose_bytes), pose_bytes, &state.pose,
                     NULL);
        state.source_pose = scene_pose_create(source, &state.memory);
        for (uint32_t lod = 0; lod < state.lod_count; lod++)
            state.vertices[lod] =
                arena_allocate(&state.memory, asset->lods[lod].info.vertex_count, sizeof(float[3]));
        state.matches = ARENA_NEW(&state.memory, mesh_match, source->mesh_count);
        match_sockets(&state);
        choose_poses(&state);
    }
    for (uint32_t i = 0; ok && i < source->mesh_count; i++)
        ok = match_mesh(&state, i, log);
    if (ok && pass != PASS_BETWEEN)
        worst[0] = measure_clip(&state, NULL, pass);
    for (uint32_t i = 0; ok && i < source->clip_count; i++) {
        if (pass == PASS_CURVES && !source->clips[i].has_curves)
            continue;
        verify_worst found = measure_clip(&state, &source->clips[i], pass);
        verify_worst *row = &worst[1 + state.clips[i]];
        if (pass != PASS_BETWEEN || found.error_meters > row->error_meters)
            *row = found;
    }
    arena_free(&state.memory);
    return ok;
}

bool verify_asset(const mw_asset *asset, const scene *source, verify_worst *worst, report *log) {
    return measure_clips(asset, source, PASS_FRAMES, worst, log);
}

bool verify_between(const mw_asset *asset, const scene *source, verify_worst *worst, report *log) {
    return measure_clips(asset, source, PASS_BETWEEN, worst, log);
}

bool verify_curves(const mw_asset *asset, const scene *between_frames, verify_worst *worst,
                   report *log) {
    return measure_clips(asset, between_frames, PASS_CURVES, worst, log);
}
