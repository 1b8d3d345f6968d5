-- What tables have beside their generated calls.
local here = (...):match("^(.*[./])")
local calls = require(here .. "calls")

local Table = require(here .. "object").Table

-- A list with a Lua table for each row, by the names of the columns. An empty cell is nil.
function Table:getRows()
    local rows, columns = {}, calls.table_get_columns(self)
    for index = 1, calls.table_get_row_count(self) do
        rows[index] = {}
        for _, name in ipairs(columns) do
            local value = calls.table_get_value(self, index, name)
            if value.type == "bool" then
                rows[index][name] = value.number ~= 0
            elseif value.text ~= "" then
                rows[index][name] = value.type == "string" and value.text or value.number
            end
        end
    end
    return rows
end
