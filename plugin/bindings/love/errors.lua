-- Failures as Lua errors that point at the game's own line.
local errors = {}

local folder = debug.getinfo(1, "S").source:match("^(.*)errors%.lua$") or "?"

local function is_ours(frame)
    return frame.what == "C" or frame.source:sub(1, #folder) == folder
end

function errors.raise(format, ...)
    local level = 2
    local frame = debug.getinfo(level, "S")
    while frame and is_ours(frame) do
        level = level + 1
        frame = debug.getinfo(level, "S")
    end
    error(format:format(...), level)
end

-- Gives the value back, if it has the type.
function errors.expect(value, type_name, what)
    if type(value) ~= type_name then
        errors.raise("%s: expected a %s, got %s", what, type_name, type(value))
    end
    return value
end

-- The FFI would wrap or cut any other number in silence.
function errors.expect_integer(value, lowest, highest, what)
    if errors.expect(value, "number", what) % 1 ~= 0 or value < lowest or value > highest then
        errors.raise("%s: expected a whole number from %.0f to %.0f, got %s", what, lowest, highest, value)
    end
    return value
end

function errors.expect_int32(value, what)
    return errors.expect_integer(value, -2 ^ 31, 2 ^ 31 - 1, what)
end

-- For a key that is not among those of `known`.
function errors.unknown(what, key, known)
    local names = {}
    for name in pairs(known) do
        names[#names + 1] = name
    end
    table.sort(names)
    errors.raise('unknown %s "%s"; expected one of %s', what, tostring(key), table.concat(names, ", "))
end

return errors
