-- A scene between LÖVE's own sprites: love . FILE [WIDTH HEIGHT TIME scene|engine|both [OUT.png]]
local tsuzura = require("tsuzura")

local scene, walker
local shows_scene, shows_sprites

local function draw_scene(first_order, last_order)
    if shows_scene then
        scene:drawWithCamera(first_order, last_order)
    end
end

local function draw_walker(x, y, scale, alpha)
    if shows_sprites then
        love.graphics.setColor(1, 1, 1, alpha)
        love.graphics.draw(walker, x, y, 0, scale, scale, 8, 8)
    end
end

function love.draw()
    local width, height = love.graphics.getDimensions()
    local red, green, blue, alpha = unpack(scene:get("background"))
    love.graphics.clear(red * alpha, green * alpha, blue * alpha, alpha)

    draw_walker(width / 4, height / 2, 12, 0.25) -- behind everything
    draw_scene(nil, 0)
    draw_walker(width / 2 + math.sin(scene:getTime() / 2) * width / 3, height / 2, 4, 1)
    draw_scene(1, nil)
    for life = 1, 3 do -- in front of everything
        draw_walker(life * 32 - 12, 20, 2, 1)
    end
end

local function save_screenshot(path)
    local canvas = love.graphics.newCanvas()
    scene:wait()
    love.graphics.setCanvas({canvas, depth = true})
    love.draw()
    love.graphics.setCanvas()
    local pixels = canvas:newImageData()
    -- A PNG's alpha is straight, and must be high enough to carry added light.
    pixels:mapPixel(function(_, _, red, green, blue, alpha)
        alpha = math.max(red, green, blue, alpha)
        local scale = alpha > 0 and 1 / alpha or 0
        return red * scale, green * scale, blue * scale, alpha
    end)
    local file = assert(io.open(path, "wb"))
    assert(file:write(pixels:encode("png"):getString()))
    assert(file:close())
end

function love.load(arguments)
    local file, _, _, time, parts, screenshot = unpack(arguments)
    shows_scene, shows_sprites = parts ~= "engine", parts ~= "scene"
    scene = tsuzura.newScene(file, {load = {flags = tsuzura.C.TSZ_LOAD_SHADERS}})
    io.stderr:write(scene:getWarnings())
    scene:setTime(tonumber(time) or 0)
    walker = love.graphics.newImage("walker.png")
    walker:setFilter("nearest")
    if screenshot then
        save_screenshot(screenshot)
        love.event.quit()
    end
end

function love.update(dt)
    scene:update(dt)
end

function love.keypressed(key)
    if key == "escape" then
        love.event.quit()
    elseif key == "f" then
        love.window.setFullscreen(not love.window.getFullscreen())
    end
end
