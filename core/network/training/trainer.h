#pragma once

#include <filesystem>

#include "core/network/network.h"

namespace refpaint {

struct TrainJob {
  std::filesystem::path pack;
  std::filesystem::path output;
  std::filesystem::path model;  // To start from, or empty.
  int steps = 10'000;
  int batch = 4;
  int crop = 192;
  double rate = 1e-3;
  double detail_weight = 4;   // What all of a sample's detail is worth, in dB.
  double trust_weight = 0.5;  // What giving up all of an estimate costs, in dB.
  int validate_every = 1000;
  Device device = Device::automatic;
  unsigned seed = 1;
};

// Prints progress and validation figures, and saves the model at each validation.
void train(const TrainJob& job);

}  // namespace refpaint
