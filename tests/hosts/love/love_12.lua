-- LÖVE 12 is not at hand, so these tests give the module the answers that its source says it would.
local check = require("check")
local tests = {}

-- Runs `body` with a module that was loaded under LÖVE 12 with this renderer.
local function as_love_12(renderer, body)
    local get_version, get_renderer_info, kept = love.getVersion, love.graphics.getRendererInfo, {}
    for name, module in pairs(package.loaded) do
        if name:match("^libraries%.tsuzura") and not name:match("declarations$") then
            kept[name], package.loaded[name] = module, nil
        end
    end
    rawset(love, "getVersion", function() return 12, 0, 0 end)
    rawset(love.graphics, "getRendererInfo", function() return renderer end)
    local passed, message = pcall(function() body(require("libraries.tsuzura")) end)
    rawset(love, "getVersion", get_version)
    rawset(love.graphics, "getRendererInfo", get_renderer_info)
    for name, module in pairs(kept) do
        package.loaded[name] = module
    end
    assert(passed, message)
end

local function new_square(tsuzura)
    local scene = tsuzura.newScene()
    scene:newShape({outlines = {{{8, 8}, {40, 8}, {40, 40}, {8, 40}}}, design = {layers = {{fill = "#00ff00"}}}})
    return scene
end

function tests.love_12_draws_with_opengl()
    as_love_12("OpenGL", function(tsuzura)
        local scene = new_square(tsuzura)
        check.pixel(check.on_canvas(function() scene:draw() end), 20, 20, {0, 255, 0})
        scene:release()
    end)
end

function tests.love_12_with_another_renderer_is_told_the_setting()
    as_love_12("Vulkan", function(tsuzura)
        local scene = new_square(tsuzura)
        check.raises('draws with Vulkan; set t.graphics.renderers = {"opengl"}', function() scene:draw() end)
        scene:release()
    end)
end

return tests
