#include "core/refine/surfaces.h"

#include <Eigen/IterativeLinearSolvers>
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

using Sparse = Eigen::SparseMatrix<double>;

// A symmetric matrix with three rows for each cell, of which only the lower triangle is kept.
class Blocks {
 public:
  void add(int row_cell, int column_cell, const Eigen::Matrix3d& block) {
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < (row_cell == column_cell ? row + 1 : 3); ++column) {
        entries_.emplace_back((3 * row_cell) + row, (3 * column_cell) + column, block(row, column));
      }
    }
  }
  // These blocks, and the same again for as many further cells.
  [[nodiscard]] Blocks twice(int cells) const {
    Blocks both = *this;
    for (const auto& entry : entries_) {
      both.entries_.emplace_back(entry.row() + (3 * cells), entry.col() + (3 * cells), entry.value());
    }
    return both;
  }
  [[nodiscard]] Sparse matrix(Eigen::Index cells) const {
    Sparse result(3 * cells, 3 * cells);
    result.setFromTriplets(entries_.begin(), entries_.end());
    return result;
  }

 private:
  std::vector<Eigen::Triplet<double>> entries_;
};

// What measurements say of one cell's motion: its normal equations, by the flow's two axes.
struct Evidence {
  Eigen::Matrix3d xx = Eigen::Matrix3d::Zero();
  Eigen::Matrix3d xy = Eigen::Matrix3d::Zero();
  Eigen::Matrix3d yy = Eigen::Matrix3d::Zero();
  Motion pull = Motion::Zero();
};

// For Eigen's conjugate gradients: the system as if edges told both axes alike, which then solve apart.
struct AxesApart {
  void compute(const auto& /*matrix*/) {}
  [[nodiscard]] static Eigen::ComputationInfo info() { return Eigen::Success; }
  [[nodiscard]] Eigen::VectorXd solve(const Eigen::VectorXd& pull) const {
    return Eigen::MatrixX2d(factors->solve(Eigen::MatrixX2d(pull.reshaped(pull.size() / 2, 2)))).reshaped();
  }
  const Eigen::SimplicialLDLT<Sparse>* factors = nullptr;
};

}  // namespace

class Surfaces::System {
 public:
  explicit System(Cells cells)
      : cells_(std::move(cells)), seams_(find_seams(cells_)), motions_(Eigen::MatrixX2d::Zero(3 * count(), 2)) {}

  // One round of reweighting. Errors well above `scale` pixels lose their pull.
  void improve(std::initializer_list<Measurement> measurements, double scale) {
    std::vector<Evidence> evidence(count());
    for (const Measurement& measurement : measurements) weigh(measurement, scale, evidence);
    const Blocks ties = all_ties(0.4 * scale);
    Blocks alike = ties;
    Eigen::MatrixX2d pull(motions_.rows(), 2);
    for (int cell = 0; cell < count(); ++cell) {
      alike.add(cell, cell, (evidence[cell].xx + evidence[cell].yy) / 2);
      pull.middleRows<3>(3L * cell) = evidence[cell].pull;
    }
    const Sparse system = alike.matrix(count());
    if (factors_.rows() == 0) factors_.analyzePattern(system);
    factors_.factorize(system);
    const bool tells_all = std::ranges::all_of(measurements, [](const Measurement& m) { return m.across.empty(); });
    motions_ = tells_all ? factors_.solve(pull) : solve_both_axes(ties, evidence, pull);
  }

  [[nodiscard]] cv::Mat2f flow() const {
    cv::Mat2f flow(cells_.labels.size());
    for (int y = 0; y < flow.rows; ++y) {
      for (int x = 0; x < flow.cols; ++x) {
        const int label = cells_.labels(y, x);
        const Eigen::RowVector2d here = basis(cells_.cells[label], x, y).transpose() * motion(label);
        flow(y, x) = cv::Vec2d(here.x(), here.y());
      }
    }
    return flow;
  }

 private:
  [[nodiscard]] Eigen::Index count() const { return std::ssize(cells_.cells); }
  [[nodiscard]] Motion motion(Eigen::Index cell) const { return motions_.middleRows<3>(3 * cell); }

  [[nodiscard]] Eigen::MatrixX2d solve_both_axes(const Blocks& ties, const std::vector<Evidence>& evidence,
                                                 const Eigen::MatrixX2d& pull) const {
    Blocks blocks = ties.twice(count());
    for (int cell = 0; cell < count(); ++cell) {
      blocks.add(cell, cell, evidence[cell].xx);
      blocks.add(count() + cell, cell, evidence[cell].xy);
      blocks.add(count() + cell, count() + cell, evidence[cell].yy);
    }
    const Sparse system = blocks.matrix(2 * count());
    Eigen::ConjugateGradient<Sparse, Eigen::Lower, AxesApart> solver(system);
    solver.preconditioner().factors = &factors_;
    solver.setMaxIterations(5);
    const Eigen::VectorXd start = motions_.reshaped();
    return Eigen::VectorXd(solver.solveWithGuess(Eigen::VectorXd(pull.reshaped()), start)).reshaped(3 * count(), 2);
  }

  void weigh(const Measurement& measurement, double scale, std::vector<Evidence>& evidence) const {
    const auto& [measured, confidence, across] = measurement;
    const int step = across.empty() ? 2 : 1;  // A matched patch says the same as its neighbour.
    for (int y = 0; y < measured.rows; ++y) {
      for (int x = y % step; x < measured.cols; x += step) {
        if (confidence(y, x) <= 1e-3) continue;
        const int label = cells_.labels(y, x);
        const Eigen::Vector3d here = basis(cells_.cells[label], x, y);
        const Eigen::RowVector2d seen(measured(y, x)[0], measured(y, x)[1]);
        Eigen::Matrix2d told = Eigen::Matrix2d::Identity();
        if (!across.empty()) {
          const Eigen::Vector2d n(across(y, x)[0], across(y, x)[1]);
          told = n * n.transpose();
        }
        const double error = ((here.transpose() * motion(label) - seen) * told).squaredNorm();
        const Eigen::Vector3d weighted = here * (step * confidence(y, x) * robust_weight(error, scale));
        const Eigen::Matrix3d moments = weighted * here.transpose();
        Evidence& sum = evidence[label];
        sum.xx += told(0, 0) * moments;
        sum.xy += told(0, 1) * moments;
        sum.yy += told(1, 1) * moments;
        sum.pull.noalias() += weighted * (seen * told);
      }
    }
  }

  [[nodiscard]] Blocks all_ties(double scale) const {
    Blocks blocks;
    // A cell that nothing holds stays flat and in its place.
    std::vector<Eigen::Matrix3d> diagonal(count(), Eigen::Vector3d(1e-6, 0.2, 0.2).asDiagonal());
    for (const Seam& seam : seams_) {
      const Eigen::Matrix<double, 6, 6> cost = tie(seam, scale);
      diagonal[seam.first] += cost.topLeftCorner<3, 3>();
      diagonal[seam.second] += cost.bottomRightCorner<3, 3>();
      blocks.add(seam.second, seam.first, cost.bottomLeftCorner<3, 3>());
    }
    for (int cell = 0; cell < count(); ++cell) blocks.add(cell, cell, diagonal[cell]);
    return blocks;
  }

  [[nodiscard]] Eigen::Matrix<double, 6, 6> tie(const Seam& seam, double scale) const {
    constexpr double firmness = 8;     // Of a seam's pixel, against a measured one.
    constexpr double stiffness = 300;  // Against bending, in square pixels.
    const double color_change = cv::norm(cells_.cells[seam.first].color - cells_.cells[seam.second].color);
    const double likeness = 0.02 + std::exp(-color_change / 4.5);

    Eigen::Matrix<double, 6, 6> cost = seam.moments;
    const Eigen::Matrix3d bend = Eigen::Vector3d(0, 1, 1).asDiagonal() * (stiffness * seam.length);
    cost += (Eigen::Matrix<double, 6, 6>() << bend, -bend, -bend, bend).finished();
    Eigen::Matrix<double, 6, 2> both;
    both << motion(seam.first), motion(seam.second);
    const double strain = (both.transpose() * cost * both).trace() / seam.length;
    // Cells that a first fit has moved as one lie on one surface, however unlike they look.
    const double healed = scale < 100 ? 0.15 * robust_weight(strain, 0.1) : 0;
    return cost * (firmness * (likeness + healed) * robust_weight(strain, scale));
  }

  Cells cells_;
  std::vector<Seam> seams_;
  Eigen::MatrixX2d motions_;
  Eigen::SimplicialLDLT<Sparse> factors_;
};

Surfaces::Surfaces(Cells cells) : system_(std::make_unique<System>(std::move(cells))) {}
Surfaces::~Surfaces() = default;

void Surfaces::fit(const Measurement& measurement) {
  for (const double scale : {1000.0, 1.4, 0.8}) system_->improve({measurement}, scale);
}

void Surfaces::adjust(std::initializer_list<Measurement> measurements) { system_->improve(measurements, 0.7); }

cv::Mat2f Surfaces::flow() const { return system_->flow(); }

}  // namespace refpaint
