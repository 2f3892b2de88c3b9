#include "core/trace/remedies/remedies.hpp"

#include <cctype>

#include <fmt/format.h>

namespace clferry::trace {
namespace {

std::string inWordsOf(const Library& library, std::string_view text) {
  const auto isOfName = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  std::string result;
  while (!text.empty()) {
    const auto length =
        std::max<std::ptrdiff_t>(std::ranges::find_if_not(text, isOfName) - text.begin(), 1);
    const std::string word(text.substr(0, static_cast<std::size_t>(length)));
    const auto own = library.words.find(word);
    result += own == library.words.end() ? word : own->second;
    text.remove_prefix(word.size());
  }
  return result;
}

std::optional<Remedy> ownRemedy(const Library& library, const std::string& rule,
                                const Origin& origin) {
  for (const std::string_view part : {origin.library(), std::string_view()}) {
    const auto found = library.remedies.find({rule, std::string(part)});
    if (found != library.remedies.end()) return asFitsProgram(found->second, library, origin);
  }
  return std::nullopt;
}

std::string blameOn(const Finding& finding, const Origin& origin) {
  const std::string& function = origin.libraries.front().function;
  return fmt::format(
      "The cause lies inside {}{}, and not in your own code.{}", finding.library,
      function.empty() ? "" : fmt::format(", in {}", function),
      finding.fix
          ? ""
          : " 'clferry trace --html FILE' makes a page that you can send to its maintainers.");
}

std::string withNoEdit(Fix fix) {
  if (fix == Fix::tuned) return " With no edit, 'clferry tune' searches for a faster launch.";
  return fmt::format(
      " With no edit, the fix “{0}” of 'clferry boost' may help; 'clferry trace --try {0}' "
      "measures it.",
      name(fix));
}

void addMend(Finding& finding, const Proposal& proposal, const Origin& origin) {
  finding.mend = proposal.mend;
  const Library* library = libraryOf(origin);
  // A native library that clferry does not know may well be the user's own.
  if (library == nullptr && (!origin.inPython || origin.libraries.empty())) return;
  finding.library = library == nullptr ? std::string(origin.library()) : library->name;
  if (auto remedy = library == nullptr ? std::nullopt : ownRemedy(*library, finding.rule, origin)) {
    finding.mend = std::move(remedy->text);
    finding.code = std::move(remedy->code);
  } else if (library != nullptr && !library->words.empty()) {
    finding.mend = inWordsOf(*library, proposal.mend);
  } else if (!proposal.inAnyLibrary) {
    finding.insideLibrary = true;
    finding.mend = blameOn(finding, origin);
  }
}

}  // namespace

Remedy asFitsProgram(Remedy remedy, const Library& library, const Origin& origin) {
  if (library.inPython != origin.inPython) remedy.code.clear();
  return remedy;
}

void addRemedy(Finding& finding, const Proposal& proposal, const Origin& origin) {
  addMend(finding, proposal, origin);
  if (finding.fix) finding.mend += withNoEdit(*finding.fix);
}

}  // namespace clferry::trace
