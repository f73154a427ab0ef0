class_name SurefootVolume3D
extends Area3D
## Water to swim in, or a ladder to climb.
##
## It acts on each [SurefootBody3D] whose layer is in its mask, and that has a swimming or a climbing speed.

## [member kind] or [member current] has changed.
signal volume_changed

enum Kind { WATER, LADDER }

## Make a ladder a thin box that covers the rungs.
@export var kind: Kind = Kind.WATER:
	set(value):
		kind = value
		volume_changed.emit()
## Carries a swimmer along. It is in the area's own frame.
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s") var current: Vector3 = Vector3.ZERO:
	set(value):
		current = value
		volume_changed.emit()
