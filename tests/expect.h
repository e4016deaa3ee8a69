#pragma once

#include <gtest/gtest.h>

#include "tests/support.h"

namespace basins {

/// What the program prints, where it must succeed.
inline std::string output_of(const std::vector<std::string>& arguments) {
  const Outcome outcome = run_basins(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out;
}

}  // namespace basins

#define EXPECT_CONTAINS(text, part) \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, part, std::string(text))

/// The statement throws an InputError whose message has this part.
#define EXPECT_REFUSED(statement, part) \
  EXPECT_CONTAINS(basins::input_error_of([&] { statement; }), part)
