-- Objects that are drawn.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local buffers = require(here .. "buffers")
local errors = require(here .. "errors")
local structs = require(here .. "structs")

local Item = require(here .. "object").Object:_extend("Item")
Item:_expose_calls("tsz_placement", C.tsz_item_get_placement, C.tsz_item_set_placement)

local placement = structs.new("tsz_placement")

function Item:getPosition()
    self:_call(C.tsz_item_get_placement, placement)
    return placement.position[0], placement.position[1], placement.position[2]
end

function Item:setPosition(x, y, z)
    self:_call(C.tsz_item_get_placement, placement)
    placement.position[0] = errors.expect(x, "number", "x")
    placement.position[1] = errors.expect(y, "number", "y")
    placement.position[2] = errors.expect(z or placement.position[2], "number", "z")
    self:_call(C.tsz_item_set_placement, placement)
end

function Item:getBounds()
    local box = ffi.new("double[6]")
    if self:_try(C.tsz_item_get_bounds, box, box + 3) then
        return unpack(buffers.to_list(box, 2, 3))
    end
end

return Item
