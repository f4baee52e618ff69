/* Registering classes, whose methods are declared as GDScript would declare them. */
#ifndef MARROW_GODOT_BIND_H
#define MARROW_GODOT_BIND_H

#include "values.h"

typedef struct gd_call {
    const char *method;
    void *owner;                  /* the object's state */
    void *self;                   /* the same, or what a gd_subject found in it */
    const void *const *arguments; /* each of its declared type */
} gd_call;

/* One that returns null gives its declared type's default. */
typedef gd_variant gd_function(const gd_call *call);

typedef struct gd_method {
    /* Such as "seek(seconds: float, layer: int = 0) -> void". A default is a number, or else the
     * type's empty value. A name that begins with an underscore is for the add-on's scripts. */
    const char *signature;
    gd_function *function;
} gd_method;

/* What some methods act on, such as one instance of a crowd. */
typedef struct gd_subject {
    const char *parameter;              /* goes before their own, which do not see it; or NULL */
    void *(*find)(const gd_call *call); /* if it gives NULL, it has logged why */
} gd_subject;

typedef struct gd_class {
    const char *name;
    const char *parent;
    size_t size_bytes; /* of an object's state, which begins with its GDExtensionObjectPtr */
    void (*release)(void *state);
} gd_class;

void gd_register_class(const gd_class *type);
/* `methods` ends with a zeroed one. `subject` may be NULL. */
void gd_register_methods(const gd_class *type, const gd_method *methods, const gd_subject *subject);
/* One that is saved and not shown, with the methods get_NAME and set_NAME. */
void gd_register_property(const gd_class *type, const char *declaration);
void gd_unregister_class(const gd_class *type);

/* The state of an argument that is an object of that class; NULL for any other. */
void *gd_state_at(const gd_call *call, int index, const gd_class *type);

static inline bool gd_bool_at(const gd_call *call, int index) {
    return *(const GDExtensionBool *)call->arguments[index];
}

static inline int64_t gd_int_at(const gd_call *call, int index) {
    return *(const int64_t *)call->arguments[index];
}

/* One that does not fit becomes MW_NONE, which marrow refuses. */
static inline uint32_t gd_index_at(const gd_call *call, int index) {
    int64_t value = gd_int_at(call, index);
    return value < 0 || value > UINT32_MAX ? MW_NONE : (uint32_t)value;
}

static inline double gd_float_at(const gd_call *call, int index) {
    return *(const double *)call->arguments[index];
}

/* These write to Godot's log, and return null. */
gd_variant gd_fail(const gd_call *call, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
gd_variant gd_warn(const gd_call *call, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Logs `error` unless the status is MW_OK, and says whether it was. */
bool gd_check(const gd_call *call, mw_status status, const mw_error *error);

#endif
