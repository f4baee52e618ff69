/* The heap of one bake. It lists every block that is out, so that a bake can be abandoned at any
 * allocation without a leak. That is how both cancelling and running out of memory work. */
#ifndef TOOLS_BAKER_BAKE_HEAP_H
#define TOOLS_BAKER_BAKE_HEAP_H

#include "tools/base/arena.h"
#include "tools/base/runtime_internals.h"

#include <marrow/bake.h>

#include <stdatomic.h>

typedef struct bake_heap {
    heap source;
    const mw_bake_options *options;
    mw_mutex lock; /* for the list, and for the caller's allocator */
    struct heap_block *newest;
    _Atomic bool is_cancelled;
} bake_heap;

/* Gives the first arena. Keep `*self` where it is, and `*options` unchanged, until it is closed. */
arena bake_heap_open(bake_heap *self, const mw_bake_options *options);

/* Frees every block that is still out. */
void bake_heap_close(bake_heap *self);

#endif
