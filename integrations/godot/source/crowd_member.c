/* One instance of a crowd: where it stands, and how it looks. */
#include "crowd.h"

#include <math.h>

bool member_check_transform(const gd_call *call, const mw_matrix *transform) {
    float determinant = matrix_find_determinant(transform);
    bool is_finite = isfinite(determinant) && isfinite(matrix_find_scale(transform));
    for (int i = 0; i < 3; i++)
        is_finite &= isfinite(transform->rows[i][3]) != 0;
    if (!is_finite)
        gd_fail(call, "a position, heading or transform is not finite");
    else if (determinant < 0)
        gd_fail(call, "a transform mirrors, which would turn the instance inside out");
    return is_finite && determinant >= 0;
}

bool member_check_tint(const gd_call *call, const float color[4]) {
    for (int i = 0; i < 4; i++) {
        if (!(color[i] >= 0 && color[i] <= 1)) {
            gd_fail(call, "each part of a tint must be from 0 to 1");
            return false;
        }
    }
    return true;
}

void member_set_transform(member *placed, const mw_matrix *transform) {
    placed->transform = *transform;
    matrix_find_scales(transform, placed->scales);
    placed->scale = matrix_find_scale(transform);
}

void member_set_tint(member *tinted, const float color[4]) {
    tinted->tint = 0;
    for (int i = 0; i < 4; i++)
        tinted->tint |= (uint32_t)lroundf(color[i] * UINT8_MAX) << 8 * i;
}

mw_matrix member_get_drawn_transform(const member *drawn) {
    mw_matrix transform = drawn->transform;
    matrix_move_back(&transform, &drawn->lag);
    return transform;
}

static crowd_parts *parts_of(const gd_call *call) {
    return &((crowd *)call->owner)->parts;
}

static gd_variant remove_instance(const gd_call *call) {
    crowd_remove(call->owner, call->self);
    return GD_NIL;
}

static gd_variant set_transform(const gd_call *call) {
    mw_matrix transform = gd_read_transform(call->arguments[0]);
    if (member_check_transform(call, &transform))
        member_set_transform(call->self, &transform);
    return GD_NIL;
}

static gd_variant get_transform(const gd_call *call) {
    return gd_transform(&((member *)call->self)->transform);
}

static gd_variant set_tint(const gd_call *call) {
    if (member_check_tint(call, call->arguments[0]))
        member_set_tint(call->self, call->arguments[0]);
    return GD_NIL;
}

static gd_variant get_tint(const gd_call *call) {
    float color[4];
    for (int i = 0; i < 4; i++)
        color[i] = (float)(((member *)call->self)->tint >> 8 * i & UINT8_MAX) / UINT8_MAX;
    return gd_wrap(GD_TYPE(COLOR), color);
}

static gd_variant set_visible(const gd_call *call) {
    ((member *)call->self)->is_hidden = !gd_bool_at(call, 0);
    return GD_NIL;
}

static gd_variant set_pinned(const gd_call *call) {
    ((member *)call->self)->is_pinned = gd_bool_at(call, 0);
    return GD_NIL;
}

static gd_variant set_mesh_visible(const gd_call *call) {
    member *self = call->self;
    const crowd_parts *parts = parts_of(call);
    uint32_t mesh =
        asset_find(call, parts->file->asset, mw_asset_find_mesh, "mesh", call->arguments[0]);
    if (mesh == MW_NONE)
        return GD_NIL;
    if (mesh >= MW_CROWD_MAX_HIDEABLE_MESHES)
        return gd_fail(call, "only the first %u meshes can be hidden",
                       MW_CROWD_MAX_HIDEABLE_MESHES);
    bool is_visible = gd_bool_at(call, 1);
    self->hidden_meshes &= ~(UINT64_C(1) << mesh);
    self->hidden_meshes |= (uint64_t)!is_visible << mesh;
    mw_crowd_set_mesh_visible(parts->crowd, self->instance, mesh, is_visible, NULL);
    return GD_NIL;
}

static gd_variant refresh(const gd_call *call) {
    mw_crowd_refresh(parts_of(call)->crowd, ((member *)call->self)->instance, NULL);
    return GD_NIL;
}

static gd_variant get_detail(const gd_call *call) {
    const member *self = call->self;
    const mw_result *result = mw_crowd_get_result(parts_of(call)->crowd, self->instance);
    gd_variant detail = gd_empty(GD_TYPE(DICTIONARY));
    gd_put(&detail, "is_drawn", gd_bool(result != NULL));
    gd_put(&detail, "lod", gd_int(result ? result->lod : self->detail.lod));
    gd_put(&detail, "interval", gd_int(self->detail.interval ? self->detail.interval : 1));
    return detail;
}

/* A baked socket of a drawn instance is where it is drawn. Any other joint is posed on demand. */
static gd_variant get_socket(const gd_call *call) {
    const member *self = call->self;
    crowd_parts *parts = parts_of(call);
    uint32_t joint =
        asset_find(call, parts->file->asset, mw_asset_find_joint, "joint", call->arguments[0]);
    if (joint == MW_NONE)
        return GD_NIL;
    const mw_matrix *socket =
        mw_result_get_socket(mw_crowd_get_result(parts->crowd, self->instance), joint);
    mw_matrix transform = socket ? member_get_drawn_transform(self) : self->transform;
    if (!socket) {
        mw_error error;
        if (!gd_check(call, poser_evaluate(&parts->posing, self->playing.animator, &error), &error))
            return GD_NIL;
        socket = &mw_pose_get_model(parts->posing.pose)[joint];
    }
    transform = matrix_multiply(&transform, socket);
    return gd_transform(&transform);
}

const gd_method crowd_member_methods[] = {
    {"remove_instance() -> void", remove_instance},
    {"set_instance_transform(transform: Transform3D) -> void", set_transform},
    {"get_instance_transform() -> Transform3D", get_transform},
    {"set_instance_tint(tint: Color) -> void", set_tint},
    {"get_instance_tint() -> Color", get_tint},
    {"set_instance_visible(visible: bool) -> void", set_visible},
    {"set_instance_pinned(pinned: bool) -> void", set_pinned},
    {"set_mesh_visible(mesh: String, visible: bool) -> void", set_mesh_visible},
    {"refresh() -> void", refresh},
    {"get_instance_detail() -> Dictionary", get_detail},
    {"get_socket(joint: String) -> Transform3D", get_socket},
    {0}};
