/* A crowd as a camera sees it. This is in C because it visits every instance on every frame.
 *
 * An instance never leaves the crowd. While it is culled, or plays its clip on the GPU, it is only
 * hidden there, so its animator goes on giving events and root motion. */
#include "glue.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The tallest texture that every WebGL 2 allows. */
#define MAX_FRAME_ROWS 2048u
/* How much an instance must grow to leave the GPU, so that one on the border does not flicker. */
#define RETURN_GROWTH 1.1f

typedef enum method {
    METHOD_CULLED,
    METHOD_POSED,
    METHOD_GPU_CLIP
} method;

typedef struct sphere {
    float center[3];
    float radius;
} sphere;

typedef struct member {
    web_slot slot;
    mw_instance instance;
    method method;
    mw_detail detail;
    mw_gpu_instance on_gpu;
    mw_placement gathered; /* root motion that its pose does not show yet */
    uint64_t change_counter;
} member;

struct web_view {
    mw_crowd *crowd;
    const mw_asset *asset;
    mw_gpu_asset *gpu;
    mw_gpu_batch *batch;
    void *gpu_memory;
    void *batch_memory;
    member *members;
    mw_gpu_item *items;
    uint64_t *hidden_words;
    sphere *clip_spheres;
    sphere rest_sphere;
    sphere mixed_sphere; /* around every clip */
    float rest_size;
    uint32_t hidden_word_count; /* of each member */
    uint32_t member_end;
    uint32_t first_mirrored; /* of the items */
    uint32_t item_count;
    double time_seconds;
};

static mw_status fail(mw_error *error, mw_status status, const char *format, uint32_t number) {
    error->status = status;
    snprintf(error->message, sizeof error->message, format, number);
    return status;
}

static float measure(float x, float y, float z) {
    return sqrtf(x * x + y * y + z * z);
}

static float larger(float first, float second) {
    return first > second ? first : second;
}

/* ---- Making ---- */

static sphere enclose(const mw_bounds *box) {
    const float *min = box->min;
    const float *max = box->max;
    return (sphere){{(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2},
                    measure(max[0] - min[0], max[1] - min[1], max[2] - min[2]) / 2};
}

static void find_spheres(web_view *view) {
    const mw_asset_info *info = mw_asset_get_info(view->asset);
    mw_bounds all = info->rest_bounds;
    view->rest_sphere = enclose(&all);
    for (int axis = 0; axis < 3; axis++)
        view->rest_size = larger(view->rest_size, all.max[axis] - all.min[axis]);
    for (uint32_t clip = 0; clip < info->clip_count; clip++) {
        const mw_bounds *box = &mw_asset_get_clip(view->asset, clip)->bounds;
        view->clip_spheres[clip] = enclose(box);
        for (int axis = 0; axis < 3; axis++) {
            all.min[axis] = fminf(all.min[axis], box->min[axis]);
            all.max[axis] = fmaxf(all.max[axis], box->max[axis]);
        }
    }
    view->mixed_sphere = enclose(&all);
}

static mw_status fill_view(web_view *view, uint32_t capacity, const mw_gpu_asset_options *options,
                           mw_error *error) {
    const mw_asset_info *info = mw_asset_get_info(view->asset);
    mw_gpu_batch_options batch = {.struct_size = sizeof batch,
                                  .capacity = capacity,
                                  .assets = &view->asset,
                                  .asset_count = 1,
                                  .max_row_count = MAX_FRAME_ROWS};
    size_t gpu_bytes = mw_gpu_asset_size_bytes(view->asset, options);
    size_t batch_bytes = mw_gpu_batch_size_bytes(&batch);
    view->hidden_word_count = info->mesh_count / 64 + 1;
    view->gpu_memory = malloc(gpu_bytes);
    view->batch_memory = malloc(batch_bytes);
    view->members = calloc(capacity, sizeof(member));
    view->items = calloc(capacity, sizeof(mw_gpu_item));
    view->hidden_words = calloc(capacity, view->hidden_word_count * sizeof(uint64_t));
    view->clip_spheres = calloc(info->clip_count, sizeof(sphere));
    if (!view->gpu_memory || !view->batch_memory || !view->members || !view->items ||
        !view->hidden_words || !view->clip_spheres)
        return fail(error, MW_ERROR_MEMORY,
                    "no memory for a capacity of %" PRIu32 "; lower it, or choose fewer gpuClips",
                    capacity);
    find_spheres(view);
    mw_status status =
        mw_gpu_asset_init(view->asset, options, view->gpu_memory, gpu_bytes, &view->gpu, error);
    if (status != MW_OK)
        return status;
    return mw_gpu_batch_init(&batch, view->batch_memory, batch_bytes, &view->batch, error);
}

mw_status web_view_create(mw_crowd *crowd, const mw_asset *asset, uint32_t capacity,
                          uint32_t uv_set, const uint32_t *clips, uint32_t clip_count,
                          web_view **view, mw_error *error) {
    *view = malloc(sizeof **view);
    if (!*view)
        return fail(error, MW_ERROR_MEMORY, "no memory for %" PRIu32 " bytes", sizeof **view);
    **view = (web_view){.crowd = crowd, .asset = asset};
    mw_gpu_asset_options options = {
        .struct_size = sizeof options, .uv_set = uv_set, .clip_count = clip_count, .clips = clips};
    mw_status status = fill_view(*view, capacity, &options, error);
    if (status != MW_OK) {
        web_view_destroy(*view);
        *view = NULL;
    }
    return status;
}

void web_view_destroy(web_view *view) {
    free(view->gpu_memory);
    free(view->batch_memory);
    free(view->members);
    free(view->items);
    free(view->hidden_words);
    free(view->clip_spheres);
    free(view);
}

const mw_gpu_asset *web_view_get_asset(const web_view *view) {
    return view->gpu;
}

mw_gpu_batch *web_view_get_batch(const web_view *view) {
    return view->batch;
}

uint64_t *web_view_get_hidden_meshes(const web_view *view, uint32_t index) {
    return view->hidden_words + (size_t)index * view->hidden_word_count;
}

web_slot *web_view_add(web_view *view, const mw_instance *instance) {
    uint32_t index = instance->index;
    view->members[index] = (member){.instance = *instance};
    memset(web_view_get_hidden_meshes(view, index), 0, view->hidden_word_count * sizeof(uint64_t));
    if (index >= view->member_end)
        view->member_end = index + 1;
    return &view->members[index].slot;
}

/* ---- Before the update ---- */

static float measure_scale(const mw_matrix *matrix) {
    const float(*rows)[4] = matrix->rows;
    float most = 0;
    for (int i = 0; i < 3; i++)
        most = larger(rows[0][i] * rows[0][i] + rows[1][i] * rows[1][i] + rows[2][i] * rows[2][i],
                      most);
    return sqrtf(most);
}

static float apply_row(const float row[4], const float point[3]) {
    return row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
}

/* A far plane that is too far off to compute is NaN, and cuts nothing. */
static bool is_in_view(const web_camera *camera, const sphere *bounds) {
    for (uint32_t i = 0; i < camera->frustum_count; i++) {
        int plane = 0;
        while (plane < 6 &&
               !(apply_row(camera->frusta[i][plane], bounds->center) < -bounds->radius))
            plane++;
        if (plane == 6)
            return true;
    }
    return camera->frustum_count == 0;
}

static sphere find_bounds(const web_view *view, const mw_animator *animator,
                          const mw_matrix *transform, float scale) {
    uint32_t clip;
    const sphere *local = mw_animator_get_single_clip(animator, 0, &clip, NULL)
                              ? &view->clip_spheres[clip]
                              : &view->mixed_sphere;
    sphere placed = {.radius = local->radius * scale};
    for (int axis = 0; axis < 3; axis++)
        placed.center[axis] = apply_row(transform->rows[axis], local->center);
    return placed;
}

/* A clip may carry the character about inside its bounds, so this takes the nearest place. */
static float count_pixels_per_unit(const web_view *view, const web_camera *camera,
                                   const sphere *bounds, float scale) {
    if (!camera->is_perspective)
        return camera->pixels_per_unit * scale;
    const float *center = bounds->center;
    const float *eye = camera->eye;
    float distance = measure(center[0] - eye[0], center[1] - eye[1], center[2] - eye[2]) -
                     larger(bounds->radius - view->rest_sphere.radius * scale, 0);
    return camera->pixels_per_unit * scale / larger(distance, FLT_EPSILON);
}

static mw_status choose_detail(const web_view *view, const web_camera *camera,
                               float pixels_per_unit, mw_detail *detail, mw_error *error) {
    mw_detail_policy policy = {.struct_size = sizeof policy,
                               .flags = MW_DETAIL_KEEP_IMPORTANCE | MW_DETAIL_KEEP_SHARING,
                               .max_interval = camera->max_interval,
                               .max_error_pixels = camera->max_error_pixels,
                               .full_rate_pixels = camera->full_rate_pixels};
    if (camera->lod != MW_NONE) {
        policy.flags |= MW_DETAIL_KEEP_LOD;
        detail->lod = camera->lod;
    }
    return mw_detail_choose(view->asset, &policy, pixels_per_unit, detail, error);
}

/* The GPU refuses a mix of clips, or one that it was not given. That instance is posed. */
static bool move_to_gpu(const web_view *view, const web_camera *camera, member *one,
                        const mw_animator *animator, float pixels_per_unit) {
    float border = camera->gpu_clip_pixels * (one->method == METHOD_GPU_CLIP ? RETURN_GROWTH : 1);
    return pixels_per_unit * view->rest_size < border && !(one->slot.flags & WEB_SLOT_HAS_PRESET) &&
           mw_gpu_instance_from_animator(&one->on_gpu, view->gpu, animator, view->time_seconds,
                                         NULL) == MW_OK;
}

static mw_status choose_method(const web_view *view, const web_camera *camera, member *one,
                               const mw_animator *animator, mw_error *error) {
    float scale = measure_scale(&one->slot.transform);
    sphere bounds = find_bounds(view, animator, &one->slot.transform, scale);
    if (!isfinite(bounds.center[0] + bounds.center[1] + bounds.center[2]))
        return fail(error, MW_ERROR_ARGUMENT,
                    "the position, rotation or scale of instance %" PRIu32 " is not finite",
                    one->instance.index);
    if (!(one->slot.flags & WEB_SLOT_VISIBLE) || !is_in_view(camera, &bounds)) {
        one->method = METHOD_CULLED;
        return MW_OK;
    }
    float pixels_per_unit = count_pixels_per_unit(view, camera, &bounds, scale);
    uint32_t lod = one->detail.lod;
    mw_status status = choose_detail(view, camera, pixels_per_unit, &one->detail, error);
    if (status != MW_OK)
        return status;
    bool is_on_gpu = move_to_gpu(view, camera, one, animator, pixels_per_unit);
    one->method = is_on_gpu ? METHOD_GPU_CLIP : METHOD_POSED;
    /* After a camera cut, a coarse LOD must not linger for its interval. */
    if (one->detail.lod != lod)
        mw_crowd_refresh(view->crowd, one->instance, NULL);
    return mw_crowd_set_detail(view->crowd, one->instance, &one->detail, error);
}

/* ---- After the update ---- */

static bool is_still(const float translation[3], float yaw_radians) {
    return translation[0] == 0 && translation[1] == 0 && translation[2] == 0 && yaw_radians == 0;
}

/* A character moves only when its pose does, or its feet would slide between poses. */
static void gather_motion(const web_view *view, member *one) {
    mw_motion motion;
    if (!(one->slot.flags & WEB_SLOT_ROOT_MOTION) ||
        mw_crowd_get_motion(view->crowd, one->instance, &motion, NULL) != MW_OK)
        return;
    if (!is_still(motion.translation, motion.yaw_radians))
        mw_placement_move(&one->gathered, view->asset, &motion, NULL);
    if (is_still(one->gathered.position, one->gathered.heading_radians))
        return;
    const mw_result *result = mw_crowd_get_result(view->crowd, one->instance);
    if (result && result->change_counter == one->change_counter)
        return;
    one->change_counter = result ? result->change_counter : 0;
    memcpy(one->slot.motion.translation, one->gathered.position, sizeof one->gathered.position);
    one->slot.motion.yaw_radians = one->gathered.heading_radians;
    one->slot.flags |= WEB_SLOT_MOVED;
    one->gathered = (mw_placement){0};
}

mw_status web_view_step(web_view *view, const web_camera *camera, double seconds, mw_error *error) {
    member *end = view->members + view->member_end;
    for (member *one = view->members; one < end; one++) {
        const mw_animator *animator = mw_crowd_get_animator(view->crowd, one->instance);
        if (!animator) {
            one->method = METHOD_CULLED; /* it was removed */
            continue;
        }
        mw_status status = choose_method(view, camera, one, animator, error);
        if (status != MW_OK)
            return status;
        mw_crowd_set_visible(view->crowd, one->instance, one->method == METHOD_POSED, NULL);
    }
    mw_status status = mw_crowd_update(view->crowd, seconds, error);
    if (status != MW_OK)
        return status;
    view->time_seconds += seconds;
    for (member *one = view->members; one < end; one++)
        gather_motion(view, one);
    return MW_OK;
}

/* ---- Packing ---- */

static bool mirrors(const mw_matrix *matrix) {
    const float *x = matrix->rows[0];
    const float *y = matrix->rows[1];
    const float *z = matrix->rows[2];
    float determinant = x[0] * (y[1] * z[2] - y[2] * z[1]) + x[1] * (y[2] * z[0] - y[0] * z[2]) +
                        x[2] * (y[0] * z[1] - y[1] * z[0]);
    return determinant < 0;
}

static void add_items(web_view *view, web_frame *frame, bool are_mirrored) {
    for (uint32_t i = 0; i < view->member_end; i++) {
        const member *one = &view->members[i];
        if (one->method == METHOD_CULLED || mirrors(&one->slot.transform) != are_mirrored)
            continue;
        mw_gpu_item *item = &view->items[frame->drawn_count++];
        *item = (mw_gpu_item){.instance = one->on_gpu};
        item->instance.transform = one->slot.transform;
        for (int column = 0; are_mirrored && column < 4; column++)
            item->instance.transform.rows[0][column] *= -1;
        if (one->method == METHOD_POSED) {
            item->result = mw_crowd_get_result(view->crowd, one->instance);
            continue;
        }
        frame->on_gpu_count++;
        item->asset = view->asset;
        item->lod = one->detail.lod;
        item->hidden_words = web_view_get_hidden_meshes(view, i);
        if (one->slot.flags & WEB_SLOT_HIDES_MESHES)
            item->hidden_word_count = view->hidden_word_count;
    }
}

/* A draw keeps its items in their order. */
mw_status web_view_pack(web_view *view, web_frame *frame, mw_error *error) {
    *frame = (web_frame){0};
    add_items(view, frame, false);
    view->first_mirrored = frame->drawn_count;
    add_items(view, frame, true);
    view->item_count = frame->drawn_count;
    return mw_gpu_batch_pack(view->batch, view->items, frame->drawn_count, view->time_seconds,
                             &frame->gpu, error);
}

static bool has_bit(const uint64_t *words, uint32_t word_count, uint32_t index) {
    return index / 64 < word_count && words[index / 64] >> index % 64 & 1;
}

static bool shows(const mw_gpu_item *item, uint32_t lod, uint32_t mesh) {
    const mw_result *result = item->result;
    if (result)
        return result->lod == lod &&
               !has_bit(result->hidden_words, result->hidden_word_count, mesh);
    return item->asset && item->lod == lod &&
           !has_bit(item->hidden_words, item->hidden_word_count, mesh);
}

uint32_t web_view_count_mirrored(const web_view *view, const mw_gpu_draw *draw) {
    uint32_t mesh = mw_asset_get_submesh(view->asset, draw->lod, draw->submesh)->mesh;
    uint32_t count = 0;
    for (uint32_t i = view->first_mirrored; i < view->item_count; i++)
        count += shows(&view->items[i], draw->lod, mesh);
    return count;
}
