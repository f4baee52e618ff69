/* Godot's interface, and its values in C. Only single-precision builds of Godot are served. */
#ifndef MARROW_GODOT_VALUES_H
#define MARROW_GODOT_VALUES_H

#include <gdextension_interface.h>
#include <marrow/base.h>

#define GD_TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

/* Each is a field of `godot`: its name there and in Godot, and its type. */
#define GD_FUNCTIONS(EACH)                                                                         \
    EACH(classdb_construct_object2, ClassdbConstructObject2)                                       \
    EACH(classdb_get_method_bind, ClassdbGetMethodBind)                                            \
    EACH(classdb_register_extension_class5, ClassdbRegisterExtensionClass5)                        \
    EACH(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)             \
    EACH(classdb_register_extension_class_property, ClassdbRegisterExtensionClassProperty)         \
    EACH(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)                      \
    EACH(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                         \
    EACH(get_variant_to_type_constructor, GetVariantToTypeConstructor)                             \
    EACH(image_ptrw, ImagePtrw)                                                                    \
    EACH(object_get_instance_binding, ObjectGetInstanceBinding)                                    \
    EACH(object_method_bind_ptrcall, ObjectMethodBindPtrcall)                                      \
    EACH(object_set_instance, ObjectSetInstance)                                                   \
    EACH(object_set_instance_binding, ObjectSetInstanceBinding)                                    \
    EACH(print_error, PrintError)                                                                  \
    EACH(print_warning, PrintWarning)                                                              \
    EACH(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                              \
    EACH(string_new_with_utf8_chars, StringNewWithUtf8Chars)                                       \
    EACH(string_to_utf8_chars, StringToUtf8Chars)                                                  \
    EACH(variant_call, VariantCall)                                                                \
    EACH(variant_can_convert_strict, VariantCanConvertStrict)                                      \
    EACH(variant_construct, VariantConstruct)                                                      \
    EACH(variant_destroy, VariantDestroy)                                                          \
    EACH(variant_get_indexed, VariantGetIndexed)                                                   \
    EACH(variant_get_ptr_destructor, VariantGetPtrDestructor)                                      \
    EACH(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc)                            \
    EACH(variant_get_type, VariantGetType)                                                         \
    EACH(variant_new_copy, VariantNewCopy)                                                         \
    EACH(variant_set_keyed, VariantSetKeyed)

typedef struct gd_interface {
#define GD_DECLARE(name, type) GDExtensionInterface##type name;
    GD_FUNCTIONS(GD_DECLARE)
    GDExtensionClassLibraryPtr library;
} gd_interface;

extern gd_interface godot;

/* False if this Godot lacks any function. */
bool gd_load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/* Whoever is given a variant by value owns it, and passes it on or frees it. Zeroed, it is null. */
typedef struct gd_variant {
    uint64_t opaque[3];
} gd_variant;

#define GD_NIL ((gd_variant){{0}})

/* A String or a StringName. */
typedef struct gd_string {
    void *opaque;
} gd_string;

gd_string gd_make_string(const char *text);
gd_string gd_make_name(const char *text);
/* For a value that is in no variant. */
void gd_destroy(GDExtensionVariantType type, void *value);

/* ---- Making variants ---- */

gd_variant gd_wrap(GDExtensionVariantType type, const void *value);
gd_variant gd_empty(GDExtensionVariantType type);
gd_variant gd_copy(const gd_variant *variant);
gd_variant gd_bool(bool value);
gd_variant gd_int(int64_t value);
/* MW_NONE is -1. */
gd_variant gd_index(uint32_t index);
gd_variant gd_float(double value);
gd_variant gd_text(const char *text);
gd_variant gd_transform(const mw_matrix *matrix);
gd_variant gd_aabb(const mw_bounds *bounds);
/* A packed array of numbers or vectors. `*items` is where to write them, or NULL if there are none.
 */
gd_variant gd_packed(GDExtensionVariantType type, size_t count, void **items);
gd_variant gd_bytes(const void *bytes, size_t size_bytes);
gd_variant gd_array(gd_variant *items, size_t count);

void gd_free(gd_variant variant);
void gd_put(gd_variant *dictionary, const char *key, gd_variant value);
void gd_append(gd_variant *array, gd_variant value);

/* ---- Reading ---- */

/* Calls a method that takes `argument`, or nothing if that is NULL. */
gd_variant gd_invoke(gd_variant *self, const char *method, const gd_variant *argument);
/* What a variant of that type holds, in place; NULL for any other. */
void *gd_peek(gd_variant *variant, GDExtensionVariantType type);
/* What a method that takes nothing returns, or 0 if that is no integer. */
int64_t gd_ask(gd_variant *self, const char *method);

typedef struct gd_span {
    const void *items;
    size_t count;
} gd_span;

/* The items of a packed array of numbers or vectors. They last while it is left alone. */
gd_span gd_read_packed(GDExtensionVariantType type, const void *array);
mw_matrix gd_read_transform(const void *transform);

/* Room for any name or path. A longer string is cut, and so matches nothing. */
typedef struct gd_utf8 {
    char text[4096];
} gd_utf8;

const char *gd_read_string(const void *string, gd_utf8 *buffer);

#endif
