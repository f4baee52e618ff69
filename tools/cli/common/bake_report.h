/* The JSON report of one bake. docs/pipelines.md describes the keys. */
#ifndef TOOLS_CLI_COMMON_BAKE_REPORT_H
#define TOOLS_CLI_COMMON_BAKE_REPORT_H

#include "tools/cli/common/cli.h"

/* The report of a bake that failed, with every key. Either path may be NULL. */
json_t *bake_report_start(const char *source, const char *output);

void bake_report_add_output(json_t *whole, const char *path, const void *bytes, size_t size_bytes);

/* Marks it as baked, and says what the file holds. */
void bake_report_succeed(json_t *whole, const void *bytes, size_t size_bytes);

/* Adds the files that were read, and the messages. */
void bake_report_finish(json_t *whole, const inputs *read, const report *log);

#endif
