-- The cheapest ways over the map, by Dijkstra's algorithm. A cell without a cost cannot be entered.
local stage = require("stage")

local routes = {}

local STEPS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

local function take_cheapest(open)
    local best = 1
    for index, route in ipairs(open) do
        best = route.cost < open[best].cost and index or best
    end
    return table.remove(open, best)
end

-- Gives the routes from a cell that fit a budget, cheapest first, and also by the cell that each leads to.
function routes.from(start, budget, is_blocked)
    local found, open = {}, {{cell = start, cost = 0}}
    local queued = {[start] = true}
    while #open > 0 do
        local route = take_cheapest(open)
        table.insert(found, route)
        found[route.cell] = route
        for _, step in ipairs(STEPS) do
            local cell = stage.cell(route.cell.column + step[1], route.cell.row + step[2])
            if cell and cell.cost and not queued[cell] and route.cost + cell.cost <= budget
                and not (is_blocked and is_blocked(cell)) then
                queued[cell] = true
                table.insert(open, {cell = cell, cost = route.cost + cell.cost, before = route})
            end
        end
    end
    return found
end

-- The middles of a route's cells, as the path of a beam.
function routes.points(route)
    local points = {}
    while route do
        table.insert(points, 1, {route.cell.x, route.cell.y})
        route = route.before
    end
    return points
end

return routes
