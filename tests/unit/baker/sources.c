#include "tests/unit/baker/sources.h"

#include <stdio.h>

static const float lift_buffer[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 2, 0};
static const char lift[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
    "\"nodes\": [{\"name\": \"plate\", \"mesh\": 0}],"
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
    "\"buffers\": [{\"uri\": \"lift.bin\", \"byteLength\": 68}],"
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 68}], \"accessors\": ["
    "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},"
    "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 2,"
    " \"type\": \"SCALAR\"},"
    "{\"bufferView\": 0, \"byteOffset\": 44, \"componentType\": 5126, \"count\": 2,"
    " \"type\": \"VEC3\"}],"
    "\"animations\": [{\"name\": \"lift\", \"samplers\": [{\"input\": 1, \"output\": 2}],"
    "\"channels\": [{\"sampler\": 0, \"target\": {\"node\": 0, \"path\": \"translation\"}}]}]}";
static const char recipe[] = "{\"model\": \"lift.gltf\", \"tolerance\": \"1.0mm\"}";
static const char roof[] = "mtllib roof.mtl\nusemtl tile\nv 0 0 0\nv 1 0 0\nv 0 1.5 0\nf 1 2 3\n";
static const char tile[] = "newmtl tile\nKd 0.5 0.25 0\n";

static struct {
    const char *path;
    const void *bytes;
    size_t size_bytes;
    const char *on_disk;
} files[] = {
    {"lift.gltf", lift, sizeof lift - 1, NULL},
    {"lift.bin", lift_buffer, sizeof lift_buffer, NULL},
    {"lift.json", recipe, sizeof recipe - 1, NULL},
    {"roof.obj", roof, sizeof roof - 1, NULL},
    {"roof.mtl", tile, sizeof tile - 1, NULL},
    {"surface.fbx", .on_disk = SOURCE_ROOT "/tests/fuzz/seeds/fbx_ascii/surface_7400.fbx"},
    {"old.fbx", .on_disk = SOURCE_ROOT "/tests/fuzz/seeds/fbx_binary/old_6100.fbx"},
    {"deflated.fbx", .on_disk = SOURCE_ROOT "/tests/fuzz/seeds/fbx_binary/deflated_7400.fbx"},
    {"ranger.fbx", .on_disk = SOURCE_ROOT "/samples/models/ranger.fbx"},
    {"jacks.bvh", .on_disk = SOURCE_ROOT "/samples/models/jacks.bvh"},
    {"ranger@wave.fbx", .on_disk = SOURCE_ROOT "/samples/models/ranger@wave.fbx"},
};
#define FILE_COUNT (sizeof files / sizeof *files)
#define MOST_BYTES (8u << 20)

int sources_load(void **state) {
    (void)state;
    for (size_t i = 0; i < FILE_COUNT; i++) {
        if (!files[i].on_disk)
            continue;
        FILE *stream = fopen(files[i].on_disk, "rb");
        require(stream, "cannot open %s", files[i].on_disk);
        void *bytes = malloc(MOST_BYTES);
        files[i].bytes = bytes;
        files[i].size_bytes = fread(bytes, 1, MOST_BYTES, stream);
        fclose(stream);
    }
    return 0;
}

int sources_free(void **state) {
    (void)state;
    for (size_t i = 0; i < FILE_COUNT; i++)
        if (files[i].on_disk)
            free((void *)files[i].bytes);
    return 0;
}

static bool supply(void *context, const char *path, const void **bytes, size_t *size_bytes) {
    (void)context;
    for (size_t i = 0; i < FILE_COUNT; i++)
        if (!strcmp(files[i].path, path)) {
            *bytes = files[i].bytes;
            *size_bytes = files[i].size_bytes;
            return true;
        }
    return false;
}

mw_bake_options sources_options(const char *model) {
    return (mw_bake_options){
        .struct_size = sizeof(mw_bake_options), .model = model, .read_file = supply};
}

mw_bake_result *sources_bake(const mw_bake_options *options) {
    mw_bake_result *result;
    mw_error error;
    require(mw_bake(options, &result, &error) == MW_OK, "%s", error.message);
    return result;
}

bool sources_get_varied(uint32_t index, mw_bake_options *options) {
    static const char *const lifts[] = {"lift.gltf"};
    static const struct {
        const char *model;
        const char *recipe;
    } bakes[] = {
        {"lift.gltf",
         "{\"clips\": {\"lift\": {\"root_motion\": true, \"events\": {\"top\": [30]}}},"
         "\"zstd\": 1, \"sockets\": [\"plate\"]}"},
        {"surface.fbx", "{\"lods\": 2}"},
        {"old.fbx", "{\"textures\": \"extract\", \"rate\": 0.5}"},
        {"deflated.fbx", NULL},
        {NULL, NULL}, /* a clip library */
    };
    if (index >= sizeof bakes / sizeof *bakes)
        return false;
    *options = sources_options(bakes[index].model);
    options->recipe_json = bakes[index].recipe;
    if (!options->model) {
        options->characters = options->clip_files = lifts;
        options->character_count = options->clip_file_count = 1;
    }
    return true;
}
