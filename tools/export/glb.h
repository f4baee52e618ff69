/* A binary glTF file in the making: its JSON, and the arrays of its one buffer. */
#ifndef TOOLS_EXPORT_GLB_H
#define TOOLS_EXPORT_GLB_H

#include "tools/base/inputs.h"
#include "tools/base/report.h"

#include <jansson.h>

typedef struct glb_file {
    arena *memory;
    json_t *root;
    byte_span *views; /* in the buffer's order */
    uint32_t view_count;
    uint64_t buffer_bytes;
    bool has_non_finite;
} glb_file;

glb_file glb_create(arena *memory);

/* False if the file would be invalid: too large, or with a number that is not finite. */
bool glb_finish(glb_file *file, byte_span *bytes, arena *memory, report *log);

/* Whether these are the first bytes of binary glTF that glb_finish did not make. */
bool glb_is_foreign(const void *bytes, size_t size_bytes);

/* ---- JSON. A value belongs to its parent at once, so an abandoned export leaks none. ---- */

/* Sets a member of an object or, with a NULL `key`, appends to an array. Gives `value`. */
json_t *glb_put(glb_file *file, json_t *parent, const char *key, json_t *value);
void glb_put_index(glb_file *file, json_t *parent, const char *key, size_t index);
void glb_put_text(glb_file *file, json_t *parent, const char *key, const char *text);
void glb_put_number(glb_file *file, json_t *parent, const char *key, double number);
void glb_put_numbers(glb_file *file, json_t *parent, const char *key, const double *numbers,
                     size_t count);

/* The member, which is made on first use, since glTF forbids empty lists. */
json_t *glb_object(glb_file *file, json_t *parent, const char *key);
json_t *glb_list(glb_file *file, json_t *parent, const char *key);

/* Appends an object to one of the parent's lists. `index` may be NULL. */
json_t *glb_add(glb_file *file, json_t *parent, const char *key, uint32_t *index);

/* The parent's object for an extension, which the file then declares. */
json_t *glb_extension(glb_file *file, json_t *parent, const char *name, bool is_required);

/* ---- The buffer. Data is copied. ---- */

/* OpenGL's numbers. */
typedef enum glb_component {
    GLB_UINT16 = 5123,
    GLB_UINT32 = 5125,
    GLB_FLOAT = 5126
} glb_component;

typedef enum glb_target {
    GLB_NO_TARGET = 0,
    GLB_VERTICES = 34962,
    GLB_INDICES = 34963
} glb_target;

typedef struct glb_array {
    const void *items;
    uint32_t count; /* at least 1 */
    uint32_t width; /* components to an item: 1 to 4, or 16 */
    glb_component component;
    glb_target target;
    bool needs_bounds; /* of floats: glTF asks for them of positions and times */
} glb_array;

/* Each gives the index of what it adds. */
uint32_t glb_add_view(glb_file *file, const void *bytes, size_t size_bytes, glb_target target);
uint32_t glb_add_accessor(glb_file *file, const glb_array *array);

/* `total` items that are zero, but for those of `array`, which go to the ascending `places`. */
uint32_t glb_add_sparse_accessor(glb_file *file, const glb_array *array, const uint32_t *places,
                                 uint32_t total);

#endif
