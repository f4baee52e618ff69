#include "tools/import/gltf/draco_call.h"

#include "tools/import/gltf/components.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <cstring>
#include <exception>
#include <new>

namespace {

template <typename Call> draco_status with_stream(const uint8_t *bytes, size_t size, Call call) {
    try {
        draco::DecoderBuffer stream;
        stream.Init(reinterpret_cast<const char *>(bytes), size);
        return call(stream);
    } catch (const std::bad_alloc &) {
        return DRACO_OUT_OF_MEMORY;
    } catch (const std::exception &) {
        return DRACO_DAMAGED;
    }
}

/* The counts open the connectivity, in an order and a coding that depend on the method and the
 * version. See the Draco bitstream specification. */
bool read_connectivity_counts(draco::DecoderBuffer &stream, uint8_t method, draco_counts &counts) {
    const uint16_t version = stream.bitstream_version();
    const bool is_sequential = method == draco::MESH_SEQUENTIAL_ENCODING;
    const bool has_varints = version >= DRACO_BITSTREAM_VERSION(2, (is_sequential ? 2 : 0));
    auto read = [&](uint32_t &count) {
        return has_varints ? draco::DecodeVarint(&count, &stream) : stream.Decode(&count);
    };
    if (is_sequential)
        return read(counts.triangles) && read(counts.vertices);
    uint8_t traversal = 0;
    uint32_t split_vertices = 0;
    return stream.Decode(&traversal) &&
           (version >= DRACO_BITSTREAM_VERSION(2, 2) || read(split_vertices)) &&
           read(counts.vertices) && read(counts.triangles);
}

uint32_t component_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return GLTF_BYTE;
    case draco::DT_UINT8:
        return GLTF_UNSIGNED_BYTE;
    case draco::DT_INT16:
        return GLTF_SHORT;
    case draco::DT_UINT16:
        return GLTF_UNSIGNED_SHORT;
    case draco::DT_INT32:
        return GLTF_INT;
    case draco::DT_UINT32:
        return GLTF_UNSIGNED_INT;
    case draco::DT_FLOAT32:
        return GLTF_FLOAT;
    default:
        return 0;
    }
}

const draco::Mesh &mesh_of(const void *mesh) {
    return *static_cast<const draco::Mesh *>(mesh);
}

uint32_t element_bytes(const draco::PointAttribute &attribute) {
    return static_cast<uint32_t>(draco::DataTypeLength(attribute.data_type())) *
           attribute.num_components();
}

} // namespace

draco_status draco_read_counts(const uint8_t *bytes, size_t size_bytes, draco_counts *counts) {
    return with_stream(bytes, size_bytes, [&](draco::DecoderBuffer &stream) {
        draco::DracoHeader header{};
        if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok() ||
            header.encoder_type != draco::TRIANGULAR_MESH)
            return DRACO_DAMAGED;
        stream.set_bitstream_version(static_cast<uint16_t>(
            DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor)));
        if (stream.bitstream_version() > draco::kDracoMeshBitstreamVersion)
            return DRACO_TOO_NEW;
        draco::GeometryMetadata metadata;
        if (stream.bitstream_version() >= DRACO_BITSTREAM_VERSION(1, 3) &&
            (header.flags & METADATA_FLAG_MASK) &&
            !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata))
            return DRACO_DAMAGED;
        return read_connectivity_counts(stream, header.encoder_method, *counts) ? DRACO_DONE
                                                                                : DRACO_DAMAGED;
    });
}

draco_status draco_decode(const uint8_t *bytes, size_t size_bytes, void **mesh,
                          draco_counts *counts) {
    return with_stream(bytes, size_bytes, [&](draco::DecoderBuffer &stream) {
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&stream);
        if (!decoded.ok())
            return DRACO_DAMAGED;
        *counts = {decoded.value()->num_points(), decoded.value()->num_faces()};
        *mesh = std::move(decoded).value().release();
        return DRACO_DONE;
    });
}

void draco_release(void *mesh) {
    delete static_cast<draco::Mesh *>(mesh);
}

void draco_copy_indices(const void *mesh, double *indices) {
    for (draco::FaceIndex face(0); face < mesh_of(mesh).num_faces(); ++face)
        for (const draco::PointIndex &corner : mesh_of(mesh).face(face))
            *indices++ = corner.value();
}

bool draco_find_attribute(const void *mesh, uint32_t id, draco_attribute *attribute) {
    const draco::PointAttribute *found = mesh_of(mesh).GetAttributeByUniqueId(id);
    if (!found || !component_of(found->data_type()))
        return false;
    *attribute = {component_of(found->data_type()), static_cast<uint32_t>(found->num_components()),
                  element_bytes(*found), found->normalized()};
    return true;
}

bool draco_copy_attribute(const void *mesh, uint32_t id, uint8_t *elements) {
    const draco::PointAttribute &attribute = *mesh_of(mesh).GetAttributeByUniqueId(id);
    const uint32_t vertex_count = mesh_of(mesh).num_points();
    const size_t size_bytes = element_bytes(attribute);
    if (!attribute.buffer() ||
        (!attribute.is_mapping_identity() && attribute.indices_map_size() < vertex_count))
        return false;
    for (draco::PointIndex vertex(0); vertex < vertex_count; ++vertex, elements += size_bytes) {
        const draco::AttributeValueIndex value = attribute.mapped_index(vertex);
        if (static_cast<uint64_t>(attribute.GetBytePos(value)) + size_bytes >
            attribute.buffer()->data_size())
            return false;
        std::memcpy(elements, attribute.GetAddress(value), size_bytes);
    }
    return true;
}
