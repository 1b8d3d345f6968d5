-- The heroes and their foes. A unit is a row of the workbook's sheet "Units", with a `cell` and a `sprite`.
local stage = require("stage")

local units = {}

function units.open(rows)
    units.all = rows or stage.scene:loadTable("stage.xlsx", "Units!"):getRows()
    for _, unit in ipairs(units.all) do
        unit.FullHP = unit.FullHP or unit.HP
        unit.cell = stage.cells[unit.Cell] or error(("the map has no cell %s for %s"):format(unit.Cell, unit.Name))
        unit.sprite = stage.scene:newSprite({
            image = "art/" .. unit.Image, region = {0, 24 * unit.Row, 24, 24}, frames = 4, frame_rate = 4,
            flip_x = unit.Side == "foe", visible = unit.HP > 0, order = 2, transient = true,
        })
        units.place(unit, unit.cell.x, unit.cell.y)
    end
end

-- The sprite's foot is just above the cell's lower edge.
function units.place(unit, x, y)
    unit.x, unit.y = x, y
    unit.sprite:setPosition(x, y + 7)
end

-- Those who still stand: of one side, or of both.
function units.living(side)
    local found = {}
    for _, unit in ipairs(units.all) do
        if unit.HP > 0 and unit.Side == (side or unit.Side) then
            table.insert(found, unit)
        end
    end
    return found
end

function units.at(cell)
    for _, unit in ipairs(units.all) do
        if unit.HP > 0 and unit.cell == cell then
            return unit
        end
    end
end

return units
