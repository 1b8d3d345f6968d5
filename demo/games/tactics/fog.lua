-- Fog of war. The heroes see what is near them, and remember the land that they have seen.
local stage = require("stage")
local units = require("units")

local fog = {}

local UNKNOWN, REMEMBERED, FADE_RATE = 0.82, 0.45, 6

function fog.open()
    stage.map:addLayer({name = "fog", type = "colors", tint_edges = "smooth", order = 3, transient = true})
    fog.update(math.huge)
end

function fog.reveals(cell)
    for _, hero in ipairs(units.living("hero")) do
        if stage.distance(hero.cell, cell) < hero.Sight + 0.5 then
            return true
        end
    end
    return false
end

function fog.update(dt)
    stage.paint("fog", function(cell)
        local goal = stage.map:getCell("explored", cell.column, cell.row) == 1 and REMEMBERED or UNKNOWN
        if fog.reveals(cell) then
            stage.map:setCell("explored", cell.column, cell.row, 1)
            goal = 0
        end
        cell.fog = goal + ((cell.fog or goal) - goal) * math.exp(-FADE_RATE * dt)
        return {0.04, 0.06, 0.13, cell.fog}
    end)
    for _, foe in ipairs(units.living("foe")) do
        foe.sprite:set({visible = fog.reveals(foe.cell)})
    end
end

return fog
