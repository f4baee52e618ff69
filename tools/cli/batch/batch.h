/* The parts of `marrow batch`: finding files, planning bakes, and running each one. */
#ifndef TOOLS_CLI_BATCH_BATCH_H
#define TOOLS_CLI_BATCH_BATCH_H

#include "tools/cli/common/cli.h"
#include "tools/recipe/recipe.h"

typedef struct batch_file {
    const char *path;
    const char *subfolder; /* below the folder that was given; empty, or ends in / */
    bool is_named;         /* on the command line, rather than found */
    const char *fault;     /* why it cannot be read; or NULL */
} batch_file;

typedef struct batch_files {
    uint32_t count;
    batch_file *items;
} batch_files;

/* The operands that are files, and the models and JSON files in and below those that are folders.
 * Each is listed once. */
batch_files batch_search(cli *call);

typedef enum batch_status {
    BATCH_WAITING,
    BATCH_BAKED,
    BATCH_UP_TO_DATE,
    BATCH_FAILED
} batch_status;

/* One output. Only the thread that has taken it may touch it. */
typedef struct batch_job {
    const char *source; /* a recipe or a model */
    bool is_recipe;
    recipe_list clip_files; /* of a model */
    const char *output;     /* or NULL, if it has failed */
    uint32_t thread_count;  /* what a flag or the recipe asks for; or 0 */
    batch_status status;
    report log;     /* what went wrong outside the bake itself */
    json_t *result; /* the report, once there is one */
} batch_job;

typedef struct batch_jobs {
    uint32_t count;
    batch_job *items;
    uint32_t lacking_output_count; /* those that failed only for want of -o */
} batch_jobs;

/* A job for each output. One that cannot run has failed already, and says why.
 * `output_folder` may be NULL. */
batch_jobs batch_plan(cli *call, batch_files files, const char *output_folder);

/* What every job has in common. */
typedef struct batch_settings {
    const char *program;
    const char *program_identity; /* its version, and a hash of its code */
    recipe_list flags;
} batch_settings;

/* The version and hash for those settings. */
const char *batch_identify_program(const char *program, arena *memory);

/* If the job's stamp shows that a bake would change nothing, gives it the report of the last. */
bool batch_stamp_check(const batch_settings *settings, batch_job *job);

/* Keeps the report of a job that has been baked. A failure is a warning in the job's log. */
void batch_stamp_write(const batch_settings *settings, batch_job *job);

/* Bakes in a process of its own, which sets the job's status and result. */
void batch_bake(const batch_settings *settings, batch_job *job, uint32_t thread_count);

#endif
