(** * A regularised minimiser is stable

    The objective is strongly convex, so at a distance [d] from its minimiser it
    is larger by [a d^2]. Add this for two samples that differ in one point. All
    but two losses cancel, and those change by at most [K r d] each. So
    [d <= K r / (a m)], and any loss changes by at most [K r] times that. *)

From Symbounds Require Export DefinitionsClasses ChiSquare Minimisers.

Section Regularized.
Context {Z I : Type} {V : inner_product_space}.
Context (F : I -> Z -> R) (w : I -> V) (m : nat) (A : sample Z m -> I).

Lemma regularized_growth a s j :
  convex_losses F w -> regularized_minimiser F w A a ->
  a * vector_distance (w j) (w (A s)) ^ 2
  <= mean (F j) s + a * norm (w j) ^ 2
     - (mean (F (A s)) s + a * norm (w (A s)) ^ 2).
Proof.
  intros convex least. set (gain := _ - _). set (c := a * _).
  enough (0 <= gain - (1 + 0) * c) by lra.
  eapply (le_at_limit (fun x => gain - (1 + x) * c) 0 (-1));
    [differentiate | lra |].
  intros x inside.
  destruct (convex (A s) j (- x)) as (l & mixed & below); [lra |].
  apply (mean_mono _ _ s) in below. specialize (least s l).
  unfold gain, c, mean in *. rewrite total_add, !total_scale in below.
  rewrite vector_distance_square. rewrite !norm_square in *.
  rewrite mixed, !(inner_symmetric _ _ (w l)), !mixed,
    (inner_symmetric _ (w (A s)) (w j)) in least.
  apply Rmult_le_reg_l with (- x); lra.
Qed.

Lemma regularized_stability_at_most K r a :
  convex_losses F w -> lipschitz_losses F w K r ->
  regularized_minimiser F w A a -> 1 <= INR m -> 0 <= K -> 0 <= r -> 0 < a ->
  stable F A (K ^ 2 * r ^ 2 / (a * INR m)).
Proof.
  intros convex slope least size ? ? ? k x s z inside.
  set (s' := replace_point k x s). rewrite (slope (A s') (A s) z).
  generalize (regularized_growth a s (A s') convex least)
             (regularized_growth a s' (A s) convex least).
  set (d := vector_distance (w (A s')) (w (A s))).
  replace (vector_distance (w (A s)) (w (A s')) ^ 2) with (d ^ 2).
  2: { unfold d. rewrite !vector_distance_square.
       rewrite (inner_symmetric _ (w (A s)) (w (A s'))). ring. }
  intros first second. assert (0 <= d) by apply norm_nonneg.
  assert (range : in_range (fun z => F (A s') z - F (A s) z)
                           (- (K * r * d)) (K * r * d)).
  { intros z'. apply Rabs_le_iff, slope. }
  pose proof (mean_differences _ _ _ m range k x s inside) as change.
  fold s' in change. rewrite Rabs_le_iff, !mean_sub in change.
  assert (square : a * d ^ 2 <= K * r * d / INR m) by lra.
  rewrite le_div_iff in * by nra. assert (0 <= K * r) by nra.
  enough (d * (a * INR m) <= K * r) by nra.
  destruct (Req_dec d 0) as [-> |]; [lra |]. apply Rmult_le_reg_l with d; lra.
Qed.

Lemma stability_constant_le beta :
  stable F A beta -> 0 <= beta -> stability_constant F A <= beta.
Proof.
  intros steady nonneg. unfold stability_constant.
  match goal with |- @sup ?J _ <= _ => destruct (classic (inhabited J)) end.
  - apply sup_le; [easy |]. intros [d (k & x & s & z & ? & same)].
    cbn. rewrite same. now apply steady.
  - now rewrite sup_empty.
Qed.

Lemma stable_of_constant M beta :
  class_in_range F 0 M -> stability_constant F A <= beta -> stable F A beta.
Proof.
  intros range small k x s z inside. rewrite <- small.
  unfold stability_constant. set (f (d : {d : R | _}) := proj1_sig d).
  unshelve eapply (sup_between f M (exist _ _ _)); [now exists k, x, s, z |].
  intros [d (k' & x' & s' & z' & ? & same)]. cbn. rewrite same.
  generalize (range (A (replace_point k' x' s')) z') (range (A s') z').
  split_Rabs; lra.
Qed.
End Regularized.

Theorem regularized_stability {Z I} (F : I -> Z -> R) m (A : sample Z m -> I)
    K r a :
  regularized_learner F A K r a -> 1 <= INR m -> 0 <= K -> 0 <= r -> 0 < a ->
  stability_constant F A <= K ^ 2 * r ^ 2 / (a * INR m).
Proof.
  intros (V & w & ? & ? & ?) **. apply stability_constant_le.
  - now apply (regularized_stability_at_most F w).
  - apply div_nonneg; [apply Rmult_le_pos; apply pow2_ge_0 | nra].
Qed.
