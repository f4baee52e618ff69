#include "tools/cli/batch/batch.h"

#include "tools/base/runtime_internals.h"
#include "tools/cli/common/bake_report.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/flags.h"
#include "tools/system/process.h"
#include "tools/system/system.h"

#include <string.h>

#define MAX_THREADS 256u

static struct {
    char *output, *jobs;
    int force;
} given;

static struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &given.output, 0,
     "the folder to write in (default: where each recipe says)", "FOLDER"},
    {"jobs", 'j', POPT_ARG_STRING, &given.jobs, 0,
     "bakes to run at once (default: one for each processor)", "N"},
    {"force", 0, POPT_ARG_NONE, &given.force, 0, "bake what is up to date too", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, cli_report_flags, 0, "Reports:", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, reading_flags, 0, "Sources:", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, content_flags, 0, NULL, NULL},
    POPT_TABLEEND};

static const char *const status_names[] = {
    [BATCH_BAKED] = "baked", [BATCH_UP_TO_DATE] = "up_to_date", [BATCH_FAILED] = "failed"};

typedef struct runner runner;
typedef void job_step(runner *state, batch_job *job);

struct runner {
    batch_settings settings;
    batch_jobs jobs;
    uint32_t most_at_once;
    job_step *step;
    mw_mutex lock; /* for what follows, and for printing */
    uint32_t next;
    uint32_t due_count; /* jobs that are not up to date */
    uint32_t finished_count;
    int status_width; /* of the line that a terminal shows between results */
};

static void work(void *context) {
    runner *state = context;
    for (;;) {
        mw_mutex_lock(&state->lock);
        uint32_t index = state->next++;
        mw_mutex_unlock(&state->lock);
        if (index >= state->jobs.count)
            return;
        if (state->jobs.items[index].status == BATCH_WAITING)
            state->step(state, &state->jobs.items[index]);
    }
}

/* Threads that cannot be started only make it slower. */
static void for_each_waiting_job(runner *state, job_step *step) {
    mw_thread threads[MAX_THREADS];
    uint32_t count = 0;
    state->step = step;
    state->next = 0;
    for (; count + 1 < state->most_at_once && count + 1 < state->jobs.count; count++) {
        threads[count] = (mw_thread){.function = work, .context = state};
        if (mw_thread_start(&threads[count], NULL) != MW_OK)
            break;
    }
    work(state);
    while (count)
        mw_thread_join(&threads[--count]);
}

static void clear_status(runner *state) {
    if (state->status_width)
        fprintf(stderr, "\r%*s\r", state->status_width, "");
    state->status_width = 0;
}

static void show_status(runner *state) {
    if (!cli_reports.is_quiet && system_is_terminal(stderr) &&
        state->finished_count < state->due_count)
        state->status_width =
            fprintf(stderr, "Baking: %u to go", state->due_count - state->finished_count);
}

static void complete_report(batch_job *job) {
    if (!job->result)
        job->result = bake_report_start(job->source, job->output);
    json_object_set_new(job->result, "status", json_string(status_names[job->status]));
    json_t *messages = cli_json_messages(&job->log);
    json_array_extend(json_object_get(job->result, "messages"), messages);
    json_decref(messages);
}

/* A job's messages are printed together, however many run at once. */
static void announce(runner *state, batch_job *job) {
    arena *memory = &job->log.memory;
    complete_report(job);
    mw_mutex_lock(&state->lock);
    clear_status(state);
    json_t *messages = json_object_get(job->result, "messages");
    for (size_t i = 0; i < json_array_size(messages); i++) {
        const char *level;
        const char *text;
        if (json_unpack(json_array_get(messages, i), "{ss ss}", "level", &level, "text", &text) ==
            0)
            cli_print_message(memory, level, text);
    }
    state->finished_count++;
    if (!cli_reports.is_quiet && job->status == BATCH_BAKED)
        fprintf(stderr, "[%u/%u] %s: %.0f bytes\n", state->finished_count, state->due_count,
                cli_printable(memory, job->output),
                json_number_value(json_object_get(job->result, "file_bytes")));
    else if (!cli_reports.is_quiet)
        fprintf(stderr, "[%u/%u] %s: failed\n", state->finished_count, state->due_count,
                cli_printable(memory, job->source));
    show_status(state);
    mw_mutex_unlock(&state->lock);
}

static void check_job(runner *state, batch_job *job) {
    if (batch_stamp_check(&state->settings, job))
        complete_report(job);
}

/* The processors, shared among the bakes that can still run beside this one. */
static uint32_t fair_thread_count(runner *state) {
    mw_mutex_lock(&state->lock);
    uint32_t unfinished = state->due_count - state->finished_count;
    mw_mutex_unlock(&state->lock);
    uint32_t at_once = unfinished < state->most_at_once ? unfinished : state->most_at_once;
    uint32_t count = (mw_cpu_count() + at_once - 1) / at_once;
    return count < MAX_THREADS ? count : MAX_THREADS;
}

static void bake_job(runner *state, batch_job *job) {
    batch_bake(&state->settings, job,
               job->thread_count ? job->thread_count : fair_thread_count(state));
    if (job->status == BATCH_BAKED)
        batch_stamp_write(&state->settings, job);
    announce(state, job);
}

static uint32_t count_status(batch_jobs jobs, batch_status status) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < jobs.count; i++)
        count += jobs.items[i].status == status;
    return count;
}

static bool run_jobs(cli *call, runner *state) {
    batch_settings *settings = &state->settings;
    if (!state->jobs.count)
        return report_fail(&call->log, "found nothing to bake: no recipe, and no .fbx, .gltf, "
                                       ".glb, .dae, .3ds, .ase or .x file");
    settings->program = process_own_path(&call->memory);
    if (!settings->program)
        return report_fail(&call->log, "cannot find marrow's own file, which runs each bake");
    settings->program_identity = batch_identify_program(settings->program, &call->memory);
    settings->flags = flags_repeat(&call->memory);
    if (cli_reports.is_strict)
        *ARENA_PUSH(&call->memory, settings->flags.items, settings->flags.count) =
            "--warnings-as-errors";
    if (!given.force)
        for_each_waiting_job(state, check_job);
    state->due_count = state->jobs.count - count_status(state->jobs, BATCH_UP_TO_DATE);
    show_status(state);
    for (uint32_t i = 0; i < state->jobs.count; i++)
        if (state->jobs.items[i].status == BATCH_FAILED)
            announce(state, &state->jobs.items[i]);
    for_each_waiting_job(state, bake_job);
    return true;
}

static void print_summary(cli *call, batch_jobs jobs) {
    uint32_t failed_count = count_status(jobs, BATCH_FAILED);
    if (cli_reports.is_quiet && !failed_count)
        return;
    fprintf(stderr, "%u baked, %u up to date, %u failed%s\n", count_status(jobs, BATCH_BAKED),
            count_status(jobs, BATCH_UP_TO_DATE), failed_count, failed_count ? ":" : "");
    for (uint32_t i = 0; i < jobs.count; i++)
        if (jobs.items[i].status == BATCH_FAILED)
            fprintf(stderr, "  %s\n", cli_printable(&call->memory, jobs.items[i].source));
}

static json_t *compose_report(cli *call, batch_jobs jobs, bool ok) {
    json_t *whole = json_pack("{ss ss}", "marrow_version", mw_version_string(), "status",
                              ok ? "passed" : "failed");
    for (batch_status status = BATCH_BAKED; status <= BATCH_FAILED; status++)
        json_object_set_new(whole, status_names[status], json_integer(count_status(jobs, status)));
    json_t *bakes = json_array();
    for (uint32_t i = 0; i < jobs.count; i++)
        json_array_append(bakes, jobs.items[i].result);
    json_object_set_new(whole, "bakes", bakes);
    json_object_set_new(whole, "messages", cli_json_messages(&call->log));
    return whole;
}

static int run_planned(cli *call, runner *state) {
    if (state->jobs.count && state->jobs.lacking_output_count == state->jobs.count)
        return cli_misuse(call, "name the folder to write in with -o");
    cli_flush_log(call);
    bool has_run = run_jobs(call, state);
    bool ok = has_run && cli_check_warnings(call) && !count_status(state->jobs, BATCH_FAILED);
    cli_flush_log(call);
    if (has_run)
        print_summary(call, state->jobs);
    if (cli_reports.wants_json)
        cli_print_json(compose_report(call, state->jobs, ok));
    return ok ? CLI_SUCCESS : CLI_FAILURE;
}

static int run(cli *call) {
    uint32_t processors = mw_cpu_count();
    runner state = {.most_at_once = processors < MAX_THREADS ? processors : MAX_THREADS,
                    .lock = MW_MUTEX_INITIALIZER};
    if (!flags_check(call) ||
        !cli_count(call, "--jobs", given.jobs, 1, MAX_THREADS, &state.most_at_once))
        return CLI_USAGE;
    system_file_kind kind = given.output ? system_file_status(given.output).kind : SYSTEM_ABSENT;
    if (given.output && (!*given.output || kind == SYSTEM_FILE || kind == SYSTEM_SPECIAL))
        return cli_misuse(call, "-o takes a folder, and \"%s\" is not one", given.output);
    cli_prepare_for_no_memory(call, compose_report(call, state.jobs, false));
    state.jobs = batch_plan(call, batch_search(call), given.output);
    int status = run_planned(call, &state);
    for (uint32_t i = 0; i < state.jobs.count; i++) {
        json_decref(state.jobs.items[i].result);
        report_free(&state.jobs.items[i].log);
    }
    mw_mutex_destroy(&state.lock);
    return status;
}

const cli_command batch_command = {
    "batch",
    "{FOLDER | RECIPE.json | MODEL}... [-o FOLDER] [OPTION...]",
    "Bake folders or many recipes in parallel, skipping what is up to date",
    options,
    1,
    UINT32_MAX,
    run};
