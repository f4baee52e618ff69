#include "tools/scene/lod/groups.h"

#include "tools/base/ascii.h"
#include "tools/scene/names.h"

#include <stdlib.h>
#include <string.h>

#define MAX_LEVEL_DIGITS 3u

/* What the name of one node or mesh says. */
typedef struct label {
    const char *key; /* the stem in lower case */
    const char *stem;
    uint32_t number;   /* or SCENE_NONE */
    uint32_t group;    /* the first label with this key */
    bool has_siblings; /* another label with this key has another number */
} label;

static size_t skip_digits(const char *name, size_t end) {
    while (end && name[end - 1] >= '0' && name[end - 1] <= '9')
        end--;
    return end;
}

/* Reads "body_LOD1", "body.lod_01", "bodyLOD1" or "LOD1" from the first `end` bytes. */
static uint32_t read_suffix(const char *name, size_t end, size_t *stem_length) {
    size_t digits = skip_digits(name, end);
    size_t start = digits - (digits && strchr("_- ", name[digits - 1]));
    if (digits == end || end - digits > MAX_LEVEL_DIGITS || start < 3 ||
        !ascii_same_start(name + start - 3, "lod", 3))
        return SCENE_NONE;
    start -= 3;
    *stem_length = start;
    while (*stem_length && strchr("_-. :|", name[*stem_length - 1]))
        --*stem_length;
    bool starts_word = start == 0 || *stem_length < start ||
                       (name[start] == 'L' && ascii_lower(name[start - 1]) == name[start - 1]);
    return starts_word ? (uint32_t)strtoul(name + digits, NULL, 10) : SCENE_NONE;
}

static label read_label(const char *name, arena *memory) {
    /* Blender tells copies apart by a further ".001", which stays part of the stem. */
    size_t end = strlen(name);
    size_t digits = skip_digits(name, end);
    if (digits && digits < end && name[digits - 1] == '.')
        end = digits - 1;
    size_t length = 0;
    label found = {.number = read_suffix(name, end, &length), .stem = name};
    if (found.number != SCENE_NONE)
        found.stem = arena_format(memory, "%.*s%s", (int)length, name, name + end);
    char *key = arena_text(memory, found.stem, strlen(found.stem));
    for (char *letter = key; *letter; letter++)
        *letter = (char)ascii_lower(*letter);
    found.key = key;
    return found;
}

/* Beside "body_LOD1" and no "body_LOD0", a mesh named "body" is level 0. */
static void join_labels(label *labels, name_list alike, uint32_t node_count) {
    uint32_t lowest = SCENE_NONE;
    for (uint32_t i = 0; i < alike.count; i++)
        if (labels[alike.entries[i].index].number < lowest)
            lowest = labels[alike.entries[i].index].number;
    bool has_siblings = false;
    for (uint32_t i = 0; lowest != SCENE_NONE && i < alike.count; i++) {
        label *member = &labels[alike.entries[i].index];
        if (member->number == SCENE_NONE && lowest > 0 && alike.entries[i].index >= node_count)
            member->number = 0;
        has_siblings |= member->number != SCENE_NONE && member->number != lowest;
    }
    for (uint32_t i = 0; i < alike.count; i++) {
        labels[alike.entries[i].index].group = alike.entries[0].index;
        labels[alike.entries[i].index].has_siblings = has_siblings;
    }
}

/* The nodes' labels, then the meshes'. */
static label *read_labels(const scene *source, arena *memory) {
    uint32_t count = source->node_count + source->mesh_count;
    label *labels = ARENA_NEW(memory, label, count);
    for (uint32_t i = 0; i < source->node_count; i++)
        labels[i] = read_label(source->nodes[i].name, memory);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        labels[source->node_count + i] = read_label(source->meshes[i].name, memory);
    name_list keys = NAME_LIST_OF(labels, count, memory);
    for (uint32_t first = 0; first < count;) {
        name_list alike = name_list_find(keys, keys.entries[first].name);
        join_labels(labels, alike, source->node_count);
        first += alike.count;
    }
    return labels;
}

/* Of groups inside groups, the outermost counts. */
static bool take_marked_level(const scene *source, uint32_t node, mesh_level *level) {
    for (; node != SCENE_NONE; node = source->nodes[node].parent) {
        if (!source->nodes[node].lod_group)
            continue;
        uint32_t number = source->nodes[node].lod_level;
        level->is_nested |= level->number > 0;
        level->group = source->nodes[node].lod_group - 1;
        level->group_name = source->nodes[level->group].name;
        level->number = number < LOD_LEVEL_LIMIT ? number : LOD_LEVEL_LIMIT - 1;
    }
    return level->group != SCENE_NONE;
}

/* The nearest name decides the level. But where "LOD0" holds "hair_LOD0" and "LOD1" has no hair,
 * the outer nodes are the group, so that the hair is gone from LOD 1. */
static const label *find_label(const scene *source, const label *labels, const bool *holds_mesh,
                               uint32_t mesh) {
    const label *found = &labels[source->node_count + mesh];
    for (uint32_t node = source->meshes[mesh].node; node != SCENE_NONE;
         node = source->nodes[node].parent) {
        const label *outer = &labels[node];
        if (found->number == SCENE_NONE ||
            (outer->number == found->number && outer->has_siblings && !holds_mesh[node]))
            found = outer;
    }
    return found;
}

mesh_level *scene_find_levels(const scene *source, bool reads_names, arena *memory) {
    const label *labels = read_labels(source, memory);
    bool *holds_mesh = ARENA_NEW(memory, bool, source->node_count);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        holds_mesh[source->meshes[i].node] = true;
    size_t group_count = (size_t)source->node_count + source->mesh_count;
    uint32_t *first_numbers = ARENA_NEW(memory, uint32_t, group_count);
    memset(first_numbers, 0xFF, group_count * sizeof *first_numbers);
    mesh_level *levels = ARENA_NEW(memory, mesh_level, source->mesh_count);
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        mesh_level *level = &levels[i];
        *level = (mesh_level){.stem = labels[source->node_count + i].stem, .group = SCENE_NONE};
        if (!take_marked_level(source, source->meshes[i].node, level)) {
            const label *named = find_label(source, labels, holds_mesh, i);
            if (!reads_names || named->number == SCENE_NONE)
                continue;
            *level = (mesh_level){level->stem, named->stem, named->group, named->number, 0, false};
        }
        if (level->number < first_numbers[level->group])
            first_numbers[level->group] = level->number;
    }
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (levels[i].group != SCENE_NONE)
            levels[i].first_number = first_numbers[levels[i].group];
    return levels;
}

uint32_t *scene_number_meshes(const scene *source, uint32_t *count, arena *memory) {
    uint32_t *numbers = ARENA_NEW(memory, uint32_t, source->mesh_count);
    *count = 0;
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (!source->meshes[i].replaces)
            numbers[i] = (*count)++;
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (source->meshes[i].replaces)
            numbers[i] = numbers[source->meshes[i].replaces - 1];
    return numbers;
}

uint32_t scene_lod_count(const scene *source) {
    uint32_t count = 1;
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (scene_mesh_first_lod(&source->meshes[i]) >= count)
            count = scene_mesh_first_lod(&source->meshes[i]) + 1;
    return count;
}
