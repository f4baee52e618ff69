/* What kind of image file a texture is. Nothing here decodes one. */
#ifndef TOOLS_SCENE_IMAGE_H
#define TOOLS_SCENE_IMAGE_H

#include <stddef.h>

/* The usual file extension, without a dot, by the file's first bytes. NULL if they are no known
 * signature; TGA has none. */
const char *image_extension(const void *bytes, size_t size_bytes);

#endif
