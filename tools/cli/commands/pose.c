#include "tools/cli/common/commands.h"
#include "tools/system/output.h"
#include "tools/system/system.h"

#include <marrow/skin.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

static struct { char *output, *clip, *time, *lod, *library; } given;

static struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &given.output, 0, "the file to write", "OUT.obj"},
    {"clip", 0, POPT_ARG_STRING, &given.clip, 0, "the clip to pose (default: the rest pose)",
     "NAME|INDEX"},
    {"time", 0, POPT_ARG_STRING, &given.time, 0, "when in the clip (default: 0)", "SECONDS"},
    {"lod", 0, POPT_ARG_STRING, &given.lod, 0, "the level of detail (default: 0)", "N"},
    {"library", 0, POPT_ARG_STRING, &given.library, 0, "a clip library to take the clip from",
     "LIBRARY.marrow"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, cli_link_flags, 0, NULL, NULL},
    POPT_TABLEEND};

typedef struct obj_vertex {
    float position[3];
    float normal[3];
    float uv[2];
} obj_vertex;

typedef struct obj_text {
    arena *memory;
    char *letters;
    size_t length;
} obj_text;

static void add_line(obj_text *text, const char *format, ...) MW_PRINTF(2);
static void add_line(obj_text *text, const char *format, ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (const char *letter = line; *letter; letter++)
        *ARENA_PUSH(text->memory, text->letters, text->length) = *letter;
    *ARENA_PUSH(text->memory, text->letters, text->length) = '\n';
}

/* One word, with nothing that OBJ would read as a comment or a continued line. */
static const char *obj_name(arena *memory, const char *name) {
    char *word = arena_format(memory, "%.400s", *name ? cli_printable(memory, name) : "unnamed");
    /* The cut may have split a character. */
    word = arena_format(memory, "%s", cli_printable(memory, word));
    for (char *letter = word; *letter; letter++)
        if (strchr(" #\\", *letter))
            *letter = '_';
    return word;
}

static void add_faces(obj_text *text, const mw_lod_info *level, const mw_submesh_info *submesh) {
    for (uint32_t i = submesh->first_index; i < submesh->first_index + submesh->index_count;
         i += 3) {
        uint32_t at[3];
        for (uint32_t k = 0; k < 3; k++)
            at[k] = 1 + (level->index_size_bytes == 2 ? ((const uint16_t *)level->indices)[i + k]
                                                      : ((const uint32_t *)level->indices)[i + k]);
        add_line(text, "f %u/%u/%u %u/%u/%u %u/%u/%u", at[0], at[0], at[0], at[1], at[1], at[1],
                 at[2], at[2], at[2]);
    }
}

static obj_text write_obj(cli *call, uint32_t lod, const obj_vertex *vertices) {
    obj_text text = {.memory = &call->memory};
    const mw_mesh_info *mesh;
    for (uint32_t i = 0; (mesh = mw_asset_get_mesh(call->asset, lod, i)); i++) {
        add_line(&text, "o %s", obj_name(&call->memory, mesh->name));
        const obj_vertex *first = vertices + mesh->first_vertex;
        for (const obj_vertex *v = first; v < first + mesh->vertex_count; v++) {
            add_line(&text, "v %.9g %.9g %.9g", v->position[0], v->position[1], v->position[2]);
            add_line(&text, "vn %.6f %.6f %.6f", v->normal[0], v->normal[1], v->normal[2]);
            add_line(&text, "vt %.6f %.6f", v->uv[0], v->uv[1]);
        }
        for (uint32_t k = 0; k < mesh->submesh_count; k++) {
            const mw_submesh_info *submesh =
                mw_asset_get_submesh(call->asset, lod, mesh->first_submesh + k);
            const mw_material_info *material =
                mw_asset_get_material(call->asset, submesh->material);
            add_line(&text, "usemtl %s", obj_name(&call->memory, material ? material->name : ""));
            add_faces(&text, mw_asset_get_lod(call->asset, lod), submesh);
        }
    }
    return text;
}

static bool pose_and_write(cli *call, uint32_t clip, double time_seconds, uint32_t lod) {
    const mw_lod_info *level = mw_asset_get_lod(call->asset, lod);
    if (!level)
        return report_fail(&call->log,
                           lod ? "it has no such LOD; bake it with --lods"
                               : "it is a clip library, with no mesh; pose a character, "
                                 "and give this file with --library");
    size_t pose_bytes = mw_pose_size_bytes(call->asset);
    obj_vertex *vertices = ARENA_NEW(&call->memory, obj_vertex, level->vertex_count);
    mw_skin_options skin = {.struct_size = sizeof skin};
    mw_pose *pose;
    mw_error error;
    if (mw_pose_init(call->asset, ARENA_NEW(&call->memory, char, pose_bytes), pose_bytes, &pose,
                     &error) ||
        (clip != MW_NONE && mw_pose_sample(pose, clip, time_seconds, &error)) ||
        mw_pose_compute(pose, lod, NULL, &error) ||
        mw_skin_options_set_layout(&skin, MW_LAYOUT_POSITION_NORMAL_UV, vertices,
                                   level->vertex_count * sizeof *vertices, 0, &error) ||
        mw_skin(pose, &skin, &error))
        return report_fail(&call->log, "%s", error.message);
    obj_text text = write_obj(call, lod, vertices);
    return output_write(given.output, text.letters, text.length, &call->log);
}

/* A time past the end is often meant as a frame's number. */
static void note_clamping(cli *call, uint32_t clip, double time_seconds) {
    const mw_clip_info *info = mw_asset_get_clip(call->asset, clip);
    if (time_seconds > info->duration_seconds + 0.001)
        report_note(&call->log, "--time is in seconds, and \"%s\" ends at %.3f; this is its end",
                    info->name, info->duration_seconds);
}

static int run(cli *call) {
    double time_seconds = 0;
    uint32_t lod = 0;
    uint32_t clip = MW_NONE;
    if (!given.output || !*given.output)
        return cli_misuse(call, "name the file to write with -o");
    if (!cli_number(call, "--time", given.time, -HUGE_VAL, HUGE_VAL, &time_seconds) ||
        !cli_count(call, "--lod", given.lod, 0, 7, &lod) ||
        !cli_check_link_flags(call, given.library))
        return CLI_USAGE;
    if (given.library && !given.clip)
        return cli_misuse(call, "name one of the library's clips with --clip");
    if (given.library && system_is_same_file(given.library, given.output))
        return cli_misuse(call, "the output is the library, which would be lost; choose another");
    if (!cli_check_output(call, given.output) || !cli_check_extension(call, given.output, "obj") ||
        !cli_open(call, MW_ISA_AUTO) || (given.library && !cli_link(call, given.library)))
        return CLI_FAILURE;
    if (given.clip && !cli_find_clip(call, given.clip, &clip))
        return CLI_FAILURE;
    if (given.clip)
        note_clamping(call, clip, time_seconds);
    else if (time_seconds != 0)
        report_warn(&call->log, "--time does nothing without --clip; this is the rest pose");
    return pose_and_write(call, clip, time_seconds, lod) ? CLI_SUCCESS : CLI_FAILURE;
}

const cli_command pose_command = {"pose",
                                  "FILE [--clip NAME|INDEX] [--time SECONDS] -o OUT.obj",
                                  "Write one skinned pose as an OBJ file",
                                  options,
                                  1,
                                  1,
                                  run};
