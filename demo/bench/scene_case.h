// A user's own file, as a case.
#ifndef BENCH_SCENE_CASE_H
#define BENCH_SCENE_CASE_H

#include "bench/case.h"

// A table with that one case. `path` must outlive it.
const bench_case *scene_case_table(const char *path);

#endif
