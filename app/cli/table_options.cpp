#include "app/cli/table_options.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "app/cli/console.h"
#include "base/formatted.h"
#include "base/text.h"
#include "platform/output_file.h"

namespace basins {
namespace {

/// The arguments once for each value of an option; as they are if it has none.
std::vector<Arguments> for_each_value(const Arguments& arguments, const std::string& name,
                                      const std::vector<std::string>& values) {
  std::vector<Arguments> variants(std::max<std::size_t>(values.size(), 1), arguments);
  for (std::size_t k = 0; k < values.size(); ++k) {
    variants[k].set(name, {values[k]});
  }
  return variants;
}

std::vector<std::string> listed_methods(const Arguments& arguments) {
  std::vector<std::string> methods;
  for (const std::string& value : arguments.all("--method")) {
    std::error_code ignored;
    for (const std::string_view name :
         split_words(value, std::filesystem::exists(value, ignored) ? "" : ",")) {
      methods.emplace_back(trimmed(name));
    }
  }
  return methods;
}

std::string_view name_in(std::string_view assignment) {
  return trimmed(assignment.substr(0, assignment.find('=')));
}

/// An assignment for each value of NAME=FROM:TO:COUNT.
std::vector<std::string> parse_sweep(std::string_view text) {
  constexpr int kMostValues = 1000;
  constexpr int kDigits = 12;
  const std::size_t equals = text.find('=');
  const std::vector<std::string_view> parts = split_words(text.substr(equals + 1), ":");
  if (equals == std::string_view::npos || parts.size() != 3) {
    throw InputError(in_quotes(text) + " is not a name, a range and a count, such as b=0:2:9");
  }
  const DecimalComplex from = DecimalComplex::parse(parts[0]);
  const DecimalComplex way = DecimalComplex::parse(parts[1]) - from;
  const int count = parse_whole_number(parts[2]);
  if (count < 2 || count > kMostValues) {
    throw InputError(formatted("a sweep has from 2 to {} values, not {}", kMostValues, count));
  }
  std::vector<std::string> assignments;
  for (int k = 0; k < count; ++k) {
    const Decimal share(k / (count - 1.0));
    const auto part = [&](const Decimal& whole) {
      return (whole * share).rounded_to_digits(kDigits);
    };
    assignments.push_back(formatted(
        "{}={}", name_in(text), (from + DecimalComplex{part(way.re), part(way.im)}).to_string()));
  }
  return assignments;
}

TableFormat requested_format(const Arguments& arguments) {
  // In the order of TableFormat.
  constexpr std::array<std::string_view, 4> kNames{"table", "csv", "json", "latex"};
  constexpr std::array<std::string_view, 4> kExtensions{".txt", ".csv", ".json", ".tex"};
  if (arguments.has("--format")) {
    return arguments.read("--format", [&](std::string_view name) {
      return static_cast<TableFormat>(parse_choice(name, kNames));
    });
  }
  const std::filesystem::path path = arguments.value("--output").value_or("a.txt");
  const auto* found = std::ranges::find(kExtensions, lowered(path.extension().string()));
  if (found == kExtensions.end() && !is_stream(path)) {
    throw InputError(
        "-o needs a file whose name ends in .txt, .csv, .json or .tex, or else --format");
  }
  return static_cast<TableFormat>(found == kExtensions.end() ? 0 : found - kExtensions.begin());
}

}  // namespace

/// Each --param, and the sweep, go to the rows that have such a parameter.
std::vector<RequestedScene> requested_rows(const Arguments& arguments) {
  const std::vector<std::string> assignments = arguments.all("--param");
  const auto sweep = arguments.has("--sweep") ? arguments.read("--sweep", parse_sweep)
                                              : std::vector<std::string>();
  std::set<std::string> unused(assignments.begin(), assignments.end());
  unused.insert(sweep.begin(), sweep.end());
  const std::string function = arguments.has("--system") ? "--system" : "--formula";
  const std::string repeated = arguments.has("--map") ? "--map" : function;
  std::vector<RequestedScene> rows;
  for (const Arguments& of_formula : for_each_value(arguments, repeated, arguments.all(repeated))) {
    for (const Arguments& of_method :
         for_each_value(of_formula, "--method", listed_methods(arguments))) {
      const std::vector<std::string> names = parameter_names(of_method);
      const auto own_of = [&](std::vector<std::string> given) {
        std::erase_if(given, [&](const std::string& one) {
          return std::ranges::count(names, name_in(one)) == 0;
        });
        std::ranges::for_each(given, [&](const std::string& one) { unused.erase(one); });
        return given;
      };
      const std::vector<std::string> fixed = own_of(assignments);
      const std::vector<std::string> swept = own_of(sweep);
      for (Arguments& of_row : for_each_value(of_method, "--sweep", swept)) {
        std::vector<std::string> own = fixed;
        if (!swept.empty()) {
          own.push_back(of_row.all("--sweep").front());
        }
        of_row.set("--param", own);
        rows.push_back(requested_scene(of_row));
      }
    }
  }
  if (!sweep.empty() &&
      std::ranges::adjacent_find(rows, {}, &RequestedScene::scene) != rows.end()) {
    throw InputError(
        "--sweep changes nothing from one row to the next; does a method's name give that "
        "parameter too?");
  }
  if (!unused.empty()) {
    throw InputError(
        formatted("no formula or method has a use for {}", in_quotes(*unused.begin())));
  }
  return rows;
}

Option sweep_option() {
  return {"--sweep", "NAME=FROM:TO:COUNT", "A row for each of so many values of a parameter"};
}

std::string swept_parameter(const Arguments& arguments) {
  return std::string(name_in(arguments.value("--sweep").value_or("")));
}

std::vector<Option> TableOutput::options(const std::vector<Option>& own) {
  std::vector<Option> all{{.name = "--output",
                           .placeholder = "FILE",
                           .help = "A .txt, .csv, .json or .tex file (default: print it)",
                           .short_name = "-o"},
                          {"--format", "NAME", "table, csv, json or latex"}};
  all.insert(all.end(), own.begin(), own.end());
  return all;
}

TableOutput::TableOutput(const Arguments& arguments)
    : path_(arguments.value("--output")), format_(requested_format(arguments)) {
  if (path_) {
    OutputFile::check_writable(*path_);
  }
}

void TableOutput::write(const std::string& text) const {
  if (path_) {
    save_text(*path_, text);
  } else {
    print_text(text);
  }
}

}  // namespace basins
