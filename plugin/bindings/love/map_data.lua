-- The objects and custom properties that tile maps and tilesets carry.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local buffers = require(here .. "buffers")
local errors = require(here .. "errors")
local structs = require(here .. "structs")

local map_data = {}

function map_data.count(holder, part)
    local count = ffi.new("uint32_t[1]")
    holder:_call(C.tsz_map_part_get_count, part, count)
    return count[0]
end

local function value_of(property)
    if property.type == C.TSZ_MAP_PROPERTY_BOOL then
        return property.number ~= 0
    end
    local is_text = property.type == C.TSZ_MAP_PROPERTY_STRING or property.type == C.TSZ_MAP_PROPERTY_FILE
        or property.type == C.TSZ_MAP_PROPERTY_COLOR
    return is_text and ffi.string(property.text) or property.number
end

function map_data.properties(holder, part, index)
    local names, count = buffers.fetch("const char *", 1, function(...)
        holder:_call(C.tsz_map_property_list, part, index, ...)
    end)
    local property, values = structs.new("tsz_map_property"), {}
    for name = 0, count - 1 do
        holder:_call(C.tsz_map_property_get, part, index, names[name], property)
        values[ffi.string(names[name])] = value_of(property)
    end
    return values
end

-- The index from 0 of a layer or an object, which the game gives by its name or its number from 1.
function map_data.find(holder, part, find_function, which, what)
    if type(which) == "string" then
        local index = ffi.new("uint32_t[1]")
        holder:_call(find_function, which, index)
        return index[0]
    end
    return errors.expect_integer(which, 1, map_data.count(holder, part), what) - 1
end

-- In a map `parent` is a layer, which Lua counts from 1.
function map_data.object(holder, index)
    local object = holder:_get_table("tsz_map_object", C.tsz_map_object_get, index)
    object.parent = object.parent + (holder:typeOf("Tilemap") and 1 or 0)
    object.properties = map_data.properties(holder, C.TSZ_MAP_PART_OBJECT, index)
    return object
end

function map_data.objects(holder, parent)
    local objects = {}
    for index = 1, map_data.count(holder, C.TSZ_MAP_PART_OBJECT) do
        local object = map_data.object(holder, index - 1)
        object.index = index
        if not parent or object.parent == parent then
            objects[#objects + 1] = object
        end
    end
    return objects
end

return map_data
