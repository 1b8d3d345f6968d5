-- The values of a scene, an object or a part of one, by key. The library says which keys there are.
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local calls = require(here .. "calls")
local errors = require(here .. "errors")
local json = require(here .. "json")
local structs = require(here .. "structs")
local values = require(here .. "values")

local keys = {}

local known = {} -- by type and by the name of a list
local field = structs.new("tsz_field")

local function path_of(part, key)
    return part == "" and key or part .. "." .. key
end

-- The specs of the keys whose values are numbers, booleans, choices or resources.
function keys.fields(object, part)
    local name = part == "" and object._type or object._type .. part:match("^[^[]*")
    if not known[name] then
        local scene, fields = object._scene, {}
        for _, key in ipairs(calls.object_list_keys(object, part)) do
            scene:_check(C.tsz_object_get_field(scene._pointer, object._handle, path_of(part, key), field))
            fields[key] = values.spec_of_field(field)
        end
        known[name] = fields
    end
    return known[name]
end

local function to_lua(scene, spec, numbers)
    if spec.count == 1 then
        return values.to_lua(scene, spec, numbers[1])
    end
    return numbers
end

function keys.get(object, spec)
    return to_lua(object._scene, spec, calls.object_get_value(object, spec.name))
end

function keys.get_default(object, spec)
    return to_lua(object._scene, spec, {unpack(spec.initial)})
end

-- A resource may be described in place, which only the library's reader can do.
local function is_in_place(spec, value)
    return spec.type == "handle" and type(value) == "table" and not value._handle
end

local function to_json(scene, spec, key, value)
    if type(value) == "table" and next(value) == nil then
        return (spec or key == "properties") and json.EMPTY_OBJECT or json.EMPTY_LIST
    elseif not spec or is_in_place(spec, value) then
        return value
    end
    local numbers = values.to_numbers(scene, spec, value)
    if spec.type == "boolean" or spec.type == "choice" then
        return value
    end
    return spec.count == 1 and numbers[1] or numbers
end

-- Changes all of `given`, or none. `verbatim`, which may be nil, has further keys for the library alone to check.
function keys.set(object, part, given, verbatim)
    local scene, fields = object._scene, keys.fields(object, part)
    local key, value = next(errors.expect(given, "table", "the description"))
    if part == "" and fields[key] and next(given, key) == nil and not is_in_place(fields[key], value) then
        calls.object_set_value(object, key, values.to_numbers(scene, fields[key], value))
    elseif key ~= nil or part ~= "" then
        local converted = verbatim or {}
        for each_key, each_value in pairs(given) do
            converted[each_key] = to_json(scene, fields[each_key], each_key, each_value)
        end
        calls.object_set_json(object, part, json.encode(scene, converted))
    end
end

return keys
