#include "core/refine/surfaces.h"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <cmath>

namespace refpaint {
namespace {

// A cell's flow at a point is `basis(point).transpose() * motion`: its rows are the flow at the
// cell's centre and its changes along x and y.
using Motion = Eigen::Matrix<double, 3, 2>;

Eigen::Vector3d basis(const Cells::Cell& cell, double x, double y) {
  return {1, x - cell.centre[0], y - cell.centre[1]};
}

// The boundary between two cells.
struct Seam {
  int first = 0;
  int second = 0;
  double length = 0;
  // Over the boundary, the sum of b b' where b stacks the first's basis on minus the second's.
  Eigen::Matrix<double, 6, 6> moments = Eigen::Matrix<double, 6, 6>::Zero();
};

std::vector<Seam> find_seams(const Cells& cells) {
  std::vector<Seam> seams;
  std::vector<std::vector<std::size_t>> seams_of(cells.cells.size());
  const auto visit = [&](cv::Point a, cv::Point b) {
    const auto [first, second] = std::minmax(cells.labels(a), cells.labels(b));
    if (first == second) return;
    auto found = std::ranges::find(seams_of[first], second, [&](std::size_t i) { return seams[i].second; });
    if (found == seams_of[first].end()) {
      found = seams_of[first].insert(found, seams.size());
      seams.push_back({.first = first, .second = second});
    }
    Seam& seam = seams[*found];
    const cv::Point2d middle = cv::Point2d(a + b) / 2;
    Eigen::Vector<double, 6> both;
    both << basis(cells.cells[first], middle.x, middle.y), -basis(cells.cells[second], middle.x, middle.y);
    seam.moments.noalias() += both * both.transpose();
    ++seam.length;
  };
  for (int y = 0; y < cells.labels.rows; ++y) {
    for (int x = 0; x < cells.labels.cols; ++x) {
      if (x > 0) visit({x - 1, y}, {x, y});
      if (y > 0) visit({x, y - 1}, {x, y});
    }
  }
  return seams;
}

// The weight that turns least squares into a fit with Cauchy's loss.
double robust_weight(double squared_error, double scale) { return 1 / (1 + (squared_error / (scale * scale))); }

class SurfaceFit {
 public:
  explicit SurfaceFit(const Cells& cells)
      : cells_(&cells), seams_(find_seams(cells)), motions_(Eigen::MatrixX2d::Zero(unknowns(), 2)) {}

  // One round of reweighted least squares. Errors well above `scale` pixels lose their pull.
  void improve(const cv::Mat2f& measured, const cv::Mat1f& confidence, double scale) {
    entries_.clear();
    const Eigen::MatrixX2d pull = add_measurements(measured, confidence, scale);
    for (const Seam& seam : seams_) add_tie(seam, 0.4 * scale);  // Ties give way first.
    Eigen::SparseMatrix<double> system(unknowns(), unknowns());
    system.setFromTriplets(entries_.begin(), entries_.end());
    if (solver_.rows() == 0) solver_.analyzePattern(system);
    solver_.factorize(system);
    motions_ = solver_.solve(pull);
  }

  [[nodiscard]] cv::Mat2f flow() const {
    cv::Mat2f flow(cells_->labels.size());
    for (int y = 0; y < flow.rows; ++y) {
      for (int x = 0; x < flow.cols; ++x) {
        const int label = cells_->labels(y, x);
        const Eigen::RowVector2d here = basis(cells_->cells[label], x, y).transpose() * motion(label);
        flow(y, x) = cv::Vec2d(here.x(), here.y());
      }
    }
    return flow;
  }

 private:
  [[nodiscard]] Eigen::Index unknowns() const { return 3 * std::ssize(cells_->cells); }
  [[nodiscard]] Motion motion(Eigen::Index cell) const { return motions_.middleRows<3>(3 * cell); }

  Eigen::MatrixX2d add_measurements(const cv::Mat2f& measured, const cv::Mat1f& confidence, double scale) {
    // With nothing to go on, a cell stays where the homography put it.
    diagonal_.assign(cells_->cells.size(), Eigen::Vector3d(1e-6, 0.2, 0.2).asDiagonal());
    Eigen::MatrixX2d pull = Eigen::MatrixX2d::Zero(unknowns(), 2);
    for (int y = 0; y < measured.rows; ++y) {
      for (int x = y % 2; x < measured.cols; x += 2) {
        if (confidence(y, x) <= 0) continue;
        const Eigen::Index label = cells_->labels(y, x);
        const Eigen::Vector3d here = basis(cells_->cells[label], x, y);
        const Eigen::RowVector2d seen(measured(y, x)[0], measured(y, x)[1]);
        const double error = (here.transpose() * motion(label) - seen).squaredNorm();
        const double weight = 2 * confidence(y, x) * robust_weight(error, scale);
        diagonal_[label].noalias() += weight * here * here.transpose();
        pull.middleRows<3>(3 * label).noalias() += weight * here * seen;
      }
    }
    for (int cell = 0; cell < std::ssize(diagonal_); ++cell) add_block(cell, cell, diagonal_[cell]);
    return pull;
  }

  void add_tie(const Seam& seam, double scale) {
    constexpr double firmness = 8;     // Of a seam's pixel, against a measured one.
    constexpr double stiffness = 300;  // Against bending, in square pixels.
    const double color_change = cv::norm(cells_->cells[seam.first].color - cells_->cells[seam.second].color);
    const double likeness = 0.01 + std::exp(-color_change / 4.5);

    Eigen::Matrix<double, 6, 6> cost = seam.moments;
    const Eigen::Matrix3d bend = Eigen::Vector3d(0, 1, 1).asDiagonal() * (stiffness * seam.length);
    cost += (Eigen::Matrix<double, 6, 6>() << bend, -bend, -bend, bend).finished();
    Eigen::Matrix<double, 6, 2> both;
    both << motion(seam.first), motion(seam.second);
    cost *= firmness * likeness * robust_weight((both.transpose() * cost * both).trace() / seam.length, scale);
    add_block(seam.first, seam.first, cost.topLeftCorner<3, 3>());
    add_block(seam.second, seam.second, cost.bottomRightCorner<3, 3>());
    add_block(seam.second, seam.first, cost.bottomLeftCorner<3, 3>());
  }

  // The solver reads only the lower triangle.
  void add_block(int row_cell, int column_cell, const Eigen::Matrix3d& block) {
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < (row_cell == column_cell ? row + 1 : 3); ++column) {
        entries_.emplace_back((3 * row_cell) + row, (3 * column_cell) + column, block(row, column));
      }
    }
  }

  const Cells* cells_;
  std::vector<Seam> seams_;
  Eigen::MatrixX2d motions_;
  std::vector<Eigen::Matrix3d> diagonal_;
  std::vector<Eigen::Triplet<double>> entries_;
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> solver_;
};

}  // namespace

cv::Mat2f fit_surfaces(const Cells& cells, const cv::Mat2f& measured, const cv::Mat1f& confidence) {
  SurfaceFit fit(cells);
  for (const double scale : {1000.0, 1.6, 1.05, 0.7}) fit.improve(measured, confidence, scale);
  return fit.flow();
}

}  // namespace refpaint
