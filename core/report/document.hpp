#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/base/device.hpp"
#include "core/report/table.hpp"

/// What a report says, with no word on how it looks. All of its text is plain, and may be the
/// user's. Each file in `forms` shows it in one way, and the window has a view for it.
namespace clferry::report {

struct Heading {
  enum class Level : std::uint8_t { section, subsection, folded };

  std::string text;
  Level level = Level::section;  ///< A page hides what follows a folded one, until it is opened.
};

/// Sentences that belong together, each on a line of its own.
struct Text {
  std::vector<std::string> lines;
  Tone tone = Tone::plain;
};

/// Names beside their values.
struct Details {
  std::vector<Detail> lines;
};

struct Finding {
  std::string title;
  std::string text{};
  /// Such as why, where and what to do next. Those with no value are left out.
  std::vector<Detail> lines{};
  std::string key{};   ///< What scripts and the manual call it.
  std::string code{};  ///< That does what it advises.
  std::string link{};  ///< In the window, these words lead to the subject.
  std::size_t subject = 0;
  std::optional<std::size_t> sourceLine{};  ///< In the window, a second link leads to this.
};

/// Its lines and spaces are kept.
struct Code {
  std::string text;
};

/// What a student has written, or room to write it.
struct Answer {
  std::string text;
};

struct Picture {
  std::string words;
  std::string address;  ///< A data URL. If it is empty, there is no picture.
};

using Block = std::variant<Heading, Text, Details, Table, Finding, Code, Answer, Picture>;

struct Document {
  std::vector<Block> blocks{};
  std::string title{};  ///< Of a page that stands alone.

  void add(Block block);
  void append(Document part);
  /// A paragraph, unless it is empty.
  void say(std::string sentence, Tone tone = Tone::plain);
  void sayAll(std::vector<std::string> lines, Tone tone = Tone::plain);
};

/// A message, with a capital and a full stop.
std::string sentenceOf(std::string message);

}  // namespace clferry::report
