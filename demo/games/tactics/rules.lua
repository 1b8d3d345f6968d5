-- What a unit may do in its turn, and what a foe picks.
local stage = require("stage")
local units = require("units")
local routes = require("routes")
local fog = require("fog")

local rules = {}

-- The route from a hero to the first other one, through any foes. There is none if the land parts them.
function rules.link(hero)
    for _, partner in ipairs(units.living("hero")) do
        if partner ~= hero then
            return routes.from(hero.cell, math.huge)[partner.cell]
        end
    end
end

local function first_within(reach, walks, cell)
    for _, route in ipairs(walks) do
        if stage.distance(route.cell, cell) <= reach then
            return route
        end
    end
end

-- Gives the unit's choices by the cell to click on. Each has the name of an action, and the route that it takes.
function rules.choices(unit)
    local choices, walks = {}, routes.from(unit.cell, unit.Move, units.at)
    for _, cell in ipairs(stage.cells) do
        local other, action, route = units.at(cell), "walk", walks[cell]
        if other and other.Side ~= unit.Side then
            action, route = "attack", fog.reveals(cell) and first_within(unit.Reach, walks, cell)
        elseif unit.Side == "hero" and stage.map:getTerrain(cell.column, cell.row) == "chest" then
            action, route = "loot", first_within(1, walks, cell)
        end
        choices[cell] = route and {action = action, route = route, cell = cell} or nil
    end
    local link = unit.Side == "hero" and unit.Dashes > 0 and rules.link(unit)
    local landing = link
    while landing and units.at(landing.cell) do
        landing = landing.before
    end
    if landing then
        choices[link.cell] = {action = "dash", route = landing, cell = link.cell}
    end
    return choices
end

-- A foe waits until it is hurt or sees a hero. It then attacks the nearest one that it can, or else comes closer.
function rules.choose_for(foe)
    local choices, approach = rules.choices(foe), nil
    for _, route in ipairs(routes.from(foe.cell, math.huge)) do
        local other = units.at(route.cell)
        local noticed = foe.HP < foe.FullHP or stage.distance(foe.cell, route.cell) <= foe.Sight
        if other and other.Side == "hero" and noticed then
            if choices[other.cell] then
                return choices[other.cell]
            end
            approach = approach or route
        end
    end
    while approach and not choices[approach.cell] do
        approach = approach.before
    end
    return choices[approach and approach.cell or foe.cell]
end

return rules
