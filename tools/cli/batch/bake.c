/* Runs `marrow bake` for one job. In a process of its own, a bake that crashes or runs out of
 * memory takes no other with it, and its importer forks while it has only one thread. */
#include "tools/cli/batch/batch.h"

#include "tools/base/path.h"
#include "tools/system/process.h"
#include "tools/system/program_heap.h"
#include "tools/system/system.h"

#include <errno.h>
#include <string.h>

static void add_word(recipe_list *words, const char *word, arena *memory) {
    *ARENA_PUSH(memory, words->items, words->count) = word;
}

static const char **command_line(const batch_settings *settings, const batch_job *job,
                                 uint32_t thread_count, arena *memory) {
    const char *opening[] = {settings->program,
                             "bake",
                             "--json",
                             "--quiet",
                             arena_format(memory, "--threads=%u", thread_count),
                             arena_format(memory, "--output=%s", job->output)};
    recipe_list words = {0};
    for (size_t i = 0; i < COUNT_OF(opening); i++)
        add_word(&words, opening[i], memory);
    for (uint32_t i = 0; i < settings->flags.count; i++)
        add_word(&words, settings->flags.items[i], memory);
    add_word(&words, "--", memory);
    add_word(&words, job->source, memory);
    for (uint32_t i = 0; i < job->clip_files.count; i++)
        add_word(&words, job->clip_files.items[i], memory);
    add_word(&words, NULL, memory);
    return words.items;
}

/* Messages come first, and none of their lines starts with a brace. */
static json_t *find_report(const char *printed) {
    const char *start = *printed == '{' ? printed : strstr(printed, "\n{");
    return start ? json_loads(start, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
}

static void explain_silence(batch_job *job, int status, const char *printed) {
    report_add(&job->log, REPORT_ERROR, "its bake %s%s%.1000s",
               status < 0 ? "crashed or was killed; if memory ran short, lower --jobs"
                          : "stopped early",
               *printed ? ": " : "", printed);
}

void batch_bake(const batch_settings *settings, batch_job *job, uint32_t thread_count) {
    arena scratch = program_arena();
    const char *folder = path_folder(job->output, &scratch);
    const char *printed = "";
    int status = 0;
    job->status = BATCH_FAILED;
    if (*folder && !system_make_folders(folder)) {
        report_add(&job->log, REPORT_ERROR, "cannot make the folder %s: %s", folder,
                   strerror(errno));
    } else if (!process_run(command_line(settings, job, thread_count, &scratch), &scratch, &printed,
                            &status)) {
        report_add(&job->log, REPORT_ERROR, "cannot start its bake: %s%s", strerror(errno),
                   job->clip_files.count > 100 ? "; list so many clip files in a recipe" : "");
    } else {
        job->result = find_report(printed);
        if (job->result && status == CLI_SUCCESS)
            job->status = BATCH_BAKED;
        else if (!job->result || status != CLI_FAILURE)
            explain_silence(job, status, printed);
        else if (!job->is_recipe && strstr(printed, "it has no mesh"))
            report_note(&job->log, "in a batch, a file of clips is named MODEL@CLIP, or is among a "
                                   "recipe's \"clip_files\"");
    }
    arena_free(&scratch);
}
