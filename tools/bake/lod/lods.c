/* The simplifier sees only positions, so a straight arm would lose its elbow. Each piece is
 * therefore simplified in several poses, and keeps the fewest triangles that stay within the LOD's
 * allowance in every test pose. */
#include "tools/bake/lod/lods.h"

#include "tools/bake/lod/measure.h"
#include "tools/bake/lod/steps.h"
#include "tools/bake/lod/surface_distance.h"
#include "tools/scene/lod_groups.h"

#include <string.h>

#define FIRST_ALLOWANCE 0.005    /* of the rest pose's diagonal */
#define FIRST_INWARD_SHARE 0.002 /* of a piece's area, which may come to face inwards */
#define ALLOWANCE_GROWTH 2.25    /* from one LOD to the next */
#define LEAST_AREA_SHARE 0.6     /* of a piece's area, which must remain */
#define JOINT_SHARE 0.75         /* of the allowance, which folding joints may use again */
/* Seams are crossed from this LOD on, and only to save this share of the triangles. */
#define FIRST_SEAMLESS_LOD 2u
#define SEAMLESS_SAVING 0.25
/* More poses find more of where a piece bends, and take longer in proportion. */
#define MAX_CLIP_POSES 24u
#define BENT_POSES 2u
#define BEND_RADIANS 0.4
#define CANDIDATE_CLIP_POSES 1u

static void add_palette(lod_poses *poses, const affine *palette, arena *scratch) {
    poses->palettes = arena_grow(scratch, poses->palettes, poses->count, sizeof(const affine *));
    poses->palettes[poses->count++] = palette;
}

static void add_pose(const model *baked, const scene_pose *pose, lod_poses *poses, arena *scratch) {
    affine *palette = ARENA_NEW(scratch, affine, baked->bound.binding_count);
    mesh_pose_palette(&baked->bound, pose, palette);
    add_palette(poses, palette, scratch);
}

/* The rest pose, then frames spread evenly over the clips. */
static lod_poses sample_poses(const model *baked, arena *scratch) {
    uint64_t frame_count = 0;
    for (uint32_t i = 0; i < baked->source->clip_count; i++)
        frame_count += baked->source->clips[i].frame_count;
    uint64_t spacing = frame_count / MAX_CLIP_POSES + 1;
    lod_poses poses = {0};
    scene_pose pose = scene_pose_create(baked->source, scratch);
    uint64_t visited = 0;
    for (scene_walk walk = {0}; scene_pose_next(&pose, &walk); visited++)
        if (visited % spacing == 0)
            add_pose(baked, &pose, &poses, scratch);
    return poses;
}

/* Every joint bent a little, which shows the simplifier where the joints are. */
static lod_poses bend_poses(const model *baked, arena *scratch) {
    lod_poses poses = {0};
    scene_pose pose = scene_pose_create(baked->source, scratch);
    for (uint32_t i = 0; i < BENT_POSES; i++) {
        vec3d axis = vec3d_normalize(vec3d_make(i ? -1 : 1, 1, 1));
        for (uint32_t node = 0; node < baked->source->node_count; node++)
            pose.locals[node].rotation = quatd_multiply(baked->source->nodes[node].rest.rotation,
                                                        quatd_from_axis_angle(axis, BEND_RADIANS));
        scene_pose_update(&pose);
        add_pose(baked, &pose, &poses, scratch);
    }
    return poses;
}

/* A NULL `binding_map` keeps every binding. */
static void pose_vertices(const lod_piece *piece, const affine *palette,
                          const uint32_t *binding_map, vec3d *positions) {
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        const lod_vertex *vertex = &piece->vertices[i];
        const point_weights *point = &piece->baked->weights.points[vertex->mesh][vertex->point];
        vec3d unposed = piece->baked->grid.points[vertex->mesh][vertex->point].position;
        positions[i] = vec3d_make(0, 0, 0);
        for (uint32_t k = 0; k < point->influence_count; k++) {
            uint32_t binding = point->influences[k].binding;
            const affine *matrix = &palette[binding_map ? binding_map[binding] : binding];
            positions[i] = vec3d_add_scaled(positions[i], affine_point(matrix, unposed),
                                            point->influences[k].weight);
        }
    }
}

/* The farthest that a full-detail vertex gets from the simplified surface. Stops past `to_beat`. */
static double measure_error(const lod_piece *piece, const lod_poses *poses, const uint32_t *indices,
                            uint32_t triangle_count, const uint32_t *binding_map, double to_beat) {
    arena scratch = arena_beside(&piece->baked->source->memory);
    vec3d *full = ARENA_NEW(&scratch, vec3d, piece->vertex_count);
    vec3d *reduced = ARENA_NEW(&scratch, vec3d, piece->vertex_count);
    uint32_t *hints = ARENA_NEW(&scratch, uint32_t, piece->vertex_count);
    double error = 0;
    for (uint32_t i = 0; i < poses->count && error <= to_beat; i++) {
        pose_vertices(piece, poses->palettes[i], NULL, full);
        pose_vertices(piece, poses->palettes[i], binding_map, reduced);
        error = surface_distance(&(surface){reduced, indices, triangle_count}, full,
                                 piece->vertex_count, hints, error);
    }
    arena_free(&scratch);
    return error;
}

typedef struct lod_maker {
    const model *baked;
    lod_chain *chain;
    arena *memory;
    lod_poses tests;
    lod_poses candidates;
    uint32_t lod;
    double allowance;
    double inward_share; /* of a piece's area, which may come to face inwards */
} lod_maker;

/* Distance alone would let a finger turn inside out, or a strap shrink to a thread. Losing a few
 * squares of the allowance is fine, since that is about a pixel where the LOD is used. */
static bool keeps_its_area(const lod_maker *maker, lod_area whole, lod_area left) {
    double pixel_area = maker->allowance * maker->allowance;
    return left.inward <=
               whole.inward + fmax(pixel_area / 2, whole.outward * maker->inward_share) &&
           left.outward >= whole.outward * LEAST_AREA_SHARE - 2 * pixel_area;
}

/* Narrows in on the fewest triangles that pass, below `most`. A result goes into `best`. */
static void search_count(const lod_maker *maker, const lod_piece *piece, const vec3d *positions,
                         bool crosses_seams, uint32_t most, model_triangles *best) {
    arena scratch = arena_beside(&piece->baked->source->memory);
    uint32_t *trial = ARENA_NEW(&scratch, uint32_t, piece->index_count);
    lod_area whole = lod_measure_area(piece, piece->indices, piece->index_count / 3);
    for (uint32_t too_few = 0, wanted = most * 7 / 8; wanted > too_few && most - wanted > most / 16;
         wanted = (too_few + most) / 2) {
        uint32_t count = lod_simplify(piece, positions, wanted, crosses_seams, trial);
        if (count >= most)
            break;
        if (count == 0 || !keeps_its_area(maker, whole, lod_measure_area(piece, trial, count)) ||
            measure_error(piece, &maker->tests, trial, count, NULL, maker->allowance) >
                maker->allowance) {
            too_few = wanted;
            continue;
        }
        best->count = count;
        memcpy(best->indices, trial, 3 * (size_t)count * sizeof *trial);
        most = count < wanted ? count : wanted;
    }
    arena_free(&scratch);
}

/* `kept` holds the piece's triangles in the LOD before, and is given this one's. */
static void reduce_piece(const lod_maker *maker, const lod_piece *piece, model_triangles *kept) {
    arena scratch = arena_beside(&piece->baked->source->memory);
    vec3d *positions = ARENA_NEW(&scratch, vec3d, piece->vertex_count);
    for (int crosses_seams = 0; crosses_seams <= (maker->lod >= FIRST_SEAMLESS_LOD);
         crosses_seams++) {
        uint32_t most =
            crosses_seams ? (uint32_t)(kept->count * (1 - SEAMLESS_SAVING)) : kept->count;
        for (uint32_t i = 0; i < maker->candidates.count; i++) {
            pose_vertices(piece, maker->candidates.palettes[i], NULL, positions);
            search_count(maker, piece, positions, crosses_seams,
                         kept->count < most ? kept->count : most, kept);
        }
    }
    arena_free(&scratch);
    lod_level *level = &maker->chain->levels[maker->lod];
    level->error = fmax(level->error, measure_error(piece, &maker->tests, kept->indices,
                                                    kept->count, level->binding_map, HUGE_VAL));
    for (const uint32_t *corner = kept->indices; corner < kept->indices + 3 * (size_t)kept->count;
         corner += 3) {
        const lod_vertex *first = &piece->vertices[corner[0]];
        model_triangles *triangles = &level->triangles[first->mesh];
        for (uint32_t k = 0; k < 3; k++)
            triangles->indices[3 * triangles->count + k] = piece->vertices[corner[k]].vertex;
        triangles->materials[triangles->count++] = first->material;
    }
}

lod_chain lods_unite(const model *baked, arena *memory) {
    uint32_t mesh_count = baked->source->mesh_count;
    lod_level level = {.triangles = ARENA_NEW(memory, model_triangles, mesh_count),
                       .meshes = ARENA_NEW(memory, uint32_t, mesh_count),
                       .binding_map = ARENA_NEW(memory, uint32_t, baked->bound.binding_count)};
    for (uint32_t i = 0; i < mesh_count; i++) {
        level.triangles[i] = baked->welded.meshes[i].triangles;
        level.meshes[i] = i;
    }
    for (uint32_t i = 0; i < baked->bound.binding_count; i++)
        level.binding_map[i] = i;
    return (lod_chain){.count = 1, .mesh_count = mesh_count, .levels = {level}};
}

static lod_chain take_artists_levels(const model *baked, arena *memory) {
    const scene *source = baked->source;
    lod_chain chain = {.count = scene_lod_count(source)};
    const uint32_t *numbers = scene_number_meshes(source, &chain.mesh_count, memory);
    for (uint32_t lod = 0; lod < chain.count; lod++) {
        lod_level *level = &chain.levels[lod];
        *level = lods_unite(baked, memory).levels[0];
        for (uint32_t i = 0; i < source->mesh_count; i++)
            if (!source->meshes[i].replaces)
                level->meshes[numbers[i]] = i;
        for (uint32_t i = 0; i < source->mesh_count; i++) {
            if (scene_mesh_is_in_lod(&source->meshes[i], lod))
                level->meshes[numbers[i]] = i;
            else
                level->triangles[i].count = 0;
        }
    }
    return chain;
}

static void start_lod(const lod_maker *maker) {
    const model *baked = maker->baked;
    arena *memory = maker->memory;
    lod_level *level = &maker->chain->levels[maker->lod];
    level->triangles = ARENA_NEW(memory, model_triangles, baked->source->mesh_count);
    level->meshes = level[-1].meshes;
    level->binding_map =
        lod_fold_bindings(baked, &maker->tests, JOINT_SHARE * maker->allowance, memory);
    level->error = maker->chain->levels[maker->lod - 1].error;
    for (uint32_t i = 0; i < baked->source->mesh_count; i++) {
        size_t most = baked->welded.meshes[i].triangles.count;
        level->triangles[i] = (model_triangles){0, ARENA_NEW(memory, uint32_t, 3 * most),
                                                ARENA_NEW(memory, uint32_t, most)};
    }
}

lod_chain lods_build(const model *baked, uint32_t lod_count, double diagonal, arena *memory,
                     report *log) {
    lod_chain chain = take_artists_levels(baked, memory);
    if (chain.count > 1 && lods_measure(baked, &chain) > diagonal / 4)
        report_warn(log, "its levels of detail lie far from each other at rest; put them in one "
                         "place, or keep the first with --lods 1");
    if (lod_count <= chain.count)
        return chain;
    arena scratch = arena_beside(memory);
    lod_maker maker = {.baked = baked,
                       .chain = &chain,
                       .memory = memory,
                       .tests = sample_poses(baked, &scratch),
                       .candidates = bend_poses(baked, &scratch),
                       .lod = chain.count,
                       .allowance = FIRST_ALLOWANCE * diagonal,
                       .inward_share = FIRST_INWARD_SHARE};
    /* Without clips to go by, the bent poses are the only test of the joints. */
    for (uint32_t i = 0; baked->source->clip_count == 0 && i < BENT_POSES; i++)
        add_palette(&maker.tests, maker.candidates.palettes[i], &scratch);
    for (uint32_t i = 0; i < maker.tests.count;
         i += maker.tests.count / (CANDIDATE_CLIP_POSES + 1) + 1)
        add_palette(&maker.candidates, maker.tests.palettes[i], &scratch);
    uint32_t piece_count;
    lod_piece *pieces =
        lod_find_pieces(baked, chain.levels[chain.count - 1].triangles, &piece_count, &scratch);
    model_triangles *kept = ARENA_NEW(&scratch, model_triangles, piece_count);
    for (uint32_t i = 0; i < piece_count; i++)
        kept[i] = (model_triangles){
            pieces[i].index_count / 3,
            arena_copy(&scratch, pieces[i].indices, pieces[i].index_count, sizeof(uint32_t)), NULL};
    /* An allowance that removes nothing is passed over. */
    while (maker.lod < lod_count && maker.lod < MWF_MAX_LODS && maker.allowance < diagonal &&
           maker.allowance > 0) {
        start_lod(&maker);
        bool is_simpler = false;
        for (uint32_t i = 0; i < piece_count; i++) {
            uint32_t before = kept[i].count;
            reduce_piece(&maker, &pieces[i], &kept[i]);
            is_simpler |= kept[i].count < before;
        }
        maker.lod += is_simpler;
        maker.allowance *= ALLOWANCE_GROWTH;
        maker.inward_share *= ALLOWANCE_GROWTH;
    }
    if (chain.count > 1) {
        chain.count = maker.lod;
        lods_measure(baked, &chain);
    }
    chain.count = maker.lod;
    if (chain.count < lod_count)
        report_note(log, "its meshes cannot be simplified further, so it has %u LODs, not %u",
                    chain.count, lod_count);
    arena_free(&scratch);
    return chain;
}
