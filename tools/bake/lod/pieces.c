/* Cuts the meshes into connected pieces. Each is simplified as far as it can stand, so that a thin
 * staff does not vanish to spare a cloak. */
#include "tools/bake/lod/steps.h"
#include "tools/base/meshopt.h"

#include <string.h>

static void link_twins(lod_piece *piece, arena *memory) {
    lod_vertex *keys = arena_copy(memory, piece->vertices, piece->vertex_count, sizeof *keys);
    for (uint32_t i = 0; i < piece->vertex_count; i++)
        keys[i].vertex = 0;
    uint32_t *groups = ARENA_NEW(memory, uint32_t, piece->vertex_count);
    size_t group_count =
        meshopt_number_keys(memory, groups, keys, piece->vertex_count, sizeof *keys);
    uint32_t *firsts = ARENA_NEW(memory, uint32_t, group_count);
    memset(firsts, 0xFF, group_count * sizeof *firsts);
    piece->next_twins = ARENA_NEW(memory, uint32_t, piece->vertex_count);
    for (uint32_t i = piece->vertex_count; i-- > 0;) {
        piece->next_twins[i] = firsts[groups[i]];
        firsts[groups[i]] = i;
    }
    piece->first_twins = groups;
    for (uint32_t i = 0; i < piece->vertex_count; i++)
        piece->first_twins[i] = firsts[groups[i]];
}

static uint32_t find_root(uint32_t *parents, uint32_t place) {
    while (parents[place] != place)
        place = parents[place] = parents[parents[place]];
    return place;
}

/* Gives each corner a number that it shares with every corner that it is connected to. */
static uint32_t *connect_corners(const model *baked, const lod_vertex *corners, uint32_t count,
                                 arena *memory) {
    int32_t(*steps)[3] = arena_allocate(memory, count, sizeof *steps);
    for (uint32_t i = 0; i < count; i++)
        memcpy(steps[i], baked->grid.points[corners[i].mesh][corners[i].point].steps,
               sizeof *steps);
    uint32_t *places = ARENA_NEW(memory, uint32_t, count);
    meshopt_number_keys(memory, places, steps, count, sizeof *steps);
    uint32_t *parents = ARENA_NEW(memory, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t root = find_root(parents, places[i - i % 3]);
        parents[find_root(parents, places[i])] = root;
    }
    for (uint32_t i = 0; i < count; i++)
        places[i] = find_root(parents, places[i]);
    return places;
}

/* On entry, the piece has a vertex for each corner. */
static void index_piece(lod_piece *piece, arena *memory) {
    uint32_t count = piece->index_count;
    piece->indices = ARENA_NEW(memory, uint32_t, count);
    piece->vertex_count =
        meshopt_number_keys(memory, piece->indices, piece->vertices, count, sizeof(lod_vertex));
    meshopt_move_items(memory, piece->vertices, count, sizeof(lod_vertex), piece->indices);
    link_twins(piece, memory);
}

lod_piece *lod_find_pieces(const model *baked, const model_triangles *triangles, uint32_t *count,
                           arena *memory) {
    uint32_t corner_count = 0;
    for (uint32_t i = 0; i < baked->source->mesh_count; i++)
        corner_count += triangles[i].count * 3;
    lod_vertex *corners = ARENA_NEW(memory, lod_vertex, corner_count);
    for (uint32_t i = 0, next = 0; i < baked->source->mesh_count; i++) {
        const welded_mesh *mesh = &baked->welded.meshes[i];
        for (uint32_t k = 0; k < triangles[i].count * 3; k++) {
            uint32_t vertex = mesh->triangles.indices[k];
            corners[next++] = (lod_vertex){i, mesh->triangles.materials[k / 3],
                                           mesh->vertices[vertex].point, vertex};
        }
    }
    uint32_t *roots = connect_corners(baked, corners, corner_count, memory);
    uint32_t *numbers = ARENA_NEW(memory, uint32_t, corner_count);
    *count = meshopt_number_keys(memory, numbers, roots, corner_count, sizeof *roots);
    lod_piece *pieces = ARENA_NEW(memory, lod_piece, *count);
    for (uint32_t i = 0; i < corner_count; i++)
        *ARENA_PUSH(memory, pieces[numbers[i]].vertices, pieces[numbers[i]].index_count) =
            corners[i];
    for (uint32_t i = 0; i < *count; i++) {
        pieces[i].baked = baked;
        index_piece(&pieces[i], memory);
    }
    return pieces;
}
