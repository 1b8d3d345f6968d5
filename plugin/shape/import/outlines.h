// A shape's outlines from another program's file: an SVG, or any map that has layers of polygons.
#ifndef SHAPE_IMPORT_OUTLINES_H
#define SHAPE_IMPORT_OUTLINES_H

#include "formats/object_format.h"
#include "shape/model/shape.h"

// Carries out the "file" of a shape, with the "element" or the "layer" beside it. A failure changes nothing.
tsz_status read_outline_file(const node *file, tsz_shape handle);
// Writes those keys, if they would give the shape's outlines as they are now.
bool write_outline_file(writer *writer, const shape *written, json_object *target);

#endif
