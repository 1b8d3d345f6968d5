-- What tilesets have beside their generated calls. Tiles and terrains have the library's own numbers, from 1.
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local calls = require(here .. "calls")
local errors = require(here .. "errors")
local map_data = require(here .. "map_data")
local values = require(here .. "values")

local Tileset = require(here .. "object").Tileset
Tileset._create = nil -- its tiles are read together, as in a file, so that one may join a later one
Tileset.getProperties = map_data.own_properties

local function find_tile(tileset, tile)
    return type(tile) == "string" and tileset:findTile(tile)
        or errors.expect_integer(tile, 1, tileset:getTileCount(), "the tile")
end

-- A frame's `at` counts tiles where the tile has an `at` too. Otherwise it counts texels, as in what getTile gives.
local function to_frames(tileset, tile)
    local frames = {}
    for index, given in ipairs(tile.frames) do
        local frame = values.merged(given)
        frame.image = frame.image and tileset._scene:_resolve(C.TSZ_KIND_IMAGE, frame.image, "image")
        if not tile.at and not frame.at_texel then
            frame.at, frame.at_texel = nil, frame.at
        end
        frames[index] = frame
    end
    return frames
end

-- A tile's `terrain` is a name here, or false for none.
local function put_tile(tileset, number, given)
    local tile = values.merged(given)
    local terrain = tile.terrain ~= nil and errors.expect(tile.terrain or "", "string", "terrain") or nil
    tile.terrain = nil
    if type(tile.frames) == "table" and tile.frames[1] then
        tile.frames = to_frames(tileset, tile)
    end
    return map_data.set_part(tileset, "tiles", number, tile, {terrain = terrain})
end

function Tileset:getTileCount()
    return map_data.count(self, C.TSZ_MAP_PART_TILE)
end

function Tileset:addTile(given)
    return put_tile(self, self:getTileCount() + 1, given)
end

function Tileset:getTile(tile)
    local found = calls.tileset_get_tile(self, find_tile(self, tile))
    found.terrain = found.terrain ~= 0 and self:getTerrainName(found.terrain) or nil
    return found
end

function Tileset:setTile(tile, given)
    put_tile(self, find_tile(self, tile), given)
end

function Tileset:getTileProperties(tile)
    return map_data.properties(self, C.TSZ_MAP_PART_TILE, find_tile(self, tile))
end

function Tileset:getTileObjects(tile)
    return map_data.objects(self, find_tile(self, tile))
end

-- A cell without a terrain, as outside the map, has no properties.
function Tileset:getTerrainProperties(name)
    return name and map_data.properties(self, C.TSZ_MAP_PART_TERRAIN, self:findTerrain(name)) or {}
end

function Tileset:setTerrainProperties(name, properties)
    map_data.set_part(self, "terrain_types", self:findTerrain(name), {properties = properties})
end
