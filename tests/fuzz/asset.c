/* A libFuzzer target: any bytes either fail to open, or link, play and skin harmlessly. */
#include "tests/fuzz/asset_exercise.h"
#include "tests/fuzz/asset_play.h"
#include "tests/fuzz/sections.h"

#include <marrow/parts.h>

#include <sanitizer/asan_interface.h>

typedef struct opened_file {
    uint8_t *bytes;
    mw_asset *asset; /* NULL if it was refused */
} opened_file;

/* So that a read which strays out of a section is caught, and not only one that leaves the file. */
static void poison_gaps(const uint8_t *file, size_t size_bytes) {
    static section_list list;
    if (!sections_split(file, size_bytes, &list))
        return;
    size_t table_end = sizeof list.header + list.header.section_count * sizeof *list.table;
    ASAN_POISON_MEMORY_REGION(file + table_end, size_bytes - table_end);
    for (uint32_t i = 0; i < list.header.section_count; i++)
        ASAN_UNPOISON_MEMORY_REGION(list.bytes[i], list.table[i].stored_bytes);
}

static opened_file open_copy(const uint8_t *bytes, size_t size_bytes, mw_isa isa, uint32_t flags) {
    opened_file file = {0};
    if (size_bytes)
        file.bytes = memcpy(exercise_allocate(size_bytes), bytes, size_bytes);
    if (!flags) /* a copy and a checksum read the gaps too */
        poison_gaps(file.bytes, size_bytes);
    mw_error error;
    exercise_open(file.bytes, size_bytes, isa, flags, &file.asset, &error);
    return file;
}

static void close_copy(opened_file file) {
    mw_asset_close(file.asset);
    aligned_release(file.bytes);
}

static mw_isa choose_isa(uint32_t choice) {
    mw_isa supported[MW_ISA_AVX512];
    uint32_t count = 0;
    for (mw_isa isa = MW_ISA_SCALAR; isa <= MW_ISA_AVX512; isa++)
        if (mw_isa_is_supported(isa))
            supported[count++] = isa;
    exercise_check(count);
    return supported[choice % count];
}

static void exercise_fully(const mw_asset *asset, uint64_t choices) {
    exercise_asset(asset);
    play_asset(asset, choices);
}

static mw_asset *try_link(const mw_asset *character, const mw_asset *library, bool scales) {
    mw_asset *linked;
    mw_error error = {0};
    mw_status status = scales ? mw_asset_link_scaled(character, library, 0, &linked, &error)
                              : mw_asset_link(character, library, &linked, &error);
    if (status != MW_OK)
        exercise_check(!linked && error.status == status && error.message[0]);
    else
        exercise_check(mw_asset_get_info(linked)->clip_count ==
                       mw_asset_get_info(character)->clip_count +
                           mw_asset_get_info(library)->clip_count);
    return linked;
}

/* The part is the second file if that has meshes, and otherwise the first again. */
static void try_attach(const mw_asset *body, const mw_asset *first, const mw_asset *second,
                       uint64_t choices) {
    static const mw_transform offset = {{1, 2, 3}, {0, 1, 0, 1}, {1, 2, 1}};
    mw_part parts[2] = {{.asset = mw_asset_get_lod(second, 0) ? second : first}};
    parts[1] =
        (mw_part){parts[0].asset, mw_asset_get_joint(body, 0)->name, choices & 1 ? &offset : NULL};
    mw_asset *outfit;
    mw_error error = {0};
    mw_status status =
        mw_asset_attach(body, parts + (choices >> 1 & 1), choices & 6 ? 1 : 2, &outfit, &error);
    if (status == MW_OK)
        exercise_fully(outfit, choices >> 3);
    else
        exercise_check(!outfit && error.status == status && error.message[0]);
    mw_asset_close(outfit);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size_bytes) {
    /* Trying every way on every input would be slow, so the input's hash picks one. */
    uint64_t choices = size_bytes >= sizeof(mwf_header) ? mwf_checksum(input, size_bytes) : 0;
    mw_isa isa = choose_isa((uint8_t)choices);
    uint32_t flags = (choices >> 8) % 8 == 0 ? MW_OPEN_VERIFY_CHECKSUM : 0;
    flags |= (choices >> 11) % 8 == 0 ? MW_OPEN_COPY : 0;
    size_t first_bytes = first_file_bytes(input, size_bytes);
    opened_file first = open_copy(input, first_bytes, isa, flags);
    opened_file second = {0};
    if (first_bytes < size_bytes)
        second = open_copy(input + first_bytes, size_bytes - first_bytes, isa, flags);
    mw_asset *linked = try_link(first.asset, second.asset, (choices >> 40) % 4 == 0);
    mw_asset *twice =
        linked && (choices >> 14) % 4 == 0 ? try_link(linked, second.asset, false) : NULL;
    if (linked) {
        exercise_fully(twice ? twice : linked, choices >> 16);
    } else {
        if (first.asset)
            exercise_fully(first.asset, choices >> 16);
        if (second.asset)
            exercise_fully(second.asset, choices >> 16);
    }
    if (first.asset && choices >> 62 == 0)
        try_attach(linked ? linked : first.asset, first.asset, second.asset, choices >> 16);
    mw_asset_close(twice);
    mw_asset_close(linked);
    close_copy(second);
    close_copy(first);
    return 0;
}
