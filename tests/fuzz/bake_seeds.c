/* Usage: bake_seeds FOLDER
 * Writes the starting inputs of fuzz_asset. They are baked anew for each run, so they follow the
 * format, and this fails if some kind of section or curve is in none of them. */
#include "runtime/asset/asset.h"
#include "tests/fuzz/sections.h"
#include "tests/support/library_rig.h"
#include "tests/unit/player/session.h"

#include <stdio.h>

#define MAX_SEED_BYTES 49152u

static const struct {
    const char *name;
    rig_options options;
    bool has_library;
} seeds[] = {
    {"plain", {.joint_count = 3}, true},
    {"curves",
     {.frame_count = 80, .motion = RIG_MIXED, .last_interval = 0.4, .morph_count = 4},
     false},
    {"rests",
     {.joint_count = 20, .point_count = 30, .frame_count = 130, .scale = RIG_NON_UNIFORM},
     false},
    {"stepped", {.motion = RIG_STEPPED, .clip_count = 2, .morph_count = 2, .extras = true}, true},
    {"scaled", {.scale = RIG_NON_UNIFORM, .mixed_inheritance = true, .uv_set_count = 1}, true},
    {"duals",
     {.dual_quaternions = true,
      .scale = RIG_NON_UNIFORM,
      .morph_count = 2,
      .uv_set_count = 1,
      .bake.lod_count = 3},
     false},
    {"meshes",
     {.joint_count = 10,
      .mesh_count = 2,
      .rigid_mesh = true,
      .extras = true,
      .motion = RIG_SPINNING,
      .loops = true},
     false},
    /* Morphs and bounds take 64 blocks at a time. */
    {"large",
     {.joint_count = 12,
      .point_count = 450,
      .influence_count = 2,
      .morph_count = 1,
      .dual_quaternions = true},
     false},
    {"lods", {.joint_count = 16, .point_count = 60, .frame_count = 2, .bake.lod_count = 6}, false},
    {"rigid", {.joint_count = 3, .rigid_mesh = true}, false},
    {"still", {.frame_count = 1, .clip_count = 3, .extras = true, .bake.recipe = "{}"}, false},
    {"sets", {.uv_set_count = MWF_MAX_UV_SETS, .extra_color_sets = MWF_MAX_COLOR_SETS - 1}, false},
    {"wide",
     {.joint_count = 10,
      .influence_count = 9,
      .motion = RIG_NOISY,
      .uv_set_count = 1,
      .huge_uvs = true,
      .bake.tolerance_meters = 4e-6},
     false},
    {"zstd",
     {.dual_quaternions = true,
      .scale = RIG_MIRRORED,
      .point_count = 40,
      .morph_count = 2,
      .uv_set_count = 1,
      .bake.zstd_level = 3},
     true}};

static const char *folder;
static bool has_kind[MWF_KIND_COUNT];
static bool has_curve[MWF_CURVE_STEPPED + 1];
static bool drops_joints;
static section_list list;
static uint8_t seed[MAX_SEED_BYTES];

static void note_contents(const rig *made) {
    for (uint32_t i = 0; i < list.header.section_count; i++)
        has_kind[mwf_section_kind(&list.table[i])] |= list.table[i].size_bytes > 0;
    for (uint32_t i = 0; i < made->asset->info.lod_count; i++)
        drops_joints |= made->asset->lods[i].info.joint_count < made->asset->info.joint_count;
    const mw_clip *clip = &made->asset->clips[0];
    for (uint32_t i = 0; i < mwf_segment_count(clip->record); i++) {
        const mwf_run *run = (const mwf_run *)(clip->tracks + clip->segments[i].offset);
        for (uint32_t k = 0; k < clip->segments[i].run_count; k++, run = mwf_run_next(run))
            has_curve[run->curve] = true;
    }
}

/* The baker writes 32-bit indices only for meshes far too large to fuzz. */
static void widen_indices(rig *made) {
    for (uint32_t i = 0; i < list.header.section_count; i++) {
        mwf_section *entry = &list.table[i];
        if (mwf_section_kind(entry) == MWF_LODS) {
            mwf_lod *lods = arena_copy(&made->source.memory, list.bytes[i], entry->size_bytes, 1);
            lods[0].index_bytes = sizeof(uint32_t);
            list.bytes[i] = (const uint8_t *)lods;
        } else if (mwf_section_kind(entry) == MWF_INDICES && entry->lod == 0) {
            size_t count = entry->size_bytes / sizeof(uint16_t);
            uint32_t *indices = ARENA_NEW(&made->source.memory, uint32_t, count);
            for (size_t k = 0; k < count; k++)
                indices[k] = ((const uint16_t *)list.bytes[i])[k];
            list.bytes[i] = (const uint8_t *)indices;
            entry->size_bytes = entry->stored_bytes = count * sizeof *indices;
        }
    }
}

/* Adds the rig's file to the seed at `offset`, and gives it as opened from there. */
static mw_asset *append(rig *made, bool widens, size_t *offset) {
    assert_true(sections_split(made->file.bytes, made->file.size_bytes, &list));
    note_contents(made);
    if (widens)
        widen_indices(made);
    size_t size_bytes = sections_join(&list, seed + *offset, sizeof seed - *offset);
    mw_asset_options options = {.struct_size = sizeof options,
                                .flags = MW_OPEN_COPY | MW_OPEN_VERIFY_CHECKSUM};
    mw_asset *asset;
    mw_error error;
    require(size_bytes, "a seed is over %u bytes", MAX_SEED_BYTES);
    require(mw_asset_open_memory(seed + *offset, size_bytes, &options, &asset, &error) == MW_OK,
            "%s", error.message);
    *offset += size_bytes;
    rig_destroy(made);
    return asset;
}

/* A chain of two, with a centre, that meets a sphere and the fitted body. */
static void add_springs(scene *source) {
    static const uint32_t both[] = {0, 1};
    scene_springs *springs = &source->springs;
    *ARENA_PUSH(&source->memory, springs->colliders, springs->collider_count) =
        (scene_collider){.radius = 0.2};
    *ARENA_PUSH(&source->memory, springs->colliders, springs->collider_count) =
        (scene_collider){.node = SCENE_NONE, .is_fitted = true};
    for (uint32_t node = 1; node < 3; node++)
        *ARENA_PUSH(&source->memory, springs->items, springs->count) =
            (scene_spring){.node = node,
                           .center = node == 1 ? 0 : SCENE_NONE,
                           .tail = {{0, 0.2, 0}},
                           .stiffness = 9,
                           .drag = 1,
                           .max_radians = 1,
                           .follows_parent = node == 2,
                           .collider_count = 2,
                           .colliders = both};
}

/* A long clip moves only in its middle segment, so that the others have constants. */
static rig *create_character(const rig_options *options) {
    rig *made = rig_draft(options);
    const scene_clip *clip = &made->source.clips[0];
    for (uint32_t i = 0; clip->frame_count > 100 && i < clip->track_count; i++)
        for (uint32_t frame = 0; frame < clip->frame_count; frame++)
            clip->tracks[i].samples[frame] = clip->tracks[i].samples[frame < 43   ? 43
                                                                     : frame > 86 ? 86
                                                                                  : frame];
    /* Too dark for one byte, so that every colour set is refined. */
    for (uint32_t set = 0; options->extra_color_sets && set <= options->extra_color_sets; set++)
        made->source.meshes[0].colors[set][0][2] = 0.001F;
    static const scene_retargeting fit = {.slide_meters = 0.001};
    made->source.clips[0].retargeting = options->extras ? &fit : NULL;
    if (options->extras)
        add_springs(&made->source);
    made->source.nodes[1].is_socket = true;
    made->source.space.z_up = options->loops; /* any one seed will do */
    made->source.space.uv_from_top = options->loops;
    made->source.space.quarter_turns = options->loops ? 3 : 0;
    rig_bake(made);
    return made;
}

static void save_seed(const char *name, size_t size_bytes) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.seed", folder, name);
    FILE *file = fopen(path, "wb");
    require(file, "cannot create %s", path);
    assert_int_equal(fwrite(seed, size_bytes, 1, file), 1);
    assert_int_equal(fclose(file), 0);
}

static void write_seed(const char *name, rig_options options, bool has_library) {
    options.joint_count = options.joint_count ? options.joint_count : 5;
    options.point_count = options.point_count ? options.point_count : 9;
    options.frame_count = options.frame_count ? options.frame_count : 6;
    size_t size_bytes = 0;
    mw_asset *character = append(create_character(&options), options.huge_uvs, &size_bytes);
    if (has_library) {
        mw_asset *library = append(rig_create_library(&options), false, &size_bytes);
        mw_asset *linked;
        mw_error error;
        require(mw_asset_link(character, library, &linked, &error) == MW_OK, "%s", error.message);
        mw_asset_close(linked);
        mw_asset_close(library);
    }
    mw_asset_close(character);
    save_seed(name, size_bytes);
}

static void the_seeds_hold_every_kind_of_section_and_curve(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        write_seed(seeds[i].name, seeds[i].options, seeds[i].has_library);
    size_t size_bytes = 0;
    mw_asset_close(append(session_bake(), false, &size_bytes));
    save_seed("walker", size_bytes);
    for (int kind = 0; kind < MWF_KIND_COUNT; kind++)
        require(has_kind[kind], "no seed has the %s section", mwf_kinds[kind].name);
    for (size_t curve = 0; curve < COUNT_OF(has_curve); curve++)
        require(has_curve[curve], "no seed has curve %zu", curve);
    require(drops_joints, "no seed has a LOD that leaves joints out");
}

int main(int count, char **words) {
    if (count != 2) {
        fputs("usage: bake_seeds FOLDER\n", stderr);
        return 2;
    }
    folder = words[1];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_seeds_hold_every_kind_of_section_and_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
