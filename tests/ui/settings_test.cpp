#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QSettings>

#include "core/analysis/results/result_table.hpp"
#include "tests/support/window_driver.hpp"
#include "ui/benchmarks/benchmarks_page.hpp"
#include "ui/benchmarks/settings/settings_panel.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/reports/table_model.hpp"

namespace clferry::test {
namespace {

using testing::HasSubstr;

TEST_F(Window, SettingsAreRememberedAndResetBringsBackTheDefaults) {
  open();
  const Choices defaults = find<SettingsPanel>().choices();
  pick("experiment", "Upload");
  pick("pixel", "rgba8");
  type("size", "1920 x 1080");
  type("iterations", "123");
  click("USE_HOST_PTR");
  click("advanced");
  click("reused");
  const Choices changed = find<SettingsPanel>().choices();
  EXPECT_EQ(changed.flags, (std::set{HostFlag::copyHostPtr, HostFlag::allocHostPtr}));

  open();
  EXPECT_EQ(find<SettingsPanel>().choices(), changed);
  click("advanced");
  click("reset");
  EXPECT_EQ(find<SettingsPanel>().choices(), defaults);
}

TEST_F(Window, NonsenseInTheSavedSettingsGivesWayToDefaults) {
  for (const char* key : {"pixel", "timeout", "experiment", "device", "flags"}) {
    QSettings().setValue(QString("choices/") + key, "nonsense");
  }
  open();
  const Choices choices = find<SettingsPanel>().choices();
  EXPECT_EQ(choices.pixel, PixelType::f32);
  EXPECT_EQ(choices.timeout, defaultTimeout);
  EXPECT_EQ(choices.experiment, "six-methods");
  EXPECT_NE(choices.device, "nonsense");
}

TEST_F(Window, WhatTheDeviceLacksIsDisabledWithTheReason) {
  open();
  pick("pixel", "f64");
  EXPECT_FALSE(find<QCheckBox>("image").isEnabled());
  EXPECT_EQ(text("lacking"), "OpenCL has no 64-bit float image.");
  pick("pixel", "f32");
  EXPECT_TRUE(find<QCheckBox>("image").isEnabled());
}

TEST_F(Window, BadInputGetsABannerWithTheWayOut) {
  open();
  const auto bannerAfterRun = [&] {
    click("run");
    return running() ? "(it ran)" : text("bannerText");
  };
  type("size", "big");
  EXPECT_THAT(bannerAfterRun(), HasSubstr("write N, WxH or WxHxD"));
  type("size", "65536");
  EXPECT_THAT(bannerAfterRun(), HasSubstr("the largest square that fits"));
  type("size", "8");
  type("iterations", "0");
  EXPECT_THAT(bannerAfterRun(), HasSubstr("write auto or"));
  click("buffer");
  click("image");
  EXPECT_THAT(bannerAfterRun(), HasSubstr("tick Buffer or Image"));
  scratch_.write("notes.png", "not a picture");
  useDialog("Open Image", "notes.png");
  EXPECT_THAT(text("bannerText"), HasSubstr("not a PNG"));
  EXPECT_EQ(find<QComboBox>("frame").currentText(), "Phantom");
}

TEST_F(Window, ThePlatformNarrowsTheDevicesAndAGpuIsTheDefault) {
  Inventory inventory{{}, {inventedDevice(), inventedDevice(), inventedDevice()}, {}};
  inventory.devices[0].type = DeviceType::cpu;
  inventory.devices[0].platform = {0, "First", {}, {}};
  for (const std::size_t i : {1U, 2U}) {
    inventory.devices[i].index = inventory.devices[i].indexInPlatform = i;
    inventory.devices[i].platform = {1, "Second", {}, {}};
  }
  open();
  find<BenchmarksPage>().session().devices().setInventory(inventory);
  EXPECT_EQ(deviceOf(find<SettingsPanel>().choices().device, inventory).index, 1U);
  EXPECT_EQ(find<QComboBox>("device").count(), 2);
  pick("platform", "First");
  EXPECT_EQ(deviceOf(find<SettingsPanel>().choices().device, inventory).index, 0U);
  EXPECT_THAT(text("deviceLimits"), HasSubstr("CPU"));
}

TEST(TableModel, KeepsQtsRulesWhileRowsChangePlacesAndMarkupStaysText) {
  TableModel model;
  const auto show = [&](const Results& results) {
    model.setTable(groupedTable(resultColumns(results), results));
  };
  const QAbstractItemModelTester tester(&model,
                                        QAbstractItemModelTester::FailureReportingMode::Fatal);
  InventedRun run({inventedCase("upload/a"), inventedCase("upload/b"), inventedCase("upload/c")});
  show(run.steady(0, 4).results());
  EXPECT_EQ(model.indexOf(0).row(), 1);
  show(run.steady(1, 1).end(2, Outcome::error, "<b>x").results());
  EXPECT_EQ(model.indexOf(0).row(), 2);
  EXPECT_NEAR(model.cellAt(model.index(1, 2))->bar.value(), 0.25, 1e-9);
  const QModelIndex note = model.index(3, model.columnCount() - 1);
  EXPECT_EQ(note.data(), "error: <b>x");
  EXPECT_EQ(note.data(Qt::ToolTipRole), "<span>error: &lt;b&gt;x</span>");
}

}  // namespace
}  // namespace clferry::test
