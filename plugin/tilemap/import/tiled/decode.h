// The encodings and compressions of Tiled's data. Messages have no place.
#ifndef TILEMAP_IMPORT_TILED_DECODE_H
#define TILEMAP_IMPORT_TILED_DECODE_H

#include "formats/base64.h"
#include "tilemap/file/cell_arrays.h"

// In the order of COMPRESSION_NAMES.
enum { COMPRESSION_NONE, COMPRESSION_ZLIB, COMPRESSION_GZIP, COMPRESSION_ZSTD };
#define COMPRESSION_NAMES "none|zlib|gzip|zstd"

// Decompresses little-endian ids. `count` gets how many there are, or SIZE_MAX if compressed data holds too many to
// tell. Only if that is as expected does `cells` hold them.
tsz_status decode_cells(owner *owner, const byte_array *bytes, uint32_t compression, size_t expected,
                        uint32_array *cells, size_t *count);

#endif
