#include "core/base/frames/phantom.hpp"

#include <cmath>
#include <numbers>
#include <vector>

namespace clferry {
namespace {

/// Intensities are in hundredths, so their sums are exact and never fall below zero.
struct Ellipse {
  int modified, original;
  double a, b, x0, y0, degrees;
  double c, z0;  ///< Its half-axis and its centre along z, in a volume.
};

constexpr std::array<Ellipse, 10> ellipses{{
    {100, 200, .69, .92, 0, 0, 0, .81, 0},
    {-80, -98, .6624, .874, 0, -.0184, 0, .78, 0},
    {-20, -2, .11, .31, .22, 0, -18, .22, 0},
    {-20, -2, .16, .41, -.22, 0, 18, .28, 0},
    {10, 1, .21, .25, 0, .35, 0, .41, -.15},
    {10, 1, .046, .046, 0, .1, 0, .05, .25},
    {10, 1, .046, .046, 0, -.1, 0, .05, .25},
    {10, 1, .046, .023, -.08, -.605, 0, .05, 0},
    {10, 1, .023, .023, 0, -.606, 0, .02, 0},
    {10, 1, .023, .046, .06, -.605, 0, .02, 0},
}};

int intensity(const Ellipse& ellipse, PhantomVariant variant) {
  return variant == PhantomVariant::modified ? ellipse.modified : ellipse.original;
}

/// Centres run from -1 to +1 inclusive. A single pixel sits in the middle.
double centre(std::size_t index, std::size_t count) {
  if (count == 1) return 0;
  const double half = static_cast<double>(count - 1) / 2;
  return (static_cast<double>(index) - half) / half;
}

struct Columns {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// The pixels of the row at height `y` whose centres the ellipse holds.
Columns chord(const Ellipse& ellipse, double y, std::size_t width) {
  const double angle = ellipse.degrees * std::numbers::pi / 180;
  const double cos = std::cos(angle);
  const double sin = std::sin(angle);
  const double aa = ellipse.a * ellipse.a;
  const double bb = ellipse.b * ellipse.b;
  const double dy = y - ellipse.y0;
  const auto holds = [&](std::size_t column) {
    const double dx = centre(column, width) - ellipse.x0;
    const double along = dx * cos + dy * sin;
    const double across = dy * cos - dx * sin;
    return along * along / aa + across * across / bb <= 1;
  };

  // Solving for x gives the ends to within rounding. The definition then settles the last pixels.
  const double squared = cos * cos / aa + sin * sin / bb;
  const double middle = ellipse.x0 - dy * sin * cos * (1 / aa - 1 / bb) / squared;
  const double reach = std::sqrt(std::max(0.0, squared - dy * dy / (aa * bb))) / squared;
  const auto last = static_cast<double>(width - 1);
  const auto column = [last](double x, double margin) {
    return static_cast<std::size_t>(std::clamp((x + 1) / 2 * last + margin, 0.0, last));
  };
  Columns columns{column(middle - reach, -1), column(middle + reach, 2) + 1};
  while (columns.first < columns.end && !holds(columns.first)) ++columns.first;
  while (columns.first < columns.end && !holds(columns.end - 1)) --columns.end;
  return columns;
}

void fillGrey(std::span<std::byte> pixels, PixelType type, double value) {
  const std::size_t step = bytesPerPixel(type);
  for (std::size_t channel = 0; channel < channelCount(type); ++channel) {
    writeChannel(type, pixels, channel, channel == 3 ? fullScale(type) : value);
  }
  for (std::size_t done = step; done < pixels.size(); done *= 2) {
    std::ranges::copy(pixels.first(std::min(done, pixels.size() - done)), &pixels[done]);
  }
}

/// The ellipses in which a slice cuts the volume's ellipsoids.
std::vector<Ellipse> cutAt(double z) {
  std::vector<Ellipse> cut;
  for (Ellipse ellipse : ellipses) {
    const double away = (z - ellipse.z0) / ellipse.c;
    if (std::abs(away) >= 1) continue;
    ellipse.a *= std::sqrt(1 - away * away);
    ellipse.b *= std::sqrt(1 - away * away);
    cut.push_back(ellipse);
  }
  return cut;
}

void drawSlice(std::span<const Ellipse> drawn, PhantomVariant variant, Shape shape,
               std::span<std::byte> bytes) {
  const std::size_t width = shape.size.width;
  const std::size_t step = bytesPerPixel(shape.pixel);
  const double white = isFloat(shape.pixel) ? 100 : intensity(ellipses.front(), variant);
  // A row is a few runs of one value each: where a run starts, and how the value changes.
  std::vector<std::pair<std::size_t, int>> edges;
  for (std::size_t y = 0; y < shape.size.height; ++y) {
    edges.assign({{width, 0}});
    for (const Ellipse& ellipse : drawn) {
      const Columns columns = chord(ellipse, -centre(y, shape.size.height), width);
      edges.emplace_back(columns.first, intensity(ellipse, variant));
      edges.emplace_back(columns.end, -intensity(ellipse, variant));
    }
    std::ranges::sort(edges);
    std::size_t x = 0;
    int sum = 0;
    for (const auto& [at, change] : edges) {
      if (at > x) {
        fillGrey(bytes.subspan((y * width + x) * step, (at - x) * step), shape.pixel,
                 sum * fullScale(shape.pixel) / white);
      }
      x = at;
      sum += change;
    }
  }
}

}  // namespace

Frame makePhantom(Shape shape, PhantomVariant variant) {
  return {shape, [&](std::span<std::byte> bytes) {
            if (!shape.size.isVolume()) return drawSlice(ellipses, variant, shape, bytes);
            for (std::size_t z = 0; z < shape.size.depth; ++z)
              drawSlice(cutAt(centre(z, shape.size.depth)), variant, shape,
                        bytes.subspan(z * shape.sliceBytes()));
          }};
}

}  // namespace clferry
