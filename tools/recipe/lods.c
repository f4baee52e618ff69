/* Decides which LODs draw each mesh. Every level number that some group uses makes a LOD, in
 * order, and a group draws the last of its levels that is not past it. */
#include "tools/recipe/passes.h"

#include "format/format.h"
#include "tools/base/ascii.h"

#include <stdlib.h>
#include <string.h>

typedef struct lod_group {
    uint32_t lowest; /* of the level numbers that the recipe left */
    uint32_t highest;
    uint32_t mesh_count;
    bool is_shown;       /* some level is not hidden */
    uint32_t first_lods; /* bit i: one of its levels begins at LOD i */
} lod_group;

static lod_group *list_groups(const scene *source, const mesh_level *levels, arena *scratch) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (levels[i].group != SCENE_NONE && levels[i].group >= count)
            count = levels[i].group + 1;
    lod_group *groups = ARENA_NEW(scratch, lod_group, count);
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        if (levels[i].group == SCENE_NONE)
            continue;
        lod_group *group = &groups[levels[i].group];
        if (!group->mesh_count++ || levels[i].number < group->lowest)
            group->lowest = levels[i].number;
        group->highest = levels[i].number > group->highest ? levels[i].number : group->highest;
        group->is_shown |= !source->meshes[i].is_hidden;
    }
    return groups;
}

static bool has_several_levels(const lod_group *groups, const mesh_level *level) {
    return level->group != SCENE_NONE && groups[level->group].lowest < groups[level->group].highest;
}

/* Gives each mesh the LOD at which it begins, and returns the number of LODs. Where the recipe
 * left out a group's first level, the next takes its place. */
static uint32_t rank_levels(const scene *source, const mesh_level *levels, const lod_group *groups,
                            uint32_t *first_lods) {
    uint32_t base = SCENE_NONE;
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (has_several_levels(groups, &levels[i]) && levels[i].first_number < base)
            base = levels[i].first_number;
    uint32_t ranks[LOD_LEVEL_LIMIT] = {1};
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        const mesh_level *level = &levels[i];
        if (level->group == SCENE_NONE)
            continue;
        bool is_first = level->number == groups[level->group].lowest;
        uint32_t number = is_first ? level->first_number : level->number;
        first_lods[i] = number > base ? number - base : 0;
        ranks[first_lods[i]] = 1;
    }
    for (uint32_t i = 1; i < LOD_LEVEL_LIMIT; i++)
        ranks[i] += ranks[i - 1];
    for (uint32_t i = 0; i < source->mesh_count; i++)
        first_lods[i] = ranks[first_lods[i]] - 1;
    return ranks[LOD_LEVEL_LIMIT - 1];
}

/* Such a mesh is drawn together with whatever it may have been meant to replace. */
static void warn_of_stray_level(const scene *source, const mesh_level *levels,
                                const uint32_t *first_lods, report *log) {
    uint32_t lowest = SCENE_NONE;
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (levels[i].group != SCENE_NONE && levels[i].first_number < lowest)
            lowest = levels[i].first_number;
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (levels[i].group != SCENE_NONE && levels[i].first_number > lowest &&
            levels[i].number == levels[i].first_number) {
            report_warn(log,
                        "mesh '%s' is level %u of '%s', which has no earlier level, so it replaces "
                        "nothing and is drawn from LOD %u on; give its levels one name",
                        source->meshes[i].name, levels[i].number, levels[i].group_name,
                        first_lods[i]);
            return;
        }
}

static void report_levels(const scene *source, const mesh_level *levels, const lod_group *groups,
                          uint32_t found, const recipe *plan, report *log) {
    uint32_t first = 0;
    while (!has_several_levels(groups, &levels[first]))
        first++;
    uint32_t wanted = plan->baking.lod_count;
    const char *fate = "they are its LODs";
    if (found > MWF_MAX_LODS || (wanted && wanted < found))
        fate = arena_format(&log->memory, "it keeps the first %u", wanted ? wanted : MWF_MAX_LODS);
    else if (wanted > found)
        fate = "they are its first LODs, and the rest are made from the last";
    bool is_named = true;
    for (uint32_t node = source->meshes[first].node; node != SCENE_NONE;
         node = source->nodes[node].parent)
        is_named &= !source->nodes[node].lod_group;
    bool is_cut_short = found > MWF_MAX_LODS && !wanted;
    report_add(log, is_cut_short ? REPORT_WARNING : REPORT_NOTE,
               "has %u levels of detail, %s '%s'; %s%s", found,
               is_named ? "named like" : "in LOD groups like",
               is_named ? source->meshes[first].name : levels[first].group_name, fate,
               is_cut_short ? ", the limit; choose among them with --exclude-mesh"
               : is_named   ? " (--no-lod-names draws them together)"
                            : "");
}

/* A level is drawn from the LOD where it begins until the next one does. */
static void mark_lods(scene *source, const mesh_level *levels, lod_group *groups,
                      const uint32_t *first_lods) {
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (levels[i].group != SCENE_NONE)
            groups[levels[i].group].first_lods |= 1u << first_lods[i];
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        if (levels[i].group == SCENE_NONE)
            continue;
        const lod_group *group = &groups[levels[i].group];
        uint32_t earlier = (1u << first_lods[i]) - 1;
        uint32_t later = group->first_lods >> (first_lods[i] + 1) << (first_lods[i] + 1);
        source->meshes[i].absent_lods = (uint8_t)(earlier | later | (0u - later));
        /* Artists hide all levels but one to work on it. */
        if (has_several_levels(groups, &levels[i]) && (group->is_shown || first_lods[i]))
            source->meshes[i].is_hidden = false;
    }
}

/* The mesh of the group's first level that `mesh` is a version of: its namesake, or the only one.
 * Then hiding a mesh by its index hides it at every distance. */
static uint32_t find_counterpart(const scene *source, const mesh_level *levels, uint32_t mesh,
                                 uint32_t lowest, const uint32_t *taken_lods) {
    uint32_t lod_bit = 1u << scene_mesh_first_lod(&source->meshes[mesh]);
    uint32_t last = SCENE_NONE;
    uint32_t member_count = 0; /* of the two levels */
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        if (levels[i].group != levels[mesh].group)
            continue;
        member_count += levels[i].number == lowest || levels[i].number == levels[mesh].number;
        if (levels[i].number != lowest || taken_lods[i] & lod_bit)
            continue;
        if (ascii_same(levels[i].stem, levels[mesh].stem))
            return i;
        last = i;
    }
    return member_count == 2 ? last : SCENE_NONE;
}

static void pair_meshes(scene *source, const mesh_level *levels, const lod_group *groups,
                        arena *scratch) {
    uint32_t *taken_lods = ARENA_NEW(scratch, uint32_t, source->mesh_count);
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        if (levels[i].group == SCENE_NONE || levels[i].number == groups[levels[i].group].lowest)
            continue;
        uint32_t other =
            find_counterpart(source, levels, i, groups[levels[i].group].lowest, taken_lods);
        if (other == SCENE_NONE)
            continue;
        source->meshes[i].replaces = other + 1;
        taken_lods[other] |= 1u << scene_mesh_first_lod(&source->meshes[i]);
    }
}

static uint32_t find_morph(const scene *source, const scene_mesh *mesh, const char *name) {
    for (uint32_t i = 0; i < mesh->shape_count; i++)
        if (strcmp(source->morphs[mesh->shapes[i].morph].name, name) == 0)
            return mesh->shapes[i].morph;
    return SCENE_NONE;
}

static const char *last_part(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

/* Readers put a mesh's or a deformer's name before a morph's, as in "face_LOD1.0". */
static uint32_t find_namesake(const scene *source, const scene_mesh *mesh, const char *name) {
    uint32_t found = find_morph(source, mesh, name);
    if (found != SCENE_NONE)
        return found;
    for (uint32_t i = 0; i < mesh->shape_count; i++) {
        uint32_t morph = mesh->shapes[i].morph;
        if (morph == found || strcmp(last_part(source->morphs[morph].name), last_part(name)) != 0)
            continue;
        if (found != SCENE_NONE)
            return SCENE_NONE;
        found = morph;
    }
    return found;
}

static int compare_shapes(const void *left, const void *right) {
    const scene_shape *a = left;
    const scene_shape *b = right;
    if (a->morph != b->morph)
        return a->morph < b->morph ? -1 : 1;
    return (a->full_weight > b->full_weight) - (a->full_weight < b->full_weight);
}

/* Artists key the full mesh alone, so a level's morph without keys follows its namesake there. */
static void share_morphs(scene *source, arena *scratch) {
    bool *is_keyed = ARENA_NEW(scratch, bool, source->morph_count);
    for (uint32_t i = 0; i < source->clip_count; i++)
        for (uint32_t k = 0; k < source->clips[i].morph_track_count; k++)
            is_keyed[source->clips[i].morph_tracks[k].morph] = true;
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        scene_mesh *mesh = &source->meshes[i];
        if (!mesh->replaces || !mesh->shape_count)
            continue;
        const scene_mesh before = *mesh;
        mesh->shapes =
            arena_copy(&source->memory, mesh->shapes, mesh->shape_count, sizeof *mesh->shapes);
        for (uint32_t k = 0; k < mesh->shape_count; k++) {
            uint32_t own = mesh->shapes[k].morph;
            const char *name = source->morphs[own].name;
            uint32_t full = find_namesake(source, &source->meshes[mesh->replaces - 1], name);
            if (full != SCENE_NONE && !is_keyed[own] && find_morph(source, &before, name) == own)
                mesh->shapes[k].morph = full;
        }
        qsort(mesh->shapes, mesh->shape_count, sizeof *mesh->shapes, compare_shapes);
    }
}

void pass_lods(const recipe *plan, mesh_level *levels, scene *source, report *log) {
    arena scratch = arena_beside(&source->memory);
    lod_group *groups = list_groups(source, levels, &scratch);
    uint32_t *first_lods = ARENA_NEW(&scratch, uint32_t, source->mesh_count);
    uint32_t found = rank_levels(source, levels, groups, first_lods);
    warn_of_stray_level(source, levels, first_lods, log);
    if (found > 1) {
        report_levels(source, levels, groups, found, plan, log);
        uint32_t limit = plan->baking.lod_count ? plan->baking.lod_count : MWF_MAX_LODS;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < source->mesh_count; i++) {
            source->meshes[kept] = source->meshes[i];
            levels[kept] = levels[i];
            first_lods[kept] = first_lods[i];
            kept += first_lods[i] < limit;
        }
        source->mesh_count = kept;
        mark_lods(source, levels, groups, first_lods);
        pair_meshes(source, levels, groups, &scratch);
        share_morphs(source, &scratch);
    }
    arena_free(&scratch);
}
