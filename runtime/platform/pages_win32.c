#include "runtime/platform/pages.h"

#include <windows.h>

void *mw_pages_reserve(size_t size_bytes) {
    return VirtualAlloc(NULL, size_bytes, MEM_RESERVE, PAGE_NOACCESS);
}

void mw_pages_release(void *start, size_t size_bytes) {
    (void)size_bytes;
    VirtualFree(start, 0, MEM_RELEASE);
}

bool mw_pages_commit(void *start, size_t size_bytes) {
    return VirtualAlloc(start, size_bytes, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

void mw_pages_decommit(void *start, size_t size_bytes) {
    VirtualFree(start, size_bytes, MEM_DECOMMIT);
}

/* Windows gives them only to a program with a privilege that games lack. */
void mw_pages_prefer_huge(void *start, size_t size_bytes) {
    (void)start;
    (void)size_bytes;
}
