// The encodings and compressions of Tiled's data. Messages have no place.
#ifndef FORMATS_TILED_DECODE_H
#define FORMATS_TILED_DECODE_H

#include "formats/tilemap/cell_arrays.h"

// In the order of COMPRESSION_NAMES.
enum { COMPRESSION_NONE, COMPRESSION_ZLIB, COMPRESSION_GZIP, COMPRESSION_ZSTD };
#define COMPRESSION_NAMES "none|zlib|gzip|zstd"

// Replaces the array's content.
tsz_status decode_base64(owner *owner, text_span text, byte_array *bytes);

// Unpacks little-endian ids into room for `capacity` of them, and never beyond. `count` gets how many there are, or
// SIZE_MAX if compressed data holds too many to tell.
tsz_status decode_cells(owner *owner, const byte_array *bytes, uint32_t compression, uint32_t *cells, size_t capacity,
                        size_t *count);

#endif
