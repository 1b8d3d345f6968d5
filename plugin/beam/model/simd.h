// Several floats at once: eight in a file that defines SIMD_AVX2 first, else four. SSE2 is part of every x86-64, and
// elsewhere plain loops stand in. All three give the same bits.
//
// Beside the arithmetic there are:
//   simd_less(a, b)                  a bit for each lane in which a < b
//   simd_select_less(a, b, yes, no)       a < b ? yes : no
//   simd_gather(rows, at, out)       out[i] gets rows[lane][at + i] in each lane, for i from 0 to 3
//   simd_scatter(rows, at, a, b, c, d)   the other way
#ifndef BEAM_MODEL_SIMD_H
#define BEAM_MODEL_SIMD_H

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "base/processor.h"

#if defined(SIMD_AVX2) || (defined(PROCESSOR_MAY_HAVE_AVX2) && !defined(SIMD_PLAIN))
#include <immintrin.h>

// Inlined always, since GCC for Windows misaligns wide vectors that it passes on the stack.
#ifdef SIMD_AVX2
#define SIMD_INLINE static ALWAYS_INLINE FOR_AVX2
#define SIMD_CALL(name) _mm256_##name##_ps
#define SIMD_LESS(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define SIMD_READ_ROW(rows, i, at) _mm256_loadu2_m128((rows)[(i) + 4] + (at), (rows)[i] + (at))
#define SIMD_WRITE_ROW(rows, i, at, row) _mm256_storeu2_m128((rows)[(i) + 4] + (at), (rows)[i] + (at), row)
enum { SIMD_WIDTH = 8 };
typedef __m256 simd_float;
#else
#define SIMD_INLINE static ALWAYS_INLINE
#define SIMD_CALL(name) _mm_##name##_ps
#define SIMD_LESS _mm_cmplt_ps
#define SIMD_READ_ROW(rows, i, at) _mm_loadu_ps((rows)[i] + (at))
#define SIMD_WRITE_ROW(rows, i, at, row) _mm_storeu_ps((rows)[i] + (at), row)
enum { SIMD_WIDTH = 4 };
typedef __m128 simd_float;
#endif

#define simd_splat SIMD_CALL(set1)
#define simd_load SIMD_CALL(loadu)
#define simd_store SIMD_CALL(storeu)
#define simd_add SIMD_CALL(add)
#define simd_subtract SIMD_CALL(sub)
#define simd_multiply SIMD_CALL(mul)
#define simd_divide SIMD_CALL(div)
#define simd_min SIMD_CALL(min)
#define simd_max SIMD_CALL(max)
#define simd_sqrt SIMD_CALL(sqrt)
#define simd_less(a, b) SIMD_CALL(movemask)(SIMD_LESS(a, b))

SIMD_INLINE simd_float simd_select_less(simd_float a, simd_float b, simd_float yes, simd_float no)
{
    simd_float less = SIMD_LESS(a, b);
    return SIMD_CALL(or)(SIMD_CALL(and)(less, yes), SIMD_CALL(andnot)(less, no));
}

// Within each four lanes.
SIMD_INLINE void simd_transpose(simd_float a, simd_float b, simd_float c, simd_float d, simd_float out[4])
{
    simd_float low[2] = {SIMD_CALL(unpacklo)(a, b), SIMD_CALL(unpacklo)(c, d)};
    simd_float high[2] = {SIMD_CALL(unpackhi)(a, b), SIMD_CALL(unpackhi)(c, d)};
    out[0] = SIMD_CALL(shuffle)(low[0], low[1], _MM_SHUFFLE(1, 0, 1, 0));
    out[1] = SIMD_CALL(shuffle)(low[0], low[1], _MM_SHUFFLE(3, 2, 3, 2));
    out[2] = SIMD_CALL(shuffle)(high[0], high[1], _MM_SHUFFLE(1, 0, 1, 0));
    out[3] = SIMD_CALL(shuffle)(high[0], high[1], _MM_SHUFFLE(3, 2, 3, 2));
}

SIMD_INLINE void simd_gather(const float *const *rows, size_t at, simd_float out[4])
{
    simd_transpose(SIMD_READ_ROW(rows, 0, at), SIMD_READ_ROW(rows, 1, at), SIMD_READ_ROW(rows, 2, at),
                   SIMD_READ_ROW(rows, 3, at), out);
}

SIMD_INLINE void simd_scatter(float *const *rows, size_t at, simd_float a, simd_float b, simd_float c, simd_float d)
{
    simd_float out[4];
    simd_transpose(a, b, c, d, out);
    SIMD_WRITE_ROW(rows, 0, at, out[0]);
    SIMD_WRITE_ROW(rows, 1, at, out[1]);
    SIMD_WRITE_ROW(rows, 2, at, out[2]);
    SIMD_WRITE_ROW(rows, 3, at, out[3]);
}

#else

// Inlined into one function, the many small arrays take AddressSanitizer over a minute to compile.
#if defined(__SANITIZE_ADDRESS__) && defined(__GNUC__)
#define SIMD_INLINE static __attribute__((noinline, unused))
#else
#define SIMD_INLINE static inline
#endif
enum { SIMD_WIDTH = 4 };

typedef struct simd_float {
    float at[SIMD_WIDTH];
} simd_float;

#define SIMD_FUNCTION(name, parameters, value)                                                                         \
    SIMD_INLINE simd_float name parameters                                                                             \
    {                                                                                                                  \
        simd_float result;                                                                                             \
        for (int i = 0; i < SIMD_WIDTH; i++) {                                                                         \
            result.at[i] = (value);                                                                                    \
        }                                                                                                              \
        return result;                                                                                                 \
    }

SIMD_FUNCTION(simd_splat, (float value), value)
SIMD_FUNCTION(simd_load, (const float *values), values[i])
SIMD_FUNCTION(simd_add, (simd_float a, simd_float b), a.at[i] + b.at[i])
SIMD_FUNCTION(simd_subtract, (simd_float a, simd_float b), a.at[i] - b.at[i])
SIMD_FUNCTION(simd_multiply, (simd_float a, simd_float b), a.at[i] * b.at[i])
SIMD_FUNCTION(simd_divide, (simd_float a, simd_float b), a.at[i] / b.at[i])
SIMD_FUNCTION(simd_min, (simd_float a, simd_float b), a.at[i] < b.at[i] ? a.at[i] : b.at[i])
SIMD_FUNCTION(simd_max, (simd_float a, simd_float b), a.at[i] > b.at[i] ? a.at[i] : b.at[i])
SIMD_FUNCTION(simd_sqrt, (simd_float a), sqrtf(a.at[i]))
SIMD_FUNCTION(simd_select_less, (simd_float a, simd_float b, simd_float yes, simd_float no),
              a.at[i] < b.at[i] ? yes.at[i] : no.at[i])

SIMD_INLINE void simd_store(float *values, simd_float stored)
{
    memcpy(values, stored.at, sizeof stored.at);
}

SIMD_INLINE int simd_less(simd_float a, simd_float b)
{
    return (a.at[0] < b.at[0]) | (a.at[1] < b.at[1]) << 1 | (a.at[2] < b.at[2]) << 2 | (a.at[3] < b.at[3]) << 3;
}

SIMD_INLINE void simd_gather(const float *const *rows, size_t at, simd_float out[4])
{
    for (size_t i = 0; i < 4; i++) {
        out[i] = (simd_float){{rows[0][at + i], rows[1][at + i], rows[2][at + i], rows[3][at + i]}};
    }
}

SIMD_INLINE void simd_scatter(float *const *rows, size_t at, simd_float a, simd_float b, simd_float c, simd_float d)
{
    for (int i = 0; i < SIMD_WIDTH; i++) {
        memcpy(rows[i] + at, (const float[]){a.at[i], b.at[i], c.at[i], d.at[i]}, 4 * sizeof(float));
    }
}

#endif

SIMD_INLINE simd_float simd_scale(simd_float a, float factor)
{
    return simd_multiply(a, simd_splat(factor));
}

// base + a * b
SIMD_INLINE simd_float simd_add_product(simd_float base, simd_float a, simd_float b)
{
    return simd_add(base, simd_multiply(a, b));
}

// base - a * b
SIMD_INLINE simd_float simd_subtract_product(simd_float base, simd_float a, simd_float b)
{
    return simd_subtract(base, simd_multiply(a, b));
}

// ---- A vector in each lane ----

typedef struct simd_vec3 {
    simd_float x;
    simd_float y;
    simd_float z;
} simd_vec3;

SIMD_INLINE simd_vec3 simd3_add(simd_vec3 a, simd_vec3 b)
{
    return (simd_vec3){simd_add(a.x, b.x), simd_add(a.y, b.y), simd_add(a.z, b.z)};
}

SIMD_INLINE simd_vec3 simd3_subtract(simd_vec3 a, simd_vec3 b)
{
    return (simd_vec3){simd_subtract(a.x, b.x), simd_subtract(a.y, b.y), simd_subtract(a.z, b.z)};
}

SIMD_INLINE simd_vec3 simd3_scale(simd_vec3 a, simd_float factor)
{
    return (simd_vec3){simd_multiply(a.x, factor), simd_multiply(a.y, factor), simd_multiply(a.z, factor)};
}

SIMD_INLINE simd_float simd3_dot(simd_vec3 a, simd_vec3 b)
{
    return simd_add_product(simd_add_product(simd_multiply(a.x, b.x), a.y, b.y), a.z, b.z);
}

SIMD_INLINE simd_vec3 simd3_cross(simd_vec3 a, simd_vec3 b)
{
    return (simd_vec3){simd_subtract_product(simd_multiply(a.y, b.z), a.z, b.y),
                       simd_subtract_product(simd_multiply(a.z, b.x), a.x, b.z),
                       simd_subtract_product(simd_multiply(a.x, b.y), a.y, b.x)};
}

SIMD_INLINE simd_vec3 simd3_select_less(simd_float a, simd_float b, simd_vec3 if_less, simd_vec3 otherwise)
{
    return (simd_vec3){simd_select_less(a, b, if_less.x, otherwise.x), simd_select_less(a, b, if_less.y, otherwise.y),
                       simd_select_less(a, b, if_less.z, otherwise.z)};
}

// The part of `a` that is across a unit vector.
SIMD_INLINE simd_vec3 simd3_reject(simd_vec3 a, simd_vec3 unit)
{
    return simd3_subtract(a, simd3_scale(unit, simd3_dot(a, unit)));
}

#endif
