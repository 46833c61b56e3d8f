(** * The words of DefinitionsLinks.v give the known values

    The sums are those of DefinitionsCalculus.v, and a divergent series is not
    summable. Every law is an expectation, and two tosses of a coin meet all the
    hypotheses on random variables at once. *)

From Symbounds Require Import LinksSums LinksMeans LinksNorms.

Example sums_agree f a b : is_integer a -> is_integer b -> a <= b + 1 ->
  sum_over (integers_between a b) f = sum_between f a b.
Proof.
  intros. destruct (length_of_range a b) as [n ->]; try easy.
  unfold sum_between. replace (a + INR n - 1 - a + 1) with (INR n) by ring.
  now rewrite sum_over_between, whole_INR.
Qed.

Lemma lists_two : lists (integers_between 1 2) (1 :: 2 :: nil).
Proof.
  generalize (lists_between 1 2 (integer_numeral 1)). cbn.
  replace (1 + (1 + 1) - 1) with 2 by ring. now rewrite Rplus_0_r.
Qed.

Example two_members f :
  sum_over (integers_between 1 2) f = f 1 + f 2 /\
  product_over (integers_between 1 2) f = f 1 * f 2.
Proof.
  rewrite (sum_over_list _ _ _ lists_two), (product_over_list _ _ _ lists_two).
  cbn. split; ring.
Qed.

Example ones_diverge : ~ summable (integers_from 1) (fun _ => 1).
Proof.
  intros sums.
  destruct (INR_unbounded (sum_over (integers_from 1) (fun _ => 1))) as [n far].
  apply (Rlt_not_le _ _ far). pose proof (pos_INR n).
  replace (INR n) with (INR n - 1 + 1) by ring.
  rewrite <- terms_counted by (integer || lra).
  apply range_extended; [apply finite_sums, range_is_finite | easy | |].
  - now intros x [? _].
  - intros. lra.
Qed.

Example top_of_interval :
  sup_over (fun x => 0 <= x <= 1) (fun x => 2 * x) = 2 * 1.
Proof. apply sup_over_largest; intros; lra. Qed.

Example diagonal : length_over (integers_between 1 2) (fun x => x + 2) = 5.
Proof.
  unfold length_over. rewrite (proj1 (two_members _)), <- (sqrt_square 5)
    by lra.
  f_equal. ring.
Qed.

Example law_is_expectation (D : law R) : expectation bounded D.
Proof.
  split; [split | split; [apply bounded_const | apply expect_const]].
  - apply bounded_const.
  - intros f g same. now rewrite (same_function f g)
      by (intros; now apply same).
  - intros. split; [boundedness | now apply expect_linear].
  - intros f ? nonneg. apply le_expect; [easy |]. intros. now apply nonneg.
Qed.

(** The outcomes are -2, -1, 1 and 2. The first sign is that of the outcome,
    and the second tells its size. *)
Definition two_tosses (f : R -> R) := (f (-2) + f (-1) + f 1 + f 2) / 4.
Definition toss (i w : R) :=
  if Rle_dec i 1 then sign_of w else sign_of (w * w - 2).

Ltac by_tosses :=
  unfold two_tosses, toss, sign_of; repeat (destruct Rle_dec; try lra).

Example independent_signs : let every (_ : R -> R) := True in
  expectation every two_tosses /\
  (forall i, fair_sign every two_tosses (toss i)) /\
  independent_family every two_tosses (integers_between 1 2) toss.
Proof.
  split; [split; [split | by_tosses; split; [easy | lra]] | split].
  - easy.
  - intros f g same. unfold two_tosses. now rewrite !same.
  - intros. unfold two_tosses. split; [easy | lra].
  - intros f _ nonneg. unfold two_tosses.
    generalize (nonneg (-2) I) (nonneg (-1) I) (nonneg 1 I) (nonneg 2 I). lra.
  - intros i. repeat split; intros; by_tosses.
  - intros g _. split; [easy |]. unfold two_tosses at 1.
    rewrite !(fun f => proj2 (two_members f)). by_tosses.
Qed.

Example tosses_keep_positive : keeps_positive anything (fun _ => True)
  two_tosses.
Proof.
  intros f _ positive. unfold two_tosses.
  generalize (positive (-2) I) (positive (-1) I) (positive 1 I) (positive 2 I).
  lra.
Qed.

Example tosses_exchange : joint_mean two_tosses two_tosses (fun _ => True)
  (fun F => two_tosses (fun x => two_tosses (F x))).
Proof. intros F _. unfold two_tosses. lra. Qed.

(** One fair sign at the index 1, and 0 at every other. *)
Example one_sign_is_symmetric :
  symmetric_family (fun f => (f 1 + f (-1)) / 2)
    (fun i w => indicator (i = 1) * w).
Proof.
  intros G u unit.
  assert (turned : forall w, (fun i => u i * (indicator (i = 1) * w))
                             = fun i => indicator (i = 1) * (u 1 * w)).
  { intros w. apply same_function. intros i. by_indicators. subst. ring. }
  rewrite !turned.
  assert ((u 1 - 1) * (u 1 + 1) = 0) as [? | ?]%Rmult_integral
    by (specialize (unit 1); lra).
  - now replace (u 1 * 1) with 1 by lra; replace (u 1 * -1) with (-1) by lra.
  - replace (u 1 * 1) with (-1) by lra. replace (u 1 * -1) with 1 by lra. lra.
Qed.

Example tosses_are_alike : same_law two_tosses two_tosses (toss 1) (toss 2).
Proof. intros h. by_tosses. Qed.

Example constant_is_unlike_toss :
  ~ same_law two_tosses two_tosses (toss 1) (fun _ => 1).
Proof. intros same. generalize (same (fun y => y)). by_tosses. Qed.

Example square_is_convex : convex_on_line (fun x => x ^ 2).
Proof.
  intros x y t ?. assert (0 <= t * (1 - t) * (x - y) ^ 2); [| lra].
  apply Rmult_le_pos, pow2_ge_0. nra.
Qed.

Example square_is_not_concave : ~ convex_on_line (fun x => - x ^ 2).
Proof. intros convex. specialize (convex 1 (-1) (1 / 2)). lra. Qed.
