/* What the commands share: options, messages and exit codes. */
#ifndef TOOLS_CLI_COMMON_CLI_H
#define TOOLS_CLI_COMMON_CLI_H

#include "tools/base/inputs.h"
#include "tools/base/report.h"
#include "tools/cli/common/escape.h"

#include <jansson.h>
#include <marrow/asset.h>
#include <popt.h>
#include <stdio.h>

enum {
    CLI_SUCCESS = 0,
    CLI_FAILURE = 1,
    CLI_USAGE = 2
};

typedef struct cli cli;

typedef struct cli_command {
    const char *name;
    const char *synopsis; /* what follows the name */
    const char *summary;
    /* Strings, flags (POPT_ARG_NONE), and string lists (POPT_ARG_ARGV), in static variables. */
    struct poptOption *options;
    uint32_t least_operands;
    uint32_t most_operands;
    int (*run)(cli *call);
} cli_command;

/* One run of a command. What it leaves in `log` is printed, and everything is freed, afterwards. */
struct cli {
    const cli_command *command;
    const char **operands;
    uint32_t operand_count;
    arena memory;
    report log;
    inputs files;           /* all that has been read */
    uint32_t printed_count; /* of its messages */
    mw_asset *asset;        /* from cli_open or cli_link */
    mw_asset *character;    /* the two that cli_link joined; or NULL */
    mw_asset *library;
    const char *library_path;
};

/* How `bake`, `batch` and `verify` report, and the flags that say so. */
typedef struct cli_reporting {
    int is_quiet;
    int wants_json;
    int is_strict;
} cli_reporting;

extern cli_reporting cli_reports;
extern struct poptOption cli_report_flags[];

int cli_run(const cli_command *command, int argument_count, const char **arguments);

/* Says what is wrong with the command line, and gives CLI_USAGE. */
int cli_misuse(const cli *call, const char *format, ...) MW_PRINTF(2);

/* Leaves `*value` alone if `text` is NULL. After a false, return CLI_USAGE. */
bool cli_number(const cli *call, const char *option, const char *text, double least, double most,
                double *value);
bool cli_count(const cli *call, const char *option, const char *text, uint32_t least, uint32_t most,
               uint32_t *value);

/* Opens the first operand as `call->asset`, testing its checksum. */
bool cli_open(cli *call, mw_isa isa);

/* Makes `call->asset` the open file with the clips of that library added. */
bool cli_link(cli *call, const char *library_path);
extern struct poptOption cli_link_flags[];
/* After a false, return CLI_USAGE. */
bool cli_check_link_flags(const cli *call, const char *library_path);

/* A clip by name or, failing that, by index; after cli_link, one of the library's. */
bool cli_find_clip(cli *call, const char *text, uint32_t *clip);

/* Refuses an output path that is an input, is read-only, is named like an artist's file, or has no
 * folder. */
bool cli_check_output(cli *call, const char *path);
/* The same, but a name may end in .glb. */
bool cli_check_glb_output(cli *call, const char *path);

/* Refuses a name that promises another format than `own`, such as "obj". */
bool cli_check_extension(cli *call, const char *path, const char *own);

/* Fails if there was a warning and --warnings-as-errors was given. */
bool cli_check_warnings(cli *call);

/* Prints the messages that have not been printed yet. */
void cli_flush_log(cli *call);

/* `level` is "note", "warning" or "error". */
void cli_print_message(arena *memory, const char *level, const char *text);

/* A list of {"level", "text"}. */
json_t *cli_json_messages(const report *log);

/* Null for a `value` that is not finite. */
json_t *cli_json_number(double value);

/* With --json, has `failed` printed if memory runs out before cli_print_json, with that as its only
 * message. It is composed at once, since nothing can be then. Releases `failed`. */
void cli_prepare_for_no_memory(cli *call, json_t *failed);

/* Prints `value` and releases it. */
void cli_print_json(json_t *value);

#endif
