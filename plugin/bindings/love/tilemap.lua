-- What tile maps have beside their generated calls. Layers and objects count from 1; columns and rows are the map's
-- own, which start at 0 as in Tiled.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local calls = require(here .. "calls")
local errors = require(here .. "errors")
local map_data = require(here .. "map_data")
local structs = require(here .. "structs")
local values = require(here .. "values")

local Tilemap = require(here .. "object").Tilemap
Tilemap._create = nil -- its size and its tileset follow from its other keys, as they do in a file
Tilemap.getProperties = map_data.own_properties

local desc = structs.new("tsz_tilemap_desc")

local function read_desc(map)
    map._scene:_check(C.tsz_tilemap_get_desc(map._scene._pointer, map._handle, desc))
    return desc
end

function Tilemap:getSize()
    return read_desc(self).size[0], desc.size[1]
end

function Tilemap:getTileset()
    return self._scene:_wrap(read_desc(self).tileset)
end

-- ---- Layers ----

local function find_layer(map, layer)
    return map_data.find(map, C.TSZ_MAP_PART_LAYER, calls.tilemap_find_layer, layer, "the layer")
end

function Tilemap._parameters.layer(map, layer)
    return find_layer(map, layer) - 1
end

function Tilemap:getLayerCount()
    return map_data.count(self, C.TSZ_MAP_PART_LAYER)
end

function Tilemap:addLayer(given)
    return map_data.set_part(self, "layers", self:getLayerCount() + 1, given or {})
end

function Tilemap:removeLayer(layer)
    calls.tilemap_remove_layer(self, find_layer(self, layer))
end

function Tilemap:moveLayer(layer, place)
    calls.tilemap_move_layer(self, find_layer(self, layer), Tilemap._parameters.layer(self, place))
end

function Tilemap:getLayer(layer)
    return calls.tilemap_get_layer(self, find_layer(self, layer))
end

function Tilemap:setLayer(layer, given)
    map_data.set_part(self, "layers", find_layer(self, layer), given or {})
end

function Tilemap:getLayerProperties(layer)
    return map_data.properties(self, C.TSZ_MAP_PART_LAYER, find_layer(self, layer) - 1)
end

-- ---- Cells ----

local function to_cell(map, tile)
    if type(tile) == "string" then
        return (map:getTileset() or errors.raise("the map has no tileset")):findTile(tile)
    end
    return tile or 0
end
Tilemap._parameters.cell = to_cell

local function to_rows(cells, columns, rows, convert)
    local grid = {}
    for y = 1, rows do
        grid[y] = {}
        for x = 1, columns do
            grid[y][x] = convert(cells[(y - 1) * columns + x])
        end
    end
    return grid
end

function Tilemap:getCells(layer, column, row, columns, rows)
    return to_rows(calls.tilemap_get_cells(self, layer, column, row, columns, rows), columns, rows, tonumber)
end

function Tilemap:setCells(layer, column, row, grid)
    local columns, cells = #errors.expect(errors.expect(grid, "table", "the rows")[1] or {}, "table", "a row"), {}
    for y, line in ipairs(grid) do
        if #errors.expect(line, "table", "a row") ~= columns then
            errors.raise("row %d has %d cells, but the first has %d", y, #line, columns)
        end
        for x = 1, columns do
            cells[(y - 1) * columns + x] = to_cell(self, line[x])
        end
    end
    calls.tilemap_set_cells(self, layer, column, row, columns, #grid, cells)
end

-- ---- The tints of cells ----

local tints, tint_capacity = nil, 0

local function reserve_tints(count)
    if count >= tint_capacity then
        tints, tint_capacity = ffi.new("uint8_t[?]", 4 * (count + 1)), count + 1
    end
    return tints
end

local function pack_tints(grid)
    local columns = #errors.expect(errors.expect(grid, "table", "the rows")[1] or {}, "table", "a row")
    local bytes, at = reserve_tints(columns * #grid), 0
    for y, line in ipairs(grid) do
        if #errors.expect(line, "table", "a row") ~= columns then
            errors.raise("row %d has %d tints, but the first has %d", y, #line, columns)
        end
        for x = 1, columns do
            local color = type(line[x]) == "table" and line[x][3] and line[x] or values.to_color(line[x], "a tint")
            for channel = 1, 4 do
                bytes[at] = math.min(math.max(errors.expect(color[channel] or 1, "number", "a tint"), 0), 1) * 255 + 0.5
                at = at + 1
            end
        end
    end
    return bytes, columns, #grid
end

local function transfer_tints(map, call, layer, column, row, bytes, columns, rows)
    map._scene:_check(call(map._scene._pointer, map._handle, find_layer(map, layer) - 1,
        errors.expect_int32(column, "the column"), errors.expect_int32(row, "the row"), columns, rows, bytes))
end

-- `source` is a list of rows of colours, or an ImageData with a pixel for each cell.
function Tilemap:setTints(layer, column, row, source)
    if type(source) ~= "userdata" then
        transfer_tints(self, C.tsz_tilemap_set_tints, layer, column, row, pack_tints(source))
    elseif source.typeOf and source:typeOf("ImageData") and source:getFormat() == "rgba8" then
        transfer_tints(self, C.tsz_tilemap_set_tints, layer, column, row, source:getPointer(), source:getDimensions())
    else
        errors.raise("expected rows of colours or an ImageData of the format rgba8, got %s", tostring(source))
    end
end

function Tilemap:getTints(layer, column, row, columns, rows)
    return to_rows(calls.tilemap_get_tints(self, layer, column, row, columns, rows), columns, rows, function(bytes)
        return {bytes[1] / 255, bytes[2] / 255, bytes[3] / 255, bytes[4] / 255}
    end)
end

-- ---- The terrain map, by name ----

-- Gives a function from a terrain's number to its name, or to false for none.
local function terrain_names(map)
    local names = {[0] = false}
    return function(terrain)
        if names[terrain] == nil then
            names[terrain] = map:getTileset():getTerrainName(terrain)
        end
        return names[terrain]
    end
end

function Tilemap:getTerrain(column, row)
    local terrain = calls.tilemap_get_terrain(self, column, row)
    return terrain ~= 0 and self:getTileset():getTerrainName(terrain) or nil
end

-- The merged outlines of the terrains with these names or, without any, of the tiles' own shapes. They are in
-- LÖVE's axes, where the picture is.
function Tilemap:getColliders(...)
    local terrains, rings, at = {}, {}, 0
    local y_sign = self._scene:get("y_axis") == "down" and 1 or -1
    for index, name in ipairs({...}) do
        terrains[index] = (self:getTileset() or errors.raise("the map has no tileset")):findTerrain(name)
    end
    local points = calls.tilemap_get_collider_points(self, terrains)
    for index, length in ipairs(calls.tilemap_get_collider_rings(self, terrains)) do
        rings[index] = {}
        for corner = 1, length do
            local point = points[at + (y_sign > 0 and corner or length + 1 - corner)]
            rings[index][2 * corner - 1], rings[index][2 * corner] = point[1], y_sign * point[2]
        end
        at = at + length
    end
    return rings
end

function Tilemap:getTerrainAt(x, y, z)
    return self:getTerrain(self:findCell(x, y, z))
end

function Tilemap:getTerrains(column, row, columns, rows)
    return to_rows(calls.tilemap_get_terrains(self, column, row, columns, rows), columns, rows, terrain_names(self))
end

function Tilemap:getTerrainsAt(...)
    local terrains = calls.tilemap_get_terrains_at(self, ...)
    return to_rows(terrains, #terrains, 1, terrain_names(self))[1]
end

-- ---- Objects ----

local function find_object(map, object)
    return map_data.find(map, C.TSZ_MAP_PART_OBJECT, calls.map_object_find, object, "the object")
end

local function put_object(map, number, given, layer)
    local object = map_data.to_file_keys(given)
    object.parent = layer and find_layer(map, layer) - 1
    return map_data.set_part(map, "objects", number, object)
end

function Tilemap:getObjects(layer)
    return map_data.objects(self, layer and find_layer(self, layer))
end

function Tilemap:getObject(object)
    return map_data.object(self, find_object(self, object))
end

function Tilemap:addObject(layer, given)
    return put_object(self, map_data.count(self, C.TSZ_MAP_PART_OBJECT) + 1, given, find_layer(self, layer))
end

function Tilemap:setObject(object, given)
    put_object(self, find_object(self, object), given, errors.expect(given, "table", "an object").parent)
end

function Tilemap:removeObject(object)
    calls.map_object_remove(self, find_object(self, object))
end
