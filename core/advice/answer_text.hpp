#pragma once

#include "core/advice/answer.hpp"
#include "core/report/document.hpp"

// An answer in words, for the window and the terminal.
namespace clferry::advice {

/// The ranked routes. A row's subject is its place among them.
report::Table routesOf(const Answer& answer);

/// The question, the routes, their notes and the verdict.
report::Document documentOf(const Answer& answer);

/// "Upload, 1920×1080 f32, linear access, own memory, new objects"
std::string titleOf(const Question& question);

/// Which route to use, what it gains, and whether it keeps up.
std::string verdictOf(const Answer& answer);

/// The routes that failed or went unmeasured, each with its cause.
std::vector<std::string> problemsOf(const Answer& answer);

/// What the reader of the table must know, and the routes that do not apply.
std::vector<std::string> notesOf(const Answer& answer);

/// One line of JSON.
std::string jsonOf(const Answer& answer);

}  // namespace clferry::advice
