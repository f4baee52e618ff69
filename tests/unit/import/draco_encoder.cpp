#include "tests/unit/import/draco_encoder.h"

#include <draco/compression/encode.h>

#include <cstring>

namespace {

void add_attribute(draco::Mesh &mesh, const draco_input &input, draco::GeometryAttribute::Type use,
                   draco::DataType type, uint8_t width, size_t offset) {
    draco::GeometryAttribute layout;
    layout.Init(use, nullptr, width, type, false, int64_t{draco::DataTypeLength(type)} * width, 0);
    const int number = mesh.AddAttribute(layout, true, input.vertex_count);
    mesh.attribute(number)->set_unique_id(10 + number);
    for (uint32_t i = 0; i < input.vertex_count; i++)
        mesh.attribute(number)->SetAttributeValue(
            draco::AttributeValueIndex(i),
            reinterpret_cast<const uint8_t *>(&input.vertices[i]) + offset);
}

} // namespace

size_t draco_encode(draco_input input, uint8_t *stream, size_t capacity_bytes) {
    using Attribute = draco::GeometryAttribute;
    draco::Mesh mesh;
    mesh.set_num_points(input.vertex_count);
    add_attribute(mesh, input, Attribute::POSITION, draco::DT_FLOAT32, 3, 0);
    add_attribute(mesh, input, Attribute::GENERIC, draco::DT_UINT8, 4,
                  offsetof(draco_vertex, joints));
    add_attribute(mesh, input, Attribute::GENERIC, draco::DT_UINT8, 4,
                  offsetof(draco_vertex, weights));
    for (size_t i = 0; i < input.triangle_count; i++) {
        const uint32_t *corners = input.indices + i * 3;
        mesh.AddFace({draco::PointIndex(corners[0]), draco::PointIndex(corners[1]),
                      draco::PointIndex(corners[2])});
    }
    if (input.has_metadata) {
        auto metadata = std::make_unique<draco::GeometryMetadata>();
        metadata->AddEntryString("maker", "a test");
        mesh.AddMetadata(std::move(metadata));
    }
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(Attribute::POSITION, 20);
    encoder.SetEncodingMethod(input.keeps_order ? draco::MESH_SEQUENTIAL_ENCODING
                                                : draco::MESH_EDGEBREAKER_ENCODING);
    draco::EncoderBuffer packed;
    if (!encoder.EncodeMeshToBuffer(mesh, &packed).ok() || packed.size() > capacity_bytes)
        return 0;
    std::memcpy(stream, packed.data(), packed.size());
    return packed.size();
}
