/* Writes morph targets. A shape stores deltas only for the blocks of vertices that it moves. */
#include "tools/bake/write/model_steps.h"

#include <float.h>

/* The same tent as scene_shape_weight, as the two lines that the file stores. */
static void describe_lines(const scene_mesh *mesh, uint32_t index, mwf_shape *shape) {
    double full = mesh->shapes[index].full_weight;
    double zeros[2];
    scene_shape_span(mesh, index, &zeros[0], &zeros[1]);
    for (int i = 0; i < 2; i++) {
        double zero = isinf(zeros[i]) ? zeros[1 - i] : zeros[i];
        bool carries_on = scene_shape_weight(mesh, index, 2 * zero - full) < 0;
        shape->lines[i].zero = (float)zero;
        shape->lines[i].slope = zero == full ? 0 : (float)(1 / (full - zero));
        shape->lines[i].floor = carries_on ? -FLT_MAX : 0;
    }
}

/* Packs the deltas of one vertex into `lane`, and returns the position's length. */
static double pack_deltas(const model *baked, const bound_mesh *mesh, const model_vertex *vertex,
                          vec3d position_delta, vec3d normal_delta, uint32_t lane,
                          mwf_vertex_block *deltas) {
    /* The normal's delta is scaled as the normal was when it was made unit again. */
    affine inverse = AFFINE_IDENTITY;
    affine_invert(&mesh->to_model, &inverse);
    vec3d normal = vec3d_from_floats(mesh->source->normals[vertex->corner]);
    vec3d moved_normal;
    vec3d moved_delta;
    for (int axis = 0; axis < 3; axis++) {
        moved_normal.at[axis] = vec3d_dot(affine_column(&inverse, axis), normal);
        moved_delta.at[axis] = vec3d_dot(affine_column(&inverse, axis), normal_delta);
    }
    moved_delta = vec3d_scale(moved_delta, 1 / vec3d_length(moved_normal));
    vec3d steps =
        vec3d_scale(affine_direction(&mesh->to_model, position_delta), 1.0 / baked->grid.step);
    for (int axis = 0; axis < 3; axis++) {
        steps.at[axis] = round(steps.at[axis]);
        double turned = fmin(fmax(moved_delta.at[axis], -2), 2) * MWF_DELTA_NORMAL_ONE;
        deltas->words[axis][lane] =
            pack_vertex_word((int32_t)steps.at[axis], (int32_t)lround(turned));
    }
    return vec3d_length(steps) * baked->grid.step;
}

static bool is_zero(const mwf_vertex_block *deltas) {
    uint32_t any = 0;
    for (int axis = 0; axis < 3; axis++)
        for (uint32_t lane = 0; lane < MWF_LANES; lane++)
            any |= deltas->words[axis][lane];
    return !any;
}

void write_shapes(const model_writer *whole, uint32_t mesh_index, const uint32_t *vertices,
                  uint32_t vertex_count, uint32_t first_block, uint32_t lod) {
    const model *baked = whole->baked;
    const bound_mesh *mesh = &baked->bound.meshes[mesh_index];
    const model_vertex *welded = baked->welded.meshes[mesh_index].vertices;
    sections *file = whole->file;
    arena scratch = arena_beside(file->memory);
    /* For each point, 1 + its place in the shape at hand; or 0. */
    uint32_t *places = ARENA_NEW(&scratch, uint32_t, mesh->source->point_count);
    for (uint32_t i = 0; i < mesh->source->shape_count; i++) {
        const scene_shape *source = &mesh->source->shapes[i];
        mwf_shape shape = {.morph = whole->skeleton->source_morphs[source->morph],
                           .first_entry = sections_count(file, lod, MWF_SHAPE_BLOCKS)};
        describe_lines(mesh->source, i, &shape);
        for (uint32_t k = 0; k < source->point_count; k++)
            places[source->points[k]] = k + 1;
        for (uint32_t first = 0; first < vertex_count; first += MWF_LANES) {
            mwf_vertex_block deltas = {0};
            for (uint32_t lane = 0; lane < MWF_LANES; lane++) {
                const model_vertex *vertex = &welded[vertices[first + lane]];
                uint32_t place = places[vertex->point];
                if (!place)
                    continue;
                double length = pack_deltas(baked, mesh, vertex, source->position_deltas[place - 1],
                                            source->normal_deltas[place - 1], lane, &deltas);
                shape.longest_delta = fmaxf(shape.longest_delta, (float)length);
            }
            if (is_zero(&deltas))
                continue;
            sections_append(file, lod, MWF_SHAPE_BLOCKS,
                            &(uint32_t){first_block + first / MWF_LANES}, 1);
            sections_append(file, lod, MWF_SHAPE_DELTAS, &deltas, 1);
            shape.entry_count++;
        }
        for (uint32_t k = 0; k < source->point_count; k++)
            places[source->points[k]] = 0;
        sections_append(file, lod, MWF_SHAPES, &shape, shape.entry_count != 0);
    }
    arena_free(&scratch);
}

static double delta_steps(const mwf_vertex_block *deltas, uint32_t lane) {
    vec3d steps;
    for (int axis = 0; axis < 3; axis++)
        steps.at[axis] = (int32_t)deltas->words[axis][lane] >> MWF_NORMAL_BITS;
    return vec3d_length(steps);
}

void write_morph_radii(const model *baked, uint32_t lod, sections *file) {
    const uint32_t *shape_blocks = (const uint32_t *)file->at[lod][MWF_SHAPE_BLOCKS].bytes;
    const mwf_vertex_block *deltas =
        (const mwf_vertex_block *)file->at[lod][MWF_SHAPE_DELTAS].bytes;
    const uint32_t *starts = (const uint32_t *)file->at[lod][MWF_BLOCK_STARTS].bytes;
    const uint16_t *entries = (const uint16_t *)file->at[lod][MWF_BLOCK_BINDINGS].bytes;
    mwf_binding *bindings = (mwf_binding *)file->at[0][MWF_BINDINGS].bytes;
    uint32_t vertex_count = sections_count(file, lod, MWF_VERTICES) * MWF_LANES;
    arena scratch = arena_beside(file->memory);
    double *steps = ARENA_NEW(&scratch, double, vertex_count);
    for (uint32_t i = 0; i < sections_count(file, lod, MWF_SHAPE_BLOCKS); i++)
        for (uint32_t lane = 0; lane < MWF_LANES; lane++)
            steps[shape_blocks[i] * MWF_LANES + lane] += delta_steps(&deltas[i], lane);
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        float radius = (float)(steps[vertex] * baked->grid.step);
        for (uint32_t i = starts[vertex / MWF_LANES]; i < starts[vertex / MWF_LANES + 1]; i++)
            bindings[entries[i]].morph_radius = fmaxf(bindings[entries[i]].morph_radius, radius);
    }
    arena_free(&scratch);
}
