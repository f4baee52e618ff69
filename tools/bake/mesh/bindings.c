/* Each source mesh has a space of its own, often scaled or mirrored. Moving its points to where the
 * skeleton shows them makes inverse binds of different meshes equal, keeps distortion out of the
 * palette, and lets one grid serve every mesh. */
#include "tools/bake/mesh/blocks.h"
#include "tools/bake/mesh/model.h"

/* Two bindings are one if they put every point this close, as a share of the tolerance. */
#define SAME_BINDING (1.0 / 32)
/* Below this, the plain normal is within a fraction of a degree of the exact one. */
#define NOTICEABLE_DISTORTION 0.004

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

/* The rest pose, unless it hides the mesh by shrinking it and some clip does not. */
static void find_shown_poses(const scene *source, mesh_summary *summaries, arena *scratch) {
    scene_pose pose = scene_pose_create(source, scratch);
    for (scene_walk walk = {0}; scene_pose_next(&pose, &walk);)
        for (uint32_t i = 0; i < source->mesh_count; i++) {
            const scene_binding *binding = &source->meshes[i].bindings[summaries[i].heaviest];
            affine matrix = affine_multiply(&pose.worlds[binding->node], &binding->inverse_bind);
            if (fabs(affine_determinant(&matrix)) >
                64 * fabs(affine_determinant(&summaries[i].shown)))
                summaries[i].shown = matrix;
        }
}

/* A dual-quaternion blend of scales depends on the mesh's origin and axes, so only its size may
 * change. It agrees with an earlier such mesh if it can, so that seams stay closed. */
static affine choose_dual_space(const model *baked, const scene_mesh *mesh, double size) {
    for (const model_mesh *earlier = baked->meshes; earlier->source != mesh; earlier++) {
        double growth = earlier->to_model.rows[0][0] / size;
        if (earlier->source->dual_quaternion_shares && growth > 0.25 && growth < 4)
            return earlier->to_model;
    }
    return (affine){{{size, 0, 0, 0}, {0, size, 0, 0}, {0, 0, size, 0}}};
}

static affine choose_space(const model *baked, const scene_mesh *mesh,
                           const mesh_summary *summary) {
    affine unused;
    bool is_shown = affine_invert(&summary->shown, &unused);
    if (mesh->dual_quaternion_shares)
        return choose_dual_space(baked, mesh, is_shown ? affine_stretch(&summary->shown) : 1);
    affine space = is_shown ? summary->shown : AFFINE_IDENTITY;
    /* Where an earlier mesh binds the same joint, agree with it, so that seams stay closed. */
    for (uint32_t k = 0; k < mesh->binding_count; k++) {
        const scene_binding *binding =
            &mesh->bindings[(summary->heaviest + k) % mesh->binding_count];
        for (uint32_t i = 0; i < baked->binding_count; i++) {
            affine bind;
            if (baked->bindings[i].node != binding->node ||
                !affine_invert(&baked->bindings[i].inverse_bind, &bind))
                continue;
            affine shared = affine_multiply(&bind, &binding->inverse_bind);
            double growth = affine_stretch(&shared) / affine_stretch(&space);
            if (affine_invert(&shared, &unused) && growth > 0.25 && growth < 4)
                return shared;
        }
    }
    return space;
}

static bool binds_alike(const model *baked, const affine *existing, const scene_binding *binding,
                        const affine *to_model, const box *points) {
    affine bind;
    if (!affine_invert(existing, &bind))
        return false;
    affine implied = affine_multiply(&bind, &binding->inverse_bind);
    for (int i = 0; i < 8; i++) {
        vec3d corner = box_corner(points, i);
        if (!(vec3d_distance(affine_point(&implied, corner), affine_point(to_model, corner)) <=
              SAME_BINDING * baked->tolerance))
            return false;
    }
    return true;
}

static uint32_t add_binding(model *baked, const scene_binding *binding, const affine *to_model,
                            const box *points) {
    for (uint32_t i = 0; i < baked->binding_count; i++)
        if (baked->bindings[i].node == binding->node &&
            binds_alike(baked, &baked->bindings[i].inverse_bind, binding, to_model, points))
            return i;
    affine from_model = AFFINE_IDENTITY;
    affine_invert(to_model, &from_model);
    *ARENA_PUSH(baked->memory, baked->bindings, baked->binding_count) =
        (model_binding){binding->node, affine_multiply(&binding->inverse_bind, &from_model), 0};
    return baked->binding_count - 1;
}

static void bind_mesh(model *baked, model_mesh *mesh, const mesh_summary *summary, arena *scratch) {
    const scene_mesh *source = mesh->source;
    mesh->to_model = choose_space(baked, source, summary);
    mesh->is_mirrored = affine_determinant(&summary->shown) < 0;
    uint32_t *bindings = ARENA_NEW(scratch, uint32_t, source->binding_count);
    for (uint32_t i = 0; i < source->binding_count; i++)
        bindings[i] = add_binding(baked, &source->bindings[i], &mesh->to_model, &summary->boxes[i]);
    mesh->points = ARENA_NEW(baked->memory, model_point, source->point_count);
    scene_influence *influences =
        ARENA_NEW(baked->memory, scene_influence, source->first_influence[source->point_count]);
    for (uint32_t i = 0; i < source->point_count; i++) {
        model_point *point = &mesh->points[i];
        point->position = affine_point(&mesh->to_model, source->points[i]);
        point->influences = influences + source->first_influence[i];
        for (uint32_t k = source->first_influence[i]; k < source->first_influence[i + 1]; k++)
            influences_add(point->influences, &point->influence_count,
                           bindings[source->influences[k].binding], source->influences[k].weight);
    }
}

void model_pose_palette(const model *baked, const scene_pose *pose, affine *palette) {
    for (uint32_t i = 0; i < baked->binding_count; i++)
        palette[i] = affine_multiply(&pose->worlds[baked->bindings[i].node],
                                     &baked->bindings[i].inverse_bind);
}

static void measure_palette(model *baked, arena *scratch) {
    affine *palette = ARENA_NEW(scratch, affine, baked->binding_count);
    scene_pose pose = scene_pose_create(baked->source, scratch);
    for (scene_walk walk = {0}; scene_pose_next(&pose, &walk);) {
        model_pose_palette(baked, &pose, palette);
        for (uint32_t i = 0; i < baked->binding_count; i++) {
            model_binding *binding = &baked->bindings[i];
            binding->stretch = fmax(binding->stretch, affine_stretch(&palette[i]));
            if (affine_distortion(&palette[i]) > NOTICEABLE_DISTORTION ||
                affine_determinant(&palette[i]) < 0)
                baked->info->flags |= MWF_INFO_EXACT_NORMALS;
        }
    }
}

void model_bind(model *baked) {
    const scene *source = baked->source;
    arena scratch = arena_beside(baked->memory);
    mesh_summary *summaries = ARENA_NEW(&scratch, mesh_summary, source->mesh_count);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        summaries[i] = summarise_mesh(&source->meshes[i], &scratch);
    find_shown_poses(source, summaries, &scratch);
    baked->meshes = ARENA_NEW(baked->memory, model_mesh, source->mesh_count);
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        baked->meshes[i].source = &source->meshes[i];
        bind_mesh(baked, &baked->meshes[i], &summaries[i], &scratch);
    }
    measure_palette(baked, &scratch);
    arena_free(&scratch);
}
