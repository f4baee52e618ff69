#include "tools/bake/error/block_shapes.h"

#include <math.h>

/* A block shows a shape clearly if it has this share of the shape's longest delta. Lower means
 * fewer probes to begin with, and more that have to be found. */
#define TELLING_SHARE 0.5

static double longest_delta(const mwf_vertex_block *deltas) {
    double longest = 0;
    for (uint32_t lane = 0; lane < MWF_LANES; lane++) {
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            double steps = (int32_t)deltas->words[axis][lane] >> MWF_NORMAL_BITS;
            squared += steps * steps;
        }
        longest = squared > longest ? squared : longest;
    }
    return sqrt(longest);
}

/* Takes the block that a shape moves most, unless one that was taken before shows it. */
static void choose_telling_blocks(const mw_lod *lod, bool *is_telling) {
    for (uint32_t i = 0; i < lod->shape_count; i++) {
        const mwf_shape *shape = &lod->shapes[i];
        uint32_t best = shape->first_entry;
        double longest = 0;
        double shown = -1;
        for (uint32_t entry = best; entry < shape->first_entry + shape->entry_count; entry++) {
            double length = longest_delta(&lod->shape_deltas[entry]);
            best = length > longest ? entry : best;
            longest = length > longest ? length : longest;
            if (is_telling[lod->shape_blocks[entry]] && length > shown)
                shown = length;
        }
        if (shown < TELLING_SHARE * longest)
            is_telling[lod->shape_blocks[best]] = true;
    }
}

block_shapes block_shapes_create(const mw_asset *asset, arena *memory) {
    const mw_lod *lod = &asset->lods[0];
    /* Counted two places up, so that filling leaves each start in its place. */
    uint32_t *first = ARENA_NEW(memory, uint32_t, (size_t)lod->block_count + 2);
    for (uint32_t i = 0; i < lod->shape_count; i++)
        for (uint32_t k = 0; k < lod->shapes[i].entry_count; k++)
            first[lod->shape_blocks[lod->shapes[i].first_entry + k] + 2]++;
    for (uint32_t i = 0; i < lod->block_count; i++)
        first[i + 2] += first[i + 1];
    uint32_t count = first[lod->block_count + 1];
    block_shapes index = {
        first, ARENA_NEW(memory, mwf_shape, count), ARENA_NEW(memory, uint32_t, count),
        ARENA_NEW(memory, mwf_vertex_block, count), ARENA_NEW(memory, bool, lod->block_count)};
    for (uint32_t i = 0; i < lod->shape_count; i++)
        for (uint32_t k = 0; k < lod->shapes[i].entry_count; k++) {
            uint32_t entry = lod->shapes[i].first_entry + k;
            uint32_t place = first[lod->shape_blocks[entry] + 1]++;
            index.shapes[place] = lod->shapes[i];
            index.shapes[place].first_entry = place;
            index.shapes[place].entry_count = 1;
            index.blocks[place] = lod->shape_blocks[entry];
            index.deltas[place] = lod->shape_deltas[entry];
        }
    choose_telling_blocks(lod, index.is_telling);
    return index;
}

static void skin(const mw_asset *asset, mw_skin_job *job, uint32_t first, uint32_t end,
                 float (*positions)[3]) {
    job->layout = MW_LAYOUT_POSITION;
    job->origin_block = first;
    job->outputs[MW_OUTPUT_POSITIONS] =
        (mw_skin_output){(char *)positions, sizeof *positions, false};
    asset->kernels->skin(job, first, end);
}

void block_shapes_skin_with(const block_shapes *index, const mw_asset *asset,
                            const mw_skin_job *posed, uint32_t first, uint32_t end,
                            float (*positions)[3]) {
    mw_lod lod = *posed->lod;
    lod.shapes = index->shapes + first;
    lod.shape_count = end - first;
    lod.shape_blocks = index->blocks;
    lod.shape_deltas = index->deltas;
    mw_skin_job job = *posed;
    job.lod = &lod;
    skin(asset, &job, index->blocks[first], index->blocks[first] + 1, positions);
}

void block_shapes_skin(const block_shapes *index, const mw_asset *asset, const mw_skin_job *posed,
                       uint32_t first, uint32_t end, float (*positions)[3]) {
    mw_skin_job plain = *posed;
    plain.morph_weights = NULL;
    for (uint32_t block = first, next; block < end; block = next) {
        float(*to)[3] = positions + (size_t)(block - first) * MWF_LANES;
        next = posed->morph_weights ? block : end;
        while (next < end && index->first[next] == index->first[next + 1])
            next++;
        if (next > block)
            skin(asset, &plain, block, next, to);
        else
            block_shapes_skin_with(index, asset, posed, index->first[block],
                                   index->first[block + 1], to);
        next += next == block;
    }
}
