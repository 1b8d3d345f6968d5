// The noise kernel in plain C, in loops that compilers turn into whatever vectors the target has.
#include <math.h>
#include <string.h>

#include "terrain/model/noise.h"

#define KERNEL static inline

typedef struct lanes {
    float at[8];
} lanes;

#define EACH_LANE(expression)                                                                                          \
    lanes result;                                                                                                      \
    for (int i = 0; i < 8; i++) {                                                                                      \
        result.at[i] = (expression);                                                                                   \
    }                                                                                                                  \
    return result

KERNEL lanes lanes_all(float value)
{
    EACH_LANE(value);
}

KERNEL lanes lanes_load(const float *source)
{
    EACH_LANE(source[i]);
}

KERNEL void lanes_store(float *target, lanes a)
{
    memcpy(target, a.at, sizeof a.at);
}

KERNEL lanes lanes_add(lanes a, lanes b)
{
    EACH_LANE(a.at[i] + b.at[i]);
}

KERNEL lanes lanes_subtract(lanes a, lanes b)
{
    EACH_LANE(a.at[i] - b.at[i]);
}

KERNEL lanes lanes_multiply(lanes a, lanes b)
{
    EACH_LANE(a.at[i] * b.at[i]);
}

KERNEL lanes lanes_divide(lanes a, lanes b)
{
    EACH_LANE(a.at[i] / b.at[i]);
}

// These two choose between equal values as AVX does, which decides the sign of a zero.
KERNEL lanes lanes_minimum(lanes a, lanes b)
{
    EACH_LANE(a.at[i] < b.at[i] ? a.at[i] : b.at[i]);
}

KERNEL lanes lanes_maximum(lanes a, lanes b)
{
    EACH_LANE(a.at[i] > b.at[i] ? a.at[i] : b.at[i]);
}

KERNEL lanes lanes_magnitude(lanes a)
{
    EACH_LANE(fabsf(a.at[i]));
}

#include "terrain/model/noise_kernel.h"

void noise_kernel_plain(const fractal_noise *noise, const noise_grid *tile, float *heights, size_t stride)
{
    fill_tile(noise, tile, heights, stride);
}
