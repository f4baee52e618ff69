/* A collapse moves one place onto a neighbour, so a LOD's vertices keep their weights and morphs.
 * Its cost is measured, not estimated. Each triangle lists the removed places that it stands for,
 * and the cost is the farthest that any of those gets from the new triangles in any pose. That is
 * how a straight arm keeps its elbow.
 *
 * Distance alone would let a strap shrink to a thread, a fold turn inside out or a texture's border
 * wander, so those have costs too, and the largest counts. */
#include "tools/bake/lod/collapse.h"

#include "tools/bake/lod/surface_tree.h"

#include <string.h>

/* Raising one of these spares what it guards, and leaves the LOD a larger error. */
#define AREA_SHARE 0.25 /* of the root of the area that is lost or gained */
#define SEAM_SHARE 0.5  /* of how far a seam or an open border moves */
#define FLIP_SHARE 1.0  /* of the edge, if a triangle turns over */
#define EDGE_SHARE 0.02 /* of any edge, which keeps the triangles of a flat part even */
#define FLIP_COSINE 0.2
#define BRIDGING_STRIDE 4u /* hollows are sought in one pose of this many */
#define MAX_TARGETS 12u    /* tried for one place */
/* A small loose part may go altogether, if one of this many triangles on either side of it in the
 * mesh can stand for it. */
#define HOST_RANGE 256u

typedef struct patch_triangle {
    uint32_t index;
    uint32_t places[3];
} patch_triangle;

collapser collapser_create(working_mesh *mesh, arena *memory) {
    return (collapser){.mesh = mesh,
                       .removed = ARENA_NEW(memory, uint32_t, mesh->place_count),
                       .patch = ARENA_NEW(memory, patch_triangle, mesh->triangle_count),
                       .seam_ends = ARENA_NEW(memory, uint32_t, mesh->place_count),
                       .edge_corners = ARENA_NEW(memory, uint32_t, mesh->place_count)};
}

static uint32_t place_after(const working_mesh *mesh, uint32_t corner, uint32_t steps) {
    return mesh->corners[corner_after(corner, steps)].place;
}

/* An edge is no seam if another triangle has it the other way round, with the same texture. */
static void find_seams(collapser *work, uint32_t from) {
    const working_mesh *mesh = work->mesh;
    work->seam_count = 0;
    EACH_CORNER_AT(corner, mesh, from) {
        work->edge_corners[place_after(mesh, corner, 1)] = SCENE_NONE;
        work->edge_corners[place_after(mesh, corner, 2)] = SCENE_NONE;
    }
    for (uint32_t steps = 1; steps <= 2; steps++)
        EACH_CORNER_AT(corner, mesh, from) {
            uint32_t *other = &work->edge_corners[place_after(mesh, corner, steps)];
            bool is_met =
                steps == 2 && *other != SCENE_NONE && working_textures_match(mesh, corner, *other);
            *other = is_met ? SCENE_NONE : corner;
        }
    for (uint32_t steps = 1; steps <= 2; steps++)
        EACH_CORNER_AT(corner, mesh, from) {
            uint32_t end = place_after(mesh, corner, steps);
            if (work->edge_corners[end] != SCENE_NONE)
                work->seam_ends[work->seam_count++] = end;
            work->edge_corners[end] = SCENE_NONE;
        }
}

/* The farther of the old corner from the new seams, and the new corner from the old seams. */
static double seam_shift(const collapser *work, uint32_t from, uint32_t to) {
    vec3d start = working_position(work->mesh, from, 0);
    vec3d end = working_position(work->mesh, to, 0);
    double left = 0;
    double reached = work->seam_count ? HUGE_VAL : 0;
    for (uint32_t i = 0; i < work->seam_count; i++) {
        vec3d other = working_position(work->mesh, work->seam_ends[i], 0);
        reached = fmin(reached, squared_distance_to_edge(end, start, other));
        if (work->seam_ends[i] != to)
            left = fmax(left, squared_distance_to_edge(start, end, other));
    }
    return sqrt(fmax(left, reached));
}

static double shape_cost(const collapser *work, uint32_t from, uint32_t to) {
    const working_mesh *mesh = work->mesh;
    vec3d end = working_position(mesh, to, 0);
    double growth = 0;
    bool flips = false;
    EACH_CORNER_AT(corner, mesh, from) {
        vec3d before = working_facing(mesh, corner / 3);
        growth -= vec3d_length(before) / 2;
        uint32_t others[] = {place_after(mesh, corner, 1), place_after(mesh, corner, 2)};
        if (others[0] == to || others[1] == to)
            continue;
        if (working_find_point(mesh, to, mesh->triangles[corner / 3].mesh) == SCENE_NONE)
            return HUGE_VAL;
        vec3d after = vec3d_cross(vec3d_subtract(working_position(mesh, others[0], 0), end),
                                  vec3d_subtract(working_position(mesh, others[1], 0), end));
        growth += vec3d_length(after) / 2;
        flips |=
            vec3d_length(before) > 0 &&
            vec3d_dot(before, after) <= FLIP_COSINE * vec3d_length(before) * vec3d_length(after);
    }
    double length = vec3d_distance(working_position(mesh, from, 0), end);
    return fmax(fmax(AREA_SHARE * sqrt(fabs(growth)), SEAM_SHARE * seam_shift(work, from, to)),
                (flips ? FLIP_SHARE : EDGE_SHARE) * length);
}

static void list_removed(collapser *work, uint32_t from) {
    const working_mesh *mesh = work->mesh;
    work->removed[0] = from;
    work->removed_count = 1;
    EACH_CORNER_AT(corner, mesh, from) {
        for (uint32_t place = mesh->triangles[corner / 3].first_removed; place != SCENE_NONE;
             place = mesh->places[place].next_removed)
            work->removed[work->removed_count++] = place;
    }
}

static patch_triangle triangle_at(const working_mesh *mesh, uint32_t corner, uint32_t place) {
    return (patch_triangle){corner / 3,
                            {place, place_after(mesh, corner, 1), place_after(mesh, corner, 2)}};
}

static double squared_gap(const working_mesh *mesh, vec3d point, const patch_triangle *triangle,
                          uint32_t pose) {
    return squared_distance_to_triangle(
        point, (const vec3d[]){working_position(mesh, triangle->places[0], pose),
                               working_position(mesh, triangle->places[1], pose),
                               working_position(mesh, triangle->places[2], pose)});
}

/* The host must follow the same joint, since some clip may carry a part with its own far away. */
static void find_host(collapser *work, uint32_t from) {
    const working_mesh *mesh = work->mesh;
    uint32_t own = mesh->places[from].first_corner / 3;
    double nearest = HUGE_VAL;
    for (uint32_t i = own > HOST_RANGE ? own - HOST_RANGE : 0;
         i < mesh->triangle_count && i <= own + HOST_RANGE; i++) {
        uint32_t first = mesh->corners[3 * i].place;
        if (mesh->triangles[i].is_removed || mesh->triangles[i].mesh != mesh->triangles[own].mesh ||
            mesh->places[first].heaviest_binding != mesh->places[from].heaviest_binding ||
            working_find_corner(mesh, i, from) != SCENE_NONE)
            continue;
        patch_triangle host = triangle_at(mesh, 3 * i, first);
        double gap = squared_gap(mesh, working_position(mesh, from, 0), &host, 0);
        if (gap < nearest) {
            nearest = gap;
            work->patch[0] = host;
            work->patch_count = 1;
        }
    }
}

static void list_patch(collapser *work, uint32_t from, uint32_t to) {
    const working_mesh *mesh = work->mesh;
    work->patch_count = 0;
    EACH_CORNER_AT(corner, mesh, from) {
        if (working_find_corner(mesh, corner / 3, to) == SCENE_NONE)
            work->patch[work->patch_count++] = triangle_at(mesh, corner, to);
    }
    work->moved_count = work->patch_count;
    EACH_CORNER_AT(corner, mesh, to) {
        if (working_find_corner(mesh, corner / 3, from) == SCENE_NONE)
            work->patch[work->patch_count++] = triangle_at(mesh, corner, to);
    }
    if (!work->patch_count)
        find_host(work, from);
}

/* As surface_tree_measure, on the patch. */
static double measure_patch(const collapser *work, uint32_t place, uint32_t pose, double enough,
                            uint32_t *hint) {
    vec3d point = working_position(work->mesh, place, pose);
    double nearest = HUGE_VAL;
    for (uint32_t tried = 0, i = *hint; tried < work->patch_count && nearest > enough; tried++) {
        double gap = squared_gap(work->mesh, point, &work->patch[i], pose);
        if (gap < nearest) {
            nearest = gap;
            *hint = i;
        }
        i = i + 1 < work->patch_count ? i + 1 : 0;
    }
    return nearest;
}

/* At least `cost`, over the first `pose_count` poses. It stops once that is past `to_beat`. */
static double distance_cost(const collapser *work, uint32_t pose_count, double cost,
                            double to_beat) {
    double farthest = cost * cost;
    uint32_t hint = 0;
    for (uint32_t i = 0; i < work->removed_count; i++)
        for (uint32_t pose = 0; pose < pose_count; pose++) {
            double gap = measure_patch(work, work->removed[i], pose, farthest, &hint);
            farthest = gap > farthest ? gap : farthest;
            if (farthest >= to_beat * to_beat)
                return HUGE_VAL;
        }
    return sqrt(farthest);
}

/* How far the middle of a new triangle is from the old ones, as when it spans a hollow. */
static double bridging_cost(const collapser *work, uint32_t from, uint32_t pose_count,
                            double cost) {
    const working_mesh *mesh = work->mesh;
    double farthest = cost * cost;
    for (uint32_t i = 0; i < work->moved_count; i++)
        for (uint32_t pose = 0; pose < pose_count; pose += BRIDGING_STRIDE) {
            const patch_triangle *moved = &work->patch[i];
            vec3d center = {{0, 0, 0}};
            for (int k = 0; k < 3; k++)
                center = vec3d_add_scaled(center, working_position(mesh, moved->places[k], pose),
                                          1.0 / 3);
            patch_triangle old = {moved->index, {from, moved->places[1], moved->places[2]}};
            double nearest = squared_gap(mesh, center, &old, pose);
            for (uint32_t corner = mesh->places[from].first_corner;
                 corner != SCENE_NONE && nearest > farthest; corner = mesh->corners[corner].next) {
                old = triangle_at(mesh, corner, from);
                nearest = fmin(nearest, squared_gap(mesh, center, &old, pose));
            }
            farthest = nearest > farthest ? nearest : farthest;
        }
    return sqrt(farthest);
}

static bool moves_like(const working_mesh *mesh, uint32_t place, uint32_t other) {
    return mesh->places[place].is_rigid &&
           mesh->places[place].heaviest_binding == mesh->places[other].heaviest_binding;
}

/* If one joint carries all that is to be measured, every pose gives the same answer. */
static bool is_rigid(const collapser *work, uint32_t from) {
    for (uint32_t i = 0; i < work->removed_count; i++)
        if (!moves_like(work->mesh, work->removed[i], from))
            return false;
    for (uint32_t i = 0; i < 3 * work->patch_count; i++)
        if (!moves_like(work->mesh, work->patch[i / 3].places[i % 3], from))
            return false;
    return true;
}

/* Raises the cost of `target` to what it is, or to anything from `to_beat` up. */
static void measure_target(collapser *work, collapse *target, bool is_rough, double to_beat) {
    list_patch(work, target->from, target->to);
    bool needs_poses = !is_rigid(work, target->from);
    uint32_t pose_count = needs_poses && !is_rough ? work->mesh->pose_count : 1;
    target->is_rough = needs_poses && is_rough;
    target->cost = distance_cost(work, pose_count, target->cost, to_beat);
    if (target->cost < to_beat)
        target->cost = bridging_cost(work, target->from, pose_count, target->cost);
}

static void sort_targets(collapse *targets, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t k = i; k > 0 && targets[k - 1].cost > targets[k].cost; k--) {
            collapse cheaper = targets[k];
            targets[k] = targets[k - 1];
            targets[k - 1] = cheaper;
        }
}

/* The place's neighbours, each with the cost of its shape. */
static uint32_t list_targets(const collapser *work, uint32_t from, collapse *targets) {
    uint32_t count = 0;
    for (uint32_t steps = 1; steps <= 2; steps++)
        EACH_CORNER_AT(corner, work->mesh, from) {
            uint32_t to = place_after(work->mesh, corner, steps);
            uint32_t i = 0;
            while (i < count && targets[i].to != to)
                i++;
            if (i == count && count < MAX_TARGETS)
                targets[count++] = (collapse){from, to, shape_cost(work, from, to), true};
        }
    return count;
}

collapse collapse_choose(collapser *work, uint32_t from, bool is_rough) {
    find_seams(work, from);
    list_removed(work, from);
    collapse targets[MAX_TARGETS];
    uint32_t count = list_targets(work, from, targets);
    /* Posing is dear, so the likeliest target goes first and the rest can stop early. */
    for (uint32_t i = 0; !is_rough && i < count; i++)
        measure_target(work, &targets[i], true, HUGE_VAL);
    sort_targets(targets, count);
    collapse best = {from, from, HUGE_VAL, false};
    for (uint32_t i = 0; i < count && targets[i].cost < best.cost; i++) {
        measure_target(work, &targets[i], is_rough, best.cost);
        best = targets[i].cost < best.cost ? targets[i] : best;
    }
    return best;
}

bool collapse_apply(collapser *work, collapse chosen) {
    working_mesh *mesh = work->mesh;
    list_removed(work, chosen.from);
    list_patch(work, chosen.from, chosen.to);
    if (!work->patch_count || shape_cost(work, chosen.from, chosen.to) == HUGE_VAL)
        return false;
    EACH_CORNER_AT(corner, mesh, chosen.from) {
        mesh->triangles[corner / 3].first_removed = SCENE_NONE;
    }
    for (uint32_t i = 0; i < work->removed_count; i++) {
        uint32_t nearest = 0;
        measure_patch(work, work->removed[i], 0, 0, &nearest);
        working_triangle *triangle = &mesh->triangles[work->patch[nearest].index];
        mesh->places[work->removed[i]].next_removed = triangle->first_removed;
        triangle->first_removed = work->removed[i];
    }
    working_mesh_collapse(mesh, chosen.from, chosen.to);
    return true;
}
