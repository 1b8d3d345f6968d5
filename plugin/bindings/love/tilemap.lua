-- Tile maps. Layers and objects count from 1; columns and rows are the map's own, which start at 0 as in Tiled.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local buffers = require(here .. "buffers")
local errors = require(here .. "errors")
local map_data = require(here .. "map_data")
local structs = require(here .. "structs")

local Tilemap = require(here .. "item"):_extend("Tilemap", C.TSZ_KIND_TILEMAP)
Tilemap:_expose_calls("tsz_tilemap_desc", C.tsz_tilemap_get_desc, C.tsz_tilemap_set_desc)

function Tilemap._new(scene, description)
    local item = {type = "tilemap"}
    for key, value in pairs(errors.expect(description, "table", "the description")) do
        item[key] = value
    end
    return scene:_load_table(C.tsz_scene_load, {tsuzura = 1, items = {item}})
end

local desc = structs.new("tsz_tilemap_desc")

function Tilemap:getSize()
    self:_call(C.tsz_tilemap_get_desc, desc)
    return desc.size[0], desc.size[1]
end

function Tilemap:getTileset()
    self:_call(C.tsz_tilemap_get_desc, desc)
    return desc.tileset ~= 0 and self._scene:_wrap(desc.tileset) or nil
end

function Tilemap:getProperties()
    return map_data.properties(self, C.TSZ_MAP_PART_WHOLE, 0)
end

-- ---- Layers ----

local function find_layer(map, layer)
    return map_data.find(map, C.TSZ_MAP_PART_LAYER, C.tsz_tilemap_find_layer, layer, "the layer")
end

function Tilemap:getLayerCount()
    return map_data.count(self, C.TSZ_MAP_PART_LAYER)
end

function Tilemap:addLayer(values)
    self:_call(C.tsz_tilemap_add_layer, structs.from_table(self._scene, "tsz_tilemap_layer", values), nil)
    return self:getLayerCount()
end

function Tilemap:removeLayer(layer)
    self:_call(C.tsz_tilemap_remove_layer, find_layer(self, layer))
end

function Tilemap:getLayer(layer)
    return self:_get_table("tsz_tilemap_layer", C.tsz_tilemap_get_layer, find_layer(self, layer))
end

function Tilemap:setLayer(layer, values)
    local index, struct = find_layer(self, layer), structs.new("tsz_tilemap_layer")
    self:_call(C.tsz_tilemap_get_layer, index, struct)
    self:_call(C.tsz_tilemap_set_layer, index, structs.from_table(self._scene, "tsz_tilemap_layer", values, struct))
end

function Tilemap:getLayerProperties(layer)
    return map_data.properties(self, C.TSZ_MAP_PART_LAYER, find_layer(self, layer))
end

-- ---- Cells ----

local function to_place(column, row)
    return errors.expect_int32(column, "the column"), errors.expect_int32(row, "the row")
end

local function to_rectangle(column, row, columns, rows)
    column, row = to_place(column, row)
    errors.expect_integer(columns, 0, C.TSZ_TILEMAP_SIDE_LIMIT, "columns")
    errors.expect_integer(rows, 0, math.floor(C.TSZ_TILEMAP_AREA_LIMIT / math.max(columns, 1)), "rows")
    return column, row, columns, rows
end

local function to_cell(map, tile)
    if type(tile) == "string" then
        return (map:getTileset() or errors.raise("the map has no tileset")):_find_tile(tile)
    end
    return errors.expect_uint32(tile or 0, "the tile")
end

local number = ffi.new("uint32_t[1]")

function Tilemap:getCell(layer, column, row)
    column, row = to_place(column, row)
    self:_call(C.tsz_tilemap_get_cell, find_layer(self, layer), column, row, number)
    return number[0]
end

function Tilemap:setCell(layer, column, row, tile)
    column, row = to_place(column, row)
    self:_call(C.tsz_tilemap_set_cell, find_layer(self, layer), column, row, to_cell(self, tile))
end

function Tilemap:fillCells(layer, column, row, columns, rows, tile)
    to_rectangle(column, row, columns, rows)
    self:_call(C.tsz_tilemap_fill_cells, find_layer(self, layer), column, row, columns, rows, to_cell(self, tile))
end

function Tilemap:getCells(layer, column, row, columns, rows)
    to_rectangle(column, row, columns, rows)
    local cells = ffi.new("tsz_cell[?]", columns * rows)
    self:_call(C.tsz_tilemap_get_cells, find_layer(self, layer), column, row, columns, rows, cells)
    return buffers.to_list(cells, rows, columns)
end

function Tilemap:setCells(layer, column, row, grid)
    local rows = #errors.expect(grid, "table", "the rows")
    local columns = #errors.expect(grid[1] or {}, "table", "a row")
    to_rectangle(column, row, columns, rows)
    local cells = ffi.new("tsz_cell[?]", columns * rows)
    for y, line in ipairs(grid) do
        if #errors.expect(line, "table", "a row") ~= columns then
            errors.raise("row %d has %d cells, but the first has %d", y, #line, columns)
        end
        for x = 1, columns do
            cells[(y - 1) * columns + x - 1] = to_cell(self, line[x])
        end
    end
    self:_call(C.tsz_tilemap_set_cells, find_layer(self, layer), column, row, columns, rows, cells)
end

local position, place = ffi.new("double[3]"), ffi.new("int32_t[2]")

function Tilemap:findCell(x, y, z)
    position[0], position[1] = errors.expect(x, "number", "x"), errors.expect(y, "number", "y")
    position[2] = errors.expect(z or 0, "number", "z")
    self:_call(C.tsz_tilemap_find_cell, position, place, place + 1)
    return place[0], place[1]
end

function Tilemap:getCellCenter(column, row)
    column, row = to_place(column, row)
    self:_call(C.tsz_tilemap_get_cell_center, column, row, position)
    return position[0], position[1], position[2]
end

-- ---- The terrain map ----

function Tilemap:getTerrain(column, row)
    column, row = to_place(column, row)
    self:_call(C.tsz_tilemap_get_terrain, column, row, number)
    local terrain = number[0]
    return terrain ~= 0 and self:getTileset():_terrain_name(terrain) or nil
end

function Tilemap:getTerrainAt(x, y, z)
    return self:getTerrain(self:findCell(x, y, z))
end

function Tilemap:getTerrains(column, row, columns, rows)
    to_rectangle(column, row, columns, rows)
    local terrains = ffi.new("uint32_t[?]", columns * rows)
    self:_call(C.tsz_tilemap_get_terrains, column, row, columns, rows, terrains)
    local grid, names = buffers.to_list(terrains, rows, columns), {[0] = false}
    for _, line in ipairs(grid) do
        for x, terrain in ipairs(line) do
            if names[terrain] == nil then
                names[terrain] = self:getTileset():_terrain_name(terrain)
            end
            line[x] = names[terrain]
        end
    end
    return grid
end

-- ---- Objects ----

local function find_object(map, object)
    return map_data.find(map, C.TSZ_MAP_PART_OBJECT, C.tsz_map_object_find, object, "the object")
end

function Tilemap:getObjects(layer)
    return map_data.objects(self, layer and find_layer(self, layer) + 1)
end

function Tilemap:getObject(object)
    return map_data.object(self, find_object(self, object))
end

function Tilemap:setObject(object, values)
    local index, struct = find_object(self, object), structs.new("tsz_map_object")
    self:_call(C.tsz_map_object_get, index, struct)
    structs.from_table(self._scene, "tsz_map_object", values, struct)
    struct.parent = values.parent and find_layer(self, values.parent) or struct.parent
    self:_call(C.tsz_map_object_set, index, struct)
end

function Tilemap:removeObject(object)
    self:_call(C.tsz_map_object_remove, find_object(self, object))
end

return Tilemap
