/* Memory that is freed all at once.
 *
 * Allocating never gives NULL, so no caller checks. When the heap refuses, because memory has run
 * out or the bake was cancelled, the work is abandoned: control jumps back to the nearest
 * arena_try. Three rules keep that safe:
 * - Whatever another library allocates is put in an arena_hold, so that it is released too.
 * - A callback that another library calls starts with arena_try. So does a task on another thread,
 *   which also uses only an arena_for_thread and those made beside that one.
 * - When another library runs out of memory, call arena_give_up. It is not a fault of the input. */
#ifndef TOOLS_BASE_ARENA_H
#define TOOLS_BASE_ARENA_H

#include "runtime/base/compiler.h"
#include "tools/base/heap.h"

#include <marrow/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(*(array)))

/* One thread at a time. */
typedef struct arena {
    heap *source;
    struct arena_chunk *newest;
} arena;

/* An empty arena on the same heap. */
static inline arena arena_beside(const arena *other) {
    return (arena){.source = other->source};
}

/* Zeroed, 16-byte aligned, and never NULL. */
void *arena_allocate(arena *memory, size_t count, size_t item_bytes);
#define ARENA_NEW(memory, type, count) ((type *)arena_allocate(memory, count, sizeof(type)))

void *arena_copy(arena *memory, const void *items, size_t count, size_t item_bytes);

/* `length` bytes of `text`, and a NUL. */
char *arena_text(arena *memory, const char *text, size_t length);
char *arena_format(arena *memory, const char *format, ...) MW_PRINTF(2);

/* Makes room for item number `count`. Capacity is implied: the next power of two. */
void *arena_grow(arena *memory, void *items, size_t count, size_t item_bytes);

/* Appends a zeroed item and gives its address. `items` is NULL or was built by this macro alone. */
#define ARENA_PUSH(memory, items, count)                                                           \
    ((items) = arena_grow(memory, items, count, sizeof *(items)), &(items)[(count)++])

/* A place for another library's object; ask for it before making the object. Unless the place is
 * NULL by then, `release` gets the object when the arena is freed or the work is abandoned. */
void **arena_hold(arena *memory, void (*release)(void *object));

/* Lets the runtime allocate here; what it opens then needs no closing. This one does give NULL,
 * so follow MW_ERROR_MEMORY with arena_give_up. A NUL follows each allocation. */
mw_allocator arena_allocator(arena *memory);

/* Hands everything in `from` to `into`, leaving `from` empty. */
void arena_absorb(arena *into, arena *from);

/* Leaves the arena empty and usable. */
void arena_free(arena *memory);

/* An empty arena that another thread can use, and give up on, while this one carries on. */
arena arena_for_thread(arena *memory);

/* Calls `work`, and gives false if it gave up on `memory` or an arena beside that. */
bool arena_try(const arena *memory, void (*work)(void *context), void *context);

/* Abandons the work for lack of memory. */
_Noreturn void arena_give_up(const arena *memory);

/* A list that nothing was pushed to is NULL, to which C lets nothing be added. */
#define END_OF(items, count) ((count) ? (items) + (count) : (items))

#endif
