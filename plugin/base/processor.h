// Code for wider vectors than every processor has. Only the functions marked FOR_AVX2 are built for them, so the
// library still runs on any x86-64: ask processor_has_avx2 before calling one.
#ifndef BASE_PROCESSOR_H
#define BASE_PROCESSOR_H

#include <stdbool.h>

#if defined(__GNUC__) || defined(__clang__)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define FOR_AVX2 __attribute__((target("avx2")))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define ALWAYS_INLINE __forceinline
#define FOR_AVX2
#define PREFETCH(address) ((void)(address))
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define PROCESSOR_MAY_HAVE_AVX2
#endif

#if defined(PROCESSOR_MAY_HAVE_AVX2) && defined(_MSC_VER)
#include <intrin.h>
#endif

// With MSVC this takes a microsecond or so: ask once for a batch of work.
static inline bool processor_has_avx2(void)
{
#if !defined(PROCESSOR_MAY_HAVE_AVX2)
    return false;
#elif defined(_MSC_VER)
    enum { SAVES_STATE_AND_AVX = 3 << 27, VECTOR_STATE = 6, AVX2 = 1 << 5 };
    int features[4];
    int extended[4];
    __cpuid(features, 1);
    __cpuidex(extended, 7, 0);
    return (features[2] & SAVES_STATE_AND_AVX) == SAVES_STATE_AND_AVX && (_xgetbv(0) & VECTOR_STATE) == VECTOR_STATE &&
           (extended[1] & AVX2) != 0;
#else
    return __builtin_cpu_supports("avx2");
#endif
}

#endif
