// The noise kernel for AVX2. Only its own functions are built for that, so the library still runs on any x86-64.
#include "base/processor.h"
#include "terrain/model/noise.h"

#ifdef PROCESSOR_MAY_HAVE_AVX2

#include <immintrin.h>

// Inlined always, since GCC for Windows misaligns vectors that it passes on the stack.
#define KERNEL static ALWAYS_INLINE FOR_AVX2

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

#include "terrain/model/noise_kernel.h"

static FOR_AVX2 void kernel_avx2(const fractal_noise *noise, const noise_grid *tile, float *heights, size_t stride)
{
    fill_tile(noise, tile, heights, stride);
}

noise_kernel noise_find_avx2_kernel(void)
{
    return processor_has_avx2() ? kernel_avx2 : NULL;
}

#else

noise_kernel noise_find_avx2_kernel(void)
{
    return NULL;
}

#endif
