/// tsuzura: beams, tile maps, shapes, terrain and sprites, drawn into a host's OpenGL context.
/// Start with tsuzura/core.h, which states the rules that every call follows.
#ifndef TSUZURA_H
#define TSUZURA_H

#include "tsuzura/core.h"

#include "tsuzura/beam.h"
#include "tsuzura/files.h"
#include "tsuzura/keys.h"
#include "tsuzura/map_sheet.h"
#include "tsuzura/mesh.h"
#include "tsuzura/render.h"
#include "tsuzura/shader.h"
#include "tsuzura/shape.h"
#include "tsuzura/sprite.h"
#include "tsuzura/terrain.h"
#include "tsuzura/terrain_edits.h"
#include "tsuzura/tilemap.h"

#endif
