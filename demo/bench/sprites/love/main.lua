-- The crowd of ../cases.c, which describes the files. The ground is static SpriteBatches. Each frame, the walkers,
-- trees and walls in view are sorted by their feet into one more. Walls have their shapes baked beforehand.
local ffi = require("ffi")

local CELL, MAP_SIDE, CHUNK, WALL, TREE = 16, 128, 16, "5", "6"
local MIDDLE, SWAY_PERIOD, STEPS_A_FRAME = CELL * MAP_SIDE / 2, 120, 60 / 8

-- The wall's 16 shapes go below the sheet. Bits 0 to 3 of a shape are its joins to the west, north, east and south.
local function load_atlas()
    local file = assert(io.open("crowd.png", "rb"))
    local sheet = love.image.newImageData(love.filesystem.newFileData(file:read("*a"), "crowd.png"))
    local atlas = love.image.newImageData(256, 256)
    atlas:paste(sheet, 0, 0, 0, 0, sheet:getDimensions())
    for shape = 0, 15 do
        for quarter = 0, 3 do
            local right, low = quarter % 2, math.floor(quarter / 2)
            local column = bit.bxor(bit.band(bit.rshift(shape, 2 * right), 1), right)
            local row = bit.bxor(bit.band(bit.rshift(shape, 2 * low + 1), 1), low)
            atlas:paste(sheet, CELL * shape + 8 * right, 128 + 8 * low, CELL * column + 8 * right,
                CELL + CELL * row + 8 * low, 8, 8)
        end
    end
    local image = love.graphics.newImage(atlas)
    image:setFilter("nearest")
    return image
end

local function quad(x, y, width, height)
    return love.graphics.newQuad(x, y, width, height, 256, 256)
end

local function load_ground(atlas, lines)
    local chunks = {}
    for row = 0, MAP_SIDE - 1 do
        local line = lines()
        for column = 0, MAP_SIDE - 1 do
            local place = math.floor(row / CHUNK) * MAP_SIDE + math.floor(column / CHUNK)
            chunks[place] = chunks[place] or love.graphics.newSpriteBatch(atlas, CHUNK * CHUNK, "static")
            local tile = tonumber(line:sub(column + 1, column + 1))
            chunks[place]:add(quad(CELL * (tile - 1), 0, CELL, CELL), CELL * column, CELL * row)
        end
    end
    return chunks
end

-- A list for each row. The small part of a foot keeps a row's order from left to right.
local function load_scenery(lines)
    local rows, scenery = {}, {}
    for row = 0, MAP_SIDE - 1 do
        rows[row] = lines()
    end
    local function wall_at(column, row)
        return rows[row] and column >= 0 and rows[row]:sub(column + 1, column + 1) == WALL and 1 or 0
    end
    for row = 0, MAP_SIDE - 1 do
        scenery[row] = {}
        for column = 0, MAP_SIDE - 1 do
            local tile, bottom = rows[row]:sub(column + 1, column + 1), CELL * (row + 1)
            local shape = wall_at(column - 1, row) + 2 * wall_at(column, row - 1) + 4 * wall_at(column + 1, row)
                + 8 * wall_at(column, row + 1)
            if tile == WALL or tile == TREE then
                table.insert(scenery[row], {
                    x = CELL * column, y = bottom - (tile == TREE and 48 or CELL), foot = bottom + column * 1e-9,
                    quad = tile == TREE and quad(32, 16, 32, 48) or quad(CELL * shape, 128, CELL, CELL),
                })
            end
        end
    end
    return scenery
end

local function load_walkers(lines)
    local walkers, frames = {}, {}
    for kind = 0, 1 do
        frames[kind] = {}
        for frame = 0, 3 do
            frames[kind][frame] = quad(16 * frame, 64 + 24 * kind, 16, 24)
        end
    end
    for line in lines do
        local x, y, radius, phase = line:match("(%S+) (%S+) (%S+) (%S+)")
        table.insert(walkers, {
            x = 0, y = 0, foot = 0, quad = false, frames = frames[#walkers % 2], first_frame = math.floor(#walkers / 2),
            circle = {tonumber(x), tonumber(y), tonumber(radius), tonumber(phase)},
        })
    end
    return walkers
end

local function walk(walkers, step)
    for index, walker in ipairs(walkers) do
        local x, y, radius, phase = unpack(walker.circle)
        walker.x = math.floor(x + radius * math.cos(phase + step / radius)) - 8
        walker.y = math.floor(y + radius * math.sin(phase + step / radius)) - 24
        walker.foot = walker.y + 24 + 0.4 * index / #walkers
    end
end

local function is_behind(a, b)
    return a.foot < b.foot
end

local function list_in_view(world, left, top, right, bottom, frame)
    local list, count = world.list, 0
    for row = math.floor(top / CELL), math.floor(bottom / CELL) + 2 do
        for _, thing in ipairs(world.scenery[row]) do
            if thing.x > left - 32 and thing.x < right then
                count = count + 1
                list[count] = thing
            end
        end
    end
    for _, walker in ipairs(world.walkers) do
        if walker.x > left - 16 and walker.x < right and walker.y > top - 24 and walker.y < bottom then
            walker.quad = walker.frames[(walker.first_frame + frame) % 4]
            count = count + 1
            list[count] = walker
        end
    end
    for index = #list, count + 1, -1 do
        list[index] = nil
    end
    return list
end

local function draw(world, step, counts)
    local width, height = love.graphics.getDimensions()
    local sway = math.min(step % SWAY_PERIOD, SWAY_PERIOD - step % SWAY_PERIOD) - SWAY_PERIOD / 4
    local left, top = MIDDLE + 4 * sway - width / 2, MIDDLE + 2 * sway - height / 2
    love.graphics.clear(0, 0, 0, 0)
    love.graphics.origin()
    love.graphics.translate(-left, -top)
    love.graphics.setBlendMode("replace", "premultiplied")
    counts.items, counts.draw_calls = #world.walkers, 1
    for row = math.floor(top / CELL / CHUNK), math.floor((top + height - 1) / CELL / CHUNK) do
        for column = math.floor(left / CELL / CHUNK), math.floor((left + width - 1) / CELL / CHUNK) do
            love.graphics.draw(world.ground[row * MAP_SIDE + column])
            counts.draw_calls = counts.draw_calls + 1
        end
    end
    local list = list_in_view(world, left, top, left + width, top + height, math.floor(step / STEPS_A_FRAME))
    table.sort(list, is_behind)
    local batch = world.batch
    batch:clear()
    for index = 1, #list do
        local thing = list[index]
        batch:add(thing.quad, thing.x, thing.y)
    end
    love.graphics.setBlendMode("alpha", "premultiplied")
    love.graphics.draw(batch)
end

function love.run()
    local peer = require("peer")
    local atlas, lines = load_atlas(), io.lines("crowd.txt")
    local world = {list = {}, batch = love.graphics.newSpriteBatch(atlas, 6000, "stream")}
    world.ground = load_ground(atlas, lines)
    world.scenery = load_scenery(lines)
    world.walkers = load_walkers(lines)
    local step, counts = ffi.new("uint32_t[1]"), ffi.new("peer_counts")
    collectgarbage()
    while peer.peer_next(step) do
        walk(world.walkers, step[0])
        peer.peer_start()
        draw(world, step[0], counts)
        peer.peer_stop(counts)
    end
    os.exit(0)
end
