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
    listener *heard = context;
    const char *line = heard->line;
    const char *message = strstr(line, ": ");
    if (!message || mentions_any(message, harmless, COUNT_OF(harmless)))
        return;
    bool is_warning = !strncmp(line, "Warn", 4);
    if (is_warning ? !mentions_any(message, cut_short, COUNT_OF(cut_short))
                   : strncmp(line, "Error", 5) != 0)
        return;
    message = arena_text(&heard->log->memory, message + 2, strcspn(message + 2, "\n"));
    if (!mentions_any(message, only_looks, COUNT_OF(only_looks)))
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
    static mw_mutex turn = MW_MUTEX_INITIALIZER;
    struct aiLogStream stream = {hear, (char *)heard};
    assimp_files files = {.source = source, .memory = memory};
    struct aiFileIO calls = assimp_files_calls(&files);
    void **held = arena_hold(memory, release_scene);
    mw_mutex_lock(&turn);
    assimp_outcome outcome = assimp_call(
        source->path, source->wants_meshes ? aiProcess_Triangulate : 0, &calls, &stream);
    mw_mutex_unlock(&turn);
    *held = (void *)outcome.scene;
    if (outcome.is_out_of_memory || files.gave_up || heard->gave_up)
        arena_give_up(memory);
    return outcome;
}

static bool convert(assimp_import *import) {
    if (!assimp_convert_nodes(import))
        return false;
    assimp_convert_morphs(import);
    if (import->source->wants_meshes) {
        assimp_convert_materials(import);
        if (!assimp_convert_meshes(import))
            return false;
    }
    if (!assimp_convert_clips(import) || !assimp_convert_space(import))
        return false;
    assimp_report_losses(import);
    return true;
}

static bool read_here(const import_source *source, scene *result, report *log) {
    assimp_import import = {
        .scratch = arena_beside(&result->memory), .source = source, .result = result, .log = log};
    listener heard = {.log = log};
    assimp_outcome outcome = run_assimp(source, &heard, &import.scratch);
    import.from = outcome.scene;
    bool ok = false;
    if (!import.from)
        report_add(log, REPORT_ERROR,
                   "cannot be read (Assimp says \"%s\"); export it again, as FBX or glTF",
                   outcome.complaint);
    else if (heard.first_fault || !import.from->mRootNode)
        report_add(log, REPORT_ERROR, "is damaged (Assimp says \"%s\"); export it again",
                   heard.first_fault ? heard.first_fault : "no nodes");
    else
        ok = convert(&import);
    arena_free(&import.scratch);
    return ok;
}

static void warn_of_curves(const import_source *source, report *log) {
    static const char *const curved[] = {"BEZIER", "HERMITE", ">STEP", " STEP ", "*CONTROL_TCB_"};
    if ((source->format == SOURCE_COLLADA || source->format == SOURCE_ASE) &&
        mentions_any((const char *)source->bytes, curved, COUNT_OF(curved)))
        report_warn(log, "has curved or stepped keys, which Assimp joins with straight lines; "
                         "export it with a key on every frame");
    if (source_is_fbx(source))
        report_warn(log, "Assimp ignores FBX tangents, steps and layers, so its clips are right "
                         "only if every frame has a key; leave out --importer assimp");
}

bool assimp_read(const import_source *source, scene *result, report *log) {
    /* Assimp reads tens of megabytes a second; this allows five seconds for each. */
    uint32_t cpu_seconds = 20 + (uint32_t)(source->size_bytes / 200000);
    if (!assimp_check_structure(source, log))
        return false;
    bool ok = source->options->isolates_assimp
                  ? isolate_read(read_here, source, cpu_seconds, result, log)
                  : read_here(source, result, log);
    if (!ok)
        return false;
    if (result->clip_count)
        warn_of_curves(source, log);
    return true;
}
