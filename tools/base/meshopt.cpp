#include "tools/base/meshopt.h"

#include <meshoptimizer.h>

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

void meshopt_order_triangles(const arena *memory, uint32_t *indices, size_t index_count,
                             size_t vertex_count) {
    or_give_up(memory,
               [&] { meshopt_optimizeVertexCache(indices, indices, index_count, vertex_count); });
}
