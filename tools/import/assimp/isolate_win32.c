#include "tools/import/assimp/isolate.h"

bool isolate_read(import_reader *reader, const import_source *source, uint32_t cpu_seconds,
                  scene *result, report *log) {
    (void)cpu_seconds;
    return reader(source, result, log);
}
