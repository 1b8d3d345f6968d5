-- The scene, its map, and a table for each cell.
local tsuzura = require("tsuzura")

local stage = {}

local function spreadsheet_name(column, row)
    local first_letter = column >= 26 and string.char(64 + math.floor(column / 26)) or ""
    return first_letter .. string.char(65 + column % 26) .. row + 1
end

function stage.open(file)
    local scene = tsuzura.newScene(file)
    if stage.scene then
        stage.scene:release()
    end
    local map = scene:find("stage")
    local columns, rows = map:getSize()
    stage.scene, stage.map, stage.cells = scene, map, {}
    for row = 0, rows - 1 do
        for column = 0, columns - 1 do
            local cell = {name = spreadsheet_name(column, row), column = column, row = row}
            cell.x, cell.y = map:getCellCenter(column, row)
            cell.cost = map:getTileset():getTerrainProperties(map:getTerrain(column, row)).cost
            table.insert(stage.cells, cell)
            stage.cells[cell.name] = cell
        end
    end
end

-- Nil outside the map.
function stage.cell(column, row)
    return column >= 0 and stage.cells[spreadsheet_name(column, row)] or nil
end

function stage.distance(a, b)
    return math.sqrt((a.column - b.column) ^ 2 + (a.row - b.row) ^ 2)
end

-- Gives each cell of a layer the colour that a function chooses for it.
function stage.paint(layer, color_of)
    local rows = {}
    for _, cell in ipairs(stage.cells) do
        rows[cell.row + 1] = rows[cell.row + 1] or {}
        rows[cell.row + 1][cell.column + 1] = color_of(cell) or {0, 0, 0, 0}
    end
    stage.map:setTints(layer, 0, 0, rows)
end

return stage
