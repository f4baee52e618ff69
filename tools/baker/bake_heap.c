#include "tools/baker/bake_heap.h"

#include <stdlib.h>
#include <string.h>

typedef struct heap_block {
    struct heap_block *older;
    struct heap_block *newer;
    size_t size_bytes; /* with this header */
    heap_finalizer *finalize;
    _Alignas(HEAP_ALIGNMENT) char bytes[];
} heap_block;

/* calloc leaves large blocks untouched, so pages that are never used cost nothing. */
static heap_block *allocate_zeroed(bake_heap *self, size_t size_bytes) {
    const mw_allocator *callers = self->options->allocator;
    if (!callers)
        return calloc(1, size_bytes);
    mw_mutex_lock(&self->lock);
    void *block = callers->allocate(callers->context, size_bytes, HEAP_ALIGNMENT);
    mw_mutex_unlock(&self->lock);
    return block ? memset(block, 0, size_bytes) : NULL;
}

static void *take(void *context, size_t size_bytes, heap_finalizer *finalize) {
    bake_heap *self = context;
    const mw_bake_options *options = self->options;
    if (!self->is_cancelled && options->is_cancelled && options->is_cancelled(options->context))
        self->is_cancelled = true;
    size_bytes += sizeof(heap_block);
    heap_block *block = self->is_cancelled ? NULL : allocate_zeroed(self, size_bytes);
    if (!block)
        return NULL;
    block->size_bytes = size_bytes;
    block->finalize = finalize;
    mw_mutex_lock(&self->lock);
    block->older = self->newest;
    if (block->older)
        block->older->newer = block;
    self->newest = block;
    mw_mutex_unlock(&self->lock);
    return block->bytes;
}

static void give_back(void *context, void *bytes) {
    bake_heap *self = context;
    heap_block *block = (heap_block *)((char *)bytes - offsetof(heap_block, bytes));
    const mw_allocator *callers = self->options->allocator;
    mw_mutex_lock(&self->lock);
    *(block->newer ? &block->newer->older : &self->newest) = block->older;
    if (block->older)
        block->older->newer = block->newer;
    if (callers)
        callers->release(callers->context, block, block->size_bytes);
    mw_mutex_unlock(&self->lock);
    if (!callers)
        free(block);
}

arena bake_heap_open(bake_heap *self, const mw_bake_options *options) {
    *self = (bake_heap){.source = {.take = take, .give_back = give_back, .context = self},
                        .options = options,
                        .lock = MW_MUTEX_INITIALIZER};
    return (arena){.source = &self->source};
}

void bake_heap_close(bake_heap *self) {
    /* All are finalized before any is freed, since a held object may live in a later block. */
    for (heap_block *block = self->newest; block; block = block->older)
        block->finalize(block->bytes);
    while (self->newest)
        give_back(self, self->newest->bytes);
    mw_mutex_destroy(&self->lock);
}
