/* A ray against a crowd. Only instances near it are posed, so those out of view can be hit too. */
#include "crowd.h"

#include <marrow/raycast.h>

#include <math.h>
#include <stdlib.h>

/* Layers and capsules may stand a little outside the bounds of the clips. */
#define BOUNDS_SLACK 1.25f

typedef struct search {
    mw_ray ray; /* its direction is a unit, and it ends at the nearest hit so far */
    gd_span excluded;
    void *positions; /* room to skin into, if triangles are tested */
    size_t position_bytes;
    mw_raycast_hit hit;
    int64_t id;
} search;

static bool passes_near(const mw_ray *ray, const sphere *ball) {
    float along = 0;
    for (int i = 0; i < 3; i++)
        along += (ball->center[i] - ray->origin[i]) * ray->direction[i];
    along = fminf(fmaxf(along, 0), ray->max_distance);
    float square = 0;
    for (int i = 0; i < 3; i++) {
        float gap = ray->origin[i] + along * ray->direction[i] - ball->center[i];
        square += gap * gap;
    }
    return sqrtf(square) <= BOUNDS_SLACK * ball->radius;
}

static bool is_candidate(const crowd_parts *parts, const search *state, const member *each) {
    if (!each->id || each->is_hidden)
        return false;
    sphere ball = sphere_transform(&parts->bounds, &each->transform, each->scale);
    if (!passes_near(&state->ray, &ball) || matrix_find_determinant(&each->transform) == 0)
        return false;
    for (size_t i = 0; i < state->excluded.count; i++)
        if (((const int64_t *)state->excluded.items)[i] == each->id)
            return false;
    return true;
}

static mw_status test_member(crowd_parts *parts, search *state, const member *each,
                             mw_error *error) {
    mw_status status = poser_evaluate(&parts->posing, each->playing.animator, error);
    if (status != MW_OK)
        return status;
    mw_ray ray = state->ray;
    ray.root = &each->transform;
    ray.hidden_meshes = &each->hidden_meshes;
    ray.hidden_word_count = 1;
    mw_raycast_hit hit = {.struct_size = sizeof hit};
    const mw_pose *pose = parts->posing.pose;
    status = state->positions ? mw_pose_raycast_triangles(pose, state->positions,
                                                          state->position_bytes, &ray, &hit, error)
                              : mw_pose_raycast_capsules(pose, &ray, &hit, error);
    if (status == MW_OK && (hit.capsule != MW_NONE || hit.triangle != MW_NONE)) {
        state->hit = hit;
        state->id = each->id;
        state->ray.max_distance = hit.distance;
    }
    return status;
}

static gd_variant describe_hit(const mw_asset *asset, const search *state) {
    const mw_joint_info *joint = mw_asset_get_joint(asset, state->hit.joint);
    gd_variant result = gd_empty(GD_TYPE(DICTIONARY));
    gd_put(&result, "id", gd_int(state->id));
    gd_put(&result, "position", gd_wrap(GD_TYPE(VECTOR3), state->hit.point));
    gd_put(&result, "normal", gd_wrap(GD_TYPE(VECTOR3), state->hit.normal));
    gd_put(&result, "joint", gd_text(joint ? joint->name : ""));
    return result;
}

static gd_variant raycast(const gd_call *call) {
    crowd *self = call->self;
    const float *from = call->arguments[0];
    const float *to = call->arguments[1];
    float length = hypotf(hypotf(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
    if (!isfinite(length) || length == 0)
        return gd_fail(call, "a ray's ends must be finite, and differ");
    if (!self->member_count)
        return GD_NIL;
    const mw_asset *asset = self->parts.file->asset;
    search state = {.ray = {.struct_size = sizeof(mw_ray), .max_distance = length},
                    .excluded = gd_read_packed(GD_TYPE(PACKED_INT64_ARRAY), call->arguments[3]),
                    .position_bytes = mw_asset_get_lod(asset, 0)->vertex_count * sizeof(float[3])};
    for (int i = 0; i < 3; i++) {
        state.ray.origin[i] = from[i];
        state.ray.direction[i] = (to[i] - from[i]) / length;
    }
    if (gd_bool_at(call, 2) || !mw_asset_count_capsules(asset)) {
        state.positions = malloc(state.position_bytes + 1);
        if (!state.positions)
            return gd_fail(call, "out of memory");
    }
    mw_error error;
    mw_status status = MW_OK;
    /* Nothing is nearer than 0, which marrow would take for no limit. */
    for (uint32_t i = 0; i < self->place_count && status == MW_OK && state.ray.max_distance > 0;
         i++)
        if (is_candidate(&self->parts, &state, &self->parts.members[i]))
            status = test_member(&self->parts, &state, &self->parts.members[i], &error);
    free(state.positions);
    return gd_check(call, status, &error) && state.id ? describe_hit(asset, &state) : GD_NIL;
}

const gd_method crowd_raycast_methods[] = {
    {"_raycast(from: Vector3, to: Vector3, exact: bool, exclude: PackedInt64Array) -> Dictionary",
     raycast},
    {0}};
