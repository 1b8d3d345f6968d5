function love.conf(t)
    t.identity = "examples"
    t.window.width, t.window.height, t.window.depth = 400, 300, 24
    t.modules.audio, t.modules.joystick = false, false
end

function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
end
