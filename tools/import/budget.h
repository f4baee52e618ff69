/* Keeps all the clips of a bake within the limits, without sampling them to find out.
 *
 * Most bakes are far below the limits, and their files are read once. When the clips pass a small
 * allowance, the rest are only outlined. The later files are outlined too, the whole is counted,
 * and if it fits, the file at hand is read again. */
#ifndef TOOLS_IMPORT_BUDGET_H
#define TOOLS_IMPORT_BUDGET_H

#include "tools/import/common/options.h"
#include "tools/scene/check.h"

/* Set the first three. */
typedef struct clip_budget {
    const char *const *paths; /* of the files that are yet to be read */
    uint32_t path_count;
    uint32_t copy_count; /* of each clip: one for each character */
    clip_total spent;
    double most_growth; /* as in import_options; 0 until everything has been counted */
} clip_budget;

typedef bool budget_reader(const char *path, const import_options *options, bool wants_meshes,
                           scene *result, report *log);

/* Reads the next file into the empty `result`, or refuses it with those after it. */
bool budget_read_next(clip_budget *budget, budget_reader *read, const import_options *options,
                      bool wants_meshes, scene *result, report *log);

#endif
