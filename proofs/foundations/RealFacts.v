(** * Facts about real numbers, suprema and indicators

    Nothing here is about probability. Division is cleared with the four
    lemmas [le_div_iff] to [div_lt_iff]; a supremum is used only through
    [le_sup] and [sup_le]. *)

From Coq Require Export Psatz.
From Symbounds Require Export Definitions.

(** Coq's library does not declare the order on [R] transitive. *)
Global Instance Rle_transitive : RelationClasses.Transitive Rle := Rle_trans.

(** ** Division *)

Lemma le_div_iff x y c : 0 < c -> x <= y / c <-> x * c <= y.
Proof.
  intros positive. replace y with (y / c * c) at 2 by (field; lra).
  split; nra.
Qed.

Lemma div_le_iff x y c : 0 < c -> x / c <= y <-> x <= y * c.
Proof.
  intros positive. replace x with (x / c * c) at 2 by (field; lra).
  split; nra.
Qed.

Lemma lt_div_iff x y c : 0 < c -> x < y / c <-> x * c < y.
Proof. intros positive. pose proof (div_le_iff y x c positive). lra. Qed.

Lemma div_lt_iff x y c : 0 < c -> x / c < y <-> x < y * c.
Proof. intros positive. pose proof (le_div_iff y x c positive). lra. Qed.

Lemma div_nonneg x c : 0 <= x -> 0 < c -> 0 <= x / c.
Proof. intros. apply le_div_iff; lra. Qed.

Lemma inv_INR_nonneg m : 0 <= / INR m.
Proof.
  destruct (pos_INR m) as [positive | <-]; [| rewrite Rinv_0; lra].
  now apply Rlt_le, Rinv_0_lt_compat.
Qed.

Lemma div_INR_le x y m : x <= y -> x / INR m <= y / INR m.
Proof. apply Rmult_le_compat_r, inv_INR_nonneg. Qed.

Lemma INR_unbounded x : exists n, x < INR n.
Proof.
  destruct (archimed (Rabs x)) as [above _].
  pose proof (Rabs_pos x). pose proof (Rle_abs x).
  exists (Z.to_nat (up (Rabs x))).
  rewrite INR_IZR_INZ, Znat.Z2Nat.id by (apply le_IZR; lra). lra.
Qed.

Lemma Rabs_le_iff x c : Rabs x <= c <-> - c <= x <= c.
Proof. split_Rabs; lra. Qed.

(** ** Exponential, logarithm and root *)

Lemma exp_nonneg x : 0 <= exp x.
Proof. apply Rlt_le, exp_pos. Qed.

Lemma exp_le x y : x <= y -> exp x <= exp y.
Proof. intros [less | ->]; [now apply Rlt_le, exp_increasing | lra]. Qed.

Lemma exp_le_inv x y : exp x <= exp y -> x <= y.
Proof. pose proof (exp_increasing y x). lra. Qed.

Lemma exp_above_tangent x y : exp x * (1 + (y - x)) <= exp y.
Proof.
  replace y with (x + (y - x)) at 2 by ring. rewrite exp_plus.
  apply Rmult_le_compat_l; [apply exp_nonneg | apply exp_ineq1_le].
Qed.

Lemma ln_le x y : 0 < x -> x <= y -> ln x <= ln y.
Proof. intros. apply exp_le_inv. rewrite !exp_ln; lra. Qed.

Lemma ln_nonneg x : 1 <= x -> 0 <= ln x.
Proof. intros. rewrite <- ln_1. apply ln_le; lra. Qed.

Lemma ln_div x y : 0 < x -> 0 < y -> ln (x / y) = ln x - ln y.
Proof.
  intros. unfold Rdiv.
  rewrite ln_mult, ln_Rinv; auto using Rinv_0_lt_compat.
Qed.

Lemma ln_div_nonneg x y : 0 < y -> y <= x -> 0 <= ln (x / y).
Proof. intros. apply ln_nonneg, le_div_iff; lra. Qed.

Lemma le_sqrt x y : x ^ 2 <= y -> x <= sqrt y.
Proof.
  intros square. transitivity (Rabs x); [apply Rle_abs |].
  rewrite <- sqrt_Rsqr_abs. apply sqrt_le_1_alt. unfold Rsqr. lra.
Qed.

Lemma sqrt_le x y : 0 <= y -> x <= y ^ 2 -> sqrt x <= y.
Proof. intros. rewrite <- (sqrt_pow2 y) by easy. now apply sqrt_le_1_alt. Qed.

Lemma sqrt_add_le x y : 0 <= x -> 0 <= y -> sqrt (x + y) <= sqrt x + sqrt y.
Proof.
  intros x_nonneg y_nonneg.
  pose proof (sqrt_pos x). pose proof (sqrt_sqrt x x_nonneg).
  pose proof (sqrt_pos y). pose proof (sqrt_sqrt y y_nonneg).
  apply sqrt_le; nra.
Qed.

(** ** Indicators *)

Lemma indicator_true (P : Prop) : P -> indicator P = 1.
Proof. unfold indicator. now destruct (decide P). Qed.

Lemma indicator_false (P : Prop) : ~ P -> indicator P = 0.
Proof. unfold indicator. now destruct (decide P). Qed.

Lemma indicator_range P : 0 <= indicator P <= 1.
Proof. unfold indicator. destruct (decide P); lra. Qed.

Lemma indicator_le (P : Prop) c : 0 <= c -> (P -> 1 <= c) -> indicator P <= c.
Proof. unfold indicator. destruct (decide P); auto. Qed.

Lemma indicator_mono (P Q : Prop) : (P -> Q) -> indicator P <= indicator Q.
Proof.
  unfold indicator. destruct (decide P), (decide Q); (lra || tauto).
Qed.

(** ** Suprema *)

Section Supremum.
Context {I : Type}.
Implicit Types f g : I -> R.

Lemma sup_between f M i : (forall j, f j <= M) -> f i <= sup f <= M.
Proof.
  intros below.
  assert (upper : is_upper_bound (fun x => exists j, x = f j) M).
  { now intros x [j ->]. }
  unfold sup. destruct (decide (bound _)) as [above | unbounded].
  - destruct (decide _) as [nonempty | []]; [| now exists (f i), i].
    destruct (completeness _ _ _) as [x [is_upper least]]. cbn.
    split; [apply is_upper; eauto | now apply least].
  - exfalso. apply unbounded. now exists M.
Qed.

Lemma sup_empty f : ~ inhabited I -> sup f = 0.
Proof.
  intros empty. unfold sup. destruct (decide (bound _)); [| easy].
  destruct (decide _) as [[x [i ?]] |]; [now destruct empty | easy].
Qed.

Lemma le_sup f i : bounded f -> f i <= sup f.
Proof. intros [M range]. apply (sup_between f M), range. Qed.

Lemma sup_le f M : inhabited I -> (forall i, f i <= M) -> sup f <= M.
Proof. intros [i] below. now apply (sup_between f M i). Qed.

Lemma sup_ext f g : (forall i, f i = g i) -> sup f = sup g.
Proof. intros same. f_equal. now extensionality i. Qed.

Lemma sup_const c : inhabited I -> sup (fun _ : I => c) = c.
Proof.
  intros [i]. pose proof (sup_between (fun _ => c) c i (fun _ => Rle_refl c)).
  lra.
Qed.

(** The usual way to compare two suprema. *)
Lemma sup_le_sup_add f g c :
  inhabited I -> bounded g -> (forall i, f i <= g i + c) -> sup f <= sup g + c.
Proof.
  intros nonempty bounded_g below. apply sup_le; [easy |]. intros i.
  generalize (below i) (le_sup g i bounded_g). lra.
Qed.

Lemma scaled_sup_le f c M :
  inhabited I -> 0 <= c -> (forall i, c * f i <= M) -> c * sup f <= M.
Proof.
  intros [i] [positive | <-] below; [| specialize (below i); lra].
  rewrite Rmult_comm. apply le_div_iff, sup_le; [easy .. |].
  intros j. apply le_div_iff; [easy |]. now rewrite Rmult_comm.
Qed.

Lemma sup_affine f c d : inhabited I -> bounded f -> 0 <= c ->
  sup (fun i => c * f i + d) = c * sup f + d.
Proof.
  intros nonempty bounded_f c_nonneg.
  assert (below : forall i, c * f i + d <= c * sup f + d).
  { intros i. pose proof (le_sup f i bounded_f). nra. }
  apply Rle_antisym; [now apply sup_le |].
  enough (c * sup f <= sup (fun i => c * f i + d) - d) by lra.
  apply scaled_sup_le; [easy .. |]. intros i.
  pose proof (sup_between _ _ i below). lra.
Qed.
End Supremum.

Lemma sup_add_sup_le {I J} (f : I -> R) (g : J -> R) M :
  inhabited I -> inhabited J -> (forall i j, f i + g j <= M) ->
  sup f + sup g <= M.
Proof.
  intros nonempty_I nonempty_J below.
  enough (sup f <= M - sup g) by lra. apply sup_le; [easy |]. intros i.
  enough (sup g <= M - f i) by lra. apply sup_le; [easy |]. intros j.
  specialize (below i j). lra.
Qed.
