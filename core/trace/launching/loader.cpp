#include "core/trace/launching/loader.hpp"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <algorithm>

#include <fmt/format.h>

#include "core/devices/doctor/icd_registry.hpp"
#include "core/devices/doctor/opencl_setup.hpp"
#include "core/run/supervisor/worker_process.hpp"
#include "core/trace/launching/libraries.hpp"
#include "core/trace/launching/loader_folder.hpp"

namespace clferry::trace {
namespace {

/// To ask a loader would make it load every driver, but its file has the words that it knows.
bool fileHolds(const QString& path, QByteArrayView words) {
  QFile file(path);
  return !path.isEmpty() && file.open(QIODevice::ReadOnly) && file.readAll().contains(words);
}

bool takesLayers(const QString& loader) { return fileHolds(loader, "OPENCL_LAYERS"); }

doctor::Loader loaderAt(const QString& file) { return describeLoader({file.toStdString()}); }

/// The archive's, which the worker finds by itself, or else the system's. Empty if there is none.
QString oclIcdWithLayers() {
  QStringList files{libraryFor(installedWorker(), loaderLibrary, {})};
  QStringList folders{"/usr/lib64", "/usr/lib"};
  for (const QFileInfo& each : QDir("/usr/lib").entryInfoList({"*64*-linux-gnu"}, QDir::Dirs)) {
    folders.prepend(each.filePath());
  }
  for (const QString& folder : folders) files.append(folder + '/' + loaderLibrary);
  const auto found = std::ranges::find_if(files, [](const QString& file) {
    return takesLayers(file) && loaderAt(file).kind == doctor::LoaderKind::oclIcd;
  });
  return found == files.end() ? QString() : *found;
}

/// As a Khronos loader takes them: those of OCL_ICD_FILENAMES, then its folder's in the order of
/// the file system, and each only once.
QStringList driversInOrder(const QString& loaderFile, const QString& program,
                           const Environment& environment) {
  const doctor::Loader loader = loaderAt(loaderFile);
  // CUDA's puts no slash between a folder and its files, as its own folder's name shows.
  const bool lacksSlash = loader.folder != loader.systemFolder && !loader.folder.ends_with('/') &&
                          fileHolds(loaderFile, QByteArrayView("/OpenCL/vendors/\0", 17));
  const QStringList listed = unsortedNamesIn(QString::fromStdString(loader.folder));
  std::vector<doctor::Driver> named = namedDrivers(loader);
  std::ranges::stable_sort(named, {}, [&](const doctor::Driver& driver) {
    return listed.indexOf(QFileInfo(QString::fromStdString(driver.icdFile)).fileName());
  });
  QStringList libraries;
  QStringList files;
  for (const doctor::Driver& driver : named) {
    if (driver.standing != doctor::Standing::registered || driver.entry != doctor::Entry::sound ||
        (lacksSlash && !driver.icdFile.empty())) {
      continue;
    }
    const QString library = QString::fromStdString(driver.library);
    const QString file = libraryFor(program, library, environment);
    if (!file.isEmpty() && files.contains(file)) continue;
    files.append(file);
    libraries.append(library);
  }
  return libraries;
}

void putFirst(std::string& list, const QString& entry) {
  list = entry.toStdString() + (list.empty() ? "" : ":") + list;
}

void replaceLoader(const QString& own, const QString& oclIcd, const QString& program,
                   Environment& environment) {
  const doctor::Loader loader = loaderAt(own);
  const bool sameRules = loader.kind == doctor::LoaderKind::oclIcd;
  const QString folder =
      loaderFolder(oclIcd, sameRules ? QStringList() : driversInOrder(own, program, environment));
  if (sameRules) {
    environment.emplace(doctor::vendorPathVariable, loader.systemFolder);
  } else {
    environment[doctor::vendorsVariable] = folder.toStdString() + '/';
    environment["OCL_ICD_PLATFORM_SORT"] = "none";
    environment.erase("OCL_ICD_DEFAULT_PLATFORM");
  }
  // The search path also serves dlopen, and leaves alone a process that has no use for OpenCL.
  // Only a program's RPATH comes before it.
  putFirst(environment["LD_LIBRARY_PATH"], folder);
  if (!takesLayers(libraryFor(program, loaderLibrary, environment))) {
    putFirst(environment["LD_PRELOAD"], folder + '/' + loaderLibrary);
  }
}

std::string likelyCauses(const QString& loaderFile) {
  const auto drivers = namedDrivers(loaderAt(loaderFile));
  if (std::ranges::count(drivers, doctor::Standing::registered, &doctor::Driver::standing) == 0) {
    return "No OpenCL driver is registered, so the program had no device; 'clferry doctor' says "
           "what to do.";
  }
  return "Most likely the program made no OpenCL call: some use it only when an option asks them "
         "to. Otherwise no driver works, which 'clferry doctor' shows; or the program brings a "
         "loader of its own that ignores layers, or does its work in a container or with a "
         "cleared environment.";
}

}  // namespace

std::string provideLoader(const QString& program, Environment& environment) {
  // Programs link the first name. Some, such as OpenCV, open the second.
  const QString linked = libraryFor(program, loaderLibrary, environment);
  const QString opened = libraryFor(program, "libOpenCL.so", environment);
  const QString own = linked.isEmpty() ? opened : linked;
  if (own.isEmpty()) {
    return "The system has no OpenCL loader for the program; 'clferry doctor' says how to get one.";
  }
  if (takesLayers(own) && (opened.isEmpty() || takesLayers(opened))) {
    return likelyCauses(own);
  }
  const QString oclIcd = oclIcdWithLayers();
  if (oclIcd.isEmpty()) {
    return fmt::format(
        "The OpenCL loader '{}' ignores layers, and there is none here to take its place. Install "
        "ocl-icd 2.3 or later, or use clferry's archive, which carries it.",
        (takesLayers(own) ? opened : own).toStdString());
  }
  replaceLoader(own, oclIcd, program, environment);
  return likelyCauses(own);
}

}  // namespace clferry::trace
