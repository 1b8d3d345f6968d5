-- The arguments and results of the generated calls. A spec here also has a `width`: the numbers in one element.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local errors = require(here .. "errors")
local structs = require(here .. "structs")
local values = require(here .. "values")

local marshal = {}

-- No call takes or gives a longer array.
local LENGTH_LIMIT = 2 ^ 28

local C_TYPES = {handle = "tsz_handle", char = "const char *"}

function marshal.new_array(spec, length)
    if length > LENGTH_LIMIT then
        errors.raise("%s: %.0f elements are more than the limit of %d", spec.name, length, LENGTH_LIMIT)
    end
    spec.array_type = spec.array_type or ffi.typeof((C_TYPES[spec.type] or spec.type) .. "[?]")
    local array = spec.array_type(length * spec.width)
    if length > 0 and structs.members[spec.type] then
        array[0] = structs.new(spec.type) -- whose size says how far apart they all are
    end
    return array
end

-- The same array until a longer one is needed, so that calls made every frame leave no garbage.
function marshal.reused_array(spec, length)
    if not spec.array or length > spec.capacity then
        spec.array, spec.capacity = marshal.new_array(spec, length), length
    end
    return spec.array
end

-- A class's `_parameters` say, by name, how its calls take an argument that is not as C has it.
local function adapt(object, spec, value)
    local adapter = object._parameters[spec.name]
    if adapter then
        return adapter(object, value)
    end
    return value
end

-- A string or an object.
function marshal.value(object, spec, value)
    value = adapt(object, spec, value)
    if value == nil and spec.type == "char" then
        return nil -- the library refuses it, unless it is optional
    end
    spec.what = spec.what or "the " .. spec.name
    return values.to_c(object._scene, spec, value, spec.what)
end

-- A table of keys alone, such as one element in place of a list of them, must not pass for an empty list.
local function expect_list(list, what)
    if errors.expect(list, "table", what)[1] == nil and next(list) ~= nil then
        errors.raise("%s: expected a list, got a table with the key %s", what, tostring(next(list)))
    end
    return list
end

-- Points are {x1, y1, x2, y2, ...}, as LÖVE has them, or a list of {x, y} or {x, y, z}.
function marshal.count_points(points)
    if type(expect_list(points, "points")[1]) ~= "number" then
        return #points
    elseif #points % 2 ~= 0 then
        errors.raise("points: expected pairs of numbers, got %d numbers", #points)
    end
    return #points / 2
end

local function write_point(x, y, z, width, array, at)
    array[at] = errors.expect(x, "number", "a point's first coordinate")
    array[at + 1] = errors.expect(y, "number", "a point's second coordinate")
    if width == 3 then
        array[at + 2] = errors.expect(z or 0, "number", "a point's third coordinate")
    elseif z then
        errors.raise("points: expected two coordinates in each, got three")
    end
end

-- Writes `width` numbers for each point, from index `at`.
function marshal.write_points(points, count, width, array, at)
    local flat = type(points[1]) == "number"
    for index = 1, count do
        if flat then
            write_point(points[2 * index - 1], points[2 * index], nil, width, array, at)
        else
            local point = errors.expect(points[index], "table", "a point")
            write_point(point[1], point[2], point[3], width, array, at)
        end
        at = at + width
    end
end

local function write_rows(object, spec, rows, array)
    for index = 1, #rows do
        local row = spec.name == "rgba" and values.to_color(rows[index], "colors") or rows[index]
        if #errors.expect(row, "table", spec.name) ~= spec.width then
            errors.raise("%s: expected %d numbers, got %d", spec.name, spec.width, #row)
        end
        structs.fill_array(object._scene, spec, row, array + (index - 1) * spec.width)
    end
end

-- Gives a C array and its length. The numbers of points may also follow one by one.
function marshal.array(object, spec, list, ...)
    list = adapt(object, spec, type(list) == "number" and spec.width > 1 and {list, ...} or list)
    local is_points = spec.width == 2 or spec.width == 3
    local length = is_points and marshal.count_points(list) or #expect_list(list, spec.name)
    local array = marshal.reused_array(spec, length)
    if is_points then
        marshal.write_points(list, length, spec.width, array, 0)
    elseif spec.width > 1 then
        write_rows(object, spec, list, array)
    else
        structs.fill_array(object._scene, spec, list, array)
    end
    return array, length
end

function marshal.sized_array(object, spec, list, length)
    local array, found = marshal.array(object, spec, list)
    if found ~= length then
        errors.raise("%s: expected %.0f elements, got %d", spec.name, length, found)
    end
    return array
end

-- One struct, or one row of numbers. Those of a point may also follow one by one.
function marshal.element(object, spec, value, y, z)
    value = adapt(object, spec, value)
    if structs.members[spec.type] then
        return structs.from_table(object._scene, spec.type, value)
    end
    local array = marshal.reused_array(spec, 1)
    if spec.width > 3 or spec.width == 1 then
        write_rows(object, spec, {value}, array)
    elseif type(value) == "table" then
        write_point(value[1], value[2], value[3], spec.width, array, 0)
    else
        write_point(value, y, z, spec.width, array, 0)
    end
    return array
end

local function element_at(scene, spec, array, index)
    if spec.width == 1 then
        return structs.to_lua(scene, spec, array[index])
    end
    local row = {}
    for column = 1, spec.width do
        row[column] = tonumber(array[index * spec.width + column - 1])
    end
    return row
end

-- A result. No object is nil.
function marshal.to_element(scene, spec, array)
    return element_at(scene, spec, array, 0) or nil
end

function marshal.to_list(scene, spec, array, length)
    local list = {}
    for index = 1, length do
        list[index] = element_at(scene, spec, array, index - 1)
    end
    return list
end

return marshal
