#include "core/storage/source_code.hpp"

#include <QRegularExpression>

namespace clferry {
namespace {

QString embeddedSource(const QString& path) {
  QFile file(":/source/" + path);
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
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

std::vector<Listing> listingsOf(std::span<const std::string> kernels) {
  std::vector<Listing> listings;
  for (const std::string& kernel : kernels) {
    for (const char* ending : {".cl", ".cu"}) {
      const QString file = QString::fromStdString(kernel) + ending;
      listings.push_back({file, kernelOf("kernels/" + file)});
    }
  }
  std::erase_if(listings, [](const Listing& each) { return each.text.isEmpty(); });
  return listings;
}

}  // namespace clferry
