/* Reads a curve's keys, from either layout. */
#include "tools/import/fbx/animation/curve.h"

#include <float.h>
#include <string.h>

#define PLAIN_KEY ((fbx_key){.weights = {FBX_PLAIN_WEIGHT, FBX_PLAIN_WEIGHT}})

/* The fourth number, velocity, only repeats what the slopes and weights already say. */
#define ATTRIBUTE_WIDTH 4

/* Attributes are floats, but ASCII files from 7200 on print their bits as integers. */
static float attribute_float(const fbx_file *file, double number) {
    if (file->source->format == SOURCE_FBX_BINARY || file->version < 7200 ||
        number != floor(number))
        return fabs(number) <= FLT_MAX ? (float)number : NAN;
    uint32_t bits = fbx_bits(number);
    float real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

static fbx_key unpack_attributes(const fbx_file *file, uint32_t flags, const double *numbers) {
    const float data[] = {attribute_float(file, numbers[0]), attribute_float(file, numbers[1]),
                          attribute_float(file, numbers[2])};
    fbx_key key = PLAIN_KEY;
    key.flags = flags;
    if (flags & FBX_KEY_TCB) {
        key.tension = data[0];
        key.continuity = data[1];
        key.bias = data[2];
        return key;
    }
    key.slopes[0] = data[0];
    key.slopes[1] = data[1];
    /* The third is no float at all, but two weights in ten-thousandths. */
    uint32_t weights;
    memcpy(&weights, &data[2], sizeof weights);
    if (flags & FBX_KEY_WEIGHTED_START)
        key.weights[0] = (weights & 0xffff) / 1e4;
    if (flags & FBX_KEY_WEIGHTED_END)
        key.weights[1] = (weights >> 16) / 1e4;
    return key;
}

/* From 7000 on: arrays of times and values, and attributes that runs of keys share. */
static bool read_key_arrays(fbx_file *file, const fbx_record *record, fbx_curve *curve,
                            arena *memory) {
    fbx_numbers times = fbx_child_numbers(file, record, "KeyTime", memory);
    fbx_numbers values = fbx_child_numbers(file, record, "KeyValueFloat", memory);
    fbx_numbers flags = fbx_child_numbers(file, record, "KeyAttrFlags", memory);
    fbx_numbers data = fbx_child_numbers(file, record, "KeyAttrDataFloat", memory);
    fbx_numbers runs = fbx_child_numbers(file, record, "KeyAttrRefCount", memory);
    if (values.count != times.count || flags.count != runs.count ||
        data.count / ATTRIBUTE_WIDTH != runs.count)
        return false;
    curve->key_count = times.count;
    curve->keys = ARENA_NEW(memory, fbx_key, times.count);
    fbx_key shared = PLAIN_KEY;
    uint32_t run = 0;
    double left_in_run = 0;
    for (uint32_t i = 0; i < times.count; i++) {
        for (; left_in_run < 1 && run < runs.count; run++) {
            shared = unpack_attributes(file, fbx_bits(flags.at[run]),
                                       data.at + (size_t)run * ATTRIBUTE_WIDTH);
            left_in_run = runs.at[run];
        }
        if (left_in_run < 1 && runs.count)
            return false;
        left_in_run--;
        curve->keys[i] = shared;
        curve->keys[i].seconds = times.at[i];
        curve->keys[i].value = values.at[i];
    }
    return true;
}

/* Before 7000: one list of numbers and letters, in which each letter says what follows it. */
typedef struct key_list {
    fbx_numbers items;
    size_t at; /* past the end after an overrun */
    double version;
} key_list;

static double next_number(key_list *list) {
    return list->at++ < list->items.count ? list->items.at[list->at - 1] : 0;
}

static uint32_t next_letter(key_list *list) {
    return fbx_bits(next_number(list));
}

static bool read_listed_weights(key_list *list, fbx_key *key) {
    uint32_t letter = next_letter(list);
    if (letter == 'a' || letter == 'r')
        key->weights[0] = next_number(list);
    if (letter == 'a' || letter == 'l')
        key->weights[1] = next_number(list);
    return letter == 'a' || letter == 'r' || letter == 'l' || letter == 'n' || letter == 'c';
}

static bool read_listed_tangents(key_list *list, fbx_key *key) {
    uint32_t letter = next_letter(list);
    key->flags = FBX_KEY_CUBIC | FBX_KEY_TIME_INDEPENDENT | FBX_KEY_NO_OVERSHOOT;
    switch (letter) {
    case 's':
    case 'b':
        key->flags = FBX_KEY_CUBIC | FBX_KEY_USER;
        key->slopes[0] = next_number(list);
        key->slopes[1] = next_number(list);
        return list->version == 4003 || read_listed_weights(list, key);
    case 't':
        key->flags = FBX_KEY_CUBIC | FBX_KEY_TCB;
        key->tension = next_number(list);
        key->continuity = next_number(list);
        key->bias = next_number(list);
        return true;
    case 'a':
        return list->version < 4005 || read_listed_weights(list, key);
    case 'd':
        list->at++;
        return read_listed_weights(list, key);
    case 'p':
    case 'q':
        /* Automatic tangents, with two settings whose meaning is not known. */
        list->at += 2;
        if (!read_listed_weights(list, key))
            return false;
        return list->version < 4005 || read_listed_weights(list, key);
    default:
        return false;
    }
}

static bool read_listed_key(key_list *list, fbx_key *key) {
    *key = PLAIN_KEY;
    key->seconds = next_number(list);
    key->value = next_number(list);
    uint32_t letter = next_letter(list);
    if (letter == 'U')
        return read_listed_tangents(list, key);
    if (letter == 'C')
        key->flags = FBX_KEY_CONSTANT;
    if (letter == 'C' && list->version >= 4004 && next_letter(list) == 'n')
        key->flags |= FBX_KEY_STEPS_AT_ONCE;
    return letter == 'C' || letter == 'L';
}

static bool read_key_list(fbx_file *file, const fbx_record *record, fbx_curve *curve,
                          arena *memory) {
    key_list list = {.items = fbx_child_numbers(file, record, "Key", memory),
                     .version = fbx_number(fbx_child(record, "KeyVer"), 0, 4005)};
    curve->keys = ARENA_NEW(memory, fbx_key, list.items.count / 3 + 1);
    while (list.at < list.items.count)
        if (!read_listed_key(&list, &curve->keys[curve->key_count++]))
            return false;
    return list.at == list.items.count &&
           fbx_number(fbx_child(record, "KeyCount"), 0, curve->key_count) == curve->key_count;
}

static fbx_extrapolation read_extrapolation(const fbx_record *record) {
    const fbx_record *type = fbx_child(record, "Type");
    double count = fbx_number(fbx_child(record, "Repetition"), 0, -1);
    return (fbx_extrapolation){fbx_bits(fbx_number(type, 0, fbx_text(type, 0)[0])),
                               count >= 0 ? floor(count) : HUGE_VAL};
}

bool fbx_has_keys(const fbx_record *record) {
    return fbx_number_count(fbx_child(record, "KeyTime")) ||
           fbx_number_count(fbx_child(record, "Key"));
}

/* What is wrong with the keys, or NULL. */
static const char *find_fault(const fbx_curve *curve) {
    for (uint32_t i = 0; i < curve->key_count; i++) {
        const fbx_key *key = &curve->keys[i];
        if (!isfinite(key->seconds) || !isfinite(key->value))
            return "NaN or infinity in its keys";
        if (i && key->seconds < key[-1].seconds)
            return "keys out of order";
    }
    return NULL;
}

fbx_curve fbx_read_curve(fbx_file *file, const fbx_record *record, double ticks_per_second,
                         arena *memory) {
    fbx_curve curve = {.before = read_extrapolation(fbx_child(record, "Pre-Extrapolation")),
                       .after = read_extrapolation(fbx_child(record, "Post-Extrapolation"))};
    bool is_whole = fbx_child(record, "Key") ? read_key_list(file, record, &curve, memory)
                                             : read_key_arrays(file, record, &curve, memory);
    const char *fault = is_whole ? find_fault(&curve) : "incomplete keys";
    if (fault) {
        (void)fbx_fail(file, "is damaged (an animation curve has %s); copy or export it again",
                       fault);
        return (fbx_curve){0};
    }
    for (uint32_t i = 0; i < curve.key_count; i++) {
        curve.keys[i].seconds /= ticks_per_second;
        curve.has_steps |= (curve.keys[i].flags & FBX_KEY_CONSTANT) != 0;
    }
    fbx_solve_tangents(&curve);
    return curve;
}
