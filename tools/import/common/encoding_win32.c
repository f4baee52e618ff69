#include "tools/import/common/encoding.h"

#include "tools/base/ascii.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define UTF16_LITTLE 1200
#define UTF16_BIG 1201

const char encoding_choices[] =
    "choose GBK, Big5, Shift-JIS, EUC-KR, or a Windows code page such as CP1251";

/* 0 if there is none. */
static UINT code_page_of(const char *encoding) {
    static const struct {
        const char *name;
        UINT code_page;
    } names[] = {{"UTF-8", CP_UTF8},
                 {"UTF-16LE", UTF16_LITTLE},
                 {"UTF-16BE", UTF16_BIG},
                 {"Shift-JIS", 932},
                 {"Shift_JIS", 932},
                 {"SJIS", 932},
                 {"GBK", 936},
                 {"GB2312", 936},

                 {"EUC-KR", 949},
                 {"Big5", 950},
                 {"EUC-JP", 20932},
                 {"KOI8-R", 20866},
                 {"Latin1", 28591}},
      numbered[] = {{"CP", 0}, {"Windows-", 0}, {"ISO-8859-", 28590}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (ascii_same(encoding, names[i].name))
            return names[i].code_page;
    for (size_t i = 0; i < COUNT_OF(numbered); i++) {
        size_t length = strlen(numbered[i].name);
        if (!ascii_same_start(encoding, numbered[i].name, length))
            continue;
        char *end;
        unsigned long number = strtoul(encoding + length, &end, 10);
        UINT code_page = numbered[i].code_page + number;
        return !*end && number && number <= USHRT_MAX && IsValidCodePage(code_page) ? code_page : 0;
    }
    return 0;
}

bool encoding_is_known(const char *encoding) {
    return code_page_of(encoding) != 0;
}

/* Gives the number of units; 0 if the text is not in that code page. */
static int to_utf16(byte_span text, UINT code_page, WCHAR *units) {
    if (code_page != UTF16_LITTLE && code_page != UTF16_BIG)
        return MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, (const char *)text.bytes,
                                   (int)text.size_bytes, units, (int)text.size_bytes);
    size_t low = code_page == UTF16_BIG;
    for (size_t i = 0; i < text.size_bytes / 2; i++)
        units[i] = (WCHAR)(text.bytes[2 * i + low] | text.bytes[2 * i + !low] << 8);
    return text.size_bytes % 2 ? 0 : (int)(text.size_bytes / 2);
}

bool encoding_to_utf8(byte_span *text, const char *encoding, arena *memory) {
    UINT code_page = code_page_of(encoding);
    if (!code_page || text->size_bytes > INT_MAX)
        return false;
    WCHAR *units = ARENA_NEW(memory, WCHAR, text->size_bytes);
    int count = to_utf16(*text, code_page, units);
    int size_bytes =
        WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, count, NULL, 0, NULL, NULL);
    if (!size_bytes)
        return text->size_bytes == 0;
    char *bytes = ARENA_NEW(memory, char, (size_t)size_bytes + 1);
    WideCharToMultiByte(CP_UTF8, 0, units, count, bytes, size_bytes, NULL, NULL);
    *text = (byte_span){(const uint8_t *)bytes, (size_t)size_bytes};
    return true;
}
