#include "core/files/source_code.hpp"

#include <QDir>
#include <QRegularExpression>

namespace clferry {
namespace {

QString embeddedSource(const QString& path) {
  QFile file(":/source/" + path);
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// The class, and its members that are defined outside it, each under its file's name. The format
/// that the project enforces begins and ends all of these in the first column.
QString definitionsOf(const QString& name) {
  const QRegularExpression definition(
      QString(
          R"(^(?://.*\n|template .*\n)*(?:(?:class|struct) %1 (?:.*\n)+?};|(?:\w[^\n(]* )?%1::\w+\((?:.*\n)*?(?:\w.*|.*\{)?}$)\n)")
          .arg(QRegularExpression::escape(name)),
      QRegularExpression::MultilineOption);
  QString text;
  for (const QString folder : {"core/benchmarks/", "core/benchmarks/parts/"}) {
    for (const QString& file :
         QDir(":/source/" + folder).entryList(QDir::Files, QDir::Name | QDir::Reversed)) {
      QString found;
      for (const auto& match : definition.globalMatch(embeddedSource(folder + file)))
        found += match.captured() + '\n';
      if (!found.isEmpty()) text += "// " + folder + file + "\n\n" + found;
    }
  }
  return text;
}

QString stepOf(std::span<const std::string> classes) {
  static const QRegularExpression base(R"(^class \w+ (?:final )?: public (\w+))",
                                       QRegularExpression::MultilineOption);
  QStringList names;
  for (const std::string& name : classes) names.append(QString::fromStdString(name));
  QString text;
  for (qsizetype i = 0; i < names.size(); ++i) {
    const QString own = definitionsOf(names[i]);
    text += own;
    if (const auto derived = base.match(own); derived.hasMatch()) names.append(derived.captured(1));
    names.removeDuplicates();
  }
  return text;
}

QString kernelOf(const QString& path) {
  static const QRegularExpression included(R"x(^#include "(.+)")x",
                                           QRegularExpression::MultilineOption);
  const QString own = embeddedSource(path);
  QString text = own;
  for (const auto& match : included.globalMatch(own)) {
    const QString header = "kernels/" + match.captured(1);
    text += "\n// " + header + "\n\n" + embeddedSource(header);
  }
  return text;
}

}  // namespace

std::vector<Listing> listingsOf(std::span<const std::string> classes,
                                std::span<const std::string> kernels) {
  std::vector<Listing> listings{{"Timed step", stepOf(classes)}};
  for (const std::string& kernel : kernels) {
    const QString file = QString::fromStdString(kernel) + ".cl";
    listings.push_back({file, kernelOf("kernels/" + file)});
  }
  std::erase_if(listings, [](const Listing& each) { return each.text.isEmpty(); });
  return listings;
}

}  // namespace clferry
