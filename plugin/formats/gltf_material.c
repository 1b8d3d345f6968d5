// A glTF material as a part of a mesh: its base colour and texture, its alpha mode and its sides.
#include <string.h>

#include "formats/gltf.h"

static tsz_status read_sampler(const gltf *file, const node *reference, tsz_mesh_part *part)
{
    gltf_entry sampler;
    int64_t filter = GLTF_LINEAR;
    int64_t wraps[2] = {GLTF_REPEAT, GLTF_REPEAT};
    TRY(gltf_follow(file, reference, "samplers", &sampler));
    TRY(gltf_integer(&sampler.at, "magFilter", INT32_MAX, &filter));
    TRY(gltf_integer(&sampler.at, "wrapS", INT32_MAX, &wraps[0]));
    TRY(gltf_integer(&sampler.at, "wrapT", INT32_MAX, &wraps[1]));
    part->smooth = filter != GLTF_NEAREST;
    part->repeat = wraps[0] != GLTF_CLAMP_TO_EDGE || wraps[1] != GLTF_CLAMP_TO_EDGE;
    if (part->repeat && (wraps[0] != GLTF_REPEAT || wraps[1] != GLTF_REPEAT)) {
        return NODE_WARN(&sampler.at, "a texture that is mirrored, or clamped on one axis alone, is drawn repeating");
    }
    return TSZ_OK;
}

// KHR_texture_transform scales, then turns, then moves.
static tsz_status read_uv_transform(const node *use, gltf_material *material)
{
    node extensions = node_member(use, "extensions");
    node at = node_member(&extensions, "KHR_texture_transform");
    double offset[2] = {0, 0};
    double scale[2] = {1, 1};
    double turn = 0;
    TRY(gltf_integer(use, "texCoord", UINT8_MAX, &material->uv_set));
    TRY(gltf_integer(&at, "texCoord", UINT8_MAX, &material->uv_set));
    TRY(gltf_numbers(&at, "offset", 2, offset));
    TRY(gltf_numbers(&at, "scale", 2, scale));
    TRY(gltf_numbers(&at, "rotation", 1, &turn));
    const double rows[2][3] = {{cos(turn) * scale[0], sin(turn) * scale[1], offset[0]},
                               {-sin(turn) * scale[0], cos(turn) * scale[1], offset[1]}};
    memcpy(material->uv_transform, rows, sizeof rows);
    return TSZ_OK;
}

static tsz_status read_texture(gltf *file, const node *use, gltf_material *material)
{
    gltf_entry texture;
    node index = node_member(use, "index");
    TRY(gltf_follow(file, &index, "textures", &texture));
    TRY(read_uv_transform(use, material));
    node sampler = node_member(&texture.at, "sampler");
    if (sampler.value) {
        TRY(read_sampler(file, &sampler, &material->part));
    }
    node extensions = node_member(&texture.at, "extensions");
    node webp = node_member(&extensions, "EXT_texture_webp");
    node picture = node_member(&texture.at, "source");
    picture = picture.value ? picture : node_member(&webp, "source");
    if (!picture.value) {
        return NODE_WARN(&texture.at, "the texture has no image that is read, and is left out");
    }
    return gltf_read_image(file, &picture, &material->part.image);
}

static tsz_status read_alpha_mode(const node *at, tsz_mesh_part *part)
{
    node mode = node_member(at, "alphaMode");
    const char *name = "OPAQUE";
    double cutoff = 0.5;
    if (mode.value) {
        TRY(node_string(&mode, &name));
    }
    if (strcmp(name, "OPAQUE") == 0) {
        cutoff = 0;
    } else if (strcmp(name, "MASK") == 0) {
        TRY(gltf_numbers(at, "alphaCutoff", 1, &cutoff));
    } else if (strcmp(name, "BLEND") == 0) {
        TRY(NODE_WARN(&mode, "meshes are not blended, so what has less than half alpha is cut out"));
    } else {
        return NODE_FAIL(&mode, "must be OPAQUE, MASK or BLEND, but is \"%.20s\"", name);
    }
    part->alpha_cutoff = (float)fmin(fmax(cutoff, 0), 1);
    return TSZ_OK;
}

tsz_status gltf_read_material(gltf *file, const node *reference, gltf_material *material)
{
    *material = (gltf_material){.uv_transform = {{1, 0, 0}, {0, 1, 0}}};
    tsz_mesh_part *part = &material->part;
    tsz_mesh_part_init(part, sizeof *part);
    if (!reference->value) {
        return TSZ_OK;
    }
    gltf_entry entry;
    double color[4] = {1, 1, 1, 1};
    bool double_sided = false;
    TRY(gltf_follow(file, reference, "materials", &entry));
    node surface = node_member(&entry.at, "pbrMetallicRoughness");
    TRY(gltf_numbers(&surface, "baseColorFactor", 4, color));
    TRY(gltf_bool(&entry.at, "doubleSided", &double_sided));
    TRY(read_alpha_mode(&entry.at, part));
    for (int i = 0; i < 4; i++) {
        part->color[i] = (float)(i < 3 ? gltf_to_srgb(color[i]) : fmin(fmax(color[i], 0), 1));
    }
    part->double_sided = double_sided;
    node texture = node_member(&surface, "baseColorTexture");
    return texture.value ? read_texture(file, &texture, material) : TSZ_OK;
}
