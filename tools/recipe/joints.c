/* Sockets and masks. A name that several nodes or morphs share means them all. */
#include "tools/recipe/passes.h"

#include <string.h>

static bool require_joint(const scene *source, const char *name, const char *place, report *log) {
    uint32_t index;
    return known_require(KNOWN_NAMES(source->nodes, source->node_count), name, place, "joint",
                         &index, log);
}

/* Names are UTF-8. */
static const char *next_character(const char *text) {
    do
        text++;
    while ((*text & 0xC0) == 0x80);
    return text;
}

/* `*` stands for any text, and `?` for one character. */
static bool matches_pattern(const char *pattern, const char *name) {
    const char *after_star = NULL;
    const char *retry = name;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == '?' || *pattern == *name) {
            name = *pattern++ == '?' ? next_character(name) : name + 1;
        } else if (after_star) {
            pattern = after_star;
            name = retry = next_character(retry);
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

/* A joint's own name is never a pattern, whatever it holds. */
static bool mark_sockets(scene *source, const char *wanted, report *log) {
    bool is_pattern =
        strpbrk(wanted, "*?") &&
        known_find(KNOWN_NAMES(source->nodes, source->node_count), wanted) == UINT32_MAX;
    bool any = false;
    for (scene_node *node = source->nodes; node < source->nodes + source->node_count; node++) {
        bool matches = is_pattern ? matches_pattern(wanted, node->name) &&
                                        !strstr(node->name, SCENE_HELPER_SUFFIX)
                                  : strcmp(wanted, node->name) == 0;
        node->is_socket |= matches;
        any |= matches;
    }
    return any || require_joint(source, wanted, "sockets", log);
}

bool pass_sockets(const recipe *plan, scene *source, report *log) {
    for (uint32_t i = 0; i < plan->sockets.count; i++)
        if (!mark_sockets(source, plan->sockets.items[i], log))
            return false;
    return true;
}

/* An importer's helper holds part of its joint's transform, so it goes by the joint's name. */
static double weight_of(recipe_pairs weights, const char *name, double otherwise) {
    for (uint32_t i = 0; i < weights.count; i++) {
        size_t length = strlen(weights.items[i].name);
        if (strncmp(name, weights.items[i].name, length) == 0 &&
            (!name[length] || strcmp(name + length, SCENE_HELPER_SUFFIX) == 0))
            return weights.items[i].value;
    }
    return otherwise;
}

static bool check_mask(const recipe_mask *mask, scene *source, report *log) {
    const char *place = arena_format(&source->memory, "mask \"%s\"", mask->name);
    for (uint32_t i = 0; i < mask->joints.count; i++)
        if (!require_joint(source, mask->joints.items[i].name, place, log))
            return false;
    uint32_t index;
    for (uint32_t i = 0; i < mask->morphs.count; i++)
        if (strcmp(mask->morphs.items[i].name, "*") != 0 &&
            !known_require(KNOWN_NAMES(source->morphs, source->morph_count),
                           mask->morphs.items[i].name, place, "morph", &index, log))
            return false;
    return true;
}

bool pass_masks(const recipe *plan, scene *source, report *log) {
    for (uint32_t m = 0; m < plan->mask_count; m++) {
        const recipe_mask *wanted = &plan->masks[m];
        if (!check_mask(wanted, source, log))
            return false;
        scene_mask mask = {arena_format(&source->memory, "%s", wanted->name),
                           ARENA_NEW(&source->memory, double, source->node_count),
                           ARENA_NEW(&source->memory, double, source->morph_count)};
        for (uint32_t i = 0; i < source->node_count; i++) {
            uint32_t parent = source->nodes[i].parent;
            mask.node_weights[i] = weight_of(wanted->joints, source->nodes[i].name,
                                             parent == SCENE_NONE ? 0 : mask.node_weights[parent]);
        }
        for (uint32_t i = 0; i < source->morph_count; i++)
            mask.morph_weights[i] = weight_of(wanted->morphs, source->morphs[i].name,
                                              weight_of(wanted->morphs, "*", 0));
        *ARENA_PUSH(&source->memory, source->masks, source->mask_count) = mask;
    }
    return true;
}
