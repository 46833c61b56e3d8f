(** * Minimisers of a loss, and structural risk minimisation

    Compare each member with the best one. The difference of two losses has
    twice the width, and one inequality then does the work of two: Hoeffding's
    with a union for a finite class, McDiarmid's in general. If no member is
    best, take one that nearly is, and pay with a slightly larger [delta].

    For several classes, give class [k] the failure probability [p k * delta].
    Once that is tiny the bound exceeds 1, which leaves a finite union. *)

From Symbounds Require Export DefinitionsClasses Subgaussian Erm Occam.

Section Minimisers.
Context {Z I : Type} (D : law Z) (F : I -> Z -> R) (m : nat).

Lemma mean_sub (f g : Z -> R) (s : sample Z m) :
  mean (fun z => f z - g z) s = mean f s - mean g s.
Proof. unfold mean, Rminus. rewrite total_add, total_opp. lra. Qed.

Lemma nearly_best (f : I -> R) eta :
  inhabited I -> 0 < eta -> exists j, f j <= inf f + eta.
Proof.
  intros nonempty slack. apply NNPP. intros none.
  enough (inf f + eta <= inf f) by lra. apply le_inf; [easy |].
  intros j. apply Rlt_le, Rnot_le_lt. eauto.
Qed.

Theorem erm_finite_class N delta :
  inhabited I -> class_in_range F 0 1 -> size_at_most F N ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 1 <= N ->
  with_confidence (iid D m) delta (fun s =>
    forall i, minimises_mean F i s ->
    D (F i) - inf (fun j => D (F j)) <= sqrt (2 * ln (N / delta) / INR m)).
Proof.
  intros nonempty range few size positive small some.
  assert (exists j, D (F j) <= inf (fun i => D (F i))) as [j best].
  { destruct few as (l & _ & covers).
    destruct (finite_maximum (fun i => - D (F i)) l nonempty) as [j top].
    exists j. apply le_inf; [easy |]. intros i.
    destruct (covers i) as (k & ?%top & ->%(expect_ext D)). lra. }
  replace (2 * ln (N / delta) / INR m)
    with (2 ^ 2 * (ln (N / delta) / (2 * INR m))) by (field; lra).
  rewrite sqrt_mult_alt, sqrt_pow2, <- deviation_split by lra.
  eapply with_confidence_mono.
  - apply (with_confidence_members _ F N delta (fun g s =>
      D (fun z => g z - F j z) <= mean (fun z => g z - F j z) s
                                  + (1 - -1) * deviation m (delta / N)));
      try routine.
    intros i. apply hoeffding_confidence; try apply share_range; try lra.
    intros z. generalize (range i z) (range j z). lra.
  - intros s gaps i least. generalize (gaps i) (least j).
    rewrite expect_sub, mean_sub by boundedness. lra.
Qed.

Lemma minimiser_near_member j a b delta :
  class_in_range F a b -> swappable D F m ->
  1 <= INR m -> 0 < delta <= 1 -> a < b ->
  with_confidence (iid D m) delta (fun s => forall i, minimises_mean F i s ->
    D (F i) <= D (F j) + 2 * rad D F m + 2 * (b - a) * deviation m delta).
Proof.
  intros range exchange size level wide. pose proof (inhabits j) as nonempty.
  set (gap (s : sample Z m) := sup (fun i => D (F i) - mean (F i) s)).
  assert (iid D m gap <= 2 * rad D F m) by (apply symmetrization; routine).
  eapply with_confidence_mono.
  - apply (mcdiarmid_confidence D m (fun s => gap s + mean (F j) s)
             (2 * (b - a)) delta); try lra.
    intros k x s inside.
    generalize (mean_differences (F j) a b m (range j) k x s inside).
    generalize (gap_differences F m a b (fun i => D (F i)) nonempty range
                  ltac:(boundedness) k x s inside).
    unfold gap. rewrite !Rabs_le_iff. lra.
  - intros s. cbv beta.
    rewrite expect_add, expect_mean by (unfold gap; routine).
    intros small i least. specialize (least j).
    enough (D (F i) - mean (F i) s <= gap s) by lra.
    apply (le_sup (fun i => D (F i) - mean (F i) s)). boundedness.
Qed.

Theorem erm_rademacher a b delta :
  inhabited I -> class_in_range F a b -> swappable D F m ->
  1 <= INR m -> 0 < delta -> delta < 1 -> a < b ->
  with_confidence (iid D m) delta (fun s =>
    forall i, minimises_mean F i s ->
    D (F i) - inf (fun j => D (F j))
    <= 2 * rad D F m + (b - a) * sqrt (2 * ln (1 / delta) / INR m)).
Proof.
  intros nonempty range exchange size positive small wide.
  replace (2 * ln (1 / delta) / INR m)
    with (2 ^ 2 * (ln (1 / delta) / (2 * INR m))) by (field; lra).
  rewrite sqrt_mult_alt, sqrt_pow2 by lra.
  apply with_confidence_iff, le_of_slack. intros eta slack.
  set (more := Rmin 1 (delta + eta)).
  assert (delta < more <= 1) by (unfold more, Rmin; destruct Rle_dec; lra).
  assert (deviation m more < deviation m delta).
  { apply sqrt_lt_1_alt.
    split; [apply div_nonneg; [apply ln_div_nonneg |]; lra |].
    apply Rmult_lt_compat_r; [apply Rinv_0_lt_compat; lra |].
    rewrite !ln_div by lra. pose proof (ln_increasing delta more). lra. }
  destruct (nearly_best (fun i => D (F i))
    (2 * (b - a) * (deviation m delta - deviation m more))) as [j good];
    [easy | nra |].
  transitivity more; [apply with_confidence_iff | apply Rmin_r].
  eapply with_confidence_mono; [apply (minimiser_near_member j a b); routine |].
  intros s near i ?%near. lra.
Qed.
End Minimisers.

Lemma weighted_classes {Z K} {I : K -> Type} (D : law Z)
    (F : forall k, I k -> Z -> R) p m delta :
  classes_in_range F 0 1 -> classes_swappable F D m -> weights p ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s => forall k i,
    D (F k i) <= mean (F k i) s + 2 * rad D (F k) m
                 + sqrt ((ln (1 / p k) + ln (1 / delta)) / (2 * INR m))).
Proof.
  intros range exchange weighted size positive small.
  assert (cost : forall k, ln (1 / p k) + ln (1 / delta) = - ln (delta * p k)).
  { intros k. pose proof (weights_range p k weighted).
    rewrite !ln_div, ln_mult, ln_1; lra. }
  apply with_confidence_weighted
    with (fun k => delta * p k) (exp (- (2 * INR m)));
    [apply weights_total; routine | | apply exp_pos |];
    intros k; pose proof (weights_range p k weighted); specialize (range k).
  - destruct (classic (inhabited (I k))) as [nonempty | empty].
    2: { apply with_confidence_sure; [nra |]. intros s i. now destruct empty. }
    eapply with_confidence_mono;
      [apply (rademacher D (F k) m 0 1 (delta * p k)); auto; nra |].
    intros s gaps i. specialize (gaps i).
    rewrite ln_div, ln_1, Rminus_0_l, <- cost in gaps by nra. lra.
  - intros s tiny i.
    apply ln_increasing in tiny; [rewrite ln_exp in tiny | nra].
    assert (1 <= sqrt (- ln (delta * p k) / (2 * INR m)))
      by (apply le_sqrt, le_div_iff; lra).
    pose proof (rad_nonneg (F k) D m (inhabits i)
                  (class_in_range_bounded _ _ _ range)).
    pose proof (expect_between _ D _ 0 1 (range i)).
    pose proof (mean_between _ 0 1 s size (range i)). rewrite cost. lra.
Qed.

(** A member [i] is tagged with its class [projT1 i]. *)
Theorem srm {Z K} {I : K -> Type} (D : law Z) (F : forall k, I k -> Z -> R)
    p m delta :
  classes_in_range F 0 1 -> classes_swappable F D m -> weights p ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s => forall i : {k : K & I k},
    D (F (projT1 i) (projT2 i))
    <= mean (F (projT1 i) (projT2 i)) s + 2 * rad D (F (projT1 i)) m
       + sqrt ((ln (1 / p (projT1 i)) + ln (1 / delta)) / (2 * INR m))).
Proof.
  intros. eapply with_confidence_mono; [now apply (weighted_classes D F p) |].
  intros s holds i. apply holds.
Qed.
