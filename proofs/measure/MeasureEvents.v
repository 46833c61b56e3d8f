(** * A bound that holds for a whole class is an event

    The samples on which [c i <= mean (G i) s + t s] for every [i] form an
    intersection that may be uncountable. It is an event if each pair of a
    number [c i] and a function [G i] is a limit of pairs from one countable
    set, since the inequality passes to the limit.

    For a separable class with [c i] the mean of [G i], that is bounded
    convergence. For the ramp losses of linear functions it holds whatever the
    numbers [c i] are. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureSamples MeasureSeparable.
Set Bullet Behavior "Strict Subproofs".

Section Limits.
Context {Z : Type} (G : nat -> Z -> R) (g : Z -> R).
Hypothesis limit : forall z, Un_cv (fun n => G n z) (g z).

Lemma limit_mean {m} (s : sample Z m) :
  Un_cv (fun n => mean (G n) s) (mean g s).
Proof.
  apply CV_mult; [| apply limit_const].
  induction s; cbn; auto using limit_const, CV_plus.
Qed.

Lemma limit_signed_total {m} (s : sample Z m) sigma :
  Un_cv (fun n => signed_total (G n) s sigma) (signed_total g s sigma).
Proof. induction s; cbn; auto using limit_const, CV_plus, CV_mult. Qed.
End Limits.

Lemma sup_of_limits {I} (f : I -> R) (index : nat -> I) : bounded f ->
  (forall i, exists k : nat -> nat, Un_cv (fun n => f (index (k n))) (f i)) ->
  sup f = sup (fun k => f (index k)).
Proof.
  intros bounded_f limits. apply Rle_antisym; apply sup_le.
  - exact (inhabits (index O)).
  - intros i. destruct (limits i) as [k limit].
    refine (Rle_cv_lim _ limit (limit_const _)). intros n.
    apply (le_sup (fun k => f (index k))). boundedness.
  - exact (inhabits O).
  - intros k. now apply le_sup.
Qed.

Section Events.
Context {d} {Z : measurableType d}.

Theorem measurable_emp_rad {I} (F : I -> Z -> R) m :
  separable_class F -> measurable_class F -> pointwise_bounded F ->
  measurable_real (fun s : sample Z m => emp_rad F s).
Proof.
  intros [index limits] ? ?. apply measurable_mul; [| apply measurable_const].
  apply measurable_on_signs. intros sigma.
  apply (measurable_ext _
           (fun s => sup (fun k => signed_total (F (index k)) s sigma))).
  - intros s. apply (sup_of_limits (fun i => signed_total (F i) s sigma));
      [boundedness |].
    intros i. destruct (limits i) as [k limit]. exists k.
    now apply limit_signed_total.
  - apply measurable_sup; [| measurability].
    intros s. apply bounded_above. boundedness.
Qed.

Lemma event_of_limits {I m} (c : I -> R) (G : I -> Z -> R) (index : nat -> I)
    (t : sample Z m -> R) :
  measurable_class G -> measurable_real t ->
  (forall i, exists k : nat -> nat,
     Un_cv (fun n => c (index (k n))) (c i) /\
     forall z, Un_cv (fun n => G (index (k n)) z) (G i z)) ->
  measurable_event (fun s => forall i, c i <= mean (G i) s + t s).
Proof.
  intros ? ? limits.
  apply (event_ext _
           (fun s => forall k, c (index k) <= mean (G (index k)) s + t s));
    [| measurability].
  intros s. split; [easy |]. intros countable i.
  destruct (limits i) as (k & numbers & functions).
  apply (Rle_cv_lim (fun n => countable (k n)) numbers).
  apply CV_plus; [now apply limit_mean | apply limit_const].
Qed.

Lemma event_generalization {I m} (mu : probability Z) (G : I -> Z -> R)
    (t : sample Z m -> R) :
  separable_class G -> measurable_class G -> bounded_class G ->
  measurable_real t ->
  measurable_event (fun s => forall i, integral mu (G i) <= mean (G i) s + t s).
Proof.
  intros [index limits] ? [M range] ?.
  apply event_of_limits with index; try easy.
  intros i. destruct (limits i) as [k limit]. exists k. split; [| easy].
  apply (dominated_limit mu _ _ (fun _ => 1) M); try easy.
  - apply bounded_integrable; regular.
  - intros n z. rewrite Rabs_R1, Rmult_1_r. now apply Rabs_le_iff.
Qed.

(** Dividing the weights by the margin leaves one vector for each [i]. *)
Lemma event_margin {I m} {V : inner_product_space} (x : Z -> V) y
    (allowed : I -> Prop) (w : I -> V) (rho c : I -> R) (t : sample Z m -> R) :
  separable_space V -> measurable_features x ->
  measurable_real y -> measurable_real t ->
  measurable_event (fun s => forall i, allowed i ->
    c i <= emp_margin_loss y (rho i) (fun z => inner (w i) (x z)) s + t s).
Proof.
  intros separable features ? ?. set (J := {i | allowed i}).
  destruct (classic (inhabited J)) as [nonempty | empty].
  2: { apply (event_ext _ (fun _ => True)); [| apply event_const].
       split; [easy |]. intros _ i yes.
       destruct empty. constructor. now exists i. }
  set (v (j : J) :=
         add_multiple (/ rho (proj1_sig j)) (w (proj1_sig j)) (origin V)).
  set (G j z := ramp 1 (y z * inner (v j) (x z))).
  assert (same : forall i yes,
    G (exist _ i yes) = ramp_loss y (rho i) (fun z => inner (w i) (x z))).
  { intros i yes. extensionality z. unfold G, v, ramp_loss, ramp.
    rewrite inner_linear, inner_origin. cbn [proj1_sig]. do 2 f_equal. lra. }
  apply (event_ext _
           (fun s => forall j : J, c (proj1_sig j) <= mean (G j) s + t s)).
  { intros s. unfold emp_margin_loss. split.
    - intros holds [i yes]. rewrite same. now apply holds.
    - intros holds i yes. rewrite <- (same i yes).
      apply (holds (exist _ i yes)). }
  destruct (linear_limits separable v (fun j => c (proj1_sig j)) nonempty)
    as [index limits].
  apply event_of_limits with index; [measurability | easy |].
  intros j. destruct (limits j) as (k & numbers & scores). exists k.
  split; [easy |]. intros z.
  apply (limit_lipschitz (ramp 1) (/ 1)); [lra | apply ramp_lipschitz; lra |].
  now apply CV_mult; [apply limit_const |].
Qed.
End Events.
