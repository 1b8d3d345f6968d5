// The noise kernel for AVX2. Only its own functions are built for that, so the library still runs on any x86-64.
#include "base/processor.h"
#include "terrain/model/noise.h"

#ifdef PROCESSOR_MAY_HAVE_AVX2

#define SIMD_AVX2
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
