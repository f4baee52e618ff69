#include "tools/recipe/fields.h"

#include "tools/base/json.h"
#include "tools/base/units.h"

#include <string.h>

fields fields_within(const fields *outer, json_t *object, const char *kind, const char *name) {
    fields inner = *outer;
    inner.object = object;
    inner.place = arena_format(outer->memory, "%s \"%s\"", kind, name);
    return inner;
}

static const char *spell(json_t *value, arena *memory) {
    return arena_print_json(memory, value, JSON_REAL_PRECISION(10));
}

bool fields_refuse(const fields *from, const char *key, const char *wanted) {
    return report_fail(from->log, "%s: \"%s\" takes %s, not %.80s", from->place, key, wanted,
                       spell(json_object_get(from->object, key), from->memory));
}

bool fields_check_keys(const fields *from, known_names keys) {
    if (!json_is_object(from->object))
        return report_fail(from->log, "%s: must be an object in braces, not %.80s", from->place,
                           spell(from->object, from->memory));
    const char *key;
    json_t *value;
    uint32_t index;
    json_object_foreach(from->object, key, value) {
        if (!known_require(keys, key, from->place, "key", &index, from->log))
            return false;
    }
    return true;
}

bool fields_flag(const fields *from, const char *key, bool *value) {
    json_t *given = json_object_get(from->object, key);
    if (given && !json_is_boolean(given))
        return fields_refuse(from, key, "true or false");
    *value = given ? json_is_true(given) : *value;
    return true;
}

bool fields_number(const fields *from, const char *key, double least, double most, double *value) {
    json_t *given = json_object_get(from->object, key);
    if (!given)
        return true;
    *value = json_number_value(given);
    if (json_is_number(given) && *value >= least && *value <= most)
        return true;
    return fields_refuse(from, key,
                         arena_format(from->memory, "a number from %.10g to %.10g", least, most));
}

bool fields_count(const fields *from, const char *key, uint32_t least, uint32_t most,
                  uint32_t *value) {
    double number = *value;
    if (!fields_number(from, key, least, most, &number))
        return false;
    *value = (uint32_t)number;
    return *value == number || fields_refuse(from, key, "a whole number");
}

bool fields_text(const fields *from, const char *key, const char **value) {
    json_t *given = json_object_get(from->object, key);
    if (!given)
        return true;
    if (!json_string_length(given))
        return fields_refuse(from, key, "some text in quotes");
    *value = arena_format(from->memory, "%s", json_string_value(given));
    return true;
}

bool fields_length(const fields *from, const char *key, double *meters) {
    json_t *given = json_object_get(from->object, key);
    return !given ||
           (json_is_string(given) && units_parse_length(json_string_value(given), meters)) ||
           fields_refuse(from, key,
                         "a length with its unit (um, mm, cm, m, in or ft), such as \"0.1mm\"");
}

bool fields_choice(const fields *from, const char *key, known_names choices, uint32_t *index) {
    const char *text = NULL;
    if (!fields_text(from, key, &text))
        return false;
    const char *kind = arena_format(from->memory, "\"%s\" setting", key);
    return !text || known_require(choices, text, from->place, kind, index, from->log);
}

bool fields_list(const fields *from, const char *key, recipe_list *list) {
    json_t *given = json_object_get(from->object, key);
    bool ok = !given || json_is_array(given);
    for (size_t i = 0; ok && i < json_array_size(given); i++) {
        const char *text = json_string_value(json_array_get(given, i));
        ok = text != NULL;
        if (ok)
            *ARENA_PUSH(from->memory, list->items, list->count) =
                arena_text(from->memory, text, strlen(text));
    }
    return ok || fields_refuse(from, key, "a list of names, such as [\"a\", \"b\"]");
}

bool fields_object(const fields *from, const char *key, json_t **object) {
    *object = json_object_get(from->object, key);
    return !*object || json_is_object(*object) || fields_refuse(from, key, "an object in braces");
}
