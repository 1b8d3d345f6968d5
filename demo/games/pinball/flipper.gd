# A flipper. The body turns about its pivot, and the shape follows it.
extends AnimatableBody2D

const SWING = deg_to_rad(52)
const UP_SPEED = 15.0  # radians a second
const DOWN_SPEED = 9.0

var fixtures: Object

var _action: String
var _raised: float
var _angle := 0.0


func _init(side: String) -> void:
	_action = side
	_raised = -SWING if side == "left" else SWING


func _physics_process(delta: float) -> void:
	if Input.is_action_pressed(_action):
		_angle = move_toward(_angle, _raised, UP_SPEED * delta)
	else:
		_angle = move_toward(_angle, 0, DOWN_SPEED * delta)
	rotation = _angle


func _process(_delta: float) -> void:
	fixtures.follow_body()
