#include "tools/bake/mesh/weights.h"

#include "format/format.h"
#include "tools/bake/mesh/weight_sensitivity.h"

/* Shares of the tolerance: what rounding aims to use, and what 16 bits may use before floats
 * take over. More drops more small weights, and leaves the clips less. */
#define AIMED_SHARE 0.12
#define WORST_SHARE 0.4

#define NARROW_QUANTUM (1.0 / MWF_WEIGHT_ONE)
#define WIDE_QUANTUM (1.0 / (1 << 23))
#define COARSEST_QUANTUM (1.0 / 128)

typedef struct blended_point {
    point_weights *point;
    vec3d position;
    uint32_t heaviest;
    double *squared_sensitivities; /* per influence */
    bool has_duals;
} blended_point;

static point_weights *copy_weights(const bound_mesh *mesh, arena *memory) {
    point_weights *points =
        arena_copy(memory, mesh->weights, mesh->source->point_count, sizeof *points);
    for (uint32_t i = 0; i < mesh->source->point_count; i++)
        points[i].influences = arena_copy(memory, points[i].influences, points[i].influence_count,
                                          sizeof(scene_influence));
    return points;
}

/* Lists the points with several influences, and gives each of the others a weight of one. */
static blended_point *list_blended(const bound_model *bound, const position_grid *grid,
                                   point_weights **points, size_t *count, arena *scratch) {
    blended_point *list = NULL;
    for (uint32_t i = 0; i < bound->source->mesh_count; i++)
        for (uint32_t k = 0; k < bound->meshes[i].source->point_count; k++) {
            point_weights *point = &points[i][k];
            if (point->influence_count == 1) {
                point->influences[0].weight = 1;
                continue;
            }
            blended_point *entry = ARENA_PUSH(scratch, list, *count);
            *entry = (blended_point){point, grid->points[i][k].position, 0,
                                     ARENA_NEW(scratch, double, point->influence_count),
                                     bound->meshes[i].source->dual_quaternion_shares != NULL};
            for (uint32_t n = 1; n < point->influence_count; n++)
                if (point->influences[n].weight > point->influences[entry->heaviest].weight)
                    entry->heaviest = n;
        }
    return list;
}

static void measure_sensitivities(const bound_model *bound, const blended_point *list, size_t count,
                                  arena *scratch) {
    size_t query_count = 0;
    for (size_t i = 0; i < count; i++)
        query_count += list[i].point->influence_count - 1;
    sensitivity_query *queries = ARENA_NEW(scratch, sensitivity_query, query_count);
    sensitivity_query *next = queries;
    for (size_t i = 0; i < count; i++) {
        const point_weights *point = list[i].point;
        uint32_t anchor = point->influences[list[i].heaviest].binding;
        for (uint32_t k = 0; k < point->influence_count; k++)
            if (k != list[i].heaviest)
                *next++ = (sensitivity_query){list[i].position,
                                              {anchor, point->influences[k].binding},
                                              &list[i].squared_sensitivities[k]};
    }
    weight_sensitivity_measure(bound, queries, query_count);
}

static double round_weight(double tolerance, const blended_point *entry, uint32_t k,
                           const vec3d *pivots, double finest) {
    const point_weights *point = entry->point;
    const scene_influence *influence = &point->influences[k];
    /* The character may play clips that this bake has not seen, so allow each joint a sixth of a
     * turn at least. */
    double sensitivity = fmax(sqrt(entry->squared_sensitivities[k]),
                              vec3d_distance(entry->position, pivots[influence->binding]));
    double allowance = AIMED_SHARE * tolerance / (point->influence_count - 1);
    double quantum = COARSEST_QUANTUM / (point->influence_count > 8 ? 1024 : 1);
    quantum = fmax(quantum, finest);
    double rounded = round(influence->weight / quantum) * quantum;
    while (quantum > finest && fabs(rounded - influence->weight) * sensitivity > allowance) {
        quantum /= 2;
        rounded = round(influence->weight / quantum) * quantum;
    }
    return rounded;
}

static bool needs_wide_weights(double tolerance, const blended_point *list, size_t count,
                               const vec3d *pivots) {
    for (size_t i = 0; i < count; i++) {
        const point_weights *point = list[i].point;
        double moved = 0;
        for (uint32_t k = 0; k < point->influence_count; k++)
            moved += sqrt(list[i].squared_sensitivities[k]) *
                     fabs(round_weight(tolerance, &list[i], k, pivots, NARROW_QUANTUM) -
                          point->influences[k].weight);
        /* So many influences could round up to more than the heaviest has to give. */
        if (moved > WORST_SHARE * tolerance || point->influence_count > 128)
            return true;
    }
    return false;
}

/* Dual quaternions blend on the side of the heaviest joint, so rounding must leave it the heaviest.
 * With only two joints, either side gives the same. */
static void keep_heaviest(const blended_point *entry, double finest) {
    double *heaviest = &entry->point->influences[entry->heaviest].weight;
    for (uint32_t k = 0; k < entry->point->influence_count; k++) {
        double *other = &entry->point->influences[k].weight;
        if (other == heaviest || *other < *heaviest)
            continue;
        double moved = fmin((floor((*other - *heaviest) / 2 / finest) + 1) * finest, *other);
        *other -= moved;
        *heaviest += moved;
    }
}

static void round_point(double tolerance, const blended_point *entry, const vec3d *pivots,
                        double finest) {
    point_weights *point = entry->point;
    double left = 1;
    for (uint32_t k = 0; k < point->influence_count; k++)
        if (k != entry->heaviest) {
            point->influences[k].weight =
                fmin(round_weight(tolerance, entry, k, pivots, finest), left);
            left -= point->influences[k].weight;
        }
    point->influences[entry->heaviest].weight = left;
    if (entry->has_duals && point->influence_count > 2)
        keep_heaviest(entry, finest);
    uint32_t kept = 0;
    for (uint32_t k = 0; k < point->influence_count; k++)
        if (point->influences[k].weight > 0)
            point->influences[kept++] = point->influences[k];
    point->influence_count = kept;
}

rounded_weights mesh_round_weights(const bound_model *bound, const position_grid *grid,
                                   double tolerance, arena *memory) {
    point_weights **points = ARENA_NEW(memory, point_weights *, bound->source->mesh_count);
    for (uint32_t i = 0; i < bound->source->mesh_count; i++)
        points[i] = copy_weights(&bound->meshes[i], memory);
    arena scratch = arena_beside(memory);
    vec3d *pivots = ARENA_NEW(&scratch, vec3d, bound->binding_count);
    for (uint32_t i = 0; i < bound->binding_count; i++) {
        affine bind = AFFINE_IDENTITY;
        affine_invert(&bound->bindings[i].inverse_bind, &bind);
        pivots[i] = affine_column(&bind, 3);
    }
    size_t count = 0;
    blended_point *list = list_blended(bound, grid, points, &count, &scratch);
    measure_sensitivities(bound, list, count, &scratch);
    bool wide = needs_wide_weights(tolerance, list, count, pivots);
    for (size_t i = 0; i < count; i++)
        round_point(tolerance, &list[i], pivots, wide ? WIDE_QUANTUM : NARROW_QUANTUM);
    arena_free(&scratch);
    return (rounded_weights){wide, points};
}
