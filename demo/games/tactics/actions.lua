-- What units do. An action runs in the battle's coroutine, and returns when its animation is over.
local stage = require("stage")
local units = require("units")
local routes = require("routes")

local actions = {}

local WALK_SPEED, DASH_SPEED = 130, 240 -- texels in a second
local TREASURE = 2

function actions.open()
    actions.popup = nil
    actions.link = stage.scene:newBeam({
        radius = 3.5, width = 1.3, reference_length = 28, taper = 10, corner_radius = 16, max_deviation = 4,
        blend = "alpha", core = 0.6, glow = 0.6, glow_width = 3, colors = {"#ff3d9a", "#b45cff", "#20d8ff"},
        order = 1, transient = true,
    })
    actions.track = stage.scene:newBeam({
        strands = 1, radius = 0, width = 1.5, reference_length = 16, corner_radius = 6,
        blend = "alpha", colors = {"#ffffff"}, order = 1, transient = true,
    })
end

-- Calls `step` in each frame, with a share that grows to 1.
local function animate(seconds, step)
    local time = 0
    while time < seconds do
        time = time + coroutine.yield()
        step(math.min(time / seconds, 1))
    end
end

local function face(unit, dx)
    if math.abs(dx) > 0.1 then
        unit.sprite:set({flip_x = dx < 0})
    end
end

-- Moves a unit along a beam, which shrinks ahead of it.
local function travel(unit, beam, route, speed)
    beam:setPath(routes.points(route))
    local length = beam:getLength()
    animate(length / speed, function(share)
        local frame = beam:getFrame(share * length)
        units.place(unit, frame.position[1], frame.position[2])
        face(unit, frame.binormal[1])
        unit.cell = stage.cell(stage.map:findCell(unit.x, unit.y))
        beam:set({visible_range = {share, 1}})
    end)
    beam:set({points = {}, visible_range = {0, 1}})
end

local function announce(cell, text)
    actions.popup = {cell = cell, text = text, time = stage.scene:getTime()}
end

local function wound(unit, damage)
    announce(unit.cell, "-" .. damage)
    unit.HP = math.max(unit.HP - damage, 0)
    animate(0.3, function(share)
        unit.sprite:set({tint = {1, share, share, unit.HP > 0 and 1 or 1 - share}})
    end)
end

function actions.walk(unit, route)
    actions.track:set({visible = unit.Side == "hero"})
    travel(unit, actions.track, route, WALK_SPEED)
end

function actions.attack(unit, route, target)
    actions.walk(unit, route)
    local from = unit.cell
    face(unit, target.x - from.x)
    if unit.Reach > 1 then
        local bolt = stage.scene:newBeam({
            points = {from.x, from.y - 6, target.x, target.y - 4}, strands = 3, radius = 2, width = 1, taper = 6,
            reference_length = 14, glow = 1, glow_width = 3, order = 4, transient = true,
            colors = {unit.Side == "hero" and "#20d8ff" or "#70ff40"},
        })
        animate(0.3, function(share) bolt:set({visible_range = {share ^ 4, math.min(3 * share, 1)}}) end)
        bolt:destroy()
    else
        animate(0.2, function(share)
            local lunge = 0.5 - math.abs(share - 0.5)
            units.place(unit, from.x + lunge * (target.x - from.x), from.y + lunge * (target.y - from.y))
        end)
    end
    wound(units.at(target), unit.Attack)
end

function actions.loot(unit, route, chest)
    actions.walk(unit, route)
    for _, tile in ipairs({"chest ajar", "open chest"}) do
        stage.map:setCell("props", chest.column, chest.row, tile)
        animate(0.15, function() end)
    end
    unit.Attack = unit.Attack + TREASURE
    announce(chest, "Attack +" .. TREASURE)
end

-- Strikes every foe on the way.
function actions.dash(unit, route)
    unit.Dashes = unit.Dashes - 1
    travel(unit, actions.link, route, DASH_SPEED)
    while route do
        local struck = units.at(route.cell)
        if struck and struck.Side ~= unit.Side then
            wound(struck, unit.Attack)
        end
        route = route.before
    end
end

return actions
