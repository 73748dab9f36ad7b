// The network as the core sees it. It lives in a module of its own, because LibTorch is slow to load,
// and so this interface holds no LibTorch type.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace refpaint {

enum class Device : std::uint8_t { automatic, cpu, cuda };

// The side, in pixels, of the windows that networks are trained on.
constexpr int network_side = 256;

// Pictures of one size, row by row, as RGBA from 0 to 1. Alpha is 1 where the colour is known and 0 elsewhere.
struct NetworkInput {
  int width = 0;
  int height = 0;
  std::span<const float> photo;      // Unknown in the hole.
  std::span<const float> reference;  // With an estimate, another alignment of it.
  std::span<const float> estimate;   // The aligner's fill, or empty.
  int threads = 1;
};

// Row by row, at the input's size.
struct NetworkOutput {
  std::vector<float> picture;  // RGB.
  std::vector<float> trust;    // The estimate's share in the picture, 0 to 1. Empty if the network does not judge.
  std::vector<float> flow;     // Where in the estimate each pixel is best taken from, as (dx, dy). Empty with trust.
  std::vector<float> choice;   // The reference's share in the estimate, before that is moved. Empty with trust.
};

class Network {
 public:
  virtual ~Network() = default;
  virtual NetworkOutput infer(const NetworkInput& input) = 0;
  [[nodiscard]] virtual Device device() const = 0;
  // Why the network is not on the device that might be expected, or empty.
  [[nodiscard]] virtual std::string device_note() const = 0;
};

}  // namespace refpaint

// The module's one export. The caller owns the result. Throws a std::exception that names the cause.
extern "C" [[gnu::visibility("default")]] refpaint::Network* refpaint_open_network(const char* model,
                                                                                   refpaint::Device device);
