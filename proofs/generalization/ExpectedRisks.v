(** * The expected risk of a learner

    A minimiser's risk is at most the largest gap plus the sample mean of any
    fixed member. So its expected excess is at most the expected largest gap.

    A member of risk [p] has no loss with probability at most [exp (- m p)].
    Since [m p <= ln N + exp (m p) / N], each of [N] members adds at most
    [1 / (N m)] to [ln N / m]. No tail is integrated. *)

From Symbounds Require Export DefinitionsLearners Minimisers FiniteClassExpected.

Lemma worst_chosen_le {I} (chosen : I -> Prop) cost c :
  inhabited I -> 0 <= c -> (forall i, chosen i -> cost i <= c) ->
  worst_chosen chosen cost <= c.
Proof.
  intros nonempty nonneg small. apply sup_le; [easy |]. intros i.
  unfold indicator. destruct (decide _) as [?%small |]; lra.
Qed.

(** So each bound below holds for any one learner that picks such a member. *)
Lemma le_worst_chosen {I} (chosen : I -> Prop) cost i :
  bounded cost -> chosen i -> cost i <= worst_chosen chosen cost.
Proof.
  intros ? yes. rewrite <- (Rmult_1_l (cost i)), <- (indicator_true _ yes).
  apply (le_sup (fun i => indicator (chosen i) * cost i)). boundedness.
Qed.

Section Learners.
Context {Z I : Type} (D : law Z) (F : I -> Z -> R) (m : nat).

Lemma expected_excess_le_gap : inhabited I -> bounded_class F -> 1 <= INR m ->
  expected_excess_risk D F m <= expected_gap D F m.
Proof.
  intros nonempty bounded_F size. set (best := inf (fun j => D (F j))).
  enough (expected_excess_risk D F m - expected_gap D F m + best <= best) by lra.
  apply le_inf; [easy |]. intros j.
  set (gap (s : sample Z m) := sup (fun i => D (F i) - mean (F i) s)).
  assert (below : expected_excess_risk D F m
                  <= iid D m (fun s => gap s + mean (F j) s - best)).
  { apply expect_mono; [boundedness | unfold gap; boundedness |]. intros s.
    assert (gaps : forall i, D (F i) - mean (F i) s <= gap s).
    { intros i. apply (le_sup (fun i => D (F i) - mean (F i) s)). boundedness. }
    apply worst_chosen_le; [easy | |].
    - assert (best <= D (F j)) by (apply (inf_le (fun j => D (F j))); boundedness).
      specialize (gaps j). lra.
    - intros i least. generalize (gaps i) (least j). fold best. lra. }
  rewrite expect_sub, expect_add, expect_mean, expect_const in below
    by (unfold gap; routine).
  change (expected_gap D F m) with (iid D m gap). lra.
Qed.

Theorem erm_rademacher_expected a b :
  inhabited I -> class_in_range F a b -> swappable D F m ->
  1 <= INR m -> a < b ->
  expected_excess_risk D F m <= 2 * rad D F m.
Proof.
  intros. rewrite expected_excess_le_gap by routine.
  apply symmetrization; routine.
Qed.

Lemma finite_class_expected_in_range a b N :
  inhabited I -> class_in_range F a b -> size_at_most F N ->
  1 <= INR m -> 1 <= N -> a < b ->
  expected_gap D F m <= (b - a) * sqrt (ln N / (2 * INR m)).
Proof.
  intros nonempty range (l & few & covers) size some wide.
  set (G i z := (F i z - a) / (b - a)).
  assert (unit : class_in_range G 0 1).
  { intros i z. specialize (range i z).
    split; [apply le_div_iff | apply div_le_iff]; lra. }
  transitivity ((b - a) * expected_gap D G m).
  - unfold expected_gap. rewrite <- expect_scale by boundedness.
    apply Req_le, expect_ext. intros s.
    rewrite <- (Rplus_0_r (_ * _)), <- sup_affine by routine.
    apply sup_ext. intros i.
    replace (F i) with (fun z => (b - a) * G i z + a)
      by (extensionality z; unfold G; field; lra).
    rewrite expect_affine by boundedness. unfold mean.
    rewrite total_add, total_scale, total_const. field. lra.
  - apply Rmult_le_compat_l; [lra |]. apply finite_class_expected; try easy.
    exists l. split; [easy |]. intros i. destruct (covers i) as (j & ? & same).
    exists j. split; [easy |]. intros z. unfold G. now rewrite same.
Qed.

Theorem erm_finite_class_expected a b N :
  inhabited I -> class_in_range F a b -> size_at_most F N ->
  1 <= INR m -> 1 <= N -> a < b ->
  expected_excess_risk D F m <= (b - a) * sqrt (ln N / (2 * INR m)).
Proof.
  intros. rewrite expected_excess_le_gap by routine.
  now apply finite_class_expected_in_range.
Qed.

Theorem finite_class_consistent_expected N :
  inhabited I -> class_in_range F 0 1 -> size_at_most F N ->
  1 <= INR m -> 1 <= N ->
  expected_consistent_risk D F m <= (1 + ln N) / INR m.
Proof.
  intros nonempty range (l & few & covers) size some.
  set (term j (s : sample Z m) :=
         exp (INR m * D (F j)) * indicator (total (F j) s = 0)).
  assert (finite : forall j, bounded (term j)) by (intro; unfold term; boundedness).
  assert (nonneg : forall s j, 0 <= term j s).
  { intros s j. apply Rmult_le_pos; [apply exp_nonneg | apply indicator_range]. }
  set (sum s := list_total (fun j => term j s) l).
  assert (bounded sum) by now apply bounded_list_total.
  assert (small : iid D m sum / N <= 1).
  { apply div_le_iff; [lra |]. unfold sum. rewrite expect_list_total by easy.
    rewrite (list_total_mono _ (fun _ => 1)), list_total_const; [lra |].
    intros j _. unfold term. rewrite expect_scale by boundedness.
    rewrite <- exp_0, <- (Rplus_opp_r (INR m * D (F j))), exp_plus.
    apply Rmult_le_compat_l; [apply exp_nonneg |].
    rewrite Rplus_opp_r. now apply Pr_no_loss_le. }
  transitivity (iid D m (fun s => (sum s / N + ln N) / INR m)).
  2: { rewrite expect_div, expect_add, expect_div, expect_const by boundedness.
       apply div_INR_le. lra. }
  apply expect_mono; try boundedness. intros s.
  assert (0 <= sum s / N) by (apply div_nonneg; [now apply list_total_nonneg | lra]).
  pose proof (ln_nonneg N some).
  apply worst_chosen_le; [easy | apply div_nonneg; lra |]. intros i.
  destruct (covers i) as (j & listed & ->%functional_extensionality).
  intros fits. apply le_div_iff; [lra |].
  pose proof (le_list_total _ l j (nonneg s) listed) as one. fold (sum s) in one.
  unfold term in one.
  rewrite indicator_true in one by (rewrite total_of_mean, fits; lra).
  pose proof (exp_above_tangent (ln N) (INR m * D (F j))) as tangent.
  rewrite exp_ln in tangent by lra.
  enough (INR m * D (F j) - ln N <= sum s / N) by lra. apply le_div_iff; lra.
Qed.
End Learners.
