#ifndef TSUZURA_BEAM_H
#define TSUZURA_BEAM_H

#include "core.h"

typedef tsz_item tsz_beam;

#endif
