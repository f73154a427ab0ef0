@tool
class_name SurefootMaterial
extends Resource
## How a surface treats a [SurefootBody3D].
##
## Give it to a body, a collision shape, a CSG root or a grid map as the metadata [code]surefoot_material[/code].

## Multiplies acceleration and braking on this ground, if they are finite. Ice has little.
@export_range(0, 2, 0.01, "or_greater") var traction: float = 1.0:
	set(value):
		traction = value
		emit_changed()
## Multiplies the speed of walking on this ground.
@export_range(0, 2, 0.01, "or_greater") var speed_scale: float = 1.0:
	set(value):
		speed_scale = value
		emit_changed()
## It holds a character that comes down on it, and is otherwise not there.
@export var one_way: bool = false:
	set(value):
		one_way = value
		emit_changed()
## If false, it is too steep at any angle.
@export var walkable: bool = true:
	set(value):
		walkable = value
		emit_changed()
