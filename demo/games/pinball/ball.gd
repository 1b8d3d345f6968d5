# The ball, which says what it hits.
extends RigidBody2D

signal hit(part: String, at: Vector2, normal: Vector2)

const RADIUS = 11.0
# In one step of the physics it moves by less than half its radius, so it cannot pass through a rim.
const TOP_SPEED = 1500.0


func place(at: Vector2) -> void:
	PhysicsServer2D.body_set_state(get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM, Transform2D(0, at))
	position = at
	linear_velocity = Vector2()


# Sends it off along `normal` at `speed` or more.
func kick(normal: Vector2, speed: float) -> void:
	linear_velocity += normal * maxf(speed - linear_velocity.dot(normal), 0)


func _physics_process(_delta: float) -> void:
	var state := PhysicsServer2D.body_get_direct_state(get_rid())
	if state.get_contact_count() > 0 and state.get_contact_collider_object(0):
		hit.emit(state.get_contact_collider_object(0).name, state.get_contact_collider_position(0),
				state.get_contact_local_normal(0))
	linear_velocity = linear_velocity.limit_length(TOP_SPEED)


func _draw() -> void:
	draw_circle(Vector2(2, 17), RADIUS * 0.8, Color("#10204040"), true, -1, true)
	for disc in [[0.0, 1.05, "#1c2848"], [0.0, 0.9, "#5c7098"], [0.12, 0.72, "#b8cae6"], [0.36, 0.28, "#ffffff"]]:
		draw_circle(Vector2(-0.8, -1) * RADIUS * disc[0], RADIUS * disc[1], Color(disc[2]), true, -1, true)
