# Plays demo/games/pinball with key events, in fixed steps, and draws only the frames that it looks at.
# The oracle for broken land is the drawing's rings less a disc for each hit.
extends SceneTree

const LONGEST_WAIT = 600 * 60  # moments
const CRATER_RADIUS = 30.0

var game: Node2D
var scene: TsuzuraScene
var ball: RigidBody2D
var land: int
var rings: Array[PackedVector2Array]  # of the land, as it is drawn in the SVG
var craters: Array[Vector2] = []
var hits := {}  # counts, by part
var shots := {}  # the flippers that have sent the ball up the table

var _keys := {}
var _moments_held := {KEY_LEFT: 0, KEY_RIGHT: 0}
var _random := RandomNumberGenerator.new()
var _track: Array[Vector2] = []  # the ball's place after each step of this moment
var _blades := {}  # each flipper's outline, by its body
var _last_hit := ""


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	_random.seed = 1
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await scene_changed
	game = current_scene
	scene = game.scene
	ball = game.ball
	land = scene.find("land")
	rings = scene.get_polygons(land)
	ball.hit.connect(_note_hit)
	if OS.get_cmdline_user_args():
		await photograph(OS.get_cmdline_user_args()[0])
	else:
		for flipper: Node2D in [game.table.get_node("left flipper"), game.table.get_node("right flipper")]:
			_blades[flipper] = scene.get_polygons(scene.find(flipper.name))[0] * flipper.transform
		physics_frame.connect(_watch_step)
		var seen := [flippers_move, the_ball_waits_and_launches, land_breaks, designs_switch]
		var unseen := [a_level_ends, both_flippers_shoot_and_all_parts_are_hit, the_game_ends_and_restarts,
				the_table_follows_its_drawing]
		for check in unseen if DisplayServer.get_name() == "headless" else seen:
			print(check.get_method())
			await check.call()
	print("played through")
	quit()


func expect(holds: bool, what: String) -> void:
	if not holds:
		print("FAILED: ", what)
		quit(1)


# ---- The player ----


func hold(key: Key, is_down: bool) -> void:
	if _keys.get(key, false) != is_down:
		_keys[key] = is_down
		var event := InputEventKey.new()
		event.physical_keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		Input.flush_buffered_events()


# The player acts 60 times in a second of the physics, whatever the frame rate.
func wait(moments: int) -> void:
	for _moment in moments:
		for _step in Engine.physics_ticks_per_second / 60:
			await physics_frame
		_check_track()


func tap(key: Key) -> void:
	hold(key, true)
	await wait(2)
	hold(key, false)
	await wait(2)


# Launches each ball with some strength, and flips a little early or late.
func play_until(is_done: Callable, flips := true) -> void:
	for _moment in LONGEST_WAIT:
		if is_done.call():
			for key: Key in _keys:
				hold(key, false)
			return
		hold(KEY_SPACE, game.is_on_plunger and _random.randf() > 0.03)
		hold(KEY_R, flips and game.balls == 0)
		var ahead := ball.position + 0.04 * ball.linear_velocity
		for key: Key in _moments_held:
			_moments_held[key] -= 1
			var reach := Rect2(520 if key == KEY_LEFT else 620, _random.randf_range(675, 720), 100, 60)
			if flips and _moments_held[key] < -8 and reach.has_point(ahead):
				_moments_held[key] = 12
			hold(key, _moments_held[key] > 0)
		await wait(1)
	expect(false, "the game does not get on; the ball is at %s" % ball.position)


func capture() -> Image:
	await process_frame
	await create_timer(0).timeout  # which comes after the nodes' _process
	RenderingServer.force_draw()
	return root.get_texture().get_image()


func photograph(path: String) -> void:
	await play_until(func(): return craters.size() >= 9 and ball.position.y > 480)
	await play_until(func(): return ball.position.y < 470 and ball.linear_velocity.y < -600)
	var picture := await capture()
	picture.resize(880, 550, Image.INTERPOLATE_LANCZOS)
	expect(picture.save_png(path) == OK, "the picture is saved")


# ---- What must hold in every step ----


func _note_hit(part: String, at: Vector2, _normal: Vector2) -> void:
	hits[part] = hits.get(part, 0) + 1
	_last_hit = part
	if part == "land":
		craters.append(at)


func _watch_step() -> void:
	var at := ball.position
	if game.is_on_plunger:
		return
	expect(ball.linear_velocity.length() / Engine.physics_ticks_per_second < 9, "no step is long enough to skip land")
	expect(Rect2(370, 55, 552, 700).has_point(at) or at.y >= 755, "the ball is on the table at %s" % at)
	for flipper: Node2D in _blades:
		expect(not Geometry2D.is_point_in_polygon(flipper.to_local(at), _blades[flipper]), "the ball is in a flipper")
	if _last_hit.ends_with("flipper") and ball.linear_velocity.y < -900 and at.y < 600:
		shots[_last_hit] = true
	_track.append(at)


func _check_track() -> void:
	for part in ["walls", "land", "bumpers", "slingshots"] if _track and not game.is_on_plunger else []:
		var inside: Array = scene.shape_test_points(scene.find(part), scene.TSZ_SHAPE_COLLIDER, _track)
		expect(not inside.any(func(each): return each), "the ball is in the %s near %s" % [part, _track[0]])
	_track.clear()


# ---- The checks ----


func is_water(color: Color) -> bool:
	return color.b > color.r + 0.15 and color.b > color.g - 0.1


func area() -> float:
	return scene.shape_get_area(land, scene.TSZ_SHAPE_COLLIDER)


func flippers_move() -> void:
	var tips := {KEY_LEFT: Vector2i(585, 658), KEY_RIGHT: Vector2i(655, 658)}
	for key: Key in tips:
		hold(key, true)
		await wait(15)
		var picture := await capture()
		for other: Key in tips:
			expect(is_water(picture.get_pixelv(tips[other])) == (other != key), "only the held flipper is drawn raised")
		hold(key, false)


func the_ball_waits_and_launches() -> void:
	var start := ball.position
	await wait(30)
	expect(ball.position.distance_to(start) < 1 and start.distance_to(Vector2(905, 655)) < 15, "the ball waits")
	hold(KEY_SPACE, true)
	await wait(60)
	expect(ball.position.y > start.y + 20, "the plunger is pulled")
	hold(KEY_SPACE, false)
	await wait(60)
	expect(ball.position.x < 870 and ball.position.y < 290, "the ball leaves its lane")


func is_land(point: Vector2, holes: Array) -> bool:
	return (rings.any(func(ring): return Geometry2D.is_point_in_polygon(point, ring))
			and holes.all(func(hole): return hole.distance_to(point) > CRATER_RADIUS))


func rim_above(point: Vector2, holes: Array) -> Vector2:
	while point.y > 222 and not is_land(point, holes):
		point.y -= 0.25
	return point


func first_land_between(from: Vector2, to: Vector2) -> Vector2:
	var ray := PhysicsRayQueryParameters2D.create(from, to, 1, [ball.get_rid()])
	return game.get_world_2d().direct_space_state.intersect_ray(ray).get("position", to)


func land_breaks() -> void:
	var whole := area()
	var before := await capture()
	await play_until(func(): return craters.size() >= 10)
	paused = true
	for node in game.get_children():
		node.visible = node == game.table
	scene.set_value(scene.find("trail"), "visible", false)
	var after := await capture()

	var lost := 0.0
	var flooded := 0
	for x in range(425, 820, 4):
		for y in range(220, 470, 4):
			var point := Vector2(x, y)
			if is_land(point, []) and not is_land(point, craters):
				lost += 16
				flooded += int(not is_water(before.get_pixel(x, y)) and is_water(after.get_pixel(x, y)))
	prints("area", whole, "lost", whole - area(), "expected", lost, "flooded", 16 * flooded)
	expect(lost > 5000 and absf(whole - area() - lost) < 0.03 * lost, "the area falls by that of the craters")
	# Cliffs and foam take the rest.
	expect(16 * flooded > 0.3 * lost, "water shows in the craters")

	var moved := 0
	for x in range(445, 800, 15):
		var foot := Vector2(x, 490)
		var rim := rim_above(foot, craters)
		expect(first_land_between(foot, Vector2(x, 222)).distance_to(rim) < 2.5, "a ray stops at %s" % rim)
		moved += int(rim_above(foot, []).y > rim.y + 10)
		expect(rim.y == 222 or not is_water(after.get_pixelv(rim + Vector2.DOWN * 4)), "a cliff shows under %s" % rim)
	expect(moved >= 3, "some rays reach farther than before")


# The game is still paused, so nothing else changes.
func designs_switch() -> void:
	game.process_mode = Node.PROCESS_MODE_ALWAYS
	ball.process_mode = Node.PROCESS_MODE_PAUSABLE
	var broken := area()
	for design in ["desert", "forest", "grassland"]:
		await tap(KEY_TAB)
		await expect_design(design)
		expect(absf(area() - broken) < 0.01 * broken, "the craters stay")


func mean_of(picture: Image) -> Vector3:
	picture.generate_mipmaps()
	var bytes := picture.get_data().slice(picture.get_mipmap_offset(picture.get_mipmap_count()))
	return Vector3(bytes[0], bytes[1], bytes[2])


func expect_design(design: String) -> void:
	var picture := await capture()
	var places := {floor = Rect2i(1130, 250, 128, 256), ground = Rect2i(600, 15, 32, 16)}
	for art: String in places:
		var shown := mean_of(picture.get_region(places[art]))
		var nearest := ["grassland", "desert", "forest"].map(func(each):
			var file := Image.new()
			file.load_png_from_buffer(FileAccess.get_file_as_bytes("res://designs/%s-%s.png" % [each, art]))
			return [mean_of(file).distance_to(shown), each])
		expect(nearest.min()[1] == design, "the %s is the %s's: %s" % [art, design, nearest])


func a_level_ends() -> void:
	await play_until(func(): return game.level == 2)
	expect(game.score >= 5 * 1000 + 5000, "the trees and the level score")
	var desert := scene.find("desert", scene.TSZ_KIND_SHAPE_DESIGN)
	expect(scene.get_value(land, "design") == desert, "the next level has the next design")


func both_flippers_shoot_and_all_parts_are_hit() -> void:
	await play_until(func(): return shots.size() == 2 and hits.size() == game.table.get_child_count())
	prints("hits", hits, "score", game.score)


func the_game_ends_and_restarts() -> void:
	for left in range(game.balls - 1, -1, -1):
		await play_until(func(): return game.balls == left, false)
	var score: int = game.score
	await tap(KEY_SPACE)
	await wait(20)
	expect(game.is_on_plunger and not ball.visible and game.score == score, "there is no fourth ball")
	expect("Game over" in game.get_node("Hud/Message").text, "the game says that it is over")
	await tap(KEY_R)
	expect([game.score, game.balls, game.level, game.table.trees.size()] == [0, 3, 1, 5], "R starts a new game")
	expect(scene.get_polygons(land).size() == rings.size(), "the land has grown back")
	expect(first_land_between(Vector2(505, 490), Vector2(505, 222)).distance_to(Vector2(505, 465)) < 1, "so has its rim")
	await the_ball_waits_and_launches()


func the_table_follows_its_drawing() -> void:
	physics_frame.disconnect(_watch_step)
	var text := FileAccess.get_file_as_string("res://table.svg")
	FileAccess.open("res://edited.svg", FileAccess.WRITE).store_string(text.replace('cy="435" rx="42"', 'cy="415" rx="42"'))
	DirAccess.rename_absolute("res://edited.svg", "res://table.svg")  # over the link, and not over the project's own file
	await game.table.loaded
	await wait(2)
	expect(first_land_between(Vector2(505, 490), Vector2(505, 222)).distance_to(Vector2(505, 445)) < 1, "the island moves")
