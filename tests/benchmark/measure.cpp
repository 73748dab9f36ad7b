#include "tests/benchmark/measure.h"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <thread>

namespace refpaint {
namespace {

// From /proc, since a plug-in is GIMP's child and not ours.
double peak_megabytes(const std::string& name) {
  double peak = 0;
  for (const auto& process : std::filesystem::directory_iterator("/proc")) {
    std::ifstream status(process.path() / "status");
    std::string line;
    if (!std::getline(status, line) || line != "Name:\t" + name.substr(0, 15)) continue;
    while (std::getline(status, line)) {
      if (line.starts_with("VmHWM:")) peak = std::max(peak, std::stod(line.substr(6)) * 1.024e-3);
    }
  }
  return peak;
}

}  // namespace

double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Cost cost_of(const std::vector<std::string>& words, const std::string& watched) {
  Cost cost;
  std::jthread watcher([&](const std::stop_token& stop) {
    while (!watched.empty() && !stop.stop_requested()) {
      cost.megabytes = std::max(cost.megabytes, peak_megabytes(watched));
      std::this_thread::sleep_for(std::chrono::milliseconds(40));
    }
  });
  cost.seconds = seconds_for([&] { cost.outcome = run_program(words); });
  watcher = {};
  if (cost.outcome.status != 0) throw std::runtime_error(words[0] + " failed: " + cost.outcome.errors);
  return cost;
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values.at(values.size() / 2) + values.at((values.size() - 1) / 2)) / 2;
}

}  // namespace refpaint
