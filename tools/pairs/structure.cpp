#include "tools/pairs/structure.h"

#include <Eigen/SparseCholesky>

#include "core/imaging/view.h"

namespace refpaint {
namespace {

// Texture varies much from pixel to pixel and little once blurred, while an edge does both. So neighbours are
// tied the more firmly, the less the product of the two variations is.
Eigen::SparseMatrix<double> smoothing_system(const cv::Mat3f& picture, double sigma) {
  constexpr double lambda = 0.015;
  constexpr double sharpness = 0.001;
  const cv::Mat3f soft = blurred(picture, sigma);
  const cv::Rect inside({}, picture.size());
  const auto index = [&](cv::Point pixel) { return (pixel.y * picture.cols) + pixel.x; };
  std::vector<Eigen::Triplet<double>> entries;
  for (int i = 0; i < inside.area(); ++i) {
    const cv::Point here(i % picture.cols, i / picture.cols);
    const std::array next = {here + cv::Point(1, 0), here + cv::Point(0, 1)};
    const auto step = [&](cv::Point to) { return inside.contains(to) ? picture(to) - picture(here) : cv::Vec3f(); };
    double variation = 0;
    for (int c = 0; c < 3; ++c) variation += std::hypot(step(next[0])[c], step(next[1])[c]) / 3;
    entries.emplace_back(i, i, 1);
    for (const cv::Point there : next) {
      if (!inside.contains(there)) continue;
      const double inherent = cv::norm(soft(there) - soft(here), cv::NORM_L1) / 3;
      const double tie = lambda / 2 / (std::max(inherent, 0.001) * std::max(variation, sharpness));
      entries.insert(entries.end(), {{i, i, tie}, {index(there), index(there), tie}, {index(there), i, -tie}});
    }
  }
  Eigen::SparseMatrix<double> system(inside.area(), inside.area());
  system.setFromTriplets(entries.begin(), entries.end());
  return system;
}

}  // namespace

cv::Mat3f structure_of(const cv::Mat3f& picture) {
  cv::Mat3f structure = picture.clone();
  Eigen::Map<Eigen::Matrix3Xf> pixels(structure.ptr<float>(), 3, static_cast<Eigen::Index>(structure.total()));
  const Eigen::MatrixX3d original = pixels.transpose().cast<double>();
  for (const double sigma : {3.0, 1.5, 0.75}) {
    const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> solver(smoothing_system(structure, sigma));
    pixels = Eigen::MatrixX3d(solver.solve(original)).transpose().cast<float>();
  }
  return structure;
}

}  // namespace refpaint
