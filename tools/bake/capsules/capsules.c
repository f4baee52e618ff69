/* The surface is sampled evenly by area, so that a dense face counts for no more than a plain back.
 * Each sample goes to the node with the most weight there. Small patches, such as fingers and
 * eyelids, join the one above, and each that is left gets capsules. */
#include "tools/bake/capsules/capsules.h"

#include "tools/scene/lod/groups.h"

/* A hand gets about 200 of these. More cost the bake time, and fit no better. */
#define MOST_SAMPLES 8192u
#define SAMPLES_PER_TRIANGLE 8u
#define FEWEST_SAMPLES 512u
/* Of the character's diagonal. A smaller patch joins its parent's: a hand is not, a finger is. */
#define SMALL_SHARE 0.06
/* Of the same. A capsule that is nearer than this to its skin, on average, is not split. */
#define ALLOWANCE_SHARE 0.005

typedef struct patch {
    uint32_t count;
    surface_sample *samples; /* in the scene's space, until they are fitted */
    box bounds;
    bool is_spring;
    bool swings;
    bool travels; /* a clip carries it away from its parent */
} patch;

typedef struct survey {
    const rig *skeleton;
    arena scratch;
    scene_pose rest;
    vec3d **points;       /* per mesh of the full detail, skinned; NULL for others */
    double *node_weights; /* all 0 between uses */
    patch *patches;       /* per node */
    box bounds;
} survey;

static double triangle_area(const vec3d *points, const uint32_t corners[3]) {
    return vec3d_length(vec3d_cross(vec3d_subtract(points[corners[1]], points[corners[0]]),
                                    vec3d_subtract(points[corners[2]], points[corners[0]]))) /
           2;
}

static uint32_t find_heaviest_node(survey *work, const scene_mesh *mesh, const uint32_t corners[3],
                                   const double shares[3]) {
    uint32_t heaviest = SCENE_NONE;
    for (int pass = 0; pass < 2; pass++)
        for (int k = 0; k < 3; k++)
            for (uint32_t i = mesh->first_influence[corners[k]];
                 i < mesh->first_influence[corners[k] + 1]; i++) {
                uint32_t node = mesh->bindings[mesh->influences[i].binding].node;
                double *weight = &work->node_weights[node];
                *weight = pass ? 0 : *weight + shares[k] * mesh->influences[i].weight;
                if (!pass && work->skeleton->node_joints[node] != SCENE_NONE &&
                    (heaviest == SCENE_NONE || *weight > work->node_weights[heaviest]))
                    heaviest = node;
            }
    return heaviest;
}

static void add_sample(survey *work, patch *to, surface_sample sample) {
    *ARENA_PUSH(&work->scratch, to->samples, to->count) = sample;
    box_include(&to->bounds, sample.position);
}

/* Steps of the plastic number's powers spread any run of samples evenly over a triangle. */
static void sample_triangle(survey *work, uint32_t mesh, const uint32_t corners[3],
                            uint32_t number) {
    double u = fmod(number * 0.7548776662466927, 1);
    double v = fmod(number * 0.5698402909980532, 1);
    double shares[] = {fabs(1 - u - v), u + v > 1 ? 1 - u : u, u + v > 1 ? 1 - v : v};
    surface_sample sample = {.mesh = mesh};
    for (int k = 0; k < 3; k++)
        sample.position =
            vec3d_add_scaled(sample.position, work->points[mesh][corners[k]], shares[k]);
    uint32_t node = find_heaviest_node(work, &work->rest.source->meshes[mesh], corners, shares);
    box_include(&work->bounds, sample.position);
    if (node != SCENE_NONE)
        add_sample(work, &work->patches[node], sample);
}

static void sample_surface(survey *work) {
    const scene *source = work->rest.source;
    double area = 0;
    double wanted = 0;
    for (uint32_t m = 0; m < source->mesh_count; m++) {
        const scene_mesh *mesh = &source->meshes[m];
        if (!scene_mesh_is_in_lod(mesh, 0))
            continue;
        work->points[m] = ARENA_NEW(&work->scratch, vec3d, mesh->point_count);
        scene_skin_points(&work->rest, mesh, work->points[m]);
        for (size_t i = 0; i < mesh->triangle_count; i++)
            area += triangle_area(work->points[m], &mesh->corner_points[3 * i]);
        wanted += (double)SAMPLES_PER_TRIANGLE * mesh->triangle_count;
    }
    double spacing = area / fmin(fmax(wanted, FEWEST_SAMPLES), MOST_SAMPLES);
    double passed = 0;
    uint32_t count = 0;
    for (uint32_t m = 0; isnormal(spacing) && m < source->mesh_count; m++)
        for (size_t i = 0; work->points[m] && i < source->meshes[m].triangle_count; i++) {
            const uint32_t *corners = &source->meshes[m].corner_points[3 * i];
            passed += triangle_area(work->points[m], corners);
            while ((count + 0.5) * spacing < passed)
                sample_triangle(work, m, corners, ++count);
        }
}

static void note_motion(survey *work, double small_size) {
    const scene *source = work->rest.source;
    for (uint32_t i = 0; i < source->springs.count; i++)
        work->patches[source->springs.items[i].node].is_spring = true;
    for (uint32_t i = 0; i < source->node_count; i++) {
        uint32_t parent = source->nodes[i].parent;
        work->patches[i].swings =
            work->patches[i].is_spring || (parent != SCENE_NONE && work->patches[parent].swings);
    }
    for (uint32_t c = 0; c < source->clip_count; c++)
        for (uint32_t t = 0; t < source->clips[c].track_count; t++) {
            const scene_track *track = &source->clips[c].tracks[t];
            const scene_node *node = &source->nodes[track->node];
            for (uint32_t i = 0; node->parent != SCENE_NONE && i < track->sample_count; i++) {
                vec3d move = vec3d_subtract(track->samples[i].translation, node->rest.translation);
                move = affine_direction(&work->rest.worlds[node->parent], move);
                work->patches[track->node].travels |= vec3d_length(move) > small_size / 2;
            }
        }
}

static double gap_between(const box *a, const box *b) {
    vec3d gap;
    for (int axis = 0; axis < 3; axis++)
        gap.at[axis] =
            fmax(fmax(a->min.at[axis] - b->max.at[axis], b->min.at[axis] - a->max.at[axis]), 0);
    return vec3d_length(gap);
}

/* The nearest patch above that it stays beside, or NULL. */
static patch *find_host(const survey *work, uint32_t node, double small_size) {
    const patch *guest = &work->patches[node];
    while (!work->patches[node].travels) {
        node = work->rest.source->nodes[node].parent;
        if (node == SCENE_NONE || work->patches[node].swings != guest->swings)
            break;
        patch *host = &work->patches[node];
        if (host->count)
            return gap_between(&host->bounds, &guest->bounds) < small_size ? host : NULL;
    }
    return NULL;
}

static void join_small_patches(survey *work, double small_size) {
    for (uint32_t node = work->rest.source->node_count; node-- > 0;) {
        patch *guest = &work->patches[node];
        if (!guest->count || box_diagonal(&guest->bounds) >= small_size)
            continue;
        patch *host = find_host(work, node, small_size);
        for (; host && guest->count; guest->count--)
            add_sample(work, host, guest->samples[guest->count - 1]);
    }
}

static void fit_patch(const survey *work, uint32_t node, const uint32_t *mesh_numbers,
                      body_capsules *result, arena *memory) {
    const patch *skin = &work->patches[node];
    const affine *world = &work->rest.worlds[node];
    affine inwards;
    if (!skin->count || !affine_invert(world, &inwards))
        return;
    for (uint32_t i = 0; i < skin->count; i++)
        skin->samples[i].position = affine_point(&inwards, skin->samples[i].position);
    double allowance = ALLOWANCE_SHARE * box_diagonal(&work->bounds) / affine_stretch(world);
    fitted_piece pieces[FIT_MAX_PIECES];
    uint32_t count = fit_capsules(skin->samples, skin->count, allowance, pieces);
    for (const fitted_piece *piece = pieces; piece < pieces + count; piece++) {
        body_capsule fitted = {node, mesh_numbers[piece->samples[0].mesh], skin->swings,
                               piece->shape};
        for (uint32_t i = 1; i < piece->count; i++)
            if (piece->samples[i].mesh != piece->samples[0].mesh)
                fitted.mesh = SCENE_NONE;
        if (piece->count > 2)
            *ARENA_PUSH(memory, result->items, result->count) = fitted;
    }
}

body_capsules capsules_fit(const rig *skeleton, arena *memory) {
    const scene *source = skeleton->source;
    survey work = {.skeleton = skeleton, .scratch = arena_beside(memory), .bounds = BOX_EMPTY};
    work.rest = scene_pose_create(source, &work.scratch);
    work.points = ARENA_NEW(&work.scratch, vec3d *, source->mesh_count);
    work.node_weights = ARENA_NEW(&work.scratch, double, source->node_count);
    work.patches = ARENA_NEW(&work.scratch, patch, source->node_count);
    for (uint32_t i = 0; i < source->node_count; i++)
        work.patches[i].bounds = BOX_EMPTY;
    sample_surface(&work);
    double small_size = SMALL_SHARE * box_diagonal(&work.bounds);
    note_motion(&work, small_size);
    join_small_patches(&work, small_size);
    uint32_t mesh_count;
    const uint32_t *mesh_numbers = scene_number_meshes(source, &mesh_count, &work.scratch);
    body_capsules result = {0};
    for (uint32_t i = 0; i < source->node_count; i++)
        fit_patch(&work, i, mesh_numbers, &result, memory);
    arena_free(&work.scratch);
    return result;
}
