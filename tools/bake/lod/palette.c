#include "tools/bake/lod/palette.h"

/* For each binding, how many LODs from the first need it. */
static uint32_t *count_lods(const model *baked, const lod_chain *lods, arena *memory) {
    uint32_t *lod_counts = ARENA_NEW(memory, uint32_t, baked->bound.binding_count);
    for (uint32_t lod = 0; lod < lods->count; lod++)
        for (uint32_t i = 0; i < baked->source->mesh_count; i++) {
            const lod_level *level = &lods->levels[lod];
            const model_vertex *vertices = baked->welded.meshes[i].vertices;
            for (uint32_t k = 0; k < level->triangles[i].count * 3; k++) {
                const point_weights *point =
                    &baked->weights.points[i][vertices[level->triangles[i].indices[k]].point];
                for (uint32_t n = 0; n < point->influence_count; n++)
                    lod_counts[level->binding_map[point->influences[n].binding]] = lod + 1;
            }
        }
    return lod_counts;
}

palette_order palette_arrange(const model *baked, const lod_chain *lods, arena *memory) {
    const uint32_t *lod_counts = count_lods(baked, lods, memory);
    palette_order palette = {.entries = ARENA_NEW(memory, uint32_t, baked->bound.binding_count),
                             .node_lod_counts =
                                 ARENA_NEW(memory, uint32_t, baked->source->node_count)};
    for (uint32_t i = 0; i < baked->bound.binding_count; i++) {
        palette.entries[i] = SCENE_NONE;
        uint32_t *of_node = &palette.node_lod_counts[baked->bound.bindings[i].node];
        *of_node = lod_counts[i] > *of_node ? lod_counts[i] : *of_node;
    }
    uint32_t count = 0;
    for (uint32_t lod = lods->count; lod-- > 0;) {
        for (uint32_t i = 0; i < baked->bound.binding_count; i++)
            if (lod_counts[i] == lod + 1)
                palette.entries[i] = count++;
        palette.lod_sizes[lod] = count;
    }
    return palette;
}
