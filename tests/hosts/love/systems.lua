local check = require("check")
local tsuzura = require("libraries.tsuzura")
local tests = {}

function tests.a_beam_is_measured_along_its_rounded_line()
    local scene = tsuzura.newScene()
    local beam = scene:newBeam({corner_radius = 10, max_deviation = 100, reference_length = 5})
    beam:setPath(0, 0, 50, 0, 50, 50)
    local length = 80 + 5 * math.pi
    check.equal({beam:getLength(), beam:getUVRepeats()}, {length, length / 5}, 1e-3)
    check.equal(beam:getFrame(length - 10), {position = {50, 40, 0}, binormal = {0, 1, 0}}, 1e-3)
    check.equal(beam:getCenterline()[1].position, {0, 0, 0})
    local mesh = beam:newMesh({radius = 0})
    check.equal({mesh:getVertexAttribute(mesh:getVertexCount(), 1)}, {50, 50, 0}, 1e-3)
    check.equal(#mesh:getVertexMap() % 3, 0)
    local other = scene:newBeam()
    scene:setBeamPaths({beam, other}, {{0, 0, 3, 4}, {{0, 0, 0}, {2, 3, 6}}})
    check.equal({beam:getLength(), other:getLength()}, {5, 7})
    other:setPosition(10, 20)
    check.equal({other:getPosition()}, {10, 20, 0})
    check.equal(other:getFrame(0).position, {10, 20, 0})
end

function tests.a_tiled_map_gives_its_terrain_objects_and_properties()
    local map = tsuzura.newScene():load("maps/field.tmx")
    check.equal({map:getSize()}, {4, 2})
    check.equal({map:getBounds()}, {{0, 0, 0}, {32, 16, 0}})
    check.equal(map:getTerrains(0, 0, 3, 1), {{"grass", "sand", false}})
    check.equal({map:getTerrainAt(9, 9), map:getTerrain(-1, 0) or "none"}, {"sand", "none"})
    check.equal({map:getCellCenter(map:findCell(17, 9))}, {20, 12, 0})
    check.equal(map:getTileset():getTerrainProperties("sand"), {cost = 3})
    check.equal(map:getProperties(), {music = "field.ogg"})
    check.equal(map:getObjects("Spawns"), {
        {name = "hero", type = "point", position = {5, 6}, parent = 2, properties = {brave = true}},
        {name = "pit", points = {0, 0, 4, 0, 4, 3}},
    })
    map:setObject("pit", {points = {1, 1, 2, 2, 3, 0}, name = "trap"})
    map:removeObject("hero")
    check.equal(map:getObject(1), {name = "trap", points = {1, 1, 2, 2, 3, 0}})
end

function tests.painting_a_map_shows_in_its_terrain_and_its_picture()
    local scene = tsuzura.newScene()
    local map = scene:load("maps/field.tmx")
    local water = map:getTileset():addTile({image = "art/water.png", layout = "1x5", terrain = "water"})
    check.equal(map:getTileset():getTile("water"), {layout = "1x5", terrain = "water"})
    check.equal(map:addLayer({name = "Lake"}), 3)
    map:fillCells("Lake", 0, 0, 2, 2, "water")
    map:setCells(3, 2, 0, {{"water", 0}})
    map:setCell("Ground", 3, 1, "grass")
    check.equal(map:getCells("Lake", 1, 0, 3, 2), {{water, water, 0}, {water, 0, 0}})
    check.equal({map:getTerrain(0, 0), map:getTerrain(3, 1)}, {"water", "grass"})
    check.pixel(check.on_canvas(function() scene:draw() end), 4, 4, {20, 160, 220}) -- the last block: all joined
    map:setLayer("Lake", {visible = false, repeat_y = true})
    check.equal(map:getLayer(3), {repeat_x = false, repeat_y = true})
    check.equal({map:getLayer(3).name, map:getTerrain(0, 0)}, {"Lake", "grass"})
    check.raises("the layer", function() map:setCell(0, 0, 0, 1) end)
    check.raises("lava", function() map:setCell(1, 0, 0, "lava") end)
    check.raises("the column", function() map:getTerrain(0.5, 0) end)
    map:getTileset():setTile(water, {terrain = false})
    check.equal({map:getTileset():getTile(water).terrain == nil}, {true})
end

function tests.a_shape_gives_colliders_and_follows_its_nodes()
    local scene = tsuzura.newScene()
    local shape = scene:newShape({
        outlines = {{0, 0, 10, 0, 10, 10, 0, 10}, {{4, 4}, {6, 4}, {at = {6, 6}}, {4, 6}}, {20, 0, 30, 0, open = true}},
        design = {layers = {{fill = {1, 0, 0}}, {fill = "#00ff00", bottom = 3}}},
    })
    check.equal({shape:getArea(), shape:getLayerCount(), #shape:getCrossings()}, {96, 2, 0}, 1e-3)
    check.equal({shape:testPoint(1, 1), shape:testPoint(5, 5), shape:testPoint(5, 12), shape:testPoint(5, 12, 2)},
        {true, false, false, true})
    local contours, area = shape:getContours(), 0
    check.equal({#contours, contours[1].open, contours[3].open}, {3, false, true})
    for _, t in ipairs(shape:getTriangles()) do
        area = area + math.abs((t[3] - t[1]) * (t[6] - t[2]) - (t[5] - t[1]) * (t[4] - t[2])) / 2
    end
    check.equal(area, 96, 1e-3)
    shape:setNode(3, {20, 10})
    check.equal(shape:getArea(), 146, 1e-3)
    shape:setNode(1, {handle_in = {0, 2}, out = {2, 0}})
    check.equal(shape:getNode(1), {at = {0, 0}, handle_in = {0, 2}, handle_out = {2, 0}, type = "broken"})
    shape:set({outlines = {{nodes = {{at = {0, 0}, out = {2, 1}, type = "smooth"}, {9, 0}, {9, 9}, {0, 9}}}},
        props = {{at = {1, 1}}}})
    check.equal({shape:getNode(1).handle_in, shape:get("props")[1].scale}, {{-2, -1}, 1})
    shape:get("design"):replace(scene:newShapeDesign({name = "plain", layers = {{fill = "#0000ff"}}}))
    check.pixel(check.on_canvas(function() scene:draw() end), 5, 5, {0, 0, 255})
    shape:destroy()
    check.equal(scene:list("ShapeDesign"), {scene:find("plain", "ShapeDesign")})
end

function tests.terrain_answers_with_the_heights_that_the_game_supplied()
    local terrain = tsuzura.newScene():newTerrain({chunk_size = 8, resolution = 2})
    local ramp = {0, 4, 8, 0, 4, 8, 0, 4, 8}
    terrain:setChunkHeights(-1, 0, ramp)
    check.equal(terrain:getChunkHeights(-1, 0), ramp)
    check.equal({terrain:findChunk(-5, 3)}, {-1, 0})
    check.equal({terrain:getHeight(-5, 3), unpack(terrain:getHeights({-7, 1, -2, 6}))}, {3, 1, 6})
    check.equal({terrain:getNormal(-5, 3)}, {-math.sqrt(0.5), math.sqrt(0.5), 0})
    check.equal(terrain:castRay({-5, 103, 3}, {0, -2, 0}, 200), {distance = 100, position = {-5, 3, 3}})
    check.equal(terrain:castRay({-5, 103, 3}, {0, 1, 0}, 200), nil)
    check.equal(terrain:drape({-7, 1, -6, 1}, 2)[1], {-7, 3, 1})
    local point = terrain:scatter(-1, 0, {spacing = 2, chance = 1, slopes = {0, 90}})[1]
    check.equal({point.position[2], type(point.id)}, {point.position[1] + 8, "string"})
end

function tests.terrain_is_dug_painted_and_cut()
    local terrain = tsuzura.newScene():newTerrain({height = 0, chunk_size = 8, resolution = 2})
    terrain:setHeightmapSamples(2, 2, {1, 1, 1, 1})
    terrain:set({heightmap = {spacing = 40, heights = {0, 10}}})
    terrain:applyBrush({action = "lower", radius = 3, height = 4}, {8, 0, 8})
    terrain:applyBrush({action = "paint", radius = 3, layer = 2}, {8, 0, 8})
    terrain:applyBrush({action = "cut", radius = 1}, {2, 0, 2})
    check.equal(terrain:getVertexHeights(1, 2, 2, 1), {10, 6})
    check.equal(terrain:getLayerWeights({8, 8}), {{0, 0, 1, 0, 0, 0, 0, 0}})
    check.equal({terrain:getCellHoles(0, 0, 2, 1), #terrain:getChunkTriangles(0, 0)}, {{1, 0}, 6})
    terrain:applyBrush({action = "raise", radius = 3, height = 2}, {{16, 24}})
    check.equal({terrain:getHeight(16, 24), terrain:getHeight(16, 0)}, {12, 10})
end

function tests.terrain_streams_around_the_camera_or_the_players()
    local scene = tsuzura.newScene({y_axis = "up"})
    local terrain = scene:newTerrain({chunk_size = 8, resolution = 2, view_distance = 10})
    local function entered()
        local found, appeared = nil, 0
        for event, x, z, player in terrain:poll() do
            found = event == "player_entered" and {x, z, player} or found
            appeared = appeared + (event == "chunk_appeared" and 1 or 0)
        end
        check.equal(appeared, #terrain:getChunks())
        return found
    end
    scene:setCamera({eye = {84, 50, -4}, target = {0, 0, 0}})
    check.equal(scene:wait(), 0)
    check.equal(entered(), {10, -1, 1})
    terrain:setPlayers(-804, 4)
    scene:wait()
    check.equal(entered(), {-101, 0, 1})
end

function tests.a_scatter_point_is_removed_by_its_id()
    local land = tsuzura.newScene():newTerrain({scatter = {{spacing = 16}}})
    local id = land:scatter(0, 0, {spacing = 16})[1].id
    land:removePoint(id)
    check.equal({#land:scatter(0, 0, {spacing = 16}), land:getRemoved()}, {15, {id}})
    land:clearArea(0, 0, 200)
    check.equal({#land:scatter(0, 0, {spacing = 16}), land:getClearings()}, {0, {{0, 0, 200}}})
    check.raises("expected the id of a point", function() land:removePoint("1e3") end)
end

return tests
