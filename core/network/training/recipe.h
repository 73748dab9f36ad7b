#pragma once

#include <map>
#include <string>

namespace refpaint {

// How to train. The defaults are those of the shipped model.
struct Recipe {
  // Trains on pairs only, unaugmented, under any pair's mask, with Adam, from weights of deviation 0.02.
  bool follows_paper = false;
  double epochs = 20;
  int batch = 4;
  int crop = 192;
  double rate = 1e-3;
  // The weight of each loss (losses.h). The first three are in dB.
  std::map<std::string, double> losses = {{"psnr", 1},       {"detail", 2}, {"trust", 0.3},     {"reconstruction", 0},
                                          {"perceptual", 0}, {"style", 0},  {"adversarial", 0}, {"branches", 0}};

  static Recipe of_the_paper();
  // `done` is the share of the run that is over.
  [[nodiscard]] double rate_at(double done) const;
};

}  // namespace refpaint
