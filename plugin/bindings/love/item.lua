-- Objects that are drawn.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local errors = require(here .. "errors")
local structs = require(here .. "structs")

local Item = require(here .. "object").Item

local placement, box = structs.new("tsz_placement"), ffi.new("double[6]")

function Item:getPosition()
    local scene = self._scene
    scene:_check(C.tsz_item_get_placement(scene._pointer, self._handle, placement))
    return placement.position[0], placement.position[1], placement.position[2]
end

function Item:setPosition(x, y, z)
    local scene, _, _, old_z = self._scene, self:getPosition()
    placement.position[0] = errors.expect(x, "number", "x")
    placement.position[1] = errors.expect(y, "number", "y")
    placement.position[2] = errors.expect(z or old_z, "number", "z")
    scene:_check(C.tsz_item_set_placement(scene._pointer, self._handle, placement))
end

function Item:getBounds()
    local scene = self._scene
    if scene:_found(C.tsz_item_get_bounds(scene._pointer, self._handle, box, box + 3)) then
        return {box[0], box[1], box[2]}, {box[3], box[4], box[5]}
    end
end
