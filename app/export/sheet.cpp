#include "app/export/sheet.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "app/export/lettering.h"
#include "app/export/statistics_text.h"
#include "app/export/sweep_plot.h"
#include "app/io/png.h"
#include "base/formatted.h"
#include "base/text.h"
#include "base/typesetting.h"
#include "compute/backends/device/device.h"
#include "compute/scenes/scene/ticks.h"

namespace basins {
namespace {

constexpr Rgba8 kPaper = 0xFFFFFFFF;
constexpr Rgba8 kBlackInk = 0xFF000000;
constexpr int kDotsPerInch = 300;

// In pixels.
constexpr int kLongestSide = 900;
constexpr int kTitleSize = 40;
constexpr int kTextSize = 30;
constexpr int kLine = 44;
constexpr int kRoomLeft = 170;
constexpr int kRoomRight = 50;
constexpr int kRoomAbove = 140;
constexpr int kRoomBelow = 150;
constexpr int kStroke = 2;
constexpr int kTickLength = 12;
constexpr double kTickSpacing = 150;

/// The grid's shape, up to 4 to 1.
Size picture_size(Size grid) {
  const double shape = std::clamp(grid.height / (grid.width + 0.0), 0.25, 4.0);
  return {static_cast<int>(kLongestSide / std::max(shape, 1.0)),
          static_cast<int>(kLongestSide * std::min(shape, 1.0))};
}

struct Cell {
  int column = 0;
  int line = 0;
};

std::vector<Cell> arrange(std::span<const Statistics> rows) {
  constexpr int kMostColumns = 5;
  const auto per_formula = static_cast<int>(std::ranges::count(
      rows, rows.front().scene.formula, [](const Statistics& row) { return row.scene.formula; }));
  // With one method, the formulas share their lines.
  const int group = per_formula > 1 ? per_formula : static_cast<int>(rows.size());
  const int lines = (group + kMostColumns - 1) / kMostColumns;
  const int columns = (group + lines - 1) / lines;
  std::vector<Cell> cells;
  cells.reserve(rows.size());
  for (int k = 0; k < std::ssize(rows); ++k) {
    cells.push_back({k % group % columns, k / group * lines + k % group / columns});
  }
  return cells;
}

class Sheet {
 public:
  Sheet(std::span<const Statistics> rows, const std::vector<Cell>& cells)
      : picture_(picture_size(rows.front().scene.size)),
        cell_{kRoomLeft + std::max(picture_.width, kLongestSide * 3 / 4) + kRoomRight,
              kRoomAbove + picture_.height + kRoomBelow} {
    const int width = cell_.width * (std::ranges::max(cells, {}, &Cell::column).column + 1);
    const int foot = cell_.height * (cells.back().line + 1);
    std::vector<std::string> lines;
    for (const std::string& conditions : conditions_of_rows(rows, "Picture")) {
      wrap(conditions, width - kRoomLeft - kRoomRight, lines);
    }
    image_.size = {width, foot + kLine * (static_cast<int>(lines.size()) + 1)};
    image_.pixels.assign(image_.size.area(), kPaper);
    for (std::size_t k = 0; k < lines.size(); ++k) {
      text_.write(image_, lines[k], {kRoomLeft, foot + kLine * (static_cast<double>(k) + 0.5)}, 0,
                  kBlackInk);
    }
  }

  [[nodiscard]] Size size_of_pictures() const { return picture_; }
  [[nodiscard]] const Image& image() const { return image_; }

  void add(Cell cell, const Statistics& row, const Viewport& viewport, const Image& picture) {
    const Region area{cell.column * cell_.width + kRoomLeft, cell.line * cell_.height + kRoomAbove,
                      picture_.width, picture_.height};
    for (std::ptrdiff_t y = 0; y < area.height; ++y) {
      std::copy_n(picture.pixels.begin() + y * area.width, area.width,
                  image_.pixels.begin() + (area.y + y) * image_.size.width + area.x);
    }
    draw_axes(area, viewport);
    if (!row.scene.has_plane()) {
      draw_roots(area, viewport, row.basins);
    }
    const auto write_line = [&](const Lettering& lettering, std::string text, int y) {
      for (std::size_t bytes = text.size(); lettering.width_of(text) > cell_.width - kRoomRight;) {
        bytes = bytes * 9 / 10;
        text = shortened(text, bytes);
      }
      lettering.write(image_, text, {area.x + area.width / 2.0, y + 0.0}, 0.5, kBlackInk);
    };
    write_line(title_, method_in_words(row.scene), area.y - 2 * kLine);
    write_line(text_, (row.scene.is_map ? "z → " : "f = ") + typeset(row.reading),
               area.y - kLine + kTickLength);
    write_line(
        text_,
        formatted("{:.2f} steps on average, {} unconverged", row.mean_steps, row.unconverged),
        area.y + area.height + 2 * kLine);
  }

 private:
  void wrap(std::string_view text, int width, std::vector<std::string>& lines) const {
    constexpr std::size_t kLongestWord = 44;
    lines.emplace_back();
    for (const std::string_view whole : split_words(text)) {
      const std::string word = shortened(whole, kLongestWord);
      if (!lines.back().empty() && text_.width_of(lines.back() + word) > width) {
        lines.emplace_back();
      }
      lines.back() += word + " ";
    }
  }

  void fill(const Region& region) {
    for (int y = region.y; y < region.y + region.height; ++y) {
      for (int x = region.x; x < region.x + region.width; ++x) {
        blend_pixel(image_, x, y, kBlackInk, 1);
      }
    }
  }

  void draw_axes(const Region& area, const Viewport& viewport) {
    const int left = area.x - kStroke;
    const int bottom = area.y + area.height;
    fill({left, area.y - kStroke, area.width + 2 * kStroke, kStroke});
    fill({left, bottom, area.width + 2 * kStroke, kStroke});
    fill({left, area.y, kStroke, area.height});
    fill({area.x + area.width, area.y, kStroke, area.height});
    const Ticks ticks = ticks_of(viewport, kTickSpacing);
    for (const auto& [place, label] : ticks.real) {
      fill({area.x + static_cast<int>(std::lround(place)) - 1, bottom, kStroke, kTickLength});
      text_.write(image_, typeset(label), {area.x + place, bottom + kTickLength + 0.7 * kTextSize},
                  0.5, kBlackInk);
    }
    for (const auto& [place, label] : ticks.imaginary) {
      fill({left - kTickLength, area.y + static_cast<int>(std::lround(place)) - 1, kTickLength,
            kStroke});
      text_.write(image_, typeset(label), {left - 1.5 * kTickLength, area.y + place}, 1, kBlackInk);
    }
  }

  void draw_roots(const Region& area, const Viewport& viewport, std::span<const Basin> basins) {
    constexpr int kRadius = 11;
    constexpr double kRing = 3;
    for (const auto& [root, points] : basins) {
      if (!std::isfinite(std::abs(root))) {
        continue;
      }
      const auto [x, y] = viewport.position_of({Decimal(root.real()), Decimal(root.imag())});
      if (!(x >= 0 && x <= area.width && y >= 0 && y <= area.height)) {
        continue;
      }
      for (int row = static_cast<int>(y) - kRadius - 1; row <= y + kRadius; ++row) {
        for (int column = static_cast<int>(x) - kRadius - 1; column <= x + kRadius; ++column) {
          const double inside = kRadius + 0.5 - std::hypot(column + 0.5 - x, row + 0.5 - y);
          blend_pixel(image_, area.x + column, area.y + row, kBlackInk,
                      std::clamp(inside, 0.0, 1.0));
          blend_pixel(image_, area.x + column, area.y + row, kPaper,
                      std::clamp(inside - kRing, 0.0, 1.0));
        }
      }
    }
  }

  Lettering title_{kTitleSize};
  Lettering text_{kTextSize};
  Size picture_;
  Size cell_;
  Image image_;
};

}  // namespace

void save_sheet(const std::filesystem::path& path, Backend& backend,
                std::span<const Statistics> rows, const std::string& swept,
                const FrameProgress& progress) {
  const std::vector<Cell> cells = arrange(rows);
  Sheet sheet(rows, cells);
  Planner planner;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    Scene scene = rows[k].scene;
    scene.size = sheet.size_of_pictures();
    const FramePlan plan = planner.plan(scene, progress.stop);
    sheet.add(cells[k], rows[k], scene.viewport(),
              paint_frame(backend, plan, {progress.stop}).image);
    progress.tell(static_cast<double>(k + 1) / static_cast<double>(rows.size()));
  }
  Image image = sheet.image();
  if (!swept.empty()) {
    const Image plots = sweep_plots(rows, swept, image.size.width);
    image.size.height += plots.size.height;
    image.pixels.insert(image.pixels.end(), plots.pixels.begin(), plots.pixels.end());
  }
  OutputFile file(path);
  PngWriter(file, {.size = image.size, .dots_per_inch = kDotsPerInch},
            {{"Description", written_comparison(TableFormat::kText, rows)}})
      .add_rows(image.pixels);
  file.commit();
}

}  // namespace basins
