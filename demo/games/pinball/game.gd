# The rules: break the land under every tree to reach the next level, with three balls.
extends Node2D

const Ball = preload("ball.gd")
const Table = preload("table.gd")

const KEYS = {
	left = [KEY_LEFT, KEY_A], right = [KEY_RIGHT, KEY_D], launch = [KEY_SPACE, KEY_DOWN], design = [KEY_TAB],
	restart = [KEY_R], quit = [KEY_ESCAPE],
}
const BALLS = 3
const LAUNCH_SPEEDS = [920.0, 1130.0]
const PULL_SECONDS = 0.8
const SAVE_SECONDS = 6.0  # a ball that drains this soon is given back, once
const TRAIL_SECONDS = 0.25
const INVITATION = "Sink the islands' trees!\nHold Space and let go"
const FAREWELL = "Game over\nPress R to play again"

var score := 0
var balls := BALLS
var level := 1  # multiplies all points
var pull := 0.0
var is_on_plunger := true

var _best := 0
var _save_left := SAVE_SECONDS

@onready var table: Table = $Table
@onready var ball: Ball = $Ball
@onready var scene := table.scene


func _ready() -> void:
	for action: String in KEYS:
		InputMap.add_action(action)
		for key: Key in KEYS[action]:
			var event := InputEventKey.new()
			event.physical_keycode = key
			InputMap.action_add_event(action, event)
	ball.hit.connect(_on_hit)
	table.loaded.connect(_on_loaded)
	_on_loaded()


func _on_loaded() -> void:
	table.build()
	_serve()


func _start_level() -> void:
	_save_left = SAVE_SECONDS
	table.grow_land()
	_serve()


func _serve() -> void:
	is_on_plunger = true
	pull = 0
	scene.set_path(scene.find("trail"), [])


func _input(event: InputEvent) -> void:
	if event.is_action_pressed("quit"):
		get_tree().quit()
	elif event.is_action_pressed("design"):
		table.next_design()
	elif event.is_action_pressed("restart"):
		score = 0
		balls = BALLS
		level = 1
		_start_level()


func _physics_process(delta: float) -> void:
	if is_on_plunger:
		_work_plunger(delta)
	elif table.plunger.has_point(ball.position) and ball.linear_velocity.y > 0:
		_serve()
	elif table.drain.has_point(ball.position):
		_lose_ball()
	elif table.trees.is_empty():
		_finish_level()
	else:
		_save_left -= delta


func _work_plunger(delta: float) -> void:
	ball.place(_spring_top() + Vector2.UP * Ball.RADIUS)
	if balls > 0 and Input.is_action_pressed("launch"):
		pull = minf(pull + delta / PULL_SECONDS, 1)
	elif pull > 0:
		ball.kick(Vector2.UP, lerpf(LAUNCH_SPEEDS[0], LAUNCH_SPEEDS[1], pull))
		is_on_plunger = false
		pull = 0


func _spring_top() -> Vector2:
	return table.plunger.position + table.plunger.size * Vector2(0.5, 0.15 + 0.5 * pull)


func _lose_ball() -> void:
	if _save_left > 0:
		_pop_up("Ball saved", ball.position + Vector2.UP * 60, 28)
		_save_left = 0
	else:
		balls -= 1
		_save_left = SAVE_SECONDS
	_serve()


func _finish_level() -> void:
	_award(5000, get_viewport_rect().get_center(), 64)
	level += 1
	table.next_design()
	_start_level()


func _on_hit(part: String, at: Vector2, normal: Vector2) -> void:
	if part == "land":
		ball.kick(normal, 260)
		_award(50, at - normal * 24)
		_burst(at, Color("#8a5632"))
		for tree: Vector2 in table.break_land(at):
			_award(1000, tree + Vector2.UP * 40, 36)
			_burst(tree + Vector2.UP * 30, Color("#ffffff"))
	elif part == "bumpers" or part == "slingshots" and normal.y < -0.2:
		if ball.linear_velocity.dot(normal) < 500:  # and not again while it leaves
			ball.kick(normal, 620)
			_award(100 if part == "bumpers" else 10, at)
			_burst(at, Color("#ffe060"))


func _award(points: int, at: Vector2, size := 20) -> void:
	score += points * level
	_best = maxi(_best, score)
	_pop_up(str(points * level), at, size)


# ---- What is shown ----


func _process(_delta: float) -> void:
	var spring := scene.find("spring")
	var foot := Vector2(_spring_top().x, table.plunger.end.y)
	scene.set_path(spring, [foot, _spring_top()])
	scene.set_value(spring, "reference_length", foot.distance_to(_spring_top()) / 5)

	var trail := scene.find("trail")
	if not is_on_plunger:
		scene.beam_add_points(trail, [{time = scene.time, position = ball.position}])
		scene.beam_expire_points(trail, scene.time - TRAIL_SECONDS)

	ball.visible = balls > 0
	$Hud/Score.text = str(score)
	$Hud/Status.text = "Balls %d\nLevel %d\nTrees %d\nBest %d" % [balls, level, table.trees.size(), _best]
	$Hud/Message.visible = is_on_plunger
	$Hud/Message.text = INVITATION if balls > 0 else FAREWELL


func _pop_up(text: String, at: Vector2, size: int) -> void:
	var label := Label.new()
	label.text = text
	label.add_theme_font_size_override("font_size", size)
	$Hud.add_child(label)
	label.position = at - label.get_minimum_size() / 2
	var tween := label.create_tween()
	tween.tween_property(label, "position:y", label.position.y - 30, size / 40.0)
	tween.tween_property(label, "modulate:a", 0, 0.15)
	tween.tween_callback(label.queue_free)


func _burst(at: Vector2, color: Color) -> void:
	var burst: CPUParticles2D = $Burst.duplicate()
	burst.position = at
	burst.color = color
	burst.emitting = true
	burst.finished.connect(burst.queue_free)
	add_child(burst)
