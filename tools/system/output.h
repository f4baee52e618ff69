/* Writes files so that a failure, or a kill, never leaves one half written. */
#ifndef TOOLS_SYSTEM_OUTPUT_H
#define TOOLS_SYSTEM_OUTPUT_H

#include "tools/base/report.h"

/* Refuses a file that is marked read-only. output_write does too; this spares the work before it.
 */
bool output_check_writable(const char *path, report *log);

/* Writes beside `path`, then renames over it. Whoever has the old file open or mapped keeps it.
 * The new file has the permissions of the old.
 * A device or a pipe, such as /dev/stdout, is written directly. Any thread may call it. */
bool output_write(const char *path, const void *bytes, size_t size_bytes, report *log);

#endif
