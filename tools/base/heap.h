/* Where arenas get their memory, and what happens when there is none. A program's heap ends the
 * program (tools/system/program_heap.c); a bake's abandons the bake (tools/baker/bake_heap.c). */
#ifndef TOOLS_BASE_HEAP_H
#define TOOLS_BASE_HEAP_H

#include <setjmp.h>
#include <stddef.h>

#define HEAP_ALIGNMENT 16u

typedef void heap_finalizer(void *block);

typedef struct heap {
    /* A zeroed block, or NULL. If the heap has to take the block back by itself, because the work
     * was abandoned, it calls `finalize` first. Any thread may take and give back. */
    void *(*take)(void *context, size_t size_bytes, heap_finalizer *finalize);
    void (*give_back)(void *context, void *block);
    void *context;
    void (*end_program)(void); /* NULL in a bake's heap, which has the next field instead */
    jmp_buf *escape;           /* the innermost arena_try */
} heap;

#endif
