// The corner kernel, eight lanes wide.
#include "base/processor.h"
#include "beam/model/line.h"

#ifdef PROCESSOR_MAY_HAVE_AVX2
#define SIMD_AVX2
#include "beam/model/line_kernel.h"

_Static_assert((int)SIMD_WIDTH == (int)LINE_BATCH, "a batch fills the lanes");

FOR_AVX2 int line_solve_avx2(line_batch *batch)
{
    return solve_paths(batch, 0);
}
#endif
