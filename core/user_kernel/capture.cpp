#include "core/user_kernel/capture.hpp"

#include <QRegularExpression>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/limits.hpp"
#include "core/storage/save_file.hpp"
#include "core/trace/layer/capture/files.hpp"
#include "core/user_kernel/description/argument_values.hpp"
#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/reading/description_toml.hpp"

namespace clferry::user {
namespace {

QString contentOf(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// A buffer has no rows of its own, so a width is guessed to show it by: the first of these that
/// divides it, or else one that makes it nearly square.
Expressions sidesFor(std::size_t count, std::vector<std::size_t> widths) {
  for (auto side = static_cast<std::size_t>(std::sqrt(count)); side > 0; --side) {
    if (count % side == 0) widths.push_back(count / side);
  }
  for (const std::size_t width : widths) {
    if (width > 0 && count % width == 0 && std::max(width, count / width) <= limits::frameSide)
      return {std::to_string(width), std::to_string(count / width)};
  }
  return {std::to_string(count)};
}

/// Turns the layer's lines into a description.
class CapturedLaunch {
 public:
  CapturedLaunch(const std::string& kernel, const QDir& data) : data_(data), launch_{kernel} {
    file_.sourcePath = data.filePath(capture::sourceFile);
    file_.description.options =
        contentOf(data.filePath(capture::optionsFile)).trimmed().toStdString();
    for (const QString& line : contentOf(data.filePath(capture::launchFile)).split('\n')) {
      if (line.contains('\t') || line == "shares") lines_.push_back(line.split('\t'));
    }
    for (const QStringList& fields : lines_) take(fields);
  }

  KernelFile file() {
    if (std::ranges::count(launch_.offset, "0") == std::ssize(launch_.offset))
      launch_.offset.clear();
    file_.baseline =
        launch_.local.empty() ? "driver" : fmt::to_string(fmt::join(launch_.local, "x"));
    // Local memory is laid out for the program's own groups, so others are not tried unasked.
    if (!launch_.usesLocalMemory && !launch_.local.empty()) {
      file_.locals = {file_.baseline, "auto"};
      launch_.local.clear();
    }
    file_.description.launches = {launch_};
    chooseFrame();
    return file_;
  }

 private:
  void take(const QStringList& fields) {
    const QString& kind = fields[0];
    Expressions rest;
    for (const QString& field : fields.sliced(1)) rest.push_back(field.toStdString());
    launch_.usesLocalMemory = launch_.usesLocalMemory || kind == "shares" || kind == "room";
    if (kind == "range" || kind == "offset" || kind == "local") {
      (kind == "range" ? launch_.range : kind == "offset" ? launch_.offset : launch_.local) = rest;
    } else if (kind != "shares") {
      launch_.arguments.push_back({{checkedName(rest.at(0))}, valueOf(fields)});
    }
  }

  std::string valueOf(const QStringList& fields) {
    const QString& kind = fields[0];
    if (kind == "null") return std::string(nullBuffer);
    if (kind == "same" || kind == "room") return fields.value(2).toStdString();
    if (kind == "sampler") {
      return describe(Sampler{fields.value(2) != "0",
                              allOf<Addressing>().at(fields.value(3).toUInt()),
                              fields.value(4) == "1"});
    }
    if (kind != "value") return addBuffer(fields);
    const QByteArray bytes = QByteArray::fromHex(fields.value(3).toLatin1());
    return spellValue(elementNamed(fields.value(2).toStdString()), std::as_bytes(std::span(bytes)));
  }

  /// From the values whose names suggest a width or the bytes of a row, then from the range.
  [[nodiscard]] std::vector<std::size_t> likelyWidths(Element type) const {
    static const QRegularExpression across("width|cols|^w$|^nx$",
                                           QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression row("step|pitch", QRegularExpression::CaseInsensitiveOption);
    std::vector<std::size_t> widths;
    for (const QStringList& fields : lines_) {
      const QByteArray bytes = QByteArray::fromHex(fields.value(3).toLatin1());
      if (fields[0] != "value" || bytes.size() != 4) continue;
      const auto value =
          static_cast<std::size_t>(readScalar(Scalar::u32, std::as_bytes(std::span(bytes)), 0));
      if (fields[1].contains(row)) widths.insert(widths.begin(), value / type.bytes());
      if (fields[1].contains(across)) widths.push_back(value);
    }
    if (launch_.range.size() > 1) widths.push_back(std::stoull(launch_.range[0]));
    return widths;
  }

  std::string addBuffer(const QStringList& fields) {
    const QString expected = data_.filePath(fields[1] + "-expected.bin");
    const bool changed = QFileInfo::exists(expected);
    Buffer buffer{.name = fields[1].toStdString(),
                  .holds = changed ? Holds::result : Holds::input,
                  .start = Start::data,
                  .expect = changed ? Expect::data : Expect::nothing};
    const Origins origins{data_.filePath(fields[1] + ".bin"), {}, changed ? expected : QString()};
    if (fields[0] == "image") {
      buffer.image = parseImageFormat(
          describe(ClImageFormat{fields.value(2).toUInt(), fields.value(3).toUInt()}));
      buffer.type = elementOf(*buffer.image);
      buffer.size = {fields.value(4).toStdString(), fields.value(5).toStdString()};
    } else {
      const auto bytes = static_cast<std::size_t>(QFileInfo(origins.start).size());
      Element type = elementNamed(fields.value(2).toStdString()).value_or(Element{Scalar::u8});
      if (bytes % type.bytes() != 0) type = {Scalar::u8};
      buffer.type = type;
      buffer.size = sidesFor(bytes / type.bytes(), likelyWidths(type));
    }
    file_.origins[buffer.name] = origins;
    return file_.description.buffers.emplace_back(buffer).name;
  }

  /// The largest input that can be shown. The limit is a copy of its size.
  void chooseFrame() {
    const auto bytesOfFrame = [](const Buffer& buffer) {
      const bool fit =
          buffer.holds == Holds::input && buffer.size.size() == 2 && pixelOf(buffer.type.value());
      return fit ? extentOf(buffer, {}).bytes() : 0;
    };
    auto& buffers = file_.description.buffers;
    Buffer& largest = *std::ranges::max_element(buffers, {}, bytesOfFrame);
    Bytes total = 0;
    for (const Buffer& buffer : buffers) total += extentOf(buffer, {}).bytes();
    if (bytesOfFrame(largest) * 16 >= total) {
      file_.size = extentOf(largest, {}).shape().size;
      largest.holds = Holds::frame;
    } else {
      const std::uint32_t side = std::max(largestSquare(total / 2, PixelType::f32), 1U);
      file_.size = {side, side};
    }
  }

  QDir data_;
  std::vector<QStringList> lines_;
  Launch launch_;
  KernelFile file_;
};

/// KERNEL, or else KERNEL-2 and so on: the first that no other capture has, in whole or in part.
/// Renaming fails where the name is taken, so two captures at once get different ones.
QString moveToFreeName(const QString& taken, const QString& kernel, const QDir& folder) {
  for (int number = 1;; ++number) {
    const QString name =
        folder.filePath(number == 1 ? kernel : kernel + '-' + QString::number(number));
    const QString data = name + "-capture";
    if (QFileInfo::exists(name + ".toml")) continue;
    if (QDir().rename(taken, data)) return name;
    if (!QFileInfo::exists(data))
      throw writeError(data, "the folder cannot be made; check its parent");
  }
}

}  // namespace

Capture::Capture(const std::string& kernel, const QString& folder)
    : kernel_(checkedName(kernel)),
      folder_(QDir(folder).absolutePath()),
      scratch_(folder_.filePath(".clferry-capture-XXXXXX")) {
  if (!scratch_.isValid())
    throw writeError(folder_.path(), scratch_.errorString().toStdString() +
                                         "; capture from a folder that you can write in");
}

std::map<std::string, std::string> Capture::variables() const {
  return {{capture::kernelVariable, kernel_},
          {capture::folderVariable, scratch_.path().toStdString()},
          {"OPENCV_OPENCL_CACHE_ENABLE", "0"},
          {"PYOPENCL_NO_CACHE", "1"}};
}

QString Capture::finish(const std::vector<std::string>& launched) {
  const QString taken = scratch_.filePath(capture::takenFolder);
  if (!QFileInfo::exists(taken + '/' + capture::launchFile)) {
    std::string cause = contentOf(scratch_.filePath(capture::problemFile)).toStdString();
    if (cause.empty() && std::ranges::count(launched, kernel_) > 0)
      cause = "the program ended before a launch of it did; let it run for longer";
    if (cause.empty()) {
      cause = launched.empty() ? "the program launched no kernel"
                               : fmt::format("the program did not launch it; choose from {}",
                                             fmt::join(launched, ", "));
    }
    throw InputError(fmt::format("cannot capture '{}': {}", kernel_, cause));
  }
  const QString name = moveToFreeName(taken, QString::fromStdString(kernel_), folder_);
  QString path = name + ".toml";
  const QString data = name + "-capture";
  const std::string text =
      descriptionText(CapturedLaunch(kernel_, data).file(), path,
                      "One launch of a real program, with its inputs and its own results.");
  for (const char* spent : {capture::launchFile, capture::optionsFile}) QDir(data).remove(spent);
  saveFile(path, [&](QFileDevice& out) { out.write(text.c_str()); });
  return path;
}

}  // namespace clferry::user
