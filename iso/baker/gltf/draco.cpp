/* KHR_draco_mesh_compression. */
#include <draco/compression/decode.h>

#include "draco.hpp"

static gltf_component component_of(draco::DataType type)
{
    switch (type) {
    case draco::DT_INT8:
        return GLTF_BYTE;
    case draco::DT_UINT8:
        return GLTF_UNSIGNED_BYTE;
    case draco::DT_INT16:
        return GLTF_SHORT;
    case draco::DT_UINT16:
        return GLTF_UNSIGNED_SHORT;
    case draco::DT_UINT32:
        return GLTF_UNSIGNED_INT;
    case draco::DT_FLOAT32:
        return GLTF_FLOAT;
    default:
        worker_fail("its Draco data has a type that glTF does not");
    }
}

draco_primitive decode_draco(gltf_document *document, const tinygltf::Value &extension)
{
    gltf_bytes packed = gltf_view(document, integer(member(extension, "bufferView"), -1));
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(packed.data), packed.size);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        worker_fail("its Draco data is damaged: %s", decoded.status().error_msg());
    const draco::Mesh &mesh = *decoded.value();

    draco_primitive result;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (draco::PointIndex point : mesh.face(face))
            result.indices.push_back(point.value());
    }

    const tinygltf::Value &ids = member(extension, "attributes");
    for (const std::string &name : ids.Keys()) {
        const draco::PointAttribute *attribute =
            mesh.GetAttributeByUniqueId(integer(ids.Get(name), -1));
        if (!attribute)
            worker_fail("its Draco data lacks the attribute %s", name.c_str());

        size_t stride = attribute->byte_stride();
        std::vector<uint8_t> &values = result.values[name];
        values.resize(mesh.num_points() * stride);
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
            attribute->GetMappedValue(point, &values[point.value() * stride]);
        result.arrays[name] = {{values.data(), values.size()},
                               0,
                               stride,
                               mesh.num_points(),
                               static_cast<size_t>(attribute->num_components()),
                               component_of(attribute->data_type())};
    }
    return result;
}
