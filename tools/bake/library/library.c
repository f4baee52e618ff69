/* Bakes a clip library. Each character is baked in memory, their skeletons are merged into one,
 * and the clips are compressed so that every character plays them within the tolerance. */
#include "tools/bake/library/steps.h"
#include "tools/bake/write/skeleton.h"
#include "tools/base/runtime_internals.h"

#include <string.h>

/* How a character's file rounds its meshes depends on its own clips, which are not known here. So
 * the clips are measured on finer meshes, and leave part of the tolerance for that rounding. */
#define MESH_FINENESS 0.25
#define CLIP_SHARE 0.75
/* Two characters read one clip differently if a value is this far apart, for its size. */
#define DISAGREEMENT 1e-3

typedef struct library {
    const library_characters *characters;
    arena *memory;
    report *log;
    character *baked; /* per character */
    subject *subjects;
    double tolerance; /* the least of the characters', in the scenes' units */
    library_union all;
    rig skeleton;
    sections *file;
    mw_asset *empty_library; /* the file before it has clips */
} library;

static bool bake_character(library *work, uint32_t who, bake_options options) {
    const scene *source = &work->characters->scenes[who];
    character *baked = &work->baked[who];
    options.lod_count = 1;
    work->log->file = work->characters->names[who];
    if (!character_bake(source, &options, work->memory, baked, work->log))
        return false;
    work->tolerance = fmin(work->tolerance, baked->tolerance);
    options.tolerance_meters = MESH_FINENESS * baked->tolerance * scene_meters_per_unit(source);
    report repeated = report_create(arena_beside(work->memory));
    bool ok = character_bake(source, &options, work->memory, baked, &repeated) ||
              report_fail(work->log, "%s", repeated.messages[repeated.message_count - 1].text);
    report_free(&repeated);
    return ok;
}

static void write_info(const library *work) {
    mwf_info *info = sections_info(work->file);
    box bounds = BOX_EMPTY;
    for (uint32_t who = 0; who < work->characters->count; who++) {
        const mwf_info *own = sections_info(work->baked[who].file);
        box_include(&bounds, vec3d_from_floats(own->rest_bounds.min));
        box_include(&bounds, vec3d_from_floats(own->rest_bounds.max));
        info->flags |= own->flags & MWF_INFO_EXACT_NORMALS;
        info->socket_distance_meters = own->socket_distance_meters;
    }
    info->rest_bounds = stored_bounds(&bounds);
    info->tolerance_meters = (float)(work->tolerance * scene_meters_per_unit(&work->all.merged));
}

/* A character gets such a joint only from clips of its own, and cannot link without it. */
static void warn_of_split_joints(const rig *skeleton, report *log) {
    for (uint32_t i = 0; i < skeleton->joint_count; i++)
        if (skeleton->joints[i].role == RIG_UNSCALED) {
            report_warn(log,
                        "\"%s\" scales unevenly while its children do not inherit that, so a "
                        "character can link this library only if it is baked with such a clip too; "
                        "bake one into each character",
                        skeleton->joints[i].name);
            return;
        }
}

static bool write_empty_library(library *work) {
    library_unite(work->baked, work->characters->count, &work->all);
    scene *merged = &work->all.merged;
    uint32_t *lod_counts = ARENA_NEW(work->memory, uint32_t, merged->node_count);
    for (uint32_t i = 0; i < merged->node_count; i++)
        lod_counts[i] = 1;
    if (!rig_build(merged, lod_counts, &work->skeleton, work->memory, work->log))
        return false;
    work->file = sections_create(work->memory);
    warn_of_split_joints(&work->skeleton, work->log);
    write_skeleton(&work->skeleton, work->file);
    write_info(work);
    sections_append(work->file, 0, MWF_POSES,
                    library_choose_driven(&work->skeleton, work->all.is_bound,
                                          work->characters->takes_clip_lengths, work->memory),
                    rig_slot_count(&work->skeleton));
    if (!sections_open(work->file, &work->empty_library, work->log))
        return false;
    library_adapt(work->empty_library, merged);
    return true;
}

static const char *slot_owner(const mw_asset *asset, uint32_t slot) {
    uint32_t first_morph = mwf_morph_slot(asset->info.joint_count, 0);
    return slot >= first_morph
               ? asset->morphs[slot - first_morph].name
               : asset->joints[slot / MWF_POSE_BLOCK_SLOTS * MWF_LANES + slot % MWF_LANES].name;
}

/* The first of the library's slots in which a character's own reading of a clip differs. */
static uint32_t find_disagreement(const library *work, const subject *who, uint32_t clip,
                                  arena *scratch) {
    const rig *skeletons[] = {&work->skeleton, who->skeleton};
    scene_pose poses[2];
    double *slots[2];
    for (int i = 0; i < 2; i++) {
        poses[i] = scene_pose_create(skeletons[i]->source, scratch);
        slots[i] = ARENA_NEW(scratch, double, rig_slot_count(skeletons[i]));
    }
    for (uint32_t frame = 0; frame < work->all.merged.clips[clip].frame_count; frame++) {
        for (int i = 0; i < 2; i++) {
            scene_pose_set_frame(&poses[i], &poses[i].source->clips[clip], frame);
            rig_read_pose(skeletons[i], &poses[i], slots[i]);
        }
        for (uint32_t slot = 0; slot < work->empty_library->pose_slots; slot++) {
            /* By size alone, since a rotation may come in either sign. */
            double size = fabs(slots[0][slot]);
            if (who->slot_map[slot] < who->asset->pose_slots &&
                fabs(fabs(slots[1][who->slot_map[slot]]) - size) > DISAGREEMENT * fmax(size, 1))
                return slot;
        }
    }
    return SCENE_NONE;
}

static bool check_clip(const library *work, const subject *who, uint32_t index) {
    const scene_clip *stored = &work->all.merged.clips[index];
    const scene_clip *own = &who->skeleton->source->clips[index];
    if (strcmp(own->name, stored->name) != 0 || own->frame_count != stored->frame_count)
        return report_fail(work->log, "it cannot play clip \"%s\"; bake a library for its skeleton",
                           stored->name);
    arena scratch = arena_beside(work->memory);
    uint32_t slot = find_disagreement(work, who, index, &scratch);
    arena_free(&scratch);
    if (slot != SCENE_NONE)
        return report_fail(work->log,
                           "clip \"%s\" needs other values for its \"%s\" than for the characters "
                           "before it; export them all with the same units and axes",
                           own->name, slot_owner(work->empty_library, slot));
    uint32_t last = own->frame_count - 1;
    if (own->root_samples && stored->root_samples &&
        vec3d_distance(own->root_samples[last].translation,
                       stored->root_samples[last].translation) > work->tolerance)
        report_warn(work->log,
                    "in clip \"%s\" it travels otherwise than %s, whose root motion is stored; "
                    "give both the same transform above the skeleton",
                    own->name, work->characters->names[0]);
    return true;
}

/* Maps the library onto a character just as mw_asset_link will. */
static bool make_subject(library *work, uint32_t index, const float *base_pose) {
    subject *who = &work->subjects[index];
    *who = work->baked[index].who;
    work->log->file = work->characters->names[index];
    uint16_t *slot_map = ARENA_NEW(work->memory, uint16_t, work->empty_library->pose_slots);
    mw_error error;
    if (mw_link_map(who->asset, work->empty_library, slot_map, &error) != MW_OK)
        return report_fail(work->log, "%s", error.message);
    float *own_base = ARENA_NEW(work->memory, float, who->asset->pose_slots + 1);
    mw_link_pose(who->asset, work->empty_library, slot_map, base_pose, own_base);
    who->slot_map = slot_map;
    who->base_pose = own_base;
    library_adapt(work->empty_library, &work->characters->scenes[index]);
    for (uint32_t clip = 0; clip < work->all.merged.clip_count; clip++)
        if (!check_clip(work, who, clip))
            return false;
    return true;
}

static bool write_library(library *work, const bake_options *options) {
    const char *outer_file = work->log->file;
    bake_show_progress(options, MW_BAKE_MESHES, 0);
    for (uint32_t who = 0; who < work->characters->count; who++)
        if (!bake_character(work, who, *options))
            return false;
    work->log->file = outer_file;
    if (!write_empty_library(work))
        return false;
    const float *base_pose = clips_choose_base_pose(&work->skeleton, work->memory);
    for (uint32_t who = 0; who < work->characters->count; who++)
        if (!make_subject(work, who, base_pose))
            return false;
    work->log->file = outer_file;
    clip_options compressing = clip_options_for(options, CLIP_SHARE * work->tolerance);
    clips_write(&work->skeleton, base_pose, work->subjects, work->characters->count, &compressing,
                work->file, work->log);
    return true;
}

bool library_bake(const library_characters *characters, const bake_options *options, arena *memory,
                  baked_file *result, report *log) {
    if (!characters->count || !characters->scenes[0].clip_count)
        return report_fail(log, "a clip library needs a character and a clip; name one of each");
    library work = {.characters = characters,
                    .memory = memory,
                    .log = log,
                    .all = {.merged = scene_create(arena_beside(memory))},
                    .baked = ARENA_NEW(memory, character, characters->count),
                    .subjects = ARENA_NEW(memory, subject, characters->count),
                    .tolerance = HUGE_VAL};
    bool ok = write_library(&work, options) && bake_finish(work.file, options, result, log);
    scene_free(&work.all.merged);
    return ok;
}
