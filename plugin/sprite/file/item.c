// Sprites in scene files.
#include "formats/object_format.h"
#include "sprite/model/sprite.h"

static const record sprite_record = {.name = "sprite", .tables = {&sprite_fields}};

static tsz_status read_sprite(const node *at, tsz_handle *handle)
{
    tsz_sprite_desc desc;
    tsz_sprite_desc_init(&desc, sizeof desc);
    TRY(read_fields(at, &sprite_fields, &desc));
    return node_locate_error(at, tsz_sprite_create(at->loader->scene, &desc, handle));
}

static tsz_status write_sprite(writer *writer, object *written, json_object *target)
{
    write_fields(writer, target, &sprite_fields, &((const sprite *)written)->desc);
    return writer->status;
}

const object_format sprite_format = {
    .kind = TSZ_KIND_SPRITE,
    .type = "sprite",
    .record = &sprite_record,
    .read = read_sprite,
    .write = write_sprite,
};
