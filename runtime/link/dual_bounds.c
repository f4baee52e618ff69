/* Why the box holds.
 *
 * The kernel stretches a vertex by its blended stretch, and moves the result by its blended dual
 * quaternion. Let each joint's own dual quaternion put that result at y, and the heaviest joint's
 * at h. With weights w and rotations r, whose blend is b, the vertex lands at
 *
 *     h + sum(w (y - h) r) / b,
 *
 * which is no further from h than sum(w |y - h|) / |b|. And |b| is at least sum(w |cos|), where
 * cos is the dot product of r and the heaviest joint's rotation. So the vertices of each heaviest
 * joint lie in that joint's box, widened by how far its neighbours part from it where they share
 * vertices. The same margin holds a linear blend, and so any mixture of the two. */
#include "runtime/kernels/lanes/scalar.h"

#include "runtime/base/memory.h"
#include "runtime/link/dual_bounds.h"
#include "runtime/skin/skin.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The kernels may take either of two weights this close as the heavier. */
#define SAME_WEIGHT 1e-5f
/* Covers the rounding in the kernels, which is relative to the coordinates' size. */
#define ROUNDING (64 * FLT_EPSILON)

/* The table starts with one for each binding, around the unposed vertices on which it is heaviest.
 * Each of those starts a list, with one for the part of them that each other binding moves. */
typedef struct mw_influence_box {
    mw_bounds box;
    float weight; /* the least of a heaviest binding, 0 if it never is; the most of another */
    uint32_t binding;
    size_t next; /* 0 at the end */
} influence_box;

static const mw_bounds empty = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static float larger(float a, float b) {
    return a > b ? a : b;
}

static float smaller(float a, float b) {
    return a < b ? a : b;
}

static void include(mw_bounds *bounds, const float point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        bounds->min[axis] = smaller(point[axis], bounds->min[axis]);
        bounds->max[axis] = larger(point[axis], bounds->max[axis]);
    }
}

void mw_dual_bounds_release(const mw_asset *asset, mw_dual_bounds *table) {
    mw_release(&asset->storage.allocator, table->boxes, table->capacity * sizeof *table->boxes);
}

static bool make_room(const mw_asset *asset, mw_dual_bounds *table, size_t count, mw_error *error) {
    if (table->count + count <= table->capacity)
        return true;
    size_t capacity = 2 * (table->count + count);
    size_t size_bytes =
        capacity < SIZE_MAX / sizeof(influence_box) ? capacity * sizeof(influence_box) : SIZE_MAX;
    influence_box *boxes = mw_allocate(&asset->storage.allocator, size_bytes, error);
    if (!boxes)
        return false;
    if (table->count)
        memcpy(boxes, table->boxes, table->count * sizeof *boxes);
    mw_dual_bounds_release(asset, table);
    *table = (mw_dual_bounds){boxes, table->count, capacity};
    return true;
}

/* The table has room for one more. */
static influence_box *find_neighbour(mw_dual_bounds *table, uint32_t heaviest, uint32_t binding) {
    size_t *link = &table->boxes[heaviest].next;
    while (*link && table->boxes[*link].binding != binding)
        link = &table->boxes[*link].next;
    if (!*link) {
        *link = table->count++;
        table->boxes[*link] = (influence_box){.box = empty, .binding = binding};
    }
    return &table->boxes[*link];
}

typedef struct weighted_vertex {
    const mw_asset *asset;
    const uint16_t *bindings;
    uint32_t count;
    uint32_t block;
    uint32_t lane;
    uint32_t first_entry;
    float last_weight; /* what the others leave */
    float most_weight;
    float position[3];
} weighted_vertex;

static float weight_of(const weighted_vertex *vertex, uint32_t entry) {
    if (entry + 1 == vertex->count)
        return vertex->last_weight;
    return mw_stored_weight(vertex->asset, vertex->block, vertex->first_entry + entry,
                            vertex->lane);
}

static weighted_vertex read_vertex(const mw_asset *asset, uint32_t block, uint32_t lane) {
    const mw_lod *lod = &asset->lods[0];
    uint32_t start = lod->block_starts[block];
    weighted_vertex vertex = {.asset = asset,
                              .bindings = lod->block_bindings + start,
                              .count = lod->block_starts[block + 1] - start,
                              .block = block,
                              .lane = lane,
                              .first_entry = start,
                              .last_weight = 1};
    for (uint32_t entry = 0; entry < vertex.count; entry++) {
        float weight = weight_of(&vertex, entry);
        vertex.most_weight = larger(weight, vertex.most_weight);
        vertex.last_weight -= entry + 1 < vertex.count ? weight : 0;
    }
    for (int axis = 0; axis < 3; axis++)
        vertex.position[axis] =
            asset->file_info->grid_origin[axis] +
            asset->file_info->grid_step * lanes_load_field(&lod->vertices[block].words[axis][lane],
                                                           MWF_NORMAL_BITS, 32 - MWF_NORMAL_BITS);
    return vertex;
}

static bool add_vertex(mw_dual_bounds *table, const weighted_vertex *vertex, mw_error *error) {
    for (uint32_t entry = 0; entry < vertex->count; entry++) {
        float weight = weight_of(vertex, entry);
        if (!(weight > 0 && weight >= vertex->most_weight - SAME_WEIGHT))
            continue;
        if (!make_room(vertex->asset, table, vertex->count, error))
            return false;
        influence_box *own = &table->boxes[vertex->bindings[entry]];
        include(&own->box, vertex->position);
        own->weight = own->weight == 0 ? weight : smaller(weight, own->weight);
        for (uint32_t other = 0; other < vertex->count; other++) {
            float share = fabsf(weight_of(vertex, other));
            if (other == entry || share == 0)
                continue;
            influence_box *shared = find_neighbour(table, own->binding, vertex->bindings[other]);
            include(&shared->box, vertex->position);
            shared->weight = larger(share, shared->weight);
        }
    }
    return true;
}

mw_status mw_dual_bounds_create(const mw_asset *asset, mw_dual_bounds *table, mw_error *error) {
    const mw_lod *lod = &asset->lods[0];
    *table = (mw_dual_bounds){0};
    if (!make_room(asset, table, asset->info.palette_count, error))
        return MW_ERROR_MEMORY;
    for (; table->count < asset->info.palette_count; table->count++)
        table->boxes[table->count] =
            (influence_box){.box = empty, .binding = (uint32_t)table->count};
    for (uint32_t block = 0; block < lod->block_count; block++)
        for (uint32_t lane = 0; lane < MWF_LANES; lane++) {
            weighted_vertex vertex = read_vertex(asset, block, lane);
            if (!add_vertex(table, &vertex, error))
                return MW_ERROR_MEMORY;
        }
    return MW_OK;
}

/* A box with its centre, widened by how far morphs move its vertices. */
typedef struct centered_box {
    float center[3];
    float extent[3];
} centered_box;

static centered_box widen(const mw_bounds *box, float radius) {
    centered_box result;
    for (int axis = 0; axis < 3; axis++) {
        result.center[axis] = (box->min[axis] + box->max[axis]) / 2;
        result.extent[axis] =
            (box->max[axis] - box->min[axis]) / 2 + radius + fabsf(result.center[axis]) * ROUNDING;
    }
    return result;
}

static float parting(const centered_box *box, const mw_matrix *a, const mw_matrix *b) {
    return sqrtf(mw_box_squared_travel(box->center, box->extent, a, b));
}

/* Two bounds on a vertex's weighted sum over its lighter bindings. */
typedef struct weighted_sum {
    float total;
    float largest;
} weighted_sum;

static void add_term(weighted_sum *sum, float weight, float term) {
    sum->total += weight * term;
    sum->largest = larger(term, sum->largest);
}

static float sum_at_most(weighted_sum sum, float lighter_weight) {
    return smaller(sum.total, lighter_weight * sum.largest);
}

/* How far a vertex can be from where its heaviest binding alone would put it. */
static float find_margin(const mw_dual_bounds *table, const influence_box *own, const mw_pose *pose,
                         float radius) {
    const mw_dual_quaternion *pivot = &pose->duals[own->binding];
    weighted_sum apart = {0};
    weighted_sum stretched = {0};
    weighted_sum turned = {0};
    for (size_t i = own->next; i; i = table->boxes[i].next) {
        const influence_box *shared = &table->boxes[i];
        const mw_dual_quaternion *other = &pose->duals[shared->binding];
        centered_box box = widen(&shared->box, radius);
        float stretch = parting(&box, &pivot->stretch, &other->stretch);
        float cosine = 0;
        for (int k = 0; k < 4; k++)
            cosine += pivot->real[k] * other->real[k];
        add_term(&stretched, shared->weight, stretch);
        add_term(&turned, shared->weight, 1 - fabsf(cosine));
        add_term(&apart, shared->weight,
                 parting(&box, &pose->palette[own->binding], &pose->palette[shared->binding]) +
                     stretch);
    }
    float lighter = 1 - own->weight;
    float stretch = sum_at_most(stretched, lighter);
    return stretch + (sum_at_most(apart, lighter) + 2 * lighter * stretch) /
                         (1 - sum_at_most(turned, lighter));
}

mw_bounds mw_dual_bounds_compute(const mw_dual_bounds *table, const mw_pose *pose) {
    mw_morph_sizes morphs = mw_pose_measure_morphs(pose);
    mw_bounds bounds = empty;
    for (uint32_t i = 0; i < pose->asset->info.palette_count; i++) {
        const influence_box *own = &table->boxes[i];
        if (own->weight == 0)
            continue;
        float radius = mw_morph_radius(morphs, &pose->asset->bindings[i]);
        float margin = find_margin(table, own, pose, radius);
        centered_box box = widen(&own->box, radius);
        float centers[3];
        float extents[3];
        float size = margin;
        for (int axis = 0; axis < 3; axis++) {
            const float *row = pose->palette[i].rows[axis];
            centers[axis] = row[3];
            extents[axis] = margin;
            for (int k = 0; k < 3; k++) {
                centers[axis] += row[k] * box.center[k];
                extents[axis] += fabsf(row[k]) * box.extent[k];
            }
            size += fabsf(row[3]) + extents[axis];
        }
        for (int axis = 0; axis < 3; axis++) {
            float extent = extents[axis] + size * ROUNDING;
            bounds.min[axis] = smaller(centers[axis] - extent, bounds.min[axis]);
            bounds.max[axis] = larger(centers[axis] + extent, bounds.max[axis]);
        }
    }
    return bounds;
}
