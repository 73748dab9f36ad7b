// GCC 14 sees a fault, where there is none, in the vector<bool> that LibTorch's custom functions use.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

#include "core/network/deformable_convolution.h"

#include <ATen/Dispatch.h>
#include <ATen/OpMathType.h>
#include <ATen/Parallel.h>
#include <torch/csrc/autograd/custom_function.h>

#ifdef REFPAINT_CUDA
#include <c10/cuda/CUDAStream.h>
#endif

#include "core/network/kernels/deformable_sampling.h"

namespace refpaint {
namespace {

using at::Tensor;
using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

template <typename Value, typename Real = at::opmath_type<Value>>
Sampling<Value, Real> sampling(const Tensor& map, const Tensor& offsets) {
  return {{map.size(0), map.size(1), map.size(2), map.size(3)},
          map.const_data_ptr<Value>(),
          offsets.const_data_ptr<Real>()};
}

template <typename Value, typename Real>
void sample_forward(const Sampling<Value, Real>& job, [[maybe_unused]] at::Device device, Value* columns) {
#ifdef REFPAINT_CUDA
  if (device.is_cuda()) {
    const int error = SamplingOnGpu<Value, Real>{job, c10::cuda::getCurrentCUDAStream()}.forward(columns);
    C10_CUDA_CHECK(static_cast<cudaError_t>(error));
    return;
  }
#endif
  at::parallel_for(0, job.shape.samples(), 64, [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t sample = begin; sample < end; ++sample) job.forward(sample, {}, columns);
  });
}

template <typename Value, typename Real>
void sample_backward(const Sampling<Value, Real>& job, [[maybe_unused]] at::Device device, const Value* columns,
                     Real* by_map, Real* by_offsets) {
#ifdef REFPAINT_CUDA
  if (device.is_cuda()) {
    const int error =
        SamplingOnGpu<Value, Real>{job, c10::cuda::getCurrentCUDAStream()}.backward(columns, by_map, by_offsets);
    C10_CUDA_CHECK(static_cast<cudaError_t>(error));
    return;
  }
#endif
  // A thread takes whole maps, so that no two add to one place.
  const std::int64_t per_map = job.shape.samples_per_map();
  at::parallel_for(0, job.shape.batch, 1, [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t sample = begin * per_map; sample < end * per_map; ++sample) {
      job.backward(sample, {}, columns, by_map, by_offsets, [](Real* place, Real amount) { *place += amount; });
    }
  });
}

// From contiguous [batch, height, width, channels] and [batch, height, width, 18], to [batch, height, width, 9 *
// channels].
struct SampleTaps : torch::autograd::Function<SampleTaps> {
  static Tensor forward(AutogradContext* context, const Tensor& map, const Tensor& offsets) {
    context->save_for_backward({map, offsets});
    Tensor columns = map.new_empty({map.size(0), map.size(1), map.size(2), 9 * map.size(3)});
    AT_DISPATCH_FLOATING_TYPES_AND_HALF(map.scalar_type(), "sample_taps", [&] {
      sample_forward(sampling<scalar_t>(map, offsets), map.device(), columns.data_ptr<scalar_t>());
    });
    return columns;
  }

  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const variable_list saved = context->get_saved_variables();
    const Tensor& map = saved[0];
    const Tensor& offsets = saved[1];
    const Tensor columns = gradients[0].contiguous();
    const Tensor by_map = offsets.new_zeros(map.sizes());
    const Tensor by_offsets = offsets.new_zeros(offsets.sizes());
    AT_DISPATCH_FLOATING_TYPES_AND_HALF(map.scalar_type(), "sample_taps_backward", [&] {
      using Real = at::opmath_type<scalar_t>;
      sample_backward(sampling<scalar_t>(map, offsets), map.device(), columns.const_data_ptr<scalar_t>(),
                      by_map.data_ptr<Real>(), by_offsets.data_ptr<Real>());
    });
    return {by_map.to(map.scalar_type()), by_offsets};
  }
};

Tensor channels_last(const Tensor& map) { return map.permute({0, 2, 3, 1}).contiguous(); }

}  // namespace

Tensor deformable_convolution(const Tensor& map, const Tensor& offsets, const Tensor& weight) {
  TORCH_CHECK(offsets.sizes() == at::IntArrayRef({map.size(0), 18, map.size(2), map.size(3)}),
              "offsets must have 18 channels at the map's size");
  const Tensor values = map.scalar_type() == at::kBFloat16 ? map.to(at::kFloat) : map;
  const Tensor columns =
      SampleTaps::apply(channels_last(values), channels_last(offsets).to(at::toOpMathType(map.scalar_type())));
  return columns.to(map.scalar_type()).matmul(channels_last(weight).flatten(1).t()).permute({0, 3, 1, 2});
}

}  // namespace refpaint
