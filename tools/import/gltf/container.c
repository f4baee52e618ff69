/* The JSON, and the buffers in the file, in its URIs or beside it. */
#include "tools/import/gltf/document.h"

#include "tools/base/json.h"
#include "tools/import/common/load.h"

#include <mbedtls/base64.h>
#include <stdlib.h>
#include <string.h>

#define GLB_HEADER_BYTES 12u
#define CHUNK_HEADER_BYTES 8u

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

bool gltf_parse(gltf_document *document) {
    const import_source *source = document->source;
    byte_span span = {source->bytes, source->size_bytes};
    if (source->format == SOURCE_GLB && !split_binary(document, &span))
        return false;
    const char *text = arena_text(&document->scratch, (const char *)span.bytes, span.size_bytes);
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
        bool escaped = strspn(digits, "0123456789abcdefABCDEF") == 2;
        *to = (char)(escaped ? strtol(digits, NULL, 16) : *uri);
        uri += escaped ? 3 : 1;
    }
    return path;
}

static bool load_beside(gltf_document *document, const char *uri, byte_span *buffer) {
    const char *model = document->source->path;
    int folder_length = (int)strlen(model);
    while (folder_length && !strchr("/\\", model[folder_length - 1]))
        folder_length--;
    const char *path = arena_format(&document->scratch, "%.*s%s", folder_length, model,
                                    gltf_uri_path(uri, &document->scratch));
    report attempt = report_create(arena_beside(&document->scratch));
    bool ok =
        load_bytes(document->source->options->files, path, buffer, &document->scratch, &attempt) ||
        report_fail(document->log, "its buffer, which must lie beside it, is missing: %s",
                    attempt.messages[0].text);
    report_free(&attempt);
    return ok;
}

bool gltf_load_buffers(gltf_document *document) {
    const json_t *list = gltf_list(document, "buffers");
    document->buffers = ARENA_NEW(&document->scratch, byte_span, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *uri = gltf_text(json_array_get(list, i), "uri");
        uint32_t declared = gltf_member(json_array_get(list, i), "byteLength", 0);
        byte_span *buffer = &document->buffers[i];
        if (!*uri && i == 0)
            *buffer = document->binary_chunk;
        else if (strncmp(uri, "data:", 5) == 0 &&
                 !gltf_decode_data_uri(uri, buffer, &document->scratch))
            return gltf_refuse(document, "an embedded buffer is not Base64");
        else if (*uri && !buffer->bytes && !load_beside(document, uri, buffer))
            return false;
        /* A later buffer without a URI only stands in for compressed data. */
        if (!*uri && i > 0)
            continue;
        bool is_file = *uri && strncmp(uri, "data:", 5) != 0;
        if (buffer->size_bytes < declared || (is_file && buffer->size_bytes - declared >= 4))
            return report_fail(document->log,
                               "its buffer %zu (%.60s) has %zu bytes where it declares %u, so that "
                               "is truncated or from another export; copy it again as binary",
                               i, *uri ? uri : "inside the file", buffer->size_bytes, declared);
    }
    return true;
}
