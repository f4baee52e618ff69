#ifndef MW_BASE_MEMORY_H
#define MW_BASE_MEMORY_H

#include "runtime/base/compiler.h"

#include <marrow/base.h>

/* A cache line: the alignment of every allocation. */
#define MW_ALIGNMENT 64u

/* Copies the caller's allocator, or the C library's when `given` is NULL. */
mw_status mw_allocator_choose(const mw_allocator *given, mw_allocator *chosen, mw_error *error);

/* Uninitialised memory, or NULL with `error` set to MW_ERROR_MEMORY. */
void *mw_allocate(const mw_allocator *allocator, size_t size_bytes, mw_error *error);

/* `memory` may be NULL. */
void mw_release(const mw_allocator *allocator, void *memory, size_t size_bytes);

static inline size_t mw_align_size(size_t size_bytes) {
    return (size_bytes + MW_ALIGNMENT - 1) & ~(size_t)(MW_ALIGNMENT - 1);
}

/* GCC drops a call to a function that only prefetches, so all such are MW_INLINE. */
MW_INLINE void mw_prefetch_bytes(const void *start, size_t size_bytes) {
    for (size_t offset = 0; offset < size_bytes; offset += MW_ALIGNMENT)
        MW_PREFETCH((const char *)start + offset);
}

#endif
