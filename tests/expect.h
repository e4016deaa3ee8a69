#pragma once

#include <gtest/gtest.h>

#include "tests/support.h"

#define EXPECT_CONTAINS(text, part) \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, part, std::string(text))

/// The statement throws an InputError whose message has this part.
#define EXPECT_REFUSED(statement, part) \
  EXPECT_CONTAINS(basins::input_error_of([&] { statement; }), part)
