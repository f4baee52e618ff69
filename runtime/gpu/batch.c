/* One upload and a few draws for a frame of characters.
 *
 * The frame's list is a log. Each frame adds rows after the last one's, with only the poses that
 * are new, and points back at the others. When the log is full it starts again from the top. */
#include "runtime/asset/carver.h"
#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/gpu/texels.h"

#include <inttypes.h>
#include <math.h>

/* The log's length, in the largest frames. A longer one sends unchanged poses again less often. */
#define LOG_FRAMES 2u
/* Places in the table of poses, for each result of a frame. It is never over half full. */
#define PLACES_PER_RESULT 8u

/* Two crowds count from the same number unless told otherwise, but never share a palette. */
typedef struct known_pose {
    uint64_t change_counter;
    const mw_matrix *palette; /* NULL for a free place */
    uint32_t texel;
} known_pose;

/* The items of one asset and LOD. */
typedef struct item_group {
    uint32_t first; /* in `order` */
    uint32_t count;
    bool has_hidden;
} item_group;

struct mw_gpu_batch {
    mw_gpu_batch_options options; /* its assets are ours */
    uint32_t row_count;
    uint32_t staging_rows;
    uint32_t next_row;
    uint32_t place_count; /* a power of two */
    uint32_t known_count;
    size_t size_bytes;
    mw_gpu_frame frame;

    mw_texel *staging;
    known_pose *known;
    mw_gpu_draw *draws;
    item_group *groups;
    uint32_t *item_groups; /* for each item, or MW_NONE */
    uint32_t *order;       /* the items, group by group */
    uint32_t *poses;       /* a texel or MW_NONE, for each in `order` */
};

/* ---- Setting up ---- */

static mw_status check_options(const mw_gpu_batch_options *options, mw_error *error) {
    if (!options->capacity || options->capacity > MW_CROWD_MAX_INSTANCES || options->reserved)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "give a capacity from 1 to %u, and leave `reserved` at 0",
                       MW_CROWD_MAX_INSTANCES);
    if (!options->assets || !options->asset_count || options->asset_count > UINT16_MAX)
        return mw_fail(error, MW_ERROR_ARGUMENT, "list from 1 to %u assets", (unsigned)UINT16_MAX);
    for (uint32_t i = 0; i < options->asset_count; i++)
        if (!mw_asset_get_lod(options->assets[i], 0))
            return mw_fail(error, MW_ERROR_ARGUMENT,
                           "asset %" PRIu32 " is NULL, or a clip library, which has no meshes", i);
    return MW_OK;
}

static uint64_t smaller(uint64_t first, uint64_t second) {
    return first < second ? first : second;
}

static uint64_t larger(uint64_t first, uint64_t second) {
    return first > second ? first : second;
}

static void choose_sizes(mw_gpu_batch *batch) {
    const mw_gpu_batch_options *options = &batch->options;
    uint64_t result_count = options->capacity;
    if (options->max_result_count)
        result_count = smaller(result_count, options->max_result_count);
    /* Where meshes are hidden, each has entries of its own. One asset may have the most of those,
     * and another the largest pose. */
    uint64_t entry_count = 0;
    uint64_t pose_texels = 0;
    for (uint32_t i = 0; i < options->asset_count; i++) {
        entry_count = larger(entry_count, options->assets[i]->info.mesh_count);
        pose_texels = larger(pose_texels, mw_count_pose_texels(options->assets[i], 0));
    }
    uint64_t largest = (MW_TEXELS_OF(mw_gpu_instance) + entry_count) * options->capacity +
                       pose_texels * result_count;
    uint64_t rows = smaller(LOG_FRAMES * mw_count_rows(largest), mw_count_rows(MW_MOST_TEXELS));
    batch->row_count =
        (uint32_t)smaller(rows, options->max_row_count ? options->max_row_count : rows);
    batch->staging_rows = (uint32_t)smaller(mw_count_rows(largest), batch->row_count);
    for (batch->place_count = 1; batch->place_count < PLACES_PER_RESULT * result_count;)
        batch->place_count *= 2;
}

/* Returns the bytes in all. With a NULL `start`, it only measures. */
static uint64_t lay_out(mw_gpu_batch *batch, char *start) {
    mw_gpu_batch_options *options = &batch->options;
    uint64_t draw_count = 0;
    for (uint32_t i = 0; i < options->asset_count; i++)
        for (uint32_t lod = 0; lod < options->assets[i]->info.lod_count; lod++)
            draw_count += options->assets[i]->lods[lod].info.submesh_count;
    carver memory = {start, 0};
    carve(&memory, 1, sizeof *batch);
    batch->staging =
        carve_aligned(&memory, batch->staging_rows, sizeof(mw_texel[MW_GPU_ROW_TEXELS]));
    batch->known = carve(&memory, batch->place_count, sizeof(known_pose));
    batch->draws = carve(&memory, draw_count, sizeof(mw_gpu_draw));
    batch->groups = carve(&memory, options->asset_count, sizeof(item_group[MWF_MAX_LODS]));
    batch->item_groups = carve(&memory, options->capacity, sizeof(uint32_t));
    batch->order = carve(&memory, options->capacity, sizeof(uint32_t));
    batch->poses = carve(&memory, options->capacity, sizeof(uint32_t));
    void *assets = carve(&memory, options->asset_count, sizeof(void *));
    if (start)
        options->assets = memcpy(assets, options->assets, options->asset_count * sizeof(void *));
    return memory.used_bytes + MW_TEXEL_SLACK_BYTES;
}

static mw_status make_plan(const mw_gpu_batch_options *options, mw_gpu_batch *plan,
                           mw_error *error) {
    mw_status status = mw_options_read(&plan->options, sizeof plan->options, options,
                                       "mw_gpu_batch_options", error);
    if (status == MW_OK)
        status = check_options(&plan->options, error);
    if (status != MW_OK)
        return status;
    choose_sizes(plan);
    uint64_t size_bytes = lay_out(plan, NULL);
    plan->size_bytes = (size_t)size_bytes;
    if (plan->size_bytes != size_bytes)
        return mw_fail(error, MW_ERROR_LIMIT, "the batch outgrows memory; lower its capacity");
    return MW_OK;
}

size_t mw_gpu_batch_size_bytes(const mw_gpu_batch_options *options) {
    mw_gpu_batch plan = {0};
    return make_plan(options, &plan, NULL) == MW_OK ? plan.size_bytes : 0;
}

mw_status mw_gpu_batch_init(const mw_gpu_batch_options *options, void *memory, size_t size_bytes,
                            mw_gpu_batch **batch, mw_error *error) {
    if (!batch)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the place for the batch is NULL");
    *batch = NULL;
    mw_gpu_batch plan = {0};
    mw_status status = make_plan(options, &plan, error);
    if (status != MW_OK)
        return status;
    if (!memory || size_bytes < plan.size_bytes)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the memory is NULL, or less than the %zu bytes of mw_gpu_batch_size_bytes",
                       plan.size_bytes);
    char *start = mw_align_for_texels(memory);
    lay_out(&plan, start);
    *batch = memcpy(start, &plan, sizeof plan);
    mw_gpu_batch_reset(*batch);
    return MW_OK;
}

uint32_t mw_gpu_batch_count_rows(const mw_gpu_batch *batch) {
    return batch ? batch->row_count : 0;
}

void mw_gpu_batch_reset(mw_gpu_batch *batch) {
    if (!batch)
        return;
    memset(batch->known, 0, batch->place_count * sizeof *batch->known);
    batch->known_count = 0;
    batch->next_row = 0;
}

/* ---- Grouping ---- */

static uint32_t count_hidden_words(const mw_gpu_item *item) {
    return item->result ? item->result->hidden_word_count : item->hidden_word_count;
}

static bool hides(const mw_gpu_item *item, uint32_t mesh) {
    const uint64_t *words = item->result ? item->result->hidden_words : item->hidden_words;
    return mesh / 64 < count_hidden_words(item) && words[mesh / 64] >> mesh % 64 & 1;
}

/* `*listed` is where to look first in the list of assets, and then where this one was found. */
static mw_status find_group(mw_gpu_batch *batch, const mw_gpu_item *items, uint32_t index,
                            uint32_t *listed, mw_error *error) {
    const mw_gpu_item *item = &items[index];
    const mw_asset *asset = item->result ? item->result->asset : item->asset;
    uint32_t lod = item->result ? item->result->lod : item->lod;
    batch->item_groups[index] = MW_NONE;
    if (!asset)
        return MW_OK;
    for (uint32_t tries = 1; batch->options.assets[*listed] != asset; tries++) {
        if (tries == batch->options.asset_count)
            return mw_fail(error, MW_ERROR_MISMATCH,
                           "item %" PRIu32 " is of an asset that the batch's options do not list",
                           index);
        *listed = (*listed + 1) % batch->options.asset_count;
    }
    if (item->result && !item->result->palette)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "item %" PRIu32 " has no palette; add its instance with MW_INSTANCE_PALETTE",
                       index);
    if (lod >= asset->info.lod_count ||
        (!item->result && item->hidden_word_count && !item->hidden_words))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "item %" PRIu32 " has a LOD that its asset lacks, or NULL hidden words",
                       index);
    batch->item_groups[index] = *listed * MWF_MAX_LODS + lod;
    item_group *group = &batch->groups[batch->item_groups[index]];
    group->count++;
    group->has_hidden |= count_hidden_words(item) != 0;
    return MW_OK;
}

/* A counting sort, which keeps the items of a group in their order. */
static mw_status sort_items(mw_gpu_batch *batch, const mw_gpu_item *items, uint32_t count,
                            uint32_t *drawn_count, mw_error *error) {
    uint32_t group_count = batch->options.asset_count * MWF_MAX_LODS;
    memset(batch->groups, 0, group_count * sizeof *batch->groups);
    for (uint32_t i = 0, listed = 0; i < count; i++) {
        mw_status status = find_group(batch, items, i, &listed, error);
        if (status != MW_OK)
            return status;
    }
    for (item_group *group = batch->groups; group < batch->groups + group_count; group++) {
        *drawn_count += group->count;
        group->first = *drawn_count;
    }
    for (uint32_t i = count; i-- > 0;)
        if (batch->item_groups[i] != MW_NONE)
            batch->order[--batch->groups[batch->item_groups[i]].first] = i;
    return MW_OK;
}

/* ---- Packing ---- */

/* Each function that takes one returns false if the log or the table of poses is full. */
typedef struct frame_writer {
    mw_gpu_batch *batch;
    const mw_gpu_item *items;
    uint32_t clock;
    uint32_t first; /* these three are texels of the log */
    uint32_t next;
    uint32_t end;
    uint32_t first_instance;
} frame_writer;

static mw_texel *claim(frame_writer *to, uint32_t count) {
    if (count > to->end - to->next)
        return NULL;
    to->next += count;
    return to->batch->staging + (to->next - count - to->first);
}

static bool is_pose_of(const known_pose *known, const mw_result *result) {
    return known->change_counter == result->change_counter && known->palette == result->palette;
}

static bool find_pose(frame_writer *to, const mw_result *result, uint32_t *texel) {
    mw_gpu_batch *batch = to->batch;
    uint32_t mask = batch->place_count - 1;
    uint32_t place = (uint32_t)(result->change_counter * UINT64_C(0x9E3779B97F4A7C15) >> 32) & mask;
    while (batch->known[place].palette && !is_pose_of(&batch->known[place], result))
        place = (place + 1) & mask;
    if (!batch->known[place].palette) {
        uint32_t first = to->next;
        mw_texel *pose = claim(to, mw_count_pose_texels(result->asset, result->lod));
        if (!pose || batch->known_count == batch->place_count / 2)
            return false;
        mw_write_pose_texels(result->asset, result->lod, result->morph_weights, result->palette,
                             result->dual_quaternions, pose);
        batch->known[place] = (known_pose){result->change_counter, result->palette, first};
        batch->known_count++;
        batch->frame.pose_count++;
    }
    *texel = batch->known[place].texel;
    return true;
}

/* Lists a group's items in a draw, but for those that hide `mesh`, which may be MW_NONE. */
static bool add_entries(frame_writer *to, const item_group *group, uint32_t mesh,
                        mw_gpu_draw *draw) {
    draw->first_instance = to->next;
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        if (mesh != MW_NONE && hides(&to->items[to->batch->order[i]], mesh))
            continue;
        mw_texel *texel = claim(to, 1);
        if (!texel)
            return false;
        mw_texel_entry entry = {to->first_instance + i * MW_TEXELS_OF(mw_gpu_instance), draw->lod,
                                to->clock, to->batch->poses[i]};
        memcpy(texel, &entry, sizeof entry);
    }
    draw->instance_count = to->next - draw->first_instance;
    return true;
}

static bool any_hides(const frame_writer *to, const item_group *group, uint32_t mesh) {
    for (uint32_t i = group->first; group->has_hidden && i < group->first + group->count; i++)
        if (hides(&to->items[to->batch->order[i]], mesh))
            return true;
    return false;
}

static bool add_draws(frame_writer *to, uint32_t group_index) {
    mw_gpu_batch *batch = to->batch;
    const item_group *group = &batch->groups[group_index];
    mw_gpu_draw everyone = {.asset = group_index / MWF_MAX_LODS, .lod = group_index % MWF_MAX_LODS};
    mw_gpu_draw draw = everyone;
    const mw_asset *asset = batch->options.assets[everyone.asset];
    uint32_t mesh = MW_NONE;
    for (uint32_t i = 0; i < asset->lods[draw.lod].info.submesh_count; i++) {
        const mw_submesh_info *submesh = mw_asset_get_submesh(asset, draw.lod, i);
        if (submesh->mesh != mesh) {
            mesh = submesh->mesh;
            bool is_partial = any_hides(to, group, mesh);
            if (!is_partial && !everyone.instance_count &&
                !add_entries(to, group, MW_NONE, &everyone))
                return false;
            draw = everyone;
            if (is_partial && !add_entries(to, group, mesh, &draw))
                return false;
        }
        draw.submesh = i;
        draw.material = submesh->material;
        draw.first_index = submesh->first_index;
        draw.index_count = submesh->index_count;
        if (draw.instance_count && draw.index_count)
            batch->draws[batch->frame.draw_count++] = draw;
    }
    return true;
}

static bool append_frame(mw_gpu_batch *batch, const mw_gpu_item *items, uint32_t drawn_count,
                         uint32_t clock) {
    uint32_t end_row = (uint32_t)smaller(batch->next_row + batch->staging_rows, batch->row_count);
    uint32_t first = batch->next_row * MW_GPU_ROW_TEXELS;
    frame_writer to = {batch, items, clock, first, first, end_row * MW_GPU_ROW_TEXELS, first};
    batch->frame = (mw_gpu_frame){
        .texels = batch->staging, .first_row = batch->next_row, .draws = batch->draws};
    mw_texel *instances = claim(&to, drawn_count * MW_TEXELS_OF(mw_gpu_instance));
    if (!instances)
        return false;
    for (size_t i = 0; i < drawn_count; i++) {
        const mw_gpu_item *item = &items[batch->order[i]];
        memcpy(instances + i * MW_TEXELS_OF(mw_gpu_instance), &item->instance,
               sizeof item->instance);
        batch->poses[i] = MW_NONE;
        if (item->result && !find_pose(&to, item->result, &batch->poses[i]))
            return false;
    }
    for (uint32_t i = 0; i < batch->options.asset_count * MWF_MAX_LODS; i++)
        if (batch->groups[i].count && !add_draws(&to, i))
            return false;
    batch->frame.row_count = (uint32_t)mw_count_rows(to.next - first);
    batch->next_row += batch->frame.row_count;
    size_t spare_count = batch->next_row * MW_GPU_ROW_TEXELS - to.next;
    memset(batch->staging + (to.next - first), 0, spare_count * sizeof(mw_texel));
    return true;
}

mw_status mw_gpu_batch_pack(mw_gpu_batch *batch, const mw_gpu_item *items, uint32_t count,
                            double now_seconds, const mw_gpu_frame **frame, mw_error *error) {
    if (frame)
        *frame = NULL;
    if (!batch || !frame || (count && !items) || !isfinite(now_seconds))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the batch, the items or the place for the frame is NULL, or the time is "
                       "not finite");
    if (count > batch->options.capacity)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "there are %" PRIu32 " items, and the batch's capacity is %" PRIu32, count,
                       batch->options.capacity);
    uint32_t drawn_count = 0;
    mw_status status = sort_items(batch, items, count, &drawn_count, error);
    if (status != MW_OK)
        return status;
    for (int attempt = 0; attempt < 2; attempt++) {
        if (append_frame(batch, items, drawn_count, mw_gpu_clock(now_seconds))) {
            *frame = &batch->frame;
            return MW_OK;
        }
        mw_gpu_batch_reset(batch);
    }
    return mw_fail(error, MW_ERROR_LIMIT,
                   "the frame outgrows the batch's %" PRIu32 " rows or its table of poses; raise "
                   "max_result_count or max_row_count, or pose fewer",
                   batch->staging_rows);
}
