-- Tables take the keys of scene files, and whatever is given out can be given back.
local check = require("check")
local ffi = require("ffi")
local tsuzura = require("libraries.tsuzura")
local tests = {}

local function load_field()
    local map = tsuzura.newScene():load("maps/field.tmx")
    return map, map:getTileset()
end

function tests.an_object_takes_back_what_it_gives_and_new_ones_can_be_added()
    local map = load_field()
    local before = map:getObjects()
    for index, object in ipairs(before) do
        map:setObject(index, object)
    end
    map:setObject("hero", map:getObject("hero"))
    check.equal(map:getObjects(), before)
    local gate = map:addObject("Spawns", {name = "gate", class = "door", tile = "2x",
        properties = {to = "cave", key = 3}})
    check.equal(map:getObject(gate), {
        name = "gate", class_name = "door", type = "tile", parent = 2, cell = 2 + tsuzura.C.TSZ_CELL_FLIP_X,
        properties = {to = "cave", key = 3},
    })
    map:setObject(gate, {points = {{0, 0}, {2, 1}}, properties = {}})
    check.equal({map:getObject(gate).points, next(map:getObject(gate).properties) == nil}, {{0, 0, 2, 1}, true})
    check.raises("not a layer of objects", function() map:addObject("Ground", {}) end)
    check.equal(#map:getObjects(), 3)
end

function tests.properties_can_be_written_on_every_part()
    local map, tileset = load_field()
    map:set({properties = {music = "cave.ogg", tint = {color = "#ff0000ff"}}})
    map:setLayer("Ground", {properties = {slippery = true}})
    tileset:set({properties = {author = "us"}})
    tileset:setTile(3, {properties = {height = 1.5}, objects = {{size = {8, 4}}}})
    tileset:setTerrainProperties("sand", {cost = 9})
    check.equal({map:getProperties(), map:getLayerProperties(1), tileset:getProperties(), tileset:getTileProperties(3)},
        {{music = "cave.ogg", tint = "#ff0000ff"}, {slippery = true}, {author = "us"}, {height = 1.5}})
    tileset:setTile(4, {objects = tileset:getTileObjects(3)})
    check.equal(tileset:getTileObjects(4), {{size = {8, 4}, parent = 4}})
    check.equal(tileset:getTerrainProperties(map:getTerrainAt(12, 4)).cost, 9)
    check.equal(tileset:getTerrainProperties(map:getTerrainAt(-5, 4)).cost, nil)
end

function tests.a_tile_takes_its_corner_in_tiles_and_its_joins_by_key()
    local _, tileset = load_field()
    local path = tileset:addTile({key = "=", image = "art/tiles.png", at = {2, 0}, joins = {"sand", 3},
        frames = {{at = {2, 0}}, {at = {3, 0}, duration = 1}}})
    local tile = tileset:getTile("=")
    check.equal(tile, {at_texel = {16, 0}, joins = {2, 3}, frames = {{at = {16, 0}, duration = 0.25}, {at = {24, 0}}}})
    tileset:setTile(path, tile)
    check.equal(tileset:getTile(path), tile)
    tileset:setTile(path, {at = {0, 0}, frames = {count = 3}, joins = {}})
    check.equal(tileset:getTile(path), {at_texel = {0, 0}, joins = {}, frames = {{}, {at = {8, 0}}, {at = {16, 0}}}})
    check.equal(tileset:getTile(tileset:addTile({image = "art/tiles.png"})).image, tile.image)
    check.raises('did you mean "joins"', function() tileset:addTile({join = {1}, terrain = "lava"}) end)
    check.equal(tileset:getTileCount(), path + 1)
end

function tests.a_layer_takes_rows_a_fill_or_a_sheet()
    local map = load_field()
    map:getTileset():setTile("sand", {key = "s"})
    love.filesystem.write("patch.csv", "sand,,sand\n")
    check.equal(map:getCells(map:addLayer({rows = {" s", "s"}}), 0, 0, 2, 2), {{0, 2}, {2, 0}})
    check.equal(map:getCells(map:addLayer({file = "patch.csv", at = {1, 1}}), 0, 1, 4, 1), {{0, 2, 0, 2}})
    map:setLayer(3, {fill = "grass", transient = true})
    check.equal({map:getCells(3, 3, 0, 1, 2), map:getLayer(3).transient}, {{{1}, {1}}, true})
    map:setLayer(3, map:getLayer(3))
    check.raises("rows[0]", function() map:addLayer({rows = {"?"}}) end)
    check.equal({map:getLayerCount(), map:getTerrainsAt(9, 9, -1, 0)}, {4, {"sand", false}})
    map:moveLayer(3, 1)
    check.equal({map:getLayer(1).transient, map:getLayer(3).transient}, {true, false})
end

function tests.new_and_existing_objects_take_the_lists_of_scene_files()
    local scene = tsuzura.newScene({camera = {center = {3, 4}, zoom = 2}})
    local land = scene:newTerrain({resolution = 1, chunk_size = 2,
        chunks = {{at = {0, 0}, heights = {{3, 3}, {3, 3}}}}})
    check.equal({land:getHeight(1, 1), scene:getCamera().zoom}, {3, 2})
    local tileset = scene:newTileset({name = "set", tile_size = 8, terrains = {
        a = {image = "art/tiles.png", joins = {"b"}}, b = {image = "art/tiles.png", at = {1, 0}},
    }})
    check.equal({tileset:getTile("a").joins, scene:newTilemap({tileset = tileset, size = {2, 2}}):getTileset()},
        {{2}, scene:find("set", "Tileset")})
    local design = scene:newShapeDesign()
    design:set({layers = {{fill = {1, 0.3, 0}}, {edges = {{width = 2}}}}})
    check.equal(design:get(), {layers = {{fill = {1, 0.3, 0, 1}}, {}}, edges = {{layer = 1, width = 2}}})
end

function tests.a_default_is_that_of_a_new_object()
    local scene = tsuzura.newScene()
    for _, object in ipairs({scene:newBeam(), scene:newShape(), scene:newTerrain(), scene:newBeamMaterial()}) do
        local compared = 0
        for key, value in pairs(object:get()) do
            local is_field, default = pcall(object.getDefault, object, key)
            check.equal(is_field and {default} or {value}, {value})
            compared = compared + (is_field and 1 or 0)
        end
        assert(compared >= 10)
    end
end

-- The schema lists what a scene file can say. A key that Lua does not know would be refused as unknown.
function tests.no_key_of_the_schema_is_unknown()
    local scene = tsuzura.newScene()
    local map = scene:load("maps/field.tmx")
    local takers = {
        beam_item = function(given) scene:newBeam(given) end,
        shape_item = function(given) scene:newShape(given) end,
        terrain_item = function(given) scene:newTerrain(given) end,
        tilemap_item = function(given) scene:newTilemap(given) end,
        material_object = function(given) scene:newBeamMaterial(given) end,
        design_object = function(given) scene:newShapeDesign(given) end,
        tileset_object = function(given) scene:newTileset(given) end,
        tilemap_layer = function(given) map:addLayer(given) end,
        tile = function(given) map:getTileset():addTile(given) end,
        map_object = function(given) map:addObject(2, given) end,
    }
    local tried = 0
    for record, key in love.filesystem.read("schema_keys.txt"):gmatch("(%S+) (%S+)") do
        if takers[record] and key ~= "type" then
            local _, message = pcall(takers[record], {[key] = {{1}}})
            assert(not (message or ""):find(key .. ": unknown key", 1, true), message)
            tried = tried + 1
        end
    end
    assert(tried > 150, tried)
end

function tests.a_call_without_a_hand_written_line_is_a_method()
    local scene = tsuzura.newScene()
    local beam = scene:newBeam({points = {0, 0, 4, 0}, position = {1, 2, 3}})
    local bytes = ffi.new("uint64_t[1]")
    tsuzura.C.tsz_scene_get_memory(scene:getPointer(), bytes)
    check.equal({scene:getMemory(), select(13, beam:getMatrix())}, {tonumber(bytes[0]), 1, 2, 3, 1})
    check.equal(beam:getMeshVertices({radius = 0})[1], {position = {0, 0, 0}, binormal = {1, 0, 0}})
    check.raises("no group", function() scene:endEdits() end)
end

return tests
