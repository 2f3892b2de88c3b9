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
  EXPECT_THAT([] { ExportedMemory({{1, 2, 3}, {}}, 64); },
              testing::ThrowsMessage<Unsupported>(testing::HasSubstr("no driver for this device")));
}

auto unsupported(const char* reason) {
  return testing::ThrowsMessage<Unsupported>(testing::HasSubstr(reason));
}

TEST(ExportedMemory, IsUnsupportedOnTheSameCardUnderAnotherDriver) {
  SharedCard card = OpenGl::current().card().value();
  ++card.driver[0];
  EXPECT_THAT([&] { ExportedMemory(card, 64); }, unsupported("another driver"));
}

TEST(MemorySharing, TakesTheVulkanDeviceWithTheSameCardAndDriverIfItExports) {
  const SharedCard card{{1}, {7}};
  const VulkanOffer otherCard{{{2}, {7}}, true};
  const VulkanOffer otherDriver{{{1}, {8}}, true};
  const auto among = [&](const std::vector<VulkanOffer>& offers) {
    return [offers, card] { return chooseExporter(offers, card); };
  };
  EXPECT_EQ(among({otherCard, otherDriver, {card, true}})(), 2);
  EXPECT_THAT(among({}), unsupported("no driver for this device"));
  EXPECT_THAT(among({otherCard}), unsupported("no driver for this device"));
  EXPECT_THAT(among({otherCard, otherDriver}), unsupported("another driver"));
  EXPECT_THAT(among({otherDriver, {card, false}}), unsupported("cannot export"));
  EXPECT_THAT(among({{card, true, true}}), unsupported("only as memory that is tied"));
}

TEST(MemorySharing, NeedsOpenGlOnTheSameCard) {
  const SharedCard card{{1}, {7}};
  const auto on = [&](const std::optional<SharedCard>& own) {
    return [own, card] { return cardToShare(card.device, own, "a renderer"); };
  };
  EXPECT_EQ(on(card)(), card);
  EXPECT_THAT(on(std::nullopt), unsupported("it runs on a renderer"));
  EXPECT_THAT(on(SharedCard{{2}, {7}}), unsupported("it runs on a renderer"));
}

}  // namespace
}  // namespace clferry
