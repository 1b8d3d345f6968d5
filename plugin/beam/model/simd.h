// Several floats at once: eight in a file that defines LANES_AVX2 first, else four. SSE2 is part of every x86-64, and
// elsewhere plain loops stand in. All three give the same bits.
//
// Beside the arithmetic there are:
//   lanes_less(a, b)                  a bit for each lane in which a < b
//   lanes_choose(a, b, yes, no)       a < b ? yes : no
//   lanes_gather(rows, at, out)       out[i] gets rows[lane][at + i] in each lane, for i from 0 to 3
//   lanes_scatter(rows, at, a, b, c, d)   the other way
#ifndef BEAM_MODEL_SIMD_H
#define BEAM_MODEL_SIMD_H

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "base/processor.h"

#if defined(LANES_AVX2) || (defined(PROCESSOR_MAY_HAVE_AVX2) && !defined(LANES_PLAIN))
#include <immintrin.h>

// Inlined always, since GCC for Windows misaligns wide vectors that it passes on the stack.
#ifdef LANES_AVX2
#define LANES_INLINE static ALWAYS_INLINE FOR_AVX2
#define LANES_CALL(name) _mm256_##name##_ps
#define LANES_LESS(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define LANES_READ_ROW(rows, i, at) _mm256_loadu2_m128((rows)[(i) + 4] + (at), (rows)[i] + (at))
#define LANES_WRITE_ROW(rows, i, at, row) _mm256_storeu2_m128((rows)[(i) + 4] + (at), (rows)[i] + (at), row)
enum { LANES = 8 };
typedef __m256 lanes;
#else
#define LANES_INLINE static ALWAYS_INLINE
#define LANES_CALL(name) _mm_##name##_ps
#define LANES_LESS _mm_cmplt_ps
#define LANES_READ_ROW(rows, i, at) _mm_loadu_ps((rows)[i] + (at))
#define LANES_WRITE_ROW(rows, i, at, row) _mm_storeu_ps((rows)[i] + (at), row)
enum { LANES = 4 };
typedef __m128 lanes;
#endif

#define lanes_all LANES_CALL(set1)
#define lanes_load LANES_CALL(loadu)
#define lanes_store LANES_CALL(storeu)
#define lanes_add LANES_CALL(add)
#define lanes_subtract LANES_CALL(sub)
#define lanes_multiply LANES_CALL(mul)
#define lanes_divide LANES_CALL(div)
#define lanes_least LANES_CALL(min)
#define lanes_most LANES_CALL(max)
#define lanes_root LANES_CALL(sqrt)
#define lanes_less(a, b) LANES_CALL(movemask)(LANES_LESS(a, b))

LANES_INLINE lanes lanes_choose(lanes a, lanes b, lanes yes, lanes no)
{
    lanes less = LANES_LESS(a, b);
    return LANES_CALL(or)(LANES_CALL(and)(less, yes), LANES_CALL(andnot)(less, no));
}

// Within each four lanes.
LANES_INLINE void lanes_transpose(lanes a, lanes b, lanes c, lanes d, lanes out[4])
{
    lanes low[2] = {LANES_CALL(unpacklo)(a, b), LANES_CALL(unpacklo)(c, d)};
    lanes high[2] = {LANES_CALL(unpackhi)(a, b), LANES_CALL(unpackhi)(c, d)};
    out[0] = LANES_CALL(shuffle)(low[0], low[1], _MM_SHUFFLE(1, 0, 1, 0));
    out[1] = LANES_CALL(shuffle)(low[0], low[1], _MM_SHUFFLE(3, 2, 3, 2));
    out[2] = LANES_CALL(shuffle)(high[0], high[1], _MM_SHUFFLE(1, 0, 1, 0));
    out[3] = LANES_CALL(shuffle)(high[0], high[1], _MM_SHUFFLE(3, 2, 3, 2));
}

LANES_INLINE void lanes_gather(const float *const *rows, size_t at, lanes out[4])
{
    lanes_transpose(LANES_READ_ROW(rows, 0, at), LANES_READ_ROW(rows, 1, at), LANES_READ_ROW(rows, 2, at),
                    LANES_READ_ROW(rows, 3, at), out);
}

LANES_INLINE void lanes_scatter(float *const *rows, size_t at, lanes a, lanes b, lanes c, lanes d)
{
    lanes out[4];
    lanes_transpose(a, b, c, d, out);
    LANES_WRITE_ROW(rows, 0, at, out[0]);
    LANES_WRITE_ROW(rows, 1, at, out[1]);
    LANES_WRITE_ROW(rows, 2, at, out[2]);
    LANES_WRITE_ROW(rows, 3, at, out[3]);
}

#else

// Inlined into one function, the many small arrays take AddressSanitizer over a minute to compile.
#if defined(__SANITIZE_ADDRESS__) && defined(__GNUC__)
#define LANES_INLINE static __attribute__((noinline, unused))
#else
#define LANES_INLINE static inline
#endif
enum { LANES = 4 };

typedef struct lanes {
    float at[LANES];
} lanes;

#define LANES_FUNCTION(name, parameters, value)                                                                        \
    LANES_INLINE lanes name parameters                                                                                 \
    {                                                                                                                  \
        lanes result;                                                                                                  \
        for (int i = 0; i < LANES; i++) {                                                                              \
            result.at[i] = (value);                                                                                    \
        }                                                                                                              \
        return result;                                                                                                 \
    }

LANES_FUNCTION(lanes_all, (float value), value)
LANES_FUNCTION(lanes_load, (const float *values), values[i])
LANES_FUNCTION(lanes_add, (lanes a, lanes b), a.at[i] + b.at[i])
LANES_FUNCTION(lanes_subtract, (lanes a, lanes b), a.at[i] - b.at[i])
LANES_FUNCTION(lanes_multiply, (lanes a, lanes b), a.at[i] * b.at[i])
LANES_FUNCTION(lanes_divide, (lanes a, lanes b), a.at[i] / b.at[i])
LANES_FUNCTION(lanes_least, (lanes a, lanes b), a.at[i] < b.at[i] ? a.at[i] : b.at[i])
LANES_FUNCTION(lanes_most, (lanes a, lanes b), a.at[i] > b.at[i] ? a.at[i] : b.at[i])
LANES_FUNCTION(lanes_root, (lanes a), sqrtf(a.at[i]))
LANES_FUNCTION(lanes_choose, (lanes a, lanes b, lanes yes, lanes no), a.at[i] < b.at[i] ? yes.at[i] : no.at[i])

LANES_INLINE void lanes_store(float *values, lanes stored)
{
    memcpy(values, stored.at, sizeof stored.at);
}

LANES_INLINE int lanes_less(lanes a, lanes b)
{
    return (a.at[0] < b.at[0]) | (a.at[1] < b.at[1]) << 1 | (a.at[2] < b.at[2]) << 2 | (a.at[3] < b.at[3]) << 3;
}

LANES_INLINE void lanes_gather(const float *const *rows, size_t at, lanes out[4])
{
    for (size_t i = 0; i < 4; i++) {
        out[i] = (lanes){{rows[0][at + i], rows[1][at + i], rows[2][at + i], rows[3][at + i]}};
    }
}

LANES_INLINE void lanes_scatter(float *const *rows, size_t at, lanes a, lanes b, lanes c, lanes d)
{
    for (int i = 0; i < LANES; i++) {
        memcpy(rows[i] + at, (const float[]){a.at[i], b.at[i], c.at[i], d.at[i]}, 4 * sizeof(float));
    }
}

#endif

LANES_INLINE lanes lanes_scale(lanes a, float factor)
{
    return lanes_multiply(a, lanes_all(factor));
}

// base + a * b
LANES_INLINE lanes lanes_add_product(lanes base, lanes a, lanes b)
{
    return lanes_add(base, lanes_multiply(a, b));
}

// base - a * b
LANES_INLINE lanes lanes_subtract_product(lanes base, lanes a, lanes b)
{
    return lanes_subtract(base, lanes_multiply(a, b));
}

// ---- A vector in each lane ----

typedef struct vectors {
    lanes x;
    lanes y;
    lanes z;
} vectors;

LANES_INLINE vectors vectors_add(vectors a, vectors b)
{
    return (vectors){lanes_add(a.x, b.x), lanes_add(a.y, b.y), lanes_add(a.z, b.z)};
}

LANES_INLINE vectors vectors_subtract(vectors a, vectors b)
{
    return (vectors){lanes_subtract(a.x, b.x), lanes_subtract(a.y, b.y), lanes_subtract(a.z, b.z)};
}

LANES_INLINE vectors vectors_scale(vectors a, lanes factor)
{
    return (vectors){lanes_multiply(a.x, factor), lanes_multiply(a.y, factor), lanes_multiply(a.z, factor)};
}

LANES_INLINE lanes vectors_dot(vectors a, vectors b)
{
    return lanes_add_product(lanes_add_product(lanes_multiply(a.x, b.x), a.y, b.y), a.z, b.z);
}

LANES_INLINE vectors vectors_cross(vectors a, vectors b)
{
    return (vectors){lanes_subtract_product(lanes_multiply(a.y, b.z), a.z, b.y),
                     lanes_subtract_product(lanes_multiply(a.z, b.x), a.x, b.z),
                     lanes_subtract_product(lanes_multiply(a.x, b.y), a.y, b.x)};
}

LANES_INLINE vectors vectors_choose(lanes a, lanes b, vectors if_less, vectors otherwise)
{
    return (vectors){lanes_choose(a, b, if_less.x, otherwise.x), lanes_choose(a, b, if_less.y, otherwise.y),
                     lanes_choose(a, b, if_less.z, otherwise.z)};
}

// The part of `a` that is across a unit vector.
LANES_INLINE vectors vectors_across(vectors a, vectors unit)
{
    return vectors_subtract(a, vectors_scale(unit, vectors_dot(a, unit)));
}

#endif
