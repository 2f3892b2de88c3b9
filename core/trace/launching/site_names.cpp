#include "core/trace/launching/site_names.hpp"

#include <QDeadlineTimer>
#include <QFile>
#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <algorithm>
#include <functional>

namespace clferry::trace {
namespace {

/// Of a stripped module, addr2line names the nearest exported function, which is seldom the one.
bool hasSymbolTable(const QString& module) {
  QFile file(module);
  constexpr qint64 tail = 1 << 16;  // The sections' names come last but for their headers.
  return file.open(QIODevice::ReadOnly) && file.seek(std::max(file.size() - tail, qint64{0})) &&
         file.readAll().contains(".symtab");
}

QString bareFunction(QString function) {
  function.remove("(anonymous namespace)::");
  return function == "??" ? QString() : function.section('(', 0, 0);
}

/// `lines` has a function and a place for the call, then for each that it was inlined into, then
/// the same for its caller.
QString siteText(const QStringList& lines, const QString& fallback) {
  static const QRegularExpression place(R"(([^/]+:[1-9]\d*)(?: \(.*\))?$)");
  static const QRegularExpression bindings(R"(^(\S+ )?cl::)");
  qsizetype at = 0;
  // The user's line says more than one in OpenCL's C++ bindings.
  while (at + 3 < lines.size() && (lines[at + 1].contains("/CL/") || lines[at].contains(bindings)))
    at += 2;
  const QString function = bareFunction(lines.value(at));
  QString where = place.match(lines.value(at + 1)).captured(1);
  if (where.isEmpty() && !function.isEmpty()) where = fallback;
  return where.isEmpty() || function.isEmpty() ? where : where + ", in " + function;
}

/// From the second on: what addr2line says of each site, then of its caller.
QStringList answersFor(const QString& module, std::span<const Site* const> sites,
                       const std::function<bool()>& givenUp) {
  auto offline = QProcessEnvironment::systemEnvironment();
  offline.remove("DEBUGINFOD_URLS");
  QProcess tool;
  tool.setProcessEnvironment(offline);
  tool.start("addr2line", {"--addresses", "--functions", "--inlines", "--demangle", "-e", module});
  if (!tool.waitForStarted()) return {};
  // A return address may belong to the next line. The byte before it is the call's.
  for (const Site* site : sites) {
    for (const quint64 address : {site->address, std::max(site->caller, std::uint64_t{1})}) {
      tool.write(QByteArray::number(address - 1, 16) + '\n');
    }
  }
  tool.closeWriteChannel();
  while (tool.state() != QProcess::NotRunning && !tool.waitForFinished(50)) {
    if (givenUp()) tool.kill();
  }
  return ('\n' + QString::fromUtf8(tool.readAll())).split("\n0x");
}

}  // namespace

std::map<Id, std::string> siteNames(std::span<const Site> sites,
                                    const std::atomic<bool>& cancelled) {
  std::map<QString, std::vector<const Site*>> modules;
  for (const Site& site : sites) {
    if (site.address != 0) modules[QString::fromStdString(site.module)].push_back(&site);
  }
  const QDeadlineTimer deadline(std::chrono::seconds(10));
  std::map<Id, std::string> named;
  for (const auto& [module, own] : modules) {
    if (!QFileInfo(module).isFile()) continue;
    const QStringList answers =
        answersFor(module, own, [&] { return cancelled || deadline.hasExpired(); });
    const bool symbols = hasSymbolTable(module);
    const auto linesAt = [&](qsizetype place) {
      return answers.value(place).split('\n', Qt::SkipEmptyParts).mid(1);
    };
    for (qsizetype i = 0; i < std::ssize(own); ++i) {
      const Site& site = *own[static_cast<std::size_t>(i)];
      const QString text =
          siteText(linesAt(2 * i + 1) + (site.caller == 0 ? QStringList() : linesAt(2 * i + 2)),
                   symbols ? QString::fromStdString(site.text) : QString());
      if (!text.isEmpty()) named[site.id] = text.toStdString();
    }
  }
  return named;
}

}  // namespace clferry::trace
