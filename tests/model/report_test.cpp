#include <QDir>

#include <gmock/gmock.h>

#include "core/report/forms/html.hpp"
#include "core/report/forms/markdown.hpp"
#include "core/report/forms/terminal.hpp"

namespace clferry::report {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Table sizesOf(const std::vector<std::string>& words) {
  const Columns<std::string> columns{
      {{"Word", {}, Content::name}, [](const std::string& word) { return word; }},
      {{"Bytes"}, [](const std::string& word) { return std::to_string(word.size()); }}};
  Table table = tableWith(columns);
  for (const std::string& word : words) table.add(rowOf(columns, word));
  return table;
}

/// The text stands in every place that can hold any.
Document filledWith(const std::string& text) {
  Table table{{{text}}, {{text, {{{{text}}}}, text}}, text};
  return {
      {Heading{text}, Text{{text}}, Details{{{text, text}}}, table,
       Finding{text, text, {{text, text}}, text, {}, text}, Answer{text}, Picture{text, "data:,"}},
      text};
}

TEST(Report, AColumnIsWrittenOnceAndAppearsInEveryForm) {
  const Document document{{sizesOf({"µs", "a long word"})}};
  EXPECT_EQ(forTerminal(document),
            "Word         Bytes\n"
            "µs               3\n"
            "a long word     11\n");
  EXPECT_THAT(Markdown::of(document),
              HasSubstr("| Word | Bytes |\n|---|--:|\n| µs | 3 |\n| a long word | 11 |\n"));
  EXPECT_THAT(asHtml(document), AllOf(HasSubstr("<th class=\"figure\">Bytes</th>"),
                                      HasSubstr("<td class=\"figure\">11</td>")));
}

TEST(Report, FindingsAreNumberedAndWrappedAndOnlyTheWindowHasTheirLinks) {
  Document document;
  document.add(Finding{.title = "First"});
  document.add(Finding{.title = "Reuse it",
                       .lines = {{"Why", "one two three four five"}, {"Where", ""}},
                       .key = "rule",
                       .code = "a = 1\n  b()",
                       .link = "Show",
                       .subject = 7});
  EXPECT_EQ(forTerminal(document, 22),
            "1. First\n\n2. Reuse it [rule]\n   Why: one two three\n     four five\n"
            "       a = 1\n         b()\n");
  EXPECT_THAT(asLinkedMarkup(document), HasSubstr("<a href=\"subject:7\">Show</a>"));
  EXPECT_THAT(asHtml(document), AllOf(HasSubstr("one two three"), Not(HasSubstr("subject:"))));
}

TEST(Report, TheUsersTextStaysText) {
  const Document document = filledWith("\x1b[2J<img src=\"x\">|[a](b) @someone\n# c");
  EXPECT_THAT(forTerminal(document), AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\n# c"))));
  EXPECT_THAT(asHtml(document) + asLinkedMarkup(document), Not(HasSubstr("<img src=\"x")));
  EXPECT_THAT(Markdown::of(document),
              AllOf(HasSubstr(R"(\<img src="x"\>\|\[a\](b))"), Not(HasSubstr("J<img")),
                    Not(HasSubstr("@someone")), Not(HasSubstr("\n# c"))));
  EXPECT_THAT(Markdown::of({{Code{"```\n# c"}}}), HasSubstr("````\n```\n# c\n````\n"));
}

TEST(Report, MarkdownHasNoHomeFolder) {
  const std::string own = QDir::homePath().toStdString();
  Document document = filledWith(own + "/a.py --in=/home/someone/b /rootless /mnt/home/c");
  document.add(Code{"open('/home/someone/d')"});
  EXPECT_THAT(Markdown::of(document), AllOf(HasSubstr(R"(\~/a.py --in=\~/b /rootless /mnt/home/c)"),
                                            HasSubstr("open('~/d')"), Not(HasSubstr("someone")),
                                            Not(HasSubstr(own + "/a.py"))));
}

}  // namespace
}  // namespace clferry::report
