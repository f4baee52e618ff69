/* Where every frame has a key, Assimp is right too, so the two readers must agree. */
#include "tests/unit/import/fixture.h"

#include "tools/scene/evaluate.h"
#include "tools/system/program_heap.h"

#define RANGER SOURCE_ROOT "/samples/models/ranger"
#define COMPARED_FRAMES 4
#define REACH_METERS 2e-4

/* The readers order corners differently, and may cut a quad either way. */
typedef struct corner {
    scene_corner shaded;
    vec3d uv;
    const char *material;
} corner;

typedef struct surface {
    size_t count;
    corner *corners; /* from the lowest up */
} surface;

static int compare_heights(const void *left, const void *right) {
    double a = ((const corner *)left)->shaded.position.y;
    double b = ((const corner *)right)->shaded.position.y;
    return (a > b) - (a < b);
}

static surface pose_surface(const scene *source, const scene_clip *clip, uint32_t frame,
                            arena *memory) {
    scene_pose pose = scene_pose_create(source, memory);
    scene_pose_set_frame(&pose, clip, frame);
    surface posed = {0};
    for (const scene_mesh *mesh = source->meshes; mesh < source->meshes + source->mesh_count;
         mesh++) {
        size_t count = (size_t)mesh->triangle_count * 3;
        scene_corner *shaded = ARENA_NEW(memory, scene_corner, count);
        scene_skin_corners(&pose, mesh, true, shaded);
        for (size_t i = 0; i < count; i++)
            *ARENA_PUSH(memory, posed.corners, posed.count) =
                (corner){shaded[i], vec3d_make(mesh->uvs[0][i][0], mesh->uvs[0][i][1], 0),
                         source->materials[mesh->triangle_materials[i / 3]].name};
    }
    require(posed.corners, "there are no triangles");
    qsort(posed.corners, posed.count, sizeof(corner), compare_heights);
    return posed;
}

static bool look_alike(const corner *a, const corner *b) {
    return vec3d_distance(a->shaded.position, b->shaded.position) < REACH_METERS &&
           vec3d_distance(a->shaded.normal, b->shaded.normal) < 0.05 &&
           vec3d_distance(a->uv, b->uv) < 1e-5 && !strcmp(a->material, b->material);
}

static void assert_all_found(surface wanted, surface among) {
    const corner *end = among.corners + among.count;
    const corner *lowest = among.corners;
    for (const corner *one = wanted.corners; one < wanted.corners + wanted.count; one++) {
        vec3d place = one->shaded.position;
        while (lowest < end && lowest->shaded.position.y < place.y - REACH_METERS)
            lowest++;
        const corner *other = lowest;
        while (other < end && !look_alike(one, other))
            other++;
        require(other < end, "only one reader has the corner at (%g, %g, %g)", place.x, place.y,
                place.z);
    }
}

static const scene_clip *find_clip(const scene *source, const char *name) {
    for (uint32_t i = 0; name && i < source->clip_count; i++)
        if (!strcmp(source->clips[i].name, name))
            return &source->clips[i];
    return NULL;
}

/* No clip is the rest pose. */
static void compare_frame(const scene *ours, const scene *theirs, const char *clip,
                          uint32_t frame) {
    arena memory = program_arena();
    surface our_surface = pose_surface(ours, find_clip(ours, clip), frame, &memory);
    surface their_surface = pose_surface(theirs, find_clip(theirs, clip), frame, &memory);
    assert_int_equal(our_surface.count, their_surface.count);
    assert_all_found(our_surface, their_surface);
    assert_all_found(their_surface, our_surface);
    arena_free(&memory);
}

static scene read_with(fixture *test, importer_choice importer, const char *const paths[2]) {
    scene read;
    require(import_sources(paths, 2,
                           &(import_options){.importer = importer, .isolates_assimp = true}, &read,
                           &test->log),
            "%s", report_find(&test->log, REPORT_ERROR, ""));
    return read;
}

static void compare_readers(fixture *test, const char *model, const char *clip_file) {
    const char *paths[] = {model, clip_file};
    scene ours = read_with(test, IMPORTER_FBX, paths);
    scene theirs = read_with(test, IMPORTER_ASSIMP, paths);
    compare_frame(&ours, &theirs, NULL, 0);
    assert_true(theirs.clip_count > 0);
    for (const scene_clip *clip = theirs.clips; clip < theirs.clips + theirs.clip_count; clip++) {
        const scene_clip *our_clip = find_clip(&ours, clip->name);
        require(our_clip, "only Assimp has clip '%s'", clip->name);
        assert_int_equal(our_clip->frame_count, clip->frame_count);
        for (uint32_t step = 0; step < COMPARED_FRAMES; step++)
            compare_frame(&ours, &theirs, clip->name,
                          (clip->frame_count - 1) * step / (COMPARED_FRAMES - 1));
    }
    scene_free(&ours);
    scene_free(&theirs);
}

static void both_readers_agree_on_the_sample_character(void **state) {
    compare_readers(*state, RANGER ".fbx", RANGER "@wave.fbx");
}

/* MARROW_BAKED_EXPORTS lists more as "MODEL:CLIP_FILE:MODEL:CLIP_FILE...". */
static void both_readers_agree_on_other_baked_exports(void **state) {
    fixture *test = *state;
    const char *listed = getenv("MARROW_BAKED_EXPORTS");
    if (!listed)
        skip();
    char *list = arena_format(&test->memory, "%s", listed);
    for (const char *model = strtok(list, ":"); model; model = strtok(NULL, ":")) {
        const char *clip_file = strtok(NULL, ":");
        require(clip_file, "%s has no clip file", model);
        compare_readers(test, model, clip_file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(both_readers_agree_on_the_sample_character),
        FIXTURE_TEST(both_readers_agree_on_other_baked_exports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
