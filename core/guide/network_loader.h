#pragma once

#include <filesystem>
#include <future>
#include <memory>

#include "core/report.h"

namespace refpaint {

// A file that is installed beside the running program, such as the shipped model.
std::filesystem::path packaged_file(const std::filesystem::path& name);

// Loads LibTorch and the model on a second thread, while the caller aligns.
class NetworkLoader {
 public:
  // Throws at once if the model is missing.
  explicit NetworkLoader(const Options& options);
  [[nodiscard]] bool suits(const Options& options) const {
    return options.model == model_ && options.device == device_;
  }
  // Says where the network ran.
  void describe(Report& report) const;
  // Waits for the network, or throws what kept it from loading.
  [[nodiscard]] Network& get() const { return *network_.get(); }

 private:
  std::string model_;
  Device device_;
  std::shared_future<std::unique_ptr<Network>> network_;
};

}  // namespace refpaint
