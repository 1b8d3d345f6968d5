// Tells the author of a shape that its design was made for other units.
#ifndef SHAPE_FILE_SCALE_H
#define SHAPE_FILE_SCALE_H

#include "formats/object_format.h"
#include "tsuzura/shape.h"

// `at` is where the shape's outlines are given. It fails only if memory runs out.
tsz_status warn_of_wrong_scale(const node *at, tsz_shape handle);

#endif
