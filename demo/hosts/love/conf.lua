function love.conf(t)
    t.window.title = "tsuzura in LÖVE"
    t.window.width, t.window.height = tonumber(arg[3]) or 1280, tonumber(arg[4]) or 720
    t.window.resizable = true
    t.window.depth = 24 -- only terrain and other 3D scenes need it
    t.modules.audio, t.modules.joystick = false, false
end

-- LÖVE's error screen would wait for a key, and there may be nobody to press it.
function love.errorhandler(message)
    io.stderr:write(tostring(message), "\n")
    os.exit(1)
end
