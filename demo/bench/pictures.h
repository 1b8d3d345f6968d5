// The pictures that contenders leave in the temporary folder, as RGBA rows.
#ifndef BENCH_PICTURES_H
#define BENCH_PICTURES_H

#include <stdbool.h>

// The share of pixels whose colours differ by more than rounding explains; 1 if a picture cannot be read.
double pictures_difference(const char *first, const char *second);

// Whether all of it is one colour. Two contenders that draw nothing would agree.
bool picture_is_blank(const char *file);

// Saves it as FOLDER/CASE-CONTENDER.png. After a failure errno says why.
bool picture_keep(const char *file, const char *folder, const char *case_name, const char *contender_name);

#endif
