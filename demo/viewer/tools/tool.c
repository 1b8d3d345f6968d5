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

const tool *tool_of_kind(uint32_t kind)
{
    return kind < COUNT_OF(tools) ? tools[kind] : &no_tool;
}

const tool *tool_for(workbench *bench, tsz_item item)
{
    return tool_of_kind(item ? kind_of(bench->scene, item) : TSZ_KIND_ANY_ITEM);
}

const hint *tool_hints(workbench *bench)
{
    const tool *tool = tool_for(bench, bench->selected);
    const hint *of_mode = tool->modes ? tool->modes[bench->focus.mode].hints : NULL;
    return of_mode ? of_mode : tool->hints;
}

void tool_set_mode(workbench *bench, uint32_t mode)
{
    const tool *tool = tool_for(bench, bench->selected);
    bench->focus.mode = mode;
    if (tool->enter_mode) {
        tool->enter_mode(bench, bench->selected);
    }
}

void tool_handle_key(workbench *bench)
{
    const tool *tool = tool_for(bench, bench->selected);
    if (tool->key) {
        tool->key(bench, bench->selected);
    }
    for (uint32_t i = 0; tool->modes && tool->modes[i].title; i++) {
        if (input_take_key(&bench->input, tool->modes[i].key)) {
            tool_set_mode(bench, bench->focus.mode == i ? 0 : i);
        }
    }
    if (tool->snaps && input_take_key(&bench->input, GLFW_KEY_X)) {
        snap_toggle(bench, bench->input.modifiers & GLFW_MOD_SHIFT ? SNAP_TO_CELLS : SNAP_TO_GRID);
    }
}

bool take_delete_key(workbench *bench)
{
    return input_take_key(&bench->input, GLFW_KEY_DELETE) || input_take_key(&bench->input, GLFW_KEY_BACKSPACE);
}
