local check = require("check")
local tsuzura = require("libraries.tsuzura")
local tests = {}

function tests.a_description_reads_back_with_its_types()
    local beam = tsuzura.newScene():newBeam({
        name = "link", points = {0, 0, 30, 40}, strands = 3, style = "tube", snap = true, tint = "#ff000080",
        colors = {{1, 0.5, 0}, "#0000ff"}, position = {1e9 + 0.25, 2}, rotation = 30, scale = 2, order = -4,
    })
    check.equal(beam:get(), {
        name = "link", points = {{0, 0, 0}, {30, 40, 0}}, strands = 3, style = "tube", snap = true,
        tint = {1, 0, 0, 128 / 255}, colors = {{1, 0.5, 0, 1}, {0, 0, 1, 1}}, position = {1e9 + 0.25, 2, 0},
        rotation = {0, 0, 30}, scale = {2, 2, 2}, order = -4, visible = true, image = false,
    })
end

function tests.every_object_takes_back_what_it_gives()
    local scene = tsuzura.newScene("flat.json")
    scene:newTerrain()
    for _, type_name in ipairs({"Item", "Image", "BeamMaterial", "Tileset", "ShapeDesign"}) do
        assert(#scene:list(type_name) > 0, type_name)
        for _, object in ipairs(scene:list(type_name)) do
            local values = object:get()
            assert(object:typeOf(type_name))
            check.equal(object:set(values):get(), object:get())
            values.material = nil -- a beam has been given its own
            check.equal(object:get(), values)
        end
    end
end

function tests.errors_name_the_key_and_point_at_the_callers_line()
    local scene = tsuzura.newScene()
    local line = debug.getinfo(1, "l").currentline + 1
    local message = check.raises("strand: unknown key", function() scene:newBeam({strand = 2}) end)
    assert(message:find("^descriptions.lua:" .. line .. ":") and message:find("strands"), message)
    for text, values in pairs({
        ["strands"] = {strands = 9}, ["whole number"] = {strands = 1.5}, ["got -1"] = {strands = -1},
        ["expected a number"] = {width = "wide"}, ["width"] = {width = 0 / 0}, ["ribbon, tube"] = {style = "rope"},
        ["expected a boolean"] = {snap = 1}, ["expected a colour"] = {tint = "red"}, ["pairs"] = {points = {1, 2, 3}},
        ["second coordinate"] = {points = {{1}}}, ["expected 2 values"] = {visible_range = {1}},
        ['named "gold"'] = {material = "gold"}, ["this scene"] = {material = tsuzura.newScene():newBeamMaterial()},
    }) do
        message = check.raises(text, function() scene:newBeam(values) end)
        assert(message:find("^descriptions.lua:"), message)
    end
    check.raises("one more {}", function() scene:newShape({outlines = {{0, 0}, {1, 0}, {1, 1}}}) end)
    check.equal(#scene:list() + #scene:list("BeamMaterial"), 0)
end

function tests.errors_in_a_tile_map_name_the_place_in_the_table()
    local scene = tsuzura.newScene()
    local message = check.raises("layers", function() scene:newTilemap({tile_size = 8, layers = {{row = {"."}}}}) end)
    assert(not message:find("json"), message)
    local ring = {}
    ring.layers = {ring}
    check.raises("nested", function() scene:newTilemap(ring) end)
end

function tests.a_refused_change_leaves_the_object_as_it_was()
    local beam = tsuzura.newScene():newBeam({points = {0, 0, 3, 4}, width = 2})
    check.raises("finite", function() beam:set({width = 5, lift = 1, order = 3, points = {0, 0, 1 / 0, 0}}) end)
    check.equal(beam:get(), {width = 2, lift = 0, order = 0, points = {{0, 0, 0}, {3, 4, 0}}})
end

function tests.a_beam_takes_a_mesh_a_profile_and_the_points_of_a_trail()
    local scene = tsuzura.newScene()
    local mesh = scene:newMesh({{position = {0, 0, 0}}, {position = {0, 0, 1}}, {position = {1, 0, 0}}}, {0, 1, 2})
    check.equal(mesh:getVertices()[1].normal, {0, 1, 0})
    local beam = scene:newBeam({
        mesh = mesh, frames = "upright", widths = {1, 0}, gradient = {{at = 0.25, color = "#ff0000"}},
    })
    check.equal(beam:get(), {frames = "upright", widths = {1, 0}})
    check.equal(beam:get("material"):getGradient()[1].at, 0.25)
    beam:addPoints({{time = 0, position = {0, 0, 0}}, {time = 1, position = {8, 0, 0}}})
    beam:expirePoints(0.25)
    check.raises("expected a list", function() beam:addPoints({time = 2, position = {9, 0, 0}}) end)
    check.raises("expected a list", function() beam:setPath({x = 1, y = 2}) end)
    check.equal(beam:getPath(), {{2, 0, 0}, {8, 0, 0}})
end

function tests.whatever_is_made_with_its_defaults_is_saved()
    for _, make in ipairs({
        function(scene) scene:newBeam({}) end,
        function(scene) scene:newBeam({material = scene:newBeamMaterial()}) end,
        function(scene) scene:newBeam({width = 2}):set({material = false}) end,
        function(scene) scene:newShape({}) end,
        function(scene) scene:newShape({outlines = {{0, 0, 9, 0, 9, 9}}}):subtractCircle(8, 2, 1) end,
        function(scene) scene:newShape({design = scene:newShapeDesign()}) end,
        function(scene) scene:newSprite({}) end,
        function(scene) scene:newTerrain({}) end,
        function(scene) scene:newTerrain({scatter = {{}}}):applyBrush({}, {0, 0, 0}) end,
        function(scene) scene:newTilemap({tileset = scene:newTileset(), size = {2, 2}}):addLayer() end,
    }) do
        local scene = tsuzura.newScene()
        make(scene)
        scene:save("defaults.json")
        check.equal(tsuzura.newScene("defaults.json"):list()[1]:type(), scene:list()[1]:type())
    end
end

function tests.changing_a_beams_look_spares_others_that_share_its_material()
    local scene = tsuzura.newScene()
    local gold = scene:newBeamMaterial({name = "gold", width = 2, strands = 4})
    local first, second = scene:newBeam({material = "gold", width = 3}), scene:newBeam({material = gold})
    gold:set({strands = 5})
    check.equal({first:get("width"), first:get("strands"), second:get("width"), second:get("strands")}, {3, 4, 2, 5})
    first:destroy()
    check.equal(scene:list("BeamMaterial"), {gold})
    check.raises("use", function() gold:destroy() end)
end

function tests.resources_may_be_objects_or_image_data_inside_a_table()
    local scene = tsuzura.newScene()
    local image = scene:newImage("art/tiles.png"):set({name = "sheet"})
    scene:newTilemap({tile_size = 8, layers = {{rows = {"ab"}}}, terrains = {
        a = {image = image, layout = "1x1"},
        b = {image = love.image.newImageData("art/tiles.png"), layout = "1x1", at = {1, 0}},
    }})
    check.equal(image:get("name"), "sheet")
    local pixels = check.on_canvas(function() scene:draw() end)
    check.pixel(pixels, 4, 4, check.GRASS)
    check.pixel(pixels, 12, 4, check.SAND)
end

return tests
