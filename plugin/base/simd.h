// The one SIMD wrapper: several floats at once, on SSE2, AVX2, NEON, WebAssembly or plain C. There are eight lanes in
// a file that defines SIMD_AVX2 first, and else four. SIMD_PLAIN chooses plain C on any machine.
//
// Every path gives the same bits. So nothing here is fused or approximate, and simd_min(a, b) is a < b ? a : b even
// for zeros and NaNs. Beside the arithmetic there are:
//   simd_less(a, b)                     a simd_mask, set in each lane in which a < b
//   simd_and, simd_or                   of two masks
//   simd_bits(mask)                     an int with a bit for each lane that is set
//   simd_select(mask, yes, no)          mask ? yes : no
//   simd_gather(rows, at, out)          out[i] gets rows[lane][at + i] in each lane, for i from 0 to 3
//   simd_scatter(rows, at, a, b, c, d)  the other way
#ifndef BASE_SIMD_H
#define BASE_SIMD_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/processor.h"

#if defined(SIMD_AVX2) || (defined(PROCESSOR_MAY_HAVE_AVX2) && !defined(SIMD_PLAIN))
#include <immintrin.h>
#if defined(__clang__) && defined(_MSC_VER)
// For Visual Studio's target, clang declares only what the whole file is built for.
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#endif

// Inlined always, since GCC for Windows misaligns wide vectors that it passes on the stack.
#ifdef SIMD_AVX2
#define SIMD_NAME "AVX2"
#define SIMD_INLINE static ALWAYS_INLINE FOR_AVX2
#define SIMD_CALL(name) _mm256_##name##_ps
#define simd_less(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define SIMD_READ_ROW(rows, i, at) _mm256_loadu2_m128((rows)[(i) + 4] + (at), (rows)[i] + (at))
#define SIMD_WRITE_ROW(rows, i, at, row) _mm256_storeu2_m128((rows)[(i) + 4] + (at), (rows)[i] + (at), row)
enum { SIMD_WIDTH = 8 };
typedef __m256 simd_float;
#else
#define SIMD_NAME "SSE2"
#define SIMD_INLINE static ALWAYS_INLINE
#define SIMD_CALL(name) _mm_##name##_ps
#define simd_less _mm_cmplt_ps
enum { SIMD_WIDTH = 4 };
typedef __m128 simd_float;
#endif
typedef simd_float simd_mask;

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
#define simd_abs(a) SIMD_CALL(andnot)(simd_splat(-0.0f), a)
#define simd_and SIMD_CALL(and)
#define simd_or SIMD_CALL(or)
#define simd_bits SIMD_CALL(movemask)
#define simd_zip_low SIMD_CALL(unpacklo)
#define simd_zip_high SIMD_CALL(unpackhi)

SIMD_INLINE simd_float simd_select(simd_mask mask, simd_float yes, simd_float no)
{
    return simd_or(simd_and(mask, yes), SIMD_CALL(andnot)(mask, no));
}

// The NEON of 32-bit ARM has no division, and flushes small numbers to zero.
#elif (defined(__aarch64__) || defined(_M_ARM64)) && !defined(SIMD_PLAIN)
#include <arm_neon.h>

#define SIMD_NAME "NEON"
#define SIMD_INLINE static ALWAYS_INLINE
enum { SIMD_WIDTH = 4 };
typedef float32x4_t simd_float;
typedef uint32x4_t simd_mask;

#define simd_splat vdupq_n_f32
#define simd_load vld1q_f32
#define simd_store vst1q_f32
#define simd_add vaddq_f32
#define simd_subtract vsubq_f32
#define simd_multiply vmulq_f32
#define simd_divide vdivq_f32
#define simd_sqrt vsqrtq_f32
#define simd_abs vabsq_f32
#define simd_less vcltq_f32
#define simd_and vandq_u32
#define simd_or vorrq_u32
#define simd_select vbslq_f32
#define simd_zip_low vzip1q_f32
#define simd_zip_high vzip2q_f32

// NEON's own minimum and maximum choose otherwise between zeros and NaNs.
SIMD_INLINE simd_float simd_min(simd_float a, simd_float b)
{
    return simd_select(simd_less(a, b), a, b);
}

SIMD_INLINE simd_float simd_max(simd_float a, simd_float b)
{
    return simd_select(simd_less(b, a), a, b);
}

SIMD_INLINE int simd_bits(simd_mask mask)
{
    static const uint32_t bits[SIMD_WIDTH] = {1, 2, 4, 8};
    return (int)vaddvq_u32(vandq_u32(mask, vld1q_u32(bits)));
}

#elif defined(__wasm_simd128__) && !defined(SIMD_PLAIN)
#include <wasm_simd128.h>

#define SIMD_NAME "WebAssembly"
#define SIMD_INLINE static ALWAYS_INLINE
enum { SIMD_WIDTH = 4 };
typedef v128_t simd_float;
typedef v128_t simd_mask;

#define simd_splat wasm_f32x4_splat
#define simd_load wasm_v128_load
#define simd_store wasm_v128_store
#define simd_add wasm_f32x4_add
#define simd_subtract wasm_f32x4_sub
#define simd_multiply wasm_f32x4_mul
#define simd_divide wasm_f32x4_div
#define simd_min(a, b) wasm_f32x4_pmin(b, a)
#define simd_max(a, b) wasm_f32x4_pmax(b, a)
#define simd_sqrt wasm_f32x4_sqrt
#define simd_abs wasm_f32x4_abs
#define simd_less wasm_f32x4_lt
#define simd_and wasm_v128_and
#define simd_or wasm_v128_or
#define simd_bits(mask) ((int)wasm_i32x4_bitmask(mask))
#define simd_select(mask, yes, no) wasm_v128_bitselect(yes, no, mask)
#define simd_zip_low(a, b) wasm_i32x4_shuffle(a, b, 0, 4, 1, 5)
#define simd_zip_high(a, b) wasm_i32x4_shuffle(a, b, 2, 6, 3, 7)

#else

#define SIMD_NAME "plain C"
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

typedef struct simd_mask {
    int at[SIMD_WIDTH];
} simd_mask;

#define SIMD_FUNCTION(type, name, parameters, value)                                                                   \
    SIMD_INLINE type name parameters                                                                                   \
    {                                                                                                                  \
        type result;                                                                                                   \
        for (int i = 0; i < SIMD_WIDTH; i++) {                                                                         \
            result.at[i] = (value);                                                                                    \
        }                                                                                                              \
        return result;                                                                                                 \
    }

SIMD_FUNCTION(simd_float, simd_splat, (float value), value)
SIMD_FUNCTION(simd_float, simd_load, (const float *values), values[i])
SIMD_FUNCTION(simd_float, simd_add, (simd_float a, simd_float b), a.at[i] + b.at[i])
SIMD_FUNCTION(simd_float, simd_subtract, (simd_float a, simd_float b), a.at[i] - b.at[i])
SIMD_FUNCTION(simd_float, simd_multiply, (simd_float a, simd_float b), a.at[i] * b.at[i])
SIMD_FUNCTION(simd_float, simd_divide, (simd_float a, simd_float b), a.at[i] / b.at[i])
SIMD_FUNCTION(simd_float, simd_min, (simd_float a, simd_float b), a.at[i] < b.at[i] ? a.at[i] : b.at[i])
SIMD_FUNCTION(simd_float, simd_max, (simd_float a, simd_float b), a.at[i] > b.at[i] ? a.at[i] : b.at[i])
SIMD_FUNCTION(simd_float, simd_sqrt, (simd_float a), sqrtf(a.at[i]))
SIMD_FUNCTION(simd_float, simd_abs, (simd_float a), fabsf(a.at[i]))
SIMD_FUNCTION(simd_mask, simd_less, (simd_float a, simd_float b), a.at[i] < b.at[i])
SIMD_FUNCTION(simd_mask, simd_and, (simd_mask a, simd_mask b), a.at[i] & b.at[i])
SIMD_FUNCTION(simd_mask, simd_or, (simd_mask a, simd_mask b), a.at[i] | b.at[i])
SIMD_FUNCTION(simd_float, simd_select, (simd_mask mask, simd_float a, simd_float b), mask.at[i] ? a.at[i] : b.at[i])
SIMD_FUNCTION(simd_float, simd_zip_low, (simd_float a, simd_float b), i % 2 ? b.at[i / 2] : a.at[i / 2])
SIMD_FUNCTION(simd_float, simd_zip_high, (simd_float a, simd_float b), i % 2 ? b.at[2 + i / 2] : a.at[2 + i / 2])

SIMD_INLINE void simd_store(float *values, simd_float stored)
{
    memcpy(values, stored.at, sizeof stored.at);
}

SIMD_INLINE int simd_bits(simd_mask mask)
{
    return mask.at[0] | mask.at[1] << 1 | mask.at[2] << 2 | mask.at[3] << 3;
}

#endif

#ifndef SIMD_AVX2
#define SIMD_READ_ROW(rows, i, at) simd_load((rows)[i] + (at))
#define SIMD_WRITE_ROW(rows, i, at, row) simd_store((rows)[i] + (at), row)
#endif

// Within each four lanes.
SIMD_INLINE void simd_transpose(simd_float a, simd_float b, simd_float c, simd_float d, simd_float out[4])
{
    simd_float low[2] = {simd_zip_low(a, c), simd_zip_low(b, d)};
    simd_float high[2] = {simd_zip_high(a, c), simd_zip_high(b, d)};
    out[0] = simd_zip_low(low[0], low[1]);
    out[1] = simd_zip_high(low[0], low[1]);
    out[2] = simd_zip_low(high[0], high[1]);
    out[3] = simd_zip_high(high[0], high[1]);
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

// a < b ? yes : no
SIMD_INLINE simd_float simd_select_less(simd_float a, simd_float b, simd_float yes, simd_float no)
{
    return simd_select(simd_less(a, b), yes, no);
}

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
