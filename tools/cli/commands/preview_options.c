#include "tools/cli/commands/preview.h"

#include "tools/base/suggest.h"
#include "tools/system/system.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_SIDE = 32,
    MOST_SIDE = 4096
};

static struct {
    char *clip, *lod, *weights, *view, *size, *textures;
    int skeleton, back_faces;
} given;

struct poptOption preview_shared_options[] = {
    {"clip", 0, POPT_ARG_STRING, &given.clip, 0, "the clip to show", "NAME|INDEX"},
    {"view", 0, POPT_ARG_STRING, &given.view, 0,
     "front, back, left, right, top, three-quarter (the default), or degrees", "SIDE|YAW[,PITCH]"},
    {"size", 0, POPT_ARG_STRING, &given.size, 0, "of one picture, in pixels", "WIDTHxHEIGHT"},
    {"lod", 0, POPT_ARG_STRING, &given.lod, 0, "the level of detail (default: 0)", "N"},
    {"skeleton", 0, POPT_ARG_NONE, &given.skeleton, 0, "draw the joints and bones", NULL},
    {"weights", 0, POPT_ARG_STRING, &given.weights, 0, "colour the skin by this joint's weights",
     "JOINT"},
    {"back-faces", 0, POPT_ARG_NONE, &given.back_faces, 0,
     "paint magenta what an engine would cull", NULL},
    {"textures", 0, POPT_ARG_STRING, &given.textures, 0,
     "look for textures under this folder, as well as beside the file", "DIR"},
    POPT_TABLEEND};

static bool parse_size(const char *text, preview_choices *choices) {
    char *end;
    long width = strtol(text, &end, 10);
    if (*end != 'x')
        return false;
    long height = strtol(end + 1, &end, 10);
    choices->width = (uint32_t)width;
    choices->height = (uint32_t)height;
    return !*end && width >= LEAST_SIDE && width <= MOST_SIDE && height >= LEAST_SIDE &&
           height <= MOST_SIDE;
}

static bool find_joint(cli *call, const char *name, uint32_t *joint) {
    uint32_t count = mw_asset_get_info(call->asset)->joint_count;
    const char **names = ARENA_NEW(&call->memory, const char *, count);
    for (uint32_t i = 0; i < count; i++)
        names[i] = mw_asset_get_joint(call->asset, i)->name;
    return known_require(KNOWN_NAMES(names, count), name, "--weights", "joint", joint, &call->log);
}

static bool check_has_mesh(cli *call) {
    return mw_asset_get_info(call->asset)->lod_count > 0 ||
           report_fail(&call->log, "it is a clip library, with no mesh to draw; preview a "
                                   "character, and give this file with --library");
}

static bool check_folder(cli *call, const char *path) {
    if (system_file_status(path).kind == SYSTEM_FOLDER)
        return true;
    return report_fail(&call->log, "--textures takes a folder, and \"%s\" is not one", path);
}

int preview_choose(cli *call, const char *library_path, preview_choices *choices) {
    *choices = (preview_choices){.clip = MW_NONE,
                                 .weighted_joint = MW_NONE,
                                 .has_angle = given.view != NULL,
                                 .angle = CAMERA_THREE_QUARTER,
                                 .shows_skeleton = given.skeleton,
                                 .marks_back_faces = given.back_faces,
                                 .textures = {call->operands[0], given.textures}};
    if (!cli_count(call, "--lod", given.lod, 0, 7, &choices->lod))
        return CLI_USAGE;
    if (given.size && !parse_size(given.size, choices))
        return cli_misuse(call, "--size takes WIDTHxHEIGHT, each from %d to %d, not \"%s\"",
                          LEAST_SIDE, MOST_SIDE, given.size);
    if (given.view && !camera_parse_angle(given.view, &choices->angle))
        return cli_misuse(call,
                          "--view takes front, back, left, right, top, three-quarter, or degrees "
                          "such as 45 or 45,20, not \"%s\"",
                          given.view);
    if ((given.textures && !check_folder(call, given.textures)) || !cli_open(call, MW_ISA_AUTO) ||
        !check_has_mesh(call) || (library_path && !cli_link(call, library_path)) ||
        (given.clip && !cli_find_clip(call, given.clip, &choices->clip)) ||
        (given.weights && !find_joint(call, given.weights, &choices->weighted_joint)))
        return CLI_FAILURE;
    return CLI_SUCCESS;
}
