#include "core/lessons/class/hand_in.hpp"

#include <QCryptographicHash>
#include <QDateTime>
#include <QRegularExpression>

#include <fmt/format.h>

#include "core/base/json_values.hpp"

namespace clferry {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HandIn::Time, name, label, job, outcome, median, own)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HandIn::Measured, device, settings, verdicts, times)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HandIn, lesson, title, question, claims, student, time, answer,
                                   predictions, runs)

namespace {

// The data is one word, MARK:FORMAT:CHECKSUM:BASE64, which outlasts whatever rewrites the markup.
constexpr std::string_view dataMark = "clferry-hand-in:";
constexpr int handInFormat = 1;

QByteArray checksumOf(const QByteArray& json) {
  return QCryptographicHash::hash(json, QCryptographicHash::Sha256).toHex().left(16);
}

HandIn::Measured measuredOf(const JudgedRun& judged, const Lesson& lesson) {
  const DeviceInfo& device = judged.run->plan().device;
  HandIn::Measured measured{
      device.name, inPlainWords(optionsFor(lesson, device, judged.changes)), {}, {}};
  for (const Judgement& each : judged.judgements) measured.verdicts.push_back(each.ruling);
  for (const LessonCase& each : lesson.cases) {
    const auto found = judged.cases.find(each.name);
    if (found == judged.cases.end()) continue;
    const Result& result = judged.results.cases.at(found->second);
    const Settings& settings = result.spec.settings;
    const auto object = each.options.find(setting::object);
    measured.times.push_back(
        {.name = each.name,
         .label = result.label + describeChanged(settings) +
                  (object == each.options.end() ? "" : ", " + object->second),
         .job = result.spec.benchmark.jobTitle() + ", " + describe(settings.shape),
         .outcome = result.outcome.value_or(Outcome::cancelled),
         .median = result.wall ? std::optional(result.wall->timing.estimate.median) : std::nullopt,
         .own = result.spec.configuration.has_value()});
  }
  return measured;
}

bool isSound(const HandIn& data) {
  const auto isTime = [](const HandIn::Time& each) {
    return !each.median || (*each.median >= Nanos(1) && *each.median <= limits::timeout);
  };
  return data.predictions.size() == data.claims.size() &&
         std::ranges::all_of(data.runs, [&](const HandIn::Measured& run) {
           return run.verdicts.size() == data.claims.size() &&
                  std::ranges::all_of(run.times, isTime);
         });
}

InputError unusable(std::string_view cause) {
  return InputError{fmt::format("{}; ask the student to export it again", cause)};
}

HandIn parseData(const QByteArray& word) {
  const QByteArrayList parts = word.split(':');
  if (parts.value(1).toInt() > handInFormat)
    throw InputError("a newer clferry made it; update yours");
  const QByteArray json = QByteArray::fromBase64(parts.value(3));
  try {
    if (checksumOf(json) == parts.value(2)) {
      if (auto data = nlohmann::json::parse(json.toStdString()).get<HandIn>(); isSound(data))
        return data;
    }
  } catch (const std::exception&) {
    throw unusable("its data makes no sense");
  }
  throw unusable("its data is damaged");
}

}  // namespace

HandIn handInOf(const Worksheet& sheet) {
  const Lesson& lesson = sheet.lesson;
  HandIn data{lesson.name, lesson.title, lesson.question, {}, sheet.student};
  data.time = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs).toStdString();
  data.answer = sheet.answer;
  for (const Claim& claim : lesson.claims) {
    data.predictions.push_back(sheet.prediction(data.claims.size()));
    data.claims.push_back(claim.says);
  }
  for (const JudgedRun& judged : sheet.runs) {
    if (judged.origin == Origin::live) data.runs.push_back(measuredOf(judged, lesson));
  }
  return data;
}

QString fileNameOf(const Worksheet& sheet) {
  static const QRegularExpression refused(R"([\x00-\x1f/\\:*?"<>|]|^[.\s]+)");
  constexpr qsizetype longest = 60;
  const QString student =
      QString::fromStdString(sheet.student).replace(refused, " ").simplified().left(longest);
  return (student.isEmpty() ? student : student + " - ") +
         QString::fromStdString(sheet.lesson.name) + ".html";
}

std::string withData(std::string page, const HandIn& data) {
  const auto json = QByteArray::fromStdString(
      nlohmann::json(data).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  return page.insert(page.rfind("</html>"),
                     fmt::format("<data value=\"{}{}:{}:{}\"></data>\n", dataMark, handInFormat,
                                 checksumOf(json).toStdString(), json.toBase64().toStdString()));
}

std::optional<HandIn> dataIn(const QByteArray& page) {
  // The last one, since the student's own words come before it.
  const std::string_view text(page.constData(), static_cast<std::size_t>(page.size()));
  if (const auto at = text.rfind(dataMark); at != std::string_view::npos) {
    const auto word = text.substr(at, text.find_first_of("\"'>", at) - at);
    return parseData(QByteArray(word.data(), std::ssize(word)));
  }
  if (!page.contains(".answer {") || !page.contains("<html lang=\"en-GB\">")) return std::nullopt;
  if (!page.contains("Made by clferry")) throw unusable("it is cut short");
  if (!page.contains(">Your answer</h2>")) return std::nullopt;
  throw InputError(
      "an older clferry made it, whose pages carry no data; read it in a browser, or ask the "
      "student to update and export it again");
}

}  // namespace clferry
