/* Bakes a model that is in memory, as one dropped on an editor is, and plays the result. */
#include <marrow/bake.h>
#include <marrow/pose.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct dropped_file {
    const char *name;
    void *bytes;
    size_t size_bytes;
} dropped_file;

static mw_error error;

static void check(mw_status status) {
    if (status != MW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

/* Stands in for the drop, the download or the engine's own file system. */
static dropped_file receive(const char *path) {
    FILE *stream = fopen(path, "rb");
    long size = stream && fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    dropped_file file = {path, size > 0 ? malloc((size_t)size) : NULL, (size_t)size};
    if (!file.bytes || fseek(stream, 0, SEEK_SET) || !fread(file.bytes, (size_t)size, 1, stream)) {
        fprintf(stderr, "cannot read %s\n", path);
        exit(1);
    }
    fclose(stream);
    return file;
}

static bool supply(void *context, const char *path, const void **bytes, size_t *size_bytes) {
    const dropped_file *file = context;
    *bytes = file->bytes;
    *size_bytes = file->size_bytes;
    return strcmp(path, file->name) == 0;
}

/* Prints where each clip puts the last joint. */
static void play(const mw_asset *asset) {
    size_t pose_bytes = mw_pose_size_bytes(asset);
    void *memory = malloc(pose_bytes);
    mw_pose *pose;
    check(mw_pose_init(asset, memory, pose_bytes, &pose, &error));
    uint32_t joint = mw_asset_get_info(asset)->joint_count - 1;
    const mw_clip_info *clip;
    for (uint32_t index = 0; (clip = mw_asset_get_clip(asset, index)); index++) {
        check(mw_pose_sample(pose, index, clip->duration_seconds / 2, &error));
        check(mw_pose_compute(pose, 0, NULL, &error));
        printf("halfway through %s, %s is %.2f m up\n", clip->name,
               mw_asset_get_joint(asset, joint)->name, mw_pose_get_model(pose)[joint].rows[1][3]);
    }
    free(memory);
}

int main(int argc, char **argv) {
    dropped_file file = receive(argc > 1 ? argv[1] : "ranger.fbx");

    mw_bake_options options = {.struct_size = sizeof options,
                               .recipe_json = "{\"tolerance\": \"0.5mm\"}",
                               .model = file.name,
                               .read_file = supply,
                               .context = &file};
    mw_bake_result *baked;
    mw_status status = mw_bake(&options, &baked, &error);
    for (uint32_t i = 0; baked && i < baked->message_count; i++)
        fprintf(stderr, "%s\n", baked->messages[i].text);

    free(file.bytes);
    if (!baked) {
        fprintf(stderr, "%s\n", error.message);
    } else if (status == MW_OK) {
        mw_asset *asset;
        check(mw_asset_open_memory(baked->bytes, baked->size_bytes, NULL, &asset, &error));
        play(asset);
        mw_asset_close(asset);
    }
    mw_bake_result_destroy(baked);
    return status == MW_OK ? 0 : 1;
}
