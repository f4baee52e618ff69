#include "tools/cli/common/cli.h"

#include "tools/base/path.h"
#include "tools/base/suggest.h"
#include "tools/system/output.h"
#include "tools/system/program_heap.h"
#include "tools/system/system.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

cli_reporting cli_reports;

struct poptOption cli_report_flags[] = {
    {"quiet", 'q', POPT_ARG_NONE, &cli_reports.is_quiet, 0, "print only warnings and errors", NULL},
    {"json", 0, POPT_ARG_NONE, &cli_reports.wants_json, 0,
     "print a report as JSON, after a failure too", NULL},
    {"warnings-as-errors", 0, POPT_ARG_NONE, &cli_reports.is_strict, 0,
     "fail on a warning; a bake then keeps the old file", NULL},
    POPT_TABLEEND};

static const char *const level_names[] = {"note", "warning", "error"};

void cli_print_message(arena *memory, const char *level, const char *text) {
    if (!cli_reports.is_quiet || strcmp(level, level_names[REPORT_NOTE]) != 0)
        fprintf(stderr, "marrow: %s: %s\n", level, cli_printable(memory, text));
}

void cli_flush_log(cli *call) {
    fflush(stdout);
    for (; call->printed_count < call->log.message_count; call->printed_count++) {
        const report_message *message = &call->log.messages[call->printed_count];
        cli_print_message(&call->memory, level_names[message->level], message->text);
    }
}

json_t *cli_json_messages(const report *log) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < log->message_count; i++)
        json_array_append_new(list,
                              json_pack("{ss so}", "level", level_names[log->messages[i].level],
                                        "text", cli_json_text(log->messages[i].text)));
    return list;
}

bool cli_check_warnings(cli *call) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < call->log.message_count; i++)
        count += call->log.messages[i].level == REPORT_WARNING;
    return !cli_reports.is_strict || !count ||
           report_fail(&call->log, "%u %s, and --warnings-as-errors allows none", count,
                       count == 1 ? "warning" : "warnings");
}

int cli_misuse(const cli *call, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    arena scratch = program_arena();
    cli_print_message(&scratch, level_names[REPORT_ERROR], text);
    arena_free(&scratch);
    const cli_command *command = call->command;
    fprintf(stderr, "Usage: marrow %s %s\nSee `marrow %s --help`.\n", command->name,
            command->synopsis, command->name);
    return CLI_USAGE;
}

bool cli_number(const cli *call, const char *option, const char *text, double least, double most,
                double *value) {
    if (!text)
        return true;
    char *end;
    *value = strtod(text, &end);
    if (end != text && !*end && *value >= least && *value <= most)
        return true;
    if (most == HUGE_VAL)
        cli_misuse(call, "%s takes a number, not \"%s\"", option, text);
    else
        cli_misuse(call, "%s takes a number from %.10g to %.10g, not \"%s\"", option, least, most,
                   text);
    return false;
}

bool cli_count(const cli *call, const char *option, const char *text, uint32_t least, uint32_t most,
               uint32_t *value) {
    double number = *value;
    if (!cli_number(call, option, text, least, most, &number))
        return false;
    *value = (uint32_t)number;
    if (*value != number)
        cli_misuse(call, "%s takes a whole number, not \"%s\"", option, text);
    return *value == number;
}

static bool open_asset(cli *call, const char *path, mw_isa isa, mw_asset **asset) {
    mw_asset_options options = {
        .struct_size = sizeof options, .flags = MW_OPEN_VERIFY_CHECKSUM, .isa = isa};
    mw_error error;
    call->log.file = NULL;
    if (mw_asset_open_file(path, &options, asset, &error) != MW_OK)
        return report_fail(&call->log, "%s", error.message);
    call->log.file = call->operands[0];
    return true;
}

bool cli_open(cli *call, mw_isa isa) {
    return open_asset(call, call->operands[0], isa, &call->asset);
}

static int cli_links_scaled;

struct poptOption cli_link_flags[] = {
    {"scale-library", 0, POPT_ARG_NONE, &cli_links_scaled, 0,
     "scale the library's hips and root motion to the character's height", NULL},
    POPT_TABLEEND};

bool cli_check_link_flags(const cli *call, const char *library_path) {
    if (cli_links_scaled && !library_path)
        cli_misuse(call, "--scale-library goes with --library");
    return !cli_links_scaled || library_path;
}

bool cli_link(cli *call, const char *library_path) {
    if (!open_asset(call, library_path, MW_ISA_AUTO, &call->library))
        return false;
    call->library_path = library_path;
    call->character = call->asset;
    mw_error error;
    if ((cli_links_scaled
             ? mw_asset_link_scaled(call->character, call->library, 0, &call->asset, &error)
             : mw_asset_link(call->character, call->library, &call->asset, &error)) == MW_OK)
        return true;
    call->log.file = arena_format(&call->memory, "%s on %s", library_path, call->operands[0]);
    return report_fail(&call->log, "%s", error.message);
}

static bool is_number(const char *word) {
    return word && *word && !word[strspn(word, "0123456789")];
}

bool cli_find_clip(cli *call, const char *text, uint32_t *clip) {
    const mw_asset *holder = call->library ? call->library : call->asset;
    uint32_t count = mw_asset_get_info(holder)->clip_count;
    *clip = mw_asset_find_clip(holder, text);
    if (*clip == MW_NONE && is_number(text) && strtod(text, NULL) < count)
        *clip = (uint32_t)strtoul(text, NULL, 10);
    if (*clip != MW_NONE) {
        *clip += call->library ? mw_asset_get_info(call->character)->clip_count : 0;
        return true;
    }
    if (call->library)
        call->log.file = call->library_path;
    const char *names = count ? "" : "none";
    for (uint32_t i = 0; i < count && i < 12; i++)
        names = arena_format(&call->memory, "%s%s\"%s\"", names, i ? ", " : "",
                             mw_asset_get_clip(holder, i)->name);
    return report_fail(&call->log, "no clip \"%s\"; it has %s%s", text, names,
                       count > 12 ? " and more, which `marrow info` lists" : "");
}

static bool is_input(const cli *call, const char *path) {
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (system_is_same_file(path, call->operands[i]))
            return true;
    for (uint32_t i = 0; i < call->files.count; i++)
        if (system_is_same_file(path, call->files.files[i].path))
            return true;
    return false;
}

static bool check_output(cli *call, const char *path, bool may_be_glb) {
    const char *fault = NULL;
    const char *folder = path_folder(path, &call->memory);
    if (is_input(call, path))
        fault = "it is an input too, and would be lost; choose another output";
    /* Forgetting the name after -o must not cost the clip file that comes next. */
    else if (path_has_extension(path, " fbx gltf glb dae 3ds ase x max blend ma mb json ") &&
             !(may_be_glb && path_has_extension(path, " glb ")))
        fault = "that names a source file, which marrow never writes; choose another output";
    else if (strcmp(path, "-") == 0)
        fault = "marrow does not write to standard output; name a file";
    else if (strncmp(path, "--", 2) == 0)
        fault = "that is an option where a file's name belongs; put the name before it";
    else if (system_file_status(path).kind == SYSTEM_FOLDER)
        fault = "it is a folder; name a file to write";
    else if (*folder && system_file_status(folder).kind == SYSTEM_ABSENT)
        fault = "its folder does not exist; create that first";
    if (fault)
        call->log.file = path;
    return fault ? report_fail(&call->log, "%s", fault) : output_check_writable(path, &call->log);
}

bool cli_check_output(cli *call, const char *path) {
    return check_output(call, path, false);
}

bool cli_check_glb_output(cli *call, const char *path) {
    return check_output(call, path, true);
}

bool cli_check_extension(cli *call, const char *path, const char *own) {
    if (!path_has_extension(path, " marrow obj mtl ply stl usd usdz abc bvh md5mesh md5anim smd "
                                  "png jpg jpeg tga dds bmp gif psd tif tiff webp exr ktx ktx2 ") ||
        path_has_extension(path, arena_format(&call->memory, " %s ", own)))
        return true;
    call->log.file = path;
    return report_fail(&call->log, "that names another kind of file; end it in .%s", own);
}

json_t *cli_json_number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

/* Jansson escapes every control character but DEL. */
static int print_piece(const char *piece, size_t length, void *context) {
    (void)context;
    for (size_t i = 0; i < length; i++)
        if (piece[i] == 0x7F)
            fputs("\\u007F", stdout);
        else
            putchar(piece[i]);
    return 0;
}

#define JSON_STYLE (JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9))

void cli_prepare_for_no_memory(cli *call, json_t *failed) {
    json_object_set_new(failed, "messages",
                        json_pack("[{ss ss}]", "level", "error", "text", "out of memory"));
    size_t length = cli_reports.wants_json ? json_dumpb(failed, NULL, 0, JSON_STYLE) : 0;
    char *text = ARENA_NEW(&call->memory, char, length + 1);
    if (length && json_dumpb(failed, text, length, JSON_STYLE) == length)
        program_set_failure_report(text);
    json_decref(failed);
}

void cli_print_json(json_t *value) {
    if (!value) {
        arena none = program_arena();
        arena_give_up(&none);
    }
    program_set_failure_report(NULL);
    json_dump_callback(value, print_piece, NULL, JSON_STYLE);
    putchar('\n');
    json_decref(value);
}

static int refuse_option(cli *call, const char *word) {
    arena *memory = &call->memory;
    const char **names = NULL;
    size_t name_count = 0;
    struct {
        const struct poptOption *rows;
    } *tables = NULL;
    size_t table_count = 0;
    ARENA_PUSH(memory, tables, table_count)->rows = call->command->options;
    for (size_t i = 0; i < table_count; i++)
        for (const struct poptOption *row = tables[i].rows; row->longName || row->arg; row++)
            if (row->longName)
                *ARENA_PUSH(memory, names, name_count) = row->longName;
            else
                ARENA_PUSH(memory, tables, table_count)->rows = row->arg;
    const char *name = word + strspn(word, "-");
    size_t distance;
    const char *nearest = known_nearest(KNOWN_NAMES(names, name_count),
                                        arena_text(memory, name, strcspn(name, "=")), &distance);
    if (distance <= 2 && 2 * distance < strcspn(name, "="))
        return cli_misuse(call, "there is no option %s; did you mean --%s?", word, nearest);
    return cli_misuse(call, "there is no option %s", word);
}

/* Reads one option from the first `count` of `words`. Gives popt's -1, or its error. */
static int parse_option(const struct poptOption *options, const char *const *words, int count) {
    const char *line[] = {"marrow", words[0], count > 1 ? words[1] : NULL, NULL};
    poptContext parser = poptGetContext(NULL, count + 1, line, options, 0);
    int result = poptGetNextOpt(parser);
    poptFreeContext(parser);
    return result;
}

/* popt is shown one option at a time. Given the whole line, it would stop at the first file when
 * POSIXLY_CORRECT is set, and would put a later word in place of "!#:+" in a value. */
static int parse(cli *call, const struct poptOption *options, const char *const *words) {
    for (bool options_ended = false; *words; words++) {
        const char *word = *words;
        if (options_ended || word[0] != '-' || !word[1]) {
            call->operands[call->operand_count++] = word;
            continue;
        }
        options_ended = strcmp(word, "--") == 0;
        /* A file that follows a bare --zstd is not its level. */
        bool is_bare_zstd = strcmp(word, "--zstd") == 0 && !is_number(words[1]);
        int result =
            parse_option(options, is_bare_zstd ? (const char *[]){"--zstd=default"} : words, 1);
        if (result == POPT_ERROR_NOARG && words[1])
            result = parse_option(options, words++, 2);
        if (result == POPT_ERROR_BADOPT)
            return refuse_option(call, word);
        if (result != -1)
            return cli_misuse(call, "%s: %s", word, poptStrerror(result));
    }
    return CLI_SUCCESS;
}

static int print_help(cli *call, const struct poptOption *options) {
    const char *line[] = {arena_format(&call->memory, "marrow %s", call->command->name), NULL};
    poptContext parser = poptGetContext(NULL, 1, line, options, 0);
    printf("%s.\n\n", call->command->summary);
    poptSetOtherOptionHelp(parser, call->command->synopsis);
    poptPrintHelp(parser, stdout, 0);
    poptFreeContext(parser);
    return CLI_SUCCESS;
}

static int count_operands_and_run(cli *call) {
    const cli_command *command = call->command;
    if (call->operand_count < command->least_operands)
        return cli_misuse(call, "no file was given");
    if (call->operand_count > command->most_operands)
        return cli_misuse(call, "\"%s\" is one file too many",
                          call->operands[command->most_operands]);
    return command->run(call);
}

int cli_run(const cli_command *command, int argument_count, const char **arguments) {
    cli call = {.files = {.memory = program_arena()},
                .memory = program_arena(),
                .log = report_create(program_arena()),
                .command = command};
    int wants_help = 0;
    struct poptOption help[] = {
        {"help", 'h', POPT_ARG_NONE, &wants_help, 0, "show this help", NULL}, POPT_TABLEEND};
    struct poptOption options[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, command->options, 0, NULL, NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, help, 0, NULL, NULL},
        POPT_TABLEEND};
    call.operands = ARENA_NEW(&call.memory, const char *, (size_t)argument_count);
    int status = parse(&call, options, arguments + 1);
    if (status == CLI_SUCCESS)
        status = wants_help ? print_help(&call, options) : count_operands_and_run(&call);
    cli_flush_log(&call);
    if (ferror(stdout) && status == CLI_SUCCESS) {
        fputs("marrow: error: cannot write to standard output\n", stderr);
        status = CLI_FAILURE;
    }
    program_set_failure_report(NULL);
    mw_asset_close(call.asset);
    mw_asset_close(call.character);
    mw_asset_close(call.library);
    arena_free(&call.files.memory);
    report_free(&call.log);
    arena_free(&call.memory);
    return status;
}
