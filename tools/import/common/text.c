#include "tools/import/common/text.h"

#include "tools/import/common/encoding.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

/* Without a mark, UTF-16 shows in the zero halves of the ASCII that every format starts with. */
static const char *utf16_encoding(byte_span text) {
    const uint8_t *b = text.bytes;
    if (text.size_bytes < 4)
        return NULL;
    if ((b[0] == 0xff && b[1] == 0xfe) || (b[0] && !b[1] && b[2] && !b[3]))
        return "UTF-16LE";
    if ((b[0] == 0xfe && b[1] == 0xff) || (!b[0] && b[1] && !b[2] && b[3]))
        return "UTF-16BE";
    return NULL;
}

bool text_normalize(byte_span *text, arena *memory, report *log) {
    const char *encoding = utf16_encoding(*text);
    if (encoding && !encoding_to_utf8(text, encoding, memory))
        return report_fail(log, "is truncated or damaged UTF-16 text; copy or export it again");
    const uint8_t *from = text->bytes;
    size_t end = text->size_bytes;
    /* Some programs write their string's terminator, or DOS's end-of-file mark. */
    if (end && (from[end - 1] == 0 || from[end - 1] == 0x1a))
        end--;
    const uint8_t *nul = memchr(from, 0, end);
    if (nul)
        return report_fail(log,
                           "should be text but has a NUL at byte %zu, so it is partly zero-filled "
                           "or damaged; copy or export it again",
                           (size_t)(nul - from));
    uint8_t *clean = arena_allocate(memory, end + 2, 1);
    size_t size_bytes = 0;
    for (size_t i = end >= 3 && !memcmp(from, "\xef\xbb\xbf", 3) ? 3 : 0; i < end; i++)
        if (from[i] != '\r' || from[i + 1] != '\n')
            clean[size_bytes++] = from[i] == '\r' ? '\n' : from[i];
    if (!size_bytes || clean[size_bytes - 1] != '\n')
        clean[size_bytes++] = '\n';
    *text = (byte_span){clean, size_bytes};
    return true;
}

bool text_check_encoding(const char *encoding, report *log) {
    return encoding_is_known(encoding) ||
           report_fail(log,
                       "--name-encoding '%s' is unknown; name it as iconv does, such as GBK, Big5, "
                       "Shift-JIS, EUC-KR or CP1251",
                       encoding);
}

/* The length of the UTF-8 character at `text`; 0 if there is none. */
static size_t character_bytes(const char *text) {
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, &code);
    return length > 0 && code ? (size_t)length : 0;
}

bool text_make_utf8(const char **text, const char *encoding, arena *memory) {
    const char *from = *text;
    while (character_bytes(from))
        from += character_bytes(from);
    if (!*from)
        return true;
    byte_span span = {(const uint8_t *)*text, strlen(*text)};
    if (encoding && encoding_to_utf8(&span, encoding, memory)) {
        *text = (const char *)span.bytes;
        return true;
    }
    char *to = arena_allocate(memory, span.size_bytes + 1, 3);
    from = *text;
    *text = to;
    while (*from) {
        size_t length = character_bytes(from);
        memcpy(to, from, length);
        to += length ? length : (size_t)snprintf(to, 4, "%%%02X", (uint8_t)*from);
        from += length ? length : 1;
    }
    return false;
}

void text_warn_of_encoding(const char *example, const char *encoding, report *log) {
    report_warn(log,
                "has names that are not %s, kept with %%XX for their bytes (%s); give their "
                "encoding with --name-encoding, such as GBK or Shift-JIS",
                encoding ? encoding : "UTF-8", example);
}

typedef struct name_converter {
    const char *encoding;
    arena *memory;
    const char *first_escaped;
} name_converter;

static void convert_name(name_converter *converter, const char **name) {
    if (!text_make_utf8(name, converter->encoding, converter->memory) && !converter->first_escaped)
        converter->first_escaped = *name;
}

void text_convert_names(scene *source, const char *encoding, report *log) {
    name_converter converter = {encoding, &source->memory, NULL};
    for (uint32_t i = 0; i < source->node_count; i++)
        convert_name(&converter, &source->nodes[i].name);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        convert_name(&converter, &source->meshes[i].name);
    for (uint32_t i = 0; i < source->material_count; i++)
        convert_name(&converter, &source->materials[i].name);
    for (uint32_t i = 0; i < source->texture_count; i++)
        convert_name(&converter, &source->textures[i].path);
    for (uint32_t i = 0; i < source->morph_count; i++)
        convert_name(&converter, &source->morphs[i].name);
    for (uint32_t i = 0; i < source->clip_count; i++) {
        scene_clip *clip = &source->clips[i];
        convert_name(&converter, &clip->name);
        for (uint32_t k = 0; k < clip->curve_count; k++)
            convert_name(&converter, &clip->curves[k].name);
    }
    if (converter.first_escaped)
        text_warn_of_encoding(converter.first_escaped, encoding, log);
}
