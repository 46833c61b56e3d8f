(** * The exchange hypotheses, for any probability measure

    By Fubini's theorem, two independent samples can be integrated pair by pair,
    in either order within each pair. So [swappable] holds whenever the largest
    gap is a measurable function of the two samples, which is what a textbook
    assumes. That is so for a countable class of measurable functions, and a
    separable class has the same largest gap as a countable one.

    The same argument exchanges a training point with the test point, which
    gives [resamplable]. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureSamples MeasureSeparable.
Set Bullet Behavior "Strict Subproofs".

Section Exchange.
Context {d} {Z : measurableType d} (mu : probability Z) (D : law Z).
Hypothesis law_D : represents mu D.

Let both {m} (f : sample Z m -> sample Z m -> R) :=
  iid D m (fun s => iid D m (fun s' => f s s')).

Let newest_pair_first {m} (f : sample Z (S m) -> sample Z (S m) -> R) :
  jointly_measurable f -> bounded_class f ->
  both f = D (fun z => D (fun z' =>
             both (fun s s' => f (z ::: s) (z' ::: s')))).
Proof.
  intros. unfold both. rewrite iid_S. apply expect_ext. intros z.
  now rewrite (measures_commute law_D (iid_represents m law_D)) by regular.
Qed.

Lemma measure_exchange {m} (sigma : sample bool m) f :
  jointly_measurable f -> bounded_class f ->
  both (fun s s' => f (pick sigma s s') (pick sigma s' s)) = both f.
Proof.
  induction sigma as [| k b sigma IH]; intros; [easy |].
  rewrite !newest_pair_first by regular. cbn [pick newest older].
  destruct b.
  2: rewrite (measures_commute law_D law_D) by (unfold both; regular).
  all: apply expect_ext; intros z; apply expect_ext; intros z'.
  all: apply (IH (fun s s' => f (z ::: s) (z' ::: s'))); regular.
Qed.

Theorem measurable_gap_swappable {I} (F : I -> Z -> R) m :
  bounded_class F ->
  jointly_measurable (fun s s' : sample Z m => largest_gap F s s') ->
  swappable D F m.
Proof.
  intros ? ? sigma.
  apply (measure_exchange sigma (fun s s' => largest_gap F s s')); routine.
Qed.

Theorem countable_swappable (F : nat -> Z -> R) m :
  measurable_class F -> bounded_class F -> swappable D F m.
Proof.
  intros. apply measurable_gap_swappable; [easy |].
  apply measurable_sup; [| measurability].
  intros p. apply bounded_above. boundedness.
Qed.

Theorem separable_swappable {I} (F : I -> Z -> R) m :
  separable_class F -> measurable_class F -> bounded_class F ->
  swappable D F m.
Proof.
  intros separable ? ?. destruct (separable_dense F separable) as [index dense].
  apply (dense_swappable index); auto using bounded_class_pointwise.
  now apply countable_swappable; [| boundedness].
Qed.

Theorem separable_margin_swappable {I} y (F : I -> Z -> R) m :
  separable_class F -> measurable_class F ->
  measurable_real y -> sign_valued y -> margin_swappable D y F m.
Proof.
  intros ? ? ? ? rho positive.
  apply separable_swappable; [now apply separable_ramp_losses | regular ..].
Qed.

Lemma measure_resample {m} k (f : sample Z m -> Z -> R) :
  jointly_measurable f -> bounded_class f ->
  iid D m (fun s => D (fun x => f (replace_point k x s) (point_number k x s)))
  = iid D m (fun s => D (f s)).
Proof.
  induction m as [| m IH]; intros; [easy |].
  rewrite !iid_S. cbn [replace_point point_number]. destruct (Nat.eqb k m).
  - rewrite 2 (measures_commute law_D (iid_represents m law_D)) by regular.
    apply expect_ext. intros s.
    apply (measures_commute law_D law_D (fun z x => f (x ::: s) z)); regular.
  - apply expect_ext. intros z. apply (IH (fun s => f (z ::: s))); regular.
Qed.

Theorem measurable_resamplable {I m} F (A : sample Z m -> I) :
  jointly_measurable (fun s z => F (A s) z) -> bounded_class F ->
  resamplable D F A.
Proof.
  intros ? ? k _. apply (measure_resample k (fun s => F (A s))); routine.
Qed.
End Exchange.
