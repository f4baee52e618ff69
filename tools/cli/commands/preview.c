#include "tools/cli/commands/preview.h"

#include "tools/base/ascii.h"
#include "tools/base/path.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/stored.h"
#include "tools/import/import.h"
#include "tools/preview/sheet.h"
#include "tools/system/system.h"

static struct { char *output, *frames, *columns, *library, *source; } given;

static struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &given.output, 0, "the picture to write", "OUT.png"},
    {"frames", 0, POPT_ARG_STRING, &given.frames, 0, "how many of the clip to show (default: 8)",
     "N"},
    {"columns", 0, POPT_ARG_STRING, &given.columns, 0, "pictures in a row", "N"},
    {"library", 0, POPT_ARG_STRING, &given.library, 0, "a clip library to take clips from",
     "LIBRARY.marrow"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, cli_link_flags, 0, NULL, NULL},
    {"source", 0, POPT_ARG_STRING, &given.source, 0,
     "draw the skeleton that a retargeted clip came from beside the character", "CLIP_FILE"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, preview_shared_options, 0, NULL, NULL},
    POPT_TABLEEND};

static bool weigh(cli *call, figure *body, uint32_t joint) {
    if (!figure_weigh(body, joint, &call->log))
        return false;
    for (uint32_t i = 0; i < body->vertex_count; i++)
        if (body->weights[i] > 0.001f)
            return true;
    report_warn(&call->log, "no vertex of LOD %u is weighted to \"%s\", so all of it is grey",
                body->lod, mw_asset_get_joint(call->asset, joint)->name);
    return true;
}

/* hero.png is both the obvious name for a picture of hero.marrow and that of its texture. The name
 * alone decides, since the artist's copy may be in any folder. */
static bool check_is_no_texture(cli *call) {
    const mw_texture_info *image;
    for (uint32_t i = 0; (image = mw_asset_get_texture(call->asset, i)); i++) {
        if (!ascii_same(path_file_name(image->path), path_file_name(given.output)))
            continue;
        call->log.file = given.output;
        return report_fail(&call->log,
                           "a texture of %s has that name, and could be lost; choose another",
                           call->operands[0]);
    }
    return true;
}

static bool load_source_figure(cli *call, uint32_t clip, sheet_options *layout) {
    uint32_t own_count = call->character ? mw_asset_get_info(call->character)->clip_count : 0;
    bool is_linked = call->character && clip >= own_count;
    stored_file file;
    if (!stored_load(is_linked ? given.library : call->operands[0], &call->memory, &file,
                     &call->log))
        return false;
    const mwf_retargeting *record =
        stored_retargeting(&file.contents, is_linked ? clip - own_count : clip);
    if (!record)
        return report_fail(&call->log,
                           "clip \"%s\" was not retargeted, so it has no other skeleton; "
                           "--skeleton draws its own",
                           mw_asset_get_clip(call->asset, clip)->name);
    scene *source = ARENA_NEW(&call->memory, scene, 1);
    report unheard = report_create(arena_beside(&call->memory));
    call->log.file = NULL;
    bool ok = import_sources((const char *[]){given.source}, 1,
                             &(import_options){.isolates_assimp = true}, source, &unheard) ||
              report_pass_on(&unheard, &call->log);
    report_free(&unheard);
    arena_absorb(&call->memory, &source->memory);
    layout->source = ARENA_NEW(&call->memory, source_figure, 1);
    call->log.file = given.source;
    ok = ok && source_figure_init(layout->source, source, record, &call->memory, &call->log);
    call->log.file = call->operands[0];
    return ok;
}

static bool draw_and_write(cli *call, const preview_choices *choices, sheet_options *layout) {
    layout->title = path_file_name(call->operands[0]);
    layout->clip = choices->clip;
    layout->cell_width = choices->width;
    layout->cell_height = choices->height;
    layout->angle = choices->has_angle ? &choices->angle : NULL;
    layout->shows_skeleton = choices->shows_skeleton;
    layout->marks_back_faces = choices->marks_back_faces;
    const material *materials =
        materials_load(call->asset, &choices->textures, &call->memory, &call->log);
    figure body;
    if (!figure_init(&body, call->asset, materials, choices->lod, &call->memory, &call->log) ||
        (choices->weighted_joint != MW_NONE && !weigh(call, &body, choices->weighted_joint)))
        return false;
    /* Without a pool, this thread draws the same picture alone. */
    mw_pool_create(NULL, &layout->pool, NULL);
    sheet result;
    bool is_drawn = sheet_draw(&result, &body, layout, &call->memory, &call->log);
    mw_pool_destroy(layout->pool);
    return is_drawn && canvas_write_png(&result.page, given.output, &call->log);
}

static int run(cli *call) {
    sheet_options layout = {0};
    if (!given.output || !*given.output)
        return cli_misuse(call, "name the picture to write with -o");
    if (!cli_count(call, "--frames", given.frames, 1, 256, &layout.frame_count) ||
        !cli_count(call, "--columns", given.columns, 1, 256, &layout.column_count) ||
        !cli_check_link_flags(call, given.library))
        return CLI_USAGE;
    if (given.library && system_is_same_file(given.library, given.output))
        return cli_misuse(call, "the output is the library, which would be lost; choose another");
    preview_choices choices;
    int status = preview_choose(call, given.library, &choices);
    if (status != CLI_SUCCESS)
        return status;
    if (given.source && choices.clip == MW_NONE)
        return cli_misuse(call, "--source goes with one clip; name it with --clip");
    if (given.frames && choices.clip == MW_NONE)
        report_warn(&call->log, "--frames does nothing without --clip; each clip gets one picture");
    return cli_check_output(call, given.output) && cli_check_extension(call, given.output, "png") &&
                   check_is_no_texture(call) &&
                   (!given.source || load_source_figure(call, choices.clip, &layout)) &&
                   draw_and_write(call, &choices, &layout)
               ? CLI_SUCCESS
               : CLI_FAILURE;
}

const cli_command preview_command = {"preview",
                                     "FILE [--clip NAME|INDEX] [OPTION...] -o OUT.png",
                                     "Draw a contact sheet, with no display or GPU",
                                     options,
                                     1,
                                     1,
                                     run};
