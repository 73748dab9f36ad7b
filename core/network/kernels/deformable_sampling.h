// The arithmetic of a 3x3 deformable convolution's sampling (Dai et al. 2017), for the CPU and the GPU alike.
#pragma once

#include <cmath>
#include <cstdint>

#ifdef __CUDACC__
#define REFPAINT_HOST_DEVICE __host__ __device__
#else
#define REFPAINT_HOST_DEVICE
#endif

struct CUstream_st;

namespace refpaint {

// Maps are [batch, height, width, channels]. A sample is one of the 9 taps at one position: it has
// an offset (dy, dx), and a column of `channels` values.
struct SamplingShape {
  std::int64_t batch, height, width, channels;

  [[nodiscard]] REFPAINT_HOST_DEVICE std::int64_t samples_per_map() const { return height * width * 9; }
  [[nodiscard]] REFPAINT_HOST_DEVICE std::int64_t samples() const { return batch * samples_per_map(); }
};

// The channels that one thread handles.
struct Lanes {
  std::int64_t first = 0;
  std::int64_t stride = 1;
};

// The four pixels around a sample. One that is outside the map reads as zero.
template <typename Real>
class Bilinear {
 public:
  REFPAINT_HOST_DEVICE Bilinear(const SamplingShape& shape, std::int64_t sample, Real dy, Real dx)
      : shape_(shape), map_(sample / shape.samples_per_map()) {
    const std::int64_t position = sample % shape.samples_per_map() / 9;
    const std::int64_t tap = sample % 9;
    split((position / shape.width) + (tap / 3) - 1, dy, shape.height, top_, down_);
    split((position % shape.width) + (tap % 3) - 1, dx, shape.width, left_, right_);
  }

  // Calls `visit(start, weight, weight_by_y, weight_by_x)` for each pixel inside the map.
  template <typename Visit>
  REFPAINT_HOST_DEVICE void for_each_pixel(Visit visit) const {
    for (int corner = 0; corner < 4; ++corner) {
      const bool is_lower = corner / 2 == 1;
      const bool is_right = corner % 2 == 1;
      const std::int64_t y = top_ + (is_lower ? 1 : 0);
      const std::int64_t x = left_ + (is_right ? 1 : 0);
      if (y < 0 || y >= shape_.height || x < 0 || x >= shape_.width) continue;
      const Real along_y = is_lower ? down_ : 1 - down_;
      const Real along_x = is_right ? right_ : 1 - right_;
      visit(((((map_ * shape_.height) + y) * shape_.width) + x) * shape_.channels, along_y * along_x,
            is_lower ? along_x : -along_x, is_right ? along_y : -along_y);
    }
  }

 private:
  REFPAINT_HOST_DEVICE static void split(std::int64_t tap, Real offset, std::int64_t length, std::int64_t& whole,
                                         Real& fraction) {
    const Real position = static_cast<Real>(tap) + offset;
    // NaN and huge offsets have no integer part, and count as outside.
    const Real safe = position > -2 && position < static_cast<Real>(length) ? position : -2;
    whole = static_cast<std::int64_t>(std::floor(safe));
    fraction = safe - static_cast<Real>(whole);
  }

  SamplingShape shape_;
  std::int64_t map_;
  std::int64_t top_ = 0, left_ = 0;
  Real down_ = 0, right_ = 0;
};

template <typename Value, typename Real>
struct Sampling {
  SamplingShape shape;
  const Value* map;
  const Real* offsets;

  [[nodiscard]] REFPAINT_HOST_DEVICE Bilinear<Real> around(std::int64_t sample) const {
    return {shape, sample, offsets[2 * sample], offsets[(2 * sample) + 1]};
  }

  REFPAINT_HOST_DEVICE void forward(std::int64_t sample, Lanes lanes, Value* columns) const {
    Value* column = columns + (sample * shape.channels);
    for (std::int64_t c = lanes.first; c < shape.channels; c += lanes.stride) column[c] = 0;
    around(sample).for_each_pixel([&](std::int64_t start, Real weight, Real /*by_y*/, Real /*by_x*/) {
      for (std::int64_t c = lanes.first; c < shape.channels; c += lanes.stride) {
        column[c] = static_cast<Value>(static_cast<Real>(column[c]) + (weight * static_cast<Real>(map[start + c])));
      }
    });
  }

  // Adds to both gradients through `add(place, amount)`, since threads share places.
  template <typename Add>
  REFPAINT_HOST_DEVICE void backward(std::int64_t sample, Lanes lanes, const Value* column_gradients,
                                     Real* map_gradient, Real* offset_gradient, Add add) const {
    const Value* column = column_gradients + (sample * shape.channels);
    Real by_dy = 0;
    Real by_dx = 0;
    around(sample).for_each_pixel([&](std::int64_t start, Real weight, Real by_y, Real by_x) {
      Real pull = 0;
      for (std::int64_t c = lanes.first; c < shape.channels; c += lanes.stride) {
        add(map_gradient + start + c, weight * static_cast<Real>(column[c]));
        pull += static_cast<Real>(column[c]) * static_cast<Real>(map[start + c]);
      }
      by_dy += by_y * pull;
      by_dx += by_x * pull;
    });
    add(offset_gradient + (2 * sample), by_dy);
    add(offset_gradient + (2 * sample) + 1, by_dx);
  }
};

// Queues the same work on a stream. Each function returns the launch's cudaError_t.
template <typename Value, typename Real>
struct SamplingOnGpu {
  Sampling<Value, Real> job;
  CUstream_st* stream;

  [[nodiscard]] int forward(Value* columns) const;
  [[nodiscard]] int backward(const Value* columns, Real* by_map, Real* by_offsets) const;
};

}  // namespace refpaint
