-- An example that requires the module is a whole game, which must draw something. Any other is a fragment, and is
-- given a scene with a map, a beam, a shape and a terrain.
local tsuzura = require("tsuzura")

local CALLBACKS = {{"load", {}}, {"update", 0.1}, {"mousepressed", 20, 10, 1}, {"update", 0.1}, {"draw"}}

local function new_environment(is_game)
    local environment = {love = setmetatable({}, {__index = love})}
    if not is_game then
        local scene = tsuzura.newScene()
        environment.tsuzura, environment.scene = tsuzura, scene
        environment.map = scene:load("maps/field.tmx")
        environment.beam = scene:newBeam({points = {0, 0, 100, 0}})
        environment.shape = scene:newShape({outlines = {{0, 0, 90, 0, 90, 90, 0, 90}}})
        environment.terrain = scene:newTerrain({resolution = 4, view_distance = 100})
    end
    return setmetatable(environment, {__index = _G})
end

local function run_example(name)
    local path = "examples/" .. name
    local is_game = love.filesystem.read(path):find('require%s*%(?%s*"tsuzura"')
    local environment = new_environment(is_game)
    local canvas = love.graphics.newCanvas()
    setfenv(assert(love.filesystem.load(path)), environment)()
    for _, callback in ipairs(CALLBACKS) do
        love.graphics.setCanvas({canvas, depth = true})
        love.graphics.clear(0, 0, 0, 0)
        local call = rawget(environment.love, callback[1])
        if call then
            call(unpack(callback, 2))
        end
        love.graphics.reset()
    end
    assert(not is_game or canvas:newImageData():getString():find("[^%z]"), name .. " draws nothing")
    print("ok " .. name)
end

function love.run()
    for _, name in ipairs(love.filesystem.getDirectoryItems("examples")) do
        run_example(name)
    end
    return function() return 0 end
end
