#include "tools/bake/mesh/bindings.h"

#include <string.h>

/* Two bindings are one if they put every point this close, as a share of the tolerance. */
#define SAME_BINDING (1.0 / 32)
/* Below this, the plain normal is within a fraction of a degree of the exact one. */
#define NOTICEABLE_DISTORTION 0.004

void influences_add(scene_influence *influences, uint32_t *count, uint32_t binding, double weight) {
    uint32_t place = 0;
    while (place < *count && influences[place].binding < binding)
        place++;
    scene_influence *influence = &influences[place];
    if (place == *count || influence->binding != binding) {
        memmove(influence + 1, influence, ((*count)++ - place) * sizeof *influence);
        *influence = (scene_influence){binding, 0};
    }
    influence->weight += weight;
}

typedef struct mesh_summary {
    uint32_t heaviest; /* the binding with the most weight */
    box *boxes;        /* of each binding's points */
    affine shown;      /* the heaviest binding's matrix, in the pose that shows the mesh best */
} mesh_summary;

static mesh_summary summarise_mesh(const scene_mesh *mesh, arena *scratch) {
    mesh_summary summary = {.boxes = ARENA_NEW(scratch, box, mesh->binding_count)};
    double *totals = ARENA_NEW(scratch, double, mesh->binding_count);
    for (uint32_t i = 0; i < mesh->binding_count; i++)
        summary.boxes[i] = BOX_EMPTY;
    for (uint32_t point = 0; point < mesh->point_count; point++)
        for (uint32_t i = mesh->first_influence[point]; i < mesh->first_influence[point + 1]; i++) {
            totals[mesh->influences[i].binding] += mesh->influences[i].weight;
            box_include(&summary.boxes[mesh->influences[i].binding], mesh->points[point]);
        }
    for (uint32_t i = 0; i < mesh->binding_count; i++)
        if (totals[i] > totals[summary.heaviest])
            summary.heaviest = i;
    return summary;
}

/* 1 if it scales evenly, and 0 if it flattens. */
static double roundness(const affine *m) {
    double stretch = affine_stretch(m);
    return stretch > 0 ? fabs(affine_determinant(m)) / (stretch * stretch * stretch) : 0;
}

/* Directions are rounded in the pose that is chosen, so a mesh that is flattened there gets coarse
 * ones once it fills out. */
static bool shows_better(const affine *matrix, const affine *shown) {
    double volume = fabs(affine_determinant(matrix));
    double shown_volume = fabs(affine_determinant(shown));
    return volume > 64 * shown_volume ||
           (volume > shown_volume && roundness(matrix) > 2 * roundness(shown));
}

/* The rest pose, unless it shrinks or flattens the mesh and some clip does not. */
static void find_shown_poses(const scene *source, mesh_summary *summaries, arena *scratch) {
    scene_pose pose = scene_pose_create(source, scratch);
    for (scene_walk walk = {0}; scene_pose_next(&pose, &walk);)
        for (uint32_t i = 0; i < source->mesh_count; i++) {
            const scene_binding *binding = &source->meshes[i].bindings[summaries[i].heaviest];
            affine matrix = affine_multiply(&pose.worlds[binding->node], &binding->inverse_bind);
            if (shows_better(&matrix, &summaries[i].shown))
                summaries[i].shown = matrix;
        }
}

/* A dual-quaternion blend of scales depends on the mesh's origin and axes, so only its size may
 * change. It agrees with an earlier such mesh if it can, so that seams stay closed. */
static affine choose_dual_space(const bound_model *bound, const scene_mesh *mesh, double size) {
    for (const bound_mesh *earlier = bound->meshes; earlier->source != mesh; earlier++) {
        double growth = earlier->to_model.rows[0][0] / size;
        if (earlier->source->dual_quaternion_shares && growth > 0.25 && growth < 4)
            return earlier->to_model;
    }
    return (affine){{{size, 0, 0, 0}, {0, size, 0, 0}, {0, 0, size, 0}}};
}

static affine choose_space(const bound_model *bound, const scene_mesh *mesh,
                           const mesh_summary *summary) {
    affine unused;
    bool is_shown = affine_invert(&summary->shown, &unused);
    if (mesh->dual_quaternion_shares)
        return choose_dual_space(bound, mesh, is_shown ? affine_stretch(&summary->shown) : 1);
    affine space = is_shown ? summary->shown : AFFINE_IDENTITY;
    /* Where an earlier mesh binds the same joint, agree with it, so that seams stay closed. */
    for (uint32_t k = 0; k < mesh->binding_count; k++) {
        const scene_binding *binding =
            &mesh->bindings[(summary->heaviest + k) % mesh->binding_count];
        for (uint32_t i = 0; i < bound->binding_count; i++) {
            affine bind;
            if (bound->bindings[i].node != binding->node ||
                !affine_invert(&bound->bindings[i].inverse_bind, &bind))
                continue;
            affine shared = affine_multiply(&bind, &binding->inverse_bind);
            double growth = affine_stretch(&shared) / affine_stretch(&space);
            if (affine_invert(&shared, &unused) && growth > 0.25 && growth < 4)
                return shared;
        }
    }
    return space;
}

static bool binds_alike(const affine *existing, const scene_binding *binding,
                        const affine *to_model, const box *points, double tolerance) {
    affine bind;
    if (!affine_invert(existing, &bind))
        return false;
    affine implied = affine_multiply(&bind, &binding->inverse_bind);
    for (int i = 0; i < 8; i++) {
        vec3d corner = box_corner(points, i);
        if (!(vec3d_distance(affine_point(&implied, corner), affine_point(to_model, corner)) <=
              SAME_BINDING * tolerance))
            return false;
    }
    return true;
}

static uint32_t add_binding(bound_model *bound, const scene_binding *binding,
                            const affine *to_model, const box *points, double tolerance,
                            arena *memory) {
    for (uint32_t i = 0; i < bound->binding_count; i++)
        if (bound->bindings[i].node == binding->node &&
            binds_alike(&bound->bindings[i].inverse_bind, binding, to_model, points, tolerance))
            return i;
    affine from_model = AFFINE_IDENTITY;
    affine_invert(to_model, &from_model);
    *ARENA_PUSH(memory, bound->bindings, bound->binding_count) =
        (model_binding){binding->node, affine_multiply(&binding->inverse_bind, &from_model), 0};
    return bound->binding_count - 1;
}

static void bind_mesh(bound_model *bound, bound_mesh *mesh, const mesh_summary *summary,
                      double tolerance, arena *memory, arena *scratch) {
    const scene_mesh *source = mesh->source;
    mesh->to_model = choose_space(bound, source, summary);
    mesh->is_mirrored = affine_determinant(&summary->shown) < 0;
    uint32_t *bindings = ARENA_NEW(scratch, uint32_t, source->binding_count);
    for (uint32_t i = 0; i < source->binding_count; i++)
        bindings[i] = add_binding(bound, &source->bindings[i], &mesh->to_model, &summary->boxes[i],
                                  tolerance, memory);
    mesh->positions = ARENA_NEW(memory, vec3d, source->point_count);
    mesh->weights = ARENA_NEW(memory, point_weights, source->point_count);
    scene_influence *influences =
        ARENA_NEW(memory, scene_influence, source->first_influence[source->point_count]);
    for (uint32_t i = 0; i < source->point_count; i++) {
        point_weights *point = &mesh->weights[i];
        mesh->positions[i] = affine_point(&mesh->to_model, source->points[i]);
        point->influences = influences + source->first_influence[i];
        for (uint32_t k = source->first_influence[i]; k < source->first_influence[i + 1]; k++)
            influences_add(point->influences, &point->influence_count,
                           bindings[source->influences[k].binding], source->influences[k].weight);
    }
}

void mesh_pose_palette(const bound_model *bound, const scene_pose *pose, affine *palette) {
    for (uint32_t i = 0; i < bound->binding_count; i++)
        palette[i] = affine_multiply(&pose->worlds[bound->bindings[i].node],
                                     &bound->bindings[i].inverse_bind);
}

static void measure_palette(bound_model *bound, arena *scratch) {
    affine *palette = ARENA_NEW(scratch, affine, bound->binding_count);
    scene_pose pose = scene_pose_create(bound->source, scratch);
    for (scene_walk walk = {0}; scene_pose_next(&pose, &walk);) {
        mesh_pose_palette(bound, &pose, palette);
        for (uint32_t i = 0; i < bound->binding_count; i++) {
            model_binding *binding = &bound->bindings[i];
            binding->stretch = fmax(binding->stretch, affine_stretch(&palette[i]));
            if (affine_distortion(&palette[i]) > NOTICEABLE_DISTORTION ||
                affine_determinant(&palette[i]) < 0)
                bound->needs_exact_normals = true;
        }
    }
}

bound_model mesh_bind(const scene *source, double tolerance, arena *memory) {
    arena scratch = arena_beside(memory);
    mesh_summary *summaries = ARENA_NEW(&scratch, mesh_summary, source->mesh_count);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        summaries[i] = summarise_mesh(&source->meshes[i], &scratch);
    find_shown_poses(source, summaries, &scratch);
    bound_model bound = {.source = source,
                         .meshes = ARENA_NEW(memory, bound_mesh, source->mesh_count)};
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        bound.meshes[i].source = &source->meshes[i];
        bind_mesh(&bound, &bound.meshes[i], &summaries[i], tolerance, memory, &scratch);
    }
    measure_palette(&bound, &scratch);
    arena_free(&scratch);
    return bound;
}
