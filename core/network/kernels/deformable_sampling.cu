#include <c10/util/Half.h>
#include <cuda_runtime.h>

#include "core/network/kernels/deformable_sampling.h"

namespace refpaint {
namespace {

// A warp takes one sample, so that its threads read neighbouring channels.
constexpr int warp_size = 32;
constexpr int samples_per_block = 8;

__device__ std::int64_t own_sample() { return (std::int64_t{blockIdx.x} * samples_per_block) + threadIdx.y; }
__device__ Lanes own_lanes() { return {threadIdx.x, warp_size}; }

template <typename Value, typename Real>
__global__ void forward_kernel(Sampling<Value, Real> job, Value* columns) {
  if (own_sample() < job.shape.samples()) job.forward(own_sample(), own_lanes(), columns);
}

struct AtomicAdd {
  template <typename Real>
  __device__ void operator()(Real* place, Real amount) const {
    atomicAdd(place, amount);
  }
};

template <typename Value, typename Real>
__global__ void backward_kernel(Sampling<Value, Real> job, const Value* columns, Real* by_map, Real* by_offsets) {
  if (own_sample() < job.shape.samples())
    job.backward(own_sample(), own_lanes(), columns, by_map, by_offsets, AtomicAdd{});
}

unsigned blocks(const SamplingShape& shape) { return (shape.samples() + samples_per_block - 1) / samples_per_block; }

}  // namespace

template <typename Value, typename Real>
int SamplingOnGpu<Value, Real>::forward(Value* columns) const {
  forward_kernel<<<blocks(job.shape), dim3(warp_size, samples_per_block), 0, stream>>>(job, columns);
  return cudaGetLastError();
}

template <typename Value, typename Real>
int SamplingOnGpu<Value, Real>::backward(const Value* columns, Real* by_map, Real* by_offsets) const {
  backward_kernel<<<blocks(job.shape), dim3(warp_size, samples_per_block), 0, stream>>>(job, columns, by_map,
                                                                                        by_offsets);
  return cudaGetLastError();
}

template struct SamplingOnGpu<c10::Half, float>;
template struct SamplingOnGpu<float, float>;
template struct SamplingOnGpu<double, double>;

}  // namespace refpaint
