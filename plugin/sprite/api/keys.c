// The keys of sprites.
#include "scene/keys.h"

#include "sprite/model/sprite.h"

KEY_TRANSFER(transfer_sprite, tsz_sprite_get_desc, tsz_sprite_set_desc)

const key_group sprite_key_groups[] = {
    {TSZ_KIND_SPRITE, "", &sprite_fields, transfer_sprite, NULL},
    {0},
};
