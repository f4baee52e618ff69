#include "tools/preview/figure.h"

#include "tools/scene/baked_axes.h"

#include <marrow/animator.h>
#include <marrow/skin.h>

static void read_triangles(figure *body, arena *memory) {
    const mw_asset_info *info = mw_asset_get_info(body->asset);
    const mw_lod_info *level = mw_asset_get_lod(body->asset, body->lod);
    bool is_clockwise = info->flags & MW_ASSET_LEFT_HANDED;
    for (uint32_t s = 0; s < level->submesh_count; s++) {
        const mw_submesh_info *submesh = mw_asset_get_submesh(body->asset, body->lod, s);
        for (uint32_t i = 0; i + 3 <= submesh->index_count; i += 3) {
            figure_triangle *triangle = ARENA_PUSH(memory, body->triangles, body->triangle_count);
            triangle->material =
                submesh->material == MW_NONE ? info->material_count : submesh->material;
            for (uint32_t k = 0; k < 3; k++) {
                uint32_t at = submesh->first_index + i + (is_clockwise ? 2 - k : k);
                triangle->corners[k] = level->index_size_bytes == 2
                                           ? ((const uint16_t *)level->indices)[at]
                                           : ((const uint32_t *)level->indices)[at];
            }
        }
    }
}

static mw_status read_attributes(figure *body, arena *memory, mw_error *error) {
    const mw_asset_info *info = mw_asset_get_info(body->asset);
    uint32_t set_count = info->uv_set_count ? info->uv_set_count : 1;
    body->uvs = arena_allocate(memory, set_count, sizeof(void *));
    for (uint32_t set = 0; set < set_count; set++) {
        size_t size_bytes = body->vertex_count * sizeof **body->uvs;
        mw_stream uvs = {arena_allocate(memory, size_bytes, 1), size_bytes, 0, 0};
        body->uvs[set] = uvs.data;
        if (info->uv_set_count &&
            mw_asset_unpack(body->asset, body->lod, MW_ATTRIBUTE_UV, set, &uvs, error))
            return error->status;
    }
    if (!info->color_set_count)
        return MW_OK;
    size_t size_bytes = body->vertex_count * sizeof *body->colors;
    mw_stream colors = {arena_allocate(memory, size_bytes, 1), size_bytes, 0, 0};
    body->colors = colors.data;
    return mw_asset_unpack(body->asset, body->lod, MW_ATTRIBUTE_COLOR, 0, &colors, error);
}

bool figure_init(figure *body, const mw_asset *asset, const material *materials, uint32_t lod,
                 arena *memory, report *log) {
    const mw_asset_info *info = mw_asset_get_info(asset);
    const mw_lod_info *level = mw_asset_get_lod(asset, lod);
    if (info->lod_count == 0)
        return report_fail(log, "it is a clip library, with no mesh to draw; bake it with a model");
    if (!level)
        return report_fail(log, "it has no LOD %u, since its last is %u; bake it with more --lods",
                           lod, info->lod_count - 1);
    *body = (figure){.asset = asset,
                     .materials = materials,
                     .lod = lod,
                     .vertex_count = level->vertex_count,
                     .joint_count = level->joint_count,
                     .vertices = ARENA_NEW(memory, figure_vertex, level->vertex_count),
                     .weighted_joint = MW_NONE,
                     .weights = ARENA_NEW(memory, float, level->vertex_count)};
    read_triangles(body, memory);
    for (uint32_t i = 0; i < info->material_count; i++)
        body->has_tangents |= materials[i].images[MW_MAP_NORMAL] != NULL;
    size_t pose_bytes = mw_pose_size_bytes(asset);
    mw_error error;
    if (mw_pose_init(asset, ARENA_NEW(memory, char, pose_bytes), pose_bytes, &body->pose, &error) ||
        read_attributes(body, memory, &error))
        return report_fail(log, "%s", error.message);
    return figure_pose(body, MW_NONE, 0, log);
}

/* Applies the root motion, in the asset's own space, and then leaves that space. */
static mw_matrix root_matrix(const mw_asset_info *info, const mw_motion *travel) {
    bool is_z_up = info->flags & MW_ASSET_Z_UP;
    affine axes = scene_axes_from_baked(info);
    transform step = TRANSFORM_IDENTITY;
    step.translation = vec3d_from_floats(travel->translation);
    step.rotation = quatd_from_axis_angle(vec3d_make(0, !is_z_up, is_z_up), travel->yaw_radians);
    affine moved = affine_from_transform(&step);
    affine whole = affine_multiply(&axes, &moved);
    mw_matrix root;
    for (int i = 0; i < 12; i++)
        root.rows[i / 4][i % 4] = (float)(whole.rows[i / 4][i % 4] * info->meters_per_unit);
    return root;
}

static mw_status sample(figure *body, uint32_t clip, double time_seconds, mw_motion *travel,
                        mw_error *error) {
    if (clip == MW_NONE)
        return mw_pose_set_rest(body->pose, error);
    mw_animator animator;
    mw_play_options play = {.struct_size = sizeof play, .clip = clip, .wrap = MW_WRAP_CLAMP};
    if (mw_animator_init(&animator, body->asset, error) ||
        mw_animator_play(&animator, &play, error) ||
        mw_animator_advance(&animator, time_seconds, NULL, NULL, travel, error))
        return error->status;
    return mw_pose_sample(body->pose, clip, time_seconds, error);
}

static mw_status skin(figure *body, mw_error *error) {
    mw_skin_options options = {.struct_size = sizeof options};
    mw_layout layout =
        body->has_tangents ? MW_LAYOUT_POSITION_NORMAL_TANGENT : MW_LAYOUT_POSITION_NORMAL;
    if (mw_pose_compute_palette(body->pose, error) ||
        mw_skin_options_set_layout(&options, layout, body->vertices,
                                   body->vertex_count * sizeof *body->vertices,
                                   sizeof *body->vertices, error))
        return error->status;
    return mw_skin(body->pose, &options, error);
}

static void measure(figure *body) {
    vec3d sum = vec3d_make(0, 0, 0);
    uint32_t count = 0;
    body->bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < body->vertex_count; i++) {
        vec3d position = vec3d_from_floats(body->vertices[i].position);
        if (!isfinite(position.x + position.y + position.z))
            continue;
        box_include(&body->bounds, position);
        sum = vec3d_add(sum, position);
        count++;
    }
    body->centroid = vec3d_scale(sum, count ? 1.0 / count : 0);
    box_include(&body->bounds, body->centroid);
}

bool figure_pose(figure *body, uint32_t clip, double time_seconds, report *log) {
    mw_motion travel = {{0, 0, 0}, 0};
    mw_error error;
    if (sample(body, clip, time_seconds, &travel, &error))
        return report_fail(log, "%s", error.message);
    mw_matrix root = root_matrix(mw_asset_get_info(body->asset), &travel);
    if (mw_pose_compute_model(body->pose, body->lod, &root, &error) || skin(body, &error))
        return report_fail(log, "%s", error.message);
    measure(body);
    return true;
}

/* Moves the joint alone, and sees how far each vertex follows. That shows the weights that the
 * runtime really applies, after the baker has pruned and rounded them. */
bool figure_weigh(figure *body, uint32_t joint, report *log) {
    body->weighted_joint = joint;
    if (!figure_pose(body, MW_NONE, 0, log))
        return false;
    for (uint32_t i = 0; i < body->vertex_count; i++)
        body->weights[i] = body->vertices[i].position[1];
    float lift = (float)figure_size(body);
    if (joint < body->joint_count)
        mw_pose_edit_model(body->pose)[joint].rows[1][3] += lift;
    mw_error error;
    if (skin(body, &error))
        return report_fail(log, "%s", error.message);
    for (uint32_t i = 0; i < body->vertex_count; i++)
        body->weights[i] = (body->vertices[i].position[1] - body->weights[i]) / lift;
    return figure_pose(body, MW_NONE, 0, log);
}

vec3d figure_joint_position(const figure *body, uint32_t joint) {
    const mw_matrix *model = &mw_pose_get_model(body->pose)[joint];
    return vec3d_make(model->rows[0][3], model->rows[1][3], model->rows[2][3]);
}

double figure_size(const figure *body) {
    vec3d extent = vec3d_subtract(body->bounds.max, body->bounds.min);
    double size = fmax(extent.x, fmax(extent.y, extent.z));
    return size > 0 ? size : 1;
}
