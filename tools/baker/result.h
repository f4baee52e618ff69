/* Copies what a bake came to out of its heap, into one block that the caller keeps. */
#ifndef TOOLS_BAKER_RESULT_H
#define TOOLS_BAKER_RESULT_H

#include "tools/baker/pipeline.h"

/* NULL if the allocator refuses. */
mw_bake_result *result_create(const bake_outcome *outcome, const mw_allocator *allocator);

#endif
