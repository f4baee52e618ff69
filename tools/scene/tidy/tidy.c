#include "tools/scene/tidy/tidy.h"

#include "tools/scene/names.h"
#include "tools/scene/surface.h"
#include "tools/scene/tidy/maps.h"
#include "tools/scene/tidy/shapes.h"

#include <string.h>

/* Builds a mesh's new influences and bindings, point by point. */
typedef struct skin_builder {
    const scene_mesh *old;
    uint32_t *new_bindings; /* for each old one, then for the mesh's node; SCENE_NONE: unused yet */
    uint32_t *last_slots;   /* likewise: one past the influence that used it last */
    uint32_t binding_count;
    scene_binding *bindings;
    uint32_t influence_count;
    scene_influence *influences;
    uint32_t unweighted_count; /* points that have no weights */
    uint32_t nan_count;        /* points that have one of NaN or infinity */
} skin_builder;

static void add_weight(skin_builder *skin, uint32_t point_start, uint32_t binding, double weight) {
    const scene_mesh *old = skin->old;
    if (skin->new_bindings[binding] == SCENE_NONE) {
        skin->new_bindings[binding] = skin->binding_count;
        skin->bindings[skin->binding_count++] =
            binding < old->binding_count ? old->bindings[binding]
                                         : (scene_binding){old->node, old->geometry_to_node};
    }
    if (skin->last_slots[binding] <= point_start) {
        skin->influences[skin->influence_count++].binding = skin->new_bindings[binding];
        skin->last_slots[binding] = skin->influence_count;
    }
    skin->influences[skin->last_slots[binding] - 1].weight += weight;
}

static void add_point(skin_builder *skin, uint32_t point) {
    const scene_mesh *old = skin->old;
    uint32_t first = old->first_influence ? old->first_influence[point] : 0;
    uint32_t end = old->first_influence ? old->first_influence[point + 1] : 0;
    uint32_t start = skin->influence_count;
    double total = 0;
    for (uint32_t i = first; i < end; i++)
        total += isfinite(old->influences[i].weight) ? fmax(old->influences[i].weight, 0) : NAN;
    for (uint32_t i = first; total > 0 && i < end; i++)
        if (old->influences[i].weight / total > 0)
            add_weight(skin, start, old->influences[i].binding, old->influences[i].weight / total);
    if (!(total > 0))
        add_weight(skin, start, old->binding_count, 1);
    skin->unweighted_count += total == 0;
    skin->nan_count += isnan(total) != 0;
}

static void tidy_skin(scene_mesh *mesh, arena *memory, arena *scratch, report *log) {
    size_t old_count = mesh->first_influence ? mesh->first_influence[mesh->point_count] : 0;
    size_t slot_count = (size_t)mesh->binding_count + 1;
    skin_builder skin = {.old = mesh,
                         .new_bindings = ARENA_NEW(scratch, uint32_t, slot_count),
                         .last_slots = ARENA_NEW(scratch, uint32_t, slot_count),
                         .bindings = ARENA_NEW(memory, scene_binding, slot_count),
                         .influences =
                             ARENA_NEW(scratch, scene_influence, old_count + mesh->point_count)};
    memset(skin.new_bindings, 0xff, slot_count * sizeof(uint32_t));
    uint32_t *first_influence = ARENA_NEW(memory, uint32_t, (size_t)mesh->point_count + 1);
    for (uint32_t point = 0; point < mesh->point_count; point++) {
        add_point(&skin, point);
        first_influence[point + 1] = skin.influence_count;
    }
    if (skin.unweighted_count && skin.unweighted_count < mesh->point_count)
        report_note(log, "%u vertices of mesh '%s' have no weights, so they follow its node",
                    skin.unweighted_count, mesh->name);
    if (skin.nan_count)
        report_warn(log,
                    "%u vertices of mesh '%s' have NaN or infinite weights, so they are taken as "
                    "unweighted and follow its node; paint their weights again",
                    skin.nan_count, mesh->name);
    mesh->first_influence = first_influence;
    mesh->influences =
        arena_copy(memory, skin.influences, skin.influence_count, sizeof *skin.influences);
    mesh->binding_count = skin.binding_count;
    mesh->bindings = skin.bindings;
}

static void tidy_meshes(scene *source, report *log) {
    scene_mesh *found = source->meshes;
    uint32_t found_count = source->mesh_count;
    source->meshes = NULL;
    source->mesh_count = 0;
    for (uint32_t i = 0; i < found_count; i++) {
        scene_mesh *mesh = &found[i];
        if (!mesh->triangle_count) {
            report_note(log, "dropped mesh '%s', which has no triangles", mesh->name);
            continue;
        }
        arena scratch = arena_beside(&source->memory);
        tidy_skin(mesh, &source->memory, &scratch, log);
        const bool *is_faceted = surface_tidy_normals(mesh, &source->memory, &scratch);
        surface_tidy_tangents(mesh, source->materials, &source->memory, &scratch);
        shapes_tidy(mesh, is_faceted, &source->memory, &scratch, log);
        arena_free(&scratch);
        *ARENA_PUSH(&source->memory, source->meshes, source->mesh_count) = *mesh;
    }
}

static void tidy_rotations(scene *source) {
    for (uint32_t i = 0; i < source->node_count; i++)
        source->nodes[i].rest.rotation = quatd_normalize(source->nodes[i].rest.rotation);
    for (uint32_t c = 0; c < source->clip_count; c++)
        for (uint32_t t = 0; t < source->clips[c].track_count; t++) {
            scene_track *track = &source->clips[c].tracks[t];
            for (uint32_t i = 0; i < track->sample_count; i++)
                track->samples[i].rotation = quatd_normalize(track->samples[i].rotation);
        }
}

/* The first of several keeps the name; the others become name_2, name_3... */
static void tidy_clip_names(scene *source, report *log) {
    for (uint32_t i = 0; i < source->clip_count; i++)
        if (!*source->clips[i].name)
            source->clips[i].name = arena_format(&source->memory, "clip_%u", i);
    arena scratch = arena_beside(&source->memory);
    name_list names = NAME_LIST_OF(source->clips, source->clip_count, &scratch);
    uint32_t number = 1;
    for (uint32_t i = 1; i < names.count; i++) {
        const char *name = names.entries[i].name;
        if (strcmp(name, names.entries[i - 1].name) != 0) {
            number = 1;
            continue;
        }
        scene_clip *clip = &source->clips[names.entries[i].index];
        while (name_list_find(names, clip->name).count)
            clip->name = arena_format(&source->memory, "%s_%u", name, ++number);
        report_note(log, "another clip is named '%s', so clip %u is now '%s'", name,
                    names.entries[i].index, clip->name);
    }
    arena_free(&scratch);
}

void scene_tidy(scene *source, report *log) {
    maps_tidy(source, log);
    tidy_meshes(source, log);
    tidy_rotations(source);
    tidy_clip_names(source, log);
}
