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

/* meshopt_optimizeVertexCache, in place. */
void meshopt_order_triangles(const struct arena *memory, uint32_t *indices, size_t index_count,
                             size_t vertex_count);

#ifdef __cplusplus
}
#endif

#endif
