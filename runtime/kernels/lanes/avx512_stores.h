/* Stores lanes of words as whole vertices, on AVX-512F. One permutation of a source puts each of
 * its words in the lane where some store wants it, so that a store only has to blend the sources.
 * The orders are literal because GCC does not fold loops that compute them. */
#ifndef MW_KERNELS_LANES_AVX512_STORES_H
#define MW_KERNELS_LANES_AVX512_STORES_H

#include "runtime/kernels/lanes/x86_stores.h"

#include <immintrin.h>
#include <stdbool.h>

/* Streaming is promised only 32-byte alignment. */
MW_INLINE void store_sixteen(char *to, __m512i value, bool streaming) {
    if (!streaming) {
        _mm512_storeu_si512(to, value);
    } else if ((uintptr_t)to % sizeof value == 0) {
        _mm512_stream_si512((void *)to, value);
    } else {
        _mm256_stream_si256((__m256i *)to, _mm512_castsi512_si256(value));
        _mm256_stream_si256((__m256i *)to + 1, _mm512_extracti64x4_epi64(value, 1));
    }
}

/* The words of store number `store`, where each of `count` sources gives a vertex `size` words.
 * `first_lanes` marks the first source's words, from the start of a vertex on. */
MW_INLINE __m512i blend_sources(const __m512i *placed, size_t count, size_t size,
                                uint64_t first_lanes, size_t store) {
    uint64_t in_store = first_lanes >> (16 * store % (count * size));
    __m512i blended = placed[0];
    for (size_t k = 1; k < count; k++) {
        /* The pattern repeats, so k sources later is `count - k` sources earlier. */
        __mmask16 own_lanes = (__mmask16)(in_store >> ((count - k) * size));
        blended = _mm512_mask_blend_epi32(own_lanes, blended, placed[k]);
    }
    return blended;
}

/* Vertices of three words. Two blocks fill three stores. */
MW_INLINE void store_by_words(char *to, const __m512i *values, size_t block_count, bool streaming) {
    /* Vertex i goes to lane 3i, modulo 16, and each later source is one lane further on. */
    static const uint32_t order[] = {10, 5, 0, 11, 6, 1, 12, 7, 2, 13, 8, 3, 14, 9, 4, 15, 10, 5};
    const uint64_t every_third = 0x9249249;
    __m512i placed[3];
    for (size_t k = 0; k < 3; k++)
        placed[k] = _mm512_permutexvar_epi32(_mm512_loadu_si512(order + 2 - k), values[k]);
    store_sixteen(to, blend_sources(placed, 3, 1, every_third, 0), streaming);
    __m512i middle = blend_sources(placed, 3, 1, every_third, 1);
    if (block_count == 2) {
        store_sixteen(to + sizeof middle, middle, streaming);
        store_sixteen(to + 2 * sizeof middle, blend_sources(placed, 3, 1, every_third, 2),
                      streaming);
    } else if (streaming) {
        _mm256_stream_si256((__m256i *)to + 2, _mm512_castsi512_si256(middle));
    } else {
        _mm256_storeu_si256((__m256i *)to + 2, _mm512_castsi512_si256(middle));
    }
}

/* Vertices of three or five pairs of words, for the block in one half of the lanes. */
MW_INLINE void store_by_pairs(char *to, const __m512i *values, size_t count, size_t half,
                              bool streaming) {
    /* Vertex i goes to pair `count` times i, modulo 8. Indices from 16 are a pair's second word. */
    static const uint32_t order_of_three[] = {2, 18, 5, 21, 0, 16, 3, 19, 6, 22,
                                              1, 17, 4, 20, 7, 23, 2, 18, 5, 21};
    static const uint32_t order_of_five[] = {4, 20, 1, 17, 6, 22, 3, 19, 0, 16, 5, 21,
                                             2, 18, 7, 23, 4, 20, 1, 17, 6, 22, 3, 19};
    const uint64_t every_third_pair = 0x30C30C30C30C3, every_fifth_pair = 0xC0300C0300C03;
    const uint32_t *order = count == 3 ? order_of_three : order_of_five;
    uint64_t first_lanes = count == 3 ? every_third_pair : every_fifth_pair;
    __m512i placed[5];
    for (size_t k = 0; k < count; k++) {
        __m512i indices = _mm512_add_epi32(_mm512_loadu_si512(order + 2 * (count - 1 - k)),
                                           _mm512_set1_epi32((int)(8 * half)));
        placed[k] = _mm512_permutex2var_epi32(values[2 * k], indices, values[2 * k + 1]);
    }
    for (size_t k = 0; k < count; k++)
        store_sixteen(to + k * sizeof *placed, blend_sources(placed, count, 2, first_lanes, k),
                      streaming);
}

/* Vertices of four words, likewise. These divide a store, so each store has its own order. */
MW_INLINE void store_by_fours(char *to, const __m512i *values, size_t half, bool streaming) {
    static const uint32_t order[] = {0, 16, 0, 16, 1, 17, 1, 17, 2, 18, 2, 18, 3, 19, 3, 19};
    const __mmask16 second_pairs = 0xCCCC;
    for (size_t k = 0; k < 2; k++) {
        __m512i indices =
            _mm512_add_epi32(_mm512_loadu_si512(order), _mm512_set1_epi32((int)(8 * half + 4 * k)));
        __m512i first = _mm512_permutex2var_epi32(values[0], indices, values[1]);
        __m512i second = _mm512_permutex2var_epi32(values[2], indices, values[3]);
        store_sixteen(to + k * sizeof first, _mm512_mask_blend_epi32(second_pairs, first, second),
                      streaming);
    }
}

/* As words_store_tight, for the block in the low lanes, or for both. `count` is 3, 4, 6 or 10. */
MW_INLINE void words_store_blocks(char *to, const __m512i *values, size_t count, size_t block_count,
                                  bool streaming) {
    size_t block_bytes = count * sizeof(__m256i);
    if (streaming)
        prepare_later_page(to);
    else
        prepare_later_lines(to, 2 * block_bytes);
    if (count == 3) {
        store_by_words(to, values, block_count, streaming);
        return;
    }
    for (size_t half = 0; half < 2 && half < block_count; half++)
        if (count == 4)
            store_by_fours(to + half * block_bytes, values, half, streaming);
        else
            store_by_pairs(to + half * block_bytes, values, count / 2, half, streaming);
}

#endif
