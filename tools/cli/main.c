#include "tools/cli/common/commands.h"
#include "tools/system/program_heap.h"
#include "tools/system/system.h"

#include <string.h>

static const cli_command *const commands[] = {
    &bake_command,   &batch_command,   &rig_command,  &info_command,
    &pose_command,   &preview_command, &view_command, &export_command,
    &verify_command, &bench_command,   NULL,
};

static void print_usage(FILE *to) {
    fputs("Usage: marrow COMMAND [OPTION...]\n\n"
          "Bakes character exports into compact files that libmarrow animates and skins.\n\n",
          to);
    for (size_t i = 0; commands[i]; i++)
        fprintf(to, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`marrow COMMAND --help` lists a command's options; `marrow --version` names the "
          "release.\n",
          to);
}

static const cli_command *find_command(const char *name) {
    for (size_t i = 0; commands[i]; i++)
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i];
    return NULL;
}

static int refuse_command(const char *word) {
    arena scratch = program_arena();
    if (*word) {
        const char *text = system_file_status(word).kind == SYSTEM_ABSENT
                               ? "there is no command \"%s\""
                               : "\"%s\" is a file or folder; put a command before it";
        cli_print_message(&scratch, "error", arena_format(&scratch, text, word));
        fputc('\n', stderr);
    }
    arena_free(&scratch);
    print_usage(stderr);
    return CLI_USAGE;
}

int main(int argument_count, char **arguments) {
    system_start();
    const char *word = argument_count > 1 ? arguments[1] : "";
    if (find_command(word))
        return cli_run(find_command(word), argument_count - 1, (const char **)arguments + 1);
    if (strcmp(word, "--version") == 0) {
        printf("marrow %s\n", mw_version_string());
        return fflush(stdout) == 0 ? CLI_SUCCESS : CLI_FAILURE;
    }
    if (strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0 && strcmp(word, "help") != 0)
        return refuse_command(word);
    if (argument_count > 2) {
        const cli_command *command = find_command(arguments[2]);
        const char *words[] = {arguments[2], "--help", NULL};
        return command ? cli_run(command, 2, words) : refuse_command(arguments[2]);
    }
    print_usage(stdout);
    return fflush(stdout) == 0 ? CLI_SUCCESS : CLI_FAILURE;
}
