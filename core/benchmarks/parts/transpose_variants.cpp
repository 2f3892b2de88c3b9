#include "core/benchmarks/parts/transpose_variants.hpp"

#include <bit>
#include <map>

#include <fmt/format.h>

#include "core/benchmarks/parts/kernel_route.hpp"
#include "core/benchmarks/parts/tuned_variants.hpp"

namespace clferry {
namespace {

KernelVariant cpuTranspose(Shape shape, Extent tile) {
  return {fmt::format("CPU form, {}×{} tiles", tile[0], tile[1]), &kernels::transpose_cpu,
          fmt::format("-DTILE_WIDTH={} -DTILE_HEIGHT={}", tile[0], tile[1]), Extent{1, 1},
          groupsOver(shape.size, tile)};
}

struct GpuTransposePlan {
  std::size_t group;
  std::size_t reads;  ///< Of 16 bytes, by each work-item.
  bool tall = false;  ///< Which way a tile lies when it cannot be square.
};

KernelVariant gpuTranspose(Shape shape, const DeviceInfo& device, GpuTransposePlan plan) {
  const std::size_t group = groupWithin(plan.group, device);
  const std::size_t pixel = bytesPerPixel(shape.pixel);
  const std::size_t vector = 16 / pixel;
  const std::size_t sector = 32 / pixel;
  const bool ragged = shape.rowBytes() % 16 != 0 || shape.transposed().rowBytes() % 16 != 0;
  std::size_t width = 128;
  std::size_t height = 128;
  // The size of `tile` in the kernel.
  const auto rows = [&] { return height + (ragged ? sector : 0); };
  const auto vectors = [&] { return rows() * (width / vector + (ragged && vector > 1 ? 1 : 0)); };
  const std::size_t stagger = ragged && pixel == 1 ? 4 : 0;
  const auto tileBytes = [&] { return 16 * (vectors() + rows() / vector) + stagger * rows(); };
  // The kernel keeps up to eight reads an item in registers, and is slow with more.
  const auto tooLarge = [&] {
    return width * height > plan.reads * group * vector || vectors() > 8 * group ||
           tileBytes() > device.localMemory;
  };
  while (tooLarge() && std::max(width, height) > sector) {
    (height > width || (height == width && !plan.tall) ? height : width) /= 2;
  }
  const Extent tiles = groupsOver(shape.size, {width, height});
  return {fmt::format("GPU form, {}×{} {}tiles", width, height, ragged ? "skewed " : ""),
          &kernels::transpose_gpu,
          fmt::format("-DGROUP_SIZE={} -DTILE_WIDTH={} -DTILE_HEIGHT={} -DRAGGED={:d}", group,
                      width, height, ragged),
          {group, 1},
          {tiles[1], tiles[0]},
          tileBytes()};
}

/// `shape` is that of the planes.
std::vector<KernelVariant> vectorTransposes(Shape shape, const DeviceInfo& device) {
  if (device.type == DeviceType::cpu) {
    // A large tile, of up to 64 KiB, makes long runs in memory, which suits AMD's processors. A low
    // or small one stays in the first-level cache, which suits Intel's.
    const std::size_t pixel = bytesPerPixel(shape.pixel);
    const std::size_t side = pixel == 1 ? 256 : (pixel <= 4 ? 128 : 64);
    std::vector variants{cpuTranspose(shape, {side, side}), cpuTranspose(shape, {side, side / 4}),
                         cpuTranspose(shape, {side / 2, side / 2}),
                         cpuTranspose(shape, {side / 4, side / 4})};
    // A volume's planes are small, so a tall tile writes whole rows.
    if (shape.size.isVolume())
      variants.insert(variants.begin() + 1, cpuTranspose(shape, {side, 4 * side}));
    return variants;
  }
  // Four reads an item keep the memory busy; a small frame needs smaller tiles to fill the device.
  constexpr std::array<GpuTransposePlan, 9> plans{{{256, 4},
                                                   {256, 8},
                                                   {256, 2},
                                                   {256, 2, true},
                                                   {128, 4},
                                                   {128, 2},
                                                   {512, 2},
                                                   {512, 4},
                                                   {64, 4}}};
  std::vector<KernelVariant> variants;
  for (const GpuTransposePlan plan : plans)
    addDistinct(variants, gpuTranspose(shape, device, plan));
  return variants;
}

/// What kernels/planes.h calls planes. A swap of y and z moves their rows, and turns nothing.
Size planesOf(Size size, Axes axes) { return axes == Axes::xy ? size : size.transposed(Axes::yz); }

std::vector<KernelVariant> overPlanes(std::vector<KernelVariant> variants, Size size, Axes axes) {
  for (KernelVariant& variant : variants) {
    variant.planes = planesOf(size, axes);
    if (variant.planes->isVolume()) variant.options += fmt::format(" -DSWAP_{}", name(axes));
  }
  return variants;
}

/// `piece` is the bytes that a work-item moves.
KernelVariant rowSwap(Shape shape, Bytes piece, std::size_t items) {
  static const std::map<Bytes, std::string_view> types{{1, "uchar"}, {2, "ushort"}, {3, "Rgb"},
                                                       {4, "uint"},  {8, "ulong"},  {16, "uint4"}};
  const std::size_t pieces = shape.rowBytes() / piece;
  const std::size_t across = std::min(items, std::bit_ceil(pieces));
  const Extent group{across, items / across};
  return {fmt::format("{} bytes an item", piece),
          &kernels::swap_rows,
          fmt::format("-DPIECE={}", types.at(piece)),
          group,
          {divideUp(pieces, group[0]), divideUp(shape.size.depth, group[1])},
          0,
          planesOf(shape.size, Axes::yz)};
}

KernelVariant cpuRowSwap(Shape shape, Extent block) {
  const auto [width, height, depth] = shape.size;
  return {fmt::format("CPU form, {} rows of {} slices", block[1], block[0]),
          &kernels::swap_rows_cpu,
          fmt::format("-DSLICES={} -DROWS={} -DALL_ROWS={}", block[0], block[1], height),
          {1, 1},
          groupsOver({depth, height}, block),
          0,
          Size{width, depth}};
}

std::vector<KernelVariant> tunedRowSwaps(Shape shape, const DeviceInfo& device) {
  if (device.type == DeviceType::cpu)
    return {cpuRowSwap(shape, {64, 4}), cpuRowSwap(shape, {32, 16}), cpuRowSwap(shape, {256, 1})};
  const Bytes piece = Bytes{1} << std::countr_zero(shape.rowBytes() | 16);
  std::vector<KernelVariant> variants;
  for (const std::size_t items : {256U, 128U, 512U})
    addDistinct(variants, rowSwap(shape, piece, groupWithin(items, device)));
  return variants;
}

}  // namespace

std::vector<KernelVariant> plainTransposeVariants(Shape shape, Axes axes) {
  if (axes != Axes::yz)
    return overPlanes(pixelPerItem(kernels::transpose_naive, planesOf(shape.size, axes)),
                      shape.size, axes);
  std::vector<KernelVariant> variants;
  for (std::size_t items = 256; items > 0; items /= 2)
    variants.push_back(rowSwap(shape, bytesPerPixel(shape.pixel), items));
  return variants;
}

std::vector<KernelVariant> tiledTransposeVariants(Shape shape, Axes axes) {
  if (axes == Axes::yz)
    throw Unsupported("a swap of y and z keeps every row whole, so it has no use for tiles");
  std::vector<KernelVariant> variants;
  for (std::size_t tile = 32; tile > 0; tile /= 2) {
    const Extent group{tile, divideUp(tile, 4)};
    variants.push_back({fmt::format("{0}×{0} local tile", tile), &kernels::transpose_tiled,
                        fmt::format("-DTILE={} -DROWS={}", tile, group[1]), group,
                        groupsOver(planesOf(shape.size, axes), {tile, tile}),
                        tile * (tile + 1) * bytesPerPixel(shape.pixel)});
  }
  return overPlanes(variants, shape.size, axes);
}

std::vector<KernelVariant> tunedTransposeVariants(Shape shape, const DeviceInfo& device,
                                                  Axes axes) {
  if (axes == Axes::yz) return tunedRowSwaps(shape, device);
  if (isPacked(shape.pixel)) {
    const std::vector tiled = tiledTransposeVariants(shape, axes);
    return {tiled.begin(), tiled.begin() + 2};
  }
  return overPlanes(vectorTransposes({planesOf(shape.size, axes), shape.pixel}, device), shape.size,
                    axes);
}

}  // namespace clferry
