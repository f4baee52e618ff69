/* A collapse changes the costs around it, and mostly raises them. So those places only move up the
 * queue a little, and are measured again when they come to its head: roughly the first time, and in
 * every pose the second. */
#include "tools/bake/lod/simplify.h"

#define STALE_SHARE 0.5 /* of a place's last cost: the guess at its new one */

static double cost_at(const simplifier *state, size_t slot) {
    return state->choices[state->queue[slot]].cost;
}

static void swap_slots(simplifier *state, size_t a, size_t b) {
    uint32_t place = state->queue[a];
    state->queue[a] = state->queue[b];
    state->queue[b] = place;
    state->slots[state->queue[a]] = (uint32_t)a;
    state->slots[place] = (uint32_t)b;
}

static void requeue(simplifier *state, collapse choice) {
    state->choices[choice.from] = choice;
    size_t count = state->work.mesh->place_count;
    size_t slot = state->slots[choice.from];
    for (; slot && choice.cost < cost_at(state, (slot - 1) / 2); slot = (slot - 1) / 2)
        swap_slots(state, slot, (slot - 1) / 2);
    for (size_t child; (child = 2 * slot + 1) < count; slot = child) {
        child += child + 1 < count && cost_at(state, child + 1) < cost_at(state, child);
        if (cost_at(state, child) >= choice.cost)
            break;
        swap_slots(state, slot, child);
    }
}

simplifier simplifier_create(working_mesh *mesh, arena *memory) {
    simplifier state = {.work = collapser_create(mesh, memory),
                        .choices = ARENA_NEW(memory, collapse, mesh->place_count),
                        .is_stale = ARENA_NEW(memory, bool, mesh->place_count),
                        .queue = ARENA_NEW(memory, uint32_t, mesh->place_count),
                        .slots = ARENA_NEW(memory, uint32_t, mesh->place_count)};
    for (uint32_t i = 0; i < mesh->place_count; i++) {
        state.queue[i] = state.slots[i] = i;
        state.choices[i].is_rough = state.is_stale[i] = true;
    }
    return state;
}

static void mark_stale(simplifier *state, uint32_t place) {
    if (state->is_stale[place])
        return;
    state->is_stale[place] = true;
    double cost = state->choices[place].cost;
    requeue(state, (collapse){place, place, cost < HUGE_VAL ? STALE_SHARE * cost : 0, true});
}

static void mark_around(simplifier *state, uint32_t place) {
    const working_mesh *mesh = state->work.mesh;
    EACH_CORNER_AT(corner, mesh, place) {
        for (uint32_t steps = 0; steps < 3; steps++)
            mark_stale(state, mesh->corners[corner_after(corner, steps)].place);
    }
}

void simplifier_run(simplifier *state, uint32_t triangle_count, double limit) {
    while (state->work.mesh->remaining_count > triangle_count && cost_at(state, 0) < limit) {
        uint32_t place = state->queue[0];
        if (state->choices[place].is_rough) {
            requeue(state, collapse_choose(&state->work, place, state->is_stale[place]));
            state->is_stale[place] = false;
            continue;
        }
        collapse chosen = state->choices[place];
        mark_around(state, place);
        mark_around(state, chosen.to);
        if (collapse_apply(&state->work, chosen))
            state->reached = fmax(state->reached, chosen.cost);
    }
}
