#include "viewer/tools/tool.h"

#include "viewer/queries.h"

static pick hit_test_nothing(workbench *bench, tsz_item item)
{
    (void)bench;
    (void)item;
    return PICK_NONE;
}

static void do_nothing(workbench *bench, tsz_item item)
{
    (void)bench;
    (void)item;
}

static const tool no_tool = {
    .icon = "?", .hit_test = hit_test_nothing, .panel = do_nothing, .sketch_overlay = do_nothing};

static const tool *const tools[] = {
    [TSZ_KIND_ANY_ITEM] = &no_tool, [TSZ_KIND_BEAM] = &beam_tool,       [TSZ_KIND_TILEMAP] = &map_tool,
    [TSZ_KIND_SHAPE] = &shape_tool, [TSZ_KIND_TERRAIN] = &terrain_tool, [TSZ_KIND_SPRITE] = &sprite_tool,
};

const tool *tool_for(workbench *bench, tsz_item item)
{
    uint32_t kind = item ? kind_of(bench->scene, item) : TSZ_KIND_ANY_ITEM;
    return kind < COUNT_OF(tools) ? tools[kind] : &no_tool;
}
