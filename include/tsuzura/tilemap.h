#ifndef TSUZURA_TILEMAP_H
#define TSUZURA_TILEMAP_H

#include "core.h"

typedef tsz_item tsz_tilemap;

#endif
