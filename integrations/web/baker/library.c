/* The baker and the glTF export, as src/baker/job.ts calls them. Everything goes back through
 * the host's functions, so JavaScript knows the layout of no struct. */
#include "tools/baker/bake_heap.h"
#include "tools/export/export.h"
#include "tools/import/import.h"

#include <marrow/bake.h>

#include <limits.h>
#include <stdlib.h>

/* host.js supplies these. A file comes from malloc, or is NULL if there is none. */
void *host_read_file(const char *path, size_t *size_bytes);
void host_progress(mw_bake_stage stage, float fraction);
void host_message(mw_bake_level level, const char *text);
void host_input(const char *path);
void host_image(const char *path, const void *bytes, size_t size_bytes);
void host_output(const void *bytes, size_t size_bytes);

/* These two call host_output, or else host_message with an error. */
void web_bake(const char *recipe_json, const char *recipe_path);
void web_export_glb(const void *bytes, size_t size_bytes, const void *library_bytes,
                    size_t library_size_bytes, uint32_t lod, bool is_in_place);
/* A source that cannot be read gives host_message an error. */
uint32_t web_count_triangles(const char *path);

typedef struct host {
    void *last_file;
    uint32_t sent_count; /* of messages */
} host;

static bool read_file(void *context, const char *path, const void **bytes, size_t *size_bytes) {
    host *self = context;
    free(self->last_file);
    *bytes = self->last_file = host_read_file(path, size_bytes);
    return *bytes != NULL;
}

static void send_messages(host *self, const mw_bake_message *messages, uint32_t count) {
    for (; self->sent_count < count; self->sent_count++)
        host_message(messages[self->sent_count].level, messages[self->sent_count].text);
}

static void on_progress(void *context, const mw_bake_progress *progress) {
    send_messages(context, progress->messages, progress->message_count);
    host_progress(progress->stage, progress->fraction);
}

static void send_result(host *self, const mw_bake_result *result) {
    send_messages(self, result->messages, result->message_count);
    for (uint32_t i = 0; i < result->input_count; i++)
        if (*result->inputs[i].hash)
            host_input(result->inputs[i].path);
    for (uint32_t i = 0; i < result->image_count; i++)
        host_image(result->images[i].path, result->images[i].bytes, result->images[i].size_bytes);
    if (result->bytes)
        host_output(result->bytes, result->size_bytes);
}

void web_bake(const char *recipe_json, const char *recipe_path) {
    host self = {0};
    mw_bake_options options = {.struct_size = sizeof options,
                               .recipe_json = recipe_json,
                               .recipe_path = recipe_path,
                               .context = &self,
                               .read_file = read_file,
                               .on_progress = on_progress,
                               .thread_count = 1};
    mw_bake_result *result;
    mw_error error;
    mw_bake(&options, &result, &error);
    if (result)
        send_result(&self, result);
    else
        host_message(MW_BAKE_ERROR, error.message);
    mw_bake_result_destroy(result);
    free(self.last_file);
}

/* What a step outside mw_bake works with. `context` is the step's own. */
typedef struct step {
    report log;
    inputs files;
    void *context;
} step;

static void run_step(void (*work)(void *step), void *context) {
    host self = {0};
    const mw_bake_options defaults = {0};
    bake_heap own_heap;
    arena memory = bake_heap_open(&own_heap, &defaults);
    step state = {.log = report_create(memory),
                  .files = {.memory = memory, .read_file = read_file, .context = &self},
                  .context = context};
    if (arena_try(&memory, work, &state))
        send_messages(&self, state.log.messages, state.log.message_count);
    else
        host_message(MW_BAKE_ERROR, "out of memory; try a smaller file");
    bake_heap_close(&own_heap);
    free(self.last_file);
}

typedef struct export_request {
    byte_span character;
    byte_span library;
    export_options options;
} export_request;

static bool read_image(void *context, const char *path, byte_span *file) {
    step *state = context;
    mw_error error;
    return inputs_read(&state->files, path, INT_MAX, file, &state->files.memory, &error);
}

/* The asset is in the step's memory, so it needs no closing. */
static bool open_asset(byte_span file, mw_asset **asset, report *log) {
    mw_allocator allocator = arena_allocator(&log->memory);
    mw_asset_options options = {.struct_size = sizeof options,
                                .flags = MW_OPEN_COPY | MW_OPEN_VERIFY_CHECKSUM,
                                .allocator = &allocator};
    mw_error error;
    return mw_asset_open_memory(file.bytes, file.size_bytes, &options, asset, &error) == MW_OK ||
           report_fail(log, "%s", error.message);
}

static bool link_library(byte_span file, mw_asset **asset, report *log) {
    mw_asset *library;
    mw_error error;
    return open_asset(file, &library, log) &&
           (mw_asset_link(*asset, library, asset, &error) == MW_OK ||
            report_fail(log, "%s", error.message));
}

static void export_file(void *context) {
    step *state = context;
    export_request *request = state->context;
    request->options.context = state;
    arena memory = arena_beside(&state->log.memory);
    mw_asset *asset;
    byte_span glb;
    if (open_asset(request->character, &asset, &state->log) &&
        (!request->library.bytes || link_library(request->library, &asset, &state->log)) &&
        export_glb(asset, &request->options, &glb, &memory, &state->log))
        host_output(glb.bytes, glb.size_bytes);
}

void web_export_glb(const void *bytes, size_t size_bytes, const void *library_bytes,
                    size_t library_size_bytes, uint32_t lod, bool is_in_place) {
    export_request request = {{bytes, size_bytes},
                              {library_bytes, library_size_bytes},
                              {.lod = lod, .is_in_place = is_in_place, .read_image = read_image}};
    run_step(export_file, &request);
}

typedef struct count_request {
    const char *path;
    uint32_t triangle_count;
} count_request;

static void count_triangles(void *context) {
    step *state = context;
    count_request *request = state->context;
    scene source;
    if (import_without_clips(request->path, &(import_options){.files = &state->files}, &source,
                             &state->log))
        for (uint32_t i = 0; i < source.mesh_count; i++)
            request->triangle_count += source.meshes[i].triangle_count;
}

uint32_t web_count_triangles(const char *path) {
    count_request request = {.path = path};
    run_step(count_triangles, &request);
    return request.triangle_count;
}
