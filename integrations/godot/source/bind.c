#include "bind.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_METHODS 128
#define MOST_PARAMETERS 8
#define NOTIFICATION_HASH 4023243586 /* of the signature of Object.notification */
#define NOTIFICATION_POSTINITIALIZE 0
#define PROPERTY_USAGE_STORAGE 2u
#define PROPERTY_USAGE_DEFAULT 6u

typedef struct parameter {
    char name[32];
    GDExtensionVariantType type;
    bool has_default;
    double number;
} parameter;

typedef struct bound_method {
    char name[40];
    gd_function *function;
    const gd_subject *subject;
    parameter parameters[MOST_PARAMETERS];
    uint32_t parameter_count;
    GDExtensionVariantType result_type;
} bound_method;

/* Godot keeps a pointer to each for as long as its class is registered. */
static bound_method bound_methods[MOST_METHODS];
static size_t bound_count;

/* ---- The log ---- */

static void write_log(GDExtensionInterfacePrintError print, const gd_call *call, const char *format,
                      va_list arguments) {
    char text[1024];
    bool is_public = call->method[0] != '_';
    int length = snprintf(text, sizeof text, "marrow: %s%s", is_public ? call->method : "",
                          is_public ? ": " : "");
    vsnprintf(text + length, sizeof text - (size_t)length, format, arguments);
    print(text, call->method, "marrow", 0, false);
}

gd_variant gd_fail(const gd_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_log(godot.print_error, call, format, arguments);
    va_end(arguments);
    return GD_NIL;
}

gd_variant gd_warn(const gd_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_log(godot.print_warning, call, format, arguments);
    va_end(arguments);
    return GD_NIL;
}

bool gd_check(const gd_call *call, mw_status status, const mw_error *error) {
    if (status != MW_OK)
        gd_fail(call, "%s", error->message);
    return status == MW_OK;
}

/* ---- Signatures ---- */

static GDExtensionVariantType find_type(const char *name) {
    static const char *const names[GD_TYPE(VARIANT_MAX)] = {
        [GD_TYPE(NIL)] = "void",
        [GD_TYPE(BOOL)] = "bool",
        [GD_TYPE(INT)] = "int",
        [GD_TYPE(FLOAT)] = "float",
        [GD_TYPE(STRING)] = "String",
        [GD_TYPE(VECTOR2)] = "Vector2",
        [GD_TYPE(VECTOR3)] = "Vector3",
        [GD_TYPE(AABB)] = "AABB",
        [GD_TYPE(TRANSFORM3D)] = "Transform3D",
        [GD_TYPE(COLOR)] = "Color",
        [GD_TYPE(OBJECT)] = "Object",
        [GD_TYPE(DICTIONARY)] = "Dictionary",
        [GD_TYPE(ARRAY)] = "Array",
        [GD_TYPE(PACKED_BYTE_ARRAY)] = "PackedByteArray",
        [GD_TYPE(PACKED_INT64_ARRAY)] = "PackedInt64Array",
        [GD_TYPE(PACKED_FLOAT32_ARRAY)] = "PackedFloat32Array",
        [GD_TYPE(PACKED_STRING_ARRAY)] = "PackedStringArray",
        [GD_TYPE(PACKED_VECTOR2_ARRAY)] = "PackedVector2Array",
        [GD_TYPE(PACKED_VECTOR3_ARRAY)] = "PackedVector3Array",
        [GD_TYPE(PACKED_VECTOR4_ARRAY)] = "PackedVector4Array",
        [GD_TYPE(PACKED_COLOR_ARRAY)] = "PackedColorArray"};
    int type = 0;
    while (type < GD_TYPE(VARIANT_MAX) && (!names[type] || strcmp(names[type], name) != 0))
        type++;
    assert(type < GD_TYPE(VARIANT_MAX));
    return (GDExtensionVariantType)type;
}

/* Returns where the next one starts. */
static const char *read_parameter(const char *text, parameter *result) {
    char type[32] = "";
    int length = 0;
    sscanf(text, "%31[a-z_]: %31[A-Za-z0-9]%n", result->name, type, &length);
    result->type = find_type(type);
    text += length;
    result->has_default = strncmp(text, " = ", 3) == 0;
    result->number = result->has_default ? (double)strtol(text + 3, NULL, 10) : 0;
    text += strcspn(text, ",)");
    return text + strspn(text, ", ");
}

static void read_signature(const char *text, bound_method *method) {
    sscanf(text, "%39[a-z_]", method->name);
    if (method->subject && method->subject->parameter)
        read_parameter(method->subject->parameter, &method->parameters[method->parameter_count++]);
    for (text += strlen(method->name) + 1; *text != ')';) {
        assert(method->parameter_count < MOST_PARAMETERS);
        text = read_parameter(text, &method->parameters[method->parameter_count++]);
    }
    method->result_type = find_type(text + strlen(") -> "));
}

static gd_variant make_default(const parameter *declared) {
    if (declared->type == GD_TYPE(INT))
        return gd_int((int64_t)declared->number);
    return declared->type == GD_TYPE(FLOAT) ? gd_float(declared->number) : gd_empty(declared->type);
}

/* ---- Calls ---- */

static gd_variant run(const bound_method *method, void *state, const void *const *arguments) {
    gd_call call = {method->name, state, state, arguments};
    if (method->subject) {
        call.self = method->subject->find(&call);
        call.arguments += method->subject->parameter ? 1 : 0;
    }
    gd_variant result = call.self ? method->function(&call) : GD_NIL;
    if (method->result_type != GD_TYPE(NIL) && godot.variant_get_type(&result) == GD_TYPE(NIL))
        return gd_empty(method->result_type);
    return result;
}

/* Godot takes this way where a script's types are known. */
static void call_with_pointers(void *method, void *state, const GDExtensionConstTypePtr *arguments,
                               GDExtensionTypePtr result) {
    GDExtensionVariantType type = ((bound_method *)method)->result_type;
    gd_variant value = run(method, state, arguments);
    if (type == GD_TYPE(NIL))
        return;
    gd_destroy(type, result);
    godot.get_variant_to_type_constructor(type)(result, &value);
    gd_free(value);
}

static GDExtensionCallError check_arguments(const bound_method *method,
                                            const GDExtensionConstVariantPtr *arguments,
                                            GDExtensionInt count) {
    if (count > method->parameter_count)
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0,
                                      (int32_t)method->parameter_count};
    for (int32_t i = 0; i < (int32_t)method->parameter_count; i++) {
        const parameter *declared = &method->parameters[i];
        if (i >= count && !declared->has_default)
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, i + 1};
        if (i < count &&
            !godot.variant_can_convert_strict(godot.variant_get_type(arguments[i]), declared->type))
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i,
                                          (int32_t)declared->type};
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

static gd_variant convert(const gd_variant *given, GDExtensionVariantType type) {
    if (godot.variant_get_type(given) == type)
        return gd_copy(given);
    gd_variant converted;
    GDExtensionConstVariantPtr sources[] = {given};
    GDExtensionCallError error;
    godot.variant_construct(type, &converted, sources, 1, &error);
    return converted;
}

static void call_with_variants(void *context, void *state, const GDExtensionConstVariantPtr *given,
                               GDExtensionInt count, GDExtensionVariantPtr result,
                               GDExtensionCallError *error) {
    const bound_method *method = context;
    *error = check_arguments(method, given, count);
    gd_variant values[MOST_PARAMETERS];
    const void *arguments[MOST_PARAMETERS];
    uint32_t made = 0;
    for (; error->error == GDEXTENSION_CALL_OK && made < method->parameter_count; made++) {
        const parameter *declared = &method->parameters[made];
        values[made] = made < count ? convert(given[made], declared->type) : make_default(declared);
        arguments[made] = gd_peek(&values[made], declared->type);
        if (!arguments[made])
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, (int32_t)made,
                                            (int32_t)declared->type};
    }
    if (error->error == GDEXTENSION_CALL_OK)
        *(gd_variant *)result = run(method, state, arguments);
    while (made)
        gd_free(values[--made]);
}

void *gd_state_at(const gd_call *call, int index, const gd_class *type) {
    const GDExtensionObjectPtr *object = call->arguments[index];
    return object && *object ? godot.object_get_instance_binding(*object, (void *)type, NULL)
                             : NULL;
}

/* ---- Registering ---- */

/* The strings that Godot is lent during one registration. */
typedef struct loan {
    gd_string names[2 * MOST_PARAMETERS + 8];
    size_t count;
    gd_string no_text;
} loan;

static gd_string *lend(loan *lent, const char *name) {
    lent->names[lent->count] = gd_make_name(name);
    return &lent->names[lent->count++];
}

static void end_loan(loan *lent) {
    while (lent->count)
        gd_destroy(GD_TYPE(STRING_NAME), &lent->names[--lent->count]);
}

static GDExtensionPropertyInfo describe(loan *lent, const char *name, GDExtensionVariantType type) {
    return (GDExtensionPropertyInfo){.type = type,
                                     .name = lend(lent, name),
                                     .class_name = lend(lent, ""),
                                     .hint_string = &lent->no_text,
                                     .usage = PROPERTY_USAGE_DEFAULT};
}

static void register_method(const gd_class *type, bound_method *method) {
    loan lent = {0};
    GDExtensionPropertyInfo result = describe(&lent, "", method->result_type);
    GDExtensionPropertyInfo parameters[MOST_PARAMETERS];
    GDExtensionClassMethodArgumentMetadata metadata[MOST_PARAMETERS] = {0};
    gd_variant defaults[MOST_PARAMETERS];
    GDExtensionVariantPtr default_pointers[MOST_PARAMETERS];
    uint32_t default_count = 0;
    for (uint32_t i = 0; i < method->parameter_count; i++) {
        parameters[i] = describe(&lent, method->parameters[i].name, method->parameters[i].type);
        if (method->parameters[i].has_default) {
            defaults[default_count] = make_default(&method->parameters[i]);
            default_pointers[default_count] = &defaults[default_count];
            default_count++;
        }
    }
    GDExtensionClassMethodInfo info = {.name = lend(&lent, method->name),
                                       .method_userdata = method,
                                       .call_func = call_with_variants,
                                       .ptrcall_func = call_with_pointers,
                                       .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                       .has_return_value = method->result_type != GD_TYPE(NIL),
                                       .return_value_info = &result,
                                       .argument_count = method->parameter_count,
                                       .arguments_info = parameters,
                                       .arguments_metadata = metadata,
                                       .default_argument_count = default_count,
                                       .default_arguments = default_pointers};
    godot.classdb_register_extension_class_method(godot.library, lend(&lent, type->name), &info);
    while (default_count)
        gd_free(defaults[--default_count]);
    end_loan(&lent);
}

void gd_register_methods(const gd_class *type, const gd_method *methods,
                         const gd_subject *subject) {
    for (; methods->signature; methods++) {
        assert(bound_count < MOST_METHODS);
        bound_method *method = &bound_methods[bound_count++];
        *method = (bound_method){.function = methods->function, .subject = subject};
        read_signature(methods->signature, method);
        register_method(type, method);
    }
}

void gd_register_property(const gd_class *type, const char *declaration) {
    parameter property;
    read_parameter(declaration, &property);
    char getter[40];
    char setter[40];
    snprintf(getter, sizeof getter, "get_%s", property.name);
    snprintf(setter, sizeof setter, "set_%s", property.name);
    loan lent = {0};
    GDExtensionPropertyInfo info = describe(&lent, property.name, property.type);
    info.usage = PROPERTY_USAGE_STORAGE;
    godot.classdb_register_extension_class_property(godot.library, lend(&lent, type->name), &info,
                                                    lend(&lent, setter), lend(&lent, getter));
    end_loan(&lent);
}

static GDExtensionObjectPtr create_object(void *context, GDExtensionBool wants_notification) {
    static const GDExtensionInstanceBindingCallbacks no_callbacks;
    const gd_class *type = context;
    GDExtensionObjectPtr *state = calloc(1, type->size_bytes);
    if (!state)
        return NULL;
    loan lent = {0};
    GDExtensionObjectPtr object = godot.classdb_construct_object2(lend(&lent, type->parent));
    *state = object;
    godot.object_set_instance(object, lend(&lent, type->name), state);
    godot.object_set_instance_binding(object, context, state, &no_callbacks);
    if (wants_notification) {
        GDExtensionMethodBindPtr notify = godot.classdb_get_method_bind(
            lend(&lent, "Object"), lend(&lent, "notification"), NOTIFICATION_HASH);
        GDExtensionConstTypePtr arguments[] = {&(int64_t){NOTIFICATION_POSTINITIALIZE},
                                               &(GDExtensionBool){false}};
        godot.object_method_bind_ptrcall(notify, object, arguments, NULL);
    }
    end_loan(&lent);
    return object;
}

static void free_object(void *context, GDExtensionClassInstancePtr state) {
    const gd_class *type = context;
    if (type->release)
        type->release(state);
    free(state);
}

void gd_register_class(const gd_class *type) {
    GDExtensionClassCreationInfo5 info = {.is_exposed = true,
                                          .create_instance_func = create_object,
                                          .free_instance_func = free_object,
                                          .class_userdata = (void *)type};
    loan lent = {0};
    godot.classdb_register_extension_class5(godot.library, lend(&lent, type->name),
                                            lend(&lent, type->parent), &info);
    end_loan(&lent);
}

void gd_unregister_class(const gd_class *type) {
    loan lent = {0};
    godot.classdb_unregister_extension_class(godot.library, lend(&lent, type->name));
    end_loan(&lent);
}
