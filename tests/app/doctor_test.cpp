#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <sys/stat.h>

#include "core/devices/doctor/diagnosis.hpp"
#include "core/devices/doctor/report.hpp"
#include "tests/app/program.hpp"

namespace clferry::doctor {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Invented facts.

Probe probeOf(Health health, const std::string& file = "") {
  Probe probe{health, file};
  if (health == Health::works) probe.inventory.devices.push_back(test::inventedDevice());
  return probe;
}

/// A GPU server's container, in which only PoCL is registered.
Facts containerFacts() {
  Facts facts;
  facts.loader = {{"/lib/libOpenCL.so.1"}, LoaderKind::oclIcd, "/etc/vendors", "/etc/vendors"};
  facts.drivers = {{Standing::registered, "/lib/libpocl.so.2.9", "/etc/vendors/pocl.icd"},
                   {Standing::unregistered, "libnvidia-opencl.so.1"},
                   {Standing::unregistered, "libpocl.so.2"},
                   {Standing::unregistered, "libamdocl64.so"}};
  facts.drivers[0].probe = facts.drivers[2].probe = probeOf(Health::works, "/lib/libpocl.so.2.9");
  facts.drivers[1].probe = probeOf(Health::works, "/nvidia/libnvidia-opencl.so.550");
  facts.drivers[3].probe = probeOf(Health::missing);
  facts.together = facts.drivers[0].probe.inventory;
  facts.installers = {"apt install loader", "apt install pocl"};
  facts.user = "student";
  return facts;
}

std::vector<std::string_view> ailmentsOf(const Facts& facts) {
  std::vector<std::string_view> kinds;
  for (const Problem& problem : diagnose(facts).problems) kinds.push_back(name(problem.kind));
  return kinds;
}

Problem leadingProblem(const Facts& facts) { return diagnose(facts).problems.at(0); }

TEST(Diagnosis, NamesOnlyTheLibraryThatNoRegistrationLeadsToAndKeepsWhatWorks) {
  Facts facts = containerFacts();
  EXPECT_THAT(ailmentsOf(facts), ElementsAre("unregistered-driver"));
  const Problem problem = leadingProblem(facts);
  EXPECT_EQ(problem.cause,
            "the NVIDIA driver libnvidia-opencl.so.1 is installed but not registered");
  EXPECT_EQ(problem.asRoot,
            "sudo mkdir -p /etc/vendors && echo libnvidia-opencl.so.1 | sudo tee "
            "/etc/vendors/nvidia.icd");
  EXPECT_EQ(problem.withoutRoot,
            R"(v=$(mktemp -d) && echo /lib/libpocl.so.2.9 >"$v/pocl.icd" && )"
            R"(echo libnvidia-opencl.so.1 >"$v/nvidia.icd" && export OCL_ICD_VENDORS="$v/")");

  facts.root = true;
  facts.drivers[0].icdFile = "/etc/vendors/nvidia.icd";
  EXPECT_THAT(leadingProblem(facts).asRoot,
              AllOf(Not(HasSubstr("sudo")), HasSubstr("nvidia-2.icd")));
}

TEST(Diagnosis, AVariableRegistersADriverOnlyIfTheLoaderObeysIt) {
  Facts facts = containerFacts();
  facts.drivers[1].variable = filenamesVariable;
  facts.loader.variables = {{filenamesVariable, facts.drivers[1].library, false}};
  EXPECT_THAT(leadingProblem(facts).advice, HasSubstr("does not obey"));

  facts.loader.variables[0].obeyed = true;
  facts.drivers[1].standing = Standing::registered;
  EXPECT_THAT(ailmentsOf(facts), IsEmpty());

  facts.drivers[1].probe = probeOf(Health::crashes);
  EXPECT_THAT(leadingProblem(facts).withoutRoot,
              AllOf(Not(HasSubstr("nvidia")), HasSubstr("unset OCL_ICD_FILENAMES")));
}

TEST(Diagnosis, ClosedNodesLeadUnlessTheyAreOtherPeoplesGpus) {
  Facts facts = containerFacts();
  facts.nodes = {{"/dev/kfd", Access::denied, "render"},
                 {"/dev/dri/renderD128", Access::denied, "render"},
                 {"/dev/nvidia0"}};
  EXPECT_THAT(ailmentsOf(facts), ElementsAre("closed-node", "unregistered-driver"));
  EXPECT_EQ(leadingProblem(facts).asRoot, "sudo usermod -aG render student");
  facts.nodes = {{"/dev/nvidia0", Access::denied}};
  EXPECT_EQ(leadingProblem(facts).asRoot, "sudo setfacl -m u:student:rw /dev/nvidia0");

  facts.nodes = {{"/dev/nvidia1", Access::blocked}};
  facts.together.devices[0].type = DeviceType::cpu;
  EXPECT_THAT(leadingProblem(facts).advice, HasSubstr("container"));
  facts.together.devices[0].type = DeviceType::gpu;
  EXPECT_THAT(ailmentsOf(facts), ElementsAre("unregistered-driver"));
}

TEST(Diagnosis, WithNoDeviceThereIsAlwaysACauseAndAStep) {
  Facts facts = containerFacts();
  facts.together = {};
  facts.drivers = {{Standing::registered, "libsome.so", "/etc/vendors/some.icd"}};
  facts.drivers[0].probe = probeOf(Health::works);
  EXPECT_THAT(ailmentsOf(facts), ElementsAre("clash"));
  for (const Health health : allOf<Health>()) {
    for (const Standing standing : allOf<Standing>()) {
      for (const Entry entry : allOf<Entry>()) {
        facts.drivers[0].probe = probeOf(health);
        facts.drivers[0].standing = standing;
        facts.drivers[0].entry = entry;
        EXPECT_THAT(summaryOf(leadingProblem(facts)), HasSubstr(" run “"));
      }
    }
  }
  facts.drivers.clear();
  EXPECT_THAT(summaryOf(leadingProblem(facts)), AllOf(HasSubstr("no OpenCL driver is installed"),
                                                      HasSubstr("sudo apt install pocl")));
}

TEST(Diagnosis, ALoaderThatPassesOverAFolderIsGivenItsLastSlash) {
  Facts facts = containerFacts();
  facts.loader.kind = LoaderKind::khronos;
  facts.loader.folder = "/my vendors";
  facts.drivers.resize(1);
  facts.drivers[0].variable = vendorsVariable;
  EXPECT_THAT(ailmentsOf(facts), IsEmpty());
  facts.together.devices[0].name = "from another variable";
  EXPECT_EQ(leadingProblem(facts).withoutRoot, "export OCL_ICD_VENDORS='/my vendors/'");
}

TEST(Diagnosis, DoesNotOfferToInstallAPoclThatIsThere) {
  Facts facts = containerFacts();
  facts.together = {};
  facts.drivers.resize(1);
  facts.drivers[0].probe = probeOf(Health::noDevice, "/lib/libpocl.so.2.9");
  EXPECT_THAT(summaryOf(leadingProblem(facts)),
              AllOf(HasSubstr("POCL_DEVICES"), Not(HasSubstr("“"))));
}

// The real program, loader and PoCL.

class Doctor : public test::Program {
 protected:
  Doctor() {
    QDir(scratch_.path()).mkdir(vendors_);
    extraEnvironment_.insert(vendorsVariable, scratch_.path(vendors_) + '/');
    extraEnvironment_.insert(filenamesVariable, "");
    extraEnvironment_.insert("TMPDIR", scratch_.path());
  }

  /// PoCL looks for its compiler's files relative to the name that it is loaded by.
  [[nodiscard]] QString folderForPocl() const {
    const QDir real = QFileInfo(poclFile()).dir();
    const QString folder = scratch_.path("lib/own");
    QDir().mkpath(folder);
    QFile::link(real.filePath("pocl"), folder + "/pocl");
    QFile::link(real.filePath("../../share"), scratch_.path("share"));
    return folder;
  }

  void registerAs(const QString& stem, const QByteArray& content) const {
    scratch_.write(vendors_ + "/" + stem + ".icd", content);
  }

  [[nodiscard]] QJsonValue report(int status, const QString& options = {}) const {
    const test::Answer answer = clferry("doctor --json " + options);
    EXPECT_EQ(answer.status, status) << answer.out << answer.err;
    return QJsonDocument::fromJson(QByteArray::fromStdString(answer.out)).object();
  }

  /// The first item of a list that has this value.
  static QJsonValue itemWith(const QJsonValue& list, const char* key, const QString& value) {
    for (const QJsonValue item : list.toArray()) {
      if (item[key] == value) return item;
    }
    ADD_FAILURE() << "no " << key << " is " << value.toStdString();
    return {};
  }

  static std::string textOf(const QJsonValue& value) { return value.toString().toStdString(); }

  /// For a link or a copy in the scratch folder, beside which PoCL will look for its devices.
  [[nodiscard]] QString poclFile() const {
    const QFileInfo file(itemWith(report(3)["drivers"], "vendor", "PoCL")["file"].toString());
    QFile::link(file.path() + "/pocl", scratch_.path("pocl"));
    return file.filePath();
  }

  /// What `clferry devices` prints in a shell that has taken the step.
  [[nodiscard]] std::string devicesAfter(const QJsonValue& step) {
    scratch_.write("step.sh", step.toString().toUtf8() + " && exec \"$1\" devices\n");
    const QString program = std::exchange(program_, "/bin/sh");
    const QByteArray devices = succeed("step.sh \"" + program + '"');
    program_ = program;
    return devices.toStdString();
  }

  const QString vendors_ = "the lab's $vendors";
  const QByteArray pocl_ = "libpocl.so.2";
  const std::string poclPlatform_ = "Portable Computing Language";
};

TEST_F(Doctor, APathAndANameOfOneFileAreOneDriver) {
  const QString link = folderForPocl() + "/libother.so";
  QFile::link(poclFile(), link);
  registerAs("pocl", link.toUtf8() + '\n');
  const std::string text = succeed("doctor").toStdString();
  EXPECT_THAT(text, AllOf(HasSubstr("libOpenCL.so"), HasSubstr("libother.so loads, and gives"),
                          HasSubstr(poclPlatform_), Not(HasSubstr("The PoCL driver"))));
}

TEST_F(Doctor, BadDriversDoNotHideAGoodOneAndTheStepWithoutRootMendsIt) {
  // Loading a pipe waits for ever.
  ASSERT_EQ(mkfifo(scratch_.path("hangs.so").toUtf8().constData(), 0600), 0);
  registerAs("a", CLFERRY_DYING_DRIVER);
  registerAs("b", scratch_.path("hangs.so").toUtf8());
  registerAs("c", scratch_.write("text.so", "not a library").toUtf8());
  registerAs("d", "libgone.so.1");
  registerAs("e", "libm.so.6");
  registerAs("f", "");
  registerAs("g", pocl_);
  const QStringList before = QDir(scratch_.path(vendors_)).entryList();

  const QJsonValue found = report(3, "--timeout 5");
  std::vector<std::string> healths;
  for (const QJsonValue driver : found["drivers"].toArray()) {
    if (driver["standing"] == "registered") healths.push_back(textOf(driver["health"]));
  }
  EXPECT_THAT(healths, ElementsAre("crashes", "hangs", "unloadable", "missing", "no-platform",
                                   "untried", "works"));
  EXPECT_EQ(QDir(scratch_.path(vendors_)).entryList(), before);
  EXPECT_THAT(devicesAfter(found["problems"][0]["withoutRoot"]), HasSubstr(poclPlatform_));
}

TEST_F(Doctor, TheStepsForRootMendACrashAndAFileSavedOnWindows) {
  registerAs("dying", CLFERRY_DYING_DRIVER);
  registerAs("pocl", "\xef\xbb\xbf" + pocl_ + "\r\n");
  const QJsonValue problems = report(3)["problems"];
  const QString steps = itemWith(problems, "kind", "fatal-driver")["asRoot"].toString() + " && " +
                        itemWith(problems, "kind", "bad-entry")["asRoot"].toString();
  EXPECT_THAT(devicesAfter(QString(steps).remove("sudo ")), HasSubstr(poclPlatform_));
}

TEST_F(Doctor, FindsAVendorsLibraryThatIsNotRegistered) {
  // A copy of PoCL stands in for NVIDIA's driver.
  const QString folder = folderForPocl();
  QFile::copy(poclFile(), folder + "/libnvidia-opencl.so.1");
  extraEnvironment_.insert("LD_LIBRARY_PATH",
                           folder + ":" + qEnvironmentVariable("LD_LIBRARY_PATH"));

  const QJsonValue problem = report(3)["problems"][0];
  EXPECT_EQ(textOf(problem["cause"]),
            "the NVIDIA driver libnvidia-opencl.so.1 is installed but not registered");
  EXPECT_THAT(devicesAfter(problem["asRoot"].toString().remove("sudo ")), HasSubstr(poclPlatform_));
  EXPECT_THAT(succeed("doctor").toStdString(),
              Not(HasSubstr("libnvidia-opencl.so.1 is installed")));
}

TEST_F(Doctor, TheVariableMayNameAFileOrALibrary) {
  for (const QString& value : {scratch_.write("one.icd", pocl_), QString(pocl_)}) {
    extraEnvironment_.insert(vendorsVariable, value);
    const QJsonValue driver = itemWith(report(0)["drivers"], "standing", "registered");
    EXPECT_EQ(textOf(driver["variable"]) + " " + textOf(driver["health"]), "OCL_ICD_VENDORS works");
  }
}

TEST_F(Doctor, OtherCommandsGiveItsLeadingCauseAndAStepThatWorks) {
  const test::Answer answer = clferry("devices");
  EXPECT_EQ(answer.status, 3);
  EXPECT_THAT(answer.err, HasSubstr(textOf(report(3)["problems"][0]["cause"])));
  const QString step = QString::fromStdString(answer.err).section("“", 1).section("”", 0, 0);
  EXPECT_THAT(devicesAfter(step), HasSubstr(poclPlatform_));
}

TEST_F(Doctor, SaysWhatToInstallWhenTheWorkerCannotStartForWantOfALoader) {
  // The copy of the worker asks for a version of the loader that no system has.
  registerAs("pocl", pocl_);
  const QString worker = "bin/" + QFileInfo(CLFERRY_PROGRAM).dir().relativeFilePath(CLFERRY_WORKER);
  QDir(scratch_.path()).mkpath("bin");
  QDir(scratch_.path()).mkpath(QFileInfo(worker).path());
  program_ = scratch_.path("bin/clferry");
  QFile::copy(CLFERRY_PROGRAM, program_);
  const QByteArray elsewhere =
      scratch_.read(CLFERRY_WORKER).replace("libOpenCL.so.1", "libOpenCL.so.9");
  QFile::setPermissions(scratch_.write(worker, elsewhere), QFile::ReadOwner | QFile::ExeOwner);

  const QJsonValue found = report(3);
  EXPECT_EQ(textOf(found["problems"][0]["kind"]), "no-loader");
  EXPECT_THAT(textOf(found["problems"][0]["withoutRoot"]), HasSubstr("ocl-icd"));
  EXPECT_EQ(textOf(itemWith(found["drivers"], "health", "untried")["standing"]), "registered");
}

}  // namespace
}  // namespace clferry::doctor
