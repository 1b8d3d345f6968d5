// The file that holds a terrain's edits. docs/terrain-editing.md gives its format, which is stored data.
//
// Each block's bytes are sorted by their place in a point and replaced with their differences, as in TIFF's predictor
// for floats, so that deflate finds the slowly changing ones side by side. Every target is little-endian.
#include <libdeflate.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "formats/attachment.h"
#include "terrain/file/keys.h"

enum { EDITS_VERSION = 1, BATCH_BYTES = 1 << 20, COMPRESSION_LEVEL = 1 };
// No vertex of any terrain lies farther out.
#define TILE_INDEX_LIMIT ((int64_t)1 << 47)

typedef struct file_header {
    char signature[8];
    uint32_t version;
    uint32_t resolution;
} file_header;

static const char signature[8] = {'T', 'S', 'Z', 'E', 'D', 'I', 'T', 'S'};

// One with no blocks ends the file.
typedef struct batch_header {
    uint32_t table;
    uint32_t count;
    uint32_t packed_size;
} batch_header;

typedef struct block_shape {
    edit_plane plane;
    size_t points;
    size_t point_size;
    size_t record_size; // with the key
    size_t per_batch;
} block_shape;

static block_shape shape_of(const height_field *field, uint32_t table)
{
    const edit_plane plane = table == SUPPLIED_CHUNKS ? PLANE_HEIGHTS : (edit_plane)table;
    const size_t points = table == SUPPLIED_CHUNKS ? height_field_chunk_vertices(field) : EDIT_TILE_POINTS;
    const size_t record_size = sizeof(chunk_key) + points * plane_format_of(plane).size;
    return (block_shape){plane, points, plane_format_of(plane).size, record_size,
                         record_size < BATCH_BYTES ? BATCH_BYTES / record_size : 1};
}

// What a supplied chunk's heights are stored as differences from.
static void fill_natural(const height_field *field, chunk_key key, float *heights)
{
    const noise_grid grid = height_field_chunk_grid(field, key);
    heightmap_fill(&field->heightmap, &field->noise, &grid, heights, grid.count[0]);
}

static inline bool is_blank_height(const float *height)
{
    uint32_t bits;
    memcpy(&bits, height, sizeof bits);
    return bits == UINT32_MAX;
}

// ---- Writing ----

typedef struct encoder {
    owner *owner;
    const height_field *field;
    struct libdeflate_compressor *compressor;
    byte_array records;
    float_array heights;
    byte_array file;
} encoder;

static tsz_status add_record(encoder *encoder, uint32_t table, const chunk_slot *slot)
{
    const block_shape shape = shape_of(encoder->field, table);
    const uint8_t *points = slot->block;
    if (table == SUPPLIED_CHUNKS) {
        TRY(ARRAY_RESERVE(encoder->owner, &encoder->heights, shape.points));
        fill_natural(encoder->field, slot->key, encoder->heights.items);
        uint8_t *sparse = (uint8_t *)encoder->heights.items;
        for (size_t at = 0; at < shape.points * sizeof(float); at += sizeof(float)) {
            bool is_natural = memcmp(sparse + at, points + at, sizeof(float)) == 0;
            memcpy(sparse + at, is_natural ? (const uint8_t *)&(uint32_t){UINT32_MAX} : points + at, sizeof(float));
        }
        points = sparse;
    }
    TRY(ARRAY_RESERVE(encoder->owner, &encoder->records, encoder->records.count + shape.record_size));
    uint8_t *out = memcpy(encoder->records.items + encoder->records.count, &slot->key, sizeof slot->key);
    out += sizeof slot->key;
    for (size_t place = 0; place < shape.point_size; place++) {
        uint8_t before = 0;
        for (size_t i = 0; i < shape.points; i++) {
            *out++ = (uint8_t)(points[i * shape.point_size + place] - before);
            before = points[i * shape.point_size + place];
        }
    }
    encoder->records.count += shape.record_size;
    return TSZ_OK;
}

static tsz_status end_batch(encoder *encoder, uint32_t table)
{
    byte_array *file = &encoder->file;
    const size_t size = encoder->records.count;
    const size_t bound = libdeflate_zlib_compress_bound(encoder->compressor, size);
    batch_header header = {table, (uint32_t)(size / shape_of(encoder->field, table).record_size), 0};
    TRY(ARRAY_RESERVE(encoder->owner, file, file->count + sizeof header + bound));
    header.packed_size = (uint32_t)libdeflate_zlib_compress(encoder->compressor, encoder->records.items, size,
                                                            file->items + file->count + sizeof header, bound);
    memcpy(file->items + file->count, &header, sizeof header);
    file->count += sizeof header + header.packed_size;
    encoder->records.count = 0;
    return TSZ_OK;
}

static tsz_status encode_table(encoder *encoder, uint32_t table)
{
    const chunk_table *blocks = edit_table(encoder->field, table);
    const block_shape shape = shape_of(encoder->field, table);
    chunk_key *keys = chunk_table_sorted_keys(encoder->owner, blocks);
    tsz_status status = keys ? TSZ_OK : TSZ_OUT_OF_MEMORY;
    for (size_t i = 0; i < blocks->slots.count && status == TSZ_OK; i++) {
        const chunk_slot *slot = chunk_table_find(blocks, keys[i]);
        if (slot->number != CHUNK_IS_LISTED) {
            status = add_record(encoder, table, slot);
        }
        bool is_full = encoder->records.count == shape.per_batch * shape.record_size;
        if (status == TSZ_OK && encoder->records.count > 0 && (is_full || i + 1 == blocks->slots.count)) {
            status = end_batch(encoder, table);
        }
    }
    memory_release(keys);
    return status;
}

static tsz_status encode(encoder *encoder)
{
    file_header header = {.version = EDITS_VERSION, .resolution = encoder->field->resolution};
    memcpy(header.signature, signature, sizeof signature);
    if (!encoder->compressor) {
        return FAIL(encoder->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    TRY(ARRAY_APPEND(encoder->owner, &encoder->file, (const uint8_t *)&header, sizeof header));
    for (uint32_t table = 0; table < EDIT_TABLE_COUNT; table++) {
        TRY(encode_table(encoder, table));
    }
    TRY(ARRAY_RESIZE(encoder->owner, &encoder->file, encoder->file.count + sizeof(batch_header)));
    if (encoder->file.count > FILE_SIZE_LIMIT) {
        return FAIL(encoder->owner, TSZ_OVER_LIMIT, "a terrain's edits take more than a file's limit of %d MiB",
                    FILE_SIZE_LIMIT >> 20);
    }
    return TSZ_OK;
}

void terrain_write_digest(writer *writer, json_object *target, const char *key, uint64_t digest)
{
    char text[2 * sizeof digest + 1];
    snprintf(text, sizeof text, "%016llx", (unsigned long long)digest);
    write_string(writer, target, key, text);
}

tsz_status terrain_write_edits(writer *writer, const height_field *field, json_object *target)
{
    uint64_t digest = 0;
    bool any = false;
    for (uint32_t table = 0; table < EDIT_TABLE_COUNT; table++) {
        const size_t size = shape_of(field, table).record_size - sizeof(chunk_key);
        for (size_t i = 0; i < edit_table(field, table)->slots.count; i++) {
            const chunk_slot *slot = &edit_table(field, table)->slots.items[i];
            any = any || slot->number != CHUNK_IS_LISTED;
            if (writer->comparing) {
                digest += hash_bytes(hash_bytes(table, &slot->key, sizeof slot->key), slot->block, size);
            }
        }
    }
    if (writer->comparing) {
        terrain_write_digest(writer, target, "edits", digest);
    } else if (any && writer->as_typed) {
        write_string(writer, target, "edits", "data:");
    } else if (any) {
        encoder encoder = {writer->owner, field, libdeflate_alloc_compressor(COMPRESSION_LEVEL), {0}, {0}, {0}};
        writer_check(writer, encode(&encoder));
        write_attachment(writer, target, "edits", &encoder.file, ".bin", "application/octet-stream");
        libdeflate_free_compressor(encoder.compressor);
        ARRAY_FREE(&encoder.records);
        ARRAY_FREE(&encoder.heights);
    }
    return writer->status;
}

// ---- Reading. These messages leave the file out. ----

typedef struct decoder {
    owner *owner;
    const height_field *field;
    struct libdeflate_decompressor *decompressor;
    const source *file;
    size_t position;
    byte_array records;
    float_array heights;
    edit_list *edits;
} decoder;

static tsz_status take(decoder *decoder, size_t size, const char **bytes)
{
    if (size > decoder->file->size - decoder->position) {
        return FAIL(decoder->owner, TSZ_BAD_FILE, "the file is cut short");
    }
    *bytes = decoder->file->data + decoder->position;
    decoder->position += size;
    return TSZ_OK;
}

// Gives a supplied chunk its natural heights where it has no others, and checks a block.
static tsz_status complete_block(decoder *decoder, uint32_t table, chunk_key key, void *block)
{
    const block_shape shape = shape_of(decoder->field, table);
    if (table == SUPPLIED_CHUNKS) {
        TRY(height_field_check_chunk(decoder->owner, decoder->field, key));
    } else if (fmax(fabs((double)key.x), fabs((double)key.z)) > (double)TILE_INDEX_LIMIT) {
        return FAIL(decoder->owner, TSZ_BAD_FILE, "it is out of any terrain's range");
    } else if (edit_tile_is_blank(shape.plane, block)) {
        return FAIL(decoder->owner, TSZ_BAD_FILE, "it is empty");
    }
    if (shape.plane != PLANE_HEIGHTS) {
        return terrain_check_points(decoder->owner, shape.plane, block, shape.points);
    }
    TRY(ARRAY_RESERVE(decoder->owner, &decoder->heights, shape.points));
    float *whole = memset(decoder->heights.items, 0, shape.points * sizeof(float));
    const float *stored = block;
    if (table == SUPPLIED_CHUNKS) {
        fill_natural(decoder->field, key, whole);
    }
    for (size_t i = 0; i < shape.points; i++) {
        whole[i] = is_blank_height(&stored[i]) ? whole[i] : stored[i];
    }
    if (table == SUPPLIED_CHUNKS) {
        memcpy(block, whole, shape.points * sizeof *whole);
    }
    return terrain_check_points(decoder->owner, PLANE_HEIGHTS, whole, shape.points);
}

static tsz_status read_record(decoder *decoder, uint32_t table, const uint8_t *record)
{
    const block_shape shape = shape_of(decoder->field, table);
    chunk_key key;
    memcpy(&key, record, sizeof key);
    record += sizeof key;
    uint8_t *block = memory_uninitialized(decoder->owner, shape.points, shape.point_size);
    if (!block) {
        return TSZ_OUT_OF_MEMORY;
    }
    for (size_t place = 0; place < shape.point_size; place++) {
        uint8_t value = 0;
        for (size_t i = 0; i < shape.points; i++) {
            value = (uint8_t)(value + *record++);
            block[i * shape.point_size + place] = value;
        }
    }
    tsz_status status = complete_block(decoder, table, key, block);
    if (status != TSZ_OK) {
        memory_release(block);
        owner_prefix(decoder->owner, "%s (%lld, %lld): ", table == SUPPLIED_CHUNKS ? "chunk" : "tile", (long long)key.x,
                     (long long)key.z);
        return status;
    }
    return edits_add_block(decoder->owner, decoder->field, table, key, block, decoder->edits);
}

static tsz_status read_batch(decoder *decoder, const batch_header *header)
{
    const size_t start = decoder->position - sizeof *header;
    const block_shape shape = shape_of(decoder->field, header->table < EDIT_TABLE_COUNT ? header->table : 0);
    const char *packed;
    TRY(take(decoder, header->packed_size, &packed));
    bool is_sound = header->table < EDIT_TABLE_COUNT && header->count > 0 && header->count <= shape.per_batch;
    if (is_sound) {
        TRY(ARRAY_RESERVE(decoder->owner, &decoder->records, header->count * shape.record_size));
        is_sound =
            libdeflate_zlib_decompress(decoder->decompressor, packed, header->packed_size, decoder->records.items,
                                       header->count * shape.record_size, NULL) == LIBDEFLATE_SUCCESS;
    }
    if (!is_sound) {
        return FAIL(decoder->owner, TSZ_BAD_FILE, "the data at byte %zu is damaged", start);
    }
    for (size_t i = 0; i < header->count; i++) {
        TRY(read_record(decoder, header->table, decoder->records.items + i * shape.record_size));
    }
    return TSZ_OK;
}

static tsz_status decode(decoder *decoder)
{
    const source *file = decoder->file;
    const char *bytes;
    file_header header;
    if (!decoder->decompressor) {
        return FAIL(decoder->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    if (memcmp(file->data, signature, file->size < sizeof signature ? file->size : sizeof signature) != 0) {
        return FAIL(decoder->owner, TSZ_BAD_FILE, "this is no file of a terrain's edits");
    }
    TRY(take(decoder, sizeof header, &bytes));
    memcpy(&header, bytes, sizeof header);
    if (header.version != EDITS_VERSION) {
        return FAIL(decoder->owner, TSZ_UNSUPPORTED, "these edits have version %u, which needs a newer tsuzura",
                    header.version);
    }
    if (header.resolution != decoder->field->resolution) {
        return FAIL(decoder->owner, TSZ_BAD_FILE, "these edits were made at resolution %u, but the terrain has %u",
                    header.resolution, decoder->field->resolution);
    }
    for (;;) {
        batch_header batch;
        TRY(take(decoder, sizeof batch, &bytes));
        memcpy(&batch, bytes, sizeof batch);
        if (batch.count == 0 && decoder->position == file->size) {
            return TSZ_OK;
        }
        TRY(read_batch(decoder, &batch));
    }
}

static tsz_status list_edits(const node *at, const height_field *field, edit_list *edits)
{
    owner *owner = at->loader->owner;
    for (uint32_t table = 0; table < EDIT_TABLE_COUNT; table++) {
        TRY(edits_add_removals(owner, field, table, CHUNK_IS_LISTED, edits));
    }
    if (node_is_false(at)) {
        return TSZ_OK;
    }
    source file;
    tsz_status status = attachment_open(at, &file);
    if (status == TSZ_OK) {
        decoder decoder = {owner, field, libdeflate_alloc_decompressor(), &file, 0, {0}, {0}, edits};
        status = decode(&decoder);
        libdeflate_free_decompressor(decoder.decompressor);
        ARRAY_FREE(&decoder.records);
        ARRAY_FREE(&decoder.heights);
        if (status != TSZ_OK) {
            owner_prefix(owner, "%s: ", file.path);
            status = node_locate_error(at, status);
        }
    }
    attachment_close(at, &file);
    return status;
}

tsz_status terrain_read_edits(const node *at, tsz_terrain handle)
{
    terrain_item *terrain = terrain_of(at->loader, handle);
    edit_list edits = {0};
    tsz_status listed = list_edits(at, &terrain->stream.field, &edits);
    return terrain_finish_edits(at->loader->scene, terrain, listed, &edits);
}
