/* The JSON, and the buffers in the file, in its URIs or beside it. */
#include "tools/import/gltf/document.h"

#include "tools/base/json.h"
#include "tools/import/common/load.h"

#include <mbedtls/base64.h>
#include <stdlib.h>
#include <string.h>

#define GLB_HEADER_BYTES 12u
#define CHUNK_HEADER_BYTES 8u
#define HEX_DIGITS "0123456789abcdefABCDEF"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool next_chunk(byte_span *rest, const char *kind, byte_span *chunk) {
    if (rest->size_bytes < CHUNK_HEADER_BYTES || memcmp(rest->bytes + 4, kind, 4) != 0)
        return false;
    size_t size_bytes = (size_t)source_number(rest->bytes, 4);
    if (size_bytes > rest->size_bytes - CHUNK_HEADER_BYTES)
        return false;
    *chunk = (byte_span){rest->bytes + CHUNK_HEADER_BYTES, size_bytes};
    *rest =
        (byte_span){chunk->bytes + size_bytes, rest->size_bytes - CHUNK_HEADER_BYTES - size_bytes};
    return true;
}

static bool split_binary(gltf_document *document, byte_span *text) {
    byte_span file = *text;
    uint64_t declared =
        file.size_bytes < GLB_HEADER_BYTES ? GLB_HEADER_BYTES : source_number(file.bytes + 8, 4);
    if (declared != file.size_bytes)
        return report_fail(document->log,
                           "has %zu bytes where it declares %llu, so it is truncated or mangled by "
                           "line-end conversion; copy it again as binary",
                           file.size_bytes, (unsigned long long)declared);
    byte_span rest = {file.bytes + GLB_HEADER_BYTES, file.size_bytes - GLB_HEADER_BYTES};
    if (source_number(file.bytes + 4, 4) == 1 && rest.size_bytes >= CHUNK_HEADER_BYTES) {
        /* Version 1 differs only in giving its JSON the kind 0. */
        return next_chunk(&rest, "\0\0\0", text) || gltf_refuse(document, "its JSON is missing");
    }
    if (!next_chunk(&rest, "JSON", text))
        return gltf_refuse(document, "its JSON is missing");
    next_chunk(&rest, "BIN", &document->binary_chunk);
    return true;
}

/* The UTF-16 unit that `text` begins with as \uXXXX, or -1. */
static long escaped_unit(const char *text) {
    char digits[5] = "";
    if (text[0] == '\\' && text[1] == 'u')
        strncat(digits, text + 2, 4);
    return strspn(digits, HEX_DIGITS) == 4 ? strtol(digits, NULL, 16) : -1;
}

/* JSON may escape a NUL, or half of a surrogate pair. Jansson refuses both, and a name can hold
 * neither, so they become the replacement character. */
static void replace_impossible_escapes(char *text) {
    while ((text = strchr(text, '\\')) && text[1]) {
        long unit = escaped_unit(text);
        bool is_surrogate = unit >= 0xd800 && unit <= 0xdfff;
        long next = is_surrogate && unit < 0xdc00 ? escaped_unit(text + 6) : -1;
        bool is_pair = next >= 0xdc00 && next <= 0xdfff;
        if (!unit || (is_surrogate && !is_pair))
            memcpy(text + 2, (const char[]){'f', 'f', 'f', 'd'}, 4);
        text += is_pair ? 12 : 2;
    }
}

bool gltf_parse(gltf_document *document) {
    const import_source *source = document->source;
    byte_span span = {source->bytes, source->size_bytes};
    if (source->format == SOURCE_GLB && !split_binary(document, &span))
        return false;
    char *copy = arena_text(&document->scratch, (const char *)span.bytes, span.size_bytes);
    replace_impossible_escapes(copy);
    const char *text = strncmp(copy, BYTE_ORDER_MARK, 3) ? copy : copy + 3;
    const char *encoding = source->options->name_encoding;
    if (!text_make_utf8(&text, encoding, &document->scratch))
        text_warn_of_encoding("in its JSON", encoding, document->log);
    json_error_t error;
    document->root =
        arena_parse_json(&document->scratch, text, strlen(text), JSON_DECODE_INT_AS_REAL, &error);
    if (!document->root)
        return report_fail(document->log,
                           "is truncated or damaged (line %d: %s); copy or export it again",
                           error.line, error.text);
    return true;
}

/* Four digits make three bytes. Mbed TLS skips line ends, which a URI may not have. */
static bool decode_groups(const char *digits, size_t group_count, uint8_t *bytes) {
    size_t size_bytes;
    return mbedtls_base64_decode(bytes, 3 * group_count, &size_bytes, (const uint8_t *)digits,
                                 4 * group_count) == 0 &&
           size_bytes == 3 * group_count;
}

bool gltf_decode_data_uri(const char *uri, byte_span *data, arena *memory) {
    const char *text = strncmp(uri, "data:", 5) == 0 ? strstr(uri, ";base64,") : NULL;
    if (!text)
        return false;
    text += strlen(";base64,");
    /* Some exporters leave the padding out, so the last group is filled here, with zeros. */
    size_t length = strcspn(text, "=");
    size_t group_count = length / 4;
    char last[] = "AAAA";
    memcpy(last, text + 4 * group_count, length % 4);
    uint8_t *bytes = arena_allocate(memory, group_count + 1, 3);
    if (!decode_groups(text, group_count, bytes) ||
        !decode_groups(last, 1, bytes + 3 * group_count))
        return false;
    *data = (byte_span){bytes, 3 * group_count + length % 4 * 3 / 4};
    return true;
}

const char *gltf_uri_path(const char *uri, arena *memory) {
    char *path = ARENA_NEW(memory, char, strlen(uri) + 1);
    for (char *to = path; *uri; to++) {
        char digits[3] = "";
        if (*uri == '%' && uri[1])
            memcpy(digits, uri + 1, 2);
        bool escaped = strspn(digits, HEX_DIGITS) == 2;
        *to = (char)(escaped ? strtol(digits, NULL, 16) : *uri);
        uri += escaped ? 3 : 1;
    }
    return path;
}

static const char *path_beside(gltf_document *document, const char *uri) {
    const char *model = document->source->path;
    int folder_length = (int)strlen(model);
    while (folder_length && !strchr("/\\", model[folder_length - 1]))
        folder_length--;
    return arena_format(&document->scratch, "%.*s%s", folder_length, model,
                        gltf_uri_path(uri, &document->scratch));
}

/* Leaves `buffer` without bytes if the file is missing and need not be there. */
static bool load_beside(gltf_document *document, const char *uri, bool is_needed,
                        byte_span *buffer) {
    report attempt = report_create(arena_beside(&document->scratch));
    bool ok = load_bytes(document->source->options->files, path_beside(document, uri), buffer,
                         &document->scratch, &attempt);
    if (!ok)
        *buffer = (byte_span){0};
    ok = ok || !is_needed ||
         report_fail(document->log, "its buffer, which must lie beside it, is missing: %s",
                     attempt.messages[0].text);
    report_free(&attempt);
    return ok;
}

/* A buffer may be longer than it says. But if a CR stands before every LF, and there are enough of
 * those to explain the surplus, it was copied as text. */
static bool has_converted_line_ends(byte_span buffer, uint32_t declared) {
    if (!buffer.bytes || buffer.size_bytes <= declared)
        return false;
    size_t line_ends = 0;
    for (size_t i = 0; i < buffer.size_bytes; i++) {
        if (buffer.bytes[i] != '\n')
            continue;
        if (!i || buffer.bytes[i - 1] != '\r')
            return false;
        line_ends++;
    }
    return line_ends >= buffer.size_bytes - declared;
}

static bool load_buffer(gltf_document *document, const json_t *json, size_t number) {
    const char *uri = gltf_text(json, "uri");
    uint32_t declared = gltf_member(json, "byteLength", 0);
    byte_span *buffer = &document->buffers[number];
    /* A fallback holds a plain copy of what meshopt packed, or only stands in for one. */
    bool is_fallback = json_is_true(json_object_get(gltf_meshopt_extension(json), "fallback"));
    bool is_embedded = !strncmp(uri, "data:", 5);
    if ((is_fallback && document->requires_meshopt) || (!*uri && number > 0))
        return true;
    if (!*uri)
        *buffer = document->binary_chunk;
    else if (is_embedded && !gltf_decode_data_uri(uri, buffer, &document->scratch))
        return gltf_refuse(document, "an embedded buffer is not Base64");
    else if (!is_embedded && !load_beside(document, uri, !is_fallback, buffer))
        return false;
    if (!buffer->bytes && (is_fallback || document->requires_meshopt))
        return true;
    bool is_short = buffer->size_bytes < declared;
    if (is_short || (*uri && !is_embedded && has_converted_line_ends(*buffer, declared)))
        return report_fail(document->log,
                           "its buffer %zu (%.60s) has %zu bytes where it declares %u, so that is "
                           "%s; copy it again as binary",
                           number, *uri ? uri : "inside the file", buffer->size_bytes, declared,
                           is_short ? "truncated or from another export"
                                    : "mangled by line-end conversion");
    return true;
}

bool gltf_load_buffers(gltf_document *document) {
    const json_t *list = gltf_list(document, "buffers");
    document->buffers = ARENA_NEW(&document->scratch, byte_span, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!load_buffer(document, json_array_get(list, i), i))
            return false;
    return true;
}
