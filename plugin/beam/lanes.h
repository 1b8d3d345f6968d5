// Four floats at once. SSE2 is part of every x86-64; elsewhere plain loops give the same bits.
#ifndef BEAM_LANES_H
#define BEAM_LANES_H

#include <math.h>
#include <string.h>

enum { LANES = 4 };

// For a large step of a hot loop, whose values would otherwise go through memory.
#ifdef __GNUC__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(TSZ_PLAIN_LANES)
#include <emmintrin.h>

typedef __m128 lanes;

#define lanes_all _mm_set1_ps
#define lanes_of _mm_setr_ps
#define lanes_load _mm_loadu_ps
#define lanes_store _mm_storeu_ps
#define lanes_add _mm_add_ps
#define lanes_subtract _mm_sub_ps
#define lanes_multiply _mm_mul_ps
#define lanes_divide _mm_div_ps
#define lanes_least _mm_min_ps
#define lanes_root _mm_sqrt_ps
#define LANES_TRANSPOSE _MM_TRANSPOSE4_PS

// A bit for each lane in which a < b.
static inline int lanes_less(lanes a, lanes b)
{
    return _mm_movemask_ps(_mm_cmplt_ps(a, b));
}

// a < b ? if_less : otherwise
static inline lanes lanes_choose(lanes a, lanes b, lanes if_less, lanes otherwise)
{
    lanes less = _mm_cmplt_ps(a, b);
    return _mm_or_ps(_mm_and_ps(less, if_less), _mm_andnot_ps(less, otherwise));
}

#else

typedef struct lanes {
    float at[LANES];
} lanes;

#define LANES_FUNCTION(name, parameters, value)                                                                        \
    static inline lanes name parameters                                                                                \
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
LANES_FUNCTION(lanes_root, (lanes a), sqrtf(a.at[i]))
LANES_FUNCTION(lanes_choose, (lanes a, lanes b, lanes if_less, lanes otherwise),
               a.at[i] < b.at[i] ? if_less.at[i] : otherwise.at[i])
LANES_FUNCTION(lanes_column, (const lanes *rows, int column), rows[i].at[column])

static inline lanes lanes_of(float a, float b, float c, float d)
{
    return (lanes){{a, b, c, d}};
}

static inline void lanes_store(float *values, lanes stored)
{
    memcpy(values, stored.at, sizeof stored.at);
}

static inline int lanes_less(lanes a, lanes b)
{
    return (a.at[0] < b.at[0]) | (a.at[1] < b.at[1]) << 1 | (a.at[2] < b.at[2]) << 2 | (a.at[3] < b.at[3]) << 3;
}

#define LANES_TRANSPOSE(a, b, c, d)                                                                                    \
    do {                                                                                                               \
        const lanes rows[] = {a, b, c, d};                                                                             \
        (a) = lanes_column(rows, 0);                                                                                   \
        (b) = lanes_column(rows, 1);                                                                                   \
        (c) = lanes_column(rows, 2);                                                                                   \
        (d) = lanes_column(rows, 3);                                                                                   \
    } while (0)

#endif

// base + a * b
static inline lanes lanes_add_product(lanes base, lanes a, lanes b)
{
    return lanes_add(base, lanes_multiply(a, b));
}

// base - a * b
static inline lanes lanes_subtract_product(lanes base, lanes a, lanes b)
{
    return lanes_subtract(base, lanes_multiply(a, b));
}

// ---- A vector in each lane ----

typedef struct vectors {
    lanes x;
    lanes y;
    lanes z;
} vectors;

static inline vectors vectors_add(vectors a, vectors b)
{
    return (vectors){lanes_add(a.x, b.x), lanes_add(a.y, b.y), lanes_add(a.z, b.z)};
}

static inline vectors vectors_subtract(vectors a, vectors b)
{
    return (vectors){lanes_subtract(a.x, b.x), lanes_subtract(a.y, b.y), lanes_subtract(a.z, b.z)};
}

static inline vectors vectors_scale(vectors a, lanes factor)
{
    return (vectors){lanes_multiply(a.x, factor), lanes_multiply(a.y, factor), lanes_multiply(a.z, factor)};
}

static inline lanes vectors_dot(vectors a, vectors b)
{
    return lanes_add_product(lanes_add_product(lanes_multiply(a.x, b.x), a.y, b.y), a.z, b.z);
}

static inline vectors vectors_cross(vectors a, vectors b)
{
    return (vectors){lanes_subtract_product(lanes_multiply(a.y, b.z), a.z, b.y),
                     lanes_subtract_product(lanes_multiply(a.z, b.x), a.x, b.z),
                     lanes_subtract_product(lanes_multiply(a.x, b.y), a.y, b.x)};
}

static inline vectors vectors_choose(lanes a, lanes b, vectors if_less, vectors otherwise)
{
    return (vectors){lanes_choose(a, b, if_less.x, otherwise.x), lanes_choose(a, b, if_less.y, otherwise.y),
                     lanes_choose(a, b, if_less.z, otherwise.z)};
}

// The part of `a` that is across a unit vector.
static inline vectors vectors_across(vectors a, vectors unit)
{
    return vectors_subtract(a, vectors_scale(unit, vectors_dot(a, unit)));
}

#endif
