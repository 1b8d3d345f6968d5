function love.conf(t)
    t.identity = "tests"
    t.window.width, t.window.height, t.window.vsync = 64, 64, 0
    t.gammacorrect = os.getenv("TEST_GAMMA") ~= nil
    t.modules.audio, t.modules.joystick = false, false
end

function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
end
