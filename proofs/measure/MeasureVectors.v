(** * Random vectors, for any probability measure

    In a separable space a squared norm is a countable supremum of inner
    products, less constants. So it is measurable if those are. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureTransfer VectorMean.
Set Bullet Behavior "Strict Subproofs".

Section Vectors.
Context {V : inner_product_space}.
Hypothesis separable : separable_space V.

Lemma measurable_norm {d} {X : measurableType d} (u : X -> V) :
  measurable_features u -> measurable_real (fun x => norm (u x)).
Proof.
  intros features. destruct separable as [dense near].
  apply measurable_sqrt, measurable_levels. intros c.
  apply (event_ext _ (fun x => exists k,
    c < 2 * inner (dense k) (u x) - inner (dense k) (dense k))); [| measurability].
  intros x. assert (square : forall w, distance (u x) w ^ 2
    = inner (u x) (u x) - (2 * inner w (u x) - inner w w)).
  { intros w. unfold distance.
    rewrite norm_square, inner_add_multiple, (inner_symmetric _ w (u x)). ring. }
  split.
  - intros large. set (room := (inner (u x) (u x) - c) / 2).
    destruct (near (u x) (sqrt room)) as [k close];
      [apply sqrt_lt_R0; unfold room; lra |].
    exists k. enough (distance (u x) (dense k) ^ 2 <= room) as small
      by (rewrite square in small; unfold room in small; lra).
    rewrite <- (pow2_sqrt room) by (unfold room; lra).
    apply pow_incr. split; [apply norm_nonneg | easy].
  - intros [k large]. pose proof (pow2_ge_0 (distance (u x) (dense k))) as nonneg.
    rewrite square in nonneg. lra.
Qed.

Theorem measure_vector_mean {d} {Z : measurableType d} (mu : probability Z)
    (x : Z -> V) centre r m delta :
  measurable_features x -> vectors_within x r ->
  (forall w, integral mu (fun z => inner w (x z)) = inner w centre) ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < r ->
  probably (power mu m) delta (fun s =>
    vector_distance (vector_average x s) centre
    <= r / sqrt (INR m) + r * sqrt (2 * ln (1 / delta) / INR m)).
Proof.
  intros features radius centred **. destruct (measure_has_law mu) as [D law_D].
  apply (probably_of_confidence _ _ (iid_represents m law_D)).
  - apply event_le; [| measurability].
    apply (measurable_norm (fun s : sample Z m => vector_gap x centre s)). intros w.
    apply (measurable_ext _ _ (fun s => inner_gap x w centre s)). measurability.
  - apply vector_mean; try easy. intros w. rewrite <- centred.
    apply law_D; [apply features |]. exists (norm w * r). intros z.
    apply cauchy_schwarz; [lra | apply radius].
Qed.
End Vectors.
