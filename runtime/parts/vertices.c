/* Copies vertices and their deltas onto the outfit's grid, and fills in the attributes that only
 * other sources have. This runs once at load, so it is plain scalar code. */
#include "runtime/kernels/lanes/scalar.h"

#include "runtime/ik/rotation.h"
#include "runtime/parts/plan.h"
#include "runtime/skin/skin.h"

#include <math.h>

/* The grid is the body's, halved as often as there is room. The body then keeps its bits, and
 * rounding a part's vertices again moves them by next to nothing. */
#define MOST_HALVINGS 4
#define MOST_DOUBLINGS 64

/* A position relative to the body's grid origin, or a delta. */
static void read_offset(const mw_outfit_plan *plan, const mw_outfit_source *source,
                        const mwf_vertex_block *block, uint32_t lane, bool is_delta,
                        double offset[3]) {
    const mwf_info *own = source->asset->file_info;
    double stored[3];
    for (int axis = 0; axis < 3; axis++)
        stored[axis] =
            (is_delta ? 0 : own->grid_origin[axis]) +
            (double)own->grid_step *
                lanes_load_field(&block->words[axis][lane], MWF_NORMAL_BITS, 32 - MWF_NORMAL_BITS);
    for (int axis = 0; axis < 3; axis++) {
        const float *row = source->space.rows[axis];
        offset[axis] = row[0] * stored[0] + row[1] * stored[1] + row[2] * stored[2];
        if (!is_delta)
            offset[axis] += (double)row[3] - plan->file_info.grid_origin[axis];
    }
}

static double find_farthest(const mw_outfit_plan *plan, const mw_outfit_source *source,
                            const mwf_vertex_block *blocks, size_t count, bool is_delta) {
    double farthest = 0;
    for (size_t i = 0; i < count * MWF_LANES; i++) {
        double offset[3];
        read_offset(plan, source, &blocks[i / MWF_LANES], i % MWF_LANES, is_delta, offset);
        for (int axis = 0; axis < 3; axis++)
            farthest = fabs(offset[axis]) > farthest ? fabs(offset[axis]) : farthest;
    }
    return farthest;
}

void mw_outfit_choose_grid(mw_outfit_plan *plan) {
    double farthest = 0;
    for (const mw_outfit_source *source = plan->sources;
         source < plan->sources + plan->source_count; source++)
        for (uint32_t i = 0; i < source->asset->info.lod_count; i++) {
            const mw_lod *lod = &source->asset->lods[i];
            farthest =
                fmax(farthest, find_farthest(plan, source, lod->vertices, lod->block_count, false));
            farthest = fmax(farthest, find_farthest(plan, source, lod->shape_deltas,
                                                    mw_lod_count_deltas(lod), true));
        }
    float step = ldexpf(plan->file_info.grid_step, -MOST_HALVINGS);
    for (int i = 0; i < MOST_DOUBLINGS && farthest > (double)step * MWF_GRID_MAX; i++)
        step *= 2;
    plan->file_info.grid_step = step;
}

/* Only a damaged file has a value that does not fit, or is not a number. */
static uint32_t with_field(uint32_t word, double value, int low, int bits) {
    double most = (1u << (bits - 1)) - 1;
    value = value < most ? value : most;
    return words_with_field(word, (float)round(value > -most ? value : -most), low, bits);
}

static void turn(const mw_outfit_source *source, vec3 direction) {
    vec3 turned;
    for (int axis = 0; axis < 3; axis++)
        turned[axis] = glm_vec3_dot((float *)source->space.rows[axis], direction) / source->scale;
    glm_vec3_copy(turned, direction);
}

/* Gives the normal, or its delta, as it is stored. */
static void write_vertex(const mw_outfit_plan *plan, const mw_outfit_source *source,
                         const mwf_vertex_block *from, mwf_vertex_block *to, uint32_t lane,
                         bool is_delta, vec3 normal) {
    double offset[3];
    read_offset(plan, source, from, lane, is_delta, offset);
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = lanes_load_field(&from->words[axis][lane], 0, MWF_NORMAL_BITS);
    turn(source, normal);
    for (int axis = 0; axis < 3; axis++)
        to->words[axis][lane] = with_field(with_field(0, normal[axis], 0, MWF_NORMAL_BITS),
                                           offset[axis] / plan->file_info.grid_step,
                                           MWF_NORMAL_BITS, 32 - MWF_NORMAL_BITS);
}

static uint32_t pack_tangent(const vec3 tangent, uint32_t handedness_bits) {
    uint32_t word = handedness_bits << 30;
    for (int axis = 0; axis < 3; axis++)
        word = with_field(word, tangent[axis], 10 * axis, 10);
    return word;
}

static uint32_t turn_tangent(const mw_outfit_source *source, uint32_t word) {
    vec3 tangent;
    for (int axis = 0; axis < 3; axis++)
        tangent[axis] = lanes_load_field(&word, 10 * axis, 10);
    turn(source, tangent);
    return pack_tangent(tangent, word >> 30);
}

static uint32_t invent_tangent(vec3 normal) {
    vec3 tangent;
    glm_vec3_normalize(normal);
    mw_any_perpendicular(normal, tangent);
    glm_vec3_scale(tangent, MWF_NORMAL_ONE, tangent);
    return pack_tangent(tangent, 1);
}

/* Each source has a grid of its own for UVs, so the outfit's are floats. */
static void write_uvs(const mw_outfit_plan *plan, const mw_outfit_source *source,
                      const mw_lod *from, mw_lod *to, size_t first_block) {
    for (uint32_t set = 0; set < plan->draft.info.uv_set_count; set++) {
        float(*blocks)[2][MWF_LANES] = (void *)to->uvs[set];
        for (size_t vertex = 0; vertex < from->info.vertex_count; vertex++) {
            float uv[2] = {0, 0};
            if (from->uvs[set])
                mw_read_uv(source->asset->file_info, from, set, vertex, uv);
            for (int i = 0; i < 2; i++)
                blocks[first_block + vertex / MWF_LANES][i][vertex % MWF_LANES] = uv[i];
        }
    }
}

/* Does nothing without `to`. Without `from`, fills with `otherwise`. */
static void copy_or_fill(const void *to, const void *from, int otherwise, size_t item_bytes,
                         size_t first, size_t count) {
    if (to && from)
        memcpy((char *)to + first * item_bytes, from, count * item_bytes);
    else if (to)
        memset((char *)to + first * item_bytes, otherwise, count * item_bytes);
}

void mw_outfit_write_vertices(const mw_outfit_plan *plan, const mw_outfit_source *source,
                              const mw_lod *from, mw_lod *to, uint32_t first_block) {
    size_t first = (size_t)first_block * MWF_LANES;
    size_t count = from->info.vertex_count;
    mwf_vertex_block *blocks = (mwf_vertex_block *)to->vertices + first_block;
    for (size_t i = 0; i < count; i++) {
        vec3 normal;
        write_vertex(plan, source, &from->vertices[i / MWF_LANES], &blocks[i / MWF_LANES],
                     i % MWF_LANES, false, normal);
        if (to->tangents)
            ((uint32_t *)to->tangents)[first + i] =
                from->tangents ? turn_tangent(source, from->tangents[i]) : invent_tangent(normal);
    }
    write_uvs(plan, source, from, to, first_block);
    copy_or_fill(to->dual_shares, from->dual_shares, 0, sizeof(uint16_t), first, count);
    for (uint32_t set = 0; set < MWF_MAX_COLOR_SETS; set++) {
        copy_or_fill(to->colors[set], from->colors[set], UINT8_MAX, 4, first, count);
        copy_or_fill(to->fine_colors[set], from->fine_colors[set], 0, 4, first, count);
    }
}

void mw_outfit_write_deltas(const mw_outfit_plan *plan, const mw_outfit_source *source,
                            const mw_lod *from, mw_lod *to, uint32_t first_entry) {
    mwf_vertex_block *blocks = (mwf_vertex_block *)to->shape_deltas + first_entry;
    for (size_t i = 0; i < (size_t)mw_lod_count_deltas(from) * MWF_LANES; i++) {
        vec3 normal;
        write_vertex(plan, source, &from->shape_deltas[i / MWF_LANES], &blocks[i / MWF_LANES],
                     i % MWF_LANES, true, normal);
        if (to->shape_tangents)
            ((uint32_t *)to->shape_tangents)[(size_t)first_entry * MWF_LANES + i] =
                from->shape_tangents ? turn_tangent(source, from->shape_tangents[i]) : 0;
    }
}
