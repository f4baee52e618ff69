/* Address space that takes memory only where it is committed. */
#ifndef MW_PLATFORM_PAGES_H
#define MW_PLATFORM_PAGES_H

#include <stdbool.h>
#include <stddef.h>

/* Every size and offset here is a multiple of this, which is a multiple of any system's page. */
#define MW_PAGES_BYTES ((size_t)256 << 10)

/* NULL if there is not that much address space. */
void *mw_pages_reserve(size_t size_bytes);
void mw_pages_release(void *start, size_t size_bytes);

/* Makes part of a reservation fit to read and write. False if the system has no memory for it. */
bool mw_pages_commit(void *start, size_t size_bytes);
/* Gives its memory back, and keeps its addresses. */
void mw_pages_decommit(void *start, size_t size_bytes);

/* Asks for the large pages of a system that has them, where they fit in any memory of our own. A
 * crowd's memory is touched a line here and a line there, and with small pages each of those costs
 * a walk of the page table too. */
void mw_pages_prefer_huge(void *start, size_t size_bytes);

#endif
