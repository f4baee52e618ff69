#include "tools/bake/lod/lods.h"

#include "tools/bake/lod/joints.h"
#include "tools/bake/lod/measure.h"
#include "tools/bake/lod/shading.h"
#include "tools/bake/lod/simplify.h"
#include "tools/scene/lod/groups.h"

/* Shares of the triangles of the LOD before. A LOD keeps half, or fewer while that costs less than
 * its allowance, as in a dense mesh. One that cannot save a fifth is not worth having. */
#define USUAL_SHARE 0.5
#define LEAST_SHARE 0.25
#define MOST_SHARE 0.8
#define FIRST_ALLOWANCE 0.002 /* of the rest pose's diagonal */
#define ALLOWANCE_GROWTH 2.0  /* from one LOD to the next */
#define JOINT_SHARE 1.25 /* of the dearest collapse: how far dropping a joint may move a vertex */
/* More poses find more of where the skin bends, and take longer in proportion. */
#define RANDOM_POSES 40u
#define CLIP_FRAMES 4u

static lod_level draw_everything(const model *baked, arena *memory) {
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
    return level;
}

lod_chain lods_unite(const model *baked, arena *memory) {
    return (lod_chain){.count = 1,
                       .mesh_count = baked->source->mesh_count,
                       .levels = {draw_everything(baked, memory)}};
}

static lod_chain take_artists_levels(const model *baked, arena *memory) {
    const scene *source = baked->source;
    lod_chain chain = {.count = scene_lod_count(source)};
    const uint32_t *numbers = scene_number_meshes(source, &chain.mesh_count, memory);
    for (uint32_t lod = 0; lod < chain.count; lod++) {
        lod_level *level = &chain.levels[lod];
        *level = draw_everything(baked, memory);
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

static void add_simplified_levels(model *baked, uint32_t lod_count, double diagonal,
                                  lod_chain *chain, arena *memory) {
    arena scratch = arena_beside(memory);
    lod_poses poses = lod_poses_create(baked, RANDOM_POSES, CLIP_FRAMES, &scratch);
    const lod_level *last = &chain->levels[chain->count - 1];
    working_mesh mesh = working_mesh_create(last->triangles, &poses, &scratch);
    simplifier state = simplifier_create(&mesh, &scratch);
    for (uint32_t before = mesh.triangle_count; chain->count < lod_count;
         before = mesh.remaining_count) {
        double allowance = FIRST_ALLOWANCE * diagonal * pow(ALLOWANCE_GROWTH, chain->count - 1);
        simplifier_run(&state, (uint32_t)(before * USUAL_SHARE), HUGE_VAL);
        simplifier_run(&state, (uint32_t)ceil(before * LEAST_SHARE) + 1, allowance);
        if (!mesh.remaining_count || mesh.remaining_count > before * MOST_SHARE)
            break;
        model_triangles *triangles = lod_take_triangles(&mesh, &baked->welded, memory);
        chain->levels[chain->count++] = (lod_level){
            .triangles = triangles,
            .meshes = last->meshes,
            .binding_map = lod_fold_bindings(&poses, triangles,
                                             fmax(JOINT_SHARE * state.reached, allowance), memory)};
    }
    arena_free(&scratch);
}

lod_chain lods_build(model *baked, uint32_t lod_count, double diagonal, arena *memory,
                     report *log) {
    lod_chain chain = take_artists_levels(baked, memory);
    uint32_t artists_count = chain.count;
    if (lod_count > chain.count)
        add_simplified_levels(baked, lod_count < MWF_MAX_LODS ? lod_count : MWF_MAX_LODS, diagonal,
                              &chain, memory);
    if (chain.count < lod_count)
        report_note(log, "its meshes cannot be simplified further, so it has %u LODs, not %u",
                    chain.count, lod_count);
    if (chain.count > 1)
        lods_measure(baked, &chain);
    if (chain.levels[artists_count - 1].rest_error > diagonal / 4)
        report_warn(log, "its levels of detail lie far from each other at rest; put them in one "
                         "place, or keep the first with --lods 1");
    return chain;
}
