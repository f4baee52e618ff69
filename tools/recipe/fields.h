/* Reads typed values out of a JSON object. Each function leaves its result alone if the key is
 * absent, and otherwise says what the key takes when the value is not that. */
#ifndef TOOLS_RECIPE_FIELDS_H
#define TOOLS_RECIPE_FIELDS_H

#include "tools/base/suggest.h"
#include "tools/recipe/recipe.h"

typedef struct fields {
    json_t *object;
    const char *place; /* for messages: `clip "walk"` */
    arena *memory;
    report *log;
} fields;

/* The fields of an object inside this one. */
fields fields_within(const fields *outer, json_t *object, const char *kind, const char *name);

/* Reports that `key` takes `wanted`. Gives false. */
bool fields_refuse(const fields *from, const char *key, const char *wanted);

/* Requires an object with no other keys than these. */
bool fields_check_keys(const fields *from, known_names keys);

bool fields_flag(const fields *from, const char *key, bool *value);
bool fields_number(const fields *from, const char *key, double least, double most, double *value);
bool fields_count(const fields *from, const char *key, uint32_t least, uint32_t most,
                  uint32_t *value);
bool fields_text(const fields *from, const char *key, const char **value);
bool fields_length(const fields *from, const char *key, double *meters);
bool fields_choice(const fields *from, const char *key, known_names choices, uint32_t *index);
bool fields_list(const fields *from, const char *key, recipe_list *list);
/* NULL if absent. */
bool fields_object(const fields *from, const char *key, json_t **object);

/* The part of recipe_read in read_retargeting.c. */
bool recipe_read_retargeting(const fields *from, recipe *plan);

#endif
