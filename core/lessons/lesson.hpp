#pragma once

#include <map>

#include "core/analysis/charts/chart_data.hpp"
#include "core/analysis/charts/diagram.hpp"
#include "core/lessons/claim.hpp"
#include "core/run/options.hpp"
#include "core/user_kernel/reading/kernel_file.hpp"

namespace clferry {

/// A case that claims can name.
struct LessonCase {
  std::string name;
  std::string key;
  OptionValues options;  ///< These win over the lesson's and the student's.
  std::size_t line = 0;  ///< In the lesson's file.
};

struct LessonChart {
  ChartKind kind = ChartKind::comparison;
  std::string caseName{};  ///< For a chart of one case.
};

/// What a student can change before running again.
struct Variation {
  std::string hint;
  OptionValues options;
};

struct Lesson {
  std::string name;  ///< Of its file, without the ending.
  std::string title;
  std::string question;
  std::string introduction;  ///< Blank lines part the paragraphs, as in `explanation`.
  Diagram diagram;
  OptionValues options;
  OptionValues optionsOnGpu;   ///< These win over `options`.
  OptionValues optionsInFull;  ///< The original size and count, which win over both.
  std::vector<LessonCase> cases;
  bool numbered = false;  ///< Its claims call the cases by their places in that list, from 1.
  std::vector<Claim> claims;
  std::vector<LessonChart> charts;
  std::string explanation;
  Variation variation;
  std::vector<std::string> recordings;     ///< Paths of saved runs.
  std::optional<user::KernelFile> kernel;  ///< One that students edit. Its case is kernel/NAME.
};

/// The lesson's options for this device, with the student's `changes` on top.
OptionValues optionsFor(const Lesson& lesson, const DeviceInfo& device,
                        const OptionValues& changes = {});

/// "size 512, u8 pixels, 200 iterations"
std::string inPlainWords(const OptionValues& options);

/// Whether a change of it would reach any of the lesson's cases. Throws InputError.
bool takesChange(const Lesson& lesson, Option option, const Catalog& catalog);

/// Throws InputError, with the line, for a case that the catalog cannot make or a phase that it
/// lacks.
void checkCases(const Lesson& lesson, const Catalog& catalog);

/// One plan, so that all of the lesson's cases take turns. A case that needs several devices is
/// left out where the platform has only one. Throws InputError.
Plan planFor(const Lesson& lesson, const OptionValues& changes, const Catalog& catalog,
             const Inventory& inventory, const DeviceInfo& device, Bytes hostMemory);

/// Where the plan has each of the lesson's cases, by name. A recording may lack some.
using CaseIndices = std::map<std::string, std::size_t, std::less<>>;
CaseIndices findCases(const Lesson& lesson, const OptionValues& changes, const Plan& plan);

}  // namespace clferry
