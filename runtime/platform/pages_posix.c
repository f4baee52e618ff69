#include "runtime/platform/pages.h"

#include <stdint.h>
#include <sys/mman.h>

/* Pages that cannot be written do not count against the system's commit limit. */
void *mw_pages_reserve(size_t size_bytes) {
    void *start = mmap(NULL, size_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

void mw_pages_release(void *start, size_t size_bytes) {
    munmap(start, size_bytes);
}

bool mw_pages_commit(void *start, size_t size_bytes) {
    return mprotect(start, size_bytes, PROT_READ | PROT_WRITE) == 0;
}

/* Only a fresh mapping both frees the pages and stops them being counted, on every system. */
void mw_pages_decommit(void *start, size_t size_bytes) {
    (void)mmap(start, size_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
}

void mw_pages_prefer_huge(void *start, size_t size_bytes) {
#ifdef MADV_HUGEPAGE
    size_t skipped = (0 - (uintptr_t)start) % MW_PAGES_BYTES;
    if (size_bytes > skipped)
        (void)madvise((char *)start + skipped,
                      (size_bytes - skipped) / MW_PAGES_BYTES * MW_PAGES_BYTES, MADV_HUGEPAGE);
#else
    (void)start;
    (void)size_bytes;
#endif
}
