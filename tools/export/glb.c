#include "tools/export/glb.h"

#include "tools/base/json.h"
#include "tools/import/common/text.h"

#include <math.h>
#include <string.h>

#define GENERATOR "marrow export"
#define FILE_HEADER_BYTES 12u
#define CHUNK_HEADER_BYTES 8u

static void release_json(void *value) {
    json_decref(value);
}

glb_file glb_create(arena *memory) {
    void **held = arena_hold(memory, release_json);
    *held = json_object();
    glb_file file = {.memory = memory, .root = *held};
    json_t *asset = glb_object(&file, file.root, "asset");
    glb_put_text(&file, asset, "generator",
                 arena_format(memory, GENERATOR " %s", mw_version_string()));
    glb_put_text(&file, asset, "version", "2.0");
    return file;
}

bool glb_is_foreign(const void *bytes, size_t size_bytes) {
    static const char start[] = "{\"asset\":{\"generator\":\"" GENERATOR;
    size_t offset = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES;
    return size_bytes >= 4 && memcmp(bytes, "glTF", 4) == 0 &&
           (size_bytes < offset + strlen(start) ||
            memcmp((const char *)bytes + offset, start, strlen(start)) != 0);
}

json_t *glb_put(glb_file *file, json_t *parent, const char *key, json_t *value) {
    if (key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value))
        arena_give_up(file->memory);
    return value;
}

void glb_put_index(glb_file *file, json_t *parent, const char *key, size_t index) {
    glb_put(file, parent, key, json_integer((json_int_t)index));
}

void glb_put_text(glb_file *file, json_t *parent, const char *key, const char *text) {
    text_make_utf8(&text, NULL, file->memory);
    glb_put(file, parent, key, json_string(text));
}

void glb_put_number(glb_file *file, json_t *parent, const char *key, double number) {
    file->has_non_finite |= !isfinite(number);
    glb_put(file, parent, key, json_real(isfinite(number) ? number : 0));
}

void glb_put_numbers(glb_file *file, json_t *parent, const char *key, const double *numbers,
                     size_t count) {
    json_t *list = glb_put(file, parent, key, json_array());
    for (size_t i = 0; i < count; i++)
        glb_put_number(file, list, NULL, numbers[i]);
}

json_t *glb_object(glb_file *file, json_t *parent, const char *key) {
    json_t *member = json_object_get(parent, key);
    return member ? member : glb_put(file, parent, key, json_object());
}

json_t *glb_list(glb_file *file, json_t *parent, const char *key) {
    json_t *member = json_object_get(parent, key);
    return member ? member : glb_put(file, parent, key, json_array());
}

json_t *glb_add(glb_file *file, json_t *parent, const char *key, uint32_t *index) {
    json_t *list = glb_list(file, parent, key);
    if (index)
        *index = (uint32_t)json_array_size(list);
    return glb_put(file, list, NULL, json_object());
}

static void declare(glb_file *file, const char *key, const char *name) {
    json_t *names = glb_list(file, file->root, key);
    for (size_t i = 0; i < json_array_size(names); i++)
        if (strcmp(json_string_value(json_array_get(names, i)), name) == 0)
            return;
    glb_put_text(file, names, NULL, name);
}

json_t *glb_extension(glb_file *file, json_t *parent, const char *name, bool is_required) {
    declare(file, "extensionsUsed", name);
    if (is_required)
        declare(file, "extensionsRequired", name);
    return glb_object(file, glb_object(file, parent, "extensions"), name);
}

static size_t padded(size_t size_bytes) {
    return (size_bytes + 3) / 4 * 4;
}

uint32_t glb_add_view(glb_file *file, const void *bytes, size_t size_bytes, glb_target target) {
    uint32_t index;
    json_t *view = glb_add(file, file->root, "bufferViews", &index);
    glb_put_index(file, view, "buffer", 0);
    glb_put(file, view, "byteOffset", json_integer((json_int_t)file->buffer_bytes));
    glb_put_index(file, view, "byteLength", size_bytes);
    if (target != GLB_NO_TARGET)
        glb_put_index(file, view, "target", target);
    file->buffer_bytes += padded(size_bytes);
    /* Past the limit only the size is kept, for the message. */
    if (file->buffer_bytes <= UINT32_MAX)
        *ARENA_PUSH(file->memory, file->views, file->view_count) =
            (byte_span){arena_copy(file->memory, bytes, size_bytes, 1), size_bytes};
    return index;
}

static uint32_t add_items(glb_file *file, const glb_array *array, glb_target target) {
    size_t count = (size_t)array->count * array->width;
    for (size_t i = 0; array->component == GLB_FLOAT && i < count; i++)
        file->has_non_finite |= !isfinite(((const float *)array->items)[i]);
    return glb_add_view(file, array->items, count * (array->component == GLB_UINT16 ? 2 : 4),
                        target);
}

/* The items past the array's, up to `total`, are zero. */
static json_t *describe(glb_file *file, const glb_array *array, uint32_t total, uint32_t *index) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    json_t *accessor = glb_add(file, file->root, "accessors", index);
    glb_put_index(file, accessor, "componentType", array->component);
    glb_put_index(file, accessor, "count", total);
    glb_put_text(file, accessor, "type", array->width == 16 ? "MAT4" : types[array->width - 1]);
    const float *values = array->items;
    for (uint32_t k = 0; array->needs_bounds && k < array->width; k++) {
        float least = total > array->count ? 0 : values[k];
        float most = least;
        for (size_t i = 0; i < array->count; i++) {
            least = fminf(least, values[i * array->width + k]);
            most = fmaxf(most, values[i * array->width + k]);
        }
        glb_put_number(file, glb_list(file, accessor, "min"), NULL, least);
        glb_put_number(file, glb_list(file, accessor, "max"), NULL, most);
    }
    return accessor;
}

uint32_t glb_add_accessor(glb_file *file, const glb_array *array) {
    uint32_t index;
    json_t *accessor = describe(file, array, array->count, &index);
    glb_put_index(file, accessor, "bufferView", add_items(file, array, array->target));
    return index;
}

uint32_t glb_add_sparse_accessor(glb_file *file, const glb_array *array, const uint32_t *places,
                                 uint32_t total) {
    uint32_t index;
    json_t *sparse = glb_object(file, describe(file, array, total, &index), "sparse");
    glb_put_index(file, sparse, "count", array->count);
    json_t *indices = glb_object(file, sparse, "indices");
    glb_put_index(file, indices, "componentType", GLB_UINT32);
    glb_put_index(file, indices, "bufferView",
                  glb_add_view(file, places, array->count * sizeof *places, GLB_NO_TARGET));
    glb_put_index(file, glb_object(file, sparse, "values"), "bufferView",
                  add_items(file, array, GLB_NO_TARGET));
    return index;
}

static uint8_t *write_bytes(uint8_t *to, const void *bytes, size_t size_bytes, int filler) {
    memcpy(to, bytes, size_bytes);
    memset(to + size_bytes, filler, padded(size_bytes) - size_bytes);
    return to + padded(size_bytes);
}

/* glTF is little-endian, as is every machine that opens a baked file. */
static uint8_t *write_word(uint8_t *to, uint64_t value) {
    return write_bytes(to, &(uint32_t){(uint32_t)value}, 4, 0);
}

bool glb_finish(glb_file *file, byte_span *bytes, arena *memory, report *log) {
    if (file->has_non_finite)
        return report_fail(log, "it holds a number that is not finite; bake it again");
    if (file->buffer_bytes)
        glb_put(file, glb_add(file, file->root, "buffers", NULL), "byteLength",
                json_integer((json_int_t)file->buffer_bytes));
    /* Nine digits give any float back. */
    const char *text =
        arena_print_json(file->memory, file->root, JSON_COMPACT | JSON_REAL_PRECISION(9));
    size_t length = strlen(text);
    uint64_t total = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES + padded(length) +
                     (file->buffer_bytes ? CHUNK_HEADER_BYTES + file->buffer_bytes : 0);
    if (total > UINT32_MAX)
        return report_fail(log,
                           "as glTF it takes %.1f GiB, and a .glb holds 4; bake it with fewer "
                           "clips or meshes",
                           (double)total / (1 << 30));
    uint8_t *at = ARENA_NEW(memory, uint8_t, (size_t)total);
    *bytes = (byte_span){at, (size_t)total};
    at = write_word(write_word(write_bytes(at, "glTF", 4, 0), 2), total);
    at = write_bytes(write_word(at, padded(length)), "JSON", 4, 0);
    at = write_bytes(at, text, length, ' ');
    if (file->buffer_bytes)
        at = write_bytes(write_word(at, file->buffer_bytes), "BIN", 4, 0);
    for (uint32_t i = 0; i < file->view_count; i++)
        at = write_bytes(at, file->views[i].bytes, file->views[i].size_bytes, 0);
    return true;
}
