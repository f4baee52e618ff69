#include "tools/cli/common/bake_report.h"

#include "tools/cli/common/stored.h"
#include "tools/system/program_heap.h"

json_t *bake_report_start(const char *source, const char *output) {
    return json_pack("{ss ss so? so? sn sn s[] s[] s[] s[]}", "marrow_version", mw_version_string(),
                     "status", "failed", "source", source ? cli_json_text(source) : NULL, "output",
                     output ? cli_json_text(output) : NULL, "file_bytes", "tolerance_meters",
                     "clips", "inputs", "outputs", "messages");
}

static void add_file(json_t *whole, const char *list, const char *path, content_hash hash) {
    json_t *entry = json_object();
    cli_json_set_path(entry, path);
    json_object_set_new(entry, "xxh128", *hash.digits ? json_string(hash.digits) : json_null());
    json_array_append_new(json_object_get(whole, list), entry);
}

void bake_report_add_output(json_t *whole, const char *path, const void *bytes, size_t size_bytes) {
    add_file(whole, "outputs", path, content_hash_of(bytes, size_bytes));
}

void bake_report_succeed(json_t *whole, const void *bytes, size_t size_bytes) {
    json_object_set_new(whole, "status", json_string("baked"));
    json_object_set_new(whole, "file_bytes", json_integer((json_int_t)size_bytes));
    mw_asset_options options = {.struct_size = sizeof options, .max_memory_bytes = UINT32_MAX};
    mw_asset *asset;
    if (mw_asset_open_memory(bytes, size_bytes, &options, &asset, NULL) != MW_OK)
        return;
    json_object_set_new(whole, "tolerance_meters",
                        cli_json_number(mw_asset_get_info(asset)->tolerance_meters));
    arena scratch = program_arena();
    stored_file file;
    bool is_open = stored_open(bytes, size_bytes, &scratch, &file, NULL) == MW_OK;
    const mw_clip_info *clip;
    for (uint32_t i = 0; is_open && (clip = mw_asset_get_clip(asset, i)); i++)
        json_array_append_new(json_object_get(whole, "clips"),
                              json_pack("{so so so so so}", "name", cli_json_text(clip->name),
                                        "duration_seconds", cli_json_number(clip->duration_seconds),
                                        "max_error_meters", cli_json_number(clip->max_error_meters),
                                        "between_error_meters",
                                        cli_json_number(clip->between_error_meters), "retargeting",
                                        stored_retargeting_json(&file.contents, i)));
    arena_free(&scratch);
    mw_asset_close(asset);
}

void bake_report_finish(json_t *whole, const inputs *read, const report *log) {
    for (uint32_t i = 0; i < read->count; i++)
        add_file(whole, "inputs", read->files[i].path, read->files[i].hash);
    json_object_set_new(whole, "messages", cli_json_messages(log));
}
