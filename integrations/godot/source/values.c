#include "values.h"

#include <string.h>

gd_interface godot;

typedef void *item_function(const void *array, GDExtensionInt index);

static GDExtensionVariantFromTypeConstructorFunc wrappers[GD_TYPE(VARIANT_MAX)];
static item_function *item_writers[GD_TYPE(VARIANT_MAX)];
static item_function *item_readers[GD_TYPE(VARIANT_MAX)];

bool gd_load_interface(GDExtensionInterfaceGetProcAddress find,
                       GDExtensionClassLibraryPtr library) {
    bool is_whole = true;
#define GD_LOAD(name, type)                                                                        \
    godot.name = (GDExtensionInterface##type)(void (*)(void))find(#name);                          \
    is_whole &= godot.name != NULL;
    GD_FUNCTIONS(GD_LOAD)
#define GD_LOAD_ITEMS(name, type)                                                                  \
    item_writers[GD_TYPE(PACKED_##type##_ARRAY)] =                                                 \
        (item_function *)(void (*)(void))find("packed_" #name "_array_operator_index");            \
    item_readers[GD_TYPE(PACKED_##type##_ARRAY)] =                                                 \
        (item_function *)(void (*)(void))find("packed_" #name "_array_operator_index_const")
    GD_LOAD_ITEMS(byte, BYTE);
    GD_LOAD_ITEMS(int32, INT32);
    GD_LOAD_ITEMS(int64, INT64);
    GD_LOAD_ITEMS(float32, FLOAT32);
    GD_LOAD_ITEMS(vector2, VECTOR2);
    GD_LOAD_ITEMS(vector3, VECTOR3);
    GD_LOAD_ITEMS(vector4, VECTOR4);
    GD_LOAD_ITEMS(color, COLOR);
    godot.library = library;
    for (int type = GD_TYPE(BOOL); is_whole && type < GD_TYPE(VARIANT_MAX); type++)
        wrappers[type] = godot.get_variant_from_type_constructor((GDExtensionVariantType)type);
    return is_whole;
}

gd_string gd_make_string(const char *text) {
    gd_string string;
    godot.string_new_with_utf8_chars(&string, text);
    return string;
}

gd_string gd_make_name(const char *text) {
    gd_string name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void gd_destroy(GDExtensionVariantType type, void *value) {
    GDExtensionPtrDestructor destroy = godot.variant_get_ptr_destructor(type);
    if (destroy)
        destroy(value);
}

/* ---- Making variants ---- */

gd_variant gd_wrap(GDExtensionVariantType type, const void *value) {
    gd_variant variant;
    wrappers[type](&variant, (void *)value);
    return variant;
}

gd_variant gd_empty(GDExtensionVariantType type) {
    gd_variant variant;
    GDExtensionCallError error;
    godot.variant_construct(type, &variant, NULL, 0, &error);
    return variant;
}

gd_variant gd_copy(const gd_variant *variant) {
    gd_variant copy;
    godot.variant_new_copy(&copy, variant);
    return copy;
}

gd_variant gd_bool(bool value) {
    return gd_wrap(GD_TYPE(BOOL), &(GDExtensionBool){value});
}

gd_variant gd_int(int64_t value) {
    return gd_wrap(GD_TYPE(INT), &value);
}

gd_variant gd_index(uint32_t index) {
    return gd_int(index == MW_NONE ? -1 : (int64_t)index);
}

gd_variant gd_float(double value) {
    return gd_wrap(GD_TYPE(FLOAT), &value);
}

gd_variant gd_text(const char *text) {
    gd_string string = gd_make_string(text);
    gd_variant variant = gd_wrap(GD_TYPE(STRING), &string);
    gd_destroy(GD_TYPE(STRING), &string);
    return variant;
}

/* A Transform3D is the rows of its basis, and then its origin. */
gd_variant gd_transform(const mw_matrix *matrix) {
    float transform[4][3];
    for (int row = 0; row < 3; row++) {
        memcpy(transform[row], matrix->rows[row], sizeof transform[row]);
        transform[3][row] = matrix->rows[row][3];
    }
    return gd_wrap(GD_TYPE(TRANSFORM3D), transform);
}

gd_variant gd_aabb(const mw_bounds *bounds) {
    float box[2][3];
    for (int i = 0; i < 3; i++) {
        box[0][i] = bounds->min[i];
        box[1][i] = bounds->max[i] - bounds->min[i];
    }
    return gd_wrap(GD_TYPE(AABB), box);
}

gd_variant gd_packed(GDExtensionVariantType type, size_t count, void **items) {
    gd_variant array = gd_empty(type);
    gd_variant size = gd_int((int64_t)count);
    gd_free(gd_invoke(&array, "resize", &size));
    *items = count ? item_writers[type](gd_peek(&array, type), 0) : NULL;
    return array;
}

gd_variant gd_bytes(const void *bytes, size_t size_bytes) {
    void *copy;
    gd_variant array = gd_packed(GD_TYPE(PACKED_BYTE_ARRAY), size_bytes, &copy);
    if (copy)
        memcpy(copy, bytes, size_bytes);
    return array;
}

gd_variant gd_array(gd_variant *items, size_t count) {
    gd_variant array = gd_empty(GD_TYPE(ARRAY));
    for (size_t i = 0; i < count; i++)
        gd_append(&array, items[i]);
    return array;
}

void gd_free(gd_variant variant) {
    godot.variant_destroy(&variant);
}

void gd_put(gd_variant *dictionary, const char *key, gd_variant value) {
    gd_variant name = gd_text(key);
    GDExtensionBool is_valid;
    godot.variant_set_keyed(dictionary, &name, &value, &is_valid);
    gd_free(name);
    gd_free(value);
}

void gd_append(gd_variant *array, gd_variant value) {
    gd_free(gd_invoke(array, "append", &value));
    gd_free(value);
}

/* ---- Reading ---- */

gd_variant gd_invoke(gd_variant *self, const char *method, const gd_variant *argument) {
    gd_string name = gd_make_name(method);
    GDExtensionConstVariantPtr arguments[] = {argument};
    gd_variant result = GD_NIL;
    GDExtensionCallError error;
    godot.variant_call(self, &name, arguments, argument ? 1 : 0, &result, &error);
    gd_destroy(GD_TYPE(STRING_NAME), &name);
    return result;
}

void *gd_peek(gd_variant *variant, GDExtensionVariantType type) {
    if (godot.variant_get_type(variant) != type)
        return NULL;
    return godot.variant_get_ptr_internal_getter(type)(variant);
}

int64_t gd_ask(gd_variant *self, const char *method) {
    gd_variant answer = gd_invoke(self, method, NULL);
    const int64_t *number = gd_peek(&answer, GD_TYPE(INT));
    int64_t result = number ? *number : 0;
    gd_free(answer);
    return result;
}

gd_span gd_read_packed(GDExtensionVariantType type, const void *array) {
    gd_variant variant = gd_wrap(type, array);
    size_t count = (size_t)gd_ask(&variant, "size");
    gd_free(variant);
    return (gd_span){count ? item_readers[type](array, 0) : NULL, count};
}

mw_matrix gd_read_transform(const void *transform) {
    const float *numbers = transform;
    mw_matrix matrix;
    for (size_t row = 0; row < 3; row++) {
        memcpy(matrix.rows[row], numbers + 3 * row, sizeof(float[3]));
        matrix.rows[row][3] = numbers[9 + row];
    }
    return matrix;
}

const char *gd_read_string(const void *string, gd_utf8 *buffer) {
    GDExtensionInt most = sizeof buffer->text - 1;
    GDExtensionInt length = godot.string_to_utf8_chars(string, buffer->text, most);
    buffer->text[length < most ? length : most] = '\0';
    return buffer->text;
}
