// The part of display/external-memory that needs no GPU. Mesa's software driver of Vulkan exports
// memory as a card's does. `scripts/figures card-shapes` verifies the whole route on a card.

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/errors.hpp"
#include "core/benchmarks/parts/opengl.hpp"

namespace clferry {
namespace {

TEST(ExportedMemory, GivesEachImporterADescriptorOfItsOwnForTheSameMemory) {
  constexpr Bytes wanted = Bytes{131} * 67 * 2;
  const ExportedMemory memory(OpenGl::current().card().value(), wanted);
  EXPECT_GE(memory.size(), wanted);

  const std::array descriptors{memory.newDescriptor(), memory.newDescriptor()};
  EXPECT_NE(descriptors[0], descriptors[1]);
  std::vector<ino_t> files;
  for (const int descriptor : descriptors) {
    struct stat status{};
    ASSERT_EQ(fstat(descriptor, &status), 0);
    files.push_back(status.st_ino);
    close(descriptor);
  }
  EXPECT_EQ(files[0], files[1]);
}

TEST(ExportedMemory, IsUnsupportedOnACardThatVulkanLacks) {
  EXPECT_THAT([] { ExportedMemory(Uuid{1, 2, 3}, 64); },
              testing::ThrowsMessage<Unsupported>(testing::HasSubstr("no driver for this device")));
}

}  // namespace
}  // namespace clferry
