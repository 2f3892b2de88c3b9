#include "core/trace/reading/layout.hpp"

#include <QFile>

#include <fmt/format.h>

#include "core/base/json_line.hpp"
#include "core/files/save_file.hpp"

namespace clferry::trace {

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
    turns.push_back({{"staged", turn.staged},
                     {"wallNs", turn.wall.count()},
                     {"status", turn.status},
                     {"stagedCalls", turn.stagedCalls},
                     {"stagedBytes", turn.stagedBytes}});
  }
  return jsonLine({{"command", notes.command},
                   {"sites", notes.sites},
                   {"whyEmpty", notes.whyEmpty},
                   {"runs", notes.runs},
                   {"turns", turns},
                   {"notices", notes.notices}});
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
      for (const auto& turn : from.at("turns")) {
        notes.turns.push_back({turn.at("staged"), Nanos(turn.at("wallNs").get<Nanos::rep>()),
                               turn.at("status"), turn.at("stagedCalls"), turn.at("stagedBytes")});
      }
      return notes;
    });
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

}  // namespace clferry::trace
