// Polygons and lines in, cells out. `level-shapes.ts` is the other end.
#include "ledgenav/rasterize.hpp"

#include "exchange.hpp"

namespace ledgenav::js {
namespace {

template <class Value>
void append(std::vector<std::byte>& bytes, const std::vector<Value>& values) {
  const auto more = std::as_bytes(std::span(values));
  bytes.insert(bytes.end(), more.begin(), more.end());
}

/// The input is the counts of outlines and of all points, then each outline's role, area, closedness and points. The
/// result is six numbers for each shape, then every cell's fill, then their flags, then their areas.
Address rasterizeSent(int width, int height, double snap) {
  In in;
  std::vector<Outline> outlines(in.integer());
  std::vector<Vec2> points(in.integer());
  std::span<Vec2> unread = points;
  for (Outline& outline : outlines) {
    outline.role = static_cast<OutlineRole>(in.integer());
    outline.area = static_cast<std::uint8_t>(in.integer());
    outline.closed = in.flag();
    const std::span<Vec2> own = unread.first(in.integer());
    for (Vec2& point : own) point = in.point();
    outline.points = own;
    unread = unread.subspan(own.size());
  }

  const Raster raster = rasterize(width, height, outlines, snap);
  std::vector<double> shapes;
  for (const Shape& shape : raster.shapes) {
    const double oneWay = shape.oneWay ? 1 : 0;
    for (const double value : {shape.left, shape.right, shape.underside, shape.heightLeft, shape.heightRight, oneWay}) {
      shapes.push_back(value);
    }
  }
  std::vector<std::byte> bytes;
  append(bytes, shapes);
  append(bytes, raster.fills);
  append(bytes, raster.flags);
  append(bytes, raster.areas);
  return copyBytes(bytes);
}

}  // namespace

EMSCRIPTEN_BINDINGS(rasterize) {
  bind("rasterize", [](int width, int height, double snap) { return rasterizeSent(width, height, snap); });
}

}  // namespace ledgenav::js
