#include "tools/base/meshopt.h"

#include <meshoptimizer.h>

#include <cfloat>
#include <new>

extern "C" [[noreturn]] void arena_give_up(const struct arena *memory);

namespace {

/* Giving up is a longjmp, so it waits until the exception has been destroyed. */
template <typename Call> auto or_give_up(const arena *memory, Call call) -> decltype(call()) {
    try {
        return call();
    } catch (const std::bad_alloc &) {
    }
    arena_give_up(memory);
}

} // namespace

uint32_t meshopt_number_keys(const arena *memory, uint32_t *numbers, const void *keys, size_t count,
                             size_t key_bytes) {
    return static_cast<uint32_t>(or_give_up(memory, [&] {
        return meshopt_generateVertexRemap(numbers, nullptr, count, keys, count, key_bytes);
    }));
}

void meshopt_move_items(const arena *memory, void *items, size_t count, size_t item_bytes,
                        const uint32_t *places) {
    or_give_up(memory, [&] { meshopt_remapVertexBuffer(items, items, count, item_bytes, places); });
}

void meshopt_order_triangles(const arena *memory, uint32_t *indices, size_t index_count,
                             size_t vertex_count) {
    or_give_up(memory,
               [&] { meshopt_optimizeVertexCache(indices, indices, index_count, vertex_count); });
}

size_t meshopt_simplify_triangles(const arena *memory, uint32_t *result, const uint32_t *indices,
                                  size_t index_count, const float *positions, size_t vertex_count,
                                  size_t target_index_count) {
    return or_give_up(memory, [&] {
        return meshopt_simplify(result, indices, index_count, positions, vertex_count,
                                3 * sizeof *positions, target_index_count, FLT_MAX, 0, nullptr);
    });
}
