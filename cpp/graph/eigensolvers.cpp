#include "graph/eigensolvers.hpp"

#include <Spectra/SymEigsSolver.h>

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "simd/linear.hpp"
#include "simd/search.hpp"

namespace storyseg {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// Far above the rounding of a Cholesky factor, and below the spacing of the wanted eigenvalues
// for any length of recording.
constexpr double shift = 1e-8;
// Graphs come in single precision, so more digits than this would be digits of rounding.
constexpr double residual_tolerance = 1e-8;
constexpr int64_t largest_dense = 4000;  // a minute's work, which Ctrl-C cannot stop

Eigenpairs to_pairs(const VectorXd& values, const MatrixXd& vectors) {
  Eigenpairs pairs{{values.data(), values.data() + values.size()},
                   Dense<double>(vectors.cols(), vectors.rows())};
  for (Eigen::Index k = 0; k < vectors.cols(); ++k) {
    Eigen::Index largest;
    vectors.col(k).cwiseAbs().maxCoeff(&largest);
    Eigen::Map<VectorXd>(pairs.vectors.row(k), vectors.rows()) =
        vectors.col(k) * std::copysign(1.0, vectors(largest, k));
  }
  return pairs;
}

Eigen::SelfAdjointEigenSolver<MatrixXd> decompose(const MatrixXd& lower) {
  require(lower.rows() <= largest_dense, "the dense solver takes at most 4000 rows");
  Eigen::SelfAdjointEigenSolver<MatrixXd> solver(lower);
  if (solver.info() != Eigen::Success) throw NotConverged("the dense solver did not converge");
  return solver;
}

Eigenpairs solve_dense(NormalisedLaplacian& laplacian, int64_t count) {
  require(laplacian.size <= largest_dense, "the dense solver takes at most 4000 rows");
  const Eigen::Map<const VectorXd> null(laplacian.null_vector.data(), laplacian.size);
  MatrixXd matrix = 3 * null * null.transpose();  // moves it above the rest, which end at 2
  for (int64_t i = 0; i < laplacian.size; ++i) {
    for (int64_t j = std::max<int64_t>(0, i - laplacian.band); j <= i; ++j) {
      matrix(i, j) += laplacian.at(i, j);
    }
  }
  const auto solver = decompose(matrix);
  return to_pairs(solver.eigenvalues().head(count), solver.eigenvectors().leftCols(count));
}

// (L + shift)^-1 on the complement of the null vector, by a banded Cholesky factor.
class ShiftedInverse {
 public:
  using Scalar = double;

  ShiftedInverse(NormalisedLaplacian laplacian, const Poll& poll)
      : factor_(std::move(laplacian)), poll_(poll) {
    for (int64_t i = 0; i < factor_.size; ++i) {
      if (i % 64 == 0) poll();
      factor_.at(i, i) += shift;
      if (!simd::band_cholesky_row(factor_.entries.data(), factor_.band, i)) {
        throw NotConverged("the Laplacian could not be factorised");
      }
    }
  }

  Eigen::Index rows() const { return factor_.size; }
  Eigen::Index cols() const { return factor_.size; }

  void perform_op(const double* in, double* out) const {
    poll_();
    const Eigen::Map<const VectorXd> null(factor_.null_vector.data(), rows()), x(in, rows());
    Eigen::Map<VectorXd> y(out, rows());
    y = x - null.dot(x) * null;
    simd::band_solve(factor_.entries.data(), factor_.size, factor_.band, out);
    y -= null.dot(y) * null;
  }

 private:
  NormalisedLaplacian factor_;
  const Poll& poll_;
};

int64_t basis_size(int64_t count) { return std::max<int64_t>(2 * count + 1, 20); }

Eigenpairs solve_iteratively(NormalisedLaplacian laplacian, int64_t count, int64_t max_restarts,
                             const Poll& poll) {
  ShiftedInverse inverse(std::move(laplacian), poll);
  Spectra::SymEigsSolver<ShiftedInverse> solver(inverse, count, basis_size(count));
  solver.init();
  solver.compute(Spectra::SortRule::LargestAlge, max_restarts, residual_tolerance);
  if (solver.info() != Spectra::CompInfo::Successful) {
    throw NotConverged("the iterative eigensolver did not converge");
  }
  return to_pairs(solver.eigenvalues().cwiseInverse().array() - shift, solver.eigenvectors());
}

MatrixXd to_matrix(const Dense<double>& dense) {
  MatrixXd matrix(dense.rows(), dense.columns());
  for (int64_t i = 0; i < dense.rows(); ++i) {
    for (int64_t j = 0; j < dense.columns(); ++j) matrix(i, j) = dense.row(i)[j];
  }
  return matrix;
}

}  // namespace

Eigenpairs smallest_nonzero_pairs(NormalisedLaplacian laplacian, int64_t count,
                                  const SolverOptions& options, const Poll& poll) {
  if (count == 0) return {};
  const int64_t size = laplacian.size;
  // Without a band, symmetries (and so repeated eigenvalues) are likelier, and the gain is small.
  const bool small = size < 2 * basis_size(count) || (laplacian.band == size - 1 && size <= 500);
  const bool dense = options.solver == Solver::dense || size <= basis_size(count) + 1 ||
                     (options.solver == Solver::automatic && small);
  return dense ? solve_dense(laplacian, count)
               : solve_iteratively(std::move(laplacian), count, options.max_restarts, poll);
}

Eigenpairs generalized_pairs(const Dense<double>& a, const Dense<double>& b) {
  require(a.rows() == a.columns() && b.rows() == a.rows() && b.columns() == a.rows(),
          "both matrices must be square and of one size");
  const Eigen::LLT<MatrixXd> factor(to_matrix(b));
  require(factor.info() == Eigen::Success, "the second matrix must be positive definite");
  const MatrixXd half = factor.matrixL().solve(to_matrix(a)).transpose();
  const auto solver = decompose(factor.matrixL().solve(half));
  return to_pairs(solver.eigenvalues(), factor.matrixU().solve(solver.eigenvectors()));
}

}  // namespace storyseg
