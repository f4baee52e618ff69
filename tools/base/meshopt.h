/* The functions of meshoptimizer that allocate. They throw when memory runs out, which C cannot
 * catch, so each is called from C++ and gives up on `memory` instead. The other arguments are as in
 * <meshoptimizer.h>. */
#ifndef TOOLS_BASE_MESHOPT_H
#define TOOLS_BASE_MESHOPT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct arena;

/* meshopt_generateVertexRemap without indices: numbers equal keys alike, in order of first use.
 * Gives how many differ. */
uint32_t meshopt_number_keys(const struct arena *memory, uint32_t *numbers, const void *keys,
                             size_t count, size_t key_bytes);

/* meshopt_remapVertexBuffer, in place. */
void meshopt_move_items(const struct arena *memory, void *items, size_t count, size_t item_bytes,
                        const uint32_t *places);

/* meshopt_optimizeVertexCache, in place. */
void meshopt_order_triangles(const struct arena *memory, uint32_t *indices, size_t index_count,
                             size_t vertex_count);

/* meshopt_simplify, with packed positions and no limit on the error. Gives the number of indices
 * reached. */
size_t meshopt_simplify_triangles(const struct arena *memory, uint32_t *result,
                                  const uint32_t *indices, size_t index_count,
                                  const float *positions, size_t vertex_count,
                                  size_t target_index_count);

#ifdef __cplusplus
}
#endif

#endif
