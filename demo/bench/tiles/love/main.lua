-- Draws a map through a view, in the faster of two ways. ../love.c describes view.txt.
local ffi = require("ffi")
local Map = require("map")

local TRIALS = 5

local function read_view()
    local lines = io.lines("view.txt")
    local view = { poses = {} }
    view.map, view.filter, view.steps_a_second = lines():match("(%S+) (%S+) (%S+)")
    for line in lines do
        local x, y, zoom, angle = line:match("(%S+) (%S+) (%S+) (%S+)")
        table.insert(view.poses, { x = tonumber(x), y = tonumber(y), zoom = tonumber(zoom), angle = tonumber(angle) })
    end
    return view
end

local function draw_directly(map, pose, counts)
    local x, y = map.settings.middle_x + pose.x, map.settings.middle_y + pose.y
    local width, height = love.graphics.getDimensions()
    local cosine, sine = math.abs(math.cos(pose.angle)) / pose.zoom, math.abs(math.sin(pose.angle)) / pose.zoom
    love.graphics.origin()
    love.graphics.translate(width / 2, height / 2)
    love.graphics.rotate(pose.angle)
    love.graphics.scale(pose.zoom)
    love.graphics.translate(-x, -y)
    map:draw(x, y, (cosine * width + sine * height) / 2, (sine * width + cosine * height) / 2, counts,
        map.filter == "nearest" and pose.angle == 0 and pose.zoom)
end

-- At a whole zoom, a canvas with a pixel for each texel holds the same picture.
local function make_enlarging_draw(zoom)
    local width, height = love.graphics.getDimensions()
    local reach_x, reach_y = width / zoom / 2, height / zoom / 2
    local canvas = love.graphics.newCanvas(math.ceil(2 * reach_x) + 1, math.ceil(2 * reach_y) + 1)
    canvas:setFilter("nearest")
    return function(map, pose, counts)
        local x, y = map.settings.middle_x + pose.x, map.settings.middle_y + pose.y
        local left, top = x - reach_x, y - reach_y
        love.graphics.setCanvas(canvas)
        love.graphics.origin()
        love.graphics.translate(-math.floor(left), -math.floor(top))
        map:draw(x, y, reach_x, reach_y, counts)
        love.graphics.setCanvas()
        love.graphics.origin()
        love.graphics.setBlendMode("replace", "premultiplied")
        love.graphics.draw(canvas, -(left % 1) * zoom, -(top % 1) * zoom, 0, zoom)
        love.graphics.flushBatch()
        counts.draw_calls = counts.draw_calls + 1
    end
end

-- Drivers wait for a GPU by spinning, so the process's CPU time serves there too.
local function best_time(draw, map, view, counts)
    local finish = ffi.cast("void (*)(void)", ffi.C.SDL_GL_GetProcAddress("glFinish"))
    local best = math.huge
    for trial = 1, TRIALS do
        local start = os.clock()
        draw(map, view.poses[trial], counts)
        finish()
        best = math.min(best, os.clock() - start)
    end
    return best
end

local function choose_draw(map, view, counts)
    local zoom = view.poses[1].zoom
    if view.filter ~= "nearest" or zoom == 1 then
        return draw_directly
    end
    local draw_enlarged = make_enlarging_draw(zoom)
    local enlarging_wins = best_time(draw_enlarged, map, view, counts) < best_time(draw_directly, map, view, counts)
    return enlarging_wins and draw_enlarged or draw_directly
end

function love.run()
    local peer = require("peer")
    local view = read_view()
    local map = Map.load(view.map, view.filter)
    local step, counts = ffi.new("uint32_t[1]"), ffi.new("peer_counts")
    local draw = choose_draw(map, view, counts)
    collectgarbage()
    while peer.peer_next(step) do
        peer.peer_start()
        map:animate(step[0] / view.steps_a_second)
        draw(map, view.poses[step[0] % #view.poses + 1], counts)
        peer.peer_stop(counts)
    end
    os.exit(0)
end
