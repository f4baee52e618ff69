/* The outfit's palette. A part that binds a joint as the body does shares that entry, which is what
 * keeps a dressed character about as quick to pose as a bare one.
 *
 * The baker moves each file's vertices into a space of its own choosing, so equal bindings may
 * differ by one matrix. The part's vertices are then moved by that matrix. */
#include "runtime/ik/chain.h"
#include "runtime/parts/plan.h"
#include "runtime/skin/skin.h"

#include <math.h>

/* Two bindings are one if they put every vertex this close, as a share of the body's tolerance. */
#define SAME_BINDING (1.0f / 8)
/* How many of a part's bindings may suggest its space. Any of the majority will do. */
#define SPACES_TRIED 16u
/* A space may change a part's size by this much either way, and still suit the body's grid. */
#define MOST_GROWTH 4.0f

static const mw_matrix identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

/* One of a source's bindings, on the outfit's joint. */
static mwf_binding rebind(const mw_outfit_source *source, uint32_t index) {
    mwf_binding binding = source->asset->bindings[index];
    const mw_part_joint *own = &source->joints[binding.joint];
    mat4 fold;
    mat4 inverse_bind;
    mw_matrix_to_columns(own->fold.rows, fold);
    mw_matrix_to_columns(source->asset->bindings[index].inverse_bind, inverse_bind);
    glm_mat4_mul(fold, inverse_bind, inverse_bind);
    mw_matrix_from_columns(inverse_bind, binding.inverse_bind);
    binding.joint = own->joint;
    return binding;
}

/* The space in which `existing` does what `binding` does. */
static bool imply_space(const mwf_binding *existing, const mwf_binding *binding, mw_matrix *space) {
    mat4 from;
    mat4 to;
    mat4 bind;
    mw_matrix_to_columns(binding->inverse_bind, from);
    mw_matrix_to_columns(existing->inverse_bind, to);
    if (!mw_chain_invert(to, bind))
        return false;
    glm_mat4_mul(bind, from, from);
    mw_matrix_from_columns(from, space->rows);
    return true;
}

static uint32_t find_shared(const mw_outfit_plan *plan, const mwf_binding *binding,
                            const mw_matrix *space) {
    const mw_asset_info *body = &plan->body->info;
    float slack = SAME_BINDING * body->tolerance_meters / body->meters_per_unit;
    float extent[3];
    for (int axis = 0; axis < 3; axis++)
        extent[axis] = binding->extent[axis] + binding->morph_radius;
    uint32_t i = plan->joints[binding->joint].first_binding;
    for (mw_matrix implied; i != MW_NONE; i = plan->bindings[i].next)
        if (imply_space(&plan->bindings[i].record, binding, &implied) &&
            mw_box_squared_travel(binding->center, extent, &implied, space) <= slack * slack)
            break;
    return i;
}

static uint32_t count_shared(const mw_outfit_plan *plan, const mw_outfit_source *source,
                             const mw_matrix *space) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->asset->info.palette_count; i++) {
        mwf_binding binding = rebind(source, i);
        count += find_shared(plan, &binding, space) != MW_NONE;
    }
    return count;
}

/* A dual-quaternion blend depends on the space, so such a part stays in its own. */
static void choose_space(const mw_outfit_plan *plan, mw_outfit_source *source) {
    if (source->asset->info.flags & MW_ASSET_HAS_DUAL_QUATERNIONS)
        return;
    uint32_t count = source->asset->info.palette_count;
    uint32_t most = count_shared(plan, source, &identity);
    for (uint32_t i = 0; i < count && most < count; i += count / SPACES_TRIED + 1) {
        mwf_binding binding = rebind(source, i);
        uint32_t existing = plan->joints[binding.joint].first_binding;
        mw_matrix space;
        if (existing == MW_NONE || !imply_space(&plan->bindings[existing].record, &binding, &space))
            continue;
        float scale = glm_vec3_norm(space.rows[0]);
        if (mw_matrix_distorts(&space) || !(scale < MOST_GROWTH && scale * MOST_GROWTH > 1))
            continue;
        uint32_t shared = count_shared(plan, source, &space);
        if (shared > most) {
            most = shared;
            source->space = space;
            source->scale = scale;
        }
    }
}

static mwf_binding move_binding(const mw_outfit_source *source, const mwf_binding *binding) {
    mwf_binding moved = *binding;
    mat4 space;
    mat4 inverse_bind;
    mw_matrix_to_columns(source->space.rows, space);
    mw_matrix_to_columns(binding->inverse_bind, inverse_bind);
    glm_mat4_mulv3(space, moved.center, 1, moved.center);
    for (int axis = 0; axis < 3; axis++) {
        moved.extent[axis] = 0;
        for (int k = 0; k < 3; k++)
            moved.extent[axis] += fabsf(space[k][axis]) * binding->extent[k];
    }
    moved.morph_radius *= source->scale;
    glm_mat4_inv(space, space);
    glm_mat4_mul(inverse_bind, space, inverse_bind);
    mw_matrix_from_columns(inverse_bind, moved.inverse_bind);
    return moved;
}

static void widen(mwf_binding *binding, const mwf_binding *other) {
    for (int axis = 0; axis < 3; axis++) {
        float low = fminf(binding->center[axis] - binding->extent[axis],
                          other->center[axis] - other->extent[axis]);
        float high = fmaxf(binding->center[axis] + binding->extent[axis],
                           other->center[axis] + other->extent[axis]);
        binding->center[axis] = (low + high) / 2;
        binding->extent[axis] = (high - low) / 2;
    }
    binding->morph_radius = fmaxf(binding->morph_radius, other->morph_radius);
}

/* At the end of its joint's list, so that the body's comes first. */
static uint32_t append(mw_outfit_plan *plan, const mwf_binding *binding) {
    uint32_t *link = &plan->joints[binding->joint].first_binding;
    while (*link != MW_NONE)
        link = &plan->bindings[*link].next;
    *link = plan->draft.info.palette_count++;
    plan->bindings[*link] = (mw_outfit_binding){.record = *binding, .next = MW_NONE};
    return *link;
}

static uint32_t share_or_append(mw_outfit_plan *plan, const mw_outfit_source *source,
                                uint32_t index) {
    mwf_binding binding = rebind(source, index);
    mwf_binding moved = move_binding(source, &binding);
    uint32_t shared = find_shared(plan, &binding, &source->space);
    if (shared == MW_NONE)
        return append(plan, &moved);
    widen(&plan->bindings[shared].record, &moved);
    return shared;
}

void mw_outfit_add_bindings(mw_outfit_plan *plan, mw_outfit_source *source) {
    source->space = identity;
    source->scale = 1;
    if (source->part)
        choose_space(plan, source);
    for (uint32_t i = 0; i < source->asset->info.palette_count; i++) {
        source->bindings[i] = source->part ? share_or_append(plan, source, i)
                                           : append(plan, &source->asset->bindings[i]);
        mw_outfit_binding *binding = &plan->bindings[source->bindings[i]];
        for (uint32_t lod = binding->lod_count; lod < plan->draft.info.lod_count; lod++)
            if (i < mw_source_get_lod(source, lod)->info.palette_count)
                binding->lod_count = lod + 1;
    }
}

void mw_outfit_write_bindings(mw_outfit_plan *plan, mwf_binding *bindings) {
    float step = plan->file_info.grid_step;
    uint32_t entry = 0;
    for (uint32_t lod_count = plan->draft.info.lod_count; lod_count > 0; lod_count--)
        for (uint32_t i = 0; i < plan->draft.info.palette_count; i++) {
            if (plan->bindings[i].lod_count != lod_count)
                continue;
            plan->bindings[i].entry = entry;
            mwf_binding *binding = &bindings[entry++];
            *binding = plan->bindings[i].record;
            /* Vertices and each shape's deltas are rounded again. */
            for (int axis = 0; axis < 3; axis++)
                binding->extent[axis] += step;
            if (binding->morph_radius > 0)
                binding->morph_radius += step * (float)plan->draft.info.morph_count;
        }
}
