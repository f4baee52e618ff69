#include "tools/retarget/body/vrm.h"

#include <string.h>

#define MAX_BONES 4

/* After "left" or "right", for a role with sides. VRM 0 and 1 differ in the thumb. */
static const char *const bones[BODY_OTHER][MAX_BONES] = {
    [BODY_SPINE] = {"spine", "chest", "upperChest"},
    [BODY_NECK] = {"neck"},
    [BODY_HEAD] = {"head"},
    [BODY_JAW] = {"jaw"},
    [BODY_EYE] = {"Eye"},
    [BODY_CLAVICLE] = {"Shoulder"},
    [BODY_ARM] = {"UpperArm", "LowerArm", "Hand"},
    [BODY_LEG] = {"UpperLeg", "LowerLeg", "Foot", "Toes"},
    [BODY_THUMB] = {"ThumbMetacarpal", "ThumbProximal", "ThumbIntermediate", "ThumbDistal"},
    [BODY_INDEX] = {"IndexProximal", "IndexIntermediate", "IndexDistal"},
    [BODY_MIDDLE] = {"MiddleProximal", "MiddleIntermediate", "MiddleDistal"},
    [BODY_RING] = {"RingProximal", "RingIntermediate", "RingDistal"},
    [BODY_LITTLE] = {"LittleProximal", "LittleIntermediate", "LittleDistal"}};

static uint32_t find_bone(const scene *source, const char *prefix, const char *bone) {
    size_t length = strlen(prefix);
    for (uint32_t i = 0; i < source->node_count; i++) {
        const char *name = source->nodes[i].vrm_bone;
        if (name && strncmp(name, prefix, length) == 0 && strcmp(name + length, bone) == 0)
            return i;
    }
    return SCENE_NONE;
}

static void add_chain(const scene *source, body_role role, body_side side, body_map *body,
                      arena *memory) {
    static const char *const prefixes[] = {"left", "right", ""};
    uint32_t nodes[MAX_BONES];
    uint32_t count = 0;
    for (int i = 0; i < MAX_BONES && bones[role][i]; i++) {
        nodes[count] = find_bone(source, prefixes[side], bones[role][i]);
        count += nodes[count] != SCENE_NONE;
    }
    body_add_chain(body, role, side, nodes, count, memory);
}

bool body_from_vrm(const scene *source, body_map *body, arena *memory) {
    *body = (body_map){.hips = find_bone(source, "", "hips")};
    for (body_role role = BODY_SPINE; body->hips != SCENE_NONE && role < BODY_OTHER; role++)
        for (body_side side = BODY_LEFT; side <= BODY_CENTER; side++)
            if ((role < BODY_EYE) == (side == BODY_CENTER))
                add_chain(source, role, side, body, memory);
    return body_has_four_limbs(body);
}
