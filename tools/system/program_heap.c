#include "tools/system/program_heap.h"

#include <stdio.h>
#include <stdlib.h>

static void *take(void *context, size_t size_bytes, heap_finalizer *finalize) {
    (void)context;
    (void)finalize;
    return calloc(1, size_bytes);
}

static void give_back(void *context, void *block) {
    (void)context;
    free(block);
}

static void end_program(void) {
    fputs("marrow: error: out of memory\n", stderr);
    exit(1);
}

arena program_arena(void) {
    static heap program = {.take = take, .give_back = give_back, .end_program = end_program};
    return (arena){.source = &program};
}
