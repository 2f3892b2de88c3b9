#pragma once

#include <QString>
#include <functional>

class QWidget;

namespace clferry {

/// A slow Python script of examples/python.
struct ExampleScript {
  const char* name;  ///< Of its file, without the ending.
  const char* title;
  const char* module;   ///< That it imports.
  const char* package;  ///< Debian's, of that module.
};

/// A button for each, side by side.
QWidget* exampleButtons(const std::function<void(const ExampleScript&)>& chosen);

/// A Python that has the example's module. Throws InputError if there is none.
QString pythonFor(const ExampleScript& example);

/// The path of the user's own copy, which is made once and so keeps their edits. Throws InputError.
QString ownCopyOf(const ExampleScript& example);

}  // namespace clferry
