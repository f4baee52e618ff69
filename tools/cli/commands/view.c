#include "tools/view/view.h"

#include "tools/cli/commands/preview.h"
#include "tools/cli/common/commands.h"
#include "tools/system/program_heap.h"

static void flush_log(void *call) {
    cli_flush_log(call);
}

static int run(cli *call) {
    preview_choices choices;
    int status = preview_choose(call, NULL, &choices);
    if (status != CLI_SUCCESS)
        return status;
    if (choices.clip == MW_NONE && mw_asset_get_info(call->asset)->clip_count)
        choices.clip = 0;
    /* The player keeps a copy, and a mapping would only get in the way of the next bake. */
    mw_asset_close(call->asset);
    call->asset = NULL;
    player state = {.file = {.memory = program_arena()},
                    .textures = choices.textures,
                    .log = &call->log,
                    .angle = choices.angle,
                    .shows_skeleton = choices.shows_skeleton,
                    .marks_back_faces = choices.marks_back_faces};
    view_options options = {.width = choices.width ? (int)choices.width : 900,
                            .height = choices.height ? (int)choices.height : 680,
                            .flush_log = flush_log,
                            .context = call};
    bool is_well = player_open(&state, choices.lod, choices.clip, choices.weighted_joint) &&
                   view_play(&state, &options);
    player_close(&state);
    return is_well ? CLI_SUCCESS : CLI_FAILURE;
}

const cli_command view_command = {"view",
                                  "FILE [--clip NAME|INDEX] [OPTION...]",
                                  "Play a baked file in a window, reloading it when it changes",
                                  preview_shared_options,
                                  1,
                                  1,
                                  run};
