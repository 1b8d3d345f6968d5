-- Colours are {r, g, b, a} from 0 to 1 as in LÖVE, where alpha may be left out, or "#rrggbb" or "#rrggbbaa".
local here = (...):match("^(.*[./])")
local errors = require(here .. "errors")

local color = {}

function color.parse(value, what)
    if type(value) == "string" and (#value == 7 or #value == 9) and value:match("^#%x+$") then
        local channels = {0, 0, 0, 1}
        for index = 1, (#value - 1) / 2 do
            channels[index] = tonumber(value:sub(2 * index, 2 * index + 1), 16) / 255
        end
        return channels
    elseif type(value) ~= "table" or #value < 3 or #value > 4 then
        errors.raise('%s: expected a colour, such as {1, 0.5, 0} or "#ff8000"', what)
    end
    local channels = {value[1], value[2], value[3], value[4] or 1}
    for index = 1, 4 do
        errors.expect(channels[index], "number", what)
    end
    return channels
end

function color.to_text(value, what)
    local text = "#"
    for _, channel in ipairs(color.parse(value, what)) do
        if channel < 0 or channel > 1 or channel ~= channel then
            errors.raise("%s: expected channels from 0 to 1, got %s", what, channel)
        end
        text = text .. ("%02x"):format(math.floor(channel * 255 + 0.5))
    end
    return text
end

return color
