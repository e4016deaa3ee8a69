#pragma once

#include "compute/kernel/polynomial.h"
#include "compute/kernel/tape_map.h"

namespace basins::kernel {

/// What TapeMap needs, from a Body that runs the two tapes of an IterationCode:
///   kMostState, kMostOutputs, kMostStarts
///   state_size(), output_count(), start_count(), start_rounds()
///   start(state, outputs), step(state, outputs)
///   on_cut                      whether a square root of the last step had its operand there
///   keep_operands(stage)        sets aside the operands of a tape's operations with a Singularity
///   for_each_operand(stage, visit)    visit(singularity, the kept operand, the latest one)
/// Unless it may be perturbed, the code for deep parameter planes is left out.
template <class NumberType, class Body, bool kMayBePerturbed = true>
class TapeCode {
 public:
  using Number = NumberType;
  static constexpr bool kMayHaveReference = kMayBePerturbed;
  static constexpr int kMostStarts = Body::kMostStarts;
  static constexpr int kMostValues = Body::kMostState + Body::kMostOutputs;

  BASINS_INLINE explicit TapeCode(Body& body) : body_(body) {}

  /// Runs the same tapes for another orbit.
  [[nodiscard]] BASINS_INLINE TapeCode twin() const { return TapeCode(*body_); }

  BASINS_INLINE void start(Number z) {
    state_[0] = z;
    body_->start(state_, state_ + 1);
  }

  [[nodiscard]] BASINS_INLINE int start_count() const { return body_->start_count(); }
  [[nodiscard]] BASINS_INLINE int start_rounds() const { return body_->start_rounds(); }

  BASINS_INLINE Number start_in_plane(Number parameter, Number guess) {
    state_[1] = parameter;
    start(guess);
    return state_[body_->state_size()];
  }

  [[nodiscard]] BASINS_INLINE Number parameter() const { return state_[1]; }

  template <class Real>
  BASINS_INLINE void resume(const Program<ScalarOf<Real>>& program, Complex<Real> u) {
    const TableView<ScalarOf<Real>> kept = program[program.start.kept];
    BASINS_UNROLL
    for (int k = 1; k < body_->state_size(); ++k) {
      const int first = (k - 1) * kStartTerms;
      BASINS_IF (first < kept.count) {
        const Complex<Real> value =
            horner<Loop::kKept>(kept.points + first, kStartTerms, u * Real(program.start.unit));
        state_[k] = make<Number>(value, Real(kept.weights[first]));
      }
    }
  }

  BASINS_INLINE Evaluation<Number> step(Number z) {
    state_[0] = z;
    body_->step(state_, outputs_);
    BASINS_UNROLL
    for (int k = 1; k < body_->state_size(); ++k) {
      state_[k] = outputs_[kFirstState + k];
    }
    return {outputs_[0], outputs_[1], outputs_[kFirstState]};
  }

  [[nodiscard]] BASINS_INLINE auto on_cut() const { return body_->on_cut; }

  BASINS_INLINE void keep_operands(Stage stage) { body_->keep_operands(stage); }
  template <class Visitor>
  BASINS_INLINE void for_each_operand(Stage stage, const Visitor& visit) const {
    body_->for_each_operand(stage, visit);
  }

  [[nodiscard]] BASINS_INLINE bool has_probes() const {
    return body_->output_count() > kFirstState + body_->state_size();
  }

  template <class Visitor>
  BASINS_INLINE void for_each_probe(const Visitor& visit) const {
    BASINS_UNROLL
    for (int k = kFirstState + body_->state_size(); k < body_->output_count(); k += 2) {
      visit(outputs_[k], outputs_[k + 1]);
    }
  }

 private:
  static constexpr int kFirstState = 2;

  Borrowed<Body> body_;
  /// With room for the last output of a parameter plane's start tape.
  Number state_[Body::kMostState + 1] = {};
  Number outputs_[Body::kMostOutputs];
};

/// The base of a Body that was compiled for one IterationCode.
template <int kState, int kOutputs, int kStarts = 0, int kRounds = 1>
struct CompiledBody {
  static constexpr int kMostState = kState;
  static constexpr int kMostOutputs = kOutputs;
  static constexpr int kMostStarts = kStarts > 0 ? kStarts : 1;
  BASINS_INLINE static constexpr int state_size() { return kState; }
  BASINS_INLINE static constexpr int output_count() { return kOutputs; }
  BASINS_INLINE static constexpr int start_count() { return kStarts; }
  BASINS_INLINE static constexpr int start_rounds() { return kRounds; }

  bool on_cut = false;
};

}  // namespace basins::kernel
