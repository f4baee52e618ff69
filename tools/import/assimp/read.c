#include "tools/import/assimp/read.h"

#include "tools/base/runtime_internals.h"
#include "tools/import/assimp/call.h"
#include "tools/import/assimp/convert.h"
#include "tools/import/assimp/damage.h"
#include "tools/import/assimp/files.h"
#include "tools/import/assimp/isolate.h"

#include <assimp/postprocess.h>

#include <string.h>

#define MAX_WARNINGS 8

/* Assimp logs many faults and carries on with what it has. */
typedef struct listener {
    report *log;
    uint32_t warning_count;
    const char *first_fault;
    const char *line; /* the one being heard */
    bool gave_up;
} listener;

static bool mentions_any(const char *message, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strstr(message, words[i]))
            return true;
    return false;
}

/* A line reads "Level, Tn: message\n". */
static void judge_line(void *context) {
    /* Assimp 6 says the last of these about sound Collada files. */
    static const char *const harmless[] = {"no material assigned", "ignoring additional",
                                           "unexpected illumination model", "Skipping FOV",
                                           "Unexpected effect input mapping"};
    static const char *const only_looks[] = {"aterial", "exture", "Failed to triangulate"};
    static const char *const cut_short[] = {"nexpected end", "nexpected EOF", "EOF was unexpected",
                                            "out of range"};
    /* Assimp only warns of these, and leaves out a part of the model or of its motion. */
    static const char *const left_out[] = {"type is unsupported",
                                           "unsupported primitive chunk",
                                           "not supported primitive type",
                                           "Unable to find geometry",
                                           "INSERT within a BLOCK",
                                           "indices per face not supported",
                                           "unsupported `Hole`",
                                           "Ignoring animation keyframes",
                                           "number of blend animations",
                                           "unsupported animator",
                                           "unknown animator",
                                           "Ignoring UV",
                                           "Too many UV channels"};
    listener *heard = context;
    const char *line = heard->line;
    const char *message = strstr(line, ": ");
    if (!message || mentions_any(message, harmless, COUNT_OF(harmless)))
        return;
    bool is_warning = !strncmp(line, "Warn", 4);
    bool is_loss = is_warning && mentions_any(message, left_out, COUNT_OF(left_out));
    if (is_warning ? !is_loss && !mentions_any(message, cut_short, COUNT_OF(cut_short))
                   : strncmp(line, "Error", 5) != 0)
        return;
    message = arena_text(&heard->log->memory, message + 2, strcspn(message + 2, "\n"));
    if (!is_loss && !mentions_any(message, only_looks, COUNT_OF(only_looks)))
        heard->first_fault = heard->first_fault ? heard->first_fault : message;
    else if (!report_find(heard->log, REPORT_WARNING, message) &&
             heard->warning_count++ < MAX_WARNINGS)
        report_warn(heard->log, "Assimp says \"%s\"; check how the model looks", message);
}

static void hear(const char *line, char *context) {
    listener *heard = (void *)context;
    heard->line = line;
    heard->gave_up |= !arena_try(&heard->log->memory, judge_line, heard);
}

static void release_scene(void *from) {
    aiReleaseImport(from);
}

/* The scene lasts as long as `memory`. */
static assimp_outcome run_assimp(const import_source *source, listener *heard, arena *memory) {
    /* Assimp has one log and one last error for the whole process, so bakes take turns in it. */
    static mw_mutex assimp_lock = MW_MUTEX_INITIALIZER;
    struct aiLogStream stream = {hear, (char *)heard};
    assimp_files files = {.source = source, .memory = memory};
    struct aiFileIO calls = assimp_files_calls(&files);
    void **held = arena_hold(memory, release_scene);
    mw_mutex_lock(&assimp_lock);
    assimp_outcome outcome = assimp_call(
        source->path, source->wants_meshes ? aiProcess_Triangulate : 0, &calls, &stream);
    mw_mutex_unlock(&assimp_lock);
    *held = (void *)outcome.scene;
    if (outcome.is_out_of_memory || files.gave_up || heard->gave_up)
        arena_give_up(memory);
    return outcome;
}

static bool convert(assimp_import *import) {
    if (!assimp_convert_nodes(import))
        return false;
    (import->collada ? assimp_convert_collada_morphs : assimp_convert_morphs)(import);
    if (import->source->wants_meshes) {
        assimp_convert_materials(import);
        if (!assimp_convert_meshes(import))
            return false;
    }
    if (!(import->collada ? assimp_convert_collada_clips : assimp_convert_clips)(import) ||
        !assimp_convert_space(import))
        return false;
    assimp_report_losses(import);
    return true;
}

static bool read_and_convert(assimp_import *import) {
    report *log = import->log;
    listener heard = {.log = log};
    assimp_outcome outcome = run_assimp(import->collada ? &import->collada->source : import->source,
                                        &heard, &import->scratch);
    import->from = outcome.scene;
    if (!import->from)
        return report_fail(log,
                           "cannot be read (Assimp says \"%s\"); export it again, as FBX or glTF",
                           outcome.complaint);
    if (heard.first_fault || !import->from->mRootNode)
        return report_fail(log, "is damaged (Assimp says \"%s\"); export it again",
                           heard.first_fault ? heard.first_fault : "no nodes");
    return convert(import);
}

static bool read_here(const import_source *source, scene *result, report *log) {
    collada_copy copy;
    assimp_import import = {.scratch = arena_beside(&result->memory),
                            .source = source,
                            .result = result,
                            .log = log,
                            .collada = source->format == SOURCE_COLLADA ? &copy : NULL};
    bool ok = (!import.collada || collada_mend(source, &copy, &import.scratch, log)) &&
              read_and_convert(&import);
    arena_free(&import.scratch);
    return ok;
}

bool assimp_read(const import_source *source, scene *result, report *log) {
    /* Assimp reads tens of megabytes a second; this allows five seconds for each. */
    uint32_t cpu_seconds = 20 + (uint32_t)(source->size_bytes / 200000);
    if (!assimp_check_structure(source, log))
        return false;
    return source->options->isolates_assimp
               ? isolate_read(read_here, source, cpu_seconds, result, log)
               : read_here(source, result, log);
}
