// Text for users, in their language. xgettext finds it by these names.
#pragma once

#include <libintl.h>

#include <format>
#include <string>

namespace refpaint {

constexpr const char* text_domain = "refpaint";

// Marks text that is translated later.
constexpr const char* translatable(const char* text) { return text; }

inline const char* translated(const char* text) { return dgettext(text_domain, text); }

// Translates, and then fills in the fields. Those of a text with several are numbered, so that they can change places.
std::string phrase(const char* format, const auto&... values) {
  return std::vformat(translated(format), std::make_format_args(values...));
}

// The same, in the form that suits `count`, which is the first field.
std::string counted_phrase(const char* singular, const char* plural, std::size_t count, const auto&... values) {
  return std::vformat(dngettext(text_domain, singular, plural, count), std::make_format_args(count, values...));
}

}  // namespace refpaint
