#include "tools/scene/tidy/maps.h"

#include <float.h>
#include <string.h>

/* Below this, a transform's rows are too near parallel for its inverse to keep any precision. */
#define LEAST_SINE 1e-6

typedef struct uv_transform {
    double rows[2][3];
} uv_transform;

static const uv_transform IDENTITY = {{{1, 0, 0}, {0, 1, 0}}};

/* What the meshes do with one material. */
typedef struct material_usage {
    const scene_mesh *last_mesh; /* that was seen to use it; NULL if none does */
    uint32_t most_uv_sets;       /* of those meshes */
    bool has_colors;
    bool has_paint; /* some corner of colour set 0 is not black */
    uv_transform folded[SCENE_MAX_UV_SETS];
} material_usage;

static uv_transform transform_of(const scene_map_use *use) {
    uv_transform result;
    memcpy(result.rows, use->transform, sizeof result.rows);
    return result;
}

static bool are_equal(const uv_transform *a, const uv_transform *b) {
    for (int i = 0; i < 6; i++)
        if (a->rows[i / 3][i % 3] != b->rows[i / 3][i % 3])
            return false;
    return true;
}

static double determinant(const uv_transform *m) {
    return m->rows[0][0] * m->rows[1][1] - m->rows[0][1] * m->rows[1][0];
}

static bool is_invertible(const uv_transform *m) {
    return fabs(determinant(m)) >
           LEAST_SINE * hypot(m->rows[0][0], m->rows[0][1]) * hypot(m->rows[1][0], m->rows[1][1]);
}

/* What, applied after `first`, gives `whole`. */
static uv_transform remainder_after(const uv_transform *first, const uv_transform *whole) {
    if (are_equal(first, whole))
        return IDENTITY;
    const double(*m)[3] = first->rows;
    uv_transform rest;
    for (int i = 0; i < 2; i++) {
        const double *row = whole->rows[i];
        double *to = rest.rows[i];
        to[0] = (row[0] * m[1][1] - row[1] * m[1][0]) / determinant(first);
        to[1] = (row[1] * m[0][0] - row[0] * m[0][1]) / determinant(first);
        to[2] = row[2] - to[0] * m[0][2] - to[1] * m[1][2];
    }
    return rest;
}

static bool reads_set(const scene_material *material, int map, uint32_t set) {
    return material->textures[map] != SCENE_NONE && material->uses[map].uv_set == set;
}

/* Takes the first map's transform out of every map on the set, and gives it. One that flattens the
 * UVs is left in place if another map needs them. */
static uv_transform take_transform(scene_material *material, uint32_t set) {
    int first = 0;
    while (first < SCENE_MAP_COUNT && !reads_set(material, first, set))
        first++;
    if (first == SCENE_MAP_COUNT)
        return IDENTITY;
    uv_transform taken = transform_of(&material->uses[first]);
    for (int map = first; map < SCENE_MAP_COUNT; map++) {
        uv_transform own = transform_of(&material->uses[map]);
        if (reads_set(material, map, set) && !are_equal(&own, &taken) && !is_invertible(&taken))
            return IDENTITY;
    }
    for (int map = first; map < SCENE_MAP_COUNT; map++) {
        if (!reads_set(material, map, set))
            continue;
        uv_transform own = transform_of(&material->uses[map]);
        uv_transform rest = remainder_after(&taken, &own);
        memcpy(material->uses[map].transform, rest.rows, sizeof rest.rows);
    }
    return taken;
}

/* Instances may share their arrays, so changed UVs go in a copy. */
static void transform_uvs(scene_mesh *mesh, uint32_t set, const material_usage *usages,
                          arena *memory) {
    size_t corner_count = (size_t)mesh->triangle_count * 3;
    float(*old)[2] = mesh->uvs[set];
    for (size_t corner = 0; mesh->triangle_materials && corner < corner_count; corner++) {
        uint32_t material = mesh->triangle_materials[corner / 3];
        if (material == SCENE_NONE || are_equal(&usages[material].folded[set], &IDENTITY))
            continue;
        if (mesh->uvs[set] == old)
            mesh->uvs[set] = arena_copy(memory, old, corner_count, sizeof *old);
        for (int axis = 0; axis < 2; axis++) {
            const double *row = usages[material].folded[set].rows[axis];
            mesh->uvs[set][corner][axis] =
                (float)(row[0] * old[corner][0] + row[1] * old[corner][1] + row[2]);
        }
    }
}

void maps_warn_of_missing_set(const char *material, uint32_t set, const char *mesh, report *log) {
    arena scratch = arena_beside(&log->memory);
    const char *start =
        arena_format(&scratch, "material '%s' has a map on UV set %u, which mesh ", material, set);
    if (!report_find(log, REPORT_WARNING, start))
        report_warn(log, "%s'%s' lacks, so %s; export the mesh with those UVs", start, mesh,
                    set ? "set 0 stands in" : "one texel of it covers the mesh");
    arena_free(&scratch);
}

static void note_usage(const scene *source, const scene_mesh *mesh, material_usage *usages,
                       report *log) {
    for (size_t i = 0; mesh->triangle_materials && i < mesh->triangle_count; i++) {
        if (mesh->triangle_materials[i] == SCENE_NONE)
            continue;
        const scene_material *material = &source->materials[mesh->triangle_materials[i]];
        material_usage *usage = &usages[mesh->triangle_materials[i]];
        for (size_t k = 0; mesh->color_set_count && k < 3; k++) {
            const float *color = mesh->colors[0][i * 3 + k];
            usage->has_paint |= fmaxf(color[0], fmaxf(color[1], color[2])) > 0;
        }
        if (usage->last_mesh == mesh)
            continue;
        usage->last_mesh = mesh;
        usage->has_colors |= mesh->color_set_count > 0;
        if (mesh->uv_set_count > usage->most_uv_sets)
            usage->most_uv_sets = mesh->uv_set_count;
        for (int map = 0; map < SCENE_MAP_COUNT; map++)
            if (material->textures[map] != SCENE_NONE &&
                material->uses[map].uv_set >= mesh->uv_set_count)
                maps_warn_of_missing_set(material->name,
                                         mesh->uv_set_count ? material->uses[map].uv_set : 0,
                                         mesh->name, log);
    }
}

/* Where another mesh has the set that a shared material reads, this one gets its set 0 there.
 * It is a copy, since later passes change each set in place. */
static void add_missing_sets(scene *source, scene_mesh *mesh) {
    uint32_t count = mesh->triangle_materials && mesh->uv_set_count ? mesh->triangle_count : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (mesh->triangle_materials[i] == SCENE_NONE)
            continue;
        const scene_material *material = &source->materials[mesh->triangle_materials[i]];
        for (int map = 0; map < SCENE_MAP_COUNT; map++)
            while (material->textures[map] != SCENE_NONE &&
                   mesh->uv_set_count <= material->uses[map].uv_set)
                mesh->uvs[mesh->uv_set_count++] =
                    arena_copy(&source->memory, mesh->uvs[0], (size_t)count * 3, sizeof(float[2]));
    }
}

static void fit_material(scene_material *material, material_usage *usage) {
    for (int map = 0; map < SCENE_MAP_COUNT; map++)
        if (material->uses[map].uv_set >= usage->most_uv_sets)
            material->uses[map].uv_set = 0;
    for (uint32_t set = 0; set < SCENE_MAX_UV_SETS; set++)
        usage->folded[set] = set < usage->most_uv_sets ? take_transform(material, set) : IDENTITY;
    /* Authoring tools make a colour set black, and export it whether or not it was painted. */
    if (material->vertex_colors == SCENE_VERTEX_COLORS_RGB && usage->has_colors &&
        !usage->has_paint && material->textures[SCENE_MAP_BASE_COLOR] != SCENE_NONE)
        material->vertex_colors = SCENE_VERTEX_COLORS_UNUSED;
}

/* False if `values` had to become `usual`. */
static bool keep_if_sound(double *values, const double *usual, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(fabs(values[i]) <= FLT_MAX)) {
            memcpy(values, usual, count * sizeof *values);
            return false;
        }
    return true;
}

static void reset_bad_numbers(scene_material *material, bool is_drawn, report *log) {
    const scene_material usual = scene_material_create("");
    const char *part = NULL;
    bool has_factors = keep_if_sound(&material->metalness, &usual.metalness, 1);
    has_factors &= keep_if_sound(&material->roughness, &usual.roughness, 1);
    has_factors &= keep_if_sound(&material->normal_scale, &usual.normal_scale, 1);
    has_factors &= keep_if_sound(&material->occlusion_strength, &usual.occlusion_strength, 1);
    if (!has_factors)
        part = "factors";
    if (!keep_if_sound(material->emissive, usual.emissive, 3))
        part = "emissive colour";
    for (int map = 0; map < SCENE_MAP_COUNT; map++)
        for (int row = 0; row < 2; row++)
            if (!keep_if_sound(material->uses[map].transform[row], IDENTITY.rows[row], 3))
                part = "texture transforms";
    if (part && is_drawn)
        report_warn(log,
                    "material '%s' has NaN, infinity or a huge number in its %s, so a plain "
                    "material's value is used; correct it in the authoring tool",
                    material->name, part);
}

void maps_tidy(scene *source, report *log) {
    arena scratch = arena_beside(&source->memory);
    material_usage *usages = ARENA_NEW(&scratch, material_usage, source->material_count);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        note_usage(source, &source->meshes[i], usages, log);
    for (uint32_t i = 0; i < source->material_count; i++) {
        reset_bad_numbers(&source->materials[i], usages[i].last_mesh != NULL, log);
        if (usages[i].last_mesh)
            fit_material(&source->materials[i], &usages[i]);
    }
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        scene_mesh *mesh = &source->meshes[i];
        add_missing_sets(source, mesh);
        for (uint32_t set = 0; set < mesh->uv_set_count; set++)
            transform_uvs(mesh, set, usages, &source->memory);
    }
    arena_free(&scratch);
}
