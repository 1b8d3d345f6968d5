-- Writes a description as a scene file has it, so that tables and files have one reader and one set of keys.
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local color = require(here .. "color")
local declarations = require(here .. "declarations")
local errors = require(here .. "errors")
local structs = require(here .. "structs")

local json = {}

local NESTING_LIMIT = 32

local color_keys = {}
for name in pairs(declarations) do
    for key, member in pairs(structs.members[name]) do
        color_keys[key] = color_keys[key] or member.type == C.TSZ_FIELD_COLOR
    end
end

local function quote(text)
    return '"' .. text:gsub('[%z\1-\31"\\]', function(character)
        return ("\\u%04x"):format(character:byte())
    end) .. '"'
end

local function encode_number(number, key)
    if number ~= number or math.abs(number) == math.huge then
        errors.raise("%s: expected a finite number, got %s", key, number)
    end
    return ("%.17g"):format(number)
end

local encode

local function encode_table(value, key, name_of, depth)
    local parts = {}
    if value[1] ~= nil then
        for index, element in ipairs(value) do
            parts[index] = encode(element, key, name_of, depth)
        end
        return "[" .. table.concat(parts, ",") .. "]"
    end
    for inner_key, element in pairs(value) do
        -- An empty table may be a list or an object, and says no more than a missing key does.
        if type(element) ~= "table" or next(element) then
            local name = quote(errors.expect(inner_key, "string", "a key in " .. key))
            parts[#parts + 1] = name .. ":" .. encode(element, inner_key, name_of, depth)
        end
    end
    -- The order of `pairs` changes from run to run, and that of terrains decides their numbers.
    table.sort(parts)
    return "{" .. table.concat(parts, ",") .. "}"
end

function encode(value, key, name_of, depth)
    if depth > NESTING_LIMIT then
        errors.raise("%s: tables are nested more than %d deep", key, NESTING_LIMIT)
    elseif type(value) == "boolean" then
        return tostring(value)
    elseif type(value) == "number" then
        return encode_number(value, key)
    elseif type(value) == "string" then
        return quote(value)
    elseif type(value) ~= "table" or value._handle then
        return quote(name_of(value, key))
    elseif color_keys[key] and type(value[1]) == "number" then
        return quote(color.to_text(value, key))
    end
    return encode_table(value, key, name_of, depth + 1)
end

-- `name_of(value, key)` gives the name that stands for one of our objects, or for one of LÖVE's.
function json.encode(value, name_of)
    return encode(value, "the description", name_of, 0)
end

return json
