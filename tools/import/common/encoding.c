#include "tools/import/common/encoding.h"

#include "tools/base/ascii.h"

#include <iconv.h>

static bool open_converter(const char *encoding, iconv_t *converter) {
    /* Windows writes its own Shift-JIS, where a backslash is not a yen sign. */
    bool is_japanese = ascii_same(encoding, "shift-jis") || ascii_same(encoding, "shift_jis") ||
                       ascii_same(encoding, "sjis") || ascii_same(encoding, "cp932");
    *converter = iconv_open("UTF-8", is_japanese ? "CP932" : encoding);
    /* musl lacks that name, but its Shift-JIS keeps the backslash too. */
    if (is_japanese && (intptr_t)*converter == -1)
        *converter = iconv_open("UTF-8", "SJIS");
    return (intptr_t)*converter != -1;
}

bool encoding_is_known(const char *encoding) {
    iconv_t converter;
    if (!open_converter(encoding, &converter))
        return false;
    iconv_close(converter);
    return true;
}

bool encoding_to_utf8(byte_span *text, const char *encoding, arena *memory) {
    char *input = (char *)text->bytes;
    size_t input_left = text->size_bytes;
    /* First, since an allocation that gives up would leave the converter open. */
    char *start = arena_allocate(memory, input_left + 1, 4);
    iconv_t converter;
    if (!open_converter(encoding, &converter))
        return false;
    char *output = start;
    size_t output_left = input_left * 4;
    bool ok = iconv(converter, &input, &input_left, &output, &output_left) != (size_t)-1;
    iconv_close(converter);
    if (ok)
        *text = (byte_span){(const uint8_t *)start, (size_t)(output - start)};
    return ok;
}
