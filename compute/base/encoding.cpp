#include "compute/base/encoding.h"

#include <algorithm>
#include <bit>

#include "compute/base/errors.h"
#include "compute/base/text.h"

namespace basins {
namespace {

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const unsigned trailing = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  text += static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing)));
  for (unsigned left = trailing; left > 0; --left) {
    text += static_cast<char>(0x80U | ((code >> (6 * (left - 1))) & 0x3FU));
  }
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  constexpr char32_t kHighSurrogates = 0xD800;
  constexpr char32_t kLowSurrogates = 0xDC00;
  const auto unit_at = [&](std::size_t at) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first * 256U + second : second * 256U + first;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit_at(at);
    if (code >= kHighSurrogates && code < kLowSurrogates && at + 3 < bytes.size()) {
      at += 2;
      code = 0x10000 + ((code - kHighSurrogates) << 10U) + (unit_at(at) & 0x3FFU);
    }
    append_utf8(text, code);
  }
  return text;
}

bool is_utf8(std::string_view bytes) {
  int awaited = 0;
  for (const char byte : bytes) {
    if (continues_character(byte) != (awaited > 0)) {
      return false;
    }
    const int length = std::countl_one(static_cast<unsigned char>(byte));
    awaited = awaited > 0 ? awaited - 1 : std::max(length - 1, 0);
  }
  return awaited == 0;
}

std::string to_utf8(std::string_view bytes) {
  const bool little_endian = bytes.starts_with("\xFF\xFE");
  const bool big_endian = bytes.starts_with("\xFE\xFF");
  if (little_endian || big_endian) {
    return from_utf16(bytes, big_endian);
  }
  // Without a mark, UTF-16 shows by the zero half of its first character.
  if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
    return from_utf16(bytes, bytes[0] == '\0');
  }
  if (is_utf8(bytes)) {
    return std::string(bytes);
  }
  std::string text;
  for (const char byte : bytes) {
    append_utf8(text, static_cast<unsigned char>(byte));
  }
  return text;
}

}  // namespace

std::string decoded_text(std::string_view bytes) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  const std::string utf8 = to_utf8(bytes);
  if (utf8.find('\0') != std::string::npos) {
    throw InputError("it is not a text file");
  }
  std::string text;
  for (std::string_view rest = utf8; !rest.empty();) {
    std::size_t length = 1;
    if (rest.starts_with(kByteOrderMark)) {
      length = kByteOrderMark.size();
    } else if (rest.starts_with(kNoBreakSpace)) {
      length = kNoBreakSpace.size();
      text += ' ';
    } else if (rest.front() == '\r') {
      length = rest.starts_with("\r\n") ? 2 : 1;
      text += '\n';
    } else {
      text += rest.front();
    }
    rest.remove_prefix(length);
  }
  return text;
}

}  // namespace basins
