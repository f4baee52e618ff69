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

typedef struct shape_writer {
    const model *baked;
    const bound_mesh *mesh;
    affine normal_to_model; /* the inverse transpose */
    const scene_shape *shape;
    uint32_t *point_places; /* for each point, 1 + its place in the shape; or 0 */
    uint32_t *wedge_places; /* the same, among its turns */
} shape_writer;

typedef struct block_entry {
    mwf_vertex_block deltas;
    uint32_t tangents[MWF_LANES];
} block_entry;

static affine inverse_transpose(const affine *m) {
    affine inverse = AFFINE_IDENTITY;
    affine_invert(m, &inverse);
    affine result = {{{0}}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            result.rows[row][column] = inverse.rows[column][row];
    return result;
}

/* A direction's delta is scaled as the direction was when it was made unit again. One that is then
 * too long for its field is shortened, and still arrives at the same direction. */
static vec3d delta_in_model(const affine *to_model, const float direction[3],
                            const float delta[3]) {
    vec3d moved = affine_direction(to_model, vec3d_from_floats(direction));
    vec3d scaled =
        vec3d_scale(affine_direction(to_model, vec3d_from_floats(delta)), 1 / vec3d_length(moved));
    vec3d unit = vec3d_normalize(moved);
    return vec3d_length(scaled) <= 2
               ? scaled
               : vec3d_subtract(vec3d_normalize(vec3d_add(unit, scaled)), unit);
}

/* A mesh without UVs has made-up tangents if another mesh has real ones. They turn too, so that
 * the normal never comes to lie along them. */
static vec3d made_up_tangent_delta(const model_vertex *vertex, vec3d normal_delta) {
    vec3d normal;
    vec3d tangent;
    for (int axis = 0; axis < 3; axis++) {
        normal.at[axis] = vertex->normal[axis];
        tangent.at[axis] = (int32_t)(vertex->tangent << (22 - 10 * axis)) >> 22;
    }
    normal = vec3d_normalize(normal);
    tangent = vec3d_normalize(tangent);
    vec3d turned = vec3d_normalize(vec3d_add(normal, normal_delta));
    return vec3d_subtract(vec3d_turn_with(tangent, normal, turned), tangent);
}

static int32_t delta_field(double delta) {
    return (int32_t)lround(fmin(fmax(delta, -2), 2) * MWF_DELTA_NORMAL_ONE);
}

/* Packs the deltas of one vertex into `lane`, and returns the position's length. */
static double pack_deltas(const shape_writer *writer, const model_vertex *vertex, uint32_t lane,
                          block_entry *entry) {
    const scene_mesh *source = writer->mesh->source;
    const affine *to_model = &writer->mesh->to_model;
    uint32_t point_place = writer->point_places[vertex->point];
    uint32_t wedge_place = writer->wedge_places[source->corner_wedges[vertex->corner]];
    if (!point_place && !wedge_place)
        return 0;
    vec3d steps = {{0, 0, 0}};
    vec3d normal = steps;
    vec3d tangent = steps;
    if (point_place)
        steps =
            vec3d_scale(affine_direction(to_model, writer->shape->position_deltas[point_place - 1]),
                        1.0 / writer->baked->grid.step);
    if (wedge_place) {
        const scene_turn *turn = &writer->shape->turns[wedge_place - 1];
        normal = delta_in_model(&writer->normal_to_model, source->normals[vertex->corner],
                                turn->normal_delta);
        tangent = source->tangents ? delta_in_model(to_model, source->tangents[vertex->corner],
                                                    turn->tangent_delta)
                                   : made_up_tangent_delta(vertex, normal);
    }
    for (int axis = 0; axis < 3; axis++) {
        steps.at[axis] = round(steps.at[axis]);
        entry->deltas.words[axis][lane] =
            pack_vertex_word((int32_t)steps.at[axis], delta_field(normal.at[axis]));
        entry->tangents[lane] |= ((uint32_t)delta_field(tangent.at[axis]) & 0x3FF) << 10 * axis;
    }
    return vec3d_length(steps) * writer->baked->grid.step;
}

static bool is_zero(const block_entry *entry, bool with_tangents) {
    uint32_t any = 0;
    for (uint32_t lane = 0; lane < MWF_LANES; lane++) {
        for (int axis = 0; axis < 3; axis++)
            any |= entry->deltas.words[axis][lane];
        any |= with_tangents ? entry->tangents[lane] : 0;
    }
    return !any;
}

static void mark_places(const shape_writer *writer, bool is_marked) {
    for (uint32_t i = 0; i < writer->shape->point_count; i++)
        writer->point_places[writer->shape->points[i]] = is_marked ? i + 1 : 0;
    for (uint32_t i = 0; i < writer->shape->turn_count; i++)
        writer->wedge_places[writer->shape->turns[i].wedge] = is_marked ? i + 1 : 0;
}

void write_shapes(const model_writer *whole, uint32_t mesh_index, const uint32_t *vertices,
                  uint32_t vertex_count, uint32_t first_block, uint32_t lod) {
    const bound_mesh *mesh = &whole->baked->bound.meshes[mesh_index];
    const model_vertex *welded = whole->baked->welded.meshes[mesh_index].vertices;
    sections *file = whole->file;
    bool has_tangents = sections_count(file, lod, MWF_TANGENTS) != 0;
    arena scratch = arena_beside(file->memory);
    shape_writer writer = {.baked = whole->baked,
                           .mesh = mesh,
                           .normal_to_model = inverse_transpose(&mesh->to_model),
                           .point_places = ARENA_NEW(&scratch, uint32_t, mesh->source->point_count),
                           .wedge_places =
                               ARENA_NEW(&scratch, uint32_t, mesh->source->wedge_count)};
    for (uint32_t i = 0; i < mesh->source->shape_count; i++) {
        writer.shape = &mesh->source->shapes[i];
        mwf_shape shape = {.morph = whole->skeleton->source_morphs[writer.shape->morph],
                           .first_entry = sections_count(file, lod, MWF_SHAPE_BLOCKS)};
        describe_lines(mesh->source, i, &shape);
        mark_places(&writer, true);
        for (uint32_t first = 0; first < vertex_count; first += MWF_LANES) {
            block_entry entry = {0};
            for (uint32_t lane = 0; lane < MWF_LANES; lane++) {
                double length = pack_deltas(&writer, &welded[vertices[first + lane]], lane, &entry);
                shape.longest_delta = fmaxf(shape.longest_delta, (float)length);
            }
            if (is_zero(&entry, has_tangents))
                continue;
            sections_append(file, lod, MWF_SHAPE_BLOCKS,
                            &(uint32_t){first_block + first / MWF_LANES}, 1);
            sections_append(file, lod, MWF_SHAPE_DELTAS, &entry.deltas, 1);
            sections_append(file, lod, MWF_SHAPE_TANGENTS, entry.tangents, has_tangents);
            shape.entry_count++;
        }
        mark_places(&writer, false);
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
