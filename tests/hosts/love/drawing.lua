-- The oracle is LÖVE itself, drawing the same tiles as an image.
local check = require("check")
local tsuzura = require("libraries.tsuzura")
local tests = {}

local function new_field(y_axis)
    local scene = tsuzura.newScene({y_axis = y_axis})
    scene:load("maps/field.tmx"):set({filter = "nearest"})
    return scene
end

local function draw_field_as_sprites()
    local tiles = love.graphics.newImage("art/tiles.png")
    tiles:setFilter("nearest")
    love.graphics.draw(tiles, 0, 0)
    love.graphics.draw(tiles, 0, 8)
end

local function compare(target, scene, prepare, allowed, settings)
    check.same_pictures(target(function() prepare() scene:draw() end, settings),
        target(function() prepare() draw_field_as_sprites() end, settings), allowed)
end

local function slant()
    love.graphics.translate(50.3, 10.1)
    love.graphics.rotate(0.4)
    love.graphics.scale(-1.3, 2.1)
    love.graphics.shear(0.2, 0)
end

function tests.tints_and_shaders_change_the_picture()
    local scene = tsuzura.newScene()
    local white = {layers = {{fill = "#ffffff"}}}
    local shape = scene:newShape({outlines = check.SQUARE, design = white, tint = {1, 0.5, 1}})
    local function expect(color)
        check.pixel(check.on_canvas(function() scene:draw() end), 32, 32, color)
    end
    expect({255, 128, 255})
    local text = "uniform vec3 keep; uniform sampler2D mask;\n"
        .. "vec4 tsz_shade(tsz_surface s) { return s.color * vec4(keep, 1.0) * texture(mask, vec2(0.5)); }"
    local mask = love.image.newImageData(1, 1, "rgba8", "\0\255\255\255")
    shape:set({shader = {text = text, uniforms = {keep = {1, 1, 1}, mask = mask}}})
    expect({0, 128, 255})
    love.filesystem.write("keep.glsl", text)
    local light = scene:newShader("keep.glsl")
    light:send("keep", {1, 1, 0})
    light:send("mask", love.graphics.newImage(mask))
    scene:setViewShader(light)
    expect({0, 128, 0})
    light:setText("vec4 tsz_shade(tsz_surface s)\n{ return oops; }")
    check.raises("shader:2:", function() check.on_canvas(function() scene:draw() end) end)
    expect({0, 128, 255})

    love.filesystem.write("shaded.json", '{"items": [{"type": "beam", "points": [], "shader": "keep.glsl"}]}')
    check.raises("TSZ_LOAD_SHADERS", function() scene:load("shaded.json") end)
    assert(scene:load("shaded.json", {flags = tsuzura.C.TSZ_LOAD_SHADERS}):get("shader"):getText() == text)
end

function tests.the_current_transform_applies_on_the_screen_and_on_a_canvas()
    for _, y_axis in ipairs({"down", "up"}) do
        local scene = new_field(y_axis)
        for _, target in ipairs({check.on_screen, check.on_canvas}) do
            compare(target, scene, function() love.graphics.translate(-3, 5) love.graphics.scale(3) end)
            compare(target, scene, slant, 4) -- middles of pixels that lie on an edge
        end
    end
end

function tests.a_canvas_may_be_dense_multisampled_or_of_floats()
    for _, settings in ipairs({{dpiscale = 2}, {msaa = 4}, {format = "rgba16f"}}) do
        compare(check.on_canvas, new_field(), function() love.graphics.translate(7, 9) end, 0, settings)
    end
end

function tests.a_transform_of_no_size_draws_nothing()
    local scene = new_field()
    check.pixel(check.on_canvas(function() love.graphics.scale(0) scene:draw() end), 0, 0, {0, 0, 0})
end

function tests.the_scissor_and_the_stencil_clip_the_scene()
    compare(check.on_canvas, new_field(), function()
        love.graphics.scale(2)
        love.graphics.stencil(function() love.graphics.circle("fill", 14, 6, 9) end)
        love.graphics.setStencilTest("greater", 0)
        love.graphics.setScissor(0, 5, 34, 40)
    end)
end

function tests.blending_follows_the_gamma_mode()
    check.equal(love.graphics.isGammaCorrect(), os.getenv("TEST_GAMMA") ~= nil)
    local scene = tsuzura.newScene()
    scene:newShape({outlines = check.SQUARE, design = {layers = {{fill = {0.8, 0.4, 0.2, 0.6}}}}})
    for _, target in ipairs({check.on_screen, check.on_canvas}) do
        local function on_blue(draw)
            return target(function()
                love.graphics.clear(0, 0.3, 0.9, 1)
                love.graphics.setScissor(12, 12, 40, 40)
                draw()
            end)
        end
        check.same_pictures(on_blue(function() scene:draw() end), on_blue(function()
            love.graphics.setColor(0.8, 0.4, 0.2, 0.6)
            love.graphics.rectangle("fill", 8, 8, 48, 48)
        end))
    end
end

function tests.loves_own_state_survives_a_draw_and_does_not_affect_it()
    local scene, tiles = new_field(), love.graphics.newImage("art/tiles.png")
    local shader = love.graphics.newShader([[
        vec4 effect(vec4 tint, Image image, vec2 place, vec2 pixel) { return Texel(image, place).bgra * tint; }
    ]])
    local function among_sprites(draw)
        return check.on_canvas(function()
            love.graphics.push("all")
            love.graphics.setShader(shader)
            love.graphics.setBlendMode("add")
            love.graphics.setColor(1, 0.5, 1, 0.7)
            love.graphics.draw(tiles, 10, 12)
            love.graphics.draw(tiles, 10, 30)
            draw()
            love.graphics.draw(tiles, 20, 4)
            love.graphics.draw(tiles, 20, 34)
            love.graphics.pop()
        end)
    end
    check.same_pictures(among_sprites(function() scene:draw() end), among_sprites(function()
        love.graphics.push("all")
        love.graphics.setShader()
        love.graphics.setBlendMode("alpha")
        love.graphics.setColor(1, 1, 1)
        draw_field_as_sprites()
        love.graphics.pop()
    end))
end

function tests.a_canvas_may_be_a_shapes_texture()
    local canvas = love.graphics.newCanvas(4, 4)
    local scene = tsuzura.newScene()
    scene:newShape({outlines = check.SQUARE,
        design = {filter = "nearest", layers = {{fill = "#ffffff", image = canvas, image_width = 64}}}})
    for _, level in ipairs({128, 200}) do
        canvas:renderTo(function()
            love.graphics.clear(level / 255, 0, 0, 1)
            love.graphics.rectangle("fill", 0, 2, 4, 2)
        end)
        local pixels = check.on_canvas(function() scene:draw() end)
        check.pixel(pixels, 20, 20, {level, 0, 0})
        check.pixel(pixels, 20, 44, {255, 255, 255})
    end
    canvas:release()
    check.pixel(check.on_canvas(function() scene:draw() end), 20, 20, {0, 0, 0})
end

function tests.matrices_are_given_by_rows()
    local scene = new_field()
    local view = {1, 0, 0, 5, 0, 1, 0, 7, 0, 0, 1, 0, 0, 0, 0, 1}
    local projection = {1 / 32, 0, 0, -1, 0, -1 / 32, 0, 1, 0, 0, -0.1, 0, 0, 0, 0, 1}
    check.same_pictures(check.on_canvas(function() scene:drawWithMatrices(view, projection) end),
        check.on_canvas(function() love.graphics.translate(5, 7) draw_field_as_sprites() end))
end

return tests
