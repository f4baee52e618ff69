#include "tools/scene/image.h"

#include "tools/base/arena.h"

#include <string.h>

const char *image_extension(const void *bytes, size_t size_bytes) {
    static const struct {
        const char *extension;
        const char *signature;
        size_t offset;
    } kinds[] = {{"png", "\x89PNG", 0},    {"jpg", "\xFF\xD8\xFF", 0}, {"dds", "DDS ", 0},
                 {"ktx", "\xABKTX 11", 0}, {"ktx2", "\xABKTX 20", 0},  {"bmp", "BM", 0},
                 {"gif", "GIF8", 0},       {"tif", "II*", 0},          {"tif", "MM", 0},
                 {"webp", "WEBP", 8},      {"avif", "ftypavif", 4},    {"psd", "8BPS", 0},
                 {"exr", "v/1\x01", 0},    {"hdr", "#?R", 0}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t length = strlen(kinds[i].signature);
        if (size_bytes >= kinds[i].offset + length &&
            memcmp((const char *)bytes + kinds[i].offset, kinds[i].signature, length) == 0)
            return kinds[i].extension;
    }
    return NULL;
}
