/* Heap blocks of an exact size that start on a multiple of 64. Windows cannot give these to free.
 */
#ifndef TESTS_SUPPORT_ALIGNED_H
#define TESTS_SUPPORT_ALIGNED_H

#include <stdlib.h>

#ifdef _WIN32
#include <malloc.h>
#endif

/* NULL if there is no memory. Once inlined, gcc 12 takes the result for a pointer to the local. */
#ifdef __GNUC__
__attribute__((noinline, unused))
#endif
static void *
aligned_allocate(size_t size_bytes) {
#ifdef _WIN32
    return _aligned_malloc(size_bytes ? size_bytes : 1, 64);
#else
    void *memory;
    return posix_memalign(&memory, 64, size_bytes) == 0 ? memory : NULL;
#endif
}

static inline void aligned_release(void *memory) {
#ifdef _WIN32
    _aligned_free(memory);
#else
    free(memory);
#endif
}

#endif
