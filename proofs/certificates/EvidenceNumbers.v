(** * Following the prover: numbers and boxes

    These are the steps that take interval arithmetic.  They are hints, so that
    a proof which may need them can be read where Interval is missing. *)

From Interval Require Import Tactic.
From Symbounds Require Export EvidenceAlgebra.

#[export] Hint Extern 1 (on_segment ?x _) =>
  unfold on_segment, Rpower;
  interval with (i_bisect x, i_autodiff x, i_prec 80, i_depth 40) : boxes.

#[export] Hint Extern 1 (on_box ?x ?y _) =>
  unfold on_box, Rpower;
  interval with (i_bisect x, i_bisect y, i_autodiff x, i_depth 24) : boxes.

#[export] Hint Extern 1 (of_numbers _) =>
  unfold of_numbers, Rpower;
  first [ interval | interval with (i_prec 256) ] : boxes.
