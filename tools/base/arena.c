#include "tools/base/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* Under AddressSanitizer every allocation is its own chunk, so overruns are still caught. */
#ifdef ARENA_UNPOOLED
#define CHUNK_BYTES 0u
#else
#define CHUNK_BYTES 65536u
#endif

typedef struct arena_chunk {
    struct arena_chunk *older;
    size_t used_bytes;
    size_t capacity_bytes;
    void (*release)(void *object); /* these two are for arena_hold */
    void *object;
    _Alignas(HEAP_ALIGNMENT) char bytes[];
} arena_chunk;

static void release_object(void *block) {
    arena_chunk *chunk = block;
    if (chunk->object)
        chunk->release(chunk->object);
}

static arena_chunk *add_chunk(arena *memory, size_t used_bytes, size_t capacity_bytes) {
    heap *source = memory->source;
    arena_chunk *chunk =
        source->take(source->context, sizeof *chunk + capacity_bytes, release_object);
    if (!chunk)
        return NULL;
    chunk->used_bytes = used_bytes;
    chunk->capacity_bytes = capacity_bytes;
    /* A full chunk goes second, so the room left in the newest is not lost. */
    bool goes_second = memory->newest && used_bytes == capacity_bytes;
    arena_chunk **link = goes_second ? &memory->newest->older : &memory->newest;
    chunk->older = *link;
    *link = chunk;
    return chunk;
}

static char *allocate_or_null(arena *memory, size_t count, size_t item_bytes) {
    if (item_bytes && count > SIZE_MAX / 2 / item_bytes)
        return NULL;
    size_t size_bytes = count * item_bytes;
    arena_chunk *newest = memory->newest;
    if (newest) {
        size_t start = (newest->used_bytes + HEAP_ALIGNMENT - 1) / HEAP_ALIGNMENT * HEAP_ALIGNMENT;
        if (start + size_bytes <= newest->capacity_bytes) {
            newest->used_bytes = start + size_bytes;
            return newest->bytes + start;
        }
    }
    arena_chunk *chunk =
        add_chunk(memory, size_bytes, size_bytes > CHUNK_BYTES / 4 ? size_bytes : CHUNK_BYTES);
    return chunk ? chunk->bytes : NULL;
}

void *arena_allocate(arena *memory, size_t count, size_t item_bytes) {
    void *items = allocate_or_null(memory, count, item_bytes);
    if (!items)
        arena_give_up(memory);
    return items;
}

void *arena_copy(arena *memory, const void *items, size_t count, size_t item_bytes) {
    void *copy = arena_allocate(memory, count, item_bytes);
    if (count)
        memcpy(copy, items, count * item_bytes);
    return copy;
}

char *arena_text(arena *memory, const char *text, size_t length) {
    char *copy = arena_allocate(memory, length + 1, 1);
    if (length)
        memcpy(copy, text, length);
    return copy;
}

char *arena_format(arena *memory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t size_bytes = length > 0 ? (size_t)length + 1 : 1;
    char *text = arena_allocate(memory, size_bytes, 1);
    va_start(arguments, format);
    vsnprintf(text, size_bytes, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_grow(arena *memory, void *items, size_t count, size_t item_bytes) {
    if (count & (count - 1))
        return items;
    void *grown = arena_allocate(memory, count ? count * 2 : 1, item_bytes);
    if (count)
        memcpy(grown, items, count * item_bytes);
    return grown;
}

void **arena_hold(arena *memory, void (*release)(void *object)) {
    arena_chunk *chunk = add_chunk(memory, 0, 0);
    if (!chunk)
        arena_give_up(memory);
    chunk->release = release;
    return &chunk->object;
}

static void *allocate_aligned(void *memory, size_t size_bytes, size_t alignment) {
    char *start =
        size_bytes < SIZE_MAX / 2 ? allocate_or_null(memory, size_bytes + alignment, 1) : NULL;
    return start ? start + (0 - (uintptr_t)start) % alignment : NULL;
}

static void leave_in_arena(void *memory, void *block, size_t size_bytes) {
    (void)memory;
    (void)block;
    (void)size_bytes;
}

mw_allocator arena_allocator(arena *memory) {
    return (mw_allocator){allocate_aligned, leave_in_arena, memory};
}

void arena_absorb(arena *into, arena *from) {
    arena_chunk **link = &from->newest;
    while (*link)
        link = &(*link)->older;
    *link = into->newest;
    into->newest = from->newest;
    from->newest = NULL;
}

void arena_free(arena *memory) {
    while (memory->newest) {
        arena_chunk *older = memory->newest->older;
        release_object(memory->newest);
        memory->source->give_back(memory->source->context, memory->newest);
        memory->newest = older;
    }
}

arena arena_for_thread(arena *memory) {
    heap *own = arena_copy(memory, memory->source, 1, sizeof *own);
    own->escape = NULL;
    return (arena){.source = own};
}

bool arena_try(const arena *memory, void (*work)(void *context), void *context) {
    heap *source = memory->source;
    if (source->end_program) {
        work(context);
        return true;
    }
    jmp_buf *outer = source->escape;
    jmp_buf start;
    if (setjmp(start)) {
        source->escape = outer;
        return false;
    }
    source->escape = &start;
    work(context);
    source->escape = outer;
    return true;
}

_Noreturn void arena_give_up(const arena *memory) {
    if (memory->source->end_program)
        memory->source->end_program();
    longjmp(*memory->source->escape, 1);
}
