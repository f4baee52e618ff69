/* The library's entry point: checks the arguments, and contains whatever the bake then does. */
#include "tools/baker/bake_heap.h"
#include "tools/baker/result.h"

#include <fenv.h>

static mw_status check_paths(const char *const *paths, uint32_t count, const char *field,
                             mw_error *error) {
    for (uint32_t i = 0; i < count; i++)
        if (!paths || !paths[i])
            return mw_fail(error, MW_ERROR_ARGUMENT, "%s has no path at index %u of its %u", field,
                           i, count);
    return MW_OK;
}

static mw_status read_options(const mw_bake_options *given, mw_bake_options *options,
                              mw_error *error) {
    if (!given)
        return mw_fail(error, MW_ERROR_ARGUMENT, "options is NULL; name a model or a recipe");
    mw_status status = mw_options_read(options, sizeof *options, given, "mw_bake_options", error);
    if (status != MW_OK)
        return status;
    if ((options->flags & ~MW_BAKE_FORK_FOR_ASSIMP) || options->reserved)
        return mw_fail(error, MW_ERROR_UNSUPPORTED,
                       "mw_bake_options sets a flag that marrow %s does not have; link a newer "
                       "release",
                       mw_version_string());
    if (options->thread_count > RECIPE_MAX_THREADS)
        return mw_fail(error, MW_ERROR_ARGUMENT, "thread_count is %u; the most is %u",
                       options->thread_count, RECIPE_MAX_THREADS);
    status = check_paths(options->clip_files, options->clip_file_count, "clip_files", error);
    if (status != MW_OK)
        return status;
    return check_paths(options->characters, options->character_count, "characters", error);
}

typedef struct attempt {
    const mw_bake_options *options;
    arena memory;
    bake_outcome outcome;
} attempt;

static void run(void *context) {
    attempt *bake = context;
    bake->outcome = pipeline_run(bake->options, &bake->memory);
}

static mw_status bake_on(bake_heap *own_heap, attempt *bake, const mw_allocator *allocator,
                         mw_bake_result **result, mw_error *error) {
    bool is_finished = arena_try(&bake->memory, run, bake);
    if (own_heap->is_cancelled)
        return mw_fail(error, MW_ERROR_CANCELLED, "the bake was cancelled");
    *result = is_finished ? result_create(&bake->outcome, allocator) : NULL;
    if (!*result)
        return mw_fail(error, MW_ERROR_MEMORY,
                       "out of memory; close other programs, or bake fewer clips at a time");
    if ((*result)->bytes)
        return MW_OK;
    return mw_fail(error, MW_ERROR_SOURCE, "%s",
                   report_find(&bake->outcome.log, MW_BAKE_ERROR, ""));
}

mw_status mw_bake(const mw_bake_options *options, mw_bake_result **result, mw_error *error) {
    if (!result)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the place for the result is NULL");
    *result = NULL;
    mw_bake_options own_options;
    mw_allocator allocator;
    mw_status status = read_options(options, &own_options, error);
    if (status == MW_OK)
        status = mw_allocator_choose(own_options.allocator, &allocator, error);
    if (status != MW_OK)
        return status;

    /* Engines flush denormals or round in other ways, which would change the bytes. */
    fenv_t callers_rounding;
    fegetenv(&callers_rounding);
    fesetenv(FE_DFL_ENV);
    bake_heap own_heap;
    attempt bake = {.options = &own_options, .memory = bake_heap_open(&own_heap, &own_options)};
    status = bake_on(&own_heap, &bake, &allocator, result, error);
    bake_heap_close(&own_heap);
    fesetenv(&callers_rounding);
    return status;
}
