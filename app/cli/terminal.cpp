#include "app/cli/terminal.h"

#include "engine/core/error.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <iostream>
#include <system_error>

namespace espalier::cli {
namespace {

constexpr std::string_view clearLine = "\r\x1b[K";

void writeError(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

std::size_t characters(std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

void writeOutput(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
}

/// Spells out the control characters, other than line breaks and tabs. The spelling is also JSON's.
std::string inert(std::string_view text) {
    std::string shown;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool twoBytes = text[i] == '\xC2' && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
        const char c = text[i += twoBytes ? 1 : 0];
        if (twoBytes || c == '\x7F' || (c >= 0 && c < ' ' && c != '\n' && c != '\t')) {
            shown += "\\u00" + hex(bytesOf({&c, 1}));
        } else {
            shown += c;
        }
    }
    return shown;
}

} // namespace

void print(std::string_view text) {
    writeOutput(inert(text));
}

void printData(std::string_view text) {
    isatty(STDOUT_FILENO) != 0 ? print(text) : writeOutput(text);
}

void flushOutput() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        fail(Fault::Work, "The output could not be written: %1.", std::generic_category().message(errno));
    }
}

void printError(std::string_view message) {
    if (!message.empty()) {
        writeError(inert(message) + "\n");
    }
}

bool canAsk() {
    return isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0;
}

bool ask(const std::string& question) {
    writeError(inert(question) + " [y/N] ");
    std::string answer;
    std::getline(std::cin, answer);
    answer = lowered(trimmed(answer));
    return answer == "y" || answer == "yes";
}

void printTable(std::vector<std::vector<std::string>> rows) {
    std::vector<std::size_t> widths;
    for (auto& row : rows) {
        std::ranges::transform(row, row.begin(), inert);
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], characters(row[i]));
        }
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += row[i] + std::string(widths[i] - characters(row[i]) + 2, ' ');
        }
        print(line.substr(0, line.find_last_not_of(' ') + 1) + "\n");
    }
}

ProgressBar::ProgressBar() : visible_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
    erase();
}

void ProgressBar::erase() const {
    if (visible_) {
        writeError(inMidLine_ ? "\n" : clearLine);
    }
}

void ProgressBar::echo(std::string_view output) {
    if (output.empty()) {
        return;
    }
    writeError(visible_ && !inMidLine_ ? clearLine : "");
    // The run's log has this output too, so a closed pipe is no failure.
    writeOutput(output);
    std::fflush(stdout);
    std::clearerr(stdout);
    inMidLine_ = !output.ends_with('\n') && isatty(STDOUT_FILENO) != 0;
}

void ProgressBar::draw(const history::Run& run, std::int64_t lastStep, const std::string& score) const {
    if (inMidLine_) {
        return;
    }
    constexpr std::size_t cells = 20;
    const auto step = static_cast<double>(run.progress.step);
    const auto last = static_cast<double>(std::max<std::int64_t>(lastStep, 1));
    std::string bar(static_cast<std::size_t>(std::min(step / last, 1.0) * cells), '#');
    bar.resize(cells, '.');
    const bool ends = lastStep != history::unknownLength;
    std::string line = ends ? i18n("[%1] %2/%3", bar, step, last) : i18n("step %1", step);
    if (ends && run.stepsPerSecond > 0) {
        line += i18n("  %1 left  %2 steps/s", duration(std::max(last - step, 0.0) / run.stepsPerSecond),
                     run.stepsPerSecond);
    }
    line += "  " + inert(score);
    // A line that wraps cannot be redrawn.
    winsize size{};
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    writeError(std::string(clearLine) + line.substr(0, known ? size.ws_col - 1 : 79));
}

} // namespace espalier::cli
