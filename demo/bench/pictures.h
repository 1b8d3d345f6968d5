// The pictures that contenders leave in the temporary folder, as RGBA rows.
#ifndef BENCH_PICTURES_H
#define BENCH_PICTURES_H

#include <stdbool.h>

// The share of pixels whose colours differ by more than rounding explains, which is 3/255; 1 if a picture cannot be
// read. Two filters never agree on single pixels. So with `by_blocks`, it is the share of blocks of 16 x 16 pixels
// whose mean colours differ by more than 12/255, which a missing, misplaced or mistinted tile does.
double pictures_difference(const char *first, const char *second, bool by_blocks);

// Whether all of it is one colour. Two contenders that draw nothing would agree.
bool picture_is_blank(const char *file);

// Saves it as FOLDER/CASE-CONTENDER.png. After a failure errno says why.
bool picture_keep(const char *file, const char *folder, const char *case_name, const char *contender_name);

#endif
