// SVG files as outlines. NanoSVG turns paths, basic shapes, units and transforms into Bézier curves, but it knows no
// style sheets, clones, labels or masks. So svg_document.c reads the file with expat, and hands NanoSVG a plain drawing
// of only what is visible, whose curves svg.c turns into nodes.
#ifndef SHAPE_IMPORT_SVG_H
#define SHAPE_IMPORT_SVG_H

#include "formats/loader.h"
#include "shape/model/nodes.h"

enum { SVG_ROAD_VARIANT = 1 };

typedef struct plain_svg {
    char_array text; // each of its elements has a fill, a stroke or both
    uint64_t numbers;
    uint64_t elements;
} plain_svg;

// `picked` is the id or the label of the elements to keep, or null for all. Free the text after a failure too.
tsz_status svg_make_plain(loader *loader, const source *file, const char *picked, plain_svg *plain);

int svg_recognize(const source *file);
// Fills an empty set, in px with y down. `road_width` is that of the widest road, or 0 without one.
tsz_status svg_read_outlines(loader *loader, const source *file, const char *picked, outline_set *set,
                             float *road_width);

#endif
