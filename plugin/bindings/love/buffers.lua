-- C arrays for one call: coordinates going in, and lists coming out.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local errors = require(here .. "errors")

local buffers = {}

-- Gives a function that gives an array of at least some length. It is the same one until a longer one is needed, so
-- that calls made every frame leave no garbage.
function buffers.reused(type_name)
    local array_type = ffi.typeof(type_name .. "[?]")
    local array, capacity = nil, -1
    return function(length)
        if length > capacity then
            array, capacity = array_type(2 * length), 2 * length
        end
        return array
    end
end

-- Points are {x1, y1, x2, y2, ...}, as LÖVE has them, or a list of {x, y} or {x, y, z}.
function buffers.count_points(points)
    if type(errors.expect(points, "table", "points")[1]) ~= "number" then
        return #points
    elseif #points % 2 ~= 0 then
        errors.raise("points: expected pairs of numbers, got %d numbers", #points)
    end
    return #points / 2
end

-- Writes `width` numbers for each point, from index `at`.
function buffers.write_points(points, count, width, array, at)
    local flat = type(points[1]) == "number"
    for index = 1, count do
        local x, y, z
        if flat then
            x, y = points[2 * index - 1], points[2 * index]
        else
            local point = errors.expect(points[index], "table", "a point")
            x, y, z = point[1], point[2], point[3]
        end
        array[at] = errors.expect(x, "number", "a point's first coordinate")
        array[at + 1] = errors.expect(y, "number", "a point's second coordinate")
        if width == 3 then
            array[at + 2] = errors.expect(z or 0, "number", "a point's third coordinate")
        elseif z then
            errors.raise("points: expected two coordinates in each, got three")
        end
        at = at + width
    end
end

-- A list of `count` numbers, or with a `width`, of `count` lists of that many.
function buffers.to_list(array, count, width)
    local list = {}
    for index = 0, count - 1 do
        list[index + 1] = width and buffers.to_list(array + index * width, width) or tonumber(array[index])
    end
    return list
end

-- Runs a call that lists: `call(array, capacity, count)` once for the count, and once more for the elements.
function buffers.fetch(type_name, width, call)
    local count = ffi.new("uint32_t[1]")
    call(nil, 0, count)
    local array = ffi.new(type_name .. "[?]", count[0] * width)
    call(array, count[0], count)
    return array, count[0]
end

-- The same for a list of numbers, or with a `width`, of points.
function buffers.fetch_list(type_name, width, call)
    local array, count = buffers.fetch(type_name, width or 1, call)
    return buffers.to_list(array, count, width)
end

return buffers
