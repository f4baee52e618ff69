/* `marrow bake`: gives the flags to libmarrow-bake as a recipe, and writes what comes back. */
#include "tools/cli/commands/depfile.h"
#include "tools/cli/common/bake_report.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/sources.h"
#include "tools/system/identity.h"
#include "tools/system/output.h"
#include "tools/system/system.h"

#include <marrow/bake.h>

#include <string.h>

static char *depfile_path;

static struct poptOption written_flags[] = {{"depfile", 0, POPT_ARG_STRING, &depfile_path, 0,
                                             "list every file that was read, for Make or Ninja",
                                             "FILE"},
                                            POPT_TABLEEND};

static struct poptOption options[] = {
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, output_flags, 0, NULL, NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, written_flags, 0, NULL, NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, source_flags, 0, "Sources:", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, content_flags, 0, NULL, NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, cli_report_flags, 0, "Reports:", NULL},
    POPT_TABLEEND};

/* The baker's messages join the command's own as they come. */
typedef struct watcher {
    cli *call;
    uint32_t taken_count;
    bool shows_progress;
    bool has_line; /* of progress, on the terminal */
} watcher;

static void take_messages(watcher *watch, const mw_bake_message *messages, uint32_t count) {
    report *log = &watch->call->log;
    for (; watch->taken_count < count; watch->taken_count++) {
        mw_bake_message message = messages[watch->taken_count];
        message.text = arena_format(&log->memory, "%s", message.text);
        *ARENA_PUSH(&log->memory, log->messages, log->message_count) = message;
    }
}

static void clear_line(watcher *watch) {
    if (watch->has_line)
        fprintf(stderr, "\r%23s\r", "");
    watch->has_line = false;
}

static void on_progress(void *context, const mw_bake_progress *progress) {
    watcher *watch = context;
    if (progress->stage != MW_BAKE_CLIPS)
        clear_line(watch);
    take_messages(watch, progress->messages, progress->message_count);
    cli_flush_log(watch->call);
    if (progress->stage == MW_BAKE_CLIPS && watch->shows_progress) {
        fprintf(stderr, "\rCompressing clips: %3.0f%%", 100.0 * progress->fraction);
        watch->has_line = true;
    }
}

/* Destroy `*result` afterwards, after a failure too. */
static bool call_baker(cli *call, const recipe *plan, const char *settings,
                       mw_bake_result **result) {
    watcher watch = {.call = call,
                     .shows_progress = !cli_reports.is_quiet && system_is_terminal(stderr)};
    const char **source_models = ARENA_NEW(&call->memory, const char *, plan->clip_files.count);
    for (uint32_t i = 0; i < plan->clip_files.count; i++)
        source_models[i] = recipe_source_model(plan, i);
    mw_bake_options request = {.struct_size = sizeof request,
                               .flags = MW_BAKE_FORK_FOR_ASSIMP,
                               .recipe_json = settings,
                               .recipe_path = sources_recipe_path(call, 0),
                               .model = plan->model,
                               .output = plan->output,
                               .clip_files = plan->clip_files.items,
                               .clip_file_count = plan->clip_files.count,
                               .characters = plan->characters.items,
                               .character_count = plan->characters.count,
                               .context = &watch,
                               .on_progress = on_progress,
                               .source_models = source_models};
    mw_error error;
    mw_status status = mw_bake(&request, result, &error);
    clear_line(&watch);
    if (!*result) {
        call->log.file = plan->model;
        return report_fail(&call->log, "%s", error.message);
    }
    take_messages(&watch, (*result)->messages, (*result)->message_count);
    for (uint32_t i = 0; i < (*result)->input_count; i++) {
        input_file file = {.path = (*result)->inputs[i].path};
        snprintf(file.hash.digits, sizeof file.hash.digits, "%s", (*result)->inputs[i].hash);
        inputs_add(&call->files, file);
    }
    return status == MW_OK;
}

static bool is_source(const recipe *plan, const char *path) {
    const recipe_list sources[] = {
        {plan->model != NULL, (const char *[]){plan->model}}, plan->clip_files, plan->characters};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        for (uint32_t k = 0; k < sources[i].count; k++)
            if (system_is_same_file(path, sources[i].items[k]))
                return true;
    return false;
}

/* Once before the work, to fail early, and again when every input is known. */
static bool check_outputs(cli *call, const recipe *plan, const mw_bake_result *result) {
    if (is_source(plan, plan->output)) {
        call->log.file = plan->output;
        return report_fail(&call->log,
                           "it is an input too, and would be lost; choose another output");
    }
    for (uint32_t i = 0; i < result->image_count; i++)
        if (!cli_check_output(call, result->images[i].path))
            return false;
    if (!cli_check_output(call, plan->output) || !cli_check_extension(call, plan->output, "marrow"))
        return false;
    if (!depfile_path)
        return true;
    if (strcmp(path_identity(depfile_path, &call->memory),
               path_identity(plan->output, &call->memory)) == 0) {
        call->log.file = depfile_path;
        return report_fail(&call->log, "it is both the output and the depfile; name two files");
    }
    return cli_check_output(call, depfile_path) && cli_check_extension(call, depfile_path, "d") &&
           depfile_check_target(plan->output, &call->log);
}

static bool write_file(cli *call, const char *path, const void *bytes, size_t size_bytes,
                       json_t *whole) {
    bool ok = output_write(path, bytes, size_bytes, &call->log);
    if (ok && cli_reports.wants_json)
        bake_report_add_output(whole, path, bytes, size_bytes);
    return ok;
}

/* The baked file comes last, so that a build tool never finds it new beside stale companions. */
static bool write_product(cli *call, const recipe *plan, const mw_bake_result *result,
                          json_t *whole) {
    const char *rule =
        depfile_path ? depfile_compose(plan->output, &call->files, &call->memory, &call->log) : "";
    call->log.file = arena_format(&call->memory, "%s is not written", plan->output);
    if (!cli_check_warnings(call) || !check_outputs(call, plan, result) ||
        (depfile_path && !output_write(depfile_path, rule, strlen(rule), &call->log)))
        return false;
    for (uint32_t i = 0; i < result->image_count; i++) {
        const mw_bake_image *image = &result->images[i];
        if (!write_file(call, image->path, image->bytes, image->size_bytes, whole))
            return false;
    }
    return write_file(call, plan->output, result->bytes, result->size_bytes, whole);
}

static void announce(cli *call, const recipe *plan, const mw_bake_result *result, json_t *whole) {
    cli_flush_log(call);
    if (cli_reports.wants_json)
        bake_report_succeed(whole, result->bytes, result->size_bytes);
    if (!cli_reports.is_quiet)
        fprintf(stderr, "%s: %zu bytes, %u %s, %u %s\n", cli_printable(&call->memory, plan->output),
                result->size_bytes, result->mesh_count, result->mesh_count == 1 ? "mesh" : "meshes",
                result->clip_count, result->clip_count == 1 ? "clip" : "clips");
}

static bool bake(cli *call, const recipe *plan, const char *settings, json_t *whole) {
    mw_bake_result *result = NULL;
    bool ok = check_outputs(call, plan, &(mw_bake_result){0}) &&
              call_baker(call, plan, settings, &result) && write_product(call, plan, result, whole);
    if (ok)
        announce(call, plan, result, whole);
    mw_bake_result_destroy(result);
    return ok;
}

static int run(cli *call) {
    const char *recipe_path = sources_recipe_path(call, 0);
    if (!call->operand_count && !recipe_path)
        return cli_misuse(call, "no file was given");
    if (!sources_check(call, 0))
        return CLI_USAGE;
    if (depfile_path && !*depfile_path)
        return cli_misuse(call, "--depfile takes the name of a file");
    const char *source = recipe_path ? recipe_path : call->operands[0];
    cli_prepare_for_no_memory(call, bake_report_start(source, NULL));
    recipe plan = {0};
    const char *settings = NULL;
    bool ok = sources_gather(call, &plan, &settings);
    if (ok && !plan.output)
        return cli_misuse(call, "name the file to write with -o");
    json_t *whole = bake_report_start(source, plan.output);
    ok = ok && bake(call, &plan, settings, whole);
    cli_flush_log(call);
    if (cli_reports.wants_json) {
        bake_report_finish(whole, &call->files, &call->log);
        cli_print_json(json_incref(whole));
    }
    json_decref(whole);
    return ok ? CLI_SUCCESS : CLI_FAILURE;
}

const cli_command bake_command = {
    "bake",
    "{MODEL [CLIP_FILE...] | RECIPE.json} -o OUT.marrow [OPTION...]",
    "Bake a character and its clips, or a clip library, into one file",
    options,
    0,
    UINT32_MAX,
    run};
