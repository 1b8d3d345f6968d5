// Keeping the tables in a page of the manual.
#ifndef BENCH_PAGE_H
#define BENCH_PAGE_H

#include "bench/results.h"

// Replaces what stands between the page's markers. With null `results` it only checks that it could.
// Says on standard error why it failed.
bool page_update(const char *path, const bench_results *results);

#endif
