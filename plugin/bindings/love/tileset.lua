-- Tilesets. Tiles and terrains have the library's own numbers, from 1.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local errors = require(here .. "errors")
local map_data = require(here .. "map_data")
local structs = require(here .. "structs")

local Tileset = require(here .. "object").Object:_extend("Tileset", C.TSZ_KIND_TILESET)
Tileset:_expose_calls("tsz_tileset_desc", C.tsz_tileset_get_desc, C.tsz_tileset_set_desc)

function Tileset._new(scene, description)
    return scene:_create(C.tsz_tileset_create):_describe(description)
end

local number, text = ffi.new("uint32_t[1]"), ffi.new("const char *[1]")

function Tileset:_find_tile(tile)
    if type(tile) ~= "string" then
        return errors.expect_uint32(tile, "the tile")
    end
    self:_call(C.tsz_tileset_find_tile, tile, number)
    return number[0]
end

function Tileset:_terrain_name(terrain)
    if terrain ~= 0 then
        self:_call(C.tsz_tileset_get_terrain_name, terrain, text)
        return ffi.string(text[0])
    end
end

-- A tile's `terrain` is a name here, and is added to the tileset if it is new.
local function write_tile(tileset, values, tile)
    local plain = {}
    for key, value in pairs(errors.expect(values, "table", "the tile")) do
        plain[key] = value
    end
    plain.terrain = nil
    structs.from_table(tileset._scene, "tsz_tile", plain, tile)
    if values.terrain then
        tileset:_call(C.tsz_tileset_add_terrain, errors.expect(values.terrain, "string", "terrain"), number)
        tile.terrain = number[0]
    elseif values.terrain == false then
        tile.terrain = 0
    end
    return tile
end

function Tileset:addTile(values)
    self:_call(C.tsz_tileset_add_tile, write_tile(self, values, structs.new("tsz_tile")), number)
    return number[0]
end

function Tileset:getTile(tile)
    local values = self:_get_table("tsz_tile", C.tsz_tileset_get_tile, self:_find_tile(tile))
    values.terrain = self:_terrain_name(values.terrain)
    return values
end

function Tileset:setTile(tile, values)
    local found, struct = self:_find_tile(tile), structs.new("tsz_tile")
    self:_call(C.tsz_tileset_get_tile, found, struct)
    self:_call(C.tsz_tileset_set_tile, found, write_tile(self, values, struct))
end

function Tileset:getTileCount()
    return map_data.count(self, C.TSZ_MAP_PART_TILE)
end

function Tileset:getTileProperties(tile)
    return map_data.properties(self, C.TSZ_MAP_PART_TILE, self:_find_tile(tile))
end

function Tileset:getTileObjects(tile)
    return map_data.objects(self, self:_find_tile(tile))
end

function Tileset:getTerrainProperties(name)
    self:_call(C.tsz_tileset_find_terrain, errors.expect(name, "string", "the terrain"), number)
    return map_data.properties(self, C.TSZ_MAP_PART_TERRAIN, number[0])
end

return Tileset
