#pragma once

#include "engine/history/db/records.h"

namespace espalier::cli {

/// Writes the text to standard output. Here and below, control codes are spelled out, so that they do not
/// act.
void print(std::string_view text);

/// As print() on a terminal. A file or a pipe gets the text as it is.
void printData(std::string_view text);

/// Fails if standard output could not be written.
void flushOutput();

/// Writes a line to standard error, unless the message is empty.
void printError(std::string_view message);

/// Whether a person is at the terminal.
bool canAsk();
bool ask(const std::string& question);

/// Prints the rows in aligned columns.
void printTable(std::vector<std::vector<std::string>> rows);

/// One line on standard error that redraws itself, if that is a terminal.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(ProgressBar&&) = delete;
    ~ProgressBar();

    [[nodiscard]] bool visible() const { return visible_; }
    void draw(const history::Run& run, std::int64_t lastStep, const std::string& score) const;

    /// Clears the bar's line, so that a message can take its place.
    void erase() const;

    /// Puts a script's output above the bar, on standard output.
    void echo(std::string_view output);

private:
    bool visible_;
    bool inMidLine_ = false;
};

} // namespace espalier::cli
