#ifndef TSUZURA_SHAPE_H
#define TSUZURA_SHAPE_H

#include "core.h"

typedef tsz_item tsz_shape;

#endif
