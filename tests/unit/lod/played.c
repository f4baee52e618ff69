#include "tests/unit/lod/played.h"

#include "tools/recipe/recipe.h"

#include <stdio.h>

played_lod played_create(rig *made, const mw_asset *asset, uint32_t lod) {
    const mw_lod_info *info = mw_asset_get_lod(asset, lod);
    require(info, "there is no LOD %u", lod);
    return (played_lod){
        info, lod, ARENA_NEW(&made->source.memory, rig_skinned, info->vertex_count),
        ARENA_NEW(&made->source.memory, uint32_t, info->vertex_count + info->index_count / 3)};
}

void played_skin(played_lod *played, mw_pose *pose) {
    mw_skin_options options = {.struct_size = sizeof options};
    assert_ok(mw_skin_options_set_layout(&options, MW_LAYOUT_POSITION_NORMAL, played->vertices,
                                         played->info->vertex_count * sizeof(rig_skinned),
                                         sizeof(rig_skinned), NULL));
    assert_ok(mw_pose_compute(pose, played->lod, NULL, NULL));
    assert_ok(mw_skin(pose, &options, NULL));
}

const rig_skinned *played_corner(const played_lod *played, uint32_t corner) {
    const void *indices = played->info->indices;
    return &played->vertices[played->info->index_size_bytes == 2
                                 ? ((const uint16_t *)indices)[corner]
                                 : ((const uint32_t *)indices)[corner]];
}

static double distance_to_edge(vec3d start, vec3d end) {
    vec3d edge = vec3d_subtract(end, start);
    double share = -vec3d_dot(start, edge) / (vec3d_dot(edge, edge) + 1e-30);
    return vec3d_length(vec3d_add_scaled(start, edge, fmin(fmax(share, 0), 1)));
}

/* From the origin, by least squares on the triangle's own coordinates. */
static double distance_to_triangle(vec3d a, vec3d b, vec3d c) {
    vec3d u = vec3d_subtract(b, a);
    vec3d v = vec3d_subtract(c, a);
    double determinant = vec3d_dot(u, u) * vec3d_dot(v, v) - vec3d_dot(u, v) * vec3d_dot(u, v);
    double s =
        (vec3d_dot(a, v) * vec3d_dot(u, v) - vec3d_dot(a, u) * vec3d_dot(v, v)) / determinant;
    double t =
        (vec3d_dot(a, u) * vec3d_dot(u, v) - vec3d_dot(a, v) * vec3d_dot(u, u)) / determinant;
    if (s >= 0 && t >= 0 && s + t <= 1)
        return vec3d_length(vec3d_add_scaled(vec3d_add_scaled(a, u, s), v, t));
    return fmin(distance_to_edge(a, b), fmin(distance_to_edge(b, c), distance_to_edge(c, a)));
}

/* HUGE_VAL may stand for anything over `limit`. */
static double distance_from(const float *point, const played_lod *to, uint32_t triangle,
                            double limit) {
    const float *a = played_corner(to, 3 * triangle)->position;
    const float *b = played_corner(to, 3 * triangle + 1)->position;
    const float *c = played_corner(to, 3 * triangle + 2)->position;
    for (int i = 0; i < 3; i++) {
        double low = point[i] - limit;
        double high = point[i] + limit;
        if ((a[i] < low && b[i] < low && c[i] < low) || (a[i] > high && b[i] > high && c[i] > high))
            return HUGE_VAL;
    }
    vec3d origin = vec3d_from_floats(point);
    return distance_to_triangle(vec3d_subtract(vec3d_from_floats(a), origin),
                                vec3d_subtract(vec3d_from_floats(b), origin),
                                vec3d_subtract(vec3d_from_floats(c), origin));
}

/* The vertices, then the centres of the triangles. */
static void sample_point(const played_lod *from, uint32_t index, float point[3]) {
    if (index < from->info->vertex_count) {
        memcpy(point, from->vertices[index].position, sizeof(float[3]));
        return;
    }
    memset(point, 0, sizeof(float[3]));
    for (uint32_t k = 0; k < 3; k++)
        for (int axis = 0; axis < 3; axis++)
            point[axis] +=
                played_corner(from, 3 * (index - from->info->vertex_count) + k)->position[axis] / 3;
}

double played_distance(played_lod *from, const played_lod *to, double at_least) {
    uint32_t count = to->info->index_count / 3;
    uint32_t center_count = from->lod ? from->info->index_count / 3 : 0;
    for (uint32_t i = 0; i < from->info->vertex_count + center_count; i++) {
        float point[3];
        sample_point(from, i, point);
        double nearest = HUGE_VAL;
        uint32_t start = from->hints[i] || !i ? from->hints[i] : from->hints[i - 1];
        for (uint32_t step = 0; step < count && nearest > at_least; step++) {
            uint32_t triangle = (start + (step % 2 ? count - 1 - step / 2 : step / 2)) % count;
            double distance = distance_from(point, to, triangle, nearest);
            if (distance < nearest) {
                nearest = distance;
                from->hints[i] = triangle;
            }
        }
        at_least = fmax(at_least, nearest);
    }
    return at_least;
}

double played_error(rig *made, const mw_asset *asset, uint32_t lod, uint32_t step) {
    played_lod full = played_create(made, asset, 0);
    played_lod reduced = played_create(made, asset, lod);
    mw_pose *pose = rig_pose(made, asset);
    double error = 0;
    uint32_t visited = 0;
    const mw_clip_info *clip;
    for (uint32_t i = 0; (clip = mw_asset_get_clip(asset, i)); i++)
        for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
            if (visited++ % step)
                continue;
            double seconds =
                (double)clip->duration_seconds * frame / fmax(clip->frame_count - 1, 1);
            assert_ok(mw_pose_sample(pose, i, seconds, NULL));
            played_skin(&full, pose);
            played_skin(&reduced, pose);
            error = played_distance(&reduced, &full, played_distance(&full, &reduced, error));
        }
    return error;
}

double played_share_shaded_askew(rig *made, uint32_t lod, double cosine) {
    mw_pose *pose = rig_pose(made, made->asset);
    played_lod played = played_create(made, made->asset, lod);
    assert_ok(mw_pose_set_rest(pose, NULL));
    played_skin(&played, pose);
    double area = 0;
    double wrong_area = 0;
    for (uint32_t i = 0; i < played.info->index_count; i++) {
        vec3d points[3];
        for (uint32_t k = 0; k < 3; k++)
            points[k] = vec3d_from_floats(played_corner(&played, i - i % 3 + k)->position);
        vec3d facing =
            vec3d_cross(vec3d_subtract(points[1], points[0]), vec3d_subtract(points[2], points[0]));
        vec3d normal = vec3d_from_floats(played_corner(&played, i)->normal);
        area += vec3d_length(facing);
        if (vec3d_dot(vec3d_normalize(facing), normal) < cosine)
            wrong_area += vec3d_length(facing);
    }
    return wrong_area / area;
}

rig *prepare_file(const char *path, const char *recipe_text) {
    rig *made = rig_draft(&(rig_options){0});
    arena *memory = &made->log.memory;
    char *quoted = arena_format(memory, "%s", recipe_text);
    for (char *at = strchr(quoted, '\''); at; at = strchr(at, '\''))
        *at = '"';
    json_t *document = json_loads(quoted, 0, NULL);
    recipe plan;
    require(document && recipe_read(document, memory, &plan, &made->log), "bad recipe %s", quoted);
    json_decref(document);
    inputs files = {.memory = arena_beside(memory)};
    plan.model = path;
    plan.reading.files = &files;
    scene_free(&made->source);
    require(recipe_prepare(&plan, &made->source, &made->log), "%s",
            report_find(&made->log, REPORT_ERROR, ""));
    arena_free(&files.memory);
    made->bake = plan.baking;
    return made;
}

const char *model_path(const char *name) {
    static char path[4096];
    const char *folder = getenv("MARROW_MODELS");
    snprintf(path, sizeof path, "%s/%s", folder ? folder : ".", name);
    FILE *file = fopen(path, "rb");
    if (file) {
        fclose(file);
    } else {
        print_message("skipped: there is no %s\n", path);
        skip();
    }
    return path;
}
