extends Node3D
## The main scene of the exported game.


func _ready() -> void:
	var crowd := MarrowCrowd.new()
	crowd.asset = load("res://ranger.marrow.json")
	crowd.initial_count = 100
	crowd.initial_clip = "walk"
	add_child(crowd)
	crowd.advance(0.1)
	print("drawn: %d" % crowd.get_statistics().drawn)
	print("material: %s" % load("res://painted.marrow.json").materials[0].resource_name)
	print("texture: %d" % load("res://plain.marrow").materials[0].albedo_texture.get_width())
	print("baker: %s" % ClassDB.class_exists(&"MarrowBaker"))
	get_tree().quit()
