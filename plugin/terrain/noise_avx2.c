// The noise kernel for AVX2. Only its own functions are built for that, so the library still runs on any x86-64.
#include "terrain/noise.h"

#ifdef NOISE_WITH_AVX2

#include <immintrin.h>

#if defined(__GNUC__) || defined(__clang__)
#define FOR_AVX2 __attribute__((target("avx2")))
// Inlined always, since GCC for Windows misaligns vectors that it passes on the stack.
#define KERNEL static inline FOR_AVX2 __attribute__((always_inline))
#else
#define FOR_AVX2
#define KERNEL static __forceinline
#endif

typedef __m256 lanes;

#define lanes_all _mm256_set1_ps
#define lanes_load _mm256_loadu_ps
#define lanes_store _mm256_storeu_ps
#define lanes_add _mm256_add_ps
#define lanes_subtract _mm256_sub_ps
#define lanes_multiply _mm256_mul_ps
#define lanes_divide _mm256_div_ps
#define lanes_minimum _mm256_min_ps
#define lanes_maximum _mm256_max_ps
#define lanes_magnitude(a) _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a)

#include "terrain/noise_kernel.h"

static FOR_AVX2 void kernel_avx2(const fractal_noise *noise, const noise_grid *tile, float *heights, size_t stride)
{
    fill_tile(noise, tile, heights, stride);
}

#ifdef _MSC_VER
#include <intrin.h>

static bool has_avx2(void)
{
    enum { SAVES_STATE_AND_AVX = 3 << 27, VECTOR_STATE = 6, AVX2 = 1 << 5 };
    int features[4];
    int extended[4];
    __cpuid(features, 1);
    __cpuidex(extended, 7, 0);
    return (features[2] & SAVES_STATE_AND_AVX) == SAVES_STATE_AND_AVX && (_xgetbv(0) & VECTOR_STATE) == VECTOR_STATE &&
           (extended[1] & AVX2) != 0;
}
#else
static bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2");
}
#endif

noise_kernel noise_find_avx2_kernel(void)
{
    return has_avx2() ? kernel_avx2 : NULL;
}

#else

noise_kernel noise_find_avx2_kernel(void)
{
    return NULL;
}

#endif
