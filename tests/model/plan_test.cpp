#include "core/run/plan.hpp"

#include <gmock/gmock.h>

#include "core/run/options.hpp"
#include "tests/support/invented_run.hpp"

namespace clferry {
namespace {

using test::refusal;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Bytes plenty = Bytes{64} << 30;

Catalog catalog() {
  Catalog list;
  for (const char* key : {"upload/write", "upload/copy", "upload/pinned"}) {
    list.push_back(test::inventedCase(key).benchmark);
    list.back().objects = allOf<ObjectUse>();
  }
  list[1].objects = {ObjectUse::fresh};
  list.push_back(test::inventedCase("copy/best", Path::onDevice).benchmark);
  list[2].reference = list[3].reference = true;
  return list;
}

std::vector<std::string> casesOf(const Request& request, Bytes hostMemory = plenty) {
  std::vector<std::string> ids;
  for (const Case& each : makePlan(request, catalog(), test::inventedDevice(), hostMemory).cases) {
    ids.push_back(each.id() + (each.role == Role::reference ? " reference" : ""));
  }
  return ids;
}

Iterations iterationsOf(std::string_view text) {
  Request request;
  setOption(request, RunOption::iterations, text);
  return request.conditions.iterations;
}

TEST(Plan, AddsOnlyTheReferenceCopiesOfThePathsInUse) {
  EXPECT_THAT(casesOf({{"upload/write"}}),
              ElementsAre("upload/write:2000x2000:f32:new",
                          "upload/pinned:2000x2000:f32:reused reference"));
  EXPECT_THAT(casesOf({{"copy/*", "copy/best"}}), ElementsAre("copy/best:2000x2000:f32"));
}

TEST(Plan, CrossesTheListsAndNeverRepeatsACase) {
  Request request{{"upload/[cp]*"}, {{3, 2}, {3, 2}}, {PixelType::u8}};
  request.set(setting::object, allOf<ObjectUse>());
  EXPECT_THAT(casesOf(request), ElementsAre("upload/copy:3x2:u8:new", "upload/pinned:3x2:u8:new",
                                            "upload/pinned:3x2:u8:reused"));
}

TEST(Plan, RefusesWhatCannotFitAndNamesTheLargestSizeThatDoes) {
  EXPECT_THAT(refusal([] { casesOf({{"copy/*"}, {{16385, 16385}}}); }),
              AllOf(HasSubstr("at most 1 GiB"), HasSubstr("fits is 16384")));
  EXPECT_THAT(refusal([] { casesOf({{"copy/*"}, {{16384, 16384}}}); }), "(accepted)");
  EXPECT_THAT(refusal([] { casesOf({{"copy/*"}, {{64, 64}, {9000, 9000}}}, Bytes{2} << 30); }),
              AllOf(HasSubstr("host's 2 GiB"), HasSubstr("fits is 8192")));
  Request sweep{{"upload/*"}, {}};
  for (std::uint32_t side = 1; side < 1000; ++side) sweep.sizes.push_back({side, side});
  EXPECT_THAT(refusal([&] { casesOf(sweep); }), HasSubstr("over 2,000 cases"));
}

TEST(Plan, TheSizeOrPitchThatARefusalNamesFitsEveryChosenBenchmark) {
  Catalog list = catalog();
  list[0].takes = {setting::pitch};
  list.push_back(test::inventedCase("stream/serial", Path::stream).benchmark);
  const auto answer = [&](const Request& request, Bytes hostMemory) {
    return refusal([&] { makePlan(request, list, test::inventedDevice(), hostMemory); });
  };
  const auto named = [](const std::string& message) {
    return static_cast<std::uint32_t>(std::stoul(message.substr(message.rfind(' '))));
  };
  for (const Bytes memory : {Bytes{300} << 20, Bytes{2} << 30, plenty}) {
    const std::uint32_t side = named(answer({{"*"}, {{65536, 65536}}, {PixelType::f64}}, memory));
    EXPECT_EQ(answer({{"*"}, {{side, side}}, {PixelType::f64}}, memory), "(accepted)");
    EXPECT_EQ(named(answer({{"*"}, {{side + 1, side + 1}}, {PixelType::f64}}, memory)), side);
  }
  Request padded{{"upload/write"}};
  padded.set(setting::pitch, {Bytes{16} << 20});
  EXPECT_THAT(answer(padded, plenty), HasSubstr("the largest pitch that fits is 536868"));
  padded.set(setting::pitch, {536868});
  EXPECT_EQ(answer(padded, plenty), "(accepted)");
}

TEST(Options, AreReadAsOnACommandLineAndAListHoldsEachValueOnce) {
  EXPECT_EQ(describe(parseOptions("--pixel=u8  --size 512")), "--size 512 --pixel u8");
  EXPECT_THAT(refusal([] { parseOptions("--size 1 --size 2"); }), HasSubstr("given twice"));
  Request request;
  setOption(request, setting::object, "new,new");
  EXPECT_THAT(request[setting::object], ElementsAre(ObjectUse::fresh));
  for (const Option option : allOptions()) EXPECT_EQ(optionNamed(infoOf(option).name), option);
}

TEST(Plan, AnUnknownKeyGetsAWayOut) {
  EXPECT_THAT(refusal([] { casesOf({{"upload"}}); }), HasSubstr("'upload/*' takes the family"));
  EXPECT_THAT(refusal([] { casesOf({{"uplaod/*"}}); }), HasSubstr("'clferry list'"));
  EXPECT_THAT(refusal([] { casesOf({{"upload/write,copy/best"}}); }), HasSubstr("take spaces"));
  EXPECT_THAT(refusal([] { casesOf({{"128"}}); }), HasSubstr("take commas"));
}

TEST(Options, SizesAndCountsAreReadStrictly) {
  EXPECT_EQ(parseSize("512"), (Size{512, 512}));
  for (const char* text : {"1921x1081", "1921X1081", "1921×1081"})
    EXPECT_EQ(parseSize(text), (Size{1921, 1081}));
  for (const char* text :
       {"", "0", "-4", "2.5", "4x", "x4", "4x4x4x4", "65537", "99999999999999999999"}) {
    EXPECT_THAT(refusal([&] { parseSize(text); }), HasSubstr("write N, WxH or WxHxD")) << text;
  }
  EXPECT_EQ(iterationsOf("auto"), std::nullopt);
  EXPECT_EQ(iterationsOf("10000000"), 10'000'000U);
  for (const char* text : {"", "0", "-1", "1e3", "10,000", "10000001"}) {
    EXPECT_THAT(refusal([&] { iterationsOf(text); }), HasSubstr("write auto or")) << text;
  }
}

TEST(Options, ADeviceIsChosenByIndexKindOrName) {
  Inventory inventory{{}, {test::inventedDevice(), test::inventedDevice()}, {}};
  inventory.devices[0].type = DeviceType::cpu;
  inventory.devices[0].name = "Model 1";
  inventory.devices[1].index = 1;
  for (const char* selector : {"", "1", "GPU", "vent"})
    EXPECT_EQ(chooseDevice(inventory, selector).index, 1U);
  for (const char* selector : {"0", "cpu", "model"})
    EXPECT_EQ(chooseDevice(inventory, selector).index, 0U);
  EXPECT_THAT(refusal([&] { chooseDevice(inventory, "7"); }),
              HasSubstr("0 (cpu, Model 1), 1 (gpu"));
  inventory.devices.pop_back();
  EXPECT_EQ(chooseDevice(inventory, "").index, 0U);
  EXPECT_THROW(chooseDevice({}, ""), NoDeviceError);
}

TEST(Support, NamesWhatTheDeviceLacks) {
  DeviceInfo device = test::inventedDevice();
  const auto lack = [&](Memory memory, PixelType pixel, Size size = {8, 8}) {
    BenchmarkInfo benchmark;
    benchmark.memory = memory;
    return whyUnsupported(device, benchmark, {{size, pixel}}).value_or("nothing");
  };
  EXPECT_EQ(lack(Memory::image, PixelType::f32, {16384, 8}), "nothing");
  EXPECT_THAT(lack(Memory::image, PixelType::f32, {8, 16384}), HasSubstr("16384×8192"));
  EXPECT_THAT(lack(Memory::image, PixelType::u16),
              HasSubstr("no single-channel image format for u16"));
  EXPECT_THAT(lack(Memory::image, PixelType::f64), HasSubstr("no 64-bit float image"));
  device.images = device.doubles = false;
  EXPECT_THAT(lack(Memory::image, PixelType::f32), HasSubstr("no images"));
  EXPECT_THAT(lack(Memory::buffer, PixelType::f64), HasSubstr("no doubles"));
  EXPECT_EQ(lack(Memory::host, PixelType::f64), "nothing");
}

}  // namespace
}  // namespace clferry
