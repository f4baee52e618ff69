#include "tools/export/export.h"

#include "tools/base/path.h"
#include "tools/cli/common/commands.h"
#include "tools/preview/texture.h"
#include "tools/system/output.h"
#include "tools/system/system.h"

#include <limits.h>

static struct {
    char *output, *library, *lod, *textures;
    int is_in_place;
} given;

static struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &given.output, 0, "the file to write", "OUT.glb"},
    {"library", 0, POPT_ARG_STRING, &given.library, 0, "a clip library whose clips to add",
     "LIBRARY.marrow"},
    {"lod", 0, POPT_ARG_STRING, &given.lod, 0, "the level of detail (default: 0)", "N"},
    {"in-place", 0, POPT_ARG_NONE, &given.is_in_place, 0, "leave root motion out", NULL},
    {"textures", 0, POPT_ARG_STRING, &given.textures, 0,
     "look for textures under this folder, as well as beside the file", "DIR"},
    POPT_TABLEEND};

static bool read_image(void *context, const char *name, byte_span *file) {
    cli *call = context;
    texture_search search = {call->operands[0], given.textures};
    const char *path = texture_find_file(name, &search, &call->memory);
    mw_error error;
    if (!path)
        return false;
    if (inputs_read(NULL, path, INT_MAX, file, &call->memory, &error))
        return true;
    report_warn(&call->log, "%s", error.message);
    return false;
}

/* hero.marrow is often baked from hero.glb, which must not be lost to its own export. */
static bool is_source(const char *path) {
    char start[EXPORT_SIGNATURE_BYTES];
    FILE *file = system_file_status(path).kind == SYSTEM_FILE ? system_open_file(path, "rb") : NULL;
    if (!file)
        return false;
    size_t size_bytes = fread(start, 1, sizeof start, file);
    fclose(file);
    return export_is_foreign_glb(start, size_bytes);
}

static bool check_output(cli *call, const char *path) {
    const char *fault = NULL;
    if (path_has_extension(path, " gltf "))
        fault = "marrow writes only binary glTF; end it in .glb";
    else if (is_source(path))
        fault = "another program wrote it, so it may be a source; choose another output, or "
                "delete it first";
    if (fault)
        call->log.file = path;
    return fault ? report_fail(&call->log, "%s", fault)
                 : cli_check_glb_output(call, path) && cli_check_extension(call, path, "glb");
}

static int run(cli *call) {
    export_options choices = {
        .is_in_place = given.is_in_place, .read_image = read_image, .context = call};
    if (!given.output || !*given.output)
        return cli_misuse(call, "name the file to write with -o");
    if (!cli_count(call, "--lod", given.lod, 0, 7, &choices.lod))
        return CLI_USAGE;
    if (given.library && system_is_same_file(given.library, given.output))
        return cli_misuse(call, "the output is the library, which would be lost; choose another");
    if (given.textures && system_file_status(given.textures).kind != SYSTEM_FOLDER)
        return cli_misuse(call, "--textures takes a folder, and \"%s\" is none", given.textures);
    byte_span glb;
    bool ok = check_output(call, given.output) && cli_open(call, MW_ISA_AUTO) &&
              (!given.library || cli_link(call, given.library)) &&
              export_glb(call->asset, &choices, &glb, &call->memory, &call->log) &&
              output_write(given.output, glb.bytes, glb.size_bytes, &call->log);
    return ok ? CLI_SUCCESS : CLI_FAILURE;
}

const cli_command export_command = {
    "export",
    "FILE [--library FILE] [--lod N] -o OUT.glb",
    "Write a baked file as binary glTF, for other engines and tools",
    options,
    1,
    1,
    run};
