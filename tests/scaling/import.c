/* Imports one file, and prints the processor seconds that took. */
#include "tools/import/import.h"
#include "tools/system/program_heap.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

/* Assimp runs in a child process. */
static double processor_seconds(void) {
    double seconds = 0;
    for (int i = 0; i < 2; i++) {
        struct rusage usage = {0};
        getrusage(i ? RUSAGE_CHILDREN : RUSAGE_SELF, &usage);
        seconds += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    }
    return seconds;
}

int main(int argc, char **argv) {
    if (argc != 3 || (strcmp(argv[2], "fbx") != 0 && strcmp(argv[2], "assimp") != 0)) {
        fprintf(stderr, "usage: bench_import FILE fbx|assimp\n");
        return 2;
    }
    import_options options = {.importer = strcmp(argv[2], "fbx") ? IMPORTER_ASSIMP : IMPORTER_FBX};
    scene result;
    report log = report_create(program_arena());
    double start = processor_seconds();
    bool ok = import_sources((const char *[]){argv[1]}, 1, &options, &result, &log);
    if (ok)
        printf("%.6f\n", processor_seconds() - start);
    for (uint32_t i = 0; !ok && i < log.message_count; i++)
        fprintf(stderr, "%s\n", log.messages[i].text);
    scene_free(&result);
    report_free(&log);
    return !ok;
}
