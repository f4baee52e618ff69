/* The options that `preview` and `view` share. */
#ifndef TOOLS_CLI_COMMANDS_PREVIEW_H
#define TOOLS_CLI_COMMANDS_PREVIEW_H

#include "tools/cli/common/cli.h"
#include "tools/preview/camera.h"
#include "tools/preview/figure.h"

typedef struct preview_choices {
    uint32_t clip; /* or MW_NONE */
    uint32_t lod;
    uint32_t weighted_joint; /* or MW_NONE */
    uint32_t width;          /* 0 if no size was given */
    uint32_t height;
    bool has_angle;
    camera_angle angle;
    bool shows_skeleton;
    bool marks_back_faces;
    texture_search textures;
} preview_choices;

extern struct poptOption preview_shared_options[];

/* Reads those options and opens the file. `library_path` may be NULL. Gives an exit code. */
int preview_choose(cli *call, const char *library_path, preview_choices *choices);

#endif
