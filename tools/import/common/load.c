#include "tools/import/common/load.h"

#include "tools/base/path.h"
#include "tools/scene/limits.h"

#include <string.h>

#define SIGNATURE(text) text, sizeof(text) - 1
#define TEXT_EXTENSIONS " ac ase bvh csm dae fbx gltf md5anim md5mesh obj off ogex smd x "
#define ZIPPED_EXTENSIONS " 3mf amf ifczip pk3 usdz zae "
#define ARCHIVE "is an archive; unpack it and give the model inside"

static const struct {
    const char *start;
    size_t size_bytes;
    const char *fault;
} foreign_files[] = {
    {SIGNATURE("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
     "is a native 3ds Max scene or another compound document; open it there and export as FBX"},
    {SIGNATURE("//Maya ASCII"), "is a native Maya scene; open it there and export as FBX"},
    {SIGNATURE("FOR4"), "is a native Maya scene; open it there and export as FBX"},
    {SIGNATURE("FOR8"), "is a native Maya scene; open it there and export as FBX"},
    {SIGNATURE("PK\x03\x04"), "is a zip archive; unpack it and give the model inside"},
    {SIGNATURE("Rar!\x1a"), ARCHIVE},
    {SIGNATURE("7z\xbc\xaf"), ARCHIVE},
    {SIGNATURE("\x89MRW"), "is already baked; give the model that it was baked from"},
    {SIGNATURE("\x89PNG"), "is an image; give the model that uses it"},
    {SIGNATURE("\xff\xd8\xff"), "is an image; give the model that uses it"}};

static bool starts_with(byte_span file, const char *start, size_t size_bytes) {
    return file.size_bytes >= size_bytes && !memcmp(file.bytes, start, size_bytes);
}

bool load_bytes(inputs *from, const char *path, byte_span *file, arena *memory, report *log) {
    mw_error error;
    if (!inputs_read(from, path, SCENE_MAX_FILE_BYTES, file, memory, &error))
        return report_fail(log, "%s%s", error.message,
                           strchr(error.message, ';')       ? ""
                           : error.status == MW_ERROR_LIMIT ? "; export it in parts"
                                                            : "; check the path");
    if (starts_with(*file, SIGNATURE("version https://git-lfs")))
        return report_fail(log, "\"%s\" is only a Git LFS pointer; run `git lfs pull`", path);
    return true;
}

static bool check_not_foreign(const char *path, byte_span file, report *log) {
    if (!file.size_bytes)
        return report_fail(log, "is empty; copy or export it again");
    size_t zeros = 0;
    while (zeros < file.size_bytes && !file.bytes[zeros])
        zeros++;
    if (zeros == file.size_bytes)
        return report_fail(log, "is zero-filled, as after a failed copy; copy or export it again");
    if (path_has_extension(path, ZIPPED_EXTENSIONS))
        return true;
    for (size_t i = 0; i < COUNT_OF(foreign_files); i++)
        if (starts_with(file, foreign_files[i].start, foreign_files[i].size_bytes))
            return report_fail(log, "%s", foreign_files[i].fault);
    if (path_has_extension(path, " max "))
        return report_fail(log, "is a native 3ds Max scene; open it there and export as FBX");
    return true;
}

static source_format binary_format(const char *path, byte_span file) {
    if (starts_with(file, SIGNATURE("Kaydara FBX Binary")))
        return SOURCE_FBX_BINARY;
    if (starts_with(file, SIGNATURE("glTF")))
        return SOURCE_GLB;
    if (starts_with(file, SIGNATURE("xof ")) && file.size_bytes >= 12 &&
        memcmp(file.bytes + 8, "txt", 3) != 0)
        return SOURCE_X;
    if (starts_with(file, SIGNATURE("MM")) && path_has_extension(path, " 3ds prj "))
        return SOURCE_3DS;
    return SOURCE_OTHER;
}

/* The file's first ASCII characters in lower case, whatever its encoding, without white space. */
static void copy_opening(byte_span file, char *opening, size_t size_bytes) {
    size_t length = 0;
    for (size_t i = 0; i < file.size_bytes && i < size_bytes - 1; i++) {
        uint8_t byte = file.bytes[i];
        if (byte > ' ' && byte < 0x7f)
            opening[length++] = (char)(byte >= 'A' && byte <= 'Z' ? byte + 'a' - 'A' : byte);
    }
    opening[length] = 0;
}

static source_format text_format(const char *path, const char *opening) {
    if (!strncmp(opening, SIGNATURE(";fbx")) || strstr(opening, "fbxheaderextension:"))
        return SOURCE_FBX_ASCII;
    if (opening[0] == '<' && (strstr(opening, "<collada") || path_has_extension(path, " dae ")))
        return SOURCE_COLLADA;
    if (!strncmp(opening, SIGNATURE("xof0")))
        return SOURCE_X;
    if (opening[0] == '*' && (strstr(opening, "*3dsmax_") || path_has_extension(path, " ase ")))
        return SOURCE_ASE;
    if (opening[0] == '{' && (strstr(opening, "\"asset\"") || path_has_extension(path, " gltf ")))
        return SOURCE_GLTF;
    if (path_has_extension(path, " fbx ") && (opening[0] == ';' || strstr(opening, "objects:")))
        return SOURCE_FBX_ASCII;
    return SOURCE_OTHER;
}

bool load_source(import_source *source, arena *memory, report *log) {
    const char *path = source->path;
    byte_span file;
    if (!load_bytes(source->options->files, path, &file, memory, log) ||
        !check_not_foreign(path, file, log))
        return false;
    source->format = binary_format(path, file);
    if (source->format == SOURCE_OTHER) {
        char opening[4096] = "";
        copy_opening(file, opening, sizeof opening);
        if (opening[0] == '<' && (strstr(opening, "<html") || strstr(opening, "<!doctypehtml")))
            return report_fail(log, "is a web page, not a model; download the raw file instead");
        source->format = text_format(path, opening);
        if (source->format == SOURCE_OTHER &&
            path_has_extension(path, " 3ds ase dae fbx glb gltf x "))
            return report_fail(log,
                               "does not begin as a %s file does, so it is damaged or misnamed; "
                               "copy or export it again",
                               strrchr(path, '.'));
        bool is_text = source->format != SOURCE_OTHER || path_has_extension(path, TEXT_EXTENSIONS);
        if (is_text && !text_normalize(&file, memory, log))
            return false;
    }
    source->bytes = file.bytes;
    source->size_bytes = file.size_bytes;
    return true;
}
