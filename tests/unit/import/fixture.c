#include "tests/unit/import/fixture.h"

#include "tools/scene/evaluate.h"
#include "tools/system/program_heap.h"
#include "tools/system/system_parts.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* Windows has no mkdtemp. */
static const char *make_own_folder(arena *memory) {
    const char *parent = getenv("TMPDIR") ? getenv("TMPDIR") : getenv("TEMP");
    for (unsigned number = 0;; number++) {
        const char *path = arena_format(memory, "%s/marrow-%ld-%u", parent ? parent : "/tmp",
                                        (long)getpid(), number);
        if (system_make_one_folder(path))
            return path;
        if (errno != EEXIST)
            return NULL;
    }
}

#ifdef _WIN32
#include "tools/base/win32.h"

/* The plain functions stop at 260 characters. */
#define remove_file(path, memory) (!DeleteFileW(win32_path(path, memory)))
#define remove_folder(path, memory) (!RemoveDirectoryW(win32_path(path, memory)))
#else
#define remove_file(path, memory) remove(path)
#define remove_folder(path, memory) rmdir(path)
#endif

static int remove_tree(const char *path, arena *memory) {
    const char **names;
    uint32_t count;
    if (system_file_status(path).is_link || !system_list_folder(path, memory, &names, &count))
        return remove_file(path, memory);
    for (uint32_t i = 0; i < count; i++)
        remove_tree(arena_format(memory, "%s/%s", path, names[i]), memory);
    return remove_folder(path, memory);
}

int fixture_set_up(void **state) {
    fixture *test = calloc(1, sizeof *test);
    require(test, "out of memory");
    test->memory = program_arena();
    test->result = scene_create(program_arena());
    test->log = report_create(program_arena());
    test->folder = make_own_folder(&test->memory);
    test->views = "";
    test->accessors = "";
    *state = test;
    return test->folder ? 0 : -1;
}

int fixture_tear_down(void **state) {
    fixture *test = *state;
    int status = remove_tree(test->folder, &test->memory);
    scene_free(&test->result);
    report_free(&test->log);
    arena_free(&test->memory);
    free(test);
    return status;
}

const char *write_bytes(fixture *test, const char *name, const void *bytes, size_t size_bytes) {
    const char *path = arena_format(&test->memory, "%s/%s", test->folder, name);
    FILE *file = fopen(path, "wb");
    require(file, "cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, size_bytes, file), size_bytes);
    fclose(file);
    return path;
}

const char *write_text(fixture *test, const char *name, const char *text) {
    return write_bytes(test, name, text, strlen(text));
}

const char *replace_all(fixture *test, const char *text, const char *old, const char *new_text) {
    const char *done = "";
    require(strstr(text, old), "there is no \"%s\" to replace", old);
    for (const char *at = strstr(text, old); at; at = strstr(text, old)) {
        done = arena_format(&test->memory, "%s%.*s%s", done, (int)(at - text), text, new_text);
        text = at + strlen(old);
    }
    return arena_format(&test->memory, "%s%s", done, text);
}

void add_accessor(fixture *test, const char *members, const void *bytes, size_t size_bytes) {
    const char *comma = test->accessor_count ? "," : "";
    require(test->buffer_bytes + size_bytes <= sizeof test->buffer, "the buffer is full");
    test->views = arena_format(&test->memory, "%s%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}",
                               test->views, comma, test->buffer_bytes, size_bytes);
    test->accessors = arena_format(&test->memory, "%s%s{'bufferView':%u,%s}", test->accessors,
                                   comma, test->accessor_count++, members);
    memcpy(test->buffer + test->buffer_bytes, bytes, size_bytes);
    test->buffer_bytes += size_bytes;
}

void add_floats(fixture *test, const char *type, size_t width, const float *values, size_t count) {
    add_accessor(test,
                 arena_format(&test->memory, "'componentType':5126,'type':'%s','count':%zu", type,
                              count / width),
                 values, count * sizeof *values);
}

const char *write_gltf(fixture *test, const char *name, const char *members) {
    write_bytes(test, "data.bin", test->buffer, test->buffer_bytes);
    const char *json =
        arena_format(&test->memory,
                     "{'asset':{'version':'2.0'},'buffers':[{'uri':'data.bin','byteLength':%zu}],"
                     "'bufferViews':[%s],'accessors':[%s],'scene':0,'scenes':[{'nodes':[0]}],%s}",
                     test->buffer_bytes, test->views, test->accessors, members);
    return write_text(test, name, replace_all(test, json, "'", "\""));
}

bool try_import(fixture *test, const char *path) {
    scene_free(&test->result);
    report_free(&test->log);
    bool ok = import_sources(&path, 1, &test->options, &test->result, &test->log);
    if (report_find(&test->log, REPORT_ERROR, "-Dassimp=enabled") ||
        report_find(&test->log, REPORT_ERROR, "-Ddraco=enabled"))
        skip();
    return ok;
}

const scene *must_import(fixture *test, const char *path) {
    require(try_import(test, path), "%s", report_find(&test->log, REPORT_ERROR, ""));
    return &test->result;
}

void assert_refused(fixture *test, const char *path, const char *cause) {
    require(!try_import(test, path), "%s was accepted, despite: %s", path, cause);
    const char *message = report_find(&test->log, REPORT_ERROR, "");
    require(message, "%s was refused without a message", path);
    assert_contains(message, path);
    assert_contains(message + strlen(path), cause);
    assert_contains(message, "; ");
}

vec3d posed_corner(fixture *test, uint32_t mesh, uint32_t corner, int frame) {
    const scene_mesh *chosen = &test->result.meshes[mesh];
    scene_pose pose = scene_pose_create(&test->result, &test->memory);
    vec3d *points = ARENA_NEW(&test->memory, vec3d, chosen->point_count);
    if (frame >= 0)
        scene_pose_set_frame(&pose, test->result.clips, (uint32_t)frame);
    scene_skin_points(&pose, chosen, points);
    return points[chosen->corner_points[corner]];
}

void assert_vector(vec3d actual, double x, double y, double z) {
    require(vec3d_distance(actual, vec3d_make(x, y, z)) < 1e-5, "(%g, %g, %g) is not (%g, %g, %g)",
            actual.x, actual.y, actual.z, x, y, z);
}
