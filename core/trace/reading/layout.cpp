#include "core/trace/reading/layout.hpp"

#include <QFile>

#include <fmt/format.h>

#include "core/base/json_line.hpp"
#include "core/storage/save_file.hpp"

namespace clferry::trace {
namespace {

Turn turnIn(const nlohmann::json& from) {
  auto work = from.value("fixes", nlohmann::json::object());
  // Format 1 knew only one fix.
  if (from.value("staged", false))
    work["staged"] = {from.at("stagedCalls"), from.at("stagedBytes")};
  Turn turn{{}, Nanos(from.at("wallNs").get<Nanos::rep>()), from.at("status")};
  for (const auto& [word, done] : work.items()) {
    if (const auto fix = fromName<Fix>(word)) turn.fixes.insert(*fix);
    turn.work[word] = {done.at(0), done.at(1)};
  }
  return turn;
}

}  // namespace

format::Header headerOf(QFile& file) {
  const QString path = file.fileName();
  const QByteArray first = file.read(sizeof(format::Header));
  if (!first.startsWith(QByteArrayView(format::magic.data(), format::magic.size()))) {
    throw readError(path, "it is not a trace; choose a file that `clferry trace` wrote");
  }
  const auto header = valueAt<format::Header>({first.begin(), first.end()});
  if (!header || header->format == 0) {
    throw readError(path, "its header is cut short or damaged; copy it or trace the program again");
  }
  if (header->format > format::version) {
    throw readError(path, fmt::format("it is a trace of format {}, and this clferry reads up to "
                                      "{}; open it with a newer clferry",
                                      header->format, format::version));
  }
  return *header;
}

std::string encodeNotes(const Notes& notes) {
  auto turns = nlohmann::json::array();
  for (const Turn& turn : notes.turns) {
    auto work = nlohmann::json::object();
    for (const Fix fix : turn.fixes) {
      const Fixed done = workOf(turn.work, fix);
      work[std::string(name(fix))] = {done.calls, done.bytes};
    }
    turns.push_back({{"fixes", work}, {"wallNs", turn.wall.count()}, {"status", turn.status}});
  }
  auto places = nlohmann::json::array();
  for (const auto& [id, line] : notes.places)
    places.push_back({id, line.file, line.number, line.function});
  return jsonLine({{"command", notes.command},
                   {"sites", notes.sites},
                   {"whyEmpty", notes.whyEmpty},
                   {"runs", notes.runs},
                   {"turns", turns},
                   {"notices", notes.notices},
                   {"places", places},
                   {"sources", notes.sources},
                   {"packages", notes.packages}});
}

std::optional<Notes> decodeNotes(const std::string& text) {
  try {
    return decodeLine(text, [](const nlohmann::json& from) {
      Notes notes;
      from.at("command").get_to(notes.command);
      from.at("sites").get_to(notes.sites);
      from.at("whyEmpty").get_to(notes.whyEmpty);
      from.at("runs").get_to(notes.runs);
      notes.notices = from.value("notices", notes.notices);
      notes.packages = from.value("packages", notes.packages);
      notes.sources = from.value("sources", notes.sources);
      for (const auto& place : from.value("places", nlohmann::json::array()))
        notes.places[place.at(0)] = {place.at(1), place.at(2), place.at(3)};
      for (const auto& turn : from.at("turns")) notes.turns.push_back(turnIn(turn));
      return notes;
    });
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

}  // namespace clferry::trace
