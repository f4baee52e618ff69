#include "tools/retarget/body/body.h"

#include "tools/retarget/body/joint_name.h"

#include <string.h>

static const char *const role_names[BODY_OTHER] = {"spine",    "neck", "head",  "jaw",   "eye",
                                                   "clavicle", "arm",  "leg",   "thumb", "index",
                                                   "middle",   "ring", "little"};

static const char *chain_name(body_role role, body_side side, arena *memory) {
    static const char *const prefixes[] = {"left_", "right_", ""};
    return arena_format(memory, "%s%s", prefixes[side], role_names[role]);
}

void body_add_chain(body_map *body, body_role role, body_side side, const uint32_t *nodes,
                    uint32_t count, arena *memory) {
    if (count)
        *ARENA_PUSH(memory, body->chains, body->chain_count) =
            (body_chain){chain_name(role, side, memory), role, side, count,
                         arena_copy(memory, nodes, count, sizeof *nodes)};
}

body_chain body_name_chain(const char *name, arena *memory) {
    body_chain chain = {.name = arena_format(memory, "%s", name),
                        .role = BODY_OTHER,
                        .side = joint_name_read(name).side};
    for (body_role role = BODY_SPINE; role < BODY_OTHER; role++)
        if ((role < BODY_EYE) == (chain.side == BODY_CENTER) &&
            strcmp(name, chain_name(role, chain.side, memory)) == 0)
            chain.role = role;
    return chain;
}

const body_chain *body_chain_of(const body_map *body, body_role role, body_side side) {
    for (uint32_t i = 0; i < body->chain_count; i++)
        if (body->chains[i].role == role && body->chains[i].side == side)
            return &body->chains[i];
    return NULL;
}

uint32_t body_node(const body_map *body, body_role role, body_side side, uint32_t place) {
    const body_chain *chain = body_chain_of(body, role, side);
    return chain && place < chain->node_count ? chain->nodes[place] : SCENE_NONE;
}

bool body_has_four_limbs(const body_map *body) {
    for (body_side side = BODY_LEFT; side <= BODY_RIGHT; side++)
        if (body_node(body, BODY_ARM, side, LIMB_LOWER) == SCENE_NONE ||
            body_node(body, BODY_LEG, side, LIMB_LOWER) == SCENE_NONE)
            return false;
    return true;
}

bool *body_mark_nodes(const body_map *body, uint32_t node_count, arena *memory) {
    bool *is_mapped = ARENA_NEW(memory, bool, node_count);
    is_mapped[body->hips] = true;
    for (uint32_t i = 0; i < body->chain_count; i++)
        for (uint32_t k = 0; k < body->chains[i].node_count; k++)
            is_mapped[body->chains[i].nodes[k]] = true;
    for (uint32_t i = 0; i < body->twist_count; i++)
        is_mapped[body->twists[i].node] = true;
    return is_mapped;
}
