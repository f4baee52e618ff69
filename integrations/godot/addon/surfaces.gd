@tool
## Cuts what [method MarrowAsset._unpack_lod] gives into the arrays of Godot's surfaces.

const SLOTS: Dictionary[String, int] = {
	"positions": Mesh.ARRAY_VERTEX,
	"normals": Mesh.ARRAY_NORMAL,
	"tangents": Mesh.ARRAY_TANGENT,
	"uvs": Mesh.ARRAY_TEX_UV,
	"uv2s": Mesh.ARRAY_TEX_UV2,
	"colors": Mesh.ARRAY_COLOR,
	"bones": Mesh.ARRAY_BONES,
	"weights": Mesh.ARRAY_WEIGHTS,
}
## The numbers for each vertex, in the arrays that are flat.
const WIDTHS: Dictionary[String, int] = {"tangents": 4, "bones": 8, "weights": 8}


static func cut_vertices(vertices: Dictionary, submesh: Dictionary) -> Array:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	for key: String in SLOTS:
		if key in vertices:
			var width: int = WIDTHS.get(key, 1)
			var end: int = submesh.end_vertex * width
			arrays[SLOTS[key]] = vertices[key].slice(submesh.first_vertex * width, end)
	return arrays


static func cut_surface(vertices: Dictionary, submesh: Dictionary) -> Array:
	var arrays: Array = cut_vertices(vertices, submesh)
	arrays[Mesh.ARRAY_INDEX] = submesh.indices
	return arrays
