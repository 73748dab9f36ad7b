#include <gtest/gtest.h>

#include "tools/image_file.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  refpaint::start_image_libraries();
  return RUN_ALL_TESTS();
}
