/* Finds the image behind a slot, through layered textures and 3ds Max's graphs of nodes. */
#include "tools/import/fbx/materials/reading.h"

/* Ends a loop of nodes too. */
#define MAX_NODES 16

typedef enum relief {
    UNCHANGED,
    NORMALS,
    HEIGHTS
} relief;

/* The inputs that a node passes on as they are, the best first. */
static const struct passage {
    const char *slot;
    relief holds;
    const char *scale;
    const char *is_on;
} passages[] = {{"|sourceMap", UNCHANGED, NULL, NULL}, /* picks one output of an OSL node */
                {"|normal_map", NORMALS, "|mult_spin", "|map1on"}, /* Normal Bump */
                {"|bump_map", HEIGHTS, "|bump_spin", "|map2on"},
                {"ai_normal_map Parameters/Connections|input.shader", NORMALS, "|strength", NULL},
                {"|bump_map.shader", HEIGHTS, "|bump_height", NULL}};

static const char reversed_axes[] = "a normal map with flipped or swapped channels, read as it is";
static const char own_placement[] = "an Arnold or OSL map whose placement is not read in full";

/* Settings of nodes that are followed only at these values. */
static const struct {
    const char *name;
    double neutral;
    const char *loss;
} unread_settings[] = {{"|flipred", 0, reversed_axes},
                       {"|flipgreen", 0, reversed_axes},
                       {"|swap_rg", 0, reversed_axes},
                       {"|invert_x", 0, reversed_axes},
                       {"|invert_y", 0, reversed_axes},
                       {"|RealWorld", 0, own_placement},
                       {"|Randomize", 0, own_placement},
                       {"|sscale", 1, own_placement},
                       {"|tscale", 1, own_placement},
                       {"|soffset", 0, own_placement},
                       {"|toffset", 0, own_placement},
                       {"|sflip", 0, own_placement},
                       {"|tflip", 0, own_placement},
                       {"|swap_st", 0, own_placement},
                       {"|swrap", 0, own_placement},
                       {"|twrap", 0, own_placement},
                       {"|multiply", 1, "a map whose colours are adjusted, read without that"},
                       {"|UDIM", 0, "a map in UDIM tiles, read as one image"}};

static uint32_t count_inputs(fbx_import *import, const fbx_object *node, const fbx_link **first) {
    uint32_t count = 0;
    for (const fbx_link *link = node->parts.first; link; link = link->next)
        if (fbx_is_live_map(import, node, link) && !count++)
            *first = link;
    return count;
}

/* Gives NULL if the node is none of those. */
static const fbx_link *pass_through(fbx_import *import, const fbx_object *node, fbx_map *map) {
    for (const struct passage *way = passages; way < passages + COUNT_OF(passages); way++) {
        const fbx_link *input = fbx_map_in_slot(import, node, way->slot);
        if (!input || fbx_setting_number(node, way->is_on, 1) == 0)
            continue;
        map->scale *= fbx_setting_number(node, way->scale, 1);
        if (way->holds == UNCHANGED)
            map->channel = fbx_bits(fbx_setting_number(node, "|outputChannelIndex", 0));
        else
            map->is_height = way->holds == HEIGHTS;
        return input;
    }
    return NULL;
}

/* Gives the node to go on to, or NULL. */
static fbx_object *step(fbx_import *import, fbx_object *node, fbx_map *map) {
    for (size_t i = 0; i < COUNT_OF(unread_settings); i++)
        if (fbx_setting_number(node, unread_settings[i].name, unread_settings[i].neutral) !=
            unread_settings[i].neutral)
            map->loss = unread_settings[i].loss;
    const fbx_link *first = NULL;
    uint32_t input_count = count_inputs(import, node, &first);
    if (*fbx_image_path(node)) {
        map->image = node;
        map->loss = input_count ? own_placement : map->loss;
        return NULL;
    }
    const fbx_link *passed = pass_through(import, node, map);
    if (!passed && !fbx_is(node, "LayeredTexture", NULL))
        map->loss = "a map that goes through mixing or correcting nodes, read as its first image";
    else if (input_count > 1)
        map->loss = "a map of several layers, read as the first";
    first = passed ? passed : first;
    return first ? first->object : NULL;
}

fbx_map fbx_follow_map(fbx_import *import, const fbx_link *link, bool is_height) {
    fbx_map map = {.link = link, .is_height = is_height, .scale = 1};
    fbx_object *node = link ? link->object : NULL;
    for (int count = 0; node && count < MAX_NODES; count++)
        node = step(import, node, &map);
    if (link && !map.image)
        map.loss = "a map that is procedural or names no image, which is ignored";
    return map;
}
