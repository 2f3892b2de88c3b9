// Devices that a driver lists but that cannot run clferry's kernels, and what is said of them.

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/base/errors.hpp"
#include "tests/app/program.hpp"
#include "tests/support/faulty_driver.hpp"

namespace clferry::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(OldDevice, IsChosenOnlyWhenNothingElseIsMeant) {
  Inventory inventory{{}, {inventedDevice(), inventedDevice()}, {}};
  inventory.devices[0].languageVersion = "OpenCL C 1.1";
  inventory.devices[1].languageVersion = "OpenCL C 1.2 PoCL";
  inventory.devices[1].type = DeviceType::cpu;
  inventory.devices[1].index = 1;
  for (const char* selector : {"", "invented"})
    EXPECT_EQ(chooseDevice(inventory, selector).index, 1U);
  for (const char* selector : {"0", "gpu"}) EXPECT_EQ(chooseDevice(inventory, selector).index, 0U);
  inventory.devices.pop_back();
  EXPECT_THROW(chooseDevice(inventory, ""), NoDeviceError);
}

class UnusableDevice : public Program {
 protected:
  /// The doctor's problem of that kind, where no device can be used.
  [[nodiscard]] QJsonObject problem(const QString& kind) const {
    const Answer answer = clferry("doctor --json");
    EXPECT_EQ(answer.status, 3) << answer.out;
    const auto report = QJsonDocument::fromJson(QByteArray::fromStdString(answer.out));
    for (const QJsonValue each : report["problems"].toArray()) {
      if (each["kind"] == kind) return each.toObject();
    }
    ADD_FAILURE() << "no problem is " << kind.toStdString() << " in " << answer.out;
    return {};
  }

  static std::string causeOf(const QJsonObject& found) {
    return found["cause"].toString().toStdString();
  }

  /// What the doctor prints in a shell that has taken the problem's step.
  std::string doctorAfter(const QJsonObject& found) {
    scratch_.write("step.sh",
                   found["withoutRoot"].toString().toUtf8() + " && exec \"$1\" doctor\n");
    const QString program = std::exchange(program_, "/bin/sh");
    const QByteArray report = succeed("step.sh \"" + program + '"');
    program_ = program;
    return report.toStdString();
  }

  const OnlyDriver pocl_{"libpocl.so.2"};
  const QString smallRun_ = "run transpose/naive --size 8 --iterations 2 ";
};

TEST_F(UnusableDevice, AnOldOneIsUnsupportedAndNoDefault) {
  const FaultyDriver driver("device language=1.1");
  const auto rows = parseCsv(succeed(smallRun_ + "tutorial/write-buffer --device 0 --csv -"));
  EXPECT_GE(rows.size(), 2U);
  const auto namesBoth = HasSubstr("has OpenCL C 1.1, but clferry needs 1.2");
  for (const CsvRow& row : rows) {
    EXPECT_EQ(row.at("status"), "unsupported");
    EXPECT_THAT(row.at("reason"), namesBoth);
  }
  const Answer byDefault = clferry(smallRun_);
  EXPECT_EQ(byDefault.status, 3);
  EXPECT_THAT(byDefault.err, namesBoth);
  EXPECT_THAT(causeOf(problem("old-device")), namesBoth);
}

TEST_F(UnusableDevice, ABuildThatFailsWithNoLogLeadsToTheDoctor) {
  const FaultyDriver driver("clBuildProgram reject");
  const auto rows = parseCsv(QByteArray::fromStdString(clferry(smallRun_ + "--csv -").out));
  EXPECT_THAT(rowWith(rows, "benchmark", "transpose/naive").at("reason"),
              AllOf(HasSubstr("gave no reason"), HasSubstr("clferry doctor")));
  EXPECT_THAT(causeOf(problem("broken-device")), HasSubstr("did not build"));
}

TEST_F(UnusableDevice, TheDoctorFindsAKernelThatDoesNothingOrCrashes) {
  for (const auto& [fault, cause] : {std::pair{"drop", "wrong result"}, {"crash", "signal 9"}}) {
    const FaultyDriver driver(QByteArray("clEnqueueNDRangeKernel ") + fault);
    EXPECT_THAT(causeOf(problem("broken-device")), HasSubstr(cause));
  }
}

TEST_F(UnusableDevice, AnEarlierKernelDoesNotHideThatTheLinkerHasGone) {
  EXPECT_THAT(succeed("doctor").toStdString(), HasSubstr("built and ran a kernel"));
  extraEnvironment_.insert("PATH", scratch_.path());
  const QJsonObject found = problem("no-linker");
  EXPECT_THAT(causeOf(found), HasSubstr("ld is not on PATH"));
  EXPECT_THAT(doctorAfter(found), HasSubstr("built and ran a kernel"));
}

TEST_F(UnusableDevice, ACacheThatCannotBeWrittenIsNamedWithItsVariable) {
  // Not even root can make a folder in a file.
  const QString closed = scratch_.write("file", "") + "/folder";
  extraEnvironment_.insert("TMPDIR", scratch_.path());
  extraEnvironment_.insert("XDG_CACHE_HOME", "");
  // Each takes the place of the one before.
  for (const char* variable : {"HOME", "XDG_CACHE_HOME", "POCL_CACHE_DIR"}) {
    extraEnvironment_.insert(variable, closed);
    const Answer answer = clferry(smallRun_);
    EXPECT_EQ(answer.status, 3);
    EXPECT_THAT(answer.err, AllOf(HasSubstr(closed.toStdString()),
                                  HasSubstr(std::string("where ") + variable + " puts"),
                                  Not(HasSubstr("POCL_DEVICES"))));
  }
  EXPECT_THAT(doctorAfter(problem("no-cache")), HasSubstr("built and ran a kernel"));
}

TEST_F(UnusableDevice, SoIsOneThatIsThereAlready) {
  // PoCL then lists its device, and fails only when it builds.
  extraEnvironment_.insert("POCL_CACHE_DIR", "/proc");
  const auto namesBoth = HasSubstr("cannot write in '/proc', where POCL_CACHE_DIR");
  EXPECT_THAT(clferry(smallRun_).err, namesBoth);
  EXPECT_THAT(causeOf(problem("no-cache")), namesBoth);
}

}  // namespace
}  // namespace clferry::test
