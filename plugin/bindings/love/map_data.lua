-- The objects and custom properties that tile maps and tilesets carry.
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local calls = require(here .. "calls")
local errors = require(here .. "errors")
local json = require(here .. "json")
local keys = require(here .. "keys")
local marshal = require(here .. "marshal")
local values = require(here .. "values")

local map_data = {count = calls.map_part_get_count}

local TEXT_TYPES = {string = true, file = true, color = true}

-- `index` is as map_data.h counts, while the generated calls count every index from 1.
function map_data.properties(holder, part, index)
    local found = {}
    for _, name in ipairs(calls.map_property_list(holder, part, index + 1)) do
        local property = calls.map_property_get(holder, part, index + 1, name)
        if property.type == "bool" then
            found[name] = property.number ~= 0
        else
            found[name] = TEXT_TYPES[property.type] and property.text or property.number
        end
    end
    return found
end

function map_data.own_properties(holder)
    return map_data.properties(holder, C.TSZ_MAP_PART_WHOLE, 0)
end

-- The number from 1 of a layer or an object, which the game gives by that or by its name.
function map_data.find(holder, part, find_call, which, what)
    if type(which) == "string" then
        return find_call(holder, which)
    end
    return errors.expect_integer(which, 1, map_data.count(holder, part), what)
end

-- In a map `parent` is a layer, which Lua counts from 1.
function map_data.object(holder, number)
    local object = calls.map_object_get(holder, number)
    object.parent = object.parent + (holder:typeOf("Tilemap") and 1 or 0)
    object.properties = map_data.properties(holder, C.TSZ_MAP_PART_OBJECT, number - 1)
    object.index = number
    return object
end

function map_data.objects(holder, parent)
    local objects = {}
    for number = 1, map_data.count(holder, C.TSZ_MAP_PART_OBJECT) do
        local object = map_data.object(holder, number)
        objects[#objects + 1] = (not parent or object.parent == parent) and object or nil
    end
    return objects
end

-- Takes an object as it is given out, or as a scene file has it, to the keys of a scene file.
function map_data.to_file_keys(given)
    local object = values.merged(given, {class = errors.expect(given, "table", "an object").class_name})
    object.class_name, object.index, object.parent = nil, nil, nil
    if object.points and type(errors.expect(object.points, "table", "points")[1]) == "number" then
        object.points = {}
        for index = 1, marshal.count_points(given.points) do
            object.points[index] = {given.points[2 * index - 1], given.points[2 * index]}
        end
    end
    return object
end

-- Lays keys over element `number`, from 1, of a list such as "layers", or adds it after the last.
function map_data.set_part(holder, list, number, given, verbatim)
    given = values.merged(given)
    if given.objects then
        local objects = {}
        for index, object in ipairs(errors.expect(given.objects, "table", "objects")) do
            objects[index] = map_data.to_file_keys(object)
        end
        given.objects = objects[1] and objects or json.EMPTY_LIST
    end
    keys.set(holder, ("%s[%d]"):format(list, number - 1), given, verbatim)
    return number
end

return map_data
