#include "tools/scene/scene.h"

void scene_springs_rescale(scene_springs *springs, vec3d factors) {
    for (uint32_t i = 0; i < springs->count; i++) {
        scene_spring *spring = &springs->items[i];
        spring->tail = vec3d_multiply(spring->tail, factors);
        spring->gravity = vec3d_multiply(spring->gravity, factors);
        spring->stiffness *= fabs(factors.x);
        spring->radius *= fabs(factors.x);
    }
    for (uint32_t i = 0; i < springs->collider_count; i++) {
        scene_collider *collider = &springs->colliders[i];
        for (int end = 0; end < 2; end++)
            collider->ends[end] = vec3d_multiply(collider->ends[end], factors);
        collider->radius *= fabs(factors.x);
    }
}

void scene_springs_turn(scene_springs *springs, quatd turn) {
    for (uint32_t i = 0; i < springs->count; i++)
        springs->items[i].gravity = quatd_rotate(turn, springs->items[i].gravity);
}

static void renumber(uint32_t *node, const uint32_t *node_numbers) {
    if (*node != SCENE_NONE)
        *node = node_numbers[*node];
}

void scene_springs_renumber(scene_springs *springs, const uint32_t *node_numbers) {
    for (uint32_t i = 0; i < springs->count; i++) {
        renumber(&springs->items[i].node, node_numbers);
        renumber(&springs->items[i].center, node_numbers);
    }
    for (uint32_t i = 0; i < springs->collider_count; i++)
        renumber(&springs->colliders[i].node, node_numbers);
}
