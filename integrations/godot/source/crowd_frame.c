/* One frame of a crowd: cull and choose detail, update, move, and pack for the GPU. */
#include "crowd.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* ---- The view ---- */

static gd_variant set_view(const gd_call *call) {
    crowd_view *view = &((crowd *)call->self)->view;
    gd_span planes = gd_read_packed(GD_TYPE(PACKED_VECTOR4_ARRAY), call->arguments[0]);
    view->plane_count = planes.count == 6 ? 6 : 0;
    if (view->plane_count)
        memcpy(view->planes, planes.items, sizeof view->planes);
    memcpy(view->eye, call->arguments[1], sizeof view->eye);
    view->pixels_per_unit = (float)gd_float_at(call, 2);
    view->is_perspective = gd_bool_at(call, 3);
    return GD_NIL;
}

static gd_variant set_policy(const gd_call *call) {
    mw_detail_policy *policy = &((crowd *)call->self)->view.policy;
    *policy = (mw_detail_policy){.struct_size = sizeof *policy,
                                 .max_error_pixels = (float)gd_float_at(call, 0),
                                 .full_rate_pixels = (float)gd_float_at(call, 1),
                                 .max_interval = gd_index_at(call, 2),
                                 .share_below_pixels = (float)gd_float_at(call, 3)};
    if (policy->max_error_pixels == 0)
        policy->flags = MW_DETAIL_KEEP_LOD;
    return GD_NIL;
}

static bool is_in_view(const crowd_view *view, const sphere *ball) {
    for (uint32_t i = 0; i < view->plane_count; i++) {
        const float *plane = view->planes[i];
        float along =
            plane[0] * ball->center[0] + plane[1] * ball->center[1] + plane[2] * ball->center[2];
        if (along - plane[3] > ball->radius)
            return false;
    }
    return true;
}

static mw_status choose_detail(crowd *self, member *seen, const sphere *ball, mw_error *error) {
    const crowd_view *view = &self->view;
    mw_detail detail = {0};
    if (view->pixels_per_unit > 0) {
        float square = FLT_EPSILON;
        for (int i = 0; i < 3; i++)
            square += (ball->center[i] - view->eye[i]) * (ball->center[i] - view->eye[i]);
        float pixels = view->pixels_per_unit * seen->scale;
        detail = seen->detail;
        if (view->policy.flags & MW_DETAIL_KEEP_LOD)
            detail.lod = 0;
        mw_status status = mw_detail_choose(self->parts.file->asset, &view->policy,
                                            view->is_perspective ? pixels / sqrtf(square) : pixels,
                                            &detail, error);
        if (status != MW_OK)
            return status;
    }
    if (memcmp(&detail, &seen->detail, sizeof detail) == 0)
        return MW_OK;
    seen->detail = detail;
    return mw_crowd_set_detail(self->parts.crowd, seen->instance, &detail, error);
}

static mw_status apply_view(crowd *self, bool is_shown, mw_error *error) {
    mw_status status = MW_OK;
    for (uint32_t i = 0; i < self->place_count; i++) {
        member *each = &self->parts.members[i];
        if (!each->id)
            continue;
        sphere ball = sphere_transform(&self->parts.bounds, &each->transform, each->scale);
        bool is_posed = is_shown && !each->is_hidden && is_in_view(&self->view, &ball);
        if (is_posed != each->is_posed)
            mw_crowd_set_visible(self->parts.crowd, each->instance, is_posed, NULL);
        each->is_posed = is_posed;
        if (is_posed && status == MW_OK)
            status = choose_detail(self, each, &ball, error);
    }
    return status;
}

/* ---- Advancing ---- */

static void follow_root(const crowd_parts *parts, member *moving, bool is_applied) {
    mw_motion motion = {{0}, 0};
    mw_crowd_get_motion(parts->crowd, moving->instance, &motion, NULL);
    bool is_still = motion.translation[0] == 0 && motion.translation[1] == 0 &&
                    motion.translation[2] == 0 && motion.yaw_radians == 0;
    if (!is_still && is_applied)
        matrix_move(&moving->transform, &motion);
    else if (!is_still)
        mw_placement_move(&moving->playing.untaken, parts->file->asset, &motion, NULL);

    const mw_result *result = mw_crowd_get_result(parts->crowd, moving->instance);
    if (!result || result->change_counter != moving->change_counter)
        moving->lag = (mw_placement){0};
    else if (!is_still && is_applied)
        mw_placement_move(&moving->lag, parts->file->asset, &motion, NULL);
    moving->change_counter = result ? result->change_counter : 0;
}

static gd_variant advance(const gd_call *call) {
    crowd *self = call->self;
    double seconds = gd_float_at(call, 0);
    if (!self->parts.crowd)
        return GD_NIL;
    if (!isfinite(seconds) || seconds < 0)
        return gd_fail(call, "a crowd cannot advance by %g seconds", seconds);
    mw_error error;
    gd_check(call, apply_view(self, gd_bool_at(call, 1), &error), &error);

    gd_variant notices = gd_empty(GD_TYPE(ARRAY));
    self->notices = gd_bool_at(call, 3) ? &notices : NULL;
    gd_check(call, mw_crowd_update(self->parts.crowd, seconds, &error), &error);
    self->notices = NULL;
    for (uint32_t i = 0; i < self->place_count; i++) {
        member *each = &self->parts.members[i];
        if (!each->id)
            continue;
        follow_root(&self->parts, each, gd_bool_at(call, 2) && !each->is_pinned);
        playback_note_ends(&notices, each->id, &each->playing);
    }
    return notices;
}

/* ---- Packing ---- */

static uint32_t list_items(crowd *self, mw_bounds *bounds) {
    *bounds = (mw_bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->place_count; i++) {
        const member *each = &self->parts.members[i];
        const mw_result *result =
            each->id ? mw_crowd_get_result(self->parts.crowd, each->instance) : NULL;
        if (!result)
            continue;
        mw_gpu_item *item = &self->parts.items[count++];
        item->instance.transform = member_get_drawn_transform(each);
        item->instance.user = each->tint;
        item->result = result;
        sphere ball = sphere_transform(&self->parts.bounds, &item->instance.transform, each->scale);
        for (int axis = 0; axis < 3; axis++) {
            float low = ball.center[axis] - ball.radius;
            float high = ball.center[axis] + ball.radius;
            bounds->min[axis] = low < bounds->min[axis] ? low : bounds->min[axis];
            bounds->max[axis] = high > bounds->max[axis] ? high : bounds->max[axis];
        }
    }
    return count;
}

static gd_variant list_draws(const mw_gpu_frame *frame) {
    void *items;
    gd_variant draws = gd_packed(GD_TYPE(PACKED_INT32_ARRAY), 4 * frame->draw_count, &items);
    for (size_t i = 0; items && i < frame->draw_count; i++) {
        const mw_gpu_draw *draw = &frame->draws[i];
        uint32_t numbers[] = {draw->lod, draw->submesh, draw->first_instance, draw->instance_count};
        memcpy((uint32_t *)items + 4 * i, numbers, sizeof numbers);
    }
    return draws;
}

/* Gives [rows, draws, bounds], or nothing if there is nothing to draw. */
static gd_variant pack(const gd_call *call) {
    crowd *self = call->self;
    crowd_parts *parts = &self->parts;
    parts->frame = NULL;
    mw_bounds bounds;
    uint32_t count = list_items(self, &bounds);
    if (!count)
        return GD_NIL;
    /* Godot replaces only whole textures, so every frame starts at the top and holds every pose. */
    mw_gpu_batch_reset(parts->batch);
    mw_error error;
    mw_status status =
        mw_gpu_batch_pack(parts->batch, parts->items, count, 0, &parts->frame, &error);
    if (status == MW_ERROR_LIMIT)
        return gd_fail(call, "the poses in view outgrow one texture; raise share_below_pixels, or "
                             "divide the instances among several crowds");
    if (!gd_check(call, status, &error))
        return GD_NIL;
    gd_variant packed[] = {gd_int(parts->frame->row_count), list_draws(parts->frame),
                           gd_aabb(&bounds)};
    return gd_array(packed, 3);
}

static gd_variant copy_frame(const gd_call *call) {
    const mw_gpu_frame *frame = ((crowd *)call->self)->parts.frame;
    const GDExtensionObjectPtr *object = call->arguments[0];
    if (!frame || !object || !*object)
        return gd_fail(call, "there is no frame to copy, or no image");
    size_t size_bytes = frame->row_count * sizeof(mw_texel[MW_GPU_ROW_TEXELS]);
    gd_variant image = gd_wrap(GD_TYPE(OBJECT), object);
    if (gd_ask(&image, "get_data_size") >= (int64_t)size_bytes)
        memcpy(godot.image_ptrw(*object), frame->texels, size_bytes);
    else
        gd_fail(call, "the image is too small for the frame");
    gd_free(image);
    return GD_NIL;
}

static gd_variant get_statistics(const gd_call *call) {
    const crowd *self = call->self;
    mw_crowd_statistics statistics = {.struct_size = sizeof statistics};
    if (self->parts.crowd)
        mw_crowd_read_statistics(self->parts.crowd, &statistics, NULL);
    gd_variant result = gd_empty(GD_TYPE(DICTIONARY));
    gd_put(&result, "drawn", gd_int(statistics.instance_count - statistics.hidden_count));
    gd_put(&result, "posed", gd_int(statistics.updated_count));
    gd_put(&result, "shared", gd_int(statistics.shared_count));
    gd_put(&result, "draws", gd_int(self->parts.frame ? self->parts.frame->draw_count : 0));
    gd_put(&result, "wait_seconds", gd_float(statistics.wait_seconds));
    return result;
}

const gd_method crowd_frame_methods[] = {
    {"_set_view(planes: PackedVector4Array, eye: Vector3, pixels_per_unit: float, "
     "is_perspective: bool) -> void",
     set_view},
    {"_set_policy(max_error_pixels: float, full_rate_pixels: float, max_interval: int, "
     "share_below_pixels: float) -> void",
     set_policy},
    {"_advance(seconds: float, is_shown: bool, moves: bool, wants_events: bool) -> Array", advance},
    {"_pack() -> Array", pack},
    {"_copy_frame(image: Object) -> void", copy_frame},
    {"get_statistics() -> Dictionary", get_statistics},
    {0}};
