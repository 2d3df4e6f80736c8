#include "engine/data/tables/rows.h"

#include "engine/data/tables/names.h"

#include <bit>
#include <cstring>

namespace espalier::data {

bool Rows::next() {
    while (at_ < text_.size()) {
        split();
        if (width_ > 0) {
            return true;
        }
    }
    return false;
}

void Rows::split() {
    ++number_;
    fields_.clear();
    copies_.clear();
    width_ = 0;
    openQuote_ = false;
    for (std::size_t count = 1;; ++count) {
        const std::string_view field = takeField();
        if (count <= maxColumns + 1) {
            fields_.emplace_back(field.data(), field.size());
        }
        width_ = field.empty() ? width_ : count;
        const std::size_t next = separator_ == ' ' ? afterSpaces(at_) : at_;
        const bool last = next >= text_.size() || text_[next] == '\n';
        at_ = (last ? next : at_) + 1;
        if (last) {
            return;
        }
    }
}

std::string_view Rows::takeField() {
    at_ = afterSpaces(at_);
    std::string_view field;
    if (at_ == text_.size() || text_[at_] != '"' || !takeQuoted(field)) {
        const std::size_t end = fieldEnd();
        field = text_.substr(at_, end - at_);
        at_ = end;
    }
    const auto visible = [](char c) { return static_cast<signed char>(c) > ' '; };
    return field.empty() || (visible(field.front()) && visible(field.back())) ? field : stripped(field);
}

std::size_t Rows::fieldEnd() const {
    // Eight bytes at a time. The lowest bit that `zeros` sets is in the first byte that is zero.
    constexpr std::uint64_t ones = 0x01010101'01010101;
    const auto zeros = [](std::uint64_t word) { return (word - ones) & ~word & (ones << 7); };
    const std::uint64_t separators = ones * static_cast<unsigned char>(separator_);
    std::size_t end = at_;
    for (std::uint64_t word = 0; separator_ != ' ' && end + sizeof word <= text_.size(); end += sizeof word) {
        std::memcpy(&word, text_.data() + end, sizeof word);
        if (const std::uint64_t found = zeros(word ^ separators) | zeros(word ^ (ones * '\n'))) {
            return end + (std::countr_zero(found) / 8);
        }
    }
    while (!endsField(end)) {
        ++end;
    }
    return end;
}

bool Rows::takeQuoted(std::string_view& field) {
    bool doubled = false;
    std::size_t close = text_.find('"', at_ + 1);
    while (close < text_.size() - 1 && text_[close + 1] == '"') {
        doubled = true;
        close = text_.find('"', close + 2);
    }
    if (close == std::string_view::npos || (!endsField(close + 1) && !endsField(afterSpaces(close + 1)))) {
        const bool taken = takeEscaped(field);
        openQuote_ |= !taken;
        return taken;
    }
    field = text_.substr(at_ + 1, close - at_ - 1);
    field = doubled ? unescaped(field) : field;
    at_ = endsField(close + 1) ? close + 1 : afterSpaces(close + 1);
    return true;
}

/// R puts a backslash before a quote within a field. Such a field stays on its line.
bool Rows::takeEscaped(std::string_view& field) {
    std::string copy;
    std::size_t at = at_ + 1;
    for (; at < text_.size() && text_[at] != '"' && text_[at] != '\n'; ++at) {
        at += text_.substr(at).starts_with("\\\"") ? 1 : 0;
        copy += text_[at];
    }
    if (at == text_.size() || text_[at] != '"' || !endsField(at + 1)) {
        return false;
    }
    field = copies_.emplace_back(std::move(copy));
    at_ = at + 1;
    return true;
}

std::string_view Rows::unescaped(std::string_view field) {
    std::string& copy = copies_.emplace_back();
    for (std::size_t i = 0; i < field.size(); i += field[i] == '"' ? 2 : 1) {
        copy += field[i];
    }
    return copy;
}

std::size_t Rows::afterSpaces(std::size_t at) const {
    while (at < text_.size() && (text_[at] == ' ' || text_[at] == '\t') &&
           (text_[at] != separator_ || separator_ == ' ')) {
        ++at;
    }
    return at;
}

} // namespace espalier::data
