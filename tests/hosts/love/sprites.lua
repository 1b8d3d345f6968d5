-- The oracle is LÖVE itself, drawing the same pictures in the right order.
local check = require("check")
local tsuzura = require("libraries.tsuzura")
local tests = {}

local function new_tiles()
    local tiles = love.graphics.newImage("art/tiles.png")
    tiles:setFilter("nearest")
    return tiles
end

function tests.the_games_own_characters_are_drawn_among_sorted_sprites()
    local scene, tiles = tsuzura.newScene(), new_tiles()
    local front = scene:newSprite({image = "art/tiles.png", pivot = {0, 1}, y_sort = true})
    local back = scene:newSprite({image = tiles, pivot = {0, 1}})
    scene:moveSprites({front, back}, {6, 18, 0, 10})
    for _ = 1, 2 do
        check.same_pictures(check.on_canvas(function()
            for _, y in ipairs({14, 22}) do
                scene:drawBehind(y)
                love.graphics.draw(tiles, 3, y - 8)
            end
            scene:drawRest()
        end), check.on_canvas(function()
            for _, place in ipairs({{0, 10}, {3, 14}, {6, 18}, {3, 22}}) do
                love.graphics.draw(tiles, place[1], place[2] - 8)
            end
        end))
    end
end

function tests.tints_come_from_rows_of_colours_or_from_an_image()
    local scene = tsuzura.newScene()
    local map = scene:newTilemap({size = {2, 2}, tile_size = 8, layers = {{name = "fog", type = "colors"}}})
    local pixels = love.image.newImageData(1, 1)
    pixels:setPixel(0, 0, 0, 0, 1, 1)
    map:setTints("fog", 0, 0, {{"#ff0000", {0, 1, 0}}})
    map:setTints("fog", 1, 1, pixels)
    assert(table.concat(map:getTints("fog", 0, 0, 2, 2)[2][2], " ") == "0 0 1 1")
    check.same_pictures(check.on_canvas(function() scene:draw() end), check.on_canvas(function()
        for _, cell in ipairs({{0, 0, {1, 0, 0}}, {8, 0, {0, 1, 0}}, {8, 8, {0, 0, 1}}}) do
            love.graphics.setColor(cell[3])
            love.graphics.rectangle("fill", cell[1], cell[2], 8, 8)
        end
        love.graphics.setColor(1, 1, 1)
    end))
end

return tests
