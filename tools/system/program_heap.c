#include "tools/system/program_heap.h"

#include "tools/base/runtime_internals.h"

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

static const char *failure_report;

void program_set_failure_report(const char *text) {
    failure_report = text;
}

static void end_program(void) {
    /* Several threads may run out at once, and only the first speaks. */
    static mw_mutex turn = MW_MUTEX_INITIALIZER;
    mw_mutex_lock(&turn);
    fputs("marrow: error: out of memory\n", stderr);
    if (failure_report)
        puts(failure_report);
    exit(1);
}

arena program_arena(void) {
    static heap program = {.take = take, .give_back = give_back, .end_program = end_program};
    return (arena){.source = &program};
}
