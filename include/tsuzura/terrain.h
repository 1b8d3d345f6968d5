#ifndef TSUZURA_TERRAIN_H
#define TSUZURA_TERRAIN_H

#include "core.h"

typedef tsz_item tsz_terrain;

#endif
