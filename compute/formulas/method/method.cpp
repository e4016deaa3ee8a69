#include "compute/formulas/method/method.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <utility>

#include "assets/embedded.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/formulas/method/method_scope.h"

namespace basins {
namespace {

using Tokens = std::span<const Token>;

constexpr int kVersion = 1;

struct Line {
  /// Up to the comment.
  std::string_view code;
  std::optional<std::string_view> comment;
  int number = 1;
  /// In the whole text.
  std::size_t offset = 0;

  /// `place` is within the line.
  [[nodiscard]] InputError error(std::string_view message, TextSpan place) const {
    return InputError(formatted("Line {}: {}", number, message),
                      TextSpan{offset + place.begin, offset + place.end});
  }
};

std::vector<Line> split_into_lines(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::vector<Line> lines;
  std::size_t offset = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  for (int number = 1; offset < text.size(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n", offset), text.size());
    const std::string_view line = text.substr(offset, end - offset);
    const std::size_t mark = std::min(line.find_first_of("#%"), line.find("//"));
    lines.push_back({line.substr(0, mark), std::nullopt, number, offset});
    if (mark != std::string_view::npos) {
      const std::size_t words = std::min(line.find_first_not_of("#%/", mark), line.size());
      lines.back().comment = trimmed(line.substr(words));
    }
    offset = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  return lines;
}

void read_opening_comment(std::span<const Line> lines, Method& method) {
  for (const Line& line : lines) {
    if (!trimmed(line.code).empty() || (!line.comment && !method.title.empty())) {
      return;
    }
    if (line.comment && !line.comment->empty()) {
      std::string& part = method.title.empty() ? method.title : method.description;
      part.append(part.empty() ? "" : " ").append(*line.comment);
    }
  }
}

/// Reads one statement from each line:
///   name "=" value | "param" name "=" number | "keep" name "=" value | "next" [name] "=" value |
///   name "(" name {"," name} ")" "=" value | "order" number | "version" number
class Reader {
 public:
  explicit Reader(Method& method) : method_(method), scope_(method) {}

  void read(const Line& line) {
    line_ = line;
    try {
      const PlainText& plain = texts_.emplace_back(to_plain_text(line.code));
      const std::vector<Token> tokens = split_into_tokens(plain);
      rest_ = tokens;
      while (!rest_.empty() && rest_.back().text == ";") {
        rest_ = rest_.first(rest_.size() - 1);
      }
      if (!rest_.empty()) {
        statement();
      }
    } catch (const InputError& error) {
      throw line.error(error.what(), error.place().value_or(TextSpan{0, line.code.size()}));
    }
  }

  void finish() {
    if (!has_next_) {
      const std::size_t end = method_.text.size();
      throw InputError("The method needs a line such as: next = z - f(z)/f'(z)",
                       TextSpan{end, end});
    }
    if (!awaited_.empty()) {
      throw InputError(awaited_.begin()->second);
    }
    count_evaluations(method_);
    if (method_.calls.empty()) {
      method_.notes.emplace_back("The method never calls f, so it knows nothing of its roots.");
    }
  }

 private:
  void statement() {
    last_ = rest_.front();
    const Token first = name();
    if (first.text == "param") {
      parameter();
    } else if (first.text == "keep") {
      keep();
    } else if (first.text == "next") {
      next(first);
    } else if (first.text == "order") {
      order();
    } else if (first.text == "version") {
      version();
    } else if (!rest_.empty() && rest_.front().text == "(") {
      function(first);
    } else {
      scope_.define(first, value());
    }
  }

  Token name() {
    if (rest_.empty() || rest_.front().kind != TokenKind::kWord) {
      throw InputError("A name is missing. A line looks like: y = z - f(z)/f'(z)",
                       rest_.empty() ? last_.place : rest_.front().place);
    }
    last_ = take_name(rest_);
    return last_;
  }

  bool accept_equals() {
    const bool is_there = !rest_.empty() && rest_.front().kind == TokenKind::kEquals;
    if (is_there) {
      last_ = rest_.front();
      rest_ = rest_.subspan(1);
    }
    return is_there;
  }

  void expect_equals() {
    if (!accept_equals()) {
      throw InputError(formatted("An '=' and a value must follow {}.", in_quotes(last_.text)),
                       last_.place);
    }
  }

  void expect_more() const {
    if (rest_.empty()) {
      throw InputError(formatted("Something is missing after '{}'.", last_.text), last_.place);
    }
  }

  [[nodiscard]] TextSpan place_of_rest() const {
    return {rest_.front().place.begin, rest_.back().place.end};
  }

  NodeId value() {
    expect_equals();
    expect_more();
    return scope_.read(rest_);
  }

  /// Exact if it is typed as a decimal number; the likes of 2/3 are rounded.
  DecimalComplex number() {
    constexpr slong kBits = 256;
    constexpr int kDigits = 30;
    constexpr double kMaxLog2 = 1000;
    expect_more();
    const Token& last = rest_.back();
    try {
      return DecimalComplex::parse({rest_.front().text.begin(), last.text.end()});
    } catch (const InputError&) {
      Method scratch;
      const NodeId top = MethodScope(scratch).read(rest_);
      if (scratch.expression.is_constant(top)) {
        const Ball result = scratch.expression.evaluate(top, std::vector<Ball>(1), kBits);
        if (acb_is_finite(result.get()) != 0 && result.log2_abs() < kMaxLog2) {
          const double log2_size = acb_contains_zero(result.get()) != 0 ? 0 : result.log2_abs();
          const double place = std::clamp(log2_size, -kMaxLog2, 0.0) * std::log10(2);
          return DecimalComplex::from_ball(result, static_cast<std::int64_t>(place) - kDigits);
        }
      }
    }
    throw InputError("This must be a number, such as 1, 2/3 or 0.5+2i.", place_of_rest());
  }

  void function(const Token& own_name) {
    std::vector<std::string> arguments;
    do {
      last_ = rest_.front();
      rest_ = rest_.subspan(1);
      arguments.emplace_back(name().text);
    } while (!rest_.empty() && rest_.front().kind == TokenKind::kComma);
    if (rest_.empty() || rest_.front().text != ")") {
      throw InputError("A function looks like: G(t) = (1 + t)/(1 - t)", last_.place);
    }
    rest_ = rest_.subspan(1);
    expect_equals();
    expect_more();
    scope_.define_function(own_name, std::move(arguments), rest_);
  }

  void parameter() {
    const Token token = name();
    expect_equals();
    scope_.define(token, method_.expression.add_symbol(token.text));
    method_.parameters.push_back({std::string(token.text), number()});
  }

  void keep() {
    const Token token = name();
    if (method_.kept.size() == kMaxKeptValues) {
      throw InputError(formatted("A method can keep at most {} values.", kMaxKeptValues),
                       token.place);
    }
    const NodeId start = value();
    const NodeId symbol = method_.expression.add_symbol(token.text);
    scope_.define(token, symbol);
    method_.kept.push_back({symbol, start});
    const std::string message = formatted(
        "Say what {0} becomes in each step, with a line such as 'next {0} = z'.", token.text);
    awaited_.emplace(token.text, line_.error(message, token.place));
  }

  void next(const Token& keyword) {
    const bool is_named = !rest_.empty() && rest_.front().kind == TokenKind::kWord;
    const Token target = is_named ? name() : keyword;
    if (!is_named || target.text == "z") {
      if (std::exchange(has_next_, true)) {
        throw InputError("The next iterate is already given.", target.place);
      }
      method_.next = value();
      return;
    }
    const auto kept = std::ranges::find(method_.kept, target.text, [&](const Method::Kept& entry) {
      return std::string_view(method_.expression.symbol(entry.symbol));
    });
    if (kept == method_.kept.end()) {
      throw InputError(formatted("{} is not kept. Start it on an earlier line, with 'keep'.",
                                 in_quotes(target.text)),
                       target.place);
    }
    if (awaited_.erase(std::string(target.text)) == 0) {
      throw InputError(formatted("The next {} is already given.", target.text), target.place);
    }
    kept->next = value();
  }

  void order() {
    accept_equals();
    const DecimalComplex claim = number();
    if (claim.im.sign() != 0 || claim.re < Decimal(1.0)) {
      throw InputError("An order of convergence is a real number, 1 or more.", place_of_rest());
    }
    method_.claimed_order = claim.re.to_double();
  }

  void version() {
    accept_equals();
    if (number() != DecimalComplex{Decimal(kVersion), {}}) {
      throw InputError(formatted("This basins reads methods of version {}.", kVersion),
                       place_of_rest());
    }
  }

  Method& method_;
  /// The tokens of functions point into these.
  std::deque<PlainText> texts_;
  MethodScope scope_;
  bool has_next_ = false;
  /// For each kept value that has no next one yet, the error that says so.
  std::map<std::string, InputError> awaited_;

  Line line_;
  /// The last token that was read from the line, and those after it.
  Token last_;
  Tokens rest_;
};

using Catalogue = std::map<std::string_view, std::shared_ptr<const Method>, std::less<>>;

Catalogue read_catalogue() {
  constexpr std::string_view kFolder = "assets/methods/";
  Catalogue methods;
  for (const auto& [path, contents] : embedded_files()) {
    if (path.starts_with(kFolder)) {
      methods[path.substr(0, path.rfind('.')).substr(kFolder.size())] = read_method(contents);
    }
  }
  return methods;
}

const Catalogue& catalogue() {
  static const Catalogue kMethods = read_catalogue();
  return kMethods;
}

}  // namespace

std::shared_ptr<const Method> read_method(std::string_view text) {
  if (text.size() > kMaxMethodBytes) {
    throw InputError(formatted("The method is longer than {} bytes.", kMaxMethodBytes));
  }
  Method method{.text = std::string(text)};
  const std::vector<Line> lines = split_into_lines(text);
  read_opening_comment(lines, method);
  Reader reader(method);
  for (const Line& line : lines) {
    reader.read(line);
  }
  reader.finish();
  return std::make_shared<const Method>(std::move(method));
}

Parameters parameter_values(const Method& method, const Parameters& given) {
  Parameters values;
  for (const auto& [name, default_value] : method.parameters) {
    const auto found = given.find(name);
    values[name] = found == given.end() ? default_value : found->second;
  }
  return values;
}

std::vector<std::string_view> built_in_method_names() {
  std::vector<std::string_view> names;
  for (const auto& [name, method] : catalogue()) {
    names.push_back(name);
  }
  return names;
}

std::shared_ptr<const Method> built_in_method(std::string_view name) {
  if (const auto found = catalogue().find(lowered(trimmed(name))); found != catalogue().end()) {
    return found->second;
  }
  const std::vector<std::string_view> names = built_in_method_names();
  std::string advice = suggestion(name, names);
  if (advice.ends_with('?')) {
    advice += " The methods are " + listed(names);
  }
  throw InputError(formatted("there is no method {}; {}", in_quotes(name), advice));
}

std::shared_ptr<const Method> map_method() {
  static const std::shared_ptr<const Method> kMethod = read_method("# Map\nnext = f(z)\n");
  return kMethod;
}

}  // namespace basins
