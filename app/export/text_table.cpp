#include "app/export/text_table.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/formatted.h"
#include "base/text.h"

namespace basins {
namespace {

using Row = TextTable::Row;

/// Parameters are often Greek letters, which pdfLaTeX knows only by name.
std::string with_greek_by_name(std::string text) {
  constexpr std::string_view kLetters =
      "αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu "
      "νnu ξxi πpi ρrho ςvarsigma σsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta "
      "ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega";
  constexpr std::size_t kBytes = 2;
  for (const std::string_view entry : split_words(kLetters)) {
    const std::string_view letter = entry.substr(0, kBytes);
    for (std::size_t at = text.find(letter); at != std::string::npos; at = text.find(letter, at)) {
      text.replace(at, kBytes, formatted("\\ensuremath{{\\{}}}", entry.substr(kBytes)));
    }
  }
  return text;
}

std::string latex_text(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    if (std::string_view("#$%&_{}").find(byte) != std::string_view::npos) {
      escaped += {'\\', byte};
    } else if (std::string_view("\\^~<>|").find(byte) != std::string_view::npos) {
      escaped += formatted("\\symbol{{{}}}", static_cast<int>(byte));
    } else {
      escaped += byte == '\n' ? ' ' : byte;
    }
  }
  return with_greek_by_name(escaped);
}

/// 1.2e-45 becomes a power of ten.
std::string latex_figure(std::string cell) {
  if (cell.find_first_of("0123456789") == std::string::npos) {
    return latex_text(cell);
  }
  if (const std::size_t mark = cell.find('e'); mark != std::string::npos) {
    cell = formatted("{} \\times 10^{{{}}}", cell.substr(0, mark), cell.substr(mark + 1));
  }
  return cell.find_first_of("-<^") == std::string::npos ? cell : "$" + cell + "$";
}

/// With what `write(column, cell)` makes of each cell.
template <class Write>
std::string joined(const Row& row, std::string_view between, const Write& write) {
  std::string text;
  for (std::size_t k = 0; k < row.size(); ++k) {
    text.append(k > 0 ? between : "").append(write(k, row[k]));
  }
  return text;
}

std::string as_text(const TextTable& table) {
  std::vector<Row> all{table.headings};
  all.insert(all.end(), table.rows.begin(), table.rows.end());
  std::vector<std::size_t> widths(table.headings.size());
  for (const Row& row : all) {
    std::ranges::transform(
        row, widths, widths.begin(),
        [](const std::string& cell, std::size_t width) { return std::max(cell.size(), width); });
  }
  std::string text;
  for (const Row& row : all) {
    text += joined(row, "  ", [&](std::size_t k, const std::string& cell) {
      return k < table.text_columns ? formatted("{:<{}}", cell, widths[k])
                                    : formatted("{:>{}}", cell, widths[k]);
    });
    text += "\n";
  }
  for (const std::string& line : table.notes) {
    text += "\n" + line;
  }
  return table.notes.empty() ? text : text + "\n";
}

std::string as_csv(const TextTable& table) {
  std::string text =
      joined(table.headings, ",", [](std::size_t, const std::string& cell) { return cell; }) +
      "\r\n";
  for (const Row& row : table.rows) {
    text += joined(row, ",", [&](std::size_t k, const std::string& cell) {
      return k < table.text_columns ? csv_text(cell) : cell;
    });
    text += "\r\n";
  }
  return text;
}

std::string as_json(const TextTable& table) {
  nlohmann::ordered_json rows = nlohmann::ordered_json::array();
  for (const Row& row : table.rows) {
    auto& object = rows.emplace_back();
    for (std::size_t k = 0; k < row.size(); ++k) {
      std::string key = table.headings[k];
      std::ranges::replace(key, ' ', '_');
      object[key] = row[k].empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(row[k]);
    }
  }
  // A method may be named after a file whose name is not UTF-8.
  return nlohmann::ordered_json{{"version", 1}, {"rows", rows}}.dump(
             2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) +
         "\n";
}

std::string as_latex(const TextTable& table) {
  // Headings take two lines, so that the table fits a page.
  Row above(table.headings.size());
  Row below = table.headings;
  for (std::size_t k = 0; k < below.size(); ++k) {
    if (const std::size_t blank = below[k].find(' '); blank != std::string::npos) {
      above[k] = below[k].substr(0, blank);
      below[k].erase(0, blank + 1);
    }
  }
  std::string text =
      formatted("\\begin{{tabular}}{{{}{}}}\n\\hline\n", std::string(table.text_columns, 'l'),
                std::string(below.size() - table.text_columns, 'r'));
  for (const Row& row : {above, below}) {
    text +=
        joined(row, " & ", [](std::size_t, const std::string& cell) { return latex_text(cell); }) +
        " \\\\\n";
  }
  text += "\\hline\n";
  for (const Row& row : table.rows) {
    text += joined(row, " & ", [&](std::size_t k, const std::string& cell) {
      return k < table.text_columns ? "\\texttt{" + latex_text(cell) + "}" : latex_figure(cell);
    });
    text += " \\\\\n";
  }
  text += "\\hline\n\\end{tabular}\n";
  for (const std::string& line : table.notes) {
    text += "\n{\\footnotesize " + latex_text(line) + "}\n";
  }
  return text;
}

}  // namespace

/// A spreadsheet would run a cell that begins like a formula, but not after an apostrophe.
std::string csv_text(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r ") == 0 ? "\"'" : "\"";
  for (const char byte : text) {
    cell.append(byte == '"' ? 2 : 1, byte);
  }
  return cell + "\"";
}

std::string written_as(TableFormat format, const TextTable& table) {
  switch (format) {
    case TableFormat::kCsv:
      return as_csv(table);
    case TableFormat::kJson:
      return as_json(table);
    case TableFormat::kLatex:
      return as_latex(table);
    case TableFormat::kText:
      break;
  }
  return as_text(table);
}

}  // namespace basins
