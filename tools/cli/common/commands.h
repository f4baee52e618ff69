/* Each is defined in the file of its name. */
#ifndef TOOLS_CLI_COMMON_COMMANDS_H
#define TOOLS_CLI_COMMON_COMMANDS_H

#include "tools/cli/common/cli.h"

extern const cli_command bake_command;
extern const cli_command batch_command;
extern const cli_command bench_command;
extern const cli_command export_command;
extern const cli_command info_command;
extern const cli_command pose_command;
extern const cli_command preview_command;
extern const cli_command rig_command;
extern const cli_command verify_command;
extern const cli_command view_command;

#endif
