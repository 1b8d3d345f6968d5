// libFuzzer's entry point, for the target that TSZ_FUZZ_TARGET names.
#include <stdlib.h>

#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *target = getenv("TSZ_FUZZ_TARGET");
    fuzz_one(target ? target : "api", data, size, NULL);
    return 0;
}
