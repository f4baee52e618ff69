/* The files that a bake read, as a rule that both Make and Ninja understand. */
#ifndef TOOLS_CLI_COMMANDS_DEPFILE_H
#define TOOLS_CLI_COMMANDS_DEPFILE_H

#include "tools/base/inputs.h"
#include "tools/base/report.h"

/* Fails if `output` cannot be the target of such a rule. */
bool depfile_check_target(const char *output, report *log);

/* The text of the rule. It warns of a file whose name cannot be spelled. */
const char *depfile_compose(const char *output, const inputs *read, arena *memory, report *log);

#endif
