kernels = []
if nvcc_found
  # Compiled even against a CPU LibTorch, to keep them building. sm_75's PTX serves every later GPU.
  kernels = static_library(
    'kernels',
    'kernels/deformable_sampling.cu',
    include_directories: [top, torch_include],
    cuda_args: ['-gencode=arch=compute_75,code=[sm_75,compute_75]', '-gencode=arch=compute_90,code=sm_90'],
    override_options: ['cuda_std=c++20', 'warning_level=2'],
  )
endif

network = declare_dependency(
  link_with: static_library(
    'network',
    'architecture.cpp',
    'decoder.cpp',
    'deformable_convolution.cpp',
    'device.cpp',
    'encoder.cpp',
    'feature_alignment.cpp',
    'feature_equalization.cpp',
    'layers.cpp',
    'multi_scale_filling.cpp',
    'offset_estimator.cpp',
    'residual_blocks.cpp',
    'rgtsi.cpp',
    'texture_and_structure.cpp',
    'weights.cpp',
    dependencies: [model_loader, dependency('openmp')],
    link_with: with_cuda ? kernels : [],
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: model_loader,
)
training = declare_dependency(
  link_with: static_library(
    'training',
    'training/backbone.cpp',
    'training/critic.cpp',
    'training/losses.cpp',
    'training/objective.cpp',
    'training/optimizers.cpp',
    'training/pack.cpp',
    'training/recipe.cpp',
    'training/trainer.cpp',
    'training/validation.cpp',
    dependencies: network,
  ),
  dependencies: network,
)
network_module_sources = files('module.cpp')
trainer_sources = files('main.cpp')
