@tool
extends RefCounted
## Finds and decodes an asset's images. Each function takes maps as
## [method MarrowAsset._describe_materials] gives them, and returns null if an image is missing.

## The files in which it has looked for an image, whether or not they exist.
var tried := PackedStringArray()

var _asset: MarrowAsset
var _label: String
var _folders: PackedStringArray
var _extracted: Dictionary
var _loaded: Dictionary[int, Texture2D] = {}


## Images that are not embedded are looked for from [param folders], and in [param extracted].
func _init(
	asset: MarrowAsset, label: String, folders: PackedStringArray, extracted: Dictionary
) -> void:
	_asset = asset
	_label = label
	_folders = folders
	_extracted = extracted


func plain(map: Dictionary) -> Texture2D:
	if map.texture not in _loaded:
		_loaded[map.texture] = _load(_asset._describe_texture(map.texture))
	return _loaded[map.texture]


## Godot takes alpha only from the base colour's image. [param color_map] may be empty.
func with_opacity(color_map: Dictionary, opacity_map: Dictionary) -> Texture2D:
	var opacity: Image = _read_pixels(opacity_map)
	var is_in_alpha: bool = opacity and opacity.detect_alpha() != Image.ALPHA_NONE
	if not opacity or (is_in_alpha and color_map.get("texture") == opacity_map.texture):
		return plain(color_map) if color_map else null
	var color: Image = _read_pixels(color_map) if color_map else null
	if not color:
		color = opacity.duplicate()
		color.fill(Color.WHITE)
	opacity.resize(color.get_width(), color.get_height())
	var pixels: PackedByteArray = color.get_data()
	var alphas: PackedByteArray = opacity.get_data()
	for at: int in range(0, pixels.size(), 4):
		pixels[at + 3] = alphas[at + 3 if is_in_alpha else at]
	color.set_data(color.get_width(), color.get_height(), false, Image.FORMAT_RGBA8, pixels)
	return _wrap(color)


func normals(map: Dictionary) -> Texture2D:
	if not map.is_height:
		return plain(map)
	var image: Image = _read_pixels(map)
	if image:
		image.bump_map_to_normal_map()
	return _wrap(image)


## The whole roughness, in red.
func from_glossiness(map: Dictionary, roughness: float) -> Texture2D:
	var image: Image = _read_pixels(map)
	if image:
		var pixels: PackedByteArray = image.get_data()
		var channel: int = 3 if map.is_in_alpha else 1
		for at: int in range(0, pixels.size(), 4):
			pixels[at] = roundi(255 - (1 - roughness) * pixels[at + channel])
		image.set_data(image.get_width(), image.get_height(), false, Image.FORMAT_RGBA8, pixels)
		image.convert(Image.FORMAT_R8)
	return _wrap(image)


func _read_pixels(map: Dictionary) -> Image:
	var texture: Texture2D = plain(map)
	var image: Image = texture.get_image() if texture else null
	if image:
		image = image.duplicate()
		image.decompress()
		image.clear_mipmaps()
		image.convert(Image.FORMAT_RGBA8)
	return image


static func _wrap(image: Image) -> Texture2D:
	if not image:
		return null
	if not image.is_compressed():
		image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


func _load(source: Dictionary) -> Texture2D:
	var path: String = source.path
	var bytes: PackedByteArray = source.image
	for extracted_path: String in _extracted:
		if not bytes and extracted_path.get_file() == path.get_file():
			bytes = _extracted[extracted_path]
	for candidate: String in [] if bytes else _list_candidates(path):
		tried.append(candidate)
		# One that Godot has imported keeps its settings, and is shared.
		if ResourceLoader.exists(candidate, "Texture2D"):
			return load(candidate)
		if FileAccess.file_exists(candidate):
			bytes = FileAccess.get_file_as_bytes(candidate)
			break
	var image: Image = _decode(bytes, path) if bytes else null
	if not image:
		var problem: String = "was not found; put it beside the model or the baked file"
		if bytes:
			problem = "is damaged, or of a kind that Godot cannot read"
		push_warning('marrow: %s: the image "%s" %s' % [_label, path, problem])
	return _wrap(image)


func _list_candidates(path: String) -> Array[String]:
	var candidates: Array[String] = []
	for folder: String in _folders:
		for relative: String in [path, path.get_file(), "textures/" + path.get_file()]:
			candidates.append(folder.path_join(relative).simplify_path())
	return candidates


static func _decode(bytes: PackedByteArray, path: String) -> Image:
	const SIGNATURES: Dictionary[String, String] = {
		"89504e47": "png", "ffd8": "jpg", "52494646": "webp", "424d": "bmp", "ab4b5458": "ktx",
		"44445320": "dds"
	}
	# TGA has no signature.
	var kind: String = "tga" if path.get_extension().to_lower() == "tga" else ""
	for signature: String in SIGNATURES:
		if bytes.slice(0, 4).hex_encode().begins_with(signature):
			kind = SIGNATURES[signature]
	var image := Image.new()
	return image if kind and image.call("load_%s_from_buffer" % kind, bytes) == OK else null
