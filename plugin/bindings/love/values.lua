-- Single values, to C and back. A `spec` says what one is: its `name` for messages, its `type`, and for a resource its
-- `kind`. The generated modules give specs with the types of C, and the library's field tables give richer ones.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local errors = require(here .. "errors")

local values = {}

local FIELD_TYPES = {
    [C.TSZ_FIELD_FLOAT] = "float", [C.TSZ_FIELD_DOUBLE] = "double", [C.TSZ_FIELD_INT] = "int32_t",
    [C.TSZ_FIELD_UINT] = "uint32_t", [C.TSZ_FIELD_BOOL] = "boolean", [C.TSZ_FIELD_CHOICE] = "choice",
    [C.TSZ_FIELD_HANDLE] = "handle", [C.TSZ_FIELD_COLOR] = "float",
}

function values.spec_of_field(field)
    local spec = {
        name = ffi.string(field.key), type = FIELD_TYPES[field.type], kind = field.kind, count = field.count,
        is_color = field.type == C.TSZ_FIELD_COLOR, initial = {}, choices = {}, indices = {},
    }
    for index = 1, field.count do
        spec.initial[index] = field.initial[(index - 1) % 4]
    end
    for choice in ffi.string(field.choices):gmatch("[^|]+") do
        spec.indices[choice] = #spec.choices
        spec.choices[#spec.choices + 1] = choice
    end
    return spec
end

local function is_id(spec)
    return spec.type == "uint64_t" and (spec.name == "id" or spec.name == "ids")
end

local function id_from_text(text, what)
    local id = ffi.cast("uint64_t", 0)
    for digit in errors.expect(text, "string", what):gmatch("%d") do
        id = id * 10 + tonumber(digit)
    end
    if tostring(id):match("%d+") ~= text then
        errors.raise("%s: expected the id of a point, got %q", what, text)
    end
    return id
end

function values.to_lua(scene, spec, value)
    if spec.type == "boolean" then
        return value ~= 0
    elseif spec.type == "choice" then
        return spec.choices[value + 1]
    elseif spec.type == "handle" then
        return value ~= 0 and scene:_wrap(value)
    elseif is_id(spec) then
        return (tostring(value):match("%d+")) -- a number cannot hold 64 bits, and C data cannot be a table's key
    elseif spec.type == "char" then
        return value ~= nil and ffi.string(value) or ""
    end
    return tonumber(value)
end

-- Lua's numbers hold whole ones up to 2^53.
local RANGES = {
    uint8_t = {0, 255}, int32_t = {-2 ^ 31, 2 ^ 31 - 1}, uint32_t = {0, 2 ^ 32 - 1}, int64_t = {-2 ^ 53, 2 ^ 53},
    uint64_t = {0, 2 ^ 53},
}
local UINT64_MAX = ffi.cast("uint64_t", -1)

function values.to_c(scene, spec, value, what)
    local range = RANGES[spec.type]
    what = what or spec.name
    if is_id(spec) then
        return id_from_text(value, what)
    elseif spec.type == "uint64_t" and value == math.huge then
        return UINT64_MAX
    elseif range then
        return errors.expect_integer(value, range[1], range[2], what)
    elseif spec.type == "boolean" then
        return errors.expect(value, "boolean", what) and 1 or 0
    elseif spec.type == "choice" then
        return spec.indices[value] or errors.unknown(what, value, spec.indices)
    elseif spec.type == "handle" then
        return scene:_resolve(spec.kind, value, what)
    end
    return errors.expect(value, spec.type == "char" and "string" or "number", what)
end

-- Colours are {r, g, b, a} from 0 to 1 as in LÖVE, where alpha may be left out, or "#rrggbb" or "#rrggbbaa".
function values.to_color(value, what)
    if type(value) == "string" and (#value == 7 or #value == 9) and value:match("^#%x+$") then
        local channels = {0, 0, 0, 1}
        for index = 1, (#value - 1) / 2 do
            channels[index] = tonumber(value:sub(2 * index, 2 * index + 1), 16) / 255
        end
        return channels
    elseif type(value) ~= "table" or #value < 3 or #value > 4 then
        errors.raise('%s: expected a colour, such as {1, 0.5, 0} or "#ff8000"', what)
    end
    return {value[1], value[2], value[3], value[4] or 1}
end

-- The numbers of a value that has `spec.count` of them. As in scene files, z may be left out, and one number stands
-- for all, or for a rotation about z.
function values.to_numbers(scene, spec, value)
    local given, numbers = value, {}
    if spec.is_color then
        given = values.to_color(value, spec.name)
    elseif spec.count == 1 then
        return {values.to_c(scene, spec, value)}
    elseif type(value) ~= "table" and spec.name ~= "position" then
        given = {}
        for index = 1, spec.count do
            given[index] = spec.name == "rotation" and index < spec.count and 0 or value
        end
    elseif #errors.expect(value, "table", spec.name) ~= spec.count and not (spec.count == 3 and #value == 2) then
        errors.raise("%s: expected %d values, got %d", spec.name, spec.count, #value)
    end
    for index = 1, #given do
        numbers[index] = values.to_c(scene, spec, given[index])
    end
    return numbers
end

-- A copy of a table, with some keys changed.
function values.merged(given, changes)
    local copy = {}
    for _, source in ipairs({errors.expect(given, "table", "the description"), changes}) do
        for key, value in pairs(source) do
            copy[key] = value
        end
    end
    return copy
end

return values
