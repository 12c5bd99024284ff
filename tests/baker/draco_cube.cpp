/* Writes a unit cube, compressed with Draco, to standard output. Its positions have the id 0. */
#include <cstdio>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

int main()
{
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(12);
    int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (int side = 0; side < 6; side++) {
        int axis = side / 2, far = side % 2;
        float corners[4][3];
        for (int i = 0; i < 4; i++) {
            corners[i][axis] = far;
            corners[i][(axis + 2 - far) % 3] = i == 1 || i == 2;
            corners[i][(axis + 1 + far) % 3] = i >= 2;
        }
        for (int half = 0; half < 2; half++)
            builder.SetAttributeValuesForFace(positions, draco::FaceIndex(2 * side + half),
                                              corners[0], corners[1 + half], corners[2 + half]);
    }

    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 11);
    draco::EncoderBuffer out;
    return !encoder.EncodeMeshToBuffer(*builder.Finalize(), &out).ok() ||
           std::fwrite(out.data(), out.size(), 1, stdout) != 1;
}
