#include "core/trace/launching/libraries.hpp"

#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>

#include <dlfcn.h>
#include <sys/auxv.h>

namespace clferry::trace {
namespace {

QString dynamicLinker() {
  Dl_info found{};
  // NOLINTNEXTLINE(*-reinterpret-cast,*-int-to-ptr)
  dladdr(reinterpret_cast<const void*>(getauxval(AT_BASE)), &found);
  return QString::fromLocal8Bit(found.dli_fname);
}

/// As `ldd` prints it, had the program asked for the library too. Empty for a script.
QString listingOf(const QString& program, const QString& library, const Environment& environment) {
  QProcessEnvironment variables;
  variables.insert("LC_ALL", "C");
  for (const char* variable : {"LD_LIBRARY_PATH", "LD_PRELOAD"}) {
    const auto found = environment.find(variable);
    if (found != environment.end()) variables.insert(variable, found->second.c_str());
  }
  QProcess linker;
  linker.setProcessEnvironment(variables);
  linker.start(dynamicLinker(), {"--list", "--preload", library, program});
  linker.waitForFinished();
  return QString::fromLocal8Bit(linker.readAllStandardOutput());
}

}  // namespace

QString libraryFor(const QString& program, const QString& library, const Environment& environment) {
  if (library.contains('/')) return QFileInfo(library).canonicalFilePath();
  QString listing = listingOf(program, library, environment);
  if (!listing.contains("=>")) listing = listingOf("/bin/sh", library, environment);
  // "NAME => PATH (ADDRESS)", or only the path of one that the user preloads.
  const QRegularExpression line(QString(R"(^\t(?|%1 => (.+)|(/(?:.*/)?%1[.\d]*)) \(0x)")
                                    .arg(QRegularExpression::escape(library)),
                                QRegularExpression::MultilineOption);
  return QFileInfo(line.match(listing).captured(1)).canonicalFilePath();
}

}  // namespace clferry::trace
