local check = require("check")
local tsuzura = require("libraries.tsuzura")
local tests = {}

-- The map names its image with backslashes and in another letter case.
function tests.a_map_and_its_image_come_from_love_filesystem()
    local scene = tsuzura.newScene("maps/field.tmx")
    check.pixel(check.on_canvas(function() scene:draw() end), 12, 4, check.SAND)
end

function tests.a_file_is_found_in_another_letter_case_beyond_ascii()
    love.filesystem.write("été.png", love.filesystem.read("art/water.png"))
    check.equal({tsuzura.newScene():newImage("Été.PNG"):getDimensions()}, {8, 40})
end

function tests.shapes_that_name_one_design_file_share_it()
    local scene = tsuzura.newScene()
    love.filesystem.write("sandy.json", '{"layers": [{"image": "art/tiles.png", "image_width": 32}]}')
    local description = {outlines = check.SQUARE, design = "sandy.json"}
    check.equal(scene:newShape(description):get("design"), scene:newShape(description):get("design"))
    check.pixel(check.on_canvas(function() scene:draw() end), 12, 20, check.SAND)
end

function tests.an_absolute_path_is_read_from_the_disk()
    check.equal(#tsuzura.newScene(os.getenv("TEST_FOLDER") .. "/flat.json"):list(), 3)
end

function tests.a_missing_or_broken_file_is_named()
    check.raises("absent.json", function() tsuzura.newScene("absent.json") end)
    check.raises("art", function() tsuzura.newScene("art") end)
    love.filesystem.write("broken.json", '{"tsuzura": 1, "items": [{"type": "tilemap", "file": "../outside.tmx"}]}')
    check.raises("outside.tmx", function() tsuzura.newScene("broken.json") end)
end

function tests.loading_in_a_hot_loop_still_calls_back()
    local scene = tsuzura.newScene()
    for _ = 1, 300 do
        scene:newImage("art/water.png"):destroy()
    end
    check.equal({scene:newImage("art/water.png"):getDimensions()}, {8, 40})
end

function tests.a_scene_is_saved_to_the_save_folder()
    local scene = tsuzura.newScene()
    scene:newBeam({name = "link", points = {0, 0, 3, 4}, strands = 5})
    scene:load("maps/field.tmx")
    scene:save("saves/one/slot.json")
    local again = tsuzura.newScene("saves/one/slot.json")
    check.equal({again:get("y_axis"), again:find("link"):get("strands")}, {"down", 5})
    check.equal(again:list("Tilemap")[1]:getTerrain(1, 0), "sand")
end

function tests.a_load_keeps_to_its_root_and_its_budget()
    local scene = tsuzura.newScene(nil, {load = {root = "maps"}})
    check.raises("outside the root", function() scene:load("maps/field.tmx") end)
    check.raises("outside the root", function() scene:newBeam({image = "art/water.png"}) end)
    check.raises("memory_limit", function() scene:load("maps/field.tmx", {root = ".", memory_limit = 500}) end)
    check.equal({scene:load("maps/field.tmx", {root = ".", memory_limit = math.huge}):getSize()}, {4, 2})
    check.raises('unknown key "rot"', function() tsuzura.newScene(nil, {load = {rot = "maps"}}) end)
end

function tests.a_sheet_is_read_in_the_encoding_that_is_named()
    love.filesystem.write("cyrillic.csv", "\235\229\241,\235\229\241\n")
    check.raises("encoding", function() tsuzura.newScene("cyrillic.csv") end)
    check.equal(tsuzura.newScene():load("cyrillic.csv", {encoding = "cp1251"}):getTerrain(1, 0), "лес")
end

function tests.a_sheet_is_read_as_a_table()
    love.filesystem.write("units.csv", "name,hp,flies\nKnight,30,FALSE\nBat,,TRUE\n")
    local rows = tsuzura.newScene():loadTable("units.csv"):getRows()
    check.equal(rows, {{name = "Knight", hp = 30, flies = false}, {name = "Bat", flies = true}})
end

function tests.a_map_gives_its_colliders()
    love.filesystem.write("walls.csv", "w,w,g\ng,g,w\n")
    local map = tsuzura.newScene():load("walls.csv")
    check.equal({#map:getColliders("w"), #map:getColliders("w", "g")[1], #map:getColliders()}, {2, 8, 0})
end

function tests.a_drawing_keeps_its_fill_rule()
    love.filesystem.write("ring.svg", "<svg><path fill-rule='evenodd' d='M0 0h9v9H0z M1 1h3v3H1z'/></svg>")
    local shape = tsuzura.newScene():newShape({file = "ring.svg"})
    check.equal(shape:getOutlines()[1].fill_rule, "evenodd")
    shape:setOutlines(shape:getOutlines())
    check.equal(math.floor(shape:getArea() + 0.5), 72)
end

function tests.a_loads_warnings_outlast_changes_to_its_objects()
    local scene = tsuzura.newScene()
    check.equal(scene:getWarnings(), "")
    local map = scene:load("stale.json")
    map:set({order = 1, visible = true})
    assert(scene:getWarnings():find("Gone"), scene:getWarnings())
end

return tests
