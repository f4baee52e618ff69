#include "tools/scene/binding/match.h"

#include "tools/scene/lod/groups.h"
#include "tools/scene/names.h"

#include <string.h>

/* The names of one file. Each round gives them keys, and pairs keys that each side has once. */
typedef struct side {
    uint32_t count;
    const char **names;
    const char **parent_names; /* "" without one */
    bool *gives_way;    /* to a namesake: a node that only holds a mesh, or a later level's morph */
    const char **keys;  /* "" sits a round out */
    uint32_t *partners; /* on the other side */
} side;

typedef struct matcher {
    side sides[2]; /* the model, then the clip file */
    arena *memory;
    uint32_t new_pairs; /* since the last note */
    uint32_t example;   /* one of them, in the model */
} matcher;

static side make_side(uint32_t count, arena *memory) {
    side made = {count,
                 ARENA_NEW(memory, const char *, count),
                 ARENA_NEW(memory, const char *, count),
                 ARENA_NEW(memory, bool, count),
                 ARENA_NEW(memory, const char *, count),
                 ARENA_NEW(memory, uint32_t, count)};
    for (uint32_t i = 0; i < count; i++) {
        made.parent_names[i] = "";
        made.partners[i] = SCENE_NONE;
    }
    return made;
}

static void pair(matcher *work, uint32_t in_model, uint32_t in_clip) {
    work->sides[0].partners[in_model] = in_clip;
    work->sides[1].partners[in_clip] = in_model;
    work->example = work->new_pairs++ ? work->example : in_model;
}

static void pair_unique_keys(matcher *work) {
    name_list lists[2];
    for (int s = 0; s < 2; s++) {
        side *one = &work->sides[s];
        const char **open = ARENA_NEW(work->memory, const char *, one->count);
        for (uint32_t i = 0; i < one->count; i++)
            open[i] = one->partners[i] == SCENE_NONE ? one->keys[i] : "";
        lists[s] = NAME_LIST_OF(open, one->count, work->memory);
    }
    for (uint32_t i = 0; i < lists[0].count; i++) {
        name_entry own = lists[0].entries[i];
        name_list found = name_list_find(lists[1], own.name);
        if (!*own.name || found.count != 1 || name_list_find(lists[0], own.name).count != 1)
            continue;
        pair(work, own.index, found.entries[0].index);
    }
}

typedef enum exact_key {
    NAME,
    NAME_THAT_STAYS,
    NAME_AND_ORDER
} exact_key;

static void pair_exactly(matcher *work, exact_key kind) {
    for (int s = 0; s < 2; s++) {
        side *one = &work->sides[s];
        name_list sorted = NAME_LIST_OF(one->names, one->count, work->memory);
        for (uint32_t at = 0; at < one->count; at++) {
            uint32_t i = sorted.entries[at].index;
            const char *key = kind == NAME_THAT_STAYS && one->gives_way[i] ? "" : one->names[i];
            name_list same = name_list_find(sorted, key);
            if (*key && kind == NAME_AND_ORDER)
                key = arena_format(work->memory, "%s\n%td of %u", key,
                                   sorted.entries + at - same.entries, same.count);
            one->keys[i] = key;
        }
    }
    pair_unique_keys(work);
}

/* The rule of format/joints.h, by sorting: the only ones with that name under a parent's name. */
static void pair_by_parent(matcher *work) {
    for (side *one = work->sides; one < work->sides + 2; one++)
        for (uint32_t i = 0; i < one->count; i++) {
            const char *name = one->names[i];
            one->keys[i] = *name ? arena_format(work->memory, "%s\n%s\n%zu", name,
                                                one->parent_names[i], strlen(name))
                                 : "";
        }
    pair_unique_keys(work);
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* Lower case, one kind of separator and no leading zeros: "Bip001 L Arm" is "bip1_l_arm". */
static const char *fold(const char *name, arena *memory) {
    char *folded = ARENA_NEW(memory, char, strlen(name) + 1);
    size_t length = 0;
    for (; *name; name++) {
        if (*name == '0' && is_digit(name[1]) && !(length && is_digit(folded[length - 1])))
            continue;
        int letter = *name >= 'A' && *name <= 'Z' ? *name + 'a' - 'A' : *name;
        folded[length++] = (char)(strchr(" .-:|", letter) ? '_' : letter);
    }
    return folded;
}

static size_t namespace_length(const char *name) {
    size_t length = strlen(name);
    while (length && name[length - 1] != ':' && name[length - 1] != '|')
        length--;
    return length;
}

static size_t first_word_length(const char *key) {
    size_t length = strcspn(key, "_");
    bool names_a_side = !strncmp(key, "left", 4) || !strncmp(key, "right", 5) ||
                        (length == 1 && strchr("lr", *key));
    return names_a_side ? 0 : length;
}

/* Cuts from each key a prefix that the other side never uses and that at least `least_share` of
 * its own side does. A prefix that both use is part of the name. */
static void cut_prefixes(matcher *work, size_t (*prefix_length)(const char *), double least_share) {
    const char **prefixes[2];
    name_list lists[2];
    for (int s = 0; s < 2; s++) {
        const side *one = &work->sides[s];
        prefixes[s] = ARENA_NEW(work->memory, const char *, one->count);
        for (uint32_t i = 0; i < one->count; i++)
            prefixes[s][i] = arena_text(work->memory, one->keys[i], prefix_length(one->keys[i]));
        lists[s] = NAME_LIST_OF(prefixes[s], one->count, work->memory);
    }
    for (int s = 0; s < 2; s++) {
        side *one = &work->sides[s];
        double least = least_share > 0 ? fmax(2, least_share * one->count) : 0;
        for (uint32_t i = 0; i < one->count; i++) {
            const char *prefix = prefixes[s][i];
            const char *rest = one->keys[i] + strlen(prefix);
            if (*prefix && !name_list_find(lists[!s], prefix).count &&
                name_list_find(lists[s], prefix).count >= least)
                one->keys[i] = *rest ? rest + (*rest == '_') : "\nthe prefix alone";
        }
    }
}

static void pair_loosely(matcher *work, bool cut_first_words) {
    for (int s = 0; s < 2; s++)
        for (uint32_t i = 0; i < work->sides[s].count; i++)
            work->sides[s].keys[i] = work->sides[s].names[i];
    cut_prefixes(work, namespace_length, 0);
    for (int s = 0; s < 2; s++)
        for (uint32_t i = 0; i < work->sides[s].count; i++)
            work->sides[s].keys[i] = fold(work->sides[s].keys[i], work->memory);
    pair_unique_keys(work);
    if (cut_first_words) {
        cut_prefixes(work, first_word_length, 1.0 / 3);
        pair_unique_keys(work);
    }
}

static name_match pair_all(matcher *work, const char *what, bool cut_first_words, report *log) {
    const side *model = &work->sides[0];
    const side *clip_file = &work->sides[1];
    pair_exactly(work, NAME);
    work->new_pairs = 0;
    pair_by_parent(work);
    pair_exactly(work, NAME_THAT_STAYS);
    pair_exactly(work, NAME_AND_ORDER);
    if (work->new_pairs)
        report_note(log,
                    "bound %u %s with repeated names, such as '%s', by their place in the file",
                    work->new_pairs, what, model->names[work->example]);
    work->new_pairs = 0;
    pair_loosely(work, cut_first_words);
    if (work->new_pairs)
        report_note(log, "bound %u %s across another prefix or spelling, such as '%s' to '%s'",
                    work->new_pairs, what, clip_file->names[model->partners[work->example]],
                    model->names[work->example]);
    return (name_match){model->partners, clip_file->partners};
}

static side side_of_nodes(const scene *source, arena *memory) {
    side made = make_side(source->node_count, memory);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        made.gives_way[source->meshes[i].node] = true;
    for (uint32_t i = 0; i < source->node_count; i++) {
        uint32_t parent = source->nodes[i].parent;
        made.names[i] = source->nodes[i].name;
        if (parent != SCENE_NONE) {
            made.parent_names[i] = source->nodes[parent].name;
            made.gives_way[parent] = false;
        }
    }
    return made;
}

name_match match_nodes(const scene *model, const scene *clip_file, arena *memory, report *log) {
    matcher work = {{side_of_nodes(model, memory), side_of_nodes(clip_file, memory)}, memory, 0, 0};
    return pair_all(&work, "nodes", true, log);
}

/* A clip file often has the full mesh alone, while each of the model's levels has the morph. */
static side side_of_morphs(const scene *source, arena *memory) {
    side made = make_side(source->morph_count, memory);
    for (uint32_t i = 0; i < source->morph_count; i++)
        made.names[i] = source->morphs[i].name;
    const mesh_level *levels = scene_find_levels(source, true, memory);
    bool *is_in_full_mesh = ARENA_NEW(memory, bool, source->morph_count);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        for (uint32_t k = 0; k < source->meshes[i].shape_count; k++) {
            uint32_t morph = source->meshes[i].shapes[k].morph;
            is_in_full_mesh[morph] |=
                levels[i].group == SCENE_NONE || levels[i].number == levels[i].first_number;
            made.gives_way[morph] = !is_in_full_mesh[morph];
        }
    return made;
}

name_match match_morphs(const scene *model, const scene *clip_file, arena *memory, report *log) {
    matcher work = {
        {side_of_morphs(model, memory), side_of_morphs(clip_file, memory)}, memory, 0, 0};
    /* A morph's first word says what it moves: "eye_wide" is not "mouth_wide". */
    return pair_all(&work, "morphs", false, log);
}
