/* Moves images into a baked file, or out to lie beside it. */
#ifndef TOOLS_RECIPE_TEXTURES_H
#define TOOLS_RECIPE_TEXTURES_H

#include "tools/base/inputs.h"
#include "tools/base/report.h"
#include "tools/scene/scene.h"

/* Reads each texture that is only a path, looking from the model's folder. It fails on one that is
 * missing or is not an image. */
bool textures_embed(scene *source, inputs *from, const char *model_path, report *log);

/* Turns each embedded texture into the name of a file beside `output_path`, and lists those files
 * with their whole paths, for the caller to write. The list lives in the scene's arena. */
uint32_t textures_extract(scene *source, const char *output_path, scene_texture **files);

#endif
