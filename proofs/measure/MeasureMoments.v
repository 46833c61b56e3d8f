(** * Expectations over the sample, for any probability measure

    Each proof picks a law that represents the measure, and applies the theorem
    of the same name. The integrands are bounded and measurable. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureTransfer HoeffdingMoment.
Set Bullet Behavior "Strict Subproofs".

Section Moments.
Context {d} {Z : measurableType d} (mu : probability Z) (m : nat).

Theorem measure_hoeffding_moment X a b t :
  measurable_real X -> in_range X a b -> 1 <= INR m ->
  integral (power mu m) (fun s => exp (t * (integral mu X - mean X s)))
  <= exp (t ^ 2 * (b - a) ^ 2 / (8 * INR m)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) by regular.
  rewrite <- (iid_represents m law_D) by (try apply measurable_exp; regular).
  now apply gap_mgf_le.
Qed.
End Moments.
