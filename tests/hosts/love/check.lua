local check = {}

-- Numbers, strings and so on, or lists of them. Only the keys of `expected` are compared.
function check.equal(actual, expected, tolerance, path)
    path = path or "value"
    if type(expected) == "table" and type(actual) == "table" and not getmetatable(expected) then
        check.equal(#actual, #expected, 0, "#" .. path)
        for key, value in pairs(expected) do
            check.equal(actual[key], value, tolerance, path .. "." .. key)
        end
    elseif actual ~= expected then
        local is_near = type(actual) == "number" and type(expected) == "number"
            and math.abs(actual - expected) <= (tolerance or 1e-5)
        assert(is_near, ("%s is %s, not %s"):format(path, tostring(actual), tostring(expected)))
    end
end

function check.raises(text, body)
    local passed, message = pcall(body)
    assert(not passed, "no error was raised")
    assert(message:find(text, 1, true), message)
    return message
end

-- Draws into a Canvas, and gives its pixels.
function check.on_canvas(draw, settings)
    local canvas = love.graphics.newCanvas(64, 64, settings)
    love.graphics.push("all")
    love.graphics.setCanvas({canvas, stencil = true, depth = true})
    love.graphics.clear(0, 0, 0, 1)
    local passed, message = pcall(draw)
    love.graphics.pop()
    assert(passed, message)
    if settings and settings.format then -- under GLES, LÖVE cannot read floats back
        return check.on_canvas(function() love.graphics.draw(canvas) end)
    end
    return canvas:newImageData()
end

function check.on_screen(draw)
    local pixels
    love.graphics.push("all")
    love.graphics.clear(0, 0, 0, 1)
    draw()
    love.graphics.pop()
    love.graphics.captureScreenshot(function(captured) pixels = captured end)
    love.graphics.present()
    return pixels
end

function check.pixel(pixels, x, y, expected)
    local red, green, blue = pixels:getPixel(x, y)
    check.equal({red * 255, green * 255, blue * 255}, expected, 2.01, ("pixel %d, %d"):format(x, y))
end

-- The pictures show something, and no more than `allowed` pixels differ.
function check.same_pictures(actual, expected, allowed)
    local different, lit = 0, 0
    for y = 0, expected:getHeight() - 1 do
        for x = 0, expected:getWidth() - 1 do
            local r1, g1, b1 = actual:getPixel(x, y)
            local r2, g2, b2 = expected:getPixel(x, y)
            local distance = math.max(math.abs(r1 - r2), math.abs(g1 - g2), math.abs(b1 - b2))
            different = different + (distance > 2.01 / 255 and 1 or 0)
            lit = lit + (r2 + g2 + b2 > 0 and 1 or 0)
        end
    end
    assert(lit > 50, "the picture is empty")
    assert(different <= (allowed or 0), different .. " pixels differ")
end

check.GRASS, check.SAND, check.GREY = {40, 160, 60}, {200, 170, 90}, {128, 128, 128}
check.SQUARE = {{8, 8, 56, 8, 56, 56, 8, 56}}

return check
