#include "tools/import/assimp/unread.h"

#include "tools/base/json.h"
#include "tools/base/path.h"

#include <string.h>
#include <zlib.h>

enum {
    JOINTS = 1,
    CLIPS = 2,
    MORPHS = 4
};

#define IQM_JOINT_COUNT_AT 68
#define IQM_CLIP_COUNT_AT 84
#define GLB_1_HEADER_BYTES 20
#define BLEND_HEADER_BYTES 12

static bool starts_with(const import_source *source, const char *signature, size_t least_bytes) {
    return source->size_bytes >= least_bytes &&
           !memcmp(source->bytes, signature, strlen(signature));
}

static unsigned unread_in_iqm(const import_source *source) {
    return (source_number(source->bytes + IQM_JOINT_COUNT_AT, 4) ? JOINTS : 0u) |
           (source_number(source->bytes + IQM_CLIP_COUNT_AT, 4) ? CLIPS : 0u);
}

/* glTF 1 keeps these in objects, where glTF 2 has arrays. */
static unsigned unread_in_gltf(const import_source *source, arena *scratch) {
    size_t start = source->format == SOURCE_GLB ? GLB_1_HEADER_BYTES : 0;
    if (source->size_bytes < start || (start && source_number(source->bytes + 4, 4) != 1))
        return 0;
    json_error_t error;
    const json_t *root =
        arena_parse_json(scratch, (const char *)source->bytes + start, source->size_bytes - start,
                         JSON_DISABLE_EOF_CHECK, &error);
    return (json_object_size(json_object_get(root, "skins")) ? JOINTS : 0u) |
           (json_object_size(json_object_get(root, "animations")) ? CLIPS : 0u);
}

/* A .blend file, which may be gzipped, read from start to end. */
typedef struct blend_stream {
    z_stream zip;
    bool is_zipped;
} blend_stream;

static bool read_blend(blend_stream *stream, uint8_t *bytes, uint32_t size_bytes) {
    z_stream *zip = &stream->zip;
    if (stream->is_zipped) {
        zip->next_out = bytes;
        zip->avail_out = size_bytes;
        inflate(zip, Z_SYNC_FLUSH);
        return !zip->avail_out;
    }
    if (zip->avail_in < size_bytes)
        return false;
    memcpy(bytes, zip->next_in, size_bytes);
    zip->next_in += size_bytes;
    zip->avail_in -= size_bytes;
    return true;
}

/* Each block starts with a code for what it holds, and its length. */
static unsigned walk_blend_blocks(blend_stream *stream) {
    uint8_t bytes[4096];
    unsigned found = 0;
    if (!read_blend(stream, bytes, BLEND_HEADER_BYTES))
        return 0;
    uint32_t header_bytes = bytes[7] == '_' ? 20 : 24;
    bool is_big_endian = bytes[8] == 'V';
    while (read_blend(stream, bytes, header_bytes)) {
        const uint8_t *code = bytes + (is_big_endian && !bytes[0] ? 2 : 0);
        bool is_data = !bytes[0] || !bytes[2];
        found |= is_data && !memcmp(code, "AR", 2) ? JOINTS : 0u;
        found |= is_data && !memcmp(code, "AC", 2) ? CLIPS : 0u;
        found |= is_data && !memcmp(code, "KE", 2) ? MORPHS : 0u;
        uint32_t left = 0;
        for (int i = 0; i < 4; i++)
            left = left << 8 | bytes[is_big_endian ? 4 + i : 7 - i];
        for (uint32_t step; left; left -= step) {
            step = left < sizeof bytes ? left : sizeof bytes;
            if (!read_blend(stream, bytes, step))
                return found;
        }
    }
    return found;
}

static unsigned unread_in_blend(const import_source *source, arena *scratch) {
    blend_stream stream = {
        .zip = {.next_in = (uint8_t *)source->bytes, .avail_in = (uInt)source->size_bytes},
        .is_zipped = starts_with(source, "\x1f\x8b", 2)};
    if (stream.is_zipped && inflateInit2(&stream.zip, 16 + MAX_WBITS) != Z_OK)
        arena_give_up(scratch);
    unsigned found = walk_blend_blocks(&stream);
    if (stream.is_zipped)
        inflateEnd(&stream.zip);
    return found;
}

static bool holds(const import_source *source, const char *text) {
    size_t length = strlen(text);
    for (size_t at = 0; at + length <= source->size_bytes; at++)
        if (source->bytes[at] == (uint8_t)*text && !memcmp(source->bytes + at, text, length))
            return true;
    return false;
}

/* Formats where a keyword or a chunk's name is the sign. */
static unsigned unread_by_keyword(const import_source *source) {
    static const struct {
        const char *extensions;
        const char *keyword;
        unsigned parts;
    } signs[] = {{" ogex ", "BoneWeightArray", JOINTS},
                 {" ogex ", "Track (", CLIPS},
                 {" ogex ", "Track(", CLIPS},
                 {" ogex ", "MorphWeight", MORPHS},
                 {" x3d x3db x3dv wrl ", "HAnimJoint", JOINTS},
                 {" x3d x3db x3dv wrl ", "PositionInterpolator", CLIPS},
                 {" x3d x3db x3dv wrl ", "OrientationInterpolator", CLIPS},
                 {" x3d x3db x3dv wrl ", "CoordinateInterpolator", CLIPS},
                 {" x3d x3db x3dv wrl ", "HAnimDisplacer", MORPHS},
                 {" xml ", "<poseoffset", MORPHS},
                 {" xml ", "type=\"morph\"", MORPHS},
                 {" lwo lxo ", "MORF", MORPHS},
                 {" lwo lxo ", "BONE", JOINTS},
                 {" lws mot ", "AddBone", JOINTS}};
    unsigned found = 0;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (path_has_extension(source->path, signs[i].extensions) &&
            holds(source, signs[i].keyword))
            found |= signs[i].parts;
    return found;
}

const char *assimp_find_unread(const import_source *source, arena *scratch) {
    static const char *const phrases[] = {NULL,
                                          "skeleton and weights",
                                          "clips",
                                          "skeleton and clips",
                                          "morph targets",
                                          "skeleton and morph targets",
                                          "clips and morph targets",
                                          "skeleton, clips and morph targets"};
    if (starts_with(source, "INTERQUAKEMODEL", IQM_CLIP_COUNT_AT + 4))
        return phrases[unread_in_iqm(source)];
    if (source->format == SOURCE_GLTF || source->format == SOURCE_GLB)
        return phrases[unread_in_gltf(source, scratch)];
    if (starts_with(source, "BLENDER", BLEND_HEADER_BYTES) ||
        path_has_extension(source->path, " blend "))
        return phrases[unread_in_blend(source, scratch)];
    /* Where these are counted can be found only by reading all that comes before. */
    if (starts_with(source, "PMX ", 4))
        return "morph targets, IK and physics, if it has any,";
    return phrases[unread_by_keyword(source)];
}
